/* The way down a layer's timeline. A script picks a member by name, match name or number. */
#include "base/str.h"
#include "scene/host/host.h"

#include <string.h>

ScriptValue unread(ScriptRun *run, const char *name)
{
	return thing(run, THING_UNREAD, name ? name : "this property", NULL);
}

ScriptHandle node_handle(const Layer *layer, const Node *node)
{
	ScriptHandle handle = {.kind = THING_EFFECT, .owner = layer, .item = node};
	if (!node || !node->parent)
		handle.kind = THING_LIST;
	else if (node->type == NODE_GROUP)
		handle.kind = THING_GROUP;
	else if (node->item)
		handle.kind = THING_SHAPE;
	else if (node->type == NODE_PATH)
		handle.kind = THING_MASK;
	else if (node->type == NODE_UNREAD)
		handle.kind = THING_UNREAD_NODE;
	return handle;
}

static ScriptValue node_thing(const Query *query, const Node *node)
{
	if (node->type == NODE_NUMBER)
		return property_thing(query, &node->property, WHOLE);
	if (node->type != NODE_LAYER)
		return script_handle(query->run, node_handle(query->self->owner, node));
	if (!node->target)
		script_throw(query->run, "the menu '%.80s' holds no layer", node->name);
	return thing(query->run, THING_LAYER, node->target, NULL);
}

static bool is_chosen(const Node *node, Choice choice)
{
	if (!choice.name)
		return node->number == choice.number;
	return strcmp(node->name, choice.name) == 0 || strcmp(node->match, choice.name) == 0;
}

/* A heading among an effect's parameters may have the name of one of them, which then wins. */
const Node *find_child(ScriptRun *run, const Node *parent, Choice choice)
{
	const Node *heading = NULL;
	if (!parent)
		return NULL;
	script_charge(run, parent->child_count / 2);
	for (const Node *child = parent->first_child; child; child = child->next) {
		if (!is_chosen(child, choice))
			continue;
		if (child->type != NODE_UNREAD || !choice.name)
			return child;
		if (!heading)
			heading = child;
	}
	return heading;
}

static ScriptValue list_child(const Query *query, const Node *list, Missing what, Choice choice)
{
	const Node *child = find_child(query->run, list, choice);
	if (!child)
		throw_missing(query->run, what, choice);
	return node_thing(query, child);
}

static const Node *masks_of(const Layer *layer)
{
	static const Node none = {.name = "Masks", .match = ""};
	return layer->masks ? layer->masks : &none;
}

static const Node *contents_of(const Layer *layer)
{
	static const Node none = {.name = "Contents", .match = ""};
	return layer->contents ? layer->contents : &none;
}

/* A script calls these lists, as in mask("Mask 1"), and also counts them. */
static ScriptValue mask_list(const Query *query)
{
	return thing(query->run, THING_LIST, query->self->owner, masks_of(query->self->owner));
}

static ScriptValue effect_list(const Query *query)
{
	const Layer *layer = query->self->owner;
	return thing(query->run, THING_LIST, layer, layer->effects);
}

static ScriptValue shape_list(const Query *query)
{
	const Layer *layer = query->self->owner;
	if (query->self->item)
		return thing(query->run, THING_GROUP_CONTENTS, layer, query->self->item);
	return thing(query->run, THING_LIST, layer, contents_of(layer));
}

static ScriptValue pick_from_list(const Query *query)
{
	const Layer *layer = query->self->owner;
	const Node *list = query->self->item;
	Missing what = list == layer->effects    ? MISSING_EFFECT
	               : list == masks_of(layer) ? MISSING_MASK
	                                         : MISSING_SHAPE;
	return list_child(query, list, what, choice_argument(query));
}

/* A control has one parameter, whose name depends on the language of whoever saved the file. */
static ScriptValue pick_parameter(const Query *query)
{
	const Node *effect = query->self->item;
	Choice choice = choice_argument(query);
	const Node *child = find_child(query->run, effect, choice);
	if (!child && choice.name && str_ends(effect->match, " Control"))
		child = effect->first_child;
	if (!child && (choice.name ? effect->has_illegible_names : effect->lacks_definitions))
		script_refuse(query->run, "keybake cannot read the parameters of '%.80s'", effect->name);
	if (!child)
		throw_missing(query->run, MISSING_PARAMETER, choice);
	return node_thing(query, child);
}

