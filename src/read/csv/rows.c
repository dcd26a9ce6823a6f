#include "read/csv/rows.h"

#include "read/csv/events.h"
#include "read/csv/layout.h"
#include "read/csv/timecode.h"

#include <string.h>

#define VECTOR_FAULT "is a vector in brackets; " VECTOR_REMEDY

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Head *head;
	Columns *columns;
	Runs *runs;
	Run *run;           /* of the row before */
	Map moves, ids;     /* a name, to 1 + its place among the sources, or the runs */
	char *marks;        /* for libcsv's cells */
	double *numbers;    /* the row at hand, where it is not all plain numbers */
	const char **texts; /* and its other cells */
	size_t rows;
	/* Rows of empty cells since the last key. Each is a frame if the table has no clock. */
	size_t lost, lost_line;
	size_t break_line; /* of a row of words that was left out since the last key */
	bool guessed_mark;
} Rows;

static void tally(Rows *rows, Tally *tally, size_t line, const char *cell, const char *fault)
{
	if (tally->count++ == 0) {
		tally->line = line;
		tally->what =
		    pool_printf(rows->scratch, "'%.*s'%s%s", (int)min_of((double)strcspn(cell, "\n"), 40),
		                cell, *fault ? " " : "", fault);
	}
}

static unsigned marks_for(const Rows *rows, const Column *column)
{
	return column->marks ? column->marks : rows->columns->marks;
}

static void set_mark(Rows *rows, size_t c)
{
	const Column *column = &rows->columns->items[c];
	unsigned marks = marks_for(rows, column) & (MARK_POINT | MARK_COMMA);
	rows->marks[c] = (char)(marks == MARK_POINT ? '.' : marks == MARK_COMMA ? ',' : CELLS_NO_MARK);
	if (column->name.role == ROLE_ID || column->name.role == ROLE_MOVE || column->unnamed ||
	    c == rows->columns->event)
		rows->marks[c] = CELLS_AS_TEXT;
}

/* The first number that shows a mark settles its column. Semicolons separate the cells in places
 * that use a decimal comma, so there "1,200" and "1.200" are both in doubt, and get a warning. */
static Numeral read_numeral(Rows *rows, size_t c, const char *cell, size_t line)
{
	Column *column = &rows->columns->items[c];
	unsigned marks = marks_for(rows, column);
	Numeral numeral = numeral_read(cell, marks);
	if (!marks && !numeral.mark && numeral_has_digits(numeral) && strpbrk(cell, ".,")) {
		if (rows->head->separator == ';' && numeral.kind != NUMERAL_TIMECODE) {
			if (!rows->guessed_mark)
				reader_warn(
				    rows->reader, line,
				    "reading '%s' as %g, though its mark may be a thousands "
				    "separator; settle it with --decimal-mark comma or --decimal-mark point",
				    cell, numeral.value);
			rows->guessed_mark = true;
			numeral.kind = NUMERAL_NUMBER;
		}
		if (numeral.kind == NUMERAL_NUMBER)
			numeral.mark = strchr(cell, ',') ? MARK_COMMA : MARK_POINT;
	}
	if (numeral.mark & ~column->marks) {
		column->marks |= marks | numeral.mark;
		set_mark(rows, c);
	}
	if (numeral.unit && !column->cell_unit)
		column->cell_unit = numeral.unit;
	if (numeral.unit && numeral.unit == column->cell_unit)
		tally(rows, &column->with_unit, line, cell, "");
	else if (numeral.unit)
		numeral.kind = NUMERAL_TEXT;
	return numeral;
}

