/* keybake_int.h - play an integer table on a small chip. C89, with no floating point, no 64-bit
 * type, no heap and no globals. Keep keybake.h beside it: the two share kb_clip and the modes, and
 * a program may include both. A --progmem table is read from AVR flash.
 *
 * Values are in stored units: 1 << LEAF_FRAC_BITS of them make one pixel, degree or microsecond.
 * A position that travels past the range of int32_t wraps round.
 *
 *     static const kb_clip clip = LEAF_CLIP;
 *     int32_t at[LEAF_CHANNELS] = LEAF_START;
 *
 * int kb_step(const kb_clip *clip, kb_stepper *stepper, int mode, int32_t *at)
 *     For a game that runs at the table's rate: adds one row of a delta table to `at`, which may
 *     start anywhere. A stepper of zeros starts at the first frame of the first move; set `move`
 *     and `frame` for another phase. Returns 1 while playing, and 0 from the step on which KB_ONCE
 *     arrives. Returns -1, and changes nothing, if there is no such move, frame or mode, or the
 *     table is not integer deltas.
 *
 * int kb_sample_ms(const kb_clip *clip, int move, uint32_t ms, int mode, int32_t *at)
 *     kb_sample for every integer encoding: writes the absolute values at a time, and keeps no
 *     state. The frame is exact over the whole clock, 49 days, at any rate. Between frames it
 *     follows a straight line to the nearest unit, unless the mode has KB_STEP. Returns as
 *     kb_sample does; also -1 for a float table, or one with over 1000 frames a second.
 *
 * uint32_t kb_duration_ms(const kb_clip *clip, int move)
 *     The first millisecond at which KB_ONCE has ended, or 0 if there is no such move.
 *
 * int32_t kb_approach(int32_t at, int32_t target, uint32_t speed, uint32_t from_ms, uint32_t to_ms)
 *     `at`, moved toward `target` by as much as `speed` units a second allow between two readings
 *     of the clock. Put it between a sample and a servo, and changing clips makes no jump. No
 *     fraction of a unit is lost, however often it is called.
 *
 * Pass a static const clip, and a constant mode where you can: the compiler then keeps only the
 * code for that encoding and mode.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_INT_H
#define KEYBAKE_INT_H

#define KBI_FORMAT_ONLY
#include "keybake.h"
#undef KBI_FORMAT_ONLY

#define KBI_MS_PER_SECOND ((uint32_t)1000)
#define KBI_TOP_BIT ((uint32_t)1 << 31)

/* avr-gcc takes 32-bit arithmetic for cheap, and would copy a function into each caller. */
#ifdef __AVR__
#define KBI_APART static __attribute__((noinline, unused))
#else
#define KBI_APART KBI_FN
#endif

typedef struct kb_stepper {
	int move;
	size_t frame; /* the next step: below the move's steps, or twice that for KB_PINGPONG */
} kb_stepper;

KBI_FOLDED uint32_t kbi_int_anchor(const kb_clip *clip, size_t mark, size_t channel)
{
	return (uint32_t)KBI_READ(clip, int32_t, dword, clip->anchors, mark * clip->channels + channel);
}

/* Positions are added as unsigned numbers, for which wrapping is defined. */
KBI_FN int kb_step(const kb_clip *clip, kb_stepper *stepper, int mode, int32_t *at)
{
	size_t steps, period, frame = stepper->frame, cell, c;
	uint8_t backward, pass = 0;
	int move = stepper->move;
	if (clip->encoding != KB_DELTA || clip->type == KB_FLOAT || !kbi_can_play(clip, move, mode))
		return -1;
	mode &= ~KB_STEP;
	steps = (size_t)kbi_count(clip, move, KBI_STEPS);
	period = mode == KB_PINGPONG ? 2 * steps : steps;
	if (frame >= period)
		return mode == KB_ONCE && frame == period ? 0 : -1;
	backward = frame >= steps;
	cell = ((size_t)kbi_before(clip, move, KBI_STEPS) + (backward ? period - 1 - frame : frame)) *
	       clip->channels;
	if (++frame == period && mode != KB_ONCE) {
		frame = 0;
		if (mode == KB_CYCLE)
			stepper->move = kbi_next_move(clip, move);
		/* Two more passes take away the last sample and add the first. */
		if (mode == KB_LOOP)
			pass = 2;
	}
	stepper->frame = frame;
	do {
		for (c = 0; c < clip->channels; c++) {
			uint32_t term = pass == 0 ? (uint32_t)kbi_integer(clip, cell + c)
			                          : kbi_int_anchor(clip,
			                                           pass == 1 ? kbi_end_mark(clip, move, 0)
			                                                     : kbi_end_mark(clip, move, 1),
			                                           c);
			at[c] = (int32_t)((uint32_t)at[c] + (backward || pass == 2 ? 0 - term : term));
		}
	} while (pass--);
	return mode != KB_ONCE || frame < period;
}

