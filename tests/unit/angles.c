/* Angles that wrap, and loops that close them. */
#include "said.h"

#define COMPASS "time,yaw\n0,352\n0.1,358\n0.2,4\n"

TEST(unwrap_takes_the_short_way_and_its_absence_gets_a_note)
{
	GIVES("--unwrap yaw -r 20", COMPASS, "352, 355, 358, 361, 364");
	NOTES("-r 20", COMPASS, "352, 355, 358, 361, 4", "jumps from 358 to 4 at frame 2");
	NOTES("--ease linear", TOP ROTATION "\t0\t358\n\t2\t4\n" END, "358, 181, 4", "long way round");
	GIVES("--unwrap rotation", TOP ROTATION "\t0\t-170\n\t1\t175\n" END, "-170, -185");
	REFUSES("--unwrap pitch", COMPASS, "--unwrap 'pitch' matches no");
}

TEST(unwrap_knows_radians_by_their_unit_or_their_size)
{
	GIVES("--unwrap yaw", "yaw (rad)\n3\n-3\n", "3, 3.28319");
	GIVES("--unwrap yaw", "yaw\n2.8\n3\n-3\n", "2.8, 3, 3.28319");
	GIVES("--unwrap yaw", "yaw\n1\n3\n-3\n", "1, 3, -3");
}

TEST(a_spin_a_hold_and_a_jump_in_a_plain_number_are_no_wraps)
{
	GIVES("", TOP ROTATION "\t0\t0\n\t1\t170\n\t2\t340\n\t3\t510\n" END, "0, 170, 340, 510");
	GIVES("--ease linear", TOP ROTATION "\t0\t0\n\t2\t350\n" END, "0, 175, 350");
	GIVES("--ease hold", COMPASS, "352, 358, 4");
	GIVES("", "a\n0\n0\n300\n300\n", "0, 0, 300, 300");
}

TEST(a_loop_does_not_close_past_the_range_that_map_gave)
{
#define SWEEP "frame,angle\n0,0\n1,135\n2,270\n"
	NOTES("--source-fps 9 --loop wrap --map angle=0:270:500:2500", SWEEP, "500, 1500, 2500, 500",
	      "outside the range");
	GIVES("--loop wrap --map angle=0:1:0:10", SWEEP, "0, 1350, 2700, 3600");
}

TEST(radians_that_wrap_get_a_note_without_their_unit)
{
	NOTES("--source-fps 9", "yaw\n3\n3.1\n-3.1\n-3\n", "3, 3.1, -3.1, -3", "--unwrap yaw");
	GIVES("", "step\n3\n4\n5\n0\n1\n", "3, 4, 5, 0, 1");
}

TEST(a_loop_that_leaves_the_mapped_range_on_its_way_gets_a_note)
{
	NOTES("--source-fps 9 --loop close --map a=0:10:100:200", "a\n0\n2\n8\n", "100, 80, 100",
	      "to 80 at frame 1");
	GIVES("--loop close --map a=0:10:100:200", "a\n0\n6\n8\n", "100, 120, 100");
}

#define ANGLES(a, b, c, d) TOP ROTATION "\t0\t" #a "\n\t1\t" #b "\n\t2\t" #c "\n\t3\t" #d "\n" END

TEST(a_wrap_is_a_jump_and_a_new_rate_takes_the_short_way_to_it)
{
	NOTES("", ANGLES(175, 179, -177, -175), "175, 179, -177, -175", "--unwrap rotation");
	for (size_t step = 0; step < 3; step++)
		ck_assert(move_jumps(table.motion.moves, 0, step) == (step == 1));
	NOTES("-r 60", ANGLES(-175, -179, 177, 175), "-175, -177, -179, -181, 177, 176, 175", "jumps");
	NOTES("-r 60", ANGLES(0, 10, 350, 10), "0, 5, 10, 0, 350, 360, 10", "jumps");
	NOTES("-r 15", ANGLES(175, 179, -177, -175), "175, -177, -175", "jumps");
	ck_assert(move_jumps(table.motion.moves, 0, 0) && !move_jumps(table.motion.moves, 0, 1));
	GIVES("-r 60 --unwrap rotation", ANGLES(175, 179, -177, -175),
	      "175, 177, 179, 181, 183, 184, 185");
	NOTES("-r 20", "time,yaw (rad)\n0,3\n0.1,-3\n", "3, 3.14159, -3", "jumps");
}

TEST(a_fast_spin_is_smooth_unless_it_keeps_its_speed_through_a_wrap)
{
	GIVES("-r 60", ANGLES(-300, 0, 300, 600), "-300, -150, 0, 150, 300, 450, 600");
	GIVES("-r 60", ANGLES(0, 0, 200, 200), "0, 0, 0, 100, 200, 200, 200");
	GIVES("-r 60", ANGLES(700, 330, 0, 0), "700, 515, 330, 165, 0, 0, 0");
	NOTES("-r 60", ANGLES(30, 150, -90, -90), "30, 90, 150, 210, -90, -90, -90", "jumps");
	NOTES("-r 60", ANGLES(150, 150, -90, 30), "150, 150, 150, 210, -90, -30, 30", "jumps");
	GIVES("-r 20 --range 0:2", BALL("'r': (0: -350; 1: -50; 2: 100)"), "-350, -200, -50, 25, 100");
	GIVES("-r 20 --range 0:2", BALL("'r': (0: -200; 1: -50; 2: 250)"), "-200, -125, -50, 100, 250");
}

TEST(several_angles_that_wrap_share_one_note)
{
	NOTES("-r 9", "yaw,roll\n352,-176\n358,-179\n4,178\n", "352 -176, 358 -179, 4 178", "1 more");
	ASSERT_EQUAL(times_said("note:"), 1);
}

TEST(the_keys_of_a_layer_wrap_too_and_its_child_does_not_feel_it)
{
	GIVES("-r 20 --range 0:2", BALL("'r': (0: 175; 1: 179; 2: -177)"), "175, 177, 179, 181, -177");
	ck_assert(move_jumps(table.motion.moves, 0, 3));
	GIVES("-r 20 --range 0:1", BALL("'r': (0: 179 hold; 1: -177)"), "179, 179, -177");
	GIVES("-r 20 --range 0:1 -s hand/world~position",
	      animation("{'ind': 1, 'ks': {'r': (0: 135; 1: -135)}},"
	                "{'nm': 'Hand', 'parent': 1, 'ks': {'p': ([100, 0])}}",
	                ""),
	      "-70.71068 70.71068, -100 0, -70.71068 -70.71068");
	ck_assert(!move_jumps(table.motion.moves, 1, 1));
	begin_ball();
	AEP_ROTATION(AEP_KEYS({0, {358}}, {0.1, {4}}));
	PROJECT_GIVES("-r 20 --range 0:1", "358, 361, 4");
}