static bool read_clock(Rows *rows, size_t c, const char *cell, size_t line)
{
	Column *column = &rows->columns->items[c];
	Numeral numeral = read_numeral(rows, c, cell, line);
	const char *fault = numeral.kind == NUMERAL_NUMBER ? NULL : numeral_fault(numeral);
	rows->numbers[c] = numeral.value;
	if (numeral.kind == NUMERAL_TIMECODE) {
		fault = timecode_read(rows->reader, rows->columns, c, cell, &rows->numbers[c]);
		column->name.unit = unit_named("s");
	}
	if (numeral.kind == NUMERAL_MISSING)
		return reader_error(rows->reader, line, "this row has no %s; fill it in, or remove the row",
		                    column->label);
	if (numeral.kind == NUMERAL_TEXT && layout_is_date(cell))
		return reader_error(rows->reader, line,
		                    "in %s, '%.40s' has a date or a count of days, which keybake does not "
		                    "read; convert the column to seconds",
		                    column->label, cell);
	return !fault ||
	       reader_error(rows->reader, line, "in %s, '%.40s' %s%s", column->label, cell, fault,
	                    numeral.kind == NUMERAL_TEXT
	                        ? pool_printf(rows->scratch, ", or skip the column with %s",
	                                      column_option(rows->columns, c, "-"))
	                        : "");
}

static bool read_cell(Rows *rows, size_t c, const char *cell, size_t line)
{
	Column *column = &rows->columns->items[c];
	if (column->name.role == ROLE_FRAME || column->name.role == ROLE_TIME)
		return read_clock(rows, c, cell, line);
	if (column->unnamed && numeral_has_digits(numeral_read(cell, 0)))
		tally(rows, &column->stray, line, cell, "");
	if (column->name.role != ROLE_VALUE)
		return true;
	Numeral numeral = read_numeral(rows, c, cell, line);
	rows->numbers[c] = numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
	if (numeral.kind == NUMERAL_AMBIGUOUS)
		return reader_error(rows->reader, line, "in %s, '%s' %s", column->label, cell,
		                    numeral_fault(numeral));
	/* A spreadsheet that expects decimal commas turns 1.334567 into 1.334.567, and leaves 0.5. */
	if ((numeral.grouping & column->marks) || (numeral.mark & column->grouping))
		return reader_error(rows->reader, line,
		                    "in %s, '%.40s' uses the same mark otherwise than other cells: here "
		                    "%s; a spreadsheet has probably damaged the column, so export it again",
		                    column->label, cell,
		                    numeral.grouping
		                        ? "it separates thousands, and there it is a decimal mark"
		                        : "it is a decimal mark, and there it separates thousands");
	column->grouping |= numeral.grouping;
	if (numeral.kind == NUMERAL_MISSING)
		tally(rows, &column->missing, line, cell, "");
	else if (numeral.kind != NUMERAL_NUMBER)
		tally(rows, &column->bad, line, cell,
		      column->bad.count == 0 && layout_is_vector(cell) ? VECTOR_FAULT
		                                                       : numeral_fault(numeral));
	column->required |= numeral.kind == NUMERAL_TOO_LARGE;
	return true;
}

/* Whether each number of the row is the greatest of the rows above, or for a sign of -1 the least.
 * A long table is no list of poses, so there the row's name is enough. */
