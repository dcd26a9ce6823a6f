/* The second stage: which tracks become channels, and whether they are fit to bake. */
#ifndef SELECT_SELECT_H
#define SELECT_SELECT_H

#include "model/motion.h"
#include "scene/evaluator.h"

typedef enum { PATH_DEFAULT, PATH_CURVED, PATH_STRAIGHT } PathShape;

typedef struct {
	Spec *selects;
	size_t select_count;
	bool layers, bones; /* --bones sets both */
	bool per_layer;
	bool allows_layers; /* the other options go with --layers, so advice may suggest it */

	/* The frames that may be baked, besides those of a composition. */
	bool has_markers, has_range_of_keys;
	Range ranges;

	/* How to get between keys. */
	bool has_ease, hold;
	Ease ease;
	PathShape path;
	Spec *unwraps;
	size_t unwrap_count;
	Spec *holds;
	size_t hold_count;
} SelectOptions;

typedef struct {
	Pool *pool;
	Diag *diag;
	const SelectOptions *options;
	Evaluator *evaluator;
	Evaluator *lenient; /* for advice on --ignore-expressions=refused; NULL until it is needed */
	const Sources *sources;
	Map noted_inside; /* the layers whose inner tracks the "moves too" note has counted */
	Map told;         /* what has been said already, so that each thing is said once */
} Selector;

static inline Selector selector_start(Pool *pool, const SelectOptions *options,
                                      Evaluator *evaluator, Diag *diag)
{
	return (Selector){.pool = pool,
	                  .diag = diag,
	                  .options = options,
	                  .evaluator = evaluator,
	                  .noted_inside.pool = pool,
	                  .told.pool = pool};
}

bool select_channels(Selector *selector, const Sources *sources, Selections *selections);

/* Whether a SPEC matches a track, or else names a layer. */
bool spec_names_something(Pool *pool, const TrackIndex *index, const Spec *spec);

/* Reports that it does neither, with what may have been meant, and returns false. */
bool refuse_spec(Pool *pool, const Source *source, const Spec *spec, Diag *diag);

/* Some faults show only on the frames that were baked: an expression that fails late, a layer that
 * is elsewhere on screen, or no motion at all. This reports those. */
bool select_review(Selector *selector, const Selections *selections, const Motion *motion);

#endif
