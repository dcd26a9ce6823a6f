#include "bake/jumps.h"

/* A component jumps if this much of its step happens in an instant. Every break of keys is one that
 * the artist made. An expression such as Math.round breaks many times in a step, so there one break
 * must make most of it. */
#define KEYS_SHARE 0.1
#define EXPRESSION_SHARE 0.5
#define NOISE 1e-9

/* A step is cut a little off its middle, since scripts often break exactly there. */
#define HALF 0.499

enum { MAX_BREAKS_IN_A_STEP = 8, MOST_DRIFTS = 2 };

static bool breaks(const Moment *from, const Moment *to)
{
	return from->sample.epoch != to->sample.epoch;
}

static double change(const Moment *from, const Moment *to, int component)
{
	return fabs(to->sample.of[component] - from->sample.of[component]);
}

/* Looks halfway between two moments, unless they are only an instant apart. */
static bool halve(const TrackStep *step, const Moment *from, const Moment *to, Moment *middle)
{
	double frame = from->frame + HALF * (to->frame - from->frame);
	if (to->frame - from->frame <= 2 * JUST_BEFORE_FRAMES || frame == from->frame ||
	    frame == to->frame)
		return false;
	*middle = moment_at(step, frame);
	return true;
}

/* Narrows two moments to the first instant between them at which a value may break. Keys mostly lie
 * on frames, so the end of the step is tried first. */
static void find_first_break(const TrackStep *step, Moment *from, Moment *to)
{
	if (to->frame - JUST_BEFORE_FRAMES > from->frame) {
		Moment just_before = moment_at(step, to->frame - JUST_BEFORE_FRAMES);
		if (!breaks(from, &just_before))
			*from = just_before;
	}
	for (Moment middle; halve(step, from, to, &middle);) {
		if (breaks(from, &middle))
			*to = middle;
		else
			*from = middle;
	}
}

static unsigned jumps_of_keys(const TrackStep *step)
{
	unsigned jumps = 0;
	Moment before = step->from;
	for (int i = 0; i < MAX_BREAKS_IN_A_STEP && breaks(&before, &step->to); i++) {
		Moment after = step->to;
		find_first_break(step, &before, &after);
		for (int c = 0; c < MAX_COMPONENTS; c++)
			if (change(&before, &after, c) > KEYS_SHARE * change(&step->from, &step->to, c) + NOISE)
				jumps |= 1U << c;
		before = after;
	}
	return jumps;
}

/* An expression may take another branch with no jump, as Math.abs does. The component is then about
 * as fast in the instant before the break, or the one after, as across it. */
static bool only_bends(const TrackStep *step, const Moment *before, const Moment *after, int c)
{
	double span = after->frame - before->frame;
	Moment earlier = moment_at(step, before->frame - span),
	       later = moment_at(step, after->frame + span);
	double drift = max_of(breaks(&earlier, before) ? 0 : change(&earlier, before, c),
	                      breaks(after, &later) ? 0 : change(after, &later, c));
	return change(before, after, c) <= MOST_DRIFTS * drift;
}

/* A break that makes most of a step lies in the half that changes more. */
static bool is_mostly_one_break(const TrackStep *step, int c)
{
	Moment from = step->from, to = step->to;
	double least = EXPRESSION_SHARE * change(&from, &to, c) + NOISE;
	while (breaks(&from, &to) && change(&from, &to, c) > least) {
		Moment middle;
		if (!halve(step, &from, &to, &middle))
			return !only_bends(step, &from, &to, c);
		bool is_early =
		    !breaks(&middle, &to) ||
		    (breaks(&from, &middle) && change(&from, &middle, c) > change(&middle, &to, c));
		if (is_early)
			to = middle;
		else
			from = middle;
	}
	return false;
}

/* A parent's hold key may move a layer's x and leave its y smooth, so the value itself decides. */
unsigned find_jumps(const TrackStep *step)
{
	if (!((step->from.sample.traits | step->to.sample.traits) & TRAIT_EXPRESSION))
		return jumps_of_keys(step);
	unsigned jumps = 0;
	for (int c = 0; c < MAX_COMPONENTS; c++)
		if (is_mostly_one_break(step, c))
			jumps |= 1U << c;
	return jumps;
}
