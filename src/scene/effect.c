#include "scene/effect.h"

#include "base/str.h"

#include <stdlib.h>
#include <string.h>

/* The numbers that end the match names of its parameters. */
enum {
	ANCHOR = 1,
	POSITION,
	HEIGHT,
	WIDTH,
	SKEW,
	SKEW_AXIS,
	ROTATION,
	OPACITY,
	UNIFORM = 11,
	PARAMETERS
};

#define NOISE 1e-3

static bool is_fixed(const Property *property)
{
	return !property_has_expression(property) && !property_changes(property, ANY_COMPONENT);
}

/* A parameter that the file lacks is at its default. */
static bool stays_at(const Property *property, double value)
{
	return !property ||
	       (is_fixed(property) && fabs(keys_at(property->lanes[0], 0, 0) - value) < NOISE);
}

static bool stay_together(const Property *a, const Property *b)
{
	if (!a || !b)
		return a == b;
	bool together = is_fixed(a) && is_fixed(b) && property_components(a) == property_components(b);
	for (int c = 0; together && c < a->lanes[0]->components; c++)
		together = fabs(keys_at(a->lanes[0], 0, c) - keys_at(b->lanes[0], 0, c)) < NOISE;
	return together;
}

static bool is_idle(const Node *effect)
{
	const Property *of[PARAMETERS] = {0};
	for (const Node *child = effect->first_child; child; child = child->next) {
		const char *dash = strrchr(child->match, '-');
		unsigned long number = dash ? strtoul(dash + 1, NULL, 10) : 0;
		if (child->type == NODE_NUMBER && child->property.lane_count == 1 && number < PARAMETERS)
			of[number] = &child->property;
	}
	bool is_uniform = of[UNIFORM] && stays_at(of[UNIFORM], 1);
	return stay_together(of[ANCHOR], of[POSITION]) && stays_at(of[HEIGHT], 100) &&
	       (is_uniform || stays_at(of[WIDTH], 100)) && stays_at(of[SKEW], 0) &&
	       stays_at(of[ROTATION], 0) && stays_at(of[OPACITY], 100);
}

const Node *find_transform_effect(const Layer *layer)
{
	for (size_t i = 0; i < layer->node_count; i++) {
		const Node *node = layer->nodes[i];
		if (node->first_child && !node->is_off &&
		    str_among(node->match, "ADBE Geometry2|ADBE Geometry") && !is_idle(node))
			return node;
	}
	return NULL;
}
