/* keybake.h - play a table that keybake wrote. C99 or C++; no heap, no globals, no state.
 *
 *     static const kb_clip clip = LEAF_CLIP;            from the generated leaf.h
 *     float at[LEAF_CHANNELS];
 *     kb_sample(&clip, 0, seconds, KB_TRAVEL, at);      at[LEAF_CH_POSITION_X], ...
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_CLIP_H
#define KEYBAKE_CLIP_H

#include <stddef.h>
#include <stdint.h>

typedef struct kb_clip kb_clip;

/* The mode says what follows the end of the move. */
enum {
	KB_ONCE,     /* stays there */
	KB_LOOP,     /* starts again from the first sample */
	KB_TRAVEL,   /* goes on from where it ended, as adding the deltas for ever would */
	KB_PINGPONG, /* plays backwards, then forwards */
	KB_CYCLE,    /* travels on through the next move, and round all of them */
	KB_STEP = 8  /* or'ed with a mode: holds each frame until the next */
};

#ifndef KBI_FORMAT_ONLY
/* Writes every channel's absolute value, in real units. Between frames it follows a straight line,
 * except at a jump. A negative or NaN time is 0, and a time within 0.001 of a frame is that frame.
 * Returns 1 while playing, 0 once KB_ONCE has ended, and -1, with `at` untouched, if there is no
 * such move or mode, or if an AVR has over 64 KiB of PROGMEM. Keep the clock in a double: a float,
 * which is all that AVR has, cannot tell milliseconds apart after five hours. */
static int kb_sample(const kb_clip *clip, int move, double seconds, int mode, float *at);

/* The move's length in seconds, or 0 if there is no such move. */
static double kb_duration(const kb_clip *clip, int move);
#endif

/* The rest is internal. First comes the stored format, in C89, which keybake_int.h shares. */

enum { KB_DELTA, KB_ABSOLUTE, KB_CURVE };
enum { KB_FLOAT, KB_INT8, KB_INT16, KB_INT32, KB_UINT8, KB_UINT16 };

/* A move of N steps is N rows of deltas, N + 1 absolute rows, or a few keys. A mark is a row of
 * `anchors`, or a key. A key is unsigned bit fields, highest bit first: its frame, then for each
 * channel a value, an incoming and an outgoing tangent, each without its low `shift` bits. Values
 * count up from `value_base`, and tangents from minus half their range. */
struct kb_clip {
	const void *table;
	const void *anchors;   /* deltas: each move's samples 0, 1 << anchor_shift, ... and its last */
	const uint32_t *index; /* several moves: the steps and marks before each, then the totals */
	uint32_t steps, marks; /* of all moves together */
	uint32_t fps_num, fps_den;
	uint16_t moves, channels;
	uint8_t encoding, type, frac_bits, anchor_shift;
	uint8_t flash; /* on AVR, the arrays are in program memory */
	uint8_t frame_bits, value_bits, value_shift, tangent_bits, tangent_shift;
	uint16_t key_bytes;
	int32_t value_base;
	const uint32_t *extras; /* jumps and events, or NULL; see below */
};

/* The first two words of `extras` give the places, within it, of two lists. 0 means no such list.
 *
 * The list of jumps has a word for each channel: 0, or the place of its bits. Bit n % 32 of their
 * word n / 32 is set if the channel jumps in step n, counting the steps of all moves. It then keeps
 * its value through that step, and changes on the next frame.
 *
 * The list of events has a word for each move, and one more: the place where its events begin, and
 * so where those of the move before end. An event is two words, its frame and its id. They are in
 * the order of their frames, which run from 0 to the move's steps. */
enum { KBI_JUMP_LIST, KBI_EVENT_LIST };
enum { KBI_STEPS, KBI_MARKS };
enum { KBI_VALUE, KBI_IN, KBI_OUT };

/* Generated headers call these with the fields above, in order. Their arguments never change. */
/* clang-format off */
#define KB_CLIP_V1(table, anchors, index, steps, marks, fps_num, fps_den, moves, channels, \
                   encoding, type, frac_bits, anchor_shift, flash, frame_bits, value_bits, \
                   value_shift, tangent_bits, tangent_shift, key_bytes, value_base) \
	{ table, anchors, index, steps, marks, fps_num, fps_den, moves, channels, \
	  encoding, type, frac_bits, anchor_shift, flash, frame_bits, value_bits, \
	  value_shift, tangent_bits, tangent_shift, key_bytes, value_base, NULL }
