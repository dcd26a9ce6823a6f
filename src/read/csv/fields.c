#include "read/csv/fields.h"

#include <string.h>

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
	double nominal = round_away(fps), minutes = code->fields[HOURS] * 60 + code->fields[MINUTES];
	bool drops = code->drops && nominal != fps && nominal == 30 * round_away(nominal / 30);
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
	if (count < round_away(fps) && count > seen->highest && seen->steps > 1 &&
	    (is_usual || seen->step == 1))
		reader_note(reader, seen->line,
		            "the frames of '%.40s' start again at %g, but are counted at %g fps, which "
		            "leaves a gap in every second; if that is wrong, give --source-fps %g instead",
		            label, count, fps, count);
	else if (seen->first.drops && (fps == 30 || fps == 60))
		reader_note(reader, seen->line,
		            "the semicolon in '%.40s' marks drop-frame timecode, but no frames are dropped "
		            "at %g fps; for drop-frame give --source-fps %.2f instead",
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
		reader_note(
		    reader, head->data[0].line,
		    "the last two digits of '%.40s' stay below %g, as frames do, but are read as "
		    "hundredths of a second; confirm with %s, or for frames write a colon before them",
		    columns->items[c].label, nominal, column_option(columns, c, "time"));
}

/* Judges from the first rows what the last field of a column's timecodes counts. */
static void settle_timecodes(Reader *reader, const Head *head, Columns *columns, size_t c)
{
	Column *column = &columns->items[c];
	Survey seen = survey_timecodes(head, c);
	Rate rate = reader->options->source_rate;
	double nominal = rate.num ? round_away(rate_fps(rate)) : 0;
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
		reader_note(reader, seen.line,
		            "the last three digits of '%.40s' are read as %s; settle it with %s for "
		            "milliseconds, or %s",
		            column->label, is_ms ? "milliseconds" : "frames",
		            column_option(columns, c, "ms"), column_option(columns, c, "frame"));
	else if (!is_ms && rate.num)
		doubt_the_rate(reader, &seen, column->label, rate_fps(rate));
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
		return "is no timecode; write it as hours:minutes:seconds:frames";
	LastField last = column->last_field;
	if (code.count == FIELDS && last != LAST_IS_MS)
		last = LAST_IS_FRAMES;
	else if (code.count < FIELDS && code.has_fraction)
		last = LAST_IS_SECONDS;
	if (last == LAST_IS_UNKNOWN)
		return pool_printf(reader->pool,
		                   "is a timecode that may end in seconds or in frames; give %s for "
		                   "seconds, or %s and --source-fps",
		                   column_option(columns, c, "time"), column_option(columns, c, "frame"));
	if (!rate.num && (last == LAST_IS_FRAMES || as_frames))
		return "is a timecode, which needs the frame rate; give it with --source-fps, or 100 if it "
		       "ends in hundredths";
	if (last == LAST_IS_FRAMES && code.fields[LAST] >= round_away(rate_fps(rate)))
		return "counts more frames than a second has; check --source-fps, which is 100 if it ends "
		       "in hundredths";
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

#define VECTOR_FAULT "is a vector in brackets; " VECTOR_REMEDY

static void tally(Fields *fields, Tally *tally, size_t line, const char *cell, const char *fault)
{
	if (tally->count++ == 0) {
		tally->line = line;
		tally->what =
		    pool_printf(fields->scratch, "'%.*s'%s%s", (int)min_of((double)strcspn(cell, "\n"), 40),
		                cell, *fault ? " " : "", fault);
	}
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
				    "reading '%s' as %g, though its mark may be a thousands "
				    "separator; settle it with --decimal-mark comma or --decimal-mark point",
				    cell, numeral.value);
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
		tally(fields, &column->with_unit, line, cell, "");
	else if (numeral.unit)
		numeral.kind = NUMERAL_TEXT;
	return numeral;
}

/* "2024-01-01 10:00:00", "1/2/2024" or "0 days 00:00:01". */
static bool is_date(const char *cell)
{
	static const char digits[] = "0123456789";
	const char *mark = cell + strspn(cell, digits);
	if (mark == cell)
		return false;
	if (str_after(mark, " day"))
		return true;
	return *mark && strchr("-/.", *mark) && isdigit(mark[1]) &&
	       mark[1 + strspn(mark + 1, digits)] == *mark;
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
		                    "this row has no %s; fill it in, or remove the row", column->label);
	if (numeral.kind == NUMERAL_TEXT && is_date(cell))
		return reader_error(fields->reader, line,
		                    "in %s, '%.40s' has a date or a count of days, which keybake does not "
		                    "read; convert the column to seconds",
		                    column->label, cell);
	return !fault ||
	       reader_error(fields->reader, line, "in %s, '%.40s' %s%s", column->label, cell, fault,
	                    numeral.kind == NUMERAL_TEXT
	                        ? pool_printf(fields->scratch, ", or skip the column with %s",
	                                      column_option(fields->columns, c, "-"))
	                        : "");
}

