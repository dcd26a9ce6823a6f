/* The three parts of a tween, alone and chained. */
#include "clips.h"
#include "keybake_tween.h"
#include "pace.h"

static const float corner[] = {0, 0, 10, 0, 10, 20};
static const kb_clip clip = KB_CLIP_V1(corner, NULL, NULL, 2, 0, 4, 1, 1, 2, KB_ABSOLUTE, KB_FLOAT,
                                       0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

static double times_user(double progress, void *user)
{
	return progress * *(const double *)user;
}

static void store(double progress, void *user)
{
	*(double *)user = progress;
}

TEST(a_driver_waits_for_its_start_and_then_rises_evenly_to_one)
{
	const kb_driver driver = {.start = 2, .duration = 4};
	for (int n = 0; n < IDLE_TIMES; n++)
		ASSERT_EQUAL(kb_driver_progress(&driver, idle_time(n)), 0);
	for (int second = 0; second <= 4; second++)
		ASSERT_EQUAL(kb_driver_progress(&driver, 2 + second), second / 4.0);
	for (int n = 0; n < HUGE_TIMES; n++)
		ASSERT_EQUAL(kb_driver_progress(&driver, huge_time(n)), 1);
}

TEST(a_driver_of_no_duration_jumps_at_its_start)
{
	ASSERT_EQUAL(kb_driver_progress(&(kb_driver){.start = 2}, 1.999), 0);
	ASSERT_EQUAL(kb_driver_progress(&(kb_driver){.start = 2}, 2), 1);
}

TEST(a_bias_is_a_power_and_by_default_a_square)
{
	const struct {
		kb_bias bias;
		double quarter, three_quarters;
	} cases[] = {
	    {{.kind = KB_BIAS_NONE}, 0.25, 0.75},
	    {{.kind = KB_BIAS_IN}, 1 / 16.0, 9 / 16.0},
	    {{.kind = KB_BIAS_OUT}, 7 / 16.0, 15 / 16.0},
	    {{.kind = KB_BIAS_BOTH}, 1 / 8.0, 7 / 8.0},
	    {{.kind = KB_BIAS_IN, .magnitude = 3}, 1 / 64.0, 27 / 64.0},
	    {{.kind = KB_BIAS_OUT, .magnitude = 3}, 37 / 64.0, 63 / 64.0},
	    {{.kind = KB_BIAS_BOTH, .magnitude = 3}, 1 / 16.0, 15 / 16.0},
	    {{.kind = KB_BIAS_BOTH, .magnitude = 1}, 0.25, 0.75},
	};
	for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
		ASSERT_EQUAL(kb_bias_bend(&cases[n].bias, NAN), 0);
		ASSERT_NEAR(kb_bias_bend(&cases[n].bias, 0.25), cases[n].quarter, 1e-15);
		ASSERT_NEAR(kb_bias_bend(&cases[n].bias, 0.75), cases[n].three_quarters, 1e-15);
		ASSERT_EQUAL(kb_bias_bend(&cases[n].bias, 9), 1);
	}
}

TEST(the_callers_bias_may_overshoot_but_still_lands)
{
	float x = 0;
	double gain = 3;
	kb_tween tween = {{.duration = 1},
	                  {.kind = KB_BIAS_FUNCTION, .function = times_user, .user = &gain},
	                  {.at = &x, .to = {10}}};
	kb_tween_sample(&tween, 0.5);
	ASSERT_EQUAL(x, 15);
	kb_tween_sample(&tween, 1);
	ASSERT_EQUAL(x, 10);
}

TEST(floats_go_from_a_to_b_and_land_exactly)
{
	float at[4] = {0, 0, 0, 77};
	kb_animator colour = {.at = at, .count = 3, .from = {0, 8, 1e30F}, .to = {4, 0, 0.1F}};
	kb_animator_apply(&colour, 0.25);
	ASSERT_EQUAL(at[0], 1);
	ASSERT_EQUAL(at[1], 6);
	kb_animator_apply(&colour, 1);
	ASSERT_EQUAL(at[2], 0.1F);
	ASSERT_EQUAL(at[3], 77);
}

TEST(a_vibration_is_smooth_stays_within_its_amplitude_and_ends_at_rest)
{
	enum { SAMPLES = 1000, SHAKES = 19 };
	float at[2] = {0}, last = 5, low = 5, high = 5;
	kb_animator shake = {.kind = KB_ANIMATE_VIBRATION,
	                     .at = at,
	                     .count = 2,
	                     .from = {5, -5},
	                     .amplitude = 3,
	                     .shakes = SHAKES};
	for (int n = 0; n <= SAMPLES; n++) {
		kb_animator_apply(&shake, (double)n / SAMPLES);
		/* Smoothstep's steepest slope is 1.5, over a span of twice the amplitude. */
		ASSERT_NEAR(at[0], last, 1.5 * 6 * (SHAKES + 1) / SAMPLES);
		last = at[0];
		low = fminf(low, last);
		high = fmaxf(high, last);
	}
	ASSERT_NEAR(low, 3, 1);
	ASSERT_NEAR(high, 7, 1);
	ASSERT_EQUAL(at[0], 5);
	ASSERT_EQUAL(at[1], -5);
}

