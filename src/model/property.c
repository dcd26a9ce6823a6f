#include "model/property.h"

#include "model/rate.h"

/* The speed at which `continue` goes on is measured over a few spans this long. */
#define SPEED_FRAMES 0.001

Property property_of(Keys *keys)
{
	return (Property){.parts = {keys}, .part_count = 1};
}

/* The stretch of keys that a loop repeats. */
typedef struct {
	size_t first, last;
	double start, length;
} Repeat;

/* False if there is no loop, or the keys give it nothing to repeat. */
static bool find_loop(const Keys *keys, Repeat *loop)
{
	const Expression *expression = &keys->expression;
	bool is_out = expression->form == EXPRESSION_LOOP_OUT;
	if (!is_out && expression->form != EXPRESSION_LOOP_IN)
		return false;
	size_t all = keys->count - 1,
	       count = expression->segments && expression->segments < all ? expression->segments : all;
	loop->first = is_out ? all - count : 0;
	loop->last = loop->first + count;
	loop->start = keys_frame(keys, loop->first);
	loop->length = keys_frame(keys, loop->last) - loop->start;
	return loop->length > 0;
}

/* Gives the lap that a frame lies in, which is 0 among the keys, and moves the frame onto them. */
static double fold(const Keys *keys, const Repeat *loop, double *frame)
{
	double past = *frame - loop->start;
	if (keys->expression.form == EXPRESSION_LOOP_OUT ? past <= loop->length : past >= 0)
		return 0;
	double lap = floor((past + SNAP_FRAMES) / loop->length),
	       into = max_of(0, past - lap * loop->length);
	bool goes_back = keys->expression.lap == LAP_PINGPONG && floor(lap / 2) != lap / 2;
	*frame = frame_snap(loop->start + (goes_back ? loop->length - into : into));
	return lap;
}

/* Three values just inside the end give its speed, even where the end itself is a jump. */
static void continue_past(Pool *pool, Keys *keys, const Guess *guess, size_t end, double frame,
                          double *value)
{
	static const double weights[] = {2.5, -4, 1.5};
	double at = keys_frame(keys, end), inward = copysign(SPEED_FRAMES, at - frame);
	keys_value(pool, keys, guess, frame, value);
	for (int i = 0; i < 3; i++) {
		double near[MAX_COMPONENTS];
		keys_value(pool, keys, guess, at + (i + 1) * inward, near);
		for (int c = 0; c < keys->components; c++)
			value[c] += weights[i] * (near[c] - series_at(&keys->values[c], end)) *
			            fabs(frame - at) / SPEED_FRAMES;
	}
}

static void looped_value(Pool *pool, Keys *keys, const Guess *guess, double frame, double *value)
{
	Repeat loop = {0};
	double folded = frame, lap = find_loop(keys, &loop) ? fold(keys, &loop, &folded) : 0;
	if (lap != 0 && keys->expression.lap == LAP_CONTINUE) {
		continue_past(pool, keys, guess, lap > 0 ? loop.last : loop.first, frame, value);
		return;
	}
	keys_value(pool, keys, guess, folded, value);
	for (int c = 0; lap != 0 && keys->expression.lap == LAP_OFFSET && c < keys->components; c++)
		value[c] += lap * (series_at(&keys->values[c], loop.last) -
		                   series_at(&keys->values[c], loop.first));
}

/* As in After Effects, a number that is added to a point goes to its x. */
void property_value(Pool *pool, const Property *property, const Guess *guess, double frame,
                    double *value)
{
	for (int part = 0; part < property->part_count; part++, value++) {
		const Expression *expression = &property->parts[part]->expression;
		looped_value(pool, property->parts[part], guess, property->backwards ? -frame : frame,
		             value);
		if (expression->form >= EXPRESSION_TIME)
			*value = (expression->form == EXPRESSION_TIME ? 0 : *value) + frame * expression->rate;
		if (property->is_bounded || (expression->is_bounded && expression->form > EXPRESSION_VALUE))
			*value = max_of(0, min_of(*value, 100));
	}
}

static bool cycles(const Keys *keys, const Repeat *loop, int c)
{
	return keys->expression.lap == LAP_CYCLE &&
	       series_at(&keys->values[c], loop->first) != series_at(&keys->values[c], loop->last);
}

static bool looped_jump(Keys *keys, const Guess *guess, int c, double from, double to)
{
	Repeat loop;
	if (keys->expression.form == EXPRESSION_TIME)
		return false;
	if (!find_loop(keys, &loop) || keys->expression.lap == LAP_CONTINUE)
		return keys_jump(keys, guess, c, from, to);
	double first_lap = fold(keys, &loop, &from), last_lap = fold(keys, &loop, &to),
	       end = loop.start + loop.length;
	if (first_lap == last_lap)
		return keys_jump(keys, guess, c, min_of(from, to), max_of(from, to));
	if (keys->expression.lap != LAP_PINGPONG)
		return cycles(keys, &loop, c) || keys_jump(keys, guess, c, from, end) ||
		       keys_jump(keys, guess, c, loop.start, to);
	/* It has turned at one end, and covered what lies between that and the further frame. */
	return floor(first_lap / 2) == first_lap / 2
	           ? keys_jump(keys, guess, c, min_of(from, to), end)
	           : keys_jump(keys, guess, c, loop.start, max_of(from, to));
}

bool property_may_jump(const Property *property, const Guess *guess)
{
	for (int part = 0; part < property->part_count; part++) {
		const Keys *keys = property->parts[part];
		if (keys_may_jump(keys, guess) ||
		    (find_loop(keys, &(Repeat){0}) && keys->expression.lap == LAP_CYCLE))
			return true;
	}
	return false;
}

bool property_jumps(const Property *property, const Guess *guess, int component, double a, double b)
{
	double sign = property->backwards ? -1 : 1;
	for (int part = 0, at = 0; part < property->part_count; part++)
		for (int c = 0; c < property->parts[part]->components; c++, at++)
			if ((component == ANY_COMPONENT || component == at) &&
			    looped_jump(property->parts[part], guess, c, min_of(sign * a, sign * b),
			                max_of(sign * a, sign * b)))
				return true;
	return false;
}

size_t property_keys(const Property *property)
{
	size_t most = 0;
	for (int part = 0; part < property->part_count; part++)
		if (!property->parts[part]->still && property->parts[part]->count > most)
			most = property->parts[part]->count;
	return most;
}

bool property_has_form(const Property *property, ExpressionForm form)
{
	for (int part = 0; part < property->part_count; part++)
		if (property->parts[part]->expression.form == form)
			return true;
	return false;
}

bool property_has_expression(const Property *property)
{
	for (int part = 0; part < property->part_count; part++)
		if (property->parts[part]->expression.form)
			return true;
	return property->has_bare_expression;
}

bool property_changes(const Property *property, int component)
{
	for (int part = 0, at = 0; part < property->part_count; part++) {
		const Keys *keys = property->parts[part];
		for (int c = 0; c < keys->components; c++, at++)
			if ((component == ANY_COMPONENT || component == at) &&
			    (keys_change(keys, c) || (c == 0 && keys->expression.rate != 0)))
				return true;
	}
	return false;
}

void property_extent(const Property *property, double *first, double *last)
{
	for (int part = 0; part < property->part_count; part++) {
		const Keys *keys = property->parts[part];
		if (!keys->still) {
			double a = property_frame(property, keys, 0),
			       b = property_frame(property, keys, keys->count - 1);
			*first = min_of(*first, min_of(a, b));
			*last = max_of(*last, max_of(a, b));
		}
	}
}
