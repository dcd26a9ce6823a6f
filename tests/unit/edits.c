/* The options that move, turn, map and set values. */
#include "figure.h"
#include "said.h"

#define TWO_MOVES \
	"move,a position x,a position y,a position z,b position x,b position y\n" \
	"up,1,2,3,10,20\nup,4,6,8,11,23\n" \
	"down,-5,7,9,30,40\ndown,0,1,2,35,46\n"
#define ALL "--source-fps 10 -s a~position:xyz -s b~position "
#define SPIN TOP ROTATION "\t0\t10\n\t1\t25\n" END
#define POINT_AND_SPIN TOP POSITION "\t0\t1\t2\t0\n\t1\t3\t5\t0\n" ROTATION "\t0\t10\n\t1\t25\n" END

TEST(each_move_starts_at_its_own_first_points_origin)
{
	GIVES(ALL "--from-origin", TWO_MOVES, "0 0 0 9 18, 3 4 5 10 21; 0 0 0 35 33, 5 -6 -7 40 39");
	GIVES("-s rotation -s position --from-origin", POINT_AND_SPIN, "10 0 0, 25 2 3");
}

TEST(each_axis_has_its_own_scale_and_offset_in_every_move)
{
	GIVES(ALL "--scale 2,3,5", TWO_MOVES,
	      "2 6 15 20 60, 8 18 40 22 69; -10 21 45 60 120, 0 3 10 70 138");
	GIVES(ALL "--offset 1,20,300", TWO_MOVES,
	      "2 22 303 11 40, 5 26 308 12 43; -4 27 309 31 60, 1 21 302 36 66");
}

TEST(any_one_axis_is_enough_for_an_edit_that_acts_on_it)
{
	const char *point = "x,y,z\n1,2,3\n5,7,11\n";
	GIVES("-s position:x --scale 2 --from-origin --offset 1,0", point, "1, 9");
	GIVES("-s position:y --scale 2 --from-origin --offset 0,1", point, "1, 11");
	GIVES("-s position:z --scale 1,1,2 --from-origin --offset 0,0,1", point, "1, 17");
	GIVES("-s position:x -x", point, "-1, -5");
	GIVES("-s position:y -y", point, "-2, -7");
	REFUSES("-s position:y -x", point, "--flip-x");
	REFUSES("-s position:z --rotate 5", point, "--rotate");
	REFUSES("-s position:y --rotate 5", point, "position_y");
	REFUSES("-s position:xy --offset 1,2,3", point, "--offset");
	REFUSES("--scale 2", SPIN, "--scale");
	REFUSES("--from-origin", SPIN, "--from-origin");
	GIVES("-x", SPIN, "-10, -25");
	GIVES("-y --rotate 7", SPIN, "-3, -18");
}

TEST(rotate_turns_every_point_whatever_the_order_of_its_axes)
{
	BAKES("--source-fps 10 -s a~position:yx -s b~position --rotate 25", TWO_MOVES);
	const Move *down = &table.motion.moves[1];
	Matrix turn = turning(AXIS_X, AXIS_Y, 25);
	ASSERT_NEAR(table_played(&table, down, 0, 1), landing(&turn, AXIS_X, -5, 7), 1e-5);
	ASSERT_NEAR(table_played(&table, down, 0, 0), landing(&turn, AXIS_Y, -5, 7), 1e-5);
	ASSERT_NEAR(table_played(&table, down, 1, 2), landing(&turn, AXIS_X, 35, 46), 1e-5);
	ASSERT_NEAR(table_played(&table, down, 1, 3), landing(&turn, AXIS_Y, 35, 46), 1e-5);
}

TEST(a_velocity_turns_but_is_not_shifted)
{
	GIVES("-s position -s velocity --rotate 90 --offset 100,200",
	      "x,y,velocity x,velocity y\n1,2,3,4\n5,6,7,8\n", "98 201 -4 3, 94 205 -8 7");
}

TEST(the_picture_has_y_up_only_when_y_is_flipped)
{
	static const char *const options[] = {"-x", "-y", "--scale -1,2", "--scale 1,-2",
	                                      "--scale 1,-2 -y"};
	for (size_t i = 0; i < COUNT_OF(options); i++) {
		BAKES(options[i], "x,y\n1,2\n3,5\n");
		ASSERT_EQUAL(table.motion.y_up, i % 2);
	}
}

TEST(a_scale_that_mirrors_leaves_rotation_alone_and_names_the_flip)
{
	GUESSES("-s position -s rotation --scale -2,3", POINT_AND_SPIN, "-2 6 10, -6 15 25",
	        "--flip-x");
	GUESSES("-s position -s rotation --scale 2,-3", POINT_AND_SPIN, "2 -6 10, 6 -15 25",
	        "--flip-y");
	GIVES("-s position -s rotation --scale -2,-3", POINT_AND_SPIN, "-2 -6 10, -6 -15 25");
}

TEST(an_angle_that_is_no_rotation_gets_one_warning_from_a_flip_or_a_turn)
{
	const char *log = "x,y,tilt (deg),wrist angle (rad)\n1,2,3,0.25\n4,5,6,0.5\n";
	WARNS("-y", log, "1 -2 3 0.25, 4 -5 6 0.5", "tilt");
	NEVER_SAID("wrist");
	WARNS("-s position -s 3 --rotate 180", log, "-1 -2 0.25, -4 -5 0.5", "wrist");
	GIVES("-x -y", log, "-1 -2 3 0.25, -4 -5 6 0.5");
	GIVES("-x", "x,y,count\n1,2,3\n4,5,6\n", "-1 2 3, -4 5 6");
}

TEST(map_is_a_line_through_two_pairs_in_every_move)
{
	GIVES("--columns v=plain --map v=10:30:500:100", "move,v,w\na,10,1\na,15,2\nb,30,3\nb,40,4\n",
	      "500 1, 400 2; 100 3, -100 4");
}

TEST(set_finds_its_move_frame_and_channel)
{
	const char *log = "move,v,w\na,1,2\na,3,4\nb,5,6\nb,7,8\n";
	GIVES("--columns v=plain --set b:1:w=70 --set a:0:v+=-4", log, "-3 2, 3 4; 5 6, 7 70");
	REFUSES("--set 1:w=7", log, "--set 1:w=7");
	REFUSES("--set c:1:w=7", log, "--set c:1:w=7");
	REFUSES("--set a:1:u=7", log, "v and w");
}

/* Which of these edits bring the note that a column's kind is only a guess. */
static const char *edits_that_doubt(const char *log)
{
	static const char *const edits[] = {"-x",        "-y",           "-x -y",         "--rotate 5",
	                                    "--scale 2", "--offset 1,2", "--from-origin", "-r 20"};
	static char marks[COUNT_OF(edits) + 1];
	for (size_t i = 0; i < COUNT_OF(edits); i++) {
		char options[60];
		snprintf(options, sizeof options, "--source-fps 10 %s", edits[i]);
		BAKES(options, log);
		marks[i] = (char)('0' + times_said("--columns") / 2);
	}
	return marks;
}

TEST(a_guessed_kind_gets_a_note_only_from_the_edits_that_depend_on_it)
{
	ck_assert_str_eq(edits_that_doubt("x,y,b x,b y\n5,6,7,8\n1,2,3,4\n"), "11111110");
	ck_assert_str_eq(edits_that_doubt("x,y,vx\n5,6,7\n1,2,3\n"), "11111000");
	ck_assert_str_eq(edits_that_doubt("x,y,yaw\n5,6,7\n1,2,3\n"), "11010000");
}
