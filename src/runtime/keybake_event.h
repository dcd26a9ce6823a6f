/* keybake_event.h - the events of a table that keybake wrote with --events. No heap, no state.
 *
 *     int ids[8], count = kb_events(&clip, move, before, now, KB_LOOP, ids, 8);
 *     for (int i = 0; i < count && i < 8; i++)
 *         if (ids[i] == HERO_EVENT_STEP)
 *             play_footstep();
 *
 * int kb_events(const kb_clip *clip, int move, double before, double now, int mode, int *ids,
 *               int room)
 *     Writes the events from `before` up to, but not including, `now`, in order. The times are the
 *     seconds that go to kb_sample. Give each call the last one's `now` as its `before`, and every
 *     event fires exactly once, at any frame rate and in every mode. Returns how many there were,
 *     even if that is more than `room`; or -1 if there is no such move or mode.
 *
 * int kb_events_ms(const kb_clip *clip, int move, uint32_t before, uint32_t now, int mode,
 *                  int *ids, int room)
 *     The same in milliseconds, in C89 with no floating point, to go with kb_sample_ms. It also
 *     returns -1 for a table with over 1000 frames a second. The one call in which the clock wraps,
 *     after 49.7 days, gives no events, since `now` is then less than `before`.
 *
 * Under KB_ONCE, an event on the last frame fires in the call whose `now` reaches the end, which is
 * the first `now` for which the sampler returns 0. So a loop that stops there loses nothing.
 *
 * An event at a turn of KB_PINGPONG fires once. So does one that is both on a move's last frame and
 * on the first frame of what follows. For a rig, pass &rig.clip.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_EVENT_H
#define KEYBAKE_EVENT_H

#include "keybake_int.h"

#include <limits.h>

/* An event is its frame, then its id. */
enum { KBI_EVENT_ID = 1, KBI_EVENT_WORDS };
enum { KBI_NO_MOVE = -1 };

/* One walk along the timeline. Frames count from where it began. */
typedef struct kbi_walk {
	const kb_clip *clip;
	uint32_t from, end; /* the frames that are asked for */
	uint32_t at;        /* where the next move begins */
	uint32_t count;
	int *ids, room, mode;
} kbi_walk;

/* The place in the extras where a move's events begin. */
KBI_FN uint32_t kbi_events_of(const kb_clip *clip, int move)
{
	return kbi_extra(clip, kbi_extra(clip, KBI_EVENT_LIST) + (uint32_t)move);
}

KBI_FN int kbi_starts_with(const kb_clip *clip, int move, uint32_t id)
{
	uint32_t place = kbi_events_of(clip, move), end = kbi_events_of(clip, move + 1);
	for (; place < end && kbi_extra(clip, place) == 0; place += KBI_EVENT_WORDS)
		if (kbi_extra(clip, place + KBI_EVENT_ID) == id)
			return 1;
	return 0;
}

/* Walks through a move. `next` is the move that starts on its last frame, or KBI_NO_MOVE. */
KBI_FN void kbi_walk_move(kbi_walk *walk, int move, int next, int backward)
{
	const kb_clip *clip = walk->clip;
	uint32_t steps = kbi_count(clip, move, KBI_STEPS), first = kbi_events_of(clip, move);
	uint32_t end = kbi_events_of(clip, move + 1), i;
	for (i = first; i < end; i += KBI_EVENT_WORDS) {
		uint32_t place = backward ? end - KBI_EVENT_WORDS - (i - first) : i;
		uint32_t frame = kbi_extra(clip, place), id = kbi_extra(clip, place + KBI_EVENT_ID);
		uint32_t at = walk->at + (backward ? steps - frame : frame);
		if (at < walk->from || at >= walk->end)
			continue;
		/* The turns belong to the way forward. */
		if (backward && (frame == 0 || frame == steps))
			continue;
		if (frame == steps && next != KBI_NO_MOVE && kbi_starts_with(clip, next, id))
			continue;
		if (walk->count < (uint32_t)walk->room)
			walk->ids[walk->count] = (int)id;
		walk->count++;
	}
	walk->at += steps;
}

/* Walks through all that the mode plays before it repeats. */
KBI_FN void kbi_walk_round(kbi_walk *walk, int move)
{
	int now = move, repeats = walk->mode != KB_ONCE && walk->mode != KB_PINGPONG;
	do {
		int next = walk->mode == KB_CYCLE ? kbi_next_move(walk->clip, now) : now;
		kbi_walk_move(walk, now, repeats ? next : KBI_NO_MOVE, 0);
		now = next;
	} while (now != move && walk->at < walk->end);
	if (walk->mode == KB_PINGPONG)
		kbi_walk_move(walk, move, KBI_NO_MOVE, 1);
}

KBI_FN uint32_t kbi_round_frames(const kb_clip *clip, int move, int mode)
{
	uint32_t steps = mode == KB_CYCLE ? clip->steps : kbi_count(clip, move, KBI_STEPS);
	return mode == KB_PINGPONG ? 2 * steps : steps;
}

