/* keybake_motion.h - one path for many sprites, bodies between walls, throws and bounces.
 * C99 or C++; no heap, no globals. Nothing depends on the frame rate. It needs keybake.h and
 * keybake_common.h, which gives the rules for options and time. Each struct below lists its fields.
 *
 * PLAYERS AND FOLLOWERS
 *
 *     kb_player leaf = {0};
 *     leaf.path.clip = &clip;
 *     leaf.path.mode = KB_TRAVEL;
 *     leaf.x = 200;
 *     leaf.start = now;
 *     kb_path_shuffle(&leaf.path, &seed);
 *     double at[LEAF_CHANNELS];
 *     kb_player_sample(&leaf, now, at);                 // each frame
 *
 * int kb_path_shuffle(kb_path *path, uint32_t *seed)
 *     Picks a random move and phase. Returns 0, or -1 if there is no clip.
 *
 * int kb_player_sample(const kb_player *player, double seconds, double *at)
 *     Writes every channel of the clip. The path's x and y are transformed, and start from the
 *     player's x and y; the other channels are unchanged. The values are doubles, which keep a
 *     fraction of a pixel after years of travel. Returns 1 while playing, 0 once KB_ONCE has ended,
 *     and -1 if the clip has no such move, mode or channel. A jump stays sharp in both directions.
 *
 *     A player keeps no state, so a new speed applies to all the time since its start, and moves it
 *     at once. A follower's speed can change at any time.
 *
 * int kb_follower_advance(kb_follower *follower, double seconds)
 *     Lets the path push the follower, which looks more fluid than playing it. At each frame of
 *     the table,
 *         velocity += that row's delta * the frame's seconds;  position += velocity;
 *     and between frames it glides. A jump is not a push: the follower jumps by the same distance,
 *     and keeps its velocity. A path that travels speeds up an undamped follower for ever. After
 *     KB_ONCE has ended, the follower coasts. Returns as kb_player_sample does.
 *
 *     Change the sign of the speed, and the follower retraces its course, apart from any pushes of
 *     your own. Back at its start, KB_ONCE stops and returns 0, and the other modes carry on in the
 *     new direction. Retracing is slower: each call replays up to six laps of the path.
 *
 * BODIES
 *
 *     kb_box box = {0, 0, 640, 480};
 *     kb_body puck = {10, 10, 6, 90};                   // x, y, vx, vy
 *     kb_body_advance(&puck, &box, elapsed);            // each frame
 *     draw(kb_pixel(puck.x), kb_pixel(puck.y));
 *
 * int kb_body_advance(kb_body *body, const kb_box *box, double seconds)
 *     Moves the body and reflects it off every wall on its way. Returns the walls that it hit, as
 *     KB_WALL_ bits. A null box has no walls. A body outside the box first moves to the nearest
 *     place inside. If the box has no width or no height, the body stays at `left` or `top`.
 *
 * int kb_pixel(double position)
 *     Returns the nearest whole pixel. Halves round up, on both sides of 0. A position beyond the
 *     range of an int gives INT_MIN or INT_MAX, and NaN gives 0.
 *
 * THROWS AND BOUNCES
 *
 * int kb_throw_sample(const kb_throw *arc, double seconds, double *at)
 *     Writes x and y on a parabola. Returns 1 until it lands, and then 0.
 *
 * kb_ball kb_bounce_sample(const kb_bounce *bounce, double seconds)
 *     A ball that bounces for ever. With s = |sin(pi * (seconds - start) / period)|,
 *         altitude = radius * (1 - squash) + height * s^dwell
 *         scale_y  = 1 + stretch * s^4, or less, so that its bottom rests on the ground
 *         scale_x  = 1 / scale_y
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_MOTION_H
#define KEYBAKE_MOTION_H

#include "keybake_common.h"

#include <limits.h>

enum { KB_MIRROR_X = 1, KB_MIRROR_Y = 2 };
enum { KB_WALL_LEFT = 1, KB_WALL_RIGHT = 2, KB_WALL_TOP = 4, KB_WALL_BOTTOM = 8 };

/* How to play two channels of a clip as a point. It is mirrored, then scaled, then turned. */
typedef struct kb_path {
	const kb_clip *clip;
	int move, mode; /* as for kb_sample */
	int channel;    /* the point's x; its y is the next channel */
	int mirror;     /* KB_MIRROR_X negates x, and KB_MIRROR_Y negates y */
	double phase;   /* how much of the move to skip, from 0 to 1; to 2 for KB_PINGPONG */
	double speed;   /* default 1; below 0, it plays backwards from the move's end */
	double scale;   /* default 1 */
	double degrees; /* from +x toward +y */
} kb_path;