static bool is_extreme(const Rows *rows, const Cells *row, double sign)
{
	enum { MOST_POSES = 1000 };
	const Run *run = rows->run;
	for (size_t v = 0; v < rows->columns->value_count && run->count <= MOST_POSES; v++) {
		size_t c = rows->columns->values[v];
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
static bool is_footer(const Rows *rows, const Cells *row, size_t filled, size_t first)
{
	const Columns *columns = rows->columns;
	const char *cell = cells_text(row, first);
	if (!cell || first >= columns->count || numeral_read(cell, 0).kind != NUMERAL_TEXT)
		return false;
	bool is_total = name_is_summary(cell);
	if (!head_is_text(rows->head, first))
		return is_total || (filled == 1 && first == 0 && isalpha(*cell) && columns->needed > 1);
	if (!is_total || first > 0 || !rows->run)
		return false;
	if (columns_clock(columns) != NO_COLUMN) {
		const char *time = cells_text(row, columns_clock(columns));
		return time && !*time;
	}
	return first != columns->id && first != columns->move &&
	       (!str_among(cell, "min|max") || rows->break_line ||
	        is_extreme(rows, row, str_same(cell, "min") ? -1 : 1));
}

/* Another block begins with its header, as "Frame,X,Y", or with a shorter line, as "Name right". */
static bool starts_block(const Rows *rows, const Cells *row)
{
	const Head *head = rows->head;
	const char *first = cells_text(row, 0);
	bool is_header = head->stack_count && row->count > 1;
	size_t known = 0;
	if (!first || !isalpha(*first) || numeral_read(first, 0).kind != NUMERAL_TEXT || !rows->run ||
	    (head_is_text(head, 0) && row->text_count < row->count))
		return false;
	for (size_t c = 0; c < row->count; c++) {
		const char *cell = cells_text(row, c);
		is_header = is_header && cell &&
		            strcmp(cell, row_cell(&head->stack[head->stack_count - 1], c)) == 0;
		known += cell && !head_is_text(head, c < head->width ? c : 0) &&
		         name_is_known(rows->scratch, cell);
	}
	return is_header || known > 1 || (row->count < rows->columns->needed && !head_is_text(head, 0));
}

/* After a line of words, whether the first column falls back after it has only risen. */
static bool starts_again(const Rows *rows, const Run *run)
{
	const Columns *columns = rows->columns;
	size_t clock = columns_clock(columns);
	if (clock != NO_COLUMN)
		return run->count && rows->numbers[clock] <= run->last_clock;
	for (size_t i = 1; i < run->count; i++)
		if (!(series_at(run->values, i) > series_at(run->values, i - 1)))
			return false;
	return run->count > 1 &&
	       rows->numbers[columns->values[0]] < series_at(run->values, run->count - 1) &&
	       !columns->items[columns->values[0]].is_given;
}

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
			rows->numbers[--total] = rows->numbers[c];
			rows->texts[total] = words.cells ? words.cells[w] : rows->texts[c];
		}
	}
}

