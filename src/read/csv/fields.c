#include "read/csv/fields.h"

#include <string.h>

#define DAMAGE_REMEDY "\n  a spreadsheet has probably damaged the column, so export it again"

enum { HOURS, MINUTES, SECONDS, LAST, FIELDS };

/* No camera counts this many frames in a second of timecode. */
enum { MOST_FRAMES = 240 };

typedef struct {
	double fields[FIELDS]; /* filled from the right */
	int count;
	size_t last_digits;
	bool has_fraction, drops;
} Timecode;

static bool parse_timecode(const char *text, Timecode *code)
{
	char mark = strchr(text, ',') ? ',' : '.';
	*code = (Timecode){.has_fraction = strchr(text, mark), .drops = strchr(text, ';')};
	while (code->count < FIELDS) {
		memmove(code->fields, code->fields + 1, LAST * sizeof(double));
		code->count++;
		code->last_digits = strspn(text, "0123456789");
		const char *end = number_scan(text, mark, &code->fields[LAST]);
		if (!end || (*end && !strchr(":;", *end)))
			return false;
		if (!*end)
			return code->count > 1;
		text = end + 1;
	}
	return false;
}

static double whole_seconds(const Timecode *code)
{
	return (code->fields[HOURS] * 60 + code->fields[MINUTES]) * 60 + code->fields[SECONDS];
}

/* Drop-frame timecode skips two frame numbers (four at 60) in each minute but every tenth. */
static double frames_of(const Timecode *code, double fps)
{
	double nominal = round(fps), minutes = code->fields[HOURS] * 60 + code->fields[MINUTES];
	bool drops = code->drops && nominal != fps && nominal == 30 * round(nominal / 30);
	return whole_seconds(code) * nominal + code->fields[LAST] -
	       (drops ? nominal / 15 * (minutes - floor(minutes / 10)) : 0);
}

/* What the first rows show of a column's timecodes. */
typedef struct {
	Timecode first;
	size_t line;
	double highest;  /* last field */
	double step;     /* of the last field within a second; NaN if it varies */
	double rollover; /* the count at which a new second begins, going by that step, or NaN */
	size_t steps;
	bool has_fraction;
} Survey;

/* The one value that has been seen, or NaN if they differ. `so_far` is 0 before the first. */
static double agreed(double so_far, double value)
{
	return so_far == 0 || so_far == value ? value : (double)NAN;
}

static Survey survey_timecodes(const Head *head, size_t c)
{
	Survey seen = {0};
	Timecode code, above = {0};
	double jump = 0;
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		if (!parse_timecode(row_cell(row, c), &code))
			continue;
		double seconds = whole_seconds(&code) - whole_seconds(&above),
		       change = floor(code.fields[LAST]) - floor(above.fields[LAST]);
		if (!above.count) {
			seen = (Survey){.first = code, .line = row->line};
		} else if (seconds == 0 && change > 0) {
			seen.steps++;
			seen.step = agreed(seen.step, change);
		} else if (seconds == 1 && (code.fields[SECONDS] > 0 || !code.drops)) {
			jump = agreed(jump, change < 0 ? change : (double)NAN);
		}
		seen.highest = max_of(seen.highest, code.fields[LAST]);
		seen.has_fraction |= code.has_fraction;
		above = code;
	}
	seen.rollover = jump < 0 && seen.step > 0 ? seen.step - jump : (double)NAN;
	return seen;
}

static void doubt_the_rate(Reader *reader, const Survey *seen, const char *label, double fps)
{
	double count = seen->rollover;
	bool is_usual =
	    count == 24 || count == 25 || count == 30 || count == 48 || count == 50 || count == 60;
	if (count < round(fps) && count > seen->highest && seen->steps > 1 &&
	    (is_usual || seen->step == 1))
		reader_warn(reader, seen->line,
		            "the frames in '%s' start again at %g, so at %g fps every second has a gap; if "
		            "that is wrong, give --source-fps %g instead",
		            label, count, fps, count);
	else if (seen->first.drops && (fps == 30 || fps == 60))
		reader_warn(reader, seen->line,
		            "the semicolon in '%s' means drop-frame timecode, but %g fps drops no frames; "
		            "for drop-frame, give --source-fps %.2f instead",
		            label, fps, fps / 1.001);
}

