#include "read/text.h"

#include "base/digits.h"
#include "base/platform.h"
#include "base/unicode.h"
#include "model/limits.h"
#include "read/sniff.h"

#include <errno.h>
#include <string.h>

enum { CHUNK_BYTES = 65536, HEAD_LINES = 64, ENCODING_SAMPLE_BYTES = 256, CONTROL_Z = 0x1A };

static bool fail(Text *text, const char *message)
{
	text->failed = true;
	return diag_error(text->diag, (Place){.file = text->file}, "%s", message);
}

bool text_limit(Text *text, int limit_mib)
{
	uint64_t limit = (uint64_t)limit_mib << 20;
	text->limit_mib = limit_mib;
	return (text->file_bytes <= limit && text->bytes_read <= limit) ||
	       fail(text, pool_printf(text->pending.pool,
	                              "larger than the limit of %d MiB; export only what you need",
	                              limit_mib));
}

static uint32_t utf16_unit(const Text *text, size_t at)
{
	const unsigned char *bytes = (const unsigned char *)text->wide.bytes + at;
	int high = text->encoding == TEXT_UTF16_LITTLE;
	return (uint32_t)bytes[high] << 8 | bytes[!high];
}

/* Moves `wide` to `pending`, but for a character that is not yet whole. */
static void from_utf16(Text *text)
{
	Buffer *wide = &text->wide;
	char *start = buffer_reserve(&text->pending, 2 * wide->size + UTF8_MAX_BYTES), *out = start;
	size_t at = 0;
	for (; at + 2 <= wide->size; at += 2) {
		uint32_t unit = utf16_unit(text, at);
		bool opens_pair = (unit & 0xFC00) == 0xD800, has_next = at + 4 <= wide->size;
		if (opens_pair && !has_next && !text->ended)
			break;
		if (opens_pair && has_next && (utf16_unit(text, at + 2) & 0xFC00) == 0xDC00)
			unit = 0x10000 + ((unit & 0x3FF) << 10) + (utf16_unit(text, at += 2) & 0x3FF);
		out = utf8_write(out, (unit & ~0x7FFU) == 0xD800 ? UNICODE_UNKNOWN : unit);
	}
	wide->size -= at;
	memmove(wide->bytes, wide->bytes + at, wide->size);
	/* Half a character: a line end that an 8-bit tool added, or the sign of a file cut short. */
	if (text->ended && wide->size && wide->bytes[0] != '\n' && wide->bytes[0] != '\0')
		out = utf8_write(out, UNICODE_UNKNOWN);
	text->pending.size += (size_t)(out - start);
}

static bool read_chunk(Text *text)
{
	Buffer *into = text->encoding == TEXT_BYTES ? &text->pending : &text->wide;
	size_t got =
	    fread(buffer_reserve(into, CHUNK_BYTES + DIGITS_SLACK_BYTES), 1, CHUNK_BYTES, text->stream);
	if (ferror(text->stream))
		return fail(text, pool_printf(into->pool, "cannot read: %s", strerror(errno)));
	into->size += got;
	text->bytes_read += got;
	text->ended = got < CHUNK_BYTES;
	if (text->encoding != TEXT_BYTES)
		from_utf16(text);
	return text_limit(text, text->limit_mib);
}

/* Without a byte-order mark, UTF-16 shows as a zero in every other byte. */
static void find_encoding(Text *text)
{
	const char *bytes = buffer_text(&text->pending);
	size_t size = text->pending.size, zeros[2] = {0};
	size = size < ENCODING_SAMPLE_BYTES ? size : ENCODING_SAMPLE_BYTES;
	for (size_t i = 0; i < size; i++)
		zeros[i % 2] += !bytes[i];
	if (zeros[0] > size / 8 && zeros[1] > size / 8)
		return;
	if (strncmp(bytes, "\xFF\xFE", 2) == 0 || zeros[1] > size / 4 + 1)
		text->encoding = TEXT_UTF16_LITTLE;
	else if (strncmp(bytes, "\xFE\xFF", 2) == 0 || zeros[0] > size / 4 + 1)
		text->encoding = TEXT_UTF16_BIG;
	else
		return;
	buffer_write(&text->wide, bytes, text->pending.size);
	text->pending.size = 0;
	from_utf16(text);
}

