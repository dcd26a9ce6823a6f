/* The tree of groups in a layer. An expression picks from it by name, match name or number. */
#include "base/str.h"
#include "scene/host/host.h"
#include "scene/shapes.h"

#include <string.h>

/* The numbers of the members of a shape group, and of a shape or text layer. */
enum { GROUP_CONTENTS = 2, GROUP_TRANSFORM };
enum { LAYER_MARKER = 1, SHAPES_CONTENTS, SHAPES_EFFECTS = 4, SHAPES_TRANSFORM };

/* And of a layer with a source. */
enum { SOURCE_TIME_REMAP = 2, SOURCE_EFFECTS = 5, SOURCE_TRANSFORM };

typedef struct {
	LayerProperty which;
	int lane;
	Name members[3];
	const char *names;
	int in_layer, in_group; /* its number; 0 if that kind of transform lacks it */
} TransformMember;

/* clang-format off */
static const TransformMember transform_members[] = {
	{LAYER_ANCHOR, WHOLE, {N_ANCHOR_POINT, N_POINT_OF_INTEREST},
	 "Anchor Point|Point of Interest|ADBE Anchor Point|ADBE Vector Anchor", 1, 1},
	{LAYER_POSITION, WHOLE, {N_POSITION}, "Position|ADBE Position|ADBE Vector Position", 2, 2},
	{LAYER_POSITION, X, {N_X_POSITION}, "X Position|ADBE Position_0", 3, 0},
	{LAYER_POSITION, Y, {N_Y_POSITION}, "Y Position|ADBE Position_1", 4, 0},
	{LAYER_POSITION, Z, {N_Z_POSITION}, "Z Position|ADBE Position_2", 5, 0},
	{LAYER_SCALE, WHOLE, {N_SCALE}, "Scale|ADBE Scale|ADBE Vector Scale", 6, 3},
	{LAYER_SKEW, WHOLE, {N_SKEW}, "Skew|ADBE Vector Skew", 0, 4},
	{LAYER_SKEW_AXIS, WHOLE, {N_SKEW_AXIS}, "Skew Axis|ADBE Vector Skew Axis", 0, 5},
	{LAYER_ORIENTATION, WHOLE, {N_ORIENTATION}, "Orientation|ADBE Orientation", 7, 0},
	{LAYER_ROTATION_X, WHOLE, {N_X_ROTATION, N_ROTATION_X}, "X Rotation|ADBE Rotate X", 8, 0},
	{LAYER_ROTATION_Y, WHOLE, {N_Y_ROTATION, N_ROTATION_Y}, "Y Rotation|ADBE Rotate Y", 9, 0},
	{LAYER_ROTATION, WHOLE, {N_ROTATION, N_Z_ROTATION, N_ROTATION_Z},
	 "Rotation|Z Rotation|ADBE Rotate Z|ADBE Vector Rotation", 10, 6},
	{LAYER_OPACITY, WHOLE, {N_OPACITY}, "Opacity|ADBE Opacity|ADBE Vector Group Opacity", 11, 7},
};
/* clang-format on */

static bool is_choice(Choice choice, const char *names, int number)
{
	return choice.name ? str_among(choice.name, names) : number && choice.number == number;
}

static ScriptValue unread(ScriptRun *run, const char *name)
{
	return thing(run, THING_UNREAD, name ? name : "this property", NULL);
}

static ScriptValue transform_property(ScriptRun *run, const ScriptHandle *transform,
                                      const TransformMember *member)
{
	const Node *group = transform->item;
	const Layer *layer = group ? group->transform : transform->owner;
	const Property *property = &layer->properties[member->which];
	if (member->lane != WHOLE && property->lane_count == 1)
		script_throw(run, "the Position of layer '%.80s' is not separated", layer->name);
	return property_thing(run, (Lane){property, member->lane});
}

