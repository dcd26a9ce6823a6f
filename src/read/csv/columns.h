/* The role of each column: from the header, from --columns, or as a guess. */
#ifndef READ_CSV_COLUMNS_H
#define READ_CSV_COLUMNS_H

#include "read/csv/head.h"
#include "read/csv/names.h"

#define NO_COLUMN ((size_t)-1)

/* How often something was met in a column, and where first. */
typedef struct {
	size_t count, line;
	const char *what;
} Tally;

typedef struct {
	Name name;
	const char *label; /* for messages */
	bool required;     /* must hold numbers: an axis, or named by the user */
	bool unnamed;      /* skipped because it has no name, so numbers in it are worth a warning */
	unsigned marks;
	const Unit *cell_unit;
	Tally missing, bad, with_unit, stray;
} Column;

typedef struct {
	Column *items;
	size_t count;
	size_t needed; /* a row must reach this far */
	size_t frame, time, id, move;
	size_t *values, value_count; /* the columns of ROLE_VALUE */
	unsigned marks;              /* of all columns together */
	bool are_given;              /* by --columns */
} Columns;

bool columns_assign(Reader *reader, Pool *scratch, const Head *head, Columns *columns);

#endif
