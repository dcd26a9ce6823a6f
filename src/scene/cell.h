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
	uint64_t assumes; /* see Work */
	unsigned traits;
	union {
		double of[MAX_COMPONENTS];
		Placement placement;
	};
} Result;

/* Which cell of a property or a layer. The first MAX_COMPONENTS are a property's lanes. */
typedef enum {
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

	/* A result that assumes something lasts only while that expression runs. */
	Result *provisional;
	bool has_provisional;

	unsigned runs; /* of its expression, under way now */
	bool has_run;  /* so its results are dear, and all are kept */
	struct Cell *older;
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

	/* Inside its own expression a property has only its keys, even for a parent or toComp. This has
	 * a bit for each running expression, by its nesting, that was taken so. */
	uint64_t assumes;
	bool takes_keys;        /* this work is such a taking */
	unsigned nesting;       /* from 1 while the cell's expression runs; else 0 */
	const Property *circle; /* a running property that this one's expression asked for in vain */
} Work;

/* The bit of `assumes` for a result whose failure or doubt went unrecorded in a peek. It is no good
 * after that sample. */
#define ASSUMES_A_PEEK 1U

/* An expression may ask for any frame of another, which asks for others in turn. Keeping all their
 * results makes such a chain grow linearly. When these are full, the keeping starts afresh. */
enum { KEPT_BLOCKS = 256, KEPT_IN_A_BLOCK = 256 };

struct Evaluator {
	Pool *pool;
	ExpressionPolicy policy;
	Pairs cells;  /* by subject and aspect */
	Pairs needs;  /* the same, but only those that a given cell has asked for */
	Pairs gauges; /* by probe */
	Work *work;   /* the innermost */
	size_t round, depth;
	Cell *newest_cell;

	/* All that only expressions need. */
	struct Scripts *scripts; /* NULL until one runs */
	unsigned nesting;
	Pairs kept; /* their results, by cell and frame */
	Result *kept_blocks[KEPT_BLOCKS];
	Cell **provisionals;
	size_t provisional_count;
	Result of_keys;
	uint64_t effort;     /* the work done so far, in steps of a script */
	bool is_peeking;     /* an expression that fails now is not refused for it */
	bool has_refused;    /* since evaluator_settle */
	unsigned generation; /* how often that has forgotten everything */

	/* The property of an expression that is asking for a placement which rests on that property, or
	 * NULL. While it is set, no placement is recalled, and it stands in for its original. */
	const Property *placer;
};

/* Fills in the value of a result. It reports all else through evaluator->work. */
typedef void Formula(Evaluator *evaluator, Cell *cell, double frame, Result *result);

/* A cell's result, at a frame of the composition that holds its subject. This remembers it, and
 * records that the work at hand depends on it. It is good until the next call for that cell. */
const Result *evaluate(Evaluator *evaluator, Formula *formula, const void *subject, Aspect aspect,
                       double frame);

/* These enclose the run of the expression of the cell at hand. */
void evaluator_begin_run(Evaluator *evaluator);
void evaluator_end_run(Evaluator *evaluator);

/* Forgets the provisional results that have any of these bits. */
void evaluator_drop_provisional(Evaluator *evaluator, uint64_t assumes);

/* Records a need without working anything out. */
Cell *evaluator_need(Evaluator *evaluator, const void *subject, Aspect aspect);

/* Says that the work at hand may jump wherever this number changes. */
static inline void evaluator_mix_epoch(Evaluator *evaluator, uint64_t number)
{
	evaluator->work->epoch = hash_mix(evaluator->work->epoch, number);
}

/* Calls `visit` for these cells and all that they depend on, as gauge_visit does. */
bool cell_visit(Evaluator *evaluator, Cell *const *cells, size_t count,
                bool (*visit)(void *, const Cell *), void *context);

#endif
