#include "read/csv/breaks.h"

#include <string.h>

/* Whether each number of the row is the greatest of the rows above, or for a sign of -1 the least.
 * A long table is no list of poses, so there the row's name is enough. */
static bool is_extreme(const Columns *columns, const Run *run, const Cells *row, double sign)
{
	enum { MOST_POSES = 1000 };
	for (size_t v = 0; v < columns->value_count && run->count <= MOST_POSES; v++) {
		size_t c = columns->values[v];
		const char *cell = cells_text(row, c);
		double most = -INFINITY, own = cell ? numeral_read(cell, 0).value : row->numbers[c];
		for (size_t i = 0; i < run->count; i++)
			if (sign * series_at(&run->values[v], i) > most)
				most = sign * series_at(&run->values[v], i);
		if (isfinite(most) && most != sign * own)
			return false;
	}
	return run->count > 1;
}

/* A row such as "Total,93" or "Recorded on Monday" has words where the others have numbers. Where
 * each row has a name of its own, only a total's name tells, and "max,180" may be a pose. */
bool breaks_is_footer(const Head *head, const Columns *columns, const Run *run, const Cells *row,
                      bool follows_footer)
{
	size_t first = 0, filled = 0;
	for (size_t c = row->count; c--;) {
		if (cells_filled(row, c)) {
			first = c;
			filled++;
		}
	}
	const char *cell = cells_text(row, first);
	if (!cell || first >= columns->count || numeral_read(cell, 0).kind != NUMERAL_TEXT)
		return false;
	bool is_total = name_is_summary(cell);
	if (!head_is_text(head, first))
		return is_total || (filled == 1 && first == 0 && isalpha(*cell) && columns->needed > 1);
	if (!is_total || first > 0 || !run)
		return false;
	if (columns_clock(columns) != NO_COLUMN) {
		const char *time = cells_text(row, columns_clock(columns));
		return time && !*time;
	}
	return first != columns->id && first != columns->move &&
	       (!str_among(cell, "min|max") || follows_footer ||
	        is_extreme(columns, run, row, str_same(cell, "min") ? -1 : 1));
}

/* Another block begins with its header, as "Frame,X,Y", or with a shorter line, as "Name right". */
bool breaks_starts_block(const Head *head, const Columns *columns, const Cells *row)
{
	const char *first = cells_text(row, 0);
	bool is_header = head->stack_count && row->count > 1;
	size_t known = 0;
	if (!first || !isalpha(*first) || numeral_read(first, 0).kind != NUMERAL_TEXT ||
	    (head_is_text(head, 0) && row->text_count < row->count))
		return false;
	for (size_t c = 0; c < row->count; c++) {
		const char *cell = cells_text(row, c);
		is_header = is_header && cell &&
		            strcmp(cell, row_cell(&head->stack[head->stack_count - 1], c)) == 0;
		known += cell && !head_is_text(head, c < head->width ? c : 0) &&
		         name_is_known(columns->scratch, cell);
	}
	return is_header || known > 1 || (row->count < columns->needed && !head_is_text(head, 0));
}

bool breaks_starts_again(const Columns *columns, const Run *run, const double *numbers)
{
	size_t clock = columns_clock(columns);
	if (clock != NO_COLUMN)
		return run->count && numbers[clock] <= run->last_clock;
	for (size_t i = 1; i < run->count; i++)
		if (!(series_at(run->values, i) > series_at(run->values, i - 1)))
			return false;
	return run->count > 1 && numbers[columns->values[0]] < series_at(run->values, run->count - 1) &&
	       !columns->items[columns->values[0]].is_given;
}
