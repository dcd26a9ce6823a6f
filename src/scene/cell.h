/* The inside of the evaluator. Like a spreadsheet, it has a cell for each thing that can be worked
 * out, and `evaluate` is the only way to a cell's value.
 *
 * A result depends on its cell and its frame alone, never on what was asked for before. So the
 * evaluator may remember or forget whatever it likes. Each cell caches its latest result. Results
 * that are slow to work out again also go in one shared table, Evaluator.kept. */
#ifndef SCENE_CELL_H
#define SCENE_CELL_H

#include "base/pairs.h"
#include "scene/evaluator.h"

enum { X, Y, Z };
enum { ORIGIN = ARC_AXES, VECTORS };

static inline double vector_dot(const double *a, const double *b)
{
	return a[X] * b[X] + a[Y] * b[Y] + a[Z] * b[Z];
}

/* Where some x, y and z axes and their origin land in an outer space. */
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
		const Path *path;
		Placement placement;
	};
} Result;

/* The frame at which a formula reads a cell. As a rule, the formula's result then varies if that
 * cell's does, and jumps wherever it jumps. The first two flags make exceptions. */
typedef struct When {
	double frame;
	bool is_steady;  /* the frame is fixed, as in valueAtTime(2), so the read adds no varying */
	bool is_aside;   /* the frame is a nearby one, as for a slope, so the read adds no jumps */
	bool is_closing; /* the frame ends a move, so a layer that ends on it still shows */
} When;

static inline When when_moved(When when, double frame)
{
	when.frame = frame;
	return when;
}

/* A property has a cell for each lane. A transform's cells are numbered from FIRST_PLACEMENT. */
enum { FIRST_PLACEMENT = MAX_COMPONENTS, CELLS_OF_A_SUBJECT = FIRST_PLACEMENT + 4 };

typedef struct Cell Cell;

/* Fills in the value of a result. The traits and the epoch gather in evaluator->work. */
typedef void Formula(Evaluator *evaluator, Cell *cell, double frame, Result *result);

struct Cell {
	Formula *formula;
	const void *subject; /* a Property or a Transform */
	int part;            /* a lane, or FIRST_PLACEMENT plus the PLACE_ bits */
	Result latest;       /* if it does not vary, it serves for every frame */
	bool has_latest;
	bool is_kept;           /* Evaluator.kept may have its results at other frames */
	bool is_circular;       /* it has been part of a circle of links */
	unsigned runs;          /* how many runs of its expression are under way */
	struct LaneState *lane; /* kept by value.c */

	Cell **needs; /* the cells that it has read, at any frame */
	size_t need_count;
	size_t round; /* the last round of cell_visit that reached it */
	Cell *older;  /* the cell that was made before it */
};

/* A cell whose formula is running, and what it has gathered from the cells that it has read. The
 * innermost one is called the work at hand. */
typedef struct Work {
	Cell *cell;
	double frame;
	uint64_t epoch;
	unsigned traits;
	size_t asked; /* the index in cell->needs of the read that is expected next */
	struct Work *caller;
	bool is_provisional; /* the result serves its caller only, and is not remembered */

	/* While an expression runs, a circle of links may lead back to its own result. Whoever reads
	 * that gets `stand_in`, which is the value of the keys. It is NULL for any other formula. */
	const Result *stand_in;
	bool is_in_circle; /* the stand-in has been read */
} Work;

/* A cell that has yet to be worked out at a frame. */
typedef struct {
	Cell *cell;
	double frame;
} Errand;

struct Evaluator {
	Pool *pool;
	ExpressionPolicy policy;
	Pairs cells;  /* by subject and part */
	Pairs needs;  /* the same cells, by a cell that has read them too */
	Pairs gauges; /* by probe */
	Pairs kept;   /* results by cell and frame, which lie in `blocks` */
	Result **blocks;
	size_t block_count;
	Work *work; /* the innermost */
	size_t round, depth;
	Cell *newest_cell;
	bool is_peeking; /* see gauge_peek */
	Watcher *watch;

	/* The paths that have been worked out, which path.c keeps; and the tracks of vertices. */
	void **path_blocks;
	size_t path_block_count, path_bytes;
	Pairs path_lengths, vertices;

	/* All that only expressions need. */
	struct Scripts *scripts; /* NULL until one runs */
	uint64_t effort;         /* the work done so far, in steps of a script */
	bool has_refused;        /* an expression, since the last evaluator_settle */
	unsigned generation;     /* how often evaluator_settle has forgotten all results */
	Errand put_off;          /* see evaluator_catch_up; its cell is NULL if nothing is put off */
	bool is_too_deep;        /* so much has been put off that the next expression is refused */
	Cell **circle;           /* the expressions whose results rest on a stand-in */
	size_t circle_count;
	unsigned circular_runs; /* how many expressions of circular cells are running */

	const char *spent; /* see evaluator_spent */
};

/* Finds or makes the cell of a subject, and records that the work at hand depends on it. */
Cell *evaluator_need(Evaluator *evaluator, Formula *formula, const void *subject, int part);

/* A cell's result, at a frame of the composition that holds its subject. It is good until the next
 * call. */
const Result *evaluate(Evaluator *evaluator, Cell *cell, When when);

/* Says that the work at hand may jump wherever this number changes. */
static inline void evaluator_mix_epoch(Evaluator *evaluator, uint64_t number)
{
	evaluator->work->epoch = hash_mix(evaluator->work->epoch, number);
}

/* The work at hand takes on a result's traits and jumps. */
static inline void evaluator_absorb(Evaluator *evaluator, const Result *result, When when)
{
	evaluator->work->traits |= result->traits & ~(when.is_steady ? (unsigned)TRAIT_VARIES : 0);
	if (!when.is_aside)
		evaluator_mix_epoch(evaluator, result->epoch);
}

/* Keeps the results of all the formulas that are running now out of the caches. */
void evaluator_remember_nothing(Evaluator *evaluator);

/* A chain of links may be longer than the C stack allows. So an expression that is reached too deep
 * is not run but put off, and that sample is void. This runs the expression on an empty stack, and
 * caches its result. It is true if the sample should now be taken again. */
bool evaluator_catch_up(Evaluator *evaluator);

/* Calls `visit` for these cells and all that they depend on, as gauge_visit does. */
bool cell_visit(Evaluator *evaluator, Cell *const *cells, size_t count,
                bool (*visit)(void *, const Cell *), void *context);

#endif
