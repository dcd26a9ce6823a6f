/* Takes STEPS steps of two channels, in the way that WAY names, and prints where they led. The
 * simulator counts the cycles. C89. */
#include "keybake_step.h"

#include "leaf_int8.h"

#include "board.h"

#ifndef WAY
#define WAY TRAVEL
#define CURSOR uint16_t
#define STEPS 1000
#endif

#define IDLE 0
#define BY_HAND 1
#define ONCE 2
#define LOOP 3
#define TRAVEL 4
#define PINGPONG 5
#define FUNCTION 6

#if WAY == FUNCTION
#include "keybake_int.h"

static const kb_clip clip = LEAF_INT8_CLIP;
static kb_stepper stepper;
static int32_t at[LEAF_INT8_CHANNELS] = LEAF_INT8_START;
#else
static int16_t at[LEAF_INT8_CHANNELS] = LEAF_INT8_START;
static CURSOR cursor;
#endif
#if WAY == LOOP
static const int16_t start[LEAF_INT8_CHANNELS] = LEAF_INT8_START;
#endif

static void step(void)
{
#if WAY == BY_HAND
	at[0] += leaf_int8[cursor];
	at[1] += (leaf_int8 + 1)[cursor];
	cursor += 2;
	if (cursor == 2 * LEAF_INT8_SIZE)
		cursor = 0;
#elif WAY == ONCE
	KB_STEP_ONCE(leaf_int8, LEAF_INT8_SIZE, LEAF_INT8_CHANNELS, cursor, at);
#elif WAY == LOOP
	KB_STEP_LOOP(leaf_int8, LEAF_INT8_SIZE, LEAF_INT8_CHANNELS, cursor, at, start);
#elif WAY == TRAVEL
	KB_STEP_TRAVEL(leaf_int8, LEAF_INT8_SIZE, LEAF_INT8_CHANNELS, cursor, at);
#elif WAY == PINGPONG
	KB_STEP_PINGPONG(leaf_int8, LEAF_INT8_SIZE, LEAF_INT8_CHANNELS, cursor, at);
#elif WAY == FUNCTION
	kb_step(&clip, &stepper, KB_TRAVEL, at);
#endif
}

int main(void)
{
	static uint16_t left = STEPS;
	board_start();
	for (; left; left--)
		step();
	board_put('=');
	board_put_hex((uint16_t)at[0]);
	board_put_hex((uint16_t)at[1]);
	board_put('\n');
	board_stop();
	return 0;
}
