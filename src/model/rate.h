/* Frames and frame rates. */
#ifndef MODEL_RATE_H
#define MODEL_RATE_H

#include "base/number.h"

/* A time this near a whole frame is that frame. */
#define SNAP_FRAMES 0.001

#define RATE_MIN_FPS 1e-6
#define RATE_MAX_FPS 1e6

/* Frames a second, in lowest terms; all zeros if unknown. Both parts are small enough for the
 * integer runtime's arithmetic. */
typedef struct {
	uint32_t num, den;
} Rate;

#define RATE_DEFAULT ((Rate){60, 1})

/* The rate that a number stands for, be it 29.97, 30000/1001 or a float's 29.9700012207031.
 * False if fps is out of range. */
bool rate_from_fps(double fps, Rate *rate);

static inline double rate_fps(Rate rate)
{
	return (double)rate.num / rate.den;
}

static inline bool rate_equal(Rate a, Rate b)
{
	return a.num == b.num && a.den == b.den;
}

static inline double frame_snap(double frame)
{
	double nearest = rint(frame);
	return fabs(frame - nearest) <= SNAP_FRAMES ? nearest : frame;
}

#endif
