/* Paths in the evaluator. A path is the result of its property's cell, like any other value. One
 * that is worked out, and not a key's own, is good until the next sample is taken. */
#ifndef SCENE_PATH_H
#define SCENE_PATH_H

#include "scene/cell.h"

/* One sample may not make more paths than this. */
enum { MOST_PATH_BYTES = 128 << 20 };

/* It has room for its vertices, which are all zeros. */
Path *path_new(Evaluator *evaluator, size_t count, bool is_closed);

/* Call this only between samples. If many paths have been made, it forgets them all. */
void paths_tidy(Evaluator *evaluator);

/* The path at a frame of its keys, where those have the value `place`. */
const Path *path_of_keys(Evaluator *evaluator, const Property *property, Cursor *cursor,
                         double frame, double place);

/* A copy with every number moved, to test a circle of links with. */
const Path *path_nudged(Evaluator *evaluator, const Path *path, double nudge);

/* As path_measure gives them. */
const double *path_lengths(Evaluator *evaluator, const Path *path);

#endif
