/* What a rig's preview draws, and how it moves that. */
#include "rigs.h"
#include "write/svg/svg.h"
#include "written.h"

#include <stdlib.h>

static const char *preview(const char *options, const char *layers, const char *more)
{
	ck_assert_msg(BAKE(options, animation(layers, more)), "%s", messages());
	return written("svg");
}

static int count_in(const char *text, const char *part)
{
	int count = 0;
	for (text = strstr(text, part); text; text = strstr(text + 1, part))
		count++;
	return count;
}

TEST(a_layer_moves_by_its_own_fields_inside_its_parents_groups)
{
	const char *svg =
	    preview("--bones",
	            "{'ty': 1, 'nm': 'Top', 'sw': 8, 'sh': 6, 'sc': '#0a80ff', 'parent': 1,"
	            " 'ks': {'a': ([3, 4]), 's': ([200, 50]), 'sk': (-45), 'o': (100 to 20)}},"
	            "{'ty': 1, 'nm': 'Free', 'sw': 8, 'sh': 6, 'sc': '#000000', 'ks': {'p': ([1, 0])}},"
	            "{'ty': 1, 'nm': 'B', 'sw': 8, 'sh': 6, 'sc': '#000000', 'parent': 1},"
	            "{'ty': 1, 'nm': 'A', 'sw': 8, 'sh': 6, 'sc': '#000000', 'parent': 1},"
	            "{'ty': 3, 'nm': 'Hip', 'ind': 1, 'ks': {'p': ([70, 20]), 'r': (0 to 40)}}",
	            "");
	HAS(svg, "<g transform=\"scale(1 0.5)skewX(26.565)scale(2 1)translate(-3 -4)\">\n");
	HAS(svg, "<rect width=\"8\" height=\"6\" fill=\"#0a80ff\"/>");
	HAS(svg, "values=\"1;0.8;0.6;0.4;0.2\"/>");
	HAS(svg, "values=\"70 20\"/><animateTransform attributeName=\"transform\" type=\"rotate\"");
	ASSERT_EQUAL(count_in(svg, "values=\"0;10;20;30;40\" additive=\"sum\"/>"), 2);
	HAS(svg, "</g></g><g transform=\"translate(1 0)\">");
	ASSERT_EQUAL(count_in(svg, "<g "), count_in(svg, "</g>"));
	LACKS(svg, "<title>hip");
	ASSERT_EQUAL(svg_count_drives(&test_pool, table.motion.rig), 3);
}

TEST(a_layer_with_no_picture_is_a_box_with_its_name_upright_and_as_text)
{
	const char *svg = preview("--layers",
	                          "{'ty': 4, 'nm': '<a&b> \xC3\xA9\xEF\xBF\xBF',"
	                          " 'ks': {'a': ([3, 4]), 'r': (90), 's': ([10, 20] to [200, -400])}},"
	                          "{'ty': 2, 'nm': 'Lost', 'refId': 'i'}",
	                          ", 'assets': [{'id': 'i', 'w': 30, 'h': 10, 'p': 'lost.png'}]");
	HAS(svg, ">&#60;a&#38;b&#62; é\uFFFD</text>");
	HAS(svg, "width=\"30\" height=\"10\"/><g transform=\"matrix(");
	HAS(svg, " 15 5)\"><text class=\"name middle\" y=\"3\">Lost<");
	LACKS(svg, "<image");
	double scale =
	    strtod(strstr(svg, "<g transform=\"matrix(") + strlen("<g transform=\"matrix("), NULL);
	HAS(svg, pool_printf(&test_pool, "matrix(0 %.5g %.5g 0 3 4)", 1 / scale / 4, 1 / scale / 2));
}

/* The addresses hold a PNG's or a JPEG's first bytes, or "<svg onload/>". */
TEST(an_embedded_picture_is_known_by_its_content_and_stored_once)
{
	const char *svg = preview(
	    "--layers",
	    "{'ty': 2, 'refId': 'twin'}, {'ty': 2, 'refId': 'jpeg'}, {'ty': 2, 'refId': 'svg'},"
	    "{'ty': 2, 'refId': 'junk'}, {'ty': 2, 'refId': 'png', 'ks': {'r': (0 to 9)}}",
	    ", 'assets': [{'id': 'png', 'w': 30, 'h': 10, 'p': 'data:text/plain;base64,iVBORw0KGgo='},"
	    "{'id': 'twin', 'w': 60, 'h': 5, 'p': 'data:image/png;base64,iVBO Rw0KGgo'},"
	    "{'id': 'jpeg', 'w': 9, 'h': 9, 'p': 'data:image/png;base64,/9j/4AAQSkZJRg=='},"
	    "{'id': 'junk', 'w': 9, 'h': 9, 'p': 'data:image/png;base64,iVBORw0KGgoA<x>'},"
	    "{'id': 'svg', 'w': 9, 'h': 9, 'p': 'data:image/png;base64,PHN2ZyBvbmxvYWQvPg=='}]");
	ASSERT_EQUAL(count_in(svg, "<image"), 2);
	HAS(svg, "id=\"picture1\" width=\"30\" height=\"10\"");
	HAS(svg, "href=\"data:image/png;base64,iVBORw0KGgo=\"");
	HAS(svg, "href=\"data:image/jpeg;base64,/9j/4AAQSkZJRg==\"");
	HAS(svg, "<use href=\"#picture1\"/>");
	HAS(svg, "<use href=\"#picture1\" transform=\"scale(2 0.5)\"/>");
}

