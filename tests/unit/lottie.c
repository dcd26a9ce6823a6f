#include "made_up.h"

#define SLIDER "{'nm': 'Ball', 'ks': {'r': (0: [0]; 100: [100])}}"
#define INSIDE(precomp) with_precomp("{'nm': 'Scene', 'ty': 0, 'refId': 'c', " precomp "}", SLIDER)

TEST(old_and_new_keys_holds_and_twins)
{
	GIVES("", BALL("'r': {'k': [{'t': 0, 's': [0], 'e': [8]}, {'t': 4}]}"), "0, 2, 4, 6, 8");
	GIVES(
	    "",
	    BALL(
	        "'r': {'k': [{'t': 0, 's': 1, 'h': 1}, {'t': 2.000001, 's': 5, 'h': true}, {'t': 3}]}"),
	    "1, 1, 5, 5, 5");
	GIVES("", BALL("'r': (0: 0; 2: 2; 2: 9; 3: 7)"), "0, 1, 9, 7, 7");
}

/* With x at thirds the curve's parameter is the time, so y(1/2) = 3 (y1 + y2) / 8 + 1 / 8. */
TEST(each_axis_has_its_own_easing_and_may_overshoot)
{
	ck_assert(
	    BAKE("", BALL("'s': {'k': [{'t': 0, 's': [0, 0], 'o': {'x': 0.3333333333, 'y': [0, 2]}, "
	                  "'i': {'x': [0.6666666667], 'y': [0, 2]}},"
	                  "{'t': 4, 's': [80, 80]}]}")));
	ASSERT_NEAR(played(2, 0), 10, 1e-5);
	ASSERT_NEAR(played(2, 1), 130, 1e-5);
}

TEST(a_path_is_travelled_by_its_length)
{
	GIVES("",
	      BALL("'p': {'k': [{'t': 0, 's': [0, 0], 'to': [90, 0], 'ti': [-1, 0]},"
	           "{'t': 4, 's': [100, 0]}]}"),
	      "0 0, 25 0, 50 0, 75 0, 100 0");
}

TEST(split_position_and_slots)
{
	GIVES("", BALL("'p': {'s': true, 'x': (0 to 4), 'y': (7)}"), "0 7, 1 7, 2 7, 3 7, 4 7");
	GIVES(
	    "",
	    animation("{'ks': {'r': {'k': 9, 'sid': 'spin'}}}", ", 'slots': {'spin': {'p': (0 to 8)}}"),
	    "0, 2, 4, 6, 8");
}

#define SLOTTED(own, slot) \
	animation("{'ks': {'r': {'sid': 's', " own "}}}", ", 'slots': {'s': {'p': {" slot "}}}")

TEST(a_slot_replaces_only_what_it_holds)
{
	GIVES("", SLOTTED("'k': 3, 'x': 'value + time * 10'", "'k': 20"), "20, 21, 22, 23, 24");
	GIVES("", SLOTTED("'k': 3", "'x': 'value + time * 10'"), "3, 4, 5, 6, 7");
	GIVES("", SLOTTED("'k': 3, 'x': 'time'", "'x': 'value + time * 20'"), "3, 5, 7, 9, 11");
	GIVES("", SLOTTED("'k': 3, 'x': 'time'", "'k': 1, 'x': 'value + time * 20'"), "1, 3, 5, 7, 9");
	GIVES("", SLOTTED("'k': 3, 'x': 'value + time * 10'", "'a': 0"), "3, 4, 5, 6, 7");
}

TEST(a_precomp_has_its_own_time_and_a_layer_does_not)
{
	GIVES("", INSIDE("'st': -2, 'sr': 0.5"), "4, 6, 8, 10, 12");
	GIVES("", INSIDE("'st': 9, 'tm': (2 to 0)"), "20, 15, 10, 5, 0");
	GIVES("", animation("{'st': 2, 'sr': 3, 'ks': {'r': (0 to 4)}}", ""), "0, 1, 2, 3, 4");
}

