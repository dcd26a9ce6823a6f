/* keybake_rig.h - play a whole picture, such as a cut-out character, that keybake wrote with
 * --bones or --layers. C99 or C++; no heap, no globals, no state. Link with -lm.
 *
 *     static const kb_rig rig = HERO_RIG;
 *     kb_sprite at[HERO_LAYERS];
 *     kb_sample_rig(&rig, HERO_MOVE_WALK, seconds, KB_LOOP, at);
 *     for (int i = 0; i < HERO_LAYERS; i++)
 *         draw(rig.layers[i].image, &at[i]);            back to front
 *
 * To fade between moves or to aim a limb, sample bones, change them, and then place them, as the
 * recipe in keybake(7) does. A rig from --layers has no parents, so each layer moves by itself.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_RIG_H
#define KEYBAKE_RIG_H

#include "keybake.h"

#include <math.h>
#include <string.h>

/* The layer's point (u, v) lands at (a u + c v + x, b u + d v + y). */
typedef struct kb_sprite {
	float a, b, c, d, x, y;
	float opacity; /* from 0 to 1; exactly 0 outside the layer's in and out points */
} kb_sprite;

/* A layer in its parent's space, or in the picture's if it has no parent. Its point p lands at
 * (x, y) + turn [scale_x shear; 0 scale_y] (p - (u, v)). */
typedef struct kb_bone {
	float x, y;                    /* where its anchor is */
	float scale_x, shear, scale_y; /* a scale of 1 is full size, and a negative one mirrors */
	float u, v;                    /* its anchor, in its own pixels */
	float opacity;                 /* from 0 to 1; its children do not inherit it */
	float turn;                    /* in degrees, from the parent's x axis toward its y axis */
} kb_bone;

/* Generated headers fill in this, kb_drive and kb_joint member by member, so none ever changes. */
typedef struct kb_layer {
	const char *name;    /* UTF-8 */
	const char *image;   /* its file, an embedded image's id, or NULL */
	float width, height; /* 0 and 0 for a shape or text */
} kb_layer;

typedef struct kb_rig {
	kb_clip clip; /* for kb_duration and kb_events */
	int count;
	const kb_layer *layers;
	const float *rests; /* internal, as are the two below */
	const struct kb_drive *drives;
	const struct kb_joint *joints; /* NULL in a rig from --layers */
} kb_rig;

/* Writes a sprite for each layer, and returns as kb_sample does. Between frames a layer turns about
 * its anchor, so it keeps its size. */
static int kb_sample_rig(const kb_rig *rig, int move, double seconds, int mode, kb_sprite *at);

/* The same, but writes a bone for each layer. */
static int kb_sample_bones(const kb_rig *rig, int move, double seconds, int mode, kb_bone *bones);

/* Cross-fades `count` bones as `amount` goes from 0 to 1. `bones` may be `from` or `to`. Each bone
 * turns the short way. One that is mirrored on one side only keeps its size, and flips half way.
 * A scale of 0, or of under 1/15 of the other side's, is no mirror: it just grows from there. */
static void kb_blend_bones(const kb_bone *from, const kb_bone *to, double amount, int count,
                           kb_bone *bones);

/* The same for a layer and all that hangs from it. The rig's other bones are those of `from`. */
static void kb_blend_limb(const kb_rig *rig, int layer, const kb_bone *from, const kb_bone *to,
                          double amount, kb_bone *bones);

/* Turns a bone, the short way, until its x axis points from its anchor to (x, y) on screen. `root`
 * is as for kb_place_bones. Nothing changes if the point is the anchor, or the parent has no area.
 */
static void kb_aim_bone(const kb_rig *rig, kb_bone *bones, const kb_sprite *root, int layer,
                        float x, float y);

/* Writes a sprite for each layer, through its parents. `root` places and fades the whole picture,
 * and may be NULL. */
static void kb_place_bones(const kb_rig *rig, const kb_bone *bones, const kb_sprite *root,
                           kb_sprite *at);

