/* --loop and --seam, and the heading and wrapped angles that go with them. */
#include "figure.h"
#include "said.h"

static const char *heading_text(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t m = 0; m < table.motion.move_count; m++) {
		const Move *move = &table.motion.moves[m];
		buffer_puts(&text, m ? "; " : "");
		for (size_t n = 0; n <= move->steps; n++)
			buffer_printf(&text, "%s%.0f", n ? " " : "",
			              table_played(&table, move, n, table.motion.channel_count - 1) + 0.0);
	}
	return buffer_text(&text);
}

#define HEADS(options, input, headings) \
	do { \
		BAKES("--heading " options, input); \
		ck_assert_str_eq(heading_text(), headings); \
	} while (0)

TEST(close_spreads_each_moves_own_gap_evenly)
{
	GIVES("--loop close", "move,v,w\na,10,0\na,13,5\na,11,1\na,16,9\nb,7,2\nb,9,3\nb,1,6\n",
	      "10 0, 11 2, 7 -5, 10 0; 7 2, 12 1, 7 2");
}

TEST(an_angle_closes_on_the_turn_nearest_to_its_end)
{
	GIVES("--loop wrap", TOP ROTATION "\t0\t200\n\t1\t500\n\t2\t900\n" END, "200, 500, 900, 920");
	GIVES("--loop wrap", TOP ROTATION "\t0\t30\n\t1\t-100\n\t2\t-200\n" END,
	      "30, -100, -200, -330");
	GIVES("--loop wrap", TOP ROTATION "\t0\t30\n\t1\t100\n\t2\t210\n" END, "30, 100, 210, 30");
	GIVES("--loop wrap", "angle (rad)\n1\n3\n5\n7\n", "1, 3, 5, 7, 7.28319");
	GIVES("--loop wrap --unwrap a", "a\n100\n220\n340\n90\n", "100, 220, 340, 450, 460");
}

TEST(a_mapped_range_of_less_than_a_turn_cannot_spin)
{
	const char *sweep = "frame,angle\n0,20\n1,135\n2,270\n";
	NOTES("--source-fps 9 --loop wrap --map angle=0:300:3500:500", sweep, "3300, 2150, 800, 3300",
	      "takes angle back");
	GIVES("--loop wrap --map angle=0:360:500:4100", sweep, "700, 1850, 3200, 4300");
	GIVES("--loop wrap --map angle=10:300:3000:5900", "frame,angle\n0,20\n1,135\n2,150\n",
	      "3100, 4250, 4400, 3100");
}

TEST(a_loop_may_touch_both_ends_of_its_mapped_range)
{
	GIVES("--loop close --map a=0:10:100:200", "a\n0\n10\n0\n", "100, 200, 100");
	NOTES("--source-fps 9 --loop close --map b=0:10:100:200",
	      "move,a,b\nup,0,5\nup,1,6\nup,0,5\ndown,0,9\ndown,1,10\ndown,2,9\ndown,0,0\n",
	      "0 150, 1 160, 0 150; 0 190, 1 230, 2 250, 0 190", "230");
	SAID("frame 1");
	ASSERT_EQUAL(times_said("note:"), 1);
}

/* The speeds at the join are 1 and 19, so each side changes by 9. */
TEST(a_seam_adds_a_bump_that_dies_away_on_both_sides)
{
	BAKES("--seam 3", "a,b\n5,0\n6,0\n9,0\n14,0\n21,0\n30,0\n41,0\n54,0\n69,0\n86,0\n105,0\n");
	for (size_t n = 0; n <= 10; n++) {
		double away = (double)(n < 5 ? n : 10 - n), left = fmax(4 - away, 0);
		ASSERT_NEAR(played(n, 0), 5 + (double)(n * n) + away * left * left, 1e-5);
	}
}

