/* The edits that make a move's end meet its start. */
#include "bake/baker.h"

/* The first sample again. An angle takes the turn nearest to its last, so that a spin survives. */
static double closing_value(const double *samples, size_t steps, double turn)
{
	double turns = turn > 0 ? (samples[steps] - samples[0]) / turn : 0;
	/* Exactly half a turn is a swing, not a spin. */
	return samples[0] + turn * copysign(ceil(fabs(turns) - 0.5), turns);
}

/* The first sample outside the range that --map gave, or NULL. */
static const double *find_outside(const double *samples, size_t steps, const Angle *angle)
{
	double slack = (angle->high - angle->low) * 1e-9;
	for (size_t n = 0; n <= steps && angle->low < angle->high; n++)
		if (samples[n] < angle->low - slack || samples[n] > angle->high + slack)
			return &samples[n];
	return NULL;
}

/* A servo that --map has given less than a turn cannot spin, so it has to go back. */
static bool spin_leaves_range(const double *samples, size_t steps, const Angle *angle, double end)
{
	return angle->high - angle->low < angle->turn * (1 - 1e-9) && find_outside(&end, 0, angle) &&
	       !find_outside(samples, steps, angle);
}

static void close_gap(double *samples, size_t steps, double end)
{
	double gap = end - samples[steps];
	for (size_t n = 1; n < steps; n++)
		samples[n] += gap * (double)n / (double)steps;
}

/* 0 at the loop point, leaving it with a slope, and coming to rest at `reach`. */
static double bump(double distance, double reach)
{
	double left = 1 - distance / reach;
	return left > 0 ? distance * left * left : 0;
}

/* Adds the same bump on both sides of the loop point, sized so that the two speeds meet. */
static void blend_seam(double *samples, size_t steps, size_t frames)
{
	double reach = min_of((double)frames + 1, (double)steps / 2);
	double jump = (samples[1] - samples[0]) - (samples[steps] - samples[steps - 1]);
	double size = jump / 2 / bump(1, reach);
	for (size_t n = 1; n <= frames; n++) {
		samples[n] -= size * bump((double)n, reach);
		samples[steps - n] -= size * bump((double)n, reach);
	}
}

bool edit_loops(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	for (Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		size_t steps = move->steps + (options->loop == LOOP_WRAP);
		if (options->seam && (steps < 2 * options->seam || steps < 3))
			return diag_error(baker->diag, NOWHERE,
			                  "--seam %zu needs that many frames on each side, and %s has only %zu "
			                  "step%s; use a smaller --seam, or none",
			                  options->seam, move->name, steps, plural(steps));
		for (size_t c = 0; c < motion->channel_count; c++) {
			double *samples = move->samples[c],
			       end = closing_value(samples, move->steps, baker->angles[c].turn);
			if (options->loop && spin_leaves_range(samples, move->steps, &baker->angles[c], end)) {
				diag_note(baker->diag, NOWHERE,
				          "closing %s on its nearest whole turn would take it to %.6g, outside the "
				          "range of --map, so it goes back to %.6g instead; to keep the spin, map "
				          "a range of a whole turn",
				          motion->channels[c].name, end, samples[0]);
				end = samples[0];
			}
			bool holds = motion->channels[c].track->kind == KIND_SWITCH;
			bool was_inside = !find_outside(samples, move->steps, &baker->angles[c]);
			if (options->loop == LOOP_CLOSE && !holds)
				close_gap(samples, steps, end);
			if (options->loop)
				samples[steps] = end;
			if (options->seam && !holds)
				blend_seam(samples, steps, options->seam);
			const double *outside =
			    was_inside && steps ? find_outside(samples, steps - 1, &baker->angles[c]) : NULL;
			if (outside)
				diag_note(baker->diag, NOWHERE,
				          "joining the ends of %s takes it to %.6g at frame %zu, outside the range "
				          "of --map; bring its first and last keys closer, or use --loop wrap with "
				          "no --seam",
				          motion->channels[c].name, *outside, (size_t)(outside - samples));
		}
		move->steps = steps;
	}
	return true;
}
