/* Takes each row from libcsv, checks its shape, and stores it in the run of its move and id. */
#include "read/csv/fields.h"
#include "read/csv/runs.h"

#include "base/unicode.h"

#include <string.h>

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Head *head;
	const Columns *columns;
	Fields fields;
	Runs *runs;
	Run *run;       /* of the last key */
	Map moves, ids; /* a name, to 1 + its place among the sources, or the runs */
	size_t row_count;
	const char **texts;     /* the row at hand, but for its plain numbers */
	size_t lost, lost_line; /* the rows of empty cells since the last key, and the first of them */
	size_t break_line;      /* of a row of words that was left out since the last key */
	Tally filler;           /* the first word in the event column that may mean no event */
	bool has_empty_event;
} Rows;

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

/* Finds or adds the run for a row. `id` and `move` are NULL if the table has no such column. */
static Run *find_run(Rows *rows, const char *id, const char *move, size_t line)
{
	const Columns *columns = rows->columns;
	/* Spreadsheets often give a name only on the first row that it is for. */
	if (rows->run && move && !*move)
		move = rows->run->source->name;
	if (id && !*id) {
		(void)reader_error(rows->reader, line, "this row has no %s; fill it in, or remove the row",
		                   column_name(columns, columns->id));
		return NULL;
	}
	Source *source = find_source(rows, move, line);
	if (!source)
		return NULL;
	size_t number = map_get(&rows->ids, source, id ? id : "");
	if (number)
		return rows->runs->items[number - 1];
	size_t least_tracks = (columns->value_count + MAX_COMPONENTS - 1) / MAX_COMPONENTS;
	if (!reader_has_room(rows->reader, (rows->runs->count + 1) * least_tracks, line))
		return NULL;
	Run *run = pool_alloc(rows->scratch, 1, sizeof(Run) + columns->value_count * sizeof(Series));
	run->source = source;
	run->id = id ? str_copy(rows->scratch, id, strlen(id)) : NULL;
	run->line = line;
	POOL_APPEND(rows->scratch, rows->runs->items, rows->runs->count, run);
	*map_slot(&rows->ids, source, id ? run->id : "") = rows->runs->count;
	return run;
}

NOT_INLINE static bool out_of_order(Rows *rows, double clock, size_t line)
{
	const Run *run = rows->run;
	const char *label = column_name(rows->columns, columns_clock(rows->columns));
	const char *owner =
	    run->id ? pool_printf(rows->scratch, " for id %s", excerpt(rows->scratch, run->id)) : "";
	if (clock == run->last_clock)
		return reader_error(rows->reader, line,
		                    "%s %.15g comes twice%s\n  remove one of the rows, or if a column "
		                    "tells them apart, add --columns NAME=id",
		                    label, clock, owner);
	return reader_error(rows->reader, line,
	                    "%s %.15g comes after %.15g%s\n  sort the rows, or if a new move or "
	                    "tracker starts here, give the table a move or id column",
	                    label, clock, run->last_clock, owner);
}

/* Adds a row to rows->run. `numbers` has a place for every column. */
static bool store_row(Rows *rows, const double *numbers, size_t line)
{
	const Columns *columns = rows->columns;
	Pool *pool = rows->reader->pool;
	Run *run = rows->run;
	size_t count = run->count;
	double clock = (double)count;
	if (columns->frame != NO_COLUMN)
		clock = frame_snap(numbers[columns->frame]);
	else if (columns->time != NO_COLUMN)
		clock = numbers[columns->time];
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
	rows->row_count++;
	return true;
}

/* Reads the cell of the run's next row. A | stands between two events of one frame. */
static void read_events(Rows *rows, const char *cell, size_t line)
{
	Pool *pool = rows->reader->pool;
	Run *run = rows->run;
	if (!*cell) {
		rows->has_empty_event = true;
		return;
	}
	size_t count;
	char **names = str_split(pool, cell, '|', &count);
	for (size_t i = 0; i < count; i++) {
		const char *name = unicode_name(pool, names[i]);
		Marker event = {
		    .name = name, .kind = name, .first = (double)run->count, .is_instant = true};
		if (*name)
			POOL_APPEND(pool, run->events, run->event_count, event);
	}
	if (numeral_read(cell, 0).kind != NUMERAL_MISSING)
		return;
	if (!rows->filler.count)
		rows->filler = (Tally){.line = line, .cell = str_copy(pool, cell, strlen(cell))};
	if (strcmp(cell, rows->filler.cell) == 0)
		rows->filler.count++;
}

/* An event may be called "None" or "nan". But R writes NA in every row that has no event, so such a
 * word is no event if it repeats in a column with no empty cell. */
static void drop_filler_events(const Rows *rows)
{
	const Tally *filler = &rows->filler;
	if (rows->has_empty_event || filler->count < 2)
		return;
	for (size_t r = 0; r < rows->runs->count; r++) {
		Run *run = rows->runs->items[r];
		size_t kept = 0;
		for (size_t e = 0; e < run->event_count; e++)
			if (strcmp(run->events[e].name, filler->cell) != 0)
				run->events[kept++] = run->events[e];
		run->event_count = kept;
	}
	reader_note(rows->reader, filler->line,
	            "'%s' is read as no event, since the column has no empty cell; if it is an event, "
	            "give it another name",
	            filler->cell);
}

