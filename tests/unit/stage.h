/* A small made-up scene, for the tests of space. It is 200 x 100, and has a solid of 40 x 60. */
#ifndef TESTS_UNIT_STAGE_H
#define TESTS_UNIT_STAGE_H

#include "rigs.h"
#include "said.h"

static inline void begin_scene(void)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
}

static inline void add_arm(unsigned arm_flags, unsigned hand_flags, double hand_z,
                           const char *script)
{
	AEP_LAYER("Hand", .source = 9, .parent = 4, .flags = hand_flags);
	AEP_POSITION(.value = {30, 5, hand_z}, .expression = script);
	AEP_LAYER("Arm", .id = 4, .source = 9, .flags = arm_flags);
	AEP_ROTATION(RAMP(0, 80));
}

/* Bones must give the picture of a flat rig, with or without the parent. */
static inline void expect_bones(const char *bones)
{
	ck_assert_msg(bake_project("-W --layers"), "%s", messages());
	Sprite flat = sprite_of("hand", 0, 3);
	ck_assert(bake_project("-W --bones"));
	ck_assert_str_eq(rig_text(), bones);
	ASSERT_EQUAL(times_said("no parent for 'Hand'"), !strchr(bones, '<'));
	Sprite jointed = sprite_of("hand", 0, 3);
	ASSERT_NEAR(sprite_error(layer_called("hand"), &flat, &jointed), 0, 1e-3);
}

#endif
