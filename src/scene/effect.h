/* The effects that move or retime a layer's whole picture. */
#ifndef SCENE_EFFECT_H
#define SCENE_EFFECT_H

#include "scene/node.h"

/* Sets each layer's mover, retimer and adjuster. */
void find_effects(Composition *composition);

#endif