TEST(world_position_goes_through_anchor_scale_skew_and_rotation)
{
#define CHILD "{'nm': 'Ball', 'parent': 7, 'ks': {'p': ([3, 1]), 'r': (10)}},"
	GIVES("-s ball/world~position",
	      animation(CHILD "{'ind': 7, 'ks': {'a': ([1, 1]), 's': ([200, 100]), 'p': ([10, 20]),"
	                      " 'r': (0 to 360)}}",
	                ""),
	      "14 20, 10 24, 6 20, 10 16, 14 20");
	GIVES("-s ball/world~position --range 3:",
	      animation(CHILD "{'ind': 7, 'ks': {'sk': (3: 0; 4: 45)}}", ""), "3 1, 2 1");
}

TEST(a_mirrored_parent_turns_its_child_the_other_way)
{
	GIVES("-s ball/world~rotation -s ball/world~scale --range 3:",
	      animation(CHILD "{'ind': 7, 'ks': {'s': ([-50, 50]), 'r': (0 to 1600)}}", ""),
	      "1190 -50 50, 1590 -50 50");
}

TEST(auto_orient_keeps_turning_past_half_a_turn)
{
	GIVES(
	    "-s world~rotation",
	    animation("{'ao': 1, 'ks': {'p': (0: [0, 0]; 1: [1, 0]; 2: [1, 1]; 3: [0, 1]; 4: [0, 0])}}",
	              ""),
	    "0, 0, 90, 180, 270");
}

TEST(world_opacity_is_zero_outside_the_layer_but_not_on_the_closing_sample)
{
	GIVES("-s ball/world~opacity",
	      animation("{'nm': 'Ball', 'ip': 1, 'op': 4, 'ks': {'o': (80)}}", ""),
	      "0, 80, 80, 80, 80");
	GIVES("-s ball/world~opacity", INSIDE("'op': 3, 'ks': {'o': (50)}"), "50, 50, 50, 0, 0");
}

TEST(an_expression_is_refused_only_where_it_matters)
{
#define UNRUNNABLE "{'nm': 'Arm', 'ind': 7, 'ks': {'r': {'k': 0, 'x': 'Date()'}}}"
#define FOLLOWER "{'nm': 'Ball', 'parent': 7, 'ks': {'p': ([0, 0] to [4, 0])}},"
	REFUSES("-s ball/world~position", animation(FOLLOWER UNRUNNABLE, ""),
	        "Rotation of layer 'Arm'");
	GIVES("-s ball/position:x", animation(FOLLOWER UNRUNNABLE, ""), "0, 1, 2, 3, 4");
	GIVES("-s ball/world~position:x --ignore-expressions", animation(FOLLOWER UNRUNNABLE, ""),
	      "0, 1, 2, 3, 4");
	REFUSES("-s ball/rotation", INSIDE("'tm': {'k': 0, 'x': 'Date()'}"),
	        "Time Remap of layer 'Scene'");
}

TEST(a_marker_lasts_for_its_duration_or_to_the_next)
{
	GIVES("--markers",
	      with_markers(SLIDER,
	                   "{'cm': 'c', 'tm': 3}, {'cm': 'a', 'tm': 0}, {'cm': 'a', 'tm': 2, 'dr': 2}"),
	      "3, 4; 0, 1, 2; 2, 3, 4");
	ck_assert_str_eq(table.motion.moves[2].name, "a_2");
	REFUSES("--markers", animation(SLIDER, ""), "no composition markers");
}

TEST(broken_json_gets_its_line_column_and_cause)
{
	REFUSES("", "{\n \"fr\": oops}", "in:2:8: error");
	REFUSES("", "{\"layers\": [", "cut short");
	REFUSES("", "{} {}", "text follows");
	REFUSES("", "{\"a\": 1,}", "broken here");
	REFUSES("", "// mine\n{}", "no comments");
	REFUSES("", "{\"layers\": []}", "'fr'");
}

TEST(mistyped_members_and_circles_are_errors)
{
	REFUSES("", BALL("'p': {'k': 'left'}"), "Position of layer 'Ball' is damaged");
	REFUSES("", BALL("'r': (4: 0; 0: 1)"), "key 2");
	REFUSES("", BALL("'r': (0: 1e999; 1: 1)"), "key 1");
	REFUSES("", animation("{'ip': '0'}", ""), "'ip' of layer 'Layer 1'");
	REFUSES("",
	        animation("{'ind': 1, 'parent': 2},"
	                  "{'ind': 2, 'parent': 3},"
	                  "{'ind': 3, 'parent': 2}",
	                  ""),
	        "circle of parents");
	REFUSES("", with_precomp("{'ty': 0, 'refId': 'c'}", "{'ty': 0, 'refId': 'c'}"),
	        "circle of precomps");
}

