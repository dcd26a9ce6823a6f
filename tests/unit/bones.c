/* --bones: which layers are bones, whose children they are, and that they give the true picture. */
#include "figure.h"
#include "rigs.h"
#include "written.h"

#include <stdio.h>

static const char *cast(void)
{
	return with_precomp(
	    "{'ty': 3, 'nm': 'Hand', 'ind': 1, 'parent': 2, 'hd': true},"
	    "{'ty': 1, 'nm': 'Hand', 'ind': 2, 'parent': 3, 'sw': 9, 'sh': 4},"
	    "{'ty': 1, 'nm': 'Off', 'ind': 3, 'parent': 4, 'sw': 9, 'sh': 9, 'hd': true},"
	    "{'ty': 1, 'nm': 'Matte', 'ind': 4, 'sw': 9, 'sh': 9, 'td': 1,"
	    " 'ks': {'r': (0 to 40)}},"
	    "{'ty': 4, 'nm': 'Unused', 'hd': true}, {'ty': 13, 'nm': 'Camera'},"
	    "{'ty': 0, 'nm': 'Face', 'refId': 'c', 'w': 50, 'h': 50, 'parent': 2},"
	    "{'ty': 0, 'nm': 'Gone', 'refId': 'c', 'hd': true}",
	    "{'ty': 4, 'nm': 'Eye', 'parent': 1}, {'ty': 3, 'nm': 'Look', 'ind': 1}");
}

TEST(nulls_precomps_and_hidden_parents_are_bones_that_never_show)
{
	ck_assert_msg(BAKE("--bones -W", cast()), "%s", messages());
	ck_assert_str_eq(rig_text(),
	                 "look<face eye<look face<hand matte off<matte hand<off hand_2<hand");
	const Rig *rig = table.motion.rig;
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++) {
		ASSERT_EQUAL(pose_of(layer->id, 0, 1).of[POSE_OPACITY], str_among(layer->id, "eye|hand"));
		ASSERT_EQUAL(layer->width, str_same(layer->id, "hand") ? 9 : 0);
	}
}

TEST(a_selected_layer_brings_its_parents_unseen)
{
	ck_assert_msg(BAKE("--bones -s eye", cast()), "%s", messages());
	ck_assert_str_eq(rig_text(), "look<face eye<look face<hand matte off<matte hand<off");
	ASSERT_EQUAL(pose_of("hand", 0, 1).of[POSE_OPACITY], 0);
	REFUSES("--bones -s eye -s unused", cast(), "with --bones");
}

/* Every way that a layer's place comes about, and a precomp whose time runs backwards. */
static const char *acrobat(void)
{
	return with_precomp(
	    "{'ty': 0, 'nm': 'Top', 'refId': 'c', 'parent': 1, 'tm': (0.4 to 0.1),"
	    " 'ks': {'a': ([4, 9]), 'r': (10 to -70), 'o': (90 to 30)}},"
	    "{'ty': 3, 'nm': 'Root', 'ind': 1, 'ks': {'p': (0: [7, 3] hold; 2: [90, -40]), 'o': (5),"
	    " 's': ([150, 60] to [-130, 90]), 'r': (25), 'sk': (0 to 20), 'sa': (35)}}",
	    "{'ty': 1, 'nm': 'Tip', 'sw': 30, 'sh': 8, 'parent': 1, 'ao': 1,"
	    " 'ks': {'p': (0: [0, 0]; 2: [30, 11]; 4: [8, 40]), 's': ([80, -120]), 'a': ([2, 5])}},"
	    "{'ty': 1, 'nm': 'Card', 'sw': 12, 'sh': 20, 'ddd': 1, 'parent': 1,"
	    " 'ks': {'ry': (10 to 170), 'rx': (20), 'a': ([3, 1, 14]), 'p': ([5, 6, 30])}},"
	    "{'ty': 1, 'nm': 'Base', 'ind': 1, 'sw': 40, 'sh': 6,"
	    " 'ks': {'r': (0 to 200), 'p': ([13, -6]), 'a': ([1, 2] to [9, 4])}}");
}

