/* What a game draws: a rig's looks, the frames of footage, and the names in a header. */
#include "rigs.h"
#include "write/write.h"
#include "written.h"

enum { ART = 8, OTHER_ART };

#define BAKES_QUIETLY(options) \
	ck_assert_msg(bake_project(options) && !*messages(), "said '%s'", messages())

static void begin_with_a_sequence(AepTiming timing, AepLayer layer)
{
	begin_project(25);
	aep_sequence(ART, "/art/run", "run_", ".png");
	aep_timing(timing);
	AEP_COMPOSITION(.seconds = 0.8);
	layer.name = "Run";
	layer.source = ART;
	aep_layer(layer);
}

static void expect_frames(AepTiming timing, double start, double stretch, const char *frames)
{
	begin_with_a_sequence(timing, (AepLayer){.start = start, .stretch = stretch});
	PROJECT_GIVES("-W -s Run/Frame", frames);
}

TEST(footage_plays_at_its_own_rate_in_its_layers_time)
{
	expect_frames((AepTiming){0.6, 5}, 0, 1, "0, 0, 1, 1, 2, 2, 2, 2, 2");
	expect_frames((AepTiming){0.6, 5, .plays = 2}, 0, 1, "0, 0, 1, 1, 2, 2, 0, 0, 1");
	expect_frames((AepTiming){0.6, 5, .conformed_fps = 10}, 0, 1, "0, 1, 2, 2, 2, 2, 2, 2, 2");
	expect_frames((AepTiming){0.5, 12.5, .has_pulldown = true}, 0, 1, "0, 1, 2, 3, 4, 4, 4, 4, 4");
	expect_frames((AepTiming){1, 10}, 0.2, 2, "0, 0, 0, 0, 1, 1, 2, 2, 3");
	expect_frames((AepTiming){0.5, 10}, 0.5, -1, "4, 3, 2, 1, 0, 0, 0, 0, 0");
}

TEST(a_frame_follows_a_time_remap_and_holds_however_fast_it_runs)
{
	begin_with_a_sequence((AepTiming){10, 100}, (AepLayer){0});
	AEP_PROPERTY("Time Remapping", RAMP(8, 0));
	PROJECT_GIVES("-W -s Run/Frame", "800, 600, 400, 200, 0, 0, 0, 0, 0");
	ASSERT_EQUAL(move_value(table.motion.moves, 0, 0.9) / table.scale, 800);
	BAKES_QUIETLY("--layers -e curve --tolerance 50");
	ASSERT_EQUAL(layer_called("run")->look.frames[1], 600);
}

TEST(a_closed_loop_ends_on_its_first_image)
{
	begin_with_a_sequence((AepTiming){0.6, 5}, (AepLayer){0});
	BAKES_QUIETLY("--layers --loop close");
	HAS(written("json"), "[0, 0, 1, 1, 2, 2, 2, 2, 0]");
}

static const char *images(void)
{
	const Rig *rig = table.motion.rig;
	Buffer text = {.pool = &test_pool};
	for (size_t i = 0; i < rig->image_count; i++)
		buffer_printf(&text, "%s ", rig->images[i]);
	return buffer_text(&text);
}

static void show_both(void)
{
	AEP_COMPOSITION(0);
	AEP_LAYER("Front", .source = OTHER_ART);
	AEP_ROTATION(RAMP(0, 4));
	AEP_LAYER("Again", .source = ART);
	AEP_LAYER("Back", .source = ART);
	BAKES_QUIETLY("--layers");
}

TEST(a_sequence_lists_its_files_once)
{
	begin_project(25);
	aep_sequence(ART, "/art/run", "", ".png");
	aep_alphabetical(OTHER_ART, "/art/fire", (const char *[]){"a.png", "b.png"}, 2);
	show_both();
	ck_assert_str_eq(images(), "007.png 008.png 009.png a.png b.png ");
	HAS(written("c"), "2, t_images + 3, t_frames + 10)");
	ck_assert(write_is_own(&test_pool, written("c"), NULL));
	begin_project(25);
	aep_sequence(ART, "/art/run", "", ".png");
	aep_sequence(OTHER_ART, "/art/sit", "", ".png");
	show_both();
	ck_assert_str_eq(images(),
	                 "run/007.png run/008.png run/009.png sit/007.png sit/008.png sit/009.png ");
}

