/* The shape of a table, judged from its first rows: the separator, the header, and what each column
 * holds. */
#ifndef READ_CSV_HEAD_H
#define READ_CSV_HEAD_H

#include "read/reader.h"
#include "read/text/cells.h"

typedef struct {
	size_t numbers, texts; /* the cells of each sort in the rows of data */
	unsigned marks;
} ColumnStats;

typedef struct {
	char separator;
	Row *stack; /* the rows of names, from the top; none if there is no header */
	size_t stack_count;
	Row units; /* empty if there is no row of units */
	Row *data; /* the first rows of data, none of them empty */
	size_t data_count;
	size_t width;
	ColumnStats *stats;
} Head;

/* Reads the first rows into `scratch`. */
bool head_read(Reader *reader, Pool *scratch, Head *head);

/* "" past the end of the row. */
static inline const char *row_cell(const Row *row, size_t column)
{
	return column < row->count ? row->cells[column] : "";
}

static inline bool head_is_empty(const Head *head, size_t c)
{
	return !head->stats[c].numbers && !head->stats[c].texts;
}

static inline bool head_is_text(const Head *head, size_t c)
{
	return head->stats[c].texts > head->stats[c].numbers;
}

/* The line of the lowest row of names. There must be a header. */
static inline size_t header_line(const Head *head)
{
	return head->stack[head->stack_count - 1].line;
}

/* The number in a cell of the first rows, or NaN. */
double head_number(const Head *head, const Row *row, size_t c);
/* The most cells that any of the first rows of data has. */
size_t head_longest_row(const Head *head);

bool head_has_fractions(const Head *head, size_t c);
bool head_counts_up(const Head *head, size_t c);
bool head_rises(const Head *head, size_t c);

/* Whether two rows agree in column c and in the other two, either of which may be NO_COLUMN. */
bool head_repeats(Pool *scratch, const Head *head, size_t c, size_t second, size_t third);

/* "(1.0, 2.0)", "[1 2 3]" or "Vector3(1, 2, 3)", or the first piece of one. */
bool cell_is_vector(const char *cell);

/* A cell or a name for a message: its first line, shortened if it is long. */
const char *excerpt(Pool *pool, const char *text);

/* These end a message. Each way out has a line of its own, so that long names still fit. */
#define VECTOR_REMEDY \
	"\n  remove the brackets, and give each number its own column, such as spot_x and spot_y"
#define BLOCKS_REMEDY \
	"\n  save each block as a file of its own and use --join, or make one table with an id column"

#endif
