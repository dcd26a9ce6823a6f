#include "model/motion.h"

#include "base/trig.h"

#include <string.h>

enum { NAMES_SHOWN = 12 };

void move_add_jump(Pool *pool, const Move *move, size_t channel, size_t step)
{
	if (!move->jumps[channel])
		move->jumps[channel] = POOL_NEW(pool, bool, move->steps + 1);
	move->jumps[channel][step] = true;
}

void motion_rotate_jumps(Pool *pool, const Motion *motion, size_t x, size_t y, double degrees)
{
	if (sin_degrees(degrees) == 0)
		return;
	bool swaps = cos_degrees(degrees) == 0;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		bool *of_x = move->jumps[x];
		if (swaps) {
			move->jumps[x] = move->jumps[y];
			move->jumps[y] = of_x;
		} else if (of_x || move->jumps[y]) {
			for (size_t n = 0; n < move->steps; n++)
				if (move_jumps(move, x, n) != move_jumps(move, y, n))
					move_add_jump(pool, move, move_jumps(move, x, n) ? y : x, n);
		}
	}
}

double move_value(const Move *move, size_t channel, double step)
{
	size_t n = (size_t)step;
	const double *samples = move->samples[channel];
	if (n >= move->steps)
		return samples[move->steps];
	if (move_jumps(move, channel, n))
		return samples[n];
	return samples[n] + (samples[n + 1] - samples[n]) * (step - (double)n);
}

char channel_letter(const Channel *channel)
{
	return channel->track->letters[channel->component];
}

int channel_axis(const Channel *channel)
{
	char letter = channel_letter(channel);
	return kind_is_point(channel->track->kind) && letter >= 'x' ? letter - 'x' : -1;
}

const Track *channel_owner(const Channel *channel)
{
	return channel->track->point ? channel->track->point : channel->track;
}

size_t *motion_owners(Pool *pool, const Motion *motion)
{
	size_t *owners = POOL_NEW(pool, size_t, motion->channel_count);
	Map firsts = {.pool = pool};
	for (size_t c = 0; c < motion->channel_count; c++) {
		size_t *first = map_slot(&firsts, channel_owner(&motion->channels[c]), "");
		if (!*first)
			*first = c + 1;
		owners[c] = *first - 1;
	}
	map_drop(&firsts);
	return owners;
}

size_t motion_sibling(const Motion *motion, size_t channel, int axis)
{
	const Track *owner = channel_owner(&motion->channels[channel]);
	for (size_t c = 0; c < motion->channel_count; c++)
		if (channel_owner(&motion->channels[c]) == owner &&
		    channel_axis(&motion->channels[c]) == axis)
			return c;
	return NO_CHANNEL;
}

static bool has_component(const Spec *spec, const Channel *channel)
{
	for (const char *letter = spec->letters; *letter; letter++)
		if (spec_component(channel->track, *letter) == channel->component)
			return true;
	return !spec->letters[0];
}

bool *motion_match(Pool *pool, const Motion *motion, const Spec *spec, const char *option,
                   Diag *diag)
{
	bool *flags = POOL_NEW(pool, bool, motion->channel_count);
	const Track *found = NULL;
	Rank rank = RANKS;
	for (size_t c = 0; c < motion->channel_count; c++)
		if (motion->channels[c].track->rank < rank && spec_matches(spec, motion->channels[c].track))
			rank = motion->channels[c].track->rank;
	for (size_t c = 0; c < motion->channel_count; c++) {
		const Channel *channel = &motion->channels[c];
		const Track *owner = channel_owner(channel);
		flags[c] = (spec_matches(spec, channel->track) || spec_matches(spec, owner)) &&
		           has_component(spec, channel) &&
		           (rank != RANK_MAIN || channel->track->rank == rank);
		if (flags[c] && found && found != owner && !spec->wild) {
			diag_report(diag, LEVEL_ERROR, NOWHERE,
			            "%s '%s' matches both %s and %s; give more of the path, or a * for all",
			            option, spec->text, path_spec(pool, found->path, PATH_WHOLE),
			            path_spec(pool, owner->path, PATH_WHOLE));
			return NULL;
		}
		found = flags[c] ? owner : found;
	}
	for (size_t c = 0; !found && c < motion->channel_count; c++)
		if ((flags[c] = str_same(motion->channels[c].name, spec->text)))
			return flags;
	if (found)
		return flags;
	diag_report(diag, LEVEL_ERROR, NOWHERE,
	            "%s '%s' matches no selected track; the channels are %s", option, spec->text,
	            channel_names(pool, motion->channels, motion->channel_count));
	return NULL;
}

bool motion_match_all(Pool *pool, const Motion *motion, const Spec *specs, size_t count,
                      const char *option, bool *flags, Diag *diag)
{
	for (size_t i = 0; i < count; i++) {
		const bool *matches = motion_match(pool, motion, &specs[i], option, diag);
		if (!matches)
			return false;
		for (size_t c = 0; c < motion->channel_count; c++)
			flags[c] |= matches[c];
	}
	return true;
}

const char *channel_names(Pool *pool, const Channel *channels, size_t count)
{
	Buffer text = {.pool = pool};
	for (size_t c = 0; c < count && c < NAMES_SHOWN; c++)
		buffer_printf(&text, "%s%s", c ? ", " : "", channels[c].name);
	if (count > NAMES_SHOWN)
		buffer_printf(&text, " and %zu more", count - NAMES_SHOWN);
	return buffer_text(&text);
}

const char *motion_frame(Pool *pool, const Motion *motion, const Move *move, size_t frame)
{
	return motion->named ? pool_printf(pool, "frame %zu of %s", frame, move->name)
	                     : pool_printf(pool, "frame %zu", frame);
}
