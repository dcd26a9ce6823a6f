/* What an expression can read of the scene. Each expected value is worked out from this picture. */
#include "made_up.h"

#include <stdio.h>

/* Base is a null at (100, 0), turned a quarter. Lead is its child, and shows on frames 1 and 2. */
#define LEAD \
	"{'nm': 'Lead', 'ind': 2, 'parent': 3, 'ty': 1, 'sw': 30, 'sh': 14, 'ip': 1, 'op': 3," \
	" 'st': 0, 'ks': {'p': ([10, 20] to [50, 100]), 'a': ([3, 4]), 's': ([200, 50])," \
	" 'r': (0), 'o': (0: 10; 2: 30; 3: 90)}," \
	" 'ef': [{'nm': 'Size', 'mn': 'ADBE Slider Control', 'ix': 1, 'en': 1, 'ef': [" \
	"          {'ty': 0, 'nm': 'Regler', 'mn': 'ADBE Slider Control-0001', 'v': (5 to 9)}]}," \
	"        {'nm': 'Kit', 'mn': 'Pseudo/Kit', 'ix': 2, 'en': 0, 'ef': [" \
	"          {'ty': 6, 'nm': 'Tint'}, {'ty': 2, 'nm': 'Tint', 'v': ([0.25, 0.5, 1, 1])}," \
	"          {'ty': 3, 'nm': 'Spot', 'v': ([7, 8])}, {'ty': 10, 'nm': 'Whom', 'v': (3)}," \
	"          {'ty': 10, 'nm': 'Nobody', 'v': (0)}]}]}"
#define BASE "{'nm': 'Base', 'ind': 3, 'ty': 3, 'ks': {'p': ([100, 0]), 'r': (90)}}"
#define DRAWING \
	"{'nm': 'Drawing', 'ind': 5, 'ty': 4, 'ks': {'p': {'s': true, 'x': (1 to 5), 'y': (6)}}," \
	" 'shapes': [{'ty': 'gr', 'nm': 'Wheel', 'ix': 1, 'it': [" \
	"   {'ty': 'rc', 'nm': 'Box', 'ix': 1, 's': ([11, 12]), 'p': ([0, 0]), 'r': (2)}," \
	"   {'ty': 'sh', 'nm': 'Rim', 'ix': 2}," \
	"   {'ty': 'st', 'nm': 'Line', 'ix': 3, 'w': (1 to 3), 'd': [{'n': 'g', 'v': (13)}]}," \
	"   {'ty': 'rp', 'nm': 'Copies', 'ix': 4, 'c': (6), 'tr': {'r': (60)}}," \
	"   {'ty': 'tr', 'p': ([21, 22]), 'r': (0 to 8)}]}]}"

static const char *picture(const char *property, const char *keys, const char *expression)
{
	static char layers[4096];
	snprintf(layers, sizeof layers,
	         "{'nm': 'Ball', 'ind': 1, 'ks': {'%s': {'k': %s, 'x': '%s'}}}, %s, %s, %s", property,
	         keys, expression, LEAD, BASE, DRAWING);
	return animation(layers, ", 'nm': 'Main', 'w': 320, 'h': 180, 'markers': ["
	                         "{'cm': 'wind', 'tm': 1}, {'cm': 'blow', 'tm': 4, 'dr': 3}]");
}

#define TURNING(expression) picture("r", "7", "var lead = thisComp.layer(`Lead`); " expression)
#define PLACED(expression) picture("p", "[1, 2]", "var lead = thisComp.layer(`Lead`); " expression)
#define TURNS(expression, samples) GIVES("-s ball/rotation", TURNING(expression), samples)
#define MOVES(expression, samples) GIVES("-s ball/position", PLACED(expression), samples)
#define FAILS(expression, message) REFUSES("-s ball/rotation", TURNING(expression), message)

