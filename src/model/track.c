#include "model/track.h"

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