bool fields_read(Fields *fields, size_t c, const char *cell, size_t line)
{
	Column *column = &fields->columns->items[c];
	if (role_is_clock(column->name.role))
		return read_clock(fields, c, cell, line);
	if (column->unnamed && numeral_has_digits(numeral_read(cell, 0)))
		tally(fields, &column->stray, line, cell, "");
	if (column->name.role != ROLE_VALUE)
		return true;
	Numeral numeral = read_numeral(fields, c, cell, line);
	fields->numbers[c] = numeral.kind == NUMERAL_NUMBER ? numeral.value : (double)NAN;
	if (numeral.kind == NUMERAL_AMBIGUOUS)
		return reader_error(fields->reader, line, "in %s, '%s' %s", column->label, cell,
		                    numeral_fault(numeral));
	/* A spreadsheet that expects decimal commas turns 1.334567 into 1.334.567, and leaves 0.5. */
	if ((numeral.grouping & column->marks) || (numeral.mark & column->grouping))
		return reader_error(fields->reader, line,
		                    "in %s, '%.40s' uses the same mark otherwise than other cells: here "
		                    "%s; a spreadsheet has probably damaged the column, so export it again",
		                    column->label, cell,
		                    numeral.grouping
		                        ? "it separates thousands, and there it is a decimal mark"
		                        : "it is a decimal mark, and there it separates thousands");
	column->grouping |= numeral.grouping;
	if (numeral.kind == NUMERAL_MISSING)
		tally(fields, &column->missing, line, cell, "");
	else if (numeral.kind != NUMERAL_NUMBER)
		tally(fields, &column->bad, line, cell,
		      column->bad.count == 0 && cell_is_vector(cell) ? VECTOR_FAULT
		                                                     : numeral_fault(numeral));
	column->required |= numeral.kind == NUMERAL_TOO_LARGE;
	return true;
}

/* What else a column of text may be in a table with no clock: ids, as in A, B, A, B; or under a
 * header such as "curve,f1,f2,f3", the names of curves. */
static const char *other_use(const Fields *fields, size_t c)
{
	const Columns *columns = fields->columns;
	const char *last = columns->items[columns->count - 1].label;
	if (str_among(columns->items[c].label, EVENT_NAMES))
		return ", or store it with --events";
	if (columns_have_clock(columns) || columns->id != NO_COLUMN)
		return "";
	if (head_repeats(fields->scratch, fields->head, c, NO_COLUMN, NO_COLUMN))
		return fields->columns->items[c].missing.count
		           ? ""
		           : pool_printf(fields->scratch,
		                         ", or if each name has a path of its own, give %s",
		                         column_option(columns, c, "id"));
	return c == 0 && columns->count > 3 && *last && isdigit(last[strlen(last) - 1])
	           ? ", or if each row is a curve, transpose the table"
	           : "";
}

static bool settle_column(Fields *fields, size_t c, size_t row_count)
{
	Column *column = &fields->columns->items[c];
	Reader *reader = fields->reader;
	const char *label = column->label;
	size_t numbers = row_count - column->missing.count - column->bad.count;
	if (column->stray.count)
		reader_warn(
		    reader, column->stray.line,
		    "%s is in a column with no name, which is left out; confirm with %s, or name "
		    "it, as with %s",
		    column->stray.what, column_option(fields->columns, c, "-"),
		    column_option(fields->columns, c,
		                  columns_clock(fields->columns) == NO_COLUMN && head_rises(fields->head, c)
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
		            column_option(fields->columns, c, "-"),
		            is_vector           ? ". " VECTOR_REMEDY
		            : column->bad.count ? other_use(fields, c)
		                                : "");
		column->name.role = ROLE_SKIP;
	}
	return true;
}

bool fields_finish(Fields *fields, size_t row_count)
{
	bool has_values = false;
	for (size_t c = 0; c < fields->columns->count; c++) {
		if (!settle_column(fields, c, row_count))
			return false;
		has_values |= fields->columns->items[c].name.role == ROLE_VALUE;
	}
	if (!has_values)
		return reader_error(fields->reader, fields->head->data[0].line,
		                    "the table has no column of numbers; check its "
		                    "separators, or name its columns with --columns");
	return true;
}