/* For what does not change by itself. */
#define IS(expression, number) \
	TURNS("(" expression ") - (" #number ") + time * 10", "0, 1, 2, 3, 4")

TEST(a_property_that_names_itself_gives_its_keys)
{
	IS("transform.rotation", 7);
	IS("thisLayer.rotation + thisProperty + thisComp.layer(1).transform.rotation.value", 21);
	MOVES("position + [time * 10, 0]", "1 2, 2 2, 3 2, 4 2, 5 2");
}

TEST(a_layer_is_found_by_name_by_number_or_from_another)
{
	IS("lead.index", 2);
	IS("lead.anchorPoint.name == `Anchor Point`", 1);
	IS("thisComp.layer(5).index", 5);
	IS("thisComp.layer(lead, 1).rotation", 90);
	IS("comp(`Main`).layer(index + 2).position[0]", 100);
	IS("lead.parent.name == `Base` && lead.hasParent && !hasParent", 1);
	FAILS("thisComp.layer(4)", "there is no layer number 4");
	FAILS("thisComp.layer(`lead`)", "there is no layer called 'lead'");
	FAILS("comp(`Other`)", "there is no composition called 'Other'");
	FAILS("parent.rotation", "layer 'Ball' has no parent");
}

TEST(compositions_and_layers_know_their_sizes_and_times)
{
	IS("thisComp.width + thisComp.height * 1000", 180320);
	IS("thisComp.frameDuration * 30 + thisComp.numLayers + thisComp.pixelAspect", 9);
	IS("thisComp.duration * 10", 4);
	IS("lead.width * 100 + lead.height", 3014);
	IS("lead.parent.height + thisComp.layer(5).height", 280);
	IS("lead.inPoint * 100 + lead.outPoint * 10", 13);
	TURNS("lead.active ? 5 : 2", "2, 5, 5, 2, 2");
}

TEST(frames_and_seconds_convert)
{
	TURNS("timeToFrames()", "0, 1, 2, 3, 4");
	TURNS("timeToFrames(time, 25)", "0, 2, 5, 7, 10");
	TURNS("timeToFrames(time, 25, true)", "0, 3, 5, 8, 10");
	IS("framesToTime(30) + framesToTime(30, 5)", 9);
	TURNS("var now = time; posterizeTime(5); (now + time) * 10", "0, 1, 4, 5, 8");
	TURNS("posterizeTime(5); lead.position[0] + time * 10", "10, 10, 32, 32, 54");
}

TEST(an_effect_is_found_by_name_by_match_name_or_by_number)
{
	TURNS("lead.effect(`Size`)(`Regler`)", "5, 6, 7, 8, 9");
	TURNS("lead.effect(1)(1)", "5, 6, 7, 8, 9");
	TURNS("lead(`Effects`)(`ADBE Slider Control`).param(`ADBE Slider Control-0001`)",
	      "5, 6, 7, 8, 9");
	IS("lead(`Effects`).numProperties * 10 + lead.effect(`Kit`).numProperties", 25);
	IS("lead.effect(1).active * 2 + lead.effect(2).enabled", 2);
	FAILS("lead.effect(`Kit`)(`Size`)", "there is no parameter called 'Size'");
	FAILS("lead.effect(3)", "there is no effect number 3");
}

TEST(a_control_answers_to_its_parameters_name_in_any_language)
{
	TURNS("lead.effect(`Size`)(`Slider`)", "5, 6, 7, 8, 9");
}

TEST(a_parameter_may_be_a_colour_a_point_or_a_layer)
{
	IS("lead.effect(`Kit`)(`Tint`)[0] * 4 + lead.effect(2)(2)[1] * 20 + lead.effect(2)(2)[3]", 12);
	IS("lead.effect(`Kit`)(`Spot`)[1]", 8);
	IS("lead.effect(`Kit`)(`Whom`).rotation", 90);
	FAILS("lead.effect(`Kit`)(`Nobody`)", "the menu 'Nobody' holds no layer");
}

#define WHEEL "thisComp.layer(`Drawing`).content(`Wheel`)"

TEST(shapes_are_found_as_the_pick_whip_and_as_scripts_write_them)
{
	TURNS(WHEEL ".transform.rotation", "0, 2, 4, 6, 8");
	TURNS(WHEEL ".content(`Line`).strokeWidth * 2", "2, 3, 4, 5, 6");
	IS(WHEEL ".content(`Box`).size[1] + " WHEEL ".content(`Box`).roundness", 14);
	IS(WHEEL ".content(`Line`).dash.gap", 13);
	IS(WHEEL ".content(`Copies`).copies * " WHEEL ".content(4).transform.rotation", 360);
	IS("thisComp.layer(5)(`ADBE Root Vectors Group`)(1)(2)(1)(`ADBE Vector Rect Size`)[0]", 11);
	IS("thisComp.layer(5)(2)(`Wheel`)(3)(2)[1]", 22);
	FAILS(WHEEL ".content(`Spoke`)", "there is no shape called 'Spoke'");
}

TEST(a_property_knows_the_groups_above_it)
{
	IS("thisProperty.propertyIndex * 10 + propertyGroup(2).index", 101);
	IS("lead.effect(2)(`Spot`).propertyGroup().propertyIndex", 2);
	IS(WHEEL ".content(`Box`).size.propertyGroup(3).name == `Wheel`", 1);
	IS(WHEEL ".content(`Line`).propertyGroup(1).numProperties", 4);
	FAILS("propertyGroup(4)", "there is no group 4 levels up");
}

TEST(a_separated_position_is_read_whole_or_by_axis)
{
	TURNS("thisComp.layer(5).transform.xPosition", "1, 2, 3, 4, 5");
	MOVES("thisComp.layer(5).position", "1 6, 2 6, 3 6, 4 6, 5 6");
	FAILS("lead.transform.yPosition", "the Position of layer 'Lead' is not separated");
}

TEST(keys_have_times_values_and_numbers)
{
	IS("lead.opacity.numKeys * 10 + numKeys", 30);
	IS("lead.opacity.key(2).time * 10 + lead.opacity.key(3).value", 92);
	IS("lead.opacity.key(2)[0] + lead.position.key(2)[1]", 130);
	TURNS("lead.opacity.nearestKey(time + 0.02).index", "1, 2, 2, 3, 3");
	FAILS("lead.opacity.key(4)", "there is no key number 4");
	FAILS("nearestKey(time)", "there is no key");
}

TEST(markers_have_times_lengths_and_comments)
{
	IS("thisComp.marker.numKeys + thisComp.marker.key(`blow`).duration * 100", 32);
	IS("thisComp.marker.key(1).comment == `wind`", 1);
	TURNS("var m = thisComp.marker.nearestKey(time); m.index * 10 + m.time * 10",
	      "11, 11, 11, 24, 24");
	TURNS("thisComp.marker.nearestKey().index", "1, 1, 1, 2, 2");
	FAILS("thisComp.marker.key(3)", "there is no marker number 3");
}

TEST(another_time_gives_that_times_value_speed_and_mean)
{
	TURNS("lead.opacity.valueAtTime(time - 0.1)", "10, 10, 20, 30, 90");
	TURNS("Math.round(lead.opacity.velocityAtTime(time + 0.05))", "100, 100, 600, 0, 0");
	IS("Math.round(lead.position.velocityAtTime(0.2)[1])", 200);
	IS("Math.round(Math.pow(lead.position.speedAtTime(0.2), 2) / 100)", 500);
	/* The mean of the frame before, the frame itself and the frame after. */
	TURNS("lead.opacity.smooth(0.2, 3) * 3", "40, 60, 140, 210, 270");
}

TEST(a_speed_exactly_on_a_corner_gets_a_note)
{
	NOTES("-s ball/rotation", TURNING("Math.round(lead.opacity.velocity)"), "100, 100, 600, 0, 0",
	      "exactly on a key");
}

/* Lead takes (13, 8) to its position + (20, 2), and Base takes (x, y) to (100 - y, x). */
TEST(a_point_goes_between_a_layer_and_its_composition)
{
	MOVES("lead.toComp([13, 8])", "78 30, 58 40, 38 50, 18 60, -2 70");
	MOVES("lead.toWorld(lead.anchorPoint, time / 2)", "80 10, 70 15, 60 20, 50 25, 40 30");
	MOVES("lead.fromComp([78, 30])", "13 8, 8 -32, 3 -72, -2 -112, -7 -152");
	MOVES("lead.parent.toCompVec([1, 2]) * time * 10", "0 0, -2 1, -4 2, -6 3, -8 4");
	MOVES("lead.parent.fromWorldVec([1, 2]) * time * 10", "0 0, 2 -1, 4 -2, 6 -3, 8 -4");
	MOVES("lead.toWorldVec([2, 1]) * time * 10", "0 0, -2 1, -4 2, -6 3, -8 4");
}

TEST(what_keybake_does_not_read_is_refused_by_name_and_cannot_be_caught)
{
	FAILS("try { " WHEEL ".content(`Rim`).path.wiggle(1, 2) } catch (e) { 1 }",
	      "keybake does not have wiggle for a path");
	FAILS("try { lead(`Material Options`)(1) + 1 } catch (e) { 1 }", "not read 'Material Options'");
}

TEST(an_export_may_lack_what_a_script_catches_so_that_gets_a_message)
{
	NOTES("-s ball/rotation", TURNING("try { lead.effect(`Gone`)(1) } catch (e) { time * 10 }"),
	      "0, 1, 2, 3, 4", "no effect called 'Gone', which the export may have left out");
	WARNS("-s ball/rotation", TURNING("try { layer(`Piano keys`) } catch (e) { time * 10 }"),
	      "0, 1, 2, 3, 4", "no layer called 'Piano keys'.\nThe export may have left that out");
	WARNS("-s ball/rotation", TURNING("try { marker.key(1) } catch (e) { time * 10 }"),
	      "0, 1, 2, 3, 4", "export with Hidden and Guides on");
	TURNS("try { key(1).value } catch (e) { time * 10 }", "0, 1, 2, 3, 4");
	TURNS("try { parent } catch (e) { time * 10 }", "0, 1, 2, 3, 4");
}

TEST(a_result_must_fit_its_property)
{
	MOVES("[time * 10, 3, 9, 9]", "0 3, 1 3, 2 3, 3 3, 4 3");
	GIVES("-s ball/opacity", picture("o", "50", "time * 400 - 30"), "0, 10, 50, 90, 100");
	FAILS("[1, 2]", "it gives an array, where a number is needed");
	FAILS("1 / (time - 0.2)", "it gives infinity at frame 2");
	REFUSES("-s ball/position", PLACED("[1]"), "too short an array, where 2 numbers are needed");
}

TEST(a_rule_that_nobody_has_checked_gets_a_note)
{
	NOTES("-s ball/position", PLACED("value + time * 10"), "1 2, 2 2, 3 2, 4 2, 5 2",
	      "adds a number to an array");
}

static void link_to_rig(const char *expression)
{
	begin_project(25);
	AEP_COMPOSITION(1, "Rig", .fps = 20);
	AEP_LAYER("Dial");
	AEP_ROTATION(RAMP(0, 8));
	AEP_COMPOSITION(3, "Broken");
	AEP_LAYER("Orphan", .source = 99);
	AEP_COMPOSITION(2, "Shot");
	AEP_LAYER("Ball");
	AEP_ROTATION(.expression = expression);
}

TEST(a_project_links_to_a_composition_that_is_no_part_of_the_move_however_comp_is_spelt)
{
	static const char *const spellings[] = {
	    "comp ('Rig').layer('Dial').rotation + 1",
	    "try { comp /* rig */ ('Rig').layer(1).rotation + 1 } catch (e) { time }",
	    "var get = comp; get('Rig').layer(1).rotation + 1",
	    "thisLayer['co' + 'mp']('Rig').layer(1).rotation + 1",
	    "eval('co' + 'mp')('Rig').layer(1).rotation + 1"};
	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		link_to_rig(spellings[i]);
		PROJECT_GIVES("--comp Shot", "1, 3, 5, 7, 9");
	}
	link_to_rig("try { comp('Broken').width } catch (e) { time }");
	PROJECT_REFUSES("--comp Shot", "composition 'Broken' is damaged");
}

