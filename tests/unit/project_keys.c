/* A project's keys. With an influence of a third on each side, a segment is Hermite's cubic. */
#include "made_up.h"

#define THIRD(...) \
	{ \
		AEP_BEZIER, 1.0 / 3, \
		{ \
			__VA_ARGS__ \
		} \
	}

static double cubic(double a, double b, double c, double d, double u)
{
	double v = 1 - u;
	return a * v * v * v + 3 * b * u * v * v + 3 * c * u * u * v + d * u * u * u;
}

/* What is covered at share x of the time, given the inner control points; by bisection. */
static double timing(double x1, double y1, double x2, double y2, double whole_way, double x)
{
	double low = 0, high = 1;
	for (int i = 0; i < 60; i++)
		*(cubic(0, x1, x2, 1, (low + high) / 2) < x ? &low : &high) = (low + high) / 2;
	return cubic(0, y1, y2, whole_way, low);
}

TEST(easy_ease_and_hold_keys)
{
	begin_ball();
	AEP_ROTATION(AEP_KEYS({0, {0}, .out = AEP_EASY}, {0.4, {64}, .in = AEP_EASY}));
	PROJECT_GIVES("", "0, 10, 32, 54, 64");
	begin_ball();
	AEP_ROTATION(AEP_KEYS({0, {1}, .out = {AEP_HOLD}}, {0.3, {7}, .in = AEP_EASY}));
	PROJECT_GIVES("", "1, 1, 1, 7, 7");
}

TEST(a_linear_side_ignores_its_stored_numbers_and_curves_toward_a_bezier_side)
{
	begin_ball();
	AEP_ROTATION(AEP_KEYS({0, {0}, .out = {AEP_LINEAR, 0.9, {999}}},
	                      {0.4, {60}, .in = {AEP_BEZIER, 0.5, {-100}}}));
	ck_assert(bake_project("-W"));
	for (size_t n = 0; n <= 4; n++)
		ASSERT_NEAR(played(n, 0), timing(1.0 / 6, 10, 0.5, 60 + 100 * 0.5 * 0.4, 60, (double)n / 4),
		            1e-5);
}

TEST(influences_that_overlap_are_not_shrunk)
{
	begin_ball();
	AEP_ROTATION(
	    AEP_KEYS({0, {0}, .out = {AEP_BEZIER, 0.9}}, {0.4, {60}, .in = {AEP_BEZIER, 0.7}}));
	ck_assert(bake_project("-W"));
	ASSERT_NEAR(played(2, 0), timing(0.9, 0, 0.3, 60, 60, 0.5), 1e-5);
}

/* 8 a second for 0.4 s adds 3.2 u (1 - u)^2. */
TEST(each_axis_of_a_scale_has_its_own_speed_and_bulges_between_equal_values)
{
	begin_ball();
	AEP_PROPERTY(
	    "Scale", 3,
	    AEP_KEYS({0, {1, 0.5, 7}, .out = THIRD(8, -8, 3)}, {0.4, {1, 0.5, 9}, .in = THIRD(0)}));
	PROJECT_GIVES("-s scale:xyz", "100 50 100, 145 5 100, 140 10 100, 115 35 100, 100 50 100");
}

TEST(auto_bezier_in_time_takes_the_speed_between_its_neighbours)
{
	begin_ball();
	AEP_ROTATION(
	    AEP_KEYS({0, {0}}, {0.2, {10}, {AEP_BEZIER}, {AEP_BEZIER}, AEP_AUTO_TIME}, {0.4, {60}}));
	ck_assert(bake_project("-W"));
	ASSERT_NEAR(played(1, 0), timing(1.0 / 6, 10.0 / 6, 5.0 / 6, 10 - 30.0 / 6, 10, 0.5), 1e-5);
	ASSERT_NEAR(played(3, 0), 10 + timing(1.0 / 6, 30.0 / 6, 5.0 / 6, 50 - 50.0 / 6, 50, 0.5),
	            1e-5);
}

