/* Assumptions about a table that have evidence against them. None of these changes a number. */
#ifndef READ_CSV_DOUBTS_H
#define READ_CSV_DOUBTS_H

#include "read/csv/runs.h"

/* Call this before rows_read, which changes the text. */
void doubts_of_head(Reader *reader, const Head *head, const Columns *columns);
void doubts_of_rows(Reader *reader, const Columns *columns, const Runs *runs);

#endif
