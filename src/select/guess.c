/* Clipboard text and CSV do not say how a value gets between keys. --ease, --path and --hold do. */
#include "select/selector.h"

static Guess guess_for(const SelectOptions *options, const Track *track)
{
	bool curved = options->path == PATH_CURVED ||
	              (options->path == PATH_DEFAULT && track->source->facts.lost_easing);
	return (Guess){.hold = options->hold || track->kind == KIND_SWITCH,
	               .curved = curved && kind_is_point(track->kind),
	               .ease = options->ease};
}

static bool is_mostly_guessed(const Track *track)
{
	const Property *property = track->property;
	for (int c = 0; c < track_components(track) && track->kind != KIND_SWITCH; c++)
		if (keys_are_sparse(property->lanes[property_lane(property, c)]) &&
		    property_changes(property, c))
			return true;
	return false;
}

static bool check_guesses(Selector *selector, const Selections *selections)
{
	const SelectOptions *options = selector->options;
	const Track *sparse = NULL, *by_rows = NULL;
	bool any = false, any_point = false;
	for (size_t s = 0; s < selections->count; s++) {
		const Selection *selection = &selections->items[s];
		for (size_t c = 0; c < selection->count; c++) {
			const Track *track = selection->channels[c].track;
			if (!starts_track(selection->channels, c) || track->source->facts.has_easing)
				continue;
			if (!sparse && track->source->facts.lost_easing && !selection->channels[c].is_held &&
			    is_mostly_guessed(track))
				sparse = track;
			by_rows = track->source->rate_by_rows ? track : by_rows;
			any = true;
			any_point = any_point || kind_is_point(track->kind);
		}
	}
	if (!any && (options->has_ease || options->path))
		return diag_error(selector->diag, NOWHERE,
		                  "%s has nothing to act on, since the keys of a project or a Lottie carry "
		                  "their own easing and tangents; leave it out",
		                  options->has_ease ? "--ease" : "--path");
	if (!any_point && options->path)
		return diag_error(selector->diag, NOWHERE,
		                  "--path has nothing to act on, since no point is selected; leave it out");
	if (sparse && !options->has_ease)
		diag_warn(
		    selector->diag, track_place(sparse),
		    "copied keys carry no easing, so linear is a guess for %s; give keybake the saved "
		    "project (.aep), or choose with --ease (easy is Easy Ease)",
		    track_label(selector->pool, sparse));
	if (by_rows && (!ease_is_linear(&options->ease) || options->path == PATH_CURVED))
		diag_warn(selector->diag, track_place(by_rows),
		          "the times are evenly spaced, so each row is one frame at %g fps "
		          "and is not eased or curved; if the rows are keys, give --source-fps",
		          rate_fps(by_rows->source->rate));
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

static bool hold(Selector *selector, const Selection *selection, size_t c)
{
	Channel *channel = &selection->channels[c];
	const Track *track = channel->track;
	if (track->type == TRACK_WORLD)
		return diag_error(selector->diag, track_place(track),
		                  "--hold needs keys, and %s has none of its own; select %s "
		                  "instead, or make hold keys in After Effects",
		                  track_label(selector->pool, track),
		                  track_label(selector->pool, track->keyed));
	own_keys(selector->pool, selection, c)->held |=
	    1U << property_place(track->property, channel->component);
	channel->is_held = true;
	return true;
}

bool guess_between_keys(Selector *selector, const Selections *selections)
{
	const SelectOptions *options = selector->options;
	const Selection *first = selections->items;
	bool *holds = POOL_NEW(selector->pool, bool, first->count);
	if (!channels_match_all(selector->pool, first->channels, first->count, options->holds,
	                        options->hold_count, "--hold", holds, selector->diag))
		return false;
	for (const Selection *selection = first; selection < first + selections->count; selection++) {
		for (size_t c = 0; c < selection->count; c++) {
			Channel *channel = &selection->channels[c];
			channel->guess = guess_for(options, channel->track);
			channel->is_held |= channel->track->kind == KIND_SWITCH;
			if (holds[c] && !hold(selector, selection, c))
				return false;
		}
	}
	return check_guesses(selector, selections);
}
