#include "model/track.h"

#include <string.h>

const char *kind_name(Kind kind)
{
	static const char *const names[] = {[KIND_PLAIN] = "plain",
	                                    [KIND_SWITCH] = "checkbox",
	                                    [KIND_RADIANS] = "angle in radians",
	                                    [KIND_PATH] = "path",
	                                    [KIND_SCALE] = "scale",
	                                    [KIND_POINT] = "point",
	                                    [KIND_ANCHOR] = "point in its layer",
	                                    [KIND_VECTOR] = "vector",
	                                    [KIND_SIZE] = "size",
	                                    [KIND_ROTATION] = "angle in the plane",
	                                    [KIND_ANGLE] = "angle",
	                                    [KIND_ORIENTATION] = "angle"};
	return names[kind];
}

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

Probe track_probe(const Track *track)
{
	const Track *keyed = track->type == TRACK_WORLD ? track->keyed : track;
	return (Probe){track->instance, keyed->property, track->world, false};
}

const Track *track_heading(Pool *pool, const Track *point)
{
	Track *track = POOL_NEW(pool, Track, 1);
	*track = (Track){.type = TRACK_HEADING,
	                 .path = address_new(pool, NULL, "Heading"),
	                 .source = point->source,
	                 .kind = KIND_ANGLE,
	                 .derived = true,
	                 .keyed = point};
	return track;
}

const char *track_label(Pool *pool, const Track *track)
{
	return address_spec(pool, track->path, WHOLE_ADDRESS);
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
