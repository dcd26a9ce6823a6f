/* keybake_int.h - play an integer table on a small chip. C89, with no floating point, no 64-bit
 * type, no heap and no globals. Keep keybake.h beside it: the two share kb_clip and the modes, and
 * a program may include both. A --progmem table is read from AVR flash.
 *
 * Values are in stored units: 1 << LEAF_FRAC_BITS of them make one pixel, degree or microsecond,
 * and kb_whole converts them. A position that travels past the range of int32_t wraps round.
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
 *     follows a straight line to the nearest unit, except at a jump or with KB_STEP. Returns as
 *     kb_sample does; also -1 for a float table, or one with over 1000 frames a second.
 *
 * int kb_sample_frame(const kb_clip *clip, int move, uint32_t frame, int mode, int32_t *at)
 *     The same for a count of the table's own frames, from 0, at any rate.
 *
 * int32_t kb_whole(const kb_clip *clip, int32_t stored)
 *     A stored value to the nearest whole unit, halves up. Use it on whatever goes to a servo or a
 *     screen: a curve chooses its own fraction bits.
 *
 * uint32_t kb_duration_ms(const kb_clip *clip, int move)
 *     The first millisecond at which KB_ONCE has ended, or 0 if there is no such move.
 *
 * int32_t kb_approach(int32_t at, int32_t target, uint32_t speed, uint32_t from_ms, uint32_t to_ms)
 *     `at`, moved toward `target` by as much as `speed` units a second allow between two readings
 *     of the clock. Put it between a sample and a servo, and changing clips makes no jump. No
 *     fraction of a unit is lost, however often it is called.
 *
 * int32_t kb_fade(int32_t from, int32_t to, uint32_t elapsed, uint32_t length)
 *     A cross-fade between two samples, which starts and ends gently: `from` when `elapsed` is 0,
 *     and `to` once it reaches `length`. The two times may be in milliseconds or in frames.
 *
 * Pass a static const clip, and a constant mode where you can: the compiler then keeps only the
 * code for that encoding and mode. cc65 and sdcc cannot do that; for them, see keybake_step.h.
 *
 * On an AVR with over 64 KiB of PROGMEM data, a pointer cannot say where a table is. Every function
 * then refuses a --progmem clip, as if it had no such move. keybake(3) gives the way out.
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
	uint32_t d = share->d, left = 0;
	uint8_t sign = 0, bits = 32;
	if (how == KBI_ROUNDS && (x & KBI_TOP_BIT)) {
		sign = 0xFF;
		left = d - share->n;
	}
	/* Leading bytes that only repeat the sign are the same in the quotient. */
	for (; bits > 8 && (uint8_t)(x >> 24) == sign; bits -= 8)
		x = x << 8 | sign;
	do {
		left <<= 1;
		if (x & KBI_TOP_BIT)
			left += share->n;
		for (x <<= 1; left >= d; left -= d)
			x++;
	} while (--bits);
	if (how == KBI_DIVIDES)
		share->n = left;
	else if (left << 1 >= d)
		x++;
	return x;
}

/* kbi_int_times is kbi_int_part with KBI_ROUNDS. */
#ifndef __AVR__
#define kbi_int_times(x, share) kbi_int_part(x, share, KBI_ROUNDS)
#else
/* The same long division in 16 bits, which takes an AVR half the time. x is not 0. */
KBI_APART int32_t kbi_int_narrow(int16_t x, uint16_t n, uint16_t d)
{
	uint16_t size = x < 0 ? 0 - (uint16_t)x : (uint16_t)x, left = 0;
	uint8_t bits = 16;
	for (; !(size & 0x8000); size <<= 1)
		bits--;
	do {
		left <<= 1;
		if (size & 0x8000)
			left += n;
		for (size <<= 1; left >= d; left -= d)
			size++;
	} while (--bits);
	left <<= 1;
	return (int16_t)(x < 0 ? 0 - size - (left > d) : size + (left >= d));
}

