/* The numbers of a shape, a stroke, a repeater and their kin, which scene/shapes.c lists; and the
 * way from a shape or a mask to its path. */
#include "scene/host/host.h"

#include <string.h>

enum { REPEATER_TRANSFORM = 4, MATCH_STEPS = 104 };

/* A repeater's node holds the numbers of its transform too. */
static const ShapeNumber *numbers_of(const ScriptHandle *self)
{
	const Node *shape = self->item;
	return self->kind == THING_SHAPE ? shape->item->numbers : shape_repeater_transform.numbers;
}

static ScriptValue number_thing(const Query *query, const ShapeNumber *number)
{
	const Node *shape = query->self->item;
	for (const Node *child = shape->first_child; child; child = child->next)
		if (child->shape_number == number)
			return property_thing(query, &child->property, WHOLE);
	if (isnan(number->usual))
		return unread(query->run, number->name);
	return thing(query->run, THING_USUAL, number, NULL);
}

static ScriptValue labelled(const Query *query)
{
	for (const ShapeNumber *number = numbers_of(query->self); number->name; number++)
		if (strcmp(number->name, query->name->label) == 0)
			return number_thing(query, number);
	return NO_SUCH_NAME;
}

static ScriptValue dashes_of(const Query *query)
{
	const Node *dashes =
	    find_child(query->run, query->self->item, (Choice){.name = shape_dashes.name});
	if (!dashes)
		return unread(query->run, shape_dashes.name);
	return script_handle(query->run, node_handle(query->self->owner, dashes));
}

/* In stroke.dash.dash, the first is the group and the second a number. */
static ScriptValue dash(const Query *query)
{
	const Node *shape = query->self->item;
	return shape->item == &shape_dashes ? labelled(query) : dashes_of(query);
}

static bool is_repeater(const Node *shape)
{
	return strcmp(shape->item->type, "rp") == 0;
}

static ScriptValue repeater_transform(const Query *query)
{
	if (!is_repeater(query->self->item))
		return NO_SUCH_NAME;
	return thing(query->run, THING_REPEATER_TRANSFORM, query->self->owner, query->self->item);
}

static bool is_path(const Node *shape)
{
	return shape->type == NODE_PATH;
}

static ScriptValue own_path(const Query *query)
{
	const Node *node = query->self->item;
	return is_path(node) ? property_thing(query, &node->property, WHOLE) : NO_SUCH_NAME;
}

static ScriptValue pick_from_shape(const Query *query)
{
	Choice choice = choice_argument(query);
	const ShapeNumber *matched = choice.name ? shape_number_of_match(choice.name) : NULL;
	script_charge(query->run, matched ? MATCH_STEPS : 0);
	for (const ShapeNumber *number = numbers_of(query->self); number->name; number++)
		if (is_choice(choice, number->name, number->number) ||
		    (matched && strcmp(matched->match, number->match) == 0))
			return number_thing(query, number);
	if (is_choice(choice, "Path|ADBE Vector Shape", PATH_NUMBER) && is_path(query->self->item))
		return own_path(query);
	if (is_repeater(query->self->item) &&
	    is_choice(choice, "Transform|ADBE Vector Repeater Transform", REPEATER_TRANSFORM))
		return repeater_transform(query);
	if (is_choice(choice, "Dashes|ADBE Vector Stroke Dashes", 0))
		return dashes_of(query);
	return unread(query->run, choice.name);
}

static ScriptValue pick_from_mask(const Query *query)
{
	Choice choice = choice_argument(query);
	if (is_choice(choice, "Mask Path|Mask Shape|ADBE Mask Shape", MASK_PATH_NUMBER))
		return own_path(query);
	return unread(query->run, choice.name);
}

const Name shape_names[] = {
    {BRACKETS, OF_SHAPES, METHOD, .answer = pick_from_shape},
    {"anchorPoint", OF_SHAPES, VALUE, labelled, .label = "Anchor Point"},
    {"position", OF_SHAPES, VALUE, labelled, .label = "Position"},
    {"scale", OF_SHAPES, VALUE, labelled, .label = "Scale"},
    {"rotation", OF_SHAPES, VALUE, labelled, .label = "Rotation"},
    {"opacity", OF_SHAPES, VALUE, labelled, .label = "Opacity"},
    {"size", OF_SHAPES, VALUE, labelled, .label = "Size"},
    {"roundness", OF_SHAPES, VALUE, labelled, .label = "Roundness"},
    {"points", OF_SHAPES, VALUE, labelled, .label = "Points"},
    {"innerRadius", OF_SHAPES, VALUE, labelled, .label = "Inner Radius"},
    {"outerRadius", OF_SHAPES, VALUE, labelled, .label = "Outer Radius"},
    {"innerRoundness", OF_SHAPES, VALUE, labelled, .label = "Inner Roundness"},
    {"outerRoundness", OF_SHAPES, VALUE, labelled, .label = "Outer Roundness"},
    {"color", OF_SHAPES, VALUE, labelled, .label = "Color"},
    {"strokeWidth", OF_SHAPES, VALUE, labelled, .label = "Stroke Width"},
    {"miterLimit", OF_SHAPES, VALUE, labelled, .label = "Miter Limit"},
    {"startPoint", OF_SHAPES, VALUE, labelled, .label = "Start Point"},
    {"endPoint", OF_SHAPES, VALUE, labelled, .label = "End Point"},
    {"gap", OF_SHAPES, VALUE, labelled, .label = "Gap"},
    {"start", OF_SHAPES, VALUE, labelled, .label = "Start"},
    {"end", OF_SHAPES, VALUE, labelled, .label = "End"},
    {"offset", OF_SHAPES, VALUE, labelled, .label = "Offset"},
    {"radius", OF_SHAPES, VALUE, labelled, .label = "Radius"},
    {"amount", OF_SHAPES, VALUE, labelled, .label = "Amount"},
    {"copies", OF_SHAPES, VALUE, labelled, .label = "Copies"},
    {"startOpacity", OF_SHAPES, VALUE, labelled, .label = "Start Opacity"},
    {"endOpacity", OF_SHAPES, VALUE, labelled, .label = "End Opacity"},
    {"dash", OF_SHAPES, VALUE, dash, .label = "Dash"},
    {"transform", OF_SHAPES, VALUE, .answer = repeater_transform},
    {"path", OF_SHAPES, VALUE, .answer = own_path},
    {BRACKETS, OF(MASK), METHOD, .answer = pick_from_mask},
    {"maskPath", OF(MASK), VALUE, .answer = own_path},
    {"maskShape", OF(MASK), VALUE, .answer = own_path},
    {0},
};
