#include "scene.h"

#include "figure.h"
#include "fresh_bones.h"
#include "v3_bones.h"
#include "v3_curve.h"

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

/* Bones. */

static void assert_same_sprite(const kb_sprite *got, const kb_sprite *want)
{
	ASSERT_NEAR(got->a, want->a, 1e-4);
	ASSERT_NEAR(got->b, want->b, 1e-4);
	ASSERT_NEAR(got->c, want->c, 1e-4);
	ASSERT_NEAR(got->d, want->d, 1e-4);
	ASSERT_NEAR(got->x, want->x, 0.01);
	ASSERT_NEAR(got->y, want->y, 0.01);
	ASSERT_NEAR(got->opacity, want->opacity, 1e-6);
}

static void assert_sampling_and_placing_agree(const kb_rig *rig)
{
	enum { MOST_LAYERS = 8 };
	uint64_t seed = 7;
	for (int run = 0; run < 300; run++) {
		kb_bone bones[MOST_LAYERS] = {{0}};
		kb_sprite placed[MOST_LAYERS] = {{0}}, sampled[MOST_LAYERS] = {{0}};
		int move = run % 2, mode = run % (KB_CYCLE + 1) | (run % 7 ? 0 : KB_STEP);
		double seconds = test_uniform(&seed, 0, 5);
		ASSERT_EQUAL(kb_sample_bones(rig, move, seconds, mode, bones),
		             kb_sample_rig(rig, move, seconds, mode, sampled));
		kb_place_bones(rig, bones, NULL, placed);
		for (int i = 0; i < rig->count; i++) {
			assert_same_sprite(&placed[i], &sampled[i]);
			ASSERT_EQUAL(bones[i].opacity, sampled[i].opacity);
		}
	}
	ck_assert_int_eq(kb_sample_bones(rig, 2, 0, KB_ONCE, NULL), -1);
}

TEST(a_flat_rig_samples_and_places_bones_as_it_samples_sprites)
{
	for (int i = 0; i < RIGS; i++)
		assert_sampling_and_placing_agree(&rigs[i]);
}

static const kb_rig jointed[RIGS] = {V3_BONES_RIG, FRESH_BONES_RIG, V3_CURVE_RIG};

enum { GRIP = V3_BONES_LAYER_GRIP, LIMB = V3_BONES_LAYER_ARM, SHOULDER = V3_BONES_LAYER_SHOULDER };

/* Holds three sprites to fixtures/v3/source.json at a frame, with the arm turned further. */
static void assert_figure(const kb_sprite *at, double frame, double aim, double tolerance)
{
	int has_jumped = frame > 5 - 0.001;
	Limb limbs[V3_BONES_LAYERS] = {{50, 50, &limbs[LIMB]}, {30, 10, &limbs[SHOULDER]}, {50, 50}};
	limbs[GRIP].from = (Stance){{0}, {30 + frame, 5 - frame / 2}, {100, 100}, -40};
	limbs[LIMB].from = (Stance){{5, 2}, {11, 7}, {100, 100}, 35 + 70 * frame + aim, 15};
	limbs[SHOULDER].from =
	    (Stance){{3, -4}, {has_jumped ? 400 : 700, has_jumped ? 90 : 50}, {-200, 150}, 20};
	for (int i = 0; i < V3_BONES_LAYERS; i++) {
		Matrix got = {{{(double)at[i].a, (double)at[i].c, 0, (double)at[i].x},
		               {(double)at[i].b, (double)at[i].d, 0, (double)at[i].y}}};
		ASSERT_NEAR(corner_gap(&limbs[i], got, limb_matrix(&limbs[i], 0)), 0, tolerance);
		int shows = i == LIMB && frame > 3 - 0.001;
		ASSERT_NEAR(at[i].opacity, shows ? 0.8 : 0, shows ? 0.005 : 0);
	}
}

TEST(frozen_and_fresh_bones_stay_joined_at_any_rate)
{
	for (int run = 0; run < RIGS * RATES; run++) {
		for (int n = 0, rate = screen_rates[run % RATES]; n < 2 * rate; n++) {
			kb_sprite at[V3_BONES_LAYERS] = {{0}};
			double frame = (double)n * SCENE_FPS / rate;
			int move = frame >= WALK_STEPS;
			kb_sample_rig(&jointed[run / RATES], move, (frame - move * WALK_STEPS) / SCENE_FPS,
			              KB_ONCE, at);
			assert_figure(at, frame, 0, fmax(tolerances[run / RATES], 0.005));
		}
	}
}

TEST(bones_sample_and_place_as_their_sprites_do_in_every_mode)
{
	for (int i = 0; i < RIGS; i++)
		assert_sampling_and_placing_agree(&jointed[i]);
}

TEST(a_bone_has_the_animators_numbers_and_its_children_follow_its_aim)
{
	kb_bone bones[V3_BONES_LAYERS] = {{0}};
	kb_sprite at[V3_BONES_LAYERS] = {{0}};
	kb_sample_bones(jointed, V3_BONES_MOVE_WALK, 0.35, KB_ONCE, bones);
	ASSERT_NEAR(bones[LIMB].turn, 35 + 70 * 3.5, 1e-3);
	ASSERT_NEAR(bones[GRIP].x, 33.5, 1e-4);
	ASSERT_EQUAL(bones[SHOULDER].scale_x, -2);
	bones[LIMB].turn += 25;
	kb_place_bones(jointed, bones, NULL, at);
	assert_figure(at, 3.5, 25, 0.005);
}

