#include "base/map.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct MapEntry {
	const void *scope;
	const char *key;
	size_t value;
} MapEntry;

/* FNV-1a, with the high bits folded down at the end. */
static size_t hash(const void *scope, const char *key)
{
	uint64_t sum = 0xCBF29CE484222325U ^ (uint64_t)(uintptr_t)scope;
	for (; *key; key++)
		sum = (sum ^ (unsigned char)*key) * 0x100000001B3U;
	sum = (sum ^ sum >> 32) * 0x9E3779B97F4A7C15U;
	return (size_t)(sum >> 32);
}

static MapEntry *find(const Map *map, const void *scope, const char *key)
{
	for (size_t i = hash(scope, key);; i++) {
		MapEntry *entry = &map->entries[i & (map->capacity - 1)];
		if (!entry->key || (entry->scope == scope && strcmp(entry->key, key) == 0))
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
			*find(map, old.entries[i].scope, old.entries[i].key) = old.entries[i];
	map_drop(&old);
}

size_t map_get(const Map *map, const void *scope, const char *key)
{
	return map->count ? find(map, scope, key)->value : 0;
}

size_t *map_slot(Map *map, const void *scope, const char *key)
{
	if (map->count >= map->capacity / 2)
		grow(map);
	MapEntry *entry = find(map, scope, key);
	if (!entry->key) {
		*entry = (MapEntry){scope, key, 0};
		map->count++;
	}
	return &entry->value;
}

void map_drop(Map *map)
{
	pool_drop(map->pool, map->entries);
	*map = (Map){.pool = map->pool};
}
