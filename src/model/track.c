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

/* The fast path: where the samples are the keys themselves, they are copied. */
static bool copy_keys(const Track *track, const Grid *grid, double *const *columns)
{
	if (track->instance || track->property->part_count > 1 || grid->num != grid->den)
		return false;
	const Keys *keys = track->property->parts[0];
	double skipped = grid->first - keys->frames.first;
	if (keys->frames.values || keys->frames.step != 1 || skipped < 0 || skipped != floor(skipped) ||
	    skipped + (double)grid->count > (double)keys->count ||
	    grid->first + (double)(grid->count - 1) != grid->last)
		return false;
	for (int c = 0; c < keys->components; c++)
		for (size_t n = 0, first = (size_t)skipped; columns[c] && n < grid->count; n++)
			columns[c][n] = series_at(&keys->values[c], first + n);
	return true;
}

void track_sample(Pool *pool, const Track *track, const Grid *grid, double *const *columns)
{
	const Source *source = track->source;
	double own_frames = rate_fps(source_rate(source)) / rate_fps(grid->rate);
	double value[MAX_COMPONENTS] = {0}, unkeyed_turn = 0;
	int components = track_components(track);
	if (own_frames == 1 && copy_keys(track, grid, columns))
		return;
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
