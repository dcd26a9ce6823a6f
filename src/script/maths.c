#include "script/maths.h"

#include "base/arith.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A number of about twice a double's precision, as the sum of two. It lets pow(10, 3) and
 * log2(8) come out whole, which matters to a script that rounds them down. */
typedef struct {
	double high, low;
} Wide;

static const Wide half_pi = {1.5707963267948966, 6.123233995736766e-17};
static const Wide ln_2 = {0.6931471805599453, 2.3190468138462996e-17};
static const Wide log2_e = {1.4426950408889634, 2.0355273740931033e-17};
static const Wide log10_e = {0.4342944819032518, 1.098319650216765e-17};
static const Wide third = {0.3333333333333333, 1.850371707708594e-17};

/* e to this power is past the largest double, and its reciprocal is below the smallest. */
#define HUGE_POWER 750.0

/* Knuth's sum and Dekker's product lose nothing. */
static Wide exact_sum(double a, double b)
{
	double sum = a + b, b_part = sum - a;
	return (Wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

static Wide halves(double a)
{
	double spread = a * (0x1p27 + 1), high = spread - (spread - a);
	return (Wide){high, a - high};
}

static Wide exact_product(double a, double b)
{
	Wide x = halves(a), y = halves(b);
	double product = a * b;
	return (Wide){product,
	              ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

static Wide wide_sum(Wide a, Wide b)
{
	Wide sum = exact_sum(a.high, b.high);
	return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Wide wide_product(Wide a, Wide b)
{
	Wide product = exact_product(a.high, b.high);
	return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static Wide wide(double a)
{
	return (Wide){a, 0};
}

/* terms[0] + terms[1] x + terms[2] x^2... */
static double series(double x, const double *terms, size_t count)
{
	double sum = 0;
	while (count--)
		sum = sum * x + terms[count];
	return sum;
}

#define SERIES(x, terms) series(x, terms, sizeof(terms) / sizeof *(terms))

/* Angles */

/* Taylor's series, on the eighth of a turn either side of an axis. */
static double sine(double x, int more_quarters)
{
	static const double odd[] = {
	    -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
	    -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
	static const double even[] = {
	    1 / 24.0,        -1 / 720.0,         1 / 40320.0,          -1 / 3628800.0,
	    1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0, -1 / 6402373705728000.0};
	if (!isfinite(x))
		return NAN;
	if (fabs(x) > 0x1p50)
		x = fmod(x, 4 * half_pi.high);
	double quarters = rint(x / half_pi.high), value;
	Wide whole = exact_product(quarters, half_pi.high);
	Wide rest = wide_sum(exact_sum(x - whole.high, -whole.low), wide(-quarters * half_pi.low));
	double r = rest.high, square = r * r;
	uint64_t quadrant = (uint64_t)((int64_t)quarters + more_quarters) % 4;
	if (quadrant % 2) {
		Wide start = exact_sum(1, -square / 2);
		value = start.high + (start.low + square * square * SERIES(square, even) - r * rest.low);
	} else {
		value = r + (r * square * SERIES(square, odd) + rest.low * (1 - square / 2));
	}
	return quadrant < 2 ? value : -value;
}

double maths_sin(double x)
{
	return x == 0 ? x : sine(x, 0);
}

double maths_cos(double x)
{
	return sine(x, 1);
}

double maths_tan(double x)
{
	return maths_sin(x) / maths_cos(x);
}

/* For slopes from 0 to 1: the angle of the nearest eighth, plus a series for what is left. */
static double arctangent(double slope)
{
	static const double of_eighths[] = {0,
	                                    0.12435499454676144,
	                                    0.24497866312686414,
	                                    0.35877067027057225,
	                                    0.4636476090008061,
	                                    0.5585993153435624,
	                                    0.6435011087932844,
	                                    0.7188299996216245,
	                                    0.7853981633974483};
	static const double terms[] = {-1 / 3.0, 1 / 5.0, -1 / 7.0, 1 / 9.0, -1 / 11.0, 1 / 13.0};
	double eighths = rint(slope * 8), near = eighths / 8;
	double rest = (slope - near) / (1 + slope * near), square = rest * rest;
	return of_eighths[(int)eighths] + (rest + rest * square * SERIES(square, terms));
}

double maths_atan2(double y, double x)
{
	if (isnan(x) || isnan(y))
		return NAN;
	double across = fabs(x), up = fabs(y), angle;
	if (up > across)
		angle = half_pi.high - (arctangent(across / up) - half_pi.low);
	else if (up == across)
		angle = up == 0 ? 0 : half_pi.high / 2;
	else
		angle = arctangent(up / across);
	if (signbit(x))
		angle = across == 0 && up > 0 ? angle : 2 * half_pi.high - (angle - 2 * half_pi.low);
	return copysign(angle, y);
}

double maths_atan(double x)
{
	return maths_atan2(x, 1);
}

double maths_asin(double x)
{
	return maths_atan2(x, sqrt((1 - x) * (1 + x)));
}

double maths_acos(double x)
{
	return maths_atan2(sqrt((1 - x) * (1 + x)), x);
}

/* Powers */

/* e^x - 1 - x, for x within half of ln 2 from 0. */
static double exp_tail(double x)
{
	static const double terms[] = {
	    1 / 2.0,         1 / 6.0,          1 / 24.0,         1 / 120.0,     1 / 720.0,
	    1 / 5040.0,      1 / 40320.0,      1 / 362880.0,     1 / 3628800.0, 1 / 39916800.0,
	    1 / 479001600.0, 1 / 6227020800.0, 1 / 87178291200.0};
	return x * x * SERIES(x, terms);
}

static double wide_exp(Wide x)
{
	if (!(fabs(x.high) < HUGE_POWER))
		return x.high < 0 ? 0 : x.high * INFINITY;
	double doublings = rint(x.high * log2_e.high);
	Wide rest = wide_sum(x, wide_product(wide(-doublings), ln_2)), start = exact_sum(1, rest.high);
	double value = start.high + (start.low + rest.low * start.high + exp_tail(rest.high));
	return ldexp(value, (int)doublings);
}

/* For finite x above 0. With s = (m - 1) / (m + 1), ln m = 2 (s + s^3 / 3 + s^5 / 5...). */
static Wide wide_log(double x)
{
	static const double terms[] = {2 / 3.0,  2 / 5.0,  2 / 7.0,  2 / 9.0,  2 / 11.0, 2 / 13.0,
	                               2 / 15.0, 2 / 17.0, 2 / 19.0, 2 / 21.0, 2 / 23.0};
	int doublings = ilogb(x) + 1;
	double m = ldexp(x, -doublings);
	if (m * m < 0.5) {
		m *= 2;
		doublings--;
	}
	Wide below = exact_sum(m, 1);
	double s = (m - 1) / below.high, square = s * s;
	Wide back = wide_product(wide(s), below);
	double lost = ((m - 1 - back.high) - back.low) / below.high;
	Wide of_m = exact_sum(2 * s, 2 * lost * (1 + square) + s * square * SERIES(square, terms));
	return wide_sum(wide_product(wide(doublings), ln_2), of_m);
}

static double scaled_log(double x, Wide scale)
{
	if (x > 0 && isfinite(x))
		return wide_product(wide_log(x), scale).high;
	if (x == 0)
		return -INFINITY;
	return x < 0 ? NAN : x;
}

double maths_exp(double x)
{
	return wide_exp(wide(x));
}

static double exp_minus_one(double x)
{
	return fabs(x) < ln_2.high / 2 ? x + exp_tail(x) : maths_exp(x) - 1;
}

double maths_log(double x)
{
	return scaled_log(x, wide(1));
}

double maths_log2(double x)
{
	return scaled_log(x, log2_e);
}

double maths_log10(double x)
{
	return scaled_log(x, log10_e);
}

static double positive_pow(double x, double y)
{
	if (x == 0 || isinf(x))
		return (x == 0) == (y > 0) ? 0 : INFINITY;
	if (x == 1)
		return isinf(y) ? NAN : 1;
	if (y == 0.5)
		return sqrt(x);
	Wide log = wide_log(x);
	double rough = log.high * y;
	return wide_exp(fabs(rough) < HUGE_POWER ? wide_product(log, wide(y)) : wide(rough));
}

double maths_pow(double x, double y)
{
	if (y == 0)
		return 1;
	if (y == 1 || y == 2)
		return y == 1 ? x : x * x;
	bool is_whole = y == rint(y), is_odd = is_whole && y / 2 != rint(y / 2);
	if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && !is_whole))
		return NAN;
	double size = positive_pow(fabs(x), y);
	return is_odd ? copysign(size, x) : size;
}

double maths_cbrt(double x)
{
	if (x == 0 || !isfinite(x))
		return x;
	return copysign(wide_exp(wide_product(wide_log(fabs(x)), third)), x);
}

double maths_hypot(double x, double y)
{
	if (isinf(x) || isinf(y))
		return INFINITY;
	double size = fabs(x) + fabs(y), scale = 1;
	if (size > 0x1p500)
		scale = 0x1p-600;
	else if (size < 0x1p-500)
		scale = 0x1p600;
	x *= scale;
	y *= scale;
	return sqrt(x * x + y * y) / scale;
}

/* Hyperbolic functions. Past this, e^-x is lost beside e^x. */
#define FAR_POWER 20.0

double maths_sinh(double x)
{
	if (fabs(x) > FAR_POWER)
		return copysign(maths_cosh(x), x);
	double grown = exp_minus_one(fabs(x));
	return copysign((grown + grown / (grown + 1)) / 2, x);
}

double maths_cosh(double x)
{
	if (fabs(x) > FAR_POWER) {
		double root = maths_exp(fabs(x) / 2);
		return root / 2 * root;
	}
	double grown = maths_exp(x);
	return (grown + 1 / grown) / 2;
}

double maths_tanh(double x)
{
	if (fabs(x) > FAR_POWER)
		return copysign(1, x);
	double grown = exp_minus_one(2 * fabs(x));
	return copysign(grown / (grown + 2), x);
}

/* Rounding */

double maths_round(double x)
{
	double even = rint(x);
	return copysign(x - even == 0.5 ? even + 1 : even, x);
}

double maths_sign(double x)
{
	return x == 0 || isnan(x) ? x : copysign(1, x);
}
