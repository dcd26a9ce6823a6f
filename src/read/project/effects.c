/* The parameters of a layer's effects. Each has a definition, and a value if it was changed. */
#include "base/unicode.h"
#include "read/project/layer.h"
#include "scene/effect.h"

enum {
	LAYER_MENU,
	INTEGER,
	FIXED,
	ANGLE,
	CHECKBOX,
	COLOUR,
	POINT,
	MENU,
	SLIDER = 10,
	POINT_3D = 18
};

/* Where things are in a pard chunk, which defines a parameter. */
enum {
	TYPE = 12,
	NAME = 16,
	NAME_BYTES = 32,
	DEFAULT = 60,
	POINT_DEFAULT = 68,
	POINT_3D_DEFAULT = 80,
	SLIDER_RANGE = 104,
	SLIDER_DEFAULT = 120,
	FIXED_RANGE = 124,
	FIXED_DEFAULT = 140
};

#define FIXED_ONE 65536.0

/* A point is stored as fractions of its layer's size, and its default in percent. */
static Scaling point_scaling(const StoredLayer *stored, Chunk definition, int axes)
{
	Scaling scaling = {.components = axes, .type = PROPERTY_POINT};
	find_effect_size(stored->layer, scaling.factor);
	for (size_t c = 0; c < (size_t)axes; c++)
		scaling.usual[c] = scaling.factor[c] / 100 *
		                   (axes == 2 ? chunk_signed(definition, POINT_DEFAULT + 4 * c) / FIXED_ONE
		                              : chunk_double(definition, POINT_3D_DEFAULT + 8 * c));
	return scaling;
}

/* It has no components for a type that holds no number. */
static Scaling scaling_of(const StoredLayer *stored, Chunk definition, uint32_t type)
{
	Scaling scaling = {.components = 1, {1, 1, 1, 1}, {0}};
	switch (type) {
	case INTEGER:
	case FIXED:
		scaling.usual[0] =
		    chunk_signed(definition, FIXED_DEFAULT) / (type == FIXED ? FIXED_ONE : 1);
		return scaling;
	case ANGLE:
		scaling.usual[0] = chunk_signed(definition, DEFAULT) / FIXED_ONE;
		return scaling;
	case CHECKBOX:
		scaling.usual[0] = chunk_unsigned(definition, DEFAULT, 1);
		return scaling;
	case COLOUR:
		scaling.components = MAX_COMPONENTS;
		scaling.type = PROPERTY_COLOUR;
		for (size_t c = 0; c < MAX_COMPONENTS; c++)
			scaling.usual[c] = chunk_unsigned(definition, DEFAULT + c, 1);
		return scaling;
	case MENU:
		scaling.usual[0] = chunk_unsigned(definition, DEFAULT + 2, 2);
		return scaling;
	case SLIDER:
		scaling.usual[0] = chunk_float(definition, SLIDER_DEFAULT);
		return scaling;
	case POINT:
	case POINT_3D:
		return point_scaling(stored, definition, type == POINT ? 2 : 3);
	default:
		return (Scaling){0};
	}
}

/* The numbers that a slider takes when they are typed in. It always covers the keys. */
static Range range_of(Chunk definition, uint32_t type, const Keys *keys)
{
	Range range = {0, 0};
	double unit = type == FIXED ? FIXED_ONE : 1;
	if (type == SLIDER)
		range = (Range){chunk_float(definition, SLIDER_RANGE),
		                chunk_float(definition, SLIDER_RANGE + 4)};
	else if (type == FIXED || type == INTEGER)
		range = (Range){chunk_signed(definition, FIXED_RANGE) / unit,
		                chunk_signed(definition, FIXED_RANGE + 4) / unit};
	if (!(range.low < range.high))
		return (Range){0, 0};
	for (size_t i = 0; i < keys->count; i++)
		range_add(&range, keys_at(keys, i, 0));
	return range;
}

static Kind kind_of(uint32_t type)
{
	if (type == ANGLE)
		return KIND_ANGLE;
	if (type == CHECKBOX || type == MENU)
		return KIND_SWITCH;
	return type == POINT || type == POINT_3D ? KIND_POINT : KIND_PLAIN;
}

/* One parameter, as its effect defines it. */
typedef struct {
	const char *match;
	Chunk definition;
	Chunk label; /* a checkbox's text, or the items of a menu */
	size_t number;
} Parameter;

static const char *stored_name(const StoredLayer *stored, const Parameter *parameter)
{
	return str_copy(&stored->project->scratch, (const char *)parameter->definition.data + NAME,
	                NAME_BYTES);
}

/* The definition's name is in the code page of the machine that saved the project, which the file
 * does not name. */
static const char *standard_name(const StoredLayer *stored, const Parameter *parameter)
{
	Pool *scratch = &stored->project->scratch;
	const char *name = stored_name(stored, parameter);
	if (unicode_is_legible(name))
		return *name ? name : "Value";
	const char *label = chunk_text(scratch, parameter->label, 0);
	if (*label && unicode_is_legible(label) &&
	    chunk_unsigned(parameter->definition, TYPE, 4) != MENU)
		return label;
	return pool_printf(scratch, "Parameter %zu", parameter->number);
}

