/* The second stage: which tracks become channels, or which layers make a rig. */
#ifndef SELECT_SELECT_H
#define SELECT_SELECT_H

#include "model/channel.h"
#include "scene/evaluator.h"

typedef struct {
	Spec *selects;
	size_t select_count;
	bool layers, bones; /* --bones sets both */
	bool per_layer;
	bool allows_layers; /* the other options go with a rig, so advice may suggest one */

	/* The frames that may be baked, besides those of a composition. */
	bool has_markers, has_range_of_keys;
	Range ranges;
} SelectOptions;

bool select_channels(Pool *pool, const Sources *sources, const SelectOptions *options,
                     Evaluator *evaluator, Selections *selections, Diag *diag);

/* Whether a SPEC matches a track, or else names a layer. */
bool spec_names_something(Pool *pool, Evaluator *evaluator, const TrackIndex *index,
                          const Spec *spec);

/* Reports that it does neither, with what may have been meant, and returns false. */
bool refuse_spec(Pool *pool, const Source *source, const Spec *spec, Diag *diag);

#endif
