/* Tells the rows that end a table, or start another, from the rows of keys. `run` is that of the
 * last key. */
#ifndef READ_CSV_BREAKS_H
#define READ_CSV_BREAKS_H

#include "read/csv/runs.h"

/* `run` may be NULL. */
bool breaks_is_footer(const Head *head, const Columns *columns, const Run *run, const Cells *row,
                      bool follows_footer);

bool breaks_starts_block(const Head *head, const Columns *columns, const Cells *row);

/* Whether a row of these numbers makes the clock fall back, or else a first column that has only
 * risen. */
bool breaks_starts_again(const Columns *columns, const Run *run, const double *numbers);

#endif