TEST(on_every_frame_bones_give_the_picture_of_a_flat_rig)
{
	static const char *const ids[] = {"tip", "card", "base"};
	enum { FRAMES = 13, SPRITES = FRAMES * COUNT_OF(ids) };
	Sprite flat[SPRITES];
	ck_assert(BAKE("--layers --force -r 30 --scale 2,3 -y --rotate 20 --offset 5,9", acrobat()));
	for (size_t i = 0; i < SPRITES; i++)
		flat[i] = sprite_of(ids[i / FRAMES], 0, (double)(i % FRAMES));
	ck_assert(BAKE("--bones --force -r 30 --scale 2,3 -y --rotate 20 --offset 5,9", acrobat()));
	ck_assert_str_eq(rig_text(), "root base<top card tip<base top<root");
	for (size_t i = 0; i < SPRITES; i++) {
		Sprite sprite = sprite_of(ids[i / FRAMES], 0, (double)(i % FRAMES));
		ASSERT_NEAR(sprite_error(layer_called(ids[i / FRAMES]), &flat[i], &sprite), 0, 1e-3);
		ASSERT_NEAR(sprite.opacity, flat[i].opacity, 1e-6);
	}
}

enum { LINKS = 12, LINK_PIXELS = 40 };

/* Each link turns and grows a little, so that all their errors meet at the tip. */
static const char *whip(void)
{
	test_reset();
	Buffer layers = {.pool = &test_pool};
	for (int i = 0; i < LINKS; i++)
		buffer_printf(&layers,
		              "%s{'ty': 1, 'nm': 'L%d', 'ind': %d, %s'sw': %d, 'sh': 4, 'ks': {"
		              "'p': ([%d, 0]), 'r': (0: 0; 1: %d; 4: %d), 's': ([110, 110] to [%d, 110])}}",
		              i ? ", " : "", i, i + 1,
		              i ? pool_printf(&test_pool, "'parent': %d, ", i) : "", LINK_PIXELS,
		              LINK_PIXELS, 7 - i, i - 3, 100 + i);
	return animation(buffer_text(&layers), "");
}

TEST(rounding_and_the_tolerance_hold_at_the_end_of_a_chain)
{
	enum { FRAMES = 61 };
	Sprite exact[FRAMES];
	ck_assert(BAKE("--layers -r 150", whip()));
	for (int n = 0; n < FRAMES; n++)
		exact[n] = sprite_of("l11", 0, n);
	for (int is_curve = 0; is_curve < 2; is_curve++) {
		ck_assert(
		    BAKE(is_curve ? "--bones -r 150 -e curve --tolerance 0.5" : "--bones -r 150 -t int32",
		         whip()));
		double worst = 0;
		for (int n = 0; n < FRAMES; n++) {
			Sprite tip = sprite_of("l11", 0, n);
			worst = fmax(worst, sprite_error(layer_called("l11"), &exact[n], &tip));
		}
		ck_assert(worst > 0.005 && worst <= 0.5);
		ASSERT_NEAR(table.moves[0].error, worst, 1e-3);
	}
}

/* A unit of a channel is a pixel at the furthest corner, divided among the fields on the way. */
TEST(a_bone_is_stored_as_finely_as_its_children_and_parents_need)
{
	ck_assert(BAKE("--bones",
	               animation("{'ty': 1, 'nm': 'Tip', 'sw': 30, 'sh': 40, 'parent': 1,"
	                         " 'ks': {'p': (0: [120, 170]; 1: [110, 170]; 4: [120, 170])}},"
	                         "{'ty': 1, 'nm': 'Arm', 'ind': 1, 'sw': 30, 'sh': 20, 'parent': 2,"
	                         " 'ks': {'a': ([30, 50]), 'r': (0 to 90), 's': ([200, 100])}},"
	                         "{'ty': 3, 'ind': 2, 'ks': {'r': (30), 's': ([150, 300])}}",
	                         "")));
	ASSERT_NEAR(fabs(layer_called("tip")->drives[POSE_X].unit), 1 / (2 * 5.4), 0.01);
	ASSERT_NEAR(layer_called("arm")->drives[POSE_TURN].unit, 1 / RADIANS(2 * 3 * 2 * (150 + 50)),
	            1e-6);
}

