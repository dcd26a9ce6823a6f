/* Root motion, limbs, aim, and points on screen. */
#include "clips.h"
#include "keybake_rig.h"

#include "fresh_bones.h"
#include "v3_bones.h"
#include "v3_curve.h"

#include <string.h>

enum { RIGS = 3, FPS = 10, LAYERS = V3_BONES_LAYERS };
enum { GRIP = V3_BONES_LAYER_GRIP, ARM = V3_BONES_LAYER_ARM, SHOULDER = V3_BONES_LAYER_SHOULDER };

static const kb_rig rigs[RIGS] = {V3_BONES_RIG, FRESH_BONES_RIG, V3_CURVE_RIG};

/* The middle one of three layers has x = 2 * channel 1 and y = -channel 0. */
static kb_rig rig_around(const kb_clip *clip)
{
	static const kb_drive drives[] = {{KBI_TURN, 0, 5},
	                                  {KBI_FIELDS + KBI_X, 1, 2},
	                                  {KBI_FIELDS + KBI_Y, 0, -1},
	                                  {KBI_FIELDS + KBI_SCALE_X, 0, 7},
	                                  {2 * KBI_FIELDS, 1, 3},
	                                  {3 * KBI_FIELDS, 0, 0}};
	return (kb_rig){.clip = *clip, .count = 3, .drives = drives};
}

TEST(travel_is_the_way_between_any_two_times_in_every_mode_and_encoding)
{
	uint64_t seed = 11;
	for (int run = 0; run < 200 * CLIPS; run++) {
		const kb_clip *clip = &clips[run % CLIPS];
		kb_rig rig = rig_around(clip);
		int move = (int)(test_random(&seed) % 2), mode = random_mode(&seed);
		int unrolled = (mode & ~KB_STEP) == KB_LOOP ? KB_TRAVEL | (mode & KB_STEP) : mode;
		double before = (double)(test_random(&seed) % 800) / 4;
		double now = (double)(test_random(&seed) % 800) / 4;
		float by[2] = {0}, at[2];
		ASSERT_EQUAL(kb_travel(&rig, move, 1, before / CLIP_FPS, now / CLIP_FPS, mode, by),
		             kb_sample(clip, move, now / CLIP_FPS, mode, at));
		for (int c = 0; c < 2; c++)
			ASSERT_NEAR(by[1 - c] / (c ? 2 : -1),
			            defined_value(move, now, unrolled, c) -
			                defined_value(move, before, unrolled, c),
			            clip->encoding == KB_CURVE ? 0.5 : 0.001);
	}
}

/* In each lap of 12 frames, the grip slides by (12, -6), and the shoulder jumps by (-300, 40). */
TEST(travel_adds_up_at_any_rate_forwards_and_backwards)
{
	static const struct {
		int layer;
		double x, y;
	} laps[] = {{GRIP, 12, -6}, {SHOULDER, -300, 40}, {ARM, 0, 0}};
	for (int run = 0; run < RIGS * 3; run++) {
		for (int calls = 1; calls < 1000; calls *= 7) {
			const kb_rig *rig = &rigs[run / 3];
			double x = 0, y = 0, step = 5 * 1.2 / calls;
			for (int n = 0; n < calls; n++) {
				float by[2] = {0}, back[2] = {0};
				kb_travel(rig, 0, laps[run % 3].layer, n * step, (n + 1) * step, KB_LOOP, by);
				kb_travel(rig, 0, laps[run % 3].layer, (n + 1) * step, n * step, KB_LOOP, back);
				ck_assert(back[0] == -by[0] && back[1] == -by[1]);
				x += (double)by[0];
				y += (double)by[1];
			}
			ASSERT_NEAR(x, 5 * laps[run % 3].x, rig->clip.encoding == KB_CURVE ? 1.25 : 0.01);
			ASSERT_NEAR(y, 5 * laps[run % 3].y, rig->clip.encoding == KB_CURVE ? 1.25 : 0.01);
		}
	}
}

