/* 3D layers and cameras, against plain matrices and against figures worked out from the formulas.
 */
#include "figure.h"
#include "stage.h"

/* The made-up composition is 200 x 100. */
#define USUAL_ZOOM (200 / 0.72)

static void add_zoom(double zoom)
{
	aep_end_group();
	aep_group("Camera Options Group", NULL);
	AEP_PROPERTY("Camera Zoom", .value = {zoom});
}

/* A camera that looks along z from 100 pixels before the picture, and moves right by `pan`. */
static void add_camera(AepLayer layer, double x, double pan)
{
	layer.type = AEP_CAMERA;
	layer.name = layer.name ? layer.name : "Eye";
	aep_layer(layer);
	aep_group("Transform Group", NULL);
	AEP_POSITION(AEP_KEYS({0, {x, 50, -100}}, {0.4, {x + pan, 50, -100}}));
	add_zoom(100);
}

static void add_card(const char *name, double x, double y, double z)
{
	AEP_LAYER(name, .source = 9, .flags = AEP_3D);
	AEP_POSITION(.value = {x, y, z});
}

static Stance random_stance(uint64_t *seed, double most_degrees, double z)
{
	Stance stance = {.rotation = test_uniform(seed, -170, 170),
	                 .x_rotation = test_uniform(seed, -most_degrees, most_degrees),
	                 .y_rotation = test_uniform(seed, -most_degrees, most_degrees)};
	for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
		stance.position[axis] = test_uniform(seed, -40, 40) + (axis == AXIS_Z ? z : 0);
		stance.anchor[axis] = test_uniform(seed, -20, 20);
		stance.scale[axis] = test_uniform(seed, 60, 140);
		stance.orientation[axis] = test_uniform(seed, -most_degrees, most_degrees);
	}
	return stance;
}

/* The layer must have no source, so that its anchor is in pixels. */
static void put_stance(const Stance *s)
{
	AEP_POSITION(.value = {s->position[0], s->position[1], s->position[2]});
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL,
	             .value = {s->anchor[0], s->anchor[1], s->anchor[2]});
	AEP_PROPERTY("Scale", 3, .value = {s->scale[0] / 100, s->scale[1] / 100, s->scale[2] / 100});
	AEP_PROPERTY("Orientation", 3,
	             .value = {s->orientation[0], s->orientation[1], s->orientation[2]});
	AEP_PROPERTY("Rotate X", .value = {s->x_rotation});
	AEP_PROPERTY("Rotate Y", .value = {s->y_rotation});
	AEP_ROTATION(.value = {s->rotation});
}

/* Where a camera with this rigid matrix and a zoom of 300 shows a point of a layer. */
static void see(Matrix camera, Matrix layer, const double *point, double *screen)
{
	double seen[3] = {0};
	for (int row = AXIS_X; row <= AXIS_Z; row++) {
		double away = layer.of[row][SHIFT] - camera.of[row][SHIFT];
		for (int i = AXIS_X; i <= AXIS_Z; i++)
			away += layer.of[row][i] * point[i];
		for (int axis = AXIS_X; axis <= AXIS_Z; axis++)
			seen[axis] += camera.of[row][axis] * away;
	}
	screen[0] = 100 + 300 * seen[0] / seen[2];
	screen[1] = 50 + 300 * seen[1] / seen[2];
	screen[2] = 300 * (1 - 1 / seen[2]);
}

/* It turns z toward the point of interest, and keeps x level. */
static Matrix camera_matrix(Stance eye, bool aims)
{
	double way[3];
	Matrix shift = identity;
	for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
		way[axis] = eye.anchor[axis] - eye.position[axis];
		shift.of[axis][SHIFT] = eye.position[axis];
		eye.anchor[axis] = eye.position[axis] = 0;
		eye.scale[axis] = 100;
	}
	Matrix turn = limb_matrix(&(Limb){.from = eye}, 0);
	if (aims)
		turn = then(
		    then(turn, turning(AXIS_Y, AXIS_Z, atan2(-way[1], hypot(way[0], way[2])) / RADIANS(1))),
		    turning(AXIS_Z, AXIS_X, atan2(way[0], way[2]) / RADIANS(1)));
	return then(turn, shift);
}

