/* Whether a layer's track really changes. The evaluator alone knows only that it may. */
#include "select/selector.h"

/* In pixels, degrees or percent. Less than this is the noise of arithmetic. */
#define LEAST_CHANGE 0.0001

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