/* 00:00:01.23, 00:00:01.24, 00:00:02.00 at 25 fps: the hundredths never reach the rate. */
static void doubt_hundredths(Reader *reader, const Head *head, const Columns *columns, size_t c,
                             double nominal)
{
	double above = 0;
	bool counts_frames = false;
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		const char *cell = row_cell(row, c), *mark = strpbrk(cell, ".,");
		if (!mark || strlen(mark) != 3 || !isdigit(mark[1]) || !isdigit(mark[2]))
			return;
		double last = (mark[1] - '0') * 10 + mark[2] - '0';
		if (last >= nominal)
			return;
		counts_frames |= row > head->data && (last < above || (last == above + 1 && nominal <= 50));
		above = last;
	}
	if (counts_frames)
		reader_warn(reader, head->data[0].line,
		            "the last two digits in '%s' are read as hundredths of a second, but they stay "
		            "below %g, as frames do"
		            "\n  if they are frames, write a colon before them\n  if not, add %s",
		            column_name(columns, c), nominal, column_option(columns, c, "time"));
}

/* Judges from the first rows what the last field of a column's timecodes counts. */
static void settle_timecodes(Reader *reader, const Head *head, Columns *columns, size_t c)
{
	Column *column = &columns->items[c];
	Survey seen = survey_timecodes(head, c);
	Rate rate = reader->options->source_rate;
	double nominal = rate.num ? round(rate_fps(rate)) : 0;
	bool says_ms = column->name.unit == unit_named("ms"),
	     says_frames = column->is_given && column->name.role == ROLE_FRAME;
	if (!seen.first.count)
		return;
	if (seen.first.count < FIELDS) {
		/* Python prints 0:00:00 with no fraction, and then 0:00:00.040000. */
		if (seen.has_fraction)
			column->last_field = LAST_IS_SECONDS;
		else if (column->is_given)
			column->last_field = says_frames ? LAST_IS_FRAMES : LAST_IS_SECONDS;
		if (seen.first.count == LAST && !column->is_given && nominal < 100)
			doubt_hundredths(reader, head, columns, c, nominal);
		return;
	}
	/* 00:00:01:040 has three digits, as milliseconds do. */
	bool may_be_ms = seen.first.last_digits == 3 && !seen.has_fraction && !says_frames &&
	                 seen.rollover != nominal && nominal <= 100;
	bool is_ms =
	    (says_ms && (column->is_fixed || may_be_ms)) || (may_be_ms && seen.highest >= nominal);
	column->last_field = is_ms ? LAST_IS_MS : LAST_IS_FRAMES;
	if (may_be_ms && !says_ms && seen.highest < MOST_FRAMES)
		reader_warn(reader, seen.line,
		            "the last three digits in '%s' are read as %s\n  for milliseconds, add %s\n  "
		            "for frames, add %s",
		            column_name(columns, c), is_ms ? "milliseconds" : "frames",
		            column_option(columns, c, "ms"), column_option(columns, c, "frame"));
	else if (!is_ms && rate.num)
		doubt_the_rate(reader, &seen, column_name(columns, c), rate_fps(rate));
}

/* Gives frames for a frame column, and else seconds. Returns NULL, or the fault and its remedy. */
static const char *read_timecode(Reader *reader, const Columns *columns, size_t c, const char *cell,
                                 double *value)
{
	const Column *column = &columns->items[c];
	Rate rate = reader->options->source_rate;
	bool as_frames = column->name.role == ROLE_FRAME;
	Timecode code;
	if (!parse_timecode(cell, &code))
		return "is not a timecode; write it as hours:minutes:seconds:frames";
	LastField last = column->last_field;
	if (code.count == FIELDS && last != LAST_IS_MS)
		last = LAST_IS_FRAMES;
	else if (code.count < FIELDS && code.has_fraction)
		last = LAST_IS_SECONDS;
	if (last == LAST_IS_UNKNOWN)
		return pool_printf(reader->pool,
		                   "may end in seconds or in frames\n  for seconds, add %s\n  for frames, "
		                   "give --source-fps and add %s",
		                   column_option(columns, c, "time"), column_option(columns, c, "frame"));
	if (!rate.num && (last == LAST_IS_FRAMES || as_frames))
		return "is a timecode, which needs the frame rate\n  give it with --source-fps, or give "
		       "100 if the last digits are hundredths";
	if (last == LAST_IS_FRAMES && code.fields[LAST] >= round(rate_fps(rate)))
		return "has more frames than fit in a second\n  check --source-fps, or give 100 if the "
		       "last digits are hundredths";
	if (last == LAST_IS_FRAMES)
		*value = frames_of(&code, rate_fps(rate)) / (as_frames ? 1 : rate_fps(rate));
	else if (last == LAST_IS_MS)
		*value = whole_seconds(&code) + code.fields[LAST] / 1000;
	else
		*value = (code.fields[MINUTES] * 60 + code.fields[SECONDS]) * 60 + code.fields[LAST];
	if (as_frames && last != LAST_IS_FRAMES)
		*value *= rate_fps(rate);
	return NULL;
}

