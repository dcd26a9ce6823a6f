#include "model/path.h"

#include "base/arith.h"
#include "base/search.h"
#include "model/bezier.h"

/* After Effects walks along a curve by this many chords. */
enum { CHORDS = 99 };

/* A cubic stands still on a vertex that has no handle, so its direction is taken this near. */
#define NEAR_VERTEX 1e-9

/* The control points of a segment, an axis at a time. */
typedef struct {
	double of[PATH_AXES][4];
	bool is_straight; /* it has no handles */
} Curve;

static Curve curve_of(const Path *path, size_t segment)
{
	const Vertex *from = &path->vertices[segment];
	const Vertex *to = &path->vertices[(segment + 1) % path->count];
	Curve curve = {.is_straight = true};
	for (int axis = 0; axis < PATH_AXES; axis++) {
		double out = from->of[VERTEX_OUT][axis], in = to->of[VERTEX_IN][axis], *p = curve.of[axis];
		p[0] = from->of[VERTEX_POINT][axis];
		p[3] = to->of[VERTEX_POINT][axis];
		p[1] = p[0] + out;
		p[2] = p[3] + in;
		curve.is_straight = curve.is_straight && out == 0 && in == 0;
	}
	return curve;
}

/* A straight segment is travelled at an even speed. */
static double curve_at(const Curve *curve, int axis, double u)
{
	const double *p = curve->of[axis];
	return curve->is_straight ? p[0] + (p[3] - p[0]) * u : bezier_value(p[0], p[1], p[2], p[3], u);
}

static double curve_slope(const Curve *curve, int axis, double u)
{
	const double *p = curve->of[axis];
	return curve->is_straight ? p[3] - p[0] : bezier_slope(p[0], p[1], p[2], p[3], u);
}

static double chord_length(const Curve *curve, double from, double to)
{
	double x = curve_at(curve, 0, to) - curve_at(curve, 0, from);
	double y = curve_at(curve, 1, to) - curve_at(curve, 1, from);
	return sqrt(x * x + y * y);
}

bool path_is_near(const Path *a, const Path *b, double slack)
{
	if (a->count != b->count || a->is_closed != b->is_closed)
		return false;
	for (size_t i = 0; i < a->count; i++)
		for (VertexPart part = 0; part < VERTEX_PARTS; part++)
			for (int axis = 0; axis < PATH_AXES; axis++)
				if (fabs(a->vertices[i].of[part][axis] - b->vertices[i].of[part][axis]) > slack)
					return false;
	return true;
}

size_t paths_add(Pool *pool, Paths *paths, Path path)
{
	if (!paths->count || !path_is_near(&paths->items[paths->count - 1], &path, 0))
		POOL_APPEND(pool, paths->items, paths->count, path);
	return paths->count - 1;
}

Vertex path_vertex(const Path *path, size_t count, size_t i)
{
	size_t pieces = path_segments(path), wanted = pieces + count - path->count;
	if (!path->count)
		return (Vertex){0};
	if (count == path->count || !pieces)
		return path->vertices[pieces ? i : 0];

	/* After the whole rounds, each piece has this share of a segment, and some are halved again. */
	double width = 1;
	for (; 2 * pieces <= wanted; pieces *= 2)
		width /= 2;
	size_t halves = 2 * (wanted - pieces);
	double place = width * (i < halves ? (double)i / 2 : (double)i - (double)halves / 2);
	double widths[VERTEX_PARTS] = {[VERTEX_IN] = i > 0 && i <= halves ? width / 2 : width,
	                               [VERTEX_OUT] = i < halves ? width / 2 : width};
	if (!path->is_closed && (i == 0 || i == wanted))
		widths[i == 0 ? VERTEX_IN : VERTEX_OUT] = 1;

	Vertex vertex = path->vertices[(size_t)place];
	Curve curve = curve_of(path, (size_t)place);
	double u = place - floor(place);
	for (int axis = 0; axis < PATH_AXES; axis++) {
		if (u > 0) {
			double handle = curve.is_straight ? 0 : curve_slope(&curve, axis, u) / 3;
			vertex.of[VERTEX_POINT][axis] = curve_at(&curve, axis, u);
			vertex.of[VERTEX_IN][axis] = 0 - handle;
			vertex.of[VERTEX_OUT][axis] = handle;
		}
		vertex.of[VERTEX_IN][axis] *= widths[VERTEX_IN];
		vertex.of[VERTEX_OUT][axis] *= widths[VERTEX_OUT];
	}
	return vertex;
}

