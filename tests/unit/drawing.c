/* What a shape layer draws: its bounds for sourceRectAtTime, and its outlines in the preview. */
#include "said.h"

#include <stdio.h>

#define FILL "{'ty': 'fl', 'c': ([1, 0.2, 0])}"
#define STROKE "{'ty': 'st', 'c': ([0, 0, 1]), 'w': (4), 'lc': 2, 'lj': 3}"
#define BOX "{'ty': 'rc', 's': ([80, 40]), 'p': ([10, -5])}"

static const char *measuring(const char *arguments, const char *layer)
{
	static char layers[2000];
	snprintf(layers, sizeof layers,
	         "{'nm': 'Ball', 'ks': {'p': {'k': [0, 0], 'x': 'r = layer(2).sourceRectAtTime(%s); "
	         "[r.left, r.top]'},"
	         " 'a': {'k': [0, 0], 'x': 'r = layer(2).sourceRectAtTime(%s); [r.width, "
	         "r.height]'}}}, {'nm': 'Art', %s}",
	         arguments, arguments, layer);
	return animation(layers, "");
}

#define SHAPES(items) "'ty': 4, 'ks': {'p': ([500, 9]), 'r': (20)}, 'shapes': [" items "]"
#define CORNER_AND_SIZE "-s ball/position -s ball/anchor~point"

static void expect_rect(const char *arguments, const char *layer, const double *rect)
{
	BAKES(CORNER_AND_SIZE, measuring(arguments, layer));
	for (size_t c = 0; c < 4; c++)
		ASSERT_NEAR(played(0, c), rect[c], 1e-3);
}

#define RECT(arguments, layer, ...) \
	(mark_point(), expect_rect(arguments, layer, (double[]){__VA_ARGS__}))

TEST(a_layer_with_a_source_has_its_size_and_text_is_refused)
{
	RECT("", "'ty': 1, 'sw': 8, 'sh': 6", 0, 0, 8, 6);
	RECT("", "'ty': 3", 0, 0, 100, 100);
	REFUSES(CORNER_AND_SIZE, measuring("", "'ty': 5"), "the text of layer 'Art'");
}

TEST(only_what_is_painted_counts)
{
	RECT("", SHAPES(BOX "," FILL), -30, -25, 80, 40);
	RECT("", SHAPES(FILL "," BOX), 0, 0, 0, 0);
	RECT("", SHAPES(BOX ", {'ty': 'fl', 'hd': true}"), 0, 0, 0, 0);
	RECT("", SHAPES(BOX ", {'ty': 'gr', 'it': [{'ty': 'el', 's': ([6, 2])}," FILL "]}"), -3, -1, 6,
	     2);
	RECT("", SHAPES("{'ty': 'gr', 'it': [" BOX "]}, {'ty': 'tm'}, {'ty': 'gf'}"), -30, -25, 80, 40);
	REFUSES(CORNER_AND_SIZE, measuring("", SHAPES(BOX ", {'ty': 'zz'}," FILL)), "'Zig Zag 1'");
}

TEST(bounds_pass_through_groups_and_may_take_in_a_stroke)
{
#define TURNED \
	SHAPES("{'ty': 'gr', 'it': [{'ty': 'gr', 'it': [" BOX "," STROKE \
	       ", {'ty': 'tr', 's': ([150, 100])}]}," \
	       "{'ty': 'tr', 'p': ([1, 2]), 'r': (90)}]}")
	RECT("time, false", TURNED, -14, -43, 40, 120);
	NEVER_SAID("stroke");
	RECT("time, true", TURNED, -16, -46, 44, 126);
	SAID("half its width");
}

TEST(a_curve_counts_by_its_extremes)
{
	RECT("",
	     SHAPES("{'ty': 'sh', 'ks': {'k': {'v': [[0, 0], [30, 0]], 'i': [[0, 0], [-10, 12]], 'o': "
	            "[[10, 12], [0, 0]]}}}," FILL),
	     0, 0, 30, 9);
	/* This y is 36 u (1 - u) (1 - 2 u), whose extremes are 2 sqrt 3 each way. */
	RECT("",
	     SHAPES("{'ty': 'sh', 'ks': {'k': {'v': [[0, 0], [30, 0]], 'i': [[0, 0], [-10, -12]], 'o': "
	            "[[10, 12], [0, 0]]}}}," FILL),
	     0, -2 * sqrt(3), 30, 4 * sqrt(3));
	/* A square with round corners, on its corner, reaches 3 sqrt 2 + 2. */
	double reach = 3 * sqrt(2) + 2;
	RECT("",
	     SHAPES("{'ty': 'gr', 'it': [{'ty': 'rc', 's': ([10, 10]), 'r': (2)}, {'ty': 'tr', 'r': "
	            "(45)}]}," FILL),
	     -reach, -reach, 2 * reach, 2 * reach);
}

