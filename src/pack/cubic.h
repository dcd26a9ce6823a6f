/* One segment of a curve: the line between two key values, bent by an outgoing and an incoming
 * tangent. With u from 0 to 1 it is  a + u (b - a) + u (1 - u) ((1 - u) out + u in). */
#ifndef PACK_CUBIC_H
#define PACK_CUBIC_H

#include "pack/packer.h"

typedef struct {
	int32_t a, b, out, in;
} Cubic;

/* The value n frames into a segment of `span`, rounded exactly as both runtimes round it. */
int32_t cubic_value(const Cubic *cubic, size_t n, size_t span);

/* What one channel of a move may be at each frame, in units. */
typedef struct {
	const double *samples;
	double tolerance;
	Range range;  /* never left, so that a fit does not overshoot a stop */
	double *pins; /* NULL, or for each frame the one value allowed; NaN where there is a choice */
} Corridor;

static inline Range corridor_at(const Corridor *corridor, size_t frame)
{
	if (corridor->pins && !isnan(corridor->pins[frame]))
		return (Range){corridor->pins[frame], corridor->pins[frame]};
	double low = corridor->samples[frame] - corridor->tolerance;
	double high = corridor->samples[frame] + corridor->tolerance;
	return (Range){low > corridor->range.low ? low : corridor->range.low,
	               high < corridor->range.high ? high : corridor->range.high};
}

/* Tangents are multiples of `step` that lie in `range`. */
typedef struct {
	double step;
	Range range;
} TangentGrid;

/* A quick test: false means that no cubic at all stays in the corridor. */
bool cubic_may_fit(const Corridor *corridor, size_t first, size_t span);

/* Given a and b, finds tangents that keep every frame between them in the corridor. */
bool cubic_solve(const Corridor *corridor, const TangentGrid *grid, size_t first, size_t span,
                 Cubic *cubic);

#endif
