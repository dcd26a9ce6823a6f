/* A rig's own steps. Its motion has POSE_FIELDS channels for each layer. Until fill_in_layers, a
 * move has only the samples of its own selection, part by part. */
#ifndef BAKE_RIG_RIG_H
#define BAKE_RIG_RIG_H

#include "bake/baker.h"
#include "model/rig.h"

/* Less than this is the noise of arithmetic. */
#define LEAST_PIXELS 1e-6

/* Before sampling: makes the rig of the selected layers, and gives the motion and each selection
 * their channels. NULL after an error. */
Rig *assemble_rig(const Baker *baker, Selections *selections);

/* Turns the sampled moves into the rig's rests and drives, and the channels that those need. */
bool bake_rig(Baker *baker, Rig *rig);

/* A step of assemble_rig: describes the layers that have `art`. False after an error. */
bool give_looks(const Baker *baker, Rig *rig);

/* The steps of bake_rig, in order. */

/* Takes the samples that say which image shows. */
void take_frames(const Baker *baker, Rig *rig);

/* Makes each layer's samples a pose that is fit to play between frames. */
void settle_poses(const Baker *baker);

/* Applies the edits of the whole picture. */
bool edit_picture(Baker *baker, Rig *rig);

/* Gives each layer a pose in the moves that lack it. Those moves share the samples. */
void fill_in_layers(Pool *pool, const Motion *motion);

/* For each move, how far it strays from its source between frames. */
Stray *measure_strays(const Baker *baker);

/* Keeps only the channels that change, and gives the rig its rests and drives. */
bool reduce_rig(Pool *pool, Rig *rig, Motion *motion, Diag *diag);

/* What those share. */

/* Whether two layers with one name, size and image name can have one look. */
bool look_alike(Pool *pool, const Instance *one, const Instance *other);

/* The pose of a layer that lies exactly on its parent. */
static inline Pose pose_in_place(double opacity)
{
	return (Pose){{[POSE_SCALE_X] = 1, [POSE_SCALE_Y] = 1, [POSE_OPACITY] = opacity}};
}

static inline Pose sampled_pose(const Move *move, size_t layer, size_t frame)
{
	Pose pose;
	for (PoseField f = 0; f < POSE_FIELDS; f++)
		pose.of[f] = move->samples[layer * POSE_FIELDS + f][frame];
	return pose;
}

/* Reports that the layer does not fit a float, and returns false. */
bool refuse_as_huge(Diag *diag, const RigLayer *layer);

/* Makes a layer's turn, scales and shear all jump in a step. `first` is its first channel. */
void jump_axes(Pool *pool, const Move *move, size_t first, size_t step);

/* For each field of each layer, the most that a corner on screen moves for a change of 1 in it.
 * NULL, after an error, if a bone's place on screen does not fit a float. */
double *weigh_fields(Pool *pool, const Rig *rig, const Motion *motion, Diag *diag);

/* For each layer, how many errors may add up at a corner along with one of its own. `moves` has a
 * flag for each field of each layer. */
double *count_shares(Pool *pool, const Rig *rig, const bool *moves);

#endif
