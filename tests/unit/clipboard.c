#include "support.h"

#define ROWS "\t0\t1.5\t2\t0\t\n\t1\t3\t4\t0\t\n"
#define PLAIN "1.5 2, 3 4"

TEST(tabs_may_have_become_spaces_commas_or_semicolons)
{
	GIVES("",
	      TOP "Transform Position\n Frame X pixels Y pixels Z pixels\n 0 1.5 2 0\n1  3 4\t0\n" END,
	      PLAIN);
	ck_assert_str_eq(track_text(), "Transform/Position");
	GIVES("",
	      "Adobe After Effects 8.0 Keyframe Data,,,,\n,Units Per "
	      "Second,30,,\n,,,,\nTransform,Position,,,\n"
	      ",Frame,X pixels,Y pixels,Z pixels\n,0,\"1,5\",2,0\n,1,3,4,0\nEnd of Keyframe Data,,,,\n",
	      PLAIN);
	GIVES("", TOP "Transform;Position\n;Frame;X pixels;Y pixels\n;0;1,5;2\n;1;3;4\n" END, PLAIN);
}

TEST(a_path_survives_the_loss_of_its_tabs)
{
	ck_assert(READ("", TOP "Effects Puppet #2 arap #3 Mesh Mesh #1 Deform Pin #1 Position\n Frame "
	                       "X pixels Y pixels\n 0 1 2\n" END));
	ck_assert_str_eq(track_text(), "Effects/Puppet #2/arap #3/Mesh/Mesh #1/Deform/Pin #1/Position");
}

TEST(a_decimal_comma_is_told_from_a_thousands_separator)
{
	GIVES("", TOP ROTATION "\t0\t1,200\n\t1\t3,5\n" END, "1.2, 3.5");
	GIVES("", TOP ROTATION "\t0\t1,200\n\t1\t3.5\n" END, "1200, 3.5");
	GIVES("", TOP ROTATION "\t0\t1 200,5\n\t1\t3,5\n" END, "1200.5, 3.5");
	WARNS("", TOP ROTATION "\t0\t1,200\n\t1\t3\n" END, "1.2, 3", "--decimal-mark");
	GIVES("--decimal-mark point", TOP ROTATION "\t0\t1,200\n\t1\t3\n" END, "1200, 3");
}

TEST(a_still_value_has_no_frame_even_when_its_tabs_are_gone)
{
	GIVES("-s position -s rotation", TOP POSITION "\t\t7\t8\t9\n" ROTATION "\t4\t1\n\t5\t2\n" END,
	      "7 8 1, 7 8 2");
	GIVES("-s position -s rotation", TOP POSITION "  7 8 9\n" ROTATION "  4 1\n  5 2\n" END,
	      "7 8 1, 7 8 2");
	GIVES("", TOP POSITION "\t\t7\t8\t9\n" ROTATION "\t4\t1\n\t5\t2\n" END, "1, 2");
}

TEST(fields_at_the_top_may_be_missing_or_untidy)
{
	GIVES("", "units  per second: 23,976\nSource Width\n" POSITION ROWS END, PLAIN);
	ASSERT_NEAR(rate_fps(table.motion.rate), 23.976, 1e-12);
	WARNS("", POSITION ROWS, PLAIN, "--source-fps");
	GIVES("--source-fps 25", "\tUnits Per Second\t0\n" POSITION ROWS END, PLAIN);
	REFUSES("", "\tUnits Per Second\tfast\n" POSITION ROWS END, "in:1: error");
}

TEST(rows_alone_are_frame_x_y_z)
{
	GIVES("", "\t5\t1.5\t2\t0\t\n\t6\t3\t4\t0\t\n", PLAIN);
	GIVES("", "5\t1.5\t2\t0\t\n\t6\t3\t4\t0\t\n", PLAIN);
	GIVES("-x", "\tFrame\tdegrees\t\n\t5\t10\t\n\t6\t20\t\n", "-10, -20");
}

TEST(layers_and_repeats_get_numbers)
{
	ck_assert(READ("", TOP "Layer\n" POSITION ROWS POSITION ROWS END));
	ck_assert_str_eq(track_text(), "Transform/Position, Transform/Position #2");
	ck_assert(READ("", TOP "Layer\n" POSITION ROWS "Layer\n" POSITION ROWS END));
	ck_assert_str_eq(track_text(), "Layer 1/Transform/Position, Layer 2/Transform/Position");
}

TEST(each_document_is_a_move)
{
	GIVES("", TOP ROTATION "\t0\t1\n\t1\t2\n" END "thanks!\n" TOP ROTATION "\t7\t3\n\t8\t4\n" END,
	      "1, 2; 3, 4");
	ck_assert_str_eq(table.motion.moves[1].name, "in_2");
	REFUSES("", TOP ROTATION "\t0\t1\n" END "\t1\t2\n", "in:10: error");
}

TEST(blocks_without_numbers_are_no_tracks_but_empty_ones_count)
{
	GIVES("-s 2",
	      TOP ROTATION
	      "Effects\tshape #1\tShape data\n\tFrame\n\t0\tXSpline(1,2,3)\n" POSITION ROWS END,
	      PLAIN);
	REFUSES("-s 1", TOP ROTATION POSITION ROWS END, "no keys");
	GIVES("", TOP "Text\tSource Text\nText Data\n\t0\t1\nEnd of Text Data\n" POSITION ROWS END,
	      PLAIN);
}