TEST(a_jump_travels_all_at_once_on_its_frame)
{
	float by[2] = {0};
	kb_travel(rigs, 0, SHOULDER, -3, 4.9 / FPS, KB_LOOP, by);
	ASSERT_EQUAL(by[0], 0);
	kb_travel(rigs, 0, SHOULDER, 4.9 / FPS, 5.0 / FPS, KB_LOOP, by);
	ASSERT_NEAR(by[0], -300, 0.001);
	kb_travel(rigs, 0, SHOULDER, 5.0 / FPS, 16.9 / FPS, KB_LOOP, by);
	ASSERT_NEAR(by[0], 0, 0.001);
}

TEST(travel_is_as_exact_after_a_million_million_laps)
{
	float early[2] = {0}, late[2] = {0};
	kb_travel(rigs, 0, GRIP, 1, 1.5, KB_LOOP, early);
	kb_travel(rigs, 0, GRIP, 6e12 + 1, 6e12 + 1.5, KB_LOOP, late);
	ASSERT_NEAR(early[0], 5, 1e-4);
	ASSERT_EQUAL(late[0], early[0]);
}

TEST(travel_refuses_what_does_not_exist)
{
	float by[2] = {7, 8};
	ck_assert_int_eq(kb_travel(rigs, 2, GRIP, 0, 1, KB_LOOP, by), -1);
	ck_assert_int_eq(kb_travel(rigs, 0, GRIP, 0, 1, KB_CYCLE + 1, by), -1);
	ck_assert_int_eq(kb_travel(rigs, 0, -1, 0, 1, KB_LOOP, by), -1);
	ck_assert_int_eq(kb_travel(rigs, 0, LAYERS, 0, 1, KB_LOOP, by), -1);
	ck_assert(by[0] == 7 && by[1] == 8);
}

TEST(a_layer_knows_its_parent)
{
	kb_rig flat = rig_around(clips);
	ck_assert(kb_parent(rigs, GRIP) == ARM && kb_parent(rigs, ARM) == SHOULDER);
	ck_assert(kb_parent(rigs, SHOULDER) == -1 && kb_parent(rigs, LAYERS) == -1);
	ck_assert_int_eq(kb_parent(&flat, 1), -1);
}

/* A random forest, whose layers are drawn in another order than their joints. */
TEST(a_limb_is_a_layer_and_all_under_it_wherever_they_are_drawn)
{
	enum { COUNT = 61 };
	uint64_t seed = 5;
	kb_joint joints[COUNT];
	int parents[COUNT];
	for (int i = 0; i < COUNT; i++) {
		int layer = (i * 17 + 3) % COUNT;
		parents[layer] = i % 20 ? joints[test_random(&seed) % (unsigned)i].layer : -1;
		joints[i] = (kb_joint){(int16_t)layer, (int16_t)parents[layer], 0};
	}
	for (int run = 0; run < 6 * (COUNT + 2); run++) {
		kb_rig rig = {.count = COUNT, .joints = run % 2 ? joints : NULL};
		kb_bone poses[3][COUNT], *bones = poses[run % 3];
		int top = run / 6 - 1;
		for (int i = 0; i < COUNT; i++)
			for (int pose = 0; pose < 3; pose++)
				poses[pose][i] = (kb_bone){.x = (float)(i + 400 * pose)};
		kb_blend_limb(&rig, top, poses[0], poses[1], 0.25, bones);
		for (int i = 0; i < COUNT; i++) {
			int up = i;
			while (rig.joints && up != top && parents[up] >= 0)
				up = parents[up];
			ASSERT_EQUAL(bones[i].x, up == top ? i + 100 : i);
		}
	}
}

TEST(a_point_goes_to_the_screen_and_back)
{
	const kb_sprite at = {2, 3, 5, 7, 100, 200, 0}, tiny = {1e-6F, 0, 0, -1e-6F, 0, 0, 1};
	float point[2] = {11, -13};
	kb_to_screen(&at, point);
	ck_assert(point[0] == 57 && point[1] == 142);
	ck_assert_int_eq(kb_from_screen(&at, point), 1);
	ck_assert(point[0] == 11 && point[1] == -13);
	ck_assert_int_eq(kb_from_screen(&tiny, point), 1);
	ASSERT_NEAR(point[1], 13e6, 10);
}

