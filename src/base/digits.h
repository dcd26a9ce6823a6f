/* The fast path for a CSV's short cells. It gives exactly what number_scan gives. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include "base/number.h"

/* Adds the digits from `c` on to a number, and returns where they stop. */
static inline const char *digits_add(const char *c, const char *end, uint64_t *number)
{
	for (uint64_t digit; c < end && (digit = (uint64_t)*c - '0') <= 9; c++)
		*number = *number * 10 + digit;
	return c;
}

/* Reads a cell of known length that is all one short number with no exponent. False for any other.
 * libcsv has just stored the cell byte by byte, and a load of a whole word would wait for that. */
static inline bool digits_read_cell(const char *text, size_t length, char mark, double *value)
{
	if (length == 0 || length > NUMBER_EXACT_DIGITS)
		return false;
	uint64_t digits = 0;
	const char *first = text + (*text == '-'), *end = text + length;
	const char *point = digits_add(first, end, &digits);
	if (point == first ||
	    (point < end && (*point != mark || digits_add(point + 1, end, &digits) < end)))
		return false;
	/* Both numbers are exact, so the one division rounds correctly. */
	double size = (double)(int64_t)digits;
	if (point < end)
		size /= number_powers[end - point - 1];
	*value = first == text ? size : -size;
	return true;
}

#endif
