#include "model/spec.h"

#include "base/unicode.h"

#include <string.h>

/* Takes a last ":xy" off the text, unless its colon is escaped. */
static void cut_letters(char *text, Spec *spec)
{
	char *colon = NULL;
	for (char *c = text; *c; c++) {
		if (*c == '\\' && c[1])
			c++;
		else if (*c == ':')
			colon = c;
	}
	size_t count = colon ? strlen(colon + 1) : 0;
	if (count == 0 || count > MAX_COMPONENTS || strspn(colon + 1, "xyzwargbXYZWARGB") != count)
		return;
	for (size_t i = 0; i < count; i++)
		spec->letters[i] = (char)tolower(colon[1 + i]);
	*colon = '\0';
}

/* Reads up to the next slash. Returns where it stopped, or NULL if it ends in a backslash. */
static const char *parse_part(Pool *pool, const char *c, SpecPart *part)
{
	Buffer piece = {.pool = pool};
	for (;; c++) {
		if (!*c || *c == '/' || *c == '*') {
			POOL_APPEND(pool, part->pieces, part->count, unicode_key(pool, buffer_text(&piece)));
			piece.size = 0;
			if (*c != '*')
				break;
		} else if (*c == '\\' && !*++c) {
			return NULL;
		} else {
			buffer_put(&piece, *c);
		}
	}
	buffer_drop(&piece);
	return c;
}

const char *spec_parse(Pool *pool, const char *text, Spec *spec)
{
	char *path = str_trim(str_copy(pool, text, strlen(text)));
	*spec = (Spec){.text = text, .anchored = *path == '/'};
	cut_letters(path, spec);
	if (*path && !path[strspn(path, "0123456789")]) {
		for (; *path && spec->number < SIZE_MAX / 16; path++)
			spec->number = spec->number * 10 + (size_t)(*path - '0');
		return spec->number ? NULL : "tracks are numbered from 1";
	}
	for (const char *c = path + spec->anchored;; c++) {
		SpecPart part = {0};
		c = parse_part(pool, c, &part);
		if (!c)
			return "it ends in a backslash";
		if (part.count == 1 && !*part.pieces[0])
			return "a part of the path is empty";
		POOL_APPEND(pool, spec->parts, spec->part_count, part);
		spec->wild = spec->wild || part.count > 1;
		if (!*c)
			return NULL;
	}
}

/* Each piece takes its earliest place, which never has to be undone: the time stays linear. */
bool spec_part_matches(const SpecPart *part, const char *key)
{
	if (part->count == 1)
		return strcmp(part->pieces[0], key) == 0;
	size_t length = strlen(part->pieces[0]);
	if (strncmp(key, part->pieces[0], length) != 0)
		return false;
	key += length;
	for (size_t i = 1; i + 1 < part->count; i++) {
		key = strstr(key, part->pieces[i]);
		if (!key)
			return false;
		key += strlen(part->pieces[i]);
	}
	const char *last = part->pieces[part->count - 1];
	size_t left = strlen(key);
	return left >= strlen(last) && strcmp(key + left - strlen(last), last) == 0;
}

Spec spec_of_layer(Pool *pool, const Spec *spec)
{
	static const char *place[] = {"world position"};
	Spec longer = *spec;
	if (spec->number)
		return longer;
	longer.parts = POOL_NEW(pool, SpecPart, spec->part_count + 1);
	memcpy(longer.parts, spec->parts, spec->part_count * sizeof(SpecPart));
	longer.parts[longer.part_count++] = (SpecPart){place, 1};
	return longer;
}

bool spec_matches(const Spec *spec, const Track *track)
{
	return spec->number ? spec->number == track->number : spec_matches_address(spec, track->path);
}

bool spec_matches_address(const Spec *spec, const Address *path)
{
	for (size_t i = spec->part_count; i--; path = address_up(path))
		if (!path || !spec_part_matches(&spec->parts[i], path->key))
			return false;
	return !spec->anchored || !path;
}

