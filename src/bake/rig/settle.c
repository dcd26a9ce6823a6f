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
static double scale_near(const double *scales, size_t steps, bool at_end)
{
	double scale = 0;
	for (size_t n = 0; scale == 0 && n <= steps; n++)
		scale = scales[at_end ? steps - n : n];
	return scale;
}

/* How a layer ended the latest move that has it; zeros before the first. */
typedef struct {
	double scale_x, scale_y, turn;
} Ending;

/* KB_CYCLE adds a move's changes to where the one before ended. In the other form, a growing scale
 * would be added to a negative one, and shrink it. */
static void follow_on(Ending *ending, double *const *of, size_t steps)
{
	const double *x = of[POSE_SCALE_X], *y = of[POSE_SCALE_Y];
	if (ending->scale_x * scale_near(x, steps, false) < 0 &&
	    ending->scale_y * scale_near(y, steps, false) < 0) {
		double half_turn = copysign(180, ending->turn - of[POSE_TURN][0]);
		for (size_t n = 0; n <= steps; n++)
			take_other_form(of, n, half_turn);
	}
	*ending =
	    (Ending){scale_near(x, steps, true), scale_near(y, steps, true), of[POSE_TURN][steps]};
}

/* To move a pivot, an animator changes the anchor and the position so that they cancel out. If only
 * one of them jumped, the layer would fly off between the two frames. */
static void settle_pivot(Pool *pool, const Move *move, size_t part)
{
	static const PoseField fields[] = {POSE_X, POSE_Y, POSE_U, POSE_V};
	size_t first = part * POSE_FIELDS;
	bool *const *flags = move->jumps + first;
	if (!flags[POSE_X] && !flags[POSE_Y] && !flags[POSE_U] && !flags[POSE_V])
		return;
	for (size_t n = 0; n < move->steps; n++) {
		bool jumps = false;
		for (size_t i = 0; i < COUNT_OF(fields); i++)
			jumps = jumps || move_jumps(move, first + fields[i], n);
		if (!jumps)
			continue;
		Pose from = sampled_pose(move, part, n), to = sampled_pose(move, part, n + 1);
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

static void settle_opacity(const Move *move, size_t part)
{
	size_t c = part * POSE_FIELDS + POSE_OPACITY;
	bool draws = move->selection->parts[part].draws;
	for (size_t n = 0; n <= move->steps; n++)
		move->samples[c][n] = draws ? move->samples[c][n] / 100 : 0;
	if (!draws)
		move->jumps[c] = NULL;
}

static void lay_on_parent(const Move *move, size_t first)
{
	Pose pose = pose_in_place(0);
	for (PoseField f = 0; f < POSE_FIELDS; f++) {
		if (f == POSE_OPACITY)
			continue;
		move->jumps[first + f] = NULL;
		for (size_t n = 0; n <= move->steps; n++)
			move->samples[first + f][n] = pose.of[f];
	}
}

/* Whether the layer's turn and scales are the animator's own keys, which settle_flips must not
 * change. */
static bool is_as_keyed(const Rig *rig, const RigLayer *layer, const Instance *instance)
{
	bool is_plain = !instance->is_projected && !instance->layer->transform_effects &&
	                !instance->layer->adjuster;
	return rig_has_bones(rig) && is_plain && (layer->parent || !instance->parent);
}

void settle_poses(const Baker *baker)
{
	const Motion *motion = baker->motion;
	Ending *endings = POOL_NEW(baker->pool, Ending, motion->rig->count);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		const Selection *selection = move->selection;
		for (size_t p = 0; p < selection->part_count; p++) {
			size_t i = selection->parts[p].layer, first = p * POSE_FIELDS;
			const RigLayer *layer = &motion->rig->layers[i];
			if (layer->is_copy)
				lay_on_parent(move, first);
			else if (!is_as_keyed(motion->rig, layer, selection->channels[first].probe.instance))
				settle_flips(baker->pool, move, first);
			follow_on(&endings[i], move->samples + first, move->steps);
			settle_pivot(baker->pool, move, p);
			settle_opacity(move, p);
		}
	}
}

/* For each field of each layer that some move lacks, samples that stay where its first move starts
 * it, but invisible. */
static double **hold_poses(Pool *pool, const Motion *motion)
{
	size_t *uses = POOL_NEW(pool, size_t, motion->rig->count), longest = 0;
	Pose *poses = POOL_NEW(pool, Pose, motion->rig->count);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		longest = move->steps > longest ? move->steps : longest;
		for (size_t p = 0; p < move->selection->part_count; p++)
			if (uses[move->selection->parts[p].layer]++ == 0)
				poses[move->selection->parts[p].layer] = sampled_pose(move, p, 0);
	}
	double **held = POOL_NEW(pool, double *, motion->channel_count);
	for (size_t c = 0; c < motion->channel_count; c++) {
		if (uses[c / POSE_FIELDS] == motion->move_count)
			continue;
		held[c] = POOL_NEW(pool, double, longest + 1);
		for (size_t n = 0; c % POSE_FIELDS != POSE_OPACITY && n <= longest; n++)
			held[c][n] = poses[c / POSE_FIELDS].of[c % POSE_FIELDS];
	}
	return held;
}

void fill_in_layers(Pool *pool, const Motion *motion)
{
	size_t count = motion->channel_count;
	double *const *held = hold_poses(pool, motion);
	for (Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		double **samples = pool_resize(pool, NULL, count, sizeof *samples);
		bool **jumps = pool_resize(pool, NULL, count, sizeof *jumps);
		for (size_t c = 0; c < count; c++) {
			samples[c] = held[c];
			jumps[c] = NULL;
		}
		for (size_t own = 0; own < move->selection->part_count * POSE_FIELDS; own++) {
			size_t c =
			    move->selection->parts[own / POSE_FIELDS].layer * POSE_FIELDS + own % POSE_FIELDS;
			samples[c] = move->samples[own];
			jumps[c] = move->jumps[own];
		}
		move->samples = samples;
		move->jumps = jumps;
	}
}
