/* Rates, ranges and markers: which frames a move has, and what it is called. */
#include "said.h"

#define AT(fps) "Adobe After Effects 8.0 Keyframe Data\n\tUnits Per Second\t" fps "\n"
#define SLOPE TOP ROTATION "\t10\t0\n\t16\t60\n" END

static const char *move_names(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t m = 0; m < table.motion.move_count; m++)
		buffer_printf(&text, "%s%s", m ? " " : "", table.motion.moves[m].name);
	return buffer_text(&text);
}

static const char *event_frames(void)
{
	Buffer text = {.pool = &test_pool};
	for (size_t m = 0; m < table.motion.move_count; m++) {
		const Move *move = &table.motion.moves[m];
		for (size_t e = 0; e < move->event_count; e++)
			buffer_printf(&text, "%s@%zu ", table.motion.event_names[move->events[e].id],
			              move->events[e].frame);
		buffer_put(&text, ';');
	}
	return buffer_text(&text);
}

TEST(both_rates_may_be_ratios)
{
	GIVES("--ease linear --source-fps 7/2 --fps 7/3", SLOPE, "0, 15, 30, 45, 60");
	GIVES("--ease linear --source-fps 30000/1001 --fps 15000/1001", SLOPE, "0, 20, 40, 60");
}

TEST(a_loop_is_stretched_to_a_whole_number_of_steps)
{
	GIVES("--ease linear --fps 22 --loop close --map rotation=0:60:0:60",
	      TOP ROTATION "\t10\t0\n\t13\t30\n\t16\t0\n" END, "0, 15, 30, 15, 0");
	GIVES("--ease linear --loop wrap --range 10:12", SLOPE, "0, 10, 20, 0");
	GIVES("--ease linear --fps 60 --loop wrap --range 10:11 --range 11:12", SLOPE,
	      "0, 5, 10, 5, 0; 10, 15, 20, 15, 10");
	GIVES("--ease linear --fps 50 --loop wrap --range 10:12", SLOPE, "0, 6, 12, 18, 12, 0");
	GIVES("--hold rotation --fps 60 --loop wrap", TOP ROTATION "\t0\t3\n\t1\t7\n" END,
	      "3, 3, 7, 7, 3");
}

TEST(moves_at_two_rates_need_the_tables_rate)
{
	const char *both =
	    AT("10") ROTATION "\t0\t0\n\t1\t8\n" END AT("20") ROTATION "\t0\t0\n\t1\t6\n" END;
	REFUSES("", both, "--fps");
	SAID("10");
	SAID("20");
	GIVES("--fps 40", both, "0, 2, 4, 6, 8; 0, 3, 6");
	REFUSES("--fps 40 --range 0:1", both, "--range");
}

TEST(a_missing_rate_gets_one_warning)
{
	WARNS("", "move,x,y\nu,1,2\nu,3,4\nv,5,6\nv,7,8\n", "1 2, 3 4; 5 6, 7 8", "--source-fps");
	ASSERT_EQUAL(times_said("warning:"), 1);
}

TEST(a_move_covers_the_keys_of_all_its_tracks)
{
	const char *log = "frame,a,b,c\n2,,1,\n3,5,2,7\n4,6,,8\n5,,,9\n";
	BAKES("--source-fps 10", log);
	ck_assert_str_eq(played_text(), "5 1 7, 5 2 7, 6 2 8, 6 2 9");
	SAID("2 more");
	BAKES("--source-fps 10 -s c -s a", log);
	ck_assert_str_eq(played_text(), "7 5, 8 6, 9 6");
}

TEST(a_range_is_named_after_its_frames)
{
	BAKES("--ease linear --range -3:12 --range -5:-2 --range :11 --range 14:", SLOPE);
	ck_assert_str_eq(move_names(), "minus_3_to_12 minus_5_to_minus_2 10_to_11 14_to_16");
	BAKES("--ease linear --range 10:11 --range \u8DB3=11:12", SLOPE);
	ck_assert_str_eq(move_names(), "10_to_11 move_2");
	REFUSES("--range b=10:11 --range A=10:11 --range c=10:11 --range a!=10:11", SLOPE, "'A'");
	SAID("'a!'");
	REFUSES("--range 12:1e9", SLOPE, "12 to 1000000000");
}