TEST(a_default_that_a_project_leaves_out_can_be_read)
{
	begin_ball();
	AEP_ROTATION(.expression = "time * opacity / 10 + scale[1] + anchorPoint[0]");
	PROJECT_GIVES("", "100, 101, 102, 103, 104");
}

/* An old project defines an effect's parameters only where it is first used. */
TEST(an_effect_takes_its_parameters_from_its_first_use)
{
	begin_project(14);
	AEP_COMPOSITION(0);
	AEP_LAYER("First");
	aep_end_group();
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("Dial", "Dial", {"Amount", AEP_SLIDER, .usual = 3});
	aep_end_effect();
	AEP_LAYER("Second");
	AEP_ROTATION(.expression = "try { effect('Dial')('Amount') * time * 10 } catch (e) { 0 }");
	aep_end_group();
	aep_group("Effect Parade", NULL);
	aep_any_effect("Dial", "Dial", NULL, 0);
	aep_end_effect();
	aep_any_effect("Other", "Other", NULL, 0);
	aep_end_effect();
	AEP_LAYER("Third");
	AEP_ROTATION(.expression = "try { thisComp.layer(2).effect(2)(1) } catch (e) { 0 }");
	aep_end_group();
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("Knob", "Knob", {"Turn", AEP_ANGLE});
	aep_end_effect();
	PROJECT_GIVES("-s second/rotation", "0, 3, 6, 9, 12");
	ck_assert_ptr_nonnull(strstr(track_text(), "Second/Effects/Dial/Amount"));
	PROJECT_REFUSES("-s third/rotation", "cannot read the parameters of 'Other'");
}

