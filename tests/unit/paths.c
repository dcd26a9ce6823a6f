/* Paths and masks: how they are read, cut and followed, and the tracks of their vertices. */
#include "said.h"

#include <stdio.h>

/* An L, 30 across and then 10 down; and the same 8 further to the right. */
#define ELL "{'v': [[0, 0], [30, 0], [30, 10]], 'c': false}"
#define MOVED_ELL "{'v': [[8, 0], [38, 0], [38, 10]], 'c': false}"
#define SLIDING "'k': [{'t': 0, 's': [" ELL "]}, {'t': 4, 's': [" MOVED_ELL "]}]"

/* The x of this curve is 30 u, and its y is 36 u (1 - u). */
#define ARCH "{'v': [[0, 0], [30, 0]], 'i': [[1, 2], [-10, 12]], 'o': [[10, 12], [3, 4]]}"

#define ROUTE "thisComp.layer(`Line`).content(`Route`).path"

/* The layer Ball, with an expression on its Position, over the layer Line with one path. */
static const char *scene(const char *follower, const char *path)
{
	static char layers[2000];
	snprintf(layers, sizeof layers,
	         "{'nm': 'Ball', 'ks': {'p': {'k': [0, 0], 'x': '%s'}}},"
	         "{'nm': 'Line', 'ty': 4, 'ks': {'p': ([100, 200])},"
	         " 'shapes': [{'ty': 'sh', 'nm': 'Route', 'ks': {%s}}]}",
	         follower, path);
	return animation(layers, "");
}

#define FOLLOWS(script, path, samples) GIVES("-s ball/position", scene(script, path), samples)
#define STOPS(script, path, message) REFUSES("-s ball/position", scene(script, path), message)
#define TRACKS(options, path, samples) GIVES(options, scene("", path), samples)

static void expect_first(const char *script, const char *path, double x, double y, double slack)
{
	BAKES("-s ball/position", scene(script, path));
	ASSERT_NEAR(played(0, 0), x, slack);
	ASSERT_NEAR(played(0, 1), y, slack);
}

TEST(a_place_goes_by_length_and_a_closed_path_has_one_more_segment)
{
	FOLLOWS(ROUTE ".pointOnPath(time * 2.5)", "'k': " ELL, "0 0, 10 0, 20 0, 30 0, 30 10");
	FOLLOWS(ROUTE ".pointOnPath(time * 2.5)", "'k': {'v': [[0, 0], [4, 0], [4, 3]], 'c': true}",
	        "0 0, 3 0, 4 2, 2.4 1.8, 0 0");
	FOLLOWS(ROUTE ".pointOnPath()", SLIDING, "20 0, 22 0, 24 0, 26 0, 28 0");
	FOLLOWS(ROUTE ".pointOnPath(1, 0.4 - time)", SLIDING, "38 10, 36 10, 34 10, 32 10, 30 10");
	NOTES("-s ball/position", scene(ROUTE ".pointOnPath(time * 5)", "'k': " ELL),
	      "0 0, 20 0, 30 10, 30 10, 30 10", "beyond the end of a path");
	expect_first(ROUTE ".pointOnPath(0.5)", "'k': " ARCH, 15, 9, 0.002);
	expect_first(ROUTE ".pointOnPath(0.7)", "'k': {'v': [[3, 4]]}", 3, 4, 0);
}

TEST(a_direction_has_a_length_of_1_and_jumps_at_a_corner)
{
	FOLLOWS(ROUTE ".tangentOnPath(time * 2.4)", "'k': " ELL, "1 0, 1 0, 1 0, 1 0, 0 1");
	ck_assert(move_jumps(table.motion.moves, 0, 3));
	FOLLOWS(ROUTE ".normalOnPath(time * 2.5)", "'k': " ELL, "0 1, 0 1, 0 1, -1 0, -1 0");
	expect_first(ROUTE ".tangentOnPath(0)", "'k': " ARCH, 10 / sqrt(244), 12 / sqrt(244), 1e-5);
	/* With no handle on the vertex, the curve sets off toward the other one. */
	expect_first(ROUTE ".tangentOnPath(0)", "'k': {'v': [[0, 0], [9, 4]], 'i': [[0, 0], [-6, 0]]}",
	             0.6, 0.8, 1e-5);
	expect_first(ROUTE ".tangentOnPath(1)", "'k': {'v': [[0, 0], [3, 4], [3, 4]]}", 0.6, 0.8, 1e-5);
}

