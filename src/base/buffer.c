#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_BYTES = 128, DRAIN_BYTES = 65536 };

void buffer_flush(Buffer *buffer)
{
	if (buffer->size)
		buffer->drain(buffer->context, buffer->bytes, buffer->size);
	buffer->size = 0;
}

void buffer_make_room(Buffer *buffer, size_t bytes)
{
	if (buffer->drain)
		buffer_flush(buffer);
	if (buffer->capacity - buffer->size > bytes)
		return;
	size_t least = buffer->drain ? DRAIN_BYTES : FIRST_BYTES;
	buffer->capacity = 2 * buffer->size + (bytes < least ? least : bytes + 1);
	buffer->bytes = pool_resize(buffer->pool, buffer->bytes, buffer->capacity, 1);
}

void buffer_write(Buffer *buffer, const void *bytes, size_t size)
{
	if (size)
		memcpy(buffer_reserve(buffer, size), bytes, size);
	buffer->size += size;
}

void buffer_puts(Buffer *buffer, const char *text)
{
	buffer_write(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
	va_list again;
	va_copy(again, arguments);
	char *room = buffer_reserve(buffer, 0);
	size_t size = (size_t)vsnprintf(room, buffer->capacity - buffer->size, format, arguments);
	if (size >= buffer->capacity - buffer->size)
		vsnprintf(buffer_reserve(buffer, size), size + 1, format, again);
	va_end(again);
	buffer->size += size;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(buffer, format, arguments);
	va_end(arguments);
}

char *buffer_text(Buffer *buffer)
{
	*buffer_reserve(buffer, 1) = '\0';
	return buffer->bytes;
}

void buffer_drop(Buffer *buffer)
{
	pool_drop(buffer->pool, buffer->bytes);
	buffer->bytes = NULL;
	buffer->size = buffer->capacity = 0;
}
