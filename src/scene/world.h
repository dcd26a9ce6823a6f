/* A layer's tracks at a frame of the root composition, through its parents and precomps. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "scene/scene.h"

/* World Rotation is kept continuous through *turn, which starts at 0 and is passed on from each
 * frame to the next. Each parent is evaluated once if all tracks of a frame are asked together. */
void world_value(Pool *pool, const Track *track, double frame, double *turn, double *value);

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

#endif