TEST(a_script_reads_vertices_and_keys)
{
	expect_first(ROUTE ".points()[1]", "'k': {'v': [[0, 0], [1.04, -2.3]]}", 1.0625, -2.3125, 0);
	expect_first(ROUTE ".inTangents()[0]", "'k': " ARCH, 1, 2, 0);
	expect_first(ROUTE ".outTangents()[1]", "'k': " ARCH, 3, 4, 0);
	expect_first("p = " ROUTE "; [p.isClosed() + p.numKeys, p.points().length]", SLIDING, 2, 3, 0);
	expect_first(ROUTE ".key(2).value.points()[0]", SLIDING, 8, 0, 0);
	expect_first(ROUTE ".valueAtTime(0.1).points()[2]", SLIDING, 32, 10, 0);
	expect_first("p = " ROUTE "; [p.propertyIndex, p.propertyGroup(1).name.length]", SLIDING, 2, 5,
	             0);
	FOLLOWS("layer(2)(`ADBE Root Vectors Group`)(1)(`ADBE Vector Shape`).points()[0]", SLIDING,
	        "0 0, 2 0, 4 0, 6 0, 8 0");
	STOPS(ROUTE, SLIDING, "numbers are needed");
	STOPS(ROUTE ".velocity", SLIDING, "velocity for a path");
	STOPS("position.points()", SLIDING, "points");
}

TEST(a_paths_own_expression_gives_a_path)
{
	TRACKS("-s point~2", "'k': " ELL ", 'x': 'createPath([[0, 0], [time * 10, 7]])'",
	       "0 7, 1 7, 2 7, 3 7, 4 7");
	REFUSES("-s point~3", scene("", "'k': " ELL ", 'x': 'createPath([[0, 0], [time, 7]])'"),
	        "no layer or track");
	TRACKS("-s point~4:y", SLIDING ", 'x': 'p = points(); p.push([0, p[0][0]]); createPath(p)'",
	       "0, 2, 4, 6, 8");
	TRACKS("-s point~1:x", SLIDING ", 'x': 'valueAtTime(time / 2)'", "0, 1, 2, 3, 4");
	TRACKS("-s point~1:x", SLIDING ", 'x': 'thisProperty'", "0, 2, 4, 6, 8");
	TRACKS("-s point~1:x --ignore-expressions", SLIDING ", 'x': '5'", "0, 2, 4, 6, 8");
	REFUSES("-s point~1", scene("", SLIDING ", 'x': '5'"), "a number, where a path is needed");
	REFUSES("-s point~1", scene("", SLIDING ", 'x': 'createPath([[0, 0]], [[1, 1], [2, 2]])'"),
	        "a tangent for each point");
	REFUSES("-s point~1", scene("", SLIDING ", 'x': 'createPath([[0, 1 / 0]])'"), "an x and a y");
}

TEST(an_open_path_from_create_path_loses_its_loose_tangents)
{
#define MADE(closed) \
	"'k': " ARCH ", 'x': 'createPath(points(), inTangents(), outTangents()" closed ")'"
	expect_first(ROUTE ".inTangents()[0] + " ROUTE ".outTangents()[1]", MADE(", false"), 0, 0, 0);
	expect_first(ROUTE ".inTangents()[1] + " ROUTE ".outTangents()[0]", MADE(", false"), 0, 24, 0);
	expect_first(ROUTE ".inTangents()[0] + " ROUTE ".outTangents()[1]", MADE(""), 4, 6, 0);
	expect_first(ROUTE ".inTangents()[0] + " ROUTE ".outTangents()[1]", MADE(", true"), 4, 6, 0);
}

TEST(a_path_loops)
{
#define SHORT(loop) \
	"'k': [{'t': 0, 's': [" ELL "]}, {'t': 2, 's': [" MOVED_ELL "]}], 'x': '" loop "'"
	TRACKS("-s point~1:x", SHORT("loopOut(`pingpong`)"), "0, 4, 8, 4, 0");
	TRACKS("-s point~1:x", SHORT("loopOut()"), "0, 4, 8, 4, 0");
	ck_assert(move_jumps(table.motion.moves, 0, 3));
	REFUSES("-s point~1", scene("", SHORT("loopOut(`offset`)")), "only by cycle and pingpong");
}

