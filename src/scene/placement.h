/* Where a layer is in its composition, through its parents. */
#ifndef SCENE_PLACEMENT_H
#define SCENE_PLACEMENT_H

#include "scene/cell.h"

extern const Placement placement_in_place;

/* Each asks only for what it needs: the axes do not depend on any anchor or position. The result is
 * good until the next call for that layer. */
const Placement *layer_axes(Evaluator *evaluator, const Layer *layer, double frame);
const Placement *layer_placement(Evaluator *evaluator, const Layer *layer, double frame);

/* Multiplies every x. A layer turns as it looks, so its pixels are first made square with this. */
void placement_widen(Placement *placement, double factor);

/* Applies the layer's skew, then `rotation` in place of its own, and all else that turns it. It
 * takes square pixels, and gives those of the layer's parent or composition. */
void placement_turn(Evaluator *evaluator, const Layer *layer, double frame, double rotation,
                    Placement *placement);

/* These carry the axes, or a point, out through the layer or precomp that `outer` places. */
void placement_carry_axes(Placement *inner, const Placement *outer);
void placement_carry_point(double *point, const Placement *outer);

#endif
