/* keybake_tween.h - tweens, and a timeline that schedules them. C99 or C++; no heap, no globals.
 * Nothing depends on the frame rate. It needs keybake.h and keybake_common.h, which gives the
 * rules for options and time. Each struct below lists its fields.
 *
 *     kb_slot room[16];
 *     kb_timeline face = {room, 16, 0, 0, 0};
 *
 *     kb_tween shut = {0};
 *     shut.driver.duration = 0.1;
 *     shut.bias.kind = KB_BIAS_IN;
 *     shut.animator.at = &lid;
 *     shut.animator.to[0] = 1;
 *     shut.animator.from_here = 1;
 *
 *     kb_group blink = {0};
 *     blink.tweens = &shut;
 *     blink.count = 1;
 *     kb_timeline_add(&face, &blink);
 *     kb_timeline_advance(&face, elapsed);              // each frame
 *
 * TWEENS
 *
 * A tween is a driver, a bias and an animator. Each works alone, so your own code can replace any.
 *
 * double kb_driver_progress(const kb_driver *driver, double seconds)
 *     Returns 0 until the driver's start, and then rises evenly to 1.
 *
 * double kb_bias_bend(const kb_bias *bias, double progress)
 *     Eases progress. 0 and 1 always stay as they are, so that a tween lands on its end value.
 *
 * int kb_animator_apply(const kb_animator *animator, double progress)
 *     Applies progress. Returns 0, or -1 if the animator lacks something that its kind needs.
 *
 * int kb_tween_sample(const kb_tween *tween, double seconds)
 *     Runs all three parts, but applies nothing before the start. Returns 1 until the tween has
 *     ended, and then 0. Returns -1 for a bad part, such as a negative or NaN start or duration.
 *
 * TIMELINES
 *
 * A timeline runs one group of tweens at a time, and a queued group begins at the very moment
 * that the one before it ends. However long a frame is, every tween in it starts and lands on its
 * end value, in the order of time.
 *
 * If two running tweens write the same float, the one listed later wins. Tweens that end together
 * land in the order listed, so the later one wins then too. They land before any tween that starts
 * at that moment. Times that differ only by rounding, such as 0.1 + 0.2 and 0.3, count as the same.
 *
 * A callback may add groups. If it calls kb_timeline_advance or kb_timeline_cut, they return -1.
 *
 * int kb_timeline_add(kb_timeline *timeline, const kb_group *group)
 *     Copies the group's tweens, one to a slot; what they point to must outlive them. Returns 1
 *     if it took the group, 0 if it ignored it, and -1 if the group is empty, has a bad tween or
 *     does not fit.
 *
 * int kb_timeline_advance(kb_timeline *timeline, double seconds)
 *     Returns how many groups ended. If `done` callbacks keep adding groups, it stops after 4,096
 *     of those and drops the rest of the step.
 *
 * int kb_timeline_busy(const kb_timeline *timeline)
 *     Returns whether a group is running.
 *
 * int kb_timeline_cut(kb_timeline *timeline, int how)
 *     Ends the running group now: KB_CUT_HOLD leaves its values where they are, and KB_CUT_LAND
 *     takes them to their ends. Returns 1, or 0 if there was none. Repeat it to empty the queue.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_TWEEN_H
#define KEYBAKE_TWEEN_H

#include "keybake_common.h"

/* Qt defines `slots` as an empty macro, so it is set aside until the end of this header. Code that
 * uses Qt cannot name that field, and gives it by position, as the example above does. */
#pragma push_macro("slots")
#undef slots

enum { KB_TWEEN_FLOATS = 4 };
enum { KB_QUEUE, KB_IGNORE };
enum { KB_CUT_HOLD, KB_CUT_LAND };

enum {
	KB_BIAS_NONE,
	KB_BIAS_IN,      /* starts slowly: progress to the power of `magnitude` */
	KB_BIAS_OUT,     /* ends slowly: the mirror of that */
	KB_BIAS_BOTH,    /* in for the first half, and out for the second */
	KB_BIAS_FUNCTION /* `function`, which may overshoot */
};

enum {
	KB_ANIMATE_FLOATS,    /* `at` goes from `from` to `to` */
	KB_ANIMATE_VIBRATION, /* `at` shakes at random about `from`, and ends there */
	KB_ANIMATE_CLIP,      /* `at` takes every channel of `clip`, as `move` plays once */
	KB_ANIMATE_FUNCTION   /* `function` is called; a timeline passes it 1 once, at the end */
};

