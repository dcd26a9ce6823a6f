/* The shapes and effects inside a Lottie's layer, under their names in After Effects' timeline. */
#include "read/lottie/keys.h"
#include "scene/node.h"
#include "scene/shapes.h"

#include <string.h>

/* The types of an effect's parameters. */
enum { SLIDER, ANGLE, COLOUR, POINT, CHECKBOX, GROUP, MENU = 7 };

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

/* Whether any property in it has two keys or more. */
static bool has_keys(const cJSON *json)
{
	const cJSON *key = first_of(json, "k");
	if (key && key->next && json_member(key, "t"))
		return true;
	for (const cJSON *child = json ? json->child : NULL; child; child = child->next)
		if (child->child && has_keys(child))
			return true;
	return false;
}

static void read_number(LottieKeys *reader, const cJSON *json, const ShapeNumber *number,
                        Layer *layer, const Node *folder)
{
	Property property = lottie_number(reader, json, number->components, number->kind);
	property.range = number->range;
	node_number(reader->pool, layer, folder, number->name, number->kind, property);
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
	const Node *folder = dash ? node_folder(reader->pool, layer, stroke, shape_dashes.name) : NULL;
	for (; dash; dash = dash->next) {
		const ShapeNumber *role = shape_dashes.numbers;
		for (const ShapeNumber *number = role; number->name; number++)
			if (*number->member == *text_of(dash, "n", ""))
				role = number;
		read_number(reader, json_member(dash, "v"), role, layer, folder);
	}
}

static void read_shapes(LottieKeys *reader, const cJSON *json, Layer *layer, const Node *parent)
{
	for (; json; json = json->next) {
		const char *type = text_of(json, "ty", "");
		const ShapeItem *item = shape_item_of_type(type);
		if (strcmp(type, "tr") == 0 && parent->transform)
			lottie_transform(reader, json, parent->transform);
		else if (!item && has_keys(json))
			layer_add_unread(reader->pool, layer, "shape", text_of(json, "nm", type));
		if (!item)
			continue;
		const char *name = text_of(json, "nm", item->name);
		if (strcmp(type, "gr") == 0) {
			const Node *group = node_group(reader->pool, layer, parent, name);
			lottie_transform(reader, NULL, group->transform);
			read_shapes(reader, first_of(json, "it"), layer, group);
		} else if (strcmp(type, "sh") != 0) {
			const Node *folder = node_folder(reader->pool, layer, parent, name);
			read_numbers(reader, json, item, layer, folder);
			read_numbers(reader, json_member(json, "tr"), &shape_repeater_transform, layer, folder);
			read_dashes(reader, first_of(json, "d"), layer, folder);
		}
		if (has_keys(json_member(json, "ks")) || has_keys(json_member(json, "g")))
			layer_add_unread(reader->pool, layer, strcmp(type, "sh") == 0 ? "path" : "gradient",
			                 name);
	}
}

/* Only the value of a point tells whether it has a z. */
static int axes_of(const cJSON *property)
{
	const cJSON *key = first_of(property, "k");
	return cJSON_GetArraySize(cJSON_IsObject(key) ? json_member(key, "s")
	                                              : json_member(property, "k")) > 2
	           ? 3
	           : 2;
}

static void read_effects(LottieKeys *reader, const cJSON *item, Layer *layer, const Node *parent)
{
	for (; item; item = item->next) {
		const cJSON *value = json_member(item, "v"), *type = json_member(item, "ty");
		double number = json_is_number(type) ? type->valuedouble : SLIDER;
		if (first_of(item, "ef"))
			read_effects(reader, first_of(item, "ef"), layer,
			             node_folder(reader->pool, layer, parent, text_of(item, "nm", "Effect")));
		if (!cJSON_IsObject(value) || !(number <= CHECKBOX || number == MENU))
			continue;
		Kind kind = number == POINT      ? KIND_POINT
		            : number == ANGLE    ? KIND_ANGLE
		            : number >= CHECKBOX ? KIND_SWITCH
		                                 : KIND_PLAIN;
		int components = number == POINT ? axes_of(value) : number == COLOUR ? MAX_COMPONENTS : 1;
		node_number(reader->pool, layer, parent, text_of(item, "nm", "Value"), kind,
		            lottie_number(reader, value, components, kind));
	}
}

void lottie_inner(LottieKeys *reader, const cJSON *json, Layer *layer)
{
	static const char *const unread[][2] = {
	    {"masksProperties", "mask"}, {"t", "text"}, {"sy", "layer style"}, {"pe", "camera option"}};
	if (first_of(json, "shapes"))
		read_shapes(reader, first_of(json, "shapes"), layer,
		            node_folder(reader->pool, layer, NULL, "Contents"));
	if (first_of(json, "ef"))
		read_effects(reader, first_of(json, "ef"), layer,
		             node_folder(reader->pool, layer, NULL, "Effects"));
	for (size_t i = 0; i < COUNT_OF(unread); i++)
		if (has_keys(json_member(json, unread[i][0])))
			layer_add_unread(reader->pool, layer, unread[i][1], NULL);
}
