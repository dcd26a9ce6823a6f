/* The effects that move or retime a layer's whole picture. */
#ifndef SCENE_EFFECT_H
#define SCENE_EFFECT_H

#include "scene/node.h"

/* Gives each layer its Transform effects, and its mover, retimer and adjuster. */
void find_effects(Pool *pool, Composition *composition);

/* Whether a number is a parameter of a Transform effect, so that World tracks show what it does. */
bool is_of_transform_effect(const Node *node);

/* The x, y and z that a layer's effects measure their points in: its width, and its height twice.
 */
void find_effect_size(const Layer *layer, double *size);

#endif
