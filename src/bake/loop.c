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

/* Spreads the gap from step `from`, which may lie between two samples, to the end. */
static void close_gap(double *samples, double from, size_t steps, double end)
{
	double gap = end - samples[steps];
	for (size_t n = (size_t)from + 1; n < steps; n++)
		samples[n] += gap * ((double)n - from) / ((double)steps - from);
}

/* 0 at the loop point, leaving it with a slope, and coming to rest at `reach`. */
static double bump(double distance, double reach)
{
	double left = 1 - distance / reach;
	return left > 0 ? distance * left * left : 0;
}

/* Adds the same bump on both sides of a join, sized so that the two speeds meet. A jump has no
 * speed, so a join beside one is left alone. */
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

/* The channels that closing has changed in one way that may surprise. */
typedef struct {
	NameList names;
	const Channel *latest;
} Surprise;

typedef struct {
	Surprise drifting, turned_back, unspun;
} Surprises;

/* A channel is closed in every move before the next channel is. */
static void add_once(Surprise *surprise, const Channel *channel)
{
	if (surprise->latest != channel)
		names_add(&surprise->names, channel->name);
	surprise->latest = channel;
}

/* A column such as "yaw (rad)" is a plain number, though it may be an angle that spins. */
static bool may_lose_spin(const Channel *channel, double change)
{
	return channel->track->in_radians && channel->turn == 0 &&
	       channel->mapped.low == channel->mapped.high && fabs(change) > 180 * RADIANS_PER_DEGREE;
}

/* Makes a channel end where it starts. */
static void close_channel(Baker *baker, const Move *move, size_t c, Surprises *surprises)
{
	const Channel *channel = &baker->motion->channels[c];
	const Grid *grid = &move->grid;
	size_t steps = move->steps;
	double *samples = move->samples[c], end = closing_value(samples, steps, channel->turn);
	if (spin_leaves_range(samples, steps, channel, end)) {
		add_once(&surprises->turned_back, channel);
		end = samples[0];
	}
	if (may_lose_spin(channel, samples[steps] - samples[0]))
		add_once(&surprises->unspun, channel);
	bool wraps = baker->options->loop == LOOP_WRAP, has_gap = end != samples[steps];
	bool is_stepped = only_jumps(move, c);
	bool jumps_back = channel->is_held || (is_stepped && (wraps || baker->motion->rig));
	if (has_gap && jumps_back)
		move_add_jump(baker->pool, move, c, steps - 1);
	else if (has_gap && is_stepped)
		add_once(&surprises->drifting, channel);
	if (!jumps_back)
		close_gap(samples, wraps ? (grid->last - grid->first) * grid->den / grid->num : 0, steps,
		          end);
	samples[steps] = end;
}

static void report_surprises(const Baker *baker, const Surprises *surprises)
{
	Pool *pool = baker->pool;
	/* A teleporting position may well be meant to drift back, where a sprite's number is not. */
	if (surprises->drifting.names.count)
		diag_note(baker->diag, NOWHERE,
		          "--loop close makes %s drift between jumps; to keep the values, use --loop wrap, "
		          "or --hold on a keyed track",
		          names_text(pool, &surprises->drifting.names, ""));
	if (surprises->turned_back.names.count)
		diag_note(baker->diag, NOWHERE,
		          "the nearest whole turn is outside the range of --map, so --loop takes %s back "
		          "instead; to keep the spin, map a range of a whole turn",
		          names_text(pool, &surprises->turned_back.names, ""));
	if (surprises->unspun.names.count)
		diag_warn(baker->diag, NOWHERE,
		          "--loop takes %s back to the start, as a plain number; for an angle that spins, "
		          "add --unwrap %s",
		          names_text(pool, &surprises->unspun.names, ""), surprises->unspun.names.names[0]);
}

static bool note_outside(Baker *baker, const Move *move, size_t c)
{
	const double *outside =
	    find_outside(move->samples[c], move->steps - 1, baker->motion->channels[c].mapped);
	if (outside)
		diag_note(
		    baker->diag, NOWHERE,
		    "joining the ends of %s takes it to %.6g at frame %zu, outside the range "
		    "of --map; bring its first and last keys closer, or use --loop wrap with no --seam",
		    baker->motion->channels[c].name, *outside, (size_t)(outside - move->samples[c]));
	return outside;
}

bool edit_loops(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	size_t moves = motion->move_count, channels = motion->channel_count;
	if (!joins_ends(options))
		return true;
	size_t columns = moves * channels;
	Surprises surprises = {0};
	bool *was_inside = POOL_NEW(baker->pool, bool, columns);
	for (size_t m = 0; m < moves; m++) {
		const Move *move = &motion->moves[m];
		size_t steps = move->steps;
		if (options->seam && (steps < 2 * options->seam || steps < 3))
			return diag_error(baker->diag, NOWHERE,
			                  "--seam %zu needs that many frames on each side, and %s has only %zu "
			                  "step%s; use a smaller --seam, or none",
			                  options->seam, move->name, steps, plural(steps));
	}
	for (size_t c = 0; c < channels; c++) {
		for (size_t m = 0; m < moves; m++) {
			const Move *move = &motion->moves[m];
			was_inside[m * channels + c] =
			    !find_outside(move->samples[c], move->steps, motion->channels[c].mapped);
			if (options->loop == LOOP_WRAP || options->loop == LOOP_CLOSE)
				close_channel(baker, move, c, &surprises);
		}
	}
	report_surprises(baker, &surprises);
	for (size_t m = 0; options->seam && m < moves; m++)
		for (size_t c = 0; c < channels; c++)
			if (!motion->channels[c].is_held)
				blend_seam(&motion->moves[m], &motion->moves[neighbour_move(baker, m, 1)], c,
				           options->seam);
	for (size_t i = 0; i < columns; i++)
		if (was_inside[i] && note_outside(baker, &motion->moves[i / channels], i % channels))
			break;
	return true;
}
