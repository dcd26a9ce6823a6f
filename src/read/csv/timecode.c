#include "read/csv/timecode.h"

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

static bool parse(const char *text, Timecode *code)
{
	char mark = strchr(text, ',') ? ',' : '.';
	*code = (Timecode){.has_fraction = strchr(text, mark), .drops = strchr(text, ';')};
	for (const char *c = text; c; c = *c ? c + 1 : NULL) {
		memmove(code->fields, code->fields + 1, LAST * sizeof(double));
		code->last_digits = strspn(c, "0123456789");
		c = number_scan(c, mark, &code->fields[LAST]);
		if (!c || ++code->count > FIELDS || (*c && !strchr(":;", *c)))
			return false;
	}
	return code->count > 1;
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
	double highest; /* last field */
	double step;    /* of the last field within a second; NaN if it varies */
	double
	    rollover; /* the count at which a new second begins, going by that step; NaN if it varies */
	size_t steps;
	bool has_fraction;
} Survey;

static void agree(double *agreed, double value)
{
	*agreed = *agreed == 0 || *agreed == value ? value : (double)NAN;
}

static Survey survey(const Head *head, size_t c)
{
	Survey seen = {0};
	Timecode code, above = {0};
	double jump = 0;
	for (const Row *row = head->data; row < head->data + head->data_count; row++) {
		if (!parse(row_cell(row, c), &code))
			continue;
		double seconds = whole_seconds(&code) - whole_seconds(&above),
		       change = floor(code.fields[LAST]) - floor(above.fields[LAST]);
		if (!above.count)
			seen = (Survey){.first = code, .line = row->line};
		else if (seconds == 0 && change > 0 && ++seen.steps)
			agree(&seen.step, change);
		else if (seconds == 1 && (code.fields[SECONDS] > 0 || !code.drops))
			agree(&jump, change < 0 ? change : (double)NAN);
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

void timecode_settle(Reader *reader, const Head *head, Columns *columns, size_t c)
{
	Column *column = &columns->items[c];
	Survey seen = survey(head, c);
	Rate rate = reader->options->source_rate;
	double nominal = rate.num ? round_away(rate_fps(rate)) : 0;
	bool says_ms = column->name.unit == unit_named("ms"),
	     says_frames = column->is_given && column->name.role == ROLE_FRAME;
	if (!seen.first.count)
		return;
	if (seen.first.count < FIELDS) {
		/* Python prints 0:00:00 with no fraction, and then 0:00:00.040000. */
		column->last_field = seen.has_fraction   ? LAST_IS_SECONDS
		                     : !column->is_given ? LAST_IS_UNKNOWN
		                     : says_frames       ? LAST_IS_FRAMES
		                                         : LAST_IS_SECONDS;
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

const char *timecode_read(Reader *reader, const Columns *columns, size_t c, const char *cell,
                          double *value)
{
	const Column *column = &columns->items[c];
	Rate rate = reader->options->source_rate;
	bool as_frames = column->name.role == ROLE_FRAME;
	Timecode code;
	if (!parse(cell, &code))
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
	*value *= as_frames && last != LAST_IS_FRAMES ? rate_fps(rate) : 1;
	return NULL;
}
