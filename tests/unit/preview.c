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
	HAS(svg, ">&#60;a&#38;b&#62; &#233;&#65533;</text>");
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
