#include "base/platform.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Small objects are cut from slabs, unless a sanitizer is to watch the edges of each. */
#ifdef POOL_NO_SLABS
enum { SMALL_BYTES = 0 };
#else
enum { SMALL_BYTES = 1024 };
#endif
enum { SLAB_BYTES = 16384, LARGE_BYTES = 1 << 21, ALIGN_BYTES = 8, FIRST_CAPACITY = 4 };

typedef struct Link {
	struct Link *previous, *next;
} Link;

void pool_exhausted(const Pool *pool)
{
	if (pool->exhausted)
		pool->exhausted();
	abort();
}

static size_t checked_bytes(const Pool *pool, size_t count, size_t size)
{
	if (size && count > SIZE_MAX / 2 / size)
		pool_exhausted(pool);
	return count * size;
}

static void relink(Pool *pool, const Link *around, Link *after_previous, Link *before_next)
{
	if (around->previous)
		around->previous->next = after_previous;
	else
		pool->links = after_previous;
	if (around->next)
		around->next->previous = before_next;
}

void *pool_resize(Pool *pool, void *memory, size_t count, size_t size)
{
	Link *old = memory ? (Link *)memory - 1 : NULL;
	Link *moved = realloc(old, sizeof(Link) + checked_bytes(pool, count, size));
	if (!moved)
		pool_exhausted(pool);
	if (count * size >= LARGE_BYTES)
		platform_use_large_pages(moved, sizeof(Link) + count * size);
	if (!memory)
		*moved = (Link){.next = pool->links};
	relink(pool, moved, moved, moved);
	return moved + 1;
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
	size_t bytes = checked_bytes(pool, count, size);
	if (bytes == 0 || bytes > SMALL_BYTES)
		return memset(pool_resize(pool, NULL, bytes, 1), 0, bytes);
	bytes = (bytes + ALIGN_BYTES - 1) / ALIGN_BYTES * ALIGN_BYTES;
	if (bytes > pool->spare_bytes) {
		pool->spare = pool_resize(pool, NULL, SLAB_BYTES, 1);
		pool->spare_bytes = SLAB_BYTES;
	}
	pool->spare += bytes;
	pool->spare_bytes -= bytes;
	return memset(pool->spare - bytes, 0, bytes);
}

void *pool_grow(Pool *pool, void *memory, size_t count, size_t size)
{
	if (!memory)
		return pool_resize(pool, NULL, FIRST_CAPACITY, size);
	if (count >= FIRST_CAPACITY && (count & (count - 1)) == 0)
		return pool_resize(pool, memory, 2 * count, size);
	return memory;
}

void pool_drop(Pool *pool, void *memory)
{
	if (!memory)
		return;
	Link *gone = (Link *)memory - 1;
	relink(pool, gone, gone->next, gone->previous);
	free(gone);
}

void pool_release(Pool *pool)
{
	for (Link *memory = pool->links, *next; memory; memory = next) {
		next = memory->next;
		free(memory);
	}
	*pool = (Pool){.exhausted = pool->exhausted};
}

/* Nearly all texts are short, and those are formatted only once. */
char *pool_printf(Pool *pool, const char *format, ...)
{
	char line[128];
	va_list arguments;
	va_start(arguments, format);
	size_t size = (size_t)vsnprintf(line, sizeof line, format, arguments) + 1;
	va_end(arguments);
	char *text = pool_alloc(pool, size, 1);
	if (size <= sizeof line)
		return memcpy(text, line, size);
	va_start(arguments, format);
	vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return text;
}
