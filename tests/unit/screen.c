/* World tracks: auto-orient, shear, what they depend on, and where they jump. */
#include "figure.h"
#include "said.h"

static double degrees_of(double x, double y)
{
	return atan2(y, x) / RADIANS(1);
}

TEST(a_lottie_faces_along_its_path_before_between_and_after_its_keys)
{
	BAKES("-s world~rotation --range -1:6",
	      animation("{'ao': 1, 'ks': {'r': (10), 'p': (0: [5, 9]; 2: [8, 10]; 4: [6, 17])}}", ""));
	for (size_t n = 0; n <= 7; n++)
		ASSERT_NEAR(played(n, 0), 10 + (n <= 3 ? degrees_of(3, 1) : degrees_of(-2, 7)), 1e-4);
}

TEST(a_project_faces_the_way_that_it_last_moved_or_will_first_move)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 2);
	AEP_LAYER("Ball", .flags = AEP_AUTO_ORIENT);
	AEP_POSITION(AEP_KEYS({1, {5, 9}}, {1.25, {5, 9}}, {1.35, {8, 10}}, {1.55, {8, 10}},
	                      {1.65, {1, 12}}, {1.85, {1, 12}}));
	ck_assert(bake_project("-s world~rotation"));
	for (size_t n = 0; n <= 20; n++)
		ASSERT_NEAR(played(n, 0), n <= 15 ? degrees_of(3, 1) : degrees_of(-7, 2), 1e-3);
}

/* A square is walked twice, so its last side is at 630 degrees. */
TEST(world_rotation_counts_its_turns_from_the_start_of_the_work_area)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 3, .work = {1.1, 1.9});
	AEP_LAYER("Ball", .flags = AEP_AUTO_ORIENT);
	AEP_POSITION(AEP_KEYS({0.85, {1, 1}}, {0.95, {0, 1}}, {1.05, {0, 0}}, {1.15, {1, 0}},
	                      {1.25, {1, 1}}, {1.35, {0, 1}}, {1.45, {0, 0}}, {1.55, {1, 0}},
	                      {1.65, {1, 1}}, {1.75, {0, 1}}, {1.85, {0, 0}}));
	PROJECT_GIVES("-s world~rotation --range 17:18 --range 9:10 --range 13:14",
	              "540, 630; -180, -90; 180, 270");
}

TEST(a_layer_that_loops_its_path_faces_along_every_lap)
{
	BAKES("-s world~rotation --range 0:7",
	      animation("{'ao': 1, 'ks': {'p': {'x': 'loopOut()', 'k': ["
	                "  {'t': 0, 's': [0, 0]}, {'t': 1.5, 's': [3, 1]}, {'t': 3, 's': [1, 8]}]}}}",
	                ""));
	for (size_t n = 0; n <= 7; n++)
		if (n != 3 && n != 6)
			ASSERT_NEAR(played(n, 0), n % 3 == 2 ? degrees_of(-2, 7) : degrees_of(3, 1), 1e-3);
}

/* The parent takes the child's axes at 30 degrees to (3 c, s) and (-3 s, c). */
TEST(the_note_on_shear_gives_the_angle_by_which_the_axes_are_off_square)
{
	double c = cos(RADIANS(30)), s = sin(RADIANS(30));
	char angle[20];
	snprintf(angle, sizeof angle, " %.3g ", degrees_of(-3 * s, c) - degrees_of(3 * c, s) - 90);
	const char *scene = animation("{'nm': 'Ball', 'parent': 7, 'ks': {'r': (0 to 30)}},"
	                              "{'ind': 7, 'ks': {'s': ([450, 150]), 'r': (17)}}",
	                              "");
	BAKES("-s ball/world~scale -s ball/world~rotation --range 3:4 --range 2:4", scene);
	SAID(angle);
	ASSERT_EQUAL(times_said("shear"), 1);
	BAKES("-s ball/world~position", scene);
	NEVER_SAID("shear");
}

TEST(under_a_parent_of_no_size_a_layer_keeps_its_keyed_turn)
{
	GIVES("-s ball/world~rotation -s ball/world~scale --range 3:4",
	      animation("{'nm': 'Ball', 'parent': 7, 'ks': {'s': ([30, 70])}},"
	                "{'ind': 7, 'ks': {'s': ([400, 200] to [0, 200]), 'r': (25)}}",
	                ""),
	      "25 30 140, 25 0 140");
}

