/* Where a layer's track keeps its value until the next frame, and then jumps. */
#ifndef BAKE_JUMPS_H
#define BAKE_JUMPS_H

#include "scene/evaluator.h"

typedef struct {
	double frame;
	Sample sample;
} Moment;

/* One track, from a frame of the table to the next. */
typedef struct {
	Gauge *gauge;
	double turn; /* the gauge's, at `from` */
	Moment from, to;
} TrackStep;

static inline Moment moment_at(const TrackStep *step, double frame)
{
	return (Moment){frame, gauge_peek(step->gauge, frame, step->turn)};
}

/* A bit for each component that jumps in the step. */
unsigned find_jumps(const TrackStep *step);

#endif
