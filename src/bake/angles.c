/* Angles that wrap, as a compass does from 359 to 0. */
#include "bake/baker.h"

#define RADIANS_PER_TURN 6.283185307179586

static const Series *values_of(const Channel *channel)
{
	return &channel_keys(channel)->values[channel_slot(channel)];
}

static double step_to(const Series *values, size_t i)
{
	return series_at(values, i) - series_at(values, i - 1);
}

/* The first key that seems to have wrapped, or 0. The values stay within one turn, and this key
 * jumps by most of one. A spin from 0 to 350 does too, so there must also be a small step beside
 * it, or no time for a spin. Any number can jump, so one that is not known to be an angle must
 * keep its direction through the jump. */
static size_t find_wrap(const Channel *channel, double turn, bool is_angle)
{
	const Keys *keys = channel_keys(channel);
	const Series *values = values_of(channel);
	size_t found = 0;
	for (size_t i = 0; i < keys->count; i++) {
		double value = series_at(values, i), step = i ? step_to(values, i) : 0;
		if (value > turn * 1.0001 || value < -turn * 0.5001 || fabs(step) > turn)
			return 0;
		if (found || fabs(step) < 0.75 * turn || fabs(step) == turn)
			continue;
		double short_way = step - copysign(turn, step);
		double before = i > 1 ? step_to(values, i - 1) : (double)NAN,
		       after = i + 1 < keys->count ? step_to(values, i + 1) : (double)NAN;
		bool runs_on = (before / short_way > 0.3 && before / short_way < 3) ||
		               (after / short_way > 0.3 && after / short_way < 3);
		bool is_sudden = keys_frame(keys, i) - keys_frame(keys, i - 1) <= 1 + SNAP_FRAMES;
		if (runs_on || (is_angle && (is_sudden ||
		                             (value != 0 && value != step && fabs(short_way) < turn / 24))))
			found = i;
	}
	return found;
}

/* A joint's angles may be called elbow_x, elbow_y and elbow_z, like a point. Only an angle stays
 * within 180 either way, and leaps from one end of that to the other. */
static bool may_be_joint(const Channel *channel)
{
	const Track *track = channel->track;
	if (track->kind != KIND_POINT || !track->source->facts.has_columns)
		return false;
	Range range = RANGE_EMPTY;
	for (size_t i = 0; i < channel_keys(channel)->count && range.high <= 180 && range.low >= -180;
	     i++)
		range_add(&range, series_at(values_of(channel), i));
	return range.high <= 180 && range.low >= -180 && range.high - range.low >= 270;
}

/* A key at which a channel of text seems to wrap, and the size of its turn. */
typedef struct {
	size_t key; /* 0 if there is none */
	double turn;
} Wrap;

static Wrap wrap_of(const Channel *channel)
{
	const Track *track = channel->track;
	bool is_angle = channel->turn > 0 || track->in_radians;
	if (track->source->facts.has_easing || channel->guess.hold ||
	    !(is_angle || track->kind == KIND_PLAIN || may_be_joint(channel)))
		return (Wrap){0};
	double turn = track->in_radians ? RADIANS_PER_TURN : 360;
	size_t i = find_wrap(channel, turn, is_angle);
	/* Radians with no unit, as in 3.1, -3.1. A count such as 4, 5, 0 jumps by less. */
	if (!i && track->source->facts.has_columns) {
		size_t small = find_wrap(channel, RADIANS_PER_TURN, false);
		if (small && fabs(step_to(values_of(channel), small)) > RADIANS_PER_TURN * 0.92)
			return (Wrap){small, RADIANS_PER_TURN};
	}
	if (!i && is_angle)
		i = keys_first_wrap(channel_keys(channel), channel_slot(channel), turn);
	return (Wrap){i, turn};
}

/* `others` counts the other channels that wrap. */
static void note_wrap(const Baker *baker, const Channel *channel, size_t others)
{
	const Keys *keys = channel_keys(channel);
	size_t i = wrap_of(channel).key;
	diag_note(
	    baker->diag, track_place(channel->track),
	    "%s %s from %g to %g at frame %.10g%s; if it is an angle that wraps, add --unwrap %s",
	    channel->name,
	    keys_wrap_at(keys, channel_slot(channel), i, keys->turn) ? "jumps"
	                                                             : "goes the long way round",
	    series_at(values_of(channel), i - 1), series_at(values_of(channel), i), keys_frame(keys, i),
	    others ? pool_printf(baker->pool, " (and likewise %zu more)", others) : "", channel->name);
}

/* Returns whether the channel seems to wrap. The scene has marked the keys of layers. */
static bool mark_wraps(Pool *pool, const Selection *selection, size_t c)
{
	Wrap wrap = wrap_of(&selection->channels[c]);
	if (wrap.key) {
		Keys *keys = own_keys(pool, selection, c);
		keys->wraps |= 1U << channel_slot(&selection->channels[c]);
		keys->turn = wrap.turn;
	}
	return wrap.key;
}

/* A column with no unit that wraps within 2 pi can only be in radians. */
static void unwrap(Pool *pool, const Selection *selection, size_t c)
{
	Channel *channel = &selection->channels[c];
	bool in_radians = channel->track->in_radians || (channel->track->source->facts.has_columns &&
	                                                 find_wrap(channel, RADIANS_PER_TURN, false));
	channel->turn = in_radians ? RADIANS_PER_TURN : 360;
	keys_unwrap(pool, own_keys(pool, selection, c), channel_slot(channel), channel->turn);
}

static double turn_of(Kind kind)
{
	if (kind == KIND_RADIANS)
		return RADIANS_PER_TURN;
	return kind_is_angle(kind) ? 360 : 0;
}

bool unwrap_angles(const Baker *baker, const Selections *selections)
{
	const Selection *first = selections->items;
	bool *wraps = POOL_NEW(baker->pool, bool, first->count);
	const Channel *example = NULL;
	size_t wrapping = 0;
	if (!channels_match_all(baker->pool, first->channels, first->count, baker->options->unwraps,
	                        baker->options->unwrap_count, "--unwrap", wraps, baker->diag))
		return false;
	for (size_t c = 0; c < first->count; c++) {
		const Channel *wrapped = NULL;
		double turn = 0;
		for (const Selection *selection = first; selection < first + selections->count;
		     selection++) {
			selection->channels[c].turn = turn_of(first->channels[c].track->kind);
			if (wraps[c])
				unwrap(baker->pool, selection, c);
			else if (mark_wraps(baker->pool, selection, c))
				wrapped = &selection->channels[c];
			if (!selection->channels[c].is_lacking)
				turn = selection->channels[c].turn;
		}
		/* A table's channel has one unit: that of the last source that has the track. */
		for (size_t s = 0; s < selections->count; s++)
			first[s].channels[c].turn = turn;
		example = example ? example : wrapped;
		wrapping += wrapped != NULL;
	}
	if (example)
		note_wrap(baker, example, wrapping - 1);
	return true;
}
