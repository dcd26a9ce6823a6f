#include "scene/effect.h"

#include "base/str.h"

#include <stdlib.h>
#include <string.h>

#define NOISE 1e-3

enum { MOST_RESTS = 7 };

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
	{"ADBE Geometry2", false,
	 {{1, 0.5, 0.5}, {2, 0.5, 0.5}, {3, 100, 0}, {4, 100, 0}, {5, 0, 0}, {7, 0, 0}, {8, 100, 0}}},
	{"ADBE Corner Pin", false, {{1, 0, 0}, {2, 1, 0}, {3, 0, 1}, {4, 1, 1}}},
	{"ADBE Offset", false, {{1, 0.5, 0.5}}},
	{"ADBE Tile", false, {{1, 0.5, 0.5}, {2, 100, 0}, {3, 100, 0}}},
	{"ADBE Geometry|ADBE Basic 3D|ADBE SubspaceStabilizer|CC Power Pin|CC Tiler", false, {{0}}},
	{"ADBE Posterize Time|ADBE Timewarp|ADBE Time Displacement", true, {{0}}},
};
/* clang-format on */

/* NULL if the file lacks it, so that it is at its default. */
static const Property *parameter_of(const Node *effect, unsigned long number)
{
	for (const Node *child = effect->first_child; child; child = child->next) {
		const char *dash = strrchr(child->match, '-');
		if (child->type == NODE_NUMBER && dash && strtoul(dash + 1, NULL, 10) == number)
			return &child->property;
	}
	return NULL;
}

/* NaN if it may change. */
static double fixed_value(const Property *property, int component)
{
	if (property_has_expression(property) || property_changes(property, ANY_COMPONENT))
		return NAN;
	return keys_at(property->lanes[property_lane(property, component)], 0,
	               property_slot(property, component));
}

static bool is_at_rest(const Layer *layer, const Property *property, const Rest *rest)
{
	if (property_components(property) == 1)
		return fabs(fixed_value(property, 0) - rest->x) < NOISE;
	bool has_size = layer->looks.width > 0 && !layer->looks.adjusts;
	double width = has_size ? layer->looks.width : layer->composition->width;
	double height = has_size ? layer->looks.height : layer->composition->height;
	return fabs(fixed_value(property, 0) - rest->x * width) < NOISE &&
	       fabs(fixed_value(property, 1) - rest->y * height) < NOISE;
}

static bool is_idle(const Layer *layer, const Node *node, const Effect *effect)
{
	if (strcmp(node->match, "ADBE Posterize Time") == 0) {
		const Property *rate = parameter_of(node, 1);
		return rate && fixed_value(rate, 0) > layer->composition->fps - NOISE;
	}
	for (size_t i = 0; i < MOST_RESTS && effect->rests[i].number; i++) {
		const Property *property = parameter_of(node, effect->rests[i].number);
		if (property && !is_at_rest(layer, property, &effect->rests[i]))
			return false;
	}
	return effect->rests[0].number;
}

static void note_effect(Layer *layer, const Node *node)
{
	for (const Effect *effect = effects; effect < effects + COUNT_OF(effects); effect++) {
		if (!str_among(node->match, effect->matches) || is_idle(layer, node, effect))
			continue;
		if (effect->retimes && !layer->retimer)
			layer->retimer = node;
		if (!effect->retimes && !layer->mover)
			layer->mover = node;
	}
}

void find_effects(Composition *composition)
{
	const Layer *adjuster = NULL;
	for (size_t i = 0; i < composition->count; i++) {
		Layer *layer = &composition->layers[i];
		bool has_effects = layer->effects && !layer->effects_are_off;
		for (const Node *node = has_effects ? layer->effects->first_child : NULL; node;
		     node = node->next)
			if (!node->is_off)
				note_effect(layer, node);
		layer->adjuster = adjuster;
		if (layer->looks.adjusts && !layer->hidden && (layer->mover || layer->retimer))
			adjuster = layer;
	}
}
