/* Warns of guesses about a table that have evidence against them. It changes no number. */
#include "read/csv/runs.h"

#include <string.h>

enum { MOST_LEADING_COLUMNS = 8, MOST_JUDGED_COLUMNS = 64 };

/* How a column moves from row to row, within each id and move. */
typedef struct {
	size_t rises, stays, others;
	double largest_step;
} Trend;

static Trend trend_of(const Head *head, const Columns *columns, size_t c, size_t id)
{
	/* An id and a move, to 1 + the place of their last row. */
	Map last_rows = {.pool = columns->scratch};
	Trend trend = {0};
	for (size_t r = 0; r < head->data_count && !trend.others; r++) {
		const Row *row = &head->data[r];
		const char *owner = pool_printf(columns->scratch, "%s\n%s", row_cell(row, id),
		                                row_cell(row, columns->move));
		size_t *last = map_slot(&last_rows, NULL, owner);
		if (*last) {
			double step = head_number(head, row, c) - head_number(head, &head->data[*last - 1], c);
			if (step > 0)
				trend.rises++;
			else if (step == 0)
				trend.stays++;
			else
				trend.others++;
			trend.largest_step = max_of(trend.largest_step, step);
		}
		*last = r + 1;
	}
	return trend;
}

/* The role that a column would have as the clock: "uptime_ms" gives its unit. */
static const char *clock_role(const Head *head, const Columns *columns, size_t c, Trend trend)
{
	static const struct {
		const char *unit, *role;
	} roles[] = {{"ms", "ms"}, {"us", "us"}, {"ns", "ns"}, {"s", "time"}};
	const Name *name = &columns->items[c].name;
	for (size_t i = 0; i < COUNT_OF(roles); i++) {
		const Unit *unit = unit_named(roles[i].unit);
		if (name->unit == unit || name_has_word(columns->scratch, name->text, unit->spellings))
			return roles[i].role;
	}
	if (name->unit && name->unit->kind != UNIT_FRAMES)
		return "time";
	double first = head_number(head, head->data, c);
	return first == floor(first) && trend.largest_step == floor(trend.largest_step) ? "frame"
	                                                                                : "time";
}

/* "servo1" and "pan" are things that move, however they rise. */
static bool names_a_quantity(Pool *scratch, const char *name)
{
	return (*name && isdigit(name[strlen(name) - 1])) ||
	       name_has_word(scratch, name,
	                     "servo|motor|pulse|pwm|led|pan|tilt|roll|pitch|yaw|heading|angle|rotation|"
	                     "alpha|opacity|brightness|scale|zoom|size|radius|width|height|area|speed|"
	                     "distance|pressure|value");
}

/* "Track,Slice,X,Y": column c counts the rows of each value in another column, which is an id. If c
 * never falls back, as in "shot,track,x,y", only the name of the id shows that. */
static bool doubt_no_id(Reader *reader, const Head *head, const Columns *columns, size_t c,
                        bool falls)
{
	Pool *scratch = columns->scratch;
	for (size_t id = 0; id < columns->count && id < MOST_LEADING_COLUMNS; id++) {
		const Column *column = &columns->items[id];
		if (id == c || id == columns->move || column->is_given || column->name.letter)
			continue;
		Trend trend = trend_of(head, columns, c, id);
		if (trend.others || trend.stays || trend.rises < 2 || 2 * trend.rises < head->data_count ||
		    (!(falls && trend.largest_step == 1) &&
		     name_read(scratch, column->label).role != ROLE_ID))
			continue;
		Buffer pairs = {.pool = scratch};
		column_add_pair(&pairs, columns, c, clock_role(head, columns, c, trend));
		column_add_pair(&pairs, columns, id, "id");
		reader_warn(reader, header_line(head),
		            "the rows are read as one path, but '%s' rises like a clock for each '%s'"
		            "\n  if each has a path of its own, add %s\n  if not, add %s",
		            column_name(columns, c), column_name(columns, id), pairs_option(&pairs),
		            column_option(columns, c, "plain"));
		return true;
	}
	return false;
}

/* ImageJ's " ,X,Y,Slice" has a row for each thing that it found, so Slice runs 1, 1, 1, 2, 2, 2. */
static bool doubt_rows_per_picture(Reader *reader, const Head *head, const Columns *columns)
{
	for (size_t v = 0; v < columns->value_count && v < MOST_JUDGED_COLUMNS; v++) {
		size_t c = columns->values[v];
		const Column *column = &columns->items[c];
		if (column->is_given || column->name.letter ||
		    !name_has_word(columns->scratch, column->name.text,
		                   "image|img|picture|pic|photo|slice|frame"))
			continue;
		Trend trend = trend_of(head, columns, c, columns->id);
		if (trend.others || !trend.stays || !trend.rises || head_has_fractions(head, c))
			continue;
		if (columns->id == NO_COLUMN && doubt_no_id(reader, head, columns, c, false))
			return true;
		reader_warn(reader, header_line(head),
		            "there are several rows for each '%s', but each row is read as the next frame "
		            "of one path"
		            "\n  if they are different things, give the table an id column and add %s\n  "
		            "if not, add %s",
		            column_name(columns, c), column_option(columns, c, "frame"),
		            column_option(columns, c, "plain"));
		return true;
	}
	return false;
}