typedef struct kb_player {
	kb_path path;
	double x, y;  /* where it sets out from, whatever the phase */
	double start; /* when it sets out, in seconds */
} kb_player;

/* Between calls you may move a follower, push it, or change its speed. */
typedef struct kb_follower {
	kb_path path; /* the phase is rounded down to a whole frame; KB_STEP has no effect */
	double x, y;
	double vx, vy;  /* per frame of the table */
	double damping; /* each second of the table keeps exp(-damping) of the velocity */
	double frames;  /* how many it has played, less those that it has retraced */
	/* The rest is internal, and starts at zero. */
	int direction; /* 1 or -1: the sign of the speed with which it set out */
	int retracing;
	double start_vx, start_vy;
} kb_follower;

typedef struct kb_body {
	double x, y;
	double vx, vy; /* per second */
} kb_body;

/* The limits of a body's x and y, so subtract the sprite's size. INFINITY leaves a side open. */
typedef struct kb_box {
	double left, top, right, bottom;
} kb_box;

typedef struct kb_throw {
	double from_x, from_y, to_x, to_y;
	double height;   /* half way, how far it is above the straight line, toward -y */
	double start;    /* in seconds */
	double duration; /* in seconds; default 1 */
} kb_throw;

typedef struct kb_bounce {
	double height;  /* how far its centre rises; default 1 */
	double radius;  /* default height / 8 */
	double period;  /* seconds from one bounce to the next; default 1 */
	double start;   /* a time, in seconds, at which it is lowest */
	double squash;  /* the fraction of its diameter that it loses there, from 0 to 0.99 */
	double stretch; /* the fraction that it gains at the top */
	double dwell;   /* default 1; more keeps it down for longer, less keeps it up */
} kb_bounce;

typedef struct kb_ball {
	double altitude; /* of its centre, above the ground */
	double scale_x, scale_y;
} kb_ball;

/* Players. */

KBI_FN int kbi_path_valid(const kb_path *path)
{
	return path->clip && kbi_can_play(path->clip, path->move, path->mode) && path->channel >= 0 &&
	       (size_t)path->channel + 1 < path->clip->channels;
}

KBI_FN kbi_cursor kbi_path_seek(const kb_path *path, int64_t frame)
{
	return kbi_seek(path->clip, path->move, path->mode, path->speed < 0, frame);
}

/* How many frames the phase skips. */
KBI_FN double kbi_path_skipped(const kb_path *path)
{
	return kbi_snap(path->phase * kbi_count(path->clip, path->move, KBI_STEPS));
}

/* How many of the table's frames pass in `seconds`. */
KBI_FN double kbi_path_frames(const kb_path *path, double seconds)
{
	double rate = kbi_fps(path->clip) * fabs(kbi_or(path->speed, 1));
	return kbi_clamp(kbi_seconds(seconds) * rate, 0, KBI_MAX_FRAMES);
}

/* Mirrors, scales and turns an offset. */
KBI_FN void kbi_path_turn(const kb_path *path, double dx, double dy, double *turned)
{
	double scale = kbi_or(path->scale, 1), radians = path->degrees * KBI_RADIANS_PER_DEGREE;
	dx *= path->mirror & KB_MIRROR_X ? -scale : scale;
	dy *= path->mirror & KB_MIRROR_Y ? -scale : scale;
	turned[0] = dx * cos(radians) - dy * sin(radians);
	turned[1] = dx * sin(radians) + dy * cos(radians);
}

/* Writes `count` channels from `channel` on, and says whether the path is still playing. */
KBI_FN int kbi_path_read(const kb_path *path, double frames, int channel, int count, double *at)
{
	frames = kbi_snap(frames);
	kbi_cursor cursor = kbi_path_seek(path, (int64_t)frames);
	double part = path->mode & KB_STEP ? 0 : frames - floor(frames);
	for (int i = 0; i < count; i++)
		at[i] = kbi_cursor_value(&cursor, part, (size_t)channel + (size_t)i);
	return !cursor.ended;
}

