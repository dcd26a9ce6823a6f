/* What the scene's evaluator knows: what a track depends on, whether it is still, where it jumps.
 */
#include "made_up.h"

#define TWO_USES "{'nm': 'One', 'ty': 0, 'refId': 'c'}, {'nm': 'Two', 'ty': 0, 'refId': 'c'}"
#define DAMAGED "{'k': 'x'}"

static const Track *track_at(const char *path)
{
	for (size_t t = 0; t < sources.items[0]->track_count; t++)
		if (strcmp(track_label(&test_pool, sources.items[0]->tracks[t]), path) == 0)
			return sources.items[0]->tracks[t];
	ck_abort_msg("no track %s among %s", path, track_text());
	return NULL;
}

static bool is_still(const char *path, const char *input)
{
	ck_assert_msg(READ("", input), "%s", messages());
	return track_is_still(evaluator_new(&test_pool, EXPRESSIONS_RUN), track_at(path));
}

/* For the first channel, a J for each step that jumps. */
static const char *jumps(const char *options, const char *input)
{
	Buffer text = {.pool = &test_pool};
	ck_assert_msg(BAKE(options, input), "%s", messages());
	for (size_t n = 0; n < played_steps(); n++)
		buffer_put(&text, move_jumps(table.motion.moves, 0, n) ? 'J' : '.');
	return buffer_text(&text);
}

TEST(hold_and_unwrap_touch_only_their_own_channel)
{
	const char *twice = with_precomp(TWO_USES, "{'nm': 'Dot', 'ks': {'r': (0 to 320)}}");
	GIVES("-s One/Dot/Rotation -s Two/Dot/Rotation --hold One/Dot/Rotation", twice,
	      "0 0, 0 80, 0 160, 0 240, 320 320");
	GIVES("-s One/Dot/Rotation -s Two/Dot/Rotation --unwrap Two/Dot/Rotation", twice,
	      "0 0, 80 -10, 160 -20, 240 -30, 320 -40");
	GIVES("-s One/Dot/Rotation -s One/Dot/World~Rotation --hold One/Dot/Rotation", twice,
	      "0 0, 0 80, 0 160, 0 240, 320 320");
	GIVES("-s One/Dot/Rotation -s One/Dot/World~Rotation --unwrap World~Rotation", twice,
	      "0 0, 80 -10, 160 -20, 240 -30, 320 -40");
}

TEST(a_hold_does_not_reach_a_layer_that_shares_a_slot)
{
	GIVES("-s A/Rotation -s B/Rotation --hold A/Rotation",
	      animation("{'nm': 'A', 'ks': {'r': {'sid': 'spin'}}},"
	                "{'nm': 'B', 'ks': {'r': {'sid': 'spin'}}}",
	                ", 'slots': {'spin': {'p': (0 to 8)}}"),
	      "0 0, 0 2, 0 4, 0 6, 8 8");
}

TEST(each_axis_of_a_point_can_be_held_alone)
{
	const char *point = BALL("'p': ([0, 4] to [8, 0])");
	const char *split = BALL("'p': {'s': true, 'x': (0 to 8), 'y': (4 to 0)}");
	GIVES("--hold position:y", point, "0 4, 2 4, 4 4, 6 4, 8 0");
	GIVES("--hold position:y", split, "0 4, 2 4, 4 4, 6 4, 8 0");
	GIVES("--hold position", split, "0 4, 0 4, 0 4, 0 4, 8 0");
}

TEST(only_a_propertys_own_range_stops_a_loop)
{
#define CLIMBS "{'x': 'loopOut(`offset`)', 'k': [{'t': 0, 's': 0}, {'t': 1, 's': 60}]}"
	GIVES("-s Shadow/Opacity",
	      animation("{'ef': [{'nm': 'Shadow', 'ef': [{'ty': 0, 'nm': 'Opacity', 'v': " CLIMBS
	                "}]}]}",
	                ""),
	      "0, 60, 120, 180, 240");
	GIVES("", BALL("'o': " CLIMBS), "0, 60, 100, 100, 100");
	GIVES("-s Fill~1/Opacity", animation("{'shapes': [{'ty': 'fl', 'o': " CLIMBS "}]}", ""),
	      "0, 60, 100, 100, 100");
}

