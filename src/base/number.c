#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER_CHARS = 1100 };

const double number_powers[NUMBER_EXACT_POWERS] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* strtod sees only a copy of the sign, digits and exponent, or it would also take "inf" and hex. */
const char *number_scan_long(const char *text, char mark, double *value)
{
	char copy[LONGEST_NUMBER_CHARS + 2], *end;
	size_t length = 0;
	for (; length <= LONGEST_NUMBER_CHARS; length++) {
		char c = text[length];
		if (c != mark && !isdigit(c) && c != '-' && c != '+' && c != 'e' && c != 'E')
			break;
		copy[length] = (char)(c == mark ? '.' : c);
	}
	copy[length] = '\0';
	double number = strtod(copy, &end);
	if (end == copy || end - copy > LONGEST_NUMBER_CHARS)
		return NULL;
	*value = number;
	return isfinite(number) ? text + (end - copy) : NULL;
}

bool number_parse_ratio(const char *text, double *value)
{
	double divisor = 1;
	const char *end = number_scan(str_skip_blanks(text), '.', value);
	if (end && *end == '/')
		end = number_scan(end + 1, '.', &divisor);
	if (!end || *str_skip_blanks(end) || divisor == 0)
		return false;
	*value /= divisor;
	return isfinite(*value);
}

int number_compare(const void *a, const void *b)
{
	double first = *(const double *)a, second = *(const double *)b;
	return (first > second) - (first < second);
}

static double high_half(double value)
{
	double spread = value * (0x1p27 + 1);
	return spread - (spread - value);
}

/* The rounded product lies on a half. Dekker's method finds which side the true one lies on. A
 * power of ten up to 1e9 has under 26 significant bits, so only `value` needs splitting. */
double number_settle_half(double value, int decimals)
{
	double power = number_powers[decimals], scaled = value * power, high = high_half(value);
	double lost = (high * power - scaled) + (value - high) * power;
	return lost == 0 ? rint(scaled) : scaled + copysign(0.5, lost);
}

char *number_format_huge(char *end, double size, int decimals)
{
	char digits[NUMBER_MAX_CHARS - 2];
	snprintf(digits, sizeof digits, "%.0f", size);
	for (size_t left = strlen(digits); left; left--) {
		*--end = digits[left - 1];
		if (--decimals == 0)
			*--end = '.';
	}
	return end;
}

void number_put_units(Buffer *out, double units, int decimals)
{
	char text[NUMBER_MAX_CHARS], *end = text + sizeof text;
	char *start = number_format_back(end, units, decimals);
	buffer_write(out, start, (size_t)(end - start));
}

void number_put(Buffer *out, double value, int decimals)
{
	number_put_units(out, number_to_units(value, decimals), decimals);
}

void number_put_short(Buffer *out, double value, int decimals)
{
	number_put(out, value, decimals);
	if (decimals == 0)
		return;
	while (out->bytes[out->size - 1] == '0')
		out->size--;
	out->size -= out->bytes[out->size - 1] == '.';
}
