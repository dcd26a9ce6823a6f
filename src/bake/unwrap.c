/* Angles that wrap, as a compass does from 359 to 0. */
#include "bake/baker.h"

#define RADIANS_PER_TURN 6.283185307179586

/* One component of a track, as it is keyed. */
typedef struct {
	Keys *keys;
	int component;
} Keyed;

static Keyed keyed_of(const Track *track, int component)
{
	const Property *property = (track->world ? track->keyed : track)->property;
	bool is_split = property->part_count > 1;
	return (Keyed){property->parts[is_split ? component : 0], is_split ? 0 : component};
}

static double step_to(Keyed keyed, size_t i)
{
	const Series *values = &keyed.keys->values[keyed.component];
	return series_at(values, i) - series_at(values, i - 1);
}

/* The first key that seems to have wrapped, or 0. The values stay within one turn, and this key
 * jumps by most of one. A spin from 0 to 350 does too, so there must also be a small step beside
 * it, or no time for a spin. Any number can jump, so one that is not known to be an angle must
 * keep its direction through the jump. */
static size_t find_wrap(Keyed keyed, double turn, bool is_angle)
{
	const Keys *keys = keyed.keys;
	const Series *values = &keys->values[keyed.component];
	size_t found = 0;
	for (size_t i = 0; i < keys->count; i++) {
		double value = series_at(values, i), step = i ? step_to(keyed, i) : 0;
		if (value > turn * 1.0001 || value < -turn * 0.5001 || fabs(step) > turn)
			return 0;
		if (found || fabs(step) < 0.75 * turn || fabs(step) == turn)
			continue;
		double short_way = step - copysign(turn, step);
		double before = i > 1 ? step_to(keyed, i - 1) : (double)NAN,
		       after = i + 1 < keys->count ? step_to(keyed, i + 1) : (double)NAN;
		bool runs_on = (before / short_way > 0.3 && before / short_way < 3) ||
		               (after / short_way > 0.3 && after / short_way < 3);
		bool is_sudden = keys_frame(keys, i) - keys_frame(keys, i - 1) <= 1 + SNAP_FRAMES;
		if (runs_on || (is_angle && (is_sudden ||
		                             (value != 0 && value != step && fabs(short_way) < turn / 24))))
			found = i;
	}
	return found;
}

static bool note_wrap(Baker *baker, const Channel *channel, double turn)
{
	const Track *track = channel->track;
	bool is_angle = turn > 0 || track->in_radians;
	if (track->source->facts.has_easing || guess_for(baker->options, track).hold ||
	    !(is_angle || track->kind == KIND_PLAIN))
		return false;
	Keyed keyed = keyed_of(track, channel->component);
	size_t i = find_wrap(keyed, track->in_radians ? RADIANS_PER_TURN : 360, is_angle);
	/* Radians with no unit, as in 3.1, -3.1. A count such as 4, 5, 0 jumps by less. */
	if (!i && track->source->facts.has_columns) {
		i = find_wrap(keyed, RADIANS_PER_TURN, false);
		i = i && fabs(step_to(keyed, i)) > RADIANS_PER_TURN * 0.92 ? i : 0;
	}
	const Series *values = &keyed.keys->values[keyed.component];
	if (i)
		diag_note(baker->diag, track_place(track),
		          "%s goes from %g to %g at frame %.10g, and is read as going the long way round; "
		          "if it wraps, give --unwrap %s",
		          channel->name, series_at(values, i - 1), series_at(values, i),
		          keys_frame(keyed.keys, i), channel->name);
	return i;
}

/* A column with no unit that wraps within 2 pi can only be in radians. */
static double unwrap(Baker *baker, Track *track, int component)
{
	Keyed keyed = keyed_of(track, component);
	bool in_radians = track->in_radians || (track->source->facts.has_columns &&
	                                        find_wrap(keyed, RADIANS_PER_TURN, false));
	double turn = in_radians ? RADIANS_PER_TURN : 360;
	keys_unwrap(baker->pool, keyed.keys, keyed.component, turn);
	return turn;
}

bool unwrap_angles(Baker *baker)
{
	const Motion *motion = baker->motion;
	bool *wraps = POOL_NEW(baker->pool, bool, motion->channel_count);
	size_t notes = 0;
	baker->angles = POOL_NEW(baker->pool, Angle, motion->channel_count);
	if (!motion_match_all(baker->pool, motion, baker->options->unwraps,
	                      baker->options->unwrap_count, "--unwrap", wraps, baker->diag))
		return false;
	for (size_t c = 0; c < motion->channel_count; c++) {
		Kind kind = motion->channels[c].track->kind;
		double *turn = &baker->angles[c].turn;
		*turn = kind_is_angle(kind) ? 360 : kind == KIND_RADIANS ? RADIANS_PER_TURN : 0;
		for (size_t s = 0; s < baker->selection_count; s++) {
			const Channel *channel = &baker->selections[s].channels[c];
			if (wraps[c]) {
				*turn =
				    unwrap(baker, track_to_change(&baker->selections[s], c), channel->component);
			} else if (notes < MAX_LIKE_NOTES && note_wrap(baker, channel, *turn)) {
				notes++;
				break;
			}
		}
	}
	return true;
}
