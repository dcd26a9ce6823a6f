/* A layer as it is on screen, through its parents and precomps. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "scene/clock.h"

/* What a World track carries from one frame to the next. */
typedef struct {
	double turn;    /* keeps World Rotation continuous */
	double shear;   /* the most that the layer's axes have been off square, as a sine */
	bool is_behind; /* a camera, so that there was nothing to measure */
} WorldState;

static inline bool world_is_angle(World world)
{
	return world == WORLD_ROTATION || world == WORLD_TURN;
}

/* `nesting` is that of the probe's instance, at the frame in question. */
void world_measure(Evaluator *evaluator, const Probe *probe, const Nesting *nesting,
                   WorldState *state, double *value);

#endif
