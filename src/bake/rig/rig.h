/* A rig's own steps. Its motion starts with POSE_FIELDS channels for each layer. */
#ifndef BAKE_RIG_RIG_H
#define BAKE_RIG_RIG_H

#include "bake/baker.h"
#include "model/rig.h"

/* Before sampling: makes the rig of the selected layers, and gives each selection their channels.
 * NULL after an error. */
Rig *assemble_rig(const Baker *baker, Selections *selections);

/* Turns the sampled moves into the rig's rests and drives, and the channels that those need. */
bool bake_rig(Baker *baker, Rig *rig);

/* Its steps, in order. */

/* Makes each layer's samples a pose that is fit to play between frames. */
void settle_poses(const Baker *baker);

/* Applies the edits of the whole picture. */
bool edit_picture(Baker *baker);

/* Gives each layer a pose in the moves that lack it. */
void fill_in_layers(const Motion *motion);

/* For each move, how far it strays from its source between frames. */
Stray *measure_strays(const Baker *baker);

/* Keeps only the channels that change, and gives the rig its rests and drives. */
bool reduce_rig(Pool *pool, Rig *rig, Motion *motion, Diag *diag);

/* What those share. */

static inline Pose sampled_pose(const Move *move, size_t layer, size_t frame)
{
	Pose pose;
	for (PoseField f = 0; f < POSE_FIELDS; f++)
		pose.of[f] = move->samples[layer * POSE_FIELDS + f][frame];
	return pose;
}

/* As rig_sprites on a whole frame, before the rig has its drives. */
static inline void sampled_sprites(const Rig *rig, const Move *move, size_t frame, Sprite *sprites)
{
	for (size_t i = 0; i < rig->count; i++) {
		Pose pose = sampled_pose(move, i, frame);
		sprites[i] = pose_sprite(&pose);
	}
	rig_attach(rig, sprites);
}

/* False, after an error. */
bool refuse_as_huge(Diag *diag, const RigLayer *layer);

/* Makes a layer's turn, scales and shear all jump in a step. `first` is its first channel. */
void jump_axes(Pool *pool, const Move *move, size_t first, size_t step);

/* For each field of each layer, the most that a corner on screen moves for a change of 1 in it. */
double *weigh_fields(Pool *pool, const Rig *rig, const Motion *motion);

/* For each layer, how many errors may add up at a corner along with one of its own. `moves` has a
 * flag for each field of each layer. */
double *count_shares(Pool *pool, const Rig *rig, const bool *moves);

#endif
