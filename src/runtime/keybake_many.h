/* keybake_many.h - sample one clip at thousands of times in one call, for particles. C99 or C++; no
 * heap, no globals. It needs keybake.h beside it.
 *
 *     double age[SPARKS];
 *     float at[SPARKS * SPARK_CHANNELS];
 *     kb_sample_many(&clip, 0, age, SPARKS, KB_ONCE, at);
 *
 * int kb_sample_many(const kb_clip *clip, int move, const double *seconds, size_t count, int mode,
 *                    float *at)
 *     What kb_sample gives for each time, to within a float's rounding, one sample after another.
 *     Times are rounded to 2^-32 of a lap, which can show in a move of many thousands of steps.
 *     Returns 0, or -1, with `at` untouched, if there is no such move or mode.
 *
 *     It is fastest on a float table made with --encode absolute, and on two channels with no
 *     jumps. It unpacks any other move of up to 2,048 values into 8 KB of stack, but only for 64
 *     times or more, and enough of them to pay for that. Unpack a larger one yourself, once:
 *
 * size_t kb_unpack(const kb_clip *clip, int move, float *rows, size_t capacity, kb_clip *unpacked)
 *     Returns how many floats the move takes as absolute rows, or 0 if there is no such move. If
 *     `capacity` allows, it fills `rows`, and makes `unpacked` a clip with that one move. The
 *     move's jumps and events are kept after the rows, and count among the floats. A move too
 *     large for the address space, as it can be on AVR, gives SIZE_MAX.
 *
 * The compiler's target picks the instructions: AVX2 (with -mavx2 or /arch:AVX2), else SSE2, else
 * 64-bit NEON, else plain C. KB_MANY_PATH names the choice. An unoptimised build takes plain C,
 * and so does one that defines KB_MANY_SCALAR.
 *
 * Times beyond a million laps, and moves beyond a million steps, go through kb_sample one by one.
 * So does everything on AVR.
 *
 * Copyright (c) 2026 The keybake authors. SPDX-License-Identifier: MIT
 */
#ifndef KEYBAKE_MANY_H
#define KEYBAKE_MANY_H

#include "keybake.h"

#include <string.h>

enum { KBI_MANY_BLOCK = 64, KBI_MANY_STACK_FLOATS = 2048 };
#define KBI_MANY_MAX_STEPS (1UL << 20)

/* Keeps a function's large locals off the stack of a caller that does not need them. */
#if defined(__GNUC__)
#define KBI_MANY_APART static __attribute__((noinline, unused))
#elif defined(_MSC_VER)
#define KBI_MANY_APART static inline __declspec(noinline)
#else
#define KBI_MANY_APART KBI_FN
#endif

/* Adding 2^20 to a number of laps leaves their fraction in the double's low 32 bits, and their
 * count in the 20 above. The fraction times the period is then the row, and 32 bits of the way past
 * it. */
#define KBI_MANY_MAGIC 1048576.0
#define KBI_MANY_MAGIC_HIGH 0x41300000
#define KBI_MANY_PART_UNIT (1.0f / 2147483648.0f)
#define KBI_MANY_SNAP ((float)KBI_SNAP_FRAMES)

typedef struct kbi_many {
	double laps_per_second, last_second, offset;
	int32_t period, steps; /* a period past `steps` is the way back */
	float least_part;      /* a part up to this is 0 */
} kbi_many;

/* Where a block of times falls in the table. */
typedef struct kbi_many_block {
	int32_t row[KBI_MANY_BLOCK];
	float part[KBI_MANY_BLOCK], laps[KBI_MANY_BLOCK];
} kbi_many_block;

/* Each path has two functions. kbi_many_locate fills a block, and is false if a time had too many
 * laps. kbi_many_pairs writes the block's samples for a table of two channels. */

/* Unoptimised, vectors gain little, and GCC's headers for them would bring in an allocator. */
#if defined(KB_MANY_SCALAR) || (defined(__GNUC__) && !defined(__OPTIMIZE__))
#define KBI_MANY_VECTORS 0
#else
#define KBI_MANY_VECTORS 1
#endif