KBI_FN int kb_path_shuffle(kb_path *path, uint32_t *seed)
{
	if (!path->clip)
		return -1;
	/* On AVR, rounding can take kb_random all the way to its upper limit. */
	path->move = (int)fmin(kb_random(seed, 0, path->clip->moves), path->clip->moves - 1);
	/* A ping-pong repeats after two laps: there and back. */
	path->phase = kb_random(seed, 0, (path->mode & ~KB_STEP) == KB_PINGPONG ? 2 : 1);
	return 0;
}

KBI_FN int kb_player_sample(const kb_player *player, double seconds, double *at)
{
	const kb_path *path = &player->path;
	if (!kbi_path_valid(path))
		return -1;
	double skipped = kbi_path_skipped(path), origin[2], *point = at + path->channel;
	double frames = skipped + kbi_path_frames(path, seconds - player->start);
	kbi_path_read(path, skipped, path->channel, 2, origin);
	int playing = kbi_path_read(path, frames, 0, path->clip->channels, at);
	kbi_path_turn(path, point[0] - origin[0], point[1] - origin[1], point);
	point[0] += player->x;
	point[1] += player->y;
	return playing;
}

/* Followers. */

/* The fraction of its velocity that damping leaves a follower after one frame. */
KBI_FN double kbi_follower_keep(const kb_follower *follower)
{
	return exp(-kbi_positive_or(follower->damping, 0) / kbi_fps(follower->path.clip));
}

/* Plays one frame, from part `from` of it to part `to`. The push comes at the frame's start. */
KBI_FN void kbi_follower_step(kb_follower *follower, int64_t frame, double from, double to)
{
	const kb_path *path = &follower->path;
	kbi_cursor cursor = kbi_path_seek(path, frame);
	double push[2] = {0, 0}, jump[2] = {0, 0};
	for (size_t i = 0, c = (size_t)path->channel; i < 2; i++, c++) {
		if (kbi_cursor_jumps(&cursor, c))
			jump[i] = kbi_cursor_change(&cursor, from, to, c);
		else
			push[i] = kbi_cursor_change(&cursor, 0, 1, c);
	}
	if (from == 0) {
		double keep = kbi_follower_keep(follower), frame_seconds = 1 / kbi_fps(path->clip);
		kbi_path_turn(path, push[0], push[1], push);
		follower->vx = follower->vx * keep + push[0] * frame_seconds;
		follower->vy = follower->vy * keep + push[1] * frame_seconds;
	}
	if (jump[0] != 0 || jump[1] != 0)
		kbi_path_turn(path, jump[0], jump[1], jump);
	follower->x += follower->vx * (to - from) + jump[0];
	follower->y += follower->vy * (to - from) + jump[1];
}

/* The plain loop, from frame `first` up to frame `end`. */
KBI_FN void kbi_follower_run(kb_follower *follower, int64_t first, int64_t end)
{
	for (int64_t frame = first; frame < end; frame++)
		kbi_follower_step(follower, frame, 0, 1);
}

/* A stretch of frames acts on a follower linearly, so its effect can be stored and reused. */
typedef struct kbi_stretch {
	kb_follower from_rest; /* where it leaves a follower that starts at rest at the origin */
	double glide;          /* the further distance, for each unit of starting velocity */
	double keep;           /* the fraction of the starting velocity that is left */
} kbi_stretch;

KBI_FN void kbi_follower_cross(kb_follower *follower, kbi_stretch stretch)
{
	follower->x += follower->vx * stretch.glide + stretch.from_rest.x;
	follower->y += follower->vy * stretch.glide + stretch.from_rest.y;
	follower->vx = follower->vx * stretch.keep + stretch.from_rest.vx;
	follower->vy = follower->vy * stretch.keep + stretch.from_rest.vy;
}

/* Crosses `laps` laps of `period` frames. It runs one lap, and then keeps doubling that stretch. */
KBI_FN void kbi_follower_skip(kb_follower *follower, int64_t first, int64_t period, int64_t laps)
{
	kbi_stretch stretch = {*follower, 0, 1};
	stretch.from_rest.x = stretch.from_rest.y = stretch.from_rest.vx = stretch.from_rest.vy = 0;
	kbi_follower_run(&stretch.from_rest, first, first + period);
	double keep = kbi_follower_keep(follower);
	for (int64_t frame = 0; frame < period; frame++) {
		stretch.keep *= keep;
		stretch.glide += stretch.keep;
	}
	for (; laps; laps /= 2) {
		if (laps % 2)
			kbi_follower_cross(follower, stretch);
		kbi_follower_cross(&stretch.from_rest, stretch);
		stretch.glide += stretch.glide * stretch.keep;
		stretch.keep *= stretch.keep;
	}
}

