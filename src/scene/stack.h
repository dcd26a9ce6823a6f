/* The order in which layers are drawn. */
#ifndef SCENE_STACK_H
#define SCENE_STACK_H

#include "scene/evaluator.h"

typedef struct {
	Pool *pool;
	Evaluator *evaluator;
	const Source *source;
	double frame;
	bool is_for_frame_alone; /* so a flat layer that shows only at other times parts no others */
} Stacking;

/* Fills `order` with all of a source's layers at a frame, from the back, each precomp just after
 * what is in it. That is the order of the timeline, except that 3D neighbours go by their depth. */
void stack_layers(const Stacking *stacking, const Instance **order);

/* What a camera finds of a layer at a frame. */
typedef struct {
	double depth;       /* of its plane, under its anchor */
	double perspective; /* about how many pixels a corner lies from where a flat sprite has it */
} Depth;

Depth instance_depth(Evaluator *evaluator, const Instance *instance, double frame);

#endif