#if KBI_MANY_VECTORS && defined(__AVX2__)
#define KB_MANY_PATH "AVX2"
#include <immintrin.h>

KBI_FN __m256 kbi_many_phase(const kbi_many *many, const double *first, const double *second)
{
	__m256d t =
	    _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(first)), _mm_loadu_pd(second), 1);
	t = _mm256_min_pd(_mm256_max_pd(t, _mm256_setzero_pd()), _mm256_set1_pd(many->last_second));
	t = _mm256_mul_pd(t, _mm256_set1_pd(many->laps_per_second));
	return _mm256_castpd_ps(_mm256_add_pd(t, _mm256_set1_pd(many->offset)));
}

KBI_FOLDED int kbi_many_locate(const kbi_many *many, const double *t, kbi_many_block *block)
{
	__m256i period = _mm256_set1_epi32(many->period), all_laps = _mm256_setzero_si256();
	for (int i = 0; i < KBI_MANY_BLOCK; i += 8) {
		__m256 a = kbi_many_phase(many, t + i, t + i + 4),
		       b = kbi_many_phase(many, t + i + 2, t + i + 6);
		__m256i laps = _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0xDD));
		laps = _mm256_sub_epi32(laps, _mm256_set1_epi32(KBI_MANY_MAGIC_HIGH));
		a = _mm256_castsi256_ps(_mm256_mul_epu32(_mm256_castps_si256(a), period));
		b = _mm256_castsi256_ps(_mm256_mul_epu32(_mm256_castps_si256(b), period));
		__m256i row = _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0xDD));
		__m256 part = _mm256_cvtepi32_ps(
		    _mm256_srli_epi32(_mm256_castps_si256(_mm256_shuffle_ps(a, b, 0x88)), 1));
		part = _mm256_sub_ps(_mm256_mul_ps(part, _mm256_set1_ps(KBI_MANY_PART_UNIT)),
		                     _mm256_set1_ps(KBI_MANY_SNAP));
		part =
		    _mm256_and_ps(part, _mm256_cmp_ps(part, _mm256_set1_ps(many->least_part), _CMP_GT_OQ));
		if (many->period > many->steps) {
			__m256i back = _mm256_cmpgt_epi32(row, _mm256_set1_epi32(many->steps - 1));
			row = _mm256_add_epi32(_mm256_xor_si256(row, back), _mm256_and_si256(back, period));
			part = _mm256_blendv_ps(part, _mm256_sub_ps(_mm256_set1_ps(1), part),
			                        _mm256_castsi256_ps(back));
		}
		all_laps = _mm256_or_si256(all_laps, laps);
		memcpy(block->row + i, &row, sizeof row);
		_mm256_storeu_ps(block->part + i, part);
		_mm256_storeu_ps(block->laps + i, _mm256_cvtepi32_ps(laps));
	}
	return _mm256_testz_si256(all_laps, _mm256_set1_epi32(-(int)KBI_MANY_MAGIC));
}

KBI_FN __m256 kbi_many_two_rows(const float *rows, int32_t low, int32_t high)
{
	__m256 first = _mm256_castps128_ps256(_mm_loadu_ps(rows + 2 * (size_t)(uint32_t)low));
	return _mm256_insertf128_ps(first, _mm_loadu_ps(rows + 2 * (size_t)(uint32_t)high), 1);
}

