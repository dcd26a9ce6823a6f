/* The default selection, the names of channels, and the way on from a dead end. */
#include "said.h"

TEST(a_channel_is_named_by_the_shortest_end_of_its_path_that_is_its_own)
{
	BAKES("-s arm/rotation -s leg/rotation -s leg/opacity -s leg/position:y",
	      animation("{'nm': 'Arm', 'ks': {'r': (0 to 4)}}, {'nm': 'Leg'}", ""));
	ck_assert_str_eq(channel_text(), "arm_rotation, leg_rotation, opacity, position_y");
	BAKES("-s */rotation",
	      animation("{'nm': '\u5DE6', 'ks': {'r': (0 to 4)}}, {'nm': '\u53F3'}", ""));
	ck_assert_str_eq(channel_text(), "track_4, track_13");
	BAKES("", "a b,a-b,a_b_2,a.b\n1,2,3,4\n5,6,7,8\n");
	ck_assert_str_eq(channel_text(), "a_b, a_b_3, a_b_2, a_b_4");
	BAKES("-s 1 -s 2", TOP "p y\n\tFrame\t\n\t0\t1\n\t1\t2\n"
	                       "p\n\tFrame\tX pixels\tY pixels\n\t0\t1\t2\n\t1\t3\t4\n" END);
	ck_assert_str_eq(channel_text(), "p_y, p_2_x, p_2_y");
}

TEST(the_note_on_a_twin_looks_at_each_part_of_the_path)
{
	const char *scene = with_precomp("{'ty': 0, 'nm': 'Hand', 'refId': 'c'},"
	                                 "{'ty': 0, 'nm': 'Hand', 'refId': 'c'}",
	                                 "{'nm': 'Thumb', 'ks': {'r': (0 to 4)}}");
	NOTES("-s hand/thumb/rotation", scene, "0, 1, 2, 3, 4", "Hand #2/Thumb/Rotation");
}

TEST(the_default_takes_a_z_only_where_a_point_moves_in_it)
{
	const char *flat = BALL("'p': ([1, 2, 3] to [5, 2, 3]), 's': ([1, 2, 3] to [1, 2, 7])");
	GIVES("", flat, "1 2 1 2, 2 2 1 2, 3 2 1 2, 4 2 1 2, 5 2 1 2");
	REFUSES("-W", flat, "-W --select Position --select Scale\n");
	const char *deep = BALL("'p': ([1, 2, 3] to [5, 2, 7]), 'r': (0 to 4)");
	GIVES("--range 0:1", deep, "1 2 3 0, 2 2 4 1");
	REFUSES("-W", deep, "--select Position:xyz --select Rotation");
	REFUSES("-W", BALL("'r': (0 to 4), 'o': (0 to 8)"), "--select Opacity");
}

TEST(several_layers_need_a_choice_whatever_moves_them)
{
	REFUSES("", animation("{'nm': 'A'}, {'nm': 'B'}, {'nm': 'C'}", ""), "3 layers");
	NEVER_SAID("--bones");
	const char *two = animation("{'nm': 'A', 'ty': 4, 'ks': {'r': (0 to 4)}}, {},"
	                            "{'nm': 'B', 'ty': 4, 'ks': {'o': (0 to 4)}}",
	                            "");
	REFUSES("-y -o a.h", two, "2 layers are animated ('A' and 'B')");
	SAID("\n  keybake -y -o a.h --bones\n  keybake -y -o a.h --select A\n");
	REFUSES("--bare", two, "\n  keybake --bare --select A\n");
	NEVER_SAID("--bones");
	REFUSES("-o a.h -o a.csv", two, "--select A");
	NEVER_SAID("--bones");
}

#define PAGES(more) \
	animation("{'ty': 4, 'nm': 'One', 'ip': 0, 'op': 2" more "}, {'ty': 4, 'ip': 2, 'op': 5}", "")
#define TRIMMED ", 'shapes': [{'ty': 'tm', 'nm': 'Trim', 'e': (0 to 100)}]"

