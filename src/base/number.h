/* Decimal numbers to and from text: libc's results, without its cost or its locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/arith.h"
#include "base/buffer.h"
#include "base/str.h"

#include <stdint.h>
#include <string.h>

enum {
	NUMBER_EXACT_POWERS = 23, /* a double holds 1e0 to 1e22 exactly */
	NUMBER_EXACT_DIGITS = 15, /* and any whole number this long */
	NUMBER_MAX_DECIMALS = 9,
	NUMBER_MAX_CHARS = 64 /* of a formatted number that a float can hold */
};

extern const double number_powers[NUMBER_EXACT_POWERS];

const char *number_scan_long(const char *text, char mark, double *value);

/* Appends the digits at `c` to a number, which may wrap, and returns where they stop. */
static inline const char *number_add_digits(const char *c, uint64_t *number)
{
	for (uint64_t digit; (digit = (uint64_t)*c - '0') < 10; c++)
		*number = *number * 10 + digit;
	return c;
}

/* The fast path of number_scan. It reads only a short number, and stops before any exponent. */
static inline const char *number_scan_short(const char *text, char mark, double *value)
{
	uint64_t digits = 0;
	const char *first = text + (*text == '-'), *point = number_add_digits(first, &digits);
	const char *c = *point == mark ? number_add_digits(point + 1, &digits) : point;
	if (point == first || c - first > NUMBER_EXACT_DIGITS)
		return NULL;
	/* Both numbers are exact, so the one division rounds correctly. */
	double size = (double)(int64_t)digits;
	if (c > point)
		size /= number_powers[c - point - 1];
	*value = first == text ? size : -size;
	return c;
}

/* Reads a number such as -12.5e3, with `mark` for its decimal point, as strtod would round it.
 * Returns its end, or NULL if there is no number or it is too large for a double. */
static inline const char *number_scan(const char *text, char mark, double *value)
{
	const char *end = number_scan_short(text, mark, value);
	return end && (*end | 0x20) != 'e' ? end : number_scan_long(text, mark, value);
}

/* Reads the whole of `text` as a number or a ratio such as 1024/720. */
bool number_parse_ratio(const char *text, double *value);

/* Orders doubles for qsort. */
int number_compare(const void *a, const void *b);

double number_settle_half(double value, int decimals);

/* `value` in whole units of its last decimal, rounded as printf would round it. */
static inline double number_to_units(double value, int decimals)
{
	double scaled = value * number_powers[decimals], units = rint(scaled);
	return fabs(scaled - units) == 0.5 ? number_settle_half(value, decimals) : units;
}

/* The two halves of number_format_back, which is inline for the sake of long tables. */
char *number_format_huge(char *end, double size, int decimals);

static inline char *number_format_digits(char *end, uint64_t digits, int decimals)
{
	static const char pairs[] = "00010203040506070809101112131415161718192021222324"
	                            "25262728293031323334353637383940414243444546474849"
	                            "50515253545556575859606162636465666768697071727374"
	                            "75767778798081828384858687888990919293949596979899";
	for (int left = decimals; left > 1; left -= 2, digits /= 100)
		memcpy(end -= 2, &pairs[2 * (digits % 100)], 2);
	if (decimals & 1) {
		*--end = (char)('0' + digits % 10);
		digits /= 10;
	}
	if (decimals)
		*--end = '.';
	for (; digits > 9; digits /= 10)
		*--end = (char)('0' + digits % 10);
	*--end = (char)('0' + digits);
	return end;
}

/* Writes whole `units` of the last decimal so that the text stops just before `end`, and returns
 * where it starts. Zero has no sign. */
static inline char *number_format_back(char *end, double units, int decimals)
{
	double size = fabs(units);
	char *start = size < 0x1p63 ? number_format_digits(end, (uint64_t)(int64_t)size, decimals)
	                            : number_format_huge(end, size, decimals);
	if (units < 0)
		*--start = '-';
	return start;
}

void number_put_units(Buffer *out, double units, int decimals);

/* Appends `value` with exactly, or with at most, this many decimals. */
void number_put(Buffer *out, double value, int decimals);
void number_put_short(Buffer *out, double value, int decimals);

#endif