/* Where the last whole line of `pending` ends, if that is after `from`; else 0. A CR at the very
 * end may be half of a CRLF. */
static size_t last_line_end(const Buffer *pending, size_t from)
{
	for (size_t end = pending->size; end > from; end--)
		if (pending->bytes[end - 1] == '\n' ||
		    (pending->bytes[end - 1] == '\r' && end < pending->size))
			return end;
	return 0;
}

/* Clipboards and old tools end their text with a NUL or a Control-Z. */
static size_t finish(Buffer *pending)
{
	while (pending->size &&
	       (!pending->bytes[pending->size - 1] || pending->bytes[pending->size - 1] == CONTROL_Z))
		pending->size--;
	if (pending->size && pending->bytes[pending->size - 1] != '\n')
		buffer_put(pending, '\n');
	return pending->size;
}

static bool take_block(Text *text)
{
	Buffer *pending = &text->pending;
	size_t end = 0;
	for (size_t searched = 0; !text->ended && !(end = last_line_end(pending, searched));) {
		searched = pending->size ? pending->size - 1 : 0;
		if (!read_chunk(text))
			return false;
	}
	text->taken = text->size = text->ended ? finish(pending) : end;
	buffer_pad(pending, DIGITS_SLACK_BYTES);
	text->covered = pending->bytes[text->taken];
	pending->bytes[text->taken] = '\0';
	text->block = tidy_block(&text->tidy, pending->bytes, &text->size);
	return true;
}

static bool fill_head(Text *text)
{
	for (size_t lines = 0, at = 0; !text->ended;) {
		for (; at < text->pending.size && lines < HEAD_LINES; at++)
			lines += text->pending.bytes[at] == '\n' || text->pending.bytes[at] == '\r';
		if (lines == HEAD_LINES)
			break;
		if (!read_chunk(text))
			return false;
	}
	return true;
}

bool text_open(Text *text, Pool *pool, FILE *stream, const char *file, Diag *diag)
{
	FileInfo info = platform_stream_info(stream);
	*text = (Text){.diag = diag,
	               .file = file,
	               .stream = stream,
	               .file_bytes = info.kind == FILE_REGULAR ? info.size : 0,
	               .wide.pool = pool,
	               .pending.pool = pool,
	               .tidy.out.pool = pool};
	if (info.kind == FILE_FOLDER)
		return fail(text, "this is a folder; name the files in it");
	if (!text_limit(text, LIMIT_TEXT_MIB) || !read_chunk(text))
		return false;
	const char *advice = sniff_bytes(text->pending.bytes, text->pending.size, file);
	if (advice)
		return fail(text, advice);
	find_encoding(text);
	const char *start = buffer_text(&text->pending);
	if (sniff_is_binary(start, text->pending.size))
		return fail(text,
		            "this is not text in UTF-8, UTF-16 or Latin-1; keybake reads keyframe text "
		            "from the clipboard, CSV and Lottie JSON");
	/* A Lottie is often one line, which would otherwise be read up to the limit for text. */
	if (sniff_is_json(start) && !text_limit(text, LIMIT_JSON_MIB))
		return false;
	return fill_head(text) && take_block(text);
}

bool text_next(Text *text)
{
	Buffer *pending = &text->pending;
	if (text->ended || text->failed)
		return false;
	pending->bytes[text->taken] = text->covered;
	pending->size -= text->taken;
	memmove(pending->bytes, pending->bytes + text->taken, pending->size);
	return read_chunk(text) && take_block(text);
}

void text_close(Text *text)
{
	buffer_drop(&text->wide);
	buffer_drop(&text->pending);
	buffer_drop(&text->tidy.out);
}
