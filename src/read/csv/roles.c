#include "read/csv/roles.h"

#include "base/slug.h"

#include <string.h>

static size_t header_line(const Head *head)
{
	return head->stack[head->stack_count - 1].line;
}

/* `instead` is a role that would keep it. */
static void leave_out(Reader *reader, const Head *head, Columns *columns, size_t c, const char *why,
                      const char *instead)
{
	reader_warn(reader, header_line(head),
	            "column '%.40s' %s, so it is left out; confirm with %s, or keep it with %s",
	            columns->items[c].label, why, column_option(columns, c, "-"),
	            column_option(columns, c, instead));
	columns->items[c].name.role = ROLE_SKIP;
}

/* In "0,hip", "0,knee", "1,hip" the names tell apart rows of one frame, so they are ids. Where
 * frames do not repeat, a column called "name" or "point" is an ordinary one. */
static void settle_id(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	size_t clock = columns_clock(columns);
	size_t *candidates = NULL, count = 0;
	for (size_t c = 0; c < columns->count; c++)
		if (columns->items[c].name.role == ROLE_ID)
			POOL_APPEND(scratch, candidates, count, c);
	size_t named = count;
	for (size_t c = 0; c < columns->count; c++)
		if (columns->items[c].name.role == ROLE_VALUE && !columns->items[c].is_given &&
		    !head->stats[c].numbers && !head_is_empty(head, c))
			POOL_APPEND(scratch, candidates, count, c);
	bool frames_repeat = count && head_repeats(scratch, head, clock, columns->move, NO_COLUMN);
	for (size_t i = 0; i < count && columns->id == NO_COLUMN; i++) {
		size_t c = candidates[i];
		bool repeats_itself = head_repeats(scratch, head, c, NO_COLUMN, NO_COLUMN);
		if (frames_repeat ? (i < named || repeats_itself) &&
		                        !head_repeats(scratch, head, c, clock, columns->move)
		                  : columns->items[c].name.says_id && repeats_itself)
			columns->id = c;
	}
	/* A key given twice is then reported for its id, at its line. */
	if (frames_repeat && named && columns->id == NO_COLUMN)
		columns->id = candidates[0];
	for (size_t c = 0; c < columns->count; c++) {
		Column *column = &columns->items[c];
		if (c == columns->id)
			column->name.role = ROLE_ID;
		else if (column->name.role == ROLE_ID && (column->name.says_id || frames_repeat) &&
		         !head_is_text(head, c))
			leave_out(reader, head, columns, c, "is an id that tells no tracks apart", "plain");
		else if (column->name.role == ROLE_ID)
			column->name.role = ROLE_VALUE;
	}
}

/* "oops,oops" below the names may be damaged data. So may "-,-", which matters if there is no
 * clock, since leaving it out would shift every frame. */
static void check_units(Reader *reader, const Head *head, bool has_clock)
{
	size_t known = 0, unknown = 0;
	for (size_t c = 0; c < head->units.count; c++) {
		known += name_is_unit(head->units.cells[c]);
		unknown += numeral_read(head->units.cells[c], 0).kind == NUMERAL_TEXT &&
		           !head_is_text(head, c < head->width ? c : 0);
	}
	if (head->units.count && !known && (unknown || !has_clock))
		reader_warn(reader, head->units.line,
		            "this row holds no numbers, so it is read as a row of units; if it is one, put "
		            "them in brackets, and if not, correct it");
}

/* Whether the time falls anywhere that the frame rises. */
static bool runs_backwards(const Head *head, size_t time, size_t frame)
{
	for (const Row *row = head->data + 1; row < head->data + head->data_count; row++)
		if (head_number(head, row, frame) > head_number(head, row - 1, frame) &&
		    head_number(head, row, time) < head_number(head, row - 1, time))
			return true;
	return false;
}

/* "Timecode" holds frames, unless its cells are plain fractions such as 0.04. */
static bool holds_seconds(const Head *head, const Column *column, size_t c)
{
	for (size_t r = 0; r < head->data_count && !column->is_given &&
	                   str_among(column->name.text, "timecode|time code|tc");
	     r++)
		if (head_number(head, &head->data[r], c) > floor(head_number(head, &head->data[r], c)))
			return true;
	return false;
}

