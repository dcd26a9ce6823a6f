/* The few expressions that keybake can evaluate, known by their whole text. */
#ifndef SCENE_EXPRESSION_H
#define SCENE_EXPRESSION_H

#include "model/keys.h"

/* Takes the text bare, or as Bodymovin rewrites it. An empty one is EXPRESSION_NONE. */
Expression expression_parse(const char *text);

#endif
