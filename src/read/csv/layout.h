/* keybake reads one table with a row for each key. This tells other layouts by their shape. */
#ifndef READ_CSV_LAYOUT_H
#define READ_CSV_LAYOUT_H

#include "read/csv/head.h"

/* Refuses a curve in each row, vectors that the separator has cut up, and logs. Data starts at
 * `first`, which is `count` if there is none. */
bool layout_check(Reader *reader, Pool *scratch, const Row *rows, size_t first, size_t count);

/* pandas numbers columns that have no names: ",0,1" above a row that starts with its own number. */
bool layout_is_numbered_header(const Row *row, const Row *below);

/* "(1.0, 2.0)", "[1 2 3]" or "Vector3(1, 2, 3)", or the first piece of one. */
bool layout_is_vector(const char *cell);

/* "2024-01-01 10:00:00", "1/2/2024" or "0 days 00:00:01". */
bool layout_is_date(const char *cell);

#define VECTOR_REMEDY \
	"keybake reads one number in each cell, so remove the brackets, and give each component a " \
	"column with a name such as spot_x"

#define BLOCKS_REMEDY \
	"keybake reads one table, not several tables or a block for each tracker; give each block a " \
	"file of its own and use --join, or add an id column"

#endif
