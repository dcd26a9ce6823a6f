#include "bake/rig/turns.h"

#include "base/trig.h"
#include "scene/survey.h"

/* A turn waits if, this far through a step, it has made no more than this share of its change. */
#define WAITING_TIME 0.875
#define WAITING_SHARE 0.1

static double change(const Moment *from, const Moment *to)
{
	return to->sample.of[0] - from->sample.of[0];
}

static double short_way(const Moment *from, const Moment *to)
{
	return nearest_turn(change(from, to), 0, 360);
}

double turn_unwrapping(const TrackStep *step)
{
	Moment before = step->from, after = step->to;
	while (fabs(change(&before, &after)) > 180 && after.frame - before.frame > JUST_BEFORE_FRAMES) {
		Moment middle = moment_at(step, (before.frame + after.frame) / 2);
		if (middle.frame == before.frame || middle.frame == after.frame)
			break;
		if (fabs(change(&before, &middle)) > 180)
			after = middle;
		else
			before = middle;
	}
	double rest = fabs(short_way(&before, &after));
	if (rest > fabs(short_way(&step->from, &step->to)) / 2 + LEAST_CHANGE)
		return 0;
	return -360 * round(change(&before, &after) / 360);
}

bool turn_waits(const TrackStep *step)
{
	const Moment *from = &step->from, *to = &step->to;
	double whole = fabs(short_way(from, to));
	if (!(to->sample.traits & TRAIT_EXPRESSION) || whole <= LEAST_CHANGE)
		return false;
	Moment late = moment_at(step, from->frame + WAITING_TIME * (to->frame - from->frame));
	return fabs(short_way(from, &late)) <= WAITING_SHARE * whole;
}
