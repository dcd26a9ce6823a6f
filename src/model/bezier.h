/* The two cubics between a pair of keys: one for the timing, one for the path. */
#ifndef MODEL_BEZIER_H
#define MODEL_BEZIER_H

#include <stdbool.h>
#include <stddef.h>

/* One axis of a cubic, by its four control points. */
static inline double bezier_value(double a, double b, double c, double d, double u)
{
	double v = 1 - u;
	return a + u * (3 * v * (v * (b - a) + u * (c - a)) + u * u * (d - a));
}

static inline double bezier_slope(double a, double b, double c, double d, double u)
{
	double v = 1 - u;
	return 3 * (v * v * (b - a) + 2 * v * u * (c - b) + u * u * (d - c));
}

/* A timing curve from (0, 0) to (1, 1), by its inner control points. All zeros is linear. */
typedef struct {
	double x1, y1, x2, y2;
	/* Handles in the value's own units, which move it even between two equal values. */
	double bulge1, bulge2;
} Ease;

bool ease_is_linear(const Ease *ease);

/* The value at a share of the time between two keys. It may overshoot either. */
double ease_value(const Ease *ease, double from, double to, double share);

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
