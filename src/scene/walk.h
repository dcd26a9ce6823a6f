/* The one walk from inside a layer out to the screen. */
#ifndef SCENE_WALK_H
#define SCENE_WALK_H

#include "scene/clock.h"
#include "scene/placement.h"

typedef struct {
	Placement at;             /* a point, and the axes that stand on it */
	const Transform *carrier; /* whose own space that is in; NULL for the composition's */
	int how;                  /* PLACE_AXES_ONLY, if the point does not matter */
	When when;                /* with the frame of the composition that it has reached */
} Walk;

/* Goes through the carrier and its parents, into the space of their composition. */
void walk_to_scene(Evaluator *evaluator, Walk *walk);

/* Goes on through all the precomps, from a layer that is innermost in `nesting`. */
void walk_to_screen(Evaluator *evaluator, Walk *walk, const Nesting *nesting);

#endif
