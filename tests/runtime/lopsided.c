/* A rig in which no number is 0 or like another, played from its header and held to matrices. */
#include "figure.h"
#include "keybake_rig.h"
#include "test.h"

#include "lopsided_curve.h"
#include "lopsided_mirrored.h"
#include "lopsided_plain.h"
#include "lopsided_stretched.h"

enum { BODY, ARM, HAND, SLED, WHEEL, FAN, COG, LIMBS };
enum { FPS = 10, STEPS = 40 };

/* The numbers of lopsided.json. The wheel and the fan turn alike, from different angles, and the
 * cog turns the other way. */
static const Limb limbs[LIMBS] = {
    [BODY] = {40, 24, .from = {{7, 3}, {100, 50}, {150, 60}, 20, 15, 25, 75},
              .to = {{7, 3}, {100, 50}, {150, 60}, 20, 15, 25, 75}},
    [ARM] = {30, 10, &limbs[BODY], .from = {{3, 1}, {35, 2}, {80, 130}, -35, 10, 50, 90},
             .to = {{9, 4}, {20, -9}, {120, 70}, 215, -20, 50, 30}},
    [HAND] = {12, 17, &limbs[ARM], .from = {{2, 5}, {28, 6}, {-70, 110}, 40, 0, 0, 100},
              .to = {{2, 5}, {28, 6}, {-70, 110}, 40, 0, 0, 100}},
    [SLED] = {18, 7, .from = {{6, 11}, {4, 9}, {90, 140}, 33, -22, 0, 100},
              .to = {{6, 11}, {-50, 23}, {90, 140}, 33, -22, 0, 100}},
    [WHEEL] = {14, 6, .from = {{5, 2}, {61, 17}, {100, 100}, -10, 0, 0, 100},
               .to = {{5, 2}, {61, 17}, {100, 100}, -510, 0, 0, 100}},
    [FAN] = {9, 31, .from = {{4, -6}, {-15, 8}, {110, 45}, 70, 0, 0, 100},
             .to = {{4, -6}, {-15, 8}, {110, 45}, -430, 0, 0, 100}},
    [COG] = {8, 13, .from = {{1, 3}, {44, -19}, {100, 100}, 5, 0, 0, 100},
             .to = {{1, 3}, {44, -19}, {100, 100}, 505, 0, 0, 100}},
};

static const kb_rig plain = LOPSIDED_PLAIN_RIG;

static Matrix matrix_of(const kb_sprite *at)
{
	return (Matrix){{{at->a, at->c, 0, at->x}, {at->b, at->d, 0, at->y}}};
}

static void assert_plays(const kb_rig *rig, Matrix edit, double stride, double pixels)
{
	for (int n = 0; n * stride <= STEPS; n++) {
		double share = n * stride / STEPS;
		kb_sprite at[LIMBS] = {{0}};
		ASSERT_EQUAL(kb_sample_rig(rig, 0, n * stride / FPS, KB_ONCE, at), share < 1);
		for (int i = 0; i < LIMBS; i++) {
			const Limb *limb = &limbs[i];
			Matrix want = then(limb_matrix(limb, share), edit);
			ASSERT_NEAR(corner_gap(limb, matrix_of(&at[i]), want), 0, pixels);
			ASSERT_NEAR(at[i].opacity, mix(limb->from.opacity, limb->to.opacity, share) / 100,
			            pixels / 100);
		}
	}
}

TEST(every_corner_is_where_the_matrices_put_it)
{
	assert_plays(&plain, identity, 1, 0.002);
	assert_plays(&plain, identity, 0.25, 0.25);
}

TEST(edits_act_on_the_whole_picture)
{
	static const kb_rig stretched = LOPSIDED_STRETCHED_RIG, mirrored = LOPSIDED_MIRRORED_RIG;
	assert_plays(&stretched, editing(2, -3, 25, 5, -7), 1, 0.005);
	assert_plays(&mirrored, editing(-0.5, 0.5, -110, 0, 0), 1, 0.01);
	assert_plays(&mirrored, editing(-0.5, 0.5, -110, 0, 0), 0.25, 0.125);
}

TEST(a_curve_is_within_its_tolerance_at_the_corners)
{
	static const kb_rig curve = LOPSIDED_CURVE_RIG;
	assert_plays(&curve, identity, 1, 0.301);
}

TEST(each_layer_has_its_own_width_and_height)
{
	ck_assert_int_eq(plain.count, LIMBS);
	for (int i = 0; i < LIMBS; i++) {
		ASSERT_EQUAL(plain.layers[i].width, limbs[i].width);
		ASSERT_EQUAL(plain.layers[i].height, limbs[i].height);
	}
}

/* The last four move evenly, so later laps lie on the same lines. */
TEST(a_rig_that_travels_goes_on_sliding_and_turning)
{
	static const int laps[] = {0, 1, 30};
	for (int run = 0; run < 6; run++) {
		int lap = laps[run / 2];
		double share = lap + 0.3125;
		kb_sprite at[LIMBS] = {{0}};
		kb_sample_rig(&plain, 0, share * STEPS / FPS, run % 2 ? KB_TRAVEL : KB_CYCLE, at);
		for (int i = SLED; i <= COG; i++)
			ASSERT_NEAR(corner_gap(&limbs[i], matrix_of(&at[i]), limb_matrix(&limbs[i], share)), 0,
			            0.01);
		ASSERT_NEAR(at[ARM].opacity, mix(0.9, 0.3, 0.3125), 1e-4);
	}
}

TEST(a_rig_that_loops_starts_again)
{
	kb_sprite at[LIMBS] = {{0}};
	kb_sample_rig(&plain, 0, 2.25 * STEPS / FPS, KB_LOOP, at);
	for (int i = 0; i < LIMBS; i++)
		ASSERT_NEAR(corner_gap(&limbs[i], matrix_of(&at[i]), limb_matrix(&limbs[i], 0.25)), 0,
		            0.002);
}