#define KB_CLIP_V2(table, anchors, index, steps, marks, fps_num, fps_den, moves, channels, \
                   encoding, type, frac_bits, anchor_shift, flash, frame_bits, value_bits, \
                   value_shift, tangent_bits, tangent_shift, key_bytes, value_base, extras) \
	{ table, anchors, index, steps, marks, fps_num, fps_den, moves, channels, \
	  encoding, type, frac_bits, anchor_shift, flash, frame_bits, value_bits, \
	  value_shift, tangent_bits, tangent_shift, key_bytes, value_base, extras }
/* clang-format on */

#if defined(__GNUC__)
#define KBI_FN static __inline__ __attribute__((unused))
#elif defined(__cplusplus) || defined(_MSC_VER)
#define KBI_FN static inline
#else
#define KBI_FN static
#endif

/* With a constant clip, these let the compiler fold nearly all of the format away. */
#if defined(__AVR__) || (defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__))
#define KBI_FOLDED KBI_FN __attribute__((always_inline))
#define KBI_IS_KNOWN(value) __builtin_constant_p(value)
#else
#define KBI_FOLDED KBI_FN
#define KBI_IS_KNOWN(value) 0
#endif

#ifdef __AVR__
#include <avr/pgmspace.h>
#define KBI_READ(clip, type, unit, array, i) \
	((clip)->flash ? (type)pgm_read_##unit((const type *)(array) + (i)) \
	               : ((const type *)(array))[i])
#else
#define KBI_READ(clip, type, unit, array, i) ((void)(clip), ((const type *)(array))[i])
#endif

KBI_FOLDED int kbi_can_play(const kb_clip *clip, int move, int mode)
{
#ifdef __AVR_HAVE_ELPM__
	/* A pointer reaches 64 KiB of flash. The linker ends all PROGMEM data at __ctors_start. */
	uint8_t last_bank;
	__asm__("ldi %0, hh8(__ctors_start - 1)" : "=d"(last_bank));
	if (clip->flash && last_bank)
		return 0;
#endif
	return (unsigned)move < clip->moves && (unsigned)(mode & ~KB_STEP) <= KB_CYCLE;
}

KBI_FN int kbi_next_move(const kb_clip *clip, int move)
{
	return clip->index && ++move < (int)clip->moves ? move : 0;
}

/* How many steps or marks come before a move. */
KBI_FOLDED uint32_t kbi_before(const kb_clip *clip, int move, int what)
{
	return clip->index ? KBI_READ(clip, uint32_t, dword, clip->index, 2 * move + what) : 0;
}

/* How many steps or marks a move has. */
KBI_FOLDED uint32_t kbi_count(const kb_clip *clip, int move, int what)
{
	if (!clip->index)
		return what == KBI_STEPS ? clip->steps : clip->marks;
	return kbi_before(clip, move + 1, what) - kbi_before(clip, move, what);
}

KBI_FOLDED uint32_t kbi_extra(const kb_clip *clip, uint32_t i)
{
	return KBI_READ(clip, uint32_t, dword, clip->extras, (size_t)i);
}

/* Whether a channel keeps its value through a step, and then jumps. */
KBI_FOLDED int kbi_jumps(const kb_clip *clip, int move, uint32_t step, size_t channel)
{
	uint32_t place = clip->extras ? kbi_extra(clip, KBI_JUMP_LIST) : 0;
	if (!place)
		return 0;
	place = kbi_extra(clip, place + (uint32_t)channel);
	if (!place)
		return 0;
	step += kbi_before(clip, move, KBI_STEPS);
	return (int)(kbi_extra(clip, place + (step >> 5)) >> (step & 31) & 1);
}

/* A move's first mark (end = 0) or its last (end = 1). */
KBI_FOLDED size_t kbi_end_mark(const kb_clip *clip, int move, uint32_t end)
{
	size_t first = (size_t)kbi_before(clip, move, KBI_MARKS);
	return end ? first + (size_t)kbi_count(clip, move, KBI_MARKS) - 1 : first;
}

KBI_FOLDED int32_t kbi_integer(const kb_clip *clip, size_t i)
{
	if (clip->type == KB_INT8)
		return KBI_READ(clip, int8_t, byte, clip->table, i);
	if (clip->type == KB_UINT8)
		return KBI_READ(clip, uint8_t, byte, clip->table, i);
	if (clip->type == KB_INT16)
		return KBI_READ(clip, int16_t, word, clip->table, i);
	if (clip->type == KB_UINT16)
		return KBI_READ(clip, uint16_t, word, clip->table, i);
	return KBI_READ(clip, int32_t, dword, clip->table, i);
}