TEST(points_follow_nulls_but_not_in_a_circle)
{
#define FOLLOWER \
	"'k': " ELL ", 'x': 'p = points(); n = thisComp.layer(`Ball`);" \
	"p[1] = fromCompToSurface(n.toComp(n.anchorPoint)); createPath(p, [], [], isClosed())'"
	GIVES("-s point~2", scene("[time * 10, 205]", FOLLOWER), "-100 5, -99 5, -98 5, -97 5, -96 5");
	REFUSES("-s point~2", scene(ROUTE ".points()[1]", FOLLOWER), "in a circle");
	STOPS(ROUTE ".points()[1]", FOLLOWER, "in a circle");
}

TEST(the_key_with_fewer_vertices_is_cut_to_match)
{
	Vertex corners[] = {
	    {{{0, 0}, {1, 2}, {10, 12}}}, {{{30, 0}, {-10, 12}, {0, 0}}}, {{{30, 8}, {0, 0}, {3, 4}}}};
	Path open = {corners, 3, false};
	/* Two segments become five: both are halved, and then the first half is halved again. */
	static const double expected[][6] = {{0, 0, 1, 2, 2.5, 3},   {7.5, 6.75, -2.5, -1.5, 2.5, 1.5},
	                                     {15, 9, -2.5, 0, 5, 0}, {30, 0, -5, 6, 0, 0},
	                                     {30, 4, 0, 0, 0, 0},    {30, 8, 0, 0, 3, 4}};
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		for (int n = 0; n < 6; n++)
			ASSERT_NEAR(path_vertex(&open, 6, i).of[n / 2][n % 2], expected[i][n], 1e-12);
	Path closed = {corners, 3, true};
	ASSERT_NEAR(path_vertex(&closed, 4, 0).of[VERTEX_IN][1], 2, 0);
	ASSERT_NEAR(path_vertex(&closed, 6, 0).of[VERTEX_IN][1], 1, 0);
	ASSERT_NEAR(path_vertex(&closed, 6, 4).of[VERTEX_OUT][1], 2, 0);
}

TEST(tracks_keep_their_count_while_a_script_sees_each_keys_own)
{
#define GROWING(first) "'k': [{'t': 0, 's': [{'v': " first "}]}, {'t': 4, 's': [" ELL "]}]"
	TRACKS("-s point~2", GROWING("[[0, 0], [20, 8]]"), "10 4, 15 3, 20 2, 25 1, 30 0");
	FOLLOWS("[" ROUTE ".points().length, time * 10]", GROWING("[[0, 0], [20, 8]]"),
	        "2 0, 3 1, 3 2, 3 3, 3 4");
	TRACKS("-s point~3", GROWING("[[5, 6]]"), "5 6, 5 6, 5 6, 5 6, 30 10");
	ck_assert(move_jumps(table.motion.moves, 0, 3));
}

TEST(an_expression_may_give_its_most_vertices_late)
{
	TRACKS("-s point~3",
	       "'k': " ELL ", 'x': 'createPath(points().slice(0, time < 0.35 ? 2 : 3), [], [], false)'",
	       "30 0, 30 0, 30 0, 30 0, 30 10");
}

TEST(keys_hold_ease_and_overshoot_in_both_forms)
{
	TRACKS("-s point~1:x", "'k': [{'t': 0, 's': [" ELL "], 'e': [" MOVED_ELL "]}, {'t': 4}]",
	       "0, 2, 4, 6, 8");
	TRACKS("-s point~1:x",
	       "'k': [{'t': 0, 's': [" ELL "]}, {'t': 1, 'h': 1, 's': [" ELL
	       "]}, {'t': 2, 's': [" MOVED_ELL "]}, {'t': 4, 's': [" ELL "]}]",
	       "0, 0, 8, 4, 0");
	ck_assert(move_jumps(table.motion.moves, 0, 1) && !move_jumps(table.motion.moves, 0, 2));
	/* Half way, this ease has come 3 / 8 * (2 + 2) + 1 / 8 of the way. */
	TRACKS("-s point~1:x",
	       "'k': [{'t': 0, 's': [" ELL
	       "], 'o': {'x': 0.25, 'y': 2}, 'i': {'x': 0.75, 'y': 2}}, {'t': 2, 's': [" MOVED_ELL
	       "]}]",
	       "0, 13, 8, 8, 8");
	TRACKS("-s point~1:x --hold point~1", SLIDING, "0, 0, 0, 0, 8");
	TRACKS("-s point~1:x -s point~2:x --hold route", SLIDING, "0 30, 0 30, 0 30, 0 30, 8 38");
	REFUSES("-s point~1", scene("", "'k': {'v': [[0, 'up']]}"), "damaged");
}

