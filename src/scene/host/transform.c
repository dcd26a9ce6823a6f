/* The transform of a layer or a shape group, and a layer's Time Remap. */
#include "scene/host/host.h"

/* How brackets pick a property. Its number is 0 in the kind of transform that lacks it. */
static const struct Member {
	TransformMember which;
	int lane, in_layer, in_group;
	const char *names;
} members[] = {
    {TRANSFORM_ANCHOR, WHOLE, 1, 1,
     "Anchor Point|Point of Interest|ADBE Anchor Point|ADBE Vector Anchor"},
    {TRANSFORM_POSITION, WHOLE, 2, 2, "Position|ADBE Position|ADBE Vector Position"},
    {TRANSFORM_POSITION, X, 3, 0, "X Position|ADBE Position_0"},
    {TRANSFORM_POSITION, Y, 4, 0, "Y Position|ADBE Position_1"},
    {TRANSFORM_POSITION, Z, 5, 0, "Z Position|ADBE Position_2"},
    {TRANSFORM_SCALE, WHOLE, 6, 3, "Scale|ADBE Scale|ADBE Vector Scale"},
    {TRANSFORM_SKEW, WHOLE, 0, 4, "Skew|ADBE Vector Skew"},
    {TRANSFORM_SKEW_AXIS, WHOLE, 0, 5, "Skew Axis|ADBE Vector Skew Axis"},
    {TRANSFORM_ORIENTATION, WHOLE, 7, 0, "Orientation|ADBE Orientation"},
    {TRANSFORM_ROTATION_X, WHOLE, 8, 0, "X Rotation|ADBE Rotate X"},
    {TRANSFORM_ROTATION_Y, WHOLE, 9, 0, "Y Rotation|ADBE Rotate Y"},
    {TRANSFORM_ROTATION, WHOLE, 10, 6, "Rotation|Z Rotation|ADBE Rotate Z|ADBE Vector Rotation"},
    {TRANSFORM_OPACITY, WHOLE, 11, 7, "Opacity|ADBE Opacity|ADBE Vector Group Opacity"},
};

int transform_number(TransformMember which, int lane, bool is_in_group)
{
	const struct Member *member = members;
	while (member->which != which || (which == TRANSFORM_POSITION && member->lane != lane))
		member++;
	return is_in_group ? member->in_group : member->in_layer;
}

static ScriptValue transform_property(const Query *query, TransformMember which, int lane)
{
	const Node *group = query->self->item;
	const Layer *layer = query->self->owner;
	const Property *property = (group ? group->transform : &layer->transform)->of[which];
	if (lane != WHOLE && property->lane_count == 1)
		script_throw(query->run, "the Position of layer '%.80s' is not separated", layer->name);
	return property_thing(query, property, lane);
}

ScriptValue transform_child(const Query *query, Choice choice)
{
	script_charge(query->run, choice.name ? 4 * COUNT_OF(members) : 0);
	for (const struct Member *member = members; member < members + COUNT_OF(members); member++)
		if (is_choice(choice, member->names,
		              query->self->item ? member->in_group : member->in_layer))
			return transform_property(query, member->which, member->lane);
	return unread(query->run, choice.name);
}

static ScriptValue pick_from_transform(const Query *query)
{
	return transform_child(query, choice_argument(query));
}

static ScriptValue property(const Query *query)
{
	return transform_property(query, (TransformMember)query->name->variant, WHOLE);
}

static ScriptValue position_axis(const Query *query)
{
	return transform_property(query, TRANSFORM_POSITION, query->name->variant);
}

static ScriptValue transform(const Query *query)
{
	const Node *group = query->self->item;
	return thing(query->run, group ? THING_GROUP_TRANSFORM : THING_TRANSFORM, query->self->owner,
	             group);
}

ScriptValue time_remap(const Query *query)
{
	const Layer *layer = query->self->owner;
	if (!layer->is_remapped)
		script_throw(query->run, "layer '%.80s' has no Time Remap", layer->name);
	return property_thing(query, &layer->remap, WHOLE);
}

/* layer.position is short for layer.transform.position. */
#define OF_TRANSFORMS (OF(LAYER) | OF(TRANSFORM) | OF_GROUP_PARTS)

const Name transform_names[] = {
    {BRACKETS, OF(TRANSFORM) | OF(GROUP_TRANSFORM), METHOD, .answer = pick_from_transform},
    {"transform", OF_TRANSFORMS, VALUE, .answer = transform},
    {"$bm_transform", OF(LAYER), VALUE, .answer = transform},
    {"anchorPoint", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ANCHOR},
    {"pointOfInterest", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ANCHOR},
    {"position", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_POSITION},
    {"xPosition", OF_TRANSFORMS, VALUE, position_axis, .variant = X},
    {"yPosition", OF_TRANSFORMS, VALUE, position_axis, .variant = Y},
    {"zPosition", OF_TRANSFORMS, VALUE, position_axis, .variant = Z},
    {"scale", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_SCALE},
    {"rotation", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION},
    {"xRotation", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION_X},
    {"yRotation", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION_Y},
    {"zRotation", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION},
    {"rotationX", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION_X},
    {"rotationY", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION_Y},
    {"rotationZ", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ROTATION},
    {"orientation", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_ORIENTATION},
    {"opacity", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_OPACITY},
    {"skew", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_SKEW},
    {"skewAxis", OF_TRANSFORMS, VALUE, property, .variant = TRANSFORM_SKEW_AXIS},
    {"timeRemap", OF(LAYER) | OF(TRANSFORM), VALUE, .answer = time_remap},
    {0},
};
