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

/* From the top, as the timeline lists them. Each letter is a layer that turns, and b is a child of
 * a. */
static void add_action(unsigned id, const char *name, const char *letters)
{
	AEP_COMPOSITION(id, name);
	for (const char *c = letters; *c; c++) {
		AEP_LAYER((char[]){*c, 0}, .id = *c, .parent = *c == 'b' ? 'a' : 0, .source = ARM);
		AEP_ROTATION(RAMP(id, *c));
	}
}

static const char *drawn_in(size_t move)
{
	const Rig *rig = table.motion.rig;
	char *letters = POOL_NEW(&test_pool, char, rig->count + 1);
	for (size_t i = rig->count, n = 0; i--;)
		if (pose_of(rig->layers[i].id, move, 0).of[POSE_OPACITY] > 0)
			letters[n++] = rig->layers[i].name[0];
	return letters;
}

static void bake_orders(const char *kind, const char *second, const char *third)
{
	begin_project(25);
	aep_image(ARM, "C:/art/arm.png", 30, 10);
	add_action(1, "One", "abcd");
	add_action(2, "Two", second);
	add_action(3, "Three", third);
	ck_assert_msg(bake_project(kind), "%s", messages());
	ck_assert_str_eq(messages(), "");
	ck_assert_str_eq(drawn_in(0), "abcd");
	ck_assert_str_eq(drawn_in(1), second);
	ck_assert_str_eq(drawn_in(2), third);
}

TEST(each_action_keeps_its_stacking_with_as_few_copies_as_will_do)
{
	bake_orders("--layers --comp *", "bcda", "bcda");
	ck_assert_str_eq(rig_text(), "a_2 d c b a");
	bake_orders("--layers --comp *", "dabc", "abcd");
	ck_assert_str_eq(rig_text(), "d c b a d_2");
	bake_orders("--layers --comp *", "dcba", "cadb");
}

TEST(a_restacked_parent_keeps_its_children_and_its_copy_lies_on_it)
{
	bake_orders("--bones --report --comp *", "bcda", "abcd");
	ck_assert_str_eq(rig_text(), "a_2<a d c b<a a");
	Sprite own = sprite_of("a", 1, 3), copy = sprite_of("a_2", 1, 3);
	ASSERT_NEAR(sprite_error(layer_called("a_2"), &own, &copy), 0, 1e-9);
	ASSERT_NEAR(pose_of("a", 1, 4).of[POSE_TURN], 'a', 1e-3);
	ASSERT_NEAR(table.motion.rig->strays[1].pixels, 0, 1e-5);
}

static bool bake_parents(const char *parent, bool keeps_arm)
{
	begin_project(25);
	aep_image(ARM, "C:/art/arm.png", 30, 10);
	for (unsigned i = 1; i <= 2; i++) {
		AEP_COMPOSITION(i, i == 1 ? "Idle" : "Run");
		AEP_LAYER("Hand", .id = 5, .parent = 6, .flags = AEP_NULL, .source = ARM);
		AEP_LAYER(i == 1 ? "Arm" : parent, .id = 6, .source = ARM);
		AEP_ROTATION(RAMP(0, 4));
	}
	if (keeps_arm)
		add_layer("Arm", ARM);
	return bake_project("--bones -W --comp *");
}

TEST(a_renamed_parent_is_one_warning_and_a_new_parent_only_a_note)
{
	ck_assert(!bake_parents("Limb", false));
	HAS(messages(), "another parent ('Limb' for 'Arm')");
	LACKS(messages(), "note");
	ck_assert(bake_parents("Limb", true));
	HAS(messages(), "disagree on the parent of 'Hand'");
}
