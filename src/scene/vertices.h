/* The tracks of a path's vertices: Point 1, In 1, Out 1, Point 2 and so on. A source lists only one
 * track for the whole path. These are made when they are asked for, and are in no list. */
#ifndef SCENE_VERTICES_H
#define SCENE_VERTICES_H

#include "model/spec.h"
#include "scene/evaluator.h"

/* The most vertices that the path ever has. Where it has fewer, its tracks show it cut to match. */
size_t vertex_count(Evaluator *evaluator, const Track *path);

/* They are numbered from 0, with VERTEX_PARTS for each vertex. Each is made only once. */
const Track *vertex_track(Evaluator *evaluator, const Track *path, size_t number);

typedef struct {
	const Track *path;
	size_t number;
} VertexName;

typedef struct {
	VertexName *items;
	size_t count;
} VertexList;

/* All those of the paths that a SPEC matches, or else those that it matches one by one. */
VertexList vertices_of_spec(Pool *pool, Evaluator *evaluator, const TrackIndex *index,
                            const Spec *spec);

/* The formula of a PROPERTY_VERTEX. */
void vertex_value(Evaluator *evaluator, const Property *property, double frame, double *value);

#endif
