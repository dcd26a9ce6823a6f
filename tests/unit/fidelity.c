/* Rules that others measured in After Effects, each on a made-up project. */
#include "made_up.h"
#include "model/rig.h"

#define FAST(rate) \
	{ \
		.type = AEP_BEZIER, .influence = 1.0 / 3, .speed = { rate } \
	}
#define HOLD \
	{ \
		.type = AEP_HOLD \
	}

static void expect_jumps(const char *steps)
{
	for (size_t n = 0; steps[n]; n++)
		ck_assert_msg(move_jumps(table.motion.moves, 0, n) == (steps[n] == 'J'), "step %zu", n);
}

TEST(a_hold_on_the_way_in_takes_a_number_there_at_once_but_not_a_point)
{
	begin_ball();
	AEP_ROTATION(AEP_KEYS({0.1, {2}}, {0.3, {9}, .in = HOLD}, {0.4, {5}}));
	AEP_POSITION(AEP_KEYS({0.1, {2, 1}}, {0.3, {9, 4}, .in = HOLD}));
	PROJECT_GIVES("-s Rotation", "2, 2, 9, 9, 5");
	expect_jumps(".J..");
	PROJECT_GIVES("-s Position", "2 1, 2 1, 2 1, 9 4, 9 4");
	expect_jumps("..J.");
}

TEST(auto_orient_takes_the_way_out_of_a_key_and_is_level_in_a_hold)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 1);
	AEP_LAYER("Ball", .flags = AEP_AUTO_ORIENT);
	AEP_POSITION(AEP_KEYS({0.1, {0, 0}}, {0.3, {8, -8}}, {0.5, {8, 9}, .out = HOLD},
	                      {0.7, {90, 20}}, {0.9, {80, 30}}));
	PROJECT_GIVES("-s World~Rotation", "-45, -45, -45, 90, 90, 0, 0, 135, 135, 135, 135");
	expect_jumps("....J.J...");
}

TEST(auto_orient_keeps_its_way_through_a_rest_and_ends_level_after_a_hold)
{
	begin_project(25);
	AEP_COMPOSITION(.seconds = 0.7);
	AEP_LAYER("Ball", .flags = AEP_AUTO_ORIENT);
	AEP_POSITION(AEP_KEYS({0, {0, 0}}, {0.1, {0, 8}}, {0.3, {0, 8}}, {0.4, {8, 0}, .out = HOLD},
	                      {0.6, {50, 70}}));
	PROJECT_GIVES("-s World~Rotation", "90, 90, 90, -45, 0, 0, 0, 0");
}

TEST(a_reversed_precomp_shows_from_its_first_frame_to_its_last)
{
	begin_project(25);
	AEP_COMPOSITION(.id = 2, .name = "Inner");
	AEP_LAYER("Dot", .out = 0.4);
	AEP_ROTATION(AEP_KEYS({0, {3}, .out = HOLD}, {0.2, {9}}));
	AEP_COMPOSITION(0);
	AEP_LAYER("Back", .source = 2, .start = 0.4, .stretch = -1, .out = 0.4);
	PROJECT_GIVES("-s Dot/World~Opacity -s Dot/Rotation", "100 9, 100 9, 100 3, 100 3, 100 3");
}

TEST(a_reversed_lottie_precomp_shows_though_its_in_point_is_late)
{
	GIVES("-s Dot/World~Opacity -s Dot/Rotation",
	      with_precomp("{'ty': 0, 'refId': 'c', 'sr': -1, 'st': 4, 'ip': 3, 'op': 0}",
	                   "{'nm': 'Dot', 'ip': 0, 'op': 4, 'ks': {'r': (0 to 8)}}"),
	      "100 8, 100 6, 100 4, 0 2, 0 0");
}

TEST(the_oldest_lotties_keep_a_separated_position_in_the_transform)
{
	NOTES("-s World~Position", BALL("'px': (0 to 8), 'py': (5)"), "0 5, 2 5, 4 5, 6 5, 8 5",
	      "px and py");
	NOTES("-s World~Position", BALL("'py': (0 to 8)"), "0 0, 0 2, 0 4, 0 6, 0 8", "px and py");
}

/* With influences of a third, the value is the cubic 8, 8 + 0.4 * speed / 3, 8, 8: at the middle,
 * 8 + speed / 20. */