/* The `width` bits of a key that begin at `bit`. */
KBI_FN uint32_t kbi_bits(const kb_clip *clip, size_t key, size_t bit, uint8_t width)
{
	const uint8_t *byte = (const uint8_t *)clip->table + key * clip->key_bytes;
	uint8_t mask = (uint8_t)(0x80 >> (bit & 7));
	uint32_t bits = 0;
#if defined(SIZE_MAX) && SIZE_MAX > 0xFFFF && !defined(__OPTIMIZE_SIZE__)
	/* Read the four bytes that end where the field does, if the table has that many by then. */
	if (width <= 25 && key * clip->key_bytes + (bit + width + 7) / 8 >= 4) {
		byte += (bit + width + 7) / 8;
		bits = (uint32_t)byte[-4] << 24 | (uint32_t)byte[-3] << 16 | (uint32_t)byte[-2] << 8;
		return (bits | byte[-1]) >> ((0 - bit - width) & 7) & (((uint32_t)1 << width) - 1);
	}
#endif
	for (byte += bit >> 3; width--;) {
		bits <<= 1;
		if (KBI_READ(clip, uint8_t, byte, byte, 0) & mask)
			bits |= 1;
		mask >>= 1;
		if (!mask) {
			mask = 0x80;
			byte++;
		}
	}
	return bits;
}

/* In stored units, but still counted up from the field's base. */
KBI_FN uint32_t kbi_key_field(const kb_clip *clip, size_t key, size_t channel, uint8_t field)
{
	size_t bit = clip->frame_bits + channel * (clip->value_bits + 2U * clip->tangent_bits);
	if (field == KBI_VALUE)
		return kbi_bits(clip, key, bit, clip->value_bits) << clip->value_shift;
	bit += clip->value_bits + (field == KBI_OUT ? clip->tangent_bits : 0U);
	return kbi_bits(clip, key, bit, clip->tangent_bits) << clip->tangent_shift;
}

#define KBI_TANGENT_ZERO(clip) ((uint32_t)1 << (clip)->tangent_bits >> 1 << (clip)->tangent_shift)

typedef struct kbi_share {
	uint32_t n, d; /* the fraction n / d */
} kbi_share;

/* The key that begins the segment in which a frame lies, and how far into the segment that is. */
KBI_FOLDED size_t kbi_find_key(const kb_clip *clip, int move, uint32_t frame, kbi_share *share)
{
	size_t low = kbi_end_mark(clip, move, 0), high = kbi_end_mark(clip, move, 1), middle;
	uint32_t first = 0;
	share->d = kbi_count(clip, move, KBI_STEPS);
	while ((middle = (low + high) >> 1) != low) {
		uint32_t at = kbi_bits(clip, middle, 0, clip->frame_bits);
		if (at <= frame) {
			low = middle;
			first = at;
		} else {
			high = middle;
			share->d = at;
		}
	}
	share->n = frame - first;
	share->d -= first;
	return low;
}

#endif

/* The player. */
#if !defined(KEYBAKE_H) && !defined(KBI_FORMAT_ONLY)
#define KEYBAKE_H

#define KBI_SNAP_FRAMES 0.001
#define KBI_MAX_FRAMES 4e15 /* a double still counts whole frames here */

#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__)
#define KBI_PRAGMA(text) _Pragma(#text)
#define KBI_UNROLL(times) KBI_PRAGMA(GCC unroll times)
#else
#define KBI_UNROLL(times)
#endif

/* Where a time falls in a clip: `part` of the way through a step of move `now`. In a curve, that
 * step begins `u` of the way from `key` to the next. */
typedef struct kbi_moment {
	int move, now, mode, ended;
	uint32_t step;
	double part, laps;
	size_t key;
	kbi_share u;
} kbi_moment;

KBI_FN double kbi_fps(const kb_clip *clip)
{
	return (double)clip->fps_num / clip->fps_den;
}

KBI_FN double kbi_cell(const kb_clip *clip, size_t i)
{
	return clip->type == KB_FLOAT ? (double)KBI_READ(clip, float, float, clip->table, i)
	                              : kbi_integer(clip, i);
}

