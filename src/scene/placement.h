/* Where a transform puts its own space, through its parents. */
#ifndef SCENE_PLACEMENT_H
#define SCENE_PLACEMENT_H

#include "scene/cell.h"

extern const Placement placement_in_place;

/* The bits of `how`. The axes alone do not depend on any anchor or position. To a 2D layer, all its
 * parents are flat. */
enum { PLACE_WHOLE = 0, PLACE_AXES_ONLY = 1, PLACE_FLAT = 2 };

/* From the transform's own space to its composition's, or only to its parent's. */
Placement transform_placement(Evaluator *evaluator, const Transform *transform, int how, When when);
Placement transform_in_parent(Evaluator *evaluator, const Transform *transform, int how, When when);

/* Applies the transform's skew, then `rotation` in place of its own, and all else that turns it. It
 * takes square pixels, and gives those of its parent or composition. */
void transform_turn(Evaluator *evaluator, const Transform *transform, int how, When when,
                    double rotation, Placement *placement);

/* If the file lacks a transform's parent, makes the work at hand depend on `lost_parent`. */
void transform_heed(Evaluator *evaluator, const Transform *transform);

/* Multiplies every x. A layer turns as it looks, so its pixels are first made square with this. */
void placement_widen(Placement *placement, double factor);

/* These carry a placement, a vector or a point out through the space that `outer` places. */
void placement_carry(Placement *inner, const Placement *outer);
void placement_carry_vector(double *vector, const Placement *outer);
void placement_carry_point(double *point, const Placement *outer);

/* The way back. It is false, and all zeros, if the placement squashes its space flat. */
bool placement_invert(const Placement *placement, Placement *inverse);

#endif
