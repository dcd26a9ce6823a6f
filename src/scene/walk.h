/* The one walk from inside a layer out to the screen: through parents, the camera and Transform
 * effects, and then again through each precomp. */
#ifndef SCENE_WALK_H
#define SCENE_WALK_H

#include "scene/camera.h"
#include "scene/clock.h"

typedef struct {
	Placement at;             /* a point, and the axes that stand on it */
	const Transform *carrier; /* whose own space that is in; NULL for the composition's */
	bool is_3d;               /* it has a z, and has yet to pass a camera */
	bool is_axes_only;        /* the point does not matter */
	When when;                /* with the frame of the composition that it has reached */

	/* What the cameras have found. */
	bool has_depth, is_behind;
	double depth;           /* from the first of them */
	double slant[ARC_AXES]; /* the share by which a step along each axis changes the depth */
} Walk;

static inline int walk_how(const Walk *walk)
{
	return (walk->is_axes_only ? PLACE_AXES_ONLY : 0) | (walk->is_3d ? 0 : PLACE_FLAT);
}

/* Goes through the Transform effects of a layer, in their order. */
void walk_through_effects(Evaluator *evaluator, Walk *walk, const Layer *layer);

/* Goes through the carrier and its parents, into the space of their composition. */
void walk_to_scene(Evaluator *evaluator, Walk *walk);

/* Goes on from there through a camera. */
void walk_through_camera(Walk *walk, const View *view);

/* Does all that from the layer that is innermost in `nesting`, for as many of its compositions as
 * `levels` says. The effects that come before that layer's transform are the caller's to pass. */
void walk_out(Evaluator *evaluator, Walk *walk, const Nesting *nesting, size_t levels);

/* From 0 to 1: what the Transform effects on that way leave of a layer's opacity. */
double walk_opacity(Evaluator *evaluator, const Nesting *nesting);

#endif
