/* All that is worked out from the scenes of a run: values, what they depend on, and where they
 * jump. A gauge reads one property of one instance, or one measure of it on screen. */
#ifndef SCENE_EVALUATOR_H
#define SCENE_EVALUATOR_H

#include "scene/scene.h"

/* The least step back from a frame that is not snapped to it again. */
#define JUST_BEFORE_FRAMES (4 * SNAP_FRAMES)

typedef struct Evaluator Evaluator;

typedef enum {
	EXPRESSIONS_RUN,
	EXPRESSIONS_IGNORED,
	EXPRESSIONS_RUN_OR_IGNORED /* the keys stand in for each one that is refused */
} ExpressionPolicy;

Evaluator *evaluator_new(Pool *pool, ExpressionPolicy policy);
ExpressionPolicy evaluator_policy(const Evaluator *evaluator);

/* Has `watch` called before each sample, with its frame and the last one of its composition. */
typedef void Watcher(double frame, double last);
void evaluator_watch(Evaluator *evaluator, Watcher *watch);

/* An expression that fails on one frame is refused on all. If keys have begun to stand in for one
 * since the last call, this forgets all results and is false: the samples must be taken again. */
bool evaluator_settle(Evaluator *evaluator);

/* A result has the traits of all that went into it. */
enum {
	TRAIT_VARIES = 1,     /* it may be another at another time */
	TRAIT_EXPRESSION = 2, /* an expression ran */
	TRAIT_UNFIT = 4       /* a property is damaged, or its expression was refused */
};

typedef struct {
	union {
		double of[MAX_COMPONENTS];
		const Path *path; /* of a PROPERTY_PATH; it is good until the next sample */
	};
	uint64_t epoch; /* nothing jumps between two samples that have the same one */
	unsigned traits;
} Sample;

typedef struct Gauge Gauge;

/* The same probe always gives the same gauge. */
Gauge *gauge_of(Evaluator *evaluator, Probe probe);

/* At a frame of the root composition. `turn` keeps World Rotation continuous from one call to the
 * next: start it at 0, or from gauges_arrive. Parents are worked out once for all their children if
 * every gauge is read at one frame before any is read at the next. */
Sample gauge_read(Gauge *gauge, double frame, double *turn);

/* A look between frames. It counts toward none of the gauge's totals, and an expression that
 * fails there is not refused, since After Effects may never run it there. */
Sample gauge_peek(Gauge *gauge, double frame, double turn);

/* Sets each gauge's turn as on arriving at a frame from the start of their composition, so that an
 * angle has the same turn wherever a move begins. A gauge may be NULL. */
void gauges_arrive(Gauge *const *gauges, size_t count, const double *frames, double *turns);

/* Takes a sample at the start of the composition, and gives the traits of all samples so far. */
unsigned gauge_glance(Gauge *gauge);

/* The most that the layer's axes have been off square in any sample, as a sine. */
double gauge_shear(const Gauge *gauge);

/* The frames of the root composition that cover every key that the gauge depends on. Under a time
 * remap, those are the remap's keys. */
Range gauge_key_extent(Gauge *gauge);

/* A property that a sample depended on. */
typedef struct {
	const Property *property;
	const struct Outcome *outcome; /* of its expression; NULL if none was tried */
} Need;

/* Why no more expressions can run, once they have spent the budget that they share; or NULL. */
const char *evaluator_spent(const Evaluator *evaluator);

/* What became of an expression. */
typedef struct Outcome {
	const char *refusal; /* why it cannot be run, or NULL */
	size_t line;
	bool is_spent;     /* the refusal is for the budget that all share, and no fault of its own */
	const char *doubt; /* the first rule that it relied on and that nobody has checked, or NULL */
	const char *left_out; /* the first missing layer or marker that it caught in an export */
	const char *chance;   /* the first of wiggle, random and their kin that it called, or NULL */
} Outcome;

/* Calls `visit` for all that the gauge's samples have depended on so far, nearest first. It stops,
 * and is false, when `visit` is. One round of calls passes over what it has met before. */
typedef bool NeedVisitor(void *context, const Need *need);
void evaluator_start_round(Evaluator *evaluator);
bool gauge_visit(Gauge *gauge, NeedVisitor *visit, void *context);

/* The frame of the root that shows a frame of the layer's own composition; NaN under a remap. */
double instance_root_frame(const Instance *instance, double frame);

#endif