TEST(a_world_track_depends_only_on_what_moves_it)
{
	GIVES("-s World~Position", BALL("'p': ([1, 2] to [5, 2]), 'r': " DAMAGED ", 'a': " DAMAGED),
	      "1 2, 2 2, 3 2, 4 2, 5 2");
	GIVES("-s World~Scale", BALL("'s': ([1, 2] to [5, 2]), 'r': " DAMAGED),
	      "1 2, 2 2, 3 2, 4 2, 5 2");
	const char *child =
	    animation("{'nm': 'Ball', 'parent': 1, 'ks': {'s': " DAMAGED "}},"
	              "{'nm': 'Arm', 'ind': 1, 'ks': {'r': (0 to 8), 'a': " DAMAGED "}}",
	              "");
	GIVES("-s Ball/World~Rotation", child, "0, 2, 4, 6, 8");
	REFUSES("-s Ball/World~Position", child, "Anchor Point of layer 'Arm'");
	REFUSES("-s Ball/World~Scale", child, "Scale of layer 'Ball'");
}

TEST(a_track_is_still_if_all_that_it_depends_on_is)
{
	const char *family = animation("{'nm': 'Ball', 'parent': 1, 'ks': {'r': (0 to 9)}},"
	                               "{'nm': 'Arm', 'ind': 1, 'ks': {'a': ([0, 0] to [4, 0])}}",
	                               "");
	ck_assert(!is_still("Ball/World Position", family));
	ck_assert(!is_still("Ball/World Rotation", family));
	ck_assert(is_still("Ball/Position", family));
	ck_assert(is_still("Arm/World Position", family));
	ck_assert(is_still("Arm/World Rotation", family));
	ck_assert(!is_still("Ball/Rotation", BALL("'r': " DAMAGED)));
	ck_assert(!is_still("Ball/World Rotation", BALL("'r': " DAMAGED)));
	ck_assert(is_still(
	    "Box/Dot/World Position",
	    with_precomp("{'nm': 'Box', 'ty': 0, 'refId': 'c', 'tm': (0 to 1)}", "{'nm': 'Dot'}")));
}

static bool dot_is_steady(const char *precomp, const char *dot)
{
	char outer[200], inner[200];
	snprintf(outer, sizeof outer, "{'nm': 'Box', 'ty': 0, 'refId': 'c', %s}", precomp);
	snprintf(inner, sizeof inner, "{'nm': 'Dot', %s}", dot);
	return is_still("Box/Dot/World Opacity", with_precomp(outer, inner));
}

TEST(a_layer_that_comes_or_goes_in_its_precomps_time_is_not_still)
{
	ck_assert(dot_is_steady("'st': 0", "'ip': 0, 'op': 4"));
	ck_assert(!dot_is_steady("'st': 2", "'ip': 0, 'op': 4"));
	ck_assert(dot_is_steady("'st': -3", "'ip': 3, 'op': 7"));
	ck_assert(!dot_is_steady("'sr': 0.5", "'ip': 0, 'op': 4"));
	ck_assert(dot_is_steady("'sr': 2", "'ip': 0, 'op': 2"));
	ck_assert(!dot_is_steady("'ip': 1", "'ip': 0, 'op': 4"));
	ck_assert(!dot_is_steady("'tm': (0 to 0.9)", "'ip': 0, 'op': 8"));
	ck_assert(dot_is_steady("'tm': (0.5 to 0.7)", "'ip': 5, 'op': 8"));
	ck_assert(!dot_is_steady("'tm': (0.5 to 0.8)", "'ip': 5, 'op': 8"));
}

TEST(a_layer_that_never_shows_is_still)
{
	ck_assert(dot_is_steady("'st': 5", "'ip': 0, 'op': 4, 'ks': {'o': (0 to 9)}"));
	ck_assert(dot_is_steady("'st': -4", "'ip': 0, 'op': 4"));
	ck_assert(dot_is_steady("'hd': true", "'ip': 2"));
	ck_assert(dot_is_steady("'op': 1", "'ip': 2"));
	ck_assert(dot_is_steady("'ip': 3", "'op': 2"));
}

#define COUNTER(loop) "{'x': '" loop "', 'k': [{'t': 0, 's': 0, 'h': 1}, {'t': 1, 's': 30}]}"
#define COPIED(rows, loop) \
	TOP ROTATION rows "\nExpression Data\n" loop "\nEnd of Expression Data\n" END

TEST(a_loop_over_hold_keys_jumps_in_every_lap)
{
	ck_assert_str_eq(jumps("", BALL("'r': " COUNTER("loopOut(`offset`)"))), "JJJJ");
	ck_assert_str_eq(jumps("--fps 20", BALL("'r': " COUNTER("loopOut(`offset`)"))), ".J.J.J.J");
	ck_assert_str_eq(jumps("--range=-3:1", BALL("'r': " COUNTER("loopIn(`offset`)"))), "JJJJ");
	ck_assert_str_eq(
	    jumps("--range 0:8 --fps 15 --ease hold", COPIED("\t0\t0\n\t2\t9\n", "loopOut('offset')")),
	    "JJJJ");
}

