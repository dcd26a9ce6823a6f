/* The text of each format, and of --report. */
#include "said.h"

TEST(keyframe_text_gives_a_2d_transform_its_third_value)
{
	ck_assert(BAKE("-s 1 -s 2 -s 3",
	               TOP "Transform\tScale\n\tFrame\tX percent\tY percent\n"
	                   "\t0\t50\t60\n\t1\t70\t80\n"
	                   "Transform\tPosition\n\tFrame\tX pixels\tY pixels\n"
	                   "\t0\t1\t2\n\t1\t3\t4\n" ROTATION "\t0\t5\n\t1\t6.5\n" END));
	HAS(written("ae"), "\t0\t50\t60\t100\t\n\t1\t70\t80\t100\t\n");
	HAS(written("ae"), "\t0\t1\t2\t0\t\n\t1\t3\t4\t0\t\n");
	HAS(written("ae"), "\t0\t5\t\n\t1\t6.5\t\n");
}

/* The moves end at 7, 26 and 90, with steps of 5, 4 and -3. They start at 1, 20 and 100, with steps
 * of 1, 2 and -7. */
TEST(the_report_measures_each_join_from_one_moves_end_to_the_next_ones_start)
{
	ck_assert(
	    BAKE("--source-fps 10", "move,v\na,1\na,2\na,7\nb,20\nb,22\nb,26\nc,100\nc,93\nc,90\n"));
	HAS(reported(), "a: 2 steps, 0.2 s");
	HAS(reported(), "  peak speed                50 a second, in v at frame 2\n"
	                "  jump from end to start    6, in v\n"
	                "  jump in speed there       40 a second, in v\n"
	                "  joining b:\n"
	                "    jump in value           13, in v\n"
	                "    jump in speed           30 a second, in v\n");
	HAS(reported(), "  joining c:\n"
	                "    jump in value           74, in v\n"
	                "    jump in speed           110 a second, in v\n");
	HAS(reported(), "  joining a:\n"
	                "    jump in value           89, in v\n"
	                "    jump in speed           40 a second, in v\n");
}

#define TWO_MOVES \
	"move,a,b,event\n" \
	"up,1,-20,go|hit\nup,3,5,\nup,103,6,hit\n" \
	"down,7,8,\ndown,2,9,go\n"

TEST(csv_has_each_moves_frames_times_and_events)
{
	BAKES("--events --source-fps 8/3 --decimals 1", TWO_MOVES);
	ck_assert_str_eq(written("csv"), "move,frame,time,a,b,event\n"
	                                 "up,0,0.000000,1.0,-20.0,go|hit\n"
	                                 "up,1,0.375000,3.0,5.0,\n"
	                                 "up,2,0.750000,103.0,6.0,hit\n"
	                                 "down,0,0.000000,7.0,8.0,\n"
	                                 "down,1,0.375000,2.0,9.0,go\n");
}

static const char *compact(const cJSON *json)
{
	json_use_pool(&test_pool);
	const char *text = cJSON_PrintUnformatted(json);
	json_use_pool(NULL);
	return text;
}

TEST(json_has_each_moves_start_jumps_events_and_rows)
{
	BAKES("--events --source-fps 8/3 --hold b -t int16 --frac-bits 1", TWO_MOVES);
	ck_assert_str_eq(
	    compact(written_json()),
	    "{\"keybake\":1,\"name\":\"t\",\"encoding\":\"delta\",\"type\":\"int16\",\"frac_bits\":1,"
	    "\"fps_num\":8,\"fps_den\":3,\"channels\":[\"a\",\"b\"],\"moves\":["
	    "{\"name\":\"up\",\"steps\":2,\"start\":[2,-40],\"jumps\":[[],[0,1]],\"events\":["
	    "{\"frame\":0,\"name\":\"go\"},{\"frame\":0,\"name\":\"hit\"},"
	    "{\"frame\":2,\"name\":\"hit\"}],\"rows\":[[4,50],[200,2]]},"
	    "{\"name\":\"down\",\"steps\":1,\"start\":[14,16],\"jumps\":[[],[0]],\"events\":["
	    "{\"frame\":1,\"name\":\"go\"}],\"rows\":[[-10,2]]}]}");
}

TEST(a_curves_json_has_the_keys_of_each_move)
{
	BAKES("-e curve --tolerance 0.25 --source-fps 10",
	      "move,frame,a,b\nu,0,1,2\nu,9,19,2\nv,0,5,7\nv,6,5,-5\n");
	const cJSON *root = written_json();
	const cJSON *rows = member(item(member(root, "moves"), 1), "rows");
	ck_assert_str_eq(member(root, "type")->valuestring, "int32");
	ASSERT_EQUAL(member(root, "frac_bits")->valueint, 8);
	ck_assert_str_eq(compact(rows), "[[0,1280,0,0,1792,0,0],[6,1280,0,0,-1280,0,0]]");
}