/* Whether each number of the row is the greatest of the rows above, or for a sign of -1 the least.
 * A long table is no list of poses, so there the row's name is enough. */
static bool is_extreme(const Columns *columns, const Run *run, const Cells *row, double sign)
{
	enum { MOST_POSES = 1000 };
	for (size_t v = 0; v < columns->value_count && run->count <= MOST_POSES; v++) {
		size_t c = columns->values[v];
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
 * each row has a name of its own, only a total's name tells, and "max,180" may be a pose. The row's
 * filled cells run from `first` to `last`. */
static bool is_footer(const Rows *rows, const Cells *row, size_t first, size_t last)
{
	const Head *head = rows->head;
	const Columns *columns = rows->columns;
	const char *cell = cells_text(row, first);
	if (!cell || first >= columns->count || numeral_read(cell, 0).kind != NUMERAL_TEXT)
		return false;
	bool is_total = name_is_summary(cell);
	if (!head_is_text(head, first))
		return is_total || (last == 0 && isalpha(*cell) && columns->needed > 1);
	if (!is_total || first > 0 || !rows->run)
		return false;
	if (columns_have_clock(columns)) {
		const char *time = cells_text(row, columns_clock(columns));
		return time && !*time;
	}
	if (first == columns->id || first == columns->move)
		return false;
	if (!str_among(cell, "min|max") || rows->break_line)
		return true;
	return is_extreme(columns, rows->run, row, str_same(cell, "min") ? -1 : 1);
}

/* Another block begins with its header, as "Frame,X,Y", or with a shorter line, as "Name right". */
static bool starts_block(const Head *head, const Columns *columns, const Cells *row)
{
	const char *first = cells_text(row, 0);
	bool is_header = head->stack_count && row->count > 1;
	size_t known = 0;
	if (!first || !isalpha(*first) || numeral_read(first, 0).kind != NUMERAL_TEXT ||
	    (head_is_text(head, 0) && row->text_count < row->count))
		return false;
	for (size_t c = 0; c < row->count; c++) {
		const char *cell = cells_text(row, c);
		is_header = is_header && cell &&
		            strcmp(cell, row_cell(&head->stack[head->stack_count - 1], c)) == 0;
		known += cell && !head_is_text(head, c < head->width ? c : 0) &&
		         name_is_known(columns->scratch, cell);
	}
	return is_header || known > 1 || (row->count < columns->needed && !head_is_text(head, 0));
}

/* Whether a row of these numbers makes the clock fall back, or else a first column that has only
 * risen. */
static bool starts_again(const Columns *columns, const Run *run, const double *numbers)
{
	size_t clock = columns_clock(columns);
	if (clock != NO_COLUMN)
		return run->count && numbers[clock] <= run->last_clock;
	for (size_t i = 1; i < run->count; i++)
		if (!(series_at(run->values, i) > series_at(run->values, i - 1)))
			return false;
	return run->count > 1 && numbers[columns->values[0]] < series_at(run->values, run->count - 1) &&
	       !columns->items[columns->values[0]].is_given;
}

static bool refuse_second_table(const Rows *rows, size_t line)
{
	return reader_error(rows->reader, line,
	                    "another table seems to start here, and keybake does not read several "
	                    "tables from one file" BLOCKS_REMEDY
	                    "\n  if the numbers above are only notes, remove them");
}

/* The words of cell c. A cell with no space in it counts as one word, and gives no `cells`. */
static Row words_of(const Rows *rows, size_t c)
{
	const char *cell = rows->texts[c];
	Row words = {0};
	if (cell && strchr(cell, ' '))
		words = cells_split(rows->scratch, cell, SIZE_MAX, ' ');
	return words.count ? words : (Row){.count = 1};
}

/* Splits "0<tab>12.5 2" at its space too, if that gives the row the right number of cells. */
static void split_spaces(Rows *rows, size_t count)
{
	size_t total = 0;
	for (size_t c = 0; c < count; c++)
		total += words_of(rows, c).count;
	if (total != rows->columns->needed)
		return;
	for (size_t c = count; c--;) {
		Row words = words_of(rows, c);
		for (size_t w = words.count; w--;) {
			total--;
			rows->fields.numbers[total] = rows->fields.numbers[c];
			rows->texts[total] = words.cells ? words.cells[w] : rows->texts[c];
		}
	}
}

static const char *remedy_for_long_row(const Rows *rows, size_t count)
{
	const Head *head = rows->head;
	if (head->separator == ',' && head->width == 1 && count == 2)
		return "if the comma is a decimal one, add --decimal-mark comma; if not, name both columns";
	if (!rows->run && count == head->width + 1 &&
	    (head_is_text(head, 0) || head_counts_up(head, 0)) && head->separator != ',')
		return "if each row starts with its own name or number, as in R and pandas, start the "
		       "header with a name for that column, such as row";
	if (head->separator == ',')
		return "put quotes round any number with a comma in it, or add the missing names to the "
		       "header";
	return "remove the extra cells, or add their names to the header";
}

/* If all the rows are short, the fault is in the header. */
static bool refuse_short_row(const Rows *rows, size_t count, size_t line)
{
	const Head *head = rows->head;
	const Columns *columns = rows->columns;
	size_t longest = head_longest_row(head);
	if (!head->stack_count || head->data_count < 2 || longest >= columns->needed)
		return reader_error(rows->reader, line,
		                    "this row has %zu cell%s, but the table has %zu columns; was it cut "
		                    "short? For a missing key, leave the cell empty",
		                    count, plural(count), columns->needed);
	Buffer pairs = {.pool = rows->scratch};
	for (size_t c = longest; c < columns->needed; c++)
		column_add_pair(&pairs, columns, c, "-");
	return reader_error(
	    rows->reader, header_line(head),
	    "the header names %zu columns, but the rows have only %zu; remove the spare names from it"
	    "\n  if the spare names are at its end, add %s",
	    columns->needed, longest, pairs_option(&pairs));
}

static bool read_cells(Rows *rows, const Cells *row, size_t last_filled)
{
	const Columns *columns = rows->columns;
	char separator = rows->head->separator;
	size_t count = row->count < columns->count ? row->count : columns->count;
	if (last_filled >= columns->count)
		return reader_error(rows->reader, row->line,
		                    "this row has %zu cells, but the table has %zu column%s\n  %s",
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
		return refuse_short_row(rows, count, row->line);
	for (size_t c = 0; c < columns->count; c++)
		if (rows->texts[c] && !fields_read(&rows->fields, c, rows->texts[c], row->line))
			return false;
	return true;
}

static const char *name_in(const Rows *rows, size_t c)
{
	if (c == NO_COLUMN)
		return NULL;
	return rows->texts[c] ? rows->texts[c] : "";
}

/* A row of empty cells is a frame with no keys, if nothing else numbers the rows. */
static void count_lost_row(Rows *rows, size_t line)
{
	const Columns *columns = rows->columns;
	if (!rows->run || columns_have_clock(columns) || columns->id != NO_COLUMN ||
	    columns->move != NO_COLUMN)
		return;
	if (!rows->lost)
		rows->lost_line = line;
	rows->lost++;
}

static void store_lost_rows(Rows *rows)
{
	const Columns *columns = rows->columns;
	for (; rows->lost; rows->lost--) {
		for (size_t v = 0; v < columns->value_count; v++)
			fields_read(&rows->fields, columns->values[v], "", rows->lost_line);
		store_row(rows, rows->fields.numbers, rows->lost_line);
	}
}

/* This is kept out of take_row so that the fast path has few registers to save. */
NOT_INLINE static bool take_any_row(Rows *rows, const Cells *row)
{
	size_t first = 0, end = row->count;
	while (end && !cells_filled(row, end - 1))
		end--;
	while (first < end && !cells_filled(row, first))
		first++;
	const Columns *columns = rows->columns;
	if (!end && row->count)
		count_lost_row(rows, row->line);
	if (!end || row->line < rows->head->data[0].line)
		return true;
	if (is_footer(rows, row, first, end - 1)) {
		reader_warn(rows->reader, row->line,
		            "the row '%s' holds no key, so it is left out; remove it, or start it with #",
		            excerpt(rows->scratch, cells_text(row, first)));
		rows->break_line = row->line;
		return true;
	}
	if (rows->run && starts_block(rows->head, columns, row))
		return refuse_second_table(rows, row->line);
	if (rows->run)
		store_lost_rows(rows);
	if (!read_cells(rows, row, end - 1))
		return false;
	rows->run = find_run(rows, name_in(rows, columns->id), name_in(rows, columns->move), row->line);
	if (!rows->run)
		return false;
	if (rows->break_line && starts_again(columns, rows->run, rows->fields.numbers))
		return refuse_second_table(rows, rows->break_line);
	rows->break_line = 0;
	if (columns->event != NO_COLUMN)
		read_events(rows, name_in(rows, columns->event), row->line);
	return store_row(rows, rows->fields.numbers, row->line);
}

/* The fast path. A full row of plain numbers has no id or move, so it joins the row before it. */
static bool take_row(void *context, const Cells *row)
{
	Rows *rows = context;
	if (row->text_count == 0 && row->count == rows->columns->count && rows->run && !rows->lost &&
	    !rows->break_line)
		return store_row(rows, row->numbers, row->line);
	return take_any_row(rows, row);
}

bool rows_read(Reader *reader, Pool *scratch, const Head *head, Columns *columns, Runs *runs)
{
	Rows rows = {.reader = reader,
	             .scratch = scratch,
	             .head = head,
	             .columns = columns,
	             .fields = fields_start(reader, scratch, head, columns),
	             .runs = runs,
	             .moves.pool = scratch,
	             .ids.pool = scratch,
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
	if (!ok)
		return false;
	if (!rows.row_count)
		return reader_error(reader, head->data[0].line,
		                    "the table has no rows of keys; export it again");
	drop_filler_events(&rows);
	return fields_finish(&rows.fields, rows.row_count);
}