KBI_FN double kbi_anchor(const kb_clip *clip, size_t i)
{
	return clip->type == KB_FLOAT ? (double)KBI_READ(clip, float, float, clip->anchors, i)
	                              : KBI_READ(clip, int32_t, dword, clip->anchors, i);
}

/* A move's first sample (end = 0) or its last (end = 1), in stored units. */
KBI_FOLDED double kbi_end(const kb_clip *clip, int move, uint32_t end, size_t channel)
{
	size_t mark = kbi_end_mark(clip, move, end);
	size_t step = kbi_before(clip, move, KBI_STEPS) + end * kbi_count(clip, move, KBI_STEPS);
	if (clip->encoding == KB_ABSOLUTE)
		return kbi_cell(clip, (step + (size_t)move) * clip->channels + channel);
	if (clip->encoding == KB_DELTA)
		return kbi_anchor(clip, mark * clip->channels + channel);
	return (double)clip->value_base + kbi_key_field(clip, mark, channel, KBI_VALUE);
}

KBI_FOLDED double kbi_lap(const kb_clip *clip, int move, size_t channel)
{
	return kbi_end(clip, move, 1, channel) - kbi_end(clip, move, 0, channel);
}

/* x * n / d, to the nearest unit, halves up. */
KBI_FN int64_t kbi_part(int64_t x, kbi_share share)
{
	int64_t sum = x * share.n + share.d / 2;
	/* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): keys lie on different frames. */
	return sum / share.d - (sum % share.d < 0);
}

/* A curve is a cubic: the line between two keys, bent by their tangents. */
KBI_FN double kbi_curve(const kb_clip *clip, size_t key, kbi_share u, double part, size_t c)
{
	int64_t a = kbi_key_field(clip, key, c, KBI_VALUE), out = kbi_key_field(clip, key, c, KBI_OUT);
	int64_t b = kbi_key_field(clip, key + 1, c, KBI_VALUE);
	int64_t in = kbi_key_field(clip, key + 1, c, KBI_IN);
	double value[2];
	for (int i = 0; i < 2; i++, u.n++) {
		int64_t bend = out - KBI_TANGENT_ZERO(clip) + kbi_part(in - out, u);
		value[i] = (double)(a + kbi_part(b - a + bend - kbi_part(bend, u), u));
	}
	return clip->value_base + value[0] + (value[1] - value[0]) * part;
}

/* The sum of a float column over the `back` rows, fewer than 16, before `row`. It adds runs of 1,
 * 2, 4 and 8 rows, each kept or not, because a loop of varying length would be mispredicted. */
KBI_FOLDED float kbi_sum_back(const float *column, size_t channels, size_t row, size_t back)
{
	static const float keep[2] = {0, 1};
	float total = 0;
	KBI_UNROLL(8)
	for (size_t run = 1; run <= 8; run *= 2) {
		size_t kept = back / run & 1;
		const float *cell = column + ((row - back % (2 * run)) & (0 - kept)) * channels;
		float sum = *cell;
		KBI_UNROLL(8)
		for (size_t i = 1; i < run; i++)
			sum += cell[i * channels];
		total += sum * keep[kept];
	}
	return total;
}

/* A channel's value within its move, in stored units. */
KBI_FOLDED double kbi_stored(const kb_clip *clip, const kbi_moment *at, size_t c)
{
	size_t channels = clip->channels, row = (size_t)kbi_before(clip, at->now, KBI_STEPS) + at->step;
	double part = kbi_jumps(clip, at->now, at->step, c) && at->part < 1 ? 0 : at->part;
	if (clip->encoding == KB_CURVE)
		return kbi_curve(clip, at->key, at->u, part, c);
	if (clip->encoding == KB_ABSOLUTE) {
		size_t i = (row + (size_t)at->now) * channels + c;
		return kbi_cell(clip, i) + (kbi_cell(clip, i + channels) - kbi_cell(clip, i)) * part;
	}
	size_t mark = (size_t)kbi_before(clip, at->now, KBI_MARKS) + (at->step >> clip->anchor_shift);
	double value =
	    kbi_anchor(clip, mark * channels + c) + kbi_cell(clip, row * channels + c) * part;
	size_t back = at->step & ((1U << clip->anchor_shift) - 1);
	if (clip->type == KB_FLOAT && clip->anchor_shift <= 4 && clip->steps >= 8 && !clip->flash)
		return value + (double)kbi_sum_back((const float *)clip->table + c, channels, row, back);
	for (; back; back--)
		value += kbi_cell(clip, (row - back) * channels + c);
	return value;
}

