/* The edits that make a move's end meet its start. */
#include "bake/baker.h"
#include "base/trig.h"

/* The first sample again. An angle takes the turn nearest to its last, so that a spin survives. */
static double closing_value(const double *samples, size_t steps, double turn)
{
	double turns = turn > 0 ? (samples[steps] - samples[0]) / turn : 0;
	/* Exactly half a turn is a swing, not a spin. */
	return samples[0] + turn * copysign(ceil(fabs(turns) - 0.5), turns);
}

/* The first sample outside the range that --map gave, or NULL. */
static const double *find_outside(const double *samples, size_t steps, Range mapped)
{
	double slack = (mapped.high - mapped.low) * 1e-9;
	for (size_t n = 0; n <= steps && mapped.low < mapped.high; n++)
		if (samples[n] < mapped.low - slack || samples[n] > mapped.high + slack)
			return &samples[n];
	return NULL;
}

/* A servo that --map has given less than a turn cannot spin, so it has to go back. */
static bool spin_leaves_range(const double *samples, size_t steps, const Channel *channel,
                              double end)
{
	Range mapped = channel->mapped;
	return mapped.high - mapped.low < channel->turn * (1 - 1e-9) && find_outside(&end, 0, mapped) &&
	       !find_outside(samples, steps, mapped);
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

/* Adds the same bump on both sides of a join, sized so that the two speeds meet. A jump
 * has none. */
static void blend_seam(const Move *move, const Move *next, size_t c, size_t frames)
{
	double *end = move->samples[c] + move->steps, *start = next->samples[c];
	double reach = min_of((double)frames + 1, min_of((double)move->steps, (double)next->steps) / 2);
	double size = ((start[1] - start[0]) - (end[0] - end[-1])) / 2 / bump(1, reach);
	if (move_jumps(move, c, move->steps - 1) || move_jumps(next, c, 0))
		return;
	for (size_t n = 1; n <= frames; n++) {
		start[n] -= size * bump((double)n, reach);
		*(end - n) -= size * bump((double)n, reach);
	}
}

/* Whether a channel changes only by jumps, as a sprite's number does. */
static bool only_jumps(const Move *move, size_t c)
{
	for (size_t n = 0; move->jumps[c] && n < move->steps; n++)
		if (!move->jumps[c][n] && move->samples[c][n] != move->samples[c][n + 1])
			return false;
	return move->jumps[c];
}

/* A teleporting position may well be meant to drift back, where a sprite's number is not. */
static void note_drift(Baker *baker, const Channel *channel, size_t *notes)
{
	if ((*notes)++ < MAX_LIKE_NOTES)
		diag_note(baker->diag, NOWHERE,
		          "%s changes only by jumps, and --loop close makes it drift between them; to keep "
		          "its values, use --loop wrap%s%s",
		          channel->name, channel->track->world ? "" : " or --hold ",
		          channel->track->world ? "" : channel->name);
}

/* A column such as "yaw (rad)" is a plain number, though it may be an angle that spins. */
static void note_lost_spin(Baker *baker, const Move *move, size_t c, size_t *notes)
{
	const Channel *channel = &baker->motion->channels[c];
	double first = move->samples[c][0], last = move->samples[c][move->steps];
	if (!channel->track->in_radians || channel->turn > 0 ||
	    channel->mapped.low < channel->mapped.high ||
	    fabs(last - first) <= 180 * RADIANS_PER_DEGREE || (*notes)++ >= MAX_LIKE_NOTES)
		return;
	diag_note(baker->diag, track_place(channel->track),
	          "%s is read as a plain number, so --loop takes it back from %g to %g; if it is an "
	          "angle that spins, add --unwrap %s",
	          channel->name, last, first, channel->name);
}

/* Makes a channel end where it starts, on sample `steps`, which may be a new one. */
static void close_channel(Baker *baker, const Move *move, size_t c, size_t steps, size_t *notes)
{
	const Channel *channel = &baker->motion->channels[c];
	double *samples = move->samples[c], end = closing_value(samples, move->steps, channel->turn);
	if (spin_leaves_range(samples, move->steps, channel, end)) {
		diag_note(baker->diag, NOWHERE,
		          "closing %s on its nearest whole turn would take it to %.6g, outside the "
		          "range of --map, so it goes back to %.6g instead; to keep the spin, map "
		          "a range of a whole turn",
		          channel->name, end, samples[0]);
		end = samples[0];
	}
	note_lost_spin(baker, move, c, notes);
	bool wraps = steps > move->steps, has_gap = end != samples[move->steps];
	bool is_stepped = only_jumps(move, c);
	bool jumps_back = channel->is_held || (is_stepped && (wraps || baker->motion->rig));
	if (has_gap && jumps_back)
		move_add_jump(baker->pool, move, c, steps - 1);
	else if (has_gap && is_stepped)
		note_drift(baker, channel, notes);
	if (!wraps && !jumps_back)
		close_gap(samples, steps, end);
	samples[steps] = end;
}

static void note_outside(Baker *baker, const Move *move, size_t c)
{
	const double *outside =
	    find_outside(move->samples[c], move->steps - 1, baker->motion->channels[c].mapped);
	if (outside)
		diag_note(
		    baker->diag, NOWHERE,
		    "joining the ends of %s takes it to %.6g at frame %zu, outside the range "
		    "of --map; bring its first and last keys closer, or use --loop wrap with no --seam",
		    baker->motion->channels[c].name, *outside, (size_t)(outside - move->samples[c]));
}

bool edit_loops(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	size_t moves = motion->move_count, channels = motion->channel_count;
	if (!joins_ends(options))
		return true;
	size_t notes = 0, columns = moves * channels;
	bool *was_inside = POOL_NEW(baker->pool, bool, columns);
	for (size_t m = 0; m < moves; m++) {
		Move *move = &motion->moves[m];
		size_t steps = move->steps + (options->loop == LOOP_WRAP);
		if (options->seam && (steps < 2 * options->seam || steps < 3))
			return diag_error(baker->diag, NOWHERE,
			                  "--seam %zu needs that many frames on each side, and %s has only %zu "
			                  "step%s; use a smaller --seam, or none",
			                  options->seam, move->name, steps, plural(steps));
		for (size_t c = 0; c < channels; c++) {
			was_inside[m * channels + c] =
			    !find_outside(move->samples[c], move->steps, baker->motion->channels[c].mapped);
			if (options->loop == LOOP_WRAP || options->loop == LOOP_CLOSE)
				close_channel(baker, move, c, steps, &notes);
		}
		move->steps = steps;
	}
	for (size_t m = 0; options->seam && m < moves; m++)
		for (size_t c = 0; c < channels; c++)
			if (!motion->channels[c].is_held)
				blend_seam(&motion->moves[m], &motion->moves[neighbour_move(baker, m, 1)], c,
				           options->seam);
	for (size_t i = 0; i < columns; i++)
		if (was_inside[i])
			note_outside(baker, &motion->moves[i / channels], i % channels);
	return true;
}
