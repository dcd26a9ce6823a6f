/* A property: what an animator keys. */
#ifndef MODEL_PROPERTY_H
#define MODEL_PROPERTY_H

#include "model/keys.h"
#include "model/path.h"

typedef enum {
	PROPERTY_NUMBER, /* one, or several that are none of the following */
	PROPERTY_POINT,  /* x, y and perhaps z: a place, a size or a scale */
	PROPERTY_COLOUR, /* alpha, red, green and blue, each up to FULL_COLOUR */
	PROPERTY_PATH,   /* its keys have one number, which is a place among its `paths` */
	PROPERTY_VERTEX  /* a point or tangent of a path, from which it is worked out */
} PropertyType;

#define FULL_COLOUR 255.0

/* A lane is one row of keys in the timeline. The components share one, or each has its own. */
typedef struct Property {
	const Keys *lanes[MAX_COMPONENTS];
	union {
		const Path *paths;
		const struct VertexOf *vertex;
	};
	PropertyType type;
	int lane_count; /* 0 for a track with no keys */
	bool backwards; /* it plays in reverse, so its keys hold the negatives of their frames */
	bool has_bare_expression; /* one with no keys under it */
	bool has_gaps;            /* a table's cells were empty */
	bool range_stops_ease;    /* as in After Effects; a Lottie's ease may pass it */
	Range range;              /* that its values stay in; all zeros if there is none */
	const char *fault;        /* why it could not be read: an error for whatever needs it */
	const char *difference; /* how it departs from its source: an error that --force lets through */
	const char *doubt;      /* an assumption about it: a note for whatever needs it */

	/* Where it is in a scene, which fills these in. */
	const char *name; /* NULL if that is its node's */
	const struct Layer *layer;
	const struct Transform *transform; /* that it is a member of, or NULL */
	const struct Node *node;           /* the number or shape group; NULL for the layer's own */
	const struct Property *original;   /* itself, except in a channel's own copy */
} Property;

static inline Property property_of(const Keys *keys)
{
	return (Property){.lanes = {keys}, .lane_count = 1};
}

/* The lane that holds a component, and the component's slot in that lane. */
static inline int property_lane(const Property *property, int component)
{
	return property->lane_count > 1 ? component : 0;
}

static inline int property_slot(const Property *property, int component)
{
	return property->lane_count > 1 ? 0 : component;
}

int property_components(const Property *property);

/* The number of keys in the lane that has most; 0 for a still value. */
size_t property_keys(const Property *property);

#define EXPRESSION_REMEDY \
	"in After Effects, use Animation > Keyframe Assistant > Convert Expression to Keyframes"

/* Whether a script has nothing but comments and spaces; the second skips those. */
bool expression_is_blank(const char *text);
const char *expression_skip_space(const char *text);

/* Whether there is any expression; and, in clipboard text, one that is not understood. */
bool property_has_expression(const Property *property);
bool property_has_unknown_expression(const Property *property);

/* Whether the keys of a component ever change; with ANY_COMPONENT, whether those of any do. */
#define ANY_COMPONENT (-1)
bool property_changes(const Property *property, int component);

/* The one value of a component; NaN if it may have another, or is not sure. */
double property_fixed(const Property *property, int component);

/* For one angle in degrees: gives it keys of its own that jump, if it wraps anywhere. */
void property_mark_wraps(Pool *pool, Property *property);

/* Turns a frame of the composition into one of the keys, or back. */
static inline double property_time(const Property *property, double frame)
{
	return property->backwards ? -frame : frame;
}

/* The same for the place of a key, and its place in the order of time. */
static inline size_t property_order(const Property *property, const Keys *keys, size_t i)
{
	return property->backwards ? keys->count - 1 - i : i;
}

static inline double property_frame(const Property *property, const Keys *keys, size_t i)
{
	return property_time(property, keys_frame(keys, i));
}

static inline const Path *property_path(const Property *property, size_t key)
{
	return &property->paths[(size_t)keys_at(property->lanes[0], key, 0)];
}

/* The frames from the first key to the last; empty for a still value. */
Range property_extent(const Property *property);

#endif
