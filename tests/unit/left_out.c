/* What a render shows and the table does not is always named. */
#include "made_up.h"

#define BODY "'ty': 1, 'nm': 'Body', 'sw': 9, 'sh': 9, 'ks': {'r': (0 to 4)}"
#define FLASH "'ef': [{'nm': 'Flash', 'ef': [{'ty': 0, 'nm': 'Amount', 'v': (0 to 4)}]}]"

static void expect_note(bool is_baked, const char *words)
{
	ck_assert_msg(is_baked, "%s", messages());
	ck_assert_msg(*words ? strstr(messages(), words) != NULL : !*messages(), "said '%s', not '%s'",
	              messages(), words);
}

#define SAYS(options, layers, words) \
	(mark_point(), expect_note(BAKE("-W " options, animation(layers, "")), words))
#define PROJECT_NOTES(options, words) (mark_point(), expect_note(bake_project(options), words))

TEST(a_rig_names_whatever_is_keyed_or_under_an_expression_inside_a_layer)
{
	SAYS("--layers", "{" BODY "}", "");
	SAYS("--layers", "{" BODY ", " FLASH "}", "'Flash' in 'Body'");
	SAYS("--layers",
	     "{" BODY ", 'shapes': [{'ty': 'gr', 'nm': 'Wing', 'it': [{'ty': 'tr', 'r': (0 to 4)}]}]}",
	     "'Wing' in 'Body'");
	SAYS("--layers", "{" BODY ", 'shapes': [{'ty': 'fl', 'o': {'k': 5, 'x': 'time * 3'}}]}",
	     "'Fill 1' in 'Body'");
	SAYS("--layers", "{" BODY ", 'shapes': [{'ty': 'fl', 'o': {'k': 5, 'x': 'value'}}]}", "");
	SAYS("--layers", "{" BODY ", 'shapes': [{'ty': 'sh', 'nm': 'Lip', 'ks': {'k': 0, 'x': 'a'}}]}",
	     "the path 'Lip' in 'Body'");
	SAYS("--layers", "{" BODY ", 'shapes': [{'ty': 'st', 'nm': 'Rim', 'taper': (0 to 4)}]}",
	     "the shape 'Rim'");
	SAYS("--layers", "{" BODY ", 'novel': {'thing': (0 to 4)}}", "the property 'novel' in 'Body'");
	SAYS("--layers", "{" BODY ", 'ef': [{'nm': 'Warp', 'ef': [{'ty': 11, 'v': (0 to 4)}]}]}",
	     "the effect 'Warp'");
}

TEST(only_layers_that_show_and_were_asked_for_count)
{
	SAYS("--layers", "{" BODY "}, {'ty': 3, 'nm': 'Other', " FLASH "}", "in 'Other'");
	SAYS("--layers", "{" BODY "}, {'ty': 3, 'nm': 'Other', 'hd': true, " FLASH "}", "");
	SAYS("--layers -s Body", "{" BODY "}, {'ty': 3, 'nm': 'Other', " FLASH "}", "");
	SAYS("--layers -s Body", "{" BODY ", " FLASH "}", "in 'Body'");
	SAYS("-s Body/Rotation", "{" BODY ", " FLASH "}", "");
	SAYS("", "{" BODY "}, {'ty': 3, 'nm': 'Other', " FLASH "}", "in 'Other'");
	SAYS("--layers", "{" BODY ", 'ef': [{'nm': 'Off', 'en': 0, 'ef': [{'ty': 0, 'v': (0 to 4)}]}]}",
	     "");
}

TEST(one_note_names_three_layers_and_counts_the_rest)
{
	SAYS("--layers",
	     "{" BODY "}, {'nm': 'A', " FLASH "}, {'nm': 'B', " FLASH "}, {'nm': 'C', " FLASH "},"
	     "{'nm': 'D', " FLASH "}, {'nm': 'E', " FLASH "}",
	     "'Flash' in 'C' and 2 more");
}

TEST(a_rig_names_the_layers_that_have_no_picture)
{
	SAYS("--layers", "{" BODY "}, {'ty': 4, 'nm': 'Head'}, {'ty': 5, 'nm': 'Title'}",
	     "'Title' and 'Head'");
	SAYS("--layers", "{" BODY "}, {'ty': 3, 'nm': 'Grip'}", "");
}

TEST(a_project_names_any_group_that_it_does_not_read)
{
	static const char *const groups[][2] = {{"Text Properties", "the text in"},
	                                        {"Novel Options", "the Novel Options in"}};
	for (size_t i = 0; i < 2 * COUNT_OF(groups); i++) {
		begin_ball();
		AEP_ROTATION(RAMP(0, 4));
		aep_end_group();
		aep_group(groups[i / 2][0], NULL);
		if (i % 2)
			AEP_PROPERTY("Thing", RAMP(0, 4));
		else
			AEP_PROPERTY("Thing", .expression = "time");
		PROJECT_NOTES("-W --layers", groups[i / 2][1]);
	}
}

