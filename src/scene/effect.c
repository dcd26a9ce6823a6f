#include "scene/effect.h"

#include "base/str.h"

#include <stdlib.h>
#include <string.h>

#define NOISE 1e-3

#define TRANSFORM_EFFECT "ADBE Geometry2"

enum { MOST_RESTS = 7 };

/* The numbers that end the match names of a Transform effect's parameters. */
enum { ANCHOR = 1, POSITION, HEIGHT, WIDTH, SKEW, ROTATION = 7, OPACITY, UNIFORM = 11 };

/* The value at which a parameter does nothing. A point's is in shares of its layer's size. */
typedef struct {
	unsigned long number; /* that ends its match name */
	double x, y;
} Rest;

typedef struct {
	const char *matches;
	bool retimes;
	Rest rests[MOST_RESTS]; /* none if it always does something */
} Effect;

/* clang-format off */
static const Effect effects[] = {
	{TRANSFORM_EFFECT, false, {{ANCHOR, 0.5, 0.5}, {POSITION, 0.5, 0.5}, {HEIGHT, 100, 0},
	                           {WIDTH, 100, 0}, {SKEW, 0, 0}, {ROTATION, 0, 0}, {OPACITY, 100, 0}}},
	{"ADBE Corner Pin", false, {{1, 0, 0}, {2, 1, 0}, {3, 0, 1}, {4, 1, 1}}},
	{"ADBE Offset", false, {{1, 0.5, 0.5}}},
	{"ADBE Tile", false, {{1, 0.5, 0.5}, {2, 100, 0}, {3, 100, 0}}},
	{"ADBE Geometry|ADBE Basic 3D|ADBE SubspaceStabilizer|CC Power Pin|CC Tiler", false, {{0}}},
	{"ADBE Posterize Time|ADBE Timewarp|ADBE Time Displacement", true, {{0}}},
};
/* clang-format on */

/* NULL if the file lacks it, so that it is at its default. An export may give no match names, and
 * a Transform effect shows its parameters in another order than theirs. */
static Property *parameter_of(const Node *effect, unsigned long number)
{
	double place = (double)number;
	if (strcmp(effect->match, TRANSFORM_EFFECT) == 0 && number >= HEIGHT)
		place = number == UNIFORM ? HEIGHT : place + 1;
	for (Node *child = effect->first_child; child; child = child->next) {
		const char *dash = strrchr(child->match, '-');
		if (child->type == NODE_NUMBER &&
		    (dash ? strtoul(dash + 1, NULL, 10) == number : child->number == place))
			return &child->property;
	}
	return NULL;
}

void find_effect_size(const Layer *layer, double *size)
{
	bool has_size = layer->looks.width > 0 && !layer->looks.adjusts;
	size[0] = has_size ? layer->looks.width : layer->composition->width;
	size[1] = has_size ? layer->looks.height : layer->composition->height;
	size[2] = size[1];
}

static bool is_at_rest(const Layer *layer, const Property *property, const Rest *rest)
{
	if (property_components(property) == 1)
		return fabs(property_fixed(property, 0) - rest->x) < NOISE;
	double size[ARC_AXES];
	find_effect_size(layer, size);
	return fabs(property_fixed(property, 0) - rest->x * size[0]) < NOISE &&
	       fabs(property_fixed(property, 1) - rest->y * size[1]) < NOISE;
}

static bool is_idle(const Layer *layer, const Node *node, const Effect *effect)
{
	if (strcmp(node->match, "ADBE Posterize Time") == 0) {
		const Property *rate = parameter_of(node, 1);
		return rate && property_fixed(rate, 0) > layer->composition->fps - NOISE;
	}
	for (size_t i = 0; i < MOST_RESTS && effect->rests[i].number; i++) {
		const Property *property = parameter_of(node, effect->rests[i].number);
		if (property && !is_at_rest(layer, property, &effect->rests[i]))
			return false;
	}
	return effect->rests[0].number && !node->lacks_definitions;
}