TEST(a_fast_turn_through_a_size_of_zero_plays_as_keyed)
{
	ck_assert(BAKE(
	    "--bones",
	    animation("{'ty': 4, 'nm': 'Ball', 'ks': {'r': (0 to 480), 's': ([0, 0] to [100, 100])}}",
	              "")));
	ASSERT_NEAR(pose_of("ball", 0, 0.5).of[POSE_TURN], 60, 1e-3);
}

static void add_action(unsigned id, const char *name, unsigned hat_parent)
{
	AEP_COMPOSITION(id, name);
	if (id == 1) {
		AEP_LAYER("Grip", 4, 2, .flags = AEP_NULL);
	} else {
		AEP_LAYER("Sword", 5, 2);
		AEP_POSITION(AEP_KEYS({0, {6, 8}}, {0.4, {60, 80}}));
	}
	AEP_LAYER("Hat", 3, hat_parent);
	AEP_POSITION({1, 2});
	AEP_LAYER("Hand", 2, 1);
	AEP_POSITION({30, 40});
	AEP_LAYER("Body", 1);
	AEP_POSITION(AEP_KEYS({0, {100, 200}}, {0.4, {104, 200}}));
	if (id == 2)
		AEP_LAYER("Grip", 4, 2, .flags = AEP_NULL);
}

TEST(actions_share_their_bones_unless_they_disagree_on_a_parent)
{
	begin_project(25);
	add_action(1, "Idle", 1);
	add_action(2, "Bow", 2);
	ck_assert_msg(bake_project("--bones -W --comp Idle --comp Bow"), "%s", messages());
	ck_assert_str_eq(rig_text(), "body hand<body hat sword<hand grip<hand");
	HAS(messages(), "parent of 'Hat'");
	ASSERT_NEAR(pose_of("hat", 0, 0).of[POSE_Y], 202, 1e-4);
	ASSERT_NEAR(pose_of("hat", 1, 0).of[POSE_Y], 242, 1e-4);
	Sprite absent = sprite_of("sword", 0, 4);
	ASSERT_NEAR(absent.x, 104 + 30 + 6, 1e-4);
	ASSERT_EQUAL(absent.opacity, 0);
}

TEST(json_has_each_layers_parent_only_with_bones)
{
	ck_assert(BAKE("--bones", cast()));
	const cJSON *layers = member(written_json(), "layers");
	ASSERT_EQUAL(member(written_json(), "keybake")->valueint, 3);
	ASSERT_EQUAL(member(item(layers, 0), "parent")->valueint, 2);
	ck_assert(cJSON_IsNull(member(item(layers, 3), "parent")));
	size_t bytes = rig_bytes(table.motion.rig);
	ASSERT_EQUAL(bytes, 7 * (24 + 40 + 8) + 8 + sizeof "Look Eye Face Matte Off Hand Hand");
	ck_assert(BAKE("--layers", cast()));
	LACKS(written("json"), "parent");
}

