/* One layer of a project, as its parts are read. */
#ifndef READ_PROJECT_LAYER_H
#define READ_PROJECT_LAYER_H

#include "read/project/keys.h"
#include "read/project/project.h"
#include "scene/node.h"

#define OVERRIDES_MATCH "ADBE Layer Overrides"

typedef enum {
	TYPE_WITH_SOURCE,
	TYPE_LIGHT,
	TYPE_CAMERA,
	TYPE_TEXT,
	TYPE_SHAPE,
	TYPE_MODEL,
	LAYER_TYPES
} LayerType;

typedef struct {
	Project *project;
	const Item *holder; /* the composition that it is in */
	Item *source;       /* what it shows, or NULL */
	LayerType type;
	LayerClock clock;
	Chunk group; /* its properties */
	Layer *layer;
} StoredLayer;

/* The match names of a layer's transform, a shape group's, and the axes of a separated Position. */
extern const char *const layer_matches[TRANSFORM_MEMBERS], *const group_matches[TRANSFORM_MEMBERS],
                                                               *const axis_matches[ARC_AXES];

/* How a layer stores a member of its transform. */
Scaling transform_scaling(const Layer *layer, TransformMember member);

/* Reads the transform and the time remap, and supplies what the file leaves out. */
void transform_read(const StoredLayer *stored);

/* The same for a shape group's transform, whose values need no scaling. */
void transform_read_group(const StoredLayer *stored, Chunk transform, Transform *group);

/* Adds the layer's shapes, masks and effects to its nodes. */
void inner_read(const StoredLayer *stored);
void effects_read(const StoredLayer *stored, Chunk effects);

/* Keeps the Essential Properties that a precomp's layer sets, for overrides_apply. */
void essential_read(const StoredLayer *stored);

/* The item's own row for a number, which several items may share a match name for. */
const struct ShapeNumber *inner_number_in(const struct ShapeItem *item,
                                          const struct ShapeNumber *known);

/* `value` is an om-s list, or is missing. The node is that of a drawn path, or of a mask. */
void path_read(const StoredLayer *stored, Chunk value, Node *node);

/* The name that the artist gave a group or a property, or else `standard`. */
const char *inner_name(const StoredLayer *stored, Chunk list, const char *standard);

/* Whether the eye or switch of a shape or an effect is off. */
bool inner_is_off(Chunk group);

/* Gives the node a copy of its match name, and returns it. */
Node *inner_matched(const StoredLayer *stored, Node *node, const char *match);

/* Adds the keyed numbers in a value that keybake has no name for, or notes that it moves. */
void inner_read_unknown(const StoredLayer *stored, Member member, const Node *parent);

#endif
