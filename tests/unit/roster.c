/* Which layers of a character's actions are one, and what they are called. */
#include "rigs.h"
#include "written.h"

enum { ARM = 8, SHADOW };

static void begin_with_an_arm(void)
{
	begin_project(25);
	aep_image(ARM, "C:/art/arm.png", 30, 10);
	aep_image(SHADOW, "C:/art/shadow.png", 30, 10);
	AEP_COMPOSITION(1, "Idle");
	AEP_LAYER("Arm", .source = ARM);
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(2, "Run");
}

static void add_layer(const char *name, unsigned source)
{
	AEP_LAYER(name, .source = source);
	AEP_ROTATION(RAMP(0, 8));
}

static void bake_both(void)
{
	ck_assert_msg(bake_project("--layers -W --comp Idle --comp Run"), "%s", messages());
}

TEST(a_newcomer_of_the_same_name_takes_neither_the_define_nor_the_place_of_a_layer)
{
	for (int is_on_top = 0; is_on_top < 2; is_on_top++) {
		begin_with_an_arm();
		add_layer("Arm", is_on_top ? SHADOW : ARM);
		add_layer("Arm", is_on_top ? ARM : SHADOW);
		bake_both();
		ck_assert_str_eq(rig_text(), is_on_top ? "arm arm_2" : "arm_2 arm");
		ck_assert_str_eq(layer_called("arm")->image, "arm.png");
		ASSERT_NEAR(pose_of("arm", 1, 0).of[POSE_OPACITY], 1, 1e-6);
		ck_assert_str_eq(messages(), "");
	}
}

TEST(an_image_that_a_later_action_shows_under_another_name_gets_a_note)
{
	begin_with_an_arm();
	add_layer("Limb", ARM);
	bake_both();
	HAS(messages(), "('Limb' for 'Arm')");
}

TEST(a_second_use_of_an_image_or_another_image_gets_none)
{
	begin_with_an_arm();
	add_layer("Limb", ARM);
	add_layer("Arm", ARM);
	bake_both();
	ck_assert_str_eq(messages(), "");
	begin_with_an_arm();
	add_layer("Limb", SHADOW);
	bake_both();
	ck_assert_str_eq(messages(), "");
}

TEST(twins_and_the_uses_of_a_precomp_stay_apart)
{
	ck_assert(
	    BAKE("--layers",
	         with_precomp("{'ty': 0, 'nm': 'Eye', 'refId': 'c', 'ks': {'r': (0 to 9)}},"
	                      "{'ty': 0, 'nm': 'Eye', 'refId': 'c'}",
	                      "{'ty': 4, 'nm': 'Dot'}, {'ty': 4, 'nm': 'Dot'}, {'ty': 4, 'nm': '!'}")));
	ck_assert_str_eq(rig_text(), "layer_1 dot dot_2 layer_4 dot_3 dot_4");
}