enum { KBI_DIVIDES, KBI_ROUNDS };

/* x * n / d, for n <= d < 2^30. KBI_ROUNDS takes x as signed and gives the nearest unit, halves up.
 * KBI_DIVIDES takes it as unsigned, rounds down, and leaves the remainder in n. This is long
 * division over the bits of x, with the quotient taking their place: it needs no wider type, and is
 * all the division that the sampler has. */
KBI_APART uint32_t kbi_int_part(uint32_t x, kbi_share *share, uint8_t how)
{
	uint32_t left = how == KBI_ROUNDS && (x & KBI_TOP_BIT) ? share->d - share->n : 0;
	uint8_t bits = 32;
	do {
		left <<= 1;
		if (x & KBI_TOP_BIT)
			left += share->n;
		for (x <<= 1; left >= share->d; left -= share->d)
			x++;
	} while (--bits);
	if (how == KBI_DIVIDES)
		share->n = left;
	else if (left << 1 >= share->d)
		x++;
	return x;
}

/* A curve's value `u` of the way from a key to the next, less the clip's value_base. */
KBI_FOLDED uint32_t kbi_int_curve(const kb_clip *clip, size_t key, kbi_share *u, size_t c)
{
	uint32_t from = kbi_key_field(clip, key, c, KBI_OUT), bend;
	bend = from + kbi_int_part(kbi_key_field(clip, key + 1, c, KBI_IN) - from, u, KBI_ROUNDS);
	bend -= KBI_TANGENT_ZERO(clip);
	bend -= kbi_int_part(bend, u, KBI_ROUNDS);
	bend += kbi_key_field(clip, key + 1, c, KBI_VALUE);
	from = kbi_key_field(clip, key, c, KBI_VALUE);
	return from + kbi_int_part(bend - from, u, KBI_ROUNDS);
}

/* The value of a delta or absolute table at a whole frame, from 0 to the move's steps. */
KBI_FOLDED uint32_t kbi_int_row(const kb_clip *clip, int move, size_t frame, size_t c)
{
	size_t row = (size_t)kbi_before(clip, move, KBI_STEPS) + frame, back;
	uint32_t value;
	if (clip->encoding == KB_ABSOLUTE)
		return (uint32_t)kbi_integer(clip, (row + (size_t)move) * clip->channels + c);
	value = kbi_int_anchor(
	    clip, (size_t)kbi_before(clip, move, KBI_MARKS) + (frame >> clip->anchor_shift), c);
	for (back = frame & ((1U << clip->anchor_shift) - 1); back; back--)
		value += (uint32_t)kbi_integer(clip, (row - back) * clip->channels + c);
	return value;
}

KBI_FOLDED uint32_t kbi_int_between(const kb_clip *clip, uint32_t a, uint32_t b, kbi_share *part)
{
	/* Only two absolute int32_t values can lie too far apart for a signed difference. */
	if (clip->encoding == KB_ABSOLUTE && clip->type == KB_INT32 &&
	    ((a ^ b) & (b ^ (b - a)) & KBI_TOP_BIT))
		return a - kbi_int_part(a, part, KBI_ROUNDS) + kbi_int_part(b, part, KBI_ROUNDS);
	return a + kbi_int_part(b - a, part, KBI_ROUNDS);
}

/* A move's first sample (end = 0) or its last (end = 1), less the clip's value_base. */
KBI_FOLDED uint32_t kbi_int_end(const kb_clip *clip, int move, uint8_t end, size_t c)
{
	if (clip->encoding == KB_ABSOLUTE)
		return kbi_int_row(clip, move, end ? (size_t)kbi_count(clip, move, KBI_STEPS) : 0, c);
	if (clip->encoding == KB_DELTA)
		return kbi_int_anchor(clip, kbi_end_mark(clip, move, end), c);
	return kbi_key_field(clip, kbi_end_mark(clip, move, end), c, KBI_VALUE);
}

