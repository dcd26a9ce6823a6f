/* Reads the cells that are not plain numbers, such as "1.200,5", "12 px" and timecodes, and keeps
 * count of what is odd in each column. */
#ifndef READ_CSV_FIELDS_H
#define READ_CSV_FIELDS_H

#include "read/csv/columns.h"

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Head *head;
	Columns *columns;
	char *marks;     /* each column's decimal mark, for Cells */
	double *numbers; /* the row at hand */
	bool guessed_mark;
} Fields;

Fields fields_start(Reader *reader, Pool *scratch, const Head *head, Columns *columns);

/* Reads a cell of column c into numbers[c]. A value that is missing or bad is NaN. */
bool fields_read(Fields *fields, size_t c, const char *cell, size_t line);

/* Call this after the last row: only the whole column tells a column of text from numbers with a
 * bad cell among them. A column of text, or of nothing, gets ROLE_SKIP. */
bool fields_finish(Fields *fields, size_t row_count);

#endif
