#include "read/reader.h"

#include "model/limits.h"

Source *reader_add_source(Reader *reader, const char *name, size_t line)
{
	Pool *pool = reader->pool;
	if (reader->sources->count >= LIMIT_MOVES) {
		(void)reader_error(reader, line,
		                   "more moves than the limit of %d; split them over several runs",
		                   LIMIT_MOVES);
		return NULL;
	}
	Source *source = POOL_NEW(pool, Source, 1);
	*source = (Source){
	    .file = reader->file,
	    .name = name ? name : reader->stem,
	    .is_named = name != NULL,
	    .facts = reader->facts,
	    .root = address_new(pool, NULL, NULL),
	    .rate = reader->options->source_rate,
	};
	if (++reader->documents > 1 && !name)
		source->name = pool_printf(pool, "%s #%zu", reader->stem, reader->documents);
	POOL_APPEND(pool, reader->sources->items, reader->sources->count, source);
	return source;
}

bool reader_fits(Reader *reader, uint64_t size, int limit_mib)
{
	return size <= (uint64_t)limit_mib << 20 ||
	       reader_error(reader, 0, "larger than the limit of %d MiB; export only what you need",
	                    limit_mib);
}

bool reader_has_room(Reader *reader, size_t count, size_t line)
{
	return count <= LIMIT_TRACKS - reader->tracks ||
	       reader_error(reader, line,
	                    "more tracks than the limit of %d; export only those you need",
	                    LIMIT_TRACKS);
}

Track *reader_add_track(Reader *reader, Source *source, Track track)
{
	reader->tracks++;
	return source_add(reader->pool, source, track);
}

bool reader_add_scene(Reader *reader, Source *source, Composition *root)
{
	if (!scene_finish(reader->pool, root, source, reader->diag) ||
	    !reader_has_room(reader, root->tracks, 0))
		return false;
	reader->tracks += root->tracks;
	bool has_room = root->inner_tracks <= LIMIT_TRACKS - reader->tracks;
	if (has_room)
		reader->tracks += root->inner_tracks;
	else
		reader_note(reader, 0,
		            "the tracks inside the layers are left out, since they would pass the limit of "
		            "%d; export only those you need",
		            LIMIT_TRACKS);
	scene_add_tracks(reader->pool, root, has_room, source);
	scene_finish_markers(reader->pool, source);
	return true;
}
