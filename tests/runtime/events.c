#include "scene.h"

#include "crowded.h"
#include "fresh_delta.h"
#include "fresh_held.h"

#include <string.h>

static const kb_clip clips[] = {FRESH_JUMPS_CLIP, V2_INTEGER_CLIP, V2_CURVE_CLIP, V2_RIG_CLIP};

enum { CLIPS = sizeof clips / sizeof *clips, ROOM = 16 };

/* "walk" has a step on frame 0 and a hit on 4. "fall" has a step on 0 and a hit on its last, 8. */
static const char *heard(const kb_clip *clip, int move, int mode, int seconds, int rate, int in_ms)
{
	static char text[64];
	size_t length = 0;
	for (int n = 0; n < seconds * rate; n++) {
		int ids[ROOM];
		int count = in_ms ? kb_events_ms(clip, move, (uint32_t)(n * 1000 / rate),
		                                 (uint32_t)((n + 1) * 1000 / rate), mode, ids, ROOM)
		                  : kb_events(clip, move, (double)n / rate, (double)(n + 1) / rate, mode,
		                              ids, ROOM);
		for (int i = 0; i < count; i++)
			text[length++ % 63] = ids[i] == V2_RIG_EVENT_STEP ? 's' : 'h';
	}
	text[length % 63] = '\0';
	return text;
}

TEST(each_event_fires_once_at_any_rate_in_every_mode)
{
	static const struct {
		int move, mode;
		const char *in_three_seconds;
	} cases[] = {{0, KB_ONCE, "sh"},        {1, KB_ONCE, "sh"},
	             {0, KB_LOOP, "shshsh"},    {1, KB_TRAVEL | KB_STEP, "shshshs"},
	             {0, KB_PINGPONG, "shhsh"}, {1, KB_PINGPONG, "shsh"},
	             {0, KB_CYCLE, "shshsh"},   {1, KB_CYCLE, "shshshs"}};
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
		for (int run = 0; run < 2 * CLIPS * RATES; run++)
			ck_assert_str_eq(heard(&clips[run % CLIPS], cases[i].move, cases[i].mode, 3,
			                       screen_rates[run % RATES], run < CLIPS * RATES),
			                 cases[i].in_three_seconds);
}

TEST(an_interval_has_its_start_and_not_its_end)
{
	ck_assert_int_eq(kb_events(clips, 0, 0.4, 0.41, KB_LOOP, NULL, 0), 1);
	ck_assert_int_eq(kb_events(clips, 0, 0.1, 0.4, KB_LOOP, NULL, 0), 0);
	ck_assert_int_eq(kb_events_ms(clips, 0, 400, 401, KB_LOOP, NULL, 0), 1);
	ck_assert_int_eq(kb_events_ms(clips, 0, 1, 400, KB_LOOP, NULL, 0), 0);
}

TEST(any_split_of_an_interval_counts_the_same)
{
	uint64_t seed = 15;
	for (int i = 0; i < 2000; i++) {
		int move = i % 2, mode = i % 5, ids[ROOM], first[ROOM];
		double a = test_uniform(&seed, -1, i % 3 ? 3 : 1e9), b = a + test_uniform(&seed, 0, 3),
		       c = b + test_uniform(&seed, 0, 500);
		int early = kb_events(clips, move, a, b, mode, first, ROOM);
		ASSERT_EQUAL(kb_events(clips, move, a, c, mode, ids, ROOM),
		             early + kb_events(clips, move, b, c, mode, NULL, 0));
		ASSERT_EQUAL(memcmp(ids, first, (size_t)early * sizeof *ids), 0);
	}
}

TEST(the_count_may_pass_the_room)
{
	int ids[] = {9, 9};
	ck_assert_int_eq(kb_events(clips, 0, 0, 1.2e6, KB_LOOP, ids, 1), 2000000);
	ck_assert(ids[0] == V2_RIG_EVENT_STEP && ids[1] == 9);
}

TEST(a_table_with_no_events_gives_none)
{
	static const kb_clip plain = FRESH_DELTA_CLIP, only_jumps = FRESH_HELD_CLIP;
	ck_assert_int_eq(kb_events(&plain, 0, 0, 99, KB_LOOP, NULL, 0), 0);
	ck_assert_int_eq(kb_events(&only_jumps, 0, 0, 99, KB_LOOP, NULL, 0), 0);
}

TEST(milliseconds_serve_up_to_1000_frames_a_second)
{
	kb_clip fast = clips[0];
	fast.fps_num = 3000;
	fast.fps_den = 3;
	ck_assert_int_eq(kb_events_ms(&fast, 0, 4, 5, KB_LOOP, NULL, 0), 1);
	fast.fps_num = 3001;
	ck_assert_int_eq(kb_events_ms(&fast, 0, 4, 5, KB_LOOP, NULL, 0), -1);
}

TEST(a_count_that_no_int_holds_is_the_largest_that_one_does)
{
	static const kb_clip busy = CROWDED_CLIP;
	ck_assert_int_eq(kb_events(&busy, 0, 0, 7e8, KB_LOOP, NULL, 0), 2100000000);
	ck_assert_int_eq(kb_events(&busy, 0, 0, 8e8, KB_LOOP, NULL, 0), INT_MAX);
	ck_assert_int_eq(kb_events(&busy, 0, 0, 1.5e9, KB_LOOP, NULL, 0), INT_MAX);
}

TEST(odd_arguments_give_no_events)
{
	ck_assert_int_eq(kb_events(clips, 2, 0, 1, KB_LOOP, NULL, 0), -1);
	ck_assert_int_eq(kb_events_ms(clips, 0, 0, 1, 7, NULL, 0), -1);
	ck_assert_int_eq(kb_events(clips, 0, 5, 0, KB_LOOP, NULL, 0), 0);
	ck_assert_int_eq(kb_events(clips, 0, NAN, NAN, KB_LOOP, NULL, 0), 0);
	ck_assert_int_eq(kb_events(clips, 1, 1e12, 2e12, KB_ONCE, NULL, 0), 0);
}

TEST(a_baked_hold_key_jumps_while_the_other_axis_glides)
{
	for (int run = 0; run < 3 * RATES; run++) {
		const kb_clip *clip = &clips[run / RATES];
		for (int n = 0, rate = screen_rates[run % RATES]; n < 2 * rate; n++) {
			float at[2] = {0};
			double frame = (double)n * SCENE_FPS / rate;
			kb_sample(clip, 0, (double)n / rate, KB_CYCLE, at);
			ASSERT_EQUAL(at[0], arm_x(frame));
			ASSERT_NEAR(at[1], arm_y(frame), clip->encoding == KB_CURVE ? 0.25 : 1e-5);
		}
	}
}
