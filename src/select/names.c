/* Names each channel by the shortest end of its path that no other selected track shares. */
#include "base/slug.h"
#include "base/unicode.h"
#include "select/selector.h"

#include <string.h>

enum { MAX_PART_BYTES = 120 };

typedef struct {
	const Track *track;
	const Path *rest; /* the parts not yet in `end` */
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
				*map_slot(taken, NULL, channel) = 1;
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
	Map taken = {.pool = pool}, numbers = {.pool = pool};
	bool *clashes = POOL_NEW(pool, bool, count);
	for (size_t i = 0; i < count; i++)
		clashes[i] = !claim(pool, &taken, &namings[i], namings[i].name);
	for (size_t i = 0; i < count; i++) {
		for (const char *base = namings[i].name; clashes[i];) {
			size_t repeats = ++*map_slot(&numbers, NULL, base);
			namings[i].name = namings[i].key = pool_printf(pool, "%s_%zu", base, repeats + 1);
			clashes[i] = !claim(pool, &taken, &namings[i], namings[i].name);
		}
	}
}

bool name_channels(Selector *selector, const Selection *selection)
{
	Pool *pool = selector->pool;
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
		char *letters = namings[*number - 1].letters,
		     letter = channel_letter(&selection->channels[c]);
		if (!strchr(letters, letter))
			letters[strlen(letters)] = letter;
	}
	name_tracks(pool, namings, count);
	make_distinct(pool, namings, count);
	for (size_t c = 0; c < selection->count; c++) {
		Channel *channel = &selection->channels[c];
		const Naming *naming = &namings[map_get(&owners, channel_owner(channel), "") - 1];
		channel->name = with_letter(pool, naming->name, channel_letter(channel));
		channel->key = with_letter(pool, naming->key, channel_letter(channel));
		if (!map_add(&taken, NULL, channel->name))
			return diag_error(selector->diag, track_place(channel->track),
			                  "%s is selected twice; remove one --select", channel->name);
	}
	map_drop(&owners);
	map_drop(&taken);
	return true;
}
