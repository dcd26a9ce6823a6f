#include "model/rig.h"

#include "base/trig.h"

#include <string.h>

enum { LAYER_BYTES = 24, REST_BYTES = 40, DRIVE_BYTES = 8 };

const char *const pose_field_names[POSE_FIELDS] = {"x", "y", "scale_x", "shear", "scale_y",
                                                   "u", "v", "opacity", "turn"};

Pose rig_pose(const RigLayer *layer, const Move *move, double step, double scale)
{
	Pose pose;
	for (PoseField p = 0; p < POSE_FIELDS; p++) {
		Drive drive = layer->drives[p];
		pose.of[p] = layer->rest[p];
		if (drive.unit != 0)
			pose.of[p] += drive.unit * move_value(move, drive.channel, step) / scale;
	}
	return pose;
}

Corners rig_corners(const RigLayer *layer, const Pose *pose, double reach)
{
	const double *p = pose->of;
	double sine = sin_degrees(p[POSE_TURN]), cosine = cos_degrees(p[POSE_TURN]);
	bool has_size = layer->width > 0;
	Corners corners;
	for (int i = 0; i < CORNERS; i++) {
		bool right = i == 1 || i == 2, low = i >= 2;
		double u = has_size ? right * layer->width - p[POSE_U] : right ? reach : -reach;
		double v = has_size ? low * layer->height - p[POSE_V] : low ? reach : -reach;
		double along = p[POSE_SCALE_X] * u + p[POSE_SHEAR] * v, across = p[POSE_SCALE_Y] * v;
		corners.x[i] = p[POSE_X] + cosine * along - sine * across;
		corners.y[i] = p[POSE_Y] + sine * along + cosine * across;
	}
	return corners;
}

size_t rig_drive_count(const Rig *rig)
{
	size_t count = 0;
	for (size_t i = 0; i < rig->count * POSE_FIELDS; i++)
		count += rig->layers[i / POSE_FIELDS].drives[i % POSE_FIELDS].unit != 0;
	return count;
}

size_t rig_bytes(const Rig *rig)
{
	size_t bytes = rig->count * (LAYER_BYTES + REST_BYTES) + rig_drive_count(rig) * DRIVE_BYTES;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++)
		bytes += strlen(layer->name) + 1 + (layer->image ? strlen(layer->image) + 1 : 0);
	return bytes;
}
