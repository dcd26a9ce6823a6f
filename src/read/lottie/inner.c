/* The shapes and effects inside a Lottie's layer, under their names in After Effects' timeline. */
#include "scene/inner.h"
#include "read/lottie/keys.h"

#include <string.h>

/* The types of an effect's parameters. */
enum { SLIDER, ANGLE, COLOUR, POINT, CHECKBOX, GROUP, MENU = 7 };

static const struct {
	const char *type, *name;
} items[] = {
    {"gr", "Group 1"},         {"el", "Ellipse Path 1"},   {"rc", "Rectangle Path 1"},
    {"sr", "Polystar Path 1"}, {"sh", "Path 1"},           {"fl", "Fill 1"},
    {"st", "Stroke 1"},        {"gf", "Gradient Fill 1"},  {"gs", "Gradient Stroke 1"},
    {"tm", "Trim Paths 1"},    {"rd", "Round Corners 1"},  {"rp", "Repeater 1"},
    {"op", "Offset Paths 1"},  {"pb", "Pucker & Bloat 1"}, {"tw", "Twist 1"},
    {"zz", "Zig Zag 1"},
};

/* The type "tr" here is a repeater's transform. */
static const struct {
	const char *types, *member, *name;
	int components;
	Kind kind;
} numbers[] = {
    {"el|rc", "s", "Size", 2, KIND_SIZE},
    {"sr", "pt", "Points", 1, KIND_PLAIN},
    {"el|rc|sr|tr", "p", "Position", 2, KIND_POINT},
    {"rc", "r", "Roundness", 1, KIND_PLAIN},
    {"tr", "a", "Anchor Point", 2, KIND_ANCHOR},
    {"tr", "s", "Scale", 2, KIND_SCALE},
    {"sr|tr", "r", "Rotation", 1, KIND_ROTATION},
    {"tr", "so", "Start Opacity", 1, KIND_PLAIN},
    {"tr", "eo", "End Opacity", 1, KIND_PLAIN},
    {"sr", "ir", "Inner Radius", 1, KIND_PLAIN},
    {"sr", "or", "Outer Radius", 1, KIND_PLAIN},
    {"sr", "is", "Inner Roundness", 1, KIND_PLAIN},
    {"sr", "os", "Outer Roundness", 1, KIND_PLAIN},
    {"fl|st", "c", "Color", 4, KIND_PLAIN},
    {"gf|gs", "s", "Start Point", 2, KIND_POINT},
    {"gf|gs", "e", "End Point", 2, KIND_POINT},
    {"gf|gs", "h", "Highlight Length", 1, KIND_PLAIN},
    {"gf|gs", "a", "Highlight Angle", 1, KIND_ANGLE},
    {"fl|st|gf|gs", "o", "Opacity", 1, KIND_PLAIN},
    {"st|gs", "w", "Stroke Width", 1, KIND_PLAIN},
    {"st|gs", "ml2", "Miter Limit", 1, KIND_PLAIN},
    {"tm", "s", "Start", 1, KIND_PLAIN},
    {"tm", "e", "End", 1, KIND_PLAIN},
    {"tm", "o", "Offset", 1, KIND_ANGLE},
    {"rd", "r", "Radius", 1, KIND_PLAIN},
    {"rp", "c", "Copies", 1, KIND_PLAIN},
    {"rp", "o", "Offset", 1, KIND_PLAIN},
    {"op|pb", "a", "Amount", 1, KIND_PLAIN},
    {"op", "ml", "Miter Limit", 1, KIND_PLAIN},
    {"tw", "a", "Angle", 1, KIND_ANGLE},
    {"tw", "c", "Center", 2, KIND_POINT},
    {"zz", "s", "Size", 1, KIND_PLAIN},
    {"zz", "r", "Ridges per segment", 1, KIND_PLAIN},
};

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

static void read_numbers(LottieKeys *reader, const cJSON *item, const char *type, Layer *layer,
                         const Part *folder)
{
	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		const cJSON *json =
		    str_among(type, numbers[i].types) ? json_member(item, numbers[i].member) : NULL;
		if (cJSON_IsObject(json))
			part_number(reader->pool, layer, folder, numbers[i].name, numbers[i].kind,
			            lottie_number(reader, json, numbers[i].components, numbers[i].kind));
	}
}

