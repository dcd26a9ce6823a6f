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

KBI_FN void kbi_turn(float *parts, double radians)
{
	const double circle = 6.283185307179586;
	float angle = (float)(radians - (double)(int64_t)(radians * (1 / circle)) * circle);
	float cosine = cosf(angle), sine = sinf(angle), rest = parts[KBI_COSINE];
	parts[KBI_COSINE] = cosine * rest - sine * parts[KBI_SINE];
	parts[KBI_SINE] = sine * rest + cosine * parts[KBI_SINE];
}

KBI_FOLDED void kbi_place(const float *parts, kb_sprite *at)
{
	float cosine = parts[KBI_COSINE], sine = parts[KBI_SINE], opacity = parts[KBI_OPACITY];
	float a = cosine * parts[KBI_SCALE_X], b = sine * parts[KBI_SCALE_X];
	float c = cosine * parts[KBI_SHEAR] - sine * parts[KBI_SCALE_Y];
	float d = sine * parts[KBI_SHEAR] + cosine * parts[KBI_SCALE_Y];
	kb_sprite sprite = {a,
	                    b,
	                    c,
	                    d,
	                    parts[KBI_X] - a * parts[KBI_U] - c * parts[KBI_V],
	                    parts[KBI_Y] - b * parts[KBI_U] - d * parts[KBI_V],
	                    opacity};
	*at = sprite;
}

KBI_FOLDED int kb_sample_rig(const kb_rig *rig, int move, double seconds, int mode, kb_sprite *at)
{
	const kb_clip *clip = &rig->clip;
	if (!kbi_can_play(clip, move, mode))
		return -1;
	kbi_moment moment = kbi_locate(clip, move, seconds, mode);
	const kb_drive *drive = rig->drives;
	for (size_t i = 0; i < (size_t)rig->count; i++) {
		float parts[KBI_REST_FLOATS];
		for (size_t p = 0; p < KBI_REST_FLOATS; p++)
			parts[p] = rig->rests[i * KBI_REST_FLOATS + p];
		for (size_t p; (p = drive->part - i * KBI_PARTS) < KBI_PARTS; drive++) {
			/* A fade starts afresh in each lap, even of a move that travels. */
			kbi_moment own = moment;
			own.mode = p == KBI_OPACITY ? KB_LOOP : moment.mode;
			double change = (double)drive->unit * kbi_value(clip, &own, drive->channel);
			if (p == KBI_TURN)
				kbi_turn(parts, change);
			else
				parts[p] += (float)(p == KBI_OPACITY && change > 1 ? 1 : change);
		}
		kbi_place(parts, &at[i]);
	}
	return !moment.ended;
}

#endif
