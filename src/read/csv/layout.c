#include "read/csv/layout.h"

#include "read/csv/names.h"

#include <string.h>

enum { ROWS_TO_JUDGE = 16 };

static double number_of(const char *cell)
{
	Numeral numeral = numeral_read(cell, 0);
	return numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
}

static bool is_text(const char *cell)
{
	return numeral_read(cell, 0).kind == NUMERAL_TEXT;
}

bool layout_is_vector(const char *cell)
{
	const char *bracket = cell + (*cell == '<');
	if (str_after(bracket, "vec") || str_after(bracket, "array") || str_after(bracket, "point"))
		bracket += strcspn(bracket, "([{");
	double number;
	if (!*bracket || !strchr("([{", *bracket))
		bracket = *cell == '<' ? cell : NULL;
	const char *end = bracket ? number_scan(str_skip_blanks(bracket + 1), '.', &number) : NULL;
	return end && (*end ? strchr(",; ", *end) && strpbrk(end, "0123456789") : *cell != '<');
}

bool layout_is_numbered_header(const Row *row, const Row *below)
{
	for (size_t c = 1; c < row->count; c++)
		if (number_of(row->cells[c]) != (double)c - 1 || strpbrk(row->cells[c], ".,"))
			return false;
	return row->count > 1 && !*row->cells[0] && *row_cell(below, 0) &&
	       (row->count > 2 || number_of(below->cells[0]) == 0);
}

/* ",0,1,2" or "frame,0,1,2" above "Lift,5,6,9"; or with no such row, "x,5,6,9" above "y,4,3,1". */
static bool has_a_curve_a_row(Pool *scratch, const Row *rows, size_t count)
{
	Map labels = {.pool = scratch};
	size_t known = 0, labelled = 0;
	for (const Row *row = rows; row < rows + count; row++) {
		const char *label = row_cell(row, 0);
		if (!row->count || (row == rows && !*label))
			continue;
		if (!is_text(label) || row->count < 3 || (*map_slot(&labels, NULL, label))++)
			return false;
		known += name_is_known(scratch, label);
		labelled++;
	}
	bool rises = rows->count > 3 && (!*rows->cells[0] || name_is_known(scratch, rows->cells[0]));
	for (size_t c = 2; rises && c < rows->count; c++)
		rises = number_of(rows->cells[c]) > number_of(rows->cells[c - 1]);
	return labelled && (rises || (known > 1 && 2 * known > labelled));
}

bool layout_check(Reader *reader, Pool *scratch, const Row *all, size_t first, size_t total)
{
	const Row *rows = all + first;
	size_t count = total - first;
	if (reader->options->columns)
		return true;
	for (const Row *row = rows; row < rows + count && row < rows + ROWS_TO_JUDGE; row++)
		for (size_t c = 0; c < row->count; c++)
			if (layout_is_vector(row->cells[c]) && !strpbrk(row->cells[c], ")]}>"))
				return reader_error(reader, row->line,
				                    "'%.40s' starts a vector in brackets; " VECTOR_REMEDY,
				                    row->cells[c]);
	/* A row such as "frame,0,1,2" counts as a header, so it is the one above the data. */
	const Row *top =
	    first && rows[-1].count == rows->count && !isnan(number_of(row_cell(&rows[-1], 1)))
	        ? rows - 1
	        : rows;
	return !has_a_curve_a_row(scratch, top, count + (size_t)(rows - top)) ||
	       reader_error(reader, top->line,
	                    "this table runs across, with a curve in each row, and keybake reads a row "
	                    "for each key; transpose it (in a spreadsheet, Paste Special), or if each "
	                    "row is a key, name the columns with --columns=-,x,y or the like");
}