static float between(uint64_t *seed, double low, double high)
{
	return (float)test_uniform(seed, low, high);
}

/* Sheared, unevenly scaled and perhaps mirrored. */
static void scatter(uint64_t *seed, kb_bone *bones)
{
	for (kb_bone *bone = bones; bone < bones + LAYERS; bone++) {
		*bone = (kb_bone){.u = 7, .v = -4, .opacity = 1};
		bone->x = between(seed, -50, 50);
		bone->y = between(seed, -50, 50);
		bone->shear = between(seed, -1, 1);
		bone->turn = between(seed, -900, 900);
		bone->scale_x = between(seed, 0.5, 2);
		bone->scale_y = between(seed, 0.5, 2);
		bone->scale_x *= test_random(seed) % 2 ? 1 : -1;
		bone->scale_y *= test_random(seed) % 2 ? 1 : -1;
	}
}

TEST(a_bone_aims_through_mirrors_shear_and_uneven_scales)
{
	static const kb_sprite skewed = {-1.5F, 0.3F, 0.4F, 0.8F, 300, -20, 1};
	uint64_t seed = 3;
	for (int run = 0; run < 600; run++) {
		const kb_sprite *root = run % 2 ? &skewed : NULL;
		int layer = run % LAYERS;
		kb_bone bones[LAYERS];
		kb_sprite at[LAYERS] = {{0}};
		scatter(&seed, bones);
		float turn = bones[layer].turn, x = between(&seed, 500, 900), y = between(&seed, -900, 900);
		kb_aim_bone(rigs, bones, root, layer, x, y);
		kb_place_bones(rigs, bones, root, at);
		const kb_sprite *aimed = &at[layer];
		float dx = x - (aimed->a * 7 - aimed->c * 4 + aimed->x);
		float dy = y - (aimed->b * 7 - aimed->d * 4 + aimed->y);
		ASSERT_NEAR(atan2f(aimed->a * dy - aimed->b * dx, aimed->a * dx + aimed->b * dy), 0, 1e-3);
		ASSERT_NEAR(bones[layer].turn, turn, 180.001);
	}
}

TEST(a_flat_parent_leaves_its_child_no_area_and_no_aim)
{
	uint64_t seed = 9;
	for (int run = 0; run < 100; run++) {
		kb_bone bones[LAYERS];
		kb_sprite at[LAYERS] = {{0}};
		scatter(&seed, bones);
		bones[SHOULDER].scale_y = 0;
		kb_place_bones(rigs, bones, NULL, at);
		float turn = bones[GRIP].turn, point[2] = {30, 40};
		ck_assert(!kb_from_screen(&at[ARM], point) && point[0] == 30 && point[1] == 40);
		kb_aim_bone(rigs, bones, NULL, GRIP, 30, 40);
		ASSERT_EQUAL(bones[GRIP].turn, turn);
	}
}

TEST(a_bone_keeps_its_turn_when_there_is_nothing_to_aim_at)
{
	uint64_t seed = 2;
	kb_bone bones[LAYERS], before[LAYERS];
	kb_sprite at[LAYERS] = {{0}};
	scatter(&seed, bones);
	memcpy(before, bones, sizeof bones);
	kb_place_bones(rigs, bones, NULL, at);
	float anchor[2] = {7, -4};
	kb_to_screen(&at[ARM], anchor);
	kb_aim_bone(rigs, bones, NULL, ARM, anchor[0], anchor[1]);
	kb_aim_bone(rigs, bones, NULL, ARM, NAN, 0);
	kb_aim_bone(rigs, bones, NULL, -1, 30, 40);
	kb_aim_bone(rigs, bones, NULL, LAYERS, 30, 40);
	ck_assert_mem_eq(bones, before, sizeof bones);
}
