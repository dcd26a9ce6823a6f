/* keybake_rig.h - play a whole picture, such as a cut-out character, that keybake wrote with
 * --layers. C99 or C++; no heap, no globals, no state. Link with -lm.
 *
 *     static const kb_rig rig = HERO_RIG;
 *     kb_sprite at[HERO_LAYERS];
 *     kb_sample_rig(&rig, HERO_MOVE_WALK, seconds, KB_LOOP, at);
 *     for (int i = 0; i < HERO_LAYERS; i++)
 *         draw(rig.layers[i].image, &at[i]);            back to front
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_RIG_H
#define KEYBAKE_RIG_H

#include "keybake.h"

#include <math.h>

/* The layer's point (u, v) lands at (a u + c v + x, b u + d v + y). */
typedef struct kb_sprite {
	float a, b, c, d, x, y;
	float opacity; /* from 0 to 1; exactly 0 outside the layer's in and out points */
} kb_sprite;

/* Generated headers fill in this and kb_drive member by member, so neither ever changes. */
typedef struct kb_layer {
	const char *name;    /* UTF-8 */
	const char *image;   /* its file, an embedded image's id, or NULL */
	float width, height; /* 0 and 0 for a shape or text */
} kb_layer;

typedef struct kb_rig {
	kb_clip clip; /* for kb_duration and kb_events */
	int count;
	const kb_layer *layers;
	const float *rests; /* internal, as is `drives` */
	const struct kb_drive *drives;
} kb_rig;

/* Writes a sprite for each layer, and returns as kb_sample does. Between frames a layer turns about
 * its anchor, so it keeps its size. */
static int kb_sample_rig(const kb_rig *rig, int move, double seconds, int mode, kb_sprite *at);

/* The rest is internal. A layer's point p lands at (x, y) + turn [scale_x shear; 0 scale_y] (p -
 * (u, v)). Its rest holds these parts in order, with a cosine and a sine in place of the turn. */
enum {
	KBI_X,
	KBI_Y,
	KBI_SCALE_X,
	KBI_SHEAR,
	KBI_SCALE_Y,
	KBI_U,
	KBI_V,
	KBI_OPACITY,
	KBI_TURN,
	KBI_PARTS
};
enum { KBI_COSINE = KBI_TURN, KBI_SINE, KBI_REST_FLOATS };

/* Adds `unit` times a channel to one part, which is numbered layer * KBI_PARTS + part. A turn is in
 * radians. The drives are in the order of their parts, and a last one lies past them all. */
typedef struct kb_drive {
	uint16_t part, channel;
	float unit;
} kb_drive;

/* clang-format off */
#define KB_RIG_V1(clip, count, layers, rests, drives) { clip, count, layers, rests, drives }
/* clang-format on */

#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__)
#define KBI_UNROLL_PARTS _Pragma("GCC unroll 9")
#else
#define KBI_UNROLL_PARTS
#endif

/* In radians; a float cannot tell two turns this close apart. */
#define KBI_SAME_TURN 1e-7F

/* Float deltas that fade a layer out can leave this much behind when they are summed. */
#define KBI_NO_OPACITY 1e-5F

/* A rig with no more channels than this has them all sampled at once, into 1 KB of stack. */
enum { KBI_RIG_CHANNELS = 256 };

/* What a drive adds, in a move that may have travelled for any number of laps. */
KBI_FN float kbi_drive(const kb_clip *clip, kbi_moment moment, const kb_drive *drive)
{
	const double circle = 6.283185307179586;
	int part = drive->part % KBI_PARTS;
	/* A fade starts afresh in each lap. */
	moment.mode = part == KBI_OPACITY ? KB_LOOP : moment.mode;
	double change = (double)drive->unit * kbi_value(clip, &moment, drive->channel);
	return (float)(part == KBI_TURN ? fmod(change, circle) : change);
}

KBI_FOLDED void kbi_place(const float *part, float cosine, float sine, kb_sprite *at)
{
	float a = cosine * part[KBI_SCALE_X], b = sine * part[KBI_SCALE_X];
	float c = cosine * part[KBI_SHEAR] - sine * part[KBI_SCALE_Y];
	float d = sine * part[KBI_SHEAR] + cosine * part[KBI_SCALE_Y];
	float opacity = part[KBI_OPACITY] < KBI_NO_OPACITY ? 0 : part[KBI_OPACITY];
	kb_sprite sprite = {a,
	                    b,
	                    c,
	                    d,
	                    part[KBI_X] - a * part[KBI_U] - c * part[KBI_V],
	                    part[KBI_Y] - b * part[KBI_U] - d * part[KBI_V],
	                    opacity < 1 ? opacity : 1};
	*at = sprite;
}

/* `values` has every channel, or is NULL. */
KBI_FOLDED void kbi_place_all(const kb_rig *rig, const kbi_moment *moment, const float *values,
                              kb_sprite *at)
{
	const kb_drive *drive = rig->drives;
	const float *rest = rig->rests;
	float turn = 0, cosine = 1, sine = 0; /* the last turn, which the next layer often shares */
	for (unsigned first = 0; first < (unsigned)rig->count * KBI_PARTS;
	     first += KBI_PARTS, rest += KBI_REST_FLOATS) {
		float part[KBI_PARTS];
		if (drive->part >= first + KBI_PARTS) {
			kbi_place(rest, rest[KBI_COSINE], rest[KBI_SINE], at++);
			continue;
		}
		KBI_UNROLL_PARTS
		for (unsigned p = 0; p < KBI_PARTS; p++) {
			part[p] = p == KBI_TURN ? 0 : rest[p];
			if (drive->part == first + p) {
				part[p] += values ? drive->unit * values[drive->channel]
				                  : kbi_drive(&rig->clip, *moment, drive);
				drive++;
			}
		}
		if (fabsf(part[KBI_TURN]) <= KBI_SAME_TURN) {
			kbi_place(part, rest[KBI_COSINE], rest[KBI_SINE], at++);
			continue;
		}
		if (fabsf(part[KBI_TURN] - turn) > KBI_SAME_TURN) {
			turn = part[KBI_TURN];
			cosine = cosf(turn);
			sine = sinf(turn);
		}
		kbi_place(part, cosine * rest[KBI_COSINE] - sine * rest[KBI_SINE],
		          sine * rest[KBI_COSINE] + cosine * rest[KBI_SINE], at++);
	}
}

KBI_FN int kb_sample_rig(const kb_rig *rig, int move, double seconds, int mode, kb_sprite *at)
{
	const kb_clip *clip = &rig->clip;
	int travels = (mode & ~KB_STEP) == KB_TRAVEL || (mode & ~KB_STEP) == KB_CYCLE;
	if (!kbi_can_play(clip, move, mode))
		return -1;
	kbi_moment moment = kbi_locate(clip, move, seconds, mode);
	if (travels || clip->channels > KBI_RIG_CHANNELS) {
		kbi_place_all(rig, &moment, NULL, at);
	} else {
		float values[KBI_RIG_CHANNELS];
		for (size_t c = 0; c < clip->channels; c++)
			values[c] = (float)kbi_value(clip, &moment, c);
		kbi_place_all(rig, &moment, values, at);
	}
	return !moment.ended;
}

#endif
