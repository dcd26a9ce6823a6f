/* Jumps, events, joins and the heading, as the bake stage finds them. */
#include "made_up.h"
#include "model/peak.h"

/* For each channel of the first move, a J for each step that jumps. */
static const char *jumps_of(const char *options, const char *input)
{
	Buffer text = {.pool = &test_pool};
	ck_assert_msg(BAKE(options, input), "%s", messages());
	for (size_t c = 0; c < table.motion.channel_count; c++)
		for (size_t n = 0; n < played_steps(); n++)
			buffer_printf(&text, "%s%c", c && !n ? " " : "",
			              move_jumps(table.motion.moves, c, n) ? 'J' : '.');
	return buffer_text(&text);
}

#define JUMPS(options, input, steps) ck_assert_str_eq(jumps_of(options, input), steps)
#define TELEPORT "(0: [0, 0] hold; 2: [300, 0])"
#define SPRITES "frame,x,sprite\n0,0,0\n2,4,7\n4,8,3\n"

TEST(a_hold_jumps_in_the_step_that_passes_its_next_key)
{
	JUMPS("", BALL("'p': " TELEPORT), ".J.. ....");
	JUMPS("--fps 15", BALL("'p': " TELEPORT), "..J... ......");
	JUMPS("--fps 4", BALL("'p': " TELEPORT), "J. ..");
	JUMPS("--hold sprite", SPRITES, ".... .J.J");
	JUMPS("--ease hold", SPRITES, ".J.J .J.J");
	JUMPS("--hold v", "frame,v\n0,1\n1,1\n2,5\n", ".J");
}

TEST(a_table_with_no_jump_has_no_extras)
{
	JUMPS("", BALL("'r': (0: 3 hold; 2: 3; 4: 5)"), "....");
	ck_assert_uint_eq(table.extra_count, 0);
}

TEST(a_parents_jump_reaches_only_the_axis_that_it_moves)
{
	JUMPS("-s ball/world~position",
	      animation("{'nm': 'Ball', 'parent': 1, 'ks': {'p': ([0, 0] to [4, 4])}},"
	                "{'ind': 1, 'ks': {'p': " TELEPORT "}}",
	                ""),
	      ".J.. ....");
}

TEST(in_and_out_points_and_a_cycle_jump)
{
	JUMPS("-s world~opacity", animation("{'ip': 0.5, 'op': 3, 'ks': {}}", ""), "J.J.");
	JUMPS("-s rotation --range 0:6",
	      BALL("'r': {'x': 'loopOut()', 'k': [{'t': 0, 's': 0}, {'t': 2, 's': 6}]}"), "..JJ.J");
}

TEST(a_turn_carries_the_jumps_with_the_axes)
{
	const char *half_held = "frame,x,y\n0,0,0\n2,4,8\n";
	JUMPS("--hold position:x --rotate 90", half_held, ".. .J");
	JUMPS("--hold position:x --rotate 30", half_held, ".J .J");
}

TEST(a_held_channel_jumps_back_to_close_a_loop)
{
	JUMPS("--hold sprite --loop wrap", SPRITES, "..... .J.JJ");
	ck_assert(BAKE("--hold sprite --loop close --seam 1 -s sprite", SPRITES));
	ck_assert_str_eq(played_text(), "0, 0, 7, 7, 0");
}

TEST(hold_keys_that_a_closed_loop_makes_drift_get_a_note)
{
	const char *sprite = BALL("'r': (0: 0 hold; 2: 8)");
	NOTES("--loop close", sprite, "0, -2, 4, 2, 0", "makes rotation drift");
	GIVES("--loop close --hold rotation", sprite, "0, 0, 8, 8, 0");
}

TEST(a_curve_keeps_held_values_exactly)
{
	BAKE("--hold sprite -s sprite -e curve --tolerance 0.9", "frame,sprite\n0,0\n3,1\n6,2\n9,3\n");
	ck_assert_str_eq(played_text(), "0, 0, 0, 1, 1, 1, 2, 2, 2, 3");
}

TEST(hold_needs_keys)
{
	REFUSES("-s world~position --hold world~position", BALL("'p': " TELEPORT), "--hold needs keys");
}

