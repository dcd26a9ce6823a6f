#include "read/csv/columns.h"

#include "base/slug.h"
#include "base/unicode.h"
#include "read/csv/events.h"
#include "read/csv/roles.h"
#include "read/csv/timecode.h"

#include <string.h>

static bool has_label(const Columns *columns, size_t c, const char *label)
{
	Pool *scratch = columns->scratch;
	return strcmp(unicode_key(scratch, columns->items[c].label), unicode_key(scratch, label)) == 0;
}

static bool is_all_digits(const char *text)
{
	return !text[strspn(text, "0123456789")];
}

const char *column_pair(const Columns *columns, size_t c, const char *role)
{
	const char *label = columns->items[c].label;
	bool is_usable = !is_all_digits(label) && !strpbrk(label, ",\n") && *label != '-' &&
	                 !str_after(label, "column ") && strlen(label) <= 40 && columns->count <= 1000;
	for (size_t other = 0; is_usable && other < columns->count; other++)
		is_usable = other == c || !has_label(columns, other, label);
	return is_usable ? pool_printf(columns->scratch, "%s=%s", label, role)
	                 : pool_printf(columns->scratch, "%zu=%s", c + 1, role);
}

const char *column_option(const Columns *columns, size_t c, const char *role)
{
	return pool_printf(columns->scratch, "--columns %s",
	                   str_shell_word(columns->scratch, column_pair(columns, c, role)));
}

