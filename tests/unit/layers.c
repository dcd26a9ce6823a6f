/* --layers: which layers a rig has, and where their corners are. */
#include "made_up.h"
#include "model/peak.h"
#include "model/rig.h"

static const char *layer_names(void)
{
	Buffer text = {.pool = &test_pool};
	ck_assert_msg(table.motion.rig, "%s", messages());
	for (size_t i = 0; i < table.motion.rig->count; i++)
		buffer_printf(&text, "%s%s", i ? " " : "", table.motion.rig->layers[i].id);
	return buffer_text(&text);
}

static Corners corners_at(size_t layer, double step)
{
	Pose pose = rig_pose(&table.motion.rig->layers[layer], table.motion.moves, step, table.scale);
	Sprite sprite = pose_sprite(&pose);
	return sprite_corners(&table.motion.rig->layers[layer], &sprite, SIZELESS_REACH);
}

static const char *nested(void)
{
	return with_precomp("{'ty': 1, 'nm': 'Top', 'sw': 20, 'sh': 10, 'ks': {'r': (0 to 100)}},"
	                    "{'ty': 3, 'nm': 'Null'},"
	                    "{'ty': 1, 'nm': 'Off', 'sw': 20, 'sh': 10, 'hd': true},"
	                    "{'ty': 1, 'nm': 'Matte', 'sw': 20, 'sh': 10, 'td': 1},"
	                    "{'ty': 0, 'nm': 'Group', 'refId': 'c'},"
	                    "{'ty': 0, 'refId': 'c', 'hd': true},"
	                    "{'ty': 5, 'nm': 'Top'}",
	                    "{'ty': 4, 'nm': 'Front', 'ks': {'r': (0 to 100)}},"
	                    "{'ty': 4, 'nm': 'Back'}");
}

TEST(a_rig_has_the_layers_that_draw_from_back_to_front)
{
	BAKE("--layers", nested());
	ck_assert_str_eq(layer_names(), "top back front top_2");
	ck_assert_uint_eq(table.motion.channel_count, 1);
	BAKE("--layers -s group", nested());
	ck_assert_str_eq(layer_names(), "back front");
	BAKE("--layers -s front -s 1", nested());
	ck_assert_str_eq(layer_names(), "front top");
	REFUSES("--layers -s front -s null", nested(), "names no layer that draws");
	REFUSES("--layers", "x,y\n0,0\n1,1\n", "needs a saved project");
}

TEST(compositions_share_their_layers_and_hide_those_that_they_lack)
{
	begin_project(25);
	aep_image(9, "C:/art/arm.png", 30, 10);
	AEP_COMPOSITION(1, "Idle");
	AEP_LAYER("Arm", .source = 9);
	AEP_ROTATION(RAMP(0, 4));
	AEP_LAYER("Grade", .source = 9, .flags = AEP_ADJUSTMENT);
	AEP_LAYER("Guide", .flags = AEP_GUIDE);
	AEP_LAYER("Body");
	AEP_COMPOSITION(2, "Attack");
	AEP_LAYER("Arm", .source = 9);
	AEP_LAYER("Sword");
	AEP_ROTATION(RAMP(0, 4));
	AEP_LAYER("Body");
	ck_assert_msg(bake_project("--layers -W --comp Idle --comp Attack"), "%s", messages());
	ck_assert_str_eq(layer_names(), "body sword arm");
	const RigLayer *layers = table.motion.rig->layers;
	ck_assert_str_eq(layers[2].image, "arm.png");
	for (size_t m = 0; m < 2; m++)
		ASSERT_NEAR(rig_pose(&layers[1], &table.motion.moves[m], 2, table.scale).of[POSE_OPACITY],
		            m, 1e-9);
}

/* A solid of 20 x 10 with the Transform `child`, under a null with the Transform `parent`. */
static const char *under(const char *parent, const char *child)
{
	char layers[1000];
	snprintf(layers, sizeof layers,
	         "{'ty': 1, 'nm': 'A', 'sw': 20, 'sh': 10, 'parent': 1, 'ks': {%s}},"
	         "{'ty': 3, 'ind': 1, 'ks': {%s}}",
	         child, parent);
	return animation(layers, "");
}

static const char *tumbling(void)
{
	return under("'s': ([150, 40] to [-90, 120]), 'r': (10 to 300)",
	             "'a': ([3, 1] to [9, 4]), 'p': ([7, 2] to [40, -9]), 'r': (0 to -200)");
}

TEST(edits_act_on_every_corner_of_the_picture)
{
	Corners plain[5];
	BAKE("--layers", tumbling());
	for (int n = 0; n < 5; n++)
		plain[n] = corners_at(0, n);
	ck_assert(BAKE("--layers --scale 2,3 --flip-x --rotate 90 --offset 5,7", tumbling()));
	for (int n = 0; n < 5 * CORNERS; n++) {
		Corners edited = corners_at(0, floor((double)n / CORNERS));
		ASSERT_NEAR(edited.x[n % CORNERS], 5 - 3 * plain[n / CORNERS].y[n % CORNERS], 1e-3);
		ASSERT_NEAR(edited.y[n % CORNERS], 7 - 2 * plain[n / CORNERS].x[n % CORNERS], 1e-3);
	}
}