/* Root motion: writes how far a bone's x and y go between two times, in either order. A jump counts
 * in full, on its frame, but KB_LOOP's return to the start does not. Returns as kb_sample does at
 * `now`, and -1 if there is no such layer. */
static int kb_travel(const kb_rig *rig, int move, int layer, double before, double now, int mode,
                     float *by);

/* A layer's parent, or -1 for none. */
static int kb_parent(const kb_rig *rig, int layer);

/* These carry a point's x and y from a layer's own pixels to the screen, and back. The second
 * returns 1, or 0 with the point untouched if the sprite has no area. */
static void kb_to_screen(const kb_sprite *at, float *point);
static int kb_from_screen(const kb_sprite *at, float *point);

/* A layer that never draws, such as a precomp or a hidden parent, is a null. */
enum { KB_LOOK_NULL, KB_LOOK_SOLID, KB_LOOK_IMAGE, KB_LOOK_SHAPE, KB_LOOK_TEXT, KB_LOOK_OTHER };
enum { KB_BLEND_NORMAL, KB_BLEND_ADD, KB_BLEND_MULTIPLY, KB_BLEND_SCREEN, KB_BLEND_OTHER };

/* What to draw for each layer: static const kb_look looks[] = HERO_LOOKS; */
typedef struct kb_look {
	int kind, blend;
	uint32_t colour;                /* of a solid: 0xRRGGBB */
	float left, top, width, height; /* in its own pixels; of a shape layer, when it first shows */
	int image_count;                /* of a film or a sequence; else 0 */
	const char *const *images;      /* the files of a sequence; else NULL */
	const uint32_t *frames; /* internal: the image on each frame of each move in turn, or NULL */
} kb_look;

/* The image of a film or a sequence that shows, from 0. It is 0 for any other layer, and -1 if
 * there is no such move or mode. */
static int kb_image(const kb_rig *rig, const kb_look *look, int move, double seconds, int mode);

/* The rest is internal. These fields are those of a kb_bone, in order. A layer's rest holds them
 * too, with a cosine and a sine in place of the turn. */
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
	KBI_FIELDS
};
enum { KBI_COSINE = KBI_TURN, KBI_SINE, KBI_REST_FLOATS };

/* Adds `unit` times a channel to one field, which is numbered layer * KBI_FIELDS + field. A turn is
 * in radians. The drives are in the order of their fields, and a last one lies past them all. */
typedef struct kb_drive {
	uint16_t field, channel;
	float unit;
} kb_drive;

/* There is one for each layer, and a parent's comes before those of its children. */
typedef struct kb_joint {
	int16_t layer, parent; /* -1 for no parent */
	float turn;            /* at rest, in degrees */
} kb_joint;

/* clang-format off */
#define KB_RIG_V1(clip, count, layers, rests, drives) { clip, count, layers, rests, drives, NULL }
#define KB_RIG_V2(clip, count, layers, rests, drives, joints) \
	{ clip, count, layers, rests, drives, joints }
#define KB_LOOK_V1(kind, blend, colour, left, top, width, height, image_count, images, frames) \
	{ kind, blend, colour, left, top, width, height, image_count, images, frames }
/* clang-format on */

#define KBI_DEGREES_PER_RADIAN 57.29577951308232F

/* In radians; a float cannot tell two turns this close apart. */
#define KBI_SAME_TURN 1e-7F

/* In pixels; rounding alone can put a point this far from itself. */
#define KBI_SAME_PLACE 1e-3F

/* Float deltas that fade a layer out can leave this much behind when they are summed. */
#define KBI_NO_OPACITY 1e-5F

/* A rig with no more channels than this has them all sampled at once, into 1 KB of stack. */
enum { KBI_RIG_CHANNELS = 256 };