TEST(a_star_has_inner_points_and_a_polygon_has_none)
{
#define STAR(more) \
	SHAPES("{'ty': 'sr', 'pt': (3), 'or': (10), 'ir': (8), 'p': ([1, 2])" more "}," FILL)
	RECT("", STAR(""), 1 - 5 * sqrt(3), -8, 10 * sqrt(3), 18);
	RECT("", STAR(", 'sy': 2"), 1 - 5 * sqrt(3), -8, 10 * sqrt(3), 15);
	RECT("", STAR(", 'sy': 2, 'r': (90)"), -4, 2 - 5 * sqrt(3), 15, 10 * sqrt(3));
}

TEST(bounds_follow_the_time)
{
#define GROWING SHAPES("{'ty': 'el', 's': ([0, 2] to [8, 2])}," FILL)
	GIVES("-s ball/anchor~point:x", measuring("", GROWING), "0, 2, 4, 6, 8");
	GIVES("-s ball/anchor~point:x", measuring("0.4 - time", GROWING), "8, 6, 4, 2, 0");
	NOTES("-s ball/anchor~point:x", measuring("time", "'st': 1," GROWING), "0, 2, 4, 6, 8",
	      "not the layer's");
}

static const char *preview(const char *layers)
{
	BAKES("--layers", animation(layers, ""));
	return written("svg");
}

TEST(the_preview_paints_from_the_back_as_on_the_first_frame_that_shows)
{
	const char *svg =
	    preview("{'ty': 4, 'ip': 2, 'ks': {'r': (0 to 9)}, 'shapes': [{'ty': 'gr', 'it': ["
	            "{'ty': 'sh', 'ks': {'k': [{'t': 0, 's': [{'v': [[0, 0], [3, 1]], 'o': [[1, 2]]}]},"
	            "{'t': 4, 's': [{'v': [[4, 0], [3, 1]], 'o': [[1, 2]]}]}]}}," STROKE ","
	            "{'ty': 'tr', 's': ([200, 200]), 'o': (50)}]}, {'ty': 'fl', 'r': 2, 'c': ([1, 0.2, "
	            "0]), 'o': (25)}]}");
	HAS(svg, "<g id=\"shape0\"><path style=\"fill:#ff3300;fill-rule:evenodd;opacity:0.25\" d=\"M4 "
	         "0C6 4 6 2 6 2\"/>"
	         "<path "
	         "style=\"stroke:#0000ff;stroke-width:8;stroke-linecap:round;stroke-linejoin:bevel;"
	         "opacity:0.5\" d=");
	HAS(svg, "<use href=\"#shape0\"/>");
}

TEST(the_preview_shares_a_shape_and_shows_one_that_is_white)
{
#define WHITE \
	"{'ty': 4, 'ks': {'r': (0 to 9)}, 'shapes': [{'ty': 'rc', 'd': 3, 's': ([4, 2])}, {'ty': " \
	"'fl', 'c': ([1, 1, 1])}]}"
	const char *svg = preview(WHITE "," WHITE);
	HAS(svg, "fill:#ffffff\" d=\"M-2 -1C");
	HAS(svg, "Z\"/><path vector-effect");
	LACKS(svg, "shape1");
}

TEST(a_project_leaves_out_the_usual_numbers_of_its_shapes)
{
	begin_ball();
	AEP_POSITION(.expression = "var r = sourceRectAtTime(); [r.top, r.height + time * 10]");
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Shape - Star", NULL);
	AEP_PROPERTY("Vector Star Type", .value = {2});
	AEP_PROPERTY("Vector Star Points", .value = {3});
	AEP_PROPERTY("Vector Star Inner Radius", .value = {90});
	aep_end_group();
	aep_group("Vector Graphic - Fill", NULL);
	PROJECT_GIVES("-s ball/position", "-100 150, -100 151, -100 152, -100 153, -100 154");
	ck_assert(bake_project("--layers"));
	HAS(written("svg"), "fill:#ff0000");
}
