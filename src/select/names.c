/* Names each channel by the shortest end of its path that no other selected track shares. */
#include "base/distinct.h"
#include "base/slug.h"
#include "base/unicode.h"
#include "select/selector.h"

#include <string.h>

enum { MAX_PART_BYTES = 120 };

typedef struct {
	const Track *track;
	const Address *rest; /* the parts not yet in `end` */
	const char *end, *name, *key;
	char letters[MAX_COMPONENTS + 1]; /* of its selected channels */
	size_t parts;
	bool is_ascii;
} Naming;

static void lengthen(Pool *pool, Naming *naming)
{
	const char *part = naming->rest->name;
	for (const char *c = part; *c && c < part + MAX_PART_BYTES; c++)
		naming->is_ascii = naming->is_ascii && !(*c & 0x80);
	naming->end = str_slug(pool, pool_printf(pool, "%.*s %s", MAX_PART_BYTES, part, naming->end));
	naming->rest = address_up(naming->rest);
	naming->parts++;
}

static void name_tracks(Pool *pool, Naming *namings, size_t count)
{
	for (size_t unnamed = count; unnamed;) {
		Map uses = {.pool = pool};
		for (Naming *naming = namings; naming < namings + count; naming++) {
			if (naming->rest && !naming->name)
				lengthen(pool, naming);
			map_add(&uses, NULL, naming->end);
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
			    is_usable
			        ? naming->end
			        : unicode_key(pool, address_text(pool, naming->track->path, naming->parts));
			unnamed--;
		}
		map_drop(&uses);
	}
}

static const char *with_letter(Pool *pool, const char *name, char letter)
{
	return letter ? pool_printf(pool, "%s_%c", name, letter) : name;
}

/* Takes the names of all the track's selected channels, unless one is taken already. */
static bool claim(Pool *pool, Map *taken, const Naming *naming, const char *name)
{
	for (int pass = 0; pass < 2; pass++) {
		const char *letter = naming->letters;
		do {
			const char *channel = with_letter(pool, name, *letter);
			if (pass)
				map_add(taken, NULL, channel);
			else if (map_get(taken, NULL, channel))
				return false;
		} while (*letter && *++letter);
	}
	return true;
}

/* "white #2" and "white 2" make the same identifier, so the later one gets a number. That is done
 * last, so that it cannot take the name of a third track. */
static void make_distinct(Pool *pool, Naming *namings, size_t count)
{
	Map taken = {.pool = pool}, offers = {.pool = pool};
	bool *clashes = POOL_NEW(pool, bool, count);
	for (size_t i = 0; i < count; i++)
		clashes[i] = !claim(pool, &taken, &namings[i], namings[i].name);
	for (size_t i = 0; i < count; i++) {
		for (const char *base = namings[i].name; clashes[i];) {
			namings[i].name = namings[i].key = distinct_offer(&offers, NULL, base, "_");
			clashes[i] = !claim(pool, &taken, &namings[i], namings[i].name);
		}
	}
}

bool name_channels(Selector *selector, const Selection *selection)
{
	Pool *pool = selector->pool;
	Pairs by_owner = {.pool = pool};
	Map taken = {.pool = pool};
	Naming *namings = POOL_NEW(pool, Naming, selection->count);
	size_t count = 0;
	for (size_t c = 0; c < selection->count; c++) {
		const Track *owner = channel_owner(&selection->channels[c]);
		Naming *naming = pairs_get(&by_owner, (uintptr_t)owner, 0);
		if (!naming) {
			naming = &namings[count++];
			*naming = (Naming){.track = owner, .rest = owner->path, .end = "", .is_ascii = true};
			pairs_put(&by_owner, (uintptr_t)owner, 0, naming);
		}
		char letter = channel_letter(&selection->channels[c]);
		if (!strchr(naming->letters, letter))
			naming->letters[strlen(naming->letters)] = letter;
	}
	name_tracks(pool, namings, count);
	make_distinct(pool, namings, count);
	for (size_t c = 0; c < selection->count; c++) {
		Channel *channel = &selection->channels[c];
		const Naming *naming = pairs_get(&by_owner, (uintptr_t)channel_owner(channel), 0);
		channel->name = with_letter(pool, naming->name, channel_letter(channel));
		channel->key = with_letter(pool, naming->key, channel_letter(channel));
		if (!map_add(&taken, NULL, channel->name))
			return diag_error(selector->diag, track_place(channel->track),
			                  "%s is selected twice; remove one --select", channel->name);
	}
	pairs_drop(&by_owner);
	map_drop(&taken);
	return true;
}