/* As kbi_follower_run, but a day's pause costs no more than a few laps. */
KBI_FN void kbi_follower_hurry(kb_follower *follower, int64_t first, int64_t end)
{
	const kb_path *path = &follower->path;
	int mode = path->mode & ~KB_STEP;
	int64_t steps = kbi_count(path->clip, path->move, KBI_STEPS);
	int64_t period = mode == KB_CYCLE ? path->clip->steps : mode == KB_PINGPONG ? 2 * steps : steps;
	/* The first lap is run on its own, because in KB_ONCE it differs from those that follow. */
	int64_t laps = (end - first) / period - 1;
	if (laps > 1) {
		kbi_follower_run(follower, first, first + period);
		kbi_follower_skip(follower, first + period, period, laps);
		first += (1 + laps) * period;
	}
	kbi_follower_run(follower, first, end);
}

/* Plays on for a number of frames, and says whether the path is still playing. */
KBI_FN int kbi_follower_play(kb_follower *follower, double frames)
{
	double from = kbi_snap(follower->frames);
	follower->frames += frames;
	double to = kbi_snap(follower->frames);
	int64_t skipped = (int64_t)kbi_path_skipped(&follower->path);
	int64_t first = skipped + (int64_t)ceil(from), end = skipped + (int64_t)to;

	/* The rest of the frame that it was in, the whole frames, and the start of one more. */
	if (from > floor(from))
		kbi_follower_step(follower, first - 1, from - floor(from), fmin(to - floor(from), 1));
	kbi_follower_hurry(follower, first, end);
	if (end >= first && to > floor(to))
		kbi_follower_step(follower, end, 0, to - floor(to));
	return !kbi_path_seek(&follower->path, end).ended;
}

/* The follower as it was `frames` after it set out, if it began at the origin and was left alone.
 */
KBI_FN kb_follower kbi_follower_replay(const kb_follower *follower, double frames)
{
	kb_follower past = *follower;
	past.path.speed = follower->direction;
	past.x = past.y = past.frames = 0;
	past.vx = follower->start_vx;
	past.vy = follower->start_vy;
	kbi_follower_play(&past, frames);
	return past;
}

/* Goes back along the course, which it finds by replaying. Undoing each frame would be quicker, but
 * dividing by the damping makes rounding errors grow without limit. */
KBI_FN void kbi_follower_retrace(kb_follower *follower, double frames)
{
	kb_follower now = kbi_follower_replay(follower, follower->frames);
	kb_follower then = kbi_follower_replay(follower, follower->frames - frames);
	/* Any velocity that the replay lacks came from the caller. It glides on, and is damped. */
	double extra_vx = follower->vx + now.vx, extra_vy = follower->vy + now.vy;
	double keep_per_frame = kbi_follower_keep(follower), keep = pow(keep_per_frame, frames);
	double glide = keep < 1 ? (keep - 1) / log(keep_per_frame) : frames;
	follower->x += then.x - now.x + extra_vx * glide;
	follower->y += then.y - now.y + extra_vy * glide;
	follower->vx = extra_vx * keep - then.vx;
	follower->vy = extra_vy * keep - then.vy;
	follower->frames = then.frames;
}

KBI_FN void kbi_follower_set_out(kb_follower *follower)
{
	follower->direction = follower->path.speed < 0 ? -1 : 1;
	follower->retracing = 0;
	follower->start_vx = follower->vx;
	follower->start_vy = follower->vy;
}

/* Turns a follower round if its speed has changed sign. */
KBI_FN void kbi_follower_steer(kb_follower *follower)
{
	if (!follower->direction || (follower->frames <= 0 && !follower->retracing))
		kbi_follower_set_out(follower);
	int retracing = follower->path.speed < 0 ? follower->direction > 0 : follower->direction < 0;
	if (retracing != follower->retracing) {
		follower->retracing = retracing;
		follower->vx = -follower->vx;
		follower->vy = -follower->vy;
	}
}

