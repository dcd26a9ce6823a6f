/* Lines to rows of cells, through libcsv. */
#ifndef READ_TEXT_CELLS_H
#define READ_TEXT_CELLS_H

#include "base/buffer.h"

#include <csv.h>
#include <stdbool.h>

/* In `marks`: keep this column as text; or, as its mark is unknown, read only whole numbers. */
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
	const char *marks; /* for each of `mark_count` columns, the decimal mark of its plain numbers */
	size_t mark_count;

	/* The row that `take` gets. A plain number is in `numbers`; cells_text gives any other cell. */
	size_t line, count, text_count;
	double *numbers;

	const char *fault; /* why the reading stopped at `line`, unless `take` stopped it */
	bool stopped;
	size_t *offsets, capacity, inner_lines;
	Buffer texts;
	struct csv_parser parser;
} Cells;

/* Gives each row of these whole lines, which it may change, to `take`. Comments count as empty
 * lines. If the input `ends` here, a quote left open is a fault. False if the reading stopped. */
bool cells_read(Cells *cells, char *lines, size_t size, bool ends);

/* NULL for a plain number. */
const char *cells_text(const Cells *row, size_t column);

static inline bool cells_filled(const Cells *row, size_t column)
{
	const char *text = cells_text(row, column);
	return !text || *text;
}

/* A copy of a row that has no plain numbers. */
Row cells_copy(Pool *pool, const Cells *row);

/* The cells of one line, which ends at a line end or NUL, or after `most` bytes. */
Row cells_split(Pool *pool, const char *line, size_t most, char separator);

/* What follows the comment sign, or NULL if the line is no comment. */
const char *cells_comment(const char *line);

#endif
