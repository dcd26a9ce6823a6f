#include "scene/scene.h"

#include "base/unicode.h"
#include "model/limits.h"
#include "scene/inner.h"

#include <stdlib.h>
#include <string.h>

const LayerPropertyInfo layer_properties[LAYER_PROPERTIES] = {
    [LAYER_POSITION] = {"Position", 3, 0, KIND_POINT, WORLD_POSITION},
    [LAYER_ANCHOR] = {"Anchor Point", 3, 0, KIND_ANCHOR, WORLD_NONE},
    [LAYER_SCALE] = {"Scale", 3, 100, KIND_SCALE, WORLD_SCALE},
    [LAYER_ROTATION] = {"Rotation", 1, 0, KIND_ROTATION, WORLD_ROTATION},
    [LAYER_OPACITY] = {"Opacity", 1, 100, KIND_PLAIN, WORLD_OPACITY},
    [LAYER_SKEW] = {"Skew", 1, 0, KIND_ANGLE, WORLD_NONE},
    [LAYER_SKEW_AXIS] = {"Skew Axis", 1, 0, KIND_ANGLE, WORLD_NONE},
    [LAYER_ROTATION_X] = {"X Rotation", 1, 0, KIND_ANGLE, WORLD_NONE},
    [LAYER_ROTATION_Y] = {"Y Rotation", 1, 0, KIND_ANGLE, WORLD_NONE},
    [LAYER_ORIENTATION] = {"Orientation", 3, 0, KIND_ORIENTATION, WORLD_NONE},
    [LAYER_TIME_REMAP] = {"Time Remap", 1, 0, KIND_PLAIN, WORLD_NONE},
};

static bool check_parents(const Layer *layer, const Source *source, Diag *diag)
{
	const Layer *above = layer->parent, *half_way = layer;
	for (int depth = 0; above; above = above->parent, depth++) {
		if (above == half_way)
			return diag_error(diag, (Place){.file = source->file},
			                  "layer '%s' is its own parent, in a circle of parents; %s",
			                  above->name, source->facts.remedy);
		if (depth == LIMIT_PARENT_DEPTH)
			return diag_error(diag, (Place){.file = source->file},
			                  "layer '%s' has more parents than the limit of %d, or "
			                  "they run in a circle",
			                  layer->name, LIMIT_PARENT_DEPTH);
		if (depth % 2)
			half_way = half_way->parent;
	}
	return true;
}

/* Counts each composition once, so precomps that multiply are refused before any is expanded. */
static bool measure(Composition *composition, size_t level, const Source *source, Diag *diag)
{
	if (composition->state == MEASURING)
		return diag_error(diag, (Place){.file = source->file},
		                  "precomp '%s' holds itself, in a circle of precomps; %s",
		                  composition->name, source->facts.remedy);
	if (level + composition->depth > LIMIT_PRECOMP_DEPTH)
		return diag_error(diag, (Place){.file = source->file},
		                  "precomps nest deeper than the limit of %d; flatten some",
		                  LIMIT_PRECOMP_DEPTH);
	if (composition->state == MEASURED)
		return true;
	composition->state = MEASURING;
	for (size_t i = 0; i < composition->count && composition->tracks <= LIMIT_TRACKS; i++) {
		Composition *inside = composition->layers[i].inside;
		if (!check_parents(&composition->layers[i], source, diag) ||
		    (inside && !measure(inside, level + 1, source, diag)))
			return false;
		if (inside && inside->depth >= composition->depth)
			composition->depth = inside->depth + 1;
		composition->tracks += TRACKS_PER_LAYER + (inside ? inside->tracks : 0);
		if (composition->inner_tracks <= LIMIT_TRACKS)
			composition->inner_tracks +=
			    inner_count(&composition->layers[i]) + (inside ? inside->inner_tracks : 0);
	}
	composition->state = MEASURED;
	return true;
}

bool scene_measure(Composition *root, const Source *source, Diag *diag)
{
	return measure(root, 0, source, diag);
}

typedef struct {
	Pool *pool;
	Source *source;
	PathTree paths;
	const Instance **instances;
	size_t instance_count;
	Path keyed_names[LAYER_TRACKS], world_names[LAYER_TRACKS];
} Expansion;

/* Every use of a name shares its text, however long that is. */
static const Path *path_under(Pool *pool, const Path *parent, const Path *name)
{
	Path *path = POOL_NEW(pool, Path, 1);
	*path = *name;
	path->parent = parent;
	return path;
}

