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
	return project_property(&stored->clock, value, &(Scaling){1, {factor}, {usual}});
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
		    scaling->factor[axis] != 0 ? chunk_member(transform, matches[axis]) : (Chunk){0};
		Property lane = read_scalar(stored, value, 1, scaling->usual[axis]);
		if (!value.name && axis != Z)
			lane.doubt = "has a separated axis that the file leaves out, which is read as the "
			             "middle of the composition" UNVERIFIED;
		point.lanes[axis] = lane.lanes[0];
		point.fault = point.fault ? point.fault : lane.fault;
		point.doubt = point.doubt ? point.doubt : lane.doubt;
	}
	return point;
}

static Property read_position(const StoredLayer *stored, Chunk transform)
{
	Scaling scaling = {ARC_AXES,
	                   {1, 1, stored->layer->is_3d},
	                   {stored->holder->width / 2, stored->holder->height / 2}};
	Chunk value = chunk_member(transform, "ADBE Position");
	bool is_known = stored->type != TYPE_LIGHT;
	if (stored->type == TYPE_CAMERA) {
		Chunk zoom = chunk_member(chunk_member(stored->group, "ADBE Camera Options Group"),
		                          "ADBE Camera Zoom");
		const Keys *keys = read_scalar(stored, zoom, 1, 0).lanes[0];
		scaling.usual[Z] = -series_at(keys->values, 0);
		is_known = zoom.name && keys->still;
	}
	if (has_switch(value, SWITCH_SEPARATED))
		return read_separated(stored, transform, &scaling);
	Property position = project_property(&stored->clock, value, &scaling);
	if (!value.name && !is_known)
		position.doubt =
		    "is not in the file, and is read as the middle of the composition" UNVERIFIED;
	return position;
}

/* A layer with a source stores its anchor as fractions of that source's size. */
static Property read_anchor(const StoredLayer *stored, Chunk transform)
{
	bool is_3d = stored->layer->is_3d;
	Scaling scaling = {ARC_AXES, {1, 1, is_3d}, {0}};
	if (stored->source) {
		double width = stored->source->width, height = stored->source->height,
		       middle = stored->is_null ? 0 : 0.5;
		scaling = (Scaling){
		    ARC_AXES, {width, height, is_3d ? height : 0}, {middle * width, middle * height}};
	} else if (stored->type == TYPE_CAMERA || stored->type == TYPE_LIGHT) {
		scaling =
		    (Scaling){ARC_AXES, {1, 1, 1}, {stored->holder->width / 2, stored->holder->height / 2}};
	}
	Property anchor =
	    project_property(&stored->clock, chunk_member(transform, "ADBE Anchor Point"), &scaling);
	if (stored->source &&
	    (series_at(&anchor.lanes[0]->values[Z], 0) != 0 || property_changes(&anchor, Z)))
		anchor.doubt = "has a z, which is read as a fraction of the layer's height" UNVERIFIED;
	return anchor;
}

/* Nearly every layer with a source has a Time Remap, switched off and with no keys. */
static void read_remap(const StoredLayer *stored)
{
	Layer *layer = stored->layer;
	Chunk value = layer->inside ? chunk_member(stored->group, "ADBE Time Remapping") : (Chunk){0};
	KeyRecords records;
	bool is_on =
	    !project_records(value, &records) || records.count ||
	    (!has_switch(value, SWITCH_HIDDEN) && project_expression(&stored->project->scratch, value));
	layer->properties[LAYER_TIME_REMAP] = read_scalar(stored, is_on ? value : (Chunk){0}, 1, 0);
	layer->is_remapped = is_on;
}

void transform_read(const StoredLayer *stored)
{
	Property *properties = stored->layer->properties;
	bool is_3d = stored->layer->is_3d;
	Chunk transform = chunk_member(stored->group, "ADBE Transform Group"),
	      in_3d = is_3d ? transform : (Chunk){0};
	properties[LAYER_POSITION] = read_position(stored, transform);
	properties[LAYER_ANCHOR] = read_anchor(stored, transform);
	properties[LAYER_SCALE] =
	    project_property(&stored->clock, chunk_member(transform, "ADBE Scale"),
	                     &(Scaling){ARC_AXES, {100, 100, is_3d ? 100 : 0}, {100, 100, 100}});
	properties[LAYER_ROTATION] =
	    read_scalar(stored, chunk_member(transform, "ADBE Rotate Z"), 1, 0);
	properties[LAYER_OPACITY] = read_scalar(stored, chunk_member(transform, "ADBE Opacity"), 100,
	                                        stored->is_null ? 0 : 100);
	project_bound_opacity(&properties[LAYER_OPACITY]);
	properties[LAYER_SKEW] = properties[LAYER_SKEW_AXIS] = read_scalar(stored, (Chunk){0}, 1, 0);
	properties[LAYER_ROTATION_X] = read_scalar(stored, chunk_member(in_3d, "ADBE Rotate X"), 1, 0);
	properties[LAYER_ROTATION_Y] = read_scalar(stored, chunk_member(in_3d, "ADBE Rotate Y"), 1, 0);
	properties[LAYER_ORIENTATION] =
	    project_property(&stored->clock, chunk_member(in_3d, "ADBE Orientation"),
	                     &(Scaling){ARC_AXES, {1, 1, 1}, {0}});
	read_remap(stored);
	for (LayerProperty p = 0; stored->type >= LAYER_TYPES && p < LAYER_PROPERTIES; p++)
		properties[p].fault =
		    "it is of a kind of layer that keybake does not know, such as a 3D model";
}

void transform_read_group(const StoredLayer *stored, Chunk transform, Layer *group)
{
	static const char *const matches[LAYER_PROPERTIES] = {
	    "ADBE Vector Position", "ADBE Vector Anchor",        "ADBE Vector Scale",
	    "ADBE Vector Rotation", "ADBE Vector Group Opacity", "ADBE Vector Skew",
	    "ADBE Vector Skew Axis"};
	for (LayerProperty p = 0; p < LAYER_PROPERTIES; p++) {
		double usual = layer_properties[p].usual;
		Scaling scaling = {layer_properties[p].components, {1, 1}, {usual, usual, usual}};
		group->properties[p] = project_property(
		    &stored->clock, matches[p] ? chunk_member(transform, matches[p]) : (Chunk){0},
		    &scaling);
	}
	project_bound_opacity(&group->properties[LAYER_OPACITY]);
}
