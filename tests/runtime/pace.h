/* Ways to cut a span of time into frames, times that no game should send, and a clip that jumps.
 *
 *     for (int n = 0; n < PACES; n++)
 *         for (struct pace pace = pace_over(n, 2.5); pace_next(&pace);)
 *             advance(pace.step);
 */
#ifndef TESTS_RUNTIME_PACE_H
#define TESTS_RUNTIME_PACE_H

#include "keybake.h"
#include "test.h"

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

enum { STEADY_PACES = 5, UNEVEN_PACE = STEADY_PACES, ONE_FRAME_PACE, PACES };
enum { IDLE_TIMES = 4, HUGE_TIMES = 3 };

struct pace {
	int kind;
	uint64_t seed;
	double left, step, clock; /* in seconds */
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
	pace->clock += pace->step;
	return pace->step > 0;
}

/* A point at 10 fps. Its x goes 0, 1, 2, jumps to 302, and goes on to 303 and 304. Its y is smooth,
 * and goes up by 2 a frame. */
enum { TELEPORT_FPS = 10, TELEPORT_STEPS = 5, TELEPORT_JUMP_STEP = 2, TELEPORT_JUMP_X = 300 };

static inline kb_clip teleport_clip(void)
{
	static const float rows[] = {0, 0, 1, 2, 2, 4, 302, 6, 303, 8, 304, 10};
	/* The places of the jump list and the event list, the places of x's and y's bits, x's bits. */
	static const uint32_t extras[] = {2, 0, 4, 0, 1 << TELEPORT_JUMP_STEP};
	kb_clip clip = KB_CLIP_V1(rows, NULL, NULL, TELEPORT_STEPS, 0, TELEPORT_FPS, 1, 1, 2,
	                          KB_ABSOLUTE, KB_FLOAT, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
	clip.extras = extras;
	return clip;
}

/* Its x at any frame up to the last. The 1e-6 absorbs rounding in the test's own clock. */
static inline double teleport_x(double frame)
{
	return frame + 1e-6 >= 3 ? frame + TELEPORT_JUMP_X - 1 : fmin(frame, 2);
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