TEST(world_tracks_and_to_comp_go_through_any_camera)
{
	uint64_t seed = 30;
	for (int run = 0; run < 24; run++) {
		Limb parent = {.from = random_stance(&seed, 50, 0)};
		Limb child = {.parent = &parent, .from = random_stance(&seed, 20, 0)};
		Stance eye = random_stance(&seed, 10, -500);
		begin_scene();
		AEP_LAYER("Probe", .flags = AEP_3D);
		AEP_POSITION(.expression = "thisComp.layer('Child').toComp([7, -3, 2])");
		AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL,
		             .expression = "thisComp.layer('Child').fromComp(position)");
		AEP_PROPERTY("Scale", 3,
		             .expression =
		                 "var c = thisComp.layer('Child'); c.fromCompToSurface(c.toComp([5, 9]))");
		AEP_LAYER("Eye", .type = AEP_CAMERA, .flags = run % 2 ? AEP_TWO_NODE : 0);
		put_stance(&eye);
		add_zoom(300);
		AEP_LAYER("Child", .parent = 4, .flags = AEP_3D);
		put_stance(&child.from);
		AEP_LAYER("Parent", .id = 4, .flags = AEP_3D);
		put_stance(&parent.from);
		ck_assert_msg(bake_project("-e absolute -s child/world~position -s child/world~rotation -s "
		                           "child/world~scale:x "
		                           "-s probe/position:xyz -s probe/anchor~point:xyz -s probe/scale "
		                           "-s child/scene~position:z"),
		              "%s", messages());
		Matrix camera = camera_matrix(eye, run % 2), layer = limb_matrix(&child, 0);
		const double *anchor = child.from.anchor;
		double at[3], beside[3], other[3];
		see(camera, layer, anchor, at);
		see(camera, layer, (double[]){anchor[0] + 1e-5, anchor[1], anchor[2]}, beside);
		see(camera, layer, (double[]){7, -3, 2}, other);
		double x = (beside[0] - at[0]) / 1e-5, y = (beside[1] - at[1]) / 1e-5;
		const double *z = layer.of[AXIS_Z];
		double wanted[] = {at[0],
		                   at[1],
		                   atan2(y, x) / RADIANS(1),
		                   100 * hypot(x, y),
		                   other[0],
		                   other[1],
		                   other[2],
		                   7,
		                   -3,
		                   2,
		                   5,
		                   9,
		                   z[0] * anchor[0] + z[1] * anchor[1] + z[2] * anchor[2] + z[SHIFT]};
		for (size_t c = 0; c < COUNT_OF(wanted); c++)
			ASSERT_NEAR(remainder(played(0, c) - wanted[c], c == 2 ? 360 : 1e9), 0, 2e-3);
	}
}

TEST(the_default_camera_halves_what_is_as_far_again)
{
	begin_scene();
	AEP_LAYER("Card", .source = 9, .flags = AEP_3D);
	AEP_POSITION(AEP_KEYS({0, {160, 70, 0}}, {0.4, {160, 70, USUAL_ZOOM}}));
	PROJECT_GIVES("-r 2.5", "160 70 100 100, 130 60 50 50");
	ck_assert_str_eq(channel_text(), "position_x, position_y, scale_x, scale_y");
	PROJECT_SAYS("-r 2.5 -s scene~position", "160 70, 160 70",
	             "the z of Card/Scene Position moves");
}

TEST(a_tilt_is_not_counted_again_as_a_scale)
{
	begin_scene();
	AEP_LAYER("Card", .source = 9, .flags = AEP_3D);
	AEP_PROPERTY("Rotate Y", AEP_KEYS({0, {0}}, {0.4, {60}}));
	PROJECT_GIVES("--strict -r 2.5", "0, 60");
	ck_assert_str_eq(channel_text(), "y_rotation");
}

TEST(wide_pixels_are_square_to_the_camera)
{
	begin_project(25);
	AEP_COMPOSITION(.pixel_width = 2);
	AEP_LAYER("Eye", .type = AEP_CAMERA, .flags = AEP_TWO_NODE);
	AEP_POSITION(.value = {50, 50, -100});
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, .value = {100, 50, 0});
	add_zoom(100 * sqrt(2));
	AEP_LAYER("Dot", .flags = AEP_3D);
	AEP_POSITION(AEP_KEYS({0, {100, 50, 0}}, {0.4, {110, 60, -20}}));
	ck_assert(bake_project("-s dot/world~position -r 2.5 -e absolute"));
	ASSERT_NEAR(played(1, 0), 100 + 20 * sqrt(2) / 2, 1e-4);
	ASSERT_NEAR(played(1, 1), 60, 1e-4);
}

