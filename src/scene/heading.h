/* The way that auto-orient turns a layer. */
#ifndef SCENE_HEADING_H
#define SCENE_HEADING_H

#include "scene/cell.h"

/* In degrees, from the layer's own Position. */
double layer_heading(Evaluator *evaluator, const Layer *layer, double frame);

#endif
