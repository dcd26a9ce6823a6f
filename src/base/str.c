#include "base/str.h"

#include "base/buffer.h"
#include "base/unicode.h"

#include <string.h>
#include <strings.h>

char *str_copy(Pool *pool, const char *text, size_t length)
{
	return memcpy(pool_alloc(pool, length + 1, 1), text, length);
}

char *str_upper(Pool *pool, const char *text)
{
	char *upper = str_copy(pool, text, strlen(text));
	for (char *c = upper; *c; c++)
		*c = (char)toupper(*c);
	return upper;
}

const char *str_skip_blanks(const char *text)
{
	while (isblank(*text))
		text++;
	return text;
}

char *str_trim(char *text)
{
	size_t length = strlen(text);
	while (length && isblank(text[length - 1]))
		text[--length] = '\0';
	return text + (str_skip_blanks(text) - text);
}

const char *str_after(const char *text, const char *prefix)
{
	size_t length = strlen(prefix);
	return strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool str_same(const char *a, const char *b)
{
	return strcasecmp(a, b) == 0;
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
	for (size_t length = strlen(word);; list++) {
		size_t item = strcspn(list, "|");
		if (item == length && strncasecmp(word, list, length) == 0)
			return true;
		list += item;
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

static bool needs_quotes(const char *text)
{
	const char *c = text;
	while (*c && (isalnum(*c) || strchr("_/:.=,+-", *c)))
		c++;
	return *c || !*text;
}

/* Whether these bytes are valid UTF-8 for a character that a terminal shows. */
static bool is_visible(uint32_t character, size_t size)
{
	uint32_t plain = unicode_plain(character);
	return plain >= ' ' && plain != UNICODE_UNKNOWN && (size > 1 || character < 0x80);
}

const char *str_shell_word(Pool *pool, const char *text)
{
	if (!needs_quotes(text))
		return text;
	Buffer word = {.pool = pool};
	buffer_put(&word, '\'');
	while (*text) {
		const char *start = text;
		uint32_t character = utf8_read(&text);
		size_t size = (size_t)(text - start);
		if (character == '\'') {
			buffer_puts(&word, "'\\''");
		} else if (is_visible(character, size)) {
			buffer_write(&word, start, size);
		} else {
			for (size_t i = 0; i < size; i++)
				buffer_printf(&word, "'$'\\%03o''", (unsigned)start[i]);
		}
	}
	buffer_put(&word, '\'');
	return buffer_text(&word);
}

const char *str_shorten(Pool *pool, const char *text, size_t most)
{
	size_t length = utf8_length(text);
	if (length <= most)
		return text;
	size_t kept = most - strlen("..."), after = kept / 2;
	const char *cut = utf8_skip(text, kept - after);
	return pool_printf(pool, "%.*s...%s", (int)(cut - text), text, utf8_skip(text, length - after));
}
