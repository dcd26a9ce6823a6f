/* How an error, a warning or a note is laid out. */
#include "base/platform.h"
#include "base/unicode.h"
#include "cli/print.h"

#include <string.h>

/* In characters. Only a user's name of absurd length makes a message reach these. */
enum { LONGEST_FILE = 140, LONGEST_PROSE = 3 * MESSAGE_COLUMNS };

static const char continuation[] = "    ";

/* Where a line with room for `room` characters should end: after its last whole clause if that
 * fills a third of it, else after its last whole word, else wherever it is full. */
static const char *line_end(const char *text, size_t room)
{
	const char *full = utf8_skip(text, room), *word = NULL;
	if (!*full)
		return full;
	for (const char *c = full; c > text + (full - text) / 3; c--) {
		if (*c == ' ' && (c[-1] == ';' || c[-1] == '.'))
			return c;
		if (*c == ' ' && !word)
			word = c;
	}
	return word ? word : full;
}

static void put_prose(Buffer *out, const char *text, size_t room)
{
	text = str_shorten(out->pool, text, LONGEST_PROSE);
	for (;;) {
		const char *end = line_end(text, room);
		buffer_printf(out, "%.*s\n", (int)(end - text), text);
		text = str_skip_blanks(end);
		if (!*text)
			return;
		buffer_puts(out, continuation);
		room = MESSAGE_COLUMNS - strlen(continuation);
	}
}

/* Where a command's line should end: before the last option that starts within `room` characters,
 * or else the first after that. A dash within quotes starts no option. */
static const char *command_end(const char *text, size_t room)
{
	const char *full = utf8_skip(text, room), *end = NULL, *c = text;
	bool is_quoted = false;
	if (!*utf8_skip(full, strlen(" \\")))
		return text + strlen(text);
	for (; *c && (c <= full || !end); c++) {
		if (*c == '\'' && (is_quoted || c == text || c[-1] != '\\'))
			is_quoted = !is_quoted;
		if (!is_quoted && str_after(c, " -"))
			end = c;
	}
	return end ? end : c;
}

static void put_command(Buffer *out, const char *text)
{
	size_t room = MESSAGE_COLUMNS - strlen(" \\");
	const char *end = command_end(text, room);
	while (*end && platform_continues_lines()) {
		buffer_printf(out, "%.*s \\\n%s", (int)(end - text), text, continuation);
		text = end + 1;
		end = command_end(text, room - strlen(continuation));
	}
	buffer_printf(out, "%s\n", text);
}

/* "leaf.txt:14:3: ", or as much of that as is known. */
static const char *place_text(Pool *pool, Place place)
{
	Buffer text = {.pool = pool};
	if (place.file)
		buffer_printf(&text, "%s:",
		              str_shorten(pool, unicode_printable(pool, place.file, false), LONGEST_FILE));
	if (place.line)
		buffer_printf(&text, "%zu:", place.line);
	if (place.column)
		buffer_printf(&text, "%zu:", place.column);
	buffer_puts(&text, place.file ? " " : "");
	return buffer_text(&text);
}

void print_message(Buffer *out, Level level, Place place, const char *message, bool in_colour)
{
	static const char *const colours[LEVELS] = {"\x1B[36m", "\x1B[35m", "\x1B[31m"};
	Pool *pool = out->pool;
	const char *where = place_text(pool, place);
	if (in_colour)
		buffer_printf(out, "\x1B[1m%s%s%s:\x1B[0m ", where, colours[level], level_names[level]);
	else
		buffer_printf(out, "%s%s: ", where, level_names[level]);
	size_t count, taken = utf8_length(where) + strlen(level_names[level]) + strlen(": ");
	char **lines = str_split(pool, unicode_printable(pool, message, true), '\n', &count);
	put_prose(out, lines[0], MESSAGE_COLUMNS - taken);
	for (size_t i = 1; i < count; i++) {
		if (str_after(lines[i], "  keybake "))
			put_command(out, lines[i]);
		else if (str_after(lines[i], "  "))
			buffer_printf(out, "%s\n", lines[i]);
		else
			put_prose(out, lines[i], MESSAGE_COLUMNS);
	}
}
