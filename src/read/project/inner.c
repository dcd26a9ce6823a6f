/* The shapes inside a project's layer. The file has only match names for what the artist has not
 * renamed, so these tables give the names that the timeline shows in English. */
#include "scene/inner.h"
#include "read/project/layer.h"

#define VECTOR "ADBE Vector "

typedef struct {
	const char *matches, *name; /* the matches follow VECTOR */
	Kind kind;
} Known;

/* An empty name is a group whose members go into its parent. */
static const Known folders[] = {
    {"Shape - Ellipse", "Ellipse Path 1", KIND_PLAIN},
    {"Shape - Rect", "Rectangle Path 1", KIND_PLAIN},
    {"Shape - Star", "Polystar Path 1", KIND_PLAIN},
    {"Shape - Group", "Path 1", KIND_PLAIN},
    {"Graphic - Fill", "Fill 1", KIND_PLAIN},
    {"Graphic - Stroke", "Stroke 1", KIND_PLAIN},
    {"Graphic - G-Fill", "Gradient Fill 1", KIND_PLAIN},
    {"Graphic - G-Stroke", "Gradient Stroke 1", KIND_PLAIN},
    {"Filter - Trim", "Trim Paths 1", KIND_PLAIN},
    {"Filter - RC", "Round Corners 1", KIND_PLAIN},
    {"Filter - Repeater", "Repeater 1", KIND_PLAIN},
    {"Filter - Offset", "Offset Paths 1", KIND_PLAIN},
    {"Filter - PB", "Pucker & Bloat 1", KIND_PLAIN},
    {"Filter - Twist", "Twist 1", KIND_PLAIN},
    {"Filter - Zigzag", "Zig Zag 1", KIND_PLAIN},
    {"Stroke Dashes", "Dashes", KIND_PLAIN},
    {"Repeater Transform", "", KIND_PLAIN},
};

static const Known numbers[] = {
    {"Ellipse Size|Rect Size", "Size", KIND_SIZE},
    {"Ellipse Position|Rect Position|Star Position|Repeater Position", "Position", KIND_POINT},
    {"Rect Roundness", "Roundness", KIND_PLAIN},
    {"Star Points", "Points", KIND_PLAIN},
    {"Star Rotation|Repeater Rotation", "Rotation", KIND_ROTATION},
    {"Star Inner Radius", "Inner Radius", KIND_PLAIN},
    {"Star Outer Radius", "Outer Radius", KIND_PLAIN},
    {"Star Inner Roundess", "Inner Roundness", KIND_PLAIN},
    {"Star Outer Roundess", "Outer Roundness", KIND_PLAIN},
    {"Fill Color|Stroke Color", "Color", KIND_PLAIN},
    {"Fill Opacity|Stroke Opacity", "Opacity", KIND_PLAIN},
    {"Stroke Width", "Stroke Width", KIND_PLAIN},
    {"Stroke Miter Limit|Offset Miter Limit", "Miter Limit", KIND_PLAIN},
    {"Stroke Dash 1|Stroke Dash 2|Stroke Dash 3", "Dash", KIND_PLAIN},
    {"Stroke Gap 1|Stroke Gap 2|Stroke Gap 3", "Gap", KIND_PLAIN},
    {"Stroke Offset|Repeater Offset", "Offset", KIND_PLAIN},
    {"Grad Start Pt", "Start Point", KIND_POINT},
    {"Grad End Pt", "End Point", KIND_POINT},
    {"Grad HiLite Length", "Highlight Length", KIND_PLAIN},
    {"Grad HiLite Angle", "Highlight Angle", KIND_ANGLE},
    {"Trim Start", "Start", KIND_PLAIN},
    {"Trim End", "End", KIND_PLAIN},
    {"Trim Offset", "Offset", KIND_ANGLE},
    {"RoundCorner Radius", "Radius", KIND_PLAIN},
    {"Repeater Copies", "Copies", KIND_PLAIN},
    {"Repeater Anchor", "Anchor Point", KIND_ANCHOR},
    {"Repeater Scale", "Scale", KIND_SCALE},
    {"Repeater Opacity 1", "Start Opacity", KIND_PLAIN},
    {"Repeater Opacity 2", "End Opacity", KIND_PLAIN},
    {"Offset Amount|PuckerBloat Amount", "Amount", KIND_PLAIN},
    {"Twist Angle", "Angle", KIND_ANGLE},
    {"Twist Center", "Center", KIND_POINT},
    {"Zigzag Size", "Size", KIND_PLAIN},
    {"Zigzag Detail", "Ridges per segment", KIND_PLAIN},
};