/* The keyed tracks come first, then the World tracks in the order of their enum. */
static void add_layer(Expansion *expansion, Instance *instance, const Path *path)
{
	Pool *pool = expansion->pool;
	Layer *layer = instance->layer;
	Track *keyed[LAYER_TRACKS];
	layer->properties[LAYER_OPACITY].parts[0]->expression.is_bounded = true;
	if (property_changes(&layer->properties[LAYER_ORIENTATION], ANY_COMPONENT))
		part_unread(pool, layer, "Orientation", NULL);
	if (layer->unread && !expansion->source->unread)
		expansion->source->unread =
		    pool_printf(pool, "%s of layer '%s'", layer->unread, layer->name);
	for (LayerProperty p = 0; p < LAYER_TRACKS; p++) {
		Track track = {.path = path_under(pool, path, &expansion->keyed_names[p]),
		               .kind = layer_properties[p].kind,
		               .property = &layer->properties[p],
		               .instance = instance};
		memcpy(track.letters, "xyz", layer_properties[p].components > 1 ? 3 : 0);
		instance->tracks[p] = keyed[p] = source_add(pool, expansion->source, track);
	}
	for (World world = WORLD_POSITION; world <= WORLD_OPACITY; world++) {
		LayerProperty p = 0;
		while (layer_properties[p].world != world)
			p++;
		Track track = {.path = path_under(pool, path, &expansion->world_names[p]),
		               .kind = keyed[p]->kind,
		               .derived = true,
		               .instance = instance,
		               .world = world,
		               .keyed = keyed[p]};
		memcpy(track.letters, keyed[p]->letters, strlen("xy"));
		keyed[p]->on_screen = source_add(pool, expansion->source, track);
	}
}

static void expand(Expansion *expansion, Composition *composition, const Instance *precomp,
                   const Path *parent)
{
	Pool *pool = expansion->pool;
	if (!composition->paths) {
		const Path *scope = path_new(pool, NULL, NULL);
		composition->paths = POOL_NEW(pool, Path, composition->count);
		for (size_t i = 0; i < composition->count; i++)
			composition->paths[i] =
			    *path_unique(&expansion->paths, scope, composition->layers[i].name);
	}
	for (size_t i = 0; i < composition->count; i++) {
		Instance *instance = POOL_NEW(pool, Instance, 1);
		const Path *path = path_under(pool, parent, &composition->paths[i]);
		*instance = (Instance){
		    .layer = &composition->layers[i], .precomp = precomp, .owner = instance, .path = path};
		POOL_APPEND(pool, expansion->instances, expansion->instance_count, instance);
		add_layer(expansion, instance, path);
		if (instance->layer->inside)
			expand(expansion, instance->layer->inside, instance, path);
	}
}

void scene_add_tracks(Pool *pool, Composition *root, bool with_inner, Source *source)
{
	Expansion expansion = {.pool = pool, .source = source, .paths = path_tree(pool)};
	for (LayerProperty p = 0; p < LAYER_TRACKS; p++) {
		path_rename(pool, &expansion.keyed_names[p], layer_properties[p].name);
		path_rename(pool, &expansion.world_names[p],
		            pool_printf(pool, "World %s", layer_properties[p].name));
	}
	expand(&expansion, root, NULL, source->root);
	for (size_t i = 0; with_inner && i < expansion.instance_count; i++)
		inner_add_tracks(pool, &expansion.paths, expansion.instances[i], source);
	path_tree_drop(&expansion.paths);
}

/* A marker with no duration lasts to the next one in time, or to the end. */
void scene_finish_markers(Pool *pool, Source *source)
{
	size_t count = source->marker_count;
	PathTree names = path_tree(pool);
	double *starts = POOL_NEW(pool, double, count);
	for (size_t m = 0; m < count; m++)
		starts[m] = source->markers[m].first;
	qsort(starts, count, sizeof *starts, number_compare);
	for (Marker *marker = source->markers; marker && marker < source->markers + count; marker++) {
		size_t next = 0;
		for (size_t high = count, middle; next < high;) {
			middle = next + (high - next) / 2;
			if (starts[middle] > marker->first)
				high = middle;
			else
				next = middle + 1;
		}
		marker->kind = marker->name;
		marker->is_instant = marker->last <= marker->first;
		if (marker->is_instant)
			marker->last = next < count ? starts[next] : max_of(source->last, marker->first);
		marker->name = path_unique(&names, NULL, marker->name)->name;
	}
	path_tree_drop(&names);
}
