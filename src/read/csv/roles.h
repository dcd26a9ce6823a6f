/* Checks the roles that a header suggests against the first rows. */
#ifndef READ_CSV_ROLES_H
#define READ_CSV_ROLES_H

#include "read/csv/columns.h"

/* Settles which columns are the clock, the id and the move, and which are left out. */
void roles_settle(Reader *reader, const Head *head, Columns *columns);

#endif
