#include "read/csv/rows.h"

#include "read/csv/breaks.h"
#include "read/csv/events.h"
#include "read/csv/fields.h"
#include "read/csv/layout.h"

#include <string.h>

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Head *head;
	const Columns *columns;
	Fields fields;
	Sorter sorter;
	const char **texts; /* the row at hand, but for its plain numbers */
	/* Rows of empty cells since the last key. Each is a frame if the table has no clock. */
	size_t lost, lost_line;
	size_t break_line; /* of a row of words that was left out since the last key */
} Rows;

static Row words_of(const Rows *rows, size_t c)
{
	const char *cell = rows->texts[c];
	Row words =
	    cell && strchr(cell, ' ') ? cells_split(rows->scratch, cell, SIZE_MAX, ' ') : (Row){0};
	return words.count ? words : (Row){.count = 1};
}

/* Splits "0<tab>12.5 2" at its space too, if that gives the row the right number of cells. */
static void split_spaces(Rows *rows, size_t count)
{
	size_t total = 0;
	for (size_t c = 0; c < count; c++)
		total += words_of(rows, c).count;
	for (size_t c = total == rows->columns->needed ? count : 0; c--;) {
		Row words = words_of(rows, c);
		for (size_t w = words.count; w--;) {
			rows->fields.numbers[--total] = rows->fields.numbers[c];
			rows->texts[total] = words.cells ? words.cells[w] : rows->texts[c];
		}
	}
}

static const char *remedy_for_long_row(const Rows *rows, size_t count)
{
	const Head *head = rows->head;
	if (head->separator == ',' && head->width == 1 && count == 2)
		return "for a decimal comma give --decimal-mark comma, or else name both columns";
	if (!rows->sorter.run && count == head->width + 1 &&
	    (head_is_text(head, 0) || head_counts_up(head, 0)) && head->separator != ',')
		return "if each row starts with its own name or number, as R and pandas print them, start "
		       "the header with a name for that column, such as row";
	return head->separator == ','
	           ? "put quotes round a number with a decimal comma or a thousands separator, or add "
	             "the missing names to the header"
	           : "remove the extra ones, or add their names to the header";
}

static bool read_cells(Rows *rows, const Cells *row, size_t last_filled)
{
	const Columns *columns = rows->columns;
	char separator = rows->head->separator;
	size_t count = row->count < columns->count ? row->count : columns->count;
	if (last_filled >= columns->count)
		return reader_error(rows->reader, row->line,
		                    "this row has %zu cells, but the table has %zu column%s; %s",
		                    last_filled + 1, columns->count, plural(columns->count),
		                    remedy_for_long_row(rows, last_filled + 1));
	for (size_t c = 0; c < columns->count; c++) {
		rows->texts[c] = cells_text(row, c);
		rows->fields.numbers[c] = rows->texts[c] ? 0 : row->numbers[c];
	}
	/* Editors strip trailing tabs, so only with other separators is a short row a fault. */
	if (count < columns->needed && separator == '\t')
		split_spaces(rows, count);
	else if (count < columns->needed)
		return reader_error(rows->reader, row->line,
		                    "this row has %zu cell%s, but the table has %zu columns; "
		                    "was it cut short? Leave a cell empty for a missing key",
		                    count, plural(count), columns->needed);
	for (size_t c = 0; c < columns->count; c++)
		if (rows->texts[c] && !fields_read(&rows->fields, c, rows->texts[c], row->line))
			return false;
	return true;
}

static const char *name_in(const Rows *rows, size_t c)
{
	return c == NO_COLUMN ? NULL : rows->texts[c] ? rows->texts[c] : "";
}

static void store_lost_rows(Rows *rows)
{
	const Columns *columns = rows->columns;
	for (; rows->lost; rows->lost--) {
		for (size_t v = 0; v < columns->value_count; v++)
			fields_read(&rows->fields, columns->values[v], "", rows->lost_line);
		runs_store(&rows->sorter, rows->fields.numbers, rows->lost_line);
	}
}

static bool take_any_row(Rows *rows, const Cells *row)
{
	size_t first = 0, end = row->count;
	while (end && !cells_filled(row, end - 1))
		end--;
	while (first < end && !cells_filled(row, first))
		first++;
	const Columns *columns = rows->columns;
	bool counts_rows = columns->frame == NO_COLUMN && columns->time == NO_COLUMN &&
	                   columns->id == NO_COLUMN && columns->move == NO_COLUMN;
	if (!end && row->count && rows->sorter.run && counts_rows && rows->lost++ == 0)
		rows->lost_line = row->line;
	if (!end || row->line < rows->head->data[0].line)
		return true;
	if (breaks_is_footer(rows->head, columns, rows->sorter.run, row, rows->break_line)) {
		reader_warn(rows->reader, row->line,
		            "the row '%.40s' holds no key, so it is left out; remove it, or "
		            "start it with #",
		            cells_text(row, first));
		rows->break_line = row->line;
		return true;
	}
	if (rows->sorter.run && breaks_starts_block(rows->head, columns, row))
		return reader_error(rows->reader, row->line,
		                    "this line looks like the start of a table, and there are rows of "
		                    "numbers above it; " BLOCKS_REMEDY ", or remove what is above");
	store_lost_rows(rows);
	if (!read_cells(rows, row, end - 1))
		return false;
	rows->sorter.run = runs_find(&rows->sorter, name_in(rows, columns->id),
	                             name_in(rows, columns->move), row->line);
	if (!rows->sorter.run)
		return false;
	if (rows->break_line && breaks_starts_again(columns, rows->sorter.run, rows->fields.numbers))
		return reader_error(rows->reader, rows->break_line,
		                    "the rows start again below this line; " BLOCKS_REMEDY);
	rows->break_line = 0;
	if (columns->event != NO_COLUMN)
		events_read(rows->reader->pool, rows->sorter.run, name_in(rows, columns->event));
	return runs_store(&rows->sorter, rows->fields.numbers, row->line);
}

/* The fast path. A full row of plain numbers has no id or move, so it joins the row before it. */
static bool take_row(void *context, const Cells *row)
{
	Rows *rows = context;
	if (row->text_count == 0 && row->count == rows->columns->count && rows->sorter.run &&
	    !(rows->lost | rows->break_line))
		return runs_store(&rows->sorter, row->numbers, row->line);
	return take_any_row(rows, row);
}

bool rows_read(Reader *reader, Pool *scratch, const Head *head, Columns *columns, Runs *runs)
{
	Rows rows = {
	    .reader = reader,
	    .scratch = scratch,
	    .head = head,
	    .columns = columns,
	    .fields = fields_start(reader, scratch, head, columns),
	    .sorter = {reader, scratch, columns, runs, .moves.pool = scratch, .ids.pool = scratch},
	    .texts = POOL_NEW(scratch, const char *, columns->count)};
	Cells cells = {.pool = scratch,
	               .separator = head->separator,
	               .take = take_row,
	               .context = &rows,
	               .marks = rows.fields.marks,
	               .mark_count = columns->count,
	               .line = 1};
	bool ok = cells_read(&cells, reader->bytes.bytes, reader->bytes.size, true);
	if (cells.fault)
		return reader_error(reader, cells.line, "%s", cells.fault);
	if (ok && !rows.sorter.row_count)
		return reader_error(reader, head->data[0].line,
		                    "the table has no rows of keys; export it again");
	for (size_t c = 0; ok && c < columns->count; c++)
		ok = fields_settle_column(&rows.fields, c, rows.sorter.row_count);
	return ok;
}
