#include "scene/orient.h"

#include "base/trig.h"
#include "scene/value.h"

/* The spans over which lottie-web takes the heading. */
#define HEADING_FRAMES 0.01
#define LAST_HEADING_FRAMES 0.05

/* The shortest span, and the shortest way, from which an exact heading is taken. */
#define LEAST_FRAMES 1e-4
#define LEAST_PIXELS 1e-7

/* A sharper turn than this, in an instant, is a corner. */
#define CORNER_DEGREES 1

enum { MOST_DOUBLINGS = 62 };

/* A layer on its way. */
typedef struct {
	Evaluator *evaluator;
	const Property *position;
	When when; /* for the looks before and after its frame */
} Traveller;

static Sample position_at(const Traveller *traveller, double frame)
{
	return property_value(traveller->evaluator, traveller->position,
	                      when_moved(traveller->when, frame));
}

/* Looks back (`sign` -1) or ahead, ever further, for the least motion. A jump is no motion. */
static bool find_way(const Traveller *traveller, double frame, int sign, double length,
                     double *heading)
{
	Sample here = position_at(traveller, frame);
	for (int i = 0; i < MOST_DOUBLINGS && ldexp(LEAST_FRAMES, i - 1) < length; i++) {
		Sample there = position_at(traveller, frame + sign * ldexp(LEAST_FRAMES, i));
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
static double exact_heading(const Traveller *traveller, double frame, double length)
{
	double heading = 0;
	if (!find_way(traveller, frame, -1, length, &heading))
		find_way(traveller, frame, 1, length, &heading);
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
static double keyed_heading(const Traveller *traveller, double frame, Range keys, bool *is_held)
{
	frame = max_of(keys.low, min_of(frame, keys.high));
	Whereabouts where = find_whereabouts(traveller->evaluator->pool, traveller->position, frame);
	double heading = 0;
	*is_held = where.is_held;
	if (where.is_held || find_way(traveller, frame, 1, where.ahead / 2, &heading))
		return heading;
	return exact_heading(traveller, frame, keys.high - keys.low);
}

static double lottie_web_heading(const Traveller *traveller, double frame, Range keys)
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
	return atan2_degrees(to.of[Y] - from.of[Y], to.of[X] - from.of[X]);
}

/* An expression has no keys to tell where its corners are, or where a cycle starts again. At both,
 * the way ahead is the true one. */
static double driven_heading(const Traveller *traveller, double frame, double length)
{
	if (position_at(traveller, frame - HEADING_FRAMES).epoch != position_at(traveller, frame).epoch)
		frame += HEADING_FRAMES;
	double ahead, latest = exact_heading(traveller, frame, length);
	if (find_way(traveller, frame, 1, LEAST_FRAMES, &ahead) &&
	    fabs(nearest_turn(ahead, latest, 360) - latest) > CORNER_DEGREES)
		return ahead;
	return latest;
}

/* It jumps where the Position does and where a hold begins. A corner is no jump: a path with a key
 * on every frame is all corners, and must turn smoothly. */
double orient_heading(Evaluator *evaluator, const Transform *transform, When when)
{
	const Property *position = transform->of[TRANSFORM_POSITION];
	Traveller traveller = {evaluator, position, {when.frame, when.is_steady, .is_aside = true}};
	Range keys = property_extent(position);
	property_value(evaluator, position, when);
	if (property_has_expression(position) && evaluator->policy != EXPRESSIONS_IGNORED) {
		double length =
		    range_is_empty(keys) ? transform->layer->composition->frames : keys.high - keys.low;
		return driven_heading(&traveller, when.frame, max_of(length, 1));
	}
	if (range_is_empty(keys))
		return 0;
	if (transform->auto_orient == ORIENT_LIKE_LOTTIE_WEB)
		return lottie_web_heading(&traveller, when.frame, keys);
	bool is_held;
	double heading = keyed_heading(&traveller, when.frame, keys, &is_held);
	evaluator_absorb(evaluator, &(Result){.epoch = is_held}, when);
	return heading;
}
