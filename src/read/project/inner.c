/* The shapes inside a project's layer. The file has only match names for what the artist has not
 * renamed. */
#include "base/unicode.h"
#include "read/project/layer.h"
#include "scene/effect.h"

const char *inner_name(const StoredLayer *stored, Chunk list, const char *standard)
{
	const char *name = chunk_text(&stored->project->scratch, chunk_find(list, "tdsn"), 0);
	return *name && strcmp(name, "-_0_/-") != 0 && unicode_is_legible(name) ? name : standard;
}

/* Whether any property in it has two keys or more, or else, if those count, an expression. */
static bool is_animated(const StoredLayer *stored, Chunk list, bool counts_expressions)
{
	KeyRecords records;
	if (chunk_is(list, "tdbs"))
		return (project_records(list, &records) && records.count > 1) ||
		       (counts_expressions && project_expression(&stored->project->scratch, list));
	for (Chunk child; chunk_holds_chunks(list) && chunk_next(&list, &child);)
		if (child.is_list && is_animated(stored, child, counts_expressions))
			return true;
	return false;
}

bool inner_is_off(Chunk group)
{
	Chunk switches = chunk_find(group, "tdsb");
	return switches.name && !chunk_bit(switches, 3, 0);
}

Node *inner_matched(const StoredLayer *stored, Node *node, const char *match)
{
	node->match = str_copy(stored->clock.pool, match, strlen(match));
	return node;
}

/* A plain stroke and a gradient one have the same match names, and each its own row. */
const ShapeNumber *inner_number_in(const ShapeItem *item, const ShapeNumber *known)
{
	for (const ShapeNumber *own = item ? item->numbers : NULL; own && own->name; own++)
		if (strcmp(own->match, known->match) == 0)
			return own;
	return known;
}

/* NULL if the value holds no numbers. `known` may be NULL. */
static Node *read_number(const StoredLayer *stored, Member member, const Node *parent,
                         const char *name, const ShapeNumber *known)
{
	Scaling scaling = project_scaling(member.value);
	bool is_point = scaling.type == PROPERTY_POINT;
	if (!scaling.components)
		return NULL;
	bool is_pin = is_point && str_ends(member.match, "PosPin Position");
	if (is_pin)
		find_effect_size(stored->layer, scaling.factor);
	Property property = project_property(&stored->clock, member.value, &scaling);
	Kind kind = is_point ? KIND_POINT : KIND_PLAIN;
	if (known) {
		kind = known->kind;
		property.range = known->range;
	} else if (!is_pin) {
		property.doubt = "is given in the units that the file stores" UNVERIFIED;
	}
	if (kind_is_point(kind) && (scaling.components < 2 || scaling.components > ARC_AXES))
		kind = KIND_PLAIN;
	Node *node = node_number(stored->clock.pool, stored->layer, parent, name, kind, property);
	node->shape_number = known ? inner_number_in(parent->item, known) : NULL;
	return inner_matched(stored, node, member.match);
}

/* "ADBE Vector Trim End" without "ADBE Vector ". */
static const char *bare_match(const char *match)
{
	const char *rest = str_after(match, SHAPE_MATCH);
	rest = rest ? rest : str_after(match, "ADBE ");
	return rest ? rest : match;
}

static const char *kind_of_value(Chunk value)
{
	if (chunk_is(value, "om-s"))
		return "path";
	return chunk_is(value, "GCst") ? "gradient" : "property";
}

void inner_read_unknown(const StoredLayer *stored, Member member, const Node *parent)
{
	Pool *pool = stored->clock.pool;
	const char *name = inner_name(stored, member.value, bare_match(member.match));
	bool has_keys = is_animated(stored, member.value, false);
	if (has_keys && chunk_is(member.value, "tdgp")) {
		const Node *folder =
		    inner_matched(stored, node_folder(pool, stored->layer, parent, name), member.match);
		for (Member child; chunk_next_member(&member.value, &child);)
			inner_read_unknown(stored, child, folder);
		return;
	}
	if (has_keys && read_number(stored, member, parent, name, NULL))
		return;
	if (is_animated(stored, member.value, true))
		layer_add_unread(pool, stored->layer, kind_of_value(member.value), parent->name);
}

static void read_menu(Member member, Node *item)
{
	for (ShapeMenu menu = 0; menu < SHAPE_MENUS; menu++)
		if (strcmp(bare_match(member.match), shape_menus[menu].match) == 0)
			node_set_menu(item, menu, chunk_double(chunk_find(member.value, "cdat"), 0));
}

static void read_shapes(const StoredLayer *stored, Chunk shapes, const Node *parent);

