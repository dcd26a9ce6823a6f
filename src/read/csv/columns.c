#include "read/csv/columns.h"

#include "base/slug.h"
#include "base/unicode.h"

#include <string.h>

/* What a message may spell out and still fit on its line. */
enum { MAX_LABEL_BYTES = 24, MAX_OPTION_BYTES = 130, MAX_LIST_BYTES = 120 };

/* Checking that a label is unique would slow a wider table. */
enum { MAX_LABELLED_COLUMNS = 1000 };

static bool has_label(const Columns *columns, size_t c, const char *label)
{
	Pool *scratch = columns->scratch;
	return strcmp(unicode_key(scratch, columns->items[c].label), unicode_key(scratch, label)) == 0;
}

static bool is_all_digits(const char *text)
{
	return !text[strspn(text, "0123456789")];
}

const char *column_name(const Columns *columns, size_t c)
{
	return excerpt(columns->scratch, columns->items[c].label);
}

/* Whether --columns can call column c by its label, rather than its number. */
static bool has_usable_label(const Columns *columns, size_t c)
{
	const char *label = columns->items[c].label;
	if (is_all_digits(label) || strpbrk(label, ",'\n") || *label == '-' ||
	    str_after(label, "column ") || strlen(label) > MAX_LABEL_BYTES ||
	    columns->count > MAX_LABELLED_COLUMNS)
		return false;
	for (size_t other = 0; other < columns->count; other++)
		if (other != c && has_label(columns, other, label))
			return false;
	return true;
}

void column_add_pair(Buffer *pairs, const Columns *columns, size_t c, const char *role)
{
	if (pairs->size)
		buffer_put(pairs, ',');
	/* Numbers keep a long list short. */
	if (pairs->size < MAX_OPTION_BYTES / 2 && has_usable_label(columns, c))
		buffer_printf(pairs, "%s=%s", columns->items[c].label, role);
	else
		buffer_printf(pairs, "%zu=%s", c + 1, role);
}

const char *pairs_option(Buffer *pairs)
{
	const char *text = buffer_text(pairs);
	if (pairs->size <= MAX_OPTION_BYTES)
		return pool_printf(pairs->pool, "--columns %s", str_shell_word(pairs->pool, text));
	const char *first = str_copy(pairs->pool, text, strcspn(text, ","));
	return pool_printf(pairs->pool, "--columns %s and the same for the others",
	                   str_shell_word(pairs->pool, first));
}

const char *column_option(const Columns *columns, size_t c, const char *role)
{
	Buffer pairs = {.pool = columns->scratch};
	column_add_pair(&pairs, columns, c, role);
	return pairs_option(&pairs);
}