TEST(a_sequence_that_is_too_long_to_list_is_refused)
{
	begin_with_a_sequence((AepTiming){1001, 100}, (AepLayer){0});
	PROJECT_REFUSES("--layers", "more images than the limit");
}

TEST(images_of_one_name_keep_the_folders_that_tell_them_apart)
{
	static const char *const cases[][4] = {
	    {"/a/near/arm.png", "/a/far/arm.png", "near/arm.png", "far/arm.png"},
	    {"/a/red/x/arm.png", "/a/blue/x/ARM.png", "red/x/arm.png", "blue/x/ARM.png"},
	    {"C:\\\\arm.png", "D:\\\\arm.png", "C/arm.png", "D/arm.png"},
	    {"~/arm.png", "/a/b/arm.png", "arm.png", "b/arm.png"},
	    {"/a/near/../arm.png", "/a/far/../arm.png", "near/arm.png", "far/arm.png"},
	    {"/a/arm.png", "/a/arm.png", "arm.png", "arm.png"},
	    {"/a/arm.png", "/b/leg.png", "arm.png", "leg.png"}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		begin_project(25);
		aep_image(ART, cases[i][0], 9, 9);
		aep_image(OTHER_ART, cases[i][1], 9, 9);
		show_both();
		ck_assert_str_eq(layer_called("back")->image, cases[i][2]);
		ck_assert_str_eq(layer_called("front")->image, cases[i][3]);
	}
}

static void bake_two_actions(unsigned source, unsigned blend_mode)
{
	AEP_COMPOSITION(1, "Idle");
	AEP_LAYER("Arm", .source = ART);
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(2, "Hit");
	AEP_LAYER("Arm", .source = source, .blend_mode = blend_mode);
	BAKES_QUIETLY("--bones --comp *");
	ck_assert_str_eq(rig_text(), "arm_2<arm arm");
}

TEST(a_layer_that_looks_otherwise_in_a_later_action_has_a_copy_there)
{
	begin_project(25);
	aep_image(ART, "/near/arm.png", 9, 9);
	aep_image(OTHER_ART, "/far/arm.png", 9, 9);
	bake_two_actions(OTHER_ART, 0);
	ck_assert_str_eq(layer_called("arm_2")->image, "far/arm.png");
	begin_project(25);
	aep_image(ART, "/red/near/arm.png", 9, 9);
	aep_image(OTHER_ART, "/blue/near/arm.png", 9, 9);
	bake_two_actions(OTHER_ART, 0);
	begin_project(25);
	aep_coloured_solid(ART, "Solid", 9, 9, 0x102030);
	aep_coloured_solid(OTHER_ART, "Solid", 9, 9, 0xFF0000);
	bake_two_actions(OTHER_ART, 0);
	ck_assert(layer_called("arm")->look.colour == 0x102030 &&
	          layer_called("arm_2")->look.colour == 0xFF0000);
	static const Blend blends[] = {BLEND_ADD, BLEND_MULTIPLY, BLEND_SCREEN};
	for (unsigned i = 0; i < COUNT_OF(blends); i++) {
		begin_project(25);
		aep_solid(ART, "Solid", 9, 9);
		bake_two_actions(ART, 4 + i);
		ck_assert(layer_called("arm_2")->look.blend == blends[i]);
	}
}