typedef struct kb_driver {
	double start;    /* in seconds; on a timeline, from the start of its group */
	double duration; /* in seconds; default 0, or for KB_ANIMATE_CLIP the move's own length */
} kb_driver;

typedef struct kb_bias {
	int kind;
	double magnitude; /* default 2; 1 is no bias */
	double (*function)(double progress, void *user);
	void *user;
} kb_bias;

typedef struct kb_animator {
	int kind;
	float *at;
	int count; /* how many floats at `at` to animate, up to KB_TWEEN_FLOATS; default 1 */
	float from[KB_TWEEN_FLOATS], to[KB_TWEEN_FLOATS];
	int from_here; /* on a timeline, `from` is whatever `at` holds when the tween starts */

	float amplitude; /* the furthest that each float shakes; default 1 */
	int shakes;      /* how many random places it visits; default 8 */
	uint32_t seed;

	const kb_clip *clip;
	int move;

	void (*function)(double progress, void *user);
	void *user;
} kb_animator;

typedef struct kb_tween {
	kb_driver driver;
	kb_bias bias;
	kb_animator animator;
} kb_tween;

typedef struct kb_group {
	const kb_tween *tweens;
	int count;
	int if_busy;                       /* KB_QUEUE or KB_IGNORE */
	void (*done)(int cut, void *user); /* if not null, called once, when it ends or is cut */
	void *user;
} kb_group;

/* Room for one tween. Its fields are internal, and need no initial values. */
typedef struct kb_slot {
	kb_tween tween;
	int stage, group_size;
	void (*done)(int cut, void *user);
	void *user;
} kb_slot;

typedef struct kb_timeline {
	kb_slot *slots;
	int capacity;
	int count;      /* the slots in use; the timeline sets this and the fields below */
	int locked;     /* set while callbacks can run, so that they cannot advance or cut */
	double seconds; /* since the running group began */
} kb_timeline;

/* Tweens. */

#define KBI_DEFAULT_MAGNITUDE 2
#define KBI_DEFAULT_SHAKES 8
#define KBI_ALMOST_ONE (1 - DBL_EPSILON / 2)

KBI_FN double kb_driver_progress(const kb_driver *driver, double seconds)
{
	if (!(seconds >= driver->start))
		return 0;
	if (seconds >= driver->start + driver->duration)
		return 1;
	return kbi_clamp((seconds - driver->start) / driver->duration, 0, 1);
}

/* A high power would round to 1 well before the end, and an animator takes 1 to mean the end. */
KBI_FN double kbi_ease_out(double remaining)
{
	return fmin(1 - remaining, KBI_ALMOST_ONE);
}

KBI_FN double kb_bias_bend(const kb_bias *bias, double progress)
{
	double power = kbi_positive_or(bias->magnitude, KBI_DEFAULT_MAGNITUDE);
	if (!(progress > 0 && progress < 1))
		return kbi_clamp(progress, 0, 1);
	switch (bias->kind) {
	case KB_BIAS_IN:
		return pow(progress, power);
	case KB_BIAS_OUT:
		return kbi_ease_out(pow(1 - progress, power));
	case KB_BIAS_BOTH:
		return progress < 0.5 ? pow(2 * progress, power) / 2
		                      : kbi_ease_out(pow(2 - 2 * progress, power) / 2);
	case KB_BIAS_FUNCTION:
		return bias->function ? bias->function(progress, bias->user) : progress;
	default:
		return progress;
	}
}

KBI_FN int kbi_animator_valid(const kb_animator *animator)
{
	switch (animator->kind) {
	case KB_ANIMATE_FLOATS:
	case KB_ANIMATE_VIBRATION:
		return animator->at && animator->count >= 0 && animator->count <= KB_TWEEN_FLOATS;
	case KB_ANIMATE_CLIP:
		return animator->at && animator->clip &&
		       kbi_can_play(animator->clip, animator->move, KB_ONCE);
	case KB_ANIMATE_FUNCTION:
		return animator->function != NULL;
	default:
		return 0;
	}
}

