#include "scene/walk.h"

void walk_to_scene(Evaluator *evaluator, Walk *walk)
{
	if (!walk->carrier)
		return;
	Placement outer = transform_placement(evaluator, walk->carrier, walk->how, walk->when);
	placement_carry(&walk->at, &outer);
	walk->carrier = NULL;
}

void walk_to_screen(Evaluator *evaluator, Walk *walk, const Nesting *nesting)
{
	for (size_t level = 0; level < nesting->count; level++) {
		if (level > 0)
			walk->carrier = &nesting->layers[level]->transform;
		walk->when.frame = nesting->frames[level];
		walk_to_scene(evaluator, walk);
		/* A composition is flat. */
		for (int i = 0; i < VECTORS; i++)
			walk->at.vectors[i][Z] = 0;
	}
}