TEST(asking_for_a_parent_that_is_missing_gets_a_note)
{
	NOTES("-s ball/rotation",
	      animation("{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x': 'layer(2).hasParent + time * 10'}}},"
	                "{'nm': 'Lead', 'parent': 9, 'ks': {}}",
	                ""),
	      "0, 1, 2, 3, 4", "asks for a parent that is missing");
}

TEST(a_link_to_the_anchor_of_a_layer_whose_parent_is_missing_gets_a_warning)
{
	WARNS("--force -s ball/position",
	      animation("{'nm': 'Ball', 'ks': {'p': {'k': [0, 0],"
	                "  'x': 'thisComp.layer(`Lead`).toComp([0, 0])'}}},"
	                "{'nm': 'Lead', 'parent': 9, 'ks': {'p': ([0, 1] to [4, 9])}}",
	                ""),
	      "0 1, 1 3, 2 5, 3 7, 4 9", "the parent of layer 'Lead' is missing");
}

#define IN_PRECOMP(expression) \
	with_precomp("{'ty': 0, 'refId': 'c', 'op': 20, 'ks': {}}", \
	             "{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x': '" expression " + time * 10'}}}")

TEST(what_an_export_lacks_of_a_precomp_gets_a_note)
{
	NOTES("-s ball/rotation", IN_PRECOMP("thisComp.marker.numKeys"), "0, 1, 2, 3, 4",
	      "markers of a precomp");
	NOTES("-s ball/rotation", IN_PRECOMP("thisComp.duration"), "2, 3, 4, 5, 6",
	      "a precomp's duration");
}

