#include "scene/scene.h"

#include "base/search.h"
#include "model/limits.h"
#include "scene/effect.h"
#include "scene/flat.h"

#include <stdlib.h>

static const bool is_picture[LAYER_KINDS] = {[LAYER_IS_SOLID] = true,
                                             [LAYER_IS_IMAGE] = true,
                                             [LAYER_IS_SHAPE] = true,
                                             [LAYER_IS_TEXT] = true,
                                             [LAYER_IS_MODEL] = true};

static bool check_parents(const Layer *layer, const Source *source, Diag *diag)
{
	const Transform *above = layer->transform.parent, *half_way = &layer->transform;
	for (int depth = 0; above; above = above->parent, depth++) {
		if (above == half_way)
			return diag_error(diag, (Place){.file = source->file},
			                  "layer '%s' hangs from a circle of parents; %s", layer->name,
			                  source->facts.remedy);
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

static void link_transform(Transform *transform, const Layer *layer, const Node *group)
{
	transform->layer = layer;
	if (!(transform->pixel_aspect > 0))
		transform->pixel_aspect = 1;
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++) {
		link_property(transform->of[m], layer, group);
		transform->of[m]->transform = transform;
	}
	if (transform->lost_parent)
		link_property(transform->lost_parent, layer, group);
}

static void finish_layer(Layer *layer, const Composition *composition)
{
	layer->composition = composition;
	layer->looks.draws = !layer->looks.adjusts && is_picture[layer->looks.kind];
	layer->is_collapsed |=
	    layer->looks.kind == LAYER_IS_SHAPE || layer->looks.kind == LAYER_IS_TEXT;
	link_transform(&layer->transform, layer, NULL);
	link_property(&layer->remap, layer, NULL);
	layer->remap.name = "Time Remap";
	link_property(&layer->zoom, layer, NULL);
	layer->zoom.name = "Zoom";
	for (size_t i = 0; i < layer->node_count; i++) {
		Node *node = layer->nodes[i];
		link_property(&node->property, layer, node);
		if (node->transform)
			link_transform(node->transform, layer, node);
	}
}

/* A Lottie's paths are named last, so that a group or a fill of the same name keeps that name. */
static void name_nodes(AddressBook *names, const Composition *composition, size_t i, bool is_last)
{
	const Layer *layer = &composition->layers[i];
	for (size_t n = 0; n < layer->node_count; n++) {
		Node *node = layer->nodes[n];
		if (node->type == NODE_UNREAD || node->type == NODE_LAYER ||
		    is_last != (node->type == NODE_PATH && composition->is_export))
			continue;
		node->path = *address_unique(
		    names, node->parent ? &node->parent->path : &composition->paths[i], node->name);
	}
}

static void name_layers(Pool *pool, AddressBook *names, Composition *composition)
{
	const Address *scope = address_new(pool, NULL, NULL);
	composition->paths = POOL_NEW(pool, Address, composition->count);
	for (size_t i = 0; i < composition->count; i++) {
		composition->paths[i] = *address_unique(names, scope, composition->layers[i].name);
		name_nodes(names, composition, i, false);
		name_nodes(names, composition, i, true);
	}
}

static bool has_video(const Layer *layer)
{
	LayerKind kind = layer->looks.kind;
	return kind != LAYER_IS_CAMERA && kind != LAYER_IS_LIGHT && kind != LAYER_IS_SOUND;
}

/* A solo switch hides only layers of its own type, so that of a camera hides no video. */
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
	AddressBook names;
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
	if (composition->own_fps == 0)
		composition->own_fps = composition->fps;
	if (!composition->original) {
		composition->original = composition;
		name_layers(finisher->pool, &finisher->names, composition);
	}
	for (size_t i = 0; i < composition->count; i++) {
		Layer *layer = &composition->layers[i];
		Composition *inside = layer->inside;
		if (!check_parents(layer, source, finisher->diag) ||
		    (inside && !finish(finisher, inside, level + 1)))
			return false;
		finish_layer(layer, composition);
		if (inside && inside->depth >= composition->depth)
			composition->depth = inside->depth + 1;
		if (composition->tracks <= LIMIT_TRACKS)
			composition->tracks += TRACKS_PER_LAYER + (inside ? inside->tracks : 0);
		if (composition->inner_tracks <= LIMIT_TRACKS)
			composition->inner_tracks += inner_count(layer) + (inside ? inside->inner_tracks : 0);
	}
	apply_solo(composition);
	link_space(composition);
	find_effects(finisher->pool, composition);
	composition->state = FINISHED;
	return true;
}

bool scene_finish(Pool *pool, Composition *root, const Source *source, Diag *diag)
{
	Finisher finisher = {pool, address_book(pool), source, diag};
	bool ok = finish(&finisher, root, 0);
	address_book_drop(&finisher.names);
	return ok;
}

void scene_show(const Instance *instance)
{
	const Composition *composition = instance->layer->composition;
	Layer *layer = &composition->layers[instance->layer - composition->layers];
	layer->is_kept = layer->is_kept || layer->hidden || layer->looks.is_matte;
	layer->hidden = false;
	layer->looks.is_matte = false;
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
	const char *name = property->name;
	for (const Node *node = property->node; node; node = node->parent)
		name = name ? pool_printf(pool, "%s/%s", node->path.name, name) : node->path.name;
	return name;
}

/* A marker with no duration lasts to the next one in time, or to the end. */
void scene_finish_markers(Pool *pool, Source *source)
{
	size_t count = source->marker_count;
	AddressBook names = address_book(pool);
	double *starts = POOL_NEW(pool, double, count);
	for (size_t m = 0; m < count; m++)
		starts[m] = source->markers[m].first;
	qsort(starts, count, sizeof *starts, number_compare);
	for (Marker *marker = source->markers; marker && marker < source->markers + count; marker++) {
		Search next = {.high = count};
		while (search_next(&next))
			search_narrow(&next, starts[next.middle] > marker->first);
		marker->kind = marker->name;
		marker->is_instant = marker->last <= marker->first;
		if (marker->is_instant)
			marker->last =
			    next.low < count ? starts[next.low] : max_of(source->last, marker->first);
		marker->name = address_unique(&names, NULL, marker->name)->name;
	}
	address_book_drop(&names);
}
