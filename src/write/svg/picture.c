#include "write/svg/picture.h"

#include "base/platform.h"
#include "base/str.h"

#include <string.h>

enum { PNG_WIDTH_AT = 16, JPEG_MARK = 0xFF };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* A big-endian number, or 0 past the end of the file. */
static uint32_t read_number(FILE *file, int bytes)
{
	uint32_t number = 0;
	for (int i = 0; i < bytes; i++) {
		int byte = getc(file);
		if (byte == EOF)
			return 0;
		number = number << 8 | (uint32_t)byte;
	}
	return number;
}

/* The segments from C0 to CF start a frame, but for three that hold tables. */
static bool starts_frame(uint32_t kind)
{
	return kind >> 4 == 0xC && kind != 0xC4 && kind != 0xC8 && kind != 0xCC;
}

/* A segment is one or more marks, its kind, its length and its content. */
static void measure_jpeg(FILE *file, PictureFile *picture)
{
	while (read_number(file, 1) == JPEG_MARK) {
		uint32_t kind = JPEG_MARK;
		while (kind == JPEG_MARK)
			kind = read_number(file, 1);
		long length = (long)read_number(file, 2);
		if (starts_frame(kind)) {
			read_number(file, 1); /* the bits in a sample */
			picture->height = read_number(file, 2);
			picture->width = read_number(file, 2);
			return;
		}
		if (length < 2 || fseek(file, length - 2, SEEK_CUR) != 0)
			return;
	}
}

PictureFile picture_measure(const char *path)
{
	PictureFile picture = {0};
	FILE *file = platform_path_info(path).kind == FILE_REGULAR ? platform_open(path, "rb") : NULL;
	if (!file)
		return picture;
	uint32_t start = read_number(file, 2);
	if (start == 0xFFD8) {
		picture.is_picture = true;
		measure_jpeg(file, &picture);
	} else if (start == 0x8950 && fseek(file, PNG_WIDTH_AT, SEEK_SET) == 0) {
		picture.is_picture = true;
		picture.width = read_number(file, 4);
		picture.height = read_number(file, 4);
	}
	fclose(file);
	return picture;
}

bool picture_encode(const char *path, size_t size, Buffer *digits)
{
	FILE *file = platform_open(path, "rb");
	if (!file)
		return false;
	char *bytes = pool_resize(digits->pool, NULL, size + 1, 1);
	size = fread(bytes, 1, size, file);
	fclose(file);
	buffer_reserve(digits, (size + 2) / 3 * 4);
	for (size_t at = 0; at < size; at += 3) {
		size_t count = size - at < 3 ? size - at : 3;
		uint32_t bits = 0;
		for (size_t i = 0; i < count; i++)
			bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
		for (size_t i = 0; i < 4; i++)
			buffer_put(digits, (char)(i <= count ? base64[bits >> (18 - 6 * i) & 63] : '='));
	}
	pool_drop(digits->pool, bytes);
	return true;
}

bool picture_copy(const char *address, Buffer *digits)
{
	const char *text = str_find(address, ";base64,");
	if (!text)
		return false;
	for (text += strlen(";base64,"); *text && *text != '='; text++) {
		if (isalnum(*text) || *text == '+' || *text == '/')
			buffer_put(digits, *text);
		else if (!isspace(*text))
			return false;
	}
	while (digits->size % 4)
		buffer_put(digits, '=');
	return true;
}

/* These are the first bytes of each, as base64. */
const char *picture_type(const char *digits)
{
	if (strncmp(digits, "iVBORw0KGg", strlen("iVBORw0KGg")) == 0)
		return "image/png";
	return strncmp(digits, "/9j/", strlen("/9j/")) == 0 ? "image/jpeg" : NULL;
}
