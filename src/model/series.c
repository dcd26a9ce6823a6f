#include "model/series.h"

#include <math.h>
#include <stdbool.h>

/* NaN, a missing key, repeats like any other value. */
static bool same(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

void series_grow(Pool *pool, Series *series, size_t count, double value)
{
	if (count == 0)
		*series = (Series){.first = value};
	if (!series->values && count == 1)
		series->step = value == series->first + 1;
	if (!series->values && same(series_at(series, count), value))
		return;

	size_t capacity = 4;
	while (capacity <= count)
		capacity *= 2;
	double *values = pool_resize(pool, series->values, capacity, sizeof(double));
	if (!series->values)
		for (size_t i = 0; i < count; i++)
			values[i] = series_at(series, i);
	values[count] = value;
	series->values = values;
}