TEST(only_a_named_move_gets_defines_of_its_own)
{
	BAKES("--ease linear --range 10:12", SLOPE);
	LACKS(written("c"), "T_MOVE_");
	BAKES("--ease linear --range up=10:12", SLOPE);
	HAS(written("c"), "T_MOVE_UP 0");
	BAKES("--markers", with_markers("{'ks': {'r': (0 to 4)}}", "{'cm': 'up', 'tm': 1}"));
	HAS(written("c"), "T_MOVE_UP 0");
}

TEST(the_limit_counts_the_values_of_every_channel_and_move)
{
	REFUSES("--range 0:3e7 --range b=0:3e7 --source-fps 10", "a,b,c,d\n1,2,3,4\n5,6,7,8\n",
	        "limit");
}

TEST(a_marker_with_no_duration_ends_at_the_next_later_one)
{
	GIVES("--markers",
	      with_markers("{'ks': {'r': (0: 0; 20: 20)}}",
	                   "{'tm': 9, 'dr': 1}, {'tm': 1}, {'tm': 7}, {'tm': 1}, {'tm': 3}, {'tm': 0},"
	                   "{'tm': 4, 'dr': 1}"),
	      "9, 10; 1, 2, 3; 7, 8, 9; 1, 2, 3; 3, 4; 0, 1; 4, 5");
}

TEST(an_events_frame_counts_from_its_moves_start_at_the_tables_rate)
{
	const char *scene = with_markers("{'ks': {'r': (0: 0; 20: 20)}}",
	                                 "{'cm': 'late', 'tm': 9}, {'cm': 'b', 'tm': 5},"
	                                 "{'cm': 'a', 'tm': 5}, {'cm': 'early', 'tm': 1},"
	                                 "{'cm': 'start', 'tm': 3}, {'cm': 'end', 'tm': 8}");
	BAKES("--events --range 3:8 --fps 30", scene);
	ck_assert_str_eq(event_frames(), "start@0 b@6 a@6 end@15 ;");
	BAKES("--events --range 3:8 --fps 4", scene);
	ck_assert_str_eq(event_frames(), "start@0 b@1 a@1 end@2 ;");
	BAKES("--events --range 3:5 --range 3:8 --range 8:9", scene);
	ck_assert_str_eq(event_frames(), "start@0 b@2 a@2 ;start@0 b@2 a@2 ;end@0 late@1 ;");
}

TEST(each_move_of_a_csv_has_its_own_events)
{
	BAKES("--events --source-fps 10",
	      "move,frame,v,event\na,0,0,\na,2,1,hit\nb,2,0,go\nb,5,1,\nc,0,0,\nc,1,1,hit\n");
	ck_assert_str_eq(event_frames(), "hit@2 ;go@0 ;hit@1 ;");
	NEVER_SAID("note:");
}

static void begin_marked_precomp(bool is_remapped)
{
	begin_project(25);
	AEP_COMPOSITION(2, "Inner", .seconds = 2);
	AEP_LAYER("Ball");
	AEP_ROTATION(RAMP(0, 4));
	aep_end_group();
	aep_markers((AepMarker[]){{"bounce", 0.1, 0.2}, {"roll", 0.3}}, 2);
	AEP_COMPOSITION(.seconds = 2);
	aep_layer((AepLayer){.source = 2, .start = 0.3, .stretch = 2});
	if (is_remapped)
		AEP_PROPERTY("Time Remapping", RAMP(0, 0.4));
	aep_markers(&(AepMarker){"whole", 0.5}, 1);
}

TEST(a_layers_markers_go_through_its_precomp_and_a_rig_has_the_precomps_too)
{
	begin_marked_precomp(false);
	ck_assert(bake_project("--events -s ball/rotation -s ball/position"));
	ck_assert_str_eq(event_frames(), "bounce@5 roll@9 ;");
	ck_assert(bake_project("--events --layers"));
	ck_assert_str_eq(event_frames(), "bounce@5 roll@9 whole@13 ;");
	begin_marked_precomp(true);
	PROJECT_REFUSES("--events --layers", "--force");
	ck_assert(bake_project("--events --layers --force"));
	ck_assert_str_eq(event_frames(), "whole@13 ;");
	SAID("'Ball'");
}

