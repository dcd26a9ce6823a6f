/* The last stage: a table to bytes. */
#ifndef WRITE_WRITE_H
#define WRITE_WRITE_H

#include "base/files.h"
#include "model/table.h"

typedef struct {
	const char **outputs; /* none means standard output */
	size_t output_count;
	const char *format; /* NULL to go by each output's extension */
	const char *name, *size_define;
	const char *images; /* a folder that the preview may take pictures from, or NULL */
	bool bare, progmem;
	bool events; /* were asked for, though there may be none */

	/* For the header's first line: the inputs, and the options that shape the table. */
	const char *const *inputs;
	size_t input_count;
	Command recipe;
} WriteOptions;

bool write_is_format(const char *name);

/* Whether all the outputs are in formats that can hold a rig. */
bool write_holds_rigs(const WriteOptions *options);

/* NULL if a word can name an array or a define; else why not. */
const char *write_name_fault(const char *name);

/* Whether a file, as file_skim gives it, is a table or preview from any release. Keyframe text
 * never is. `successor` is the table that would replace it, or NULL. */
bool write_is_own(Pool *pool, const char *text, const Table *successor);

/* Whether it is a CSV that keybake may have written, but a game's printf just as well. */
bool write_may_be_log(Pool *pool, const char *text);

/* Appends what is to be written. All that can be wrong with it is found here, before any is. */
bool write_plan(Pool *pool, const Table *table, const WriteOptions *options, Output **outputs,
                size_t *count, Diag *diag);

#endif
