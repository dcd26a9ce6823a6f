#include "script/noise.h"

#include "base/arith.h"
#include "script/maths.h"

#include <string.h>

/* As measured in After Effects: the shift of wiggle's time, and the root mean squares of the
 * heights and slopes at its knots. */
#define WIGGLE_SHIFT_SECONDS 0.761234
#define WIGGLE_HEIGHT 0.44
#define WIGGLE_SLOPE 0.74

#define GOLDEN_STEP 0x9E3779B97F4A7C15U

/* The last steps of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
	bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
	bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
	return bits ^ bits >> 31;
}

uint64_t noise_mix(uint64_t seed, uint64_t more)
{
	return scramble(scramble(seed + GOLDEN_STEP) + more);
}

uint64_t noise_mix_number(uint64_t seed, double more)
{
	/* The two zeros are one number, and the bits of a NaN differ between systems. */
	uint64_t bits = 0;
	if (more != 0 && !isnan(more))
		memcpy(&bits, &more, sizeof bits);
	return noise_mix(seed, bits);
}

double noise_uniform(uint64_t *state)
{
	*state += GOLDEN_STEP;
	return (double)(scramble(*state) >> 11) * 0x1p-53;
}

/* Box and Muller's method. */
double noise_gaussian(uint64_t *state)
{
	double radius = sqrt(-2 * maths_log(1 - noise_uniform(state)));
	return radius * maths_cos(2 * MATHS_PI * noise_uniform(state));
}

/* A root mean square of 1. It stops at 2.45, about where After Effects' knots do. */
static double triangular(uint64_t *state)
{
	double first = noise_uniform(state);
	return (first - noise_uniform(state)) * sqrt(6);
}

/* The line through a knot, at `offset` from it. */
static double knot_line(uint64_t seed, double knot, double offset)
{
	uint64_t state = noise_mix_number(seed, knot);
	double height = WIGGLE_HEIGHT * triangular(&state);
	return height + WIGGLE_SLOPE * triangular(&state) * offset;
}

static double smooth_step(double u)
{
	return u * u * (3 - 2 * u);
}

static double one_octave(uint64_t seed, double x)
{
	double knot = floor(x), u = x - knot, share = smooth_step(u);
	return (1 - share) * knot_line(seed, knot, u) + share * knot_line(seed, knot + 1, u - 1);
}

double noise_wiggle(uint64_t seed, size_t component, double frequency, double time, double octaves,
                    double multiplier)
{
	double x = frequency * (time + WIGGLE_SHIFT_SECONDS), amplitude = 1, sum = 0;
	seed = noise_mix(seed, component);
	for (int octave = 0; octave < NOISE_MAX_OCTAVES && (octave == 0 || octave < octaves);
	     octave++) {
		double share = octave == 0 ? 1 : min_of(octaves - octave, 1);
		sum += share * amplitude * one_octave(noise_mix(seed, (uint64_t)octave), x);
		x *= 2;
		amplitude *= multiplier;
	}
	return sum;
}

/* Blends random heights at the corners of the cell around the point, one axis at a time. */
double noise_smooth(uint64_t seed, const double *point, size_t count)
{
	if (count == 0)
		return 2 * noise_uniform(&seed) - 1;
	double knot = floor(point[0]), share = smooth_step(point[0] - knot);
	double before = noise_smooth(noise_mix_number(seed, knot), point + 1, count - 1);
	double after = noise_smooth(noise_mix_number(seed, knot + 1), point + 1, count - 1);
	return before + share * (after - before);
}
