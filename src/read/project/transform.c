/* A layer's transform. A property that was never changed is usually not in the file. */
#include "read/project/layer.h"

enum { X, Y, Z };
enum { SWITCH_HIDDEN = 0x2, SWITCH_SEPARATED = 0x800 };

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
	static const char *const matches[ARC_AXES] = {"ADBE Position_0", "ADBE Position_1",
	                                              "ADBE Position_2"};
	Property point = {.lane_count = ARC_AXES, .backwards = stored->clock.stretch < 0};
	for (int axis = X; axis <= Z; axis++) {
		Chunk value =
		    axis != Z || !scaling->is_flat ? chunk_member(transform, matches[axis]) : (Chunk){0};
		Property lane = read_scalar(stored, value, 1, scaling->usual[axis]);
		point.lanes[axis] = lane.lanes[0];
		point.fault = point.fault ? point.fault : lane.fault;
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
	Scaling scaling = {ARC_AXES,
	                   {1, 1, 1},
	                   {holder->width / 2, holder->height / 2},
	                   .is_flat = !stored->layer->transform.is_3d};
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

/* A layer with a source stores its anchor as fractions of that source's size. */
static Property read_anchor(const StoredLayer *stored, Chunk transform)
{
	Scaling scaling = {ARC_AXES, {1, 1, 1}, {0}, .is_flat = !stored->layer->transform.is_3d};
	if (stored->source) {
		double size[ARC_AXES] = {stored->source->width, stored->source->height,
		                         stored->source->height};
		for (int axis = X; axis <= Z; axis++) {
			scaling.factor[axis] = size[axis];
			scaling.usual[axis] = axis == Z || stored->is_null ? 0 : size[axis] / 2;
		}
	} else if (stored->type == TYPE_CAMERA || stored->type == TYPE_LIGHT) {
		scaling.usual[X] = stored->holder->width / 2;
		scaling.usual[Y] = stored->holder->height / 2;
	}
	return project_property(&stored->clock, chunk_member(transform, "ADBE Anchor Point"), &scaling);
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
	Property properties[TRANSFORM_MEMBERS];
	bool is_3d = stored->layer->transform.is_3d;
	Chunk transform = chunk_member(stored->group, "ADBE Transform Group"),
	      in_3d = is_3d ? transform : (Chunk){0};
	if (stored->type == TYPE_CAMERA)
		read_zoom(stored);
	properties[TRANSFORM_POSITION] = read_position(stored, transform);
	properties[TRANSFORM_ANCHOR] = read_anchor(stored, transform);
	properties[TRANSFORM_SCALE] = project_property(
	    &stored->clock, chunk_member(transform, "ADBE Scale"),
	    &(Scaling){.components = ARC_AXES, {100, 100, is_3d ? 100 : 0}, {100, 100, 100}});
	properties[TRANSFORM_ROTATION] =
	    read_scalar(stored, chunk_member(transform, "ADBE Rotate Z"), 1, 0);
	properties[TRANSFORM_OPACITY] = read_scalar(stored, chunk_member(transform, "ADBE Opacity"),
	                                            100, stored->is_null ? 0 : 100);
	properties[TRANSFORM_SKEW] = properties[TRANSFORM_SKEW_AXIS] =
	    read_scalar(stored, (Chunk){0}, 1, 0);
	properties[TRANSFORM_ROTATION_X] =
	    read_scalar(stored, chunk_member(in_3d, "ADBE Rotate X"), 1, 0);
	properties[TRANSFORM_ROTATION_Y] =
	    read_scalar(stored, chunk_member(in_3d, "ADBE Rotate Y"), 1, 0);
	properties[TRANSFORM_ORIENTATION] =
	    project_property(&stored->clock, chunk_member(in_3d, "ADBE Orientation"),
	                     &(Scaling){.components = ARC_AXES, {1, 1, 1}, {0}});
	read_remap(stored);
	for (TransformMember m = 0; m < TRANSFORM_MEMBERS; m++) {
		if (stored->type >= LAYER_TYPES)
			properties[m].fault = "it is of a kind of layer that keybake does not know";
		transform_set(stored->clock.pool, &stored->layer->transform, m, properties[m]);
	}
}

void transform_read_group(const StoredLayer *stored, Chunk transform, Transform *group)
{
	static const char *const matches[TRANSFORM_MEMBERS] = {
	    "ADBE Vector Position", "ADBE Vector Anchor",        "ADBE Vector Scale",
	    "ADBE Vector Rotation", "ADBE Vector Group Opacity", "ADBE Vector Skew",
	    "ADBE Vector Skew Axis"};
	for (TransformMember p = 0; p < TRANSFORM_MEMBERS; p++) {
		double usual = transform_members[p].usual;
		Scaling scaling = {
		    .components = transform_members[p].components, {1, 1}, {usual, usual, usual}};
		Chunk value = matches[p] ? chunk_member(transform, matches[p]) : (Chunk){0};
		transform_set(stored->clock.pool, group, p,
		              project_property(&stored->clock, value, &scaling));
	}
}
