/* The outlines of a shape layer's items: an ellipse, a rectangle, a star or a drawn path. */
#ifndef SCENE_FIGURES_H
#define SCENE_FIGURES_H

#include "scene/cell.h"
#include "scene/node.h"

/* One of an item's numbers, by its name in the timeline. If the file leaves it out, each component
 * is its `usual`. */
Sample figure_number(Evaluator *evaluator, const Node *item, const char *name, When when);

/* A new path in the space of the item's group. NULL for a star with too many points. */
Path *figure_outline(Evaluator *evaluator, const Node *item, When when);

#endif