/* The shorter move has six steps, so the bump ends after three. */
TEST(a_seam_reaches_no_further_than_half_the_shorter_move)
{
	BAKES("--loop cycle --seam 3 --source-fps 10", "move,frame,v\na,0,0\na,6,6\nb,0,0\nb,10,90\n");
	ck_assert_str_eq(played_text(),
	                 "0, 5, 4, 3, 2, 1, 6; 0, 5, 16, 27, 36, 45, 54, 63, 74, 85, 90");
	REFUSES("--seam 1", "a\n0\n1\n3\n", "--seam 1");
	BAKES("--seam 1 --loop wrap", "a\n0\n1\n3\n");
	BAKES("--seam 2", "a\n0\n1\n3\n4\n9\n");
}

TEST(a_seam_leaves_a_jump_at_either_side_of_the_join)
{
	GIVES("--seam 1", BALL("'r': (0: 0 hold; 1: 10; 4: 16)"), "0, 10, 12, 14, 16");
	GIVES("--seam 1", BALL("'r': (0: 0; 3: 6 hold; 4: 16)"), "0, 2, 4, 6, 16");
	GIVES("--seam 1", BALL("'r': (0: 0; 1: 2 hold; 2: 9; 3: 10; 4: 16)"), "0, 4, 9, 12, 16");
}

TEST(only_a_channel_that_changes_by_jumps_alone_is_said_to_drift)
{
	GIVES("--loop close", BALL("'r': (0: 0 hold; 2: 6; 4: 8)"), "0, -2, 2, 1, 0");
	GIVES("--loop close", BALL("'r': (0: 0 hold; 2: 6 hold; 3: 0)"), "0, 0, 6, 0, 0");
	BAKES("--loop wrap", BALL("'r': (0: 0 hold; 2: 6)"));
	ASSERT_EQUAL(move_jumps(table.motion.moves, 0, 4), true);
	BAKES("--loop wrap", BALL("'r': (0: 0 hold; 2: 6; 4: 8)"));
	ASSERT_EQUAL(move_jumps(table.motion.moves, 0, 4), false);
}

/* The angles are those of (3, 1), (4, 5), (-1, 7) and (-2, 3). */
TEST(the_heading_is_that_of_the_chord_through_a_frame)
{
	HEADS("", "x,y\n10,20\n13,21\n14,25\n12,28\n", "18 51 98 124");
	HEADS("-s count -s position:yx", "count,x,y\n0,10,20\n1,13,21\n", "18 18");
	HEADS("", "x,y\n9,-9\n10,-10\n", "-45 -45");
}

TEST(the_noise_of_arithmetic_far_from_the_origin_is_no_travel)
{
	HEADS("", "x,y\n999997,999999\n1e6,1e6\n1e6,1e6\n1e6,1000000.0000001\n", "18 18 18 18");
}

TEST(at_a_bounce_the_heading_is_the_way_out)
{
	HEADS("", "x,y\n0,0\n5,1\n1,3\n", "11 153 153");
	HEADS("", "x,y\n0,0\n1,5\n3,1\n", "79 -63 -63");
	HEADS("", "x,y\n0,0\n4,2\n8,-4\n", "27 -27 -56");
}

TEST(in_a_cycle_the_heading_looks_into_the_moves_on_each_side)
{
	HEADS("--loop cycle --seam 1",
	      "move,x,y\n"
	      "a,0,0\na,2,0\na,4,0\na,6,0\na,8,0\n"
	      "b,0,0\nb,0,2\nb,0,4\nb,0,6\nb,0,8\n"
	      "c,0,0\nc,2,2\nc,4,4\nc,6,6\nc,8,8\n",
	      "27 0 -22 0 45; 45 90 112 90 63; 63 45 45 45 27");
}

TEST(the_heading_jumps_where_either_axis_does)
{
	for (int axis = 0; axis < 2; axis++) {
		BAKES("--heading", axis ? BALL("'p': (0: [0, 0]; 1: [1, 0] hold; 2: [1, 50]; 4: [1, 52])")
		                        : BALL("'p': (0: [0, 0]; 1: [1, 0] hold; 2: [50, 0]; 4: [50, 2])"));
		ck_assert_str_eq(heading_text(), "0 0 90 90 90");
		ASSERT_EQUAL(move_jumps(table.motion.moves, 2, 1), true);
	}
}

