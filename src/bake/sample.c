/* Samples each move at the table's rate. */
#include "bake/baker.h"
#include "bake/jumps.h"
#include "bake/rig/turns.h"
#include "model/repeat.h"

/* More keys than this would hide the picture that they are drawn on. */
enum { MAX_SHOWN_KEYS = 500 };

/* The frame of a channel's own source at which a move takes sample n. */
static double frame_at(const Move *move, double ratio, size_t n)
{
	return frame_snap(ratio * grid_frame(&move->grid, n));
}

/* The channel after the last one that comes from the same track as channel `first`. */
static size_t end_of_track(const Selection *selection, size_t first)
{
	size_t end = first + 1;
	while (end < selection->count && !starts_track(selection->channels, end))
		end++;
	return end;
}

static double *new_samples(Pool *pool, double *old, const Move *move)
{
	return pool_resize(pool, old, move->grid.count, sizeof(double));
}

static Cursor cursor_for(Pool *pool, const Channel *channel)
{
	return (Cursor){.pool = pool, .keys = channel_keys(channel), .guess = &channel->guess};
}

static void find_text_jumps(Pool *pool, const Move *move, size_t c)
{
	const Channel *channel = &move->selection->channels[c];
	Cursor cursor = cursor_for(pool, channel);
	const Repeat *repeat = &cursor.keys->repeat;
	double ratio = grid_ratio(&move->grid, channel->track->source);
	if (!repeat_may_jump(&cursor, repeat))
		return;
	cursor.uncounted = ~(1U << channel_slot(channel));
	int64_t before = repeat_jumps_so_far(&cursor, repeat, frame_at(move, ratio, 0));
	for (size_t n = 0; n < move->steps; n++) {
		int64_t after = repeat_jumps_so_far(&cursor, repeat, frame_at(move, ratio, n + 1));
		if (after != before)
			move_add_jump(pool, move, c, n);
		before = after;
	}
	pool_drop(pool, cursor.jumps_so_far);
}

/* Whether the rows of the input are the very samples of a move, and no other move needs them. */
static bool rows_are_samples(const Baker *baker, const Channel *channel, const Grid *grid)
{
	const Track *track = channel->track;
	const Keys *rows = track->rows;
	return rows && !baker->options->range_count && !baker->options->markers &&
	       channel->probe.property == track->property && grid->num == grid->den &&
	       rate_equal(source_rate(track->source), grid->rate) && !rows->frames.values &&
	       rows->frames.step == 1 && rows->count == grid->count &&
	       keys_frame(rows, 0) == grid->first && keys_frame(rows, rows->count - 1) == grid->last;
}

/* The fast path: a column of the input becomes the samples, with no copy. */
static double *take_column(Pool *pool, Series *column, const Move *move)
{
	double *samples = new_samples(pool, column->values, move);
	for (size_t n = 0; !column->values && n < move->grid.count; n++)
		samples[n] = series_at(column, n);
	*column = (Series){.first = NAN};
	return samples;
}

/* For channels `first` up to `end`, which share a lane. */
static void sample_lane(Pool *pool, const Move *move, size_t first, size_t end)
{
	const Channel *channels = move->selection->channels;
	const Property *property = channels[first].probe.property;
	Cursor cursor = cursor_for(pool, &channels[first]);
	double ratio = grid_ratio(&move->grid, channels[first].track->source);
	for (size_t c = first; c < end; c++)
		move->samples[c] = new_samples(pool, NULL, move);
	for (size_t n = 0; n < move->grid.count; n++) {
		double value[MAX_COMPONENTS];
		repeat_value(&cursor, &cursor.keys->repeat, frame_at(move, ratio, n), value);
		for (size_t c = first; c < end; c++)
			move->samples[c][n] = value[property_slot(property, channels[c].component)];
	}
}

static void sample_text(const Baker *baker, const Move *move)
{
	Pool *pool = baker->pool;
	const Selection *selection = move->selection;
	const Channel *channels = selection->channels;
	for (size_t first = 0, end; first < selection->count; first = end) {
		const Track *track = channels[first].track;
		end = end_of_track(selection, first);
		if (track->type != TRACK_TEXT)
			continue;
		for (size_t c = first; c < end; c++)
			find_text_jumps(pool, move, c);
		if (rows_are_samples(baker, &channels[first], &move->grid))
			continue;
		if (track->property->lane_count == 1) {
			sample_lane(pool, move, first, end);
		} else {
			for (size_t c = first; c < end; c++)
				sample_lane(pool, move, c, c + 1);
		}
	}
	/* Columns are taken last: x and y may be selected apart, and sampling one reads both. */
	for (size_t c = 0; c < selection->count; c++)
		if (rows_are_samples(baker, &channels[c], &move->grid))
			move->samples[c] =
			    take_column(pool, &channels[c].track->rows->values[channels[c].component], move);
}

/* The channels of one track of a layer, as they are being sampled. */
typedef struct {
	size_t first, end;
	double ratio;
	TrackStep step; /* the one that ends on the frame that was read last */
} Reading;

typedef struct {
	Reading *readings;
	double *turns;
	size_t count;
} Readings;