/* An expression counts these too, and may follow a menu to its layer. */
static void read_other_parameter(const StoredLayer *stored, const Parameter *parameter, Chunk value,
                                 const Node *effect)
{
	Node *node = node_unread(stored->clock.pool, stored->layer, effect,
	                         inner_name(stored, value, standard_name(stored, parameter)));
	inner_matched(stored, node, parameter->match);
	if (chunk_unsigned(parameter->definition, TYPE, 4) == LAYER_MENU) {
		node->type = NODE_LAYER;
		node->target_id = chunk_unsigned(chunk_find(value, "tdpi"), 0, 4);
	}
}

/* False if the parameter holds no number. */
static bool read_parameter(const StoredLayer *stored, const Parameter *parameter, Chunk value,
                           const Node *effect)
{
	uint32_t type = chunk_unsigned(parameter->definition, TYPE, 4);
	Scaling scaling = scaling_of(stored, parameter->definition, type);
	if (!scaling.components)
		return false;
	Property property = project_property(&stored->clock, value, &scaling);
	property.range = range_of(parameter->definition, type, property.lanes[0]);
	const char *name = inner_name(stored, value, standard_name(stored, parameter));
	inner_matched(
	    stored,
	    node_number(stored->clock.pool, stored->layer, effect, name, kind_of(type), property),
	    parameter->match);
	return true;
}

/* Takes the next parameter off a list of definitions. The first stands for the layer itself. */
static bool next_parameter(Chunk *definitions, Parameter *parameter)
{
	for (Member member; chunk_next_member(definitions, &member);) {
		if (!chunk_is(member.value, "pard") || str_ends(member.match, "-0000"))
			continue;
		Chunk rest = *definitions, label = {0};
		chunk_next(&rest, &label);
		*parameter =
		    (Parameter){member.match, member.value, chunk_is(label, "pdnm") ? label : (Chunk){0},
		                parameter->number + 1};
		return true;
	}
	return false;
}

static bool defines_parameters(Chunk effect)
{
	return chunk_find(chunk_find(effect, "parT"), "pard").name;
}

/* Records the first use of each effect that defines its parameters. */
static void index_definitions(Project *project, Chunk list)
{
	const char *match = NULL;
	for (Chunk child; chunk_next(&list, &child);) {
		if (chunk_is(child, "sspc") && match && defines_parameters(child)) {
			size_t *number = map_slot(&project->effect_names, NULL, match);
			if (!*number) {
				POOL_APPEND(&project->scratch, project->effects, project->effect_count, child);
				*number = project->effect_count;
			}
		} else if (chunk_holds_chunks(child)) {
			index_definitions(project, child);
		}
		match = chunk_is(child, "tdmn") ? chunk_text(&project->scratch, child, 0) : NULL;
	}
}

/* An effect that has no definitions of its own shares those at the top of the project. An old
 * project has none there, and only the effect's first use has them. */
static Chunk find_definitions(Project *project, Member effect)
{
	if (defines_parameters(effect.value))
		return chunk_find(effect.value, "parT");
	if (!project->effect_names.pool) {
		project->effect_names.pool = &project->scratch;
		index_definitions(project, project->root);
	}
	size_t number = map_get(&project->effect_names, NULL, effect.match);
	return number ? chunk_find(project->effects[number - 1], "parT") : (Chunk){0};
}

static void read_effect(const StoredLayer *stored, Member effect, const Node *parent)
{
	Pool *scratch = &stored->project->scratch;
	Chunk values = chunk_find(effect.value, "tdgp");
	Chunk definitions = find_definitions(stored->project, effect);
	const char *standard = chunk_text(scratch, chunk_find(effect.value, "fnam"), 0);
	bool is_legible = *standard && unicode_is_legible(standard);
	Node *folder = node_folder(stored->clock.pool, stored->layer, parent,
	                           inner_name(stored, values, is_legible ? standard : effect.match));
	inner_matched(stored, folder, effect.match);
	folder->is_off = inner_is_off(values);
	folder->lacks_definitions = !definitions.name;
	folder->has_illegible_names = !definitions.name;
	Map places = {.pool = scratch};
	Member *members = NULL, member;
	size_t count = 0;
	while (chunk_next_member(&values, &member)) {
		POOL_APPEND(scratch, members, count, member);
		*map_slot(&places, NULL, member.match) = count;
	}
	for (Parameter parameter = {0}; next_parameter(&definitions, &parameter);) {
		size_t place = map_get(&places, NULL, parameter.match);
		Member *own = members && place ? &members[place - 1] : &(Member){0};
		if (read_parameter(stored, &parameter, own->value, folder))
			own->value = (Chunk){0};
		else
			read_other_parameter(stored, &parameter, own->value, folder);
		folder->has_illegible_names |= !unicode_is_legible(stored_name(stored, &parameter));
	}
	for (size_t i = 0; i < count; i++)
		inner_read_unknown(stored, members[i], folder);
}

void effects_read(const StoredLayer *stored, Chunk effects)
{
	Layer *layer = stored->layer;
	for (Member effect; chunk_next_member(&effects, &effect);) {
		if (!chunk_is(effect.value, "sspc"))
			continue;
		if (!layer->effects)
			layer->effects = node_folder(stored->clock.pool, layer, NULL, "Effects");
		read_effect(stored, effect, layer->effects);
	}
}
