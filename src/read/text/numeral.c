#include "read/text/numeral.h"

#include <string.h>

enum { MAX_GROUPED_CHARS = 64, GROUP_DIGITS = 3 };

static const char digits[] = "0123456789";

unsigned marks_forced(char decimal_mark)
{
	if (!decimal_mark)
		return 0;
	return MARK_FORCED | (decimal_mark == ',' ? MARK_COMMA : MARK_POINT);
}

const Unit *unit_named(const char *word)
{
	static const Unit units[] = {
	    {"s|sec|secs|second|seconds|sekunden|secondes|segundos", UNIT_TIME, 1},
	    {"ms|msec|msecs|millis|millisec|millisecs|millisecond|milliseconds", UNIT_TIME, 1e-3},
	    {"us|\xC2\xB5s|\xCE\xBCs|usec|usecs|\xC2\xB5sec|\xCE\xBCsec|micros|microsec|microsecond|"
	     "microseconds",
	     UNIT_TIME, 1e-6},
	    {"ns|nsec|nanos|nanoseconds", UNIT_TIME, 1e-9},
	    {"min|minute|minutes", UNIT_TIME, 60},
	    {"frame|frames|fr", UNIT_FRAMES, 0},
	    {"deg|degree|degrees|\xC2\xB0", UNIT_DEGREES, 0},
	    {"rad|radian|radians", UNIT_RADIANS, 0},
	    {"%|percent|pct", UNIT_PERCENT, 0},
	    {"px|pix|pixel|pixels", UNIT_OTHER, 0},
	    {"mm|millimeters|millimetres", UNIT_OTHER, 0},
	    {"cm|centimeters|centimetres", UNIT_OTHER, 0},
	    {"m|meter|meters|metre|metres", UNIT_OTHER, 0},
	    {"in|inch|inches", UNIT_OTHER, 0},
	    {"ft|feet", UNIT_OTHER, 0},
	    {"pt|units", UNIT_OTHER, 0},
	    {"m/s|mm/s|cm/s|px/s|deg/s|rad/s|m/s2|m/s^2", UNIT_RATE, 0},
	};
	/* Most of the names in a very wide table are numbered, and no unit is. */
	if (strpbrk(word, digits) && !strchr(word, '/'))
		return NULL;
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (str_among(word, units[i].spellings))
			return &units[i];
	return NULL;
}

/* Whether the text up to `end` is digits in groups of three, as in 12,345,678. */
static bool is_grouped(const char *text, const char *end)
{
	size_t lead = strspn(text, digits);
	if (lead == 0 || lead > GROUP_DIGITS || *text == '0')
		return false;
	const char *c = text + lead;
	for (char separator = *c; c < end; c += 1 + GROUP_DIGITS)
		if (*c != separator || strspn(c + 1, digits) != GROUP_DIGITS)
			return false;
	return true;
}

static unsigned mark_of(char c)
{
	return c == ',' ? MARK_COMMA : MARK_POINT;
}

/* Finds the decimal mark in digits and separators, or gives `end` for none. */
static const char *find_mark(const char *text, const char *end, unsigned marks, Numeral *numeral)
{
	const char *first = text + strspn(text, digits), *last = end;
	while (last > first && isdigit(last[-1]))
		last--;
	if (last == first || !strchr(".,", last[-1]))
		return end;
	last--;
	unsigned own = mark_of(*last), other = own ^ (MARK_POINT | MARK_COMMA);
	if (first < last && *first == *last) {
		numeral->mark = other;
		numeral->grouping = own;
		return end;
	}
	if (first < last || !is_grouped(text, end) || tolower(*end) == 'e') {
		numeral->mark = own;
		return last;
	}
	if ((marks & (own | other)) == other)
		return end;
	if ((marks & other) || (!marks && own == MARK_COMMA))
		numeral->kind = NUMERAL_AMBIGUOUS;
	return last;
}

/* "0:01.5", "00:00:01;15" or "0;00;01;15". Any other "1;2" is two numbers. */
static bool is_timecode(const char *text)
{
	const char *colon = text + strspn(text, digits), *mark = strpbrk(text, ".,");
	if (colon == text || (*colon != ':' && *colon != ';') || !isdigit(colon[1]))
		return false;
	if (text[strspn(text, "0123456789:;.,")] || (mark && strpbrk(mark + 1, ".,")))
		return false;
	if (*colon == ':' || strlen(text) == strlen("00;00;00;00"))
		return true;
	return colon - text <= 2 && strlen(colon) == strlen(";00;00;00") && colon[3] == ';' &&
	       colon[6] == ';';
}

/* Reads the digits that end at `end`, and any exponent, into `numeral`. Returns what follows. */
static const char *read_value(const char *text, const char *start, const char *end,
                              const char *mark, Numeral *numeral)
{
	char decimal = (char)(mark < end ? *mark : '.'), plain[MAX_GROUPED_CHARS + 1];
	if (start + strspn(start, digits) == mark) {
		const char *rest = number_scan(text, decimal, &numeral->value);
		if (rest)
			return rest;
		numeral->kind = NUMERAL_TOO_LARGE;
		return "";
	}
	if (!is_grouped(start, mark) || end - text > MAX_GROUPED_CHARS)
		return text;
	size_t length = 0;
	for (const char *c = text; c < end; c++)
		if (c < start || c == mark || isdigit(*c))
			plain[length++] = *c;
	plain[length] = '\0';
	number_scan_long(plain, decimal, &numeral->value);
	return end;
}

Numeral numeral_read(const char *text, unsigned marks)
{
	const char *start = text + (*text == '-' || *text == '+'), *end = start;
	if (!isdigit(*start) && !(*start && strchr(".,", *start) && isdigit(start[1]))) {
		bool is_missing =
		    !*text || str_among(text, "nan|-nan|na|n/a|#n/a|#nv|#n/b|#n/d|null|none|-|--");
		return (Numeral){.kind = is_missing ? NUMERAL_MISSING : NUMERAL_TEXT};
	}
	if (is_timecode(text))
		return (Numeral){.kind = NUMERAL_TIMECODE};
	while (isdigit(*end) || (*end && strchr(".,' ", *end) && isdigit(end[1])))
		end++;
	Numeral numeral = {.kind = NUMERAL_NUMBER};
	const char *mark = find_mark(start, end, marks, &numeral);
	const char *rest = str_skip_blanks(read_value(text, start, end, mark, &numeral));
	numeral.unit = *rest ? unit_named(rest) : NULL;
	if ((*rest && !numeral.unit) || ((marks & MARK_FORCED) && (numeral.mark & ~marks)))
		return (Numeral){.kind = NUMERAL_TEXT};
	return numeral;
}

const char *numeral_fault(Numeral numeral)
{
	switch (numeral.kind) {
	case NUMERAL_AMBIGUOUS:
		return "is ambiguous: it may have decimals, or be a number in "
		       "thousands" DECIMAL_MARK_REMEDY;
	case NUMERAL_TOO_LARGE:
		return "is too large a number; correct it";
	case NUMERAL_TIMECODE:
		return "is a time, not a value; correct it";
	default:
		return "is not a number; correct it";
	}
}
