/* A track that only some moves have, such as the flash of a hit. */
#include "base/unicode.h"
#include "model/limits.h"
#include "select/selector.h"

/* Channels of two sources are the same if they have the same identity. For a SPEC with no star,
 * that leaves out the layer's name, which may differ between the sources. */
static const char *identity_of(const Selector *selector, const Channel *channel)
{
	Pool *pool = selector->pool;
	size_t parts = selector->options->selects[channel->spec].wild ? WHOLE_ADDRESS : 1;
	const char *path = address_spec(pool, channel_owner(channel)->path, parts);
	return pool_printf(pool, "%zu %d %s", channel->spec, channel_letter(channel),
	                   unicode_key(pool, path));
}

/* A still track that belongs to `source`, and otherwise looks like `track` to the later stages. */
static const Track *stand_in(Pool *pool, const Track *track, const Source *source)
{
	Property *property = POOL_NEW(pool, Property, 1);
	*property = property_of(keys_still(pool, track_components(track), (double[MAX_COMPONENTS]){0}));
	Track *own = POOL_NEW(pool, Track, 1);
	*own = *track;
	own->type = TRACK_TEXT;
	own->source = source;
	own->property = property;
	own->instance = NULL;
	own->world = WORLD_NONE;
	own->rows = NULL;
	return own;
}

static void fill_in(const Selector *selector, Selection *selection, const Selection *all,
                    const Map *places)
{
	Channel *channels = POOL_NEW(selector->pool, Channel, all->count);
	for (size_t c = 0; c < selection->count; c++) {
		const Channel *own = &selection->channels[c];
		channels[map_get(places, NULL, identity_of(selector, own)) - 1] = *own;
	}
	for (size_t c = 0; c < all->count; c++) {
		const Channel *shared = &all->channels[c];
		if (!channels[c].track) {
			bool goes_on = !starts_track(all->channels, c) && channels[c - 1].is_lacking;
			const Track *track = goes_on
			                         ? channels[c - 1].track
			                         : stand_in(selector->pool, shared->track, selection->source);
			channels[c] = channel_of(track, shared->component);
			channels[c].is_lacking = true;
			channels[c].is_optional = shared->is_optional;
		}
		channels[c].name = shared->name;
		channels[c].key = shared->key;
	}
	selection->channels = channels;
	selection->count = all->count;
}

bool share_channels(Selector *selector, const Selections *selections)
{
	Pool *pool = selector->pool;
	Selection all = {.source = selections->items->source};
	Map places = {.pool = pool};
	size_t *next = POOL_NEW(pool, size_t, selections->count);
	for (size_t spec = 0; spec < selector->options->select_count; spec++) {
		for (size_t s = 0; s < selections->count; s++) {
			const Selection *selection = &selections->items[s];
			for (; next[s] < selection->count && selection->channels[next[s]].spec == spec;
			     next[s]++) {
				const Channel *channel = &selection->channels[next[s]];
				size_t *place = map_slot(&places, NULL, identity_of(selector, channel));
				if (*place)
					continue;
				POOL_APPEND(pool, all.channels, all.count, *channel);
				*place = all.count;
			}
		}
	}
	if (all.count > LIMIT_CHANNELS)
		return refuse_channel_count(selector, &all);
	if (!name_channels(selector, &all))
		return false;
	for (size_t s = 0; s < selections->count; s++)
		fill_in(selector, &selections->items[s], &all, &places);
	return true;
}
