/* What every format's reader works with. */
#ifndef READ_READER_H
#define READ_READER_H

#include "read/read.h"
#include "read/text.h"

typedef struct {
	Pool *pool;
	Diag *diag;
	const ReadOptions *options;
	const char *file, *stem;
	Text text; /* its first block is loaded */
	Sources *sources;
	PathTree paths;
	size_t documents, tracks; /* so far, in this file */
} Reader;

#define reader_error(reader, at, ...) \
	diag_error((reader)->diag, (Place){.file = (reader)->file, .line = (at)}, __VA_ARGS__)
#define reader_warn(reader, at, ...) \
	diag_warn((reader)->diag, (Place){.file = (reader)->file, .line = (at)}, __VA_ARGS__)

/* A new source, named after the file if `name` is NULL. NULL, after an error, past the limit. */
Source *reader_add_source(Reader *reader, Origin origin, const char *name, size_t line);

/* Whether the file stays within the limit with `count` more tracks. */
bool reader_has_room(Reader *reader, size_t count, size_t line);

/* Call reader_has_room first. */
Track *reader_add_track(Reader *reader, Source *source, Track track);

#endif
