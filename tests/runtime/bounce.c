/* Throws and bounces. */
#include "keybake_motion.h"
#include "pace.h"

static const kb_throw arc = {
    .from_x = 10, .from_y = 300, .to_x = 210, .to_y = 260, .height = 80, .start = 5, .duration = 2};
static const kb_bounce rubber = {.height = 200,
                                 .radius = 20,
                                 .period = 0.8,
                                 .start = 3,
                                 .squash = 0.4,
                                 .stretch = 0.25,
                                 .dwell = 1.5};

TEST(a_throw_is_motion_under_constant_gravity)
{
	/* A parabola sags by g T^2 / 8 from its chord. */
	double gravity = 8 * 80 / (2.0 * 2.0), vy = -40 / 2.0 - gravity * 2 / 2;
	for (int n = 0; n < 100; n++) {
		double t = n * 0.02, at[2];
		ASSERT_EQUAL(kb_throw_sample(&arc, 5 + t, at), 1);
		ASSERT_NEAR(at[0], 10 + 100 * t, 1e-9);
		ASSERT_NEAR(at[1], 300 + vy * t + gravity * t * t / 2, 1e-9);
	}
}

TEST(a_throw_waits_in_the_hand_and_stays_where_it_lands)
{
	double at[2];
	for (int n = 0; n < IDLE_TIMES; n++) {
		ASSERT_EQUAL(kb_throw_sample(&arc, idle_time(n), at), 1);
		ASSERT_EQUAL(at[1], 300);
	}
	for (int n = 0; n < HUGE_TIMES; n++) {
		ASSERT_EQUAL(kb_throw_sample(&arc, huge_time(n), at), 0);
		ASSERT_EQUAL(at[0], 210);
		ASSERT_EQUAL(at[1], 260);
	}
}

TEST(a_throw_takes_a_second_by_default)
{
	double at[2];
	kb_throw_sample(&(kb_throw){.to_x = 8}, 0.25, at);
	ASSERT_EQUAL(at[0], 2);
}

TEST(a_bounce_rises_by_a_power_of_the_sine)
{
	for (int n = 0; n < 1000; n++) {
		double seconds = n * 0.007, s = fabs(sin(PI * (seconds - 3) / 0.8));
		ASSERT_NEAR(kb_bounce_sample(&rubber, seconds).altitude, 12 + 200 * pow(s, 1.5), 1e-9);
	}
}

TEST(a_ball_is_flattest_at_the_ground_and_longest_at_the_top)
{
	ASSERT_NEAR(kb_bounce_sample(&rubber, 3).scale_y, 0.6, 1e-12);
	ASSERT_NEAR(kb_bounce_sample(&rubber, 3.4).scale_y, 1.25, 1e-12);
}

TEST(a_ball_keeps_its_area_and_is_either_on_the_ground_or_stretched)
{
	uint64_t seed = 1;
	int grounded = 0, flying = 0;
	for (int n = 0; n < 20000; n++) {
		kb_bounce bounce = {.radius = 20};
		bounce.height = test_uniform(&seed, 1, 200);
		bounce.squash = test_uniform(&seed, 0, 0.9);
		bounce.stretch = test_uniform(&seed, 0, 1);
		bounce.dwell = test_uniform(&seed, 0.3, 4);
		double seconds = test_uniform(&seed, 0, 10);
		kb_ball ball = kb_bounce_sample(&bounce, seconds);
		ASSERT_NEAR(ball.scale_x * ball.scale_y, 1, 1e-15);
		double gap = ball.altitude - bounce.radius * ball.scale_y;
		if (gap > 1e-9) {
			ASSERT_NEAR(ball.scale_y, 1 + bounce.stretch * pow(sin(PI * seconds), 4), 1e-12);
			flying++;
		} else {
			ASSERT_NEAR(gap, 0, 1e-9);
			grounded++;
		}
	}
	ck_assert(grounded > 1000 && flying > 1000);
}

TEST(dwell_sets_how_long_a_ball_stays_down)
{
	enum { SAMPLES = 10000 };
	for (int dwell = 1; dwell <= 4; dwell++) {
		kb_bounce bounce = {.height = 100, .radius = 20, .squash = 0.5, .dwell = dwell};
		double down = 0;
		for (int n = 0; n < SAMPLES; n++)
			down += kb_bounce_sample(&bounce, (double)n / SAMPLES).scale_y < 1;
		/* It is down while 100 s^dwell < 10. */
		ASSERT_NEAR(down / SAMPLES, 2 * asin(pow(0.1, 1.0 / dwell)) / PI, 2.0 / SAMPLES);
	}
}

TEST(a_zeroed_bounce_is_a_rigid_ball_that_rises_by_one_each_second)
{
	const kb_bounce plain = {0};
	ASSERT_EQUAL(kb_bounce_sample(&plain, 1).altitude, 0.125);
	ASSERT_EQUAL(kb_bounce_sample(&plain, 1).scale_y, 1);
	ASSERT_EQUAL(kb_bounce_sample(&plain, 1.5).altitude, 1.125);
}

TEST(odd_times_and_options_still_keep_a_balls_area)
{
	const kb_bounce odd = {
	    .height = -1, .radius = NAN, .period = -2, .squash = 7, .stretch = -3, .dwell = -1};
	for (int n = 0; n < IDLE_TIMES + HUGE_TIMES; n++) {
		kb_ball ball =
		    kb_bounce_sample(&odd, n < IDLE_TIMES ? idle_time(n) : huge_time(n - IDLE_TIMES));
		ASSERT_NEAR(ball.scale_x * ball.scale_y, 1, 1e-15);
	}
}

TEST(a_bounce_that_fades_to_a_height_of_kb_zero_rests_on_the_ground)
{
	const kb_bounce resting = {.height = KB_ZERO, .radius = 20};
	ASSERT_EQUAL(kb_bounce_sample(&resting, 0.5).altitude, 20);
	ASSERT_EQUAL(kb_bounce_sample(&resting, 0.5).scale_y, 1);
}

TEST(a_throw_with_a_duration_of_kb_zero_lands_at_once)
{
	double at[2];
	ASSERT_EQUAL(kb_throw_sample(&(kb_throw){.to_x = 8, .duration = KB_ZERO}, 1e-9, at), 0);
	ASSERT_EQUAL(at[0], 8);
}
