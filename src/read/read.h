/* The first stage: bytes to tracks. The format is detected from the content. */
#ifndef READ_READ_H
#define READ_READ_H

#include "model/spec.h"

#include <stdio.h>

/* One NAME=ROLE of --columns. */
typedef struct {
	const char *name, *role;
	bool is_used; /* set once it has matched a column */
} ColumnFix;

typedef struct {
	const char **files; /* "-" is standard input */
	size_t file_count;
	bool join, ignore_expressions, events;
	bool lists;        /* the tracks are only to be listed, so no choice has to be made */
	bool names_tracks; /* --select names each, so a layer that the file lacks changes no number */
	const char **compositions;
	size_t composition_count;
	Spec *keeps; /* the layers to take as visible */
	size_t keep_count;
	const char *columns; /* a name for every column, or NULL */
	ColumnFix *fixes;
	size_t fix_count;
	char decimal_mark; /* '.', ',' or 0 to tell from the input */
	Rate source_rate;
	Rate table_rate; /* for an input that gives no rate of its own */
} ReadOptions;

/* Appends a source for each file, and each document in a file; just one with `join`. */
bool read_inputs(Pool *pool, const ReadOptions *options, Sources *sources, Diag *diag);

/* The same for one open stream, which messages call `file`. */
bool read_stream(Pool *pool, const ReadOptions *options, FILE *stream, const char *file,
                 Sources *sources, Diag *diag);

#endif
