/* The choices that keep a rig right between frames and from move to move, and its shared channels.
 */
#include "rigs.h"

static const char *grows_after_a_flip(const char *flipped)
{
	static char layers[400];
	snprintf(layers, sizeof layers,
	         "{'ty': 1, 'nm': 'Limb', 'sw': 100, 'sh': 20, 'parent': 1,"
	         " 'ks': {'r': (60), 's': (2: [100, 100]; 4: [200, 300])}},"
	         "{'ty': 3, 'ind': 1, 'ks': {'s': (0: [100, 100] hold; 1: %s)}}",
	         flipped);
	return with_markers(layers,
	                    "{'cm': 'flip', 'tm': 0, 'dr': 2}, {'cm': 'grow', 'tm': 2, 'dr': 2}");
}

/* KB_CYCLE adds the second move's changes to the first one's end, so their fields must meet. */
TEST(a_move_begins_in_the_form_that_the_one_before_ended_in)
{
	for (int flips_y = 0; flips_y < 2; flips_y++) {
		ck_assert(BAKE("--layers --markers",
		               grows_after_a_flip(flips_y ? "[100, -100]" : "[-100, 100]")));
		Pose end = pose_of("limb", 0, 2), start = pose_of("limb", 1, 0);
		for (PoseField f = 0; f < POSE_FIELDS; f++)
			ASSERT_NEAR(start.of[f], end.of[f], 1e-4);
		Sprite grown = sprite_of("limb", 1, 2);
		ASSERT_NEAR(grown.a, flips_y ? 1 : -1, 1e-4);
		ASSERT_NEAR(grown.d, flips_y ? -1.5 : 1.5, 1e-4);
	}
}

TEST(a_move_that_grows_from_nothing_takes_that_form_too_and_a_mirror_keeps_its_own)
{
	static const double scales[][2][2] = {{{2, 3}, {2, 3}}, {{0, 0}, {-4, -5}}, {{-1, 2}, {-1, 3}}};
	begin_project(25);
	for (unsigned m = 0; m < COUNT_OF(scales); m++) {
		AEP_COMPOSITION(m + 1, pool_printf(&test_pool, "C%u", m));
		AEP_LAYER("Limb");
		AEP_ROTATION(RAMP(0, 8));
		AEP_PROPERTY("Scale", 3,
		             AEP_KEYS({0, {scales[m][0][0], scales[m][0][1], 1}},
		                      {0.4, {scales[m][1][0], scales[m][1][1], 1}}));
	}
	ck_assert_msg(bake_project("--layers --comp C0 --comp C1 --comp C2"), "%s", messages());
	ASSERT_NEAR(pose_of("limb", 1, 4).of[POSE_SCALE_X], 4, 1e-4);
	ASSERT_NEAR(pose_of("limb", 1, 4).of[POSE_TURN], 188, 1e-3);
	ASSERT_NEAR(pose_of("limb", 2, 4).of[POSE_SCALE_X], -1, 1e-4);
}

/* Doubled and turned a quarter, a change of (du, dv) in its anchor moves it by (2 dv, -2 du). */
static Sprite half_way_with(const char *anchor, const char *position)
{
	char layer[300];
	snprintf(layer, sizeof layer,
	         "{'ty': 1, 'nm': 'A', 'sw': 9, 'sh': 9,"
	         " 'ks': {'r': (90), 's': ([200, 200]), 'a': (%s), 'p': (%s)}}",
	         anchor, position);
	ck_assert(BAKE("--layers", animation(layer, "")));
	return sprite_of("a", 0, 1.5);
}

TEST(a_layer_whose_pivot_is_moved_stays_put_between_frames)
{
	Sprite sprites[] = {half_way_with("0: [0, 0] hold; 2: [40, 30]", "1: [100, 7]; 2: [40, 87]"),
	                    half_way_with("1: [0, 0]; 2: [40, 30]", "0: [100, 7] hold; 2: [40, 87]"),
	                    half_way_with("0: [0, 0] hold; 2: [0, 30]", "1: [100, 7]; 2: [35, 10]")};
	for (size_t i = 0; i < COUNT_OF(sprites); i++) {
		ASSERT_NEAR(sprites[i].x, 100, 1e-3);
		ASSERT_NEAR(sprites[i].y, 7, 1e-3);
	}
}

TEST(a_layer_glides_on_through_a_change_of_anchor_that_does_not_cancel_its_motion)
{
	ASSERT_NEAR(half_way_with("0: [0, 0] hold; 2: [0, 10]", "1: [100, 7]; 2: [40, 7]").x, 70, 1e-3);
	ASSERT_NEAR(half_way_with("1: [0, 0]; 2: [40, 30]", "1: [100, 7]; 2: [44, 87]").x, 102, 1e-3);
}

TEST(among_many_layers_those_that_move_alike_share_a_channel)
{
	enum { WAYS = 9, LAYERS = 3 * WAYS };
	test_reset();
	Buffer layers = {.pool = &test_pool};
	for (int i = 0; i < LAYERS; i++) {
		int way = i * 4 % WAYS, size = i % 2 ? -i - 1 : i + 1;
		buffer_printf(&layers, "%s{'ty': 4, 'nm': 'L%d', 'ks': {'r': (0: 5; 1: %d; 4: %d)}}",
		              i ? ", " : "", i, 5 + size * (way - 4), 5 + size * 10);
	}
	ck_assert(BAKE("--layers", animation(buffer_text(&layers), "")));
	ASSERT_EQUAL(table.motion.channel_count, WAYS);
	for (int i = 0; i < LAYERS; i++)
		ASSERT_NEAR(pose_of(pool_printf(&test_pool, "l%d", i), 0, 1).of[POSE_TURN],
		            5 + (i % 2 ? -i - 1 : i + 1) * (i * 4 % WAYS - 4), 1e-3);
}

TEST(a_card_that_turns_over_in_3d_does_not_spin_between_two_frames)
{
	for (int bones = 0; bones < 2; bones++) {
		ck_assert(
		    BAKE(bones ? "--force --bones" : "--force --layers",
		         animation("{'ty': 4, 'nm': 'Card', 'ks': {'rx': (0), 'ry': (0 to 160)}}", "")));
		ASSERT_NEAR(sprite_of("card", 0, 2.5).d, 1, 1e-4);
	}
}

TEST(a_pivot_that_does_not_start_at_the_corner_is_moved_too)
{
	Sprite at = half_way_with("0: [50, 70] hold; 2: [90, 100]", "1: [100, 7]; 2: [40, 87]");
	ASSERT_NEAR(at.x, 100 + 2 * 70, 1e-3);
	ASSERT_NEAR(at.y, 7 - 2 * 50, 1e-3);
}
