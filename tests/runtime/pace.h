/* Ways to cut a span of time into frames, and times that no game should send.
 *
 *     for (int n = 0; n < PACES; n++)
 *         for (struct pace pace = pace_over(n, 2.5); pace_next(&pace);)
 *             advance(pace.step);
 */
#ifndef TESTS_RUNTIME_PACE_H
#define TESTS_RUNTIME_PACE_H

#include "test.h"

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

enum { STEADY_PACES = 5, UNEVEN_PACE = STEADY_PACES, ONE_FRAME_PACE, PACES };
enum { IDLE_TIMES = 4, HUGE_TIMES = 3 };

struct pace {
	int kind;
	uint64_t seed;
	double left, step; /* in seconds */
};

static inline struct pace pace_over(int kind, double seconds)
{
	return (struct pace){.kind = kind, .seed = 1, .left = seconds};
}

static inline bool pace_next(struct pace *pace)
{
	static const double fps[STEADY_PACES] = {5, 30, 60, 120, 144};
	pace->step = pace->left;
	if (pace->kind < STEADY_PACES)
		pace->step = fmin(pace->left, 1 / fps[pace->kind]);
	if (pace->kind == UNEVEN_PACE) /* from microseconds to a quarter of a second */
		pace->step = fmin(pace->left, pow(test_uniform(&pace->seed, 0, 1), 6) / 4);
	pace->left -= pace->step;
	return pace->step > 0;
}

/* Times that count as none. */
static inline double idle_time(int n)
{
	return (const double[IDLE_TIMES]){0, -1, -INFINITY, NAN}[n];
}

static inline double huge_time(int n)
{
	return (const double[HUGE_TIMES]){1e9, 1e300, INFINITY}[n];
}

#endif
