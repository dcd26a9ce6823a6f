#include "bake/jumps.h"

/* A component jumps if this much of its step happens in an instant. */
#define JUMP_SHARE 0.1
#define NOISE 1e-9

enum { MAX_BREAKS_IN_A_STEP = 8, MOST_DRIFTS = 2 };

static Moment look(Gauge *gauge, double turn, double frame)
{
	return (Moment){frame, gauge_peek(gauge, frame, turn)};
}

static bool breaks(const Moment *from, const Moment *to)
{
	return from->sample.epoch != to->sample.epoch;
}

static double change(const Moment *from, const Moment *to, int component)
{
	return fabs(to->sample.of[component] - from->sample.of[component]);
}

/* Narrows two moments to the first instant between them at which a value may break. Keys mostly lie
 * on frames, so the end of the step is tried first. */
static void find_break(Gauge *gauge, double turn, Moment *from, Moment *to)
{
	if (to->frame - JUST_BEFORE_FRAMES > from->frame) {
		Moment just_before = look(gauge, turn, to->frame - JUST_BEFORE_FRAMES);
		if (!breaks(from, &just_before))
			*from = just_before;
	}
	while (to->frame - from->frame > 2 * JUST_BEFORE_FRAMES) {
		Moment middle = look(gauge, turn, (from->frame + to->frame) / 2);
		if (middle.frame == from->frame || middle.frame == to->frame)
			return;
		if (breaks(from, &middle))
			*to = middle;
		else
			*from = middle;
	}
}

/* An expression may take another branch with no jump, as Math.abs does. This gives a bit for each
 * component that is about as fast in the instant before the break, or the one after, as across it.
 */
static unsigned only_bends(Gauge *gauge, double turn, const Moment *before, const Moment *after)
{
	double span = after->frame - before->frame;
	Moment earlier = look(gauge, turn, before->frame - span),
	       later = look(gauge, turn, after->frame + span);
	unsigned bends = 0;
	for (int c = 0; c < MAX_COMPONENTS; c++) {
		double drift = max_of(breaks(&earlier, before) ? 0 : change(&earlier, before, c),
		                      breaks(after, &later) ? 0 : change(after, &later, c));
		if (change(before, after, c) <= MOST_DRIFTS * drift)
			bends |= 1U << c;
	}
	return bends;
}

/* A parent's hold key may move a layer's x and leave its y smooth, so the value itself decides. */
unsigned find_jumps(Gauge *gauge, double turn, Moment from, Moment to)
{
	unsigned jumps = 0;
	Moment before = from;
	for (int i = 0; i < MAX_BREAKS_IN_A_STEP && breaks(&before, &to); i++) {
		Moment after = to;
		find_break(gauge, turn, &before, &after);
		unsigned sudden = 0;
		for (int c = 0; c < MAX_COMPONENTS; c++)
			if (change(&before, &after, c) > JUMP_SHARE * change(&from, &to, c) + NOISE)
				sudden |= 1U << c;
		if (sudden && (before.sample.traits | after.sample.traits) & TRAIT_EXPRESSION)
			sudden &= ~only_bends(gauge, turn, &before, &after);
		jumps |= sudden;
		before = after;
	}
	return jumps;
}
