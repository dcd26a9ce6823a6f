/* What a render shows and the table does not is always named. */
#include "cli/print.h"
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
	     "'Head' and 'Title'");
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

TEST(one_note_has_the_motion_of_the_chosen_layer_and_of_the_others)
{
	SAYS("", "{" BODY ", " FLASH "}, {'ty': 4, 'nm': 'Sky', " FLASH "}",
	     "left out: 'Flash' in 'Body' and 'Flash' in 'Sky';");
}

TEST(an_expression_that_gives_one_number_is_no_motion)
{
	SAYS("--layers",
	     "{" BODY ", 'ef': [{'nm': 'Size', 'ef': [{'ty': 0, 'v': {'k': 1, 'x': '5'}}]}]}", "");
}

TEST(a_marker_outside_the_rig_gets_a_note)
{
	begin_project(25);
	aep_solid(9, "Solid", 40, 60);
	AEP_COMPOSITION(0);
	AEP_LAYER("Star", .source = 9);
	AEP_ROTATION(RAMP(0, 4));
	aep_end_group();
	aep_markers(&(AepMarker){"step", 0.1}, 1);
	AEP_LAYER("Extra", .source = 9);
	AEP_LAYER("Cues", .source = 9, .flags = AEP_NULL);
	aep_end_group();
	aep_markers(&(AepMarker){"hit", 0.2}, 1);
	PROJECT_NOTES("-W -s Star/Rotation --events", "");
	PROJECT_NOTES("-W --layers --events", "the markers of 'Cues' make no events");
}

#define EFFECT(match) "'ef': [{'nm': 'Fx', 'mn': '" match "', 'ef': [{'ty': 0, 'v': (3)}]}]"

TEST(a_rig_names_effects_that_have_no_keys_but_not_controls)
{
	SAYS("--layers", "{" BODY ", " EFFECT("ADBE Mirror") "}", "effects, for 1 layer: Fx in 'Body'");
	SAYS("--layers", "{" BODY "}, {'ty': 3, " EFFECT("ADBE Mirror") "}", "");
	SAYS("--layers", "{" BODY "}, {" BODY ", 'ip': 9, " EFFECT("ADBE Mirror") "}", "");
	SAYS("--layers", "{" BODY ", " EFFECT("ADBE Slider Control") "}", "");
	SAYS("--layers", "{" BODY ", " EFFECT("Pseudo/DUIK bone") "}", "");
	SAYS("", "{" BODY ", " EFFECT("ADBE Mirror") "}", "");
	SAYS("--layers", "{" BODY ", 'sy': [{}]}", "layer styles, for 1 layer: 'Body'");
}

TEST(a_layer_counts_once_for_all_of_a_characters_actions)
{
	begin_project(25);
	for (unsigned id = 1; id <= 2; id++) {
		AEP_COMPOSITION(id, id == 1 ? "Idle" : "Walk");
		AEP_LAYER("Dot");
		AEP_ROTATION(RAMP(0, 4));
	}
	PROJECT_NOTES("--bones --comp *", "for 1 layer: 'Dot'");
}

TEST(one_note_counts_all_that_a_rig_leaves_out_and_the_list_has_it_by_layer)
{
	SAYS("--layers",
	     "{" BODY ", 'masksProperties': [{}], 'tt': 1}, {'ty': 1, 'nm': 'A', 'masksProperties': "
	     "[{}], 'bm': 3}, {'ty': 1, 'nm': 'B', 'bm': 16}",
	     "\n- masks, for 2 layers: 'Body' and 'A'\n- the matte, for 1 layer: 'Body'\n"
	     "- an unusual blend mode, for 1 layer: 'A'\n");
	ck_assert(!strstr(strstr(messages(), "note:") + 1, "note:"));
	Buffer list = {.pool = &test_pool};
	print_list(&(Listing){&sources, evaluator_new(&test_pool, EXPRESSIONS_RUN)}, &list);
	ck_assert(strstr(buffer_text(&list), "of layer A: masks, an unusual blend mode\n"));
	ck_assert(!strstr(buffer_text(&list), "of layer B:"));
}

/* In a picture of 200 x 100, a window of 50 x 40 holds a box of 20 x 10. */
static bool is_cropped(double left, double box_x, double box_y, unsigned flags)
{
	begin_project(25);
	aep_solid(9, "Box", 20, 10);
	AEP_COMPOSITION(2, "Window", .width = 50, .height = 40);
	AEP_LAYER("Box", .source = 9);
	AEP_POSITION(AEP_KEYS({0, {25, 20}}, {0.4, {box_x, box_y}}));
	AEP_COMPOSITION(0);
	AEP_LAYER("Window", .source = 2, .flags = flags);
	AEP_POSITION({left + 25, 50});
	ck_assert_msg(bake_project("-W --layers"), "%s", messages());
	return strstr(messages(), "the crop by a precomp, for 1 layer: 'Box'");
}

TEST(a_precomps_crop_counts_only_where_it_cuts_something_in_the_picture)
{
	ck_assert(!is_cropped(70, 40, 35, 0) && !is_cropped(70, 10, 5, 0));
	ck_assert(is_cropped(70, 43, 20, 0) && is_cropped(70, 7, 20, 0));
	ck_assert(is_cropped(70, 25, 38, 0) && is_cropped(70, 25, 2, 0));
	ck_assert(!is_cropped(70, 43, 20, AEP_COLLAPSED));
	ck_assert(!is_cropped(0, -30, 20, 0) && !is_cropped(150, 80, 20, 0));
}
