/* A column of times to a frame rate, and to frames. */
#ifndef READ_CSV_CLOCK_H
#define READ_CSV_CLOCK_H

#include "read/csv/runs.h"

/* Gives every run its `frames`, and every source its rate if the times tell it. */
bool clock_settle(Reader *reader, Columns *columns, const Runs *runs);

#endif