static ScriptValue pick_from_group(const Query *query)
{
	const Layer *layer = query->self->owner;
	const Node *group = query->self->item;
	Choice choice = choice_argument(query);
	if (is_choice(choice, "Contents|ADBE Vectors Group", GROUP_CONTENTS))
		return shape_list(query);
	if (is_choice(choice, "Transform|ADBE Vector Transform Group", GROUP_TRANSFORM))
		return thing(query->run, THING_GROUP_TRANSFORM, layer, group);
	return choice.name ? list_child(query, group, MISSING_SHAPE, choice) : unread(query->run, NULL);
}

LayerNumbers layer_numbers(const Layer *layer)
{
	bool has_source = layer->looks.width > 0 || layer->looks.kind == LAYER_IS_NULL || layer->inside;
	if (has_source)
		return (LayerNumbers){1,          TIME_REMAP_NUMBER, .contents = 2,
		                      .masks = 4, .effects = 5,      .transform = 6};
	return (LayerNumbers){1, .contents = 2, .masks = 3, .effects = 4, .transform = 5};
}

static ScriptValue pick_from_layer(const Query *query)
{
	const Layer *layer = query->self->owner;
	LayerNumbers numbers = layer_numbers(layer);
	Choice choice = choice_argument(query);
	if (is_choice(choice, "Effects|Effect|ADBE Effect Parade", numbers.effects))
		return effect_list(query);
	if (layer->contents && is_choice(choice, "Contents|ADBE Root Vectors Group", numbers.contents))
		return shape_list(query);
	if (is_choice(choice, "Masks|ADBE Mask Parade", numbers.masks))
		return mask_list(query);
	if (is_choice(choice, "Transform|ADBE Transform Group", numbers.transform))
		return thing(query->run, THING_TRANSFORM, layer, NULL);
	if (is_choice(choice, "Marker|ADBE Marker", numbers.marker))
		return layer_markers(query);
	if (is_choice(choice, "Time Remap|ADBE Time Remapping", numbers.time_remap))
		return time_remap(query);
	if (is_choice(choice, "Camera Options|ADBE Camera Options Group", 0))
		return camera_options(query);
	return choice.name ? transform_child(query, choice) : unread(query->run, NULL);
}

/* Whatever is inside something unread is unread too, under the same name. */
static ScriptValue pick_from_unread(const Query *query)
{
	const Node *node = query->self->item;
	return unread(query->run, node ? node->name : (const char *)query->self->owner);
}

static ScriptValue count_members(const Query *query)
{
	const Node *node = query->self->item;
	return script_number(node && node->last_child ? node->last_child->number : 0);
}

static ScriptValue fixed_count(const Query *query)
{
	return script_number(query->name->variant);
}

static ScriptValue is_on(const Query *query)
{
	const Node *node = query->self->item;
	return node ? script_boolean(!node->is_off) : NO_SUCH_NAME;
}

/* The members of the others are not all read. Some always have the same number. */
#define OF_WHOLE_LISTS (OF(LIST) | OF(GROUP_CONTENTS) | OF(EFFECT) | OF(UNREAD_NODE))

const Name group_names[] = {
    {BRACKETS, OF(LAYER), METHOD, .answer = pick_from_layer},
    {BRACKETS, OF(LIST) | OF(GROUP_CONTENTS), METHOD, .answer = pick_from_list},
    {BRACKETS, OF(EFFECT), METHOD, .answer = pick_parameter},
    {BRACKETS, OF(GROUP), METHOD, .answer = pick_from_group},
    {BRACKETS, OF(UNREAD_NODE) | OF(UNREAD), METHOD, .answer = pick_from_unread},
    {"property", OF_HOLDERS, METHOD, .answer = answer_brackets},
    {"param", OF_HOLDERS, METHOD, .answer = answer_brackets},
    {"effect", OF(LAYER), VALUE, .answer = effect_list},
    {"mask", OF(LAYER), VALUE, .answer = mask_list},
    {"content", OF(LAYER) | OF_GROUP_PARTS, VALUE, .answer = shape_list},
    {"numProperties", OF_WHOLE_LISTS, VALUE, .answer = count_members},
    {"numProperties", OF(GROUP) | OF(MASK), VALUE, fixed_count, .variant = 4},
    {"numProperties", OF(GROUP_TRANSFORM), VALUE, fixed_count, .variant = 7},
    {"numProperties", OF(TRANSFORM), VALUE, fixed_count, .variant = 12},
    {"active", OF_NODES, VALUE, .answer = is_on},
    {"enabled", OF_NODES, VALUE, .answer = is_on},
    {0},
};
