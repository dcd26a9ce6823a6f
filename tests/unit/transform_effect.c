/* The Transform effect, on each kind of layer. */
#include "stage.h"

/* Its anchor stays in the middle. The place is in shares of the layer's size. */
static void add_transform_effect(double x, double y, const char *parameter, double value)
{
	AEP_EFFECT("Geometry2", "Transform", {"Anchor Point", AEP_POINT}, {"Position", AEP_POINT},
	           {"Scale Height", AEP_FIXED, 100}, {"Scale Width", AEP_FIXED, 100},
	           {"Skew", AEP_FIXED}, {"Skew Axis", AEP_ANGLE}, {"Rotation", AEP_ANGLE},
	           {"Opacity", AEP_FIXED, 100}, {"Blur", AEP_CHECKBOX}, {"Shutter", AEP_FIXED},
	           {"Uniform", AEP_CHECKBOX});
	AEP_PROPERTY("Geometry2-0002", 2, AEP_SPATIAL, AEP_KEYS({0, {0.5, 0.5}}, {0.4, {x, y}}));
	AEP_PROPERTY(parameter, .value = {value});
	aep_end_effect();
}

static void begin_effects(void)
{
	aep_end_group();
	aep_group("Effect Parade", NULL);
}

#define HEIGHT "Geometry2-0003"
#define WIDTH "Geometry2-0004"
#define TURN "Geometry2-0007"
#define OPACITY "Geometry2-0008"
#define ON_SCREEN \
	"-r 2.5 -s box/world~position -s box/world~rotation -s box/world~scale -s box/world~opacity"

static void add_box(AepLayer layer)
{
	layer.name = "Box";
	aep_layer(layer);
	aep_group("Transform Group", NULL);
	AEP_POSITION(.value = {130, 50, 0});
	AEP_PROPERTY("Scale", 3, .value = {2, 2, 1});
}

TEST(the_effect_acts_before_the_transform_of_a_solid_and_after_that_of_a_shape)
{
	begin_scene();
	add_box((AepLayer){.source = 9});
	begin_effects();
	add_transform_effect(0.5, 1, TURN, 90);
	PROJECT_GIVES(ON_SCREEN, "130 50 90 200 200 100, 130 110 90 200 200 100");
	PROJECT_GIVES("-r 2.5", "130 50, 130 110");
	ck_assert_str_eq(channel_text(), "position_x, position_y");
	begin_scene();
	add_box((AepLayer){0});
	begin_effects();
	add_transform_effect(0.5, 1, TURN, 90);
	PROJECT_GIVES(ON_SCREEN, "100 80 90 200 200 100, 100 130 90 200 200 100");
}

TEST(several_effects_act_from_the_top_down)
{
	begin_scene();
	add_box((AepLayer){.source = 9});
	begin_effects();
	add_transform_effect(1, 0.5, OPACITY, 50);
	add_transform_effect(0.5, 0.5, WIDTH, 300);
	add_transform_effect(0.5, 0.5, HEIGHT, 25);
	PROJECT_GIVES(ON_SCREEN, "130 50 0 600 50 50, 250 50 0 600 50 50");
}

TEST(a_uniform_scale_takes_the_height)
{
	GIVES("-s world~scale --range 3:",
	      animation(
	          "{'ty': 1, 'sw': 8, 'sh': 8, 'ef': [{'mn': 'ADBE Geometry2', 'ef': ["
	          "{'ty': 3, 'v': ([4, 4])}, {'ty': 3, 'v': ([4, 4])}, {'ty': 4, 'v': (0: 0; 4: 1)},"
	          "{'ty': 0, 'v': (30)}, {'ty': 0, 'v': (70)}]}]}",
	          ""),
	      "70 30, 30 30");
}

TEST(a_skew_in_the_effect_is_refused)
{
	begin_scene();
	add_box((AepLayer){.source = 9});
	begin_effects();
	add_transform_effect(0.5, 1, "Geometry2-0005", 10);
	PROJECT_REFUSES("", "Transform on 'Box'");
}

