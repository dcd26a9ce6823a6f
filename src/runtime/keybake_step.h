/* keybake_step.h - step through a table of deltas on an 8-bit console. C89. It stands alone.
 *
 * cc65 and sdcc neither inline nor drop a function, so keybake_int.h costs them kilobytes, and
 * thousands of cycles a step. This header has only macros: it costs nothing until one is used, and
 * then about what a hand-written loop does.
 *
 *     static int16_t at[LEAF_CHANNELS] = LEAF_START;
 *     static uint16_t cursor;
 *     KB_STEP_TRAVEL(leaf, LEAF_SIZE, LEAF_CHANNELS, cursor, at);      once a frame
 *
 * Each macro is a statement that adds one row to `at`, as kb_step does in the mode of that name:
 *
 * KB_STEP_ONCE(table, rows, channels, cursor, at)
 *     It has ended once the cursor equals rows * channels.
 * KB_STEP_LOOP(table, rows, channels, cursor, at, start)
 *     At the end it sets `at` to the array `start`.
 * KB_STEP_TRAVEL(table, rows, channels, cursor, at)
 *     Over a whole table of several moves, this is KB_CYCLE.
 * KB_STEP_PINGPONG(table, rows, channels, cursor, at)
 *
 * table     Integer deltas, as --type auto writes them; floats do not compile. For one move of
 *           several, pass leaf + LEAF_MOVE_FALL_FIRST * LEAF_CHANNELS, and LEAF_MOVE_FALL_SIZE
 *           rows.
 * rows      A constant, or a variable if the game chooses its move as it runs.
 * channels  A plain number from 1 to 8, or a macro for one.
 * cursor    An unsigned variable that counts values, not rows. Start it at 0. It must be able to
 *           hold rows * channels, or twice that for KB_STEP_PINGPONG. The compiler checks this
 *           for constant rows, and cc65 reports it as a division by zero. A uint8_t is fastest,
 *           but rows that vary need a uint16_t.
 * at        An array of any integer type, in stored units. A static one is fastest.
 *
 * The arguments are evaluated more than once. On AVR, use kb_step, which can read flash.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_STEP_H
#define KEYBAKE_STEP_H

#define KB_STEP_ONCE(table, rows, channels, cursor, at) \
	do { \
		KBI_STEP_CHECK(table, cursor, 1UL * (rows) * (channels)); \
		if ((cursor) != KBI_STEP_VALUES(rows, channels)) { \
			KBI_STEP_ROW(channels, at, +=, table, cursor); \
			(cursor) += (channels); \
		} \
	} while (0)

#define KB_STEP_LOOP(table, rows, channels, cursor, at, start) \
	do { \
		KBI_STEP_CHECK(table, cursor, 1UL * (rows) * (channels)); \
		KBI_STEP_ROW(channels, at, +=, table, cursor); \
		(cursor) += (channels); \
		if ((cursor) == KBI_STEP_VALUES(rows, channels)) { \
			(cursor) = 0; \
			KBI_STEP_ROW(channels, at, =, start, 0); \
		} \
	} while (0)

#define KB_STEP_TRAVEL(table, rows, channels, cursor, at) \
	do { \
		KBI_STEP_CHECK(table, cursor, 1UL * (rows) * (channels)); \
		KBI_STEP_ROW(channels, at, +=, table, cursor); \
		(cursor) += (channels); \
		if ((cursor) == KBI_STEP_VALUES(rows, channels)) \
			(cursor) = 0; \
	} while (0)

/* On the way back, the cursor is mirrored into the table while a row is taken away. */
#define KB_STEP_PINGPONG(table, rows, channels, cursor, at) \
	do { \
		KBI_STEP_CHECK(table, cursor, 2UL * (rows) * (channels)); \
		if ((cursor) < KBI_STEP_VALUES(rows, channels)) { \
			KBI_STEP_ROW(channels, at, +=, table, cursor); \
			(cursor) += (channels); \
		} else { \
			(cursor) = KBI_STEP_VALUES(2U * (rows)-1, channels) - (cursor); \
			KBI_STEP_ROW(channels, at, -=, table, cursor); \
			if (cursor) \
				(cursor) = KBI_STEP_VALUES(2U * (rows), channels) - (cursor); \
		} \
	} while (0)

/* The rest is internal. */

#define KBI_STEP_VALUES(rows, channels) ((unsigned)(rows) * (channels))

/* 1 or 0. cc65 takes no comparison in a constant. */
#define KBI_STEP_FITS(most, bytes) \
	((!((most) >> 8) | !!((bytes) >> 1)) & (!((most) >> 16) | !!((bytes) >> 2)))

/* Fails to compile if `most` is a constant that the cursor cannot hold. It may also be a variable,
 * and no one way of letting that pass works in every compiler. */
#if defined(__CC65__)
#define KBI_STEP_CHECK_CURSOR(most, bytes) (void)sizeof(1 / KBI_STEP_FITS(most, bytes))
#elif defined(__GNUC__)
#define KBI_STEP_CHECK_CURSOR(most, bytes) \
	if (__builtin_constant_p(most) && !KBI_STEP_FITS(most, bytes)) \
	__asm__(".error \"the_cursor_needs_a_wider_type\"")
#else
#define KBI_STEP_CHECK_CURSOR(most, bytes) \
	struct kbi_step_cursor { \
		char the_cursor_needs_a_wider_type[(bytes) > 1 ? 1 : 2 * KBI_STEP_FITS(most, 1) - 1]; \
	}
#endif

/* The compiler's error quotes the name, which gives the reason. */
#ifdef __AVR__
#define KBI_STEP_CHECK(table, cursor, most) (void)on_avr_use_kb_step_from_keybake_int_h
#else
#define KBI_STEP_CHECK(table, cursor, most) \
	struct kbi_step_check { \
		char the_table_must_hold_integers[sizeof((table)[0] & 1)]; \
	}; \
	KBI_STEP_CHECK_CURSOR(most, sizeof(cursor))
#endif

/* One statement for each channel, since these compilers do not unroll a loop. The channel goes on
 * the table's address, so that the cursor is the whole index. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): op is an operator. */
#define KBI_STEP_ROW(channels, at, op, t, i) KBI_STEP_ROW_##channels(at, op, t, i)
#define KBI_STEP_ROW_1(at, op, t, i) (at)[0] op (t)[i]
#define KBI_STEP_ROW_2(at, op, t, i) KBI_STEP_ROW_1(at, op, t, i); (at)[1] op ((t) + 1)[i]
#define KBI_STEP_ROW_3(at, op, t, i) KBI_STEP_ROW_2(at, op, t, i); (at)[2] op ((t) + 2)[i]
#define KBI_STEP_ROW_4(at, op, t, i) KBI_STEP_ROW_3(at, op, t, i); (at)[3] op ((t) + 3)[i]
#define KBI_STEP_ROW_5(at, op, t, i) KBI_STEP_ROW_4(at, op, t, i); (at)[4] op ((t) + 4)[i]
#define KBI_STEP_ROW_6(at, op, t, i) KBI_STEP_ROW_5(at, op, t, i); (at)[5] op ((t) + 5)[i]
#define KBI_STEP_ROW_7(at, op, t, i) KBI_STEP_ROW_6(at, op, t, i); (at)[6] op ((t) + 6)[i]
#define KBI_STEP_ROW_8(at, op, t, i) KBI_STEP_ROW_7(at, op, t, i); (at)[7] op ((t) + 7)[i]
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
