/* With no --select, a project or a Lottie gives one layer's motion as the artist sees it. */
#include "model/rig.h"
#include "said.h"

#define SLIDES "'p': ([1, 2] to [5, 10])"
#define LEAF(more) "{'ty': 4, 'nm': 'Leaf', 'ks': {" SLIDES "}" more "}"
#define SPARE(more) "{'ty': 4, 'nm': 'Spare', 'ks': {'p': ([0, 0] to [8, 0])}" more "}"
#define AS_KEYED "1 2, 2 4, 3 6, 4 8, 5 10"

TEST(a_parent_and_a_precomp_move_the_default_but_keep_its_names)
{
	GIVES("",
	      animation(LEAF(", 'parent': 7") ", {'ind': 7, 'ks': {'p': ([30, 0]), 'r': (90)}}", ""),
	      "28 1, 26 2, 24 3, 22 4, 20 5");
	ck_assert_str_eq(channel_text(), "position_x, position_y");
	GIVES(
	    "--map position:x=0:1:0:10 --range 3:",
	    with_precomp("{'ty': 0, 'refId': 'c', 'ks': {'p': ([7, 3]), 's': ([200, 50])}}", LEAF("")),
	    "150 7, 170 8");
	GIVES("-s leaf/position",
	      animation(LEAF(", 'parent': 7") ", {'ind': 7, 'ks': {'r': (90)}}", ""), AS_KEYED);
}

TEST(keys_that_are_what_is_on_screen_stay_keys)
{
	GIVES("--hold position:y", with_precomp("{'ty': 0, 'refId': 'c'}", LEAF("")),
	      "1 2, 2 2, 3 2, 4 2, 5 10");
	GIVES("--range 3:", BALL("'s': ([100, 100] to [-100, 100]), 'r': (0 to 40)"),
	      "-50 100 30, -100 100 40");
	REFUSES("--hold position", with_precomp("{'ty': 0, 'refId': 'c', 'ks': {'r': (5)}}", LEAF("")),
	        "select Layer 1/Leaf/Position instead");
}

TEST(what_else_changes_on_screen_joins_the_channels_in_their_order)
{
	GIVES("--range 3:",
	      animation("{'ty': 4, 'parent': 7, 'ks': {'p': ([10, 0]), 'o': (0 to 40)}},"
	                "{'ty': 3, 'ind': 7, 'ks': {'s': ([100, 100] to [300, 300]), 'r': (0 to 360)}}",
	                ""),
	      "0 -25 250 250 270 30, 30 0 300 300 360 40");
	ck_assert_str_eq(channel_text(), "position_x, position_y, scale_x, scale_y, rotation, opacity");
	GIVES("--range 0:2", animation("{'ao': 1, 'ks': {'p': (0: [0, 0]; 1: [1, 0]; 2: [1, 1])}}", ""),
	      "0 0 0, 1 0 0, 1 1 90");
	GIVES("--range 3:", with_precomp("{'ty': 0, 'refId': 'c', 'ks': {'o': (0 to 40)}}", LEAF("")),
	      "4 8 30, 5 10 40");
}

TEST(an_in_point_adds_no_channel_but_counts_in_a_fade)
{
	GIVES("", animation(LEAF(", 'ip': 2"), ""), AS_KEYED);
	GIVES("", animation("{'ty': 4, 'ip': 2, 'ks': {'o': (10 to 50)}}", ""), "0, 0, 30, 40, 50");
}

TEST(a_hidden_spare_does_not_count_unless_nothing_else_moves)
{
	GIVES("", animation(SPARE(", 'hd': true") "," LEAF(""), ""), AS_KEYED);
	GIVES("", animation(SPARE(", 'td': 1") "," LEAF(""), ""), AS_KEYED);
	GIVES("", animation("{'ty': 4}," LEAF(", 'hd': true"), ""), AS_KEYED);
	GIVES("", animation("{'ty': 4, 'hd': true, 'ks': {'o': (10 to 50)}}", ""),
	      "10, 20, 30, 40, 50");
	GIVES(
	    "",
	    animation(LEAF(", 'hd': true") ", {'ty': 4, 'shapes': [{'ty': 'tm', 'e': (0 to 8)}]}", ""),
	    "0, 2, 4, 6, 8");
	GIVES(
	    "",
	    animation("{'ty': 4}, {'ty': 4, 'hd': true, 'shapes': [{'ty': 'tm', 'e': (0 to 8)}]}", ""),
	    "0, 2, 4, 6, 8");
}

