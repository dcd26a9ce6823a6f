/* The one effect that moves a whole layer. */
#ifndef SCENE_EFFECT_H
#define SCENE_EFFECT_H

#include "scene/node.h"

/* The layer's first Transform effect that is switched on and does anything, or NULL. */
const Node *find_transform_effect(const Layer *layer);

#endif
