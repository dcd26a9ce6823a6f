/* Turns a rig's samples into its fields, and applies the edits that act on the whole picture. */
#include "bake/rig/rig.h"
#include "base/trig.h"

/* A layer's turn, scales and shear jump together in a step, or not at all. */
static void jump_axes(Pool *pool, const Move *move, size_t first, size_t step)
{
	move_add_jump(pool, move, first + POSE_TURN, step);
	for (PoseField p = POSE_SCALE_X; p <= POSE_SCALE_Y; p++)
		move_add_jump(pool, move, first + p, step);
}

static bool an_axis_jumps(const Move *move, size_t first, size_t step)
{
	bool jumps = move_jumps(move, first + POSE_TURN, step);
	for (PoseField p = POSE_SCALE_X; p <= POSE_SCALE_Y; p++)
		jumps |= move_jumps(move, first + p, step);
	return jumps;
}

/* Adding half a turn and negating both scales and the shear leaves a layer's picture the same.
 * Where a parent flips, take the form that turns less. Otherwise the layer would spin round between
 * two frames, or end a lap in another form than it began in. */
static void settle_mirrors(Pool *pool, const Move *move, size_t first)
{
	double *const *fields = move->samples + first;
	double *turn = fields[POSE_TURN], *x = fields[POSE_SCALE_X], *y = fields[POSE_SCALE_Y];
	double sign = 1, shift = 0;
	for (size_t n = 1; n <= move->steps; n++) {
		double change = turn[n] + shift - turn[n - 1];
		if (x[n] * y[n] * x[n - 1] * y[n - 1] <= 0 && fabs(nearest_turn(change, 0, 360)) > 90) {
			sign = -sign;
			shift -= copysign(180, change);
			if (move_jumps(move, first + POSE_TURN, n - 1))
				jump_axes(pool, move, first, n - 1);
		}
		turn[n] += shift;
		for (PoseField p = POSE_SCALE_X; p <= POSE_SCALE_Y; p++)
			fields[p][n] *= sign;
	}
}

/* `factors` scale and flip the picture. The turn follows the layer's x axis. */
static void stretch(double *const *fields, size_t n, const double *factors)
{
	double turn = fields[POSE_TURN][n], sine = sin_degrees(turn), cosine = cos_degrees(turn);
	double x = factors[X] * cosine, y = factors[Y] * sine, length = sqrt(x * x + y * y);
	double area = factors[X] * factors[Y],
	       near = copysign(1, area) * turn + (factors[X] < 0 ? 180 : 0);
	double slant = (factors[Y] * factors[Y] - factors[X] * factors[X]) * sine * cosine;
	fields[POSE_TURN][n] = nearest_turn(atan2_degrees(y, x), near, 360);
	fields[POSE_SCALE_X][n] *= length;
	fields[POSE_SHEAR][n] *= length;
	if (length > 0)
		fields[POSE_SHEAR][n] += fields[POSE_SCALE_Y][n] * slant / length;
	fields[POSE_SCALE_Y][n] *= length > 0 ? area / length : 0;
}

static void edit_layer(const BakeOptions *options, const double *factors, double *const *fields,
                       size_t steps)
{
	for (size_t n = 0; n <= steps; n++) {
		if (factors[X] != 1 || factors[Y] != 1)
			stretch(fields, n, factors);
		fields[POSE_TURN][n] += options->rotate;
		fields[POSE_OPACITY][n] /= 100;
	}
}

static void edit_place(const Baker *baker, const double *factors, size_t first)
{
	size_t x = first + POSE_X, y = first + POSE_Y;
	scale_and_shift(baker->motion, x, factors[X], 0);
	scale_and_shift(baker->motion, y, factors[Y], 0);
	if (baker->options->has_rotate)
		rotate_point(baker, x, y);
	scale_and_shift(baker->motion, x, 1, baker->options->offset[X]);
	scale_and_shift(baker->motion, y, 1, baker->options->offset[Y]);
}

static void note_idle_z(const Baker *baker)
{
	const BakeOptions *options = baker->options;
	if (options->offset[Z] != 0)
		diag_note(baker->diag, NOWHERE,
		          "a rig is flat, so the third number of --offset does nothing; leave it out");
	if (options->has_scale && options->scale[Z] != options->scale[X])
		diag_note(baker->diag, NOWHERE,
		          "a rig is flat, so the third number of --scale does nothing; leave it out");
}

/* In a move that lacks it, a layer is invisible, and stays where another move starts it. */
static void hide_layer(const Baker *baker, size_t layer)
{
	const Move *moves = baker->motion->moves;
	size_t shown = 0;
	while (moves[shown].selection->lacks[layer])
		shown++;
	for (size_t m = 0; m < baker->motion->move_count; m++) {
		for (PoseField p = 0; p < POSE_FIELDS && moves[m].selection->lacks[layer]; p++) {
			size_t c = layer * POSE_FIELDS + p;
			moves[m].jumps[c] = NULL;
			for (size_t n = 0; n <= moves[m].steps; n++)
				moves[m].samples[c][n] = p == POSE_OPACITY ? 0 : moves[shown].samples[c][0];
		}
	}
}

bool edit_picture(Baker *baker)
{
	const BakeOptions *options = baker->options;
	Motion *motion = baker->motion;
	double factors[ARC_AXES];
	point_factors(options, factors);
	note_idle_z(baker);
	if (factors[X] == 0 || factors[Y] == 0)
		return diag_error(baker->diag, NOWHERE,
		                  "a --scale of 0 would flatten the whole picture; give another");
	motion->y_up = factors[Y] < 0;
	for (size_t first = 0; first < motion->channel_count; first += POSE_FIELDS) {
		for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
			settle_mirrors(baker->pool, move, first);
			edit_layer(options, factors, move->samples + first, move->steps);
			/* An uneven stretch mixes the turn into the scales and the shear. */
			for (size_t n = 0; fabs(factors[X]) != fabs(factors[Y]) && n < move->steps; n++)
				if (an_axis_jumps(move, first, n))
					jump_axes(baker->pool, move, first, n);
		}
		edit_place(baker, factors, first);
		hide_layer(baker, first / POSE_FIELDS);
	}
	return true;
}
