/* The way that a layer travels, which auto-orient turns it along. */
#ifndef SCENE_ORIENT_H
#define SCENE_ORIENT_H

#include "scene/cell.h"

/* A direction of any length in the parent's space; all zeros for none. */
typedef struct {
	double of[ARC_AXES];
} Way;

Way travel_way(Evaluator *evaluator, const Transform *transform, When when);

#endif