TEST(a_2d_layer_sees_no_camera_and_only_flat_parents)
{
	begin_scene();
	add_camera((AepLayer){.id = 5}, 100, 40);
	AEP_LAYER("Sign", .parent = 4);
	AEP_POSITION(AEP_KEYS({0, {10, 0, 0}}, {0.4, {50, 0, 0}}));
	AEP_LAYER("Sticker", .parent = 5);
	AEP_POSITION(.value = {3, 4, 0});
	AEP_LAYER("Door", .id = 4, .flags = AEP_3D);
	AEP_POSITION(.value = {20, 30, 70});
	AEP_PROPERTY("Rotate Y", .value = {60});
	AEP_PROPERTY("Orientation", 3, .value = {0, 0, 45});
	AEP_ROTATION(.value = {90});
	PROJECT_GIVES("-r 2.5 -s sign/world~position -s sticker/world~position",
	              "20 40 3 4, 20 80 43 4");
}

TEST(a_cut_to_the_camera_below_is_a_jump_and_a_hidden_one_is_passed_over)
{
	begin_scene();
	add_camera((AepLayer){.flags = AEP_HIDDEN}, 0, 0);
	add_camera((AepLayer){.out = 0.2}, 100, 40);
	add_camera((AepLayer){.out = 0.4}, 60, 0);
	add_card("Card", 100, 50, 0);
	PROJECT_GIVES("-s card/world~position:x", "100, 90, 140, 140, 140");
	for (size_t n = 0; n < 4; n++)
		ASSERT_EQUAL(move_jumps(table.motion.moves, 0, n), n == 1);
}

static void add_flying_card(double from, double to)
{
	begin_scene();
	add_camera((AepLayer){0}, 100, 0);
	AEP_LAYER("Card", .source = 9, .flags = AEP_3D);
	AEP_POSITION(AEP_KEYS({0, {110, 50, from}}, {0.4, {110, 50, to}}));
}

TEST(behind_the_camera_a_layer_is_hidden_and_keeps_its_last_place)
{
	add_flying_card(0, -200);
	PROJECT_GIVES("", "110 50 100 100 100, 120 50 200 200 100, 120 50 200 200 0, 120 50 200 200 0, "
	                  "120 50 200 200 0");
	PROJECT_SAYS("-s card/world~position:x --range 3:4", "120, 120", "nothing changes");
	add_flying_card(-200, 0);
	PROJECT_GIVES("-s card/world~position:x -s card/world~opacity",
	              "120 0, 120 0, 120 0, 120 100, 110 100");
	add_flying_card(-200, -300);
	PROJECT_SAYS("-s card/world~position:x --range 3:4", "0, 0", "nothing changes");
}

static void add_precomp(unsigned flags, unsigned inner_flags)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(2, "Inner");
	add_camera((AepLayer){0}, 100, 0);
	AEP_LAYER("Card", .source = 9, .flags = inner_flags);
	AEP_POSITION(.value = {140, 50, 100});
	AEP_COMPOSITION(1, "Main");
	add_camera((AepLayer){0}, 100, 40);
	AEP_LAYER("Stage", .source = 2, .flags = flags);
	AEP_POSITION(.value = {100, 50, 200});
}

TEST(a_precomp_has_its_own_camera_unless_it_is_collapsed)
{
#define CARD_X "-r 2.5 -s card/world~position:x -s /eye/position:x"
	add_precomp(0, AEP_3D);
	PROJECT_GIVES(CARD_X, "120 100, 120 140");
	add_precomp(AEP_3D, AEP_3D);
	PROJECT_GIVES(CARD_X, "106.66667 100, 93.33333 140");
	add_precomp(AEP_3D | AEP_COLLAPSED, AEP_3D);
	PROJECT_GIVES(CARD_X, "110 100, 100 140");
	add_precomp(AEP_COLLAPSED, AEP_3D);
	PROJECT_GIVES(CARD_X, "120 100, 100 140");
	add_precomp(AEP_3D | AEP_COLLAPSED, 0);
	PROJECT_SAYS("-W " CARD_X, "113.33333 100, 100 140", "'Card' is 2D in a collapsed 3D precomp");
}