static bool name_from_list(Reader *reader, Pool *scratch, const Head *head, const char *list,
                           Columns *columns)
{
	size_t count, filled = head->width;
	char **words = str_split(scratch, list, ',', &count);
	while (filled > count && head_is_empty(head, filled - 1))
		filled--;
	if (count != filled)
		return reader_error(reader, head->data[0].line,
		                    "--columns names %zu column%s, but the table has %zu; name each, with "
		                    "- for those to skip, or name just some as NAME=ROLE",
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
	if (!column->name.unit && !column->name.odd_unit && column->name.role == ROLE_TIME &&
	    str_has_letter(row_cell(&head->units, c)))
		column->name.odd_unit = row_cell(&head->units, c);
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
	while (first + 1 < head->width && (head_is_empty(head, first) || head_is_text(head, first)))
		first++;
	for (size_t c = first; c < head->width; c++)
		values += !head_is_empty(head, c) && !head_is_text(head, c);
	bool has_frame = values > 1 && head_counts_up(head, first);
	values -= has_frame;
	Buffer list = {.pool = scratch};
	for (size_t c = 0, value = 0; c < head->width; c++) {
		buffer_puts(&list, c ? "," : "");
		if (head_is_empty(head, c) || head_is_text(head, c))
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
	if (reader->options->fix_count < values + has_frame)
		reader_warn(reader, head->data[0].line,
		            "the table has no header, so its columns are a guess; confirm or "
		            "correct it with --columns%s%.400s",
		            *guess == '-' ? "=" : " ", guess);
	if (!name_from_list(reader, scratch, head, guess, columns))
		return false;
	for (size_t c = 0; c < head->width; c++)
		columns->items[c].unnamed = head_is_empty(head, c);
	return true;
}

/* A header is matched as it stands, and only if none does, without its unit. */
static bool find_fixed(Reader *reader, const Head *head, const Columns *columns, const char *name,
                       size_t *found)
{
	size_t count = 0;
	double number = 0;
	if (is_all_digits(name) && number_parse_ratio(name, &number) && number >= 1 &&
	    number <= (double)columns->count) {
		*found = (size_t)number - 1;
		return true;
	}
	for (int pass = 0; pass < 2 && !count; pass++)
		for (size_t c = columns->count; c--;)
			if ((pass ? str_same(columns->items[c].name.text, name)
			          : has_label(columns, c, name)) &&
			    ++count)
				*found = c;
	if (count > 1)
		return reader_error(reader, head->data[0].line,
		                    "%zu columns are called '%s'; give --columns a number instead, such as "
		                    "%zu for the first",
		                    count, name, *found + 1);
	if (count || reader->options->file_count > 1)
		return true;
	Buffer labels = {.pool = columns->scratch};
	for (size_t c = 0; c < columns->count && c < 20; c++)
		buffer_printf(&labels, "%s%zu '%.40s'", c ? ", " : "", c + 1, columns->items[c].label);
	return reader_error(reader, head->data[0].line,
	                    "--columns names '%s', but the columns are %s%s", name,
	                    buffer_text(&labels), columns->count > 20 ? " and more" : "");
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
		column->name.text = *column->name.text ? column->name.text : column->label;
		column->name = name_corrected(columns->scratch, column->name, fix->role);
		column->is_given = column->is_fixed = column->required = fix->is_used = true;
		column->unnamed = false;
	}
	return true;
}

/* The user's word beats the header's. */
static size_t first_with(const Columns *columns, Role role)
{
	size_t first = NO_COLUMN;
	for (size_t c = columns->count; c--;)
		if (columns->items[c].name.role == role &&
		    (first == NO_COLUMN || columns->items[c].is_fixed || !columns->items[first].is_fixed))
			first = c;
	return first;
}

bool columns_assign(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	const ReadOptions *options = reader->options;
	unsigned forced = marks_forced(options->decimal_mark);
	*columns =
	    (Columns){.scratch = scratch, .count = head->width, .are_given = options->columns != NULL};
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
	if (!apply_fixes(reader, head, columns))
		return false;
	columns->event = reader->options->events ? events_take_column(columns) : NO_COLUMN;
	columns->frame = first_with(columns, ROLE_FRAME);
	columns->time = first_with(columns, ROLE_TIME);
	columns->move = first_with(columns, ROLE_MOVE);
	columns->id = first_with(columns, ROLE_ID);
	if (from_header)
		roles_settle(reader, head, columns);

	for (size_t c = 0; c < head->width; c++) {
		Column *column = &columns->items[c];
		Role role = column->name.role;
		if (role == ROLE_FRAME || role == ROLE_TIME)
			timecode_settle(reader, head, columns, c);
		if (role == ROLE_VALUE)
			POOL_APPEND(scratch, columns->values, columns->value_count, c);
		if (role != ROLE_SKIP && (role != ROLE_VALUE || !head_is_text(head, c)))
			columns->needed = c + 1;
		if (role == ROLE_FRAME || role == ROLE_TIME ||
		    (role == ROLE_VALUE && !head_is_text(head, c)))
			column->marks = forced ? forced : head->stats[c].marks;
		columns->marks |= forced | column->marks;
	}
	return columns->value_count ||
	       reader_error(reader, head->data[0].line,
	                    "the table has no column of values; name its columns with --columns");
}

static const char *clock_unit(const Column *column)
{
	static const char *const fields[] = {"", "timecode in seconds", "timecode in frames",
	                                     "timecode in milliseconds"};
	const char *unit = column->name.unit ? column->name.unit->spellings : "s";
	if (column->last_field)
		return fields[column->last_field];
	if (column->name.role == ROLE_FRAME)
		return "frames";
	return str_after(unit, "ms")    ? "milliseconds"
	       : str_after(unit, "us")  ? "microseconds"
	       : str_after(unit, "ns")  ? "nanoseconds"
	       : str_after(unit, "min") ? "minutes"
	                                : "seconds";
}

const char *columns_describe(Pool *pool, const Head *head, const Columns *columns)
{
	Buffer text = {.pool = pool};
	char separator = head->separator;
	buffer_printf(&text, "      cells separated by %s; %s; data from line %zu\n",
	              separator == ' '    ? "spaces"
	              : separator == '\t' ? "tabs"
	                                  : pool_printf(pool, "'%c'", separator),
	              head->stack_count ? "a header" : "no header", head->data[0].line);
	if (columns->frame == NO_COLUMN && columns->time == NO_COLUMN)
		buffer_puts(&text, "      clock: none, so each row is one frame\n");
	for (size_t c = 0; c < columns->count; c++) {
		const Column *column = &columns->items[c];
		Role role = column->name.role;
		const char *label =
		    pool_printf(pool, "column %zu, '%s'", c + 1, unicode_name(pool, column->label));
		if (role == ROLE_FRAME || role == ROLE_TIME)
			buffer_printf(&text, "      %s: %s, in %s\n",
			              role == ROLE_TIME && columns->frame != NO_COLUMN ? "rate" : "clock",
			              label, clock_unit(column));
		else if (role != ROLE_VALUE && !(column->unnamed && head_is_empty(head, c)))
			buffer_printf(&text, "      %s: %s\n",
			              role == ROLE_ID       ? "id"
			              : role == ROLE_MOVE   ? "move"
			              : c == columns->event ? "events"
			                                    : "left out",
			              label);
	}
	return buffer_text(&text);
}
