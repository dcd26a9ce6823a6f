/* Layers by name, --per-layer, stars in --comp, the hints for a wrong name, and --list. */
#include "base/unicode.h"
#include "cli/print.h"
#include "said.h"

#define NEAR "{'nm': 'Near arm', 'ind': 1, 'ks': {'p': ([1, 2] to [5, 2])}}"
#define FAR "{'nm': 'Far arm', 'ind': 2, 'ks': {'p': ([3, 0] to [3, 8]), 'r': (0 to 40)}}"
#define HAND "{'nm': 'Hand', 'parent': 1, 'ks': {'p': ([10, 20])}}"
#define ARMS animation(NEAR "," FAR "," HAND, "")

static const char *move_text(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t m = 0; m < table.motion.move_count; m++)
		buffer_printf(&text, "%s%s", m ? " " : "", table.motion.moves[m].name);
	return buffer_text(&text);
}

TEST(a_layers_name_gives_its_place_on_screen_and_what_else_changes)
{
	GIVES("-s far~ARM -r 5", ARMS, "3 0 0, 3 4 20, 3 8 40");
	ck_assert_str_eq(channel_text(), "world_position_x, world_position_y, world_rotation");
	GIVES("-s hand -r 5", ARMS, "11 22, 13 22, 15 22");
	GIVES("-s far~arm:y -r 5", ARMS, "0, 4, 8");
	GIVES("-s *arm -r 2.5", ARMS, "1 2 3 0 0, 5 2 3 8 40");
	GIVES("-s hand -s hand/world~scale:x -r 2.5", ARMS, "11 22 100, 15 22 100");
	GIVES("-s ball -r 2.5", BALL("'s': ([50, 70] to [50, 30]), 'o': (90 to 10), 'r': (7 to 7)"),
	      "0 0 50 70 90, 0 0 50 30 10");
	GIVES("-s late", animation("{'nm': 'Late', 'ip': 3, 'op': 9}", ""),
	      "0 0 0, 0 0 0, 0 0 0, 0 0 100, 0 0 100");
}

TEST(a_change_counts_wherever_a_move_may_be_cut)
{
	const char *late = with_markers(
	    "{'nm': 'Ball', 'ip': 0, 'op': 99, 'ks': {'p': ([0, 1] to [4, 1]), 'r': (6: 0; 7: 30)}}",
	    "{'cm': 'turn', 'tm': 6, 'dr': 1}");
	GIVES("-s ball -r 2.5", late, "0 1, 4 1");
	GIVES("-s ball --range 6:7", late, "4 1 0, 4 1 30");
	GIVES("-s ball --markers", late, "4 1 0, 4 1 30");
	BAKES("-s ball --range keys", late);
	ck_assert_uint_eq(table.motion.channel_count, 3);
}

TEST(a_track_wins_over_a_layer_and_two_layers_need_a_choice)
{
	GIVES("-s opacity -r 2.5", animation("{'nm': 'Opacity', 'ks': {'o': (9 to 1)}}", ""), "9, 1");
	const char *hands = with_precomp(
	    "{'ty': 0, 'nm': 'Left', 'refId': 'c'}, {'ty': 0, 'nm': 'Right', 'refId': 'c'}", NEAR);
	REFUSES("-s near~arm -y", hands, "matches 2 layers");
	SAID("\n  keybake -s 'Left/Near arm' -y\n");
	BAKES("--per-layer -s near~arm", hands);
	ck_assert_str_eq(move_text(), "left_near_arm right_near_arm");
	NOTES("-s near~arm -r 2.5", animation(NEAR "," NEAR, ""), "1 2, 5 2", "is 'Near arm #2'");
}

TEST(a_hint_never_leaves_a_layer_that_was_named_exactly)
{
	REFUSES("-s far~arm/positon:x -y", ARMS, "\n  keybake -s 'Far arm/Position:x' -y\n");
	REFUSES("-s far~arm/transform/rotation", ARMS, "did you mean 'Far arm/Rotation'");
	REFUSES("-s far~arm/wobble", ARMS, "'Far arm' has 'Position'");
	NEVER_SAID("Near");
	REFUSES("-s fra~arm", ARMS, "\n  keybake -s 'Far arm'\n");
	REFUSES("-s tail", ARMS, "layers 'Near arm', 'Far arm' and 'Hand'");
	REFUSES("-s “Hand”", ARMS, "curly quotes");
	SAID("\n  keybake -s Hand\n");
}

