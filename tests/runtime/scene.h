/* The motion of fixtures/v2/source.json, by formula, and the tables of it: frozen ones from the
 * release that added each format, and fresh ones from the build. */
#ifndef TESTS_RUNTIME_SCENE_H
#define TESTS_RUNTIME_SCENE_H

#include "keybake_event.h"
#include "keybake_rig.h"
#include "test.h"

#include "fresh_jumps.h"
#include "fresh_rig.h"
#include "v2_curve.h"
#include "v2_integer.h"
#include "v2_rig.h"
#include "v2_rig_curve.h"

enum { SCENE_FPS = 10, WALK_STEPS = 12, FALL_STEPS = 8, RATES = 3 };

static const int screen_rates[RATES] = {5, 60, 144};

/* The arm's x holds until frame 5, and its y is smooth. */
static inline double arm_x(double frame)
{
	return frame < 5 - 0.001 ? 0 : 300;
}

static inline double arm_y(double frame)
{
	return 2 * frame;
}

#endif