static void tally(Fields *fields, Tally *tally, size_t line, const char *cell)
{
	if (!tally->count) {
		tally->line = line;
		tally->cell = str_copy(fields->scratch, cell, strlen(cell));
	}
	tally->count++;
}

/* `fault` follows the cell in the message. */
static bool refuse_cell(const Fields *fields, size_t c, const char *cell, size_t line,
                        const char *fault)
{
	return reader_error(fields->reader, line, "in %s, '%s' %s", column_name(fields->columns, c),
	                    excerpt(fields->scratch, cell), fault);
}

static unsigned marks_for(const Fields *fields, const Column *column)
{
	return column->marks ? column->marks : fields->columns->marks;
}

/* The mark with which libcsv's cells of column c are read as plain numbers. */
static char mark_for_cells(const Fields *fields, size_t c)
{
	const Column *column = &fields->columns->items[c];
	if (column->name.role == ROLE_ID || column->name.role == ROLE_MOVE || column->unnamed ||
	    c == fields->columns->event)
		return CELLS_AS_TEXT;
	switch (marks_for(fields, column) & (MARK_POINT | MARK_COMMA)) {
	case MARK_POINT:
		return '.';
	case MARK_COMMA:
		return ',';
	default:
		return CELLS_NO_MARK;
	}
}

Fields fields_start(Reader *reader, Pool *scratch, const Head *head, Columns *columns)
{
	Fields fields = {.reader = reader,
	                 .scratch = scratch,
	                 .head = head,
	                 .columns = columns,
	                 .marks = POOL_NEW(scratch, char, columns->count),
	                 .numbers = POOL_NEW(scratch, double, columns->count)};
	for (size_t c = 0; c < columns->count; c++) {
		fields.marks[c] = mark_for_cells(&fields, c);
		if (role_is_clock(columns->items[c].name.role))
			settle_timecodes(reader, head, columns, c);
	}
	return fields;
}

/* The first number that shows a mark settles its column. Semicolons separate the cells in places
 * that use a decimal comma, so there "1,200" and "1.200" are both in doubt, and get a warning. */
static Numeral read_numeral(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	unsigned marks = marks_for(fields, column);
	Numeral numeral = numeral_read(cell, marks);
	if (!marks && !numeral.mark && numeral_has_digits(numeral) && strpbrk(cell, ".,")) {
		if (fields->head->separator == ';' && numeral.kind != NUMERAL_TIMECODE) {
			if (!fields->guessed_mark)
				reader_warn(
				    fields->reader, line,
				    "'%s' is read as %g, but it may be a number in thousands" DECIMAL_MARK_REMEDY,
				    excerpt(fields->scratch, cell), numeral.value);
			fields->guessed_mark = true;
			numeral.kind = NUMERAL_NUMBER;
		}
		if (numeral.kind == NUMERAL_NUMBER)
			numeral.mark = strchr(cell, ',') ? MARK_COMMA : MARK_POINT;
	}
	if (numeral.mark & ~column->marks) {
		column->marks |= marks | numeral.mark;
		fields->marks[c] = mark_for_cells(fields, c);
	}
	if (numeral.unit && !column->cell_unit)
		column->cell_unit = numeral.unit;
	if (numeral.unit && numeral.unit == column->cell_unit)
		tally(fields, &column->with_unit, line, cell);
	else if (numeral.unit)
		numeral.kind = NUMERAL_TEXT;
	return numeral;
}