TEST(a_path_is_travelled_by_its_length_and_its_speed_is_in_pixels)
{
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0, 0}, .out = {AEP_BEZIER, 1.0 / 3, {400}, {45, 60}}},
	                      {0.4, {48, 64}, .in = {AEP_BEZIER, 1.0 / 3, {0}, {-0.6, -0.8}}}));
	PROJECT_GIVES("", "0 0, 21 28, 36 48, 45 60, 48 64"); /* 2u - u^2 */
}

TEST(a_speed_that_would_pass_the_end_of_a_path_loses_influence)
{
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0}, .out = {AEP_BEZIER, 0.9, {750}}}, {0.4, {100}, .in = AEP_EASY}));
	PROJECT_GIVES("-s position:x", "0, 57.8125, 87.5, 98.4375, 100"); /* 1 - (1 - u)^3 */
}

/* The tangents are (10, 20) and (10, -20) at the ends, and (20, 0) between. */
TEST(auto_bezier_in_space_is_computed_and_rests_between_equal_keys)
{
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0, 0}, .out.tangent = {10, 20}},
	                      {0.2, {60, 120}, {.tangent = {-20}}, {.tangent = {20}}},
	                      {0.4, {120, 0}, .in.tangent = {-10, 20}}));
	ck_assert(bake_project("-W"));
	char stored[200];
	snprintf(stored, sizeof stored, "%s", played_text());
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0, 0}, .flags = AEP_AUTO_SPACE},
	                      {0.2, {60, 120}, .flags = AEP_AUTO_SPACE},
	                      {0.4, {120, 0}, .flags = AEP_AUTO_SPACE}));
	PROJECT_GIVES("", stored);
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0, 0}}, {0.1, {6, 9}, .flags = AEP_AUTO_SPACE},
	                      {0.4, {6, 9}, .flags = AEP_AUTO_SPACE}));
	PROJECT_GIVES("", "0 0, 6 9, 6 9, 6 9, 6 9");
}

TEST(roving_keys_share_the_ease_of_the_keys_around_them)
{
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0, 0}, .out = AEP_EASY},
	                      {0.13, {16, 0}, THIRD(5), THIRD(5), AEP_ROVING},
	                      {0.4, {16, 48}, .in = AEP_EASY}));
	PROJECT_GIVES("", "0 0, 10 0, 16 16, 16 38, 16 48");
}

TEST(an_anchor_is_in_fractions_of_its_source_and_its_speed_in_heights)
{
	begin_project(25);
	aep_solid(2, "Card", 80, 20);
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 2);
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, .x_weight = 4,
	             AEP_KEYS({0, {0, 0}, .out = THIRD(20)}, {0.4, {0.6, 3.2}, .in = AEP_EASY}));
	PROJECT_GIVES("-s card/anchor~point", "0 0, 21 28, 36 48, 45 60, 48 64");
}

/* At twice the width, the first leg is as long as the second. */
TEST(pixels_that_are_not_square_weigh_on_a_path)
{
	begin_project(25);
	AEP_COMPOSITION(.pixel_width = 2);
	AEP_LAYER("Ball");
	AEP_POSITION(.x_weight = 2,
	             AEP_KEYS({0, {0, 0}}, {0.2, {10, 0}, .flags = AEP_ROVING}, {0.4, {10, 20}}));
	PROJECT_GIVES("-s position", "0 0, 5 0, 10 0, 10 10, 10 20");
}

TEST(an_opacity_stops_at_100)
{
	begin_ball();
	AEP_PROPERTY("Opacity", AEP_KEYS({0, {0.6}, .out = THIRD(8)}, {0.4, {0.6}, .in = AEP_EASY}));
	PROJECT_GIVES("", "60, 100, 100, 75, 60");
}