/* The values of the animation that follows `start`. */
static const char *values_after(const char *text, const char *start)
{
	text = strstr(text, start);
	ck_assert_msg(text, "there is no %s", start);
	text = strstr(text, "values=\"") + strlen("values=\"");
	return str_copy(&test_pool, text, strcspn(text, "\""));
}

static const char *clip_preview(const char *options, const char *input)
{
	ck_assert_msg(BAKE(options, input), "%s", messages());
	return written("svg");
}

#define TURNS "type=\"rotate\""
#define SCALES "type=\"scale\""
#define FADES "attributeName=\"opacity\""
#define KEYED_SCALE "Transform\tScale\n\tFrame\tX percent\tY percent\tZ percent\t\n"
#define KEYED_OPACITY "Transform\tOpacity\n\tFrame\tpercent\t\n"

TEST(a_point_with_looks_is_a_rectangle_that_turns_scales_and_fades)
{
	const char *keys =
	    TOP POSITION "\t0\t0\t0\t0\n\t2\t8\t6\t0\n\n" ROTATION "\t0\t10\n\t2\t70\n\n" KEYED_SCALE
	                 "\t0\t100\t50\t7\n\t2\t140\t-30\t9\n\n" KEYED_OPACITY "\t0\t90\n\t2\t10\n" END;
	const char *svg = clip_preview("-s Position:xy -s Rotation -s Scale:xyz -s Opacity", keys);
	ck_assert_str_eq(values_after(svg, TURNS), "10;40;70");
	ck_assert_str_eq(values_after(svg, SCALES), "1 0.5;1.2 0.1;1.4 -0.3");
	ck_assert_str_eq(values_after(svg, FADES), "0.9;0.5;0.1");
	ASSERT_EQUAL(count_in(svg, "class=\"sprite\""), 1);
	ASSERT_EQUAL(count_in(svg, "<g ") + count_in(svg, "<g>"), count_in(svg, "</g>"));
	LACKS(svg, "as it plays");

	/* The table's angles are negated, and so is the picture's y, so it looks as it did. */
	svg = clip_preview("--flip-y", keys);
	ASSERT_EQUAL(played(2, 2), -70);
	ck_assert_str_eq(values_after(svg, TURNS), "10;40;70");

	svg = clip_preview("-s Position -s Scale:y", keys);
	ck_assert_str_eq(values_after(svg, SCALES), "1 0.5;1 0.1;1 -0.3");
	LACKS(svg, TURNS);
	LACKS(svg, FADES);
	LACKS(clip_preview("-s Position -s Scale:z", keys), "class=\"sprite\"");
}

TEST(looks_with_no_point_play_on_a_stage)
{
	const char *svg = clip_preview("--source-fps 10", "scale_x,scale_y\n50,20\n150,70\n");
	HAS(svg, "as it plays");
	ck_assert_str_eq(values_after(svg, SCALES), "0.5 0.2;1.5 0.7");
	/* The stage is the card from (24, 60), of 560 by 420. */
	ck_assert_str_eq(values_after(svg, "type=\"translate\""), "304 270;304 270");
	LACKS(clip_preview("--source-fps 10", "weight\n50\n150\n"), "as it plays");
}

static double sprite_size(const char *scales)
{
	char input[64];
	snprintf(input, sizeof input, "scale_x,scale_y\n50,50\n%s\n", scales);
	const char *sprite = strstr(clip_preview("--source-fps 10", input), "class=\"sprite\"");
	return strtod(strstr(sprite, "scale(") + strlen("scale("), NULL);
}

TEST(a_rectangle_never_grows_past_twice_its_usual_size)
{
	double usual = sprite_size("100,100");
	ck_assert(usual > 0);
	ASSERT_EQUAL(sprite_size("200,90"), usual);
	ASSERT_NEAR(sprite_size("500,90") * 5, 2 * usual, 0.1);
	ASSERT_NEAR(sprite_size("300,-800") * 8, 2 * usual, 0.1);
}

TEST(each_point_takes_the_looks_of_its_own_layer)
{
	const char *svg =
	    preview("-s */Position -s B/Rotation",
	            "{'ty': 4, 'nm': 'A', 'ks': {'p': ([0, 0] to [8, 4])}},"
	            "{'ty': 4, 'nm': 'B', 'ks': {'p': ([0, 9] to [4, 1]), 'r': (0 to 8)}}",
	            "");
	ASSERT_EQUAL(count_in(svg, "class=\"sprite\""), 1);
	HAS(svg, pool_printf(&test_pool, "class=\"sprite\" style=\"fill:%s\"", svg_colour(1)));
	ck_assert_str_eq(values_after(svg, TURNS), "0;2;4;6;8");
}

TEST(only_the_first_point_faces_its_heading_and_only_if_it_has_no_rotation)
{
	const char *svg =
	    clip_preview("--source-fps 10 --heading", "a_x,a_y,b_x,b_y\n0,0,0,0\n3,3,5,0\n");
	ASSERT_EQUAL(count_in(svg, "class=\"sprite\""), 1);
	HAS(svg, pool_printf(&test_pool, "class=\"sprite\" style=\"fill:%s\"", svg_colour(0)));
	ck_assert_str_eq(values_after(svg, TURNS), "45;45");
	svg = clip_preview("--source-fps 10 --heading", "x,y,rotation\n0,0,5\n3,3,20\n");
	ck_assert_str_eq(values_after(svg, TURNS), "5;20");
}
