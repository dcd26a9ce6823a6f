#include "support.h"

#define PIN(n, x) \
	"Effects\tPin #" n "\tPosition\n\tFrame\tX pixels\tY pixels\n\t0\t" x "\t0\n\t1\t" x "\t1\n"
#define PINS TOP PIN("1", "10") PIN("2", "20") PIN("12", "30") END
#define DEEP TOP POSITION "\t0\t1\t2\t3\n\t1\t4\t5\t6\n" END

TEST(a_spec_is_a_number_or_the_end_of_a_path)
{
	GIVES("-s 3:x -s PIN~#2/position", PINS, "30 20 0, 30 20 1");
	ck_assert_str_eq(channel_text(), "pin_12_position_x, pin_2_position_x, pin_2_position_y");
	GIVES("-s /effects/pin~#1/position:yx", PINS, "0 10, 1 10");
	REFUSES("-s /pin~#1/position", PINS, "no track matches");
	REFUSES("-s position", PINS, "matches 3 tracks");
	REFUSES("-s 4", PINS, "only 3");
	REFUSES("-s 1:z", PINS, "no component z");
	REFUSES("-s 1 -s 1:y", PINS, "selected twice");
}

TEST(a_star_stays_within_one_part)
{
	GIVES("-s p*2/*:y", PINS, "0 0, 1 1");
	REFUSES("-s effects*position", PINS, "no track matches");
}

TEST(a_backslash_escapes_and_letter_case_is_ignored_beyond_ascii)
{
	GIVES("-s a\\/b\\*\\:rb -s \\7 -s éЖ", "frame,a/b*:rb,7,Éж\n0,1,2,3\n1,4,5,6\n",
	      "1 2 3, 4 5 6");
}

TEST(a_mistyped_name_gets_the_nearest)
{
	REFUSES("-s postion", DEEP, "did you mean 'Transform/Position'");
	REFUSES("--flipy", DEEP, "did you mean --flip-y");
	REFUSES("-scale 2", DEEP, "did you mean --scale");
}

TEST(the_layout_depends_on_the_values_only_by_default)
{
	WARNS("-s position", DEEP, "1 2, 4 5", "position:xyz");
	GIVES("-s position:xy", DEEP, "1 2, 4 5");
	GIVES("", DEEP, "1 2 3, 4 5 6");
	REFUSES("-W", DEEP, "pin it:\n  keybake -W --select Position:xyz\n");
	GIVES("", PINS, "10 0 20 0 30 0, 10 1 20 1 30 1");
	REFUSES("-W", PINS, "--select 'Pin #1/Position' --select 'Pin #2/Position'");
}

TEST(moves_share_their_channels_by_name)
{
#define FLAT POSITION "\t0\t7\t8\t9\n\t1\t7\t7\t9\n"
#define TURN ROTATION "\t0\t0\n\t1\t1\n"
	GIVES("", TOP FLAT END DEEP, "7 8 9, 7 7 9; 1 2 3, 4 5 6");
	GIVES("", TOP FLAT TURN END TOP TURN FLAT END, "7 8 0, 7 7 1; 7 8 0, 7 7 1");
	REFUSES("", TOP FLAT END TOP TURN END, "--join");
}

TEST(channels_never_share_a_name_and_moves_may_not)
{
	ck_assert(BAKE("", "a b,a-b\n4,3\n3,2\n"));
	ck_assert_str_eq(channel_text(), "a_b, a_b_2");
	REFUSES("--range A=0:1 --range a=0:1", DEEP, "would both be named a");
}

TEST(stars_do_not_backtrack_without_end)
{
	static char text[100100];
	memset(text, 'a', 100000);
	snprintf(text + 100000, 100, ",frame\n1,0\n2,1\n");
	REFUSES("-s *a*a*a*a*a*a*a*a*a*a*a*a*b", text, "no track matches");
}

TEST(tracks_with_no_ascii_name_are_matched_by_their_own_names)
{
#define LEFT "左\n\tFrame\t\n\t0\t1\n\t1\t2\n"
#define RIGHT "右\n\tFrame\t\n\t0\t7\n\t1\t8\n"
	GIVES("-s *", TOP LEFT RIGHT END TOP RIGHT LEFT END, "1 7, 2 8; 1 7, 2 8");
	REFUSES("", TOP LEFT END TOP RIGHT END, "gives the channels 右");
}