TEST(an_ease_stops_at_the_propertys_own_range)
{
	begin_ball();
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Graphic - Stroke", NULL);
	AEP_PROPERTY("Vector Stroke Width",
	             AEP_KEYS({0, {8}, .out = FAST(-400)}, {0.4, {8}, .in = AEP_EASY}));
	AEP_PROPERTY("Vector Stroke Opacity",
	             AEP_KEYS({0, {8}, .out = FAST(4000)}, {0.4, {8}, .in = AEP_EASY}));
	aep_end_group();
	aep_end_group();
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("Shadow", "Shadow", {"Opacity", AEP_FIXED, .high = 255},
	           {"Depth", AEP_SLIDER, .low = -3, .high = 5});
	AEP_PROPERTY("Shadow-0001", AEP_KEYS({0, {8}, .out = FAST(4000)}, {0.4, {8}, .in = AEP_EASY}));
	AEP_PROPERTY("Shadow-0002", AEP_KEYS({0, {8}, .out = FAST(-400)}, {0.4, {8}, .in = AEP_EASY}));
	PROJECT_GIVES("-r 5 -s Stroke~Width -s Stroke~1/Opacity -s Shadow/Opacity -s Depth",
	              "8 8 8 8, 0 100 208 -3, 8 8 8 8");
}

TEST(a_flat_layers_stored_z_lengthens_its_path_and_reads_as_0)
{
	/* The path is 50 long, so a speed of 125 is the even speed only if z counts. */
	begin_ball();
	AEP_POSITION(AEP_KEYS({0, {0, 0, 0}, .out = FAST(125)}, {0.4, {0, 40, 30}, .in = FAST(125)}));
	PROJECT_GIVES("-s Position:xyz", "0 0 0, 0 10 0, 0 20 0, 0 30 0, 0 40 0");
	PROJECT_GIVES("", "0 0, 0 10, 0 20, 0 30, 0 40");
}

static void add_aim(void)
{
	aep_end_group();
	aep_group("Effect Parade", NULL);
	aep_effect("Aim", "Point", AEP_POINT);
	AEP_PROPERTY("Control-0001", 2, AEP_SPATIAL, AEP_KEYS({0, {0.25, 0.1}}, {0.4, {0.5, 0.5}}));
}

TEST(an_adjustment_layers_points_are_fractions_of_the_composition)
{
	for (unsigned flags = 0; flags <= AEP_ADJUSTMENT; flags += AEP_ADJUSTMENT) {
		begin_project(25);
		aep_solid(9, "Solid", 40, 60);
		AEP_COMPOSITION(0);
		AEP_LAYER(.source = 9, .flags = flags);
		add_aim();
		PROJECT_GIVES("-r 2.5 -s Aim/Point", flags ? "50 10, 100 50" : "10 6, 20 30");
	}
}

TEST(puppet_pins_are_in_pixels)
{
	begin_project(25);
	aep_solid(9, "Doll", 40, 60);
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 9);
	aep_end_group();
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("FreePin3", "Puppet", {"Mesh", AEP_HEADING});
	aep_group("FreePin3 PosPin Atom", "Puppet Pin 1");
	AEP_PROPERTY("FreePin3 PosPin Position", 2, AEP_SPATIAL,
	             AEP_KEYS({0, {0.25, 0.1}}, {0.4, {0.5, 0.5}}));
	PROJECT_GIVES("-r 2.5", "10 6, 20 30");
}

/* A parent of 40 x 60 pixels, each 3 wide, stands at 100, 50 in a composition of pixels 2 wide. */
static void begin_wide_pixels(void)
{
	begin_project(25);
	aep_solid(9, "Wide", 40, 60);
	aep_pixel_width(3);
	AEP_COMPOSITION(.pixel_width = 2);
	AEP_LAYER("Wide", .id = 1, .source = 9);
	AEP_ROTATION(RAMP(0, 90));
	AEP_LAYER("Pin", .parent = 1);
	AEP_POSITION(.value = {30, 34});
}

TEST(a_layer_turns_as_it_looks_when_pixels_are_not_square)
{
	begin_wide_pixels();
	PROJECT_GIVES("-r 2.5 -s Pin/World~Position", "115 54, 98 80");
	PROJECT_GIVES("-r 5 -s Wide/World~Rotation -s Wide/World~Scale -s Pin/World~Rotation",
	              "0 100 100 0, 45 100 100 45, 90 100 100 90");
}