/* How far travelling has shifted move `now`, `laps` full rounds after move `first` began. */
KBI_FN uint32_t kbi_int_shift(const kb_clip *clip, int first, int now, int mode, uint32_t laps,
                              size_t c)
{
	uint32_t shift = 0, round = 0;
	int move = first;
	do {
		uint32_t start = kbi_int_end(clip, move, 0, c);
		if (clip->index && move == now)
			shift = kbi_int_end(clip, first, 0, c) + round - start;
		round += kbi_int_end(clip, move, 1, c) - start;
	} while (mode == KB_CYCLE && (move = kbi_next_move(clip, move)) != first);
	for (; laps; laps >>= 1, round <<= 1)
		if (laps & 1)
			shift += round;
	return shift;
}

KBI_FN int kb_sample_ms(const kb_clip *clip, int move, uint32_t ms, int mode, int32_t *at)
{
	kbi_share part, lap;
	uint32_t laps, frame;
	size_t c, key = 0;
	uint8_t ended;
	int now;
	part.n = clip->fps_num;
	part.d = KBI_MS_PER_SECOND * clip->fps_den;
	if (clip->type == KB_FLOAT || part.n > part.d || !kbi_can_play(clip, move, mode))
		return -1;
	now = move = clip->index ? move : 0;
	lap.n = 1;
	lap.d = (mode & ~KB_STEP) == KB_CYCLE ? clip->steps : kbi_count(clip, move, KBI_STEPS);
	laps = kbi_int_part(kbi_int_part(ms, &part, KBI_DIVIDES), &lap, KBI_DIVIDES);
	frame = lap.n;
	if (mode & KB_STEP)
		part.n = 0;
	mode &= ~KB_STEP;
	while (mode == KB_CYCLE && clip->index && frame >= kbi_count(clip, now, KBI_STEPS)) {
		frame -= kbi_count(clip, now, KBI_STEPS);
		now = kbi_next_move(clip, now);
	}
	/* The end is where the way back begins. */
	ended = mode == KB_ONCE && laps;
	if (ended)
		frame = part.n = 0;
	if (ended || (mode == KB_PINGPONG && (laps & 1))) {
		frame = kbi_count(clip, move, KBI_STEPS) - 1 - frame;
		part.n = KBI_MS_PER_SECOND * clip->fps_den - part.n;
	}
	if (clip->encoding == KB_CURVE)
		key = kbi_find_key(clip, now, frame, &lap);
	for (c = 0; c < clip->channels; c++) {
		uint32_t value, next = 0;
		uint8_t i;
		/* A loop, so that there is one copy of the decoder. */
		for (i = 0; i < 2; i++, lap.n++) {
			value = next;
			next = clip->encoding == KB_CURVE ? kbi_int_curve(clip, key, &lap, c)
			                                  : kbi_int_row(clip, now, (size_t)frame + i, c);
		}
		lap.n -= 2;
		value = kbi_int_between(clip, value, next, &part);
		if (mode == KB_TRAVEL || mode == KB_CYCLE)
			value += kbi_int_shift(clip, move, now, mode, laps, c);
		*at++ = (int32_t)(value + (uint32_t)clip->value_base);
	}
	return !ended;
}

KBI_FN uint32_t kb_duration_ms(const kb_clip *clip, int move)
{
	uint32_t steps, ms, period = KBI_MS_PER_SECOND * clip->fps_den;
	kbi_share rest;
	if (!kbi_can_play(clip, move, KB_ONCE))
		return 0;
	steps = kbi_count(clip, move, KBI_STEPS);
	rest.n = period % clip->fps_num;
	rest.d = clip->fps_num;
	ms = steps * (period / clip->fps_num) + kbi_int_part(steps, &rest, KBI_DIVIDES);
	return ms + (rest.n > 0);
}

KBI_FN int32_t kb_approach(int32_t at, int32_t target, uint32_t speed, uint32_t from_ms,
                           uint32_t to_ms)
{
	/* The fraction of a unit left over at from_ms follows from the clock alone. */
	uint32_t each_ms = speed / KBI_MS_PER_SECOND, fraction = speed % KBI_MS_PER_SECOND;
	uint32_t elapsed = to_ms - from_ms,
	         carried = from_ms % KBI_MS_PER_SECOND * fraction % KBI_MS_PER_SECOND;
	uint32_t way = target < at ? (uint32_t)at - (uint32_t)target : (uint32_t)target - (uint32_t)at;
	uint32_t allowed = elapsed / KBI_MS_PER_SECOND * fraction +
	                   (elapsed % KBI_MS_PER_SECOND * fraction + carried) / KBI_MS_PER_SECOND;
	if (allowed >= way || (each_ms && elapsed > (way - allowed) / each_ms))
		return target;
	allowed += each_ms * elapsed;
	return (int32_t)(target < at ? (uint32_t)at - allowed : (uint32_t)at + allowed);
}

#endif
