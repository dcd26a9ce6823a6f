/* Whether a layer's track, or a move, really changes. The evaluator knows only that it may. */
#include "select/selector.h"

/* In pixels, degrees or percent. Less than this is the noise of arithmetic. */
#define LEAST_CHANGE 0.0001

/* This bounds the time that a message may take. */
enum { MOST_FRAMES_BETWEEN = 10000 };

static bool samples_differ(Evaluator *evaluator, const Track *track, Range frames,
                           size_t most_samples)
{
	if (range_is_empty(frames) || track_is_still(evaluator, track))
		return false;
	Gauge *gauge = gauge_of(evaluator, track_probe(track));
	double length = frames.high - frames.low, turn = 0;
	double stride = ceil(max_of(1, length / (double)most_samples));
	Sample first = gauge_read(gauge, frames.low, &turn);
	for (size_t n = 0; n < most_samples && (double)n * stride < length; n++) {
		double frame = frames.low + min_of((double)(n + 1) * stride, length);
		Sample sample = gauge_read(gauge, frame, &turn);
		for (int c = 0; c < track_components(track); c++)
			if (track->letters[c] != 'z' && fabs(sample.of[c] - first.of[c]) > LEAST_CHANGE)
				return true;
	}
	return false;
}

bool track_changes(Evaluator *evaluator, const Track *track, Range frames, size_t most_samples)
{
	bool changes;
	do
		changes = samples_differ(evaluator, track, frames, most_samples);
	while (!evaluator_settle(evaluator));
	return changes;
}

static bool is_flat(const double *samples, size_t steps)
{
	for (size_t n = 1; n <= steps; n++)
		if (samples[n] != samples[0])
			return false;
	return true;
}

bool move_changes(const Motion *motion, const Move *move)
{
	for (size_t c = 0; c < motion->channel_count; c++)
		if (!is_flat(move->samples[c], move->steps))
			return true;
	return false;
}

/* Whether a channel has one value on all of a grid's frames, and another on a frame of its source
 * between them, as a blink has at a low rate. */
static bool changes_only_between(Evaluator *evaluator, const Channel *channel, const Grid *grid)
{
	double ratio = grid_ratio(grid, channel->track->source), start = ratio * grid->first;
	if (ratio * grid->num <= grid->den || track_is_still(evaluator, channel->track))
		return false;
	Gauge *gauge = gauge_of(evaluator, channel->probe);
	double rest = gauge_peek(gauge, frame_snap(start), 0).of[channel->component];
	for (size_t n = 1; n < grid->count; n++) {
		Sample sample = gauge_peek(gauge, frame_snap(ratio * grid_frame(grid, n)), 0);
		if (fabs(sample.of[channel->component] - rest) > LEAST_CHANGE)
			return false;
	}
	for (size_t n = 0; n < MOST_FRAMES_BETWEEN && ceil(start) + (double)n < ratio * grid->last;
	     n++) {
		Sample sample = gauge_peek(gauge, ceil(start) + (double)n, 0);
		if (fabs(sample.of[channel->component] - rest) > LEAST_CHANGE)
			return true;
	}
	return false;
}

const Track *track_between_frames(Evaluator *evaluator, const Motion *motion, const Move *move)
{
	for (size_t c = 0; !motion->rig && c < move->selection->count; c++) {
		const Channel *channel = &move->selection->channels[c];
		if (channel->track->instance && is_flat(move->samples[c], move->steps) &&
		    changes_only_between(evaluator, channel, &move->grid))
			return channel->track;
	}
	return NULL;
}
