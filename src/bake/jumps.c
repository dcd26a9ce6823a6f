#include "bake/jumps.h"

/* A component jumps if this much of its step happens in an instant. */
#define JUMP_SHARE 0.1
#define NOISE 1e-9

enum { MAX_BREAKS_IN_A_STEP = 8 };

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

/* A parent's hold key may move a layer's x and leave its y smooth, so the value itself decides. */
unsigned find_jumps(Gauge *gauge, double turn, Moment from, Moment to)
{
	unsigned jumps = 0;
	Moment before = from;
	for (int i = 0; i < MAX_BREAKS_IN_A_STEP && breaks(&before, &to); i++) {
		Moment after = to;
		find_break(gauge, turn, &before, &after);
		for (int c = 0; c < MAX_COMPONENTS; c++)
			if (change(&before, &after, c) > JUMP_SHARE * change(&from, &to, c) + NOISE)
				jumps |= 1U << c;
		before = after;
	}
	return jumps;
}
