#include "scene/orient.h"

#include "scene/value.h"

/* The spans over which lottie-web takes the heading. */
#define HEADING_FRAMES 0.01
#define LAST_HEADING_FRAMES 0.05

/* The shortest span, and the shortest way, from which an exact heading is taken. */
#define LEAST_FRAMES 1e-4
#define LEAST_PIXELS 1e-7

/* A turn of over a degree, in an instant, is a corner. */
#define CORNER_COSINE 0.99985

enum { MOST_DOUBLINGS = 62 };

/* A layer on its way. */
typedef struct {
	Evaluator *evaluator;
	const Property *position;
	int axes;  /* that it may move along */
	When when; /* for the looks before and after its frame */
} Traveller;

static Sample position_at(const Traveller *traveller, double frame)
{
	return property_value(traveller->evaluator, traveller->position,
	                      when_moved(traveller->when, frame));
}

static Way way_between(const Traveller *traveller, const Sample *from, const Sample *to)
{
	Way way = {{0}};
	for (int axis = 0; axis < traveller->axes; axis++)
		way.of[axis] = to->of[axis] - from->of[axis];
	return way;
}

/* Looks back (`sign` -1) or ahead, ever further, for the least motion. A jump is no motion. */
static bool find_way(const Traveller *traveller, double frame, int sign, double length, Way *way)
{
	Sample here = position_at(traveller, frame);
	for (int i = 0; i < MOST_DOUBLINGS && ldexp(LEAST_FRAMES, i - 1) < length; i++) {
		Sample there = position_at(traveller, frame + sign * ldexp(LEAST_FRAMES, i));
		Way step = sign > 0 ? way_between(traveller, &here, &there)
		                    : way_between(traveller, &there, &here);
		if (fabs(step.of[X]) + fabs(step.of[Y]) + fabs(step.of[Z]) <= LEAST_PIXELS)
			continue;
		if (there.epoch != here.epoch && i == 0)
			return false;
		*way = step;
		return true;
	}
	return false;
}

/* The direction of the latest motion within `length` frames, or else of the next. */
static Way exact_way(const Traveller *traveller, double frame, double length)
{
	Way way = {{0}};
	if (!find_way(traveller, frame, -1, length, &way))
		find_way(traveller, frame, 1, length, &way);
	return way;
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
		double at = property_time(position, frame);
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
static Way keyed_way(const Traveller *traveller, double frame, Range keys, bool *is_held)
{
	frame = max_of(keys.low, min_of(frame, keys.high));
	Whereabouts where = find_whereabouts(traveller->evaluator->pool, traveller->position, frame);
	Way way = {{0}};
	*is_held = where.is_held;
	if (where.is_held || find_way(traveller, frame, 1, where.ahead / 2, &way))
		return way;
	return exact_way(traveller, frame, keys.high - keys.low);
}

static Way lottie_web_way(const Traveller *traveller, double frame, Range keys)
{
	double span = HEADING_FRAMES;
	if (frame <= keys.low) {
		frame = keys.low + span;
	} else if (frame >= keys.high) {
		frame = keys.high;
		if (traveller->position->lane_count == 1)
			span = LAST_HEADING_FRAMES;
	}
	Sample from = position_at(traveller, frame - span);
	Sample to = position_at(traveller, frame);
	return way_between(traveller, &from, &to);
}

/* An expression has no keys to tell where its corners are, or where a cycle starts again. At both,
 * the way ahead is the true one. */
static Way driven_way(const Traveller *traveller, double frame, double length)
{
	if (position_at(traveller, frame - HEADING_FRAMES).epoch != position_at(traveller, frame).epoch)
		frame += HEADING_FRAMES;
	Way ahead, latest = exact_way(traveller, frame, length);
	if (find_way(traveller, frame, 1, LEAST_FRAMES, &ahead) &&
	    vector_dot(ahead.of, latest.of) <
	        CORNER_COSINE * sqrt(vector_dot(ahead.of, ahead.of) * vector_dot(latest.of, latest.of)))
		return ahead;
	return latest;
}

/* It jumps where the Position does and where a hold begins. A corner is no jump: a path with a key
 * on every frame is all corners, and must turn smoothly. */
Way travel_way(Evaluator *evaluator, const Transform *transform, When when)
{
	const Property *position = transform->of[TRANSFORM_POSITION];
	Traveller traveller = {evaluator,
	                       position,
	                       transform->is_3d ? ARC_AXES : 2,
	                       {when.frame, when.is_steady, .is_aside = true}};
	Range keys = property_extent(position);
	property_value(evaluator, position, when);
	if (property_has_expression(position) && evaluator->policy != EXPRESSIONS_IGNORED) {
		double length =
		    range_is_empty(keys) ? transform->layer->composition->frames : keys.high - keys.low;
		return driven_way(&traveller, when.frame, max_of(length, 1));
	}
	if (range_is_empty(keys))
		return (Way){{0}};
	if (transform->auto_orient == ORIENT_LIKE_LOTTIE_WEB)
		return lottie_web_way(&traveller, when.frame, keys);
	bool is_held;
	Way way = keyed_way(&traveller, when.frame, keys, &is_held);
	evaluator_absorb(evaluator, &(Result){.epoch = is_held}, when);
	return way;
}
