#include "clips.h"

#include "leaf_curve.h"
#include "leaf_float.h"
#include "leaf_played.h"

TEST(every_encoding_plays_every_mode_by_its_definition)
{
	uint64_t seed = 1;
	for (int i = 0; i < 40000; i++) {
		const kb_clip *clip = &clips[i % CLIPS];
		int move = (int)(test_random(&seed) % 2), mode = random_mode(&seed);
		double frame = (double)(test_random(&seed) % 2000) / 8;
		float at[2];
		int playing = kb_sample(clip, move, frame / CLIP_FPS, mode, at);
		ASSERT_EQUAL(playing,
		             (mode & ~KB_STEP) != KB_ONCE || frame < (move ? FALL_STEPS : RISE_STEPS));
		for (int c = 0; c < 2; c++)
			ASSERT_NEAR(at[c], defined_value(move, frame, mode, c),
			            clip->encoding == KB_CURVE ? 0.2505 : 0.0005);
	}
}

/* leaf_played is the curve's csv output, read back. */
TEST(a_curve_plays_exactly_what_its_csv_shows)
{
	static const kb_clip curve = LEAF_CURVE_CLIP;
	for (size_t n = 0; n < LEAF_PLAYED_SIZE; n++) {
		float at[2];
		kb_sample(&curve, 0, (double)n / 60, KB_ONCE, at);
		ASSERT_EQUAL(at[0], leaf_played[2 * n]);
		ASSERT_EQUAL(at[1], leaf_played[2 * n + 1]);
	}
}

TEST(a_year_of_travel_is_rounded_once)
{
	static const kb_clip leaf = LEAF_FLOAT_CLIP;
	double laps = 365 * 86400 / kb_duration(&leaf, 0);
	float at[2];
	kb_sample(&leaf, 0, 4 * laps + 0.5, KB_TRAVEL, at);
	ASSERT_NEAR(at[0], 360 + 150 + 60 * sqrt(0.5), 0.001);
	ASSERT_EQUAL(at[1], (float)(56 + 420 * (laps + 0.125) - 24));
}

TEST(a_time_within_a_thousandth_of_a_frame_is_that_frame)
{
	float at[2];
	kb_sample(&clips[0], 0, 6.9995 / CLIP_FPS, KB_ONCE | KB_STEP, at);
	ASSERT_EQUAL(at[0], 21);
	kb_sample(&clips[0], 0, 7.0005 / CLIP_FPS, KB_ONCE, at);
	ASSERT_EQUAL(at[0], 21);
}

TEST(odd_arguments_stay_inside_the_table)
{
	for (const kb_clip *clip = clips; clip < clips + CLIPS; clip++) {
		float at[2] = {77, 77};
		ck_assert(kb_sample(clip, 2, 0, KB_ONCE, at) == -1 &&
		          kb_sample(clip, -1, 0, KB_ONCE, at) == -1);
		ck_assert(kb_sample(clip, 0, 0, KB_CYCLE + 1, at) == -1 && at[0] == 77 &&
		          kb_duration(clip, 2) == 0);
		ASSERT_EQUAL(kb_duration(clip, 1), 0.8);
		for (int mode = KB_ONCE; mode <= KB_CYCLE; mode++) {
			ck_assert(kb_sample(clip, 1, NAN, mode, at) == 1 && at[0] == 120);
			ck_assert(kb_sample(clip, 1, -3, mode, at) == 1 && at[0] == 120);
			ck_assert(kb_sample(clip, 1, INFINITY, mode, at) == (mode != KB_ONCE) &&
			          isfinite(at[1]));
		}
	}
}

TEST(a_bit_field_is_read_at_every_place_and_width)
{
	uint8_t bytes[12];
	uint64_t seed = 4;
	kb_clip clip = {.table = bytes, .key_bytes = 6};
	for (size_t i = 0; i < sizeof bytes; i++)
		bytes[i] = (uint8_t)test_random(&seed);
	for (size_t first = 0; first < 8 * sizeof bytes; first++) {
		uint32_t want = 0;
		for (size_t end = first; end <= first + 32 && end <= 8 * sizeof bytes; end++) {
			if (end > first)
				want = 2 * want + (bytes[(end - 1) / 8] >> (7 - (end - 1) % 8) & 1);
			ASSERT_EQUAL(kbi_bits(&clip, first / 48, first % 48, (uint8_t)(end - first)), want);
		}
	}
}