static Property *still_property(Pool *pool, const Layer *layer, int components, const double *value)
{
	Property *property = POOL_NEW(pool, Property, 1);
	*property = property_of(keys_still(pool, components, value));
	property->layer = layer;
	property->original = property;
	return property;
}

static Transform *transform_of_effect(Pool *pool, const Layer *layer, const Node *node)
{
	static const unsigned long numbers[TRANSFORM_MEMBERS] = {[TRANSFORM_ANCHOR] = ANCHOR,
	                                                         [TRANSFORM_POSITION] = POSITION,
	                                                         [TRANSFORM_SCALE] = HEIGHT,
	                                                         [TRANSFORM_ROTATION] = ROTATION,
	                                                         [TRANSFORM_OPACITY] = OPACITY};
	bool is_in_source = !layer->is_collapsed && !layer->looks.adjusts;
	double aspect = is_in_source ? layer->transform.pixel_aspect : layer->composition->pixel_aspect;
	double size[ARC_AXES];
	find_effect_size(layer, size);
	const double middle[] = {size[0] / 2, size[1] / 2};
	Transform *transform = POOL_NEW(pool, Transform, 1);
	*transform = (Transform){.pixel_aspect = aspect, .layer = layer, .outer_aspect = aspect};
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++) {
		bool is_point = kind_is_point(transform_members[m].kind);
		const double *usual = is_point ? middle : &transform_members[m].usual;
		transform->of[m] = numbers[m] ? parameter_of(node, numbers[m]) : NULL;
		if (!transform->of[m])
			transform->of[m] = still_property(pool, layer, is_point ? 2 : 1, usual);
	}
	transform->width = parameter_of(node, WIDTH);
	transform->is_uniform = parameter_of(node, UNIFORM);
	if (!transform->width)
		transform->width = still_property(pool, layer, 1, &(double){100});
	return transform;
}

/* Nobody has measured the effect's skew. An adjustment layer that is masked, or not opaque, moves
 * only a part of the picture. */
static bool is_computed(const Layer *layer, const Node *node)
{
	const Property *skew = parameter_of(node, SKEW);
	bool is_partial =
	    layer->looks.adjusts && (is_composited(&layer->looks) ||
	                             property_fixed(layer->transform.of[TRANSFORM_OPACITY], 0) != 100);
	return !is_partial && !(skew && property_fixed(skew, 0) != 0);
}

static const Effect *effect_of(const Layer *layer, const Node *node)
{
	for (const Effect *effect = effects; effect < effects + COUNT_OF(effects); effect++)
		if (!node->is_off && str_among(node->match, effect->matches) &&
		    !is_idle(layer, node, effect))
			return effect;
	return NULL;
}

static void find_own_effects(Pool *pool, Layer *layer)
{
	const Transform **last = &layer->transform_effects;
	for (const Node *node = layer->effects->first_child; node; node = node->next) {
		const Effect *effect = effect_of(layer, node);
		if (!effect)
			continue;
		if (strcmp(node->match, TRANSFORM_EFFECT) == 0 && !node->lacks_definitions) {
			Transform *transform = transform_of_effect(pool, layer, node);
			*last = transform;
			last = &transform->next;
			if (is_computed(layer, node))
				continue;
		}
		if (effect->retimes && !layer->retimer)
			layer->retimer = node;
		if (!effect->retimes && !layer->mover)
			layer->mover = node;
	}
}

/* An adjustment layer's effects act on what is below it, and a null's on nothing. */
void find_effects(Pool *pool, Composition *composition)
{
	const Layer *adjuster = NULL;
	for (size_t i = 0; i < composition->count; i++) {
		Layer *layer = &composition->layers[i];
		bool has_picture = layer->looks.draws || layer->inside || layer->looks.adjusts;
		if (layer->effects && !layer->effects_are_off && has_picture)
			find_own_effects(pool, layer);
		layer->adjuster = adjuster;
		if (layer->looks.adjusts && !layer->hidden &&
		    (layer->transform_effects || layer->mover || layer->retimer))
			adjuster = layer;
	}
}

bool is_of_transform_effect(const Node *node)
{
	return node && strcmp(node->parent->match, TRANSFORM_EFFECT) == 0;
}
