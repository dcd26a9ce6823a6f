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

/* What follows the label of "x:10" or "X=1.0"; the whole text if it has none. */
static const char *skip_label(const char *text)
{
	const char *end = text;
	while (isalpha(*end) || *end == '_' || (end > text && isdigit(*end)))
		end++;
	return end > text && (*end == ':' || *end == '=') ? str_skip_blanks(end + 1) : text;
}

bool layout_is_vector(const char *cell)
{
	const char *bracket = cell + (*cell == '<');
	if (str_after(bracket, "vec") || str_after(bracket, "array") || str_after(bracket, "point"))
		bracket += strcspn(bracket, "([{");
	double number;
	if (!*bracket || !strchr("([{", *bracket))
		bracket = *cell == '<' ? cell : NULL;
	const char *end =
	    bracket ? number_scan(skip_label(str_skip_blanks(bracket + 1)), '.', &number) : NULL;
	return end && (*end ? strchr(",; ", *end) && strpbrk(end, "0123456789") : *cell != '<');
}

bool layout_is_date(const char *cell)
{
	const char *mark = cell + strspn(cell, "0123456789");
	return mark > cell &&
	       (str_after(mark, " day") || (*mark && strchr("-/.", *mark) && isdigit(mark[1]) &&
	                                    mark[1 + strspn(mark + 1, "0123456789")] == *mark));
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
	bool rises =
	    rows->count > 3 && (!*rows->cells[0] || name_is_known(scratch, rows->cells[0]) ||
	                        str_among(rows->cells[0], "name|curve|channel|property|track"));
	for (size_t c = 2; rises && c < rows->count; c++)
		rises = number_of(rows->cells[c]) > number_of(rows->cells[c - 1]);
	return labelled && (rises || (known > 1 && 2 * known > labelled));
}

/* The first piece of a vector, or the "12:01:02.100 ->" of Arduino's serial monitor. In a table
 * with no numbers at all, also a whole vector, or "x:10". Gives NULL, or the fault and its remedy.
 */
static const char *cell_fault(const Row *row, size_t c, bool has_numbers)
{
	const char *cell = row->cells[c], *next = row_cell(row, c + 1);
	if (str_same(next, "rows") && *cell == '[')
		return "starts the size of the table, as pandas prints it; save the table with to_csv";
	if (layout_is_vector(cell) && !(has_numbers && strpbrk(cell, ")]}>")))
		return "starts a vector in brackets; " VECTOR_REMEDY;
	if (c == 0 && isdigit(*cell) && strchr(cell, ':') &&
	    (strstr(cell, " -> ") || (str_same(next, "->") && strpbrk(row_cell(row, 2), ",:"))))
		return "has a serial monitor's time and arrow; replace each ' -> ' with a comma, or turn "
		       "the "
		       "timestamps off";
	if (!has_numbers && skip_label(cell) > cell && !isnan(number_of(skip_label(cell))))
		return "has a label before its number; put the labels in a header, and only numbers below";
	return NULL;
}

bool layout_check(Reader *reader, Pool *scratch, const Row *all, size_t first, size_t total)
{
	bool has_numbers = first < total;
	const Row *rows = has_numbers ? all + first : all;
	size_t count = has_numbers ? total - first : total;
	if (reader->options->columns && has_numbers)
		return true;
	for (size_t r = 0; r < count && r < ROWS_TO_JUDGE; r++)
		for (size_t c = 0; c < rows[r].count; c++)
			if (cell_fault(&rows[r], c, has_numbers))
				return reader_error(reader, rows[r].line, "'%.40s' %s", rows[r].cells[c],
				                    cell_fault(&rows[r], c, has_numbers));
	if (!has_numbers)
		return true;
	/* A row such as "frame,0,1,2" counts as a header, so it is the one above the data. */
	const Row *top =
	    first && rows[-1].count == rows->count && !isnan(number_of(row_cell(&rows[-1], 1)))
	        ? rows - 1
	        : rows;
	return !has_a_curve_a_row(scratch, top, count + (size_t)(rows - top)) ||
	       reader_error(reader, top->line,
	                    "this table runs across, with a curve in each row, and keybake reads a row "
	                    "for each key; transpose it (in a spreadsheet, Paste Special), or if each "
	                    "row is a key, name all its columns with --columns%s",
	                    top->count == 3   ? "=-,x,y"
	                    : top->count == 4 ? "=-,x,y,z"
	                                      : "");
}