KBI_FOLDED void kbi_many_pairs(const float *rows, const kbi_many_block *block, const float *lap,
                               float *at)
{
	__m256 way = _mm256_setr_ps(lap[0], lap[1], lap[0], lap[1], lap[0], lap[1], lap[0], lap[1]);
	__m256i twice = _mm256_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3);
	for (size_t i = 0; i < KBI_MANY_BLOCK; i += 4) {
		__m256 even = kbi_many_two_rows(rows, block->row[i], block->row[i + 2]);
		__m256 odd = kbi_many_two_rows(rows, block->row[i + 1], block->row[i + 3]);
		__m256 a = _mm256_shuffle_ps(even, odd, 0x44), b = _mm256_shuffle_ps(even, odd, 0xEE);
		__m256 part = _mm256_permutevar_ps(
		    _mm256_broadcast_ps((const __m128 *)(const void *)(block->part + i)), twice);
		__m256 laps = _mm256_permutevar_ps(
		    _mm256_broadcast_ps((const __m128 *)(const void *)(block->laps + i)), twice);
		a = _mm256_add_ps(a, _mm256_mul_ps(_mm256_sub_ps(b, a), part));
		_mm256_storeu_ps(at + 2 * i, _mm256_add_ps(a, _mm256_mul_ps(laps, way)));
	}
}

#elif KBI_MANY_VECTORS && (defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)))
#define KB_MANY_PATH "SSE2"
#include <emmintrin.h>

KBI_FN __m128 kbi_many_phase(const kbi_many *many, const double *seconds)
{
	__m128d t = _mm_min_pd(_mm_max_pd(_mm_loadu_pd(seconds), _mm_setzero_pd()),
	                       _mm_set1_pd(many->last_second));
	return _mm_castpd_ps(
	    _mm_add_pd(_mm_mul_pd(t, _mm_set1_pd(many->laps_per_second)), _mm_set1_pd(many->offset)));
}

KBI_FOLDED int kbi_many_locate(const kbi_many *many, const double *t, kbi_many_block *block)
{
	__m128i period = _mm_set1_epi32(many->period), all_laps = _mm_setzero_si128();
	for (int i = 0; i < KBI_MANY_BLOCK; i += 4) {
		__m128 a = kbi_many_phase(many, t + i), b = kbi_many_phase(many, t + i + 2);
		__m128i laps = _mm_sub_epi32(_mm_castps_si128(_mm_shuffle_ps(a, b, 0xDD)),
		                             _mm_set1_epi32(KBI_MANY_MAGIC_HIGH));
		a = _mm_castsi128_ps(_mm_mul_epu32(_mm_castps_si128(a), period));
		b = _mm_castsi128_ps(_mm_mul_epu32(_mm_castps_si128(b), period));
		__m128i row = _mm_castps_si128(_mm_shuffle_ps(a, b, 0xDD));
		__m128 part =
		    _mm_cvtepi32_ps(_mm_srli_epi32(_mm_castps_si128(_mm_shuffle_ps(a, b, 0x88)), 1));
		part = _mm_sub_ps(_mm_mul_ps(part, _mm_set1_ps(KBI_MANY_PART_UNIT)),
		                  _mm_set1_ps(KBI_MANY_SNAP));
		part = _mm_and_ps(part, _mm_cmpgt_ps(part, _mm_set1_ps(many->least_part)));
		if (many->period > many->steps) {
			__m128i back = _mm_cmpgt_epi32(row, _mm_set1_epi32(many->steps - 1));
			__m128 one = _mm_and_ps(_mm_castsi128_ps(back), _mm_set1_ps(1));
			row = _mm_add_epi32(_mm_xor_si128(row, back), _mm_and_si128(back, period));
			part = _mm_max_ps(_mm_sub_ps(one, part), _mm_sub_ps(part, one));
		}
		all_laps = _mm_or_si128(all_laps, laps);
		memcpy(block->row + i, &row, sizeof row);
		_mm_storeu_ps(block->part + i, part);
		_mm_storeu_ps(block->laps + i, _mm_cvtepi32_ps(laps));
	}
	return !_mm_movemask_epi8(_mm_cmpgt_epi32(all_laps, _mm_set1_epi32((int)KBI_MANY_MAGIC - 1)));
}

KBI_FN __m128 kbi_many_pair(const float *rows, const int32_t *row, __m128 part, __m128 shift)
{
	__m128 even = _mm_loadu_ps(rows + 2 * (size_t)(uint32_t)row[0]);
	__m128 odd = _mm_loadu_ps(rows + 2 * (size_t)(uint32_t)row[1]);
	__m128 a = _mm_movelh_ps(even, odd), b = _mm_movehl_ps(odd, even);
	return _mm_add_ps(_mm_add_ps(a, _mm_mul_ps(_mm_sub_ps(b, a), part)), shift);
}

