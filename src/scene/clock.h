/* Time, as it passes from the root composition into its precomps. */
#ifndef SCENE_CLOCK_H
#define SCENE_CLOCK_H

#include "model/limits.h"
#include "scene/cell.h"

/* A layer and the precomps around it, from the inside out, each with its composition's frame. */
typedef struct {
	const Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	double frames[LIMIT_PRECOMP_DEPTH + 1];
	size_t count;
	bool is_closing;   /* the root is at its last frame */
	bool is_projected; /* as the instance is */
} Nesting;

void clock_nest(Evaluator *evaluator, const Instance *instance, When when, Nesting *nesting);

static inline When clock_when(const Nesting *nesting, size_t level)
{
	return (When){nesting->frames[level], .is_closing = nesting->is_closing};
}

/* The time in a layer's source, through its start and stretch or its Time Remap. */
double clock_source_seconds(Evaluator *evaluator, const Layer *layer, When when);

/* Whether a camera or an adjustment layer is between its in and out points. On a closing frame, one
 * that ends there is. The work at hand jumps where that changes. */
bool clock_is_on(Evaluator *evaluator, const Layer *layer, When when);

/* Whether the layer and all its precomps are visible, and between their in and out points. */
bool clock_shows(Evaluator *evaluator, const Instance *instance, const Nesting *nesting);

/* Which picture of its footage the innermost layer shows, from 0. */
double clock_picture(Evaluator *evaluator, const Nesting *nesting);

typedef enum { SHOWS_NEVER, SHOWS_AT_TIMES, SHOWS_ALWAYS } Showing;

/* The same, over all the frames of its source. In doubt it is SHOWS_AT_TIMES. */
Showing clock_showing(const Instance *instance);

#endif
