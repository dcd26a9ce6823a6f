#include "keybake_int.h"

#include "clips.h"
#include "leaf_int8.h"
#include "leaf_small.h"

TEST(the_sampler_agrees_with_kb_sample_and_exactly_so_on_frames)
{
	uint64_t seed = 1;
	for (int i = 0; i < 40000; i++) {
		const kb_clip *clip = &clips[i % CLIPS];
		int move = (int)(test_random(&seed) % 2), mode = random_mode(&seed);
		uint32_t ms = (uint32_t)(test_random(&seed) % 9000);
		int32_t got[2] = {0};
		float want[2] = {0};
		int playing = kb_sample(clip, move, ms / 1000.0, mode, want);
		ASSERT_EQUAL(kb_sample_ms(clip, move, ms, mode, got),
		             clip->type == KB_FLOAT ? -1 : playing);
		for (int c = 0; c < 2 && clip->type != KB_FLOAT; c++)
			ASSERT_NEAR(got[c], ldexp(want[c], clip->frac_bits),
			            ms % 40 == 0 || (mode & KB_STEP)
			                ? 0
			                : 0.5 + ldexp(fabsf(want[c]), clip->frac_bits - 23));
	}
}

TEST(the_sampler_is_exact_over_the_whole_clock_at_29_97_fps)
{
	static const kb_clip clip = LEAF_INT8_CLIP;
	int64_t sums[LEAF_INT8_SIZE + 1] = {((int32_t[])LEAF_INT8_START)[1]};
	uint64_t seed = 2;
	for (size_t n = 0; n < LEAF_INT8_SIZE; n++)
		sums[n + 1] = sums[n] + leaf_int8[2 * n + 1];
	for (uint32_t i = 0; i < 20000; i++) {
		uint32_t ms = i < 100 ? UINT32_MAX - i : (uint32_t)test_random(&seed);
		int64_t frame = (int64_t)ms * 2997 / 100000, rest = (int64_t)ms * 2997 % 100000,
		        n = frame % LEAF_INT8_SIZE;
		int64_t want = frame / LEAF_INT8_SIZE * (sums[LEAF_INT8_SIZE] - sums[0]) +
		               (sums[n] * (100000 - rest) + sums[n + 1] * rest + 50000) / 100000;
		int32_t at[2];
		kb_sample_ms(&clip, 0, ms, KB_TRAVEL, at);
		ASSERT_EQUAL((uint32_t)at[1], (uint32_t)want);
	}
	ck_assert_uint_eq(kb_duration_ms(&clip, 0), 8009); /* 240 / 29.97 = 8.008008 */
}

TEST(unsigned_bytes_are_not_sign_extended)
{
	static const kb_clip clip = LEAF_SMALL_CLIP;
	int32_t at[2];
	ck_assert_int_eq(kb_sample_ms(&clip, 0, 4000, KB_ONCE, at), 0);
	ck_assert(at[0] == 144 && at[1] == 200); /* 0.4 x (360, 500) */
}

