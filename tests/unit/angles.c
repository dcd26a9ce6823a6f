/* Angles that wrap, and loops that close them. */
#include "support.h"

#define COMPASS "time,yaw\n0,352\n0.1,358\n0.2,4\n"

TEST(unwrap_takes_the_short_way_and_its_absence_gets_a_note)
{
	GIVES("--unwrap yaw -r 20", COMPASS, "352, 355, 358, 361, 364");
	NOTES("-r 20", COMPASS, "352, 355, 358, 181, 4", "from 358 to 4 at frame 2");
	NOTES("--ease linear", TOP ROTATION "\t0\t358\n\t2\t4\n" END, "358, 181, 4",
	      "--unwrap rotation");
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