/* How many floats of `from` an animator uses. */
KBI_FN int kbi_animator_floats(const kb_animator *animator)
{
	if (animator->kind != KB_ANIMATE_FLOATS && animator->kind != KB_ANIMATE_VIBRATION)
		return 0;
	return animator->count ? animator->count : 1;
}

KBI_FN double kbi_animator_float(const kb_animator *animator, int i, double progress)
{
	double from = (double)animator->from[i];
	if (animator->kind == KB_ANIMATE_FLOATS)
		return kbi_lerp(from, (double)animator->to[i], progress);
	double last = kbi_positive_or(animator->shakes, KBI_DEFAULT_SHAKES) + 1;
	return from + kbi_or((double)animator->amplitude, 1) *
	                  kbi_noise(animator->seed, (uint32_t)i, progress * last, last);
}

KBI_FN int kb_animator_apply(const kb_animator *animator, double progress)
{
	if (!kbi_animator_valid(animator))
		return -1;
	progress = kbi_or(progress, 0);
	if (animator->kind == KB_ANIMATE_FUNCTION)
		animator->function(progress, animator->user);
	if (animator->kind == KB_ANIMATE_CLIP) {
		double seconds = progress * kb_duration(animator->clip, animator->move);
		kb_sample(animator->clip, animator->move, seconds, KB_ONCE, animator->at);
	}
	for (int i = 0; i < kbi_animator_floats(animator); i++)
		animator->at[i] = (float)kbi_animator_float(animator, i, progress);
	return 0;
}

KBI_FN int kbi_tween_valid(const kb_tween *tween)
{
	const kb_driver *driver = &tween->driver;
	const kb_bias *bias = &tween->bias;
	return driver->start >= 0 && driver->duration >= 0 &&
	       driver->start + driver->duration <= KBI_MAX_SECONDS &&
	       (unsigned)bias->kind <= KB_BIAS_FUNCTION &&
	       (bias->kind != KB_BIAS_FUNCTION || bias->function) &&
	       kbi_animator_valid(&tween->animator);
}

/* A tween's driver, with a clip's default duration filled in. */
KBI_FN kb_driver kbi_tween_driver(const kb_tween *tween)
{
	const kb_animator *animator = &tween->animator;
	kb_driver driver = tween->driver;
	if (animator->kind == KB_ANIMATE_CLIP)
		driver.duration = kbi_or(driver.duration, kb_duration(animator->clip, animator->move));
	return driver;
}

KBI_FN int kb_tween_sample(const kb_tween *tween, double seconds)
{
	if (!kbi_tween_valid(tween))
		return -1;
	kb_driver driver = kbi_tween_driver(tween);
	double progress = kb_driver_progress(&driver, seconds);
	if (seconds >= driver.start)
		kb_animator_apply(&tween->animator, kb_bias_bend(&tween->bias, progress));
	return progress < 1;
}

/* Timelines. Groups fill the slots in order, and the running group comes first. A pointer to a
 * group is a pointer to its first slot. */

/* Covers rounding: thirty steps of 1/60 s must reach the end of half a second, on AVR too. */
#define KBI_SLACK_SECONDS (DBL_DIG > FLT_DIG ? 1e-9 : 1e-4)
#define KBI_MAX_CHAINED_GROUPS 4096

enum { KBI_WAITING, KBI_RUNNING, KBI_LANDED };

KBI_FN double kbi_slot_end(const kb_slot *slot)
{
	return slot->tween.driver.start + slot->tween.driver.duration;
}

/* When a slot next starts or lands. It lands slightly early, to precede a start at the same time.
 */
KBI_FN double kbi_slot_event(const kb_slot *slot)
{
	if (slot->stage == KBI_WAITING)
		return slot->tween.driver.start;
	return kbi_slot_end(slot) - KBI_SLACK_SECONDS;
}

/* The slot whose event comes first, or null if the whole group has landed. Of events that differ
 * only by rounding, the one listed first comes first. */
KBI_FN kb_slot *kbi_group_next(kb_slot *group)
{
	kb_slot *next = NULL;
	for (kb_slot *slot = group; slot < group + group->group_size; slot++) {
		if (slot->stage == KBI_LANDED)
			continue;
		if (!next || kbi_slot_event(slot) < kbi_slot_event(next) - KBI_SLACK_SECONDS / 2)
			next = slot;
	}
	return next;
}

