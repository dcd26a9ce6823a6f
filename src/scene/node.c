#include "scene/node.h"

#include "base/unicode.h"

Node *node_folder(Pool *pool, Layer *layer, const Node *parent, const char *name)
{
	Node *node = POOL_NEW(pool, Node, 1);
	*node = (Node){.name = unicode_name(pool, name),
	               .match = "",
	               .parent = parent,
	               .index = layer->node_count};
	POOL_APPEND(pool, layer->nodes, layer->node_count, node);
	if (!parent)
		return node;
	Node *holder = layer->nodes[parent->index];
	if (holder->last_child)
		holder->last_child->next = node;
	else
		holder->first_child = node;
	holder->last_child = node;
	node->number = (double)++holder->child_count;
	return node;
}

Node *node_unread(Pool *pool, Layer *layer, const Node *parent, const char *name)
{
	Node *node = node_folder(pool, layer, parent, name);
	node->type = NODE_UNREAD;
	return node;
}

Node *node_number(Pool *pool, Layer *layer, const Node *parent, const char *name, Kind kind,
                  Property property)
{
	Node *node = node_folder(pool, layer, parent, name);
	node->type = NODE_NUMBER;
	node->kind = kind;
	node->property = property;
	property_mark_kind(pool, &node->property, kind);
	return node;
}

void node_set_path(Node *node, Property property)
{
	static const Path empty;
	node->type = NODE_PATH;
	node->property = property;
	node->property.type = PROPERTY_PATH;
	if (!property.paths)
		node->property.paths = &empty;
}

void node_set_menu(Node *node, ShapeMenu menu, double choice)
{
	if (choice >= 1 && choice <= shape_menus[menu].choices)
		node->menus[menu] = (uint8_t)choice;
}

Node *node_group(Pool *pool, Layer *layer, const Node *parent, const char *name)
{
	Node *node = node_folder(pool, layer, parent, name);
	node->type = NODE_GROUP;
	node->transform = POOL_NEW(pool, Transform, 1);
	node->transform->parent = parent->transform ? parent->transform : &layer->transform;
	return node;
}

void layer_add_unread(Pool *pool, Layer *layer, const char *what, const char *name)
{
	if (!layer->unread)
		layer->unread = name ? pool_printf(pool, "the %s '%s'", what, unicode_name(pool, name))
		                     : pool_printf(pool, "the %s", what);
}
