/* The tracks that a scene gives. */
#include "scene/flat.h"
#include "scene/node.h"

#include <string.h>

/* A group has a track for each property up to Skew, and World Position. */
enum { GROUP_TRACKS = TRANSFORM_SKEW + 2 };

typedef struct {
	Pool *pool;
	Source *source;
	Address keyed_names[TRANSFORM_MEMBERS], world_names[MAIN_TRACKS], remap_name, scene_name,
	    zoom_name, frame_name;
	Instance **films; /* the uses of layers that have a Frame */
	size_t film_count;
	Track *paths; /* they come after all the others */
	size_t path_count;
} Expansion;

static bool may_move(const Property *property)
{
	return property_keys(property) || property_has_expression(property) || property->fault;
}

/* A layer's Skew, X Rotation and the like are tracks only where they are animated. The angles of
 * Orientation mean nothing one by one. */
static bool is_extra_track(const Layer *layer, TransformMember which)
{
	return which != TRANSFORM_ORIENTATION && may_move(layer->transform.of[which]);
}

size_t inner_count(const Layer *layer)
{
	size_t count = may_move(&layer->remap);
	count += layer->transform.is_3d;
	count += layer->looks.kind == LAYER_IS_CAMERA;
	count += layer->looks.footage.count > 0;
	for (TransformMember p = TRANSFORM_SKEW; p < TRANSFORM_MEMBERS; p++)
		count += is_extra_track(layer, p);
	for (size_t i = 0; i < layer->node_count; i++) {
		if (layer->nodes[i]->type == NODE_GROUP)
			count += GROUP_TRACKS;
		else if (layer->nodes[i]->type == NODE_NUMBER || layer->nodes[i]->type == NODE_PATH)
			count++;
	}
	return count;
}

/* Every use of a name shares its text, however long that is. */
static const Address *address_under(Pool *pool, const Address *parent, const Address *name)
{
	Address *path = POOL_NEW(pool, Address, 1);
	*path = *name;
	path->parent = parent;
	return path;
}

/* Only the main tracks have a z. */
static Track *add_keyed(Expansion *expansion, const Instance *instance, TransformMember which,
                        Rank rank)
{
	Track track = {
	    .type = TRACK_PROPERTY,
	    .path = address_under(expansion->pool, instance->path, &expansion->keyed_names[which]),
	    .kind = transform_members[which].kind,
	    .property = instance->transform->of[which],
	    .instance = instance,
	    .rank = rank};
	if (transform_members[which].components > 1)
		memcpy(track.letters, "xyz", rank == RANK_MAIN ? 3 : 2);
	return source_add(expansion->pool, expansion->source, track);
}

static void add_world(Expansion *expansion, Track *keyed, TransformMember which)
{
	const Instance *instance = keyed->instance;
	Track track = {
	    .type = TRACK_WORLD,
	    .path = address_under(expansion->pool, instance->path, &expansion->world_names[which]),
	    .kind = keyed->kind,
	    .derived = true,
	    .instance = instance,
	    .world = transform_members[which].world,
	    .rank = keyed->rank,
	    .keyed = keyed};
	memcpy(track.letters, keyed->letters, strlen("xy"));
	keyed->on_screen = source_add(expansion->pool, expansion->source, track);
}

static void add_layer(Expansion *expansion, Instance *instance)
{
	static const TransformMember seen[WORLD_TRACKS] = {TRANSFORM_POSITION, TRANSFORM_ROTATION,
	                                                   TRANSFORM_SCALE, TRANSFORM_OPACITY};
	Source *source = expansion->source;
	const Layer *layer = instance->layer;
	Track *keyed[MAIN_TRACKS];
	POOL_APPEND(expansion->pool, source->layers, source->layer_count, instance);
	if (layer->looks.footage.count)
		POOL_APPEND(expansion->pool, expansion->films, expansion->film_count, instance);
	if (layer->unread && !source->unread)
		source->unread =
		    pool_printf(expansion->pool, "%s of layer '%s'", layer->unread, layer->name);
	for (TransformMember p = 0; p <= TRANSFORM_OPACITY; p++) {
		keyed[p] = add_keyed(expansion, instance, p, RANK_MAIN);
		instance->tracks[p] = keyed[p];
	}
	for (int i = 0; i < WORLD_TRACKS; i++)
		add_world(expansion, keyed[seen[i]], seen[i]);
}

static void expand(Expansion *expansion, const Composition *composition, const Instance *precomp)
{
	const Address *parent = precomp ? precomp->path : expansion->source->root;
	Instance *instances = POOL_NEW(expansion->pool, Instance, composition->count);
	for (size_t i = 0; i < composition->count; i++) {
		const Layer *layer = &composition->layers[i], *parent_layer = layer_parent(layer);
		Instance *instance = &instances[i];
		*instance = (Instance){
		    .layer = layer,
		    .transform = &layer->transform,
		    .index = expansion->source->layer_count,
		    .parent = parent_layer ? &instances[parent_layer - composition->layers] : precomp,
		    .precomp = precomp,
		    .owner = instance,
		    .source = expansion->source,
		    .path = address_under(expansion->pool, parent, &composition->paths[i])};
		instance->is_projected = may_be_projected(instance);
		expansion->source->has_depth |= instance->is_projected;
		add_layer(expansion, instance);
		if (instance->layer->inside)
			expand(expansion, instance->layer->inside, instance);
	}
}

