/* The numbers from a lowest to a highest. */
#ifndef MODEL_RANGE_H
#define MODEL_RANGE_H

#include <math.h>
#include <stdbool.h>

typedef struct {
	double low, high;
} Range;

#define RANGE_EMPTY ((Range){INFINITY, -INFINITY})

static inline void range_add(Range *range, double value)
{
	range->low = value < range->low ? value : range->low;
	range->high = value > range->high ? value : range->high;
}

static inline void range_join(Range *range, Range other)
{
	range_add(range, other.low);
	range_add(range, other.high);
}

static inline bool range_is_empty(Range range)
{
	return !(range.low <= range.high);
}

#endif