/* "Fotograma,x,y": no clock but the row numbers, and a column of unknown name that only rises. It
 * must lead the table, or mention time, or stand beside a point. */
static void doubt_no_clock(Reader *reader, const Head *head, const Columns *columns)
{
	Pool *scratch = columns->scratch;
	bool has_point = false, next_leads = columns->frame == NO_COLUMN;
	for (size_t v = 0; v < columns->value_count; v++)
		has_point |= columns->items[columns->values[v]].name.letter == 'x';
	for (size_t v = 0; v < columns->value_count && v < MOST_JUDGED_COLUMNS; v++) {
		size_t c = columns->values[v];
		const Column *column = &columns->items[c];
		const Name *name = &column->name;
		if (head_is_text(head, c) || name_read(scratch, column->label).role == ROLE_ID)
			continue;
		bool is_time = name_mentions_time(scratch, name), leads = next_leads;
		next_leads = false;
		if (column->is_given || name->letter || name_is_known(scratch, column->label) ||
		    (name->unit && !is_time && name->unit->kind != UNIT_FRAMES))
			continue;
		Trend trend = trend_of(head, columns, c, columns->id);
		bool is_counter = c == 0 && head_counts_up(head, c) && (is_time || trend.rises > 1);
		if (!is_counter && !is_time && names_a_quantity(scratch, name->text))
			continue;
		if (trend.others || trend.stays) {
			if (columns->id == NO_COLUMN && (c < MOST_LEADING_COLUMNS || has_point) &&
			    doubt_no_id(reader, head, columns, c, trend.others > 0))
				return;
			continue;
		}
		size_t least_rises = is_time || (leads && has_point) ? 1 : 2;
		if (!(leads || is_time || has_point) || trend.rises < least_rises)
			continue;
		reader_warn(reader, header_line(head),
		            "column '%s' only rises, as a clock does, but it is read as a track, and each "
		            "row as one frame"
		            "\n  if it is the clock, add %s\n  if not, add %s",
		            column_name(columns, c),
		            column_option(columns, c, clock_role(head, columns, c, trend)),
		            column_option(columns, c, "plain"));
		return;
	}
}

/* Frames of 0, 1, 2, 3 at times of 0, 0.5, 0.6, 2. Without --source-fps, the search for a rate
 * reports this. */
static void doubt_two_clocks(Reader *reader, const Head *head, const Columns *columns)
{
	size_t frame = columns->frame, time = columns->time;
	const Row *first = head->data, *last = first + head->data_count - 1;
	if (columns->items[time].is_given || !head_rises(head, frame) || !head_rises(head, time))
		return;
	double first_frame = head_number(head, first, frame), start = head_number(head, first, time);
	for (const Row *row = first + 1; row < last; row++) {
		double fraction =
		    (head_number(head, row, time) - start) / (head_number(head, last, time) - start);
		double due = first_frame + fraction * (head_number(head, last, frame) - first_frame);
		if (fabs(due - head_number(head, row, frame)) > 1) {
			reader_warn(reader, row->line,
			            "the times do not keep step with the frames, and only the frames are "
			            "used\n  to confirm, add %s\n  to go by the times, add %s",
			            column_option(columns, time, "-"), column_option(columns, frame, "-"));
			return;
		}
	}
}

/* A "frame" of 0, 0.04, 0.08, or "Timecode (ms)" above 0, 40, 80. A unit of seconds proves nothing,
 * since "Frame(s)" may be a plural. */
static void doubt_frames(Reader *reader, const Head *head, const Columns *columns)
{
	size_t c = columns->frame;
	const Unit *unit = columns->items[c].name.unit;
	Trend trend = trend_of(head, columns, c, columns->id);
	bool has_tiny_steps = !trend.others && trend.rises > 1 && trend.largest_step < 0.25;
	bool has_time_unit = columns->time == NO_COLUMN && unit && unit->kind == UNIT_TIME &&
	                     unit->seconds < 1 && !isnan(head_number(head, head->data, c));
	if (has_tiny_steps || has_time_unit)
		reader_warn(
		    reader, head->data[0].line,
		    "column '%s' is read as frames, but its %s suggest times\n  for times, add %s\n  for "
		    "frames, add %s",
		    column_name(columns, c), has_time_unit ? "units" : "small steps",
		    column_option(columns, c, has_time_unit ? clock_role(head, columns, c, trend) : "time"),
		    column_option(columns, c, "frame"));
}

