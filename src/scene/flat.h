/* Which layers are in 3D. Many have the switch on, and yet lie flat with no camera to move them. */
#ifndef SCENE_FLAT_H
#define SCENE_FLAT_H

#include "scene/evaluator.h"

/* For scene_finish: links a composition's cameras, and tells each transform what is around it. */
void link_space(Composition *composition);

/* For Instance.is_projected. In doubt, as under an expression, it is true. */
bool may_be_projected(const Instance *instance);

/* Whether a layer's picture is its parent's, or else its precomp's, times a flat transform of its
 * own, on every frame. Only then can it be a bone of that parent. */
bool follows_parent(Evaluator *evaluator, const Instance *instance);

#endif
