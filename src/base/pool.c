#include "base/pool.h"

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
enum { SLAB_BYTES = 16384, ALIGN_BYTES = 8, FIRST_CAPACITY = 4 };

typedef struct Block {
	struct Block *previous, *next;
} Block;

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

static void relink(Pool *pool, const Block *around, Block *after_previous, Block *before_next)
{
	*(around->previous ? &around->previous->next : &pool->blocks) = after_previous;
	if (around->next)
		around->next->previous = before_next;
}

void *pool_resize(Pool *pool, void *block, size_t count, size_t size)
{
	Block *old = block ? (Block *)block - 1 : NULL;
	Block *moved = realloc(old, sizeof(Block) + checked_bytes(pool, count, size));
	if (!moved)
		pool_exhausted(pool);
	if (!block)
		*moved = (Block){.next = pool->blocks};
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

void *pool_grow(Pool *pool, void *block, size_t count, size_t size)
{
	if (!block)
		return pool_resize(pool, NULL, FIRST_CAPACITY, size);
	if (count >= FIRST_CAPACITY && (count & (count - 1)) == 0)
		return pool_resize(pool, block, 2 * count, size);
	return block;
}

void pool_drop(Pool *pool, void *block)
{
	if (!block)
		return;
	Block *gone = (Block *)block - 1;
	relink(pool, gone, gone->next, gone->previous);
	free(gone);
}

void pool_release(Pool *pool)
{
	for (Block *block = pool->blocks, *next; block; block = next) {
		next = block->next;
		free(block);
	}
	*pool = (Pool){.exhausted = pool->exhausted};
}

char *pool_printf(Pool *pool, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
	va_end(arguments);
	char *text = pool_alloc(pool, size, 1);
	va_start(arguments, format);
	vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return text;
}
