#include "model/channel.h"

Channel channel_of(const Track *track, int component)
{
	return (Channel){.track = track,
	                 .component = component,
	                 .probe = track_probe(track),
	                 .is_held = track->world == WORLD_FRAME};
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
	const Track *track = channel->track;
	if (channel->is_default && track->type == TRACK_WORLD)
		return track->keyed;
	return track->point ? track->point : track;
}

static bool has_component(const Spec *spec, const Channel *channel)
{
	for (const char *letter = spec->letters; *letter; letter++)
		if (spec_component(channel->track, *letter) == channel->component)
			return true;
	return !spec->letters[0];
}

bool *channels_match(Pool *pool, const Channel *channels, size_t count, const Spec *spec,
                     const char *option, Diag *diag)
{
	bool *flags = POOL_NEW(pool, bool, count);
	const Track *found = NULL;
	Rank rank = RANKS;
	for (size_t c = 0; c < count; c++)
		if (channels[c].track->rank < rank && spec_matches(spec, channels[c].track))
			rank = channels[c].track->rank;
	for (size_t c = 0; c < count; c++) {
		const Channel *channel = &channels[c];
		const Track *owner = channel_owner(channel), *outline = channel->track->outline;
		if (outline && spec_matches(spec, outline))
			owner = outline;
		flags[c] = (spec_matches(spec, channel->track) || spec_matches(spec, owner)) &&
		           has_component(spec, channel) &&
		           (rank != RANK_MAIN || channel->track->rank == rank);
		if (flags[c] && found && found != owner && !spec->wild) {
			diag_report(diag, LEVEL_ERROR, NOWHERE,
			            "%s '%s' matches both %s and %s; give more of the path, or a * for all",
			            option, spec->text, address_spec(pool, found->path, WHOLE_ADDRESS),
			            address_spec(pool, owner->path, WHOLE_ADDRESS));
			return NULL;
		}
		found = flags[c] ? owner : found;
	}
	for (size_t c = 0; !found && c < count; c++) {
		flags[c] = str_same(channels[c].name, spec->text);
		if (flags[c])
			return flags;
	}
	if (found)
		return flags;
	diag_report(diag, LEVEL_ERROR, NOWHERE,
	            "%s '%s' matches no selected track; the channels are %s", option, spec->text,
	            channel_names(pool, channels, count));
	return NULL;
}

bool channels_match_all(Pool *pool, const Channel *channels, size_t count, const Spec *specs,
                        size_t spec_count, const char *option, bool *flags, Diag *diag)
{
	for (size_t i = 0; i < spec_count; i++) {
		const bool *matches = channels_match(pool, channels, count, &specs[i], option, diag);
		if (!matches)
			return false;
		for (size_t c = 0; c < count; c++)
			flags[c] |= matches[c];
	}
	return true;
}

const char *channel_names(Pool *pool, const Channel *channels, size_t count)
{
	NameList names = {0};
	for (size_t c = 0; c < count; c++)
		names_add(&names, channels[c].name);
	return names_text(pool, &names, "");
}
