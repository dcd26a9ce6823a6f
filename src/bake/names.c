/* Names each channel by the shortest end of its path that no other selected track shares. */
#include "bake/baker.h"
#include "base/unicode.h"

#include <string.h>

enum { MAX_PART_BYTES = 120 };

typedef struct {
	const Track *track;
	const Path *rest; /* the parts not yet in `end` */
	const char *end, *name, *key;
	size_t parts;
	bool is_ascii;
} Naming;

static void lengthen(Pool *pool, Naming *naming)
{
	const char *part = naming->rest->name;
	for (const char *c = part; *c && c < part + MAX_PART_BYTES; c++)
		naming->is_ascii = naming->is_ascii && !(*c & 0x80);
	naming->end = str_slug(pool, pool_printf(pool, "%.*s %s", MAX_PART_BYTES, part, naming->end));
	naming->rest = path_up(naming->rest);
	naming->parts++;
}

static void name_tracks(Pool *pool, Naming *namings, size_t count)
{
	for (size_t unnamed = count; unnamed;) {
		Map uses = {.pool = pool};
		for (Naming *naming = namings; naming < namings + count; naming++) {
			if (naming->rest && !naming->name)
				lengthen(pool, naming);
			++*map_slot(&uses, NULL, naming->end);
		}
		for (Naming *naming = namings; naming < namings + count; naming++) {
			bool is_unique = map_get(&uses, NULL, naming->end) == 1;
			if (naming->name || (!is_unique && naming->rest))
				continue;
			/* Names in other scripts can differ in nothing that an identifier keeps. */
			bool is_usable = str_has_letter(naming->end) && (is_unique || naming->is_ascii);
			naming->name =
			    is_usable ? naming->end : pool_printf(pool, "track_%zu", naming->track->number);
			naming->key =
			    is_usable ? naming->end
			              : unicode_key(pool, path_text(pool, naming->track->path, naming->parts));
			unnamed--;
		}
		map_drop(&uses);
	}
}

static const char *with_letter(Pool *pool, const char *name, const Channel *channel)
{
	return channel_letter(channel) ? pool_printf(pool, "%s_%c", name, channel_letter(channel))
	                               : name;
}

bool name_channels(Baker *baker, const Selection *selection)
{
	Pool *pool = baker->pool;
	Map owners = {.pool = pool}, taken = {.pool = pool};
	Naming *namings = POOL_NEW(pool, Naming, selection->count);
	size_t count = 0;
	for (size_t c = 0; c < selection->count; c++) {
		const Track *owner = channel_owner(&selection->channels[c]);
		size_t *number = map_slot(&owners, owner, "");
		if (!*number) {
			namings[count++] =
			    (Naming){.track = owner, .rest = owner->path, .end = "", .is_ascii = true};
			*number = count;
		}
	}
	name_tracks(pool, namings, count);
	for (size_t c = 0; c < selection->count; c++) {
		Channel *channel = &selection->channels[c];
		const Naming *naming = &namings[map_get(&owners, channel_owner(channel), "") - 1];
		channel->name = with_letter(pool, naming->name, channel);
		channel->key = with_letter(pool, naming->key, channel);
		size_t *twin = map_slot(&taken, NULL, channel->name);
		const Track *other = *twin ? selection->channels[*twin - 1].track : NULL;
		if (other && channel_owner(&selection->channels[*twin - 1]) == channel_owner(channel))
			return diag_error(baker->diag, track_place(other),
			                  "%s is selected twice; remove one --select", channel->name);
		if (other)
			return diag_error(
			    baker->diag, track_place(channel->track),
			    "%s and %s would both be the channel %s; rename one, or select only one",
			    track_label(pool, other), track_label(pool, channel->track), channel->name);
		*twin = c + 1;
	}
	map_drop(&owners);
	map_drop(&taken);
	return true;
}