KBI_APART uint32_t kbi_int_times(uint32_t x, kbi_share *share)
{
	if (x + 0x8000 > 0xFFFF || share->d > 0x4000)
		return kbi_int_part(x, share, KBI_ROUNDS);
	if (!(uint16_t)x || !(uint16_t)share->n)
		return 0;
	return (uint32_t)kbi_int_narrow((int16_t)x, (uint16_t)share->n, (uint16_t)share->d);
}
#endif

/* A curve's values at the two ends of a step, less the clip's value_base. The step begins `u` of
 * the way from `key` to the next. */
KBI_FOLDED void kbi_int_curve(const kb_clip *clip, size_t key, kbi_share *u, size_t c,
                              uint32_t *ends)
{
	uint32_t from = kbi_key_field(clip, key, c, KBI_VALUE);
	uint32_t rise = kbi_key_field(clip, key + 1, c, KBI_VALUE) - from;
	uint32_t out = kbi_key_field(clip, key, c, KBI_OUT);
	uint32_t turn = kbi_key_field(clip, key + 1, c, KBI_IN) - out;
	uint8_t i;
	for (i = 0; i < 2; i++, u->n++) {
		uint32_t bend = kbi_int_times(turn, u) + out - KBI_TANGENT_ZERO(clip);
		bend -= kbi_int_times(bend, u);
		*ends++ = from + kbi_int_times(rise + bend, u);
	}
	u->n -= 2;
}

/* The values of a delta or absolute table at the two ends of a step. */
KBI_FOLDED void kbi_int_rows(const kb_clip *clip, int move, size_t step, size_t c, uint32_t *ends)
{
	size_t cell = (size_t)kbi_before(clip, move, KBI_STEPS) + step, back;
	uint32_t value;
	if (clip->encoding == KB_ABSOLUTE)
		cell += (size_t)move;
	cell = cell * clip->channels + c;
	if (clip->encoding == KB_ABSOLUTE) {
		ends[0] = (uint32_t)kbi_integer(clip, cell);
		ends[1] = (uint32_t)kbi_integer(clip, cell + clip->channels);
		return;
	}
	value = kbi_int_anchor(
	    clip, (size_t)kbi_before(clip, move, KBI_MARKS) + (step >> clip->anchor_shift), c);
	ends[1] = (uint32_t)kbi_integer(clip, cell);
	for (back = step & ((1U << clip->anchor_shift) - 1); back; back--) {
		cell -= clip->channels;
		value += (uint32_t)kbi_integer(clip, cell);
	}
	ends[0] = value;
	ends[1] += value;
}

/* The straight line from a to b. Set `may_be_far` if b - a may not fit in an int32_t. */
KBI_FOLDED uint32_t kbi_int_between(uint32_t a, uint32_t b, kbi_share *part, uint8_t may_be_far)
{
	if (may_be_far && ((a ^ b) & (b ^ (b - a)) & KBI_TOP_BIT))
		return a - kbi_int_times(a, part) + kbi_int_times(b, part);
	return a + kbi_int_times(b - a, part);
}

