/* UTF-8 strings, treated the same in every locale. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/pool.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>

/* This makes any char a valid argument for ctype.h. keybake never leaves the "C" locale. */
_Static_assert(CHAR_MIN == 0, "compile with -funsigned-char");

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

/* The text as one word to paste into a shell, in quotes if it needs them. A byte that would not
 * show is spelled in octal, as in $'\033'. */
const char *str_shell_word(Pool *pool, const char *text);

/* The text in at most `most` characters, which is 3 or more: "..." stands for its middle. */
const char *str_shorten(Pool *pool, const char *text, size_t most);

#endif
