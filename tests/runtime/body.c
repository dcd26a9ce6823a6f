/* Bodies between walls. */
#include "keybake_motion.h"
#include "pace.h"

static const kb_box box = {.left = 10, .top = -20, .right = 110, .bottom = 20};

/* Free motion, folded into low..high as a triangle wave. */
static double folded(double position, double low, double high)
{
	return low + fabs(remainder(position - low, 2 * (high - low)));
}

TEST(a_tenth_of_a_pixel_a_frame_still_moves_a_body)
{
	kb_body body = {.x = 50.02, .vx = 6};
	for (int frame = 1; frame <= 100; frame++) {
		kb_body_advance(&body, &box, 1.0 / 60);
		ck_assert_int_eq(kb_pixel(body.x), 50 + (frame + 5) / 10);
	}
}

TEST(a_body_ends_in_the_same_place_at_any_frame_rate)
{
	uint64_t seed = 1;
	for (int trial = 0; trial < 50; trial++) {
		kb_body start = {.x = 33, .y = 4};
		start.vx = test_uniform(&seed, -3000, 3000);
		start.vy = test_uniform(&seed, -300, 300);
		for (int n = 0; n < PACES; n++) {
			kb_body body = start;
			for (struct pace pace = pace_over(n, 3); pace_next(&pace);)
				kb_body_advance(&body, &box, pace.step);
			ASSERT_NEAR(body.x, folded(33 + 3 * start.vx, box.left, box.right), 1e-8);
			ASSERT_NEAR(body.y, folded(4 + 3 * start.vy, box.top, box.bottom), 1e-8);
			ASSERT_EQUAL(fabs(body.vx), fabs(start.vx));
		}
	}
}

TEST(one_long_frame_crosses_several_walls)
{
	kb_body body = {.x = 20, .vx = 100};
	ASSERT_EQUAL(kb_body_advance(&body, &box, 3), KB_WALL_LEFT | KB_WALL_RIGHT);
	ASSERT_EQUAL(body.x, 100);
	ASSERT_EQUAL(body.vx, -100);
}

TEST(a_body_reports_each_wall_once)
{
	kb_body body = {.x = 100, .y = -10, .vx = 10, .vy = -10};
	ASSERT_EQUAL(kb_body_advance(&body, &box, 0.5), 0);
	ASSERT_EQUAL(kb_body_advance(&body, &box, 0.5), KB_WALL_RIGHT | KB_WALL_TOP);
	ASSERT_EQUAL(kb_body_advance(&body, &box, 1), 0);
	ASSERT_EQUAL(kb_body_advance(&body, &box, 3.5), KB_WALL_BOTTOM);
	ASSERT_EQUAL(kb_body_advance(&body, &(kb_box){60, -99, 99, 99}, 1), KB_WALL_LEFT);
}

TEST(a_missing_box_or_an_infinite_side_is_open)
{
	kb_body body = {.vx = -7, .vy = 5};
	ASSERT_EQUAL(kb_body_advance(&body, NULL, 10), 0);
	ASSERT_EQUAL(body.x, -70);
	kb_box floor_only = {-INFINITY, -INFINITY, INFINITY, 60};
	ASSERT_EQUAL(kb_body_advance(&body, &floor_only, 100), KB_WALL_BOTTOM);
	ASSERT_EQUAL(body.y, 60 - 490);
}

TEST(a_body_outside_its_box_comes_inside)
{
	kb_body body = {.x = 500, .y = NAN, .vx = 1};
	kb_body_advance(&body, &box, 2);
	ASSERT_EQUAL(body.x, 108);
	ASSERT_EQUAL(body.y, box.top);
}

TEST(a_box_with_no_room_holds_a_body_still)
{
	kb_body body = {.vx = 5, .vy = 5};
	ASSERT_EQUAL(kb_body_advance(&body, &(kb_box){3, 9, 3, 4}, 1), 0);
	ASSERT_EQUAL(body.x, 3);
	ASSERT_EQUAL(body.y, 9);
}

TEST(odd_steps_leave_a_body_in_its_box)
{
	kb_body body = {.x = 50, .vx = 123, .vy = INFINITY};
	for (int n = 0; n < IDLE_TIMES; n++) {
		kb_body_advance(&body, &box, idle_time(n));
		ASSERT_EQUAL(body.x, 50);
	}
	for (int n = 0; n < HUGE_TIMES; n++) {
		kb_body_advance(&body, &box, huge_time(n));
		ASSERT_NEAR(body.x, 60, 50);
		ASSERT_NEAR(body.y, 0, 20);
	}
}

TEST(every_pixel_is_equally_wide_and_far_places_saturate)
{
	ASSERT_EQUAL(kb_pixel(-0.51), -1);
	ASSERT_EQUAL(kb_pixel(-0.5), 0);
	ASSERT_EQUAL(kb_pixel(0.49), 0);
	ASSERT_EQUAL(kb_pixel(0.5), 1);
	ASSERT_EQUAL(kb_pixel(1e300), INT_MAX);
	ASSERT_EQUAL(kb_pixel(-INFINITY), INT_MIN);
	ASSERT_EQUAL(kb_pixel(NAN), 0);
}
