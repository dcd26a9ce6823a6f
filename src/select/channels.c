/* Makes the channels the same for every source. */
#include "model/limits.h"
#include "select/selector.h"

#include <string.h>

static bool may_be_dropped(const Selector *selector, const Channel *channel)
{
	return channel->is_optional || (!selector->options->select_count && is_optional_z(channel));
}

/* The keys of the channels that some move needs. Every move then keeps those. */
static Map find_needed(Selector *selector, const Selections *selections)
{
	Map needed = {.pool = selector->pool};
	for (size_t s = 0; s < selections->count; s++) {
		const Channel *channels = selections->items[s].channels;
		bool is_needed = false;
		for (size_t c = 0; c < selections->items[s].count; c++) {
			if (channels[c].is_lacking || map_get(&needed, NULL, channels[c].key))
				continue;
			if (!may_be_dropped(selector, &channels[c]))
				is_needed = true;
			else if (!channels[c].is_optional)
				is_needed = z_moves(selector, channels[c].track);
			else if (starts_track(channels, c))
				is_needed = changes_in_play(selector, channels[c].track, FULL_LOOK);
			if (is_needed)
				map_add(&needed, NULL, channels[c].key);
		}
	}
	return needed;
}

/* A game that reads a table of points three numbers at a time would go astray at one with two. */
static void note_lost_z(Selector *selector, const Selection *selection, const Map *needed)
{
	enum { LONGEST_PINS = 120 };
	Pool *pool = selector->pool;
	NameList flat = {0};
	size_t deep = 0;
	for (size_t c = 0; c < selection->count; c++) {
		const Channel *channel = &selection->channels[c];
		const Track *track = channel->track;
		if (!is_optional_z(channel) || track->kind != KIND_POINT ||
		    !track->source->facts.has_columns)
			continue;
		if (map_get(needed, NULL, channel->key))
			deep++;
		else
			names_add(&flat, track_label(pool, track));
	}
	if (!flat.count || !deep)
		return;
	const char *pins = flat.count + deep == selection->source->track_count
	                       ? "--select '*:xyz'"
	                       : pinning_options(pool, selection);
	const char *remedy = ", --select the points with :xyz after their names";
	if (strlen(pins) <= LONGEST_PINS)
		remedy = pool_printf(pool, ":%s", diag_command(selector->diag, "", pins));
	diag_note(selector->diag, (Place){.file = selection->source->file},
	          "the z of %s never changes and is left out, though other points keep theirs; to keep "
	          "it%s",
	          names_text(pool, &flat, ""), remedy);
}

static void drop_still_channels(Selector *selector, const Selections *selections)
{
	Map needed = find_needed(selector, selections);
	if (!selector->options->select_count)
		note_lost_z(selector, selections->items, &needed);
	for (size_t s = 0; s < selections->count; s++) {
		Selection *selection = &selections->items[s];
		size_t kept = 0;
		for (size_t c = 0; c < selection->count; c++) {
			const Channel *channel = &selection->channels[c];
			if (map_get(&needed, NULL, channel->key))
				selection->channels[kept++] = *channel;
			else if (channel->is_optional)
				POOL_APPEND(selector->pool, selection->dropped, selection->dropped_count, *channel);
		}
		selection->count = kept;
	}
}

/* The keys of the channels that one selection has and the other lacks. */
static const char *extra_channels(Pool *pool, const Selection *selection, const Selection *other)
{
	Map shared = {.pool = pool};
	NameList extra = {0};
	for (size_t c = 0; c < other->count; c++)
		map_add(&shared, NULL, other->channels[c].key);
	for (size_t c = 0; c < selection->count; c++)
		if (!map_get(&shared, NULL, selection->channels[c].key))
			names_add(&extra, selection->channels[c].key);
	return names_text(pool, &extra, "");
}

static const char *remedy_for(const Selector *selector, const Selection *selection)
{
	if (selector->options->per_layer)
		return "--select the layers by name, or one track of each, as in '*/Position'";
	return selection->source->layer_count
	           ? "--select a layer, or take whole pictures with --bones"
	           : "choose tracks with --select, or put the files side by side with --join";
}

static bool refuse_to_mix(Selector *selector, const Selection *later, const Selection *first)
{
	bool has_more = *extra_channels(selector->pool, later, first);
	const Selection *more = has_more ? later : first, *less = has_more ? first : later;
	return diag_error(
	    selector->diag, (Place){.file = later->source->file},
	    "%s gives the channels %s, and %s does not; all moves need the same ones, so %s",
	    diag_name(selector->diag, more->source->name), extra_channels(selector->pool, more, less),
	    diag_name(selector->diag, less->source->name), remedy_for(selector, later));
}

/* Puts a later input's channels in the order of the first's. */
static bool align(Selector *selector, Selection *selection, const Selection *first,
                  const Map *places)
{
	Channel *aligned = POOL_NEW(selector->pool, Channel, first->count);
	bool same = selection->count == first->count;
	for (size_t c = 0; same && c < selection->count; c++) {
		size_t place = map_get(places, NULL, selection->channels[c].key);
		same = place > 0;
		if (same)
			aligned[place - 1] = selection->channels[c];
	}
	if (!same)
		return refuse_to_mix(selector, selection, first);
	selection->channels = aligned;
	return true;
}

/* Whether each SPEC gives channels of the same names in every source. */
static bool are_alike(Pool *pool, const Selections *selections)
{
	const Selection *first = selections->items;
	Map specs = {.pool = pool};
	for (size_t c = 0; c < first->count; c++)
		*map_slot(&specs, NULL, first->channels[c].key) = first->channels[c].spec + 1;
	for (const Selection *other = first + 1; other < first + selections->count; other++) {
		if (other->count != first->count)
			return false;
		for (size_t c = 0; c < other->count; c++)
			if (map_get(&specs, NULL, other->channels[c].key) != other->channels[c].spec + 1)
				return false;
	}
	return true;
}

bool select_tracks(Selector *selector, Selections *selections)
{
	const Sources *sources = &selector->sources;
	bool by_default = selections->is_by_default;
	for (size_t s = 0; s < sources->count; s++) {
		Selection whole = {.source = sources->items[s]};
		if (!(by_default ? select_by_default(selector, &whole) : select_by_specs(selector, &whole)))
			return false;
		if (!selector->options->per_layer)
			POOL_APPEND(selector->pool, selections->items, selections->count, whole);
		else if (!split_by_layer(selector, &whole, selections))
			return false;
	}
	const SelectOptions *options = selector->options;
	for (size_t i = 0; i < options->select_count; i++)
		if (!selector->is_matched[i])
			return refuse_spec(selector->pool, sources->items[0], &options->selects[i],
			                   selector->diag);
	Selection *first = selections->items;
	for (size_t s = 0; s < selections->count; s++)
		if (!name_channels(selector, &first[s]))
			return false;
	if (!by_default && !options->per_layer && !are_alike(selector->pool, selections) &&
	    !share_channels(selector, selections))
		return false;
	drop_still_channels(selector, selections);
	if (first->count > LIMIT_CHANNELS)
		return refuse_channel_count(selector, first);
	Map places = {.pool = selector->pool};
	for (size_t c = 0; c < first->count; c++)
		*map_slot(&places, NULL, first->channels[c].key) = c + 1;
	for (size_t s = 1; s < selections->count; s++)
		if (!align(selector, &first[s], first, &places))
			return false;
	if (by_default && selector->diag->strict)
		warn_of_layout(selector, selections);
	return true;
}
