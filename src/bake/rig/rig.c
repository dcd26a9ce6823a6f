#include "bake/rig/rig.h"

#include <float.h>

/* Each bone may fit a float, and yet their product on screen may not. */
static bool check_chains(const Baker *baker)
{
	const Motion *motion = baker->motion;
	const Rig *rig = motion->rig;
	Sprite *sprites = POOL_NEW(baker->pool, Sprite, rig->count);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t n = 0; n <= move->steps; n++) {
			sampled_sprites(rig, move, n, sprites);
			for (size_t k = 0; k < rig->count; k++) {
				const Sprite *at = &sprites[rig->order[k]];
				double size = fabs(at->a) + fabs(at->b) + fabs(at->c) + fabs(at->d);
				if (!(size + fabs(at->x) + fabs(at->y) <= (double)FLT_MAX))
					return refuse_as_huge(baker->diag, &rig->layers[rig->order[k]]);
			}
		}
	}
	return true;
}

bool bake_rig(Baker *baker, Rig *rig)
{
	take_frames(baker, rig);
	settle_poses(baker);
	if (!edit_picture(baker, rig))
		return false;
	fill_in_layers(baker->pool, baker->motion);
	if (rig_has_bones(rig) && !check_chains(baker))
		return false;
	if (baker->options->measures_strays)
		rig->strays = measure_strays(baker);
	return edit_loops(baker) && reduce_rig(baker->pool, rig, baker->motion, baker->diag);
}