TEST(opacity_multiplies_through_precomps_in_their_own_time)
{
	GIVES("-s ball/world~opacity",
	      with_precomp("{'ty': 0, 'refId': 'c', 'st': -1, 'ks': {'o': (50 to 10)}}",
	                   "{'nm': 'Ball', 'ks': {'o': (0: 0; 10: 100)}}"),
	      "5, 8, 9, 8, 5");
}

TEST(the_closing_frame_shows_a_layer_that_a_reversed_precomp_has_just_reached)
{
	GIVES("-s ball/world~opacity",
	      with_precomp("{'ty': 0, 'refId': 'c', 'tm': (0.7 to 0.3)}",
	                   "{'nm': 'Ball', 'ip': 3, 'op': 6}"),
	      "0, 0, 100, 100, 100");
	GIVES("-s ball/world~opacity",
	      with_precomp("{'ty': 0, 'refId': 'c', 'tm': (0.7 to 0.3)}", "{'nm': 'Ball', 'ip': 6}"),
	      "100, 100, 0, 0, 0");
}

/* Whether --range keys finds the keys, on frames 1 and 3, of one property of Ball or its parent. */
static bool depends_on(const char *track, const char *property, bool is_parents)
{
	char keys[80], layers[400], options[80];
	snprintf(keys, sizeof keys, "'%s': (1: [10, 20]; 3: [30, 50])", property);
	snprintf(layers, sizeof layers,
	         "{'nm': 'Ball', 'parent': 7, 'ks': {%s}}, {'ind': 7, 'ks': {%s}}",
	         is_parents ? "" : keys, is_parents ? keys : "");
	snprintf(options, sizeof options, "--range keys -s ball/%s", track);
	return BAKE(options, animation(layers, "")) && played_steps() == 2;
}

TEST(a_world_track_depends_only_on_what_can_change_it)
{
	static const char *const properties[] = {"p", "a", "s", "r", "o"};
	static const struct {
		const char *track, *own, *parents;
	} cases[] = {{"world~position", "p", "pasr"},
	             {"world~rotation", "r", "sr"},
	             {"world~scale", "sr", "sr"},
	             {"world~opacity", "o", ""},
	             {"rotation", "r", ""}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		for (size_t p = 0; p < COUNT_OF(properties); p++) {
			const char *property = properties[p];
			ASSERT_EQUAL(depends_on(cases[i].track, property, false),
			             strstr(cases[i].own, property) != NULL);
			ASSERT_EQUAL(depends_on(cases[i].track, property, true),
			             strstr(cases[i].parents, property) != NULL);
		}
	}
	REFUSES("--range keys -s world~scale", BALL("'r': (0 to 4)"), "--range keys");
}

static const char *jumps_in(size_t channel)
{
	Buffer text = {.pool = &test_pool};
	for (size_t n = 0; n < played_steps(); n++)
		buffer_put(&text, move_jumps(table.motion.moves, channel, n) ? 'J' : '.');
	return buffer_text(&text);
}

/* The child glides 100 a frame. Its parent leaps by 5 in x and by 40 in y. */
TEST(a_step_jumps_only_if_a_fair_share_of_it_happens_at_once)
{
	BAKES("-s ball/world~position",
	      animation("{'nm': 'Ball', 'parent': 7, 'ks': {'p': ([900, 700] to [1300, 1100])}},"
	                "{'ind': 7, 'ks': {'p': (0: [0, 0] hold; 1.3: [5, 40] hold; 3: [10, 80])}}",
	                ""));
	ck_assert_str_eq(jumps_in(0), "....");
	ck_assert_str_eq(jumps_in(1), ".JJ.");
}

TEST(two_jumps_in_one_step_are_both_found)
{
	BAKES("-s world~position", BALL("'p': (0: [1, 2] hold; 2.2: [7, 2] hold; 2.7: [7, 9])"));
	ck_assert_str_eq(jumps_in(0), "..J.");
	ck_assert_str_eq(jumps_in(1), "..J.");
}

