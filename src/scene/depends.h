/* What a layer's track depends on, through its parents and precomps, and what follows from that. */
#ifndef SCENE_DEPENDS_H
#define SCENE_DEPENDS_H

#include "scene/world.h"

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

/* Whether anything that the track depends on ever jumps; and whether it does so after frame `from`,
 * up to `to`. */
bool world_may_jump(const Track *track);
bool world_breaks(Pool *pool, const Track *track, double from, double to);

#endif
