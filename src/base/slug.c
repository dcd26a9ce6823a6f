#include "base/slug.h"

#include <string.h>

/* macOS stores é as e and a separate accent. Dropping that e gives the same slug as for é. */
static bool is_accented(const char *letter)
{
	return (unsigned char)letter[1] == 0xCC;
}

char *str_words(Pool *pool, const char *text)
{
	char *words = pool_alloc(pool, strlen(text) + 1, 1), *end = words;
	for (bool gap = false; *text; text++) {
		bool kept = (isalpha(*text) && !is_accented(text)) || isdigit(*text);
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
		*c = (char)tolower(*c);
	return slug;
}

bool str_has_letter(const char *text)
{
	while (*text && !isalpha(*text))
		text++;
	return *text;
}

bool str_is_identifier(const char *text)
{
	const char *c = text;
	while (isalnum(*c) || *c == '_')
		c++;
	return c > text && !*c && !isdigit(*text);
}
