/* The two cubics between a pair of keys: one for the timing, one for the way. */
#ifndef MODEL_BEZIER_H
#define MODEL_BEZIER_H

#include <stdbool.h>
#include <stddef.h>

/* The inner control points of a timing curve from (0, 0) to (1, 1). All zeros is linear. */
typedef struct {
	double x1, y1, x2, y2;
} Ease;

bool ease_is_linear(const Ease *ease);

/* The progress at a share of the time. It may leave 0 to 1: that is overshoot. */
double ease_progress(const Ease *ease, double share);

enum { ARC_AXES = 3, ARC_MAX_PIECES = 160 };

/* A cubic in space, cut into pieces whose lengths are known. */
typedef struct {
	double points[4][ARC_AXES];
	double ends[ARC_MAX_PIECES + 1], lengths[ARC_MAX_PIECES + 1]; /* both from the start */
	size_t pieces;
} Arc;

/* Set `points` first. */
void arc_measure(Arc *arc);

/* The point at a share of the length. Past either end it goes straight on. */
void arc_point(const Arc *arc, double share, double *point);

#endif
