#include "scene/vertices.h"

#include "model/limits.h"
#include "scene/value.h"

#include <stdio.h>

/* An expression's path is counted on at most this many frames. */
enum { MOST_COUNTS = 1000 };

/* A project stores a path in floats, as shares of each key's box, so a still vertex wavers. */
#define SAME_PLACE_PIXELS 0.0005

/* What the tracks of one path share. */
typedef struct {
	const Property *path;
	Property held; /* the same with keys that hold, for --hold */
	size_t count;
} Outline;

typedef struct VertexOf {
	const Outline *outline;
	size_t index;
	VertexPart part;
} VertexOf;

static const char *const part_names[VERTEX_PARTS] = {"Point", "In", "Out"};
static const char *const part_keys[VERTEX_PARTS] = {"point", "in", "out"};

/* A path that is damaged, refused or empty has one vertex, so that there is a track to say so. */
static size_t count_vertices(Evaluator *evaluator, const Track *track)
{
	const Property *path = track->property;
	size_t most = 1;
	unsigned traits = 0;
	if (property_has_expression(path)) {
		Gauge *gauge = gauge_of(evaluator, track_probe(track));
		double first = track->source->first, length = track->source->last - first;
		double stride = ceil(max_of(1, length / MOST_COUNTS));
		traits = gauge_glance(gauge);
		for (int n = 0; n <= MOST_COUNTS && n * stride <= length; n++) {
			Sample sample = gauge_peek(gauge, first + n * stride, 0);
			most = sample.path->count > most ? sample.path->count : most;
			if (!(traits & TRAIT_VARIES))
				break;
		}
	}
	for (size_t key = 0; !(traits & TRAIT_EXPRESSION) && key < path->lanes[0]->count; key++)
		most = property_path(path, key)->count > most ? property_path(path, key)->count : most;
	return most;
}

static const Outline *outline_of(Evaluator *evaluator, const Track *track)
{
	Outline *outline = pairs_get(&evaluator->vertices, (uintptr_t)track, 0);
	if (outline)
		return outline;
	Keys *held = keys_copy(evaluator->pool, track->property->lanes[0]);
	held->held = 1;
	outline = POOL_NEW(evaluator->pool, Outline, 1);
	*outline = (Outline){track->property, *track->property, count_vertices(evaluator, track)};
	outline->held.lanes[0] = held;
	pairs_put(&evaluator->vertices, (uintptr_t)track, 0, outline);
	return outline;
}

size_t vertex_count(Evaluator *evaluator, const Track *path)
{
	return outline_of(evaluator, path)->count;
}

static double component_in(const Path *path, const VertexOf *vertex, int axis)
{
	size_t count = path->count > vertex->outline->count ? path->count : vertex->outline->count;
	return path_vertex(path, count, vertex->index).of[vertex->part][axis];
}

/* The number of vertices decides which is which, so a track may jump where that changes. */
void vertex_value(Evaluator *evaluator, const Property *property, double frame, double *value)
{
	const Outline *outline = property->vertex->outline;
	for (int axis = 0; axis < PATH_AXES; axis++) {
		bool is_held = property->lanes[0]->held >> axis & 1;
		Sample sample = property_value(evaluator, is_held ? &outline->held : outline->path,
		                               (When){.frame = frame});
		value[axis] = component_in(sample.path, property->vertex, axis);
		evaluator_mix_epoch(evaluator, sample.path->count);
	}
}

/* These only tell where the vertex has keys, and whether they change. */
static const Keys *keys_of(Pool *pool, const VertexOf *vertex)
{
	const Property *path = vertex->outline->path;
	Keys *keys = keys_new(pool, PATH_AXES);
	for (size_t key = 0; key < path->lanes[0]->count; key++) {
		double value[MAX_COMPONENTS] = {0};
		for (int axis = 0; axis < PATH_AXES; axis++) {
			double own = component_in(property_path(path, key), vertex, axis);
			double first = key ? keys_at(keys, 0, axis) : own;
			value[axis] = fabs(own - first) < SAME_PLACE_PIXELS ? first : own;
		}
		keys_push(pool, keys, keys_frame(path->lanes[0], key), value);
	}
	keys->still = path->lanes[0]->still;
	keys->expression = path->lanes[0]->expression;
	return keys;
}

const Track *vertex_track(Evaluator *evaluator, const Track *path, size_t number)
{
	Pool *pool = evaluator->pool;
	Track *track = pairs_get(&evaluator->vertices, (uintptr_t)path, number + 1);
	if (track)
		return track;
	VertexOf *vertex = POOL_NEW(pool, VertexOf, 1);
	*vertex = (VertexOf){outline_of(evaluator, path), number / VERTEX_PARTS,
	                     (VertexPart)(number % VERTEX_PARTS)};
	Property *property = POOL_NEW(pool, Property, 1);
	*property = *path->property;
	property->lanes[0] = keys_of(pool, vertex);
	property->type = PROPERTY_VERTEX;
	property->vertex = vertex;
	property->difference = NULL; /* the path tells of that once, for all */
	property->original = property;

	track = POOL_NEW(pool, Track, 1);
	*track = *path;
	track->path = address_new(
	    pool, path->path, pool_printf(pool, "%s %zu", part_names[vertex->part], vertex->index + 1));
	track->kind = vertex->part == VERTEX_POINT ? KIND_POINT : KIND_VECTOR;
	track->property = property;
	track->outline = path;
	strcpy(track->letters, "xy");
	pairs_put(&evaluator->vertices, (uintptr_t)path, number + 1, track);
	return track;
}

static bool is_named(const SpecPart *part, size_t number)
{
	char key[sizeof "point 18446744073709551615"];
	snprintf(key, sizeof key, "%s %zu", part_keys[number % VERTEX_PARTS],
	         number / VERTEX_PARTS + 1);
	return spec_part_matches(part, key);
}

/* Whether a name such as "point 7" could match, before any expression is run to count them. */
static bool may_name_vertices(const SpecPart *part)
{
	for (VertexPart i = 0; i < VERTEX_PARTS; i++)
		if (str_after(part->pieces[0], part_keys[i]) || str_after(part_keys[i], part->pieces[0]))
			return true;
	return false;
}

VertexList vertices_of_spec(Pool *pool, Evaluator *evaluator, const TrackIndex *index,
                            const Spec *spec)
{
	static const char *star[] = {"", ""};
	VertexList list = {0};
	SpecPart any = {star, COUNT_OF(star)};
	const SpecPart *last = &any;
	Spec paths = *spec;
	paths.is_of_paths = true;
	if (!spec->number && !spec_next(index, &paths, NULL)) {
		last = &spec->parts[spec->part_count - 1];
		if (spec->part_count > 1)
			paths.part_count--;
		else
			paths.parts = &any;
	}
	/* No table can take more. */
	for (const Track *path = may_name_vertices(last) ? spec_next(index, &paths, NULL) : NULL;
	     path && list.count < LIMIT_TRACKS; path = spec_next(index, &paths, path))
		for (size_t n = 0; n < VERTEX_PARTS * vertex_count(evaluator, path); n++)
			if (is_named(last, n))
				POOL_APPEND(pool, list.items, list.count, (VertexName){path, n});
	return list;
}