TEST(each_layer_can_be_a_move)
{
	GIVES("--per-layer -s *arm/position -r 2.5", ARMS, "1 2, 5 2; 3 0, 3 8");
	ck_assert_str_eq(move_text(), "near_arm far_arm");
	ck_assert_str_eq(channel_text(), "position_x, position_y");
	GIVES("--per-layer -s hand -s far~arm -r 2.5", ARMS, "11 22 0, 15 22 0; 3 0 0, 3 8 40");
	GIVES("--per-layer -r 2.5", animation(NEAR "," NEAR, ""), "1 2, 5 2; 1 2, 5 2");
	ck_assert_str_eq(move_text(), "near_arm near_arm_2");
	GIVES("--per-layer -r 2.5", ARMS, "1 2 0, 5 2 0; 3 0 0, 3 8 40");
	REFUSES("--per-layer -s near~arm/position -s far~arm/rotation", ARMS, "gives the channels");
	REFUSES("--per-layer", "x,y\n1,2\n3,4\n", "needs a saved project");
	REFUSES("--per-layer --layers", ARMS, "--per-layer is for tracks");
}

TEST(a_range_or_a_marker_cuts_every_layer)
{
	GIVES("--per-layer -s *arm:y --range 1:2", animation(FAR "," FAR, ""), "2, 4");
	ck_assert(table.motion.named);
	BAKES("--per-layer -s *arm --range 1:2", ARMS);
	ck_assert_str_eq(move_text(), "near_arm far_arm");
	BAKES("--per-layer -s *arm --range up=0:1 --range 1:2", ARMS);
	ck_assert_str_eq(move_text(), "near_arm_up near_arm_1_to_2 far_arm_up far_arm_1_to_2");
	BAKES("--per-layer -s *arm --markers",
	      with_markers(NEAR "," FAR, "{'cm': 'wave', 'tm': 1, 'dr': 2}"));
	ck_assert_str_eq(move_text(), "near_arm_wave far_arm_wave");
}

TEST(a_star_in_comp_takes_compositions_in_the_projects_order)
{
	static const char *const names[] = {"Hero walk", "Title", "Hero idle", "*"};
	begin_project(25);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		AEP_COMPOSITION((uint32_t)i + 1, names[i]);
		AEP_LAYER("Arm");
		AEP_ROTATION(RAMP(0, (double)i + 1));
	}
	AEP_COMPOSITION(9, "Hero empty");
	PROJECT_GIVES("--comp hero* -r 2.5", "0, 1; 0, 3");
	ck_assert_str_eq(move_text(), "hero_walk hero_idle");
	PROJECT_GIVES("--comp title --comp ** --comp hero~idle -r 2.5", "0, 2; 0, 1; 0, 3; 0, 4");
	PROJECT_GIVES("--comp * -r 2.5", "0, 4");
	PROJECT_REFUSES("--comp villain*", "no composition is called 'villain*'");
	PROJECT_REFUSES("--comp titel -y", "\n  keybake --comp Title -y\n");
	PROJECT_REFUSES("--comp ‘Title’", "\n  keybake --comp Title\n");
}

TEST(a_project_with_no_layers_is_told_so)
{
	begin_project(25);
	AEP_COMPOSITION(1, "Empty");
	PROJECT_REFUSES("", "no layers");
	NEVER_SAID("save");
}

TEST(an_ease_confirms_empty_cells)
{
	static const char gappy[] = "frame,jaw,lid\n0,0,0\n1,,9\n2,40,0\n";
	REFUSES("-W --source-fps 30", gappy, "confirm with --ease linear");
	GIVES("-W --source-fps 30 --ease linear", gappy, "0 0, 20 9, 40 0");
}

