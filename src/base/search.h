/* Binary search, for the first place in a row at which something becomes true:
 *
 *     Search search = {.high = count};
 *     while (search_next(&search))
 *         search_narrow(&search, sorted[search.middle] > wanted);
 *
 * That place is then `low`. If there is none, `low` is the `high` that the search began with. */
#ifndef BASE_SEARCH_H
#define BASE_SEARCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
	size_t low, high, middle;
} Search;

static inline bool search_next(Search *search)
{
	search->middle = search->low + (search->high - search->low) / 2;
	return search->low < search->high;
}

static inline void search_narrow(Search *search, bool is_true_at_middle)
{
	if (is_true_at_middle)
		search->high = search->middle;
	else
		search->low = search->middle + 1;
}

#endif