/* The picture marks them. */
TEST(keys_are_found_at_their_steps_within_the_range)
{
	BAKES("--ease linear --range 3:12 --fps 60",
	      TOP ROTATION "\t0\t0\n\t5\t1\n\t12\t2\n\t20\t3\n" END);
	const KeyTimes *keys = table.motion.moves->keys;
	ASSERT_EQUAL(keys->count, 2);
	ASSERT_EQUAL(keys->steps[0], 4);
	ASSERT_EQUAL(keys->steps[1], 18);
	BAKES("--source-fps 10", "a\n0\n1\n3\n");
	ASSERT_EQUAL(table.motion.moves->keys->count, 0);
	BAKES("--source-fps 10 --fps 30", "a\n0\n1\n3\n");
	ASSERT_EQUAL(table.motion.moves->keys->count, 3);
}

TEST(ease_and_path_need_keys_that_have_neither)
{
	REFUSES("--ease easy", BALL("'p': ([0, 0] to [4, 8])"), "--ease");
	REFUSES("--path curved", BALL("'p': ([0, 0] to [4, 8])"), "--path");
	const char *timed = "time,x,y\n0,0,0\n0.1,1,2\n0.2,5,3\n";
	WARNS("--ease easy", timed, "0 0, 1 2, 5 3", "--source-fps");
	WARNS("--path curved", timed, "0 0, 1 2, 5 3", "--source-fps");
	GIVES("--path straight", timed, "0 0, 1 2, 5 3");
	GIVES("--source-fps 10", "frame,x,y\n0,0,0\n2,6,0\n4,6,8\n", "0 0, 3 0, 6 0, 6 4, 6 8");
	GIVES("--hold rotation", SLOPE, "0, 0, 0, 0, 0, 0, 60");
}

TEST(as_many_keys_as_frames_are_still_resampled_if_they_lie_between_frames)
{
	BAKES("--source-fps 10", "frame,a\n0,0\n0.5,3\n2,9\n");
	ck_assert_str_eq(played_text(), "0, 5, 9");
}

TEST(fps_is_the_rate_of_an_input_that_has_none)
{
	GIVES("-W -r 30", "frame,a\n0,1\n1,5\n2,3\n", "1, 5, 3");
	GIVES("-W -r 30", ROTATION "\t0\t1\n\t1\t5\n\t2\t3\n", "1, 5, 3");
	GIVES("-W -r 30 --source-fps 60", "frame,a\n0,1\n1,5\n2,3\n", "1, 3");
	GIVES("-W -r 25", "frame,time,a\n0,0,1\n1,0.02,5\n2,0.04,3\n", "1, 3");
}

TEST(a_top_speed_is_not_checked_at_a_guessed_rate)
{
	DIFFERS("--max-speed a=300", "a\n1\n5\n", "1, 5", "--source-fps");
	ASSERT_EQUAL(times_said("warning:"), 1);
	GIVES("-W --max-speed a=300 -r 50", "a\n1\n5\n", "1, 5");
}

static void begin_work_area(double start, double end, double first_key, double last_key)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 0.5, .work = {start, end});
	AEP_LAYER("Ball");
	AEP_ROTATION(AEP_KEYS({first_key, {10 * first_key}}, {last_key, {10 * last_key}}));
}

TEST(a_work_area_that_cuts_keys_gets_a_note)
{
	begin_work_area(0.1, 0.3, 0.1, 0.4);
	PROJECT_SAYS("-W", "1, 2, 3", "frames 1 to 3, but the keys run from 1 to 4");
	PROJECT_GIVES("--range keys", "1, 2, 3, 4");
	begin_work_area(0.2, 0.5, 0.1, 0.4);
	PROJECT_SAYS("-W", "2, 3, 4, 4", "work area");
	begin_work_area(0.1, 0.3, 0.1, 0.3);
	PROJECT_GIVES("", "1, 2, 3");
	begin_work_area(0, 0.2, -0.1, 0.2);
	PROJECT_GIVES("", "0, 1, 2");
	begin_work_area(0.3, 0.5, 0.3, 0.9);
	PROJECT_GIVES("", "3, 4, 5");
}
