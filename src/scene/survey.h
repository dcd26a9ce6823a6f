/* What can be found out about a track before it is baked. */
#ifndef SCENE_SURVEY_H
#define SCENE_SURVEY_H

#include "scene/evaluator.h"

/* In pixels, degrees or percent. Less than this is the noise of arithmetic. */
#define LEAST_CHANGE 0.0001

/* The most frames to look at: all, for a table's sake, or enough to choose among many layers. */
enum { FULL_LOOK = 1000000, QUICK_LOOK = 2000 };

/* Whether the track is fit to bake, and surely the same on every frame. This takes no samples but
 * the first, and the track may be of any type. */
bool track_is_still(Evaluator *evaluator, const Track *track);

/* Whether a component of a layer's track really has two values on these frames. ANY_COMPONENT
 * leaves out a z. A track that is unfit may do anything, so this is true of it. */
bool track_changes(Evaluator *evaluator, const Track *track, int component, Range frames,
                   size_t most_frames);

/* Whether a World track is its keyed track, on these frames. */
bool track_is_as_keyed(Evaluator *evaluator, const Track *world, Range frames);

/* Whether all that a layer's track has depended on so far can be worked out. */
bool track_is_fit(Evaluator *evaluator, const Track *track);

/* The first thing that it depends on and that is damaged or refused. False if there is none. */
bool track_find_fault(Evaluator *evaluator, const Track *track, Need *need);

/* "the Rotation of layer 'Arm'", and what is wrong with that, for a message. */
const char *need_subject(const Diag *diag, const Need *need);
const char *need_fault(const Diag *diag, const Need *need, const Source *source);

#endif
