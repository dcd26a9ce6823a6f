#include "base/nearest.h"

#include <string.h>

enum { NEAREST_MAX_LENGTH = 48 };

static size_t least(size_t a, size_t b)
{
	return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	size_t rows[3][NEAREST_MAX_LENGTH + 1];
	for (size_t i = 0; i <= a_length; i++) {
		size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
		for (size_t j = 0; j <= b_length; j++) {
			if (i == 0 || j == 0) {
				row[j] = i + j;
				continue;
			}
			size_t change = above[j - 1] + (tolower(a[i - 1]) != tolower(b[j - 1]));
			row[j] = least(change, least(row[j - 1], above[j]) + 1);
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				row[j] = least(row[j], two_above[j - 2] + 1);
		}
	}
	return rows[a_length % 3][b_length];
}

/* As 'Pos' is of 'Position', and 'hand' of 'left_hand'. */
static bool is_part_of(const char *word, size_t typed, const char *candidate, size_t length)
{
	if (typed >= length)
		return false;
	const char *tail = candidate + length - typed;
	return str_after(candidate, word) || (strchr(" _-", tail[-1]) && str_same(tail, word));
}

bool nearest_offer(Nearest *nearest, const char *candidate)
{
	size_t typed = strlen(nearest->word), length = strlen(candidate);
	if (!typed || typed > NEAREST_MAX_LENGTH || length > NEAREST_MAX_LENGTH)
		return false;
	size_t distance = is_part_of(nearest->word, typed, candidate, length)
	                      ? 1
	                      : edit_distance(nearest->word, typed, candidate, length);
	if (distance > 1 + typed / 4 || distance >= length ||
	    (nearest->best && distance >= nearest->distance))
		return false;
	nearest->best = candidate;
	nearest->distance = distance;
	return true;
}
