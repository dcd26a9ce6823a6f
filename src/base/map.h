/* A hash map from a string, within a scope, to a number. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/pool.h"

#include <stdbool.h>

/* Set `pool`, and the rest to zero. Keys are not copied. A scope is any pointer, or NULL. */
typedef struct {
	Pool *pool;
	struct MapEntry *entries;
	size_t count, capacity;
} Map;

/* The key's number, or 0 if it has none. */
size_t map_get(const Map *map, const void *scope, const char *key);

/* Where the key's number is kept, 0 for a new key. Good until the next call. */
size_t *map_slot(Map *map, const void *scope, const char *key);

/* Adds 1 to the key's number, and says whether the key is new. */
bool map_add(Map *map, const void *scope, const char *key);

void map_drop(Map *map);

#endif