static const char *remedy_for_long_row(const Rows *rows, size_t count)
{
	const Head *head = rows->head;
	if (head->separator == ',' && head->width == 1 && count == 2)
		return "for a decimal comma give --decimal-mark comma, or else name both columns";
	if (!rows->run && count == head->width + 1 &&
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
		rows->numbers[c] = rows->texts[c] ? 0 : row->numbers[c];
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
		if (rows->texts[c] && !read_cell(rows, c, rows->texts[c], row->line))
			return false;
	return true;
}

static const char *name_in(const Rows *rows, size_t c)
{
	return c == NO_COLUMN ? NULL : rows->texts[c] ? rows->texts[c] : "";
}

static Source *find_source(Rows *rows, const char *move, size_t line)
{
	Reader *reader = rows->reader;
	size_t number = map_get(&rows->moves, NULL, move ? move : "");
	if (number)
		return reader->sources->items[number - 1];
	move = move ? str_copy(reader->pool, move, strlen(move)) : NULL;
	Source *source = reader_add_source(reader, move, line);
	*map_slot(&rows->moves, NULL, move ? move : "") = reader->sources->count;
	return source;
}

static Run *find_run(Rows *rows, size_t line)
{
	const Columns *columns = rows->columns;
	const char *id = name_in(rows, columns->id), *move = name_in(rows, columns->move);
	/* Spreadsheets often give a name only on the first row that it is for. */
	if (rows->run && move && !*move)
		move = rows->run->source->name;
	if (id && !*id) {
		(void)reader_error(rows->reader, line, "this row has no %s; fill it in, or remove the row",
		                   columns->items[columns->id].label);
		return NULL;
	}
	Source *source = find_source(rows, move, line);
	size_t number = source ? map_get(&rows->ids, source, id ? id : "") : 0;
	if (number || !source)
		return number ? rows->runs->items[number - 1] : NULL;
	if (!reader_has_room(rows->reader,
	                     (rows->runs->count + 1) *
	                         ((columns->value_count + MAX_COMPONENTS - 1) / MAX_COMPONENTS),
	                     line))
		return NULL;
	Run *run = pool_alloc(rows->scratch, 1, sizeof(Run) + columns->value_count * sizeof(Series));
	run->source = source;
	run->id = id ? str_copy(rows->scratch, id, strlen(id)) : NULL;
	run->line = line;
	POOL_APPEND(rows->scratch, rows->runs->items, rows->runs->count, run);
	*map_slot(&rows->ids, source, id ? run->id : "") = rows->runs->count;
	return run;
}

static bool out_of_order(Rows *rows, double clock, size_t line)
{
	const Columns *columns = rows->columns;
	const char *label = columns->items[columns_clock(columns)].label;
	const char *owner =
	    rows->run->id ? pool_printf(rows->scratch, " for id %.40s", rows->run->id) : "";
	if (clock == rows->run->last_clock)
		return reader_error(rows->reader, line,
		                    "%s %.15g comes twice%s; remove one row, or if a column tells them "
		                    "apart, give it as --columns NAME=id",
		                    label, clock, owner);
	return reader_error(rows->reader, line,
	                    "%s %.15g comes after %.15g%s; sort the rows, or if a new move or tracker "
	                    "starts here, add a move or id column",
	                    label, clock, rows->run->last_clock, owner);
}

static bool store(Rows *rows, const double *numbers, size_t line)
{
	const Columns *columns = rows->columns;
	Pool *pool = rows->reader->pool;
	Run *run = rows->run;
	size_t count = run->count;
	double clock = columns->frame != NO_COLUMN  ? frame_snap(numbers[columns->frame])
	               : columns->time != NO_COLUMN ? numbers[columns->time]
	                                            : (double)count;
	if (count && clock <= run->last_clock)
		return out_of_order(rows, clock, line);
	if (columns->time != NO_COLUMN)
		series_push(pool, &run->times, count, numbers[columns->time]);
	if (columns->frame != NO_COLUMN || columns->time == NO_COLUMN)
		series_push(pool, &run->frames, count, clock);
	for (size_t v = 0; v < columns->value_count; v++)
		series_push(pool, &run->values[v], count, numbers[columns->values[v]]);
	run->last_clock = clock;
	run->count++;
	rows->rows++;
	return true;
}

static void store_lost_rows(Rows *rows)
{
	const Columns *columns = rows->columns;
	for (; rows->lost; rows->lost--) {
		for (size_t v = 0; v < columns->value_count; v++)
			read_cell(rows, columns->values[v], "", rows->lost_line);
		store(rows, rows->numbers, rows->lost_line);
	}
}

static bool take_any_row(Rows *rows, const Cells *row)
{
	size_t filled = 0, first = 0, last = 0;
	for (size_t c = 0; c < row->count; c++) {
		const char *cell = cells_text(row, c);
		if (cell && !*cell)
			continue;
		first = filled++ ? first : c;
		last = c;
	}
	const Columns *columns = rows->columns;
	bool counts_rows = columns->frame == NO_COLUMN && columns->time == NO_COLUMN &&
	                   columns->id == NO_COLUMN && columns->move == NO_COLUMN;
	if (!filled && row->count && rows->run && counts_rows && rows->lost++ == 0)
		rows->lost_line = row->line;
	if (!filled || row->line < rows->head->data[0].line)
		return true;
	if (is_footer(rows, row, filled, first)) {
		reader_warn(rows->reader, row->line,
		            "the row '%.40s' holds no key, so it is left out; remove it, or "
		            "start it with #",
		            cells_text(row, first));
		rows->break_line = row->line;
		return true;
	}
	if (starts_block(rows, row))
		return reader_error(rows->reader, row->line,
		                    "this line looks like the start of a table, and there are rows of "
		                    "numbers above it; " BLOCKS_REMEDY ", or remove what is above");
	store_lost_rows(rows);
	if (!read_cells(rows, row, last) || !(rows->run = find_run(rows, row->line)))
		return false;
	if (rows->break_line && starts_again(rows, rows->run))
		return reader_error(rows->reader, rows->break_line,
		                    "the rows start again below this line; " BLOCKS_REMEDY);
	rows->break_line = 0;
	if (columns->event != NO_COLUMN)
		events_read(rows->reader->pool, rows->run, name_in(rows, columns->event));
	return store(rows, rows->numbers, row->line);
}

/* The fast path. A full row of plain numbers has no id or move, so it joins the row before it. */
static bool take_row(void *context, const Cells *row)
{
	Rows *rows = context;
	if (row->text_count == 0 && row->count == rows->columns->count && rows->run &&
	    !(rows->lost | rows->break_line))
		return store(rows, row->numbers, row->line);
	return take_any_row(rows, row);
}

/* What else a column of text may be in a table with no clock: ids, as in A, B, A, B; or under a
 * header such as "curve,f1,f2,f3", the names of curves. */
static const char *other_use(const Rows *rows, size_t c)
{
	const Columns *columns = rows->columns;
	const char *last = columns->items[columns->count - 1].label;
	if (str_among(columns->items[c].label, EVENT_NAMES))
		return ", or store it with --events";
	if (columns_clock(columns) != NO_COLUMN || columns->id != NO_COLUMN)
		return "";
	if (head_repeats(rows->scratch, rows->head, c, NO_COLUMN, NO_COLUMN))
		return rows->columns->items[c].missing.count
		           ? ""
		           : pool_printf(rows->scratch, ", or if each name has a path of its own, give %s",
		                         column_option(columns, c, "id"));
	return c == 0 && columns->count > 3 && *last && isdigit(last[strlen(last) - 1])
	           ? ", or if each row is a curve, transpose the table"
	           : "";
}

/* Only the whole column tells a column of text from numbers with a bad cell among them. */
static bool settle_column(Rows *rows, size_t c)
{
	Column *column = &rows->columns->items[c];
	Reader *reader = rows->reader;
	const char *label = column->label;
	size_t numbers = rows->rows - column->missing.count - column->bad.count;
	if (column->stray.count)
		reader_warn(
		    reader, column->stray.line,
		    "%s is in a column with no name, which is left out; confirm with %s, or name "
		    "it, as with %s",
		    column->stray.what, column_option(rows->columns, c, "-"),
		    column_option(rows->columns, c,
		                  columns_clock(rows->columns) == NO_COLUMN && head_rises(rows->head, c)
		                      ? "frame"
		                      : "value"));
	if (column->bad.count && (column->required || numbers >= column->bad.count))
		return reader_error(reader, column->bad.line,
		                    "in %s, %s, or empty the cell for a missing key", label,
		                    column->bad.what);
	if (column->with_unit.count && column->with_unit.count < numbers && !column->bad.count)
		return reader_error(reader, column->with_unit.line,
		                    "in %s, %s has a unit that other cells lack; give "
		                    "the whole column in one unit",
		                    label, column->with_unit.what);
	if (column->cell_unit && !column->is_fixed)
		column->name.unit = column->cell_unit;
	if (column->bad.count || !numbers) {
		bool is_vector = column->bad.count && str_ends(column->bad.what, VECTOR_FAULT);
		reader_warn(reader, column->bad.count ? column->bad.line : column->missing.line,
		            "column '%.40s' %s, so it is left out; confirm with %s%s", label,
		            !column->bad.count ? "is empty"
		            : is_vector        ? "holds vectors in brackets"
		                               : "holds text",
		            column_option(rows->columns, c, "-"),
		            is_vector           ? ". " VECTOR_REMEDY
		            : column->bad.count ? other_use(rows, c)
		                                : "");
		column->name.role = ROLE_SKIP;
	}
	return true;
}

bool rows_read(Reader *reader, Pool *scratch, const Head *head, Columns *columns, Runs *runs)
{
	Rows rows = {.reader = reader,
	             .scratch = scratch,
	             .head = head,
	             .columns = columns,
	             .runs = runs,
	             .moves.pool = scratch,
	             .ids.pool = scratch,
	             .marks = POOL_NEW(scratch, char, columns->count),
	             .numbers = POOL_NEW(scratch, double, columns->count),
	             .texts = POOL_NEW(scratch, const char *, columns->count)};
	for (size_t c = 0; c < columns->count; c++)
		set_mark(&rows, c);
	Cells cells = {.pool = scratch,
	               .separator = head->separator,
	               .take = take_row,
	               .context = &rows,
	               .marks = rows.marks,
	               .mark_count = columns->count,
	               .line = 1};
	bool ok = cells_read(&cells, reader->bytes.bytes, reader->bytes.size, true);
	if (cells.fault)
		return reader_error(reader, cells.line, "%s", cells.fault);
	if (ok && !rows.rows)
		return reader_error(reader, head->data[0].line,
		                    "the table has no rows of keys; export it again");
	for (size_t c = 0; ok && c < columns->count; c++)
		ok = settle_column(&rows, c);
	return ok;
}
