/* The property that the controller of an Essential Property leads to. */
#include "read/project/essential.h"
#include "scene/effect.h"

static Target target_of(Property *property, Kind kind)
{
	return (Target){
	    property, .kind = kind,
	    .scaling = {property_components(property), {1, 1, 1, 1}, .type = property->type}};
}

static Target member_of(const Transform *transform, const char *const *matches, const char *match)
{
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++)
		if (matches[m] && strcmp(matches[m], match) == 0)
			return target_of(transform->of[m], transform_members[m].kind);
	return (Target){0};
}

/* Of the layer itself, and not of a shape or an effect. */
static Target own_target(Layer *layer, const char *match)
{
	const Transform *transform = &layer->transform;
	Property *position = transform->of[TRANSFORM_POSITION];
	if (strcmp(match, "ADBE Camera Zoom") == 0)
		return target_of(&layer->zoom, KIND_PLAIN);
	if (strcmp(match, "ADBE Time Remapping") == 0)
		return target_of(&layer->remap, KIND_PLAIN);
	for (int axis = 0; position->lane_count > 1 && axis < (transform->is_3d ? ARC_AXES : 2); axis++)
		if (strcmp(match, axis_matches[axis]) == 0)
			return (Target){position, axis, true, .scaling = {.components = 1, .factor = {1}}};
	Target target = member_of(transform, layer_matches, match);
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++)
		if (target.property == transform->of[m])
			target.scaling = transform_scaling(layer, m);
	return target;
}

/* A point of an effect is stored as fractions. */
static Target number_target(const Layer *layer, Node *node, bool is_in_effect)
{
	Target target = target_of(&node->property, node->kind);
	if (is_in_effect && node->property.type == PROPERTY_POINT && !node->property.doubt)
		find_effect_size(layer, target.scaling.factor);
	return target;
}

static Node *child_at(const Node *parent, Step step, bool is_list)
{
	for (Node *child = parent->first_child; child; child = child->next)
		if ((!is_list || child->number == step.index + 1) && strcmp(child->match, step.match) == 0)
			return child;
	return NULL;
}

static Node *add_shape_number(Pool *pool, Layer *layer, const Node *shape, const char *match)
{
	const ShapeNumber *number = shape->item ? shape_number_of_match(match) : NULL;
	if (!number)
		return NULL;
	Property property =
	    property_of(keys_still(pool, shape_components(number), (double[MAX_COMPONENTS]){0}));
	property.type = number->type;
	property.range = number->range;
	Node *node = node_number(pool, layer, shape, number->name, number->kind, property);
	node->match = pool_printf(pool, "%s", match);
	node->shape_number = inner_number_in(shape->item, number);
	address_rename(pool, &node->path, node->name);
	return node;
}

Target target_at(Pool *pool, Layer *layer, const Controller *controller)
{
	static const char no_nodes[] = "ADBE Vectors Group|ADBE Vector Transform Group|"
	                               "ADBE Vector Repeater Transform";
	if (!controller->steps)
		return (Target){0};
	const Step *step = controller->way, *last = step + controller->steps - 1;
	bool is_in_effect = strcmp(step->match, "ADBE Effect Parade") == 0;
	if (!is_in_effect && strcmp(step->match, "ADBE Root Vectors Group") != 0)
		return own_target(layer, last->match);
	const Node *holder = is_in_effect ? layer->effects : layer->contents;
	for (step++; holder && step < last; step++)
		if (!str_among(step->match, no_nodes))
			holder = child_at(holder, *step, !holder->parent || holder->transform);
	if (!holder)
		return (Target){0};
	if (holder->transform)
		return member_of(holder->transform, group_matches, last->match);
	Node *node = child_at(holder, *last, false);
	if (!node)
		node = add_shape_number(pool, layer, holder, last->match);
	return node && node->type == NODE_NUMBER ? number_target(layer, node, is_in_effect)
	                                         : (Target){0};
}

static void spoil(Property *property, const char *difference)
{
	if (property)
		property->difference = difference;
}

void targets_spoil(Layer *layer, const char *match, const char *difference)
{
	/* Another source has another size, and other layers in it. */
	if (strcmp(match, "ADBE Layer Source Alternate") == 0 && layer->looks.width > 0) {
		difference = "depends on a source that an Essential Property replaces, which keybake does "
		             "not read; use a copy of the precomp, with that source in it";
		spoil(layer->transform.of[TRANSFORM_ANCHOR], difference);
		spoil(&layer->remap, difference);
		layer->looks.is_replaced = true;
	}
	spoil(own_target(layer, match).property, difference);
	for (size_t n = 0; n < layer->node_count; n++) {
		Node *node = layer->nodes[n];
		if (node->transform)
			spoil(member_of(node->transform, group_matches, match).property, difference);
		else if (node->type == NODE_PATH ? str_ends(match, " Shape")
		                                 : strcmp(node->match, match) == 0)
			spoil(&node->property, difference);
	}
}
