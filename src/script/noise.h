/* Look-alikes of After Effects' wiggle, random and noise: its form and size, but our own numbers.
 * Each depends only on its arguments. */
#ifndef SCRIPT_NOISE_H
#define SCRIPT_NOISE_H

#include <stddef.h>
#include <stdint.h>

enum { NOISE_MAX_OCTAVES = 16, NOISE_MAX_INPUTS = 3 };

/* A new seed from a seed and one more thing that it depends on. */
uint64_t noise_mix(uint64_t seed, uint64_t more);
uint64_t noise_mix_number(uint64_t seed, double more);

/* The next of a stream, whose state may start as any seed. The first is from 0 up to 1. The second
 * has a mean of 0 and a deviation of 1. */
double noise_uniform(uint64_t *state);
double noise_gaussian(uint64_t *state);

/* What wiggle adds to one component, for an amplitude of 1. Each further octave has twice the
 * frequency, and `multiplier` times the amplitude; After Effects' defaults are 1 octave and 0.5. A
 * fraction of an octave counts in proportion, and there are from 1 to NOISE_MAX_OCTAVES. */
double noise_wiggle(uint64_t seed, size_t component, double frequency, double time, double octaves,
                    double multiplier);

/* Smooth noise from -1 to 1, of 1 to NOISE_MAX_INPUTS numbers, with features about 1 apart. */
double noise_smooth(uint64_t seed, const double *point, size_t count);

#endif
