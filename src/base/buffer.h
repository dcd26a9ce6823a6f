/* Bytes that grow in memory, or that drain to a file in large pieces. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/pool.h"

/* Set `pool`, and the rest to zero. With `drain`, the bytes go there whenever it fills. */
typedef struct Buffer {
	Pool *pool;
	void (*drain)(void *context, const char *bytes, size_t size);
	void *context;
	char *bytes;
	size_t size, capacity;
} Buffer;

void buffer_make_room(Buffer *buffer, size_t bytes);

/* Room for `bytes` more. The caller adds what it used to `size`. */
static inline char *buffer_reserve(Buffer *buffer, size_t bytes)
{
	if (buffer->capacity - buffer->size <= bytes)
		buffer_make_room(buffer, bytes);
	return buffer->bytes + buffer->size;
}

static inline void buffer_put(Buffer *buffer, char byte)
{
	*buffer_reserve(buffer, 1) = byte;
	buffer->size++;
}

void buffer_write(Buffer *buffer, const void *bytes, size_t size);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The content as a string, good until the next write. */
char *buffer_text(Buffer *buffer);

void buffer_flush(Buffer *buffer);
void buffer_drop(Buffer *buffer);

#endif
