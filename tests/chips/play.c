/* Plays tables of every integer encoding, and prints the values, for the host and each chip to
 * agree on. C89. */
#include "keybake_event.h"

#include "fresh_curve.h"
#include "fresh_events.h"
#include "fresh_int16.h"
#include "fresh_int32.h"
#include "leaf_curve.h"
#include "leaf_int8.h"
#include "leaf_small.h"

#include "board.h"

enum { CLIPS = 6, TIMES = 5, STEPS = 500, PRODUCTS = 1000 };

static const kb_clip clips[CLIPS] = {LEAF_INT8_CLIP,  FRESH_INT16_CLIP, FRESH_INT32_CLIP,
                                     LEAF_SMALL_CLIP, LEAF_CURVE_CLIP,  FRESH_CURVE_CLIP};
static const uint32_t times[TIMES] = {0, 1234, 70001UL, 2147483999UL, 4294967295UL};

static void put_line(int result, const int32_t *at)
{
	board_put('=');
	board_put((char)('1' + result));
	board_put_hex((uint32_t)at[0]);
	board_put_hex((uint32_t)at[1]);
	board_put('\n');
}

/* One channel jumps in every other step. */
#ifndef __AVR__
#define PROGMEM
#endif
static const uint32_t jumps[] PROGMEM = {2, 0, 4, 0, 0x55555555UL, 0xAAAAAAAAUL};

/* Sums up products of every size, since AVR has a path of its own for small ones. */
static void put_products(void)
{
	static const uint32_t edges[] = {0,           1, 0x7FFF, 0x8000, 0xFFFF7FFFUL, 0xFFFF8000UL,
	                                 0xFFFFFFFFUL};
	uint32_t seed = 1, x, sums[2] = {0, 0};
	kbi_share share;
	int i;
	for (i = 0; i < PRODUCTS; i++) {
		seed = (seed * 1664525UL + 1013904223UL) & 0xFFFFFFFFUL;
		share.d = (seed >> 17 >> i % 16) + 1;
		share.n = (seed >> 3) % (share.d + 1);
		x = i % 3 ? seed >> (12 + i % 19) : edges[i % 7];
		sums[0] = sums[0] * 31 + kbi_int_times(x, &share);
		sums[1] = sums[1] * 31 + kbi_int_times(0 - x, &share);
	}
	put_line(0, (const int32_t *)sums);
}

static void put_jumps(const kb_clip *plain)
{
	kb_clip clip;
	int32_t at[2] = {0, 0};
	uint32_t ms;
	size_t i;
	/* An assignment would call memcpy, which a bare chip lacks. */
	for (i = 0; i < sizeof clip; i++)
		((volatile char *)&clip)[i] = ((const char *)plain)[i];
	clip.extras = jumps;
	for (ms = 10; ms < 4000; ms += 990)
		put_line(kb_sample_ms(&clip, 1, ms, KB_PINGPONG, at), at);
}

static void put_events(void)
{
	static const kb_clip clip = FRESH_EVENTS_CLIP;
	int mode, ids[2] = {0, 0};
	int32_t said[2];
	for (mode = KB_ONCE; mode <= KB_CYCLE; mode++) {
		said[0] = kb_events_ms(&clip, 1, 800, 700000UL, mode, ids, 2);
		said[1] = ids[0] + 2 * ids[1];
		put_line(0, said);
	}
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
		put_line(kb_sample_frame(clip, move, 70001UL, KB_PINGPONG, at), at);
		at[0] = kb_whole(clip, -at[0]);
		at[1] = kb_fade(at[1], -70000L, 100, 300);
		put_line(0, at);
	}
	put_jumps(&clips[1]);
	put_jumps(&clips[5]);
	put_events();
	put_products();
	board_stop();
	return 0;
}