static Readings start_readings(const Baker *baker, Pool *scratch, const Move *move)
{
	const Selection *selection = move->selection;
	Readings all = {POOL_NEW(scratch, Reading, selection->count),
	                POOL_NEW(scratch, double, selection->count), 0};
	Gauge **gauges = POOL_NEW(scratch, Gauge *, selection->count);
	double *starts = POOL_NEW(scratch, double, selection->count);
	for (size_t c = 0; c < selection->count; c = end_of_track(selection, c)) {
		const Channel *channel = &selection->channels[c];
		if (channel->track->type == TRACK_TEXT)
			continue;
		double ratio = grid_ratio(&move->grid, channel->track->source);
		gauges[all.count] = gauge_of(baker->evaluator, channel->probe);
		all.readings[all.count] =
		    (Reading){c, end_of_track(selection, c), ratio, {.gauge = gauges[all.count]}};
		starts[all.count++] = ratio * move->grid.first;
	}
	gauges_arrive(gauges, all.count, starts, all.turns);
	return all;
}

static void read_frame(const Readings *all, const Move *move, size_t n)
{
	for (size_t i = 0; i < all->count; i++) {
		Reading *reading = &all->readings[i];
		double frame = frame_at(move, reading->ratio, n);
		TrackStep *step = &reading->step;
		step->from = step->to;
		step->turn = all->turns[i];
		step->to = (Moment){frame, gauge_read(step->gauge, frame, &all->turns[i])};
		for (size_t c = reading->first; c < reading->end; c++)
			move->samples[c][n] = step->to.sample.of[move->selection->channels[c].component];
	}
}

static void flag_jumps(Pool *pool, const Readings *all, const Move *move, size_t n)
{
	for (size_t i = 0; i < all->count; i++) {
		Reading *reading = &all->readings[i];
		TrackStep *step = &reading->step;
		if (step->from.sample.epoch == step->to.sample.epoch)
			continue;
		const Probe *probe = &move->selection->channels[reading->first].probe;
		/* A Frame changes only by jumps. */
		unsigned jumps = probe->world == WORLD_FRAME ? 1 : find_jumps(step);
		if (probe->world == WORLD_TURN) {
			double shift = jumps ? turn_unwrapping(step) : 0;
			jumps = (jumps && shift == 0) || (probe->is_relative && turn_waits(step));
			all->turns[i] += shift;
			step->to.sample.of[0] += shift;
			move->samples[reading->first][n + 1] += shift;
		}
		for (size_t c = reading->first; c < reading->end; c++)
			if (jumps >> move->selection->channels[c].component & 1)
				move_add_jump(pool, move, c, n);
	}
}

/* Frame by frame, not track by track, so that layers share the work on their parents. */
static void sample_layers(const Baker *baker, const Move *move)
{
	Pool scratch = {.exhausted = baker->pool->exhausted};
	Readings all = start_readings(baker, &scratch, move);
	for (size_t i = 0; i < all.count; i++) {
		for (size_t c = all.readings[i].first; c < all.readings[i].end; c++) {
			move->samples[c] = new_samples(baker->pool, move->samples[c], move);
			move->jumps[c] = NULL;
		}
	}
	for (size_t n = 0; all.count && n < move->grid.count; n++) {
		read_frame(&all, move, n);
		if (n > 0)
			flag_jumps(baker->pool, &all, move, n - 1);
	}
	pool_release(&scratch);
}

/* The step of a move at which a key's frame is shown; NaN if there is none. */
static double step_of(const Track *track, const Grid *grid, double frame)
{
	frame = track->instance ? instance_root_frame(track->instance, frame) : frame;
	frame *= rate_fps(grid->rate) / rate_fps(source_rate(track->source));
	return frame >= grid->first && frame <= grid->last && grid->num > 0
	           ? (frame - grid->first) * grid->den / grid->num
	           : (double)NAN;
}

static KeyTimes key_times(Pool *pool, const Channel *channel, const Grid *grid)
{
	const Property *property = channel->probe.property;
	const Keys *keys = channel_keys(channel);
	KeyTimes times = {0};
	if (keys->count > MAX_SHOWN_KEYS || keys->still ||
	    (!keys_are_sparse(keys) && grid->num >= grid->den))
		return times;
	for (size_t i = 0; i < keys->count; i++) {
		double step = step_of(channel->track, grid, property_frame(property, keys, i));
		if (!isnan(step))
			POOL_APPEND(pool, times.steps, times.count, min_of(step, (double)(grid->count - 1)));
	}
	return times;
}

static void rest_lacking_channels(const Motion *motion)
{
	for (size_t c = 0; c < motion->channel_count; c++) {
		const Move *first = motion->moves;
		while (first->selection->channels[c].is_lacking)
			first++;
		for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
			for (size_t n = 0; move->selection->channels[c].is_lacking && n <= move->steps; n++)
				move->samples[c][n] = first->samples[c][0];
	}
}

void sample_moves(Baker *baker)
{
	const Motion *motion = baker->motion;
	for (Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		size_t count = move->selection->count;
		move->samples = POOL_NEW(baker->pool, double *, count);
		move->keys = POOL_NEW(baker->pool, KeyTimes, count);
		move->jumps = POOL_NEW(baker->pool, bool *, count);
		for (size_t c = 0; c < count && !motion->rig; c++)
			move->keys[c] = key_times(baker->pool, &move->selection->channels[c], &move->grid);
		sample_text(baker, move);
	}
	evaluator_settle(baker->evaluator);
	do {
		for (size_t m = 0; m < motion->move_count; m++)
			sample_layers(baker, &motion->moves[m]);
	} while (!evaluator_settle(baker->evaluator));
	if (!motion->rig)
		rest_lacking_channels(motion);
}
