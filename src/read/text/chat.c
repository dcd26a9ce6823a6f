#include "read/text/chat.h"

#include "base/str.h"

#include <string.h>

enum { FENCE_CHARS = 3 };

static bool is_fence(const char *text)
{
	return str_after(text, "```") || str_after(text, "~~~");
}

static char *next_line(const char *line)
{
	return strchr(line, '\n') + 1;
}

static bool is_number_cell(const char *cell)
{
	cell += strspn(cell, "\"-+.");
	size_t length = strspn(cell, "0123456789.eE+-\"");
	return isdigit(*cell) &&
	       (strchr(",;\t\n", cell[length]) || (cell[length] == ' ' && !isalpha(cell[length + 1])));
}

/* "0,1.5", "walk,0,1.5" or the start of JSON, as opposed to a message such as "2 more to come". */
static bool holds_data(const char *line)
{
	const char *first = line + strspn(line, " \t,;"), *second = first + strcspn(first, ",;\t\n");
	return is_number_cell(first) || *first == '{' ||
	       (*second != '\n' && is_number_cell(second + 1));
}

/* How many quoting signs a line starts with. */
static size_t quoting_depth(const char *line)
{
	size_t depth = 0;
	for (; *line == '>'; line += line[1] == ' ' ? 2 : 1)
		depth++;
	return depth;
}

/* Skips at most `depth` quoting signs. */
static char *skip_quoting(char *line, size_t depth)
{
	for (; depth && *line == '>'; depth--)
		line += line[1] == ' ' ? 2 : 1;
	return line;
}

typedef struct {
	size_t depth; /* of the quoting */
	char fence;   /* ` or ~, or 0 if there is none */
} Wrapping;

/* Looks at the lines down to the first one of data. That line is quoted only if a neighbour is too:
 * a first row of ">100" is a bad number. */
static Wrapping find_wrapping(char *line)
{
	Wrapping found = {0};
	bool quoted_above = false;
	for (; *line; line = next_line(line)) {
		size_t depth = quoting_depth(line);
		const char *content = skip_quoting(line, depth), *start = str_skip_blanks(content);
		if (!found.fence && is_fence(start))
			found.fence = *start;
		if (holds_data(content)) {
			const char *below = next_line(line);
			if (quoted_above || *below == '>' || !*below)
				found.depth = depth;
			break;
		}
		quoted_above = depth > 0;
	}
	return found;
}

/* A copy that began just inside the first fence still ends with the second. */
static size_t blank_last_fence(char *text, size_t size)
{
	size_t end = size;
	while (end && isspace(text[end - 1]))
		end--;
	if (end > FENCE_CHARS && str_after(text + end - FENCE_CHARS, "```") &&
	    strchr("\n}", text[end - FENCE_CHARS - 1]))
		memset(text + end - FENCE_CHARS, ' ', FENCE_CHARS);
	return size;
}

size_t chat_strip(char *text, size_t size)
{
	Wrapping wrapping = find_wrapping(text);
	char *out = text;
	if (!wrapping.depth && !wrapping.fence)
		return blank_last_fence(text, size);
	bool in_chat = wrapping.fence;
	for (char *line = text, *next; *line; line = next) {
		next = next_line(line);
		char *end = next - 1;
		line = skip_quoting(line, wrapping.depth);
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
		if (end - line >= FENCE_CHARS && end[-1] == wrapping.fence && is_fence(end - FENCE_CHARS)) {
			in_chat = true;
			end -= FENCE_CHARS;
		}
		memmove(out, line, (size_t)(end - line));
		out += end - line;
		*out++ = '\n';
	}
	*out = '\0';
	return (size_t)(out - text);
}