TEST(an_orientation_turns_the_short_way_and_follows_its_ease)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Ball", .flags = AEP_3D);
	AEP_PROPERTY("Orientation", 1, AEP_ORIENTATION,
	             AEP_KEYS({0, {0, 0, 0}, .out = AEP_EASY}, {0.4, {0, 0, 296}, .in = AEP_EASY}));
	PROJECT_GIVES("-s world~rotation", "0, -10, -32, -54, -64");
}

TEST(separated_dimensions_count_only_when_they_are_switched_on)
{
	for (int is_on = 0; is_on < 2; is_on++) {
		begin_ball();
		AEP_POSITION(.is_separated = is_on, RAMP(8, 0));
		AEP_PROPERTY("Position_0", RAMP(0, 4));
		AEP_PROPERTY("Position_1", .value = {7});
		PROJECT_GIVES("", is_on ? "0 7, 1 7, 2 7, 3 7, 4 7" : "8 0, 6 0, 4 0, 2 0, 0 0");
	}
	begin_ball();
	AEP_POSITION(.is_separated = true);
	AEP_PROPERTY("Position_0", RAMP(0, 4));
	PROJECT_GIVES("--range 0:1", "0 50, 1 50");
}

TEST(an_expression_is_refused_in_both_of_its_forms_unless_it_is_off)
{
	for (int version = 14; version <= 15; version++) {
		begin_project(version);
		AEP_COMPOSITION(0);
		AEP_LAYER("Ball");
		AEP_ROTATION(RAMP(0, 4), .expression = "Date()");
		AEP_PROPERTY("Opacity", RAMP(0, 1), .expression = "Date()", .expression_is_off = true);
		PROJECT_REFUSES("-s rotation", "the Rotation of layer 'Ball' cannot run");
		PROJECT_GIVES("-s rotation --ignore-expressions", "0, 1, 2, 3, 4");
		PROJECT_GIVES("-s opacity", "0, 25, 50, 75, 100");
	}
}

/* With 100% out and 0 in, the time is 1 - (1 - t)^3 and the value 3 t^2 - 2 t^3. */
TEST(an_influence_over_100_percent_spoils_only_what_needs_it)
{
	begin_ball();
	AEP_ROTATION(AEP_KEYS({0, {0}, .out = {AEP_BEZIER, 1.33}}, {0.8, {64}, .in = {AEP_BEZIER}}));
	AEP_PROPERTY("Opacity",
	             AEP_KEYS({0, {1}, .out = {AEP_BEZIER, 1.33}}, {0.2, {1}, AEP_EASY}, {0.4, {0}}));
	AEP_PROPERTY("Position", 3, AEP_SPATIAL, .is_separated = true);
	AEP_PROPERTY("Position_1", AEP_KEYS({0, {0}}, {0.4, {1}, .in = {AEP_BEZIER, 1.33}}));
	PROJECT_REFUSES("-s rotation", "influence over 100%");
	PROJECT_REFUSES("-s position", "--force");
	PROJECT_SAYS("-s rotation --force --range 7:8", "32, 64", "influence over 100%");
	PROJECT_GIVES("-s opacity", "100, 100, 100, 50, 0");
}

TEST(damaged_keys_spoil_only_their_own_track)
{
	begin_ball();
	AEP_ROTATION(RAMP(0, NAN));
	AEP_POSITION(AEP_KEYS({0.4, {0}}, {0, {1}}));
	AEP_PROPERTY("Scale", 3, AEP_KEYS({0, {1}, .out = {AEP_BEZIER, -7}}, {0.4, {2}}));
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, AEP_KEYS({0, {1}, .out = {9}}, {0.4, {2}}));
	AEP_PROPERTY("Opacity", RAMP(0, 1));
	PROJECT_REFUSES("-s rotation", "not finite; save the project again");
	PROJECT_REFUSES("-s position", "out of order");
	PROJECT_REFUSES("-s scale", "influence");
	PROJECT_REFUSES("-s anchor~point", "neither linear");
	PROJECT_GIVES("-s opacity", "0, 25, 50, 75, 100");
}
