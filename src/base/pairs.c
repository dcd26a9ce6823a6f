#include "base/pairs.h"

enum { FIRST_CAPACITY = 16 };

typedef struct PairEntry {
	uint64_t first, second;
	void *value;
} PairEntry;

static PairEntry *find(const Pairs *pairs, uint64_t first, uint64_t second)
{
	uint64_t hash = hash_mix(hash_mix(0, first), second ^ second >> 32);
	for (size_t i = (size_t)(hash >> 16);; i++) {
		PairEntry *entry = &pairs->entries[i & (pairs->capacity - 1)];
		if (!entry->value || (entry->first == first && entry->second == second))
			return entry;
	}
}

static void grow(Pairs *pairs)
{
	Pairs old = *pairs;
	pairs->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
	pairs->entries = pool_resize(pairs->pool, NULL, pairs->capacity, sizeof(PairEntry));
	memset(pairs->entries, 0, pairs->capacity * sizeof(PairEntry));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.entries[i].value)
			*find(pairs, old.entries[i].first, old.entries[i].second) = old.entries[i];
	pairs_drop(&old);
}

void *pairs_get(const Pairs *pairs, uint64_t first, uint64_t second)
{
	return pairs->count ? find(pairs, first, second)->value : NULL;
}

void pairs_put(Pairs *pairs, uint64_t first, uint64_t second, void *value)
{
	if (pairs->count >= pairs->capacity / 2)
		grow(pairs);
	PairEntry *entry = find(pairs, first, second);
	if (!entry->value)
		pairs->count++;
	*entry = (PairEntry){first, second, value};
}

void pairs_drop(Pairs *pairs)
{
	pool_drop(pairs->pool, pairs->entries);
	*pairs = (Pairs){.pool = pairs->pool};
}

bool set_has(const Set *set, const void *member)
{
	return pairs_get(&set->pairs, (uintptr_t)member, 0);
}

bool set_add(Set *set, const void *member)
{
	bool is_new = !set_has(set, member);
	if (is_new)
		pairs_put(&set->pairs, (uintptr_t)member, 0, set);
	return is_new;
}