TEST(a_headers_columns_and_comments_line_up)
{
	BAKES("--events --source-fps 10 -t int16", TWO_MOVES);
	const char *header = written("c");
	HAS(header, "#include <stdint.h>\n");
	HAS(header, "#define T_SIZE 3     /* rows of deltas */\n"
	            "#define T_CHANNELS 2 /* values in a row */\n");
	HAS(header, "\n\n#define T_CH_A 0\n#define T_CH_B 1\n\n#define T_EVENT_GO 0\n");
	HAS(header, "#define T_MOVE_DOWN_FIRST 2\n"
	            "#define T_MOVE_DOWN_SIZE 1\n"
	            "#define T_MOVE_DOWN_START { 7, 8 }\n");
	HAS(header, "\t/* up */\n\t  2,\t25,\n\t100,\t 1,\n\t/* down */\n\t -5,\t 1,\n};");
	HAS(header, "\t  1,\t-20,\n\t103,\t  6,\n\t  7,\t  8,\n\t  2,\t  9,\n};");
	HAS(header, "t_index[3 * 2] = {\n\t0, 0,\n\t2, 2,\n\t3, 4,\n};");
	HAS(header, "t_extras[13] = {\n"
	            "\t0x0, 0x2, 0x5, 0xb, 0xd, 0x0, 0x0, 0x0,\n"
	            "\t0x1, 0x2, 0x1, 0x1, 0x0,\n};");
}

TEST(a_header_says_what_its_rows_are_and_includes_only_what_it_needs)
{
	const char *wide = "a,b,c,d,e,f,g\n1,2,3,4,5,6,7\n2,3,4,5,6,7,8\n";
	BAKES("--decimals 1", wide);
	HAS(written("c"), "wrap when i >= T_SIZE");
	HAS(written("c"), "{ 1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f, \\\n\t7.0f }");
	LACKS(written("c"), "#include");
	LACKS(written("c"), "T_FRAC_BITS");
	BAKES("-e absolute --hold a", wide);
	HAS(written("c"), "rows of absolute values");
	HAS(written("c"), "#include <stdint.h>");
	BAKES("--range 0:1 --range b=0:1", wide);
	HAS(written("c"), "#include <stdint.h>");
	BAKES("-t int8 --frac-bits 3", wide);
	HAS(written("c"), "#include <stdint.h>");
	HAS(written("c"), "/* 8 stored units make 1 */");
}

TEST(channels_that_jump_together_share_their_bits)
{
	BAKES("--ease hold --source-fps 10", "frame,a,b,c,d\n0,0,0,0,0\n3,1,0,2,0\n40,1,5,2,7\n");
	HAS(written("c"), "\t0x2, 0x0, 0x6, 0x8, 0x6, 0x8, 0x4, 0x0,\n\t0x0, 0x80,\n};");
}

TEST(a_name_is_refused_only_if_it_is_taken_as_a_whole)
{
	static const char *const taken[] = {"int",   "sin", "int8_t", "uint8_t", "size_t", "kb_x",
	                                    "kbi_x", "kb",  "__x",    "_X",      "2x"};
	static const char *const unclaimed[] = {"in",   "nt", "sine", "internal", "left_t",
	                                        "kbps", "_x", "a_b",  "aB"};
	for (size_t i = 0; i < COUNT_OF(taken); i++)
		ck_assert_msg(write_name_fault(taken[i]), "%s", taken[i]);
	for (size_t i = 0; i < COUNT_OF(unclaimed); i++)
		ck_assert_msg(!write_name_fault(unclaimed[i]), "%s", unclaimed[i]);
}

TEST(keyframe_text_labels_each_kind_of_track)
{
	BAKES("-s opacity -s scale -s rotation", BALL("'o': (0 to 4)"));
	HAS(written("ae"), "Transform\tOpacity\n\tFrame\tpercent\t\n");
	HAS(written("ae"), "Transform\tScale\n\tFrame\tX percent\tY percent\tZ percent\t\n");
	HAS(written("ae"), "Transform\tRotation\n\tFrame\tdegrees\t\n");
	HAS(written("ae"), "Effects 8.0");
	BAKES("-s skew", BALL("'sk': (0 to 4)"));
	HAS(written("ae"), "Effects\tSkew\n");
	BAKES("-s orientation",
	      TOP "Transform\tOrientation\n\tFrame\tX degrees\n\t0\t1\t2\t3\n\t1\t4\t5\t6\n" END);
	HAS(written("ae"), "Transform\tOrientation\n\tFrame\tX degrees\t\n\t0\t1\t2\t3\t\n");
	BAKES("--source-fps 10", "rotation (rad),x,y,z\n1,2,3,4\n2,3,4,5\n");
	HAS(written("ae"), "Effects\trotation");
	HAS(written("ae"),
	    "Transform\tPosition\n\tFrame\tX pixels\tY pixels\tZ pixels\t\n\t0\t2\t3\t4\t\n");
}