TEST(each_seed_and_each_float_vibrates_in_its_own_way)
{
	float a[2] = {0}, same[2] = {0}, other[2] = {0};
	kb_animator_apply(&(kb_animator){.kind = KB_ANIMATE_VIBRATION, .at = a, .count = 2}, 0.4);
	kb_animator_apply(&(kb_animator){.kind = KB_ANIMATE_VIBRATION, .at = same}, 0.4);
	kb_animator_apply(&(kb_animator){.kind = KB_ANIMATE_VIBRATION, .at = other, .seed = 1}, 0.4);
	ASSERT_EQUAL(same[0], a[0]);
	ck_assert(a[1] != a[0] && other[0] != a[0] && other[0] != a[1]);
}

TEST(a_clip_takes_its_own_length_or_the_drivers)
{
	float at[2] = {0};
	kb_tween tween = {.animator = {.kind = KB_ANIMATE_CLIP, .at = at, .clip = &clip}};
	ASSERT_EQUAL(kb_tween_sample(&tween, 0.375), 1);
	ASSERT_EQUAL(at[1], 10);
	tween.driver.duration = 8;
	kb_tween_sample(&tween, 1);
	ASSERT_EQUAL(at[0], 2.5);
	ASSERT_EQUAL(kb_tween_sample(&tween, 8), 0);
	ASSERT_EQUAL(at[1], 20);
}

TEST(a_clip_plays_the_chosen_move_over_that_moves_length)
{
	float at[2] = {0};
	kb_tween tween = {.animator = {.kind = KB_ANIMATE_CLIP, .at = at, .clip = clips, .move = 1}};
	ASSERT_EQUAL(kb_tween_sample(&tween, 5.0 / CLIP_FPS), 1);
	ASSERT_NEAR(at[1], formula(1, 5, 1), 1e-4);
	ASSERT_EQUAL(kb_tween_sample(&tween, (double)FALL_STEPS / CLIP_FPS), 0);
}

TEST(the_callers_animator_gets_bent_progress_and_nothing_before_the_start)
{
	double got = -1;
	kb_tween tween = {{.start = 1, .duration = 2},
	                  {.kind = KB_BIAS_IN},
	                  {.kind = KB_ANIMATE_FUNCTION, .function = store, .user = &got}};
	ASSERT_EQUAL(kb_tween_sample(&tween, 0.5), 1);
	ASSERT_EQUAL(got, -1);
	kb_tween_sample(&tween, 2);
	ASSERT_EQUAL(got, 0.25);
}

TEST(a_tween_with_a_bad_part_is_refused)
{
	float at[2] = {77};
	const kb_tween bad[] = {
	    {.driver = {.start = -1}, .animator = {.at = at}},
	    {.driver = {.duration = NAN}, .animator = {.at = at}},
	    {.driver = {.duration = INFINITY}, .animator = {.at = at}},
	    {.bias = {.kind = -1}, .animator = {.at = at}},
	    {.bias = {.kind = KB_BIAS_FUNCTION}, .animator = {.at = at}},
	    {.animator = {.at = NULL}},
	    {.animator = {.at = at, .count = -1}},
	    {.animator = {.at = at, .count = KB_TWEEN_FLOATS + 1}},
	    {.animator = {.kind = 99, .at = at}},
	    {.animator = {.kind = KB_ANIMATE_CLIP, .at = at}},
	    {.animator = {.kind = KB_ANIMATE_CLIP, .at = at, .clip = &clip, .move = 1}},
	    {.animator = {.kind = KB_ANIMATE_FUNCTION}},
	};
	for (size_t n = 0; n < sizeof bad / sizeof *bad; n++)
		ASSERT_EQUAL(kb_tween_sample(&bad[n], 1), -1);
	ASSERT_EQUAL(kb_animator_apply(&(kb_animator){.at = at, .count = 9}, 1), -1);
	ASSERT_EQUAL(at[0], 77);
}

TEST(a_clip_holds_and_then_jumps_at_any_frame_rate)
{
	const kb_clip teleport = teleport_clip();
	float at[2] = {0};
	const kb_tween tween = {.driver = {.duration = 1},
	                        .animator = {.kind = KB_ANIMATE_CLIP, .at = at, .clip = &teleport}};
	for (int n = 0; n < STEADY_PACES; n++) {
		for (struct pace pace = pace_over(n, 1); pace_next(&pace);) {
			kb_tween_sample(&tween, pace.clock);
			ASSERT_NEAR(at[0], teleport_x(pace.clock * TELEPORT_STEPS), 1e-4);
			ASSERT_NEAR(at[1], 2 * pace.clock * TELEPORT_STEPS, 1e-4);
		}
	}
}

TEST(a_vibration_with_an_amplitude_of_kb_zero_is_still)
{
	float x = 77;
	kb_animator_apply(&(kb_animator){.kind = KB_ANIMATE_VIBRATION, .at = &x, .amplitude = KB_ZERO},
	                  0.4);
	ASSERT_EQUAL(x, 0);
}

TEST(a_clip_with_a_duration_of_kb_zero_ends_at_once)
{
	float at[2] = {0};
	const kb_tween tween = {.driver = {.duration = KB_ZERO},
	                        .animator = {.kind = KB_ANIMATE_CLIP, .at = at, .clip = &clip}};
	ASSERT_EQUAL(kb_tween_sample(&tween, 0), 0);
	ASSERT_EQUAL(at[1], 20);
}
