/* A project's drawn paths and masks. Each keeps its outlines apart from the times of its keys. */
#include "read/project/layer.h"

/* Where things are in a shph chunk, in a lhd3 and in a tdsb. */
enum { SHAPE_FLAGS = 3, OPEN_BIT = 3, SHAPE_BOX = 4, POINT_COUNT = 8, ROTOBEZIER_FLAGS = 0 };
enum { FLOAT_BYTES = 4, POINT_BYTES = PATH_AXES * FLOAT_BYTES };

/* A vertex is stored as its point, its outgoing handle, and the incoming handle of the next. Each
 * is a place, in fractions of a box. False if the outline is damaged. */
static bool read_outline(Pool *pool, Chunk shape, const double *units, Path *path)
{
	Chunk header = chunk_find(shape, "shph"), list = chunk_find(shape, "list");
	Chunk data = chunk_find(list, "ldat");
	size_t points = chunk_unsigned(chunk_find(list, "lhd3"), POINT_COUNT, 4);
	if (!header.name || points % VERTEX_PARTS || points > data.size / POINT_BYTES)
		return false;
	*path = (Path){POOL_NEW(pool, Vertex, points / VERTEX_PARTS), points / VERTEX_PARTS,
	               !chunk_bit(header, SHAPE_FLAGS, OPEN_BIT)};
	for (size_t axis = 0; axis < PATH_AXES; axis++) {
		double low = chunk_float(header, SHAPE_BOX + axis * FLOAT_BYTES) * units[axis];
		double size =
		    chunk_float(header, SHAPE_BOX + POINT_BYTES + axis * FLOAT_BYTES) * units[axis] - low;
		for (size_t i = 0; i < path->count; i++) {
			size_t at = VERTEX_PARTS * i * POINT_BYTES + axis * FLOAT_BYTES;
			size_t before = i > 0 ? at - POINT_BYTES : at + (points - 1) * POINT_BYTES;
			double point = chunk_float(data, at), in = chunk_float(data, before);
			double out = chunk_float(data, at + POINT_BYTES);
			if (!isfinite(point + in + out + size))
				return false;
			path->vertices[i].of[VERTEX_POINT][axis] = low + point * size;
			path->vertices[i].of[VERTEX_IN][axis] = (in - point) * size;
			path->vertices[i].of[VERTEX_OUT][axis] = (out - point) * size;
		}
	}
	return true;
}

/* A mask that was never edited goes round its layer, from the top left corner downward. */
static Path whole_layer(Pool *pool, const Item *frame)
{
	const double corners[][PATH_AXES] = {
	    {0, 0}, {0, frame->height}, {frame->width, frame->height}, {frame->width, 0}};
	Path path = {POOL_NEW(pool, Vertex, COUNT_OF(corners)), COUNT_OF(corners), true};
	for (size_t i = 0; i < path.count; i++)
		memcpy(path.vertices[i].of[VERTEX_POINT], corners[i], sizeof corners[i]);
	return path;
}

void path_read(const StoredLayer *stored, Chunk value, Node *node)
{
	Pool *pool = stored->clock.pool;
	const Item *source = stored->source;
	bool is_mask = !node->item;
	double units[] = {is_mask && source ? source->width : 1,
	                  is_mask && source ? source->height : 1};
	Chunk timing = chunk_find(value, "tdbs"), outlines = chunk_find(value, "omks");
	Property property =
	    project_property(&stored->clock, timing, &(Scaling){1, {1}, .type = PROPERTY_PATH});
	Keys *keys = keys_copy(pool, property.lanes[0]);
	Paths paths = {0};
	Series places = {0};
	for (size_t key = 0; key < keys->count && !property.fault; key++) {
		Chunk outline;
		Path path = {0};
		if (chunk_next(&outlines, &outline) ? !read_outline(pool, outline, units, &path)
		                                    : !keys->still)
			property.fault = "its vertices are missing, or are not finite";
		else if (!path.vertices && is_mask)
			path = whole_layer(pool, source ? source : stored->holder);
		series_push(pool, &places, key, (double)paths_add(pool, &paths, path));
	}
	keys->values[0] = property.fault ? (Series){0} : places;
	property.lanes[0] = keys;
	property.paths = paths.items;
	if (is_mask && chunk_bit(chunk_find(timing, "tdsb"), ROTOBEZIER_FLAGS, 0))
		property.difference = "is a RotoBezier, whose tangents are not in the file; turn off Layer "
		                      "> Mask and Shape Path > RotoBezier";
	node_set_path(node, property);
}