static const char *events_of(const char *options, const char *input, size_t size)
{
	Buffer text = {.pool = &test_pool};
	ck_assert_msg(bake_bytes(options, input, size), "%s", messages());
	for (size_t m = 0; m < table.motion.move_count; m++) {
		const Move *move = &table.motion.moves[m];
		for (size_t e = 0; e < move->event_count; e++)
			buffer_printf(&text, "%s@%zu ", table.motion.event_names[move->events[e].id],
			              move->events[e].frame);
		buffer_put(&text, ';');
	}
	return buffer_text(&text);
}

#define EVENTS(options, input, events) \
	ck_assert_str_eq(events_of("--events " options, input, strlen(input)), events)
#define MARKED(markers) with_markers("{'ks': {'r': (0 to 4)}}", markers)

TEST(markers_become_events_on_the_nearest_frame)
{
	EVENTS(
	    "",
	    MARKED("{'cm': 'b', 'tm': 2.6}, {'cm': 'Step', 'tm': 1, 'dr': 2}, {'cm': 'step', 'tm': 4}"),
	    "step@1 b@3 step@4 ;");
	ck_assert_uint_eq(table.motion.event_name_count, 2);
	EVENTS("--fps 20", MARKED("{'cm': 'a', 'tm': 1.5}"), "a@3 ;");
	EVENTS("--range 0:2 --range 2:4", MARKED("{'cm': 'a', 'tm': 2}"), ";a@0 ;");
	EVENTS("", MARKED("{'cm': 'a!', 'tm': 0}, {'cm': 'a?', 'tm': 1}, {'cm': '\u8DB3', 'tm': 2}"),
	       "a@0 a_2@1 marker_3@2 ;");
	NOTES("--events --range 0:1 -s rotation", MARKED("{'cm': 'a', 'tm': 3}"), "0, 1", "no events");
	REFUSES("--events --markers", MARKED("{'cm': 'a', 'tm': 3}"), "with a duration");
}

TEST(a_column_gives_events_only_when_asked)
{
	const char *log = "time,x,Event\n0,0,\n0.1,1,hit|7\n0.2,2,\n0.3,3,\"left, step\"\n";
	EVENTS("", log, "hit@1 7@1 left_step@3 ;");
	EVENTS("--columns note=event", "frame,note,x\n4,,0\n6,hit,1\n", "hit@2 ;");
	WARNS("", log, "0, 1, 2, 3", "--events");
}

TEST(only_a_selected_layers_markers_are_events)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	for (int i = 0; i < 2; i++) {
		AEP_LAYER(i ? "Bat" : "Ball", .start = 0.1);
		AEP_ROTATION(RAMP(0, 4));
		aep_end_group();
		aep_markers(&(AepMarker){i ? "swing" : "bounce", 0.2}, 1);
	}
	ck_assert_str_eq(events_of("--events -s ball/rotation", aep_end()->bytes, aep_end()->size),
	                 "bounce@3 ;");
	ck_assert_str_eq(messages(), "");
}

TEST(a_cycle_meets_the_next_moves_speed_and_keeps_each_moves_ends)
{
	ck_assert(BAKE("--loop cycle --seam 3 --source-fps 10",
	               "move,frame,v\na,0,0\na,8,8\nb,0,50\nb,12,14\nc,0,0\nc,7,35\n"));
	const Move *moves = table.motion.moves;
	for (size_t m = 0; m < 3; m++) {
		ASSERT_NEAR(table_end_kink(&table, &moves[m], &moves[(m + 1) % 3]).size, 0, 1e-3);
		ASSERT_EQUAL(table_played(&table, &moves[m], moves[m].steps, 0),
		             ((double[]){8, 14, 35})[m]);
	}
}

#define HEADS(options, rows, headings) \
	do { \
		ck_assert_msg(BAKE("--heading " options, "x,y\n" rows), "%s", messages()); \
		Buffer text = {.pool = &test_pool}; \
		for (size_t n = 0; n <= played_steps(); n++) \
			buffer_printf(&text, "%g ", played(n, 2) + 0.0); \
		ck_assert_str_eq(buffer_text(&text), headings); \
	} while (0)

TEST(the_heading_winds_on_rests_and_follows_the_edits)
{
	HEADS("", "0,0\n1,0\n1,1\n0,1\n0,0\n1,0\n", "0 45 135 225 315 360 ");
	HEADS("", "0,0\n0,0\n0,0\n0,2\n0,2\n0,2\n", "90 90 90 90 90 90 ");
	HEADS("--flip-y", "0,0\n1,1\n", "-45 -45 ");
	HEADS("--loop wrap", "0,0\n1,0\n1,1\n0,1\n", "-45 45 135 225 315 ");
	REFUSES("--heading", "v\n1\n2\n", "needs the x and y");
	REFUSES("--heading", "x,y,heading\n0,0,0\n1,1,0\n", "there is one already");
}

