/* The parameters of a layer's effects. Each has a definition, and a value only if it
 * was changed. */
#include "read/project/layer.h"
#include "scene/node.h"

enum { INTEGER = 1, FIXED, ANGLE, CHECKBOX, COLOUR, POINT, MENU, SLIDER = 10, POINT_3D = 18 };

/* Where things are in a pard chunk, which defines a parameter. */
enum {
	TYPE = 12,
	NAME = 16,
	NAME_BYTES = 32,
	DEFAULT = 60,
	POINT_DEFAULT = 68,
	POINT_3D_DEFAULT = 80,
	SLIDER_DEFAULT = 120,
	FIXED_DEFAULT = 140
};

#define FIXED_ONE 65536.0

/* A point is stored as fractions of its layer's size, and its default in percent. */
static Scaling point_scaling(const StoredLayer *stored, Chunk definition, int axes)
{
	const Item *frame = stored->source ? stored->source : stored->holder;
	Scaling scaling = {axes, {frame->width, frame->height, frame->height}, {0}};
	for (size_t c = 0; c < (size_t)axes; c++)
		scaling.usual[c] = scaling.factor[c] / 100 *
		                   (axes == 2 ? chunk_signed(definition, POINT_DEFAULT + 4 * c) / FIXED_ONE
		                              : chunk_double(definition, POINT_3D_DEFAULT + 8 * c));
	return scaling;
}

/* It has no components for a type that holds no number. */
static Scaling scaling_of(const StoredLayer *stored, Chunk definition, uint32_t type)
{
	Scaling scaling = {1, {1, 1, 1, 1}, {0}};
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
	case COLOUR:
		scaling.components = type == COLOUR ? MAX_COMPONENTS : 1;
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

/* False if the parameter holds no number. */
static bool read_parameter(const StoredLayer *stored, Chunk definition, Chunk value,
                           const Node *effect)
{
	uint32_t type = chunk_unsigned(definition, TYPE, 4);
	Scaling scaling = scaling_of(stored, definition, type);
	if (!scaling.components || !chunk_is(definition, "pard"))
		return false;
	const char *name =
	    str_copy(&stored->project->scratch, (const char *)definition.data + NAME, NAME_BYTES);
	Property property = project_property(&stored->clock, value, &scaling);
	Kind kind = type == ANGLE                       ? KIND_ANGLE
	            : type == CHECKBOX || type == MENU  ? KIND_SWITCH
	            : type == POINT || type == POINT_3D ? KIND_POINT
	                                                : KIND_PLAIN;
	if (type == POINT_3D || (type == INTEGER && !value.name))
		property.doubt =
		    type == INTEGER
		        ? "is not in the file, and is read as its default" UNVERIFIED
		        : "is a 3D point, whose z is read as a fraction of the layer's height" UNVERIFIED;
	node_number(stored->clock.pool, stored->layer, effect,
	            inner_name(stored, value, *name ? name : "Value"), kind, property);
	return true;
}

/* An effect that has no definitions of its own shares those at the top of the project. */
static Chunk find_definitions(const StoredLayer *stored, Member effect)
{
	Chunk own = chunk_find(effect.value, "parT"),
	      shared = chunk_find(stored->project->root, "EfdG");
	for (Chunk entry;
	     !chunk_find(own, "pard").name && shared.is_list && chunk_next(&shared, &entry);)
		if (chunk_is(entry, "EfDf") && chunk_is(chunk_member(entry, effect.match), "sspc"))
			return chunk_find(chunk_member(entry, effect.match), "parT");
	return own;
}

static void read_effect(const StoredLayer *stored, Member effect, const Node *parent)
{
	Pool *scratch = &stored->project->scratch;
	Chunk values = chunk_find(effect.value, "tdgp"), definitions = find_definitions(stored, effect);
	const char *standard = chunk_text(scratch, chunk_find(effect.value, "fnam"), 0);
	const Node *folder =
	    node_folder(stored->clock.pool, stored->layer, parent,
	                inner_name(stored, values, *standard ? standard : effect.match));
	Map places = {.pool = scratch};
	Member *members = NULL, member;
	size_t count = 0;
	while (chunk_next_member(&values, &member)) {
		POOL_APPEND(scratch, members, count, member);
		*map_slot(&places, NULL, member.match) = count;
	}
	while (chunk_next_member(&definitions, &member)) {
		size_t place = map_get(&places, NULL, member.match);
		Member *own = members && place ? &members[place - 1] : &(Member){0};
		if (read_parameter(stored, member.value, own->value, folder))
			own->value = (Chunk){0};
	}
	for (size_t i = 0; i < count; i++)
		inner_read_unknown(stored, members[i], folder);
}

void effects_read(const StoredLayer *stored, Chunk effects)
{
	const Node *folder = NULL;
	for (Member effect; chunk_next_member(&effects, &effect);) {
		if (!chunk_is(effect.value, "sspc"))
			continue;
		folder = folder ? folder : node_folder(stored->clock.pool, stored->layer, NULL, "Effects");
		read_effect(stored, effect, folder);
	}
}
