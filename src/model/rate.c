#include "model/rate.h"

#define MAX_NUMERATOR 1e9
#define MAX_DENOMINATOR 1e6

/* The simplest rate within `slack` times fps of it: the convergents of the continued fraction,
 * until one is near enough or the next too large. */
static bool rate_near(double fps, double slack, Rate *rate)
{
	if (!(fps >= RATE_MIN_FPS && fps <= RATE_MAX_FPS))
		return false;
	double num = floor(fps), den = 1, old_num = 1, old_den = 0, rest = fps - num;
	while (fabs(num / den - fps) > slack * fps && rest > 0) {
		double term = floor(1 / rest);
		double next_num = term * num + old_num, next_den = term * den + old_den;
		if (next_num > MAX_NUMERATOR || next_den > MAX_DENOMINATOR)
			break;
		rest = 1 / rest - term;
		old_num = num;
		old_den = den;
		num = next_num;
		den = next_den;
	}
	*rate = (Rate){(uint32_t)num, (uint32_t)den};
	return num > 0;
}

bool rate_from_fps(double fps, Rate *rate)
{
	double three_decimals = round(fps * 1000) / 1000;
	bool is_float_noise = fabs(fps - three_decimals) <= 1e-7 * fps;
	return is_float_noise ? rate_near(three_decimals, 1e-13, rate) : rate_near(fps, 1e-10, rate);
}