/* Applies every running tween. */
KBI_FN void kbi_group_show(const kb_slot *group, double seconds)
{
	for (const kb_slot *slot = group; slot < group + group->group_size; slot++)
		if (slot->stage == KBI_RUNNING)
			kb_tween_sample(&slot->tween, fmax(seconds, slot->tween.driver.start));
}

/* Takes a group through its events up to `seconds`, and says whether all of it has landed. */
KBI_FN int kbi_group_run(kb_slot *group, double seconds)
{
	for (kb_slot *slot = kbi_group_next(group); slot; slot = kbi_group_next(group)) {
		kb_animator *animator = &slot->tween.animator;
		if (kbi_slot_event(slot) > seconds + KBI_SLACK_SECONDS) {
			kbi_group_show(group, seconds);
			return 0;
		}
		if (slot->stage == KBI_RUNNING) {
			kb_animator_apply(animator, 1);
		} else if (animator->from_here) {
			/* First bring the others up to this moment, or `from` would depend on the frame rate.
			 */
			kbi_group_show(group, slot->tween.driver.start);
			for (int i = 0; i < kbi_animator_floats(animator); i++)
				animator->from[i] = animator->at[i];
		}
		slot->stage++;
	}
	return 1;
}

KBI_FN double kbi_group_length(const kb_slot *group)
{
	double seconds = 0;
	for (const kb_slot *slot = group; slot < group + group->group_size; slot++)
		seconds = fmax(seconds, kbi_slot_end(slot));
	return seconds;
}

/* The group's slots are free before its callback runs, which can therefore refill them. */
KBI_FN void kbi_timeline_retire(kb_timeline *timeline, int cut)
{
	kb_slot first = timeline->slots[0];
	timeline->count -= first.group_size;
	for (int i = 0; i < timeline->count; i++)
		timeline->slots[i] = timeline->slots[i + first.group_size];
	timeline->seconds = 0;
	if (first.done)
		first.done(cut, first.user);
}

KBI_FN int kb_timeline_busy(const kb_timeline *timeline)
{
	return timeline->count > 0;
}

KBI_FN int kb_timeline_add(kb_timeline *timeline, const kb_group *group)
{
	if (!group->tweens || group->count < 1 || (unsigned)group->if_busy > KB_IGNORE)
		return -1;
	for (int i = 0; i < group->count; i++)
		if (!kbi_tween_valid(&group->tweens[i]))
			return -1;
	if (group->if_busy == KB_IGNORE && kb_timeline_busy(timeline))
		return 0;
	if (!timeline->slots || group->count > timeline->capacity - timeline->count)
		return -1;
	for (int i = 0; i < group->count; i++) {
		kb_slot slot = {group->tweens[i], KBI_WAITING, group->count, group->done, group->user};
		slot.tween.driver = kbi_tween_driver(&slot.tween);
		timeline->slots[timeline->count++] = slot;
	}
	return 1;
}

KBI_FN int kb_timeline_advance(kb_timeline *timeline, double seconds)
{
	if (timeline->locked)
		return -1;
	timeline->locked = 1;
	int ended = 0, queued = 0;
	for (int i = 0; i < timeline->count; i += timeline->slots[i].group_size)
		queued++;
	seconds = timeline->seconds + kbi_seconds(seconds);
	for (; kb_timeline_busy(timeline) && ended - queued < KBI_MAX_CHAINED_GROUPS; ended++) {
		if (!kbi_group_run(timeline->slots, seconds)) {
			timeline->seconds = seconds;
			break;
		}
		seconds = fmax(0, seconds - kbi_group_length(timeline->slots));
		kbi_timeline_retire(timeline, 0);
	}
	timeline->locked = 0;
	return ended;
}

KBI_FN int kb_timeline_cut(kb_timeline *timeline, int how)
{
	if (timeline->locked || (unsigned)how > KB_CUT_LAND)
		return -1;
	if (!kb_timeline_busy(timeline))
		return 0;
	timeline->locked = 1;
	if (how == KB_CUT_LAND)
		kbi_group_run(timeline->slots, KBI_MAX_SECONDS);
	kbi_timeline_retire(timeline, 1);
	timeline->locked = 0;
	return 1;
}

#pragma pop_macro("slots")

#endif
