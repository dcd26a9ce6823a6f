#include "bake/jumps.h"

/* A component jumps if this much of its step happens in an instant. */
#define JUMP_SHARE 0.1
#define NOISE 1e-9

/* In this little time, smooth motion cannot hide half a jump. */
#define SHORT_FRAMES (1.0 / 32)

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

/* An expression such as Math.round(position) breaks many times in a step, and each look is dear.
 * This says whether no break between two moments can be as large as `least`. */
static bool is_too_small(const Moment *from, const Moment *to, const double *least)
{
	if (!(to->sample.traits & TRAIT_EXPRESSION) || to->frame - from->frame > SHORT_FRAMES)
		return false;
	for (int c = 0; c < MAX_COMPONENTS; c++)
		if (change(from, to, c) > least[c] / 2)
			return false;
	return true;
}

/* Narrows two moments to the first instant between them at which a value may break. Keys mostly lie
 * on frames, so the end of the step is tried first. */
static void find_break(Gauge *gauge, double turn, const double *least, Moment *from, Moment *to)
{
	if (to->frame - JUST_BEFORE_FRAMES > from->frame) {
		Moment just_before = look(gauge, turn, to->frame - JUST_BEFORE_FRAMES);
		if (!breaks(from, &just_before))
			*from = just_before;
	}
	while (to->frame - from->frame > 2 * JUST_BEFORE_FRAMES && !is_too_small(from, to, least)) {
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
	double least[MAX_COMPONENTS]; /* the smallest jump that is still looked for */
	for (int c = 0; c < MAX_COMPONENTS; c++)
		least[c] = JUMP_SHARE * change(&from, &to, c) + NOISE;
	Moment before = from;
	for (int i = 0; i < MAX_BREAKS_IN_A_STEP && breaks(&before, &to); i++) {
		Moment after = to;
		find_break(gauge, turn, least, &before, &after);
		unsigned sudden = 0;
		for (int c = 0; c < MAX_COMPONENTS; c++)
			if (change(&before, &after, c) > least[c])
				sudden |= 1U << c;
		if (sudden && (before.sample.traits | after.sample.traits) & TRAIT_EXPRESSION)
			sudden &= ~only_bends(gauge, turn, &before, &after);
		for (int c = 0; c < MAX_COMPONENTS; c++)
			if (sudden & 1U << c)
				least[c] = INFINITY;
		jumps |= sudden;
		before = after;
	}
	return jumps;
}
