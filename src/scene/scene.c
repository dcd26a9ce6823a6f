#include "scene/scene.h"

#include "base/unicode.h"
#include "model/limits.h"
#include "scene/effect.h"
#include "scene/tracks.h"

#include <stdlib.h>
#include <string.h>

const LayerPropertyInfo layer_properties[LAYER_PROPERTIES] = {
    [LAYER_POSITION] = {"Position", 3, 0, KIND_POINT, WORLD_POSITION, {0, 0}},
    [LAYER_ANCHOR] = {"Anchor Point", 3, 0, KIND_ANCHOR, WORLD_NONE, {0, 0}},
    [LAYER_SCALE] = {"Scale", 3, 100, KIND_SCALE, WORLD_SCALE, {0, 0}},
    [LAYER_ROTATION] = {"Rotation", 1, 0, KIND_ROTATION, WORLD_ROTATION, {0, 0}},
    [LAYER_OPACITY] = {"Opacity", 1, 100, KIND_PLAIN, WORLD_OPACITY, {0, 100}},
    [LAYER_SKEW] = {"Skew", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [LAYER_SKEW_AXIS] = {"Skew Axis", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [LAYER_ROTATION_X] = {"X Rotation", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [LAYER_ROTATION_Y] = {"Y Rotation", 1, 0, KIND_ANGLE, WORLD_NONE, {0, 0}},
    [LAYER_ORIENTATION] = {"Orientation", 3, 0, KIND_ORIENTATION, WORLD_NONE, {0, 0}},
    [LAYER_TIME_REMAP] = {"Time Remap", 1, 0, KIND_PLAIN, WORLD_NONE, {0, 0}},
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

static void link_property(Property *property, const Layer *layer, const Node *node)
{
	property->layer = layer;
	property->node = node;
	property->original = property;
}

static void link_transform(Pool *pool, Layer *transform, const Layer *layer, const Node *group)
{
	transform->composition = layer->composition;
	if (!(transform->pixel_aspect > 0))
		transform->pixel_aspect = group ? layer->pixel_aspect : layer->composition->pixel_aspect;
	for (LayerProperty p = 0; p < LAYER_PROPERTIES; p++) {
		link_property(&transform->properties[p], layer, group);
		transform->properties[p].range = layer_properties[p].range;
		if (kind_may_wrap(layer_properties[p].kind))
			property_mark_wraps(pool, &transform->properties[p]);
	}
}

static void finish_layer(Pool *pool, PathTree *names, Composition *composition, const Path *scope,
                         size_t index)
{
	Layer *layer = &composition->layers[index];
	composition->paths[index] = *path_unique(names, scope, layer->name);
	layer->composition = composition;
	LayerKind kind = layer->looks.kind;
	layer->looks.draws =
	    !layer->looks.adjusts && (kind == LAYER_IS_SOLID || kind == LAYER_IS_IMAGE ||
	                              kind == LAYER_IS_SHAPE || kind == LAYER_IS_TEXT);
	link_transform(pool, layer, layer, NULL);
	layer->unread = layer->unread_inside;
	if (!layer->unread && property_changes(&layer->properties[LAYER_ORIENTATION], ANY_COMPONENT))
		layer->unread = "the Orientation";
	composition->has_camera |= layer->looks.kind == LAYER_IS_CAMERA && !layer->hidden;
	for (size_t i = 0; i < layer->node_count; i++) {
		Node *node = layer->nodes[i];
		link_property(&node->property, layer, node);
		if (node->transform)
			link_transform(pool, node->transform, layer, node);
		if (node->type == NODE_UNREAD || node->type == NODE_LAYER)
			continue;
		node->path = *path_unique(
		    names, node->parent ? &node->parent->path : &composition->paths[index], node->name);
	}
}

static bool has_video(const Layer *layer)
{
	LayerKind kind = layer->looks.kind;
	return kind != LAYER_IS_CAMERA && kind != LAYER_IS_LIGHT && kind != LAYER_IS_SOUND;
}

/* A solo switch hides the other layers of its own type, so a camera's or a sound's hides no video.
 */
static void apply_solo(Composition *composition)
{
	Layer *layers = composition->layers;
	bool has_solo = false;
	for (size_t i = 0; i < composition->count; i++)
		has_solo |= layers[i].is_solo && !layers[i].hidden && has_video(&layers[i]);
	for (size_t i = 0; has_solo && i < composition->count; i++)
		layers[i].hidden |=
		    !layers[i].is_solo && !layers[i].looks.is_matte && has_video(&layers[i]);
}

typedef struct {
	Pool *pool;
	PathTree names;
	const Source *source;
	Diag *diag;
} Finisher;

/* Counts each composition once, so precomps that multiply are refused before any is expanded. */
static bool finish(Finisher *finisher, Composition *composition, size_t level)
{
	const Source *source = finisher->source;
	if (composition->state == FINISHING)
		return diag_error(finisher->diag, (Place){.file = source->file},
		                  "precomp '%s' holds itself, in a circle of precomps; %s",
		                  composition->name, source->facts.remedy);
	if (level + composition->depth > LIMIT_PRECOMP_DEPTH)
		return diag_error(finisher->diag, (Place){.file = source->file},
		                  "precomps nest deeper than the limit of %d; flatten some",
		                  LIMIT_PRECOMP_DEPTH);
	if (composition->state == FINISHED)
		return true;
	composition->state = FINISHING;
	const Path *scope = path_new(finisher->pool, NULL, NULL);
	composition->paths = POOL_NEW(finisher->pool, Path, composition->count);
	for (size_t i = 0; i < composition->count; i++) {
		const Layer *layer = &composition->layers[i];
		Composition *inside = layer->inside;
		if (!check_parents(layer, source, finisher->diag) ||
		    (inside && !finish(finisher, inside, level + 1)))
			return false;
		finish_layer(finisher->pool, &finisher->names, composition, scope, i);
		if (inside && inside->depth >= composition->depth)
			composition->depth = inside->depth + 1;
		if (composition->tracks <= LIMIT_TRACKS)
			composition->tracks += TRACKS_PER_LAYER + (inside ? inside->tracks : 0);
		if (composition->inner_tracks <= LIMIT_TRACKS)
			composition->inner_tracks += inner_count(layer) + (inside ? inside->inner_tracks : 0);
	}
	apply_solo(composition);
	find_effects(composition);
	composition->state = FINISHED;
	return true;
}

bool scene_finish(Pool *pool, Composition *root, const Source *source, Diag *diag)
{
	Finisher finisher = {pool, path_tree(pool), source, diag};
	bool ok = finish(&finisher, root, 0);
	path_tree_drop(&finisher.names);
	return ok;
}

bool instance_is_visible(const Instance *instance)
{
	for (; instance; instance = instance->precomp)
		if (instance->layer->hidden || instance->layer->looks.is_matte)
			return false;
	return true;
}

bool instance_draws(const Instance *instance)
{
	return instance->layer->looks.draws && instance_is_visible(instance);
}

const char *scene_property_name(Pool *pool, const Property *property)
{
	const Node *node = property->node;
	const Layer *transform = node ? node->transform : property->layer;
	const char *name =
	    transform ? layer_properties[property->original - transform->properties].name : NULL;
	for (; node; node = node->parent)
		name = name ? pool_printf(pool, "%s/%s", node->path.name, name) : node->path.name;
	return name;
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
		for (size_t high = count; next < high;) {
			size_t middle = next + (high - next) / 2;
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