TEST(a_loop_of_another_property_that_has_an_expression_gets_a_note)
{
	NOTES("-s ball/rotation",
	      animation("{'nm': 'Ball', 'ks': {"
	                " 'r': {'k': 0, 'x': 'opacity.loopOut(`offset`)'},"
	                " 'o': {'x': 'value + 50', 'k': [{'t': 0, 's': 0}, {'t': 2, 's': 6}]}}}",
	                ""),
	      "0, 3, 6, 9, 12", "loops the keys of another property");
}

TEST(an_exports_duration_is_in_doubt_only_where_a_layer_outlasts_it)
{
#define LASTING(out) \
	BALL("'r': {'k': 0, 'x': 'time / thisComp.duration * 4'}}, 'op': " out ", 'x': {")
	GIVES("", LASTING("4"), "0, 1, 2, 3, 4");
	NOTES("", LASTING("5"), "0, 1, 2, 3, 4", "the end of its work area is used");
}

#define FACE "{'nm': 'Face', 'ks': {'r': (0 to 8)}}"
#define READS_HEAD(expression, use) \
	with_precomp("{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x': 'thisComp.layer(`Head`)." expression \
	             "'}}}, {'nm': 'Head', 'ty': 0, 'refId': 'c', 'ks': {}, " use "}", \
	             FACE)

TEST(a_layers_source_is_read_at_the_time_inside_it)
{
	GIVES("-s ball/rotation", READS_HEAD("source.layer(1).rotation", "'st': 1"), "0, 0, 2, 4, 6");
	GIVES("-s ball/rotation", READS_HEAD("source.layer(1)(`Transform`).rotation.value", "'sr': 2"),
	      "0, 1, 2, 3, 4");
	GIVES("-s ball/rotation", READS_HEAD("source.layer(1).time * 10", "'tm': (0.4 to 0)"),
	      "4, 3, 2, 1, 0");
	GIVES("-s ball/rotation", READS_HEAD("source.layer(1).rotation.valueAtTime(time)", "'st': 1"),
	      "0, 2, 4, 6, 8");
	GIVES("-s ball/rotation", READS_HEAD("source.layer(1).thisComp.layer(2).time * 10", "'st': 1"),
	      "0, 1, 2, 3, 4");
	GIVES("-s ball/rotation", READS_HEAD("sourceTime() * 10", "'st': 1"), "-1, 0, 1, 2, 3");
}

