/* A layer's transform. A property that was never changed is usually not in the file. */
#include "read/project/layer.h"

enum { X, Y, Z };
enum { SWITCH_HIDDEN = 0x2, SWITCH_SEPARATED = 0x800 };

const char *const layer_matches[TRANSFORM_MEMBERS] = {
    [TRANSFORM_POSITION] = "ADBE Position",   [TRANSFORM_ANCHOR] = "ADBE Anchor Point",
    [TRANSFORM_SCALE] = "ADBE Scale",         [TRANSFORM_ROTATION] = "ADBE Rotate Z",
    [TRANSFORM_OPACITY] = "ADBE Opacity",     [TRANSFORM_ROTATION_X] = "ADBE Rotate X",
    [TRANSFORM_ROTATION_Y] = "ADBE Rotate Y", [TRANSFORM_ORIENTATION] = "ADBE Orientation"};

const char *const group_matches[TRANSFORM_MEMBERS] = {
    "ADBE Vector Position", "ADBE Vector Anchor",        "ADBE Vector Scale",
    "ADBE Vector Rotation", "ADBE Vector Group Opacity", "ADBE Vector Skew",
    "ADBE Vector Skew Axis"};

const char *const axis_matches[ARC_AXES] = {"ADBE Position_0", "ADBE Position_1",
                                            "ADBE Position_2"};

/* A layer with a source stores its anchor as fractions of that source's size. */
Scaling transform_scaling(const Layer *layer, TransformMember member)
{
	const Looks *looks = &layer->looks;
	bool is_3d = layer->transform.is_3d;
	if (member == TRANSFORM_SCALE)
		return (Scaling){.components = ARC_AXES, {100, 100, is_3d ? 100 : 0}, {100, 100, 100}};
	if (member == TRANSFORM_OPACITY)
		return (Scaling){.components = 1, {100}, {looks->kind == LAYER_IS_NULL ? 0 : 100}};
	if (member == TRANSFORM_ANCHOR && looks->width > 0)
		return (Scaling){ARC_AXES, {looks->width, looks->height, looks->height}, .is_flat = !is_3d};
	return (Scaling){transform_members[member].components,
	                 {1, 1, 1},
	                 .is_flat = !is_3d && kind_is_point(transform_members[member].kind)};
}

static bool has_switch(Chunk property, uint32_t flag)
{
	return chunk_unsigned(chunk_find(property, "tdsb"), 0, 4) & flag;
}

static Property read_scalar(const StoredLayer *stored, Chunk value, double factor, double usual)
{
	return project_property(&stored->clock, value, &(Scaling){.components = 1, {factor}, {usual}});
}

/* Separated axes are also there, holding 0, when Position is in one piece; and a separated Position
 * may keep the keys that it had before. Only the switch tells which to use. */
static Property read_separated(const StoredLayer *stored, Chunk transform, const Scaling *scaling)
{
	Property point = {.lane_count = ARC_AXES, .backwards = stored->clock.stretch < 0};
	for (int axis = X; axis <= Z; axis++) {
		Chunk value = axis != Z || !scaling->is_flat ? chunk_member(transform, axis_matches[axis])
		                                             : (Chunk){0};
		Property lane = read_scalar(stored, value, 1, scaling->usual[axis]);
		point.lanes[axis] = lane.lanes[0];
		point.fault = point.fault ? point.fault : lane.fault;
		point.difference = point.difference ? point.difference : lane.difference;
	}
	return point;
}

static void read_zoom(const StoredLayer *stored)
{
	Chunk options = chunk_member(stored->group, "ADBE Camera Options Group");
	stored->layer->zoom =
	    read_scalar(stored, chunk_member(options, "ADBE Camera Zoom"), 1,
	                usual_zoom(stored->holder->width, stored->holder->pixel_aspect));
}

static double zoom_at_start(const StoredLayer *stored)
{
	double value;
	keys_value(&(Cursor){.pool = stored->clock.pool, .keys = stored->layer->zoom.lanes[0]}, 0,
	           &value);
	return value;
}

static Property read_position(const StoredLayer *stored, Chunk transform)
{
	const Item *holder = stored->holder;
	Scaling scaling = transform_scaling(stored->layer, TRANSFORM_POSITION);
	scaling.usual[X] = holder->width / 2;
	scaling.usual[Y] = holder->height / 2;
	if (stored->type == TYPE_CAMERA) {
		scaling.usual[Z] = -zoom_at_start(stored);
	} else if (stored->type == TYPE_LIGHT) {
		double zoom = usual_zoom(holder->width, holder->pixel_aspect);
		scaling.usual[X] += 0.03 * zoom;
		scaling.usual[Y] -= 0.03 * zoom;
		scaling.usual[Z] = -zoom / 4;
	}
	Chunk value = chunk_member(transform, "ADBE Position");
	if (has_switch(value, SWITCH_SEPARATED))
		return read_separated(stored, transform, &scaling);
	return project_property(&stored->clock, value, &scaling);
}

/* An anchor begins in the middle of its source, and a Point of Interest in that of the picture. */
static Property read_member(const StoredLayer *stored, Chunk transform, TransformMember member)
{
	const Transform *own = &stored->layer->transform;
	const Item *frame = own->is_eye ? stored->holder : stored->source;
	Scaling scaling = transform_scaling(stored->layer, member);
	if (member == TRANSFORM_ANCHOR && frame && stored->layer->looks.kind != LAYER_IS_NULL) {
		scaling.usual[X] = frame->width / 2;
		scaling.usual[Y] = frame->height / 2;
	}
	bool needs_3d = member == TRANSFORM_ROTATION_X || member == TRANSFORM_ROTATION_Y ||
	                member == TRANSFORM_ORIENTATION;
	bool is_read = layer_matches[member] && (own->is_3d || !needs_3d);
	Chunk value = is_read ? chunk_member(transform, layer_matches[member]) : (Chunk){0};
	return project_property(&stored->clock, value, &scaling);
}

/* Nearly every layer with a source has a Time Remap, switched off and with no keys. */
static void read_remap(const StoredLayer *stored)
{
	Layer *layer = stored->layer;
	Chunk value = chunk_member(stored->group, "ADBE Time Remapping");
	KeyRecords records;
	bool is_on =
	    !project_records(value, &records) || records.count ||
	    (!has_switch(value, SWITCH_HIDDEN) && project_expression(&stored->project->scratch, value));
	layer->remap = read_scalar(stored, is_on ? value : (Chunk){0}, 1, 0);
	layer->is_remapped = is_on;
}

void transform_read(const StoredLayer *stored)
{
	Chunk transform = chunk_member(stored->group, "ADBE Transform Group");
	if (stored->type == TYPE_CAMERA)
		read_zoom(stored);
	read_remap(stored);
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++) {
		Property property = m == TRANSFORM_POSITION ? read_position(stored, transform)
		                                            : read_member(stored, transform, m);
		if (stored->type >= LAYER_TYPES)
			property.fault = "it is of a kind of layer that keybake does not know";
		transform_set(stored->clock.pool, &stored->layer->transform, m, property);
	}
}

void transform_read_group(const StoredLayer *stored, Chunk transform, Transform *group)
{
	for (TransformMember p = 0; p < TRANSFORM_MEMBERS; p++) {
		double usual = transform_members[p].usual;
		Scaling scaling = {
		    .components = transform_members[p].components, {1, 1}, {usual, usual, usual}};
		Chunk value = group_matches[p] ? chunk_member(transform, group_matches[p]) : (Chunk){0};
		transform_set(stored->clock.pool, group, p,
		              project_property(&stored->clock, value, &scaling));
	}
}
