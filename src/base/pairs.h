/* A hash map from two numbers, such as addresses, to a pointer. */
#ifndef BASE_PAIRS_H
#define BASE_PAIRS_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Set `pool`, and the rest to zero. */
typedef struct {
	Pool *pool;
	struct PairEntry *entries;
	size_t count, capacity;
} Pairs;

/* NULL if the pair has no value. */
void *pairs_get(const Pairs *pairs, uint64_t first, uint64_t second);

/* The value must not be NULL. */
void pairs_put(Pairs *pairs, uint64_t first, uint64_t second, void *value);

void pairs_drop(Pairs *pairs);

/* A set of addresses. Set `pairs.pool`, and the rest to zero. */
typedef struct {
	Pairs pairs;
} Set;

bool set_has(const Set *set, const void *member);

/* Says whether the member is new. */
bool set_add(Set *set, const void *member);

/* Equal numbers give equal bits, even 0 and -0. */
static inline uint64_t bits_of(double number)
{
	uint64_t bits;
	number += 0.0;
	memcpy(&bits, &number, sizeof bits);
	return bits;
}

/* Stirs a number into a hash. The order of the numbers matters. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t number)
{
	hash = (hash ^ number) * 0x9E3779B97F4A7C15U;
	return hash ^ hash >> 29;
}

#endif
