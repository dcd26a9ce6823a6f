/* Holds whichever path of keybake_many.h is compiled to kb_sample, and prints its name. It needs no
 * library, so that it also runs under an emulator. */
#include "keybake_many.h"

#include "fresh_absolute.h"
#include "fresh_curve.h"
#include "fresh_delta.h"
#include "fresh_int16.h"
#include "leaf_float.h"
#include "walk.h"

#include <math.h>
#include <stdio.h>

enum { TIMES = 1003, MOST_CHANNELS = WALK_CHANNELS };

static double times[TIMES];
static float many[TIMES * MOST_CHANNELS + 1];

/* Frames, times beside them, times at random, and in two of the blocks the oddest. */
static void choose_times(double fps)
{
	static const double beside[] = {0, 0.0009, -0.0009, 0.0012, -0.0012, 0.5};
	uint32_t seed = 1;
	for (int i = 0; i < TIMES; i++) {
		seed = seed * 1664525U + 1013904223U;
		times[i] = i % 2 ? ((seed >> 20) + beside[i / 2 % 6]) / fps : (seed >> 8) / 1e6;
	}
	times[0] = 0;
	times[1] = -1;
	times[2] = NAN;
	times[3] = -INFINITY;
	times[4] = 86400.01;
	times[200] = INFINITY;
	times[201] = 1e12;
}

static int agrees(const kb_clip *clip, int move, int mode)
{
	size_t channels = clip->channels;
	many[TIMES * channels] = 77;
	if (kb_sample_many(clip, move, times, TIMES, mode, many) != 0 || many[TIMES * channels] != 77)
		return 0;
	for (size_t i = 0; i < TIMES; i++) {
		float one[MOST_CHANNELS] = {0};
		kb_sample(clip, move, times[i], mode, one);
		for (size_t c = 0; c < channels; c++) {
			if (!(fabsf(many[i * channels + c] - one[c]) <= 2e-4f + 4e-7f * fabsf(one[c]))) {
				printf("move %d, mode %d, %.9g s: %.9g, not %.9g\n", move, mode, times[i],
				       (double)many[i * channels + c], (double)one[c]);
				return 0;
			}
		}
	}
	return 1;
}

static int agrees_in_every_mode(const kb_clip *clip, int move)
{
	int ok = 1;
	for (int mode = KB_ONCE; mode <= KB_CYCLE; mode++)
		ok = ok && agrees(clip, move, mode) && agrees(clip, move, mode | KB_STEP);
	return ok;
}

static int unpacks(const kb_clip *clip)
{
	float rows[42], packed[2] = {0}, unpacked[2] = {0};
	kb_clip fall = *clip;
	if (kb_unpack(clip, 1, NULL, 0, NULL) != 42 || kb_unpack(clip, 2, rows, 42, &fall) != 0 ||
	    kb_unpack(clip, 1, rows, 42, &fall) != 42 || fall.encoding != KB_ABSOLUTE)
		return 0;
	kb_sample(clip, 1, 3.3, KB_TRAVEL, packed);
	kb_sample(&fall, 0, 3.3, KB_TRAVEL, unpacked);
	return packed[0] == unpacked[0] && packed[1] == unpacked[1];
}

/* The first channel jumps in half of the steps. "rise" has one event, and "fall" two. */
static const uint32_t extras[] = {2, 6, 4, 0, 0x9D2C5680, 0x0FC6A5E9, 9, 11, 15, 5, 1, 0, 2, 20, 3};

static int unpacks_extras(const kb_clip *clip, int move)
{
	static const uint32_t events[] = {5, 1, 0, 2, 20, 3};
	float rows[100], packed[2] = {0}, unpacked[2] = {0};
	size_t floats = kb_unpack(clip, move, NULL, 0, NULL);
	kb_clip one = *clip;
	rows[floats] = 77;
	if (kb_unpack(clip, move, rows, floats, &one) != floats || rows[floats] != 77)
		return 0;
	for (int i = 0; i < 400; i++) {
		kb_sample(clip, move, i / 100.0, KB_PINGPONG, packed);
		kb_sample(&one, 0, i / 100.0, KB_PINGPONG, unpacked);
		if (fabsf(packed[0] - unpacked[0]) + fabsf(packed[1] - unpacked[1]) > 2e-4f)
			return 0;
	}
	const uint32_t *list = one.extras + one.extras[KBI_EVENT_LIST];
	size_t words = move ? 4 : 2;
	return list[1] - list[0] == words &&
	       !memcmp(one.extras + list[0], events + (move ? 2 : 0), words * sizeof *events) &&
	       agrees(&one, 0, KB_TRAVEL);
}

static int obeys_jumps(kb_clip clip)
{
	static const int rates[] = {5, 60, 144};
	int ok = 1;
	clip.extras = extras;
	choose_times(25);
	for (int move = 0; move < 2; move++)
		ok = ok && agrees_in_every_mode(&clip, move) && unpacks_extras(&clip, move);
	for (int r = 0; r < 3; r++) {
		for (int i = 0; i < TIMES; i++)
			times[i] = (double)i / rates[r];
		ok = ok && agrees_in_every_mode(&clip, 0) && agrees_in_every_mode(&clip, 1);
	}
	return ok;
}

int main(void)
{
	static const kb_clip clips[] = {FRESH_ABSOLUTE_CLIP, FRESH_DELTA_CLIP, FRESH_INT16_CLIP,
	                                FRESH_CURVE_CLIP,    LEAF_FLOAT_CLIP,  WALK_CLIP};
	int ok = unpacks(&clips[3]) && kb_sample_many(clips, 2, times, TIMES, KB_ONCE, many) == -1;
	for (const kb_clip *clip = clips; clip < clips + sizeof clips / sizeof *clips; clip++) {
		choose_times((double)clip->fps_num / clip->fps_den);
		for (int move = 0; move < clip->moves; move++)
			ok = ok && agrees_in_every_mode(clip, move);
	}
	for (int i = 0; i < 4; i++)
		ok = ok && obeys_jumps(clips[i]);
	printf("%s %s\n", KB_MANY_PATH, ok ? "agrees with kb_sample" : "is WRONG");
	return !ok;
}
