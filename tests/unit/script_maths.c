/* Our own Math against libm, and the look-alikes of wiggle, random and noise. */
#include "base/pool.h"
#include "script/maths.h"
#include "script/noise.h"
#include "test.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { TRIALS = 20000 };

static const double edges[] = {0,  -0.0, 1,    -1,     0.5,   -0.5, 2,        -2,        3,  -3,
                               25, 710,  -745, 1e-310, 1e-20, 1e15, INFINITY, -INFINITY, NAN};

static void agrees(const char *name, double x, double got, double want, double roundings)
{
	bool is_same = isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want);
	double tolerance = roundings * (DBL_EPSILON * fabs(want) + 0x1p-1074);
	if (!is_same && !(want != 0 && isfinite(want) && fabs(got - want) <= tolerance))
		ck_abort_msg("%s of %.17g is %.17g, not %.17g", name, x, got, want);
}

static double any_size(uint64_t *seed, double digits)
{
	double sign = test_uniform(seed, -1, 1);
	return sign * pow(10, test_uniform(seed, -digits, digits));
}

TEST(functions_of_one_number_agree_with_libm)
{
	static const struct {
		const char *name;
		double (*ours)(double), (*theirs)(double), digits, roundings;
	} functions[] = {
	    {"sin", maths_sin, sin, 8, 2},      {"cos", maths_cos, cos, 8, 2},
	    {"tan", maths_tan, tan, 8, 4},      {"asin", maths_asin, asin, 1, 4},
	    {"acos", maths_acos, acos, 1, 4},   {"atan", maths_atan, atan, 3, 3},
	    {"exp", maths_exp, exp, 3, 2},      {"log", maths_log, log, 300, 2},
	    {"log2", maths_log2, log2, 3, 2},   {"log10", maths_log10, log10, 3, 3},
	    {"cbrt", maths_cbrt, cbrt, 300, 4}, {"sinh", maths_sinh, sinh, 3, 5},
	    {"cosh", maths_cosh, cosh, 3, 5},   {"tanh", maths_tanh, tanh, 3, 5},

	};
	uint64_t seed = 1;
	for (size_t f = 0; f < COUNT_OF(functions); f++) {
		for (size_t i = 0; i < TRIALS; i++) {
			double x = i < COUNT_OF(edges) ? edges[i] : any_size(&seed, functions[f].digits);
			agrees(functions[f].name, x, functions[f].ours(x), functions[f].theirs(x),
			       functions[f].roundings);
		}
	}
	ck_assert(fabs(maths_sin(1e300)) <= 1);
}

static void pair_agrees(double x, double y, double power)
{
	agrees("atan2", y, maths_atan2(y, x), atan2(y, x), 3);
	agrees("hypot", x, maths_hypot(x, y), hypot(x, y), 2);
	/* Unlike C, JavaScript has no answer for 1 to the power of infinity or NaN. */
	bool has_none = fabs(x) == 1 && !isfinite(power);
	agrees("pow", x, maths_pow(x, power), has_none ? NAN : pow(x, power), 2 + fabs(power) / 20);
}

TEST(functions_of_two_numbers_agree_with_libm)
{
	uint64_t seed = 2;
	for (size_t i = 0; i < COUNT_OF(edges); i++)
		for (size_t j = 0; j < COUNT_OF(edges); j++)
			pair_agrees(edges[i], edges[j], edges[j]);
	for (int i = 0; i < TRIALS; i++) {
		double x = any_size(&seed, i % 8 ? 2 : 300), y = any_size(&seed, 2);
		pair_agrees(x, y, i % 2 ? y : rint(y));
	}
}

TEST(whole_answers_are_exact)
{
	for (int base = 2; base <= 12; base++) {
		double power = 1;
		for (int n = 0; power < 0x1p50; n++) {
			ASSERT_EQUAL(maths_pow(base, n), power);
			if (base == 2 || base == 10)
				ASSERT_EQUAL(base == 2 ? maths_log2(power) : maths_log10(power), n);
			power *= base;
		}
		ASSERT_EQUAL(maths_cbrt(base * base * base), base);
	}
	ASSERT_EQUAL(maths_sin(MATHS_PI / 2), 1);
	ASSERT_EQUAL(maths_cos(MATHS_PI), -1);
	ASSERT_EQUAL(maths_acos(-1), MATHS_PI);
}

