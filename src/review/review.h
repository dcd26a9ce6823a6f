/* The fourth stage: what the baked moves get wrong or leave out. It changes nothing. */
#ifndef REVIEW_REVIEW_H
#define REVIEW_REVIEW_H

#include "model/motion.h"
#include "scene/evaluator.h"

/* False, after an error, if the moves rest on something that cannot be worked out. A known
 * difference is an error too, but the run may go on to find the others. */
bool review_moves(Pool *pool, const Selections *selections, const Motion *motion,
                  Evaluator *evaluator, Diag *diag);

/* Besides motion inside it, what a render shows of a layer and a rig does not. */
typedef enum {
	OMITS_EFFECT,
	OMITS_STYLE,
	OMITS_MASK,
	OMITS_MATTE,
	OMITS_CROP,
	OMITS_BLEND,
	OMITS_PICTURE,
	OMISSIONS
} Omission;

extern const char *const omission_names[OMISSIONS];

/* NULL if the layer has nothing of that kind; else the name of the effect or the precomp, or "". */
const char *rig_omits(Evaluator *evaluator, const Instance *instance, Omission omission);

#endif