/* What a drive adds, in a move that may have travelled for any number of laps. */
KBI_FN float kbi_drive(const kb_clip *clip, kbi_moment moment, const kb_drive *drive)
{
	const double circle = 6.283185307179586;
	int field = drive->field % KBI_FIELDS;
	/* A fade starts afresh in each lap. */
	moment.mode = field == KBI_OPACITY ? KB_LOOP : moment.mode;
	double change = (double)drive->unit * kbi_value(clip, &moment, drive->channel);
	return (float)(field == KBI_TURN ? fmod(change, circle) : change);
}

KBI_FOLDED float kbi_opacity(float opacity)
{
	opacity = opacity < KBI_NO_OPACITY ? 0 : opacity;
	return opacity < 1 ? opacity : 1;
}

/* A layer's sprite in its parent's space. */
KBI_FOLDED void kbi_place(const float *field, float cosine, float sine, kb_sprite *at)
{
	float a = cosine * field[KBI_SCALE_X], b = sine * field[KBI_SCALE_X];
	float c = cosine * field[KBI_SHEAR] - sine * field[KBI_SCALE_Y];
	float d = sine * field[KBI_SHEAR] + cosine * field[KBI_SCALE_Y];
	kb_sprite sprite = {a,
	                    b,
	                    c,
	                    d,
	                    field[KBI_X] - a * field[KBI_U] - c * field[KBI_V],
	                    field[KBI_Y] - b * field[KBI_U] - d * field[KBI_V],
	                    kbi_opacity(field[KBI_OPACITY])};
	*at = sprite;
}

/* Carries a sprite out of its parent's space. */
KBI_FOLDED void kbi_attach(const kb_sprite *parent, kb_sprite *at)
{
	kb_sprite sprite = {parent->a * at->a + parent->c * at->b,
	                    parent->b * at->a + parent->d * at->b,
	                    parent->a * at->c + parent->c * at->d,
	                    parent->b * at->c + parent->d * at->d,
	                    parent->a * at->x + parent->c * at->y + parent->x,
	                    parent->b * at->x + parent->d * at->y + parent->y,
	                    at->opacity};
	*at = sprite;
}

/* `values` has every channel, or is NULL. */
KBI_FOLDED void kbi_place_all(const kb_rig *rig, const kbi_moment *moment, const float *values,
                              kb_sprite *at)
{
	const kb_drive *drive = rig->drives;
	const float *rest = rig->rests;
	float turn = 0, cosine = 1, sine = 0; /* the last turn, which the next layer often shares */
	for (unsigned first = 0; first < (unsigned)rig->count * KBI_FIELDS;
	     first += KBI_FIELDS, rest += KBI_REST_FLOATS) {
		float field[KBI_FIELDS];
		if (drive->field >= first + KBI_FIELDS) {
			kbi_place(rest, rest[KBI_COSINE], rest[KBI_SINE], at++);
			continue;
		}
		KBI_UNROLL(9)
		for (unsigned p = 0; p < KBI_FIELDS; p++) {
			field[p] = p == KBI_TURN ? 0 : rest[p];
			if (drive->field == first + p) {
				field[p] += values ? drive->unit * values[drive->channel]
				                   : kbi_drive(&rig->clip, *moment, drive);
				drive++;
			}
		}
		if (fabsf(field[KBI_TURN]) <= KBI_SAME_TURN) {
			kbi_place(field, rest[KBI_COSINE], rest[KBI_SINE], at++);
			continue;
		}
		if (fabsf(field[KBI_TURN] - turn) > KBI_SAME_TURN) {
			turn = field[KBI_TURN];
			cosine = cosf(turn);
			sine = sinf(turn);
		}
		kbi_place(field, cosine * rest[KBI_COSINE] - sine * rest[KBI_SINE],
		          sine * rest[KBI_COSINE] + cosine * rest[KBI_SINE], at++);
	}
}

/* Whether all of a moment's channels can be sampled first, as floats. Travel needs doubles. */
KBI_FOLDED int kbi_samples_at_once(const kb_clip *clip, const kbi_moment *moment)
{
	return moment->mode != KB_TRAVEL && moment->mode != KB_CYCLE &&
	       clip->channels <= KBI_RIG_CHANNELS;
}