TEST(a_rig_maps_wide_pixels_to_the_compositions)
{
	begin_wide_pixels();
	ck_assert(bake_project("--layers -s Wide"));
	const RigLayer *layer = table.motion.rig->layers;
	Pose pose = rig_pose(layer, table.motion.moves, 2, table.scale);
	Sprite sprite = pose_sprite(&pose);
	Corners corners = sprite_corners(layer, &sprite, 0);
	/* The corner 40, 0 is at 60, -30 from the anchor in square pixels, and turned by 45 degrees. */
	ASSERT_NEAR(corners.x[1], 100 + 90 * sqrt(0.5) / 2, 1e-3);
	ASSERT_NEAR(corners.y[1], 50 + 30 * sqrt(0.5), 1e-3);
}

TEST(a_light_and_a_camera_start_where_after_effects_puts_them)
{
	begin_project(25);
	AEP_COMPOSITION(.width = 360, .height = 100, .pixel_width = 2);
	AEP_LAYER("Lamp", .type = AEP_LIGHT);
	AEP_ROTATION(RAMP(0, 4));
	AEP_LAYER("Eye", .type = AEP_CAMERA);
	AEP_LAYER("Zoomed", .type = AEP_CAMERA);
	aep_end_group();
	aep_group("Camera Options Group", NULL);
	AEP_PROPERTY("Camera Zoom", AEP_KEYS({-0.1, {300}}, {0.1, {500}}));
	PROJECT_GIVES(
	    "-r 2.5 -s Lamp/Position:xyz -s Eye/Position:xyz -s Zoomed/Position:z -s Lamp/Rotation",
	    "210 20 -250 180 50 -1000 -400 0, 210 20 -250 180 50 -1000 -400 4");
}

static void add_remapped_footage(void)
{
	AEP_LAYER("Run", .source = 9);
	aep_end_group();
	AEP_PROPERTY("Time Remapping", RAMP(0, 2));
}

TEST(time_remap_on_footage_is_a_track)
{
	begin_project(25);
	aep_sequence(9, "/art/run", "run_", ".png");
	AEP_COMPOSITION(0);
	add_remapped_footage();
	PROJECT_SAYS("", "0, 0.5, 1, 1.5, 2", "the Frame in 'Run'");

	begin_project(25);
	aep_sequence(9, "/art/run", "run_", ".png");
	AEP_COMPOSITION(.id = 2, .name = "Inner");
	AEP_LAYER("Dot");
	AEP_COMPOSITION(0);
	add_remapped_footage();
	AEP_LAYER("Box", .source = 2);
	aep_end_group();
	AEP_PROPERTY("Time Remapping", RAMP(0, 4));
	PROJECT_GIVES("-s Box/Time~Remap", "0, 1, 2, 3, 4");
	ck_assert(str_ends(track_text(), "Run/Time Remap, Box/Time Remap, Run/Frame"));
}

TEST(each_photoshop_layer_and_each_sequence_names_its_own_image)
{
	begin_project(25);
	aep_image_layer(8, "C:\\\\art\\\\hero.psd", "Head");
	aep_sequence(9, "/art/run", "run_", ".png");
	AEP_COMPOSITION(0);
	AEP_LAYER("Run", .source = 9);
	AEP_LAYER("Head", .source = 8);
	AEP_ROTATION(RAMP(0, 4));
	ck_assert(bake_project("--layers -W"));
	ck_assert_str_eq(table.motion.rig->layers[0].image, "Head/hero.psd");
	ck_assert_str_eq(table.motion.rig->layers[1].image, "run_007.png");
	ck_assert_str_eq(messages(), "");
}

TEST(a_parameter_in_an_unknown_code_page_goes_by_its_number)
{
	begin_ball();
	aep_end_group();
	aep_group("Effect Parade", NULL);
	/* "Größe" in Windows-1252, then "slider" and "X axis" in Chinese, in GBK. */
	AEP_EFFECT("Mix", "Mix",
	           {"Gr\xF6\xDF"
	            "e",
	            AEP_SLIDER},
	           {"\xBB\xAC\xBF\xE9", AEP_SLIDER}, {"X \xD6\xE1", AEP_SLIDER});
	AEP_PROPERTY("Mix-0002", RAMP(0, 4));
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
	ck_assert_msg(str_ends(track_text(),
	                       "Mix/Größe, Ball/Effects/Mix/Parameter 2, Ball/Effects/Mix/Parameter 3"),
	              "%s", track_text());
}
