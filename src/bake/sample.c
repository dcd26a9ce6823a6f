/* Samples each cut at the table's rate. */
#include "bake/baker.h"
#include "scene/world.h"

/* More keys than this would hide the picture that they are drawn on. */
enum { MAX_SHOWN_KEYS = 500 };

/* Frame by frame, not track by track, so that layers share the work on their parents. */
void sample_tracks(const Baker *baker, Sampling *tracks, size_t count, const Grid *grid)
{
	struct {
		Guess guess;
		double own_frames;
		WorldState world;
	} *states = pool_alloc(baker->pool, count, sizeof *states);
	for (size_t t = 0; t < count; t++) {
		states[t].guess = guess_for(baker->options, tracks[t].track);
		states[t].own_frames = grid_ratio(grid, tracks[t].track);
		if (tracks[t].track->instance)
			states[t].world =
			    world_arrive(baker->pool, tracks[t].track, states[t].own_frames * grid->first);
	}
	for (size_t n = 0; count && n < grid->count; n++) {
		double at = grid_frame(grid, n);
		for (size_t t = 0; t < count; t++) {
			const Track *track = tracks[t].track;
			double frame = frame_snap(states[t].own_frames * at), value[MAX_COMPONENTS] = {0};
			if (track->instance)
				world_value(baker->pool, track, frame, &states[t].world, value);
			else
				property_value(baker->pool, track->property, &states[t].guess, frame, value);
			for (int c = 0; c < MAX_COMPONENTS; c++)
				if (tracks[t].columns[c])
					tracks[t].columns[c][n] = value[c];
		}
	}
	for (size_t t = 0; t < count; t++)
		tracks[t].shear = states[t].world.shear;
}

/* The fast path. If the grid's frames are the track's keys, this takes a component's values out of
 * the track, in an array with room for one more. Else it returns NULL. */
static double *take_keys(Pool *pool, Track *track, int component, const Grid *grid)
{
	if (track->property->part_count > 1 || grid->num != grid->den ||
	    !rate_equal(source_rate(track->source), grid->rate))
		return NULL;
	Keys *keys = track->property->parts[0];
	if (keys->frames.values || keys->frames.step != 1 || keys->count != grid->count ||
	    keys_frame(keys, 0) != grid->first || keys_frame(keys, keys->count - 1) != grid->last)
		return NULL;
	Series *series = &keys->values[component];
	double *values = pool_resize(pool, series->values, keys->count + 1, sizeof(double));
	for (size_t i = 0; !series->values && i < keys->count; i++)
		values[i] = series_at(series, i);
	*series = (Series){.first = NAN};
	return values;
}

/* The step of a move at which a key's frame is shown; NaN if there is none. */
static double step_of(const Track *track, const Grid *grid, double frame)
{
	frame = track->instance ? world_frame(track->instance, frame) : frame;
	frame *= rate_fps(grid->rate) / rate_fps(source_rate(track->source));
	return frame >= grid->first && frame <= grid->last && grid->num > 0
	           ? (frame - grid->first) * grid->den / grid->num
	           : (double)NAN;
}

static KeyTimes key_times(Pool *pool, const Channel *channel, const Grid *grid)
{
	const Track *track = channel->track;
	const Property *property = (track->world ? track->keyed : track)->property;
	const Keys *keys = property->parts[property->part_count > 1 ? channel->component : 0];
	KeyTimes times = {0};
	if (keys->count > MAX_SHOWN_KEYS || keys->still ||
	    (!keys_are_sparse(keys) && grid->num >= grid->den))
		return times;
	for (size_t i = 0; i < keys->count; i++) {
		double step = step_of(track, grid, property_frame(property, keys, i));
		if (!isnan(step))
			POOL_APPEND(pool, times.steps, times.count, min_of(step, (double)(grid->count - 1)));
	}
	return times;
}

static void sample_move(Baker *baker, const Cut *cut, Move *move)
{
	Pool *pool = baker->pool;
	const Selection *selection = cut->selection;
	Sampling *tracks = POOL_NEW(pool, Sampling, selection->count);
	bool is_only_use = !baker->options->range_count && !baker->options->markers;
	size_t count = 0;
	move->own = selection->channels;
	move->steps = cut->grid.count - 1;
	move->samples = POOL_NEW(pool, double *, selection->count);
	move->keys = POOL_NEW(pool, KeyTimes, selection->count);
	move->jumps = POOL_NEW(pool, bool *, selection->count);
	find_jumps(baker, cut, move);
	for (size_t c = 0; c < selection->count; c++) {
		const Channel *channel = &selection->channels[c];
		const Track *track = channel->track;
		if (!baker->rig)
			move->keys[c] = key_times(pool, channel, &cut->grid);
		if (is_only_use && !track->instance &&
		    (move->samples[c] =
		         take_keys(pool, track_to_change(selection, c), channel->component, &cut->grid)))
			continue;
		/* With room for the step that --loop wrap adds. */
		move->samples[c] = pool_resize(pool, NULL, cut->grid.count + 1, sizeof(double));
		if (!count || tracks[count - 1].track != track)
			tracks[count++].track = track;
		tracks[count - 1].columns[channel->component] = move->samples[c];
	}
	sample_tracks(baker, tracks, count, &cut->grid);
	for (size_t t = 0; t < count && !baker->told_shear && !baker->rig; t++)
		baker->told_shear = note_shear(baker, &tracks[t]);
}

bool sample_moves(Baker *baker)
{
	const Selection *warned = NULL;
	for (size_t m = 0; m < baker->cut_count; m++) {
		const Cut *cut = &baker->cuts[m];
		sample_move(baker, cut, &baker->motion->moves[m]);
		if (!baker->options->select_count && !baker->rig && cut->selection != warned &&
		    differs_from_screen(baker, cut->selection, &cut->grid))
			warned = cut->selection;
	}
	return true;
}
