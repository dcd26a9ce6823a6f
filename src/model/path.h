/* A path, as the pen draws one: vertices that are joined by cubics. */
#ifndef MODEL_PATH_H
#define MODEL_PATH_H

#include "base/pool.h"
#include "model/range.h"

enum { PATH_AXES = 2 };

/* The two tangents are measured from the point. */
typedef enum { VERTEX_POINT, VERTEX_IN, VERTEX_OUT, VERTEX_PARTS } VertexPart;

typedef struct {
	double of[VERTEX_PARTS][PATH_AXES];
} Vertex;

typedef struct Path {
	Vertex *vertices;
	size_t count;
	bool is_closed;
} Path;

static inline size_t path_segments(const Path *path)
{
	return path->is_closed || !path->count ? path->count : path->count - 1;
}

/* Whether they are alike, with no number further than `slack` from its fellow. */
bool path_is_near(const Path *a, const Path *b, double slack);

/* The values of a property's keys, in their order. Neighbours that are the same share an item. */
typedef struct {
	Path *items;
	size_t count;
} Paths;

/* Gives the place of the path in the list. */
size_t paths_add(Pool *pool, Paths *paths, Path path);

/* Vertex i of the path, once that is cut to have `count` of them, which is no fewer than it has.
 * As in After Effects, each segment is halved in turn, and then each half. */
Vertex path_vertex(const Path *path, size_t count, size_t i);

/* Fills in the vertices of `blend`, which has as many as the longer of the two. */
void path_blend(const Path *from, const Path *to, double share, Path *blend);

/* Sets the length from the start to the end of each segment. */
void path_measure(const Path *path, double *lengths);

typedef struct {
	size_t segment;
	double point[PATH_AXES], tangent[PATH_AXES]; /* the tangent has a length of 1, or else 0 */
} PathPlace;

/* At a share of the length, from 0 to 1. The path must have a vertex. */
PathPlace path_place(const Path *path, const double *lengths, double share);

/* Widens a range to take in one axis of the path. A curve counts by its extremes. */
void path_widen(const Path *path, int axis, Range *range);

#endif
