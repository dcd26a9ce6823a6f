/* Numbers as people and spreadsheets write them: 1.234,5 and 1 234.5, 12 px, 00:00:01:15. */
#ifndef READ_TEXT_NUMERAL_H
#define READ_TEXT_NUMERAL_H

#include "model/rate.h"

/* Which decimal marks the rest of a file shows, as a set. MARK_FORCED is from an option. */
enum { MARK_POINT = 1, MARK_COMMA = 2, MARK_FORCED = 4 };

unsigned marks_forced(char decimal_mark);

typedef enum {
	NUMERAL_TEXT,
	NUMERAL_MISSING, /* empty, NaN and the like */
	NUMERAL_NUMBER,
	NUMERAL_AMBIGUOUS, /* 1,200 with nothing to settle it; the value takes the mark as decimal */
	NUMERAL_TOO_LARGE,
	NUMERAL_TIMECODE, /* 00:00:01:15 and the like, which only a clock column reads */
} NumeralKind;

typedef enum {
	UNIT_OTHER,
	UNIT_TIME,
	UNIT_FRAMES,
	UNIT_DEGREES,
	UNIT_RADIANS,
	UNIT_PERCENT,
	UNIT_RATE /* such as m/s */
} UnitKind;

typedef struct {
	const char *spellings;
	UnitKind kind;
	double seconds;
} Unit;

typedef struct {
	NumeralKind kind;
	double value;
	unsigned mark;     /* the decimal mark that this numeral proves, or 0 */
	unsigned grouping; /* the mark that it repeats to group thousands, as in 1.334.567, or 0 */
	const Unit *unit;  /* written after it, or NULL */
} Numeral;

/* The text has no blanks at its ends. */
Numeral numeral_read(const char *text, unsigned marks);

static inline bool numeral_has_digits(Numeral numeral)
{
	return numeral.kind >= NUMERAL_NUMBER;
}

/* This ends a message about a number such as 1,200. */
#define DECIMAL_MARK_REMEDY \
	"\n  say which mark starts the decimals: --decimal-mark comma or --decimal-mark point"

/* Why a numeral is no plain number, and the way out, to follow the quoted text in a message. */
const char *numeral_fault(Numeral numeral);

const Unit *unit_named(const char *word);

#endif
