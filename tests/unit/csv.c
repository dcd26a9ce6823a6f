#include "support.h"

#define PLAIN "1200.5 2, 3 4"

TEST(every_separator_and_number_style_gives_the_same_numbers)
{
	static const char *const forms[] = {"frame,x,y\n0,1200.5,2\n1,3,4\n",
	                                    "frame;x;y\n0;1200,5;2\n1;3;4\n",
	                                    "frame\tx\ty\n0\t1.200,5\t2\n1\t3\t4\n",
	                                    "frame  x y\n  0 1200,5   2\n1 3 4\n",
	                                    "sep=|\nframe|x|y\n0|1'200.5|2\n1|3|4\n",
	                                    "\"x\",\"y\"\n\"1,200.5\",\"2\"\n3,4\n",
	                                    "x;y\n1 200,5;2\n3;4\n",
	                                    "x, y,\n1.2005e3, +2,\n3, 4,\n,,\n",
	                                    "x,y\n1200.5 px,2 px\n3 px,4 px\n",
	                                    "Frame X pixels Y pixels\n0 1200.5 2\n1 3 4\n",
	                                    "frame\tx\ty\n0\t1200.5 2\n1\t3\t4\n",
	                                    "y,Frame,X (px)\n2,0,1200.5\n4,1,3\n"};
	for (size_t i = 0; i < COUNT_OF(forms); i++)
		GIVES("", forms[i], PLAIN);
}

TEST(titles_comments_and_units_are_no_part_of_a_path)
{
	static const char *const tops[] = {"Take 2,,\nframe,x,y\n",
	                                   "A 5\" leaf, take 2\n\nframe,x,y\n",
	                                   "# \"one\nframe,x,y\n# two\n",
	                                   "fps,30\nframe,x,y\n",
	                                   "frame,x,y\n-,mm,mm\n",
	                                   "Trajectories\n100\nframe,x,y\n,(px),(px)\n",
	                                   "# frame,x,y\n",
	                                   ",x,y\n"};
	char text[200];
	for (size_t i = 0; i < COUNT_OF(tops); i++) {
		snprintf(text, sizeof text, "%s0,1200.5,2\n1,3,4\n", tops[i]);
		GIVES("", text, PLAIN);
		ck_assert_str_eq(track_text(), "Position");
	}
}

TEST(stacked_header_rows_form_a_path)
{
	ck_assert(READ("", ",Hand,,Foot,\nframe,x,y,x,y\n0,1,2,3,4\n"));
	ck_assert_str_eq(track_text(), "Hand, Foot");
	ck_assert(READ("", "scorer,net,net,net\nbodyparts,nose,nose,nose\ncoords,x,y,likelihood\n0,1,2,"
	                   "0.5\n1,3,4,0.5\n"));
	ck_assert_str_eq(track_text(), "net/nose, net/nose/likelihood");
}

TEST(names_make_points_scales_and_angles)
{
	GIVES("--scale 10 -x",
	      "Hand "
	      "Z,hand_x,hand.y,scale_x,scale_y,angle,footX,footY,x1,y1,fx\n0,1,2,3,4,5,6,7,8,9,1\n0,2,"
	      "2,3,4,5,6,7,8,9,1\n",
	      "-10 20 3 4 -5 -60 70 -80 90 1, -20 20 3 4 -5 -60 70 -80 90 1");
	GIVES("--scale 10", "x,y,w,h\n1,2,3,4\n5,6,7,8\n", "10 20 3 4, 50 60 7 8");
	WARNS("-x", "x,angle (rad)\n1,2\n3,4\n", "-1 2, -3 4", "--map");
}

TEST(an_ambiguous_number_names_the_option_that_settles_it)
{
	REFUSES("", "x\ty\n1,200\t2\n3\t4\n", "--decimal-mark");
	GIVES("--decimal-mark point", "x\ty\n1,200\t2\n3\t4\n", "1200 2, 3 4");
	GIVES("--decimal-mark comma", "x\ty\n1,200\t2\n3\t4\n", "1.2 2, 3 4");
	GIVES("", "x;y\n1.200;2\n3;4,5\n", "1200 2, 3 4.5");
	WARNS("", "x;y\n1.200;2\n3;4\n", "1.2 2, 3 4", "--decimal-mark");
	GIVES("--decimal-mark comma", "rotation\n1,5\n2,5\n", "1.5, 2.5");
	REFUSES("", "frame,x,y\n0,1,200.5,2\n1,3,4\n", "in:2: error");
}