TEST(bones_cycle_on_through_the_next_move)
{
	kb_sprite at[V3_BONES_LAYERS] = {{0}};
	kb_sample_rig(jointed, V3_BONES_MOVE_WALK, 1.73, KB_CYCLE, at);
	assert_figure(at, 17.3, 0, 0.005);
}

static const kb_bone one = {10, -20, 2, 0.5F, 3, 4, 6, 0.2F, 350};
static const kb_bone other = {50, 100, 6, -1.5F, 1, 12, -10, 1, 30};

static kb_bone blend(kb_bone from, kb_bone to, double amount)
{
	kb_blend_bones(&from, &to, amount, 1, &to);
	return to;
}

/* Whole turns do not count. */
static void assert_bone(kb_bone got, kb_bone want)
{
	const float gaps[] = {got.x - want.x,
	                      got.y - want.y,
	                      got.scale_x - want.scale_x,
	                      got.shear - want.shear,
	                      got.scale_y - want.scale_y,
	                      got.u - want.u,
	                      got.v - want.v,
	                      got.opacity - want.opacity,
	                      remainderf(got.turn - want.turn, 360)};
	for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++)
		ck_assert_msg(fabsf(gaps[i]) < 1e-4F, "field %zu is off by %g", i, (double)gaps[i]);
}

TEST(a_blend_is_a_straight_line_that_turns_the_short_way)
{
	assert_bone(blend(one, other, 0.25), (kb_bone){20, 10, 3, 0, 2.5F, 6, 2, 0.4F, 0});
	assert_bone(blend(one, other, 0.75), (kb_bone){40, 70, 5, -1, 1.5F, 10, -6, 0.8F, 20});
	ASSERT_NEAR(blend((kb_bone){.turn = 1090}, (kb_bone){.turn = -30}, 0.25).turn, 1080, 1e-3);
}

TEST(a_blend_stops_at_its_ends_and_at_its_count)
{
	kb_bone bones[] = {one, one}, others[] = {other, other};
	assert_bone(blend(one, other, -3), one);
	assert_bone(blend(one, other, NAN), one);
	assert_bone(blend(one, other, INFINITY), other);
	kb_blend_bones(bones, others, 1, 1, bones);
	assert_bone(bones[0], other);
	assert_bone(bones[1], one);
}

TEST(a_blend_across_a_mirror_keeps_its_size_and_flips_half_way)
{
	kb_bone mirrored_x = {50, 100, -6, -1.5F, 1, 12, -10, 1, 30};
	kb_bone mirrored_y = {50, 100, 6, 1.5F, -1, 12, -10, 1, 30};
	assert_bone(blend(one, mirrored_x, 0.25), blend(one, other, 0.25));
	assert_bone(blend(one, mirrored_y, 0.25), blend(one, other, 0.25));
	assert_bone(blend(one, mirrored_x, 0.75), (kb_bone){40, 70, -5, -1, 1.5F, 10, -6, 0.8F, 20});
	assert_bone(blend(one, mirrored_y, 0.75), (kb_bone){40, 70, 5, 1, -1.5F, 10, -6, 0.8F, 20});
}

TEST(two_negative_scales_blend_as_half_a_turn)
{
	kb_bone upright = {.scale_x = 1, .scale_y = 1}, over = {.scale_x = -1, .scale_y = -1};
	assert_bone(blend(one, (kb_bone){50, 100, -6, 1.5F, -1, 12, -10, 1, 210}, 0.25),
	            blend(one, other, 0.25));
	assert_bone(blend(upright, over, 0.25), (kb_bone){.scale_x = 1, .scale_y = 1, .turn = 45});
	assert_bone(blend(upright, over, 0.75), (kb_bone){.scale_x = -1, .scale_y = -1, .turn = -45});
}

TEST(a_shut_eyelid_opens_the_right_way_up_from_zero_or_just_below)
{
	static const float shut[] = {0, -0.0F, -1e-7F, -0.013F, -0.027F};
	for (size_t i = 0; i < sizeof shut / sizeof *shut; i++) {
		for (int tenths = 0; tenths <= 10; tenths++) {
			float part = (float)tenths / 10, size = shut[i] + (0.42F - shut[i]) * part;
			kb_bone open = {.scale_x = 0.42F, .scale_y = 0.42F}, lid = open, dot = open;
			dot.scale_x = dot.scale_y = lid.scale_y = shut[i];
			assert_bone(blend(lid, open, part), (kb_bone){.scale_x = 0.42F, .scale_y = size});
			assert_bone(blend(open, dot, 1 - part), (kb_bone){.scale_x = size, .scale_y = size});
		}
	}
}

TEST(a_small_mirrored_bone_is_still_mirrored)
{
	kb_bone small = {.scale_x = -0.002F, .scale_y = 1}, larger = {.scale_x = 0.028F, .scale_y = 1};
	ASSERT_NEAR(blend(small, larger, 0.25).scale_x, -0.0085, 1e-7);
	ASSERT_NEAR(blend(small, larger, 0.75).scale_x, 0.0215, 1e-7);
}

TEST(a_root_places_and_fades_the_whole_picture)
{
	kb_bone bones[V2_RIG_LAYERS] = {{1, 2, 3, 0.5F, 4, 5, 6, 0.8F, 90}};
	kb_sprite at[V2_RIG_LAYERS] = {{2, 3, 5, 7, 100, 200, 0.5F}};
	/* By itself the bone is {0, 3, -4, 0.5, 25, -16}. */
	kb_place_bones(rigs, bones, &at[0], at);
	assert_same_sprite(&at[0], &(kb_sprite){15, 21, -5.5F, -8.5F, 70, 163, 0.4F});
	assert_same_sprite(&at[1], &(kb_sprite){0, 0, 0, 0, 100, 200, 0});
}