static void add_group(Expansion *expansion, const Instance *owner, const Node *group,
                      const Address *path)
{
	Instance *instance = POOL_NEW(expansion->pool, Instance, 1);
	*instance = (Instance){.layer = owner->layer,
	                       .transform = group->transform,
	                       .precomp = owner->precomp,
	                       .owner = owner,
	                       .is_projected = owner->is_projected,
	                       .source = owner->source,
	                       .path = path};
	Track *position = add_keyed(expansion, instance, TRANSFORM_POSITION, RANK_INNER);
	for (TransformMember p = TRANSFORM_ANCHOR; p <= TRANSFORM_SKEW; p++)
		add_keyed(expansion, instance, p, RANK_INNER);
	add_world(expansion, position, TRANSFORM_POSITION);
}

static void add_number(Expansion *expansion, const Instance *instance, const Property *property,
                       Kind kind, const Address *path)
{
	int components = property_components(property);
	Track track = {.type = TRACK_PROPERTY,
	               .path = path,
	               .kind = kind,
	               .is_colour = property->type == PROPERTY_COLOUR,
	               .property = property,
	               .instance = instance,
	               .rank = may_move(property) ? RANK_INNER : RANK_STILL};
	if (components > 1)
		memcpy(track.letters, track.is_colour ? "argb" : "xyzw", (size_t)components);
	source_add(expansion->pool, expansion->source, track);
}

static void add_inner(Expansion *expansion, const Instance *instance)
{
	const Layer *layer = instance->layer;
	Address *paths = POOL_NEW(expansion->pool, Address, layer->node_count);
	for (TransformMember p = TRANSFORM_SKEW; p < TRANSFORM_MEMBERS; p++)
		if (is_extra_track(layer, p))
			add_keyed(expansion, instance, p, RANK_INNER);
	if (may_move(&layer->remap))
		add_number(expansion, instance, &layer->remap, KIND_PLAIN,
		           address_under(expansion->pool, instance->path, &expansion->remap_name));
	for (size_t i = 0; i < layer->node_count; i++) {
		const Node *node = layer->nodes[i];
		paths[i] = node->path;
		paths[i].parent = node->parent ? &paths[node->parent->index] : instance->path;
		if (node->type == NODE_GROUP)
			add_group(expansion, instance, node, &paths[i]);
		else if (node->type == NODE_NUMBER)
			add_number(expansion, instance, &node->property, node->kind, &paths[i]);
		else if (node->type == NODE_PATH)
			POOL_APPEND(expansion->pool, expansion->paths, expansion->path_count,
			            (Track){.type = TRACK_PROPERTY,
			                    .path = &paths[i],
			                    .kind = KIND_PATH,
			                    .property = &node->property,
			                    .instance = instance,
			                    .rank = RANK_PATH});
	}
}

/* For a game that has its own camera. */
static void add_space(Expansion *expansion, const Instance *instance)
{
	const Layer *layer = instance->layer;
	Track track = {.type = TRACK_WORLD,
	               .path = address_under(expansion->pool, instance->path, &expansion->scene_name),
	               .kind = KIND_POINT,
	               .letters = "xyz",
	               .derived = true,
	               .instance = instance,
	               .world = WORLD_SCENE_POSITION,
	               .rank = RANK_STILL,
	               .keyed = instance->tracks[TRANSFORM_POSITION]};
	source_add(expansion->pool, expansion->source, track);
	if (layer->looks.kind == LAYER_IS_CAMERA)
		add_number(expansion, instance, &layer->zoom, KIND_PLAIN,
		           address_under(expansion->pool, instance->path, &expansion->zoom_name));
}

static void add_frame(Expansion *expansion, Instance *instance)
{
	Track track = {.type = TRACK_WORLD,
	               .path = address_under(expansion->pool, instance->path, &expansion->frame_name),
	               .derived = true,
	               .instance = instance,
	               .world = WORLD_FRAME,
	               .rank = RANK_INNER,
	               .keyed = instance->tracks[TRANSFORM_OPACITY]};
	instance->frame = source_add(expansion->pool, expansion->source, track);
}

void scene_add_tracks(Pool *pool, const Composition *root, bool with_inner, Source *source)
{
	Expansion expansion = {.pool = pool, .source = source};
	for (TransformMember p = 0; p < TRANSFORM_MEMBERS; p++) {
		address_rename(pool, &expansion.keyed_names[p], transform_members[p].name);
		if (transform_members[p].world)
			address_rename(pool, &expansion.world_names[p],
			               pool_printf(pool, "World %s", transform_members[p].name));
	}
	address_rename(pool, &expansion.remap_name, "Time Remap");
	address_rename(pool, &expansion.scene_name, "Scene Position");
	address_rename(pool, &expansion.zoom_name, "Zoom");
	address_rename(pool, &expansion.frame_name, "Frame");
	expand(&expansion, root, NULL);
	for (size_t i = 0; with_inner && i < source->layer_count; i++)
		add_inner(&expansion, source->layers[i]);
	for (size_t i = 0; with_inner && i < source->layer_count; i++)
		if (source->layers[i]->transform->is_3d)
			add_space(&expansion, source->layers[i]);
	for (size_t i = 0; i < expansion.path_count; i++)
		source_add(pool, source, expansion.paths[i]);
	pool_drop(pool, expansion.paths);
	for (size_t i = 0; i < expansion.film_count; i++)
		add_frame(&expansion, expansion.films[i]);
}
