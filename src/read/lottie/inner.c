/* The shapes and effects inside a Lottie's layer, under their names in After Effects' timeline. */
#include "read/lottie/keys.h"
#include "scene/node.h"

#include <string.h>

/* The types of an effect's parameters. */
enum { SLIDER, ANGLE, COLOUR, POINT, CHECKBOX, GROUP, MENU = 7, LAYER_MENU = 10 };

static const char *text_of(const cJSON *object, const char *member, const char *otherwise)
{
	const char *text = cJSON_GetStringValue(json_member(object, member));
	return text && *text ? text : otherwise;
}

static const cJSON *first_of(const cJSON *object, const char *member)
{
	const cJSON *list = json_member(object, member);
	return list && cJSON_IsArray(list) ? list->child : NULL;
}

/* Whether any property in it has two keys or more, or an expression. */
static bool is_animated(const cJSON *json)
{
	const cJSON *key = first_of(json, "k");
	if ((key && key->next && json_member(key, "t")) ||
	    (json_member(json, "k") && !expression_is_blank(text_of(json, "x", ""))))
		return true;
	for (const cJSON *child = json ? json->child : NULL; child; child = child->next)
		if (child->child && is_animated(child))
			return true;
	return false;
}

/* Gives a node what an expression finds it by. An export keeps the numbers of what it leaves in. */
static Node *matched(LottieKeys *reader, Node *node, const cJSON *json)
{
	const cJSON *number = json_member(json, "ix");
	node->match = pool_printf(reader->pool, "%s", text_of(json, "mn", ""));
	node->is_off = json_flag(json, "hd") || (json_member(json, "en") && !json_flag(json, "en"));
	if (json_is_number(number))
		node->number = number->valuedouble;
	return node;
}

static bool has_member(const ShapeItem *item, const char *member)
{
	for (const ShapeNumber *number = item->numbers; number->name; number++)
		if (strcmp(number->member, member) == 0)
			return true;
	return false;
}

/* Whether anything moves in a shape, besides its numbers and the items or dashes in it. */
static bool hides_motion(const cJSON *json, const ShapeItem *item)
{
	for (const cJSON *member = json->child; member; member = member->next)
		if (member->child && member->string && !str_among(member->string, "it|d|tr|ks") &&
		    !has_member(item, member->string) && is_animated(member))
			return true;
	return false;
}

static void read_menus(const cJSON *json, Node *item)
{
	for (const cJSON *member = json->child; member; member = member->next)
		for (ShapeMenu menu = 0; cJSON_IsNumber(member) && menu < SHAPE_MENUS; menu++)
			if (strcmp(member->string, shape_menus[menu].member) == 0)
				node_set_menu(item, menu, member->valuedouble);
}

static void read_number(LottieKeys *reader, const cJSON *json, const ShapeNumber *number,
                        Layer *layer, const Node *folder)
{
	Property property =
	    lottie_number(reader, json, number->type, shape_components(number), number->kind);
	property.range = number->range;
	node_number(reader->pool, layer, folder, number->name, number->kind, property)->shape_number =
	    number;
}

static void read_numbers(LottieKeys *reader, const cJSON *json, const ShapeItem *item, Layer *layer,
                         const Node *folder)
{
	for (const ShapeNumber *number = item->numbers; number->name; number++)
		if (cJSON_IsObject(json_member(json, number->member)))
			read_number(reader, json_member(json, number->member), number, layer, folder);
}

/* Each says by a letter whether it is a dash, a gap or the offset. */
static void read_dashes(LottieKeys *reader, const cJSON *dash, Layer *layer, const Node *stroke)
{
	if (!dash)
		return;
	Node *folder = node_folder(reader->pool, layer, stroke, shape_dashes.name);
	folder->item = &shape_dashes;
	for (; dash; dash = dash->next) {
		const ShapeNumber *role = shape_dashes.numbers;
		for (const ShapeNumber *number = role; number->name; number++)
			if (*number->member == *text_of(dash, "n", ""))
				role = number;
		read_number(reader, json_member(dash, "v"), role, layer, folder);
	}
}

static void read_shapes(LottieKeys *reader, const cJSON *json, Layer *layer, const Node *parent);

static void read_item(LottieKeys *reader, const cJSON *json, const ShapeItem *item, Layer *layer,
                      const Node *parent)
{
	const char *name = text_of(json, "nm", item->name);
	Node *node;
	if (item->role == ROLE_GROUP) {
		node = node_group(reader->pool, layer, parent, name);
		lottie_transform(reader, NULL, node->transform);
		read_shapes(reader, first_of(json, "it"), layer, node);
	} else if (item->role == ROLE_PATH) {
		/* It has no use for its direction, since it was turned round for the export. */
		node = node_folder(reader->pool, layer, parent, name);
		node_set_path(node,
		              lottie_path(reader, json_member(json, "ks"), json_flag(json, "closed")));
	} else {
		node = node_folder(reader->pool, layer, parent, name);
		read_menus(json, node);
		read_numbers(reader, json, item, layer, node);
		read_numbers(reader, json_member(json, "tr"), &shape_repeater_transform, layer, node);
		read_dashes(reader, first_of(json, "d"), layer, node);
	}
	matched(reader, node, json)->item = item;
	if (hides_motion(json, item))
		layer_add_unread(reader->pool, layer, str_among(item->type, "gf|gs") ? "gradient" : "shape",
		                 name);
}