TEST(a_flip_book_is_sent_to_layers_unless_its_motion_is_inside_them)
{
	REFUSES("", PAGES(""), "\n  keybake --bones\n");
	NEVER_SAID("--select");
	REFUSES("", animation("{'ty': 4, 'nm': 'One', 'op': 2" TRIMMED "}, {'ty': 4" TRIMMED "}", ""),
	        "\n  keybake --select One/Contents/Trim/End\n");
	NEVER_SAID("--bones");
}

#define ADVISES(layers, advice) REFUSES("--bare", animation(layers, ""), advice)

TEST(the_advice_names_a_layer_that_moves_within_the_composition)
{
	ADVISES("{'nm': 'A', 'ks': {'r': (7: 0; 9: 4)}}, {'nm': 'B', 'ks': {'r': (3: 5; 4: 6)}}",
	        "--select B\n");
	ADVISES("{'nm': 'A', 'ks': {'r': (0 to 4)}}, {'nm': 'B', 'ks': {'p': ([5, 5] to [5, 6])}}",
	        "--select B\n");
	ADVISES("{'nm': 'A', 'ks': {'p': ([5, 5] to [5, 6])}}, {'nm': 'B', 'ty': 4, 'ks': {'r': (0 to "
	        "4)}}, {'ty': 4, 'ks': {'o': (0 to 4)}}",
	        "--select B\n");
	ADVISES(
	    "{'nm': 'A', 'ks': {'p': ([5, 5, 0] to [5, 5, 9])}}, {'nm': 'B', 'ks': {'r': (0 to 4)}}",
	    "--select B\n");
	ADVISES("{'nm': 'Scale', 'ks': {'r': (0 to 4)}}, {'nm': 'B', 'ks': {'r': (0 to 4)}}",
	        "--select /Scale\n");
	ADVISES("{'nm': 'A', 'ks': {'r': (7: 5; 9: 4)}}, {'nm': 'B', 'ks': {'r': (7: 5; 9: 4)}}",
	        "--list shows which tracks have keys");
	WARNS("-y", BALL("'r': (-9: 4; 0: 0)"), "0, 0, 0, 0, 0", "keybake -y --range keys");
	BAKES("-s 5", animation("{'nm': 'A', 'ks': {'r': (3 to 3)}}", ""));
	NEVER_SAID("--select");
	NEVER_SAID("outside");
}

TEST(keys_outside_the_frames_get_no_command_that_would_fail)
{
	const char *late = animation("{'nm': 'A', 'ty': 4, 'ks': {'r': (7: 5; 9: 4)}}",
	                             ", 'markers': [{'cm': 'go', 'tm': 0, 'dr': 2}]");
	BAKES("--markers", late);
	SAID("nothing changes in move go");
	NEVER_SAID("--range");
	BAKES("--layers", late);
	SAID("keybake --layers --range keys");
}

TEST(a_composition_is_suggested_only_if_it_suits_the_options)
{
	begin_ball();
	AEP_COMPOSITION(2, "Swing");
	AEP_LAYER("Bat");
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(3, "Miss");
	AEP_LAYER("Cap");
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_REFUSES("--layers", "\n  keybake --layers --comp Swing\n");
	PROJECT_REFUSES("-s bat", "\n  keybake -s bat --comp Swing\n");
	PROJECT_REFUSES("-s net", "--list");
	NEVER_SAID("keybake");
}

TEST(the_advice_looks_only_at_the_work_area)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 9, .work = {3, 4});
	AEP_LAYER("Early");
	AEP_ROTATION(AEP_KEYS({0, {0}}, {3, {1}}));
	AEP_LAYER("Late");
	AEP_ROTATION(AEP_KEYS({4, {0}}, {6, {1}}));
	AEP_LAYER("Timely");
	AEP_ROTATION(AEP_KEYS({3.4, {5}}, {3.5, {6}}, {3.6, {5}}));
	AEP_LAYER("Too");
	AEP_ROTATION(AEP_KEYS({3, {0}}, {4, {1}}));
	PROJECT_REFUSES("", "--select Timely\n");
}

