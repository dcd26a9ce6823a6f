#include "bake/rig/rig.h"

bool bake_rig(Baker *baker, Rig *rig)
{
	take_frames(baker, rig);
	settle_poses(baker);
	if (!edit_picture(baker, rig))
		return false;
	fill_in_layers(baker->pool, baker->motion);
	if (baker->options->measures_strays)
		rig->strays = measure_strays(baker);
	return edit_loops(baker) && reduce_rig(baker->pool, rig, baker->motion, baker->diag);
}
