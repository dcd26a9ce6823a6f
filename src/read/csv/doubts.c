#include "read/csv/doubts.h"

#include <string.h>

/* How a column moves from row to row, within each id and move. */
typedef struct {
	size_t rises, stays, others;
	double largest_step;
} Trend;

static Trend trend_of(const Head *head, const Columns *columns, size_t c)
{
	Map above = {.pool = columns->scratch};
	Trend trend = {0};
	for (size_t r = 0; r < head->data_count && !trend.others; r++) {
		const Row *row = &head->data[r];
		size_t *last = map_slot(&above, NULL,
		                        pool_printf(above.pool, "%s\n%s", row_cell(row, columns->id),
		                                    row_cell(row, columns->move)));
		double step =
		    *last ? head_number(head, row, c) - head_number(head, &head->data[*last - 1], c) : 0;
		if (*last)
			++*(step > 0 ? &trend.rises : step == 0 ? &trend.stays : &trend.others);
		trend.largest_step = max_of(trend.largest_step, step);
		*last = r + 1;
	}
	return trend;
}

/* "Fotograma,x,y": no clock, and a first column of unknown name that only rises. With an id that
 * was not taken for one, as in "shot,track,x,y", it also stays from one row to the next. */
static void doubt_no_clock(Reader *reader, const Head *head, const Columns *columns)
{
	Pool *scratch = columns->scratch;
	bool may_have_ids = false;
	for (size_t c = 0; c < columns->count && c < 8; c++)
		may_have_ids |=
		    name_read(scratch, columns->items[c].label).role == ROLE_ID && columns->id == NO_COLUMN;
	for (size_t v = 0, seen = 0; v < columns->value_count && v < 64 && columns->value_count > 1;
	     v++) {
		size_t c = columns->values[v];
		const Column *column = &columns->items[c];
		const Name *name = &column->name;
		bool is_time = name_mentions_time(scratch, name);
		if (head_is_text(head, c) || name_read(scratch, column->label).role == ROLE_ID ||
		    (seen++ && !is_time) || column->is_given || name->letter ||
		    name_is_known(scratch, column->label) ||
		    (name->unit && !is_time && name->unit->kind != UNIT_FRAMES))
			continue;
		Trend trend = trend_of(head, columns, c);
		if (trend.others || (trend.stays && !may_have_ids) || trend.rises < (is_time ? 1U : 2U))
			continue;
		double first = head_number(head, head->data, c);
		const char *role = name->unit == unit_named("ms")   ? "ms"
		                   : name->unit == unit_named("us") ? "us"
		                   : (is_time && name->unit) || first != floor(first) ||
		                           trend.largest_step != floor(trend.largest_step)
		                       ? "time"
		                       : "frame";
		diag_report(reader->diag, c == 0 && head_counts_up(head, c) ? LEVEL_WARNING : LEVEL_NOTE,
		            (Place){reader->file, head->stack[head->stack_count - 1].line, 0},
		            "column '%.40s' only rises, as a clock does, but it is read as a track and "
		            "each row as one frame; if it is the clock, give %s, and if not, %s",
		            column->label, column_option(columns, c, role),
		            column_option(columns, c, "plain"));
		return;
	}
}

/* A "frame" of 0, 0.04, 0.08. */
static void doubt_tiny_frames(Reader *reader, const Head *head, const Columns *columns)
{
	size_t c = columns->frame;
	Trend trend = columns->items[c].is_given ? (Trend){0} : trend_of(head, columns, c);
	if (!trend.others && trend.rises > 1 && trend.largest_step < 0.25)
		reader_note(reader, head->data[0].line,
		            "column '%.40s' rises by at most %.3g a row, and is read as frames; confirm "
		            "with %s, or for seconds give %s",
		            columns->items[c].label, trend.largest_step, column_option(columns, c, "frame"),
		            column_option(columns, c, "time"));
}

/* 998, 1.002, 1.010: nothing shows a decimal mark, and the column runs on smoothly without one. */
static bool doubt_thousands(Reader *reader, const Head *head, const Columns *columns, size_t c)
{
	double largest_plain = 0, largest_dotted = 0;
	const Row *example = NULL;
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		double size = fabs(head_number(head, row, c));
		bool is_dotted = strchr(row_cell(row, c), '.');
		double *largest = is_dotted ? &largest_dotted : &largest_plain;
		*largest = size > *largest ? size : *largest;
		example = is_dotted && !example ? row : example;
	}
	if (!example || largest_plain < 100 ||
	    largest_plain * largest_plain < 1000 * largest_dotted * largest_dotted)
		return false;
	reader_note(reader, example->line,
	            "in %s, '%.40s' is read with a decimal point, though beside %g it may be "
	            "thousands; settle it with --decimal-mark point or --decimal-mark comma",
	            columns->items[c].label, example->cells[c], largest_plain);
	return true;
}