int spec_component(const Track *track, char letter)
{
	const char *own = strchr(track->letters, letter);
	if (own)
		return (int)(own - track->letters);
	/* Four components are a colour in one file and x, y, z, w in another. */
	const char *other = track->is_colour ? "xyzw" : "argb", *at = strchr(other, letter);
	return at && track_components(track) == MAX_COMPONENTS ? (int)(at - other) : -1;
}

/* No name holds a line end, so this cannot be taken for the key of a single part. */
static const char *pair_key(Pool *pool, const char *before_last, const char *last)
{
	return pool_printf(pool, "%s\n%s", before_last, last);
}

TrackIndex track_index(Pool *pool, const Source *source)
{
	TrackIndex index = {.source = source, .firsts.pool = pool};
	for (int depth = 0; depth < 2; depth++) {
		index.next[depth] = POOL_NEW(pool, size_t, source->track_count + 1);
		for (size_t number = source->track_count; number; number--) {
			const Address *path = source->tracks[number - 1]->path, *up = address_up(path);
			if (depth && !up)
				continue;
			const char *key = depth ? pair_key(pool, up->key, path->key) : path->key;
			size_t *first = map_slot(&index.firsts, NULL, key);
			index.next[depth][number] = *first;
			*first = number;
		}
	}
	return index;
}

/* The number of the next track that might match, or 0. */
static size_t candidate(const TrackIndex *index, const Spec *spec, size_t after)
{
	if (spec->number || !spec->parts)
		return after ? 0 : spec->number;
	const SpecPart *last = &spec->parts[spec->part_count - 1];
	if (last->count > 1)
		return after + 1;
	bool paired = spec->part_count > 1 && last[-1].count == 1;
	if (after)
		return index->next[paired][after];
	const char *key = last->pieces[0];
	return map_get(&index->firsts, NULL,
	               paired ? pair_key(index->firsts.pool, last[-1].pieces[0], key) : key);
}

const Track *spec_next(const TrackIndex *index, const Spec *spec, const Track *after)
{
	const Track *best = NULL;
	size_t number = after ? after->number : 0;
	while ((number = candidate(index, spec, number)) && number <= index->source->track_count) {
		const Track *track = index->source->tracks[number - 1];
		if (after ? track->rank != after->rank : best && track->rank >= best->rank)
			continue;
		if ((track->rank == RANK_PATH) != spec->is_of_paths || !spec_matches(spec, track))
			continue;
		if (after || track->rank != RANK_STILL)
			return track;
		best = track;
	}
	return best;
}

bool spec_names_tracks(Pool *pool, const TrackIndex *index, const Spec *spec)
{
	Spec of_layer = spec_of_layer(pool, spec);
	return spec_next(index, spec, NULL) || spec_next(index, &of_layer, NULL);
}

static bool is_only_match(Pool *pool, const TrackIndex *index, const char *text, const Track *track)
{
	Spec spec;
	if (spec_parse(pool, text, &spec))
		return false;
	if (track->rank == RANK_PATH && spec_names_tracks(pool, index, &spec))
		return false;
	spec.is_of_paths = track->rank == RANK_PATH;
	return spec_next(index, &spec, NULL) == track && !spec_next(index, &spec, track);
}

const char *spec_shortest(Pool *pool, const TrackIndex *index, const Track *track, size_t parts)
{
	if (track->outline)
		return pool_printf(pool, "%s/%s", spec_shortest(pool, index, track->outline, 1),
		                   track->path->name);
	for (size_t depth = address_depth(track->path); parts <= depth; parts++) {
		const char *text = address_spec(pool, track->path, parts);
		if (is_only_match(pool, index, text, track))
			return text;
	}
	const char *text = pool_printf(pool, "/%s", address_spec(pool, track->path, WHOLE_ADDRESS));
	return is_only_match(pool, index, text, track) ? text : pool_printf(pool, "%zu", track->number);
}