KBI_FOLDED void kbi_many_pairs(const float *rows, const kbi_many_block *block, const float *lap,
                               float *at)
{
	__m128 way = _mm_setr_ps(lap[0], lap[1], lap[0], lap[1]);
	for (size_t i = 0; i < KBI_MANY_BLOCK; i += 4) {
		__m128 part = _mm_loadu_ps(block->part + i), laps = _mm_loadu_ps(block->laps + i);
		_mm_storeu_ps(at + 2 * i, kbi_many_pair(rows, block->row + i, _mm_unpacklo_ps(part, part),
		                                        _mm_mul_ps(_mm_unpacklo_ps(laps, laps), way)));
		_mm_storeu_ps(at + 2 * i + 4,
		              kbi_many_pair(rows, block->row + i + 2, _mm_unpackhi_ps(part, part),
		                            _mm_mul_ps(_mm_unpackhi_ps(laps, laps), way)));
	}
}

#elif KBI_MANY_VECTORS && (defined(__AARCH64EL__) || defined(__arm64__) || defined(_M_ARM64))
#define KB_MANY_PATH "NEON"
#include <arm_neon.h>

KBI_FN uint32x4_t kbi_many_phase(const kbi_many *many, const double *seconds)
{
	float64x2_t t = vld1q_f64(seconds);
	t = vreinterpretq_f64_u64(vandq_u64(vreinterpretq_u64_f64(t), vcgtzq_f64(t)));
	t = vmulq_n_f64(vminq_f64(t, vdupq_n_f64(many->last_second)), many->laps_per_second);
	return vreinterpretq_u32_f64(vaddq_f64(t, vdupq_n_f64(many->offset)));
}

KBI_FOLDED int kbi_many_locate(const kbi_many *many, const double *t, kbi_many_block *block)
{
	uint32x4_t period = vdupq_n_u32((uint32_t)many->period), all_laps = vdupq_n_u32(0);
	for (int i = 0; i < KBI_MANY_BLOCK; i += 4) {
		uint32x4_t a = kbi_many_phase(many, t + i), b = kbi_many_phase(many, t + i + 2);
		uint32x4_t laps = vsubq_u32(vuzp2q_u32(a, b), vdupq_n_u32(KBI_MANY_MAGIC_HIGH)),
		           fraction = vuzp1q_u32(a, b);
		a = vreinterpretq_u32_u64(vmull_u32(vget_low_u32(fraction), vget_low_u32(period)));
		b = vreinterpretq_u32_u64(vmull_high_u32(fraction, period));
		uint32x4_t row = vuzp2q_u32(a, b);
		float32x4_t part =
		    vsubq_f32(vcvtq_n_f32_u32(vuzp1q_u32(a, b), 32), vdupq_n_f32(KBI_MANY_SNAP));
		part = vbslq_f32(vcgtq_f32(part, vdupq_n_f32(many->least_part)), part, vdupq_n_f32(0));
		uint32x4_t back = vcgeq_u32(row, vdupq_n_u32((uint32_t)many->steps));
		row = vbslq_u32(back, vaddq_u32(vmvnq_u32(row), period), row);
		all_laps = vorrq_u32(all_laps, laps);
		vst1q_s32(block->row + i, vreinterpretq_s32_u32(row));
		vst1q_f32(block->part + i, vbslq_f32(back, vsubq_f32(vdupq_n_f32(1), part), part));
		vst1q_f32(block->laps + i, vcvtq_f32_u32(laps));
	}
	return vmaxvq_u32(all_laps) < (uint32_t)KBI_MANY_MAGIC;
}

