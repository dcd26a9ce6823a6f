/* Picks the candidate that is most like a mistyped word. */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include "base/str.h"

/* Set `word`, offer each candidate, then read `best`, which stays NULL if none is near. */
typedef struct {
	const char *word, *best;
	size_t distance;
} Nearest;

bool nearest_offer(Nearest *nearest, const char *candidate);

#endif
