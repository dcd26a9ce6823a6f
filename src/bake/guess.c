/* Clipboard text and CSV do not say how a value gets between keys. --ease, --path and --hold do. */
#include "bake/baker.h"

static Guess guess_for(const BakeOptions *options, const Track *track)
{
	bool curved = options->path == PATH_CURVED ||
	              (options->path == PATH_DEFAULT && track->source->facts.lost_easing);
	return (Guess){.hold = options->hold || track->kind == KIND_SWITCH,
	               .curved = curved && kind_is_point(track->kind),
	               .ease = options->ease};
}

static bool check_targets(const Baker *baker, const Selections *selections)
{
	const BakeOptions *options = baker->options;
	bool any = false, any_point = false;
	for (size_t s = 0; s < selections->count; s++) {
		const Selection *selection = &selections->items[s];
		for (size_t c = 0; c < selection->count; c++) {
			const Track *track = selection->channels[c].track;
			if (track->source->facts.has_easing)
				continue;
			any = true;
			any_point = any_point || kind_is_point(track->kind);
		}
	}
	if (!any && (options->has_ease || options->path))
		return diag_error(baker->diag, NOWHERE,
		                  "%s has nothing to act on, since the keys of a project or a Lottie carry "
		                  "their own easing and tangents; leave it out",
		                  options->has_ease ? "--ease" : "--path");
	if (!any_point && options->path)
		return diag_error(baker->diag, NOWHERE,
		                  "--path has nothing to act on, since no point is selected; leave it out");
	return true;
}

Keys *own_keys(Pool *pool, const Selection *selection, size_t c)
{
	Channel *channels = selection->channels;
	Property *copy = POOL_NEW(pool, Property, 1);
	*copy = *channels[c].probe.property;
	int lane = property_lane(copy, channels[c].component);
	Keys *keys = keys_copy(pool, copy->lanes[lane]);
	copy->lanes[lane] = keys;
	while (!starts_track(channels, c))
		c--;
	do
		channels[c++].probe.property = copy;
	while (c < selection->count && !starts_track(channels, c));
	return keys;
}

static bool hold(const Baker *baker, const Selection *selection, size_t c)
{
	Channel *channel = &selection->channels[c];
	const Track *track = channel->track;
	if (track->world == WORLD_FRAME)
		return true;
	if (track->type == TRACK_WORLD)
		return diag_error(baker->diag, track_place(track),
		                  "--hold needs keys, and %s has none of its own; select %s "
		                  "instead, or make hold keys in After Effects",
		                  track_label(baker->pool, track), track_label(baker->pool, track->keyed));
	own_keys(baker->pool, selection, c)->held |= 1U << channel_slot(channel);
	channel->is_held = true;
	return true;
}

bool guess_between_keys(const Baker *baker, const Selections *selections)
{
	const BakeOptions *options = baker->options;
	const Selection *first = selections->items;
	bool *holds = POOL_NEW(baker->pool, bool, first->count);
	if (!channels_match_all(baker->pool, first->channels, first->count, options->holds,
	                        options->hold_count, "--hold", holds, baker->diag))
		return false;
	for (const Selection *selection = first; selection < first + selections->count; selection++) {
		for (size_t c = 0; c < selection->count; c++) {
			Channel *channel = &selection->channels[c];
			channel->guess = guess_for(options, channel->track);
			channel->is_held |= channel->track->kind == KIND_SWITCH;
			if (holds[c] && !hold(baker, selection, c))
				return false;
		}
	}
	return check_targets(baker, selections);
}
