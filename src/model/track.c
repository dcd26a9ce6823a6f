#include "model/track.h"

#include "base/trig.h"

#include <string.h>

Track *source_add(Pool *pool, Source *source, Track track)
{
	Track *added = POOL_NEW(pool, Track, 1);
	*added = track;
	added->source = source;
	POOL_APPEND(pool, source->tracks, source->track_count, added);
	added->number = source->track_count;
	return added;
}

Rate source_rate(const Source *source)
{
	return source->rate.num ? source->rate : RATE_DEFAULT;
}

int track_components(const Track *track)
{
	return track->letters[0] ? (int)strlen(track->letters) : 1;
}

Place track_place(const Track *track)
{
	return (Place){.file = track->source->file, .line = track->line};
}

size_t track_keys(const Track *track)
{
	return track->property ? property_keys(track->property) : 0;
}

double *track_take_keys(Pool *pool, const Track *track, int component, const Grid *grid)
{
	if (track->instance || track->property->part_count > 1 || grid->num != grid->den ||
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

void track_sample(Pool *pool, const Track *track, const Grid *grid, double *const *columns)
{
	const Source *source = track->source;
	double own_frames = rate_fps(source_rate(source)) / rate_fps(grid->rate);
	double value[MAX_COMPONENTS] = {0}, unkeyed_turn = 0;
	int components = track_components(track);
	for (size_t n = 0; n < grid->count; n++) {
		double frame = grid->first + (double)n * grid->num / grid->den;
		frame = frame_snap(own_frames *
		                   (n + 1 < grid->count && frame < grid->last ? frame : grid->last));
		if (track->world)
			instance_world(pool, track->instance, track->world, frame, frame == source->last,
			               value);
		else if (track->instance)
			property_value(pool, track->property, instance_frame(pool, track->instance, frame),
			               value);
		else
			property_value(pool, track->property, frame, value);
		if (track->world == WORLD_ROTATION) {
			/* Keyed turns count however fast they are. The rest is kept continuous. */
			unkeyed_turn = nearest_turn(value[0] - value[1], unkeyed_turn);
			value[0] = value[1] + unkeyed_turn;
		}
		for (int c = 0; c < components; c++)
			if (columns[c])
				columns[c][n] = value[c];
	}
}
