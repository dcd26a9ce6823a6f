/* Two moves, "rise" and "fall", in every encoding, and the definition of each mode. The frozen
 * headers are from the first release; the fresh ones are made by the build, from their CSV. */
#ifndef TESTS_RUNTIME_CLIPS_H
#define TESTS_RUNTIME_CLIPS_H

#include "keybake.h"
#include "test.h"

#include "fresh_absolute.h"
#include "fresh_curve.h"
#include "fresh_delta.h"
#include "fresh_int16.h"
#include "fresh_int32.h"
#include "fresh_uint16.h"
#include "v1_absolute.h"
#include "v1_curve.h"
#include "v1_delta.h"
#include "v1_integer.h"

#include <math.h>

enum { CLIP_FPS = 25, RISE_STEPS = 40, FALL_STEPS = 20, CLIPS = 10 };

static const kb_clip clips[CLIPS] = {
    V1_DELTA_CLIP,       V1_ABSOLUTE_CLIP, V1_INTEGER_CLIP,  V1_CURVE_CLIP,     FRESH_DELTA_CLIP,
    FRESH_ABSOLUTE_CLIP, FRESH_INT16_CLIP, FRESH_INT32_CLIP, FRESH_UINT16_CLIP, FRESH_CURVE_CLIP};

static inline double formula(int move, double n, int channel)
{
	if (move == 0)
		return channel ? n * n / 4 : 3 * n;
	return channel ? 400 - n * n : 120 - 2 * n;
}

static inline double between_frames(int move, double frame, int channel)
{
	double n = floor(frame), from = formula(move, n, channel);
	return from + (formula(move, n + 1, channel) - from) * (frame - n);
}

static inline double defined_value(int move, double frame, int mode, int channel)
{
	double steps = move ? FALL_STEPS : RISE_STEPS, at = formula(move, 0, channel);
	frame = mode & KB_STEP ? floor(frame) : frame;
	switch (mode & ~KB_STEP) {
	case KB_ONCE:
		return between_frames(move, fmin(frame, steps), channel);
	case KB_LOOP:
		return between_frames(move, fmod(frame, steps), channel);
	case KB_PINGPONG:
		return between_frames(move, steps - fabs(fmod(frame, 2 * steps) - steps), channel);
	default:
		while (frame > 0) {
			steps = move ? FALL_STEPS : RISE_STEPS;
			at += between_frames(move, fmin(frame, steps), channel) - formula(move, 0, channel);
			frame -= steps;
			move = (mode & ~KB_STEP) == KB_CYCLE ? !move : move;
		}
		return at;
	}
}

static inline int random_mode(uint64_t *seed)
{
	return (int)(test_random(seed) % (KB_CYCLE + 1)) | (test_random(seed) % 3 ? 0 : KB_STEP);
}

#endif