KBI_FN int kb_follower_advance(kb_follower *follower, double seconds)
{
	if (!kbi_path_valid(&follower->path))
		return -1;
	double frames = kbi_path_frames(&follower->path, seconds);
	if (frames > 0)
		kbi_follower_steer(follower);
	if (follower->retracing) {
		double retraced = fmin(frames, follower->frames);
		kbi_follower_retrace(follower, retraced);
		if ((follower->path.mode & ~KB_STEP) == KB_ONCE)
			return kbi_snap(follower->frames) > 0;
		if (follower->frames > 0)
			return 1;
		kbi_follower_set_out(follower);
		frames -= retraced;
	}
	return kbi_follower_play(follower, frames);
}

/* Bodies. */

/* Moves along one axis. Returns KB_WALL_LEFT if it hit `low`, and KB_WALL_RIGHT if it hit `high`.
 */
KBI_FN int kbi_reflect(double *position, double *velocity, double low, double high, double seconds)
{
	if (!(high > low)) {
		*position = low;
		return 0;
	}
	*position = kbi_clamp(*position, low, high);
	int rising = *velocity > 0;
	double distance = fabs(*velocity) * seconds;
	if (!(distance > 0 && distance < KBI_INFINITY))
		return 0;
	double beyond = distance - (rising ? high - *position : *position - low), size = high - low;
	if (beyond < 0) {
		*position += *velocity * seconds;
		return 0;
	}
	int walls = beyond >= size ? KB_WALL_LEFT | KB_WALL_RIGHT
	            : rising       ? KB_WALL_RIGHT
	                           : KB_WALL_LEFT;
	/* Past the first wall, the motion repeats with each trip there and back. */
	beyond = fmod(beyond, 2 * size);
	if (beyond < size) {
		*velocity = -*velocity;
		*position = rising ? high - beyond : low + beyond;
	} else {
		*position = rising ? low + (beyond - size) : high - (beyond - size);
	}
	return walls;
}

KBI_FN int kb_body_advance(kb_body *body, const kb_box *box, double seconds)
{
	kb_box open = {-KBI_INFINITY, -KBI_INFINITY, KBI_INFINITY, KBI_INFINITY};
	box = box ? box : &open;
	seconds = kbi_seconds(seconds);
	int x_walls = kbi_reflect(&body->x, &body->vx, box->left, box->right, seconds);
	int y_walls = kbi_reflect(&body->y, &body->vy, box->top, box->bottom, seconds);
	return x_walls | y_walls << 2; /* left and right become top and bottom */
}

KBI_FN int kb_pixel(double position)
{
	return (int)kbi_clamp(kbi_or(floor(position + 0.5), 0), INT_MIN, INT_MAX);
}

/* Throws and bounces. */

#define KBI_MAX_SQUASH 0.99 /* at 1, the ball would be infinitely wide */
#define KBI_RADII_PER_BOUNCE 8

KBI_FN int kb_throw_sample(const kb_throw *arc, double seconds, double *at)
{
	double part = kbi_clamp((seconds - arc->start) / kbi_positive_or(arc->duration, 1), 0, 1);
	at[0] = kbi_lerp(arc->from_x, arc->to_x, part);
	at[1] = kbi_lerp(arc->from_y, arc->to_y, part) - arc->height * 4 * part * (1 - part);
	return part < 1;
}

KBI_FN kb_ball kb_bounce_sample(const kb_bounce *bounce, double seconds)
{
	double height = kbi_positive_or(bounce->height, 1), period = kbi_positive_or(bounce->period, 1);
	double radius = kbi_positive_or(bounce->radius, height / KBI_RADII_PER_BOUNCE);
	double part = fmod(kbi_seconds(fabs(seconds - bounce->start)), period) / period;
	double s = fabs(sin(KBI_PI * part));
	kb_ball ball;
	ball.altitude = radius * (1 - kbi_clamp(bounce->squash, 0, KBI_MAX_SQUASH)) +
	                height * pow(s, kbi_positive_or(bounce->dwell, 1));
	double stretched = 1 + kbi_positive_or(bounce->stretch, 0) * s * s * s * s;
	ball.scale_y = fmin(stretched, ball.altitude / radius);
	ball.scale_x = 1 / ball.scale_y;
	return ball;
}

#endif
