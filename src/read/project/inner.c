/* The shapes inside a project's layer. The file has only match names for what the artist has not
 * renamed. */
#include "read/project/layer.h"
#include "scene/node.h"
#include "scene/shapes.h"

const char *inner_name(const StoredLayer *stored, Chunk list, const char *standard)
{
	const char *name = chunk_text(&stored->project->scratch, chunk_find(list, "tdsn"), 0);
	return *name && strcmp(name, "-_0_/-") != 0 ? name : standard;
}

/* Whether any property in it has two keys or more. */
static bool has_keys(Chunk list)
{
	KeyRecords records;
	if (chunk_is(list, "tdbs"))
		return project_records(list, &records) && records.count > 1;
	for (Chunk child; chunk_holds_chunks(list) && chunk_next(&list, &child);)
		if (child.is_list && has_keys(child))
			return true;
	return false;
}

/* NULL if the value holds no numbers. */
static Node *read_number(const StoredLayer *stored, Chunk value, const Node *parent,
                         const char *name, const ShapeNumber *known)
{
	bool is_point;
	Scaling scaling = {project_components(value, &is_point), {1, 1, 1, 1}, {0}};
	if (!scaling.components)
		return NULL;
	Property property = project_property(&stored->clock, value, &scaling);
	Kind kind = known ? known->kind : is_point ? KIND_POINT : KIND_PLAIN;
	if (known)
		property.range = known->range;
	if (known && scaling.components == 1 && str_ends(name, "Opacity"))
		project_bound_opacity(&property);
	if (kind_is_point(kind) && (scaling.components == 1 || scaling.components == MAX_COMPONENTS))
		kind = KIND_PLAIN;
	return node_number(stored->clock.pool, stored->layer, parent, name, kind, property);
}

void inner_read_unknown(const StoredLayer *stored, Member member, const Node *parent)
{
	Pool *pool = stored->clock.pool;
	if (!has_keys(member.value))
		return;
	const char *rest = str_after(member.match, SHAPE_MATCH) ? str_after(member.match, SHAPE_MATCH)
	                                                        : str_after(member.match, "ADBE ");
	const char *name = inner_name(stored, member.value, rest ? rest : member.match);
	if (chunk_is(member.value, "tdgp")) {
		const Node *folder = node_folder(pool, stored->layer, parent, name);
		for (Member child; chunk_next_member(&member.value, &child);)
			inner_read_unknown(stored, child, folder);
		return;
	}
	Node *number = read_number(stored, member.value, parent, name, NULL);
	if (number)
		number->property.doubt = "is given in the units that the file stores" UNVERIFIED;
	else
		layer_add_unread(pool, stored->layer,
		                 chunk_is(member.value, "om-s")   ? "path"
		                 : chunk_is(member.value, "GCst") ? "gradient"
		                                                  : "property",
		                 parent->name);
}

static void read_shapes(const StoredLayer *stored, Chunk shapes, const Node *parent);

static void read_item(const StoredLayer *stored, Chunk value, const ShapeItem *item,
                      const Node *parent)
{
	Pool *pool = stored->clock.pool;
	const char *name = inner_name(stored, value, item->name);
	if (item == &shape_repeater_transform) {
		read_shapes(stored, value, parent);
	} else if (strcmp(item->match, "Group") == 0) {
		const Node *group = node_group(pool, stored->layer, parent, name);
		transform_read_group(stored, chunk_member(value, SHAPE_MATCH "Transform Group"),
		                     group->transform);
		read_shapes(stored, chunk_member(value, "ADBE Vectors Group"), group);
	} else {
		read_shapes(stored, value, node_folder(pool, stored->layer, parent, name));
	}
}

static void read_shapes(const StoredLayer *stored, Chunk shapes, const Node *parent)
{
	for (Member member; chunk_next_member(&shapes, &member);) {
		bool is_group = chunk_is(member.value, "tdgp");
		const ShapeItem *item = is_group ? shape_item_of_match(member.match) : NULL;
		const ShapeNumber *number = is_group ? NULL : shape_number_of_match(member.match);
		if (item)
			read_item(stored, member.value, item, parent);
		else if (!number || !read_number(stored, member.value, parent, number->name, number))
			inner_read_unknown(stored, member, parent);
	}
}

void inner_read(const StoredLayer *stored)
{
	static const char *const unread[][2] = {{"ADBE Mask Parade", "mask"},
	                                        {"ADBE Text Properties", "text"},
	                                        {"ADBE Layer Styles", "layer style"},
	                                        {"ADBE Camera Options Group", "camera option"},
	                                        {"ADBE Light Options Group", "light option"}};
	Pool *pool = stored->clock.pool;
	Chunk shapes = chunk_member(stored->group, "ADBE Root Vectors Group");
	if (chunk_is(shapes, "tdgp"))
		read_shapes(stored, shapes, node_folder(pool, stored->layer, NULL, "Contents"));
	effects_read(stored, chunk_member(stored->group, "ADBE Effect Parade"));
	for (size_t i = 0; i < COUNT_OF(unread); i++)
		if (has_keys(chunk_member(stored->group, unread[i][0])))
			layer_add_unread(pool, stored->layer, unread[i][1], NULL);
}
