/* keybake_pose.h - figures of many points: walks, crowds, shadows and ragdolls. C99 or C++; no
 * heap, no globals. Nothing depends on the frame rate. It needs keybake.h and keybake_common.h,
 * which gives the rules for options and time. Each struct below lists its fields.
 *
 *     static const int parents[JOINTS] = {-1, HIPS, CHEST, HIPS, LEFT_HIP};
 *     const kb_skeleton figure = {parents, JOINTS, 2, 0};
 *     kb_action walk = {0};
 *     walk.clip = &clip;
 *     walk.mode = KB_LOOP;
 *     walk.cycle = 1.3;
 *     float at[WALK_CHANNELS];
 *     kb_pose_sample(&figure, &walk, now, at);          // each frame, sample and then deform
 *     kb_pose_lengthen(&figure, LEFT_HIP, 1.2, at);
 *     kb_pose_bend(&figure, CHEST, KB_ABOUT_Z, 15, at);
 *     kb_pose_stand(&figure, floor_y, at);
 *
 * A pose is laid out as a row of its clip: x, y and, in 3D, z of each joint in turn. A bone joins
 * a joint to its parent. Every function takes the skeleton or its ragdoll first. It returns -1 for
 * a bad skeleton or joint, and otherwise 0 unless it says more below. You may pass the same array
 * for any two poses.
 *
 * PLAYING
 *
 * kb_pose_sample(skeleton, const kb_action *action, double seconds, float *at)
 *     Writes the pose on a smooth curve through the frames, so that ten of them are enough for a
 *     slow walk. Between two frames the curve can overshoot, by up to 1/8 of the larger step on
 *     either side, so a planted foot may dip; kb_pose_stand corrects that. A jump stays sharp, with
 *     no overshoot. Returns as kb_sample does, and -1 if the clip's channels do not fit the joints.
 * kb_pose_blend(skeleton, const float *from, const float *to, double amount, float *at)
 *     Cross-fades as `amount` goes from 0 to 1. Bones turn the shorter way, and do not shrink.
 * kb_pose_mean(skeleton, const kb_clip *clip, int move, float *at)
 *     Writes a move's average pose, a `rest` for kb_pose_swing. It reads every frame: call it once.
 *
 * DEFORMING
 *
 * kb_pose_lengthen(skeleton, int joint, double factor, float *at)
 *     Scales every bone below the joint.
 * kb_pose_widen(skeleton, int left, int right, double factor, float *at)
 *     Scales the gap between two hips or shoulders. Their limbs go with them.
 * kb_pose_bend(skeleton, int joint, int axis, double degrees, float *at)
 *     Turns all that is below the joint about it; at the root, that tilts the figure. KB_ABOUT_Z
 *     turns +x toward +y. In 3D, KB_ABOUT_X turns +y toward +z, and KB_ABOUT_Y +z toward +x.
 * kb_pose_swing(skeleton, int joint, const float *rest, double factor, float *at)
 *     Scales the angle between each bone below the joint and the same bone in the pose `rest`.
 * kb_pose_tremble(skeleton, const kb_tremor *tremor, double seconds, float *at)
 *     Shakes every joint, smoothly and at random.
 *
 * THE GROUND is level, at a given y.
 *
 * kb_pose_stand(skeleton, double ground, float *at)
 *     Raises or lowers the pose until its lowest joint is on the ground.
 * kb_pose_shadow(skeleton, const kb_shadow *shadow, const float *pose, float *at)
 *     Writes the pose's shadow, to be drawn with the same bones.
 * kb_ragdoll_start(kb_ragdoll *doll, const float *pose)
 *     Lets a pose go limp, with its bones as long as they are now.
 * kb_ragdoll_advance(kb_ragdoll *doll, double seconds, float *at)
 *     Writes its pose, with every bone at its length and no joint under the ground. Joints have no
 *     limits, and limbs pass through each other. Returns 1 while it moves, and 0 once it has come
 *     to rest, which is after 30 seconds at the latest.
 *
 *     The air slows it down: each second leaves 62% of its velocity, so a throw falls short of a
 *     parabola, and it never falls faster than 2.1 seconds' worth of gravity. A figure thrown from
 *     an upright pose lands stretched out. To make it crumple, bend its knees and back first.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_POSE_H
#define KEYBAKE_POSE_H

#include "keybake_common.h"

enum { KB_ABOUT_Z, KB_ABOUT_X, KB_ABOUT_Y };

typedef struct kb_skeleton {
	const int *parents; /* for each joint, an earlier joint, or -1 for a root */
	int joints;
	int dimensions; /* 2 or 3; default 2 */
	int y_up;       /* by default y grows downward, as on a screen */
} kb_skeleton;

