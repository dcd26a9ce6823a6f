/* Sorts a table's keys into runs: one for each id of each move. */
#ifndef READ_CSV_RUNS_H
#define READ_CSV_RUNS_H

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

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Columns *columns;
	Runs *runs;
	Run *run;       /* of the last key */
	Map moves, ids; /* a name, to 1 + its place among the sources, or the runs */
	size_t row_count;
} Sorter;

/* Finds or adds the run for a row. `id` and `move` are NULL if the table has no such column. */
Run *runs_find(Sorter *sorter, const char *id, const char *move, size_t line);

/* Adds a row to sorter->run. `numbers` has a place for every column. */
bool runs_store(Sorter *sorter, const double *numbers, size_t line);

#endif
