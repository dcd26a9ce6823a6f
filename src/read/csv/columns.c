#include "read/csv/columns.h"

#include <string.h>

static bool is_empty(const Head *head, size_t c)
{
	return !head->stats[c].numbers && !head->stats[c].texts;
}

static bool is_text(const Head *head, size_t c)
{
	return head->stats[c].texts > head->stats[c].numbers;
}

static double number_in(const Head *head, const Row *row, size_t c)
{
	Numeral numeral = numeral_read(row_cell(row, c), head->stats[c].marks);
	return numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
}

static bool counts_up(const Head *head, size_t c)
{
	double first = floor(number_in(head, head->data, c));
	for (size_t r = 0; r < head->data_count; r++)
		if (number_in(head, &head->data[r], c) != first + (double)r)
			return false;
	return head->data_count > 1;
}

/* Whether two rows agree in column c and in the other two, either of which may be NO_COLUMN. */
static bool repeats(Pool *scratch, const Head *head, size_t c, size_t second, size_t third)
{
	Map seen = {.pool = scratch};
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		const char *key = pool_printf(scratch, "%s\n%s\n%s", row_cell(row, c),
		                              row_cell(row, second), row_cell(row, third));
		if (*row_cell(row, c) && (*map_slot(&seen, NULL, key))++)
			return true;
	}
	return false;
}

static bool name_from_list(Reader *reader, Pool *scratch, const Head *head, const char *list,
                           Columns *columns)
{
	size_t count, filled = head->width;
	char **words = str_split(scratch, list, ',', &count);
	while (filled > count && is_empty(head, filled - 1))
		filled--;
	if (count != filled)
		return reader_error(
		    reader, head->data[0].line,
		    "--columns names %zu column%s, but the table has %zu; name each, with - for "
		    "those to skip",
		    count, plural(count), filled);
	for (size_t c = 0; c < head->width; c++) {
		Column *column = &columns->items[c];
		column->label = c < count ? str_trim(words[c]) : "-";
		column->name = name_given(scratch, column->label);
		column->required = true;
		column->unnamed = c >= count;
	}
	return true;
}

/* A column takes its lowest name: "Frame" may stand a row above "x,y", over an empty cell. */
static void name_from_header(Pool *scratch, const Head *head, size_t c, Column *column)
{
	column->label = "";
	for (size_t r = head->stack_count; r-- && !*column->label;)
		column->label = row_cell(&head->stack[r], c);
	column->name = name_read(scratch, column->label);
	if (!column->name.unit)
		column->name.unit = name_unit(scratch, row_cell(&head->units, c));
	if (column->name.role == ROLE_TIME && column->name.unit &&
	    column->name.unit->kind == UNIT_FRAMES)
		column->name.role = ROLE_FRAME;
	column->required =
	    column->name.letter && !column->name.letter_leads && column->name.letter != 'w';
	if (!*column->label)
		column->label = pool_printf(scratch, "column %zu", c + 1);
}

/* With no header, "7,1,2" and then "8,5,6" are taken as frame, x and y. */
static bool guess_names(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	size_t first = 0, values = 0;
	while (first + 1 < head->width && (is_empty(head, first) || is_text(head, first)))
		first++;
	for (size_t c = first; c < head->width; c++)
		values += !is_empty(head, c) && !is_text(head, c);
	bool has_frame = values > 1 && counts_up(head, first);
	values -= has_frame;
	Buffer list = {.pool = scratch};
	for (size_t c = 0, value = 0; c < head->width; c++) {
		buffer_puts(&list, c ? "," : "");
		if (is_empty(head, c) || is_text(head, c))
			buffer_puts(&list, "-");
		else if (has_frame && c == first)
			buffer_puts(&list, "frame");
		else if (values == 2 || values == 3)
			buffer_put(&list, "xyz"[value++]);
		else if (values == 1)
			buffer_puts(&list, "value");
		else
			buffer_printf(&list, "column_%zu", c + 1);
	}
	const char *guess = buffer_text(&list);
	reader_warn(reader, head->data[0].line,
	            "the table has no header, so its columns are a guess; confirm or "
	            "correct it with --columns%s%.400s",
	            *guess == '-' ? "=" : " ", guess);
	if (!name_from_list(reader, scratch, head, guess, columns))
		return false;
	for (size_t c = 0; c < head->width; c++)
		columns->items[c].unnamed = is_empty(head, c);
	return true;
}

static size_t first_with(const Columns *columns, Role role)
{
	for (size_t c = 0; c < columns->count; c++)
		if (columns->items[c].name.role == role)
			return c;
	return NO_COLUMN;
}

static void leave_out(Reader *reader, const Head *head, Column *column, const char *why)
{
	reader_warn(reader, head->stack[head->stack_count - 1].line,
	            "column '%.40s' %s, so it is left out; --columns can say otherwise", column->label,
	            why);
	column->name.role = ROLE_SKIP;
}

/* In "0,hip", "0,knee", "1,hip" the names tell apart rows of one frame, so they are ids. Where
 * frames do not repeat, a column called "name" or "point" is an ordinary one. */