/* The events of `span` frames from `from`. The move and the mode must exist. */
KBI_FN int kbi_events(const kb_clip *clip, int move, uint32_t from, uint32_t span, int mode,
                      int *ids, int room)
{
	kbi_walk walk;
	uint32_t round = kbi_round_frames(clip, move, mode);
	if (!clip->extras || !kbi_extra(clip, KBI_EVENT_LIST) || (mode == KB_ONCE && from > round))
		return 0;
	walk.clip = clip;
	/* A round's last frame is the next one's first, so that belongs to the earlier round. */
	walk.from = from ? (from - 1) % round + 1 : 0;
	walk.end = walk.from + (span < KBI_TOP_BIT ? span : KBI_TOP_BIT);
	walk.at = walk.count = 0;
	walk.ids = ids;
	walk.room = room > 0 ? room : 0;
	walk.mode = mode;
	kbi_walk_round(&walk, move);
	while (mode != KB_ONCE && walk.at < walk.end) {
		uint32_t earlier = walk.count, each, skipped;
		kbi_walk_round(&walk, move);
		each = walk.count - earlier;
		if (walk.at >= walk.end || (each && walk.count < (uint32_t)walk.room))
			continue;
		/* No more ids fit, so whole rounds are only counted. */
		skipped = (walk.end - walk.at - 1) / round;
		if (each && skipped > (KBI_TOP_BIT - 1) / each)
			return INT_MAX;
		walk.count += skipped * each;
		walk.end -= skipped * round;
	}
	return walk.count < INT_MAX ? (int)walk.count : INT_MAX;
}

/* The first frame whose events are still to come at a time: the one at or after it, but none of the
 * move's once KB_ONCE has ended. */
KBI_FN uint32_t kbi_frame_from_ms(const kb_clip *clip, int move, uint32_t ms, int mode)
{
	kbi_share rate;
	uint32_t frame, steps = kbi_count(clip, move, KBI_STEPS);
	rate.n = clip->fps_num;
	rate.d = KBI_MS_PER_SECOND * clip->fps_den;
	frame = kbi_int_part(ms, &rate, KBI_DIVIDES);
	if (mode == KB_ONCE && frame >= steps)
		return steps + 1;
	return rate.n ? frame + 1 : frame;
}

KBI_FN int kb_events_ms(const kb_clip *clip, int move, uint32_t before, uint32_t now, int mode,
                        int *ids, int room)
{
	uint32_t from, end;
	if (!kbi_can_play(clip, move, mode) || clip->fps_num > KBI_MS_PER_SECOND * clip->fps_den)
		return -1;
	mode &= ~KB_STEP;
	from = kbi_frame_from_ms(clip, move, before, mode);
	end = kbi_frame_from_ms(clip, move, now, mode);
	return kbi_events(clip, move, from, end > from ? end - from : 0, mode, ids, room);
}

/* C89, cc65 and sdcc get only the integer part. */
#if defined(__cplusplus) || defined(_MSC_VER) || \
    (defined(__GNUC__) && !defined(__STRICT_ANSI__)) || \
    (__STDC_VERSION__ + 0 >= 199901L && !defined(__SDCC) && !defined(__CC65__))
#include "keybake.h"

/* As kbi_frame_from_ms. The sampler says where the end is, so the two cannot round apart. */
KBI_FN int64_t kbi_frame_from(const kb_clip *clip, int move, double seconds, int mode)
{
	if (mode == KB_ONCE && kbi_locate(clip, move, seconds, KB_ONCE).ended)
		return (int64_t)kbi_count(clip, move, KBI_STEPS) + 1;
	double frame = seconds * kbi_fps(clip) - KBI_SNAP_FRAMES;
	frame = frame > 0 ? frame : 0;
	frame = frame < KBI_MAX_FRAMES ? frame : KBI_MAX_FRAMES;
	int64_t passed = (int64_t)frame;
	return (double)passed < frame ? passed + 1 : passed;
}

KBI_FN int kb_events(const kb_clip *clip, int move, double before, double now, int mode, int *ids,
                     int room)
{
	if (!kbi_can_play(clip, move, mode))
		return -1;
	mode &= ~KB_STEP;
	int64_t from = kbi_frame_from(clip, move, before, mode);
	int64_t span = kbi_frame_from(clip, move, now, mode) - from;
	int64_t round = kbi_round_frames(clip, move, mode);
	if (span <= 0)
		return 0;
	/* Every round after the first is like the second, whose frames fit in 32 bits. */
	if (from > round)
		from = round + from % round;
	return kbi_events(clip, move, (uint32_t)from, span < KBI_TOP_BIT ? (uint32_t)span : KBI_TOP_BIT,
	                  mode, ids, room);
}
#endif

#endif
