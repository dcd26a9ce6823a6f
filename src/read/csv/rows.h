/* A table's rows, checked cell by cell and sorted into runs: one for each id of each move. */
#ifndef READ_CSV_ROWS_H
#define READ_CSV_ROWS_H

#include "read/csv/columns.h"

typedef struct {
	Source *source;
	const char *id; /* NULL if the table has none */
	size_t line, count;
	Series frames, times; /* as written; with neither column, `frames` counts the rows */
	double last_clock;
	Marker *events; /* each has its row where its frame will be */
	size_t event_count;
	Series values[]; /* for each column of values; NaN is a missing key */
} Run;

typedef struct {
	Run **items;
	size_t count;
} Runs;

/* Reads the input to its end. A column found to hold text, or nothing, gets ROLE_SKIP. */
bool rows_read(Reader *reader, Pool *scratch, const Head *head, Columns *columns, Runs *runs);

#endif
