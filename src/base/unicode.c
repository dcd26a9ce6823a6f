#include "base/unicode.h"

#include "base/str.h"

#include <string.h>

static uint32_t windows_1252(unsigned char byte)
{
	static const uint16_t from_0x80[32] = {
	    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
	    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
	    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
	return byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

uint32_t utf8_read(const char **text)
{
	static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
	const unsigned char *bytes = (const unsigned char *)(*text)++;
	if (bytes[0] < 0x80)
		return bytes[0];
	if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
		return windows_1252(bytes[0]);
	int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
	uint32_t character = bytes[0] & (0x3FU >> more);
	for (int i = 1; i <= more; i++) {
		if ((bytes[i] & 0xC0) != 0x80)
			return windows_1252(bytes[0]);
		character = character << 6 | (bytes[i] & 0x3FU);
	}
	if (character < smallest[more] || character > 0x10FFFF || (character & ~0x7FFU) == 0xD800)
		return windows_1252(bytes[0]);
	*text += more;
	return character;
}

size_t utf8_length(const char *text)
{
	size_t length = 0;
	for (; *text; length++)
		utf8_read(&text);
	return length;
}

const char *utf8_skip(const char *text, size_t count)
{
	for (; *text && count; count--)
		utf8_read(&text);
	return text;
}

char *utf8_write(char *out, uint32_t character)
{
	static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
	int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
	*out++ = (char)(lead[more] | character >> (6 * more));
	while (more--)
		*out++ = (char)(0x80 | (character >> (6 * more) & 0x3F));
	return out;
}

uint32_t unicode_plain(uint32_t character)
{
	static const struct {
		uint16_t first, last, plain;
	} forms[] = {
	    {'\t', '\t', '\t'},
	    {'\n', '\n', '\n'},
	    {0x00, 0x1F, UNICODE_UNKNOWN},
	    {0x85, 0x85, '\n'},
	    {0x7F, 0x9F, UNICODE_UNKNOWN},
	    {0xA0, 0xA0, ' '},
	    {0xAD, 0xAD, 0},
	    {0x2000, 0x200A, ' '},
	    {0x200B, 0x200F, 0},
	    {0x2010, 0x2013, '-'},
	    {0x2018, 0x2019, '\''},
	    {0x2028, 0x2029, '\n'},
	    {0x202A, 0x202E, 0},
	    {0x202F, 0x202F, ' '},
	    {0x205F, 0x205F, ' '},
	    {0x2060, 0x2069, 0},
	    {0x2212, 0x2212, '-'},
	    {0x3000, 0x3000, ' '},
	    {0xFE63, 0xFE63, '-'},
	    {0xFEFF, 0xFEFF, 0},
	    {0xFFFE, 0xFFFF, UNICODE_UNKNOWN},
	};
	if (character >= ' ' && character <= '~')
		return character;
	for (size_t i = 0; i < COUNT_OF(forms); i++)
		if (character >= forms[i].first && character <= forms[i].last)
			return forms[i].plain;
	if (character > 0xFF00 && character < 0xFF5F) {
		/* Full-width commas and quotes stay, or a name could turn into syntax. */
		char ascii = (char)(character - 0xFF00 + ' ');
		if (isalnum(ascii) || strchr("+-.()%", ascii))
			return (uint32_t)ascii;
	}
	return character;
}

static bool starts_with_curly_quote(const char *text)
{
	uint32_t character = utf8_read(&text);
	return (character >= 0x2018 && character <= 0x201F) || character == 0xAB || character == 0xBB;
}

char *unicode_unquoted(Pool *pool, const char *text)
{
	if (!starts_with_curly_quote(text) || utf8_length(text) < 2)
		return NULL;
	const char *inside = utf8_skip(text, 1), *last = utf8_skip(text, utf8_length(text) - 1);
	return starts_with_curly_quote(last) ? str_copy(pool, inside, (size_t)(last - inside)) : NULL;
}

static uint32_t lower_case(uint32_t c)
{
	if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
	    (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F))
		return c + 0x20;
	if (c >= 0x400 && c <= 0x40F)
		return c + 0x50;
	if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177))
		return c | 1;
	if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E))
		return c + (c & 1);
	return c;
}

static char *room_to_rewrite(Pool *pool, const char *text)
{
	size_t size = 1;
	for (const char *c = text; *c; c++)
		size += *c >= ' ' && *c <= '~' ? 1 : 3;
	return pool_alloc(pool, size, 1);
}

static char *rewrite(Pool *pool, const char *text, bool lower)
{
	char *result = room_to_rewrite(pool, text);
	for (char *out = result; *text;) {
		uint32_t character = utf8_read(&text);
		character = character < ' ' ? ' ' : unicode_plain(character);
		if (character == '\n')
			character = ' ';
		if (character)
			out = utf8_write(out, lower ? lower_case(character) : character);
	}
	return result;
}

char *unicode_valid(Pool *pool, const char *text)
{
	char *result = room_to_rewrite(pool, text);
	for (char *out = result; *text;)
		out = utf8_write(out, utf8_read(&text));
	return result;
}

char *unicode_name(Pool *pool, const char *text)
{
	return str_trim(rewrite(pool, text, false));
}

char *unicode_key(Pool *pool, const char *text)
{
	return rewrite(pool, text, true);
}

char *unicode_printable(Pool *pool, const char *text, bool keep_lines)
{
	char *result = room_to_rewrite(pool, text);
	for (char *out = result; *text;) {
		uint32_t character = utf8_read(&text), plain = unicode_plain(character);
		bool is_layout = plain == '\n' || plain == '\t';
		if (plain == UNICODE_UNKNOWN || (is_layout && !(keep_lines && plain == character)))
			character = UNICODE_UNKNOWN;
		if (plain)
			out = utf8_write(out, character);
	}
	return result;
}

bool unicode_is_legible(const char *text)
{
	enum { LONGEST_RUN = 2 };
	size_t letters = 0, strays = 0, run = 0, longest = 0;
	while (*text) {
		const char *start = text;
		bool is_stray = utf8_read(&text) >= 0x80 && text == start + 1;
		letters += isalpha(*start) != 0;
		strays += is_stray;
		run = is_stray ? run + 1 : 0;
		longest = run > longest ? run : longest;
	}
	return strays <= 1 || (longest <= LONGEST_RUN && strays < letters);
}
