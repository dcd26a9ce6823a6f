/* One block of clipboard text: a heading, its labels and its rows, which make one track. */
#ifndef READ_CLIPBOARD_BLOCK_H
#define READ_CLIPBOARD_BLOCK_H

#include "read/clipboard/line.h"
#include "read/reader.h"

typedef struct {
	Buffer heading;    /* the line as it was; empty if the block has none */
	Buffer expression; /* its text */
	size_t line;
	Labels labels;
	const char *label; /* the first after Frame, or NULL */
	bool has_labels, has_expression;
	Keys *keys; /* NULL before the first row of numbers */
	double last_frame;
	size_t last_line; /* of the last row that block_take_row took */

	/* The first row, if it was text or had too many values: such a block is no track. */
	size_t odd_line;
	const char *odd_fault;
	bool is_wide;

	/* The layer's size, from the last Source Width and Height of this document; else zeros. */
	double width, height;

	/* These hold for the whole file. */
	unsigned marks;
	bool guessed_mark;
} Block;

/* Empties the block for a new heading, which may be "". */
void block_start(Block *block, const char *heading, size_t line);
bool block_has_rows(const Block *block);

/* The fast path: takes the rows that are laid out as After Effects writes them, and like those
 * before. Returns the first line that is not, and counts the others in *line. */
char *block_take_plain_rows(Pool *pool, Block *block, char *text, size_t *line);

/* Takes any row. */
bool block_take_row(Reader *reader, Pool *scratch, Block *block, const char *text, size_t line);

/* Adds the block's track, if it is one, to the source under `parent`. */
bool block_finish(Reader *reader, Pool *scratch, const Block *block, Source *source,
                  const Address *parent);

#endif
