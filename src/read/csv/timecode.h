/* Timecodes in a clock column: 00:00:01:15, 0;00;59;28, 1:02.5 and the like. */
#ifndef READ_CSV_TIMECODE_H
#define READ_CSV_TIMECODE_H

#include "read/csv/columns.h"

/* Judges from the first rows what the last field of a column's timecodes counts. */
void timecode_settle(Reader *reader, const Head *head, Columns *columns, size_t c);

/* Gives frames for a frame column, and else seconds. Returns NULL, or the fault and its remedy. */
const char *timecode_read(Reader *reader, const Columns *columns, size_t c, const char *cell,
                          double *value);

#endif
