/* A composition of its own for one use of a precomp. */
#include "scene/node.h"

#include <string.h>

static void *duplicate(Pool *pool, const void *old, size_t count, size_t size)
{
	return count ? memcpy(pool_resize(pool, NULL, count, size), old, count * size) : NULL;
}

static void copy_members(Pool *pool, Transform *transform)
{
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++)
		transform->of[m] = duplicate(pool, transform->of[m], 1, sizeof(Property));
	if (transform->lost_parent)
		transform->lost_parent = duplicate(pool, transform->lost_parent, 1, sizeof(Property));
}

static Node *twin_of(const Layer *copy, const Node *node)
{
	return node ? copy->nodes[node->index] : NULL;
}

static void copy_nodes(Pool *pool, Composition *copy, Layer *layer)
{
	Node *const *originals = layer->nodes;
	size_t count = layer->node_count;
	if (!count)
		return;
	layer->nodes = NULL;
	layer->node_count = 0;
	for (size_t n = 0; n < count; n++)
		POOL_APPEND(pool, layer->nodes, layer->node_count,
		            duplicate(pool, originals[n], 1, sizeof(Node)));
	for (size_t n = 0; n < count; n++) {
		Node *node = layer->nodes[n];
		node->parent = twin_of(layer, node->parent);
		node->first_child = twin_of(layer, node->first_child);
		node->last_child = twin_of(layer, node->last_child);
		node->next = twin_of(layer, node->next);
		if (node->target)
			node->target = &copy->layers[node->target - copy->original->layers];
		if (!node->transform)
			continue;
		node->transform = duplicate(pool, node->transform, 1, sizeof(Transform));
		node->transform->parent =
		    node->parent->transform ? node->parent->transform : &layer->transform;
		copy_members(pool, node->transform);
	}
	layer->contents = twin_of(layer, layer->contents);
	layer->masks = twin_of(layer, layer->masks);
	layer->effects = twin_of(layer, layer->effects);
}

Composition *scene_copy(Pool *pool, Composition *original)
{
	Composition *copy = duplicate(pool, original, 1, sizeof *copy);
	copy->original = original;
	copy->layers = duplicate(pool, original->layers, original->count, sizeof(Layer));
	copy->state = UNFINISHED;
	copy->tracks = copy->inner_tracks = 0;
	copy->camera = NULL;
	for (size_t i = 0; i < copy->count; i++) {
		Layer *layer = &copy->layers[i];
		if (layer->transform.parent)
			layer->transform.parent =
			    &copy->layers[layer_parent(layer) - original->layers].transform;
		if (layer->inside)
			layer->inside = layer->inside->original;
		layer->composition = copy;
		layer->transform_effects = NULL;
		layer->mover = layer->retimer = NULL;
		copy_members(pool, &layer->transform);
		copy_nodes(pool, copy, layer);
	}
	return copy;
}
