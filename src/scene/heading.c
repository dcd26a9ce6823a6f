#include "scene/heading.h"

#include "base/trig.h"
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

/* Looks back (`sign` -1) or ahead, ever further, for the least motion. A jump is no motion. */
static bool find_way(Evaluator *evaluator, const Layer *layer, double frame, int sign,
                     double length, double *heading)
{
	Sample here = position_at(evaluator, layer, frame);
	for (int i = 0; i < MOST_DOUBLINGS && ldexp(LEAST_FRAMES, i - 1) < length; i++) {
		Sample there = position_at(evaluator, layer, frame + sign * ldexp(LEAST_FRAMES, i));
		double dx = sign * (there.of[X] - here.of[X]), dy = sign * (there.of[Y] - here.of[Y]);
		if (fabs(dx) + fabs(dy) <= LEAST_PIXELS)
			continue;
		if (there.epoch != here.epoch && i == 0)
			return false;
		*heading = atan2_degrees(dy, dx);
		return true;
	}
	return false;
}

/* The direction of the latest motion within `length` frames, or else of the next. */
static double exact_heading(Evaluator *evaluator, const Layer *layer, double frame, double length)
{
	double heading = 0;
	if (!find_way(evaluator, layer, frame, -1, length, &heading))
		find_way(evaluator, layer, frame, 1, length, &heading);
	return heading;
}

/* Where a frame lies among the keys of a Position. */
typedef struct {
	bool is_held; /* no lane is under way, and one is in a hold */
	double ahead; /* if it is on a key, the frames to the next; else 0 */
} Whereabouts;

static Whereabouts find_whereabouts(Pool *pool, const Property *position, double frame)
{
	Whereabouts where = {0};
	bool is_under_way = false;
	for (int lane = 0; lane < position->lane_count; lane++) {
		const Keys *keys = position->lanes[lane];
		double at = position->backwards ? -frame : frame;
		if (keys->count < 2 || at < keys_frame(keys, 0) || at > keys_frame(keys, keys->count - 1))
			continue;
		size_t i = keys_latest(&(Cursor){.pool = pool, .keys = keys}, at);
		/* The last key has only the segment that leads to it. */
		i -= i == keys->count - 1;
		where.is_held |= keys->segments[i].hold;
		is_under_way |= !keys->segments[i].hold;
		if (at == keys_frame(keys, i) && !position->backwards)
			where.ahead = keys_frame(keys, i + 1) - at;
	}
	where.is_held &= !is_under_way;
	return where;
}

/* On a key, After Effects takes the way out of it. In a hold, it does not turn the layer at all. */
static double keyed_heading(Evaluator *evaluator, const Layer *layer, double frame, Range keys,
                            bool *is_held)
{
	frame = max_of(keys.low, min_of(frame, keys.high));
	Whereabouts where =
	    find_whereabouts(evaluator->pool, &layer->properties[LAYER_POSITION], frame);
	double heading = 0;
	*is_held = where.is_held;
	if (where.is_held || find_way(evaluator, layer, frame, 1, where.ahead / 2, &heading))
		return heading;
	return exact_heading(evaluator, layer, frame, keys.high - keys.low);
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
		if (text && evaluator->policy != EXPRESSIONS_IGNORED)
			return true;
	}
	return false;
}

static double find_heading(Evaluator *evaluator, const Layer *layer, double frame, bool *is_held)
{
	const Property *position = &layer->properties[LAYER_POSITION];
	Range keys = property_extent(position);
	if (moves_past_keys(evaluator, position)) {
		/* Where a cycle starts again, the way ahead is the true one. */
		uint64_t before = position_at(evaluator, layer, frame - HEADING_FRAMES).epoch;
		if (position_at(evaluator, layer, frame).epoch != before)
			frame += HEADING_FRAMES;
		return exact_heading(
		    evaluator, layer, frame,
		    max_of(range_is_empty(keys) ? layer->composition->frames : keys.high - keys.low, 1));
	}
	if (range_is_empty(keys))
		return 0;
	if (layer->auto_orient == ORIENT_LIKE_LOTTIE_WEB)
		return lottie_web_heading(evaluator, layer, frame, keys);
	return keyed_heading(evaluator, layer, frame, keys, is_held);
}

/* It jumps where the Position does and where a hold begins, whatever other frames were looked at.
 * A corner is no jump: a path with a key on every frame is all corners, and must turn smoothly. */
double layer_heading(Evaluator *evaluator, const Layer *layer, double frame)
{
	layer_value(evaluator, layer, LAYER_POSITION, frame);
	uint64_t epoch = evaluator->work->epoch;
	bool is_held = false;
	double heading = find_heading(evaluator, layer, frame, &is_held);
	evaluator->work->epoch = hash_mix(epoch, is_held);
	return heading;
}