TEST(a_curve_keeps_every_corner_within_the_tolerance)
{
	static Corners exact[121];
	BAKE("--layers --fps 300", tumbling());
	for (int n = 0; n <= 120; n++)
		exact[n] = corners_at(0, n);
	ck_assert(BAKE("--layers --fps 300 -e curve --tolerance 0.5", tumbling()));
	for (int n = 0; n <= 120; n++) {
		Corners fitted = corners_at(0, n);
		for (int i = 0; i < CORNERS; i++)
			ASSERT_NEAR(hypot(fitted.x[i] - exact[n].x[i], fitted.y[i] - exact[n].y[i]), 0, 0.5001);
	}
}

/* The child lies along y, so its corner (20, 10) is at (-10, 20) before the parent's scale. */
TEST(a_layer_does_not_spin_where_its_parent_turns_over)
{
	for (int axis = 0; axis < 2; axis++) {
		BAKE("--layers", axis ? under("'s': ([100, 150] to [100, -250])", "'r': (90)")
		                      : under("'s': ([150, 100] to [-250, 100])", "'r': (90)"));
		for (int n = 0; n <= 16; n++) {
			double scale = 1.5 - n / 4.0;
			Corners corners = corners_at(0, n / 4.0);
			ASSERT_NEAR(corners.x[2], axis ? -10 : -10 * scale, 1e-3);
			ASSERT_NEAR(corners.y[2], axis ? 20 * scale : 20, 1e-3);
		}
	}
}

TEST(a_parent_that_turns_over_on_a_hold_key_does_so_at_once)
{
	BAKE("--layers", under("'s': (0: [100, 100] hold; 2: [-100, 100])", "'r': (90)"));
	ASSERT_NEAR(corners_at(0, 1.9).x[2], -10, 1e-3);
	ASSERT_NEAR(corners_at(0, 2).x[2], 10, 1e-3);
}

TEST(a_loop_that_flips_at_once_and_returns_smoothly_is_closed_already)
{
	const char *scene =
	    under("'s': (0: [100, 100] hold; 1: [-100, 100]; 4: [100, 100])", "'r': (90)");
	ck_assert(BAKE("--layers --loop close", scene));
	for (int n = 0; n <= 8; n++) {
		double scale = n < 2 ? 1 : (n - 5) / 3.0;
		ASSERT_NEAR(corners_at(0, n / 2.0).x[2], -10 * scale, 1e-3);
		ASSERT_NEAR(corners_at(0, n / 2.0).y[2], 20, 1e-3);
	}
}

/* The parent teleports along x while the child glides along y. */
static const char *teleporting(void)
{
	return under("'p': (0: [0, 0] hold; 2: [300, 0])", "'p': ([0, 0] to [0, 4])");
}

TEST(a_right_angle_leaves_the_smooth_axis_smooth)
{
	ck_assert(BAKE("--layers --rotate 90", teleporting()));
	ASSERT_NEAR(corners_at(0, 1.5).x[0], -1.5, 1e-3);
	ASSERT_NEAR(corners_at(0, 1.5).y[0], 0, 1e-3);
}

TEST(closing_a_loop_does_not_slide_a_layer_that_only_jumps)
{
	ck_assert(BAKE("--layers --loop close", teleporting()));
	for (int n = 0; n <= 8; n++)
		ASSERT_NEAR(corners_at(0, n / 2.0).x[0], n >= 4 && n < 8 ? 300 : 0, 1e-3);
}

/* The corner at (20, 10) turns 25 degrees a frame, at 10 fps. The hidden layer is faster. */
TEST(speeds_and_joins_are_those_of_the_visible_corners)
{
	const char *layers =
	    "{'ty': 1, 'nm': 'Arm', 'sw': 20, 'sh': 10, 'ks': {'r': (0 to 100)}},"
	    "{'ty': 1, 'sw': 20, 'sh': 10, 'ks': {'o': (0), 'p': ([0, 0] to [900, 0])}}";
	ck_assert(BAKE("--layers", animation(layers, "")));
	const Move *move = table.motion.moves;
	double half_degree = 3.14159265358979323846 / 360, diameter = 2 * hypot(20, 10);
	double speed = 10 * diameter * sin(25 * half_degree);
	ASSERT_NEAR(table_peak_speed(&test_pool, &table, move, NULL).size, speed, 1e-3);
	ASSERT_NEAR(table_end_gap(&table, move, move).size, diameter * sin(100 * half_degree), 1e-3);
	ASSERT_NEAR(table_end_kink(&table, move, move).size, 2 * speed * sin(75 * half_degree), 1e-3);
	ck_assert_str_eq(table_end_gap(&table, move, move).name, "arm");
}
