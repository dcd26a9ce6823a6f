/* The arithmetic that keybake relies on. Call libm for the functions that IEEE 754 defines exactly,
 * such as floor, round, fmod and ldexp, but never for sin, exp or pow. */
#ifndef BASE_ARITH_H
#define BASE_ARITH_H

#include <float.h>
#include <math.h>
#include <stdint.h>

/* All of keybake's arithmetic relies on each result being rounded to a double, in the order that
 * it is written. The x87 unit keeps more bits, so its results would differ. */
#if FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0 || (defined(__i386__) && !defined(__SSE2_MATH__))
#error "excess precision would give wrong numbers; on x86, compile with -msse2 -mfpmath=sse"
#endif
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "fast math would give wrong numbers; compile without -Ofast, -ffast-math and its parts"
#endif

/* fmin and fmax, for numbers that are not NaN. A compiler has to call libm for those, which costs a
 * long table 3% more instructions; and of 0 and -0, each system may give either. */
static inline double min_of(double a, double b)
{
	return a < b ? a : b;
}

static inline double max_of(double a, double b)
{
	return a > b ? a : b;
}

#endif
