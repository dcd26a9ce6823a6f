/* The same picture can be put into a layer's fields in several ways. This chooses those that also
 * look right between frames, and when one move travels on from another. */
#include "bake/rig/rig.h"
#include "base/trig.h"

void jump_axes(Pool *pool, const Move *move, size_t first, size_t step)
{
	move_add_jump(pool, move, first + POSE_TURN, step);
	for (PoseField f = POSE_SCALE_X; f <= POSE_SCALE_Y; f++)
		move_add_jump(pool, move, first + f, step);
}

/* Adding half a turn and negating both scales and the shear leaves a layer's picture the same. */
static void take_other_form(double *const *of, size_t n, double half_turn)
{
	of[POSE_TURN][n] += half_turn;
	for (PoseField f = POSE_SCALE_X; f <= POSE_SCALE_Y; f++)
		of[f][n] = -of[f][n];
}

/* Where a parent flips, take the form that turns less. Otherwise the layer would spin round between
 * two frames, or end a lap in another form than it began in. */
static void settle_flips(Pool *pool, const Move *move, size_t first)
{
	double *const *of = move->samples + first;
	double *turn = of[POSE_TURN], *x = of[POSE_SCALE_X], *y = of[POSE_SCALE_Y];
	double shift = 0;
	bool is_other_form = false;
	for (size_t n = 1; n <= move->steps; n++) {
		double change = turn[n] + shift - turn[n - 1];
		if (x[n] * y[n] * x[n - 1] * y[n - 1] <= 0 && fabs(nearest_turn(change, 0, 360)) > 90) {
			is_other_form = !is_other_form;
			shift -= copysign(180, change);
			if (move_jumps(move, first + POSE_TURN, n - 1))
				jump_axes(pool, move, first, n - 1);
		}
		if (is_other_form)
			take_other_form(of, n, shift);
		else
			turn[n] += shift;
	}
}

/* A scale on the frame nearest to a move's start or end on which it is not 0. */
static double scale_near(const Move *move, size_t channel, bool at_end)
{
	double scale = 0;
	for (size_t n = 0; scale == 0 && n <= move->steps; n++)
		scale = move->samples[channel][at_end ? move->steps - n : n];
	return scale;
}

/* KB_CYCLE adds a move's changes to where the one before ended. In the other form, a growing scale
 * would be added to a negative one, and shrink it. */
static void follow_on(const Move *before, const Move *move, size_t first)
{
	size_t x = first + POSE_SCALE_X, y = first + POSE_SCALE_Y;
	if (scale_near(before, x, true) * scale_near(move, x, false) >= 0 ||
	    scale_near(before, y, true) * scale_near(move, y, false) >= 0)
		return;
	double *const *of = move->samples + first;
	double half_turn =
	    copysign(180, before->samples[first + POSE_TURN][before->steps] - of[POSE_TURN][0]);
	for (size_t n = 0; n <= move->steps; n++)
		take_other_form(of, n, half_turn);
}

/* To move a pivot, an animator changes the anchor and the position so that they cancel out. If only
 * one of them jumped, the layer would fly off between the two frames. */
static void settle_pivot(Pool *pool, const Move *move, size_t layer)
{
	static const PoseField fields[] = {POSE_X, POSE_Y, POSE_U, POSE_V};
	size_t first = layer * POSE_FIELDS;
	bool *const *flags = move->jumps + first;
	if (!flags[POSE_X] && !flags[POSE_Y] && !flags[POSE_U] && !flags[POSE_V])
		return;
	for (size_t n = 0; n < move->steps; n++) {
		bool jumps = false;
		for (size_t i = 0; i < COUNT_OF(fields); i++)
			jumps = jumps || move_jumps(move, first + fields[i], n);
		if (!jumps)
			continue;
		Pose from = sampled_pose(move, layer, n), to = sampled_pose(move, layer, n + 1);
		Sprite at = pose_sprite(&to);
		double du = to.of[POSE_U] - from.of[POSE_U], dv = to.of[POSE_V] - from.of[POSE_V];
		double dx = to.of[POSE_X] - from.of[POSE_X], dy = to.of[POSE_Y] - from.of[POSE_Y];
		double net_x = dx - at.a * du - at.c * dv, net_y = dy - at.b * du - at.d * dv;
		/* They cancel out if less than half of the position's change is left. */
		if (4 * (net_x * net_x + net_y * net_y) >= dx * dx + dy * dy)
			continue;
		for (size_t i = 0; i < COUNT_OF(fields); i++)
			move_add_jump(pool, move, first + fields[i], n);
	}
}

static void settle_opacity(const Move *move, size_t layer)
{
	size_t c = layer * POSE_FIELDS + POSE_OPACITY;
	bool draws = move->selection->presences[layer] == PRESENCE_DRAWN;
	for (size_t n = 0; n <= move->steps; n++)
		move->samples[c][n] = draws ? move->samples[c][n] / 100 : 0;
	if (!draws)
		move->jumps[c] = NULL;
}

/* Such a layer's turn and scales are the animator's own, and need no second guess. */
static bool is_as_keyed(const Rig *rig, const Move *move, size_t layer)
{
	const Instance *instance = move->selection->channels[layer * POSE_FIELDS].probe.instance;
	bool is_plain = !instance->is_projected && !instance->layer->transform_effects &&
	                !instance->layer->adjuster;
	return rig_has_bones(rig) && is_plain && (rig->layers[layer].parent || !instance->parent);
}

void settle_poses(const Baker *baker)
{
	const Motion *motion = baker->motion;
	for (size_t i = 0; i < motion->rig->count; i++) {
		const Move *before = NULL;
		for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
			if (move->selection->presences[i] == PRESENCE_NONE)
				continue;
			if (!is_as_keyed(motion->rig, move, i))
				settle_flips(baker->pool, move, i * POSE_FIELDS);
			if (before)
				follow_on(before, move, i * POSE_FIELDS);
			settle_pivot(baker->pool, move, i);
			settle_opacity(move, i);
			before = move;
		}
	}
}

static void hold_pose(const Move *move, size_t layer, const Pose *pose)
{
	for (PoseField f = 0; f < POSE_FIELDS; f++) {
		move->jumps[layer * POSE_FIELDS + f] = NULL;
		for (size_t n = 0; n <= move->steps; n++)
			move->samples[layer * POSE_FIELDS + f][n] = pose->of[f];
	}
}

/* In a move that lacks it, a layer is invisible, and stays where its first move starts it. */
void fill_in_layers(const Motion *motion)
{
	for (size_t i = 0; i < motion->rig->count; i++) {
		const Move *debut = motion->moves;
		while (debut->selection->presences[i] == PRESENCE_NONE)
			debut++;
		Pose pose = sampled_pose(debut, i, 0);
		pose.of[POSE_OPACITY] = 0;
		for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
			if (move->selection->presences[i] == PRESENCE_NONE)
				hold_pose(move, i, &pose);
	}
}