static const char *nest(int depth, int copies)
{
	static char assets[30000];
	size_t size = (size_t)sprintf(assets, ", 'assets': [");
	for (int level = 1; level < depth; level++) {
		size += (size_t)sprintf(assets + size, "{'id': %d, 'layers': [", level);
		for (int i = 0; i < copies; i++)
			size +=
			    (size_t)sprintf(assets + size, "%s{'ty': 0, 'refId': %d}", i ? "," : "", level + 1);
		size += (size_t)sprintf(assets + size, "]},");
	}
	sprintf(assets + size, "{'id': %d, 'layers': [" SLIDER "]}]", depth);
	return animation("{'ty': 0, 'refId': 1}", assets);
}

TEST(precomps_may_nest_64_deep_and_may_not_multiply)
{
	GIVES("-s ball/world~rotation", nest(64, 1), "0, 1, 2, 3, 4");
	REFUSES("", nest(65, 1), "limit of 64");
	REFUSES("", nest(40, 3), "limit of 1000000");
}

/* The keys at 0 and 4 show at 1 + 0 / 2 and 1 + 4 / 2. */
TEST(keys_are_marked_where_their_precomp_shows_them)
{
	GIVES("",
	      with_precomp("{'ty': 0, 'refId': 'c', 'st': 1, 'sr': 0.5}", "{'ks': {'r': (0 to 8)}}"),
	      "0, 0, 4, 8, 8");
	ASSERT_EQUAL(table.motion.moves[0].keys[0].count, 2);
	ASSERT_EQUAL(table.motion.moves[0].keys[0].steps[0], 1);
	ASSERT_EQUAL(table.motion.moves[0].keys[0].steps[1], 3);
}

TEST(a_time_remap_picks_the_same_frames_at_another_source_rate)
{
	GIVES("--source-fps 20", INSIDE("'tm': (2 to 0)"), "20, 15, 10, 5, 0");
}

/* A skew of 45 degrees takes (x, y) to (x - y, y), to (x, y + x) when its axis is at 90, and to
 * ((x - y) / 2, (x + 3 y) / 2) when it is at 45. */
TEST(a_skew_leans_along_its_axis)
{
	GIVES("-s ball/world~position --range 0:2",
	      animation(CHILD "{'ind': 7, 'ks': {'sk': (45), 'sa': (0 to 180)}}", ""), "2 1, 1 3, 3 4");
}

TEST(a_parent_mirrored_twice_keeps_the_direction_of_a_fast_spin)
{
	GIVES("-s ball/world~rotation",
	      animation("{'ind': 7, 'ks': {'s': ([-100, -100])}},"
	                "{'nm': 'Ball', 'parent': 7, 'ks': {'r': (0 to 1600)}}",
	                ""),
	      "0, 400, 800, 1200, 1600");
}

TEST(a_parent_mirrored_once_reverses_a_fast_spin)
{
	GIVES("-s ball/world~rotation",
	      animation("{'ind': 7, 'ks': {'s': ([100, -100]), 'r': (30)}},"
	                "{'nm': 'Ball', 'parent': 7, 'ks': {'r': (0 to 1600)}}",
	                ""),
	      "30, -370, -770, -1170, -1570");
}

TEST(a_hidden_layer_or_precomp_has_no_opacity_but_its_child_does)
{
#define SHOWN "-s ball/world~opacity -s ball/rotation --range 3:"
	GIVES(SHOWN, animation("{'nm': 'Ball', 'hd': true, 'ks': {'r': (0 to 4)}}", ""), "0 3, 0 4");
	GIVES(SHOWN, INSIDE("'hd': true"), "0 3, 0 4");
	GIVES(SHOWN,
	      animation("{'ind': 7, 'hd': true},"
	                "{'nm': 'Ball', 'parent': 7, 'ks': {'r': (0 to 4)}}",
	                ""),
	      "100 3, 100 4");
}

TEST(an_expression_on_position_affects_world_rotation_only_under_auto_orient)
{
#define ADRIFT "'ks': {'p': {'k': [0, 0], 'x': 'Date()'}, 'r': (0 to 4)}"
	GIVES("-s world~rotation", animation("{" ADRIFT "}", ""), "0, 1, 2, 3, 4");
	REFUSES("-s world~rotation", animation("{'ao': 1," ADRIFT "}", ""), "does not have Date");
}