TEST(a_missing_key_is_bridged_and_never_zero)
{
	WARNS("", "frame,x,y\n0,1,2\n1,9,\n2,3,6\n", "1 2, 9 4, 3 6", "in:3: warning");
	WARNS("", "frame,x,y\n0,1,2\n1,NaN,nan\n2,3,6\n", "1 2, 2 4, 3 6", "missing keys");
}

TEST(one_bad_cell_is_an_error_and_a_column_of_text_a_warning)
{
	REFUSES("", "frame,a\n0,1\n1,l2\n2,3\n", "in:3: error");
	REFUSES("", "frame,a,b\n0,#REF!,#REF!\n1,2,2\n2,3,3\n", "in:2: error");
	REFUSES("", "a,b\n1,1\n#DIV/0!,2\n3,3\n", "in:3: error");
	REFUSES("", "frame,x,y\n0,(1),2\n1,(3),4\n", "in:2: error");
	REFUSES("", "frame,x\n0,1\n1,2 cm\n", "in:3: error");
	REFUSES("", "frame,x,y\n0,1,2\n1,3\n2,5,6\n", "in:3: error");
	WARNS("", "frame,a,note\n0,1,\"two\nlines\"\n1,2,5\" disk\n", "1, 2", "holds text");
	WARNS("", "frame,a\n0,1\n1,2\nTotal,3\n", "1, 2", "in:4: warning");
}

TEST(a_stray_quote_swallows_no_rows)
{
	REFUSES("", "frame,a,note\n0,1,\"oops\n1,2,b\n2,3,c\"\n3,4,d\n", "in:2: error: a quote");
	REFUSES("", "frame,a,note\n0,1,x\n1,2,\"oops\n", "in:3: error: a quote");
}

TEST(with_no_header_the_guess_comes_with_the_option_that_confirms_it)
{
	WARNS("", "7,1,2\n8,5,6\n", "1 2, 5 6", "--columns frame,x,y");
	WARNS("", "7,1,2\n9,5,6\n", "7 1 2, 9 5 6", "--columns x,y,z");
	GIVES("--columns=-,jaw,frame", "a,1,0\nb,5,2\n", "1, 3, 5");
	REFUSES("--columns x,y", "1,2,3\n4,5,6\n", "has 3");
}

TEST(ids_and_moves_sort_the_rows)
{
	GIVES("", "frame,joint,x,y\n0,hip,1,2\n0,knee,3,4\n1,hip,5,6\n1,knee,7,8\n",
	      "1 2 3 4, 5 6 7 8");
	ck_assert_str_eq(channel_text(),
	                 "hip_position_x, hip_position_y, knee_position_x, knee_position_y");
	GIVES("", "id,frame,a\n1,0,1\n1,1,5\n2,0,3\n2,1,7\n", "1 3, 5 7");
	GIVES("", "move,frame,a\nup,0,1\nup,1,2\ndown,0,4\n,1,3\n", "1, 2; 4, 3");
	REFUSES("", "frame,a\n0,1\n0,2\n", "--columns");
	REFUSES("", "frame,a\n1,1\n0,2\n", "sort");
}

static void assert_rate_is_found(double fps, const char *name, const char *format, double unit,
                                 int rows)
{
	Pool pool = {0};
	Buffer text = {.pool = &pool};
	buffer_printf(&text, "%s,a\n", name);
	for (int n = 0; n < rows; n++)
		buffer_printf(&text, *format == 'g' ? "%.*g,%d\n" : "%.*f,%d\n", format[1] - '0',
		              (n + 7) / fps / unit, n);
	ck_assert_msg(BAKE("-W", buffer_text(&text)), "%g fps: %s", fps, messages());
	ASSERT_NEAR(rate_fps(table.motion.rate), fps, 1e-9);
	ASSERT_EQUAL(played_steps(), rows - 1);
	for (size_t n = 0; n < (size_t)rows; n++)
		ASSERT_EQUAL(played(n, 0), n);
	pool_release(&pool);
}

TEST(rounded_times_give_their_rate_and_consecutive_frames)
{
	static const double rates[] = {12.5,  23.976, 24, 25,  29.97, 30, 50,
	                               59.94, 60,     90, 120, 144,   37};
	for (size_t i = 0; i < COUNT_OF(rates); i++) {
		assert_rate_is_found(rates[i], "time", "f6", 1, 5);
		assert_rate_is_found(rates[i], "t (s)", "f3", 1, 500);
		assert_rate_is_found(rates[i], "Time [ms]", "f0", 0.001, 500);
		assert_rate_is_found(rates[i], "seconds", "g6", 1, 3000);
	}
	assert_rate_is_found(60, "time", "f2", 1, 100);
}