typedef struct kb_action {
	const kb_clip *clip;
	int move, mode; /* as for kb_sample */
	double cycle;   /* the seconds that the move takes; default its own length */
	double phase;   /* how much of the move to skip, from 0 to 1 */
	double start;   /* in seconds */
} kb_action;

typedef struct kb_tremor {
	double amplitude; /* the furthest that a joint goes along each axis; default 1 */
	double hertz;     /* how many random places it visits in a second; default 12 */
	uint32_t seed;
} kb_tremor;

/* For each unit of a joint's height, its shadow falls this far along the ground. */
typedef struct kb_shadow {
	double ground;
	double reach_x;
	double reach_z; /* in 2D, this is added to y, as the floor is seen from a little above */
} kb_shadow;

typedef struct kbi_vec {
	double x, y, z;
} kbi_vec;

/* Room for one joint of a ragdoll. Its fields are internal, and need no initial values. */
typedef struct kb_particle {
	kbi_vec now, before;
	double bone; /* the length of the bone to its parent */
} kb_particle;

typedef struct kb_ragdoll {
	const kb_skeleton *skeleton;
	kb_particle *particles; /* one for each joint */
	double ground;
	double gravity;    /* downward, per second squared; default 980 */
	double vx, vy, vz; /* how fast it is going at the start, per second */
	uint32_t seed;     /* for the nudge that keeps it from balancing */
	int started;       /* the ragdoll sets this and the fields below */
	int ticks, still_ticks;
	double seconds;
} kb_ragdoll;

/* Vectors. In 2D, z is 0. */

KBI_FN kbi_vec kbi_xyz(double x, double y, double z)
{
	kbi_vec v = {x, y, z};
	return v;
}