TEST(wiggle_has_the_measured_size_at_and_between_its_knots)
{
	double heights = 0, slopes = 0, all = 0, together = 0;
	for (int knot = 0; knot < TRIALS; knot++) {
		double time = knot / 3.0 - 0.761234, height = noise_wiggle(5, 0, 3, time, 1, 0.5);
		double slope = (noise_wiggle(5, 0, 3, time + 1e-6, 1, 0.5) - height) / 3e-6;
		double between = noise_wiggle(5, 0, 3, knot * 0.377, 1, 0.5);
		ASSERT_NEAR(noise_wiggle(5, 0, 3, time - 1e-6, 1, 0.5), height - slope * 3e-6, 1e-8);
		heights += height * height;
		slopes += slope * slope;
		all += between * between;
		together += height * noise_wiggle(5, 1, 3, time, 1, 0.5);
	}
	ASSERT_NEAR(sqrt(heights / TRIALS), 0.44, 0.01);
	ASSERT_NEAR(sqrt(slopes / TRIALS), 0.74, 0.02);
	ASSERT_NEAR(sqrt(all / TRIALS), 0.41, 0.03);
	ASSERT_NEAR(together / heights, 0, 0.03);
}

TEST(a_further_octave_is_twice_as_fast_and_scaled)
{
	double squares = 0, slopes = 0;
	for (int knot = 0; knot < TRIALS; knot++) {
		double time = knot / 6.0 - 0.761234, first = noise_wiggle(5, 0, 3, time, 1, 0.3);
		double second = noise_wiggle(5, 0, 3, time, 2, 0.3) - first;
		double later =
		    noise_wiggle(5, 0, 3, time + 1e-6, 2, 0.3) - noise_wiggle(5, 0, 3, time + 1e-6, 1, 0.3);
		ASSERT_NEAR(noise_wiggle(5, 0, 3, time, 1.25, 0.3), first + second / 4, 1e-12);
		squares += second * second;
		slopes += (later - second) * (later - second) / (6e-6 * 6e-6);
	}
	ASSERT_NEAR(sqrt(squares / TRIALS), 0.3 * 0.44, 0.003);
	ASSERT_NEAR(sqrt(slopes / TRIALS), 0.3 * 0.74, 0.006);
}

TEST(random_streams_have_their_mean_and_spread)
{
	uint64_t state = noise_mix(1, 2);
	double uniform = 0, sum = 0, squares = 0;
	for (int i = 0; i < TRIALS; i++) {
		double flat = noise_uniform(&state), bell = noise_gaussian(&state);
		ASSERT_NEAR(flat, 0.5, 0.5);
		uniform += flat;
		sum += bell;
		squares += bell * bell;
	}
	ASSERT_NEAR(uniform / TRIALS, 0.5, 0.01);
	ASSERT_NEAR(sum / TRIALS, 0, 0.03);
	ASSERT_NEAR(squares / TRIALS, 1, 0.04);
	ck_assert(noise_mix(1, 2) != noise_mix(2, 1));
	ck_assert(noise_mix_number(1, 0.0) == noise_mix_number(1, -0.0));
}

TEST(noise_is_smooth_and_within_one)
{
	uint64_t seed = 3;
	for (size_t count = 1; count <= NOISE_MAX_INPUTS; count++) {
		double point[NOISE_MAX_INPUTS] = {-4.3, 1.7, 0.2}, least = 0, most = 0;
		double last = noise_smooth(9, point, count);
		for (int i = 0; i < TRIALS; i++) {
			point[test_random(&seed) % count] += 0.01;
			double next = noise_smooth(9, point, count);
			ASSERT_NEAR(next, last, 0.03);
			least = fmin(least, next);
			most = fmax(most, next);
			last = next;
		}
		ASSERT_NEAR(least, -0.8, 0.2);
		ASSERT_NEAR(most, 0.8, 0.2);
	}
}
