/* Where a layer's track keeps its value until the next frame, and then jumps. */
#ifndef BAKE_JUMPS_H
#define BAKE_JUMPS_H

#include "scene/evaluator.h"

typedef struct {
	double frame;
	Sample sample;
} Moment;

/* A bit for each component that jumps between two moments. `turn` is the gauge's, at the first. */
unsigned find_jumps(Gauge *gauge, double turn, Moment from, Moment to);

#endif