/* a + b * factor. */
KBI_FN kbi_vec kbi_add(kbi_vec a, kbi_vec b, double factor)
{
	return kbi_xyz(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

KBI_FN kbi_vec kbi_sub(kbi_vec a, kbi_vec b)
{
	return kbi_add(a, b, -1);
}

KBI_FN kbi_vec kbi_scale(kbi_vec v, double factor)
{
	return kbi_xyz(v.x * factor, v.y * factor, v.z * factor);
}

KBI_FN double kbi_dot(kbi_vec a, kbi_vec b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

KBI_FN double kbi_length(kbi_vec v)
{
	return sqrt(kbi_dot(v, v));
}

/* The direction of v, or +x if it has none. */
KBI_FN kbi_vec kbi_direction(kbi_vec v)
{
	double length = kbi_length(v);
	return length > 0 ? kbi_scale(v, 1 / length) : kbi_xyz(1, 0, 0);
}

#define KBI_PARALLEL_RADIANS 1e-9

/* The direction of a, turned toward b by `amount` of the angle between them. A vector of no length
 * takes the direction of the other. */
KBI_FN kbi_vec kbi_slerp(kbi_vec a, kbi_vec b, double amount)
{
	a = kbi_direction(kbi_length(a) > 0 ? a : b);
	b = kbi_length(b) > 0 ? kbi_direction(b) : a;
	kbi_vec side = kbi_add(b, a, -kbi_dot(a, b));
	double radians = amount * atan2(kbi_length(side), kbi_dot(a, b));
	if (kbi_length(side) < KBI_PARALLEL_RADIANS)
		side = kbi_xyz(-a.y, a.x, 0); /* any side will do, and this one stays in the 2D plane */
	return kbi_add(kbi_scale(a, cos(radians)), kbi_direction(side), sin(radians));
}

/* Skeletons. */

KBI_FN size_t kbi_dimensions(const kb_skeleton *skeleton)
{
	return skeleton->dimensions == 3 ? 3 : 2;
}

KBI_FN size_t kbi_pose_floats(const kb_skeleton *skeleton)
{
	return (size_t)skeleton->joints * kbi_dimensions(skeleton);
}

/* Whether the skeleton is valid, and has this joint. Parents must come first, which bars cycles. */
KBI_FN int kbi_has_joint(const kb_skeleton *skeleton, int joint)
{
	if (!skeleton || !skeleton->parents || joint < 0 || joint >= skeleton->joints)
		return 0;
	for (int j = 0; j < skeleton->joints; j++)
		if (skeleton->parents[j] < -1 || skeleton->parents[j] >= j)
			return 0;
	return skeleton->dimensions == 0 || skeleton->dimensions == 2 || skeleton->dimensions == 3;
}

KBI_FN int kbi_pose_can_play(const kb_skeleton *skeleton, const kb_clip *clip, int move, int mode)
{
	return kbi_has_joint(skeleton, 0) && clip && kbi_can_play(clip, move, mode) &&
	       clip->channels == kbi_pose_floats(skeleton);
}

/* Whether `joint` is `top` or hangs from it. */
KBI_FN int kbi_in_limb(const kb_skeleton *skeleton, int joint, int top)
{
	while (joint > top)
		joint = skeleton->parents[joint];
	return joint == top;
}

/* The sign of y that points upward. */
KBI_FN double kbi_up(const kb_skeleton *skeleton)
{
	return skeleton->y_up ? 1 : -1;
}

KBI_FN kbi_vec kbi_joint(const kb_skeleton *skeleton, const float *pose, int joint)
{
	size_t dimensions = kbi_dimensions(skeleton);
	pose += (size_t)joint * dimensions;
	return kbi_xyz((double)pose[0], (double)pose[1], dimensions == 3 ? (double)pose[2] : 0);
}

KBI_FN void kbi_set_joint(const kb_skeleton *skeleton, float *pose, int joint, kbi_vec v)
{
	size_t dimensions = kbi_dimensions(skeleton);
	pose += (size_t)joint * dimensions;
	pose[0] = (float)v.x;
	pose[1] = (float)v.y;
	if (dimensions == 3)
		pose[2] = (float)v.z;
}

KBI_FN void kbi_shift_joint(const kb_skeleton *skeleton, float *pose, int joint, kbi_vec shift)
{
	kbi_set_joint(skeleton, pose, joint, kbi_add(kbi_joint(skeleton, pose, joint), shift, 1));
}

/* The vector to a joint from its parent or, for a root, from the origin. */
KBI_FN kbi_vec kbi_bone(const kb_skeleton *skeleton, const float *pose, int joint)
{
	int parent = skeleton->parents[joint];
	kbi_vec end = kbi_joint(skeleton, pose, joint);
	return parent < 0 ? end : kbi_sub(end, kbi_joint(skeleton, pose, parent));
}

/* Turns a joint that holds its bone's vector back into a position. To change bones in place, first
 * overwrite each joint with its new bone, children first. Then call this on each, parents first. */
KBI_FN void kbi_join_bone(const kb_skeleton *skeleton, float *pose, int joint)
{
	if (skeleton->parents[joint] >= 0)
		kbi_shift_joint(skeleton, pose, joint, kbi_joint(skeleton, pose, skeleton->parents[joint]));
}

/* Playing. */

/* How much further a channel goes in a neighbouring step than the `delta` of this one. The curve
 * ends at a jump as it does at the end of a move: that neighbour does not bend it. */
KBI_FN double kbi_pose_pull(const kbi_cursor *neighbour, double delta, size_t c)
{
	if (neighbour->ended || kbi_cursor_jumps(neighbour, c))
		return 0;
	return kbi_cursor_change(neighbour, 0, 1, c) - delta;
}

KBI_FN int kb_pose_sample(const kb_skeleton *skeleton, const kb_action *action, double seconds,
                          float *at)
{
	const kb_clip *clip = action->clip;
	if (!kbi_pose_can_play(skeleton, clip, action->move, action->mode))
		return -1;
	double cycle = kbi_positive_or(action->cycle, kb_duration(clip, action->move));
	double laps = kbi_positive_or(action->phase, 0) + kbi_seconds(seconds - action->start) / cycle;
	double frames = kbi_snap(laps * kbi_count(clip, action->move, KBI_STEPS));
	double t = action->mode & KB_STEP ? 0 : frames - floor(frames);
	kbi_cursor before = kbi_seek(clip, action->move, action->mode, 0, (int64_t)frames - 1);
	kbi_cursor now = kbi_seek(clip, action->move, action->mode, 0, (int64_t)frames);
	kbi_cursor after = kbi_seek(clip, action->move, action->mode, 0, (int64_t)frames + 1);
	/* Catmull-Rom: the straight step, bent by how the steps on each side differ from it. */
	for (size_t c = 0; c < clip->channels; c++) {
		double value = kbi_cursor_value(&now, t, c);
		if (!kbi_cursor_jumps(&now, c)) {
			double delta = kbi_cursor_change(&now, 0, 1, c);
			double in = kbi_pose_pull(&before, delta, c), out = kbi_pose_pull(&after, delta, c);
			value += t * (1 - t) * (in * (1 - t) - out * t) / 2;
		}
		at[c] = (float)value;
	}
	return !now.ended;
}

KBI_FN int kb_pose_blend(const kb_skeleton *skeleton, const float *from, const float *to,
                         double amount, float *at)
{
	if (!kbi_has_joint(skeleton, 0))
		return -1;
	amount = kbi_clamp(amount, 0, 1);
	for (int j = skeleton->joints - 1; j >= 0; j--) {
		kbi_vec a = kbi_bone(skeleton, from, j), b = kbi_bone(skeleton, to, j);
		double length = kbi_lerp(kbi_length(a), kbi_length(b), amount);
		kbi_set_joint(skeleton, at, j,
		              skeleton->parents[j] < 0 ? kbi_add(a, kbi_sub(b, a), amount)
		                                       : kbi_scale(kbi_slerp(a, b, amount), length));
	}
	for (int j = 0; j < skeleton->joints; j++)
		kbi_join_bone(skeleton, at, j);
	return 0;
}

KBI_FN int kb_pose_mean(const kb_skeleton *skeleton, const kb_clip *clip, int move, float *at)
{
	if (!kbi_pose_can_play(skeleton, clip, move, KB_ONCE))
		return -1;
	uint32_t steps = kbi_count(clip, move, KBI_STEPS);
	for (size_t c = 0; c < clip->channels; c++) {
		double sum = 0;
		for (uint32_t step = 0; step < steps; step++)
			sum += kbi_between(clip, move, step, 0.5, c);
		at[c] = (float)kbi_real(clip, sum / steps);
	}
	return 0;
}

/* Deforming. */

#define KBI_DEFAULT_TREMOR_HERTZ 12

KBI_FN int kb_pose_lengthen(const kb_skeleton *skeleton, int joint, double factor, float *at)
{
	if (!kbi_has_joint(skeleton, joint))
		return -1;
	kbi_vec pivot = kbi_joint(skeleton, at, joint);
	for (int j = joint + 1; j < skeleton->joints; j++) {
		kbi_vec arm = kbi_sub(kbi_joint(skeleton, at, j), pivot);
		if (kbi_in_limb(skeleton, j, joint))
			kbi_set_joint(skeleton, at, j, kbi_add(pivot, arm, factor));
	}
	return 0;
}

KBI_FN int kb_pose_widen(const kb_skeleton *skeleton, int left, int right, double factor, float *at)
{
	if (!kbi_has_joint(skeleton, left) || !kbi_has_joint(skeleton, right))
		return -1;
	kbi_vec gap = kbi_sub(kbi_joint(skeleton, at, right), kbi_joint(skeleton, at, left));
	/* One may hang from the other. It is then the later joint, so test for its limb first. */
	int later = left > right ? left : right, earlier = left > right ? right : left;
	double outward = (later == right ? factor - 1 : 1 - factor) / 2;
	for (int j = earlier; j < skeleton->joints; j++) {
		if (kbi_in_limb(skeleton, j, later))
			kbi_shift_joint(skeleton, at, j, kbi_scale(gap, outward));
		else if (kbi_in_limb(skeleton, j, earlier))
			kbi_shift_joint(skeleton, at, j, kbi_scale(gap, -outward));
	}
	return 0;
}

KBI_FN int kb_pose_bend(const kb_skeleton *skeleton, int joint, int axis, double degrees, float *at)
{
	if (!kbi_has_joint(skeleton, joint) || (unsigned)axis > KB_ABOUT_Y ||
	    (axis != KB_ABOUT_Z && kbi_dimensions(skeleton) == 2))
		return -1;
	double c = cos(degrees * KBI_RADIANS_PER_DEGREE), s = sin(degrees * KBI_RADIANS_PER_DEGREE);
	kbi_vec pivot = kbi_joint(skeleton, at, joint);
	for (int j = joint + 1; j < skeleton->joints; j++) {
		if (!kbi_in_limb(skeleton, j, joint))
			continue;
		kbi_vec v = kbi_sub(kbi_joint(skeleton, at, j), pivot);
		if (axis == KB_ABOUT_Z)
			v = kbi_xyz(v.x * c - v.y * s, v.x * s + v.y * c, v.z);
		else if (axis == KB_ABOUT_X)
			v = kbi_xyz(v.x, v.y * c - v.z * s, v.y * s + v.z * c);
		else
			v = kbi_xyz(v.z * s + v.x * c, v.y, v.z * c - v.x * s);
		kbi_set_joint(skeleton, at, j, kbi_add(pivot, v, 1));
	}
	return 0;
}

KBI_FN int kb_pose_swing(const kb_skeleton *skeleton, int joint, const float *rest, double factor,
                         float *at)
{
	if (!kbi_has_joint(skeleton, joint))
		return -1;
	for (int j = skeleton->joints - 1; j > joint; j--) {
		if (!kbi_in_limb(skeleton, j, joint))
			continue;
		kbi_vec bone = kbi_bone(skeleton, at, j);
		kbi_vec direction = kbi_slerp(kbi_bone(skeleton, rest, j), bone, factor);
		kbi_set_joint(skeleton, at, j, kbi_scale(direction, kbi_length(bone)));
	}
	for (int j = joint + 1; j < skeleton->joints; j++)
		if (kbi_in_limb(skeleton, j, joint))
			kbi_join_bone(skeleton, at, j);
	return 0;
}

KBI_FN int kb_pose_tremble(const kb_skeleton *skeleton, const kb_tremor *tremor, double seconds,
                           float *at)
{
	if (!kbi_has_joint(skeleton, 0))
		return -1;
	double knots = kbi_seconds(seconds) * kbi_positive_or(tremor->hertz, KBI_DEFAULT_TREMOR_HERTZ);
	for (size_t i = 0; i < kbi_pose_floats(skeleton); i++)
		at[i] += (float)(kbi_or(tremor->amplitude, 1) *
		                 kbi_noise(tremor->seed, (uint32_t)i, knots, KBI_MAX_FRAMES));
	return 0;
}

/* The ground. */

KBI_FN int kb_pose_stand(const kb_skeleton *skeleton, double ground, float *at)
{
	if (!kbi_has_joint(skeleton, 0))
		return -1;
	double up = kbi_up(skeleton), lowest = KBI_INFINITY;
	for (int j = 0; j < skeleton->joints; j++)
		lowest = fmin(lowest, (kbi_joint(skeleton, at, j).y - ground) * up);
	for (int j = 0; j < skeleton->joints; j++)
		kbi_shift_joint(skeleton, at, j, kbi_xyz(0, -lowest * up, 0));
	return 0;
}

KBI_FN int kb_pose_shadow(const kb_skeleton *skeleton, const kb_shadow *shadow, const float *pose,
                          float *at)
{
	if (!kbi_has_joint(skeleton, 0))
		return -1;
	kbi_vec reach = kbi_dimensions(skeleton) == 3 ? kbi_xyz(shadow->reach_x, 0, shadow->reach_z)
	                                              : kbi_xyz(shadow->reach_x, shadow->reach_z, 0);
	for (int j = 0; j < skeleton->joints; j++) {
		kbi_vec v = kbi_joint(skeleton, pose, j);
		double height = fmax(0, (v.y - shadow->ground) * kbi_up(skeleton));
		kbi_set_joint(skeleton, at, j, kbi_add(kbi_xyz(v.x, shadow->ground, v.z), reach, height));
	}
	return 0;
}

/* Ragdolls: Verlet particles, at a fixed rate of their own, so that a fall is the same at any frame
 * rate. A particle's y is its height above the ground. */

#define KBI_DEFAULT_GRAVITY 980 /* centimetres, or pixels, per second squared */
#define KBI_TICK_HERTZ 240      /* the ragdoll's rate */
#define KBI_MAX_TICKS 7200      /* 30 seconds */
#define KBI_RELAXATIONS 8       /* passes over the bones in a tick */
#define KBI_AIR_KEEP 0.998      /* the fraction of a particle's velocity left after a tick */
#define KBI_GROUND_KEEP 0.9     /* the same, while it touches the ground */
#define KBI_NUDGE_BONES_PER_SECOND 0.5
#define KBI_STILL_BONES_PER_SECOND 0.01
#define KBI_STILL_TICKS 60 /* longer than the pause at the top of a toss */

KBI_FN int kb_ragdoll_start(kb_ragdoll *doll, const float *pose)
{
	const kb_skeleton *skeleton = doll->skeleton;
	if (!kbi_has_joint(skeleton, 0) || !doll->particles)
		return -1;
	double up = kbi_up(skeleton), sunk = 0;
	for (int j = 0; j < skeleton->joints; j++)
		sunk = fmax(sunk, (doll->ground - kbi_joint(skeleton, pose, j).y) * up);
	uint32_t seed = doll->seed;
	for (int j = 0; j < skeleton->joints; j++) {
		kb_particle *particle = &doll->particles[j];
		particle->bone = skeleton->parents[j] < 0 ? 0 : kbi_length(kbi_bone(skeleton, pose, j));
		/* Lift a buried pose out now, or the first tick would shoot it into the air. */
		particle->now = kbi_joint(skeleton, pose, j);
		particle->now.y = (particle->now.y - doll->ground) * up + sunk;
		double nudge = particle->bone * KBI_NUDGE_BONES_PER_SECOND;
		kbi_vec velocity = kbi_xyz(doll->vx + kb_random(&seed, -nudge, nudge), doll->vy * up, 0);
		if (kbi_dimensions(skeleton) == 3)
			velocity.z = doll->vz + kb_random(&seed, -nudge, nudge);
		particle->before = kbi_add(particle->now, velocity, -1.0 / KBI_TICK_HERTZ);
	}
	doll->started = 1;
	doll->ticks = doll->still_ticks = 0;
	doll->seconds = 0;
	return 0;
}

KBI_FN void kbi_ragdoll_fall(kb_ragdoll *doll)
{
	double drop = kbi_or(doll->gravity, KBI_DEFAULT_GRAVITY) / KBI_TICK_HERTZ / KBI_TICK_HERTZ;
	for (int j = 0; j < doll->skeleton->joints; j++) {
		kb_particle *particle = &doll->particles[j];
		double keep = particle->now.y > 0 ? KBI_AIR_KEEP : KBI_GROUND_KEEP;
		kbi_vec step = kbi_scale(kbi_sub(particle->now, particle->before), keep);
		step.y -= drop;
		particle->before = particle->now;
		particle->now = kbi_add(particle->now, step, 1);
	}
}

/* Pulls each bone toward its length, and lifts each joint out of the ground. */
KBI_FN void kbi_ragdoll_relax(kb_ragdoll *doll)
{
	const kb_skeleton *skeleton = doll->skeleton;
	for (int j = 0; j < skeleton->joints; j++) {
		if (skeleton->parents[j] < 0)
			continue;
		kb_particle *child = &doll->particles[j], *parent = &doll->particles[skeleton->parents[j]];
		kbi_vec bone = kbi_sub(child->now, parent->now);
		kbi_vec excess = kbi_add(bone, kbi_direction(bone), -child->bone);
		child->now = kbi_add(child->now, excess, -0.5);
		parent->now = kbi_add(parent->now, excess, 0.5);
	}
	for (int j = 0; j < skeleton->joints; j++)
		doll->particles[j].now.y = fmax(0, doll->particles[j].now.y);
}

KBI_FN void kbi_ragdoll_tick(kb_ragdoll *doll)
{
	kbi_ragdoll_fall(doll);
	for (int pass = 0; pass < KBI_RELAXATIONS; pass++)
		kbi_ragdoll_relax(doll);
	double furthest = 0, longest = 0;
	for (int j = 0; j < doll->skeleton->joints; j++) {
		const kb_particle *particle = &doll->particles[j];
		furthest = fmax(furthest, kbi_length(kbi_sub(particle->now, particle->before)));
		longest = fmax(longest, particle->bone);
	}
	int still = furthest * KBI_TICK_HERTZ <= longest * KBI_STILL_BONES_PER_SECOND;
	doll->still_ticks = still ? doll->still_ticks + 1 : 0;
	doll->ticks++;
}

KBI_FN int kbi_ragdoll_settled(const kb_ragdoll *doll)
{
	return doll->still_ticks >= KBI_STILL_TICKS || doll->ticks >= KBI_MAX_TICKS;
}

/* The end of a bone that points from `parent` toward `goal`, raised if it would be under ground. */
KBI_FN kbi_vec kbi_ragdoll_reach(kbi_vec parent, kbi_vec goal, double length)
{
	kbi_vec bone = kbi_scale(kbi_direction(kbi_sub(goal, parent)), length);
	if (parent.y + bone.y < 0) {
		double level = sqrt(fmax(0, length * length - parent.y * parent.y));
		bone = kbi_scale(kbi_direction(kbi_xyz(bone.x, 0, bone.z)), level);
		bone.y = -parent.y;
	}
	return kbi_add(parent, bone, 1);
}

/* The pose `part` of the way through the last tick. Relaxing leaves bones only nearly right, so
 * they are laid out afresh from the roots. */
KBI_FN void kbi_ragdoll_pose(const kb_ragdoll *doll, double part, float *at)
{
	const kb_skeleton *skeleton = doll->skeleton;
	for (int j = 0; j < skeleton->joints; j++) {
		const kb_particle *particle = &doll->particles[j];
		int parent = skeleton->parents[j];
		kbi_vec v = kbi_add(particle->before, kbi_sub(particle->now, particle->before), part);
		if (parent >= 0)
			v = kbi_ragdoll_reach(kbi_joint(skeleton, at, parent), v, particle->bone);
		kbi_set_joint(skeleton, at, j, v);
	}
	for (int j = 0; j < skeleton->joints; j++) {
		kbi_vec v = kbi_joint(skeleton, at, j);
		kbi_set_joint(skeleton, at, j, kbi_xyz(v.x, doll->ground + v.y * kbi_up(skeleton), v.z));
	}
}

KBI_FN int kb_ragdoll_advance(kb_ragdoll *doll, double seconds, float *at)
{
	if (!doll->started || !kbi_has_joint(doll->skeleton, 0))
		return -1;
	doll->seconds += kbi_seconds(seconds);
	double ticks = kbi_snap(doll->seconds * KBI_TICK_HERTZ);
	while (doll->ticks < ticks && !kbi_ragdoll_settled(doll))
		kbi_ragdoll_tick(doll);
	kbi_ragdoll_pose(doll, fmin(1, ticks - doll->ticks + 1), at);
	return !kbi_ragdoll_settled(doll) || ticks < doll->ticks;
}

#endif
