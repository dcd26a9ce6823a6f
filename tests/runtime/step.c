#include "keybake_step.h"

#include "clips.h"

enum { FRAMES = 200, UNITS = 1 << FRESH_INT16_FRAC_BITS };

static const int16_t *const fall = &fresh_int16[(size_t)FRESH_INT16_MOVE_FALL_FIRST * 2];

TEST(the_console_stepper_follows_every_mode)
{
	static const int32_t start[2] = FRESH_INT16_MOVE_FALL_START;
	for (int mode = KB_ONCE; mode <= KB_PINGPONG; mode++) {
		int32_t at[2] = FRESH_INT16_MOVE_FALL_START;
		uint8_t cursor = 0;
		for (int n = 1; n < FRAMES; n++) {
			if (mode == KB_ONCE)
				KB_STEP_ONCE(fall, FALL_STEPS, FRESH_INT16_CHANNELS, cursor, at);
			else if (mode == KB_LOOP)
				KB_STEP_LOOP(fall, FALL_STEPS, FRESH_INT16_CHANNELS, cursor, at, start);
			else if (mode == KB_TRAVEL)
				KB_STEP_TRAVEL(fall, FALL_STEPS, FRESH_INT16_CHANNELS, cursor, at);
			else
				KB_STEP_PINGPONG(fall, FALL_STEPS, FRESH_INT16_CHANNELS, cursor, at);
			for (int c = 0; c < 2; c++)
				ASSERT_EQUAL(at[c], UNITS * defined_value(1, n, mode, c));
		}
	}
}

TEST(travelling_over_a_whole_table_is_a_cycle)
{
	int32_t at[2] = FRESH_INT16_START;
	uint16_t cursor = 0;
	for (int n = 1; n < FRAMES; n++) {
		KB_STEP_TRAVEL(fresh_int16, FRESH_INT16_SIZE, FRESH_INT16_CHANNELS, cursor, at);
		ASSERT_EQUAL(at[1], UNITS * defined_value(0, n, KB_CYCLE, 1));
	}
}

TEST(the_console_stepper_takes_a_move_that_is_chosen_as_it_runs)
{
	static const uint16_t firsts[] = {0, FRESH_INT16_MOVE_FALL_FIRST};
	static const uint16_t sizes[] = {FRESH_INT16_MOVE_RISE_SIZE, FRESH_INT16_MOVE_FALL_SIZE};
	static const int32_t starts[][2] = {FRESH_INT16_START, FRESH_INT16_MOVE_FALL_START};
	for (int move = 0; move < 2; move++) {
		const int16_t *table = &fresh_int16[(size_t)firsts[move] * FRESH_INT16_CHANNELS];
		int32_t at[2] = {starts[move][0], starts[move][1]};
		unsigned cursor = 0;
		for (int n = 1; n < FRAMES; n++) {
			KB_STEP_PINGPONG(table, sizes[move], FRESH_INT16_CHANNELS, cursor, at);
			ASSERT_EQUAL(at[1], UNITS * defined_value(move, n, KB_PINGPONG, 1));
		}
	}
}

TEST(the_console_stepper_takes_eight_channels)
{
	static const int8_t row[8] = {1, 2, 3, 4, 5, 6, 7, 8};
	int at[8] = {0};
	uint8_t cursor = 0;
	KB_STEP_ONCE(row, 1, 8, cursor, at);
	for (int c = 0; c < 8; c++)
		ASSERT_EQUAL(at[c], c + 1);
}