static bool transform_member(ScriptRun *run, const ScriptHandle *transform, Name name,
                             ScriptValue *out)
{
	if (name < N_ANCHOR_POINT || name > N_SKEW_AXIS)
		return false;
	const TransformMember *member = transform_members;
	while (member->members[0] != name && member->members[1] != name && member->members[2] != name)
		member++;
	*out = transform_property(run, transform, member);
	return true;
}

static ScriptValue transform_child(ScriptRun *run, const ScriptHandle *transform, Choice choice)
{
	script_charge(run, COUNT_OF(transform_members) * (choice.name ? 4 : 0));
	for (size_t i = 0; i < COUNT_OF(transform_members); i++) {
		const TransformMember *member = &transform_members[i];
		if (is_choice(choice, member->names, transform->item ? member->in_group : member->in_layer))
			return transform_property(run, transform, member);
	}
	return unread(run, choice.name);
}

static ScriptValue node_thing(ScriptRun *run, const Layer *layer, const Node *node)
{
	if (node->type == NODE_NUMBER)
		return property_thing(run, (Lane){&node->property, WHOLE});
	if (node->type != NODE_LAYER)
		return thing(run, THING_NODE, layer, node);
	if (!node->target)
		script_throw(run, "the menu '%.80s' holds no layer", node->name);
	return thing(run, THING_LAYER, node->target, NULL);
}

/* A heading among an effect's parameters may have the name of one of them. */
static const Node *find_child(ScriptRun *run, const Node *parent, Choice choice)
{
	const Node *found = NULL;
	script_charge(run, parent ? parent->child_count / 2 : 0);
	for (const Node *child = parent ? parent->first_child : NULL; child; child = child->next) {
		if (choice.name
		        ? strcmp(child->name, choice.name) != 0 && strcmp(child->match, choice.name) != 0
		        : child->number != choice.number)
			continue;
		if (child->type != NODE_UNREAD || !choice.name)
			return child;
		found = found ? found : child;
	}
	return found;
}

static ScriptValue list_child(ScriptRun *run, const Layer *layer, const Node *list, Choice choice)
{
	const Node *child = find_child(run, list, choice);
	if (!child)
		throw_missing(run, list && list != layer->effects ? "shape" : "effect", choice);
	return node_thing(run, layer, child);
}

/* A control has one parameter, whose name depends on the language of whoever saved the file. */
static ScriptValue effect_child(ScriptRun *run, const Layer *layer, const Node *effect,
                                Choice choice)
{
	const Node *child = find_child(run, effect, choice);
	if (!child && choice.name && str_ends(effect->match, " Control"))
		child = effect->first_child;
	if (!child && (choice.name ? effect->has_illegible_names : effect->lacks_definitions))
		script_refuse(run, "keybake cannot read the parameters of '%.80s'", effect->name);
	if (!child)
		throw_missing(run, "parameter", choice);
	return node_thing(run, layer, child);
}

static ScriptValue shape_number(ScriptRun *run, const Node *shape, const ShapeNumber *number)
{
	for (const Node *child = shape->first_child; child; child = child->next)
		if (child->shape_number == number)
			return property_thing(run, (Lane){&child->property, WHOLE});
	return isnan(number->usual) ? unread(run, number->name) : thing(run, THING_USUAL, number, NULL);
}

/* Whether a name in the timeline, such as "Stroke Width", is the member strokeWidth. */
static bool is_member(const char *name, Name member)
{
	const char *letter = host_names[member];
	for (; *name; name++)
		if (*name != ' ' && tolower(*name) != tolower(*letter++))
			return false;
	return !*letter;
}

/* A repeater's node holds the numbers of its transform too. */
static const ShapeItem *item_of(const ScriptHandle *shape)
{
	return shape->kind == THING_TRANSFORM ? &shape_repeater_transform
	                                      : ((const Node *)shape->item)->item;
}

