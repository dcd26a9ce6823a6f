/* Where a channel keeps its value until the next frame, and then jumps. */
#include "bake/baker.h"
#include "scene/depends.h"

/* A component jumps if this much of its step happens in an instant. */
#define JUMP_SHARE 0.1
#define NOISE 1e-9

enum { MAX_BREAKS_IN_A_STEP = 8 };

static void hold(const Property *property, int component)
{
	int part = 0;
	while (component >= property->parts[part]->components)
		component -= property->parts[part++]->components;
	property->parts[part]->held |= 1U << component;
}

bool hold_tracks(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Motion *motion = baker->motion;
	bool *flags = POOL_NEW(baker->pool, bool, motion->channel_count);
	if (!motion_match_all(baker->pool, motion, options->holds, options->hold_count, "--hold", flags,
	                      baker->diag))
		return false;
	for (size_t c = 0; c < motion->channel_count; c++) {
		motion->channels[c].is_held = flags[c] || motion->channels[c].track->kind == KIND_SWITCH;
		for (size_t s = 0; flags[c] && s < baker->selection_count; s++) {
			const Channel *channel = &baker->selections[s].channels[c];
			if (channel->track->world)
				return diag_error(baker->diag, track_place(channel->track),
				                  "--hold needs keys, and %s has none of its own; select %s "
				                  "instead, or make hold keys in After Effects",
				                  track_label(baker->pool, channel->track),
				                  track_label(baker->pool, channel->track->keyed));
			hold(channel->track->property, channel->component);
		}
	}
	return true;
}

/* How far each component changes from one frame to another. */
static void measure(Pool *pool, const Track *track, double from, double to, double *change)
{
	double start[MAX_COMPONENTS] = {0};
	WorldState state = {0};
	world_value(pool, track, from, &state, start);
	world_value(pool, track, to, &state, change);
	for (int c = 0; c < track_components(track); c++)
		change[c] = fabs(change[c] - start[c]);
}

/* Narrows `from` and `to` to the first instant between them at which a value may break. Keys mostly
 * lie on frames, so the end of the step is tried first. */
static void find_break(Pool *pool, const Track *track, double *from, double *to)
{
	double just_before = *to - JUST_BEFORE_FRAMES;
	if (just_before > *from && !world_breaks(pool, track, *from, just_before))
		*from = just_before;
	while (*to - *from > 2 * JUST_BEFORE_FRAMES) {
		double middle = (*from + *to) / 2;
		if (middle == *from || middle == *to)
			return;
		*(world_breaks(pool, track, *from, middle) ? to : from) = middle;
	}
}

/* A parent's hold key may move a layer's x and leave its y smooth, so the value itself decides.
 * Returns a bit for each component. */
static unsigned layer_jumps(Pool *pool, const Track *track, double from, double to)
{
	double in_step[MAX_COMPONENTS] = {0}, instant[MAX_COMPONENTS] = {0};
	unsigned jumps = 0;
	for (int i = 0; i < MAX_BREAKS_IN_A_STEP && from < to && world_breaks(pool, track, from, to);
	     i++) {
		double end = to;
		if (i == 0)
			measure(pool, track, from, to, in_step);
		find_break(pool, track, &from, &end);
		measure(pool, track, from, end, instant);
		for (int c = 0; c < track_components(track); c++)
			jumps |= (unsigned)(instant[c] > JUMP_SHARE * in_step[c] + NOISE) << c;
		from = end;
	}
	return jumps;
}

static unsigned keyed_jumps(const Track *track, const Guess *guess, double from, double to)
{
	unsigned jumps = 0;
	for (int c = 0; c < track_components(track); c++)
		jumps |= (unsigned)property_jumps(track->property, guess, c, from, to) << c;
	return jumps;
}

void find_jumps(Baker *baker, const Cut *cut, const Move *move)
{
	const Selection *selection = cut->selection;
	const Channel *channels = selection->channels;
	for (size_t first = 0; first < selection->count; first++) {
		const Track *track = channels[first].track;
		Guess guess = guess_for(baker->options, track);
		if (!starts_track(channels, first) ||
		    !(track->instance ? world_may_jump(track) : property_may_jump(track->property, &guess)))
			continue;
		double ratio = grid_ratio(&cut->grid, track);
		for (size_t n = 0; n < move->steps; n++) {
			double from = frame_snap(ratio * grid_frame(&cut->grid, n)),
			       to = frame_snap(ratio * grid_frame(&cut->grid, n + 1));
			unsigned jumps = track->instance ? layer_jumps(baker->pool, track, from, to)
			                                 : keyed_jumps(track, &guess, from, to);
			for (size_t c = first; jumps && c < selection->count && channels[c].track == track; c++)
				if (jumps >> channels[c].component & 1)
					move_add_jump(baker->pool, move, c, n);
		}
	}
}