TEST(a_hidden_parent_counts)
{
	const char *scene = animation(
	    LEAF(", 'hd': true, 'ind': 7") ", {'ty': 4, 'parent': 7}," SPARE(", 'hd': true"), "");
	GIVES("", scene, AS_KEYED);
}

TEST(of_several_animated_layers_the_only_one_that_draws_and_moves_is_taken)
{
	NOTES("", animation(LEAF("") ", {'ty': 3, 'nm': 'Wind', 'ks': {'r': (0 to 4)}}", ""), AS_KEYED,
	      "the Rotation in 'Wind'");
	GIVES("", animation(LEAF("") ", {'ty': 4, 'ks': {'r': (3 to 3)}}", ""), AS_KEYED);
	NOTES("", animation(LEAF("") "," SPARE(", 'ip': 8, 'op': 9"), ""), AS_KEYED, "in 'Spare'");
	GIVES("--range 3:",
	      animation("{'ty': 4, 'parent': 1, 'ks': {'p': ([100, 0])}},"
	                "{'ty': 3, 'ind': 1, 'parent': 2, 'ks': {" SLIDES "}},"
	                "{'ty': 3, 'ind': 2, 'ks': {" SLIDES "}}",
	                ""),
	      "108 16, 110 20");
	REFUSES("", animation(LEAF("") "," SPARE(""), ""),
	        "2 layers are animated ('Leaf' and 'Spare')");
	REFUSES("", animation(LEAF("") ", {'ty': 4, 'ks': {'r': {'k': 0, 'x': 'Date()'}}}", ""),
	        "\n  keybake --bones --ignore-expressions=refused\n  keybake --select Leaf\n");
}

TEST(a_driven_transform_comes_with_the_slider_in_its_layer)
{
#define DIAL "'ef': [{'nm': 'Dial', 'ef': [{'ty': 0, 'nm': 'Slider', 'v': (0 to 4)}]}]"
	GIVES("--range 3:", animation("{'ks': {'r': {'k': 0, 'x': 'effect(1)(1) * 2'}}, " DIAL "}", ""),
	      "6 3, 8 4");
	GIVES("--range 3:",
	      animation("{'ty': 3, 'nm': 'Panel', " DIAL "}, {'ty': 4, 'shapes': [{'ty': 'tm',"
	                " 'e': {'k': 0, 'x': 'thisComp.layer(1).effect(1)(1) * 2'}}]}",
	                ""),
	      "6, 8");
}

TEST(a_missing_parent_is_refused_until_forced)
{
	const char *orphan = animation(LEAF(", 'parent': 9"), "");
	REFUSES("", orphan, "error: the parent of layer 'Leaf' is missing");
	SAID("--force");
	WARNS("--force", orphan, AS_KEYED, "warning: the parent");
	NOTES("--force", orphan, AS_KEYED, "note: the parent");
	GIVES("-s leaf/position", orphan, AS_KEYED);
}

static void add_pair(unsigned copy_flags)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
	AEP_LAYER("Copy", .source = 9, .flags = copy_flags);
	AEP_ROTATION(RAMP(0, 4));
	AEP_LAYER("Original", .source = 9);
	AEP_ROTATION(RAMP(0, 8));
}