static ScriptValue dashes_of(ScriptRun *run, const ScriptHandle *stroke)
{
	const Node *dashes = find_child(run, stroke->item, (Choice){.name = shape_dashes.name});
	return dashes ? thing(run, THING_NODE, stroke->owner, dashes) : unread(run, shape_dashes.name);
}

static bool is_repeater(const Node *node)
{
	return node->item && strcmp(node->item->type, "rp") == 0;
}

static bool shape_member(ScriptRun *run, const ScriptHandle *shape, Name name, ScriptValue *out)
{
	for (const ShapeNumber *number = item_of(shape)->numbers; number->name; number++) {
		if (is_member(number->name, name)) {
			*out = shape_number(run, shape->item, number);
			return true;
		}
	}
	if (name == N_TRANSFORM && is_repeater(shape->item))
		*out = thing(run, THING_TRANSFORM, shape->owner, shape->item);
	else if (name == N_DASH)
		*out = dashes_of(run, shape);
	else if (name == N_PATH)
		*out = unread(run, "Path");
	else
		return false;
	return true;
}

static ScriptValue shape_child(ScriptRun *run, const ScriptHandle *shape, Choice choice)
{
	const ShapeNumber *matched = choice.name ? shape_number_of_match(choice.name) : NULL;
	script_charge(run, matched ? COUNT_OF(transform_members) * 8 : 0);
	for (const ShapeNumber *number = item_of(shape)->numbers; number->name; number++)
		if (is_choice(choice, number->name, number->number) ||
		    (matched && strcmp(matched->match, number->match) == 0))
			return shape_number(run, shape->item, number);
	if (is_repeater(shape->item) &&
	    is_choice(choice, "Transform|" SHAPE_MATCH "Repeater Transform", 4))
		return thing(run, THING_TRANSFORM, shape->owner, shape->item);
	if (is_choice(choice, "Dashes|" SHAPE_MATCH "Stroke Dashes", 0))
		return dashes_of(run, shape);
	return unread(run, choice.name);
}

static ScriptValue time_remap(ScriptRun *run, const Layer *layer)
{
	if (!layer->is_remapped)
		script_throw(run, "layer '%.80s' has no Time Remap", layer->name);
	return property_thing(run, (Lane){&layer->properties[LAYER_TIME_REMAP], WHOLE});
}

static bool has_source(const Layer *layer)
{
	return layer->looks.width > 0 || layer->looks.is_null || layer->inside;
}

static int effects_number(const Layer *layer)
{
	return has_source(layer) ? SOURCE_EFFECTS : SHAPES_EFFECTS;
}

static int transform_number(const Layer *layer)
{
	return has_source(layer) ? SOURCE_TRANSFORM : SHAPES_TRANSFORM;
}

static ScriptValue layer_child(ScriptRun *run, const Layer *layer, Choice choice)
{
	ScriptValue marker;
	if (is_choice(choice, "Effects|Effect|ADBE Effect Parade", effects_number(layer)))
		return thing(run, THING_NODE, layer, layer->effects);
	if (layer->contents && is_choice(choice, "Contents|ADBE Root Vectors Group", SHAPES_CONTENTS))
		return thing(run, THING_NODE, layer, layer->contents);
	if (is_choice(choice, "Transform|ADBE Transform Group", transform_number(layer)))
		return thing(run, THING_TRANSFORM, layer, NULL);
	if (is_choice(choice, "Marker|ADBE Marker", LAYER_MARKER) &&
	    layer_member(run, layer, N_MARKER, &marker))
		return marker;
	if (is_choice(choice, "Time Remap|ADBE Time Remapping",
	              has_source(layer) ? SOURCE_TIME_REMAP : 0))
		return time_remap(run, layer);
	return choice.name ? transform_child(run, &(ScriptHandle){.owner = layer}, choice)
	                   : unread(run, NULL);
}

static bool is_shape(const ScriptHandle *group)
{
	const Node *node = group->item;
	return group->kind != THING_PROPERTY && node && node->item && node->type != NODE_GROUP;
}

