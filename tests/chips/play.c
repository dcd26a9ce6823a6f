/* Plays tables of every integer encoding, and prints the values, for the host and each chip to
 * agree on. C89. */
#include "keybake_int.h"

#include "fresh_curve.h"
#include "fresh_int16.h"
#include "fresh_int32.h"
#include "leaf_curve.h"
#include "leaf_int8.h"
#include "leaf_small.h"

#include "board.h"

enum { CLIPS = 6, TIMES = 5, STEPS = 500 };

static const kb_clip clips[CLIPS] = {LEAF_INT8_CLIP,  FRESH_INT16_CLIP, FRESH_INT32_CLIP,
                                     LEAF_SMALL_CLIP, LEAF_CURVE_CLIP,  FRESH_CURVE_CLIP};
static const uint32_t times[TIMES] = {0, 1234, 70001UL, 2147483999UL, 4294967295UL};

static void put_hex(uint32_t value)
{
	int shift;
	for (shift = 28; shift >= 0; shift -= 4)
		board_put("0123456789abcdef"[value >> shift & 15]);
}

static void put_line(int result, const int32_t *at)
{
	board_put('=');
	board_put((char)('1' + result));
	put_hex((uint32_t)at[0]);
	put_hex((uint32_t)at[1]);
	board_put('\n');
}

int main(void)
{
	int32_t at[2] = {0, 0};
	int c, mode, i, result = 0;
	board_start();
	for (c = 0; c < CLIPS; c++) {
		const kb_clip *clip = &clips[c];
		int move = clip->moves - 1;
		for (mode = KB_ONCE; mode <= KB_CYCLE; mode++) {
			kb_stepper stepper = {0, 7};
			for (i = 0; i < TIMES; i++)
				put_line(kb_sample_ms(clip, move, times[i], i == 2 ? mode | KB_STEP : mode, at),
				         at);
			stepper.move = move;
			for (i = 0; i < STEPS; i++)
				result = kb_step(clip, &stepper, mode, at);
			put_line(result, at);
		}
		at[0] = (int32_t)kb_duration_ms(clip, move);
		at[1] = kb_approach(at[1], -70000L, 2345, 4294967000UL, 100);
		put_line(0, at);
	}
	board_stop();
	return 0;
}