static void read_item(const StoredLayer *stored, Member member, const ShapeItem *item,
                      const Node *parent)
{
	if (item == &shape_repeater_transform) {
		read_shapes(stored, member.value, parent);
		return;
	}
	const char *name = inner_name(stored, member.value, item->name);
	bool is_group = item->role == ROLE_GROUP;
	Node *node = is_group ? node_group(stored->clock.pool, stored->layer, parent, name)
	                      : node_folder(stored->clock.pool, stored->layer, parent, name);
	inner_matched(stored, node, member.match);
	node->item = item;
	node->is_off = inner_is_off(member.value);
	if (item->role == ROLE_PATH)
		path_read(stored, chunk_member(member.value, SHAPE_MATCH "Shape"), node);
	if (is_group)
		transform_read_group(stored, chunk_member(member.value, SHAPE_MATCH "Transform Group"),
		                     node->transform);
	read_shapes(stored, is_group ? chunk_member(member.value, "ADBE Vectors Group") : member.value,
	            node);
}

static void read_shapes(const StoredLayer *stored, Chunk shapes, const Node *parent)
{
	bool is_list = !parent->item || parent->type == NODE_GROUP;
	for (Member member; chunk_next_member(&shapes, &member);) {
		bool is_group = chunk_is(member.value, "tdgp");
		const ShapeItem *item = is_group ? shape_item_of_match(member.match) : NULL;
		const ShapeNumber *number = is_group ? NULL : shape_number_of_match(member.match);
		size_t before = parent->child_count;
		if (parent->type == NODE_PATH && chunk_is(member.value, "om-s"))
			continue;
		if (!is_group && !number)
			read_menu(member, stored->layer->nodes[parent->index]);
		if (item)
			read_item(stored, member, item, parent);
		else if (!number || !read_number(stored, member, parent, number->name, number))
			inner_read_unknown(stored, member, parent);
		/* An expression counts every item in a list. */
		if (is_list && is_group && parent->child_count == before) {
			const char *name = inner_name(stored, member.value, bare_match(member.match));
			Node *node = node_unread(stored->clock.pool, stored->layer, parent, name);
			inner_matched(stored, node, member.match)->is_off = inner_is_off(member.value);
		}
	}
}

static void read_masks(const StoredLayer *stored, Chunk masks)
{
	Pool *pool = stored->clock.pool;
	Layer *layer = stored->layer;
	for (Member mask; chunk_next_member(&masks, &mask);) {
		if (!layer->masks)
			layer->masks = node_folder(pool, layer, NULL, "Masks");
		const char *standard = pool_printf(pool, "Mask %zu", layer->masks->child_count + 1);
		Node *node =
		    node_folder(pool, layer, layer->masks, inner_name(stored, mask.value, standard));
		path_read(stored, chunk_member(mask.value, "ADBE Mask Shape"),
		          inner_matched(stored, node, mask.match));
		for (Member member; chunk_next_member(&mask.value, &member);)
			if (!chunk_is(member.value, "om-s") && is_animated(stored, member.value, true))
				layer_add_unread(pool, layer, MASK_OPTIONS, node->name);
	}
}

/* What a layer's own group holds, in an animator's words. */
static const char *topic_of(const char *match)
{
	static const char *const topics[][2] = {{"ADBE Text Properties", "text"},
	                                        {"ADBE Layer Styles", "layer style"},
	                                        {"ADBE Light Options Group", "light option"},
	                                        {"ADBE Audio Group", "audio level"}};
	for (size_t i = 0; i < COUNT_OF(topics); i++)
		if (strcmp(match, topics[i][0]) == 0)
			return topics[i][1];
	return bare_match(match);
}

void inner_read(const StoredLayer *stored)
{
	static const char read_elsewhere[] =
	    "ADBE Transform Group|ADBE Root Vectors Group|"
	    "ADBE Effect Parade|ADBE Time Remapping|ADBE Marker|"
	    "ADBE Camera Options Group|ADBE Mask Parade|" OVERRIDES_MATCH;
	Pool *pool = stored->clock.pool;
	Chunk shapes = chunk_member(stored->group, "ADBE Root Vectors Group"), rest = stored->group;
	if (chunk_is(shapes, "tdgp")) {
		stored->layer->contents = node_folder(pool, stored->layer, NULL, "Contents");
		read_shapes(stored, shapes, stored->layer->contents);
	}
	read_masks(stored, chunk_member(stored->group, "ADBE Mask Parade"));
	effects_read(stored, chunk_member(stored->group, "ADBE Effect Parade"));
	for (Member member; chunk_next_member(&rest, &member);)
		if (!str_among(member.match, read_elsewhere) && is_animated(stored, member.value, true))
			layer_add_unread(pool, stored->layer, topic_of(member.match), NULL);
}