TEST(uneven_times_are_keys_at_their_own_moments)
{
	GIVES("-r 2", "time,a\n0,0\n0.5,1\n2,7\n", "0, 1, 3, 5, 7");
	GIVES("-r 1", "time,a\n0,0\n1,1\n3,7\n4,8\n", "0, 1, 4, 7, 8");
	WARNS("", "time,a\n0,0\n0.04,1\n0.08,2\n0.16,6\n0.2,7\n", "0, 1, 2, 4, 6, 7",
	      "25 fps with 1 frame missing");
	WARNS("", "timestamp,a\n0,0\n40,1\n80,2\n", "0, 1, 2", "milliseconds");
	GIVES("--source-fps 4", "time,a\n0,0\n1,4\n", "0, 1, 2, 3, 4");
}

TEST(a_timecode_needs_the_rate)
{
	REFUSES("", "time,a\n00:00:00:24,0\n00:00:01:01,2\n", "--source-fps");
	GIVES("--source-fps 25", "time,a\n00:00:00:24,0\n00:00:01:01,2\n", "0, 1, 2");
	GIVES("--source-fps 29.97", "timecode,a\n00:00:59;29,0\n00:01:00;02,2\n", "0, 2");
	GIVES("", "time,a\n0:59.9,0\n1:00.0,2\n", "0, 2");
	REFUSES("--source-fps 25", "time,a\n00:00:24,0\n00:00:25,2\n", "--columns");
}

TEST(a_spreadsheet_error_in_any_language_is_no_comment)
{
	WARNS("", "x;y\n1;2\n#NV;3\n5;6\n", "1 2, 3 3, 5 6", "missing keys");
	REFUSES("", "x;y\n1;2\n#ЗНАЧ!;3\n5;6\n", "in:3: error");
	GIVES("", "x;y\n1;2\n#3;4\n#TODO\n5;6\n", "1 2, 5 6");
}

TEST(a_first_row_of_bad_cells_is_no_header)
{
	REFUSES("", "x,y\n#VALUE!,#VALUE!\n3,4\n5,6\n", "in:2: error");
	REFUSES("", "x\n1O\n3\n5\n", "in:2: error");
	REFUSES("--columns x,y", "inf,Err:502\n3,4\n5,6\n", "in:1: error");
	WARNS("", "x,y\noops,oops\n3,4\n5,6\n", "3 4, 5 6", "in:2: warning");
	WARNS("", "x,y\n-,-\n3,4\n5,6\n", "3 4, 5 6", "in:2: warning");
}

TEST(where_rows_count_the_frames_a_row_of_empty_cells_is_one)
{
	WARNS("", "x,y\n0,0\n,\n,\n\n3,6\n,\n", "0 0, 1 2, 2 4, 3 6", "in:3: warning");
}

TEST(a_name_alone_drops_no_column)
{
	WARNS("", "frame,a,t\n0,1,7\n1,2,3\n", "1 7, 2 3", "read as a track");
	GIVES("", "frame,thumb,index\n0,5,10\n1,7,11\n", "5 10, 7 11");
	GIVES("", "frame,time,time,ms\n0,0,5,1\n1,0.1,3,2\n", "5 1, 3 2");
	GIVES("", "coords,a\n0,1\n2,5\n", "1, 3, 5");
}

TEST(notes_of_two_cells_above_the_header_are_no_groups)
{
	ck_assert(READ("", "Width,1920\nSubject,Leaf\nx,y\n1,2\n3,4\n"));
	ck_assert_str_eq(track_text(), "Position");
}

TEST(few_rows_and_few_digits_still_give_the_rate)
{
	assert_rate_is_found(12.5, "time", "f6", 1, 2);
	assert_rate_is_found(30, "time", "g3", 1, 20);
	assert_rate_is_found(120, "time", "g4", 1, 300);
}

TEST(joined_files_are_aligned_by_their_times_and_not_their_frames)
{
	GIVES("--join --range 50:51", "frame,time,a\n1,5.0,7\n2,5.1,8\n3,5.2,9\n", "7, 8");
}

TEST(a_date_does_not_hide_the_separator)
{
	REFUSES("", "time,x,y\n2024-01-01 10:00:00.0,1,1\n2024-01-01 10:00:00.1,2,2\n",
	        "in time, '2024-01-01 10:00:00.0'");
}

