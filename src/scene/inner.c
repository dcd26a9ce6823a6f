#include "scene/inner.h"

#include "base/unicode.h"

#include <string.h>

/* A group has a track for each property up to Skew, and World Position. */
enum { GROUP_TRACKS = LAYER_SKEW + 2 };

Part *part_folder(Pool *pool, Layer *layer, const Part *parent, const char *name)
{
	Part *part = POOL_NEW(pool, Part, 1);
	*part = (Part){.name = unicode_name(pool, name), .parent = parent, .index = layer->part_count};
	POOL_APPEND(pool, layer->parts, layer->part_count, part);
	return part;
}

Part *part_number(Pool *pool, Layer *layer, const Part *parent, const char *name, Kind kind,
                  Property property)
{
	Part *part = part_folder(pool, layer, parent, name);
	part->kind = kind;
	part->property = property;
	part->components =
	    property.part_count > 1 ? property.part_count : property.parts[0]->components;
	if (kind == KIND_SWITCH)
		property.parts[0]->held = 1;
	property.parts[0]->expression.is_bounded = str_ends(name, "Opacity");
	return part;
}

Part *part_group(Pool *pool, Layer *layer, const Part *parent, const char *name)
{
	Part *part = part_folder(pool, layer, parent, name);
	part->group = POOL_NEW(pool, Layer, 1);
	*part->group =
	    (Layer){.name = part->name, .parent = parent->group ? parent->group : layer, .stretch = 1};
	return part;
}

void part_unread(Pool *pool, Layer *layer, const char *what, const char *name)
{
	if (!layer->unread)
		layer->unread = name ? pool_printf(pool, "the %s '%s'", what, unicode_name(pool, name))
		                     : pool_printf(pool, "the %s", what);
}

static bool is_animated(const Property *property)
{
	return property_keys(property) || property_has_expression(property) || property->fault;
}

/* A layer's Skew, X Rotation and the like are tracks only where they are animated. The angles of
 * Orientation mean nothing one by one. */
static bool is_extra_track(const Layer *layer, LayerProperty which)
{
	return which != LAYER_ORIENTATION && is_animated(&layer->properties[which]);
}

size_t inner_count(const Layer *layer)
{
	size_t count = 0;
	for (LayerProperty p = LAYER_TRACKS; p < LAYER_PROPERTIES; p++)
		count += is_extra_track(layer, p);
	for (size_t i = 0; i < layer->part_count; i++)
		count += layer->parts[i]->group ? GROUP_TRACKS : layer->parts[i]->components > 0;
	return count;
}

static Track *add_property(Pool *pool, const Instance *instance, LayerProperty which,
                           Source *source)
{
	const LayerPropertyInfo *info = &layer_properties[which];
	Track track = {.path = path_new(pool, instance->path, info->name),
	               .kind = info->kind,
	               .property = &instance->layer->properties[which],
	               .instance = instance,
	               .rank = RANK_INNER};
	memcpy(track.letters, "xy", info->components > 1 ? 2 : 0);
	return source_add(pool, source, track);
}

static void add_group(Pool *pool, const Instance *owner, Layer *group, const Path *path,
                      Source *source)
{
	Instance *instance = POOL_NEW(pool, Instance, 1);
	*instance = (Instance){.layer = group, .precomp = owner->precomp, .owner = owner, .path = path};
	group->properties[LAYER_OPACITY].parts[0]->expression.is_bounded = true;
	Track *position = add_property(pool, instance, LAYER_POSITION, source);
	for (LayerProperty p = LAYER_ANCHOR; p <= LAYER_SKEW; p++)
		add_property(pool, instance, p, source);
	position->on_screen = source_add(pool, source,
	                                 (Track){.path = path_new(pool, path, "World Position"),
	                                         .kind = KIND_POINT,
	                                         .letters = "xy",
	                                         .derived = true,
	                                         .instance = instance,
	                                         .world = WORLD_POSITION,
	                                         .rank = RANK_INNER,
	                                         .keyed = position});
}

void inner_add_tracks(Pool *pool, PathTree *names, const Instance *instance, Source *source)
{
	Layer *layer = instance->layer;
	Path *paths = POOL_NEW(pool, Path, layer->part_count);
	for (LayerProperty p = LAYER_TRACKS; p < LAYER_PROPERTIES; p++)
		if (is_extra_track(layer, p))
			add_property(pool, instance, p, source);
	for (size_t i = 0; i < layer->part_count; i++) {
		Part *part = layer->parts[i];
		/* Every use of the layer shares the text of its parts' names. */
		if (!part->path.name)
			part->path = *path_unique(names, part->parent ? &part->parent->path : instance->path,
			                          part->name);
		paths[i] = part->path;
		paths[i].parent = part->parent ? &paths[part->parent->index] : instance->path;
		if (part->group)
			add_group(pool, instance, part->group, &paths[i], source);
		if (!part->components)
			continue;
		Track track = {.path = &paths[i],
		               .kind = part->kind,
		               .property = &part->property,
		               .instance = instance,
		               .rank = is_animated(&part->property) ? RANK_INNER : RANK_STILL};
		memcpy(track.letters, part->components == MAX_COMPONENTS ? "argb" : "xyzw",
		       part->components > 1 ? (size_t)part->components : 0);
		source_add(pool, source, track);
	}
}
