/* The inside of the evaluator. Like a spreadsheet, it has a cell for each thing that can be worked
 * out, and `evaluate` is the only way to a cell's value. */
#ifndef SCENE_CELL_H
#define SCENE_CELL_H

#include "base/pairs.h"
#include "scene/evaluator.h"

enum { X, Y, Z };
enum { ORIGIN = ARC_AXES, VECTORS };

/* Where a layer's x, y and z axes and its origin land in some outer space. */
typedef struct {
	double vectors[VECTORS][ARC_AXES];
	double keyed_rotation;   /* the sum of the keyed rotations on the way, which may pass 360 */
	bool mirrors_x, mirrors; /* by negative scales: the x axis, and the plane as a whole */
} Placement;

typedef struct {
	double frame;
	uint64_t epoch;
	unsigned traits;
	union {
		double of[MAX_COMPONENTS];
		Placement placement;
	};
} Result;

/* Which cell of a property or a layer. The first MAX_COMPONENTS are a property's lanes. */
typedef enum {
	ASPECT_LANE,
	ASPECT_AXES = MAX_COMPONENTS, /* a layer's axes in its composition */
	ASPECT_PLACEMENT,             /* those, and its origin */
	ASPECT_PLACE_NEEDED,          /* these two have no value, and only record a Need */
	ASPECT_CLOCK_NEEDED,
	ASPECTS
} Aspect;

typedef struct Cell {
	const void *subject; /* a Property for a lane, else a Layer */
	Aspect aspect;
	struct Cell **needs; /* all that it has asked for, at any frame */
	size_t need_count;
	size_t round; /* of visits, that last met it */

	/* Its latest results, in a ring. One that does not vary serves for every frame. */
	Result *results;
	unsigned result_count, newest;
	bool has_ring; /* there is room for just one until a second is needed */

	struct LaneState *lane; /* kept by value.c */
} Cell;

/* A cell that is being worked out, and what it has gathered from those that it asked. */
typedef struct Work {
	Cell *cell;
	double frame;
	uint64_t epoch;
	unsigned traits;
	size_t asked; /* how many of the cell's needs it has asked for in their order */
	struct Work *caller;
} Work;

struct Evaluator {
	Pool *pool;
	ExpressionPolicy policy;
	Pairs cells;  /* by subject and aspect */
	Pairs needs;  /* the same, but only those that a given cell has asked for */
	Pairs gauges; /* by probe */
	Work *work;   /* the innermost */
	size_t round;
};

/* Fills in the value of a result. It reports all else through evaluator->work. */
typedef void Formula(Evaluator *evaluator, Cell *cell, double frame, Result *result);

/* A cell's result, at a frame of the composition that holds its subject. This remembers it, and
 * records that the work at hand depends on it. It is good until the next call for that cell. */
const Result *evaluate(Evaluator *evaluator, Formula *formula, const void *subject, Aspect aspect,
                       double frame);

/* Records a need that has no value. */
void evaluator_need(Evaluator *evaluator, const Layer *layer, Aspect aspect);

/* Says that the work at hand may jump wherever this number changes. */
static inline void evaluator_mix_epoch(Evaluator *evaluator, uint64_t number)
{
	evaluator->work->epoch = hash_mix(evaluator->work->epoch, number);
}

/* Calls `visit` for these cells and all that they depend on, as gauge_visit does. */
bool cell_visit(Evaluator *evaluator, Cell *const *cells, size_t count,
                bool (*visit)(void *, const Cell *), void *context);

#endif
