#include "scene/path.h"

enum { MOST_KEPT_BYTES = 4 << 20, BLOCK_BYTES = 40 /* that it takes to keep one */ };

/* What it costs to make a vertex and to measure a curve, in steps of a script. */
enum { VERTEX_STEPS = 8, CURVE_STEPS = 500 };

static void *made(Evaluator *evaluator, size_t count, size_t size)
{
	void *block = pool_resize(evaluator->pool, NULL, count, size);
	POOL_APPEND(evaluator->pool, evaluator->path_blocks, evaluator->path_block_count, block);
	evaluator->path_bytes += count * size + BLOCK_BYTES;
	return memset(block, 0, count * size);
}

Path *path_new(Evaluator *evaluator, size_t count, bool is_closed)
{
	Path *path = made(evaluator, 1, sizeof(Path));
	*path = (Path){made(evaluator, count, sizeof(Vertex)), count, is_closed};
	evaluator->effort += VERTEX_STEPS * count;
	return path;
}

void paths_tidy(Evaluator *evaluator)
{
	if (evaluator->path_bytes < MOST_KEPT_BYTES)
		return;
	for (Cell *cell = evaluator->newest_cell; cell; cell = cell->older)
		if (cell->part < FIRST_PLACEMENT &&
		    ((const Property *)cell->subject)->type == PROPERTY_PATH)
			cell->has_latest = false;
	pairs_drop(&evaluator->kept);
	pairs_drop(&evaluator->path_lengths);
	while (evaluator->path_block_count)
		pool_drop(evaluator->pool, evaluator->path_blocks[--evaluator->path_block_count]);
	evaluator->path_bytes = 0;
}

const Path *path_of_keys(Evaluator *evaluator, const Property *property, Cursor *cursor,
                         double frame, double place)
{
	const Keys *keys = cursor->keys;
	size_t key = keys_latest(cursor, frame);
	double start = keys_at(keys, key, 0);
	const Path *from = property_path(property, key), *to = from + 1;
	if (place == start || key + 1 == keys->count || keys_at(keys, key + 1, 0) == start)
		return from;
	const Path *shorter = from->count < to->count ? from : to;
	if (from->count != to->count && !path_segments(shorter))
		return from;
	Path *blend = path_new(evaluator, shorter == from ? to->count : from->count, from->is_closed);
	path_blend(from, to, place - start, blend);
	return blend;
}

const Path *path_nudged(Evaluator *evaluator, const Path *path, double nudge)
{
	Path *nudged = path_new(evaluator, path->count, path->is_closed);
	for (size_t i = 0; i < path->count; i++)
		for (VertexPart part = 0; part < VERTEX_PARTS; part++)
			for (int axis = 0; axis < PATH_AXES; axis++)
				nudged->vertices[i].of[part][axis] = path->vertices[i].of[part][axis] + nudge;
	return nudged;
}

const double *path_lengths(Evaluator *evaluator, const Path *path)
{
	double *lengths = pairs_get(&evaluator->path_lengths, (uintptr_t)path, 0);
	if (lengths)
		return lengths;
	lengths = made(evaluator, path->count, sizeof(double));
	path_measure(path, lengths);
	pairs_put(&evaluator->path_lengths, (uintptr_t)path, 0, lengths);
	evaluator->effort += CURVE_STEPS * path->count;
	return lengths;
}