#define WRAPS(input, wraps) \
	do { \
		BAKES("--source-fps 10", input); \
		ASSERT_EQUAL(times_said("--unwrap"), wraps); \
	} while (0)

TEST(a_plain_number_wraps_only_if_it_keeps_its_pace_through_the_jump)
{
	WRAPS("v\n340\n350\n2\n2\n", 1);
	WRAPS("v\n350\n350\n2\n12\n", 1);
	WRAPS("v\n20\n10\n358\n358\n", 1);
	WRAPS("v\n160\n170\n-178\n-178\n", 1);
	WRAPS("v\n350\n2\n12\n", 1);
	WRAPS("v\n350\n360\n10\n", 1);
	WRAPS("v\n348\n350\n2\n4\n", 0);
	WRAPS("v\n300\n350\n2\n52\n", 0);
	WRAPS("v\n360\n350\n2\n-8\n", 0);
	WRAPS("v\n340\n350\n2\n12\n361\n", 0);
	WRAPS("v\n340\n350\n2\n12\n-161\n-181\n", 0);
	WRAPS("v\n340\n350\n2\n12\n-170\n200\n", 0);
	WRAPS("v\n100\n200\n300\n40\n", 0);
	WRAPS("x,y\n340,0\n350,0\n2,0\n12,0\n", 0);
}

TEST(an_angle_wraps_if_it_jumps_in_one_frame_or_lands_just_past_the_turn)
{
	WRAPS("frame,angle\n5,300\n6,20\n", 1);
	SAID("300");
	SAID("20");
	SAID("frame 6");
	WRAPS("frame,angle\n5,300\n8,20\n", 0);
	WRAPS("frame,angle\n5,355\n8,4\n", 1);
	WRAPS("frame,angle\n5,355\n8,0\n", 0);
	WRAPS("frame,angle\n5,0\n8,355\n", 0);
	WRAPS("frame,angle\n5,0\n6,360\n", 1);
	WRAPS("frame,angle (rad)\n5,6\n6,1\n", 1);
	WRAPS("move,angle\na,300\na,20\nb,300\nb,20\n", 1);
}

TEST(unwrap_acts_on_every_move_and_only_on_its_channel)
{
	GIVES("--columns a=plain --unwrap b", "move,a,b\nu,1,350\nu,200,10\nv,2,5\nv,3,340\n",
	      "1 350, 200 370; 2 5, 3 -20");
}

TEST(a_point_that_rests_through_whole_moves_of_a_cycle_faces_as_it_last_travelled)
{
	HEADS("--loop cycle --seam 1",
	      "move,frame,x,y\n"
	      "east,0,0,0\neast,2,0,0\neast,3,5,0\neast,6,5,0\n"
	      "slant,0,0,0\nslant,2,0,0\nslant,3,1,3\nslant,6,1,3\n"
	      "sit,0,0,0\nsit,3,0,0\n"
	      "lie,0,0,0\nlie,3,0,0\n",
	      "72 72 0 0 0 0 0; 0 0 72 72 72 72 72; 72 72 72 72; 72 72 72 72");
}

TEST(the_heading_is_that_of_the_first_point_with_both_axes_in_the_composition)
{
	HEADS("-s a/anchor~point -s a/position:x -s b/position --range 0:1",
	      animation("{'nm': 'A', 'ks': {'a': ([0, 0] to [0, 4]), 'p': ([0, 0] to [4, 4])}},"
	                "{'nm': 'B', 'ks': {'p': ([0, 0] to [12, 4])}}",
	                ""),
	      "18 18");
}

TEST(a_loop_that_undoes_a_spin_in_radians_says_so)
{
	GUESSES("--source-fps 1 --loop wrap", "frame,yaw (rad)\n0,1\n1,3\n2,5\n3,7\n", "1, 3, 5, 7, 1",
	        "--unwrap yaw");
}

TEST(a_channel_is_named_once_however_many_moves_surprise)
{
	ck_assert(BAKE("-r 1 --loop wrap", "move,yaw (rad)\na,1\na,3\na,5\nb,1\nb,3\nb,5\n"));
	SAID("takes yaw back");
}
