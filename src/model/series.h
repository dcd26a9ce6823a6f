/* A column of numbers. While they stay the same or count up by one, it needs no memory: that is the
 * usual case for frames and for z. The owner keeps the count. */
#ifndef MODEL_SERIES_H
#define MODEL_SERIES_H

#include "base/pool.h"

typedef struct {
	double *values;     /* NULL while number i is first + i * step */
	double first, step; /* the step is 0 or 1 */
} Series;

static inline double series_at(const Series *series, size_t i)
{
	return series->values ? series->values[i] : series->first + (double)(long)i * series->step;
}

void series_grow(Pool *pool, Series *series, size_t count, double value);

/* Appends to a series that holds `count` numbers. */
static inline void series_push(Pool *pool, Series *series, size_t count, double value)
{
	if (series->values && (count & (count - 1)))
		series->values[count] = value;
	else if (series->values || count < 2 || series_at(series, count) != value)
		series_grow(pool, series, count, value);
}

#endif
