#include "read/text/chat.h"

#include "base/str.h"

#include <string.h>

static bool is_fence(const char *text)
{
	return str_after(text, "```") || str_after(text, "~~~");
}

/* A row of numbers or the start of JSON, as opposed to a message such as "2 more to come". */
static bool holds_data(const char *line)
{
	line += strspn(line, " \t,;\"-+.");
	size_t number = strspn(line, "0123456789.eE+-\"");
	bool is_row = isdigit(*line) && (strchr(",;\t\n", line[number]) ||
	                                 (line[number] == ' ' && !isalpha(line[number + 1])));
	return is_row || *line == '{';
}

static char *skip_quoting(char *line)
{
	while (*line == '>')
		line += 1 + (line[1] == ' ');
	return line;
}

/* Whether a fence comes before any data. The text before such a fence is chat, not data. */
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

size_t chat_strip(char *text, size_t size)
{
	char *out = text;
	if (!strchr(text, '`') && !strchr(text, '~') && !strchr(text, '>'))
		return size;
	bool in_chat = opens_with_fence(text);
	for (char *line = text, *next; *line; line = next) {
		char *end = strchr(line, '\n');
		next = end + 1;
		line = skip_quoting(line);
		char *start = line + strspn(line, " \t");
		if (is_fence(start)) {
			in_chat = !in_chat;
			line = start + strspn(start, "`~");
			/* One word after the fence, as in ```csv, names a language. Anything more is data. */
			char *after = line + strspn(line, " ");
			after += strspn(after, "abcdefghijklmnopqrstuvwxyzCJNOSTV");
			if (after + strspn(after, " \t,;") == end)
				line = end;
		} else if (in_chat && !holds_data(line)) {
			line = end;
		}
		if (end - line >= 3 && is_fence(end - 3)) {
			in_chat = true;
			end -= 3;
		}
		memmove(out, line, (size_t)(end - line));
		out += end - line;
		*out++ = '\n';
	}
	*out = '\0';
	return (size_t)(out - text);
}
