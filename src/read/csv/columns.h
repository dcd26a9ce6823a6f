/* The role of each column: from the header, from --columns, or as a guess. */
#ifndef READ_CSV_COLUMNS_H
#define READ_CSV_COLUMNS_H

#include "read/csv/head.h"
#include "read/csv/names.h"

#define NO_COLUMN ((size_t)-1)

/* How often something was met in a column, and the line and text of the first. */
typedef struct {
	size_t count, line;
	const char *cell;
} Tally;

/* What the last field of a timecode counts. */
typedef enum { LAST_IS_UNKNOWN, LAST_IS_SECONDS, LAST_IS_FRAMES, LAST_IS_MS } LastField;

typedef struct {
	Name name;
	const char *label; /* for messages */
	bool is_given;     /* by --columns, so nothing about it is a guess */
	bool is_fixed;     /* by its NAME=ROLE form, which also overrides any unit in the cells */
	bool is_index;     /* it only numbers the rows */
	LastField last_field;
	bool required; /* must hold numbers: an axis, or named by the user */
	bool unnamed;  /* skipped because it has no name, so numbers in it are worth a warning */
	unsigned marks, grouping; /* as in a Numeral */
	const Unit *cell_unit;
	Tally missing, bad, with_unit, stray;
} Column;

typedef struct {
	Pool *scratch;
	Column *items;
	size_t count;
	size_t needed; /* a row must reach this far */
	size_t frame, time, id, move, event;
	size_t *values, value_count; /* the columns of ROLE_VALUE */
	unsigned marks;              /* of all columns together */
	bool are_given;              /* all of them, by --columns */
} Columns;

/* The frame column, else the time column, else NO_COLUMN. */
static inline size_t columns_clock(const Columns *columns)
{
	return columns->frame != NO_COLUMN ? columns->frame : columns->time;
}

static inline bool columns_have_clock(const Columns *columns)
{
	return columns_clock(columns) != NO_COLUMN;
}

bool columns_assign(Reader *reader, Pool *scratch, const Head *head, Columns *columns);

/* The label of column c, short enough for a message. */
const char *column_name(const Columns *columns, size_t c);

/* What to paste to give column c a role: "--columns stamp=ms". */
const char *column_option(const Columns *columns, size_t c, const char *role);

/* The same for several columns: add each to `pairs`, which starts empty, and then ask for the
 * option. If that would not fit on a line, it only says what to write. */
void column_add_pair(Buffer *pairs, const Columns *columns, size_t c, const char *role);
const char *pairs_option(Buffer *pairs);

#endif