KBI_FOLDED void kbi_many_pairs(const float *rows, const kbi_many_block *block, const float *lap,
                               float *at)
{
	float32x4_t way = vcombine_f32(vld1_f32(lap), vld1_f32(lap));
	for (size_t i = 0; i < KBI_MANY_BLOCK; i += 2) {
		float32x4_t even = vld1q_f32(rows + 2 * (size_t)block->row[i]),
		            odd = vld1q_f32(rows + 2 * (size_t)block->row[i + 1]);
		float32x4_t a = vcombine_f32(vget_low_f32(even), vget_low_f32(odd));
		float32x4_t b = vcombine_f32(vget_high_f32(even), vget_high_f32(odd));
		float32x4_t part = vcombine_f32(vdup_n_f32(block->part[i]), vdup_n_f32(block->part[i + 1]));
		float32x4_t laps = vcombine_f32(vdup_n_f32(block->laps[i]), vdup_n_f32(block->laps[i + 1]));
		vst1q_f32(at + 2 * i, vfmaq_f32(vfmaq_f32(a, vsubq_f32(b, a), part), laps, way));
	}
}

#else
#define KB_MANY_PATH "scalar"

KBI_FN int kbi_many_locate(const kbi_many *many, const double *t, kbi_many_block *block)
{
	for (int i = 0; i < KBI_MANY_BLOCK; i++) {
		double seconds = t[i] > 0 ? (t[i] < many->last_second ? t[i] : many->last_second) : 0;
		double laps = seconds * many->laps_per_second + (many->offset - KBI_MANY_MAGIC);
		if (!(laps < KBI_MANY_MAGIC))
			return 0;
		uint64_t phase = (uint64_t)(int64_t)(laps * 4294967296.0);
		uint64_t place = (phase & 0xFFFFFFFFU) * (uint32_t)many->period;
		int32_t row = (int32_t)(place >> 32);
		float part = (float)(int32_t)((uint32_t)place >> 1) * KBI_MANY_PART_UNIT - KBI_MANY_SNAP;
		part = part > many->least_part ? part : 0;
		block->row[i] = row < many->steps ? row : many->period - 1 - row;
		block->part[i] = row < many->steps ? part : 1 - part;
		block->laps[i] = (float)(int32_t)(phase >> 32);
	}
	return 1;
}

#define KBI_MANY_NO_PAIRS
#endif

/* How far a channel travels in one lap of the mode. */
KBI_FN float kbi_many_lap(const kb_clip *clip, int move, int mode, size_t c)
{
	double lap = mode == KB_CYCLE    ? kbi_cycled(clip, move, move, 1, c)
	             : mode == KB_TRAVEL ? kbi_lap(clip, move, c)
	                                 : 0;
	return (float)(lap / (double)(1L << clip->frac_bits));
}

/* Every sample of a move, or of a cycle. Deltas are added up here, which kb_sample would do afresh
 * for each row. */
KBI_FN void kbi_many_rows(const kb_clip *clip, int move, int mode, size_t steps, float *rows)
{
	size_t channels = clip->channels,
	       added = clip->encoding == KB_DELTA && mode == KB_ONCE ? steps : 0;
	size_t first = kbi_before(clip, move, KBI_STEPS), mark = kbi_end_mark(clip, move, 0);
	size_t stride = (size_t)1 << clip->anchor_shift;
	double unit = 1 / (double)(1L << clip->frac_bits);
	for (size_t row = 0; row < added; row += stride, mark++) {
		for (size_t c = 0; c < channels; c++) {
			double value = kbi_anchor(clip, mark * channels + c);
			for (size_t n = row; n < row + stride && n < added; n++) {
				rows[n * channels + c] = (float)(value * unit);
				value += kbi_cell(clip, (first + n) * channels + c);
			}
		}
	}
	for (size_t n = added; n <= steps; n++)
		kb_sample(clip, move, (double)n / kbi_fps(clip), mode | KB_STEP, rows + n * channels);
}

/* Where a channel's jump bits are within the extras, or 0 if it never jumps. */
KBI_FN uint32_t kbi_many_jump_bits(const kb_clip *clip, size_t c)
{
	uint32_t list = clip->extras ? kbi_extra(clip, KBI_JUMP_LIST) : 0;
	return list ? kbi_extra(clip, list + (uint32_t)c) : 0;
}

