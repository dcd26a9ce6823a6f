/* The few expressions that keybake can evaluate, known by their whole text. */
#ifndef SCENE_EXPRESSION_H
#define SCENE_EXPRESSION_H

#include "model/keys.h"

/* Takes the text bare, or as Bodymovin rewrites it. An empty one is EXPRESSION_NONE. The keys that
 * it is for have this many components, and count their frames at `fps`. */
Expression expression_parse(const char *text, int components, double fps);

/* The same expression, but not to be evaluated, as for --ignore-expressions. */
static inline Expression expression_unrun(Expression expression)
{
	return expression.form > EXPRESSION_VALUE ? (Expression){.form = EXPRESSION_UNKNOWN}
	                                          : expression;
}

#endif
