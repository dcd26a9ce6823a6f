/* The fast paths for short numbers: eight characters at a time, in one 64-bit word whose lowest
 * byte is the first character. Each gives exactly what its plain twin in number.h gives. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include "base/number.h"

#include <string.h>

/* Each function may touch this many bytes past the number. */
enum { DIGITS_SLACK_BYTES = 16 };

#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

#define DIGITS_EACH(byte) (0x0101010101010101U * (uint64_t)(byte))

static inline uint64_t digits_load(const char *text)
{
	uint64_t word;
	memcpy(&word, text, sizeof word);
	return word ^ DIGITS_EACH('0');
}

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

/* number_scan, for text that has slack after it. */
static inline const char *digits_scan(const char *text, char mark, double *value)
{
	const char *first = text + (*text == '-');
	/* The z of a flat point. */
	if (text[0] == '0' && text[1] == '\t') {
		*value = 0;
		return text + 1;
	}
	uint64_t word = digits_load(first), stops = digits_stops(word);
	if (!stops || (stops & 0x80))
		return number_scan_long(text, mark, value);
	int whole = __builtin_ctzll(stops) / 8, count = whole;
	const char *end = first + whole;
	if (*end == mark) {
		uint64_t before = ((uint64_t)1 << 8 * whole) - 1;
		word = (word & before) | (digits_load(first + 1) & ~before);
		stops = digits_stops(word);
		if (!stops)
			return number_scan(text, mark, value);
		count = __builtin_ctzll(stops) / 8;
		end = first + count + 1;
	}
	if ((*end | 0x20) == 'e')
		return number_scan_long(text, mark, value);
	double size = digits_value(word << (64 - 8 * count)) / number_powers[count - whole];
	*value = first == text ? size : -size;
	return end;
}

/* Reads a cell of known length that is all one number, of up to eight characters after its sign.
 * False for any other. Nothing branches on the digits. */
static inline bool digits_read_cell(const char *text, size_t length, char mark, double *value)
{
	if (length == 1 && is_digit(*text)) {
		*value = *text - '0';
		return true;
	}
	size_t minus = *text == '-';
	length -= minus;
	if (length - 1 >= 8)
		return false;
	/* To the top of the word, with zeros before it. */
	uint64_t word = digits_load(text + minus) << (64 - 8 * length), stops = digits_stops(word);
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

/* Writes what number_format_back would, right-aligned in `width` characters, which must be enough.
 * False, with nothing written, for a number that is too long. */
static inline bool digits_format(char *out, size_t width, double units, int decimals)
{
	size_t whole = width - (size_t)decimals - (decimals > 0);
	if (!(fabs(units) < 1e8) || decimals > 7 || whole > 8)
		return false;
	uint64_t size = (uint64_t)(int64_t)fabs(units);
	/* The number to fours, fours to pairs, pairs to digits; each division is a multiplication. */
	uint64_t word = size / 10000 | size % 10000 << 32;
	uint64_t high = (word * 10486 >> 20) & 0x0000007F0000007FU;
	word = high | (word - high * 100) << 16;
	high = (word * 103 >> 10) & 0x000F000F000F000FU;
	word = high | (word - high * 10) << 8;

	uint64_t left = word << 8 * decimals;
	int blanks = __builtin_ctzll(left | (uint64_t)1 << 56) & ~7;
	left |= DIGITS_EACH(' ') | DIGITS_EACH('0') << blanks;
	left |= (uint64_t)(units < 0) * '-' << blanks >> 8;
	left >>= 64 - 8 * whole;
	memcpy(out, &left, sizeof left);
	if (decimals) {
		uint64_t right = (word | DIGITS_EACH('0')) >> (64 - 8 * decimals) << 8 | '.';
		memcpy(out + whole, &right, sizeof right);
	}
	return true;
}

#else
#define digits_scan number_scan
#define digits_read_cell(text, length, mark, value) false
#define digits_format(out, width, units, decimals) false
#endif

#endif