static ScriptValue child_of(ScriptRun *run, const ScriptHandle *group, Choice choice)
{
	const Layer *layer = group->owner;
	const Node *node = group->item;
	if (group->kind == THING_LAYER)
		return layer_child(run, layer, choice);
	if (is_shape(group))
		return shape_child(run, group, choice);
	if (group->kind == THING_TRANSFORM)
		return transform_child(run, group, choice);
	if (group->kind == THING_CONTENTS || !node || !node->parent)
		return list_child(run, layer, node, choice);
	if (node->type == NODE_UNREAD)
		return unread(run, node->name);
	if (node->type != NODE_GROUP)
		return effect_child(run, layer, node, choice);
	if (is_choice(choice, "Contents|ADBE Vectors Group", GROUP_CONTENTS))
		return thing(run, THING_CONTENTS, layer, node);
	if (is_choice(choice, "Transform|" SHAPE_MATCH "Transform Group", GROUP_TRANSFORM))
		return thing(run, THING_TRANSFORM, layer, node);
	return choice.name ? list_child(run, layer, node, choice) : unread(run, NULL);
}

/* Where a group or a property is: the group that holds it, its number there, and its names. */
typedef struct {
	ScriptHandle holder;
	double number; /* 0 if it is not known */
	const char *name, *match;
} Seat;

static Seat seat_of_node(const Layer *layer, const Node *node)
{
	Seat seat = {{THING_NODE, 0, layer, node->parent, 0}, node->number, node->name, node->match};
	if (!node->parent) {
		seat.holder = (ScriptHandle){.kind = THING_LAYER, .owner = layer};
		seat.number = node == layer->contents ? SHAPES_CONTENTS : effects_number(layer);
	} else if (node->parent->type == NODE_GROUP) {
		seat.holder.kind = THING_CONTENTS;
	} else if (node->shape_number) {
		seat.number = node->shape_number->number;
		for (const ShapeNumber *number = shape_repeater_transform.numbers; number->name; number++)
			if (number == node->shape_number)
				seat.holder.kind = THING_TRANSFORM;
	}
	return seat;
}

static Seat seat_of_property(const Property *property, int lane)
{
	const Node *node = property->node;
	if (node && node->type == NODE_NUMBER)
		return seat_of_node(property->layer, node);
	const Property *all = (node ? node->transform : property->layer)->properties;
	LayerProperty which = (LayerProperty)(property->original - all);
	if (which == LAYER_TIME_REMAP)
		return (Seat){
		    {.kind = THING_LAYER, .owner = property->layer}, SOURCE_TIME_REMAP, "Time Remap", NULL};
	const TransformMember *member = transform_members;
	while (member->which != which || (member->lane != lane && which == LAYER_POSITION))
		member++;
	return (Seat){{THING_TRANSFORM, 0, property->layer, node, 0},
	              node ? member->in_group : member->in_layer,
	              lane == WHOLE ? layer_properties[which].name : NULL,
	              NULL};
}

static Seat seat_of(const ScriptHandle *handle)
{
	const Layer *layer = handle->owner;
	const Node *node = handle->item;
	ScriptHandle holder = {node ? THING_NODE : THING_LAYER, 0, layer, node, 0};
	switch (handle->kind) {
	case THING_PROPERTY:
		return seat_of_property(handle->owner, (int)handle->index - 1);
	case THING_LAYER:
		return (Seat){{.kind = THING_COMPOSITION, .owner = layer->composition},
		              layer->number,
		              layer->name,
		              NULL};
	case THING_CONTENTS:
		return (Seat){holder, GROUP_CONTENTS, "Contents", "ADBE Vectors Group"};
	case THING_TRANSFORM:
		if (node)
			return (Seat){holder, is_repeater(node) ? 0 : GROUP_TRANSFORM, "Transform", NULL};
		return (Seat){holder, transform_number(layer), "Transform", "ADBE Transform Group"};
	default:
		return node ? seat_of_node(layer, node)
		            : (Seat){holder, 0, "Effects", "ADBE Effect Parade"};
	}
}

