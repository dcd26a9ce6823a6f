/* A table's keys, in a run for each id of each move, and the steps that work on them. csv.c calls
 * these in order, and none calls another. */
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

/* Call this before rows_read, which changes the text. */
void doubts_of_head(Reader *reader, const Head *head, const Columns *columns);

/* Reads the input to its end. A column found to hold text, or nothing, gets ROLE_SKIP. */
bool rows_read(Reader *reader, Pool *scratch, const Head *head, Columns *columns, Runs *runs);

/* Gives every run its `frames`, and every source its rate if the times tell it. */
bool clock_settle(Reader *reader, Columns *columns, const Runs *runs);

void doubts_of_rows(Reader *reader, const Columns *columns, const Runs *runs);

/* Gives each run's tracks and events to its source. */
bool tracks_add(Reader *reader, const Head *head, const Columns *columns, const Runs *runs);

#endif
