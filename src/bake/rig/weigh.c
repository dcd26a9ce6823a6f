/* How much each field of a rig matters. A field's weight is such that if every field that moves is
 * off by at most 1 / (its weight times its shares), no corner is off by more than a pixel. */
#include "bake/rig/rig.h"
#include "base/trig.h"

#include <float.h>

enum { OPACITY_LEVELS = 255 };

/* The most that a matrix lengthens any line: its larger singular value. */
static double gain_of(double a, double b, double c, double d)
{
	return (sqrt((a + d) * (a + d) + (b - c) * (b - c)) +
	        sqrt((a - d) * (a - d) + (b + c) * (b + c))) /
	       2;
}

static double length_of(double x, double y)
{
	return sqrt(x * x + y * y);
}

/* What lies above and below a layer, on one frame. */
typedef struct {
	double gain;  /* of its parent, on screen */
	double reach; /* of its descendants' corners from its anchor, in its own pixels */
} Family;

/* Raises a layer's weights to the most that a corner moves for a change of 1 in each field. Returns
 * how far the corners reach from its anchor, in its parent's pixels. */
static double weigh_pose(const RigLayer *layer, const Pose *pose, Family family, double *weights)
{
	const double *of = pose->of;
	double u = SIZELESS_REACH, v = SIZELESS_REACH;
	if (layer->width > 0) {
		u = max_of(fabs(of[POSE_U]), fabs(layer->width - of[POSE_U]));
		v = max_of(fabs(of[POSE_V]), fabs(layer->height - of[POSE_V]));
	}
	double x = fabs(of[POSE_SCALE_X]), shear = fabs(of[POSE_SHEAR]), y = fabs(of[POSE_SCALE_Y]);
	double radius = length_of(x * u + shear * v, y * v);
	if (family.reach > 0) {
		radius = max_of(radius, gain_of(x, 0, shear, y) * family.reach);
		u = max_of(u, family.reach);
		v = max_of(v, family.reach);
	}
	const double pixels[POSE_FIELDS] = {
	    [POSE_X] = 1,       [POSE_Y] = 1, [POSE_SCALE_X] = u,   [POSE_SHEAR] = v,
	    [POSE_SCALE_Y] = v, [POSE_U] = x, [POSE_V] = shear + y, [POSE_TURN] = radius};
	for (PoseField f = 0; f < POSE_FIELDS; f++)
		weights[f] = max_of(weights[f], family.gain * pixels[f]);
	return radius;
}

/* Finds each bone's sprite on screen. Every bone may fit a float, and yet their product may not. */
static bool place_bones(const Rig *rig, const Move *move, size_t n, Sprite *sprites, Diag *diag)
{
	for (size_t i = 0; i < rig->count; i++) {
		Pose pose = sampled_pose(move, i, n);
		sprites[i] = pose_sprite(&pose);
	}
	rig_attach(rig, sprites);
	for (size_t k = 0; k < rig->count; k++) {
		const Sprite *at = &sprites[rig->order[k]];
		double size = fabs(at->a) + fabs(at->b) + fabs(at->c) + fabs(at->d);
		if (!(size + fabs(at->x) + fabs(at->y) <= (double)FLT_MAX))
			return refuse_as_huge(diag, &rig->layers[rig->order[k]]);
	}
	return true;
}

static void weigh_bones(const Rig *rig, const Move *move, size_t n, const Sprite *sprites,
                        double *reaches, double *weights)
{
	for (size_t i = 0; i < rig->count; i++)
		reaches[i] = 0;
	for (size_t k = rig->count; k--;) {
		size_t i = rig->order[k];
		const RigLayer *layer = &rig->layers[i];
		Pose pose = sampled_pose(move, i, n);
		if (!layer->parent) {
			weigh_pose(layer, &pose, (Family){1, reaches[i]}, weights + i * POSE_FIELDS);
			continue;
		}
		size_t above = rig_index(rig, layer->parent);
		const Sprite *parent = &sprites[above];
		Family family = {gain_of(parent->a, parent->b, parent->c, parent->d), reaches[i]};
		double radius = weigh_pose(layer, &pose, family, weights + i * POSE_FIELDS);
		double distance = length_of(pose.of[POSE_X] - parent->u, pose.of[POSE_Y] - parent->v);
		reaches[above] = max_of(reaches[above], distance + radius);
	}
}

double *weigh_fields(Pool *pool, const Rig *rig, const Motion *motion, Diag *diag)
{
	double *weights = POOL_NEW(pool, double, rig->count *POSE_FIELDS);
	double *reaches = POOL_NEW(pool, double, rig->count);
	Sprite *sprites = POOL_NEW(pool, Sprite, rig->count);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t n = 0; rig_has_bones(rig) && n <= move->steps; n++) {
			if (!place_bones(rig, move, n, sprites, diag))
				return NULL;
			weigh_bones(rig, move, n, sprites, reaches, weights);
		}
		for (size_t i = 0; !rig_has_bones(rig) && i < rig->count; i++) {
			for (size_t n = 0; n <= move->steps; n++) {
				Pose pose = sampled_pose(move, i, n);
				weigh_pose(&rig->layers[i], &pose, (Family){1, 0}, weights + i * POSE_FIELDS);
			}
		}
	}
	for (size_t first = 0; first < rig->count * POSE_FIELDS; first += POSE_FIELDS) {
		/* A layer that is always tiny may yet be enlarged by the game. */
		for (PoseField f = 0; f < POSE_FIELDS; f++)
			weights[first + f] = max_of(weights[first + f], 1);
		weights[first + POSE_OPACITY] = OPACITY_LEVELS;
		weights[first + POSE_TURN] *= RADIANS_PER_DEGREE;
	}
	return weights;
}

double *count_shares(Pool *pool, const Rig *rig, const bool *moves)
{
	const double root_two = 1.4142135623730951;
	double *shares = POOL_NEW(pool, double, rig->count),
	       *below = POOL_NEW(pool, double, rig->count);
	for (size_t i = 0; i < rig->count; i++) {
		const bool *own = moves + i * POSE_FIELDS;
		for (PoseField f = 0; f < POSE_FIELDS; f++)
			shares[i] += own[f] && f != POSE_OPACITY;
		/* Errors in x and y lie at right angles. */
		shares[i] -= own[POSE_X] && own[POSE_Y] ? 2 - root_two : 0;
	}
	if (!rig_has_bones(rig))
		return shares;
	for (size_t k = rig->count; k--;) {
		size_t i = rig->order[k];
		const RigLayer *parent = rig->layers[i].parent;
		if (parent)
			below[rig_index(rig, parent)] =
			    max_of(below[rig_index(rig, parent)], below[i] + shares[i]);
	}
	for (size_t k = 0; k < rig->count; k++) {
		const RigLayer *parent = rig->layers[rig->order[k]].parent;
		if (parent)
			shares[rig->order[k]] += shares[rig_index(rig, parent)];
	}
	for (size_t i = 0; i < rig->count; i++)
		shares[i] += below[i];
	return shares;
}