KBI_FN int kb_sample_rig(const kb_rig *rig, int move, double seconds, int mode, kb_sprite *at)
{
	const kb_clip *clip = &rig->clip;
	if (!kbi_can_play(clip, move, mode))
		return -1;
	kbi_moment moment = kbi_locate(clip, move, seconds, mode);
	if (kbi_samples_at_once(clip, &moment)) {
		float values[KBI_RIG_CHANNELS];
		for (size_t c = 0; c < clip->channels; c++)
			values[c] = (float)kbi_value(clip, &moment, c);
		kbi_place_all(rig, &moment, values, at);
	} else {
		kbi_place_all(rig, &moment, NULL, at);
	}
	for (int i = 0; rig->joints && i < rig->count; i++)
		if (rig->joints[i].parent >= 0)
			kbi_attach(&at[rig->joints[i].parent], &at[rig->joints[i].layer]);
	return !moment.ended;
}

KBI_FN int kb_image(const kb_rig *rig, const kb_look *look, int move, double seconds, int mode)
{
	const kb_clip *clip = &rig->clip;
	if (!kbi_can_play(clip, move, mode))
		return -1;
	if (!look->frames)
		return 0;
	kbi_moment at = kbi_locate(clip, move, seconds, mode);
	uint32_t frame = at.ended ? kbi_count(clip, move, KBI_STEPS) : at.step + (at.part >= 1);
	return (int)look->frames[kbi_before(clip, at.now, KBI_STEPS) + (uint32_t)at.now + frame];
}

KBI_FOLDED void kbi_rest_bones(const kb_rig *rig, kb_bone *bones)
{
	for (int i = 0; i < rig->count; i++) {
		int layer = rig->joints ? rig->joints[i].layer : i;
		const float *rest = rig->rests + (size_t)layer * KBI_REST_FLOATS;
		memcpy(&bones[layer], rest, KBI_TURN * sizeof *rest);
		bones[layer].turn = rig->joints
		                        ? rig->joints[i].turn
		                        : atan2f(rest[KBI_SINE], rest[KBI_COSINE]) * KBI_DEGREES_PER_RADIAN;
	}
}

/* `values` has every channel, or is NULL. */
KBI_FOLDED void kbi_drive_bones(const kb_rig *rig, const kbi_moment *moment, const float *values,
                                kb_bone *bones)
{
	float *fields = (float *)(void *)bones;
	for (const kb_drive *drive = rig->drives; drive->field < (unsigned)rig->count * KBI_FIELDS;
	     drive++) {
		int field = drive->field % KBI_FIELDS;
		float change =
		    values ? drive->unit * values[drive->channel] : kbi_drive(&rig->clip, *moment, drive);
		fields[drive->field] += field == KBI_TURN ? change * KBI_DEGREES_PER_RADIAN : change;
		if (field == KBI_OPACITY)
			fields[drive->field] = kbi_opacity(fields[drive->field]);
	}
}

KBI_FN int kb_sample_bones(const kb_rig *rig, int move, double seconds, int mode, kb_bone *bones)
{
	const kb_clip *clip = &rig->clip;
	if (!kbi_can_play(clip, move, mode))
		return -1;
	kbi_moment moment = kbi_locate(clip, move, seconds, mode);
	kbi_rest_bones(rig, bones);
	if (kbi_samples_at_once(clip, &moment)) {
		float values[KBI_RIG_CHANNELS];
		for (size_t c = 0; c < clip->channels; c++)
			values[c] = (float)kbi_value(clip, &moment, c);
		kbi_drive_bones(rig, &moment, values, bones);
	} else {
		kbi_drive_bones(rig, &moment, NULL, bones);
	}
	return !moment.ended;
}

/* Whether two scales have opposite signs, and neither is under 1/15 of the other. Rounding can
 * store a shut eyelid's 0 as -0.013, and that must not open upside down. */
KBI_FOLDED int kbi_mirrors(float scale, float other)
{
	return fabsf(scale + other) < 0.875F * fabsf(scale - other);
}