TEST(a_short_row_with_a_comment_among_its_cells_is_only_a_bad_row)
{
	REFUSES("", "frame\tx\ty\n0\t1\t2\n1 2 3\t# 4\n2\t5\t6\n3\t7\t8\n", "in:3: error");
}

TEST(a_line_break_in_a_cell_is_no_decimal_mark)
{
	REFUSES("", "a,b\n1,1\n2,\"1\n2\"\n3,3\n", "in:3: error");
}

TEST(drop_frame_timecode_skips_nothing_in_a_tenth_minute)
{
	GIVES("--source-fps 29.97", "timecode,a\n00:09:59;29,0\n00:10:00;02,3\n", "0, 1, 2, 3");
	GIVES("--source-fps 29.97", "timecode,a\n00:10:59;29,0\n00:11:00;02,3\n", "0, 3");
}

/* Rows 40 ms apart are two steps apart at 50 fps. */
TEST(a_timestamp_with_no_unit_counts_milliseconds)
{
	WARNS("-r 50", "timestamp,a\n0,0\n40,2\n80,4\n", "0, 1, 2, 3, 4", "milliseconds");
}

TEST(a_code_fence_may_close_on_the_last_row)
{
	GIVES("", "```\nx,y\n1,2\n3,4```\nIs that right?\n", "1 2, 3 4");
}

/* After the byte-order mark, every multiple of four bytes falls inside a surrogate pair. */
TEST(a_long_utf16_name_keeps_every_character_of_two_units)
{
	enum { LEAVES = 40000 };
	static const uint16_t leaf[] = {0xD83C, 0xDF42}, rows[] = {'\n', '1', '\n', '2'};
	static uint16_t text[1 + 2 * LEAVES + 4] = {0xFEFF};
	for (size_t n = 0; n < LEAVES; n++)
		memcpy(&text[1 + 2 * n], leaf, sizeof leaf);
	memcpy(&text[1 + 2 * LEAVES], rows, sizeof rows);
	ck_assert(read_bytes("", (const char *)text, sizeof text));
	ASSERT_EQUAL(strspn(track_text(), "\U0001F342"), 4 * LEAVES);
}

TEST(a_channel_of_keybakes_own_output_may_have_the_name_of_a_role)
{
	GIVES("",
	      "frame,time,id,hand_id,index,subframe,move,time_ms,frame\n"
	      "0,0.000000,7,1,0,2,3,4,5\n1,0.040000,7,1,1,2,3,5,6\n",
	      "7 1 0 2 3 4 5, 7 1 1 2 3 5 6");
	ck_assert_str_eq(channel_text(), "id, hand_id, index, subframe, move, time_ms, frame");
	GIVES("",
	      "move,frame,time,id\na,0,0.000000,1\na,1,0.040000,2\nb,0,0.000000,1\nb,1,0.040000,3\n",
	      "1, 2; 1, 3");
	GIVES("", "frame,time,id,a\n0,0.000000,7,0.5\n1,0.040000,7,1.5\n", "0.5, 1.5");
	GIVES("", "frame,time,id,a\n0,0.000000,1,5\n0,0.000000,2,6\n1,0.040000,1,7\n1,0.040000,2,8\n",
	      "5 6, 7 8");
}

static const char *event_text(void)
{
	const Source *source = sources.items[0];
	Buffer text = {.pool = &test_pool};
	for (size_t m = 0; m < source->marker_count; m++)
		buffer_printf(&text, "%s@%g ", source->markers[m].name, source->markers[m].first);
	return buffer_text(&text);
}

TEST(an_event_may_have_the_name_of_a_missing_number)
{
	ck_assert(READ("--events", "frame,x,event\n3,1,None\n4,2,\n6,3,nan|NA\n9,5,None\n11,2,-\n"));
	ck_assert_str_eq(event_text(), "None@3 nan@6 NA@6 None@9 -@11 ");
	ck_assert_str_eq(messages(), "");
	ck_assert(READ("--events", "frame,x,event\n3,1,nan\n5,2,None\n"));
	ck_assert_str_eq(event_text(), "nan@3 None@5 ");
}

TEST(a_word_that_fills_the_rows_between_events_is_no_event)
{
	ck_assert(READ("--events", "frame,x,event\n3,1,step\n4,2,NA\n6,3,None\n9,5,NA\n"));
	ck_assert_str_eq(event_text(), "step@3 None@6 ");
	ck_assert(strstr(messages(), "in:3: note: 'NA' is read as no event"));
}