TEST(solo_hides_the_other_layers)
{
	add_pair(AEP_SOLO);
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
	PROJECT_GIVES("-s original/world~opacity -s copy/rotation --range 3:", "0 3, 0 4");
	ck_assert(bake_project("--bones"));
	ASSERT_EQUAL(table.motion.rig->count, 1);
	add_pair(AEP_SOLO | AEP_HIDDEN);
	PROJECT_GIVES("", "0, 2, 4, 6, 8");
	add_pair(AEP_HIDDEN);
	AEP_LAYER("Lamp", .type = AEP_LIGHT, .flags = AEP_SOLO);
	PROJECT_GIVES("-s original/world~opacity -s copy/rotation --range 3:", "100 3, 100 4");
}

TEST(the_only_main_composition_that_moves_is_taken)
{
	begin_project(25);
	AEP_COMPOSITION(1, "Sketch");
	AEP_LAYER("Still");
	AEP_COMPOSITION(2, "Swing");
	AEP_LAYER("Bat");
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(3, "Pages");
	AEP_LAYER("Page", .in = 0.2);
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
	ck_assert(!table.motion.named);
	PROJECT_REFUSES("--bones", "3 main compositions ('Sketch', 'Swing' and 'Pages')");
	begin_ball();
	AEP_COMPOSITION(2, "Other");
	AEP_LAYER("Still");
	PROJECT_REFUSES("", "--list shows them");
}

static void add_effects(void)
{
	aep_end_group();
	aep_group("Effect Parade", NULL);
}

static void add_offset(double x, double y)
{
	add_effects();
	AEP_EFFECT("Offset", "Scroll", {"Shift Center To", AEP_POINT});
	AEP_PROPERTY("Offset-0001", 2, AEP_SPATIAL, .value = {x, y});
	aep_end_effect();
}

static void add_posterize(double rate)
{
	add_effects();
	AEP_EFFECT("Posterize Time", "Twos", {"Frame Rate", AEP_FIXED, rate});
	aep_end_effect();
}

static void begin_turning(AepLayer layer)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
	layer.name = "Ball";
	aep_layer(layer);
	aep_group("Transform Group", NULL);
	AEP_ROTATION(RAMP(0, 4));
}

TEST(an_effect_that_moves_the_picture_is_refused_where_it_would_change_a_track)
{
	for (int axis = 0; axis < 2; axis++) {
		begin_turning((AepLayer){.source = 9});
		add_offset(axis ? 0.5 : 0.6, axis ? 0.6 : 0.5);
		PROJECT_REFUSES("", "Scroll on 'Ball'");
	}
	PROJECT_REFUSES("--bones", "add --force");
	PROJECT_SAYS("--force", "0, 1, 2, 3, 4", "Scroll on 'Ball'");
	PROJECT_GIVES("-s rotation -s world~opacity --range 3:", "3 100, 4 100");
	begin_turning((AepLayer){.source = 9});
	add_offset(0.5, 0.5);
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
	begin_turning((AepLayer){.source = 9, .flags = AEP_EFFECTS_OFF});
	add_offset(0.6, 0.5);
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
}

TEST(an_effect_that_retimes_counts_on_a_shape_but_not_on_footage)
{
	begin_turning((AepLayer){0});
	add_posterize(5);
	PROJECT_REFUSES("", "Twos on 'Ball'");
	PROJECT_GIVES("-s rotation -s world~position:x --range 3:", "3 100, 4 100");
	begin_turning((AepLayer){0});
	add_posterize(10);
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
	begin_turning((AepLayer){.source = 9});
	add_posterize(5);
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
}

TEST(an_adjustment_layers_effect_reaches_all_below_it)
{
	begin_turning((AepLayer){0});
	AEP_LAYER("Film", .source = 9, .flags = AEP_ADJUSTMENT);
	add_posterize(5);
	AEP_LAYER("Off", .source = 9, .flags = AEP_ADJUSTMENT | AEP_HIDDEN);
	add_offset(0, 0);
	AEP_LAYER("Wind", .source = 9, .flags = AEP_ADJUSTMENT);
	add_offset(0, 0);
	AEP_LAYER("Below", .source = 9);
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_GIVES("-s ball/world~rotation", "0, 1, 2, 3, 4");
	PROJECT_REFUSES("-s below/world~rotation", ": Scroll on 'Wind' and Twos on 'Film';");
}