TEST(an_expression_on_either_axis_of_a_split_position_is_refused)
{
	REFUSES("-s position", BALL("'p': {'s': true, 'x': {'k': 0, 'x': 'Date()'}, 'y': (0)}"),
	        "does not have Date");
	REFUSES("-s position", BALL("'p': {'s': true, 'x': (0), 'y': {'k': 0, 'x': 'Date()'}}"),
	        "does not have Date");
}

TEST(a_marker_past_the_end_holds_its_own_frame)
{
	WARNS("--markers", with_markers(SLIDER, "{'tm': 6}"), "6, 6", "nothing changes");
}

TEST(half_an_emoji_does_not_spoil_the_file)
{
	ck_assert(READ("", animation("{'nm': '\\ud83c\\udf42\\ud83d\\\\ud83d'}", "")));
	ck_assert_ptr_nonnull(strstr(track_text(), "\U0001F342\uFFFD\\ud83d/Position"));
}

TEST(what_an_export_leaves_out_or_a_player_ignores_gets_a_note)
{
	NOTES("",
	      animation("{'ty': 0, 'refId': 'c'}",
	                ", 'assets': [{'id': 'c', 'pfr': 1, 'fr': 5, 'layers': [" SLIDER "]}]"),
	      "0, 1, 2, 3, 4", "its own frame rate");
	GIVES("",
	      animation("{'ty': 0, 'refId': 'c'}",
	                ", 'assets': [{'id': 'c', 'pfr': 1, 'fr': 10, 'layers': [" SLIDER "]}]"),
	      "0, 1, 2, 3, 4");
}

/* At 45 degrees the axes are (2, 1) and (-2, 1), whose angle is 36.9 degrees off square. */
TEST(shear_gets_a_note_only_for_the_tracks_that_lose_it)
{
#define SQUASHED \
	"{'nm': 'Ball', 'parent': 7, 'ks': {'r': (0 to 180)}}, {'ind': 7, 'ks': {'s': ([200, 100])}}"
	NOTES("-s ball/world~rotation --range 0:2", animation(SQUASHED, ""), "0, 26.56505, 90",
	      "by up to 36.9");
	GIVES("-s ball/rotation --range 0:2", animation(SQUASHED, ""), "0, 45, 90");
}

TEST(a_name_that_two_layers_share_gets_a_note)
{
	NOTES("-s ball/rotation", animation(SLIDER "," SLIDER, ""), "0, 1, 2, 3, 4",
	      "the next is 'Ball #2/Rotation'; rename one, or confirm with --select 4");
	GIVES("-s 4", animation(SLIDER "," SLIDER, ""), "0, 1, 2, 3, 4");
	GIVES("-s ball/rotation", animation(SLIDER ", {'nm': 'Ball #2'}", ""), "0, 1, 2, 3, 4");
}

TEST(world_rotation_has_the_same_turn_in_any_range)
{
	WARNS(
	    "-s world~rotation --range 4:",
	    animation("{'ao': 1, 'ks': {'p': (0: [0, 0]; 1: [1, 0]; 2: [1, 1]; 3: [0, 1]; 4: [0, 0])}}",
	              ""),
	    "270, 270", "nothing changes");
}

TEST(missing_layers_are_refused_unless_each_track_is_named)
{
#define HOLLOW(more) "{'ty': 0, 'nm': 'Gone', 'refId': 'c'" more "},"
	DIFFERS("", animation("{'ty': 99}," HOLLOW("") SLIDER, ""), "0, 1, 2, 3, 4", "Split");
	ck_assert(!strstr(messages(), "Gone"));
	DIFFERS("", animation(HOLLOW("") SLIDER, ""), "0, 1, 2, 3, 4", "'Gone'");
	REFUSES("--bones", animation(HOLLOW("") SLIDER, ""), "--force");
	REFUSES("-s b*/rotation", animation(HOLLOW("") SLIDER, ""), "--force");
	NOTES("-s ball/rotation", animation(HOLLOW("") SLIDER, ""), "0, 1, 2, 3, 4", "'Gone'");
	GIVES("", animation(HOLLOW(", 'hd': true") SLIDER, ""), "0, 1, 2, 3, 4");
}
