/* A layer's tracks at a frame of the root composition, through its parents and precomps. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "scene/scene.h"

/* The least step back from a frame that is not snapped to it again. */
#define JUST_BEFORE_FRAMES (4 * SNAP_FRAMES)

/* What a track carries from one frame to the next. */
typedef struct {
	double turn;  /* keeps World Rotation continuous */
	double shear; /* the most that the layer's axes have been off square, as a sine */
} WorldState;

/* The state on arriving at a frame from the start of the composition, so that an angle has the same
 * turn wherever a move begins. */
WorldState world_arrive(Pool *pool, const Track *track, double frame);

/* Each parent is evaluated once if all the tracks of a frame are asked for together. */
void world_value(Pool *pool, const Track *track, double frame, WorldState *state, double *value);

/* The frame of the root that shows a frame of the layer's own; NaN under a time remap. */
double world_frame(const Instance *instance, double frame);

/* Lists the instance and its precomps from the inside out, each with its own frame. */
size_t world_unwind(Pool *pool, const Instance *instance, double frame, Layer **layers,
                    double *frames);

/* Whether the track's layer and all its precomps are visible, and between their in and
 * out points. */
bool world_shows(Pool *pool, const Track *track, double frame);

#endif