TEST(an_expression_is_free_text_and_matters_unless_it_was_baked)
{
#define WIGGLE "Expression Data\n\t9\t9\t9\t9\nEnd of Keyframe Data\nEnd of Expression Data\n"
	NOTES("", TOP POSITION ROWS WIGGLE END, PLAIN, "taken as already baked");
	GIVES("--ignore-expressions", TOP POSITION ROWS WIGGLE END, PLAIN);
	GIVES("",
	      TOP POSITION ROWS
	      "Expression Data\ntransform.position=value;\nEnd of Expression Data\n" END,
	      PLAIN);
	REFUSES("--ease linear", TOP ROTATION "\t0\t0\n\t2\t2\n" WIGGLE END, "add --force");
	WARNS("--ease linear --force", TOP ROTATION "\t0\t0\n\t2\t2\n" WIGGLE END, "0, 1, 2",
	      "expression");
	REFUSES("", TOP POSITION ROWS "Transform\tRotation\n" WIGGLE END, "add --force");
	WARNS("--force", TOP POSITION ROWS "Transform\tRotation\n" WIGGLE END, PLAIN, "expression");
	REFUSES("", "Adobe After Effects 8.0 Keyframe Data\nTransform\tRotation\n" WIGGLE END,
	        "Convert Expression");
	REFUSES("", TOP POSITION ROWS "Expression Data\nvalue\n", "in:9: error");
}

TEST(a_damaged_row_is_an_error_at_its_line)
{
	static const char *const rows[] = {
	    "\t2\t5\t6\n",        "\t2\t5\t6\t0\t1\n", "\t2\t\t6\t0\n",   "\t2\t5\tsix\t0\n",
	    "\ttwo\t5\t6\t0\n",   "two\t5\t6\t0\n",    "\t1\t5\t6\t0\n",  "\t0.5\t5\t6\t0\n",
	    "\t2\t1e999\t6\t0\n", "\t\t5\t6\t0\n",     "\t2\tnan\t6\t0\n"};
	char text[400];
	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		snprintf(text, sizeof text, "%s%s\t3\t7\t8\t0\n%s", TOP POSITION ROWS, rows[i], END);
		REFUSES("", text, "in:9: error");
	}
	REFUSES("", TOP "Effects\tSlider #1\tSlider #2\n\tFrame\t\n\t0\toops\n\t1\t5\n" END,
	        "in:7: error");
}

TEST(separated_positions_are_axes_of_one_point)
{
#define AXES \
	TOP "Transform\tX Position\n\tFrame\t\n\t0\t1\n\t1\t2\nTransform\tY " \
	    "Position\n\tFrame\t\n\t0\t3\n\t1\t4\n" END
	GIVES("--scale 2,10 --rotate 90", AXES, "-30 2, -40 4");
	ck_assert_str_eq(channel_text(), "position_x, position_y");
	GIVES("-s position -y", AXES, "1 -3, 2 -4");
	GIVES("-s y~position -y", AXES, "-3, -4");
	GIVES("-s *position", AXES, "1 3, 2 4");
}

TEST(translated_names_keep_their_kinds)
{
	GIVES("-s 1 -s 2 -s 3 -y",
	      TOP "トランスフォーム\t位置\n\tFrame\tX ピクセル\tY ピクセル\n\t0\t1\t2\n\t1\t3\t4\n"
	          "トランスフォーム\tスケール\n\tFrame\tX パーセント\tY パーセント\n\t\t50\t60\n"
	          "トランスフォーム\t回転\n\tFrame\t度\n\t\t9\n" END,
	      "1 -2 50 60 -9, 3 -4 50 60 -9");
	ck_assert_str_eq(channel_text(), "track_1_x, track_1_y, track_2_x, track_2_y, track_3");
}

TEST(a_stray_line_does_not_cut_a_track_short)
{
	REFUSES("-s position", TOP POSITION ROWS "sent at noon\n\t2\t5\t6\t0\n" END, "in:9: error");
}

TEST(four_values_are_a_colour_unless_their_labels_are_axes)
{
	ck_assert(BAKE(
	    "-s 1:w -s 2:a",
	    TOP "Turn\n\tFrame\tX\tY\tZ\tW\n\t0\t1\t2\t3\t4\nColor\n\tFrame\t\n\t0\t5\t6\t7\t8\n" END));
	ck_assert_str_eq(channel_text(), "turn_w, color_a");
}

TEST(labels_that_a_pipe_turned_into_question_marks_get_a_warning_when_edited)
{
#define LOST "??\t??\n\tFrame\tX ????\tY ????\n\t0\t1.5\t2\n\t1\t3\t4\n"
	GIVES("", TOP LOST END, PLAIN);
	GUESSES("-s 1 -s 2 --offset 1,0", TOP LOST POSITION "\t0\t5\t6\t0\n" END, "1.5 2 6 6, 3 4 6 6",
	        "$OutputEncoding");
}

TEST(text_that_was_cut_short_is_refused)
{
	DIFFERS("", TOP ROTATION "\t0\t10\n\t1\t15", "10, 15", "cut short");
	DIFFERS("", TOP ROTATION "\t0\t10\t\n\t1\t150\t\n\n", "10, 150", "cut short");
	ck_assert(READ("--list", TOP ROTATION "\t0\t10\n"));
}
