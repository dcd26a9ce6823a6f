#include "pack/cubic.h"

enum { MAX_PASSES = 10 };

/* Rounding in the arithmetic must not rule out a frame that lies on the corridor's edge. */
#define EDGE_UNITS 1e-6

/* x * n / span, to the nearest unit, halves up. */
static int64_t part(int64_t x, size_t n, size_t span)
{
	int64_t of = (int64_t)span, sum = x * (int64_t)n + of / 2;
	return sum / of - (sum % of < 0);
}

int32_t cubic_value(const Cubic *cubic, size_t n, size_t span)
{
	int64_t bend = cubic->out + part((int64_t)cubic->in - cubic->out, n, span);
	return (int32_t)(cubic->a +
	                 part((int64_t)cubic->b - cubic->a + bend - part(bend, n, span), n, span));
}

/* Every cubic has a fourth divided difference of 0, so that of five samples bounds the error from
 * below. The bound is tightest at the extremes of Chebyshev's polynomial. */
bool cubic_may_fit(const Corridor *corridor, size_t first, size_t span)
{
	size_t near = span * 146 / 1000 + (span < 7);
	size_t frames[] = {0, near, span / 2, span - near, span};
	double sum = 0, weights = 0;
	for (size_t i = 0; span >= 4 && i < COUNT_OF(frames); i++) {
		double product = 1;
		for (size_t j = 0; j < COUNT_OF(frames); j++)
			product *= i == j ? 1 : (double)frames[i] - (double)frames[j];
		sum += corridor->samples[first + frames[i]] / product;
		weights += 1 / fabs(product);
	}
	return fabs(sum) <= weights * corridor->tolerance;
}

/* For one outgoing tangent: the incoming ones that work, and how each end of that range moves as
 * the outgoing one grows. */
typedef struct {
	Range in, slopes;
} Window;

static Window find_window(const Corridor *corridor, const TangentGrid *grid, size_t first,
                          size_t span, const Cubic *cubic, double out)
{
	Window window = {.in = grid->range};
	double step = 1 / (double)span, rise = (double)cubic->b - cubic->a;
	for (size_t n = 1; n < span; n++) {
		double u = (double)(int64_t)n * step;
		double v = 1 - u, weight = u * u * v, rest = cubic->a + u * (rise + v * v * out);
		Range allowed = corridor_at(corridor, first + n);
		double low = allowed.low - EDGE_UNITS - rest, high = allowed.high + EDGE_UNITS - rest;
		if (low > window.in.low * weight) {
			window.in.low = low / weight;
			window.slopes.low = -v / u;
		}
		if (high < window.in.high * weight) {
			window.in.high = high / weight;
			window.slopes.high = -v / u;
		}
	}
	return window;
}

static bool stays_inside(const Corridor *corridor, size_t first, size_t span, const Cubic *cubic)
{
	for (size_t n = 1; n < span; n++) {
		Range allowed = corridor_at(corridor, first + n);
		double value = cubic_value(cubic, n, span);
		if (value < allowed.low || value > allowed.high)
			return false;
	}
	return true;
}

/* The outgoing tangent of the cubic through the samples a third of the way from each end; 0 where
 * the straight line will do at both. */
static double first_guess(const Corridor *corridor, size_t first, size_t span, const Cubic *cubic)
{
	size_t near = span < 3 ? 1 : span / 3;
	double u = (double)near / (double)span, rise = (double)cubic->b - cubic->a;
	double early = corridor->samples[first + near] - (cubic->a + rise * u);
	double late = corridor->samples[first + span - near] - (cubic->b - rise * u);
	if (fabs(early) <= corridor->tolerance && fabs(late) <= corridor->tolerance)
		return 0;
	return (span < 3 ? early : ((1 - u) * early - u * late) / (1 - 2 * u)) / (u * (1 - u));
}

/* A linear programme in two unknowns. The window's width is concave in the outgoing tangent, so
 * each try rules out one side, and Newton's step from there never overshoots. */
bool cubic_solve(const Corridor *corridor, const TangentGrid *grid, size_t first, size_t span,
                 Cubic *cubic)
{
	double step = grid->step;
	Range outs = grid->range;
	cubic->out = cubic->in = 0;
	if (span == 1)
		return true;
	double out =
	    min_of(max_of(round(first_guess(corridor, first, span, cubic) / step) * step, outs.low),
	           outs.high);
	for (int pass = 0; pass < MAX_PASSES && outs.low <= outs.high; pass++) {
		Window window = find_window(corridor, grid, first, span, cubic, out);
		bool is_line = out == 0 && window.in.low <= 0 && window.in.high >= 0;
		double in = is_line ? 0 : round((window.in.low + window.in.high) / 2 / step) * step;
		if (in >= window.in.low && in <= window.in.high) {
			cubic->out = (int32_t)out;
			cubic->in = (int32_t)in;
			if (stays_inside(corridor, first, span, cubic))
				return true;
		}
		double lack = window.in.low - window.in.high,
		       slope = window.slopes.high - window.slopes.low;
		if (slope == 0 && lack > 0)
			return false;
		double way = lack > 0 ? ceil(lack / fabs(slope) / step) * step : step;
		if (slope >= 0)
			out = outs.low = out + way;
		else
			out = outs.high = out - way;
	}
	return false;
}
