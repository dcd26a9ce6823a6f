#include "read/text/cells.h"

#include "base/number.h"
#include "model/keys.h"
#include "model/limits.h"

#include <string.h>

enum {
	FIRST_CAPACITY = 16,
	FIELD_GROWTH_BYTES = 16384,
	MAX_CELLS = (MAX_COMPONENTS + 1) * LIMIT_TRACKS
};

#define IS_NUMBER ((size_t)-1)

static const char open_quote[] =
    "a quote (\") opens in this row and does not close; close it, or remove it";

/* #DIV/0!, #NV, ##### and the like, in any language: capitals up to the end of a cell. */
static bool is_spreadsheet_error(const char *cell)
{
	size_t length = strcspn(cell, ",;\t\"\n");
	if (length < strlen("#NV") || isdigit(cell[1]) || str_after(cell, "#FRAME") ||
	    str_after(cell, "#TIME") || strcspn(cell, " abcdefghijklmnopqrstuvwxyz") < length)
		return false;
	return (cell[length] && cell[length] != '\n') || strchr("!?", cell[length - 1]) ||
	       cell[1] == 'N';
}

const char *cells_comment(const char *line)
{
	line += strspn(line, " \"");
	if (str_after(line, "//"))
		return line + 2;
	return *line == '#' && !is_spreadsheet_error(line) ? line + strspn(line, "#") : NULL;
}

static void stop(Cells *cells, const char *fault)
{
	cells->fault = fault;
	cells->stopped = true;
}

/* A line break in a quoted note is fine. Rows of numbers in one mean a stray quote. */
static void count_inner_lines(Cells *cells, const char *text)
{
	char separator = (char)csv_get_delim(&cells->parser);
	for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
		const char *line = end + 1, *split = memchr(line, separator, strcspn(line, "\n"));
		cells->inner_lines++;
		if (split && (isdigit(*line) || *line == '-' || isdigit(split[1])))
			stop(cells, open_quote);
	}
}

static void make_room(Cells *cells, size_t count)
{
	cells->capacity = count;
	cells->numbers = pool_resize(cells->pool, cells->numbers, count, sizeof(double));
	cells->offsets = pool_resize(cells->pool, cells->offsets, count, sizeof(size_t));
}

/* This is kept out of on_cell so that the fast path has no registers to save. */
NOT_INLINE static void take_any_cell(Cells *cells, const char *field, size_t length)
{
	if (cells->count > MAX_CELLS)
		stop(cells, "this row has more columns than the limit on tracks allows; export only those "
		            "you need");
	if (cells->stopped)
		return;
	if (cells->count == cells->capacity)
		make_room(cells, 2 * cells->capacity);
	for (; length && isblank(*field); length--)
		field++;
	while (length && isblank(field[length - 1]))
		length--;
	size_t column = cells->count++, offset = cells->texts.size;
	buffer_write(&cells->texts, field, length);
	buffer_put(&cells->texts, '\0');
	const char *text = cells->texts.bytes + offset;
	if (column < cells->mark_count && cells->marks[column] &&
	    number_scan(text, cells->marks[column], &cells->numbers[column]) == text + length) {
		cells->texts.size = offset;
		cells->offsets[column] = IS_NUMBER;
		return;
	}
	cells->offsets[column] = offset;
	cells->text_count++;
	count_inner_lines(cells, text);
}

static void on_cell(void *field, size_t length, void *context)
{
	Cells *cells = context;
	size_t column = cells->count;
	if (column < cells->mark_count && cells->marks[column] &&
	    number_scan_short(field, cells->marks[column], &cells->numbers[column]) ==
	        (char *)field + length) {
		cells->offsets[column] = IS_NUMBER;
		cells->count = column + 1;
	} else {
		take_any_cell(cells, field, length);
	}
}

static void on_row(int end, void *context)
{
	Cells *cells = context;
	(void)end;
	if (cells->stopped || !cells->take(cells->context, cells))
		cells->stopped = true;
	else
		cells->line += 1 + cells->inner_lines;
	cells->count = cells->text_count = cells->inner_lines = cells->texts.size = 0;
}

/* Leaves one tab between the words of a line, and returns the new end. */
static char *squeeze_blanks(char *out, const char *line, const char *end)
{
	bool quoted = false;
	for (line = str_skip_blanks(line); line < end;) {
		quoted ^= *line == '"';
		if (quoted || !isblank(*line)) {
			*out++ = *line++;
			continue;
		}
		line = str_skip_blanks(line);
		if (line < end)
			*out++ = '\t';
	}
	return out;
}

/* Comments go before libcsv sees them, since a quote in one would swallow the rows below. */
static size_t prepare(const Cells *cells, char *lines, size_t size)
{
	char *out = lines;
	if (cells->separator != ' ' && !memchr(lines, '#', size) && !memchr(lines, '/', size))
		return size;
	for (char *line = lines, *end; line < lines + size; line = end + 1) {
		end = strchr(line, '\n');
		if (cells_comment(line))
			line = end;
		if (cells->separator == ' ') {
			out = squeeze_blanks(out, line, end);
		} else {
			memmove(out, line, (size_t)(end - line));
			out += end - line;
		}
		*out++ = '\n';
	}
	return (size_t)(out - lines);
}

bool cells_read(Cells *cells, char *lines, size_t size, bool ends)
{
	csv_init(&cells->parser, CSV_REPALL_NL | CSV_APPEND_NULL);
	csv_set_delim(&cells->parser,
	              (unsigned char)(cells->separator == ' ' ? '\t' : cells->separator));
	csv_set_blk_size(&cells->parser, FIELD_GROWTH_BYTES);
	cells->texts.pool = cells->pool;
	make_room(cells, cells->mark_count + FIRST_CAPACITY);

	size = prepare(cells, lines, size);
	/* Without CSV_STRICT, which would refuse 5" disk, libcsv fails only for want of memory. */
	if (csv_parse(&cells->parser, lines, size, on_cell, on_row, cells) != size)
		pool_exhausted(cells->pool);
	/* Every line has ended, so only an open quote leaves libcsv with a cell to give. */
	if (ends && !cells->stopped && csv_fini(&cells->parser, on_cell, NULL, cells) == 0 &&
	    cells->count)
		stop(cells, open_quote);
	csv_free(&cells->parser);
	pool_drop(cells->pool, cells->numbers);
	pool_drop(cells->pool, cells->offsets);
	buffer_drop(&cells->texts);
	return !cells->stopped;
}

const char *cells_text(const Cells *row, size_t column)
{
	if (column >= row->count)
		return "";
	return row->offsets[column] == IS_NUMBER ? NULL : row->texts.bytes + row->offsets[column];
}

Row cells_copy(Pool *pool, const Cells *row)
{
	Row copy = {.count = row->count, .line = row->line};
	if (row->count) {
		char *texts = str_copy(pool, row->texts.bytes, row->texts.size);
		copy.cells = POOL_NEW(pool, char *, row->count);
		for (size_t c = 0; c < row->count; c++)
			copy.cells[c] = texts + row->offsets[c];
	}
	return copy;
}

static bool keep_row(void *context, const Cells *row)
{
	*(Row *)context = cells_copy(row->pool, row);
	return true;
}

Row cells_split(Pool *pool, const char *line, size_t most, char separator)
{
	Row row = {0};
	size_t length = 0;
	while (length < most && line[length] && line[length] != '\n')
		length++;
	Cells cells = {.pool = pool, .separator = separator, .take = keep_row, .context = &row};
	cells_read(&cells, pool_printf(pool, "%.*s\n", (int)length, line), length + 1, false);
	return row;
}
