#include "base/map.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

/* For one key, no two scopes give the same hash, so the scope need not be kept. */
typedef struct MapEntry {
	uint64_t hash;
	const char *key;
	size_t value;
} MapEntry;

/* FNV-1a, then the scope, then steps that each can be undone. */
static MapEntry entry_for(const void *scope, const char *key)
{
	uint64_t hash = 0xCBF29CE484222325U;
	for (const char *c = key; *c; c++)
		hash = (hash ^ (unsigned char)*c) * 0x100000001B3U;
	hash ^= (uint64_t)(uintptr_t)scope;
	hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
	return (MapEntry){hash ^ hash >> 32, key, 0};
}

static MapEntry *find(const Map *map, MapEntry wanted)
{
	for (size_t i = (size_t)wanted.hash;; i++) {
		MapEntry *entry = &map->entries[i & (map->capacity - 1)];
		if (!entry->key || (entry->hash == wanted.hash && strcmp(entry->key, wanted.key) == 0))
			return entry;
	}
}

static void grow(Map *map)
{
	Map old = *map;
	map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
	map->entries = pool_resize(map->pool, NULL, map->capacity, sizeof(MapEntry));
	memset(map->entries, 0, map->capacity * sizeof(MapEntry));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.entries[i].key)
			*find(map, old.entries[i]) = old.entries[i];
	map_drop(&old);
}

size_t map_get(const Map *map, const void *scope, const char *key)
{
	return map->count ? find(map, entry_for(scope, key))->value : 0;
}

size_t *map_slot(Map *map, const void *scope, const char *key)
{
	if (map->count >= map->capacity / 2)
		grow(map);
	MapEntry wanted = entry_for(scope, key), *entry = find(map, wanted);
	if (!entry->key) {
		*entry = wanted;
		map->count++;
	}
	return &entry->value;
}

bool map_add(Map *map, const void *scope, const char *key)
{
	size_t *count = map_slot(map, scope, key);
	*count += 1;
	return *count == 1;
}

void map_drop(Map *map)
{
	pool_drop(map->pool, map->entries);
	*map = (Map){.pool = map->pool};
}