/* In a table of one column, a spreadsheet saves an empty cell as a blank line. A blank line after
 * every row is only double spacing. */
static void doubt_blank_lines(Reader *reader, const Head *head)
{
	size_t line = 1, blanks = 0, first_blank = 0, gaps = 0, rows = 0;
	for (const char *text = reader->bytes.bytes; *text; text = strchr(text, '\n') + 1, line++) {
		if (line < head->data[0].line || cells_comment(text))
			continue;
		if (*str_skip_blanks(text) == '\n') {
			first_blank = first_blank ? first_blank : line;
			blanks++;
			continue;
		}
		gaps += blanks > 0;
		blanks = 0;
		rows++;
	}
	if (gaps && (gaps + 1 < rows || rows == 2))
		reader_note(reader, first_blank,
		            "this blank line is skipped, so the rows below it come a frame sooner; if it "
		            "is an empty cell, write NaN there, and if not, remove it");
}

/* pandas' "0,1,2" with no index, above numbers that are nothing like it. */
static void doubt_numbered_header(Reader *reader, const Head *head)
{
	for (size_t c = 0; c < head->width; c++) {
		const char *cell = row_cell(head->data, c), *below = row_cell(&head->data[1], c);
		if (strpbrk(cell, ".,") || head_number(head, head->data, c) != (double)c ||
		    !(strpbrk(below, ".,") || fabs(head_number(head, &head->data[1], c) - (double)c) > 10))
			return;
	}
	reader_note(reader, head->data[0].line,
	            "this row counts 0, 1 and so on, as a header from pandas does, but it is read as a "
	            "key; if it is a header, start it with #");
}

void doubts_of_head(Reader *reader, const Head *head, const Columns *columns)
{
	bool has_clock = columns->frame != NO_COLUMN || columns->time != NO_COLUMN;
	if (!has_clock && head->stack_count && !columns->are_given)
		doubt_no_clock(reader, head, columns);
	if (columns->frame != NO_COLUMN)
		doubt_tiny_frames(reader, head, columns);
	if (head->width == 1)
		doubt_blank_lines(reader, head);
	if (!head->stack_count && head->width > 1 && head->data_count > 1)
		doubt_numbered_header(reader, head);
	for (size_t v = 0;
	     v < columns->value_count && !columns->marks && !strchr(",;", head->separator); v++)
		if (doubt_thousands(reader, head, columns, columns->values[v]))
			break;
}

/* Whether the last value is the sum of the others; and in *jumps, whether it stands out
 * from them. */
static bool ends_in_sum(const Series *values, size_t count, bool *jumps)
{
	double sum = series_at(values, 0), largest_step = 0, last = series_at(values, count - 1);
	for (size_t i = 1; i + 1 < count; i++) {
		sum += series_at(values, i);
		largest_step = max_of(largest_step, fabs(series_at(values, i) - series_at(values, i - 1)));
	}
	*jumps |= largest_step > 0 && fabs(last - series_at(values, count - 2)) > 2 * largest_step;
	return fabs(sum - last) <= 1e-5 * fabs(last);
}

/* A total with no label, or with one in a language that is_footer does not know. */
void doubts_of_rows(Reader *reader, const Columns *columns, const Runs *runs)
{
	enum { LEAST_ROWS = 4, MOST_ROWS = 100000 };
	const Run *run = runs->items[0];
	bool jumps = false;
	if (runs->count > 1 || run->count < LEAST_ROWS || run->count > MOST_ROWS)
		return;
	for (size_t v = 0; v < columns->value_count; v++)
		if (columns->items[columns->values[v]].name.role == ROLE_VALUE &&
		    !ends_in_sum(&run->values[v], run->count, &jumps))
			return;
	if (jumps)
		reader_note(reader, 0,
		            "the last row is the total of the rows above it, but is read as a key; if it "
		            "is a total, remove it or start it with #");
}