static void settle_clocks(Reader *reader, const Head *head, Columns *columns)
{
	size_t frame = columns->frame, time = columns->time;
	if (frame != NO_COLUMN && time == NO_COLUMN &&
	    holds_seconds(head, &columns->items[frame], frame)) {
		columns->items[frame].name.role = ROLE_TIME;
		columns->time = frame;
		columns->frame = NO_COLUMN;
	}
	if (frame == NO_COLUMN || time == NO_COLUMN || columns->items[time].is_given)
		return;
	if (head->stats[time].numbers == 0) {
		leave_out(reader, head, columns, time, "holds no times", "time");
		columns->time = NO_COLUMN;
	} else if (runs_backwards(head, time, frame)) {
		reader_warn(reader, header_line(head),
		            "column '%.40s' does not rise with the frames, so it is read as a track; "
		            "confirm with %s",
		            columns->items[time].label, column_option(columns, time, "plain"));
		columns->items[time].name.role = ROLE_VALUE;
		columns->time = NO_COLUMN;
	}
}

/* Row numbers lead the table, as in pandas' ",Unnamed: 0,frame,x". The last of them is the frame if
 * nothing else is. An "index" further along is a track: it may be a finger. */
static void settle_indexes(const Head *head, Columns *columns)
{
	bool has_clock = columns->frame != NO_COLUMN || columns->time != NO_COLUMN, leads = true;
	for (size_t c = 0; c < columns->count; c++) {
		Column *column = &columns->items[c];
		leads = leads && column->name.role == ROLE_INDEX;
		if (column->name.role != ROLE_INDEX)
			continue;
		bool is_counter = leads && (head_counts_up(head, c) ||
		                            (has_clock && str_after(column->name.text, "Unnamed")));
		column->is_index = is_counter;
		column->unnamed = !*column->name.text && !is_counter;
		column->name.role = is_counter || column->unnamed ? ROLE_SKIP : ROLE_VALUE;
		columns->frame = is_counter && !has_clock ? c : columns->frame;
	}
	if (columns->frame != NO_COLUMN)
		columns->items[columns->frame].name.role = ROLE_FRAME;
}

/* keybake's own CSV starts with move, frame and time. After those, every column is a channel. */
static void settle_spares(Reader *reader, const Head *head, Columns *columns)
{
	bool has_own_clock = columns->frame != NO_COLUMN && columns->time == columns->frame + 1 &&
	                     strcmp(columns->items[columns->time].label, "time") == 0;
	size_t move = columns->move;
	if (move != NO_COLUMN && move > 0 && !head_is_text(head, move) &&
	    !columns->items[move].is_given)
		columns->move = NO_COLUMN;
	for (size_t c = 0; c < columns->count; c++) {
		Role role = columns->items[c].name.role;
		bool is_spare_clock = (role == ROLE_FRAME && c != columns->frame) ||
		                      (role == ROLE_TIME && c != columns->time);
		if ((is_spare_clock && has_own_clock && c > columns->time) ||
		    (role == ROLE_MOVE && c != columns->move))
			columns->items[c].name.role = ROLE_VALUE;
		else if (is_spare_clock)
			leave_out(reader, head, columns, c, "gives the time once more", "plain");
	}
}

static size_t decimals_in(const char *cell)
{
	return strlen(cell + strcspn(cell, "."));
}

/* keybake's own CSV has one row for each frame, starts at "0,0.000000", and gives every channel the
 * same decimals. There a column such as "id" or "index" is a channel like any other. */
static void settle_own_output(const Head *head, Columns *columns)
{
	const Row *names = head->stack, *row = head->data;
	size_t frame = strcmp(row_cell(names, 0), "move") == 0, first = frame + 2;
	if (head->separator != ',' || strcmp(row_cell(names, frame), "frame") != 0 ||
	    strcmp(row_cell(names, frame + 1), "time") != 0 || strcmp(row_cell(row, frame), "0") != 0 ||
	    !str_after(row_cell(row, frame + 1), "0.000000") ||
	    head_repeats(columns->scratch, head, frame, frame ? 0 : NO_COLUMN, NO_COLUMN))
		return;
	for (size_t c = first; c < columns->count; c++)
		if (head->stats[c].texts || !str_is_identifier(columns->items[c].label) ||
		    decimals_in(row_cell(row, c)) != decimals_in(row_cell(row, first)))
			return;
	for (size_t c = first; c < columns->count; c++) {
		Column *column = &columns->items[c];
		if (!column->is_given && column->name.role != ROLE_VALUE)
			column->name = (Name){.text = column->label};
	}
}

void roles_settle(Reader *reader, const Head *head, Columns *columns)
{
	settle_own_output(head, columns);
	settle_clocks(reader, head, columns);
	check_units(reader, head, columns->frame != NO_COLUMN || columns->time != NO_COLUMN);
	settle_indexes(head, columns);
	settle_spares(reader, head, columns);
	if (columns->id == NO_COLUMN || !columns->items[columns->id].is_given)
		columns->id = NO_COLUMN;
	settle_id(reader, columns->scratch, head, columns);
}