KBI_FN void kbi_many_put(float *words, uint32_t place, uint32_t word)
{
	if (words)
		memcpy(words + place, &word, sizeof word);
}

/* Writes the extras of a clip that has only this move, unless `words` is NULL. Returns their
 * number. */
KBI_FN uint32_t kbi_many_extras(const kb_clip *clip, int move, float *words)
{
	uint32_t steps = kbi_count(clip, move, KBI_STEPS), events = kbi_extra(clip, KBI_EVENT_LIST);
	uint32_t list = KBI_EVENT_LIST + 1, size = list + clip->channels;
	kbi_many_put(words, KBI_JUMP_LIST, list);
	for (uint32_t c = 0; c < clip->channels; c++) {
		int has_jumps = kbi_many_jump_bits(clip, c) != 0;
		kbi_many_put(words, list + c, has_jumps ? size : 0);
		for (uint32_t step = 0, bits = 0; has_jumps && step < steps; step++) {
			bits |= (uint32_t)kbi_jumps(clip, move, step, c) << step % 32;
			if (step % 32 == 31 || step == steps - 1) {
				kbi_many_put(words, size++, bits);
				bits = 0;
			}
		}
	}
	kbi_many_put(words, KBI_EVENT_LIST, events ? size : 0);
	if (events) {
		uint32_t first = kbi_extra(clip, events + (uint32_t)move);
		uint32_t end = kbi_extra(clip, events + (uint32_t)move + 1);
		kbi_many_put(words, size, size + 2);
		kbi_many_put(words, size + 1, size + 2 + end - first);
		for (size += 2; first < end; first++)
			kbi_many_put(words, size++, kbi_extra(clip, first));
	}
	return size;
}