/* Tip lies 10 pixels along the z of the layer that is begun last. */
static void add_tip(void)
{
	AEP_LAYER("Tip", .parent = 4, .flags = AEP_3D);
	AEP_POSITION(.value = {0, 0, 10});
}

TEST(in_3d_auto_orient_leads_with_z)
{
#define TIP "--range 3: -s tip/scene~position:xyz"
	begin_scene();
	add_tip();
	AEP_LAYER("Plane", .id = 4, .flags = AEP_3D | AEP_AUTO_ORIENT);
	AEP_POSITION(AEP_KEYS({0, {0, 0, 0}}, {0.4, {48, 64, 60}}));
	PROJECT_GIVES(TIP, "40.8 54.4 51, 52.8 70.4 66");
	begin_scene();
	add_camera((AepLayer){0}, 100, 0);
	add_tip();
	AEP_LAYER("Sign", .id = 4, .flags = AEP_3D | AEP_FACES_CAMERA);
	AEP_POSITION(AEP_KEYS({0.3, {148, 114, -40}}, {0.4, {100, 50, 0}}));
	PROJECT_GIVES(TIP, "152.8 120.4 -34, 100 50 10");
	for (int is_point = 0; is_point < 2; is_point++) {
		begin_scene();
		add_tip();
		AEP_LAYER("Lamp", .id = 4, .type = AEP_LIGHT, .flags = AEP_TWO_NODE,
		          .is_point_light = is_point);
		AEP_POSITION(AEP_KEYS({0.3, {0, 50, 0}}, {0.4, {200, 50, 0}}));
		PROJECT_GIVES(TIP, is_point ? "0 50 10, 200 50 10" : "10 50 0, 190 50 0");
	}
}

TEST(a_layer_with_a_parent_faces_the_camera_from_its_space)
{
	begin_scene();
	add_camera((AepLayer){0}, 100, 75);
	add_tip();
	AEP_LAYER("Sign", .id = 4, .parent = 5, .flags = AEP_3D | AEP_FACES_CAMERA);
	AEP_POSITION(.value = {0, 0, 0});
	AEP_LAYER("Post", .id = 5, .flags = AEP_3D);
	AEP_POSITION(.value = {100, 50, 0});
	AEP_PROPERTY("Rotate Y", .value = {70});
	PROJECT_GIVES("-r 2.5 -s tip/scene~position:xyz", "100 50 10, 94 50 8");
	ck_assert(bake_project("-W -s tip/world~position"));
	SAID("'Sign' has a parent, and is taken to face the camera");
	add_precomp(AEP_COLLAPSED, AEP_3D | AEP_FACES_CAMERA);
	PROJECT_REFUSES("-s card", "faces the camera from inside a collapsed precomp");
}

TEST(a_flat_layer_has_no_doubt_about_a_parent_that_faces_the_camera)
{
	begin_scene();
	add_camera((AepLayer){0}, 100, 75);
	AEP_LAYER("Label", .parent = 4);
	AEP_POSITION(AEP_KEYS({0, {0, 0, 0}}, {0.4, {8, 0, 0}}));
	AEP_LAYER("Sign", .id = 4, .parent = 5, .flags = AEP_3D | AEP_FACES_CAMERA);
	AEP_POSITION(.value = {0, 0, 0});
	AEP_LAYER("Post", .id = 5, .flags = AEP_3D);
	AEP_POSITION(.value = {100, 50, 0});
	PROJECT_GIVES("-r 2.5 -s label/world~position", "100 50, 108 50");
}

TEST(a_camera_whose_parent_faces_it_does_not_wait_for_ever)
{
	begin_scene();
	add_camera((AepLayer){.parent = 4}, 100, 40);
	AEP_LAYER("Rig", .id = 4, .flags = AEP_3D | AEP_FACES_CAMERA);
	AEP_POSITION(.value = {0, 0, 0});
	add_card("Card", 100, 50, 0);
	PROJECT_GIVES("-r 2.5 -s card/world~position:x", "100, 60");
}