static void read_shapes(LottieKeys *reader, const cJSON *json, Layer *layer, const Node *parent)
{
	for (; json; json = json->next) {
		const char *type = text_of(json, "ty", ""), *name = text_of(json, "nm", type);
		const ShapeItem *item = shape_item_of_type(type);
		if (item) {
			read_item(reader, json, item, layer, parent);
		} else if (strcmp(type, "tr") == 0 && parent->transform) {
			lottie_transform(reader, json, parent->transform);
		} else {
			matched(reader, node_unread(reader->pool, layer, parent, name), json);
			if (is_animated(json))
				layer_add_unread(reader->pool, layer, "shape", name);
		}
	}
}

static void read_masks(LottieKeys *reader, const cJSON *json, Layer *layer)
{
	for (; json; json = json->next) {
		const char *standard = pool_printf(reader->pool, "Mask %zu", layer->masks->child_count + 1);
		Node *node = node_folder(reader->pool, layer, layer->masks, text_of(json, "nm", standard));
		node->match = "ADBE Mask Atom";
		node_set_path(node, lottie_path(reader, json_member(json, "pt"), json_flag(json, "cl")));
		for (const cJSON *member = json->child; member; member = member->next)
			if (member != json_member(json, "pt") && is_animated(member))
				layer_add_unread(reader->pool, layer, MASK_OPTIONS, node->name);
	}
}

/* Only the value of a point tells whether it has a z. */
static int axes_of(const cJSON *property)
{
	const cJSON *key = first_of(property, "k");
	const cJSON *value = cJSON_IsObject(key) ? json_member(key, "s") : json_member(property, "k");
	return cJSON_GetArraySize(value) > 2 ? 3 : 2;
}

static Kind kind_of_parameter(double type)
{
	if (type == POINT)
		return KIND_POINT;
	if (type == ANGLE)
		return KIND_ANGLE;
	return type >= CHECKBOX ? KIND_SWITCH : KIND_PLAIN;
}

static void read_parameter(LottieKeys *reader, const cJSON *json, Layer *layer, const Node *effect)
{
	const cJSON *value = json_member(json, "v"), *member = json_member(json, "ty");
	double type = json_is_number(member) ? member->valuedouble : SLIDER;
	const char *name = text_of(json, "nm", "Value");
	if (!cJSON_IsObject(value) || !(type <= CHECKBOX || type == MENU)) {
		Node *node = matched(reader, node_unread(reader->pool, layer, effect, name), json);
		if (type == LAYER_MENU) {
			node->type = NODE_LAYER;
			node->target_id =
			    json_is_number(json_member(value, "k")) ? json_member(value, "k")->valuedouble : 0;
		}
		if (is_animated(value))
			layer_add_unread(reader->pool, layer, "effect", effect->name);
		return;
	}
	Kind kind = kind_of_parameter(type);
	Property property;
	if (type == COLOUR)
		property = lottie_number(reader, value, PROPERTY_COLOUR, MAX_COMPONENTS, kind);
	else if (type == POINT)
		property = lottie_number(reader, value, PROPERTY_POINT, axes_of(value), kind);
	else
		property = lottie_number(reader, value, PROPERTY_NUMBER, 1, kind);
	matched(reader, node_number(reader->pool, layer, effect, name, kind, property), json);
}

static void read_effects(LottieKeys *reader, const cJSON *json, Layer *layer, const Node *parent)
{
	for (; json; json = json->next) {
		if (!first_of(json, "ef")) {
			read_parameter(reader, json, layer, parent);
			continue;
		}
		Node *effect = node_folder(reader->pool, layer, parent, text_of(json, "nm", "Effect"));
		read_effects(reader, first_of(json, "ef"), layer, matched(reader, effect, json));
	}
}

/* What a member of a layer holds, in an animator's words. */
static const char *topic_of(const char *member)
{
	static const char *const topics[][2] = {
	    {"t", "text"}, {"sy", "layer style"}, {"au", "audio level"}};
	for (size_t i = 0; i < COUNT_OF(topics); i++)
		if (strcmp(member, topics[i][0]) == 0)
			return topics[i][1];
	return NULL;
}

void lottie_inner(LottieKeys *reader, const cJSON *json, Layer *layer)
{
	if (first_of(json, "shapes")) {
		layer->contents = node_folder(reader->pool, layer, NULL, "Contents");
		read_shapes(reader, first_of(json, "shapes"), layer, layer->contents);
	}
	if (first_of(json, "masksProperties")) {
		layer->masks = node_folder(reader->pool, layer, NULL, "Masks");
		read_masks(reader, first_of(json, "masksProperties"), layer);
	}
	if (first_of(json, "ef")) {
		layer->effects = node_folder(reader->pool, layer, NULL, "Effects");
		read_effects(reader, first_of(json, "ef"), layer, layer->effects);
	}
	for (const cJSON *member = json->child; member; member = member->next) {
		if (!member->child || str_among(member->string, "ks|shapes|masksProperties|ef|tm|pe") ||
		    !is_animated(member))
			continue;
		const char *topic = topic_of(member->string);
		layer_add_unread(reader->pool, layer, topic ? topic : "property",
		                 topic ? NULL : member->string);
	}
}