KBI_FN size_t kb_unpack(const kb_clip *clip, int move, float *rows, size_t capacity,
                        kb_clip *unpacked)
{
	if (!kbi_can_play(clip, move, KB_ONCE))
		return 0;
	uint32_t steps = kbi_count(clip, move, KBI_STEPS);
	uint64_t values = ((uint64_t)steps + 1) * clip->channels;
	uint64_t floats = values + (clip->extras ? kbi_many_extras(clip, move, NULL) : 0);
	if (floats > (size_t)-1 / sizeof(float))
		return (size_t)-1;
	if (rows && floats <= capacity) {
		kb_clip made =
		    KB_CLIP_V1(rows, NULL, NULL, steps, 0, clip->fps_num, clip->fps_den, 1, clip->channels,
		               KB_ABSOLUTE, KB_FLOAT, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
		kbi_many_rows(clip, move, KB_ONCE, steps, rows);
		if (clip->extras) {
			kbi_many_extras(clip, move, rows + values);
			made.extras = (const uint32_t *)(const void *)(rows + values);
		}
		*unpacked = made;
	}
	return (size_t)floats;
}

/* A block's parts, as a channel with jumps takes them. The rows of a cycle run on from `move`,
 * round all the moves. */
KBI_FN void kbi_many_hold(const kb_clip *clip, int move, const kbi_many_block *block, size_t c,
                          float *parts)
{
	uint32_t first = kbi_before(clip, move, KBI_STEPS);
	for (size_t i = 0; i < KBI_MANY_BLOCK; i++) {
		uint32_t step = first + (uint32_t)block->row[i];
		step -= step < clip->steps ? 0 : clip->steps;
		parts[i] = kbi_jumps(clip, 0, step, c) && block->part[i] < 1 ? 0 : block->part[i];
	}
}

/* Samples whole blocks, and returns how many times that was. KB_ONCE is KB_PINGPONG with a clock
 * that stops at the turn. */
KBI_MANY_APART size_t kbi_many_blocks(const kb_clip *clip, int move, int mode, const float *rows,
                                      uint32_t steps, const double *seconds, size_t count,
                                      float *at)
{
	int kind = mode & ~KB_STEP;
	size_t channels = clip->channels, done = 0;
	kbi_many many;
	many.steps = (int32_t)steps;
	many.period = kind == KB_ONCE || kind == KB_PINGPONG ? 2 * many.steps : many.steps;
	many.laps_per_second = kbi_fps(clip) / many.period;
	many.last_second = (kind == KB_ONCE ? steps : KBI_MAX_FRAMES) / kbi_fps(clip);
	many.offset = KBI_MANY_MAGIC + KBI_SNAP_FRAMES / many.period;
	many.least_part = mode & KB_STEP ? 1 : KBI_MANY_SNAP;
	const float lap[2] = {kbi_many_lap(clip, move, kind, 0),
	                      kbi_many_lap(clip, move, kind, channels > 1)};
	for (; count - done >= KBI_MANY_BLOCK;
	     done += KBI_MANY_BLOCK, at += KBI_MANY_BLOCK * channels) {
		kbi_many_block block;
		if (!kbi_many_locate(&many, seconds + done, &block)) {
			for (size_t i = 0; i < KBI_MANY_BLOCK; i++)
				kb_sample(clip, move, seconds[done + i], mode, at + i * channels);
			continue;
		}
#ifndef KBI_MANY_NO_PAIRS
		if (channels == 2 && !kbi_many_jump_bits(clip, 0) && !kbi_many_jump_bits(clip, 1)) {
			kbi_many_pairs(rows, &block, lap, at);
			continue;
		}
#endif
		for (size_t c = 0; c < channels; c++) {
			float way = c < 2 ? lap[c] : kbi_many_lap(clip, move, kind, c), held[KBI_MANY_BLOCK];
			const float *parts = block.part;
			if (kbi_many_jump_bits(clip, c)) {
				kbi_many_hold(clip, move, &block, c, held);
				parts = held;
			}
			for (size_t i = 0; i < KBI_MANY_BLOCK; i++) {
				const float *a = rows + (size_t)block.row[i] * channels + c;
				at[i * channels + c] = *a + (a[channels] - *a) * parts[i] + block.laps[i] * way;
			}
		}
	}
	return done;
}

KBI_MANY_APART size_t kbi_many_unpacked(const kb_clip *clip, int move, int mode, uint32_t steps,
                                        const double *seconds, size_t count, float *at)
{
	float rows[KBI_MANY_STACK_FLOATS];
	kbi_many_rows(clip, move, steps > kbi_count(clip, move, KBI_STEPS) ? KB_CYCLE : KB_ONCE, steps,
	              rows);
	return kbi_many_blocks(clip, move, mode, rows, steps, seconds, count, at);
}

KBI_FN int kb_sample_many(const kb_clip *clip, int move, const double *seconds, size_t count,
                          int mode, float *at)
{
	if (!kbi_can_play(clip, move, mode))
		return -1;
	int cycles = (mode & ~KB_STEP) == KB_CYCLE && clip->moves > 1;
	uint32_t steps = cycles ? clip->steps : kbi_count(clip, move, KBI_STEPS);
	size_t channels = clip->channels, done = 0;
	/* The blocks' arithmetic needs a double that is wider than a float. */
	if (count >= KBI_MANY_BLOCK && steps <= KBI_MANY_MAX_STEPS && sizeof(double) > sizeof(float)) {
		size_t first = (kbi_before(clip, move, KBI_STEPS) + (size_t)move) * channels;
		if (clip->encoding == KB_ABSOLUTE && clip->type == KB_FLOAT && !cycles && !clip->flash)
			done = kbi_many_blocks(clip, move, mode, (const float *)clip->table + first, steps,
			                       seconds, count, at);
		else if (steps < KBI_MANY_STACK_FLOATS / channels && count >= 2 * (size_t)steps)
			done = kbi_many_unpacked(clip, move, mode, steps, seconds, count, at);
	}
	for (; done < count; done++)
		kb_sample(clip, move, seconds[done], mode, at + done * channels);
	return 0;
}

#endif
