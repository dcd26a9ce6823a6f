/* The edits that act on the whole picture. Only a layer with no parent takes them. */
#include "bake/rig/rig.h"
#include "base/trig.h"

static bool an_axis_jumps(const Move *move, size_t first, size_t step)
{
	bool jumps = move_jumps(move, first + POSE_TURN, step);
	for (PoseField p = POSE_SCALE_X; p <= POSE_SCALE_Y; p++)
		jumps |= move_jumps(move, first + p, step);
	return jumps;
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
	}
}

static void edit_position(const Baker *baker, const double *factors, size_t first)
{
	size_t x = first + POSE_X, y = first + POSE_Y;
	scale_and_shift(baker->motion, x, factors[X], 0);
	scale_and_shift(baker->motion, y, factors[Y], 0);
	if (baker->options->has_rotate)
		rotate_point(baker, x, y);
	scale_and_shift(baker->motion, x, 1, baker->options->offset[X]);
	scale_and_shift(baker->motion, y, 1, baker->options->offset[Y]);
}

static void edit_move(const Baker *baker, const double *factors, Move *move)
{
	Baker of_move = *baker;
	of_move.motion = &(Motion){.moves = move, .move_count = 1};
	for (size_t p = 0; p < move->selection->part_count; p++) {
		size_t first = p * POSE_FIELDS;
		if (baker->motion->rig->layers[move->selection->parts[p].layer].parent)
			continue;
		edit_layer(baker->options, factors, move->samples + first, move->steps);
		/* An uneven stretch mixes the turn into the scales and the shear. */
		for (size_t n = 0; fabs(factors[X]) != fabs(factors[Y]) && n < move->steps; n++)
			if (an_axis_jumps(move, first, n))
				jump_axes(baker->pool, move, first, n);
		edit_position(&of_move, factors, first);
	}
}

bool edit_picture(Baker *baker, Rig *rig)
{
	const BakeOptions *options = baker->options;
	Motion *motion = baker->motion;
	double factors[ARC_AXES];
	point_factors(options, factors);
	if (options->offset[Z] != 0 || (options->has_scale && options->scale[Z] != options->scale[X]))
		diag_note(baker->diag, NOWHERE,
		          "a rig is flat, so the third number of --%s does nothing; leave it out",
		          options->offset[Z] != 0 ? "offset" : "scale");
	if (factors[X] == 0 || factors[Y] == 0)
		return diag_error(baker->diag, NOWHERE,
		                  "a --scale of 0 would flatten the whole picture; give another");
	motion->y_up = factors[Y] < 0;
	rig->width *= fabs(factors[X]);
	rig->height *= fabs(factors[Y]);
	if (!isfinite(rig->width + rig->height))
		rig->width = rig->height = 0;
	for (size_t m = 0; m < motion->move_count; m++)
		edit_move(baker, factors, &motion->moves[m]);
	return true;
}
