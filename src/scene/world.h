/* A layer's tracks at a frame of the root composition, through its parents and precomps. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "scene/scene.h"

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

/* Calls `visit` for each property, besides its own, that the track depends on. `level` is the use
 * of a layer in the same composition. Stops, and returns false, when `visit` does. */
typedef bool LayerVisitor(void *context, const Instance *level, const Layer *layer,
                          LayerProperty property);
bool world_visit(const Track *track, LayerVisitor *visit, void *context);

/* Widens first and last, in the root's frames, to cover every key that the track depends on. Under
 * a time remap, those are the remap's keys. */
void world_key_extent(const Track *track, double *first, double *last);

/* Whether nothing that a World track depends on ever changes. */
bool world_is_still(const Track *track);

#endif
