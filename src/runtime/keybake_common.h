/* keybake_common.h - what the motion, tween and pose headers share. They include it, so keep it
 * beside them. C99 or C++; no heap, no globals. Link with -lm.
 *
 * RULES FOR ALL THREE HEADERS
 *
 * An option left at zero takes its default, so start from a zeroed struct and set only the fields
 * that you need. A later version may add fields at the end.
 *
 * To set a speed, scale, amplitude or any other real option to exactly zero, use KB_ZERO. A value
 * that fades out must end on KB_ZERO too, because at 0 it would pop back to the default:
 *
 *     leaf.path.scale = fmax(fade, KB_ZERO);
 *
 * A `_sample` function takes the game's clock and keeps no state. An `_advance` function takes the
 * seconds since its last call. A negative or NaN step counts as 0, and a step may be of any length.
 *
 * A function that fails returns -1 and changes nothing.
 *
 * On AVR a double is only a float, so times and positions have about seven digits there.
 *
 * RANDOM NUMBERS
 *
 * double kb_random(uint32_t *seed, double low, double high)
 *     Returns the next number of the seed's stream, spread evenly from low up to high. Any seed
 *     will do, even 0, and gives the same stream on every system. Do not use it for secrets.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_COMMON_H
#define KEYBAKE_COMMON_H

#include "keybake.h"

#include <float.h>
#include <math.h>

/* Exactly zero, for an option in which 0 means the default. It fits a float and a double alike. */
#define KB_ZERO FLT_MIN

#define KBI_INFINITY ((double)INFINITY) /* avr-libc has no HUGE_VAL */
#define KBI_PI 3.14159265358979323846
#define KBI_RADIANS_PER_DEGREE (KBI_PI / 180)
#define KBI_MAX_SECONDS 1e12 /* 30,000 years: an infinite time becomes one that can be counted */
#define KBI_SEED_STRIDE 0x9E3779B9U /* odd, so a seed visits every value before it repeats */

/* The value of an option: `fallback` for 0 or NaN, and 0 for KB_ZERO. */
KBI_FN double kbi_or(double option, double fallback)
{
	if (fabs(option) == (double)KB_ZERO)
		return 0;
	return option < 0 || option > 0 ? option : fallback;
}

/* The same for an option that must be positive. KB_ZERO stays as it is: too small to have any
 * effect, but safe to divide by. */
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

/* Smooth noise from -1 to 1. It passes through a random value, a knot, at each whole `where`, and
 * is 0 at 0 and at `last`. Each lane of a seed has different knots. */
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
	double frame = floor(frames + KBI_SNAP_FRAMES);
	return frames - frame <= KBI_SNAP_FRAMES ? frame : frames;
}

/* One step of a clip in play. Unlike kb_sample, a cursor runs in both directions, and reads one
 * channel at a time, as a double. */
typedef struct kbi_cursor {
	const kb_clip *clip;
	int first, move; /* the move that play began in, and the one that this step is in */
	int mode;        /* without KB_STEP */
	int reversed;    /* this step plays from its end to its start */
	int ended;       /* KB_ONCE is past one end of its move */
	uint32_t step;
	int64_t laps; /* negative before the move's start */
} kbi_cursor;

/* Finds the step that plays at `frame`. Frames count from the move's start or, if `backward` is
 * set, from its end. */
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

/* Whether a channel holds its value through the cursor's step, and changes all at once. */
KBI_FN int kbi_cursor_jumps(const kbi_cursor *cursor, size_t c)
{
	return !cursor->ended && kbi_jumps(cursor->clip, cursor->move, cursor->step, c);
}

/* How far a channel goes from one part of the cursor's step to another. */
KBI_FN double kbi_cursor_change(const kbi_cursor *cursor, double from, double to, size_t c)
{
	const kb_clip *clip = cursor->clip;
	if (cursor->ended)
		return 0;
	if (cursor->reversed) {
		from = 1 - from;
		to = 1 - to;
	}
	return kbi_real(clip, kbi_between(clip, cursor->move, cursor->step, to, c) -
	                          kbi_between(clip, cursor->move, cursor->step, from, c));
}

#endif
