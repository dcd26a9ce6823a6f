#include "scene.h"

static const kb_rig rigs[] = {V2_RIG_RIG, FRESH_RIG_RIG, V2_RIG_CURVE_RIG};
static const double tolerances[] = {0.001, 0.01, 0.25};

enum { RIGS = 3, SKY = V2_RIG_LAYER_SKY, ARM = V2_RIG_LAYER_ARM };

/* The arm turns 70 degrees a frame about (5, 0), in a parent that mirrors x and doubles
 * its size. */
static void assert_arm(const kb_sprite *at, double frame, double tolerance)
{
	double angle = 70 * frame * 3.14159265358979323846 / 180;
	for (int corner = 0; corner < 4; corner++) {
		float u = corner % 2 ? 30 : 0, v = corner / 2 ? 10 : 0;
		double x = cos(angle) * (double)(u - 5) - sin(angle) * (double)v + arm_x(frame);
		double y = sin(angle) * (double)(u - 5) + cos(angle) * (double)v + arm_y(frame);
		ASSERT_NEAR(at->a * u + at->c * v + at->x, 700 - 2 * x, tolerance);
		ASSERT_NEAR(at->b * u + at->d * v + at->y, 50 + 2 * y, tolerance);
	}
	ASSERT_NEAR(at->opacity, frame >= 3 - 0.001, frame < 3 - 0.001 ? 0 : 0.005);
}

TEST(a_layer_turns_at_full_size_jumps_and_appears_at_once_at_any_rate)
{
	for (int run = 0; run < RIGS * RATES; run++) {
		for (int n = 0, rate = screen_rates[run % RATES]; n < 2 * rate; n++) {
			kb_sprite at[V2_RIG_LAYERS] = {{0}};
			double frame = (double)n * SCENE_FPS / rate;
			int move = frame >= WALK_STEPS;
			kb_sample_rig(&rigs[run / RATES], move, (frame - move * WALK_STEPS) / SCENE_FPS,
			              KB_ONCE, at);
			assert_arm(&at[ARM], frame, tolerances[run / RATES]);
			ASSERT_EQUAL(at[SKY].a + at[SKY].d + at[SKY].opacity + at[SKY].x + at[SKY].b, 3);
		}
	}
}

TEST(the_layers_are_back_to_front_with_their_images)
{
	const kb_layer *layers = rigs->layers;
	ck_assert(rigs->count == 2 && SKY == 0 && !layers[SKY].image && layers[SKY].width == 320);
	ck_assert_str_eq(layers[ARM].name, "Arm");
	ck_assert_str_eq(layers[ARM].image, "art/arm.png");
}

TEST(opacity_does_not_add_up_as_a_move_travels)
{
	kb_sprite at[V2_RIG_LAYERS] = {{0}};
	ck_assert_int_eq(kb_sample_rig(rigs, 0, 1.3, KB_TRAVEL, at), 1);
	ASSERT_EQUAL(at[ARM].opacity, 0);
}

TEST(a_rig_returns_as_a_clip_does)
{
	kb_sprite at[V2_RIG_LAYERS] = {{0}};
	ck_assert_int_eq(kb_sample_rig(rigs, 2, 0, KB_ONCE, at), -1);
	ck_assert_int_eq(kb_sample_rig(rigs, 1, 99, KB_ONCE, at), 0);
	assert_arm(&at[ARM], WALK_STEPS + FALL_STEPS, tolerances[0]);
}
