/* Takes each row of a table from libcsv, checks its shape, and hands it on. */
#ifndef READ_CSV_ROWS_H
#define READ_CSV_ROWS_H

#include "read/csv/runs.h"

/* Reads the input to its end. A column found to hold text, or nothing, gets ROLE_SKIP. */
bool rows_read(Reader *reader, Pool *scratch, const Head *head, Columns *columns, Runs *runs);

#endif