TEST(a_note_on_one_track_hides_no_other_motion)
{
	const char *scene = animation("{" BODY ", " FLASH "}, {'ty': 4, 'nm': 'Sky', " FLASH "}", "");
	NOTES("--source-fps 10", scene, "0, 1, 2, 3, 4", "Body/Effects/Flash/Amount moves too");
	ck_assert(strstr(messages(), "left out: 'Flash' in 'Sky';"));
}

static void add_transform_effect(void)
{
	aep_end_group();
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("Geometry2", "Transform", {"Anchor Point", AEP_POINT}, {"Position", AEP_POINT},
	           {"Scale Height", AEP_FIXED, 100}, {"Scale Width", AEP_FIXED, 100},
	           {"Skew", AEP_FIXED}, {"Skew Axis", AEP_ANGLE}, {"Rotation", AEP_ANGLE},
	           {"Opacity", AEP_FIXED, 100});
}

TEST(a_transform_effect_gets_a_warning_unless_it_does_nothing)
{
	static const char *const matches[] = {"Geometry2-0003", "Geometry2-0004", "Geometry2-0005",
	                                      "Geometry2-0007", "Geometry2-0008", "Geometry2-0006"};
	for (size_t i = 0; i < COUNT_OF(matches); i++) {
		begin_ball();
		AEP_ROTATION(RAMP(0, 4));
		add_transform_effect();
		AEP_PROPERTY(matches[i], .value = {30});
		bool is_skew_axis = i + 1 == COUNT_OF(matches);
		PROJECT_NOTES("-s World~Rotation",
		              is_skew_axis ? "" : "warning: a Transform effect moves 'Ball'");
		PROJECT_NOTES("-s Ball/Rotation", "");
	}
	begin_ball();
	AEP_ROTATION(RAMP(0, 4));
	add_transform_effect();
	AEP_PROPERTY("Geometry2-0002", 2, AEP_SPATIAL, .value = {0.5, 0.6});
	PROJECT_NOTES("--layers", "Transform effect");
}

TEST(a_transform_effect_may_lack_its_points)
{
#define WITH_PARAMETER(parameter) \
	animation("{'nm': 'Ball', 'ks': {'r': (0 to 4)}, 'ef': [{'nm': 'T', 'mn': 'ADBE Geometry2', " \
	          "'ef': [" parameter "]}]}", \
	          "")
	GIVES("-s World~Rotation",
	      WITH_PARAMETER("{'ty': 1, 'nm': 'R', 'mn': 'ADBE Geometry2-0007', 'v': (0)}"),
	      "0, 1, 2, 3, 4");
	WARNS("-s World~Rotation",
	      WITH_PARAMETER("{'ty': 3, 'nm': 'P', 'mn': 'ADBE Geometry2-0002', 'v': ([5, 6])}"),
	      "0, 1, 2, 3, 4", "Transform effect");
}

TEST(an_adjustment_layers_transform_effect_moves_the_layers_below_it)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
	AEP_LAYER("Above");
	AEP_ROTATION(RAMP(0, 4));
	AEP_LAYER("Shake", .source = 9, .flags = AEP_ADJUSTMENT);
	add_transform_effect();
	AEP_PROPERTY("Geometry2-0007", RAMP(0, 4));
	aep_end_effect();
	AEP_LAYER("Below");
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_NOTES("-s Above/World~Rotation", "");
	PROJECT_NOTES("-s Below/World~Rotation", "moves 'Below'");
}

TEST(a_solo_switch_and_a_marker_outside_the_rig_get_notes)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
	AEP_LAYER("Star", .source = 9, .flags = AEP_SOLO);
	AEP_ROTATION(RAMP(0, 4));
	aep_end_group();
	aep_markers(&(AepMarker){"step", 0.1}, 1);
	AEP_LAYER("Extra", .source = 9);
	AEP_LAYER("Cues", .source = 9, .flags = AEP_NULL);
	aep_end_group();
	aep_markers(&(AepMarker){"hit", 0.2}, 1);
	PROJECT_NOTES(
	    "-W --layers",
	    "'Star' has its solo switch on, so After Effects hides the others, such as 'Extra'");
	PROJECT_NOTES("-W -s Star/Rotation --events", "");
	PROJECT_NOTES("-W --layers --events", "the markers of 'Cues' make no events");
}
