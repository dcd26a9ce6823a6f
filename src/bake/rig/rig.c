#include "bake/rig/rig.h"

void place_samples(const Rig *rig, const Move *move, double step, Sprite *sprites)
{
	for (size_t i = 0; i < rig->count; i++) {
		Pose pose;
		for (PoseField f = 0; f < POSE_FIELDS; f++)
			pose.of[f] = move_value(move, i * POSE_FIELDS + f, step);
		sprites[i] = pose_sprite(&pose);
	}
	rig_attach(rig, sprites);
}

bool bake_rig(Baker *baker, Rig *rig)
{
	settle_poses(baker);
	if (!edit_picture(baker))
		return false;
	fill_in_layers(baker->motion);
	if (baker->options->measures_strays)
		rig->strays = measure_strays(baker);
	return edit_loops(baker) && reduce_rig(baker->pool, rig, baker->motion, baker->diag);
}
