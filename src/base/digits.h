/* The fast path for a CSV's short cells: eight characters at a time, in one 64-bit word whose
 * lowest byte is the first character. It gives exactly what number_scan gives. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include "base/number.h"

#include <string.h>

/* It may read this many bytes past the start of the cell. */
enum { DIGITS_SLACK_BYTES = 16 };

#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

#define DIGITS_EACH(byte) (0x0101010101010101U * (uint64_t)(byte))

/* The top bit of each byte that is no digit; exact up to the first such byte. */
static inline uint64_t digits_stops(uint64_t word)
{
	return (word | (word + DIGITS_EACH(0x80 - 10))) & DIGITS_EACH(0x80);
}

/* Digits to pairs, pairs to fours, fours to the number. */
static inline double digits_value(uint64_t word)
{
	word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
	word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
	return (int32_t)(word * 10000 + (word >> 32));
}

/* Reads a cell of known length that is all one number, of up to eight characters after its sign.
 * False for any other. Nothing branches on the digits. */
static inline bool digits_read_cell(const char *text, size_t length, char mark, double *value)
{
	if (length == 1 && isdigit(*text)) {
		*value = *text - '0';
		return true;
	}
	size_t minus = *text == '-';
	length -= minus;
	if (length - 1 >= 8)
		return false;
	/* Shift the digits to the top of the word, which leaves zeros before them. */
	uint64_t word;
	memcpy(&word, text + minus, sizeof word);
	word = (word ^ DIGITS_EACH('0')) << (64 - 8 * length);
	uint64_t stops = digits_stops(word);
	double size = 0;
	if (!stops) {
		size = digits_value(word);
	} else {
		int at = __builtin_ctzll(stops) - 7;
		if ((char)((word >> at) ^ '0') != mark || length == 1)
			return false;
		uint64_t before = ((uint64_t)1 << at) - 1;
		word = (word & before) << 8 | (word & ~before << 8);
		if (digits_stops(word))
			return false;
		size = digits_value(word) / number_powers[7 - (unsigned)at / 8];
	}
	*value = minus ? -size : size;
	return true;
}

#else
#define digits_read_cell(text, length, mark, value) false
#endif

#endif