static bool read_clock(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	Numeral numeral = read_numeral(fields, c, cell, line);
	const char *fault = numeral.kind == NUMERAL_NUMBER ? NULL : numeral_fault(numeral);
	fields->numbers[c] = numeral.value;
	if (numeral.kind == NUMERAL_TIMECODE) {
		fault = read_timecode(fields->reader, fields->columns, c, cell, &fields->numbers[c]);
		column->name.unit = unit_named("s");
	}
	if (numeral.kind == NUMERAL_MISSING)
		return reader_error(fields->reader, line,
		                    "this row has no %s; fill it in, or remove the row",
		                    column_name(fields->columns, c));
	if (numeral.kind == NUMERAL_TEXT)
		fault =
		    pool_printf(fields->scratch,
		                "%s, or convert dates to seconds\n  if the column is not the clock, add %s",
		                fault, column_option(fields->columns, c, "-"));
	return !fault || refuse_cell(fields, c, cell, line, fault);
}

bool fields_read(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	if (role_is_clock(column->name.role))
		return read_clock(fields, c, cell, line);
	if (column->unnamed && numeral_has_digits(numeral_read(cell, 0)))
		tally(fields, &column->stray, line, cell);
	if (column->name.role != ROLE_VALUE)
		return true;
	Numeral numeral = read_numeral(fields, c, cell, line);
	fields->numbers[c] = numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
	if (numeral.kind == NUMERAL_AMBIGUOUS)
		return refuse_cell(fields, c, cell, line, numeral_fault(numeral));
	/* A spreadsheet that expects decimal commas turns 1.334567 into 1.334.567, and leaves 0.5. */
	if (numeral.grouping & column->marks)
		return refuse_cell(
		    fields, c, cell, line,
		    "separates thousands with the mark that other cells use for decimals" DAMAGE_REMEDY);
	if (numeral.mark & column->grouping)
		return refuse_cell(
		    fields, c, cell, line,
		    "starts its decimals with the mark that other cells use for thousands" DAMAGE_REMEDY);
	column->grouping |= numeral.grouping;
	if (numeral.kind == NUMERAL_MISSING)
		tally(fields, &column->missing, line, cell);
	else if (numeral.kind != NUMERAL_NUMBER)
		tally(fields, &column->bad, line, cell);
	column->required |= numeral.kind == NUMERAL_TOO_LARGE;
	return true;
}

/* Refuses a bad cell among numbers, and a unit that only some of the numbers have. */
static bool check_column(const Fields *fields, size_t c, size_t numbers)
{
	const Column *column = &fields->columns->items[c];
	const Tally *bad = &column->bad, *with_unit = &column->with_unit;
	if (bad->count && (column->required || numbers >= bad->count)) {
		const char *fault = "is a vector in brackets" VECTOR_REMEDY;
		if (!cell_is_vector(bad->cell))
			fault = pool_printf(fields->scratch, "%s, or empty the cell for a missing key",
			                    numeral_fault(numeral_read(bad->cell, marks_for(fields, column))));
		return refuse_cell(fields, c, bad->cell, bad->line, fault);
	}
	if (with_unit->count && with_unit->count < numbers && !bad->count)
		return refuse_cell(fields, c, with_unit->cell, with_unit->line,
		                   "has a unit that other cells lack; give the whole column in one unit");
	return true;
}

/* Why a column is left out. All those of one reason share a message. */
typedef enum { HAS_NO_NAME, HAS_TEXT, HAS_VECTORS, IS_EMPTY, IS_PAST_THE_ROWS, REASONS } Reason;

typedef struct {
	size_t *columns, count;
	size_t line;
} LeftOut;

static void leave_out(const Fields *fields, LeftOut *left_out, size_t c, size_t line)
{
	if (!left_out->count)
		left_out->line = line;
	POOL_APPEND(fields->scratch, left_out->columns, left_out->count, c);
	fields->columns->items[c].name.role = ROLE_SKIP;
}

/* What else a column of text may be: events; in a table with no clock, ids, as in A, B, A, B; or
 * under a header such as "curve,f1,f2,f3", the names of curves. NULL if nothing. */
static const char *other_use_of_text(const Fields *fields, size_t c)
{
	const Columns *columns = fields->columns;
	const char *last = columns->items[columns->count - 1].label;
	if (str_among(columns->items[c].label, EVENT_NAMES))
		return "\n  to store the events, add --events";
	if (columns_have_clock(columns) || columns->id != NO_COLUMN)
		return NULL;
	if (head_repeats(fields->scratch, fields->head, c, NO_COLUMN, NO_COLUMN)) {
		if (columns->items[c].missing.count)
			return NULL;
		return pool_printf(fields->scratch, "\n  if each name has a path of its own, add %s",
		                   column_option(columns, c, "id"));
	}
	if (c == 0 && columns->count > 3 && *last && isdigit(last[strlen(last) - 1]))
		return "\n  if each row is a whole curve, transpose the table";
	return NULL;
}