TEST(a_jump_is_where_the_precomp_shows_it)
{
	const char *ball = "{'nm': 'Ball', 'ks': {'r': (0: 0 hold; 1: 50; 9: 58)}}";
	BAKES("-s ball/rotation -s ball/world~rotation",
	      with_precomp("{'ty': 0, 'refId': 'c', 'st': 2, 'ks': {'r': (0: 0 hold; 1: 9)}}", ball));
	ck_assert_str_eq(jumps_in(0), "..J.");
	ck_assert_str_eq(jumps_in(1), "J.J.");
	BAKES("-s ball/rotation",
	      with_precomp("{'ty': 0, 'refId': 'c', 'tm': (0: 0.2 hold; 2: 0.6; 4: 0.8)}", ball));
	ck_assert_str_eq(jumps_in(0), ".J..");
}

TEST(a_precomp_that_keeps_a_slower_rate_jumps_from_frame_to_frame)
{
	begin_project(25);
	AEP_COMPOSITION(2, "Inner", .fps = 5, .keeps_rate = true);
	AEP_LAYER("Ball");
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 2);
	ck_assert(bake_project("-s ball/rotation"));
	ck_assert_str_eq(jumps_in(0), ".J.J");
}

TEST(hold_takes_one_axis_of_a_split_position)
{
	GIVES("--hold position:y", BALL("'p': {'s': true, 'x': (0 to 4), 'y': (10 to 18)}"),
	      "0 10, 1 10, 2 10, 3 10, 4 18");
}

TEST(a_3d_layer_gets_its_warning_only_for_its_place_on_screen)
{
	const char *scene = BALL("'rx': (0), 'rz': (0 to 4), 'o': (0 to 40)");
	GIVES("-s world~opacity -s rotation --range 3:", scene, "30 3, 40 4");
}

TEST(a_group_in_a_group_is_placed_by_both_and_by_its_layer)
{
	GIVES("-s feather/world~position --range 3:",
	      animation(
	          "{'ty': 4, 'ks': {'p': ([100, 200])}, 'shapes': ["
	          "  {'ty': 'gr', 'nm': 'Wing', 'it': ["
	          "    {'ty': 'gr', 'nm': 'Feather', 'it': [{'ty': 'tr', 'p': ([0, 1] to [4, 1])}]},"
	          "    {'ty': 'tr', 'p': ([10, 20]), 'r': (90)}]}]}",
	          ""),
	      "109 223, 109 224");
}

TEST(a_checkbox_holds_whatever_its_keys_say)
{
	GIVES(
	    "-s lamp/on",
	    animation("{'ef': [{'nm': 'Lamp', 'ef': [{'ty': 4, 'nm': 'On', 'v': (0: 0; 3: 1)}]}]}", ""),
	    "0, 0, 0, 1, 1");
	ck_assert_str_eq(jumps_in(0), "..J.");
}

/* In the last 0.05 of a frame, the point goes 0.03 along (3, 1) and then 0.02 along (-2, 7). */
TEST(at_its_last_key_a_lottie_faces_along_a_longer_stretch_unless_its_axes_are_split)
{
	BAKES("-s world~rotation",
	      animation("{'ao': 1, 'ks': {'p': (0: [0, 0]; 3: [9, 3]; 3.02: [8.96, 3.14])}}", ""));
	ASSERT_NEAR(played(4, 0), degrees_of(0.09 - 0.04, 0.03 + 0.14), 1e-3);
	BAKES("-s world~rotation", animation("{'ao': 1, 'ks': {'p': {'s': true,"
	                                     "  'x': (0: 0; 3: 9; 3.02: 8.96),"
	                                     "  'y': (0: 0; 3: 3; 3.02: 3.14)}}}",
	                                     ""));
	ASSERT_NEAR(played(4, 0), degrees_of(-2, 7), 1e-3);
}

TEST(a_layer_that_loops_into_its_keys_faces_along_the_earlier_laps)
{
	BAKES("-s world~rotation --range -2:-1",
	      animation("{'ao': 1, 'ks': {'p': {'x': 'loopIn()', 'k': ["
	                "  {'t': 0, 's': [0, 0]}, {'t': 1.5, 's': [3, 1]}, {'t': 3, 's': [1, 8]}]}}}",
	                ""));
	ASSERT_NEAR(played(0, 0), degrees_of(3, 1), 1e-3);
	ASSERT_NEAR(played(1, 0), degrees_of(-2, 7), 1e-3);
}
