/* The way that auto-orient turns a layer. */
#ifndef SCENE_ORIENT_H
#define SCENE_ORIENT_H

#include "scene/cell.h"

/* In degrees, from the layer's own Position. */
double orient_heading(Evaluator *evaluator, const Transform *transform, When when);

#endif
