/* The steps of reading a table. Each file calls only those above it in this list:
 *
 *     names.c    what the name of a column says
 *     head.c     the separator, the header and the layout, judged from the first rows
 *     columns.c  the role of each column
 *     fields.c   cells that are not plain numbers
 *     rows.c     every row, sorted by move and id
 *     clock.c    times to a rate and frames
 *     doubts.c   warnings of what may have been misread
 *     tracks.c   columns to tracks
 */
#include "read/csv/runs.h"

#include "base/unicode.h"

static const char *clock_unit(const Column *column)
{
	static const char *const timecodes[] = {[LAST_IS_SECONDS] = "timecode in seconds",
	                                        [LAST_IS_FRAMES] = "timecode in frames",
	                                        [LAST_IS_MS] = "timecode in milliseconds"};
	static const char *const units[] = {"minutes", "milliseconds", "microseconds", "nanoseconds"};
	if (column->last_field != LAST_IS_UNKNOWN)
		return timecodes[column->last_field];
	if (column->name.role == ROLE_FRAME)
		return "frames";
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (column->name.unit == unit_named(units[i]))
			return units[i];
	return "seconds";
}

static const char *separator_name(Pool *pool, char separator)
{
	if (separator == ' ')
		return "spaces";
	return separator == '\t' ? "tabs" : pool_printf(pool, "'%c'", separator);
}

/* What became of a column that is neither a clock nor a track. */
static const char *use_of(const Columns *columns, size_t c)
{
	if (columns->items[c].name.role == ROLE_ID)
		return "id";
	if (columns->items[c].name.role == ROLE_MOVE)
		return "move";
	return c == columns->event ? "events" : "left out";
}

/* The lines of --list that say what became of the columns that are no tracks. */
static const char *describe_reading(Pool *pool, const Head *head, const Columns *columns)
{
	Buffer text = {.pool = pool};

	buffer_printf(&text, "      cells separated by %s; %s; data from line %zu\n",
	              separator_name(pool, head->separator),
	              head->stack_count ? "a header" : "no header", head->data[0].line);
	if (!columns_have_clock(columns))
		buffer_puts(&text, "      clock: none, so each row is one frame\n");
	for (size_t c = 0; c < columns->count; c++) {
		const Column *column = &columns->items[c];
		Role role = column->name.role;
		const char *label =
		    pool_printf(pool, "column %zu, '%s'", c + 1, unicode_name(pool, column->label));
		if (role_is_clock(role))
			buffer_printf(&text, "      %s: %s, in %s\n",
			              role == ROLE_TIME && columns->frame != NO_COLUMN ? "rate" : "clock",
			              label, clock_unit(column));
		else if (role != ROLE_VALUE && !(column->unnamed && head_is_empty(head, c)))
			buffer_printf(&text, "      %s: %s\n", use_of(columns, c), label);
	}
	return buffer_text(&text);
}

static bool read_table(Reader *reader, Pool *scratch)
{
	Head head;
	Columns columns;
	Runs runs = {0};
	if (!head_read(reader, scratch, &head) || !columns_assign(reader, scratch, &head, &columns))
		return false;
	doubts_of_head(reader, &head, &columns);
	if (!rows_read(reader, scratch, &head, &columns, &runs) ||
	    !clock_settle(reader, &columns, &runs))
		return false;
	doubts_of_rows(reader, &columns, &runs);
	if (reader->options->lists)
		runs.items[0]->source->reading = describe_reading(reader->pool, &head, &columns);
	return tracks_add(reader, &head, &columns, &runs);
}

bool csv_read(Reader *reader)
{
	Pool scratch = {.exhausted = reader->pool->exhausted};
	bool ok = read_table(reader, &scratch);
	pool_release(&scratch);
	return ok;
}