/* The value `part` of the way through one step of a move, in stored units. */
KBI_FOLDED double kbi_between(const kb_clip *clip, int move, uint32_t step, double part, size_t c)
{
	kbi_moment at = {move, move, KB_ONCE, 0, step, part, 0, 0, {0, 1}};
	if (clip->encoding == KB_CURVE)
		at.key = kbi_find_key(clip, move, step, &at.u);
	return kbi_stored(clip, &at, c);
}

/* How far KB_CYCLE has shifted move `now`, `laps` full rounds after move `first` began. */
KBI_FN double kbi_cycled(const kb_clip *clip, int first, int now, double laps, size_t c)
{
	double round = 0, shift = 0;
	for (int n = 0, move = first; n < (int)clip->moves; n++, move = kbi_next_move(clip, move)) {
		if (move == now)
			shift = round + kbi_end(clip, first, 0, c) - kbi_end(clip, now, 0, c);
		round += kbi_lap(clip, move, c);
	}
	return shift + laps * round;
}

KBI_FN double kb_duration(const kb_clip *clip, int move)
{
	if (!kbi_can_play(clip, move, KB_ONCE))
		return 0;
	return (double)kbi_count(clip, move, KBI_STEPS) * clip->fps_den / clip->fps_num;
}

/* The move and the mode must exist. */
KBI_FOLDED kbi_moment kbi_locate(const kb_clip *clip, int move, double seconds, int mode)
{
	kbi_moment at = {move, move, mode & ~KB_STEP, 0, 0, 0, 0, 0, {0, 1}};
	double frame = seconds * kbi_fps(clip);
	frame = frame > 0 ? frame : 0;
	frame = frame < KBI_MAX_FRAMES ? frame : KBI_MAX_FRAMES;
	int64_t frames = (int64_t)(frame + KBI_SNAP_FRAMES);
	at.part = frame - (double)frames;
	at.part = at.part <= KBI_SNAP_FRAMES || (mode & KB_STEP) ? 0 : at.part;

	uint32_t steps = at.mode == KB_CYCLE ? clip->steps : kbi_count(clip, move, KBI_STEPS);
	int64_t laps = (int64_t)((uint64_t)frames / steps);
	at.laps = (double)laps;
	at.step = (uint32_t)(frames - laps * steps);
	at.ended = at.mode == KB_ONCE && laps > 0;
	if (at.mode == KB_PINGPONG && (laps & 1)) {
		at.step = steps - 1 - at.step;
		at.part = 1 - at.part;
	}
	while (at.mode == KB_CYCLE && at.step >= kbi_count(clip, at.now, KBI_STEPS)) {
		at.step -= kbi_count(clip, at.now, KBI_STEPS);
		at.now = kbi_next_move(clip, at.now);
	}
	if (clip->encoding == KB_CURVE)
		at.key = kbi_find_key(clip, at.now, at.step, &at.u);
	return at;
}

/* A channel's value at a moment, in real units. */
KBI_FOLDED double kbi_value(const kb_clip *clip, const kbi_moment *at, size_t c)
{
	double value = at->ended ? kbi_end(clip, at->move, 1, c) : kbi_stored(clip, at, c);
	if (at->mode == KB_TRAVEL)
		value += at->laps * kbi_lap(clip, at->move, c);
	if (at->mode == KB_CYCLE)
		value += kbi_cycled(clip, at->move, at->now, at->laps, c);
	return value * (1.0 / (double)(1L << clip->frac_bits));
}

KBI_FOLDED int kbi_play(const kb_clip *clip, int move, double seconds, int mode, float *at)
{
	if (!kbi_can_play(clip, move, mode))
		return -1;
	kbi_moment moment = kbi_locate(clip, move, seconds, mode);
	KBI_UNROLL(8)
	for (size_t c = 0; c < clip->channels; c++)
		at[c] = (float)kbi_value(clip, &moment, c);
	return !moment.ended;
}

KBI_FN int kbi_play_any(const kb_clip *clip, int move, double seconds, int mode, float *at)
{
	return kbi_play(clip, move, seconds, mode, at);
}

/* A constant clip gets code of its own, which is short. All others share one copy. */
KBI_FOLDED int kb_sample(const kb_clip *clip, int move, double seconds, int mode, float *at)
{
	return KBI_IS_KNOWN(clip->encoding) ? kbi_play(clip, move, seconds, mode, at)
	                                    : kbi_play_any(clip, move, seconds, mode, at);
}

#endif
