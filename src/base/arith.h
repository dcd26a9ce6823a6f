/* fmin, fmax, rint, round and ldexp, for numbers that are not NaN. A compiler has to call libm for
 * those; these it can put into a loop, and a short run then never loads the library. */
#ifndef BASE_ARITH_H
#define BASE_ARITH_H

#include <float.h>
#include <math.h>
#include <stdint.h>

/* All of keybake's arithmetic relies on each result being rounded to a double, in the order that
 * it is written. The x87 unit keeps more bits, so round_even would not round at all. */
#if FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0 || (defined(__i386__) && !defined(__SSE2_MATH__))
#error "excess precision would give wrong numbers; on x86, compile with -msse2 -mfpmath=sse"
#endif
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "fast math would give wrong numbers; compile without -Ofast, -ffast-math and its parts"
#endif

static inline double min_of(double a, double b)
{
	return a < b ? a : b;
}

static inline double max_of(double a, double b)
{
	return a > b ? a : b;
}

/* The nearest whole number, halves to even. */
static inline double round_even(double value)
{
	double shift = copysign(0x1p52, value);
	return fabs(value) < 0x1p52 ? value + shift - shift : value;
}

/* The nearest whole number, halves away from zero. */
static inline double round_away(double value)
{
	double even = round_even(value);
	return fabs(value - even) == 0.5 ? value + copysign(0.5, value) : even;
}

/* value * 2^bits, for bits from -62 to 62. */
static inline double shifted(double value, int bits)
{
	return bits < 0 ? value / (double)((int64_t)1 << -bits) : value * (double)((int64_t)1 << bits);
}

#endif