TEST(values_may_span_all_of_int32)
{
	static const int32_t ends[] = {INT32_MIN, INT32_MAX};
	static const kb_clip clip = KB_CLIP_V1(ends, NULL, NULL, 1, 0, 1, 1, 1, 1, KB_ABSOLUTE,
	                                       KB_INT32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
	int32_t at;
	kb_sample_ms(&clip, 0, 750, KB_ONCE, &at);
	ASSERT_NEAR(at, 1 << 30, 1);
}

TEST(the_stepper_follows_every_mode_from_any_start_and_phase)
{
	static const kb_clip clip = FRESH_INT16_CLIP;
	for (int mode = KB_ONCE; mode <= KB_CYCLE; mode++) {
		for (size_t phase = 0; phase < FALL_STEPS; phase += 3) {
			kb_stepper stepper = {1, phase};
			int32_t at[2] = {1000, -1000};
			for (size_t n = phase + 1; n < 200; n++) {
				ASSERT_EQUAL(kb_step(&clip, &stepper, mode, at), mode != KB_ONCE || n < FALL_STEPS);
				for (int c = 0; c < 2; c++)
					ASSERT_EQUAL(at[c],
					             (c ? -1000 : 1000) + 4 * (defined_value(1, (double)n, mode, c) -
					                                       formula(1, (double)phase, c)));
			}
		}
	}
}

TEST(an_hour_of_steps_drifts_by_nothing)
{
	static const kb_clip clip = LEAF_INT8_CLIP;
	kb_stepper stepper = {0};
	int32_t at[2] = LEAF_INT8_START;
	for (int n = 0; n < 900 * LEAF_INT8_SIZE; n++)
		kb_step(&clip, &stepper, KB_TRAVEL, at);
	ck_assert_int_eq(at[0], 8 * 360L);
	ck_assert_int_eq(at[1], 8 * (80 + 900 * 420L));
}

TEST(the_stepper_refuses_what_it_cannot_step)
{
	static const kb_clip deltas = FRESH_INT16_CLIP, curve = FRESH_CURVE_CLIP,
	                     floats = FRESH_DELTA_CLIP;
	int32_t at[2] = {0};
	ck_assert_int_eq(kb_step(&curve, &(kb_stepper){0}, KB_LOOP, at), -1);
	ck_assert_int_eq(kb_step(&floats, &(kb_stepper){0}, KB_LOOP, at), -1);
	ck_assert_int_eq(kb_step(&deltas, &(kb_stepper){2, 0}, KB_LOOP, at), -1);
	ck_assert_int_eq(kb_step(&deltas, &(kb_stepper){1, FALL_STEPS}, KB_LOOP, at), -1);
	ck_assert(at[0] == 0 && at[1] == 0);
}

TEST(an_approach_goes_at_its_speed_however_often_it_is_called)
{
	for (uint32_t tick = 1; tick <= 3000; tick *= 5) {
		int32_t slow = 0, fast = 0;
		for (uint32_t ms = 7000; ms < 7000 + 5000; ms += tick) {
			slow = kb_approach(slow, -1000, 7, ms, ms + tick);
			fast = kb_approach(fast, 99999, 1234, ms, ms + tick);
		}
		ck_assert(slow == -35 && fast == 6170);
	}
	ck_assert_int_eq(kb_approach(10, 12, 1000, 0, 50), 12);
	ck_assert_int_eq(kb_approach(0, 100, 1000, UINT32_MAX - 4, 5), 10);
	ck_assert_int_eq(kb_approach(INT32_MIN, INT32_MAX, UINT32_MAX, 0, UINT32_MAX), INT32_MAX);
}

TEST(a_product_is_exact_for_values_of_every_size_and_sign)
{
	uint64_t seed = 3;
	for (int i = 0; i < 40000; i++) {
		uint32_t d = (uint32_t)(test_random(&seed) % (1U << 29) >> i % 29) + 1;
		uint32_t n = (uint32_t)(test_random(&seed) % (d + 1));
		int64_t x = (int32_t)test_random(&seed) / ((int64_t)1 << i % 32), sum = x * n + d / 2;
		kbi_share share = {n, d};
		int64_t nearest = sum / d - (sum % d < 0);
		ASSERT_EQUAL((int32_t)kbi_int_part((uint32_t)x, &share, KBI_ROUNDS), nearest);
		uint64_t product = (uint64_t)(uint32_t)x * n;
		ASSERT_EQUAL(kbi_int_part((uint32_t)x, &share, KBI_DIVIDES), (uint32_t)(product / d));
		ASSERT_EQUAL(share.n, product % d);
	}
}

TEST(a_frame_by_number_is_that_row_in_every_mode_and_at_any_rate)
{
	for (int i = 0; i < CLIPS; i++) {
		kb_clip clip = clips[i];
		int32_t at[2] = {0};
		clip.fps_num = i % 2 ? 60 : 48000;
		if (clip.type == KB_FLOAT) {
			ck_assert_int_eq(kb_sample_frame(&clip, 0, 0, KB_ONCE, at), -1);
			continue;
		}
		ck_assert_int_eq(kb_sample_frame(&clip, 2, 0, KB_ONCE, at), -1);
		for (int mode = KB_ONCE; mode <= KB_CYCLE; mode++) {
			for (uint32_t n = 0; n < 168; n++) {
				ASSERT_EQUAL(kb_sample_frame(&clip, 1, n, mode, at),
				             mode != KB_ONCE || n < FALL_STEPS);
				ASSERT_NEAR(ldexp(at[1], -clip.frac_bits), defined_value(1, n, mode, 1),
				            clip.encoding == KB_CURVE ? 0.2505 : 0);
			}
		}
	}
}

TEST(a_whole_unit_is_the_nearest_with_halves_up)
{
	static const int32_t ends[] = {INT32_MIN, INT32_MIN + 1, INT32_MAX - 1, INT32_MAX};
	kb_clip clip = FRESH_INT16_CLIP;
	for (clip.frac_bits = 0; clip.frac_bits <= 30; clip.frac_bits++) {
		for (int32_t i = -300; i < 300; i++) {
			int32_t stored = i < 296 ? i : ends[i - 296];
			ASSERT_EQUAL(kb_whole(&clip, stored), floor(ldexp(stored, -clip.frac_bits) + 0.5));
		}
	}
}

TEST(a_fade_follows_smoothstep_and_never_turns_back)
{
	static const int32_t ends[][2] = {{1000, 2000}, {7, -50000}, {INT32_MIN, INT32_MAX}};
	static const uint32_t lengths[] = {1, 18, 300, 70000, UINT32_MAX};
	for (int i = 0; i < 15; i++) {
		int32_t from = ends[i % 3][0], to = ends[i % 3][1], before = from;
		uint32_t length = lengths[i / 3];
		double way = (double)to - from;
		ASSERT_EQUAL(kb_fade(from, to, 0, length), from);
		for (int n = 0; n <= 2000; n++) {
			uint32_t elapsed = (uint32_t)((double)length * n / 2000);
			double t = (double)elapsed / length;
			int32_t at = kb_fade(from, to, elapsed, length);
			ASSERT_NEAR(at, from + way * t * t * (3 - 2 * t), 0.5 + fabs(way) / 1000);
			ASSERT_EQUAL(((double)at - before) * way >= 0, 1);
			before = at;
		}
		ASSERT_EQUAL(before, to);
	}
	ck_assert_int_eq(kb_fade(1, 9, 0, 0), 9);
}
