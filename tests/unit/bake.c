#include "support.h"

#define RAMP TOP ROTATION "\t10\t0\n\t14\t64\n" END
#define BOTH TOP POSITION "\t0\t10\t20\t0\n\t1\t13\t24\t0\n" ROTATION "\t0\t0\n\t1\t30\n" END
#define PICK "-s position -s rotation "

TEST(the_named_eases_are_their_polynomials)
{
	GIVES("--ease easy", RAMP, "0, 10, 32, 54, 64");      /* 3 u^2 - 2 u^3 */
	GIVES("--ease slow-start", RAMP, "0, 7, 24, 45, 64"); /* 2 u^2 - u^3 */
	GIVES("--ease slow-end", RAMP, "0, 19, 40, 57, 64");
	GIVES("--ease hold", RAMP, "0, 0, 0, 0, 64");
	WARNS("", RAMP, "0, 16, 32, 48, 64", "guess");
}

TEST(an_ease_is_solved_where_its_slope_is_zero)
{
	uint64_t seed = 1;
	for (int i = 0; i < 20000; i++) {
		Ease e = {i % 3 ? test_uniform(&seed, 0, 1) : i % 2,
		          test_uniform(&seed, -1, 2),
		          i % 5 ? test_uniform(&seed, 0, 1) : 0,
		          1,
		          0,
		          0};
		double u = test_uniform(&seed, 0, 1), v = 1 - u;
		ASSERT_NEAR(ease_value(&e, 0, 1, 3 * u * v * (v * e.x1 + u * e.x2) + u * u * u),
		            3 * u * v * (v * e.y1 + u * e.y2) + u * u * u, 1e-6);
	}
}

enum { CHORDS = 20000 };

static void bezier_at(double (*p)[ARC_AXES], double u, double *point)
{
	for (int c = 0; c < ARC_AXES; c++)
		point[c] = pow(1 - u, 3) * p[0][c] + 3 * u * (1 - u) * ((1 - u) * p[1][c] + u * p[2][c]) +
		           pow(u, 3) * p[3][c];
}

/* The simple version: many short chords. */
static void walk_chords(double (*p)[ARC_AXES], double share, double *point)
{
	static double lengths[CHORDS + 1];
	double before[ARC_AXES];
	int n = 0;
	for (int i = 1; i <= CHORDS; i++) {
		bezier_at(p, (i - 1.0) / CHORDS, before);
		bezier_at(p, (double)i / CHORDS, point);
		lengths[i] = lengths[i - 1] +
		             hypot(hypot(point[0] - before[0], point[1] - before[1]), point[2] - before[2]);
	}
	double goal = share * lengths[CHORDS];
	while (lengths[n + 1] < goal)
		n++;
	bezier_at(p, (n + (goal - lengths[n]) / (lengths[n + 1] - lengths[n])) / CHORDS, point);
}

TEST(arc_length_agrees_with_short_chords_even_at_a_cusp)
{
	uint64_t seed = 2;
	for (int i = 0; i < 40; i++) {
		Arc arc = {0};
		double share = test_uniform(&seed, 0, 1), got[ARC_AXES], want[ARC_AXES];
		for (int k = 0; k < 4; k++)
			for (int c = 0; c <= i % ARC_AXES; c++)
				arc.points[k][c] = test_uniform(&seed, -1000, 1000);
		arc_measure(&arc);
		arc_point(&arc, share, got);
		walk_chords(arc.points, share, want);
		for (int c = 0; c < ARC_AXES; c++)
			ASSERT_NEAR(got[c], want[c], 1e-3);
	}
}

TEST(auto_bezier_tangents_are_a_sixth_of_the_way_between_neighbours)
{
#define CORNER TOP POSITION "\t0\t0\t0\t0\n\t4\t60\t0\t0\n\t20\t60\t120\t0\n\t24\t60\t120\t0\n" END
	double first[4][ARC_AXES] = {{0, 0}, {10, 0}, {50, -20}, {60, 0}}, want[ARC_AXES];
	double second[4][ARC_AXES] = {{60, 0}, {70, 20}, {60, 100}, {60, 120}};
	ck_assert(BAKE("", CORNER));
	walk_chords(first, 0.25, want);
	ASSERT_NEAR(hypot(played(1, 0) - want[0], played(1, 1) - want[1]), 0, 1e-4);
	walk_chords(second, 0.5, want);
	ASSERT_NEAR(hypot(played(12, 0) - want[0], played(12, 1) - want[1]), 0, 1e-4);
	ASSERT_EQUAL(played(22, 1), 120);
	GIVES("--ease linear --path straight --range 1:2", CORNER, "15 0, 30 0");
}

TEST(baked_keys_are_joined_by_a_line_and_a_checkbox_holds)
{
	GIVES("-r 120 --ease easy", TOP ROTATION "\t0\t0\n\t1\t8\n" END, "0, 2, 4, 6, 8");
	GIVES("-r 60", TOP "Effects\tCheckbox Control #1\tCheckbox #2\n\tFrame\t\n\t0\t0\n\t2\t1\n" END,
	      "0, 0, 0, 0, 1");
}

