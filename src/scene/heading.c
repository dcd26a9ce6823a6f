#include "scene/heading.h"

#include "base/trig.h"
#include "model/idiom.h"
#include "scene/value.h"

/* The spans over which lottie-web takes the heading. */
#define HEADING_FRAMES 0.01
#define LAST_HEADING_FRAMES 0.05

/* The shortest span, and the shortest way, from which an exact heading is taken. */
#define LEAST_FRAMES 1e-4
#define LEAST_PIXELS 1e-7

enum { MOST_DOUBLINGS = 62 };

static Sample position_at(Evaluator *evaluator, const Layer *layer, double frame)
{
	evaluator->work->epoch = 0;
	Value value = layer_value(evaluator, layer, LAYER_POSITION, frame);
	return (Sample){.of = {value.of[X], value.of[Y]}, .epoch = evaluator->work->epoch};
}

/* The direction of the latest motion within `length` frames, or else of the next. */
static double exact_heading(Evaluator *evaluator, const Layer *layer, double frame, double length)
{
	Sample here = position_at(evaluator, layer, frame);
	for (int sign = -1; sign <= 1; sign += 2) {
		for (int i = 0; i < MOST_DOUBLINGS && shifted(LEAST_FRAMES, i - 1) < length; i++) {
			Sample there = position_at(evaluator, layer, frame + sign * shifted(LEAST_FRAMES, i));
			double dx = sign * (there.of[X] - here.of[X]), dy = sign * (there.of[Y] - here.of[Y]);
			if (fabs(dx) + fabs(dy) > LEAST_PIXELS)
				return atan2_degrees(dy, dx);
		}
	}
	return 0;
}

static double lottie_web_heading(Evaluator *evaluator, const Layer *layer, double frame, Range keys)
{
	double span = HEADING_FRAMES;
	if (frame <= keys.low) {
		frame = keys.low + span;
	} else if (frame >= keys.high) {
		frame = keys.high;
		if (layer->properties[LAYER_POSITION].lane_count == 1)
			span = LAST_HEADING_FRAMES;
	}
	Sample from = position_at(evaluator, layer, frame - span);
	Sample to = position_at(evaluator, layer, frame);
	return atan2_degrees(to.of[Y] - from.of[Y], to.of[X] - from.of[X]);
}

static bool moves_past_keys(const Evaluator *evaluator, const Property *position)
{
	for (int lane = 0; lane < position->lane_count; lane++) {
		const char *text = position->lanes[lane]->expression;
		if (text && evaluator->policy != EXPRESSIONS_IGNORED && idiom_of(text).form != IDIOM_VALUE)
			return true;
	}
	return false;
}

static double find_heading(Evaluator *evaluator, const Layer *layer, double frame)
{
	const Property *position = &layer->properties[LAYER_POSITION];
	Range keys = property_extent(position);
	if (moves_past_keys(evaluator, position)) {
		/* Where a cycle starts again, the way ahead is the true one. */
		uint64_t before = position_at(evaluator, layer, frame - HEADING_FRAMES).epoch;
		if (position_at(evaluator, layer, frame).epoch != before)
			frame += HEADING_FRAMES;
		return exact_heading(evaluator, layer, frame, max_of(keys.high - keys.low, 1));
	}
	if (range_is_empty(keys))
		return 0;
	if (layer->auto_orient == ORIENT_LIKE_LOTTIE_WEB)
		return lottie_web_heading(evaluator, layer, frame, keys);
	return exact_heading(evaluator, layer, max_of(keys.low, min_of(frame, keys.high)),
	                     keys.high - keys.low);
}

/* It jumps where the Position does, whatever other frames were looked at. */
double layer_heading(Evaluator *evaluator, const Layer *layer, double frame)
{
	layer_value(evaluator, layer, LAYER_POSITION, frame);
	uint64_t epoch = evaluator->work->epoch;
	double heading = find_heading(evaluator, layer, frame);
	evaluator->work->epoch = epoch;
	return heading;
}
