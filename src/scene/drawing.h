/* What a shape layer draws at a frame: its outlines, the fills and strokes on them, and their
 * bounds. It knows nothing of trims, repeaters or gradients. All is in the layer's own space. */
#ifndef SCENE_DRAWING_H
#define SCENE_DRAWING_H

#include "scene/evaluator.h"
#include "scene/node.h"

typedef struct {
	Range x, y;
} Bounds;

/* A fill or a stroke, on a run of the outlines. */
typedef struct {
	const Node *node;
	size_t first, end;
	double width;    /* of a stroke */
	double opacity;  /* from 0 to 1, with that of its groups */
	bool has_colour; /* a gradient has none */
	uint32_t colour; /* 0xRRGGBB */
} Paint;

typedef struct {
	Bounds bounds;        /* of all that is painted, or zeros if nothing is */
	const Node *reshaper; /* the first item that this takes no account of, though it may matter */
	bool has_stroke;      /* whose width counts */

	/* These two come only with a pool. They are in order from the front. */
	const Path **outlines;
	Paint *paints;
	size_t outline_count, paint_count;
} Drawing;

/* At a frame of the root composition. It refuses no expression: the keys stand in for one that
 * fails. Strokes have no width unless it is `with_strokes`. The pool may be NULL; the outlines are
 * good until the evaluator is next used. */
Drawing drawing_of(Evaluator *evaluator, const Instance *instance, double frame, bool with_strokes,
                   Pool *pool);

/* The first whole frame of its source on which a layer can be seen, or else the first of all. */
double instance_first_showing(Evaluator *evaluator, const Instance *instance);

/* For an expression, which then depends on all that the bounds do. */
struct When;
Drawing layer_bounds(Evaluator *evaluator, const Layer *layer, const struct When *when,
                     bool with_strokes);

#endif