TEST(a_loop_jumps_where_it_starts_again_or_passes_a_hold)
{
#define UP_AND_HOLD(loop) \
	BALL("'r': {'x': '" loop "', 'k': [{'t': 0, 's': 0}, {'t': 2, 's': 4, 'h': 1}, {'t': 3, 's': " \
	     "9}, {'t': 5, 's': 7}]}")
	ck_assert_str_eq(jumps("--range 0:14", UP_AND_HOLD("loopOut(`pingpong`)")), "..J....J....J.");
	ck_assert_str_eq(jumps("--range 0:14", UP_AND_HOLD("loopOut(`cycle`)")), "..J..J.J.J..J.");
	ck_assert_str_eq(jumps("--range 0:14", UP_AND_HOLD("loopOut(`continue`)")), "..J...........");
	ck_assert_str_eq(jumps("--range 0:8 --ease linear", COPIED("\t0\t0\n\t3\t9\n", "loopOut()")),
	                 "...J.J..");
	ck_assert_str_eq(jumps("--range 0:12 --ease hold",
	                       COPIED("\t0\t0\n\t2\t9\n\t5\t9\n", "loopOut('pingpong')")),
	                 ".J......J..J");
}

TEST(a_move_that_starts_late_has_the_turn_of_the_way_there)
{
	/* Auto-orient goes round a square twice, and only a turn that is carried along passes 180. */
	const char *laps =
	    BALL("'p': (0: [0, 0]; 2: [9, 0]; 4: [9, 9]; 6: [0, 9]; 8: [0, 0]; 10: [9, 0];"
	         "12: [9, 9]; 14: [0, 9]; 16: [0, 0])}, 'ao': 1, 'ef': {");
	GIVES("-s World~Rotation --range a=13:15 --range b=5:7 --range c=9:11", laps,
	      "540, 540, 630; 180, 180, 270; 360, 360, 450");
}

TEST(a_precomp_keeps_its_keys_in_its_own_frames)
{
	begin_project(25);
	AEP_COMPOSITION(.id = 2, .name = "Inner", .fps = 25);
	AEP_LAYER("Dot");
	AEP_ROTATION(AEP_KEYS({0.08, {0}}, {0.28, {6}}));
	AEP_COMPOSITION(.id = 1, .name = "Main");
	AEP_LAYER("Box", .source = 2, .start = 0.02);
	PROJECT_GIVES("-s Dot/Rotation --range keys", "0, 3, 6");
	Range keys = property_extent(track_at("Box/Dot/Rotation")->property);
	ASSERT_EQUAL(keys.low, 2);
	ASSERT_EQUAL(keys.high, 7);
}

TEST(equal_corners_give_equal_headings_however_they_round)
{
	ck_assert(BAKE("--source-fps 30 --heading", "frame,x,y\n0,100,0\n7,200,100\n14,100,200\n"
	                                            "21,0,100\n28,100,0\n35,200,100\n"));
	for (size_t corner = 1; corner <= 4; corner++)
		ASSERT_NEAR(played(7 * corner, 2), 90 * corner, 1e-4);
}

TEST(a_point_that_goes_to_and_fro_does_not_wind_up)
{
	ck_assert(BAKE("--source-fps 30 --heading",
	               "frame,x,y\n0,0.1,0.7\n7,10.2,30.3\n10,0.1,0.7\n"
	               "21,10.2,30.3\n34,0.1,0.7\n37,10.2,30.3\n44,0.1,0.7\n"));
	static const size_t frames[] = {3, 8, 15, 25, 35, 40};
	double out = atan2(29.6, 10.1) * 45 / atan(1);
	for (size_t leg = 0; leg < COUNT_OF(frames); leg++)
		ASSERT_NEAR(played(frames[leg], 2), leg % 2 ? out - 180 : out, 1e-4);
}

TEST(a_rig_says_that_it_has_no_z)
{
	const char *box = animation("{'ty': 1, 'sw': 9, 'sh': 9, 'ks': {'r': (0 to 8)}}", "");
	ck_assert(BAKE("-W --layers --offset 1,2,3", box) && strstr(messages(), "--offset"));
	ck_assert(BAKE("-W --layers --scale 1,2,3", box) && strstr(messages(), "--scale"));
	ck_assert(BAKE("-W --layers --offset 1,2 --scale 2,3", box) && !*messages());
}