/* Gives a bone the signs of another's scales, so that no blend of the two passes through a size of
 * 0. Negating both scales is half a turn, which is then taken back. */
KBI_FN void kbi_mirror_like(kb_bone *bone, const kb_bone *other)
{
	int flips_x = kbi_mirrors(bone->scale_x, other->scale_x);
	if (flips_x)
		bone->scale_x = -bone->scale_x;
	if (kbi_mirrors(bone->scale_y, other->scale_y)) {
		bone->scale_y = -bone->scale_y;
		bone->shear = -bone->shear;
		/* The sign makes an exact half turn go the same way from both ends of a blend. */
		if (flips_x)
			bone->turn += copysignf(180, other->scale_x);
	}
}

/* Moves a bone by a share of the way to another. As a loop, it compiles to vector instructions. */
KBI_FOLDED void kbi_bone_toward(const kb_bone *from, const kb_bone *to, float share, kb_bone *bone)
{
	const float *start = (const float *)(const void *)from, *end = (const float *)(const void *)to;
	float fields[KBI_TURN], turn = to->turn - from->turn;
	if (fabsf(turn) > 180)
		turn -= 360 * roundf(turn / 360);
	for (int field = 0; field < KBI_TURN; field++)
		fields[field] = start[field] + (end[field] - start[field]) * share;
	bone->turn = from->turn + turn * share;
	memcpy(bone, fields, sizeof fields);
}

/* It starts from the nearer end, which makes both ends exact, and gives that end's mirroring. */
KBI_FN void kb_blend_bones(const kb_bone *from, const kb_bone *to, double amount, int count,
                           kb_bone *bones)
{
	int is_past_half = amount >= 0.5;
	const kb_bone *nearer = is_past_half ? to : from, *further = is_past_half ? from : to;
	double way = is_past_half ? 1 - amount : amount;
	float share = way > 0 ? (float)way : 0;
	for (int i = 0; i < count; i++) {
		const kb_bone *end = &further[i];
		kb_bone mirrored;
		if (nearer[i].scale_x * end->scale_x < 0 || nearer[i].scale_y * end->scale_y < 0) {
			mirrored = *end;
			kbi_mirror_like(&mirrored, &nearer[i]);
			end = &mirrored;
		}
		kbi_bone_toward(&nearer[i], end, share, &bones[i]);
	}
}

KBI_FN void kb_place_bones(const kb_rig *rig, const kb_bone *bones, const kb_sprite *root,
                           kb_sprite *at)
{
	const kb_sprite in_place = {1, 0, 0, 1, 0, 0, 1};
	const kb_sprite picture = root ? *root : in_place; /* a copy, as `root` may be among `at` */
	const kb_joint *joints = rig->joints;
	for (int i = 0; i < rig->count; i++) {
		int layer = joints ? joints[i].layer : i, parent = joints ? joints[i].parent : -1;
		const float *rest = rig->rests + (size_t)layer * KBI_REST_FLOATS;
		float cosine = rest[KBI_COSINE], sine = rest[KBI_SINE], turn = bones[layer].turn;
		if (!joints || fabsf(turn - joints[i].turn) > KBI_SAME_TURN) {
			cosine = cosf(turn / KBI_DEGREES_PER_RADIAN);
			sine = sinf(turn / KBI_DEGREES_PER_RADIAN);
		}
		kb_sprite sprite;
		kbi_place((const float *)(const void *)&bones[layer], cosine, sine, &sprite);
		kbi_attach(parent < 0 ? &picture : &at[parent], &sprite);
		sprite.opacity *= picture.opacity;
		at[layer] = sprite;
	}
}

KBI_FN int kb_parent(const kb_rig *rig, int layer)
{
	for (int i = 0; rig->joints && i < rig->count; i++)
		if (rig->joints[i].layer == layer)
			return rig->joints[i].parent;
	return -1;
}