TEST(the_times_of_nested_sources_add_up)
{
	GIVES("-s ball/rotation",
	      animation(
	          "{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x':"
	          " 'thisComp.layer(2).source.layer(1).source.layer(1).rotation'}}},"
	          "{'ty': 0, 'refId': 'a', 'sr': 2, 'ks': {}}",
	          ", 'assets': [{'id': 'a', 'layers': [{'ty': 0, 'refId': 'b', 'st': -1, 'ks': {}}]},"
	          " {'id': 'b', 'layers': [" FACE "]}]"),
	      "2, 3, 4, 5, 6");
}

#define AT_RATE(expression) \
	animation("{'ty': 0, 'refId': 'c', 'ks': {}}", \
	          ", 'assets': [{'id': 'c', 'fr': 5, 'layers': [" \
	          "{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x': '" expression "'}}}]}]")

TEST(a_script_in_an_exported_precomp_counts_that_ones_own_frames)
{
	GIVES("-s ball/rotation", AT_RATE("timeToFrames()"), "0, 0, 1, 1, 2");
	GIVES("-s ball/rotation", AT_RATE("(framesToTime(1) + thisComp.frameDuration + time) * 10"),
	      "4, 5, 6, 7, 8");
	ck_assert(BAKE("-s ball/rotation", AT_RATE("random()")));
	ASSERT_EQUAL(played(1, 0), played(0, 0));
	ck_assert(played(2, 0) != played(1, 0));
}

#define WITH_EXTRA(expression, extra) \
	animation("{'nm': 'Ball', 'ks': {'r': {'k': 0, 'x': '" expression "'}}}", \
	          ", 'assets': [{'id': 'x', 'nm': 'Dials', " extra "}]")

TEST(an_export_keeps_the_compositions_that_only_expressions_name)
{
	const char *read =
	    WITH_EXTRA("comp(`Dials`).layer(1).rotation", "'xt': 1, 'layers': [" FACE "]");
	GIVES("", read, "0, 2, 4, 6, 8");
	REFUSES("", WITH_EXTRA("comp(`Dials`).numLayers", "'layers': []"), "no composition called");
	REFUSES("", WITH_EXTRA("comp(`Dials`).width", "'xt': 1, 'layers': []"), "not have width");
	REFUSES("", WITH_EXTRA("comp(`Dials`).duration", "'xt': 1, 'layers': []"), "not have duration");
	REFUSES("", WITH_EXTRA("comp(`Dials`).numLayers", "'xt': 1, 'layers': [7]"), "is damaged");
	GIVES("", WITH_EXTRA("time * 10 + 0", "'xt': 1, 'layers': [7]"), "0, 1, 2, 3, 4");
}

#define LOOPS(expression, shows) \
	animation("{'nm': 'Ball', " shows ", 'ks': {'r': {'x': '" expression "'," \
	          " 'k': [{'t': 1, 's': 2}, {'t': 2, 's': 6}]}}}", \
	          "")

TEST(a_loop_by_duration_reaches_to_the_layers_end_unless_it_is_given_one)
{
	const char *after = "-s rotation --range 2:6", *before = "-s rotation --range=-3:1";
	GIVES(after, LOOPS("loopOutDuration(`offset`)", "'ip': 0"), "6, 6, 10, 10, 14");
	GIVES(after, LOOPS("loopOutDuration(`offset`, 0)", "'ip': -1"), "6, 6, 6, 10, 10");
	GIVES(after, LOOPS("loopOutDuration(`offset`, 0.3)", "'ip': 0"), "6, 6, 6, 10, 10");
	GIVES(before, LOOPS("loopInDuration(`offset`)", "'op': 3"), "-6, -2, -2, 2, 2");
	GIVES("-s rotation", LOOPS("loopOutDuration(`offset`)", "'ip': 2"), "2, 2, 6, 6, 6");
}