static void settle_id(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	size_t clock = columns->frame != NO_COLUMN ? columns->frame : columns->time;
	size_t *candidates = NULL, count = 0;
	for (size_t c = 0; c < columns->count; c++)
		if (columns->items[c].name.role == ROLE_ID)
			POOL_APPEND(scratch, candidates, count, c);
	size_t named = count;
	for (size_t c = 0; c < columns->count; c++)
		if (columns->items[c].name.role == ROLE_VALUE && !head->stats[c].numbers &&
		    !is_empty(head, c))
			POOL_APPEND(scratch, candidates, count, c);
	bool frames_repeat = count && repeats(scratch, head, clock, columns->move, NO_COLUMN);
	for (size_t i = 0; i < count && columns->id == NO_COLUMN; i++) {
		size_t c = candidates[i];
		bool repeats_itself = repeats(scratch, head, c, NO_COLUMN, NO_COLUMN);
		if (frames_repeat
		        ? (i < named || repeats_itself) && !repeats(scratch, head, c, clock, columns->move)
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
		         !is_text(head, c))
			leave_out(reader, head, column, "is an id that tells no tracks apart");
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
		           !is_text(head, c < head->width ? c : 0);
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
		if (number_in(head, row, frame) > number_in(head, row - 1, frame) &&
		    number_in(head, row, time) < number_in(head, row - 1, time))
			return true;
	return false;
}

static void settle_header_roles(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	size_t index = first_with(columns, ROLE_INDEX);
	if (columns->time != NO_COLUMN && columns->frame != NO_COLUMN &&
	    head->stats[columns->time].numbers == 0) {
		leave_out(reader, head, &columns->items[columns->time], "holds no times");
		columns->time = NO_COLUMN;
	}
	if (columns->time != NO_COLUMN && columns->frame != NO_COLUMN &&
	    runs_backwards(head, columns->time, columns->frame)) {
		reader_warn(reader, head->stack[head->stack_count - 1].line,
		            "column '%.40s' does not rise with the frames, so it is read as a track; "
		            "--columns can say otherwise",
		            columns->items[columns->time].label);
		columns->items[columns->time].name.role = ROLE_VALUE;
		columns->time = NO_COLUMN;
	}
	bool has_clock = columns->frame != NO_COLUMN || columns->time != NO_COLUMN;
	check_units(reader, head, has_clock);
	if (!has_clock && index == 0 && counts_up(head, index)) {
		columns->items[index].name.role = ROLE_FRAME;
		columns->frame = index;
	} else if (!has_clock && head->data_count > 2 && !columns->items[0].name.letter &&
	           counts_up(head, 0)) {
		reader_warn(
		    reader, head->stack[head->stack_count - 1].line,
		    "column '%.40s' counts up by 1 but is read as a track; if it is the frame, say so with "
		    "--columns",
		    columns->items[0].label);
	}
	/* keybake's own move column comes first. A later one of numbers is a track. */
	if (columns->move != NO_COLUMN && columns->move > 0 && !is_text(head, columns->move))
		columns->move = NO_COLUMN;
	for (size_t c = 0; c < columns->count; c++) {
		Column *column = &columns->items[c];
		Role role = column->name.role;
		bool is_spare_clock = (role == ROLE_FRAME && c != columns->frame) ||
		                      (role == ROLE_TIME && c != columns->time);
		/* After keybake's own frame and time, every column is a channel, whatever its name. */
		bool follows_own_clock = columns->frame != NO_COLUMN &&
		                         columns->time == columns->frame + 1 && c > columns->time &&
		                         strcmp(columns->items[columns->time].label, "time") == 0;
		if ((is_spare_clock && follows_own_clock) || (role == ROLE_MOVE && c != columns->move)) {
			column->name.role = ROLE_VALUE;
		} else if (is_spare_clock) {
			leave_out(reader, head, column, "gives the time once more");
		} else if (role == ROLE_INDEX) {
			bool is_counter = c == 0 && counts_up(head, c);
			column->unnamed = !*column->name.text && !is_counter;
			column->name.role = is_counter || column->unnamed ? ROLE_SKIP : ROLE_VALUE;
		}
	}
	settle_id(reader, scratch, head, columns);
}

bool columns_assign(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	const ReadOptions *options = reader->options;
	unsigned forced = marks_forced(options->decimal_mark);
	*columns =
	    (Columns){.count = head->width, .id = NO_COLUMN, .are_given = options->columns != NULL};
	if (!reader_has_room(reader, head->width / MAX_COMPONENTS, head->data[0].line))
		return false;
	columns->items = POOL_NEW(scratch, Column, head->width);
	bool from_header = !options->columns && head->stack_count;
	for (size_t c = 0; from_header && c < head->width; c++)
		name_from_header(scratch, head, c, &columns->items[c]);
	if (!from_header &&
	    !(options->columns ? name_from_list(reader, scratch, head, options->columns, columns)
	                       : guess_names(reader, scratch, head, columns)))
		return false;
	columns->frame = first_with(columns, ROLE_FRAME);
	columns->time = first_with(columns, ROLE_TIME);
	columns->move = first_with(columns, ROLE_MOVE);
	if (from_header)
		settle_header_roles(reader, scratch, head, columns);
	else
		columns->id = first_with(columns, ROLE_ID);

	for (size_t c = 0; c < head->width; c++) {
		Column *column = &columns->items[c];
		Role role = column->name.role;
		if (role == ROLE_VALUE)
			POOL_APPEND(scratch, columns->values, columns->value_count, c);
		if (role != ROLE_SKIP && (role != ROLE_VALUE || !is_text(head, c)))
			columns->needed = c + 1;
		if (role == ROLE_FRAME || role == ROLE_TIME || (role == ROLE_VALUE && !is_text(head, c)))
			column->marks = forced ? forced : head->stats[c].marks;
		columns->marks |= forced | column->marks;
	}
	return columns->value_count ||
	       reader_error(reader, head->data[0].line,
	                    "the table has no column of values; name its columns with --columns");
}
