/* UTF-8 strings, treated the same in every locale. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/pool.h"

#include <stdbool.h>

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c)
{
	return is_upper(c) || (c >= 'a' && c <= 'z');
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline char to_lower(char c)
{
	return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

char *str_copy(Pool *pool, const char *text, size_t length);
char *str_upper(Pool *pool, const char *text);

/* Cuts blanks from both ends, in place. */
char *str_trim(char *text);
const char *str_skip_blanks(const char *text);

/* These ignore the case of ASCII letters. str_after gives what follows the prefix, or NULL. */
bool str_same(const char *a, const char *b);
const char *str_after(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
const char *str_find(const char *text, const char *part);

/* Whether `word` is in a list such as "px|pixel|pixels", in any letter case. */
bool str_among(const char *word, const char *list);

/* Cuts a copy of `text` at each separator. There is always at least one piece. */
char **str_split(Pool *pool, const char *text, char separator, size_t *count);

/* ASCII letters and digits, with one underscore for each run of anything else between them: "Pin
 * #3" gives "Pin_3", and as a slug "pin_3". It may be empty. */
char *str_words(Pool *pool, const char *text);
char *str_slug(Pool *pool, const char *text);

bool str_has_letter(const char *text);
bool str_is_identifier(const char *text);

/* Picks the candidate most like a mistyped word. Set `word`, offer each, then read `best`, which
 * stays NULL if none is near. */
typedef struct {
	const char *word, *best;
	size_t distance;
} Nearest;

bool nearest_offer(Nearest *nearest, const char *candidate);

#endif