/* A flat rig takes a dot on an arm of 100 along the chord of a quarter turn, and not its arc. */
TEST(the_report_tells_how_far_a_rig_strays_between_frames)
{
	const char *swing = animation("{'ty': 1, 'nm': 'Dot', 'sw': 3, 'sh': 2, 'parent': 1,"
	                              " 'ks': {'p': ([60, 80])}},"
	                              "{'ty': 4, 'nm': 'Ghost', 'parent': 1,"
	                              " 'ks': {'p': ([600, 0]), 'o': (0)}},"
	                              "{'ty': 3, 'ind': 1, 'ks': {'r': (0: 0; 2: 20; 3: 110)}}",
	                              "");
	ck_assert(BAKE("--layers --report --scale 2 -x --rotate 30 --offset 5,9", swing));
	ASSERT_NEAR(table.motion.rig->strays->pixels, 200 * (1 - cos(RADIANS(45))), 1e-6);
	HAS(reported(), "58.6, in dot after frame 2; use --bones, or a higher --fps\n");
	ck_assert(BAKE("--layers --report --fps 50", swing));
	HAS(reported(), "1.23, in dot after frame 10\n");
	ck_assert(BAKE("--bones --report --scale 2,3",
	               animation("{'ty': 4, 'ks': {'p': ([1, 2] to [9, 5])}}", "")));
	HAS(reported(), "more between frames       0\n");
	ck_assert(BAKE("--bones --report --fps 5", swing));
	HAS(reported(), "; use a higher --fps\n");
}

TEST(the_frozen_json_of_bones_has_the_parents_and_poses_of_its_source)
{
	static char text[8192];
	FILE *file = fopen("fixtures/v3/v3_bones.json", "rb");
	ck_assert_ptr_nonnull(file);
	cJSON *root = cJSON_ParseWithLength(text, fread(text, 1, sizeof text, file));
	fclose(file);
	const cJSON *grip = item(member(root, "layers"), 0), *arm = item(member(root, "layers"), 1);
	const cJSON *turn = member(arm, "turn");
	const cJSON *row = item(member(item(member(root, "moves"), 0), "rows"), 7);
	ASSERT_EQUAL(member(root, "keybake")->valueint, 3);
	ASSERT_EQUAL(member(grip, "parent")->valueint, 1);
	ASSERT_NEAR(item(turn, 0)->valuedouble +
	                item(turn, 2)->valuedouble * item(row, item(turn, 1)->valueint)->valuedouble,
	            35 + 70 * 7, 1e-4);
	cJSON_Delete(root);
}

TEST(bones_give_that_picture_too_where_pixels_are_not_square)
{
	Sprite sprites[2];
	for (int has_bones = 0; has_bones < 2; has_bones++) {
		begin_project(25);
		aep_solid(8, "Wide", 40, 60);
		aep_pixel_width(3);
		aep_solid(9, "Slim", 20, 10);
		aep_pixel_width(0.5);
		AEP_COMPOSITION(2, "Inner", .pixel_width = 1.5);
		AEP_LAYER("Wide", 1, .source = 8);
		AEP_ROTATION(RAMP(10, 70));
		AEP_LAYER("Slim", 2, 1, .source = 9);
		AEP_POSITION(.value = {30, 34});
		AEP_ROTATION(RAMP(0, -50));
		AEP_COMPOSITION(1, "Outer", .pixel_width = 2);
		AEP_LAYER("Inner", .source = 2);
		AEP_ROTATION(RAMP(20, 30));
		ck_assert_msg(bake_project(has_bones ? "--bones" : "--layers"), "%s", messages());
		sprites[has_bones] = sprite_of("slim", 0, 3);
	}
	ASSERT_NEAR(sprite_error(layer_called("slim"), &sprites[0], &sprites[1]), 0, 1e-3);
}

TEST(bones_whose_product_no_float_holds_are_refused)
{
	REFUSES("--bones",
	        animation("{'ty': 4, 'nm': 'Giant', 'parent': 1, 'ks': {'s': ([1e22, 9])}},"
	                  "{'ty': 3, 'ind': 1, 'ks': {'s': ([1, 9] to [1e22, 9])}}",
	                  ""),
	        "layer 'Giant' is past what a float holds");
}
