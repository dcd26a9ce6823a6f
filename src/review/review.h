/* The fourth stage: what the baked moves get wrong or leave out. It changes nothing. */
#ifndef REVIEW_REVIEW_H
#define REVIEW_REVIEW_H

#include "model/motion.h"
#include "scene/evaluator.h"

/* False, after an error, if the moves rest on something that cannot be worked out. A known
 * difference is an error too, but the run may go on to find the others. */
bool review_moves(Pool *pool, const Selections *selections, const Motion *motion,
                  Evaluator *evaluator, Diag *diag);

#endif