static bool seat_member(ScriptRun *run, const ScriptHandle *handle, Name name, ScriptValue *out)
{
	Seat seat = seat_of(handle);
	const char *text = name == N_NAME ? seat.name : seat.match;
	if (name == N_PROPERTY_INDEX) {
		*out = script_number(seat.number);
		return seat.number > 0;
	}
	if (text && *text)
		*out = script_text(run, text);
	return text && *text;
}

/* Only the lists of shapes, effects and parameters are read whole. */
static bool count_members(const ScriptHandle *group, ScriptValue *out)
{
	const Node *node = group->item;
	if (group->kind != THING_CONTENTS && (group->kind != THING_NODE || (node && node->item)))
		return false;
	*out = script_number(node && node->last_child ? node->last_child->number : 0);
	return true;
}

static bool has_method(const ScriptHandle *handle, Name name)
{
	const Node *node = handle->item;
	if (name == N_PROPERTY_GROUP)
		return true;
	if (handle->kind == THING_PROPERTY)
		return false;
	if (name == N_CONTENT)
		return handle->kind == THING_LAYER || (node && node->type == NODE_GROUP);
	return name == N_PROPERTY || name == N_PARAM ||
	       (name == N_EFFECT && handle->kind == THING_LAYER);
}

bool member_of_group(ScriptRun *run, const ScriptHandle *group, Name name, ScriptValue *out)
{
	const Node *node = group->item;
	if (has_method(group, name)) {
		*out = script_method(run, *group, (int)name);
		return true;
	}
	if (name == N_NAME || name == N_MATCH_NAME || name == N_PROPERTY_INDEX)
		return seat_member(run, group, name, out);
	if (group->kind == THING_PROPERTY)
		return false;
	if (name == N_NUM_PROPERTIES)
		return count_members(group, out);
	if (node && (name == N_ACTIVE || name == N_ENABLED)) {
		*out = script_boolean(!node->is_off);
		return true;
	}
	if (is_shape(group))
		return shape_member(run, group, name, out);
	if (group->kind != THING_LAYER && !(node && node->type == NODE_GROUP) &&
	    group->kind != THING_TRANSFORM)
		return false;
	if (name == N_TRANSFORM)
		*out = thing(run, THING_TRANSFORM, group->owner, node);
	else if (name == N_TIME_REMAP && !node)
		*out = time_remap(run, group->owner);
	else
		return transform_member(run, group, name, out);
	return true;
}

static ScriptValue group_above(ScriptRun *run, const ScriptHandle *handle, double levels)
{
	ScriptHandle group = *handle;
	for (int level = 0; level < levels; level++) {
		if (group.kind == THING_COMPOSITION)
			script_throw(run, "there is no group %.10g levels up", levels);
		script_charge(run, 1);
		group = seat_of(&group).holder;
	}
	group.method = 0;
	return script_handle(run, group);
}

ScriptValue group_call(ScriptRun *run, const ScriptHandle *group, Arguments arguments)
{
	const Layer *layer = group->owner;
	if (group->method == N_PROPERTY_GROUP)
		return group_above(run, group, number_argument(run, arguments, 0, 1));
	if (group->kind == THING_UNREAD)
		return script_handle(run, *group);
	if (group->kind > THING_UNREAD || group->kind == THING_MARKER)
		script_throw(run, "a property or a key has nothing inside it to pick with brackets");
	Choice choice = choice_argument(run, arguments);
	if (group->method == N_EFFECT)
		return list_child(run, layer, layer->effects, choice);
	if (group->method != N_CONTENT)
		return child_of(run, group, choice);
	if (!group->item && !layer->contents)
		throw_missing(run, "shape", choice);
	return list_child(run, layer, group->item ? group->item : layer->contents, choice);
}