TEST(a_layer_takes_the_blend_mode_of_its_precomp_unless_it_has_its_own)
{
	ck_assert(BAKE("--bones", with_precomp("{'ty': 0, 'nm': 'Glow', 'refId': 'c', 'bm': 2},"
	                                       "{'ty': 0, 'refId': 'c', 'bm': 2, 'ct': 1}",
	                                       "{'ty': 5, 'nm': 'A', 'bm': 1}, {'ty': 4, 'nm': 'B'}")));
	ck_assert(layer_called("a")->look.blend == BLEND_MULTIPLY &&
	          layer_called("b")->look.blend == BLEND_NORMAL &&
	          layer_called("b_2")->look.blend == BLEND_SCREEN);
	ck_assert(layer_called("a")->look.kind == LOOK_TEXT &&
	          layer_called("b")->look.kind == LOOK_SHAPE &&
	          layer_called("glow")->look.kind == LOOK_NULL);
}

TEST(a_shape_layer_has_the_bounds_that_it_first_shows_with)
{
	ck_assert(
	    BAKE("--layers", animation("{'ty': 4, 'nm': 'Bar', 'ip': 2, 'shapes': [{'ty': 'rc', "
	                               "'p': ([10, -5]), 's': ([0, 0] to [80, 12])}, {'ty': 'fl'}]}",
	                               "")));
	HAS(written("c"), "KB_LOOK_SHAPE, KB_BLEND_NORMAL, 0x000000, -10.0f, -8.0f, 40.0f, 6.0f, 0,");
	ASSERT_EQUAL(layer_called("bar")->width, 0);
}

#define SEQUENCE(mark, second) \
	animation("{'ty': 0, 'nm': 'Run', 'refId': 's', 'st': 1}", \
	          ", 'assets': [{'id': 'a', 'p': 'a.png', 't': 'seq'}, {'id': 'b', 'p': 'b.png', " \
	          "'t': '" mark \
	          "'}, {'id': 's', 'layers': [{'ty': 2, 'refId': 'a', 'ip': 0, 'op': 1}," \
	          "{'ty': 2, 'refId': 'b', 'ip': " second ", 'op': 3}]}]")

TEST(a_lotties_precomp_is_a_sequence_only_in_bodymovins_form)
{
	GIVES("-W -s Run/Frame", SEQUENCE("seq", "1"), "0, 0, 1, 1, 1");
	REFUSES("-s Run/Frame", SEQUENCE("still", "1"), "Run/Frame");
	REFUSES("-s Run/Frame", SEQUENCE("seq", "2"), "Run/Frame");
}

TEST(the_pictures_size_is_scaled_with_it)
{
	begin_with_a_sequence((AepTiming){0.6, 5}, (AepLayer){0});
	BAKES_QUIETLY("--layers --scale 0.5,0.125 --flip-y");
	HAS(written("c"), "#define T_WIDTH 100\n#define T_HEIGHT 12.5\n");
	ASSERT_EQUAL(member(written_json(), "height")->valuedouble, 12.5);
}

TEST(moves_and_events_keep_the_artists_text)
{
	const char *scene = with_markers("{'ks': {'r': (0 to 4)}}",
	                                 "{'cm': 'Go? */', 'tm': 0, 'dr': 4}, {'cm': 'Hé', 'tm': 1}");
	ck_assert(BAKE("--markers --events", scene));
	HAS(written("c"), "T_NAMES_OF_MOVES { \\\n\t\"Go\\? */\" }\n");
	HAS(written("c"), "T_NAMES_OF_EVENTS { \\\n\t\"H\\303\\251\" }\n");
	ck_assert(write_is_own(&test_pool, written("c"), NULL));
	ck_assert(BAKE("--markers", scene));
	HAS(written("c"), "T_NAMES_OF_EVENTS { 0 }\n");
	ck_assert(BAKE("", scene));
	LACKS(written("c"), "NAMES_OF");
}

static void begin_with_a_matte(unsigned flags)
{
	begin_project(22);
	aep_solid(ART, "Solid", 9, 9);
	AEP_COMPOSITION(0);
	AEP_LAYER("Ring", .source = ART, .flags = flags);
	AEP_LAYER("Glow", .source = ART, .has_matte = true);
	AEP_ROTATION(RAMP(0, 4));
}