/* A move's first sample (end = 0) or its last (end = 1), less the clip's value_base. */
KBI_FOLDED uint32_t kbi_int_end(const kb_clip *clip, int move, uint8_t end, size_t c)
{
	if (clip->encoding == KB_ABSOLUTE) {
		size_t row = (size_t)kbi_before(clip, move, KBI_STEPS) + (size_t)move;
		row += end ? (size_t)kbi_count(clip, move, KBI_STEPS) : 0;
		return (uint32_t)kbi_integer(clip, row * clip->channels + c);
	}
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

/* Samples at a time that counts `rate_n / rate_d` frames in each of its units. */
KBI_FOLDED int kbi_int_play(const kb_clip *clip, int move, uint32_t time, uint32_t rate_n,
                            uint32_t rate_d, int mode, int32_t *at)
{
	kbi_share part, lap;
	uint32_t laps, step;
	size_t c, key = 0;
	uint8_t ended;
	int now;
	if (clip->type == KB_FLOAT || rate_n > rate_d || !kbi_can_play(clip, move, mode))
		return -1;
	/* This tells the compiler what kbi_can_play has checked. */
	if (!clip->index)
		move = 0;
	now = move;
	part.n = rate_n;
	part.d = rate_d;
	lap.n = 1;
	lap.d = (mode & ~KB_STEP) == KB_CYCLE ? clip->steps : kbi_count(clip, move, KBI_STEPS);
	laps = kbi_int_part(kbi_int_part(time, &part, KBI_DIVIDES), &lap, KBI_DIVIDES);
	step = lap.n;
	if (mode & KB_STEP)
		part.n = 0;
	mode &= ~KB_STEP;
	while (mode == KB_CYCLE && clip->index && step >= kbi_count(clip, now, KBI_STEPS)) {
		step -= kbi_count(clip, now, KBI_STEPS);
		now = kbi_next_move(clip, now);
	}
	/* A move that has ended is sampled as the start of the way back in KB_PINGPONG. */
	ended = mode == KB_ONCE && laps;
	if (ended)
		step = part.n = 0;
	if (ended || (mode == KB_PINGPONG && (laps & 1))) {
		step = kbi_count(clip, move, KBI_STEPS) - 1 - step;
		part.n = rate_d - part.n;
	}
	if (clip->encoding == KB_CURVE)
		key = kbi_find_key(clip, now, step, &lap);
	for (c = 0; c < clip->channels; c++) {
		uint32_t ends[2], value;
		if (clip->encoding == KB_CURVE)
			kbi_int_curve(clip, key, &lap, c, ends);
		else
			kbi_int_rows(clip, now, (size_t)step, c, ends);
		if (kbi_jumps(clip, now, step, c) && part.n < rate_d)
			ends[1] = ends[0];
		value = kbi_int_between(ends[0], ends[1], &part,
		                        clip->encoding == KB_ABSOLUTE && clip->type == KB_INT32);
		if (mode == KB_TRAVEL || mode == KB_CYCLE)
			value += kbi_int_shift(clip, move, now, mode, laps, c);
		*at++ = (int32_t)(value + (uint32_t)clip->value_base);
	}
	return !ended;
}

KBI_FN int kb_sample_ms(const kb_clip *clip, int move, uint32_t ms, int mode, int32_t *at)
{
	return kbi_int_play(clip, move, ms, clip->fps_num, KBI_MS_PER_SECOND * clip->fps_den, mode, at);
}

KBI_FN int kb_sample_frame(const kb_clip *clip, int move, uint32_t frame, int mode, int32_t *at)
{
	return kbi_int_play(clip, move, frame, 1, 1, mode, at);
}

KBI_FN int32_t kb_whole(const kb_clip *clip, int32_t stored)
{
	/* Counted up from INT32_MIN, a negative value shifts the same way on every compiler. */
	uint32_t halves;
	if (!clip->frac_bits)
		return stored;
	halves = ((uint32_t)stored ^ KBI_TOP_BIT) >> (clip->frac_bits - 1);
	return (int32_t)((halves >> 1) + (halves & 1) - (KBI_TOP_BIT >> clip->frac_bits));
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

/* The weight is 3t^2 - 2t^3, with t in 1024ths: the finest for which that fits 32 bits. */
KBI_FN int32_t kb_fade(int32_t from, int32_t to, uint32_t elapsed, uint32_t length)
{
	kbi_share weight;
	uint32_t t;
	if (elapsed >= length)
		return to;
	weight.n = length >> 30 ? elapsed >> 2 : elapsed;
	weight.d = length >> 30 ? length >> 2 : length;
	t = kbi_int_part(1024, &weight, KBI_ROUNDS);
	weight.n = t * t * (3 * 512 - t);
	weight.d = (uint32_t)512 * 1024 * 1024;
	return (int32_t)kbi_int_between((uint32_t)from, (uint32_t)to, &weight, 1);
}

#endif