static bool name_from_list(Reader *reader, const Head *head, const char *list, Columns *columns)
{
	Pool *scratch = columns->scratch;
	size_t count, filled = head->width;
	char **words = str_split(scratch, list, ',', &count);
	while (filled > count && head_is_empty(head, filled - 1))
		filled--;
	if (count != filled)
		return reader_error(reader, head->data[0].line,
		                    "--columns names %zu column%s, but the table has %zu; name them all, "
		                    "with - for any to skip, or name just a few, as in 1=frame",
		                    count, plural(count), filled);
	for (size_t c = 0; c < head->width; c++) {
		Column *column = &columns->items[c];
		column->label = c < count ? str_trim(words[c]) : "-";
		column->name = name_given(scratch, column->label);
		column->required = true;
		column->is_given = columns->are_given;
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
	if (!column->name.unit && str_has_letter(row_cell(&head->units, c)))
		column->name.has_odd_unit = true;
	if (column->name.role == ROLE_TIME && column->name.unit &&
	    column->name.unit->kind == UNIT_FRAMES)
		column->name.role = ROLE_FRAME;
	column->required = name_ends_in_axis(&column->name) && column->name.letter != 'w';
	if (!*column->label)
		column->label = pool_printf(scratch, "column %zu", c + 1);
}

static bool has_numbers(const Head *head, size_t c)
{
	return !head_is_empty(head, c) && !head_is_text(head, c);
}

/* A list for --columns in which the first column of numbers is `clock`, unless that is NULL. Two or
 * three other columns of numbers are a point. */
static const char *guessed_list(Pool *pool, const Head *head, size_t values, const char *clock)
{
	Buffer list = {.pool = pool};
	size_t axis = 0;
	if (clock)
		values--;
	for (size_t c = 0; c < head->width; c++) {
		buffer_puts(&list, c ? "," : "");
		if (!has_numbers(head, c)) {
			buffer_puts(&list, "-");
		} else if (clock) {
			buffer_puts(&list, clock);
			clock = NULL;
		} else if (values == 1) {
			buffer_puts(&list, "value");
		} else if (values <= 3) {
			buffer_put(&list, "xyz"[axis++]);
		} else {
			buffer_printf(&list, "column_%zu", c + 1);
		}
	}
	return buffer_text(&list);
}

/* What to add to give the columns these names. A list that starts with - must follow an =. */
static const char *list_option(Pool *pool, const char *list)
{
	if (strlen(list) > MAX_LIST_BYTES)
		return "a first row of names, or --columns and a name for every column";
	return pool_printf(pool, "--columns%c%s", *list == '-' ? '=' : ' ', list);
}

/* The role that would suit column c if it only rises, as 0, 0.04, 0.08 do; else NULL. */
static const char *clock_if_rising(const Head *head, size_t c)
{
	if (head->data_count < 3 || !head_rises(head, c))
		return NULL;
	return head_has_fractions(head, c) ? "time" : "frame";
}

/* With no header, "7,1,2" and then "8,5,6" are taken as frame, x and y. */
static bool guess_names(Reader *reader, const Head *head, Columns *columns)
{
	Pool *scratch = columns->scratch;
	size_t first = 0, values = 0, line = head->data[0].line;
	while (first + 1 < head->width && !has_numbers(head, first))
		first++;
	for (size_t c = first; c < head->width; c++)
		values += has_numbers(head, c);
	const char *first_cell = row_cell(head->data, first);
	if (values > 1 && !reader->options->fix_count &&
	    numeral_read(first_cell, 0).kind == NUMERAL_TIMECODE)
		return reader_error(reader, line,
		                    "the table has no header, and starts with a time, '%s'\n  if that "
		                    "column is the clock, add %s",
		                    excerpt(scratch, first_cell),
		                    list_option(scratch, guessed_list(scratch, head, values, "time")));
	bool has_frame = values > 1 && head_counts_up(head, first);
	const char *guess = guessed_list(scratch, head, values, has_frame ? "frame" : NULL);
	if (reader->options->fix_count < values) {
		const char *clock = values > 1 && !has_frame ? clock_if_rising(head, first) : NULL;
		const char *other = "";
		if (clock)
			other = pool_printf(scratch, "\n  column %zu only rises; if it is the clock, add %s",
			                    first + 1,
			                    list_option(scratch, guessed_list(scratch, head, values, clock)));
		reader_warn(reader, line,
		            "the table has no header, so its columns are a guess\n  to confirm or correct "
		            "it, add %s%s",
		            list_option(scratch, guess), other);
	}
	if (!name_from_list(reader, head, guess, columns))
		return false;
	for (size_t c = 0; c < head->width; c++)
		columns->items[c].unnamed = head_is_empty(head, c);
	return true;
}

/* Counts the columns of this name, and sets *first to the first of them. */
static size_t count_called(const Columns *columns, const char *name, bool with_unit, size_t *first)
{
	size_t count = 0;
	for (size_t c = columns->count; c--;) {
		if (with_unit ? has_label(columns, c, name) : str_same(columns->items[c].name.text, name)) {
			*first = c;
			count++;
		}
	}
	return count;
}

/* A header is matched as it stands, and only if none does, without its unit. */
static bool find_fixed(Reader *reader, const Head *head, const Columns *columns, const char *name,
                       size_t *found)
{
	double number = 0;
	if (is_all_digits(name) && number_parse_ratio(name, &number) && number >= 1 &&
	    number <= (double)columns->count) {
		*found = (size_t)number - 1;
		return true;
	}
	size_t count = count_called(columns, name, true, found);
	if (!count)
		count = count_called(columns, name, false, found);
	if (count > 1)
		return reader_error(reader, head->data[0].line,
		                    "%zu columns are called '%s'; give --columns a number instead, such as "
		                    "%zu for the first",
		                    count, excerpt(columns->scratch, name), *found + 1);
	if (count || reader->options->file_count > 1)
		return true;
	Buffer labels = {.pool = columns->scratch};
	size_t listed = 0;
	for (; listed < columns->count && labels.size < MAX_LIST_BYTES; listed++)
		buffer_printf(&labels, "%s%zu '%s'", listed ? ", " : "", listed + 1,
		              column_name(columns, listed));
	if (listed < columns->count)
		buffer_printf(&labels, " and %zu more", columns->count - listed);
	return reader_error(reader, head->data[0].line,
	                    "--columns names '%s', but no column is called that\n  the columns are %s",
	                    excerpt(columns->scratch, name), buffer_text(&labels));
}

static bool apply_fixes(Reader *reader, const Head *head, Columns *columns)
{
	for (size_t i = 0; i < reader->options->fix_count; i++) {
		ColumnFix *fix = &reader->options->fixes[i];
		size_t c = NO_COLUMN;
		if (!find_fixed(reader, head, columns, fix->name, &c))
			return false;
		if (c == NO_COLUMN)
			continue;
		Column *column = &columns->items[c];
		if (!*column->name.text)
			column->name.text = column->label;
		column->name = name_corrected(columns->scratch, column->name, fix->role);
		column->is_given = column->is_fixed = column->required = true;
		column->unnamed = false;
		fix->is_used = true;
	}
	return true;
}

/* The user's word beats the header's. */
static size_t first_with(const Columns *columns, Role role)
{
	size_t first = NO_COLUMN;
	for (size_t c = 0; c < columns->count; c++) {
		if (columns->items[c].name.role != role)
			continue;
		if (columns->items[c].is_fixed)
			return c;
		if (first == NO_COLUMN)
			first = c;
	}
	return first;
}

/* Takes the last column called "event" away from the tracks. NO_COLUMN if there is none. */
static size_t take_event_column(Columns *columns)
{
	for (size_t c = columns->count; c--;) {
		Column *column = &columns->items[c];
		if (column->name.role == ROLE_VALUE && str_among(column->name.text, EVENT_NAMES)) {
			column->name.role = ROLE_SKIP;
			column->is_given = true;
			return c;
		}
	}
	return NO_COLUMN;
}

/* `instead` is a role that would keep it. */
static void leave_out(Reader *reader, const Head *head, Columns *columns, size_t c, const char *why,
                      const char *instead)
{
	reader_warn(reader, header_line(head),
	            "column '%s' %s, so it is left out\n  to confirm, add %s\n  to keep it, add %s",
	            column_name(columns, c), why, column_option(columns, c, "-"),
	            column_option(columns, c, instead));
	columns->items[c].name.role = ROLE_SKIP;
}

/* In "0,hip", "0,knee", "1,hip" the names tell apart rows of one frame, so they are ids. Where
 * frames do not repeat, a column called "name" or "point" is an ordinary one. */
static void settle_id(Reader *reader, const Head *head, Columns *columns)
{
	Pool *scratch = columns->scratch;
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
		bool is_id = columns->items[c].name.says_id && repeats_itself;
		if (frames_repeat)
			is_id = (i < named || repeats_itself) &&
			        !head_repeats(scratch, head, c, clock, columns->move);
		if (is_id)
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
			leave_out(reader, head, columns, c,
			          "looks like an id, but does not sort the rows into tracks", "plain");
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
		            "this row has no numbers, so it is skipped as a row of units; if it is one, "
		            "put the units in brackets, and if not, correct it");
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
	return !column->is_given && str_among(column->name.text, "timecode|time code|tc") &&
	       head_has_fractions(head, c);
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
		            "column '%s' does not rise with the frames, so it is read as a track\n  to "
		            "confirm, add %s",
		            column_name(columns, time), column_option(columns, time, "plain"));
		columns->items[time].name.role = ROLE_VALUE;
		columns->time = NO_COLUMN;
	}
}

