/* With --events, the cells of a column called event become markers. */
#ifndef READ_CSV_EVENTS_H
#define READ_CSV_EVENTS_H

#include "read/csv/runs.h"

#define EVENT_NAMES "event|events"

/* Takes the last column of that name away from the tracks. NO_COLUMN if there is none. */
size_t events_take_column(Columns *columns);

/* Reads the cell of the run's next row. A | stands between two events of one frame. */
void events_read(Pool *pool, Run *run, const char *cell);

/* Gives the run's events to its source, once its frames are known. */
void events_mark(Pool *pool, const Run *run);

#endif
