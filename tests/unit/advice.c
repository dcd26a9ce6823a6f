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
	WARNS("", BALL("'p': ([1, 2, 3] to [5, 2, 3]), 's': ([1, 2, 3] to [1, 2, 7])"),
	      "1 2 1 2, 2 2 1 2, 3 2 1 2, 4 2 1 2, 5 2 1 2", "--select Position --select Scale");
	WARNS("--range 0:1", BALL("'p': ([1, 2, 3] to [5, 2, 7]), 'r': (0 to 4)"), "1 2 3 0, 2 2 4 1",
	      "--select Position:xyz --select Rotation");
	WARNS("--range 0:1", BALL("'r': (0 to 4), 'o': (0 to 8)"), "0 0, 1 2", "--select Opacity");
}

TEST(what_the_default_leaves_out_is_counted)
{
	const char *scene = animation("{'nm': 'Ball', 'ks': {'r': (0 to 4), 'sk': (0 to 0)}, 'ef': ["
	                              "  {'nm': 'A', 'ef': [{'ty': 0, 'nm': 'One', 'v': (0 to 1)}]},"
	                              "  {'nm': 'B', 'ef': [{'ty': 0, 'nm': 'Two', 'v': (0 to 1)}]},"
	                              "  {'nm': 'C', 'ef': [{'ty': 0, 'nm': 'Six', 'v': (0 to 1)}]}]},"
	                              "{'nm': 'Other', 'ef': ["
	                              "  {'nm': 'D', 'ef': [{'ty': 0, 'nm': 'Ten', 'v': (0 to 1)}]}]}",
	                              "");
	NOTES("", scene, "0, 1, 2, 3, 4", "A/One");
	SAID("2 more");
}

TEST(several_layers_need_a_choice_whatever_moves_them)
{
	REFUSES("", animation("{'nm': 'A'}, {'nm': 'B'}, {'nm': 'C'}", ""), "3 layers");
	NEVER_SAID("--layers");
	REFUSES("", animation("{'ks': {'r': (0 to 4)}}, {}, {'ks': {'o': (0 to 4)}}", ""), "2 layers");
	SAID("--layers");
}

/* Each scene has nothing in its first layer's Opacity, so the advice must find what does move. */
#define ADVISES(layers, advice) \
	do { \
		BAKES("-s 5", animation(layers, "")); \
		SAID(advice); \
	} while (0)

TEST(the_advice_names_a_track_that_moves_within_the_composition)
{
	ADVISES("{'nm': 'A', 'ks': {'r': (7: 0; 9: 4)}}, {'nm': 'B', 'ks': {'r': (3: 5; 4: 6)}}",
	        "--select B/Rotation");
	ADVISES("{'nm': 'A', 'ks': {'r': (0 to 4)}}, {'nm': 'B', 'ks': {'p': ([5, 5] to [5, 6])}}",
	        "B/World Position");
	ADVISES(
	    "{'nm': 'A', 'ks': {'p': ([5, 5, 0] to [5, 5, 9])}}, {'nm': 'B', 'ks': {'r': (0 to 4)}}",
	    "--select B/Rotation");
	ADVISES("{'nm': 'A', 'ks': {'r': (7: 5; 9: 4)}}, {'nm': 'B', 'ks': {'r': (7: 5; 9: 4)}}",
	        "--select A/Rotation --range keys");
	ADVISES("{'nm': 'A', 'ks': {'r': (-9: 0; 0: 4)}}", "--range keys");
	BAKES("-s 5", animation("{'nm': 'A', 'ks': {'r': (3 to 3)}}", ""));
	NEVER_SAID("--select");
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
	ck_assert(bake_project("-s early/opacity"));
	SAID("--select Timely/Rotation");
}

TEST(a_still_move_among_others_is_named)
{
	WARNS("--source-fps 10", "move,a,b\nwalk,1,2\nwalk,1,3\nidle,4,5\nidle,4,5\n",
	      "1 2, 1 3; 4 5, 4 5", "idle");
	NEVER_SAID("walk");
}

TEST(the_advice_passes_over_a_track_that_is_damaged)
{
	ADVISES("{'nm': 'A', 'parent': 7, 'ks': {'p': ([0, 0] to [4, 0])}},"
	        "{'nm': 'B', 'ind': 7, 'ks': {'r': {'k': 'left'}}}",
	        "--select A/Position");
	BAKES("-s 5",
	      with_precomp("{'nm': 'Plain'}, {'ty': 0, 'refId': 'c', 'tm': {'k': 'left'}}",
	                   "{'nm': 'A', 'ks': {'r': (0 to 4)}}, {'nm': 'B', 'ks': {'r': (0 to 4)}}"));
	SAID("A/Rotation");
	NEVER_SAID("B/Rotation");
}

TEST(the_first_motion_that_is_not_read_is_the_one_named)
{
	BAKES("-s 5", animation("{'nm': 'Plain'},"
	                        "{'nm': 'Box', 'ks': {'rx': (0), 'or': ([0, 0, 0] to [0, 0, 9])}},"
	                        "{'nm': 'Lid', 'ks': {'rx': (0), 'or': ([0, 0, 0] to [0, 0, 9])}}",
	                        ""));
	SAID("Orientation");
	SAID("'Box'");
}

TEST(clipboard_text_with_no_keys_is_refused)
{
	REFUSES("-s rotation", TOP POSITION "\t0\t1\t2\t0\n" ROTATION END, "no keys");
}

TEST(the_advice_looks_through_all_of_a_long_composition)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 500);
	AEP_LAYER("Late");
	AEP_ROTATION(AEP_KEYS({480, {5}}, {485, {6}}, {490, {5}}));
	ck_assert(bake_project("-s late/opacity"));
	SAID("--select Late/Rotation");
	NEVER_SAID("--range");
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
