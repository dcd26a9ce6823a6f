/* A layer's tracks at a frame of the root composition, through its parents and precomps. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "scene/scene.h"

/* World Rotation is kept continuous through *turn, which starts at 0 and is passed on from each
 * frame to the next. Each parent is evaluated once if all tracks of a frame are asked together. */
void world_value(Pool *pool, const Track *track, double frame, double *turn, double *value);

/* The frame of the root that shows a frame of the layer's own; NaN under a time remap. */
double world_frame(const Instance *instance, double frame);

/* Calls `visit` for each property, besides its own, that the track depends on. Stops, and returns
 * false, when `visit` does. */
typedef bool LayerVisitor(void *context, const Layer *layer, LayerProperty property);
bool world_visit(const Track *track, LayerVisitor *visit, void *context);

#endif