TEST(a_still_move_is_a_rest_pose_unless_the_whole_table_is_still)
{
	GIVES("-W --source-fps 10", "move,a,b\nwalk,1,2\nwalk,1,3\nidle,1,2\nidle,1,2\n",
	      "1 2, 1 3; 1 2, 1 2");
	GIVES("-W --source-fps 10", "move,a\nsit,1\nsit,1\nidle,4\nidle,4\n", "1, 1; 4, 4");
	BAKES("--source-fps 10", "move,a\nsit,4\nsit,4\nidle,4\nidle,4\n");
	SAID("moves sit and idle");
}

TEST(the_advice_passes_over_a_track_that_is_damaged)
{
	ADVISES("{'nm': 'A', 'parent': 7, 'ks': {'p': ([0, 0] to [4, 0])}},"
	        "{'nm': 'B', 'ind': 7, 'ks': {'r': {'k': 'left'}}}",
	        "--select A/Position");
	REFUSES("",
	        with_precomp("{'nm': 'Plain'}, {'ty': 0, 'refId': 'c', 'tm': {'k': 'left'}}",
	                     "{'nm': 'A', 'ks': {'r': (0 to 4)}}, {'nm': 'B', 'ks': {'r': (0 to 4)}}"),
	        "damaged");
	NEVER_SAID("B/Rotation");
}

TEST(the_first_motion_that_is_not_read_is_the_one_named)
{
	BAKE("", animation("{'nm': 'Plain'},"
	                   "{'nm': 'Box', 'ty': 4, 'shapes': [{'ty': 'gf', 'g': {'k': ([0] to [1])}}]},"
	                   "{'nm': 'Lid', 'ty': 4, 'shapes': [{'ty': 'gf', 'g': {'k': ([0] to [1])}}]}",
	                   ""));
	SAID("does not read");
	SAID("'Box'");
}

TEST(clipboard_text_with_no_keys_is_refused)
{
	REFUSES("-s rotation", TOP POSITION "\t0\t1\t2\t0\n" ROTATION END, "no keys");
}

TEST(a_damaged_track_inside_a_layer_is_named_from_that_layer_down)
{
	REFUSES(
	    "-s volume/level",
	    with_precomp("{'ty': 0, 'nm': 'Stage', 'refId': 'c'}",
	                 "{'nm': 'Horn', 'ef': ["
	                 "  {'nm': 'Volume', 'ef': [{'ty': 0, 'nm': 'Level', 'v': {'k': 'loud'}}]}]}"),
	    " Effects/Volume/Level ");
}

TEST(layers_of_one_name_are_told_apart_in_a_list)
{
	const char *scene = with_precomp("{'ty': 0, 'nm': 'Left', 'refId': 'c'},"
	                                 "{'ty': 0, 'nm': 'Right', 'refId': 'c'}",
	                                 "{'nm': 'Eye', 'ks': {'r': (0 to 4)}}");
	REFUSES("", scene, "('Left/Eye' and 'Right/Eye')");
}

TEST(a_mistyped_layer_of_a_rig_gets_a_hint)
{
	const char *scene = animation("{'ty': 4, 'nm': 'Far arm', 'ks': {'r': (0 to 4)}},"
	                              "{'ty': 4, 'nm': 'Head'}",
	                              "");
	REFUSES("--layers -s Far~amr", scene, "\n  keybake --layers -s 'Far arm'\n");
	REFUSES("--layers -s Head -s Far~amr", scene, "\n  keybake --layers -s Head -s 'Far arm'\n");
	REFUSES("--layers -s Head/Rotation", scene, "not of a track");
}

TEST(a_long_phrase_in_a_list_keeps_its_quotes_and_its_in)
{
	BAKES("--layers",
	      animation("{'ty': 4, 'nm': 'The outline of the left wing', 'ks': {'r': (0 to 4)}" TRIMMED
	                "}",
	                ""));
	SAID("'Trim' in 'The outline of the left wing'");
}
