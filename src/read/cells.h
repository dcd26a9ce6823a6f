/* Lines to rows of cells, through libcsv. */
#ifndef READ_CELLS_H
#define READ_CELLS_H

#include "base/buffer.h"

#include <csv.h>
#include <stdbool.h>

/* For `marks`: keep the column as text; or read whole numbers only, the decimal mark being unknown.
 */
enum { CELLS_AS_TEXT = 0, CELLS_NO_MARK = '\r' /* no decoded text has one */ };

typedef struct {
	char **cells;
	size_t count, line;
} Row;

typedef struct Cells {
	/* Set these, and the rest to zero. */
	Pool *pool;
	char separator;                                       /* a space stands for any run of blanks */
	bool (*take)(void *context, const struct Cells *row); /* false stops the reading */
	void *context;
	const char *marks; /* for each of `marked` columns, the decimal mark of its plain numbers */
	size_t marked;

	/* The row that `take` gets. A plain number is in `numbers`; cells_text gives any other cell. */
	size_t line, count, text_count;
	double *numbers;

	const char *fault; /* why the reading stopped at `line`, unless `take` stopped it */
	bool started, stopped;
	size_t *offsets, capacity, inner_lines;
	Buffer texts;
	struct csv_parser parser;
} Cells;

/* Takes whole lines, which it may change. Comments count as empty lines. False once stopped. */
bool cells_feed(Cells *cells, char *lines, size_t size);

/* Frees the parser. With `whole`, the input has ended, and a quote left open is a fault. */
bool cells_finish(Cells *cells, bool whole);

/* NULL for a plain number. */
const char *cells_text(const Cells *row, size_t column);

/* A copy of a row that has no plain numbers. */
Row cells_copy(Pool *pool, const Cells *row);

/* The cells of one line, which ends at a line end or NUL, or after `most` bytes. */
Row cells_split(Pool *pool, const char *line, size_t most, char separator);

/* What follows the comment sign, or NULL if the line is no comment. */
const char *cells_comment(const char *line);

#endif
