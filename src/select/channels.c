/* Which components of the chosen tracks become channels, the same for every source. */
#include "model/limits.h"
#include "select/selector.h"

#include <string.h>

static Place place_of(const Source *source)
{
	return (Place){.file = source->file};
}

static bool too_many_channels(Selector *selector, const Selection *selection)
{
	return diag_error(selector->diag, place_of(selection->source),
	                  "more channels than the limit of %d; choose fewer with --select",
	                  LIMIT_CHANNELS);
}

bool add_channel(Selector *selector, Selection *selection, const Track *track, int component)
{
	/* Every z that is still may yet be dropped. */
	if (selection->count >= 2 * (size_t)LIMIT_CHANNELS)
		return too_many_channels(selector, selection);
	POOL_APPEND(selector->pool, selection->channels, selection->count,
	            channel_of(track, component));
	return true;
}

static bool is_planar(const Track *track)
{
	return kind_is_point(track->kind) || track->is_planar;
}

/* The z of a point or Scale that also has an x or y; else -1. */
static int optional_z(const Track *track)
{
	const char *z = strchr(track->letters, 'z');
	bool is_flat = is_planar(track) || track->kind == KIND_SCALE;
	return is_flat && z && z > track->letters ? (int)(z - track->letters) : -1;
}

bool is_optional_z(const Channel *channel)
{
	return channel->component == optional_z(channel->track);
}

bool z_moves(Selector *selector, const Track *track)
{
	(void)selector;
	return is_planar(track) && optional_z(track) >= 0 &&
	       property_changes(track->property, optional_z(track));
}

bool select_track(Selector *selector, Selection *selection, const Track *track, bool with_z)
{
	with_z = with_z && is_planar(track);
	for (int c = 0; c < track_components(track); c++)
		if ((with_z || c != optional_z(track)) && !add_channel(selector, selection, track, c))
			return false;
	return true;
}

/* A z stays in every move if it moves in any, so that the moves agree. */
static void drop_still_z(Selector *selector, const Selections *selections)
{
	Map moving = {.pool = selector->pool};
	Selection *end = selections->items + selections->count;
	for (const Selection *selection = selections->items; selection < end; selection++)
		for (const Channel *channel = selection->channels;
		     channel < selection->channels + selection->count; channel++)
			if (is_optional_z(channel) && z_moves(selector, channel->track))
				*map_slot(&moving, NULL, channel->key) = 1;
	for (Selection *selection = selections->items; selection < end; selection++) {
		size_t kept = 0;
		for (const Channel *channel = selection->channels;
		     channel < selection->channels + selection->count; channel++)
			if (!is_optional_z(channel) || map_get(&moving, NULL, channel->key))
				selection->channels[kept++] = *channel;
		selection->count = kept;
	}
}

static const char *keys_of(Pool *pool, const Selection *selection)
{
	Channel *keyed = POOL_NEW(pool, Channel, selection->count);
	for (size_t c = 0; c < selection->count; c++)
		keyed[c].name = selection->channels[c].key;
	return channel_names(pool, keyed, selection->count);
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
		return diag_error(
		    selector->diag, place_of(selection->source),
		    "%s gives the channels %s, but %s gives %s; moves must "
		    "agree, so choose with --select, or put the files side by side with --join",
		    selection->source->name, keys_of(selector->pool, selection), first->source->name,
		    keys_of(selector->pool, first));
	selection->channels = aligned;
	return true;
}

bool select_tracks(Selector *selector, const Sources *sources, Selections *selections)
{
	bool by_default = selector->options->select_count == 0;
	Selection *first = POOL_NEW(selector->pool, Selection, sources->count);
	*selections = (Selections){.items = first, .count = sources->count};
	for (size_t s = 0; s < sources->count; s++) {
		first[s].source = sources->items[s];
		bool ok = by_default ? select_by_default(selector, &first[s])
		                     : select_by_specs(selector, &first[s]);
		if (!ok || !name_channels(selector, &first[s]))
			return false;
	}
	if (by_default)
		drop_still_z(selector, selections);
	if (first->count > LIMIT_CHANNELS)
		return too_many_channels(selector, first);
	Map places = {.pool = selector->pool};
	for (size_t c = 0; c < first->count; c++)
		*map_slot(&places, NULL, first->channels[c].key) = c + 1;
	for (size_t s = 1; s < sources->count; s++)
		if (!align(selector, &first[s], first, &places))
			return false;
	if (by_default)
		warn_of_layout(selector, first);
	return true;
}
