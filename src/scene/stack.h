/* The order in which layers are drawn. */
#ifndef SCENE_STACK_H
#define SCENE_STACK_H

#include "scene/evaluator.h"

/* Fills `order` with all of a source's layers at a frame, from the back, each precomp just after
 * what is in it. That is the order of the timeline, except that 3D neighbours go by their depth. */
void stack_layers(Pool *pool, Evaluator *evaluator, const Source *source, double frame,
                  const Instance **order);

/* What a camera finds of a layer at a frame. */
typedef struct {
	double depth;       /* of its plane, under its anchor */
	double perspective; /* about how many pixels a corner lies from where a flat sprite has it */
} Depth;

Depth instance_depth(Evaluator *evaluator, const Instance *instance, double frame);

#endif
