#include "read/text/text.h"

#include "base/platform.h"
#include "base/str.h"
#include "base/unicode.h"
#include "read/text/chat.h"

#include <string.h>

enum { HEAD_BYTES = 65536, HEAD_LINES = 64, BINARY_SAMPLE_BYTES = 1024 };
enum { SCAN_BYTES = 64, CONTROL_Z = 0x1A, ESCAPE = 0x1B };

static void decode_utf16(Buffer *text)
{
	char *bytes = buffer_text(text);
	bool big = str_after(bytes, "\xFE\xFF");
	if (!big && !str_after(bytes, "\xFF\xFE"))
		return;
	Buffer out = {.pool = text->pool};
	size_t units = text->size / 2;
	out.size =
	    platform_from_utf16(bytes, units, big, buffer_reserve(&out, 3 * units + UTF8_MAX_BYTES));
	/* An odd last byte is a line end that an 8-bit tool added, or half of a character. */
	if (bytes[2 * units] && bytes[2 * units] != '\n')
		buffer_puts(&out, "\xEF\xBF\xBD");
	buffer_drop(text);
	*text = out;
}

static bool is_binary(const Buffer *text)
{
	size_t sample = text->size < BINARY_SAMPLE_BYTES ? text->size : BINARY_SAMPLE_BYTES,
	       controls = 0;
	for (size_t i = 0; i < sample; i++)
		controls += text->bytes[i] < '\t';
	return controls > 2 && controls > sample / 50;
}

/* Anything but printable ASCII, a tab or a line end; and the & that may begin &nbsp;. It uses & and
 * | so as to have no branch. */
static char is_odd(char c)
{
	return (((c < ' ') | (c > '~')) & (c != '\t') & (c != '\n')) | (c == '&');
}

/* The inner loop has no branch and a fixed length, so compilers turn it into vector code. */
static const char *find_odd(const char *text, const char *end)
{
	for (; !is_odd(*text) && end - text >= SCAN_BYTES; text += SCAN_BYTES) {
		char any = 0;
		for (size_t i = 0; i < SCAN_BYTES; i++)
			any |= is_odd(text[i]);
		if (any)
			break;
	}
	while (!is_odd(*text))
		text++;
	return text;
}

/* Reads one odd character or colour code, and returns its plain form, or 0 to drop it. */
static uint32_t read_odd(const char **text)
{
	const char *c = *text;
	if (*c == '\r') {
		*text += c[1] == '\n' ? 2 : 1;
		return '\n';
	}
	if (*c == ESCAPE && c[1] == '[') {
		const char *end = c + 2 + strspn(c + 2, "0123456789;");
		if (*end == 'm') {
			*text = end + 1;
			return 0;
		}
	}
	const char *after = str_after(c, "&nbsp;");
	if (after) {
		*text = after;
		return ' ';
	}
	return unicode_plain(utf8_read(text));
}

static void make_plain(Buffer *text)
{
	const char *from = buffer_text(text), *end = from + text->size, *odd = find_odd(from, end);
	if (odd == end)
		return;
	Buffer out = {.pool = text->pool};
	buffer_reserve(&out, text->size + UTF8_MAX_BYTES);
	for (; from < end; odd = find_odd(from, end)) {
		buffer_write(&out, from, (size_t)(odd - from));
		from = odd;
		uint32_t character = from < end ? read_odd(&from) : 0;
		if (character) {
			char *at = buffer_reserve(&out, UTF8_MAX_BYTES);
			out.size += (size_t)(utf8_write(at, character) - at);
		}
	}
	buffer_drop(text);
	*text = out;
}

char *text_head(Reader *reader)
{
	Buffer *text = &reader->bytes;
	if (reader->head)
		return reader->head;
	decode_utf16(text);
	if (is_binary(text))
		return NULL;
	/* Clipboards and old tools end their text with a NUL or a Control-Z. */
	while (text->size && (!text->bytes[text->size - 1] || text->bytes[text->size - 1] == CONTROL_Z))
		text->size--;
	if (text->size && text->bytes[text->size - 1] != '\n')
		buffer_put(text, '\n');
	make_plain(text);
	text->size = chat_strip(buffer_text(text), text->size);
	const char *end = text->bytes;
	for (size_t lines = 0; *end && (lines < HEAD_LINES || end - text->bytes < HEAD_BYTES); lines++)
		end = strchr(end, '\n') + 1;
	reader->head = str_copy(reader->pool, text->bytes, (size_t)(end - text->bytes));
	return reader->head;
}