TEST(keyframe_text_gives_a_layers_size_where_it_differs_from_the_last)
{
	BAKES("-s */rotation", animation("{'ty': 1, 'sw': 30, 'sh': 20, 'ks': {'r': (0 to 4)}},"
	                                 "{'ty': 1, 'sw': 30, 'sh': 20},"
	                                 "{'ty': 1, 'sw': 30, 'sh': 30},"
	                                 "{'ty': 1, 'sw': 20, 'sh': 30},"
	                                 "{'ty': 1, 'sw': 20},"
	                                 "{'ty': 1, 'sw': 100, 'sh': 100},"
	                                 "{'ty': 1, 'sh': 30}",
	                                 ""));
	Buffer sizes = {.pool = &test_pool};
	size_t count;
	char **lines = str_split(&test_pool, written("ae"), '\n', &count);
	for (size_t i = 0; i < count; i++) {
		if (str_after(lines[i], "\tSource Width") || str_after(lines[i], "\tSource Height"))
			buffer_printf(&sizes, "%s ", strrchr(lines[i], '\t') + 1);
		if (strcmp(lines[i], "Layer") == 0)
			buffer_puts(&sizes, "| ");
	}
	ck_assert_str_eq(buffer_text(&sizes), "30 20 | | | 30 30 | 20 30 | 100 100 | | ");
	HAS(written("ae"), "Effects 9.0");
}

TEST(keyframe_text_keeps_the_axes_of_a_separated_position_and_of_rotation)
{
	BAKES("-s x~position -s y~position",
	      TOP "Transform\tX Position\n\tFrame\tpixels\n\t0\t1\n\t1\t2\n"
	          "Transform\tY Position\n\tFrame\tpixels\n\t0\t3\n\t1\t5\n" END);
	HAS(written("ae"), "Transform\tX Position\n\tFrame\tpixels\t\n\t0\t1\t\n");
	HAS(written("ae"), "Transform\tY Position\n\tFrame\tpixels\t\n\t0\t3\t\n");
	BAKES("--source-fps 10", "rotation x,rotation y,rotation z\n1,2,3\n4,5,6\n");
	HAS(written("ae"), "Effects\t");
	BAKES("--source-fps 10 -s rotation:y", "rotation x,rotation y,rotation z\n1,2,3\n4,5,6\n");
	HAS(written("ae"), "Transform\tY Rotation\n\tFrame\tdegrees\t\n\t0\t2\t\n");
}

TEST(keyframe_text_puts_a_heading_on_the_layer_of_the_first_point)
{
	BAKES("-s a/rotation -s b/position -s c/position --heading",
	      animation("{'nm': 'A'}, {'nm': 'B', 'ks': {'p': ([0, 0] to [4, 0])}}, {'nm': 'C'}", ""));
	HAS(written("ae"), "\t4\t4\t0\t0\t\n\nEffects\tHeading\n");
}

TEST(keyframe_text_gives_an_effect_called_position_no_place_in_the_transform)
{
	BAKES("-s 1 -s 2",
	      TOP "Effects\tPin\tPosition\n\tFrame\tX pixels\tY pixels\n\t0\t1\t2\n\t1\t3\t4\n"
	          "Transform\tPosition\n\tFrame\tX pixels\tY pixels\n\t0\t5\t6\n\t1\t7\t8\n" END);
	HAS(written("ae"), "Effects\tPin\tPosition\n\tFrame\tX pixels\tY pixels\t\n\t0\t1\t2\t\n");
	HAS(written("ae"),
	    "Transform\tPosition\n\tFrame\tX pixels\tY pixels\tZ pixels\t\n\t0\t5\t6\t0\t\n");
}

TEST(no_wide_sign_starts_a_formula_in_keyframe_text)
{
	BAKES("-s 1", TOP "Effects\t\uFF1Da\t\uFF20b\n\tFrame\t\n\t0\t1\n\t1\t2\n" END);
	HAS(written("ae"), "Effects\t_\uFF1Da\t_\uFF20b\n");
}

TEST(csv_gives_finer_times_above_1000_frames_a_second)
{
	BAKES("--source-fps 3000 -t int8", "a\n1\n2\n");
	ck_assert_str_eq(written("csv"), "frame,time,a\n0,0.000000000,1\n1,0.000333333,2\n");
}

TEST(a_rigs_arrays_are_as_long_as_their_contents)
{
	BAKES("--layers", animation("{'ty': 1, 'nm': 'A', 'sw': 2, 'sh': 3, 'ks': {'r': (0 to 4)}},"
	                            "{'ty': 4, 'nm': 'B', 'ks': {'p': ([0, 0] to [4, 8])}}",
	                            ""));
	HAS(written("c"),
	    "t_layers[2] = {\n\t{ \"B\", NULL, 0.0f, 0.0f },\n\t{ \"A\", NULL, 2.0f, 3.0f },\n}");
	HAS(written("c"), "t_rests[2 * 10]");
	HAS(written("c"), "t_drives[4]");
	HAS(written("c"), "\t{ 18, 0, 0.0f },\n}");
	LACKS(written("c"), "T_MOVE_");
}
