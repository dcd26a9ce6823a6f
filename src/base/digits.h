/* The fast path for a CSV's short cells. It gives exactly what number_scan gives. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include "base/number.h"

/* A double holds this many digits, and their power of ten, exactly, so one division
 * rounds right. */
enum { DIGITS_EXACT = 15 };

/* Reads a cell of known length that is all one short number with no exponent. False for any other.
 * libcsv has just stored the cell byte by byte, so reading it that way is faster than by words. */
static inline bool digits_read_cell(const char *text, size_t length, char mark, double *value)
{
	const char *c = text, *end = text + length, *fraction = end;
	int64_t sum = 0;
	if (length == 0 || length > DIGITS_EXACT || (unsigned)(end[-1] - '0') > 9)
		return false;
	for (c += *c == '-'; c < end; c++) {
		unsigned digit = (unsigned)(*c - '0');
		if (digit <= 9)
			sum = sum * 10 + digit;
		else if (*c == mark && fraction == end)
			fraction = c + 1;
		else
			return false;
	}
	double size = fraction == end ? (double)sum : (double)sum / number_powers[end - fraction];
	*value = *text == '-' ? -size : size;
	return true;
}

#endif