/* 998, 1.002, 1.010: nothing shows a decimal mark, and the column runs on smoothly without one. */
static bool doubt_thousands(Reader *reader, const Head *head, const Columns *columns, size_t c)
{
	double largest_plain = 0, largest_dotted = 0;
	const Row *example = NULL;
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		double size = fabs(head_number(head, row, c));
		bool is_dotted = strchr(row_cell(row, c), '.');
		if (is_dotted && size > largest_dotted)
			largest_dotted = size;
		if (!is_dotted && size > largest_plain)
			largest_plain = size;
		if (is_dotted && !example)
			example = row;
	}
	if (!example || largest_plain < 100 ||
	    largest_plain * largest_plain < 1000 * largest_dotted * largest_dotted)
		return false;
	reader_warn(reader, example->line,
	            "in %s, '%s' is read with a decimal point, but beside %g it may be a number in "
	            "thousands" DECIMAL_MARK_REMEDY,
	            column_name(columns, c), excerpt(columns->scratch, example->cells[c]),
	            largest_plain);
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
			if (!first_blank)
				first_blank = line;
			blanks++;
			continue;
		}
		gaps += blanks > 0;
		blanks = 0;
		rows++;
	}
	if (gaps && (gaps + 1 < rows || rows == 2))
		reader_warn(reader, first_blank,
		            "this blank line is skipped, so the rows below it come a frame sooner; write "
		            "NaN there for a missing key, or remove the line");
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
	reader_warn(reader, head->data[0].line,
	            "this row is read as a key, but it counts 0, 1 and so on, as a header from pandas "
	            "does; if it is one, start it with #");
}

/* Row numbers serve as the frame only for want of anything better. */
static bool has_own_clock(const Columns *columns)
{
	const Column *frame = columns->frame != NO_COLUMN ? &columns->items[columns->frame] : NULL;
	return columns->time != NO_COLUMN || (frame && (frame->is_given || !frame->is_index));
}

void doubts_of_head(Reader *reader, const Head *head, const Columns *columns)
{
	bool may_hide_clock = head->stack_count && !columns->are_given && !has_own_clock(columns) &&
	                      columns->value_count > 1;
	if (may_hide_clock && !doubt_rows_per_picture(reader, head, columns))
		doubt_no_clock(reader, head, columns);
	if (columns->frame != NO_COLUMN && columns->time != NO_COLUMN &&
	    reader->options->source_rate.num)
		doubt_two_clocks(reader, head, columns);
	if (columns->frame != NO_COLUMN && !columns->items[columns->frame].is_given)
		doubt_frames(reader, head, columns);
	if (head->width == 1)
		doubt_blank_lines(reader, head);
	if (!head->stack_count && head->width > 1 && head->data_count > 1)
		doubt_numbered_header(reader, head);
	if (columns->marks || strchr(",;", head->separator))
		return;
	for (size_t v = 0; v < columns->value_count; v++)
		if (doubt_thousands(reader, head, columns, columns->values[v]))
			break;
}

/* What the last row may be, judged by every column so far. */
typedef struct {
	bool is_sum, is_mean;
	bool jumps;   /* it stands out from the rows above */
	size_t means; /* columns in which it is their mean, and no return to the start */
} LastRow;

static void judge_last_row(const Series *values, size_t count, LastRow *row)
{
	double sum = series_at(values, 0), largest_step = 0, last = series_at(values, count - 1);
	for (size_t i = 1; i + 1 < count; i++) {
		sum += series_at(values, i);
		largest_step = max_of(largest_step, fabs(series_at(values, i) - series_at(values, i - 1)));
	}
	row->jumps |= largest_step > 0 && fabs(last - series_at(values, count - 2)) > 2 * largest_step;
	row->is_sum &= fabs(sum - last) <= 1e-5 * fabs(last);
	row->is_mean &=
	    fabs(sum / (double)(count - 1) - last) <= 2e-3 * largest_step + 1e-9 * fabs(last);
	row->means += last != series_at(values, 0);
}

/* A total or a mean with no label, or with one that name_is_summary does not know; or a total whose
 * label stands where the others have the name of a move or an id. */
void doubts_of_rows(Reader *reader, const Columns *columns, const Runs *runs)
{
	enum { LEAST_ROWS = 4, MOST_ROWS = 100000 };
	const Run *run = runs->items[runs->count - 1];
	const char *label = run->id ? run->id : run->source->name;
	LastRow row = {.is_sum = true, .is_mean = !columns_have_clock(columns)};
	if (runs->count > 1 && run->count == 1 && runs->items[0]->count > 1 && name_is_summary(label))
		reader_warn(reader, run->line,
		            "the row '%s' is read as %s of its own; if it sums up the others, remove it or "
		            "start it with #",
		            label, run->id ? "an id" : "a move");
	if (runs->count > 1 || run->count < LEAST_ROWS || run->count > MOST_ROWS)
		return;
	for (size_t v = 0; v < columns->value_count && (row.is_sum || row.is_mean); v++)
		if (columns->items[columns->values[v]].name.role == ROLE_VALUE)
			judge_last_row(&run->values[v], run->count, &row);
	if ((row.is_sum && row.jumps) || (row.is_mean && row.means > 1))
		reader_warn(reader, 0,
		            "the last row is read as a key, but it is the %s of the rows above; if it is "
		            "not a key, remove it or start it with #",
		            row.is_sum ? "total" : "mean");
}
