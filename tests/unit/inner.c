#include "made_up.h"

/* The shape layer Bird has the group Wing. Each has a Transform, and `items` go in the group. */
static const char *bird(const char *transform, const char *wing_transform, const char *items)
{
	char layer[1000];
	snprintf(layer, sizeof layer,
	         "{'nm': 'Bird', 'ty': 4, 'ks': {%s}, 'shapes': ["
	         "  {'ty': 'gr', 'nm': 'Wing', 'it': [%s%s {'ty': 'tr', %s}]}]}",
	         transform, items, *items ? "," : "", wing_transform);
	return animation(layer, "");
}

static const char *flapping(const char *transform)
{
	return bird(transform, "'p': ([0, 0] to [4, 0])", "");
}

static const char *painted(const char *item)
{
	return bird("", "'r': (0)", item);
}

TEST(a_group_is_placed_by_its_layer)
{
	GIVES("", flapping(""), "0 0, 1 0, 2 0, 3 0, 4 0");
	GIVES("-s bird/contents/wing/world~position", flapping("'p': ([10, 20]), 'r': (90)"),
	      "10 20, 10 21, 10 22, 10 23, 10 24");
}

/* Half way along, a cubic stands 3/4 as far out as its two handles. */
#define BULGE \
	"{'k': [{'t': 0, 's': [0, 0], 'to': [0, 80], 'ti': [0, 80]}, {'t': 4, 's': [100, 0]}]}"

TEST(a_point_inside_a_layer_follows_its_path_and_a_scale_has_none)
{
	const char *bulging = painted("{'ty': 'rp', 'nm': 'Copies', 'tr': {'p': " BULGE ", 'a': " BULGE
	                              ", 's': " BULGE "}}");
	GIVES("-s copies/position --fps 5", bulging, "0 0, 50 60, 100 0");
	GIVES("-s copies/anchor~point --fps 5", bulging, "0 0, 50 60, 100 0");
	GIVES("-s copies/scale --fps 5", bulging, "0 0, 50 0, 100 0");
}

TEST(a_default_group_is_where_it_is_on_screen)
{
	GIVES("", flapping("'p': ([10, 20])"), "10 20, 11 20, 12 20, 13 20, 14 20");
	ck_assert_str_eq(channel_text(), "position_x, position_y");
}

TEST(a_spec_and_the_default_prefer_the_layer_transform)
{
	GIVES("-s position:x", flapping("'p': ([8, 0] to [4, 0])"), "8, 7, 6, 5, 4");
	NOTES("", flapping("'r': (8 to 4)"), "8, 7, 6, 5, 4", "'Wing' in 'Bird'");
}

TEST(a_colour_is_argb_from_0_to_255)
{
	GIVES("-s paint/color:argb --range 0:1",
	      painted("{'ty': 'fl', 'nm': 'Paint', 'c': ([1, 0, 0.2, 1] to [0.2, 0.8, 0.2, 1])}"),
	      "255 255 0 51, 255 204 51 51");
}

TEST(a_trim_and_a_slider_are_tracks)
{
	GIVES("-s wing/draw/end", painted("{'ty': 'tm', 'nm': 'Draw', 'e': (0 to 100)}"),
	      "0, 25, 50, 75, 100");
	GIVES("-s bird/effects/volume/slider",
	      animation("{'nm': 'Bird', 'ef': [{'nm': 'Volume', 'ef': ["
	                "{'ty': 0, 'nm': 'Slider', 'v': (0 to 4)}]}]}",
	                ""),
	      "0, 1, 2, 3, 4");
}

TEST(motion_that_is_not_read_is_named)
{
	const char *gradient = painted("{'ty': 'gf', 'nm': 'Sky', 'g': {'k': ([0] to [1])}}");
	BAKE("", gradient);
	ck_assert_msg(strstr(messages(), "Sky") && strstr(messages(), "left out"), "%s", messages());
}

TEST(a_project_has_the_same_inner_tracks)
{
	begin_ball();
	AEP_POSITION({10, 20});
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Group", "Wing");
	aep_group("Vector Transform Group", NULL);
	AEP_PROPERTY("Vector Position", 2, AEP_SPATIAL, RAMP(0, 4));
	aep_end_group();
	aep_group("Vectors Group", NULL);
	aep_group("Vector Filter - Trim", NULL);
	AEP_PROPERTY("Vector Trim End", RAMP(0, 100));
	PROJECT_GIVES("-s ball/contents/wing/world~position", "10 20, 11 20, 12 20, 13 20, 14 20");
	PROJECT_GIVES("-s wing/trim~paths~1/end", "0, 25, 50, 75, 100");
}

TEST(an_effect_point_is_a_fraction_of_its_layer)
{
	begin_ball();
	aep_end_group();
	aep_group("Effect Parade", NULL);
	aep_effect("Aim", "Point", AEP_POINT);
	AEP_PROPERTY("Control-0001", 2, AEP_SPATIAL, AEP_KEYS({0, {0, 0.1}}, {0.4, {0.02, 0.1}}));
	aep_end_effect();
	aep_effect("Rest", "Point", AEP_POINT);
	aep_end_effect();
	aep_effect("Volume", "Slider", AEP_SLIDER);
	AEP_PROPERTY("Control-0001", RAMP(4, 0));
	aep_end_effect();
	PROJECT_GIVES("-s ball/effects/aim/point", "0 10, 1 10, 2 10, 3 10, 4 10");
	PROJECT_GIVES("-s volume/slider -s rest/point --range 0:1", "4 100 50, 3 100 50");
}

TEST(a_numbered_twin_does_not_clash_with_an_artists_name)
{
	ck_assert(BAKE("-s */rotation", animation("{'nm': 'white', 'ks': {'r': (0 to 4)}},"
	                                          "{'nm': 'white', 'ks': {'r': (0 to 4)}},"
	                                          "{'nm': 'white 2', 'ks': {'r': (0 to 4)}}",
	                                          "")));
	ck_assert_str_ne(table.motion.channels[1].name, table.motion.channels[2].name);
}

#define MOVER "{'nm': 'Ball', 'ks': {'p': ([0, 0] to [4, 0])}}"

TEST(a_dead_end_names_a_command)
{
	REFUSES("", animation("{'nm': 'Arm', 'ks': {'r': (0 to 4)}}," MOVER, ""),
	        "keybake --select Ball\n");
	WARNS("-s rotation", animation(MOVER, ""), "0, 0, 0, 0, 0", "--list");
	WARNS("", BALL("'r': (9: 0; 12: 4)"), "0, 0, 0, 0, 0", "--range keys");
	BAKE("", with_precomp("{'ty': 0, 'refId': 'c', 'tm': (0)}", MOVER));
	ck_assert_msg(strstr(messages(), "--list") && !strstr(messages(), "--range"), "%s", messages());
}

TEST(the_command_for_one_of_several_compositions_names_a_track_that_moves)
{
	begin_ball();
	AEP_LAYER("Bat");
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(2, "Other");
	AEP_LAYER("Net");
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_REFUSES("", "--comp Main --select Bat\n");
}

TEST(rounding_below_the_printed_precision_gets_no_warning)
{
	GIVES("-s rotation -s opacity", BALL("'r': (5 to 5.000001), 'o': (0 to 4)"),
	      "5 0, 5 1, 5 2, 5 3, 5 4");
}
