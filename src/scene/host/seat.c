/* The way up a layer's timeline: what a group or a property is called, and what holds it. */
#include "scene/host/host.h"

typedef struct {
	ScriptHandle holder;
	double number;            /* among the holder's members; 0 if it is not known */
	const char *name, *match; /* NULL or empty if it is not known */
} Seat;

static ScriptHandle layer_handle(const Layer *layer)
{
	return (ScriptHandle){.kind = THING_LAYER, .owner = layer};
}

static Seat seat_of_node(const Layer *layer, const Node *node)
{
	Seat seat = {node_handle(layer, node->parent), node->number, node->name, node->match};
	if (!node->parent) {
		LayerNumbers numbers = layer_numbers(layer);
		seat.holder = layer_handle(layer);
		seat.number = node == layer->contents ? numbers.contents : numbers.masks;
		if (node == layer->effects)
			seat.number = numbers.effects;
	} else if (node->parent->type == NODE_GROUP) {
		seat.holder.kind = THING_GROUP_CONTENTS;
	} else if (node->shape_number) {
		seat.number = node->shape_number->number;
		for (const ShapeNumber *number = shape_repeater_transform.numbers; number->name; number++)
			if (number == node->shape_number)
				seat.holder.kind = THING_REPEATER_TRANSFORM;
	}
	return seat;
}

static Seat seat_of_property(const Property *property, int lane)
{
	const Layer *layer = property->layer;
	const Node *node = property->node;
	if (node && node->type == NODE_NUMBER)
		return seat_of_node(layer, node);
	if (node && node->type == NODE_PATH && node->item)
		return (Seat){node_handle(layer, node), PATH_NUMBER, "Path", "ADBE Vector Shape"};
	if (node && node->type == NODE_PATH)
		return (Seat){node_handle(layer, node), MASK_PATH_NUMBER, "Mask Path", "ADBE Mask Shape"};
	if (!property->transform)
		return (Seat){layer_handle(layer),
		              property->original == &layer->remap ? TIME_REMAP_NUMBER : 0, property->name,
		              NULL};
	ScriptHandle holder = {node ? THING_GROUP_TRANSFORM : THING_TRANSFORM, .owner = layer,
	                       .item = node};
	return (Seat){holder, transform_number(transform_member_of(property), lane, node),
	              lane == WHOLE ? property->name : NULL, NULL};
}

static Seat seat_of(const ScriptHandle *self)
{
	const Layer *layer = self->owner;
	const Node *node = self->item;
	switch (self->kind) {
	case THING_PROPERTY:
		return seat_of_property(self->owner, (int)self->index - 1);
	case THING_LAYER:
		return (Seat){{.kind = THING_COMPOSITION, .owner = layer->composition},
		              .number = layer->number};
	case THING_TRANSFORM:
		return (Seat){layer_handle(layer), layer_numbers(layer).transform, "Transform",
		              "ADBE Transform Group"};
	case THING_GROUP_CONTENTS:
		return (Seat){node_handle(layer, node), GROUP_CONTENTS, "Contents", "ADBE Vectors Group"};
	case THING_GROUP_TRANSFORM:
		return (Seat){node_handle(layer, node), GROUP_TRANSFORM, "Transform", NULL};
	case THING_REPEATER_TRANSFORM:
		return (Seat){node_handle(layer, node), 0, "Transform", NULL};
	default:
		return node ? seat_of_node(layer, node)
		            : (Seat){layer_handle(layer), 0, "Effects", "ADBE Effect Parade"};
	}
}

static ScriptValue known_text(ScriptRun *run, const char *text)
{
	return text && *text ? script_text(run, text) : NO_SUCH_NAME;
}

static ScriptValue name(const Query *query)
{
	return known_text(query->run, seat_of(query->self).name);
}

static ScriptValue match_name(const Query *query)
{
	return known_text(query->run, seat_of(query->self).match);
}

static ScriptValue number(const Query *query)
{
	Seat seat = seat_of(query->self);
	return seat.number > 0 ? script_number(seat.number) : NO_SUCH_NAME;
}

/* propertyGroup(levels = 1) */
static ScriptValue group_above(const Query *query)
{
	double levels = number_argument(query, 0, 1);
	ScriptHandle group = *query->self;
	group.method = 0;
	for (int level = 0; level < levels; level++) {
		if (group.kind == THING_COMPOSITION)
			script_throw(query->run, "there is no group %.10g levels up", levels);
		script_charge(query->run, 1);
		group = seat_of(&group).holder;
	}
	return script_handle(query->run, group);
}

const Name seat_names[] = {
    {"name", OF(TRANSFORM) | OF_NODES | OF(PROPERTY), VALUE, .answer = name},
    {"matchName", OF_HOLDERS | OF(PROPERTY), VALUE, .answer = match_name},
    {"propertyIndex", OF_HOLDERS | OF(PROPERTY) | FREE, VALUE, .answer = number},
    {"propertyGroup", OF_HOLDERS | OF(PROPERTY) | FREE, METHOD, .answer = group_above},
    {0},
};