TEST(a_lotties_mask_is_a_path)
{
	const char *masked =
	    animation("{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x': 'mask(2).maskPath.points()[0][0] + "
	              "mask.numProperties * mask(`Door`)(1).isClosed()'}},"
	              " 'masksProperties': [{'nm': 'Door', 'cl': true, 'pt': {'k': {'v': [[1, 2]]}}}, "
	              "{'pt': {" SLIDING "}, 'o': (0 to 9)}]}",
	              "");
	GIVES("-s ball/masks/mask~2/point~3", masked, "30 10, 32 10, 34 10, 36 10, 38 10");
	GIVES("-s rotation", masked, "2, 4, 6, 8, 10");
	NOTES("", masked, "2, 4, 6, 8, 10", "opacity or expansion of mask 'Mask 2'");
	STOPS("mask(1).maskPath.points()[0]", SLIDING, "no mask number 1");
}

TEST(a_spec_names_vertices_only_if_it_names_nothing_else)
{
	const char *both =
	    animation("{'nm': 'Point 1', 'ks': {'p': ([0, 0] to [0, 4])}},"
	              "{'nm': 'Line', 'ty': 4, 'shapes': [{'ty': 'sh', 'nm': 'A', 'ks': {" SLIDING
	              "}}, {'ty': 'sh', 'nm': 'B', 'ks': {'k': " ARCH "}},"
	              " {'ty': 'tm', 'nm': 'A', 'e': (0 to 4)}]}",
	              "");
	GIVES("-s point~1", both, "0 0, 0 1, 0 2, 0 3, 0 4");
	GIVES("-s contents/*/*", both, "0, 1, 2, 3, 4");
	GIVES("-s a/end", both, "0, 1, 2, 3, 4");
	BAKES("-s b", both);
	ck_assert_str_eq(channel_text(),
	                 "point_1_x, point_1_y, in_1_x, in_1_y, out_1_x, out_1_y, point_2_x, "
	                 "point_2_y, in_2_x, in_2_y, out_2_x, out_2_y");
	BAKES("-s 21:x", both);
	ASSERT_EQUAL(table.motion.channel_count, 6);
	BAKES("-s */out~2:y", both);
	ck_assert_str_eq(channel_text(), "a_2_out_2_y, b_out_2_y");
	REFUSES("-s out~2", both, "matches 2 paths");
	SAID("A #2/Out 2");
	REFUSES("-s b/point~3", both, "for each vertex");
	REFUSES("-s b/in~1 -s b/in~1:x", both, "selected twice");
}

TEST(the_default_takes_vertices_only_where_nothing_else_moves)
{
	BAKES("", scene("", SLIDING));
	ck_assert_str_eq(channel_text(),
	                 "point_1_x, point_1_y, point_2_x, point_2_y, point_3_x, point_3_y");
	NEVER_SAID("left out");
	NOTES("", scene("[time * 10, 0]", SLIDING), "0 0, 1 0, 2 0, 3 0, 4 0",
	      "the path 'Route' in 'Line'");
}

TEST(paths_that_are_forgotten_come_back_the_same)
{
	/* Each of these takes 1.4 MB, so that the evaluator forgets them on the way. */
	FOLLOWS(ROUTE ".pointOnPath(1) + " ROUTE ".pointOnPath(1, 0.1)",
	        SLIDING ", 'x': 'for (var p = [], i = 0; i < 30000; i++) p.push([i * time, 1]); "
	                "createPath(p, [], [], false)'",
	        "2999.9 2, 5999.8 2, 8999.7 2, 11999.6 2, 14999.5 2");
}

static void begin_path(void)
{
	begin_ball();
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Shape - Group", NULL);
}

TEST(a_projects_path_has_its_tangents_and_its_ease)
{
	begin_path();
	aep_path((AepProperty){"Vector Shape", AEP_KEYS({0, .out = AEP_EASY}, {0.4, .in = AEP_EASY})},
	         (AepOutline[]){{AEP_OUTLINE({1, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12})},
	                        {AEP_OUTLINE({65, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12})}});
	/* An easy ease is 3 u u - 2 u u u. */
	PROJECT_GIVES("-s point~1", "1 2, 11 2, 33 2, 55 2, 65 2");
	ck_assert(bake_project("-s ball/contents/path~1"));
	for (size_t c = 0; c < 12; c++)
		ASSERT_NEAR(played(0, c), (double)c + 1, 1e-5);
}