TEST(a_matte_draws_only_if_its_eye_is_on)
{
	begin_with_a_matte(0);
	bake_project("--layers");
	ck_assert_str_eq(rig_text(), "glow ring");
	begin_with_a_matte(AEP_HIDDEN);
	bake_project("--layers");
	ck_assert_str_eq(rig_text(), "glow");
}

TEST(a_scale_of_zero_is_stored_exactly)
{
	static const char *const options[] = {"--bones", "--layers -e curve --tolerance 2",
	                                      "--bones -t int8", "--bones -t int16 -e delta"};
	for (size_t i = 0; i < COUNT_OF(options); i++) {
		ck_assert(
		    BAKE(options[i], animation("{'ty': 1, 'nm': 'Lid', 'sw': 33, 'sh': 47, 'ks': {'s': "
		                               "(0: [57, 57]; 1: [57, 0]; 2: [0, 0]; 4: [31, 57])}}",
		                               "")));
		ck_assert(pose_of("lid", 0, 1.5).of[POSE_SCALE_Y] == 0);
		ck_assert(pose_of("lid", 0, 2).of[POSE_SCALE_X] == 0);
		ASSERT_NEAR(pose_of("lid", 0, 4).of[POSE_SCALE_X], 0.31, 0.07);
	}
}

static double turn_of_arm(const char *rotation, double step)
{
	char layers[300];
	snprintf(layers, sizeof layers,
	         "{'ty': 3, 'ind': 1}, {'ty': 1, 'nm': 'Arm', 'sw': 90, 'sh': 9, 'parent': 1, 'ks': "
	         "{'r': %s}}",
	         rotation);
	ck_assert_msg(BAKE("--bones --report", animation(layers, "")), "%s", messages());
	return pose_of("arm", 0, step).of[POSE_TURN];
}

TEST(a_bone_turns_on_where_its_angle_wraps_but_holds_where_it_jumps)
{
	const char *wraps = "{'k': 0, 'x': 'a = 347 + 100 * time; a > 360 ? a - 360 : a'}";
	ASSERT_NEAR(turn_of_arm(wraps, 1.5), 362, 1e-3);
	ASSERT_NEAR(turn_of_arm(wraps, 3.5), 382, 1e-3);
	ASSERT_NEAR(turn_of_arm("(0: 350 hold; 1.3: 10)", 1.5), 350, 1e-3);
	HAS(reported(), "where it jumps\n");
	ASSERT_NEAR(turn_of_arm("{'k': 0, 'x': 'time < 0.19 ? 0 : time * 100 - 19'}", 1.5), 0, 1e-3);
	ASSERT_NEAR(turn_of_arm("{'k': 0, 'x': 'time < 0.16 ? 0 : time * 100 - 16'}", 1.5), 2, 1e-3);
}

TEST(a_track_that_a_move_lacks_rests_at_its_first_value)
{
	begin_project(25);
	for (unsigned i = 1; i <= 3; i++) {
		AEP_COMPOSITION(i, (const char *[]){"Idle", "Hit", "Die"}[i - 1], .seconds = 0.1 * i);
		AEP_LAYER(i == 1 ? "Body" : "Flash");
		AEP_ROTATION(RAMP(10 * i, 10 * i + 4));
	}
	const char *samples = "20 10, 20 11; 20 10, 21 10, 22 10; 30 10, 31 10, 32 10, 33 10";
	PROJECT_GIVES("-W --comp * -s Flash/Rotation -s Body/Rotation", samples);
	ck_assert_str_eq(channel_text(), "flash_rotation, body_rotation");
	PROJECT_GIVES("-W --comp * -s Flash/Rotation", "20, 20; 20, 21, 22; 30, 31, 32, 33");
	PROJECT_GIVES("-W --comp * -s */Rotation", "10, 11; 20, 21, 22; 30, 31, 32, 33");
	PROJECT_REFUSES("--comp * -s Flash/Rotation -s Hat", "Hat");
}