TEST(orientation_is_unwrapped_and_rotation_is_not)
{
	NOTES("-s 1:x -s 2",
	      TOP "Transform\tOrientation\n\tFrame\tX degrees\n\t0\t1\t0\t0\n\t1\t359\t0\t0\n" ROTATION
	          "\t0\t1\n\t1\t359\n" END,
	      "1 1, -1 359", "--unwrap rotation");
}

TEST(an_end_between_samples_gets_one_more_unless_the_move_loops)
{
	GIVES("--ease linear -r 20", RAMP, "0, 24, 48, 64");
	GIVES("--ease linear -r 11 --loop wrap", RAMP, "0, 40, 0");
	GIVES("--ease linear -r 30.003", RAMP, "0, 16, 32, 48, 64");
	WARNS("--ease linear --range 11:11", RAMP, "16, 16", "nothing changes");
	GIVES("--ease linear --range 9:11 --range up=13:", RAMP, "0, 0, 16; 48, 64");
	REFUSES("--range 20:", RAMP, "10 to 14");
	REFUSES("--range 0:1e9", RAMP, "limit");
}

TEST(edits_run_in_one_order_whatever_the_order_of_the_options)
{
	GIVES(PICK "--offset 1,2 --rotate 90 -y --scale 2 --from-origin", BOTH, "1 2 90, 9 8 60");
	GIVES(PICK "-x -y", BOTH, "-10 -20 0, -13 -24 30");
	GIVES(PICK "--set 1:rotation+=1 --set 0:position_y=7 --map position:x=10:13:1:0 --scale 1,2",
	      BOTH, "1 7 0, 0 48 31");
}

TEST(an_anchor_point_is_only_scaled_and_flipped)
{
	GIVES("-s 1 -s 2 --scale 2 -x --rotate 90 --offset 5,5 --from-origin",
	      TOP "Anchor Point\n\tFrame\tX pixels\tY pixels\n\t\t1\t2\n" POSITION
	          "\t0\t3\t3\t0\n\t1\t4\t3\t0\n" END,
	      "-2 4 5 5, -2 4 5 3");
}

TEST(an_option_with_nothing_to_act_on_is_an_error)
{
	REFUSES("--offset 1,2", RAMP, "--offset has nothing");
	REFUSES("--path curved", RAMP, "--path has nothing");
	REFUSES("-s position:x -y", BOTH, "--flip-y has nothing");
	REFUSES("-s position:x --rotate 9", BOTH, "both the x and the y");
	REFUSES("-s position --map rotation=0:1:2:3", BOTH, "no selected track");
	REFUSES("--set 2:rotation=1", BOTH, "past the end");
	REFUSES("--seam 3", RAMP, "only 4 steps");
}

TEST(a_loop_keeps_a_spin_in_the_units_that_it_was_mapped_to)
{
#define SPIN TOP ROTATION "\t0\t0\n\t1\t170\n\t2\t350\n" END
	GIVES("--loop close", SPIN, "0, 175, 360");
	GIVES("--loop wrap --map rotation=0:360:0:3600", SPIN, "0, 1700, 3500, 3600");
	GIVES("--loop wrap --map rotation=0:180:500:2300", TOP ROTATION "\t0\t0\n\t1\t90\n" END,
	      "500, 1400, 500");
}

TEST(a_seam_makes_the_first_and_last_steps_equal_and_leaves_the_rest)
{
	ck_assert(BAKE("--seam 2", "a\n0\n1\n4\n9\n16\n25\n36\n49\n64\n"));
	ASSERT_NEAR(played(1, 0) - played(0, 0), 8, 1e-5);
	ASSERT_NEAR(played(8, 0) - played(7, 0), 8, 1e-5);
	for (size_t n = 0; n <= 8; n += n == 0 || n == 5 ? 3 : 1)
		ASSERT_EQUAL(played(n, 0), n * n);
}

/* At 10 fps the four frames are a step and a third. */
TEST(an_end_just_past_a_sample_is_still_reached)
{
	GIVES("--ease linear -r 10", RAMP, "0, 48, 64");
}

TEST(a_range_of_every_frame_leaves_the_keys_for_the_next_range)
{
	GIVES("--range all=: --range again=: --range 1:2", "a\n1\n2\n4\n", "1, 2, 4; 1, 2, 4; 2, 4");
}

TEST(easing_is_called_a_guess_when_half_the_keys_are_followed_by_a_gap)
{
	WARNS("", TOP ROTATION "\t0\t0\n\t1\t1\n\t3\t3\n" END, "0, 1, 2, 3", "guess");
	GIVES("", TOP ROTATION "\t0\t0\n\t1\t1\n\t2\t2\n\t4\t4\n" END, "0, 1, 2, 3, 4");
}

TEST(the_axes_of_a_point_may_be_selected_apart_and_one_of_them_held)
{
	const char *log = "x,y,a\n1,20,7\n5,60,8\n2,30,3\n";
	GIVES("-s position:x -s a -s position:y --hold position:y", log, "1 7 20, 5 8 60, 2 3 30");
	GIVES("-s position:x -s a -s position:y --hold position:x", log, "1 7 20, 5 8 60, 2 3 30");
}