TEST(a_projects_tangent_is_still_though_its_floats_round_otherwise)
{
	begin_path();
	aep_path((AepProperty){"Vector Shape", AEP_KEYS({0}, {0.4})},
	         (AepOutline[]){{AEP_OUTLINE({0, 0}, {0.3, 7, 0.1, 0.7})},
	                        {AEP_OUTLINE({0, 0}, {50.3, 7, 0.1, 0.7})}});
	ck_assert(bake_project(""));
	ck_assert_str_eq(channel_text(), "point_2_x, point_2_y");
}

TEST(a_speed_of_1_is_a_paths_even_speed)
{
	AepSide even = {AEP_BEZIER, 0.7, {1}};
	begin_path();
	aep_path((AepProperty){"Vector Shape",
	                       AEP_KEYS({0, .out = even}, {0.4, .in = {AEP_BEZIER, 0.1, {1}}})},
	         (AepOutline[]){{AEP_OUTLINE({0, 2}, {7, 8})}, {AEP_OUTLINE({8, 2}, {7, 8})}});
	PROJECT_GIVES("-s point~1:x", "0, 2, 4, 6, 8");
}

static void begin_mask(const char *script)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
	AEP_LAYER("Ball", .source = 9);
	AEP_POSITION(.expression = script);
	aep_end_group();
	aep_group("Mask Parade", NULL);
	aep_group("Mask Atom", NULL);
}

TEST(a_projects_mask_is_in_fractions_of_its_source)
{
	const char *script =
	    "thisLayer('ADBE Mask Parade')(1)('ADBE Mask Shape').pointOnPath(time * 2.5)";
	begin_mask(script);
	aep_path((AepProperty){"Mask Shape"}, &(AepOutline){AEP_OUTLINE({0, 0.5}, {0.5, 0.5}), true});
	PROJECT_GIVES("-s position", "0 30, 10 30, 20 30, 10 30, 0 30");
	begin_mask(script);
	aep_path((AepProperty){"Mask Shape"}, &(AepOutline){AEP_OUTLINE({0, 0.5}, {0.5, 0.5})});
	PROJECT_GIVES("-s position", "0 30, 5 30, 10 30, 15 30, 20 30");
	begin_mask(script);
	PROJECT_GIVES("-s position", "0 0, 0 50, 40 60, 40 10, 0 0");
	begin_mask(script);
	aep_path((AepProperty){"Mask Shape", .is_rotobezier = true},
	         &(AepOutline){AEP_OUTLINE({0, 0}, {1, 1})});
	PROJECT_REFUSES("-s position", "RotoBezier");
}

TEST(paths_that_differ_in_one_way_share_a_message)
{
	AepProperty shape = {"Mask Shape", .is_rotobezier = true};
	AepOutline outline = {AEP_OUTLINE({0, 0}, {1, 1})};
	begin_mask("mask(1).maskPath.points()[0] + mask(2).maskPath.points()[1]");
	aep_path(shape, &outline);
	aep_end_group();
	aep_group("Mask Atom", NULL);
	aep_path(shape, &outline);
	PROJECT_REFUSES("-s position", "(and of 1 more) is a RotoBezier");
}

TEST(a_slot_gives_a_path_and_its_property_keeps_the_expression)
{
	GIVES("-s route/point~1",
	      animation(
	          "{'ty': 4, 'shapes': [{'ty': 'sh', 'nm': 'Route', 'ks': {'sid': 's', 'x': 'value',"
	          " 'k': [{'t': 0, 's': [" ARCH "]}, {'t': 1, 's': [" ELL "]},"
	          " {'t': 2, 's': [" ARCH "]}, {'t': 3, 's': [" ELL "]},"
	          " {'t': 4, 's': [" ARCH "]}, {'t': 5, 's': [" ELL "]},"
	          " {'t': 6, 's': [" ARCH "]}, {'t': 7, 's': [" ELL "]}]}}]}",
	          ", 'slots': {'s': {'p': {" SLIDING "}}}"),
	      "0 0, 2 0, 4 0, 6 0, 8 0");
}