/* The last line of the message: what to do if the columns should not be left out. */
static const char *way_to_keep(const Fields *fields, Reason reason, const LeftOut *left_out)
{
	const Columns *columns = fields->columns;
	size_t first = left_out->columns[0];
	if (reason == HAS_VECTORS)
		return "\n  to keep a vector, give each of its numbers a column, such as spot_x and spot_y";
	if (reason == IS_PAST_THE_ROWS)
		return "\n  if other names are the spare ones, correct the header";
	if (reason == HAS_NO_NAME) {
		bool may_be_clock = !columns_have_clock(columns) && head_rises(fields->head, first);
		return pool_printf(fields->scratch, "\n  to keep a column, name it, as in %s",
		                   column_option(columns, first, may_be_clock ? "frame" : "value"));
	}
	for (size_t i = 0; reason == HAS_TEXT && i < left_out->count; i++) {
		const char *use = other_use_of_text(fields, left_out->columns[i]);
		if (use)
			return use;
	}
	return "";
}

static void report_left_out(const Fields *fields, Reason reason, const LeftOut *left_out)
{
	static const struct {
		const char *one, *several;
	} words[REASONS] = {
	    [HAS_NO_NAME] = {"has numbers but no name", "have numbers but no name"},
	    [HAS_TEXT] = {"holds text", "hold text"},
	    [HAS_VECTORS] = {"holds vectors in brackets", "hold vectors in brackets"},
	    [IS_EMPTY] = {"is empty", "are empty"},
	    [IS_PAST_THE_ROWS] = {"is past the end of every row", "are past the end of every row"},
	};
	Pool *scratch = fields->scratch;
	Buffer pairs = {.pool = scratch};
	NameList names = {0};
	for (size_t i = 0; i < left_out->count; i++) {
		size_t c = left_out->columns[i];
		column_add_pair(&pairs, fields->columns, c, "-");
		if (fields->columns->items[c].unnamed)
			names_add(&names, pool_printf(scratch, "%zu", c + 1));
		else
			names_add(&names, pool_printf(scratch, "'%s'", column_name(fields->columns, c)));
	}
	bool is_one = left_out->count == 1;
	/* Without a name, or a cell, the header may have slipped against the rows. */
	Level level = reason == HAS_NO_NAME || reason == IS_PAST_THE_ROWS ? LEVEL_WARNING : LEVEL_NOTE;
	diag_report(
	    fields->reader->diag, level, (Place){.file = fields->reader->file, .line = left_out->line},
	    "column%s %s %s, so %s left out\n  to confirm, add %s%s", plural(left_out->count),
	    phrases_text(scratch, &names), is_one ? words[reason].one : words[reason].several,
	    is_one ? "it is" : "they are", pairs_option(&pairs), way_to_keep(fields, reason, left_out));
}

bool fields_finish(Fields *fields, size_t row_count)
{
	LeftOut left_out[REASONS] = {{0}};
	size_t longest_row = head_longest_row(fields->head);
	bool has_values = false;
	for (size_t c = 0; c < fields->columns->count; c++) {
		Column *column = &fields->columns->items[c];
		const Tally *bad = &column->bad;
		size_t numbers = row_count - column->missing.count - bad->count;
		if (!check_column(fields, c, numbers))
			return false;
		if (column->cell_unit && !column->is_fixed)
			column->name.unit = column->cell_unit;
		if (column->stray.count)
			leave_out(fields, &left_out[HAS_NO_NAME], c, column->stray.line);
		else if (bad->count)
			leave_out(fields, &left_out[cell_is_vector(bad->cell) ? HAS_VECTORS : HAS_TEXT], c,
			          bad->line);
		else if (!numbers)
			leave_out(fields, &left_out[c < longest_row ? IS_EMPTY : IS_PAST_THE_ROWS], c,
			          column->missing.line);
		has_values |= column->name.role == ROLE_VALUE;
	}
	for (Reason reason = HAS_NO_NAME; reason < REASONS; reason++)
		if (left_out[reason].count)
			report_left_out(fields, reason, &left_out[reason]);
	if (!has_values)
		return reader_error(fields->reader, fields->head->data[0].line,
		                    "the table has no column of numbers; check its separators, or name its "
		                    "columns with --columns");
	return true;
}