TEST(a_game_takes_the_camera_as_it_is_keyed)
{
	begin_scene();
	add_camera((AepLayer){0}, 100, 40);
	add_card("Card", 100, 50, 0);
	PROJECT_GIVES("-r 2.5", "100 50, 140 50");
	PROJECT_GIVES("-r 2.5 -s eye/scene~position:xyz -s zoom -s eye/world~position",
	              "100 50 -100 100 100 50, 140 50 -100 100 140 50");
}

TEST(a_script_finds_the_camera)
{
	static const char *const scripts[][2] = {
	    {"thisComp.activeCamera.position[0]", "100, 110, 60, 60, 60"},
	    {"thisComp.activeCamera.toWorld([0, 0, 0])[0]", "100, 110, 60, 60, 60"},
	    {"var c = thisComp.layer(1); c.zoom + c.cameraOption.zoom + c('Camera Options')(1) + time "
	     "* 10",
	     "300, 301, 302, 303, 304"},
	    {"thisComp.layer(1).pointOfInterest[1] + time * 10", "50, 51, 52, 53, 54"},
	    {"try { thisLayer.zoom } catch (e) { time * 10 }", "0, 1, 2, 3, 4"}};
	for (size_t i = 0; i < COUNT_OF(scripts); i++) {
		begin_scene();
		add_camera((AepLayer){.out = 0.2}, 100, 40);
		add_camera((AepLayer){0}, 60, 0);
		AEP_LAYER("Probe");
		AEP_ROTATION(.expression = scripts[i][0]);
		PROJECT_GIVES("-s probe/rotation", scripts[i][1]);
	}
	begin_ball();
	AEP_ROTATION(.expression = "thisComp.activeCamera.zoom");
	PROJECT_REFUSES("", "there is no active camera");
}

TEST(a_vector_turns_with_the_camera)
{
	begin_scene();
	AEP_LAYER("Eye", .type = AEP_CAMERA);
	AEP_PROPERTY("Rotate Y", RAMP(0, 360));
	AEP_LAYER("Card", .flags = AEP_3D);
	AEP_PROPERTY("Scale", 3, .value = {1, 1, 1},
	             .expression = "[toCompVec([0, 0, 5])[0], fromCompVec([0, 0, 5])[0], 100]");
	PROJECT_SAYS("-W -s card/scale", "0 0, -5 5, 0 0, 5 -5, 0 0", "a vector through a camera");
}

TEST(a_rig_goes_by_depth_within_each_run_of_3d_layers)
{
	begin_scene();
	add_camera((AepLayer){0}, 100, 40);
	add_card("Far", 100, 50, 300);
	AEP_LAYER("Null", .source = 9, .flags = AEP_NULL);
	add_card("Near", 100, 50, 0);
	add_card("Tied", 120, 50, 0);
	AEP_LAYER("Flat", .source = 9);
	add_card("Nearest", 100, 50, -50);
	add_card("Farthest", 100, 50, 900);
	ck_assert_msg(bake_project("-W --layers"), "%s", messages());
	ck_assert_str_eq(rig_text(), "farthest nearest flat far tied near");
	Sprite far = sprite_of("far", 0, 4);
	ASSERT_NEAR(far.a, 0.25, 1e-5);
	ASSERT_NEAR(far.x, 100 - (40 + 20) / 4.0, 1e-4);
}

TEST(a_flat_layer_parts_a_run_only_while_it_shows)
{
	for (int in = 0; in < 3; in++) {
		begin_scene();
		add_camera((AepLayer){0}, 100, 40);
		add_card("Far", 100, 50, 300);
		AEP_LAYER("Flat", .source = 9, .in = in == 2 ? 5 : 0, .out = (double[]){0.4, 0.2, 6}[in]);
		add_card("Near", 100, 50, 0);
		ASSERT_EQUAL(bake_project("--layers"), in != 1);
		if (in == 1)
			SAID("layer 'Near' comes in front of 'Far' at frame 2");
		else
			ASSERT_EQUAL(layer_called("far") < layer_called("near"), in == 2);
	}
}