static const Known *look_up(const Known *table, size_t count, const char *match)
{
	const char *rest = str_after(match, VECTOR);
	for (size_t i = 0; rest && i < count; i++)
		if (str_among(rest, table[i].matches))
			return &table[i];
	return NULL;
}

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
static Part *read_number(const StoredLayer *stored, Chunk value, const Part *parent,
                         const char *name, const Known *known)
{
	bool is_point;
	Scaling scaling = {project_components(value, &is_point), {1, 1, 1, 1}, {0}};
	if (!scaling.components)
		return NULL;
	Property property = project_property(&stored->clock, value, &scaling);
	Kind kind = known ? known->kind : is_point ? KIND_POINT : KIND_PLAIN;
	if (scaling.components == 1 && str_ends(name, "Opacity"))
		project_bound_opacity(&property);
	if (kind_is_point(kind) && (scaling.components == 1 || scaling.components == MAX_COMPONENTS))
		kind = KIND_PLAIN;
	return part_number(stored->clock.pool, stored->layer, parent, name, kind, property);
}

void inner_read_unknown(const StoredLayer *stored, Member member, const Part *parent)
{
	Pool *pool = stored->clock.pool;
	if (!has_keys(member.value))
		return;
	const char *rest = str_after(member.match, VECTOR) ? str_after(member.match, VECTOR)
	                                                   : str_after(member.match, "ADBE ");
	const char *name = inner_name(stored, member.value, rest ? rest : member.match);
	if (chunk_is(member.value, "tdgp")) {
		const Part *folder = part_folder(pool, stored->layer, parent, name);
		for (Member child; chunk_next_member(&member.value, &child);)
			inner_read_unknown(stored, child, folder);
		return;
	}
	Part *number = read_number(stored, member.value, parent, name, NULL);
	if (number)
		number->property.doubt = "is given in the units that the file stores" UNVERIFIED;
	else
		part_unread(pool, stored->layer,
		            chunk_is(member.value, "om-s")   ? "path"
		            : chunk_is(member.value, "GCst") ? "gradient"
		                                             : "property",
		            parent->name);
}

static void read_shapes(const StoredLayer *stored, Chunk group, const Part *parent)
{
	Pool *pool = stored->clock.pool;
	for (Member member; chunk_next_member(&group, &member);) {
		bool is_group = chunk_is(member.value, "tdgp");
		const Known *known = is_group ? look_up(folders, COUNT_OF(folders), member.match)
		                              : look_up(numbers, COUNT_OF(numbers), member.match);
		if (is_group && strcmp(member.match, VECTOR "Group") == 0) {
			const Part *part = part_group(pool, stored->layer, parent,
			                              inner_name(stored, member.value, "Group 1"));
			transform_read_group(stored, chunk_member(member.value, VECTOR "Transform Group"),
			                     part->group);
			read_shapes(stored, chunk_member(member.value, "ADBE Vectors Group"), part);
		} else if (known && is_group) {
			read_shapes(stored, member.value,
			            *known->name ? part_folder(pool, stored->layer, parent,
			                                       inner_name(stored, member.value, known->name))
			                         : parent);
		} else if (!known || !read_number(stored, member.value, parent, known->name, known)) {
			inner_read_unknown(stored, member, parent);
		}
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
		read_shapes(stored, shapes, part_folder(pool, stored->layer, NULL, "Contents"));
	effects_read(stored, chunk_member(stored->group, "ADBE Effect Parade"));
	for (size_t i = 0; i < COUNT_OF(unread); i++)
		if (has_keys(chunk_member(stored->group, unread[i][0])))
			part_unread(pool, stored->layer, unread[i][1], NULL);
}