static void read_dashes(LottieKeys *reader, const cJSON *dash, Layer *layer, const Part *stroke)
{
	const Part *folder = dash ? part_folder(reader->pool, layer, stroke, "Dashes") : NULL;
	for (; dash; dash = dash->next) {
		char role = *text_of(dash, "n", "d");
		part_number(reader->pool, layer, folder,
		            role == 'o'   ? "Offset"
		            : role == 'g' ? "Gap"
		                          : "Dash",
		            KIND_PLAIN, lottie_number(reader, json_member(dash, "v"), 1, KIND_PLAIN));
	}
}

static void read_shapes(LottieKeys *reader, const cJSON *item, Layer *layer, const Part *parent)
{
	for (; item; item = item->next) {
		const char *type = text_of(item, "ty", "");
		size_t i = 0;
		while (i < COUNT_OF(items) && strcmp(items[i].type, type) != 0)
			i++;
		if (strcmp(type, "tr") == 0 && parent->group)
			lottie_transform(reader, item, parent->group);
		else if (i == COUNT_OF(items) && has_keys(item))
			part_unread(reader->pool, layer, "shape", text_of(item, "nm", type));
		if (i == COUNT_OF(items))
			continue;
		const char *name = text_of(item, "nm", items[i].name);
		if (strcmp(type, "gr") == 0) {
			const Part *group = part_group(reader->pool, layer, parent, name);
			lottie_transform(reader, NULL, group->group);
			read_shapes(reader, first_of(item, "it"), layer, group);
		} else if (strcmp(type, "sh") != 0) {
			const Part *folder = part_folder(reader->pool, layer, parent, name);
			read_numbers(reader, item, type, layer, folder);
			read_numbers(reader, json_member(item, "tr"), "tr", layer, folder);
			read_dashes(reader, first_of(item, "d"), layer, folder);
		}
		if (has_keys(json_member(item, "ks")) || has_keys(json_member(item, "g")))
			part_unread(reader->pool, layer, strcmp(type, "sh") == 0 ? "path" : "gradient", name);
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

static void read_effects(LottieKeys *reader, const cJSON *item, Layer *layer, const Part *parent)
{
	for (; item; item = item->next) {
		const cJSON *value = json_member(item, "v"), *type = json_member(item, "ty");
		double number = json_is_number(type) ? type->valuedouble : SLIDER;
		if (first_of(item, "ef"))
			read_effects(reader, first_of(item, "ef"), layer,
			             part_folder(reader->pool, layer, parent, text_of(item, "nm", "Effect")));
		if (!cJSON_IsObject(value) || !(number <= CHECKBOX || number == MENU))
			continue;
		Kind kind = number == POINT      ? KIND_POINT
		            : number == ANGLE    ? KIND_ANGLE
		            : number >= CHECKBOX ? KIND_SWITCH
		                                 : KIND_PLAIN;
		int components = number == POINT ? axes_of(value) : number == COLOUR ? MAX_COMPONENTS : 1;
		part_number(reader->pool, layer, parent, text_of(item, "nm", "Value"), kind,
		            lottie_number(reader, value, components, kind));
	}
}

void lottie_inner(LottieKeys *reader, const cJSON *json, Layer *layer)
{
	static const char *const unread[][2] = {
	    {"masksProperties", "mask"}, {"t", "text"}, {"sy", "layer style"}, {"pe", "camera option"}};
	if (first_of(json, "shapes"))
		read_shapes(reader, first_of(json, "shapes"), layer,
		            part_folder(reader->pool, layer, NULL, "Contents"));
	if (first_of(json, "ef"))
		read_effects(reader, first_of(json, "ef"), layer,
		             part_folder(reader->pool, layer, NULL, "Effects"));
	for (size_t i = 0; i < COUNT_OF(unread); i++)
		if (has_keys(json_member(json, unread[i][0])))
			part_unread(reader->pool, layer, unread[i][1], NULL);
}