TEST(a_layer_style_takes_a_layer_out_of_the_order_of_depth)
{
	begin_scene();
	add_camera((AepLayer){0}, 100, 40);
	add_card("Far", 100, 50, 300);
	aep_end_group();
	aep_group("Layer Styles", NULL);
	aep_group("dropShadow/enabled", NULL);
	add_card("Middle", 100, 50, 100);
	aep_end_group();
	aep_group("Layer Styles", NULL);
	aep_group("Blend Options Group", NULL);
	add_card("Near", 100, 50, 0);
	ck_assert_msg(bake_project("-W --layers"), "%s", messages());
	ck_assert_str_eq(rig_text(), "middle near far");
}

TEST(a_solo_camera_hides_the_others_with_a_note)
{
	begin_scene();
	add_camera((AepLayer){.name = "Above"}, 100, 80);
	add_camera((AepLayer){.flags = AEP_SOLO}, 100, 40);
	add_card("Card", 100, 50, 0);
	PROJECT_SAYS("-W -r 2.5 -s card/world~position", "100 50, 60 50", "solo switch");
}

TEST(a_shape_layer_has_square_pixels_in_any_composition)
{
	begin_project(25);
	AEP_COMPOSITION(.pixel_width = 2);
	AEP_LAYER("Arm", .id = 1);
	AEP_ROTATION(RAMP(0, 90));
	AEP_LAYER("Hand", .parent = 1);
	AEP_POSITION(.value = {30, 0});
	PROJECT_GIVES("-r 2.5 -s hand/world~position", "115 50, 100 80");
}

TEST(a_damaged_tilt_is_not_taken_for_none)
{
	begin_scene();
	add_card("Card", 100, 50, 0);
	AEP_PROPERTY("Rotate Y", .value = {NAN});
	PROJECT_REFUSES("-s card/world~scale", "Y Rotation of layer 'Card' is damaged");
}

TEST(the_layers_of_a_collapsed_precomp_join_the_run_around_it)
{
	for (int collapses = 0; collapses < 2; collapses++) {
		begin_project(25);
		aep_solid(9, "Solid", 40, 60);
		AEP_COMPOSITION(2, "Inner");
		add_card("Back", 100, 50, 200);
		add_card("Front", 100, 50, -20);
		AEP_COMPOSITION(1, "Main");
		add_camera((AepLayer){0}, 100, 40);
		add_card("Middle", 100, 50, 50);
		AEP_LAYER("Stage", .source = 2, .flags = AEP_3D | (collapses ? AEP_COLLAPSED : 0));
		ck_assert_msg(bake_project("-W --layers"), "%s", messages());
		ck_assert_str_eq(rig_text(), collapses ? "back middle front" : "middle back front");
	}
}

TEST(a_rig_refuses_a_change_of_order_and_a_layer_in_perspective)
{
	begin_scene();
	add_card("Post", 100, 50, 0);
	AEP_LAYER("Ball", .source = 9, .flags = AEP_3D);
	AEP_POSITION(AEP_KEYS({0, {0, 0, 25}}, {0.4, {0, 0, -15}}));
	PROJECT_REFUSES("--bones", "layer 'Ball' comes in front of 'Post' at frame 3");
	ck_assert(bake_project("-W --bones --range 3:4"));
	ck_assert_str_eq(rig_text(), "post ball");
	for (int shows = 0; shows < 2; shows++) {
		begin_scene();
		AEP_LAYER("Door", .source = 9, .flags = AEP_3D, .out = shows ? 1 : 0.2);
		AEP_PROPERTY(shows ? "Rotate X" : "Rotate Y", AEP_KEYS({0.2, {0}}, {0.4, {6}}));
		ASSERT_EQUAL(bake_project("--bones"), !shows);
	}
	SAID("layer 'Door' is in perspective");
	ck_assert(bake_project("--bones --force"));
}

TEST(perspective_is_judged_at_the_corner_furthest_from_the_anchor)
{
	begin_scene();
	AEP_LAYER("Door", .source = 9, .flags = AEP_3D);
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, .value = {0, 0, 0});
	AEP_PROPERTY("Rotate Y", RAMP(0, 30));
	PROJECT_REFUSES("--bones", "layer 'Door' is in perspective");
}

