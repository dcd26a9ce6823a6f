/* Runs the expression of a lane, and judges its result. */
#ifndef SCENE_EXPRESSION_H
#define SCENE_EXPRESSION_H

#include "scene/value.h"

/* For the work at hand. `result` comes with the keys' value, and keeps it if this is false: then
 * the expression is ignored, or has failed. */
bool expression_run(Evaluator *evaluator, LaneState *lane, Result *result);

#endif
