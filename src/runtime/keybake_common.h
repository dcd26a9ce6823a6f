/* keybake_common.h - what the motion, tween and pose headers share. They include it; keep it
 * beside them. C99 or C++; no heap, no globals. Link with -lm.
 *
 *     uint32_t seed = 7;                                any value, 0 too
 *     double size = kb_random(&seed, 0.5, 1.5);
 *
 * double kb_random(uint32_t *seed, double low, double high)
 *     The next number of the seed's stream, spread evenly from low up to high. A seed gives the
 *     same stream on every system. It is not for secrets.
 *
 * In all three headers:
 *     An option left at zero takes its default, so start from a zeroed struct and name the
 *     fields that you set. A later version may add fields at the end.
 *     A `_sample` function takes the game's clock and keeps no state.
 *     An `_advance` function takes the seconds since its last call. A negative or NaN step is 0,
 *     and no step is too long.
 *     A function that can fail returns -1 and changes nothing.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_COMMON_H
#define KEYBAKE_COMMON_H

#include "keybake.h"

#include <math.h>

#define KBI_PI 3.14159265358979323846
#define KBI_RADIANS_PER_DEGREE (KBI_PI / 180)
#define KBI_MAX_SECONDS 1e12 /* 30,000 years: an infinite time becomes one that can be counted */
#define KBI_SEED_STRIDE 0x9E3779B9U /* odd, so a seed visits every value before it repeats */

KBI_FN double kbi_or(double option, double fallback)
{
	return option < 0 || option > 0 ? option : fallback;
}

KBI_FN double kbi_positive_or(double option, double fallback)
{
	return option > 0 ? option : fallback;
}

/* NaN gives `low`. */
KBI_FN double kbi_clamp(double value, double low, double high)
{
	return value > low ? (value < high ? value : high) : low;
}

KBI_FN double kbi_seconds(double seconds)
{
	return kbi_clamp(seconds, 0, KBI_MAX_SECONDS);
}

/* Exact at both ends, which a + (b - a) * part is not. */
KBI_FN double kbi_lerp(double a, double b, double part)
{
	return part == 1 ? b : a + (b - a) * part;
}

/* MurmurHash3's finalizer. */
KBI_FN uint32_t kbi_hash(uint32_t bits)
{
	bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
	bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
	return bits ^ bits >> 16;
}

KBI_FN double kb_random(uint32_t *seed, double low, double high)
{
	*seed += KBI_SEED_STRIDE;
	return low + (high - low) * (kbi_hash(*seed) / 4294967296.0);
}

/* A random value from -1 to 1 that depends only on its arguments. */
KBI_FN double kbi_knot(uint32_t seed, uint32_t lane, uint32_t knot)
{
	seed = kbi_hash(kbi_hash(seed) + lane) + knot * KBI_SEED_STRIDE;
	return kb_random(&seed, -1, 1);
}

/* A smooth line through a lane's knots, which lie 1 apart. It is 0 at knot 0 and at knot `last`. */
KBI_FN double kbi_noise(uint32_t seed, uint32_t lane, double where, double last)
{
	where = kbi_clamp(where, 0, last);
	double knot = floor(where), part = where - knot;
	uint32_t n = (uint32_t)(uint64_t)knot;
	double a = knot > 0 && knot < last ? kbi_knot(seed, lane, n) : 0;
	double b = knot + 1 < last ? kbi_knot(seed, lane, n + 1) : 0;
	return kbi_lerp(a, b, part * part * (3 - 2 * part));
}

/* A count of frames, clamped and snapped to a whole frame as kb_sample does it. */
KBI_FN double kbi_snap(double frames)
{
	frames = kbi_clamp(frames, 0, KBI_MAX_FRAMES);
	double whole = floor(frames + KBI_SNAP_FRAMES);
	return frames - whole <= KBI_SNAP_FRAMES ? whole : frames;
}

/* One step of a clip in play. Unlike kb_sample, a cursor runs in both directions, and reads one
 * channel at a time, as a double. */
typedef struct kbi_cursor {
	const kb_clip *clip;
	int first, move, mode, reversed, ended;
	uint32_t step;
	int64_t laps;
} kbi_cursor;

/* The step played after `frame` others, from the move's start or, backward, from its end. */
KBI_FN kbi_cursor kbi_seek(const kb_clip *clip, int move, int mode, int backward, int64_t frame)
{
	kbi_cursor cursor = {clip, move, move, mode & ~KB_STEP, backward, 0, 0, 0};
	uint32_t own = kbi_count(clip, move, KBI_STEPS);
	int64_t steps = cursor.mode == KB_CYCLE ? clip->steps : own;
	frame = backward ? (int64_t)own - 1 - frame : frame;
	cursor.laps = frame / steps - (frame % steps < 0);
	cursor.step = (uint32_t)(frame - cursor.laps * steps);
	cursor.ended = cursor.mode == KB_ONCE && cursor.laps != 0;
	if (cursor.mode == KB_PINGPONG && cursor.laps % 2 != 0) {
		cursor.step = own - 1 - cursor.step;
		cursor.reversed = !backward;
	}
	while (cursor.step >= kbi_count(clip, cursor.move, KBI_STEPS)) {
		cursor.step -= kbi_count(clip, cursor.move, KBI_STEPS);
		cursor.move = kbi_next_move(clip, cursor.move);
	}
	return cursor;
}

KBI_FN double kbi_real(const kb_clip *clip, double stored)
{
	return stored / (double)(1L << clip->frac_bits);
}

/* A channel's value `part` of the way through the cursor's step. */
KBI_FN double kbi_cursor_value(const kbi_cursor *cursor, double part, size_t c)
{
	const kb_clip *clip = cursor->clip;
	if (cursor->ended)
		return kbi_real(clip, kbi_end(clip, cursor->move, cursor->laps > 0, c));
	part = cursor->reversed ? 1 - part : part;
	double value = kbi_between(clip, cursor->move, cursor->step, part, c);
	if (cursor->mode == KB_TRAVEL)
		value += (double)cursor->laps * kbi_lap(clip, cursor->move, c);
	if (cursor->mode == KB_CYCLE)
		value += kbi_cycled(clip, cursor->first, cursor->move, (double)cursor->laps, c);
	return kbi_real(clip, value);
}

/* How far a channel goes in the cursor's step. */
KBI_FN double kbi_cursor_delta(const kbi_cursor *cursor, size_t c)
{
	if (cursor->ended)
		return 0;
	double delta = kbi_between(cursor->clip, cursor->move, cursor->step, 1, c) -
	               kbi_between(cursor->clip, cursor->move, cursor->step, 0, c);
	return kbi_real(cursor->clip, cursor->reversed ? -delta : delta);
}

#endif
