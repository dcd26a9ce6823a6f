#include "base/str.h"

#include <string.h>

enum { NEAREST_MAX_LENGTH = 48 };

char *str_copy(Pool *pool, const char *text, size_t length)
{
	return memcpy(pool_alloc(pool, length + 1, 1), text, length);
}

char *str_upper(Pool *pool, const char *text)
{
	char *upper = str_copy(pool, text, strlen(text));
	for (char *c = upper; *c; c++)
		if (is_letter(*c))
			*c = (char)(to_lower(*c) - 'a' + 'A');
	return upper;
}

const char *str_skip_blanks(const char *text)
{
	while (is_blank(*text))
		text++;
	return text;
}

char *str_trim(char *text)
{
	size_t length = strlen(text);
	while (length && is_blank(text[length - 1]))
		text[--length] = '\0';
	return text + (str_skip_blanks(text) - text);
}

const char *str_after(const char *text, const char *prefix)
{
	for (; *prefix; text++, prefix++)
		if (to_lower(*text) != to_lower(*prefix))
			return NULL;
	return text;
}

bool str_same(const char *a, const char *b)
{
	const char *rest = str_after(a, b);
	return rest && !*rest;
}

bool str_ends(const char *text, const char *suffix)
{
	size_t length = strlen(text), tail = strlen(suffix);
	return length >= tail && str_same(text + length - tail, suffix);
}

const char *str_find(const char *text, const char *part)
{
	for (; *text; text++)
		if (str_after(text, part))
			return text;
	return NULL;
}

bool str_among(const char *word, const char *list)
{
	for (;; list++) {
		const char *c = word;
		for (; *c && *list != '|' && to_lower(*c) == to_lower(*list); c++)
			list++;
		if (!*c && (!*list || *list == '|'))
			return true;
		while (*list && *list != '|')
			list++;
		if (!*list)
			return false;
	}
}

char **str_split(Pool *pool, const char *text, char separator, size_t *count)
{
	char **pieces = NULL;
	*count = 0;
	for (char *piece = str_copy(pool, text, strlen(text)); piece;) {
		POOL_APPEND(pool, pieces, *count, piece);
		piece = strchr(piece, separator);
		if (piece)
			*piece++ = '\0';
	}
	return pieces;
}

/* macOS stores an accent after its letter. That letter goes, as it does when the two are one. */
static bool is_accented(const char *letter)
{
	return (unsigned char)letter[1] == 0xCC;
}

char *str_words(Pool *pool, const char *text)
{
	char *words = pool_alloc(pool, strlen(text) + 1, 1), *end = words;
	for (bool gap = false; *text; text++) {
		bool kept = (is_letter(*text) && !is_accented(text)) || is_digit(*text);
		if (kept && gap && end > words)
			*end++ = '_';
		if (kept)
			*end++ = *text;
		gap = !kept;
	}
	return words;
}

char *str_slug(Pool *pool, const char *text)
{
	char *slug = str_words(pool, text);
	for (char *c = slug; *c; c++)
		*c = to_lower(*c);
	return slug;
}

bool str_has_letter(const char *text)
{
	while (*text && !is_letter(*text))
		text++;
	return *text;
}

bool str_is_identifier(const char *text)
{
	const char *c = text;
	while (is_letter(*c) || is_digit(*c) || *c == '_')
		c++;
	return c > text && !*c && !is_digit(*text);
}

static size_t least(size_t a, size_t b)
{
	return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	size_t rows[3][NEAREST_MAX_LENGTH + 1];
	for (size_t i = 0; i <= a_length; i++) {
		size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
		for (size_t j = 0; j <= b_length; j++) {
			if (i == 0 || j == 0) {
				row[j] = i + j;
				continue;
			}
			size_t change = above[j - 1] + (to_lower(a[i - 1]) != to_lower(b[j - 1]));
			row[j] = least(change, least(row[j - 1], above[j]) + 1);
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				row[j] = least(row[j], two_above[j - 2] + 1);
		}
	}
	return rows[a_length % 3][b_length];
}

bool nearest_offer(Nearest *nearest, const char *candidate)
{
	size_t typed = strlen(nearest->word), length = strlen(candidate);
	if (!typed || typed > NEAREST_MAX_LENGTH || length > NEAREST_MAX_LENGTH)
		return false;
	size_t distance = typed < length && str_after(candidate, nearest->word)
	                      ? 1
	                      : edit_distance(nearest->word, typed, candidate, length);
	if (distance > 1 + typed / 4 || distance >= length ||
	    (nearest->best && distance >= nearest->distance))
		return false;
	nearest->best = candidate;
	nearest->distance = distance;
	return true;
}