TEST(a_joint_that_is_named_like_a_point_may_wrap)
{
	static const char elbow[] = "frame,elbow_z\n0,-178\n1,-179.5\n2,179.5\n3,178\n";
	NOTES("--source-fps 30", elbow, "-178, -179.5, 179.5, 178", "--unwrap elbow_z");
	GIVES("--source-fps 30 --unwrap elbow_z", elbow, "-178, -179.5, -180.5, -182");
	GIVES("", "frame,ship_x\n0,350\n1,355\n2,0\n3,5\n", "350, 355, 0, 5");
}

TEST(a_point_that_loses_its_z_among_others_gets_a_note)
{
	static const char points[] = "time,a_x,a_y,a_z,b_x,b_y,b_z\n0,0,1,7,2,3,4\n1,1,1,7,2,3,5\n";
	NOTES("", points, "0 1 2 3 4, 1 1 2 3 5", "\n  keybake -W --select '*:xyz'\n");
	GIVES("-s *:xyz", points, "0 1 7 2 3 4, 1 1 7 2 3 5");
	NOTES("", "time,a_x,a_y,a_z,b_x,b_y,b_z,jaw\n0,0,1,7,2,3,4,0\n1,1,1,7,2,3,5,1\n",
	      "0 1 2 3 4 0, 1 1 2 3 5 1", "--select a:xyz --select b:xyz --select jaw\n");
	GIVES("", "time,a_x,a_y,a_z,b_x,b_y,b_z\n0,0,1,7,2,3,4\n1,1,1,7,2,3,4\n", "0 1 2 3, 1 1 2 3");
}

static const char *listed(const char *select, bool on_terminal)
{
	Spec spec;
	Buffer out = {.pool = &test_pool};
	ck_assert(!select || !spec_parse(&test_pool, select, &spec));
	print_list(&(Listing){&sources, evaluator_new(&test_pool, EXPRESSIONS_RUN), &spec,
	                      select != NULL, on_terminal},
	           &out);
	return buffer_text(&out);
}

TEST(a_list_opens_with_what_moves)
{
	ck_assert(READ("", animation(NEAR "," FAR "," HAND ", {'nm': 'Sky'},"
	                                  "{'nm': 'Flash', 'ip': 2, 'op': 3}",
	                             "")));
	HAS(listed(NULL, false), "fps\n      moves: Near arm (Position)\n"
	                         "      moves: Far arm (Position and Rotation)\n"
	                         "      moved by a parent, precomp, camera or effect: 'Hand'\n"
	                         "      only appearing or disappearing: 'Flash'\n"
	                         "      not moving: 'Sky'\n");
	HAS(listed(NULL, false), "Sky/Anchor Point");
	HAS(listed(NULL, true), "Hand/World Position");
	HAS(listed(NULL, true), "To see 37 still tracks");
	LACKS(listed(NULL, true), "Anchor");
	HAS(listed("sky", true), "Sky/Anchor Point");
	LACKS(listed("sky", true), "arm");
}

#define LONG_NAME "A layer with a name that goes on and on, as names of files often do"

TEST(on_a_terminal_a_long_path_gets_a_line_to_itself)
{
	ck_assert(READ("", with_precomp("{'ty': 0, 'refId': 'c', 'nm': '" LONG_NAME "'}",
	                                "{'nm': '" LONG_NAME "', 'ks': {'r': (0.333: 0; 3.777: 4)}}")));
	HAS(listed(NULL, true), LONG_NAME "/" LONG_NAME "/Rotation\n");
	HAS(listed(NULL, false), LONG_NAME "/" LONG_NAME "/Rotation  ");
}

/* With thirds for x, the ease is -3u(1 - u)^2 + 3u^2(1 - u) + u^3: below 0 only on frame 1. */
TEST(a_remap_that_overshoots_to_before_a_layers_in_point_hides_it)
{
	GIVES("-s ball",
	      with_precomp("{'ty': 0, 'refId': 'c', 'ks': {}, 'tm': {'k': ["
	                   " {'t': 0, 's': 0, 'o': {'x': 0.3333, 'y': -1}, 'i': {'x': 0.6667, 'y': 1}},"
	                   " {'t': 4, 's': 1}]}}",
	                   "{'nm': 'Ball', 'ip': 0, 'op': 99, 'ks': {'p': ([1, 2])}}"),
	      "1 2 100, 1 2 0, 1 2 100, 1 2 100, 1 2 100");
}
