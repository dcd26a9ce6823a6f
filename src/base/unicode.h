/* Characters: UTF-8 in and out, and the look-alikes that stand for plain ASCII. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

enum { UNICODE_UNKNOWN = 0xFFFD, UTF8_MAX_BYTES = 4 };

/* Reads a character and moves *text past it. A byte that is not valid UTF-8 is read as
 * Windows-1252, which covers Latin-1. The text must end in an ASCII byte. */
uint32_t utf8_read(const char **text);

/* The number of characters, and the text that follows the first `count` of them. */
size_t utf8_length(const char *text);
const char *utf8_skip(const char *text, size_t count);

/* Returns the end of what it wrote. */
char *utf8_write(char *out, uint32_t character);

/* The plain form of an odd space, sign, line end or full-width digit; 0 for an invisible one;
 * UNICODE_UNKNOWN for a control character; else the character itself. */
uint32_t unicode_plain(uint32_t character);

/* A chat or a word processor puts curly quotes in place of ' and ". */
bool utf8_starts_with_curly_quote(const char *text);

/* What lies between two of them. NULL unless the text starts and ends with one. */
char *unicode_unquoted(Pool *pool, const char *text);

/* The same characters, as valid UTF-8. */
char *unicode_valid(Pool *pool, const char *text);

/* Whether it is UTF-8, or else looks like Windows-1252, as "Durée" does. In the code pages of
 * Chinese, Japanese or Russian, the bytes past ASCII come in runs or outnumber the letters. */
bool unicode_is_legible(const char *text);

/* A name as valid UTF-8 on one line, in plain characters and with no space at either end. */
char *unicode_name(Pool *pool, const char *text);

/* The same for comparing: every letter in one case, and the ends left alone. */
char *unicode_key(Pool *pool, const char *text);

/* Text that is safe on a terminal: valid UTF-8, with U+FFFD for each control character, and nothing
 * invisible. With `keep_lines`, line ends and tabs stay. */
char *unicode_printable(Pool *pool, const char *text, bool keep_lines);

#endif