KBI_FN void kb_blend_limb(const kb_rig *rig, int layer, const kb_bone *from, const kb_bone *to,
                          double amount, kb_bone *bones)
{
	/* A bit for each layer that a kb_drive's field can number. */
	uint8_t in_limb[0xFFFF / KBI_FIELDS / 8 + 1] = {0};
	for (int i = 0; i < rig->count; i++) {
		int own = rig->joints ? rig->joints[i].layer : i;
		int parent = rig->joints ? rig->joints[i].parent : -1;
		if (own == layer || (parent >= 0 && (in_limb[parent / 8] >> parent % 8 & 1))) {
			in_limb[own / 8] |= (uint8_t)(1 << own % 8);
			kb_blend_bones(&from[own], &to[own], amount, 1, &bones[own]);
		} else {
			bones[own] = from[own];
		}
	}
}

KBI_FN int kb_travel(const kb_rig *rig, int move, int layer, double before, double now, int mode,
                     float *by)
{
	const kb_clip *clip = &rig->clip;
	if (!kbi_can_play(clip, move, mode) || layer < 0 || layer >= rig->count)
		return -1;
	if ((mode & ~KB_STEP) == KB_LOOP)
		mode = KB_TRAVEL | (mode & KB_STEP);
	kbi_moment from = kbi_locate(clip, move, before, mode), to = kbi_locate(clip, move, now, mode);
	/* Count only the laps between them, so that a late clock costs no precision. */
	to.laps -= from.laps;
	from.laps = 0;
	by[KBI_X] = by[KBI_Y] = 0;
	unsigned first = (unsigned)layer * KBI_FIELDS;
	for (const kb_drive *drive = rig->drives; drive->field <= first + KBI_Y; drive++) {
		if (drive->field < first)
			continue;
		double way = kbi_value(clip, &to, drive->channel) - kbi_value(clip, &from, drive->channel);
		by[drive->field - first] = (float)((double)drive->unit * way);
	}
	return !to.ended;
}

KBI_FN void kb_to_screen(const kb_sprite *at, float *point)
{
	float u = point[0], v = point[1];
	point[0] = at->a * u + at->c * v + at->x;
	point[1] = at->b * u + at->d * v + at->y;
}

KBI_FN int kb_from_screen(const kb_sprite *at, float *point)
{
	float area = at->a * at->d - at->b * at->c, x = point[0] - at->x, y = point[1] - at->y;
	/* Under a flattened parent, rounding leaves a sliver of area. */
	if (!(fabsf(area) > 1e-6F * (at->a * at->a + at->b * at->b + at->c * at->c + at->d * at->d)))
		return 0;
	point[0] = (at->d * x - at->c * y) / area;
	point[1] = (at->a * y - at->b * x) / area;
	return 1;
}

/* It carries the point into the parent's space, where no mirror, shear or scale distorts a turn. */
KBI_FN void kb_aim_bone(const kb_rig *rig, kb_bone *bones, const kb_sprite *root, int layer,
                        float x, float y)
{
	kb_sprite space = {1, 0, 0, 1, 0, 0, 1}, outer;
	for (int up = kb_parent(rig, layer); up >= 0; up = kb_parent(rig, up)) {
		float radians = bones[up].turn / KBI_DEGREES_PER_RADIAN;
		kbi_place((const float *)(const void *)&bones[up], cosf(radians), sinf(radians), &outer);
		kbi_attach(&outer, &space);
	}
	if (root)
		kbi_attach(root, &space);
	float point[2] = {x, y};
	if (layer < 0 || layer >= rig->count || !kb_from_screen(&space, point))
		return;
	kb_bone *bone = &bones[layer];
	float dx = point[0] - bone->x, dy = point[1] - bone->y;
	float turn = atan2f(dy, dx) * KBI_DEGREES_PER_RADIAN + (bone->scale_x < 0 ? 180.0F : 0.0F);
	if (fabsf(dx) + fabsf(dy) > KBI_SAME_PLACE)
		bone->turn = turn - 360 * roundf((turn - bone->turn) / 360);
}

#endif
