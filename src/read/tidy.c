#include "read/tidy.h"

#include "base/digits.h"
#include "base/unicode.h"

#include <string.h>

enum { SCAN_BYTES = 64, ESCAPE = 0x1B };
enum { HAS_ODD = 1, HAS_MARKUP = 2 };

static bool is_odd(unsigned char c)
{
	return ((unsigned char)(c - ' ') >= '~' - ' ' + 1) & (c != '\t') & (c != '\n');
}

static unsigned char flags_of(unsigned char c)
{
	return (unsigned char)((is_odd(c) | (c == '&')) * HAS_ODD |
	                       ((c == '`') | (c == '~') | (c == '>')) * HAS_MARKUP);
}

/* No branches, and an inner loop of fixed length: compilers turn this into vector code. */
static unsigned scan(const char *text, size_t size)
{
	unsigned char lanes[SCAN_BYTES] = {0}, flags = 0;
	size_t at = 0;
	for (; at + SCAN_BYTES <= size; at += SCAN_BYTES)
		for (size_t i = 0; i < SCAN_BYTES; i++)
			lanes[i] |= flags_of((unsigned char)text[at + i]);
	for (size_t i = 0; i < SCAN_BYTES; i++)
		flags |= lanes[i] | (at + i < size ? flags_of((unsigned char)text[at + i]) : 0);
	return flags;
}

/* Reads one character that needs thought, and returns what stands for it, or 0 for nothing. */
static uint32_t read_odd(const char **text)
{
	const char *c = *text, *after;
	if (*c == '\r') {
		*text += 1 + (c[1] == '\n');
		return '\n';
	}
	if (*c == ESCAPE && c[1] == '[' && *(after = c + 2 + strspn(c + 2, "0123456789;")) == 'm') {
		*text = after + 1;
		return 0;
	}
	if ((after = str_after(c, "&nbsp;"))) {
		*text = after;
		return ' ';
	}
	return unicode_plain(utf8_read(text));
}

static void decode(Buffer *out, const char *text, const char *end)
{
	out->size = 0;
	while (text < end) {
		const char *run = text;
		while (!is_odd((unsigned char)*text) && *text != '&')
			text++;
		buffer_write(out, run, (size_t)(text - run));
		uint32_t character = text < end ? read_odd(&text) : 0;
		if (character) {
			char *room = buffer_reserve(out, UTF8_MAX_BYTES);
			out->size += (size_t)(utf8_write(room, character) - room);
		}
	}
}

static bool is_fence(const char *text)
{
	return str_after(text, "```") || str_after(text, "~~~");
}

/* A line of data, or of what stands above data, as opposed to talk. */
static bool holds_data(const char *line)
{
	line += strspn(line, " \t,;\"-+.");
	size_t number = strspn(line, "0123456789.eE+-\"");
	bool is_row = is_digit(*line) && (strchr(",;\t\n", line[number]) ||
	                                  (line[number] == ' ' && !is_letter(line[number + 1])));
	return is_row || *line == '{';
}

static char *skip_quoting(char *line)
{
	while (*line == '>')
		line += 1 + (line[1] == ' ');
	return line;
}

/* Whether a fence comes before any data: then all above it is talk. */
static bool opens_with_fence(char *line)
{
	for (; *line; line = strchr(line, '\n') + 1) {
		line = skip_quoting(line);
		if (is_fence(str_skip_blanks(line)))
			return true;
		if (holds_data(line))
			break;
	}
	return false;
}

static size_t strip_markup(Tidy *tidy, char *text)
{
	char *out = text;
	if (!tidy->past_head && opens_with_fence(text))
		tidy->fence = FENCE_CLOSED;
	for (char *line = text, *next; *line; line = next) {
		char *end = strchr(line, '\n');
		next = end + 1;
		line = skip_quoting(line);
		char *start = line + strspn(line, " \t");
		if (is_fence(start)) {
			tidy->fence = tidy->fence == FENCE_CLOSED ? FENCE_OPEN : FENCE_CLOSED;
			line = start + strspn(start, "`~");
			/* A lone word names a language; in chat, the text itself may follow at once. */
			char *after = line + strspn(line, " ");
			after += strspn(after, "abcdefghijklmnopqrstuvwxyzCJNOSTV");
			if (after + strspn(after, " \t,;") == end)
				line = end;
		} else if (tidy->fence == FENCE_CLOSED && !holds_data(line)) {
			line = end;
		}
		if (end - line >= 3 && is_fence(end - 3)) {
			tidy->fence = FENCE_CLOSED;
			end -= 3;
		}
		memmove(out, line, (size_t)(end - line));
		out += end - line;
		*out++ = '\n';
	}
	*out = '\0';
	return (size_t)(out - text);
}

char *tidy_block(Tidy *tidy, char *lines, size_t *size)
{
	unsigned flags = scan(lines, *size);
	if (flags & HAS_ODD) {
		decode(&tidy->out, lines, lines + *size);
		lines = buffer_pad(&tidy->out, DIGITS_SLACK_BYTES);
		*size = tidy->out.size;
	}
	if ((flags & HAS_MARKUP) || tidy->fence == FENCE_CLOSED)
		*size = strip_markup(tidy, lines);
	tidy->past_head = true;
	return lines;
}
