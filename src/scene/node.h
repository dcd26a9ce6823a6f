/* What is inside a layer, as its timeline shows it: shape groups, colours, effects and the like. */
#ifndef SCENE_NODE_H
#define SCENE_NODE_H

#include "scene/scene.h"
#include "scene/shapes.h"

typedef enum {
	NODE_FOLDER,
	NODE_GROUP,
	NODE_NUMBER,
	NODE_PATH,  /* a drawn path, or a mask */
	NODE_LAYER, /* an effect's menu of layers */
	NODE_UNREAD /* such as a heading among an effect's parameters; no track is under it */
} NodeType;

typedef struct Node {
	NodeType type;
	const char *name;
	const char *match; /* its match name, which is the same in every language; it may be empty */
	bool is_off;       /* an effect that is switched off */
	const struct Node *parent; /* NULL directly under the layer */
	struct Node *first_child, *last_child, *next;
	size_t child_count;
	size_t index;         /* among its layer's nodes */
	Transform *transform; /* of a shape group */
	Property property;    /* of a path, or a number, which has four components if it is a colour */
	Kind kind;
	uint8_t menus[SHAPE_MENUS]; /* of a shape item: each from 1, or 0 where the file has none */
	const Layer *target;        /* of a menu, or NULL */
	double target_id;           /* as the file names that, for its reader */

	/* For an expression to find it by. */
	double number; /* among the members of its parent, from 1 */
	const struct ShapeItem *item;
	const struct ShapeNumber *shape_number;
	bool has_illegible_names; /* of an effect's parameters */
	bool lacks_definitions;   /* of those, so that their numbers are not known either */

	Address path; /* set by the scene, so that every use of the layer shares its text */
} Node;

/* For the readers. Each copies the name, and adds to layer->nodes. */
Node *node_folder(Pool *pool, Layer *layer, const Node *parent, const char *name);
Node *node_unread(Pool *pool, Layer *layer, const Node *parent, const char *name);
Node *node_number(Pool *pool, Layer *layer, const Node *parent, const char *name, Kind kind,
                  Property property);

/* Makes a folder into a path. A property with no `paths` has an empty one. */
void node_set_path(Node *node, Property property);

/* A choice that the menu does not have is left out. */
void node_set_menu(Node *node, ShapeMenu menu, double choice);

/* The reader sets the members of node->transform. */
Node *node_group(Pool *pool, Layer *layer, const Node *parent, const char *name);

/* Records motion that keybake does not read, such as "gradient" and "Sky". The name may be NULL. */
void layer_add_unread(Pool *pool, Layer *layer, const char *what, const char *name);
#define MASK_OPTIONS "feather, opacity or expansion of mask"

#endif