TEST(a_rig_takes_its_order_from_the_first_marker_that_is_a_move)
{
	begin_scene();
	add_card("Post", 100, 50, 0);
	AEP_LAYER("Ball", .source = 9, .flags = AEP_3D);
	AEP_POSITION(AEP_KEYS({0, {0, 0, 25}}, {0.4, {0, 0, -15}}));
	aep_marker_layer();
	aep_markers((AepMarker[]){{"Bang", 0}, {"Near", 0.3, 0.1}}, 2);
	ck_assert_msg(bake_project("-W --bones --markers --events"), "%s", messages());
	ck_assert_str_eq(rig_text(), "post ball");
	PROJECT_REFUSES("--bones --markers", "comes in front of 'Post' at frame 3");
}

TEST(a_bone_keeps_its_parent_if_it_lies_in_that_ones_plane)
{
	static const struct {
		bool has_camera;
		unsigned arm, hand;
		double z;
		const char *script, *bones;
	} cases[] = {{false, AEP_3D, AEP_3D, 0, NULL, "arm hand<arm"},
	             {false, AEP_3D, 0, 0, NULL, "arm hand<arm"},
	             {false, 0, AEP_3D, 0, "value + [time, 0, 0]", "arm hand<arm"},
	             {true, AEP_3D, AEP_3D, 0, NULL, "arm hand<arm"},
	             {true, AEP_3D, AEP_3D, -9, NULL, "arm hand"},
	             {false, AEP_3D, AEP_3D, 0, "value - [0, 0, time]", "arm hand"},
	             {true, AEP_3D, 0, 0, NULL, "arm hand"},
	             {true, 0, AEP_3D, 0, NULL, "arm hand"}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		begin_scene();
		if (cases[i].has_camera)
			add_camera((AepLayer){0}, 100, 40);
		add_arm(cases[i].arm, cases[i].hand, cases[i].z, cases[i].script);
		expect_bones(cases[i].bones);
	}
}

/* The camera pans by 75, and ends with the work area, at frame 2. */
static void add_short_shot(bool is_used)
{
	begin_project(25);
	AEP_COMPOSITION(2, "Shot", .work = {0, 0.2});
	add_camera((AepLayer){.out = 0.2}, 100, 150);
	AEP_LAYER("Probe");
	AEP_POSITION(.expression = "thisComp.layer('Sign').toComp([0, 0, 0])");
	AEP_ROTATION(.expression =
	                 "thisComp.activeCamera.zoom + (thisComp.layer('Eye').active ? 1 : 0)");
	add_tip();
	AEP_LAYER("Sign", .id = 4, .flags = AEP_3D | AEP_FACES_CAMERA);
	if (is_used) {
		AEP_COMPOSITION(1, "Main");
		AEP_LAYER("Use", .source = 2);
	}
}

TEST(a_camera_that_ends_with_the_work_area_is_on_at_the_closing_frame)
{
	add_short_shot(false);
	PROJECT_GIVES("-r 5 --range 0:2 -s probe/position:x -s probe/rotation -s tip/scene~position:xz",
	              "100 101 100 10, 25 100 94 8");
	add_short_shot(true);
	PROJECT_GIVES("--comp Shot --range 0:2 -s probe/position:x", "100, 62.5, 25");
	PROJECT_GIVES("-s probe/position:x", "100, 62.5, 100, 100, 100");
	ck_assert(bake_project("--comp Main --comp Shot -s probe/position:x -e absolute"));
	ASSERT_NEAR(played(2, 0), 100, 1e-4);
}

TEST(an_exported_precomp_lasts_as_long_as_its_longest_use)
{
	GIVES("-s long/card/world~position:x",
	      with_precomp("{'nm': 'Short', 'ty': 0, 'refId': 'c', 'w': 200, 'h': 100, 'op': 2},"
	                   "{'nm': 'Long', 'ty': 0, 'refId': 'c', 'w': 200, 'h': 100, 'op': 5}",
	                   "{'ty': 13, 'ip': 0, 'op': 3, 'pe': (100), 'ks': {'p': ([60, 50, -100])}},"
	                   "{'nm': 'Card', 'ddd': 1, 'ks': {'p': ([100, 50, 0])}}"),
	      "140, 140, 140, 100, 100");
}
