/* The container of a project: a tree of chunks, each a name, a size and big-endian data. */
#ifndef READ_PROJECT_CHUNK_H
#define READ_PROJECT_CHUNK_H

#include "read/reader.h"

#include <string.h>

/* All zeros stands for a chunk that is missing, which has no children and reads as zeros. */
typedef struct {
	const uint8_t *name; /* four letters; for a list, its own name and not LIST */
	const uint8_t *data;
	size_t size;
	bool is_list;
} Chunk;

/* Checks every size in the file against its parent, and gives the outermost list. */
bool chunk_open(Reader *reader, Chunk *root);

/* Takes the first chunk off the front of `rest`, which starts as a copy of a list. */
bool chunk_next(Chunk *rest, Chunk *child);

static inline bool chunk_is(Chunk chunk, const char *name)
{
	return chunk.name && memcmp(chunk.name, name, 4) == 0;
}

/* Whether it is a list that chunk_open has checked. Some others, such as btdk, hold no chunks. */
bool chunk_holds_chunks(Chunk list);

/* The first child of this name. */
Chunk chunk_find(Chunk list, const char *name);

/* In a group, each value follows its match name. chunk_member finds one by that name. */
typedef struct {
	const char *match;
	Chunk value;
} Member;

bool chunk_next_member(Chunk *rest, Member *member);
Chunk chunk_member(Chunk group, const char *match);

/* Numbers at an offset. A ratio is NaN if its denominator is 0. */
uint32_t chunk_unsigned(Chunk chunk, size_t at, size_t bytes);
double chunk_signed(Chunk chunk, size_t at);
double chunk_float(Chunk chunk, size_t at);
double chunk_double(Chunk chunk, size_t at);
double chunk_ratio(Chunk chunk, size_t at, size_t denominator_at);

static inline bool chunk_bit(Chunk chunk, size_t at, int bit)
{
	return chunk_unsigned(chunk, at, 1) >> bit & 1;
}

/* The text from an offset up to a NUL or the end, or the text of a Utf8 chunk that it holds. */
char *chunk_text(Pool *pool, Chunk chunk, size_t at);

#endif