TEST(a_point_that_rests_where_a_loop_joins_keeps_its_heading)
{
	HEADS("--loop wrap", "0,0\n0,0\n1,0\n1,1\n0,1\n0,0\n0,0\n", "-90 0 45 135 225 270 270 270 ");
	HEADS("--loop close", "0,0\n0,0\n1,0\n1,1\n0,1\n0,0\n0,0\n", "-90 0 45 135 225 270 270 ");
}

TEST(a_teleport_is_no_travel)
{
	ck_assert(BAKE("--heading", BALL("'p': (0: [0, 0]; 1: [0, 1] hold; 3: [99, 1]; 4: [99, 2])")));
	for (size_t n = 0; n <= 4; n++)
		ASSERT_EQUAL(played(n, 2), 90);
}

#define SPINS(expression) BALL("'r': {'k': 0, 'x': '" expression "'}")

TEST(a_step_in_an_expression_is_a_jump_and_a_mere_corner_is_not)
{
	ck_assert_str_eq(jumps_of("", SPINS("Math.floor(time * 5 + 0.3) * 10")), ".J.J");
	ck_assert_str_eq(jumps_of("", SPINS("time * 100 % 25")), "..J.");
	ck_assert_str_eq(jumps_of("", SPINS("time < 0.05 ? 9 : time")), "J...");
	ck_assert_str_eq(jumps_of("", SPINS("time < 0.15 ? time * 100 : 15")), "....");
	ck_assert_str_eq(jumps_of("", SPINS("Math.abs(time - 0.25) * 100")), "....");
}

TEST(many_small_breaks_are_a_slope_and_hide_no_large_one)
{
	JUMPS("", SPINS("Math.floor(time * 10 + 0.5)"), "JJJJ");
	JUMPS("", SPINS("Math.floor(time * 20 + 0.5)"), "....");
	JUMPS("", SPINS("Math.floor(time * 1e6)"), "....");
	JUMPS("", SPINS("Math.round(time * 300 % 85)"), "..J.");
	JUMPS("", SPINS("Math.round(time * 300) + (time > 0.11 ? 40 : 0)"), ".J..");
	JUMPS("", SPINS("Math.round(time * 300) + (time > 0.11 ? 20 : 0)"), "....");
	JUMPS("-s ball/world~position",
	      animation("{'nm': 'Ball', 'parent': 1, 'ks': {'p': " TELEPORT "}},"
	                "{'ind': 1, 'ks': {'p': {'k': [0, 0], 'x': '[Math.round(time * 300), 0]'}}}",
	                ""),
	      ".J.. ....");
}

TEST(a_break_against_the_motion_is_found_in_either_half_of_a_step)
{
	JUMPS("", SPINS("time * 200 - (time > 0.12 ? 18 : 0)"), ".J..");
	JUMPS("", SPINS("time * 200 - (time > 0.18 ? 18 : 0)"), ".J..");
}

TEST(a_direction_jumps_where_its_vector_passes_through_zero)
{
	JUMPS("", SPINS("Math.atan2(0, time - 0.25)"), "..J.");
	JUMPS("", SPINS("Math.atan2(Math.max(0, time - 0.15), 0)"), ".J..");
	JUMPS("", SPINS("normalize([time - 0.25, 0])[0]"), "..J.");
}

TEST(the_speed_of_a_separated_position_jumps_at_a_key_of_either_axis)
{
	JUMPS("-s rotation",
	      BALL("'p': {'s': true, 'x': (3), 'y': (-1: 0; 2.5: 7; 6: 70)},"
	           "'r': {'k': 0, 'x': 'position.speed'}"),
	      "..J.");
}

TEST(a_bone_whose_keys_ease_late_in_a_step_is_not_held)
{
	ck_assert(BAKE("--bones",
	               animation("{'ty': 1, 'sw': 9, 'sh': 9, 'ks': {'r': {'k': ["
	                         "{'t': 1, 's': 0, 'o': {'x': 1, 'y': -0.2}, 'i': {'x': 1, 'y': 0}},"
	                         "{'t': 2, 's': 40}]}}}",
	                         "")));
	ck_assert_uint_eq(table.extra_count, 0);
}