static void add_shake(AepLayer layer)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	aep_solid(8, "Whole", 200, 100);
	AEP_COMPOSITION(0);
	AEP_LAYER("Above", .source = 9);
	layer.name = "Shake";
	layer.flags = AEP_ADJUSTMENT;
	aep_layer(layer);
	aep_group("Effect Parade", NULL);
	add_transform_effect(0.5, 0.9, OPACITY, 50);
}

TEST(an_adjustment_layer_shakes_what_is_below_it_while_it_is_on)
{
	add_shake((AepLayer){.source = 8, .out = 0.3});
	add_box((AepLayer){.source = 9});
	PROJECT_GIVES("", "130 50 50, 130 60 50, 130 70 50, 130 50 100, 130 50 100");
	ck_assert(move_jumps(table.motion.moves, 1, 2) && !move_jumps(table.motion.moves, 1, 1));
	add_shake((AepLayer){.source = 9});
	add_box((AepLayer){.source = 9});
	PROJECT_SAYS("-W -r 2.5 -s box/world~position:y", "50, 90", "of another size");
	add_shake((AepLayer){.source = 8, .parent = 7});
	add_box((AepLayer){.source = 9});
	AEP_LAYER("Holder", .id = 7);
	PROJECT_SAYS("-W -r 2.5 -s box/world~position:y", "50, 90", "is moved");
	add_shake((AepLayer){.source = 8, .has_matte = true});
	add_box((AepLayer){.source = 9});
	PROJECT_REFUSES("-s box", "Transform on 'Shake'");
	add_shake((AepLayer){.source = 8});
	add_arm(0, 0, 0, NULL);
	expect_bones("arm hand<arm above");
}

TEST(a_child_does_not_follow_its_parents_effect)
{
	begin_scene();
	add_arm(0, 0, 0, NULL);
	begin_effects();
	add_transform_effect(1, 1, TURN, 30);
	expect_bones("arm hand");
	SAID("'Arm' has a Transform effect, which is taken not to move its children");
	begin_scene();
	AEP_LAYER("Hand", .source = 9, .parent = 4);
	begin_effects();
	add_transform_effect(1, 1, TURN, 30);
	AEP_LAYER("Arm", .id = 4, .source = 9);
	AEP_ROTATION(RAMP(0, 80));
	expect_bones("arm hand<arm");
}

TEST(a_precomps_effect_moves_what_is_in_it)
{
	for (int collapses = 0; collapses < 2; collapses++) {
		begin_project(25);
		aep_solid(9, "Solid", 40, 60);
		AEP_COMPOSITION(2, "Inner");
		add_box((AepLayer){.source = 9});
		AEP_COMPOSITION(1, "Main");
		AEP_LAYER("Stage", .source = 2, .flags = collapses ? AEP_COLLAPSED : 0);
		AEP_PROPERTY("Scale", 3, .value = {0.5, 0.5, 1});
		begin_effects();
		add_transform_effect(0.5, 0.9, OPACITY, 50);
		PROJECT_SAYS(ON_SCREEN,
		             collapses ? "115 50 0 100 100 50, 115 90 0 100 100 50"
		                       : "115 50 0 100 100 50, 115 70 0 100 100 50",
		             collapses ? "taken to act after its own transform" : NULL);
	}
}

TEST(an_anchor_that_an_export_leaves_out_is_in_the_middle)
{
	GIVES("-s world~position --range 3:",
	      animation("{'ty': 1, 'sw': 20, 'sh': 10, 'ks': {}, 'ef': [{'mn': 'ADBE Geometry2', 'en': "
	                "1, 'ef': ["
	                "{'ty': 3, 'mn': 'ADBE Geometry2-0002', 'v': ([50, 50] to [54, 50])}]}]}",
	                ""),
	      "43 45, 44 45");
}
