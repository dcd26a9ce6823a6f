/* The text of each format, and of --report. */
#include "made_up.h"
#include "written.h"

TEST(keyframe_text_gives_a_2d_transform_its_third_value)
{
	ck_assert(BAKE("-s 1 -s 2 -s 3",
	               TOP "Transform\tScale\n\tFrame\tX percent\tY percent\n"
	                   "\t0\t50\t60\n\t1\t70\t80\n"
	                   "Transform\tPosition\n\tFrame\tX pixels\tY pixels\n"
	                   "\t0\t1\t2\n\t1\t3\t4\n" ROTATION "\t0\t5\n\t1\t6.5\n" END));
	HAS(written("ae"), "\t0\t50\t60\t100\t\n\t1\t70\t80\t100\t\n");
	HAS(written("ae"), "\t0\t1\t2\t0\t\n\t1\t3\t4\t0\t\n");
	HAS(written("ae"), "\t0\t5\t\n\t1\t6.5\t\n");
}

/* The moves end at 7, 26 and 90, with steps of 5, 4 and -3. They start at 1, 20 and 100, with steps
 * of 1, 2 and -7. */
TEST(the_report_measures_each_join_from_one_moves_end_to_the_next_ones_start)
{
	ck_assert(
	    BAKE("--source-fps 10", "move,v\na,1\na,2\na,7\nb,20\nb,22\nb,26\nc,100\nc,93\nc,90\n"));
	HAS(reported(), "a: 2 steps, 0.2 s");
	HAS(reported(), "  peak speed                50 a second, in v at frame 2\n"
	                "  jump from end to start    6, in v\n"
	                "  jump in speed there       40 a second, in v\n"
	                "  joining b:\n"
	                "    jump in value           13, in v\n"
	                "    jump in speed           30 a second, in v\n");
	HAS(reported(), "  joining c:\n"
	                "    jump in value           74, in v\n"
	                "    jump in speed           110 a second, in v\n");
	HAS(reported(), "  joining a:\n"
	                "    jump in value           89, in v\n"
	                "    jump in speed           40 a second, in v\n");
}