/* Row numbers lead the table, as in pandas' ",Unnamed: 0,frame,x". The last of them is the frame if
 * nothing else is. An "index" further along is a track: it may be a finger. */
static void settle_indexes(const Head *head, Columns *columns)
{
	bool has_clock = columns_have_clock(columns), leads = true;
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
		if (is_counter && !has_clock)
			columns->frame = c;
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
			leave_out(reader, head, columns, c, "is a second clock", "plain");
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
	bool has_move = strcmp(row_cell(names, 0), "move") == 0;
	size_t frame = has_move ? 1 : 0, first = frame + 2;
	if (head->separator != ',' || strcmp(row_cell(names, frame), "frame") != 0 ||
	    strcmp(row_cell(names, frame + 1), "time") != 0 || strcmp(row_cell(row, frame), "0") != 0 ||
	    !str_after(row_cell(row, frame + 1), "0.000000") ||
	    head_repeats(columns->scratch, head, frame, has_move ? 0 : NO_COLUMN, NO_COLUMN))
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

/* Checks the roles that the header suggests against the first rows. */
static void settle_roles(Reader *reader, const Head *head, Columns *columns)
{
	settle_own_output(head, columns);
	settle_clocks(reader, head, columns);
	check_units(reader, head, columns_have_clock(columns));
	settle_indexes(head, columns);
	settle_spares(reader, head, columns);
	if (columns->id != NO_COLUMN && !columns->items[columns->id].is_given)
		columns->id = NO_COLUMN;
	settle_id(reader, head, columns);
}

static bool name_columns(Reader *reader, const Head *head, Columns *columns)
{
	if (columns->are_given)
		return name_from_list(reader, head, reader->options->columns, columns);
	if (!head->stack_count)
		return guess_names(reader, head, columns);
	for (size_t c = 0; c < columns->count; c++)
		name_from_header(columns->scratch, head, c, &columns->items[c]);
	return true;
}

/* Lists the columns of values, and finds how far a row must reach and its decimal marks. */
static void sum_up(const Head *head, unsigned forced_marks, Columns *columns)
{
	columns->marks = forced_marks;
	for (size_t c = 0; c < columns->count; c++) {
		Column *column = &columns->items[c];
		Role role = column->name.role;
		bool is_numeric = role_is_clock(role) || (role == ROLE_VALUE && !head_is_text(head, c));
		if (role == ROLE_VALUE)
			POOL_APPEND(columns->scratch, columns->values, columns->value_count, c);
		if (is_numeric || role == ROLE_ID || role == ROLE_MOVE)
			columns->needed = c + 1;
		if (is_numeric)
			column->marks = forced_marks ? forced_marks : head->stats[c].marks;
		columns->marks |= column->marks;
	}
}

bool columns_assign(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	const ReadOptions *options = reader->options;
	*columns =
	    (Columns){.scratch = scratch, .count = head->width, .are_given = options->columns != NULL};
	if (!reader_has_room(reader, head->width / MAX_COMPONENTS, head->data[0].line))
		return false;
	columns->items = POOL_NEW(scratch, Column, head->width);
	if (!name_columns(reader, head, columns) || !apply_fixes(reader, head, columns))
		return false;
	columns->event = options->events ? take_event_column(columns) : NO_COLUMN;
	columns->frame = first_with(columns, ROLE_FRAME);
	columns->time = first_with(columns, ROLE_TIME);
	columns->move = first_with(columns, ROLE_MOVE);
	columns->id = first_with(columns, ROLE_ID);
	if (head->stack_count && !columns->are_given)
		settle_roles(reader, head, columns);
	sum_up(head, marks_forced(options->decimal_mark), columns);
	if (!columns->value_count)
		return reader_error(reader, head->data[0].line,
		                    "the table has nothing to bake, as every column is a clock, an id or "
		                    "left out; say what the columns hold with --columns");
	return true;
}