void path_blend(const Path *from, const Path *to, double share, Path *blend)
{
	for (size_t i = 0; i < blend->count; i++) {
		Vertex a = path_vertex(from, blend->count, i), b = path_vertex(to, blend->count, i);
		for (VertexPart part = 0; part < VERTEX_PARTS; part++)
			for (int axis = 0; axis < PATH_AXES; axis++)
				a.of[part][axis] += (b.of[part][axis] - a.of[part][axis]) * share;
		blend->vertices[i] = a;
	}
}

static double curve_length(const Curve *curve)
{
	if (curve->is_straight)
		return chord_length(curve, 0, 1);
	Arc arc;
	for (int p = 0; p < 4; p++)
		for (int axis = 0; axis < ARC_AXES; axis++)
			arc.points[p][axis] = axis < PATH_AXES ? curve->of[axis][p] : 0;
	arc_measure(&arc);
	return arc.lengths[arc.pieces];
}

void path_measure(const Path *path, double *lengths)
{
	for (size_t i = 0; i < path_segments(path); i++) {
		Curve curve = curve_of(path, i);
		lengths[i] = (i > 0 ? lengths[i - 1] : 0) + curve_length(&curve);
	}
}

/* The parameter at a distance from the start. */
static double walk(const Curve *curve, double distance)
{
	int chords = curve->is_straight ? 1 : CHORDS;
	for (int n = 0; n < chords; n++) {
		double chord = chord_length(curve, (double)n / chords, (double)(n + 1) / chords);
		if (distance < chord)
			return (n + distance / chord) / chords;
		distance -= chord;
	}
	return 1;
}

PathPlace path_place(const Path *path, const double *lengths, double share)
{
	size_t segments = path_segments(path);
	double total = segments ? lengths[segments - 1] : 0, goal = share * total;
	if (!(total > 0)) {
		const double *only = path->vertices->of[VERTEX_POINT];
		return (PathPlace){.point = {only[0], only[1]}};
	}
	/* A vertex belongs to the segment that leaves it, and a segment of no length has no place. */
	Search next = {.high = segments - 1};
	while (search_next(&next))
		search_narrow(&next, lengths[next.middle] > goal || lengths[next.middle] == total);
	PathPlace place = {.segment = next.low};
	Curve curve = curve_of(path, next.low);
	double u = walk(&curve, goal - (next.low ? lengths[next.low - 1] : 0)), square = 0;
	for (int axis = 0; axis < PATH_AXES; axis++) {
		place.point[axis] = curve_at(&curve, axis, u);
		place.tangent[axis] =
		    curve_slope(&curve, axis, max_of(NEAR_VERTEX, min_of(u, 1 - NEAR_VERTEX)));
		square += place.tangent[axis] * place.tangent[axis];
	}
	for (int axis = 0; square > 0 && axis < PATH_AXES; axis++)
		place.tangent[axis] /= sqrt(square);
	return place;
}

void path_widen(const Path *path, int axis, Range *range)
{
	for (size_t i = 0; i < path->count; i++)
		range_add(range, path->vertices[i].of[VERTEX_POINT][axis]);
	for (size_t i = 0; i < path_segments(path); i++) {
		Curve curve = curve_of(path, i);
		const double *p = curve.of[axis];
		/* The slope is a u^2 + 2 b u + c. These roots hold as a nears 0, and may be NaN. */
		double a = p[3] - p[0] + 3 * (p[1] - p[2]), b = p[0] - 2 * p[1] + p[2], c = p[1] - p[0];
		double q = -b - copysign(sqrt(b * b - a * c), b), roots[] = {q / a, c / q};
		for (size_t r = 0; r < COUNT_OF(roots); r++)
			if (roots[r] > 0 && roots[r] < 1)
				range_add(range, curve_at(&curve, axis, roots[r]));
	}
}
