#include "scene/flat.h"

#include "scene/node.h"
#include "scene/survey.h"

/* What takes a layer out of its parent's plane, unless it is 0. */
static const struct {
	TransformMember member;
	int component;
} tilts[] = {{TRANSFORM_POSITION, 2},   {TRANSFORM_ANCHOR, 2},      {TRANSFORM_ROTATION_X, 0},
             {TRANSFORM_ROTATION_Y, 0}, {TRANSFORM_ORIENTATION, 0}, {TRANSFORM_ORIENTATION, 1},
             {TRANSFORM_ORIENTATION, 2}};

/* The last of those only turns a layer in its plane. But a 2D child does not follow that. */
enum { PLANE_TILTS = COUNT_OF(tilts) - 1 };

static void link_around(Transform *transform)
{
	const Composition *composition = transform->layer->composition;
	transform->outer_aspect =
	    transform->parent ? transform->parent->pixel_aspect : composition->pixel_aspect;
	for (const Transform *above = transform; above; above = above->parent)
		transform->has_3d = transform->has_3d || above->is_3d;
}

/* A parent of a camera cannot face that camera: each would wait for the other. */
static void mark_carriers(Composition *composition, const Layer *camera)
{
	for (const Layer *above = camera; above; above = layer_parent(above)) {
		Layer *carrier = &composition->layers[above - composition->layers];
		carrier->carries_camera = true;
		if (carrier->transform.auto_orient == ORIENT_AT_CAMERA)
			carrier->transform.auto_orient = ORIENT_OFF;
	}
}

/* A solo switch on a camera hides the cameras that lack one. */
void link_space(Composition *composition)
{
	for (size_t i = composition->count; i--;) {
		Layer *layer = &composition->layers[i];
		link_around(&layer->transform);
		for (size_t n = 0; n < layer->node_count; n++)
			if (layer->nodes[n]->transform)
				link_around(layer->nodes[n]->transform);
		if (layer->looks.kind != LAYER_IS_CAMERA)
			continue;
		mark_carriers(composition, layer);
		const Layer *below = composition->camera;
		if (layer->hidden || (below && below->is_solo && !layer->is_solo))
			continue;
		layer->next_camera = below && below->is_solo == layer->is_solo ? below : NULL;
		composition->camera = layer;
	}
}

static bool is_surely_flat(const Transform *transform)
{
	for (; transform && transform->has_3d; transform = transform->parent) {
		if (!transform->is_3d)
			continue;
		if (transform->auto_orient || transform->is_eye)
			return false;
		for (size_t i = 0; i < COUNT_OF(tilts); i++)
			if (property_fixed(transform->of[tilts[i].member], tilts[i].component) != 0)
				return false;
	}
	return true;
}

bool may_be_projected(const Instance *instance)
{
	bool is_3d = false;
	for (; instance; instance = instance->precomp) {
		const Layer *layer = instance->layer;
		is_3d = is_3d || layer->transform.is_3d;
		if (is_3d && !is_surely_flat(&layer->transform))
			return true;
		if (instance->precomp && instance->precomp->layer->is_collapsed)
			continue;
		if (is_3d && layer->composition->camera)
			return true;
		is_3d = false;
	}
	return false;
}

static bool stays_at_zero(Evaluator *evaluator, const Instance *instance, const Property *property,
                          int component)
{
	if (!property_has_expression(property))
		return property_fixed(property, component) == 0;
	const Source *source = instance->source;
	Track track = {TRACK_PROPERTY, .source = source, .letters = "xyz", .property = property,
	               .instance = instance};
	Sample first = gauge_peek(gauge_of(evaluator, track_probe(&track)), source->first, 0);
	return first.of[component] == 0 &&
	       !track_changes(evaluator, &track, component, (Range){source->first, source->last},
	                      FULL_LOOK);
}

/* Whether the first `count` tilts stay at 0, and nothing else turns the layer out of its plane. */
static bool lies_flat(Evaluator *evaluator, const Instance *instance, size_t count)
{
	const Transform *transform = instance->transform;
	if (!transform->is_3d)
		return true;
	for (size_t i = 0; i < count; i++)
		if (!stays_at_zero(evaluator, instance, transform->of[tilts[i].member], tilts[i].component))
			return false;
	return !transform->auto_orient && !transform->is_eye;
}

/* Whether the layer and its parents are placed just as they would be with no 3D switch. */
static bool is_as_in_2d(Evaluator *evaluator, const Instance *instance)
{
	for (const Instance *above = instance; above; above = above->parent) {
		if (!lies_flat(evaluator, above, COUNT_OF(tilts)))
			return false;
		if (above->parent != above->precomp)
			continue;
		if (!above->precomp || !above->precomp->layer->is_collapsed)
			return !above->layer->composition->camera;
	}
	return true;
}

bool follows_parent(Evaluator *evaluator, const Instance *instance)
{
	const Layer *layer = instance->layer, *parent = instance->parent->layer;
	if (instance->parent == instance->precomp)
		return !parent->is_collapsed || !layer->transform.is_3d || is_as_in_2d(evaluator, instance);
	if (parent->transform_effects || (layer->transform_effects && layer->is_collapsed) ||
	    layer->adjuster != parent->adjuster)
		return false;
	if (layer->transform.is_3d != parent->transform.is_3d)
		return is_as_in_2d(evaluator, instance);
	return !parent->transform.is_eye && lies_flat(evaluator, instance, PLANE_TILTS);
}
