/* Short scripts, each with its value at frame 2 of a made-up scene, or with how it fails. Every
 * value is worked out from the scene's numbers. links.c has the scripts that change from frame to
 * frame. */
#include "made_up.h"

#include <stdio.h>

typedef struct {
	const char *script, *expected;
} Case;

/* A script can show text only by throwing it. Each case may use these names for layers 2 to 5. */
static const char *shown(const char *script)
{
	static char text[512];
	snprintf(text, sizeof text,
	         "var [lead, base, art, other] = [2, 3, 4, 5].map(n => thisComp.layer(n));"
	         "if (time == 0.2) throw ['<', String(%s), '>'].join(''); time",
	         script);
	return text;
}

typedef bool Scene(const char *expression);

static void expect_said(Scene *scene, const char *script, const char *words)
{
	ck_assert_msg(!scene(shown(script)) && strstr(messages(), words), "%s: no %s in %s", script,
	              words, messages());
}

static void expect_values(Scene *scene, const Case *cases, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		char value[128];
		snprintf(value, sizeof value, "<%s>", cases[i].expected);
		expect_said(scene, cases[i].script, value);
	}
}

static void expect_failures(Scene *scene, const Case *cases, size_t count)
{
	for (size_t i = 0; i < count; i++)
		expect_said(scene, cases[i].script, cases[i].expected);
}

#define CASES(...) (const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__}))
#define VALUES(scene, ...) expect_values(scene, CASES(__VA_ARGS__))
#define FAILURES(scene, ...) expect_failures(scene, CASES(__VA_ARGS__))

/* clang-format off */
static const char other_layers[] =
	"{'nm': 'Lead', 'ind': 2, 'parent': 3, 'ty': 1, 'sw': 30, 'sh': 14, 'ip': 1, 'op': 3, 'st': -5,"
	" 'ks': {'p': ([10, 20] to [50, 100]), 'a': ([3, 4]), 's': ([200, 50]), 'r': (6), 'sk': (8),"
	"        'sa': (9), 'o': (0: 10; 2: 30; 3: 90)},"
	" 'ef': [{'nm': 'Kit', 'mn': 'Pseudo/Kit', 'ix': 1, 'en': 0, 'ef': ["
	"   {'ty': 6, 'nm': 'Heading'},"
	"   {'ty': 2, 'nm': 'Tint', 'mn': 'Pseudo/Kit-0002', 'v': ([0, 1, 0, 1] to [1, 0, 0, 1])}]}]},"
	"{'nm': 'Base', 'ind': 3, 'ty': 3, 'ks': {'p': {'s': true, 'x': (1 to 5), 'y': (6)}}},"
	"{'nm': 'Art', 'ind': 4, 'ty': 4, 'ks': {}, 'shapes': ["
	"  {'ty': 'gr', 'nm': 'Wheel', 'mn': 'ADBE Vector Group', 'ix': 1, 'it': ["
	"    {'ty': 'sr', 'nm': 'Star', 'pt': (7), 'p': ([1, 2]), 'r': (3), 'ir': (4), 'or': (5),"
	"     'is': (6), 'os': (8)},"
	"    {'ty': 'sh', 'nm': 'Rim'},"
	"    {'ty': 'st', 'nm': 'Line', 'c': ([1, 0, 1, 1]), 'o': (40), 'w': (3), 'ml2': (5),"
	"     'd': [{'n': 'd', 'v': (12)}, {'n': 'g', 'v': (13)}, {'n': 'o', 'v': (14)}]},"
	"    {'ty': 'rp', 'nm': 'Copies', 'c': (6), 'o': (2), 'tr': {'p': ([1, 3]), 'a': ([5, 7]),"
	"     's': ([9, 11]), 'r': (60), 'so': (70), 'eo': (80)}},"
	"    {'ty': 'tr', 'p': ([21, 22]), 'a': ([23, 24]), 's': ([25, 26]), 'r': (27), 'o': (28),"
	"     'sk': (29), 'sa': (31)}]},"
	"  {'ty': 'tm', 'nm': 'Trim', 's': (15), 'e': (85), 'o': (33)},"
	"  {'ty': 'gf', 'nm': 'Glow', 's': ([1, 5]), 'e': ([2, 6])},"
	"  {'ty': 'rd', 'nm': 'Soft', 'r': (17)}, {'ty': 'pb', 'nm': 'Puff', 'a': (18)},"
	"  {'ty': 'mm', 'nm': 'Merge'}]},"
	"{'nm': 'Card', 'ind': 5, 'ty': 0, 'refId': 'c', 'w': 64, 'h': 48, 'ddd': 1, 'tm': (0.5 to 1.5),"
	" 'ks': {'p': {'s': true, 'x': (1), 'y': (2), 'z': (3)}, 'rx': (11), 'ry': (12), 'rz': (13),"
	"        'or': ([14, 15, 16])}},"
	"{'nm': 'Café', 'ind': 8, 'ty': 3, 'ks': {'s': ([0, 0])}}";
/* clang-format on */

static const char *lottie_with(const char *expression)
{
	static char layers[4096];
	int length =
	    snprintf(layers, sizeof layers, "{'nm': 'Ball', 'ind': 1, 'ks': {'r': {'k': 7, 'x': '");
	for (const char *c = expression; *c; c++)
		layers[length++] = *c == '\'' ? '`' : *c;
	snprintf(layers + length, sizeof layers - (size_t)length, "'}}}, %s", other_layers);
	return animation(layers, ", 'nm': 'Main', 'w': 320, 'h': 180, 'assets': [{'id': 'c', 'nm':"
	                         " 'Inside', 'layers': [{'nm': 'Pip', 'ind': 1, 'ks': {'r': (44)}}]}]");
}

static bool lottie(const char *expression)
{
	return BAKE("-s ball/rotation", lottie_with(expression));
}

static bool project(const char *expression)
{
	begin_project(25);
	aep_solid(7, "Red", 30, 14);
	aep_image(8, "/art/head.png", 16, 12);
	AEP_COMPOSITION(1, "Inside", .fps = 20, .width = 64, .height = 48, .pixel_width = 2);
	AEP_LAYER("Pip");
	AEP_ROTATION(RAMP(0, 8));
	AEP_COMPOSITION(2, "Main");
	AEP_LAYER("Ball");
	AEP_ROTATION(.value = {7}, .expression = expression);

	AEP_LAYER("Lead", .source = 7, .start = 0.5);
	aep_end_group();
	aep_markers((AepMarker[]){{"step", 0, 0}, {"leap", 1, 2}}, 2);
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("Kit", "Kit", {"On", AEP_CHECKBOX, .usual = 1}, {"Off", AEP_CHECKBOX},
	           {"Tint", AEP_COLOUR_PICKER, .usual = 0xFF3300CC}, {"Whom", AEP_LAYER_MENU});
	aep_end_effect();

	AEP_LAYER("Face", .source = 8, .flags = AEP_HIDDEN, .start = 1, .stretch = -1);
	AEP_ROTATION(AEP_KEYS({0, {5}}, {0.5, {9}}));

	AEP_LAYER("Art");
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Graphic - Stroke", "Line");
	aep_end_group();
	aep_group("Vector Graphic - Fill", "Paint");
	aep_end_group();
	aep_group("Vector Shape - Rect", "Box");

	AEP_LAYER("Card", .source = 1);
	aep_end_group();
	AEP_PROPERTY("Time Remapping", AEP_KEYS({0, {0.5}}, {0.4, {1.5}}));
	return bake_project("--comp Main -s ball/rotation");
}

TEST(a_composition)
{
	VALUES(lottie, {"thisComp.name", "Main"}, {"[thisComp.width, thisComp.height]", "320,180"},
	       {"thisComp.numLayers", "8"}, {"thisComp.displayStartTime", "0"},
	       {"layer(8).name", "Café"}, {"thisComp('Lead').index", "2"},
	       {"thisComp.layer(' Café ').index", "8"}, {"thisComp.layer(base, -1).name", "Lead"},
	       {"other.source.layer('Pip').rotation", "44"}, {"comp('Main') == thisComp", "true"});
	VALUES(project, {"comp('Inside').frameDuration", "0.05"}, {"comp('Inside').pixelAspect", "2"},
	       {"other.source.name", "Inside"}, {"other.source.layer(1).containingComp.width", "64"},
	       {"comp('Inside').layer(1).rotation", "4"}, {"thisComp.layer('Face').name", "Face"});
	FAILURES(lottie, {"thisComp.layer()", "a name or a number is missing"},
	         {"thisComp.layer(0)", "no layer number 0"}, {"comp(1)", "no composition number 1"},
	         {"thisComp.rotation", "does not have rotation"});
}

TEST(a_layer)
{
	VALUES(lottie, {"[name, index, width, height]", "Ball,1,320,180"},
	       {"[lead.inPoint, lead.outPoint, lead.startTime]", "0.1,0.3,-0.5"},
	       {"[inPoint, outPoint]", "0,0.4"}, {"[base.width, other.height]", "100,48"},
	       {"[lead.hasVideo, base.hasVideo, other.hasVideo]", "true,false,true"},
	       {"[lead.threeDLayer, other.threeDLayer]", "false,true"},
	       {"[lead.time, lead.thisLayer.name, lead.framesToTime(5)]", "0.2,Ball,0.5"},
	       {"[lead.propertyIndex, lead.propertyGroup().name]", "2,Main"});
	VALUES(project, {"[lead.enabled, base.enabled, base.active]", "true,false,false"},
	       {"[base.width, base.height, lead.startTime]", "16,12,0.5"},
	       {"[base.inPoint > base.outPoint, lead.inPoint < lead.outPoint]", "true,true"},
	       {"[lead.source.width, base.source.height, base.source.duration]", "30,12,0"},
	       {"[lead.source.name, base.source.name, other.source.name]", "Red,head.png,Inside"},
	       {"[lead.sourceTime(), base.sourceTime(0.25).toFixed(2), other.sourceTime()]",
	        "-0.3,0.75,1"});
	VALUES(
	    lottie, {"[base.source.width, lead.source.height]", "100,14"},
	    {"$bm_transform.rotation", "7"},
	    {"[lead.effect.numProperties, art.content.numProperties, content.numProperties]", "1,6,0"});
	FAILURES(lottie, {"art.source", "does not have source"},
	         {"lead.source.name", "does not have name"},
	         {"lead.matchName", "does not have matchName"}, {"lead.value", "does not have value"},
	         {"lead.numProperties", "does not have numProperties"},
	         {"frameDuration", "does not have frameDuration"});
}

TEST(a_layers_markers)
{
	VALUES(project, {"[lead.marker.numKeys, marker.numKeys, thisComp.marker.numKeys]", "2,0,0"},
	       {"[lead.marker.key(1).time, lead.marker.key('leap').time]", "0.5,1.5"},
	       {"[lead.marker.key(2).duration, lead.marker.key(2).comment]", "2,leap"},
	       {"[lead.marker.nearestKey(0.9).index, lead.marker.nearestKey(1.1).index]", "1,2"},
	       {"[lead('Marker').numKeys, lead(1)(2).comment]", "2,leap"});
	FAILURES(project, {"lead.marker.key('fall')", "no marker called 'fall'"},
	         {"marker.nearestKey(0)", "no marker number 1"},
	         {"lead.marker.key(1)(1)", "has nothing inside it"},
	         {"lead.marker.key(1).value", "does not have value"});
	NOTES("-s ball/rotation", lottie_with("marker.numKeys + time * 10"), "0, 1, 2, 3, 4",
	      "markers of a layer");
}

TEST(time_remap)
{
	static const Case cases[] = {
	    {"[other.timeRemap, other('Time Remap'), other(2), other.transform.timeRemap]", "1,1,1,1"},
	    {"[other.timeRemap.numKeys, other.timeRemap.key(2).value]", "2,1.5"},
	    {"[other.timeRemap.name, other.timeRemap.propertyIndex]", "Time Remap,2"},
	    {"other.timeRemap.propertyGroup(1).name", "Card"}};
	expect_values(lottie, cases, COUNT_OF(cases));
	expect_values(project, cases, COUNT_OF(cases));
	FAILURES(project, {"lead.timeRemap", "layer 'Lead' has no Time Remap"});
}

TEST(a_transform)
{
	VALUES(lottie, {"[lead.anchorPoint, lead.pointOfInterest, lead.scale]", "3,4,3,4,200,50"},
	       {"[lead.rotation, lead.skew, lead.skewAxis, lead.opacity]", "6,8,9,30"},
	       {"[lead.position, lead.position[2], lead.scale[2]]", "30,60,0,100"},
	       {"[other.xPosition, other.yPosition, other.zPosition, other.position]", "1,2,3,1,2,3"},
	       {"[other.xRotation, other.yRotation, other.zRotation]", "11,12,13"},
	       {"[other.rotationX, other.rotationY, other.rotationZ]", "11,12,13"},
	       {"[other.orientation, lead.orientation]", "14,15,16,0,0,0"},
	       {"[2, 3, 4, 5, 7].map(n => other.transform(n))", "1,2,3,1,2,3,14,15,16"},
	       {"[1, 6, 8, 9, 10, 11].map(n => lead(6)(n))", "3,4,200,50,0,0,6,30"},
	       {"[lead('Scale'), lead('ADBE Transform Group')('ADBE Rotate Z')]", "200,50,6"},
	       {"[lead.transform.name, lead.transform.matchName]", "Transform,ADBE Transform Group"},
	       {"[lead.transform.propertyIndex, art.transform.propertyIndex]", "6,5"},
	       {"[base.yPosition.propertyIndex, base.position.name, propertyIndex]", "4,Position,10"});
	FAILURES(lottie, {"lead.transform(12) + 1", "does not read 'this property'"},
	         {"lead(3)(1) + 1", "does not read 'this property'"},
	         {"lead.rotation[2]", "no component [2]"}, {"lead.skew.propertyIndex", "not have"},
	         {"lead.rotation(1)", "has nothing inside it"});
}

TEST(effects)
{
	VALUES(lottie, {"[lead.effect(1).name, lead.effect(1).matchName]", "Kit,Pseudo/Kit"},
	       {"[lead(5).numProperties, lead(5).propertyIndex, lead(5).name]", "1,5,Effects"},
	       {"[art(4).numProperties, art('Effects').matchName]", "0,ADBE Effect Parade"},
	       {"[lead.effect(1).property(2).matchName, lead.effect(1)(1).name]",
	        "Pseudo/Kit-0002,Heading"},
	       {"[lead.effect(1)(2), lead.effect(1)(2).key(2).value]", "0.5,0.5,0,1,1,0,0,1"},
	       {"lead.effect(1)(2).propertyGroup(3).name", "Lead"});
	VALUES(project, {"[lead.effect('Kit')('On'), lead.effect('Kit')('Off')]", "1,0"},
	       {"lead.effect('Kit')('Tint')", "0.2,0,0.8,1"}, {"lead.effect(1).active", "true"});
	FAILURES(lottie, {"lead.effect(1)('Heading') + 1", "does not read 'Heading'"},
	         {"lead.effect(1)(1)(1) + 1", "does not read 'Heading'"},
	         {"lead.effect(1)(3)", "no parameter number 3"}, {"art(4)(1)", "no effect number 1"},
	         {"art(4).enabled", "does not have enabled"},
	         {"lead.effect(1).content(1)", "does not have content"});
	FAILURES(project, {"lead.effect(1)('Whom')", "the menu 'Whom' holds no layer"});
}

#define WHEEL "art.content('Wheel')"
#define OF(thing, members) "(it => [" members "])(" thing ")"

TEST(a_shape_group)
{
	VALUES(
	    lottie, {OF(WHEEL, "it.name, it.matchName, it.enabled"), "Wheel,ADBE Vector Group,true"},
	    {OF(WHEEL ".transform", "it.position, it.anchorPoint, it.scale"), "21,22,23,24,25,26"},
	    {OF(WHEEL, "it.rotation, it.opacity, it.skew, it.skewAxis"), "27,28,29,31"},
	    {"[1, 3, 4, 5, 6, 7].map(n => " WHEEL "(3)(n))", "23,24,25,26,29,31,27,28"},
	    {OF(WHEEL "('Contents')", "it.name, it.propertyIndex, it.numProperties"), "Contents,2,4"},
	    {OF(WHEEL "('Transform')", "it.propertyIndex, it.propertyGroup().name"), "3,Wheel"},
	    {OF(WHEEL ".scale", "it.propertyIndex, it.propertyGroup(2).name"), "3,Wheel"},
	    {OF("art('Contents')", "it.propertyIndex, it.numProperties, it(2).name"), "2,6,Trim"},
	    {OF(WHEEL, "it.numProperties, it.content.numProperties, it(3).numProperties"), "4,4,7"},
	    {"art.transform.numProperties", "12"}, {WHEEL "('Line').propertyIndex", "3"});
	FAILURES(lottie, {WHEEL "(1) + 1", "does not read 'this property'"},
	         {WHEEL "(`Line`).numProperties", "does not have numProperties"},
	         {WHEEL ".timeRemap", "does not have timeRemap"},
	         {"lead.content(1)", "no shape number 1"}, {"art(2)(7)", "no shape number 7"},
	         {"art.content('Merge') + 1", "does not read 'Merge'"});
}

TEST(a_shapes_numbers)
{
	VALUES(
	    lottie, {OF(WHEEL "('Star')", "it.points, it.position, it.rotation"), "7,1,2,3"},
	    {OF(WHEEL "('Star')", "it.innerRadius, it.outerRadius, it(8), it(9)"), "4,5,6,8"},
	    {OF(WHEEL "('Star')", "it.innerRoundness, it.outerRoundness"), "6,8"},
	    {OF(WHEEL "('Line')", "it.color, it.opacity, it.miterLimit"), "1,0,1,1,40,5"},
	    {OF(WHEEL "('Line')", "it('Stroke Width'), it.strokeWidth.propertyIndex"), "3,5"},
	    {OF(WHEEL "('Line').dash", "it.dash, it.gap, it.offset"), "12,13,14"},
	    {WHEEL "('Line')('Dashes')('ADBE Vector Stroke Gap 2')", "13"},
	    {OF(WHEEL "('Copies').transform", "it.position, it.anchorPoint, it.scale"), "1,3,5,7,9,11"},
	    {OF(WHEEL "('Copies')(4)", "it.startOpacity, it.endOpacity, it(4), it.name"),
	     "70,80,60,Transform"},
	    {WHEEL "('Copies').transform.scale.propertyGroup(2).copies", "6"},
	    {OF("art.content('Trim')", "it.start, it.end, it.offset"), "15,85,33"},
	    {OF("art.content('Glow')", "it.startPoint, it.endPoint"), "1,5,2,6"},
	    {"[art.content('Soft').radius, art.content('Puff').amount]", "17,18"});
	FAILURES(lottie, {"art.content('Trim').size", "does not have size"},
	         {"art.content('Trim').transform", "does not have transform"},
	         {"art.content('Trim')('Transform') + 1", "does not read 'Transform'"},
	         {WHEEL "('Rim').path.tangentOnPath()", "a path that has no vertices"});
}

TEST(a_shapes_defaults)
{
	VALUES(project, {OF("art.content('Line')", "it.color, it.strokeWidth"), "1,1,1,1,2"},
	       {OF("art.content('Box').size", "it.value, it.valueAtTime(9), it.numKeys"),
	        "100,100,100,100,0"});
	FAILURES(project, {"art.content('Paint').color + 1", "does not read 'Color'"},
	         {"art.content('Line').dash.gap", "does not read 'Dashes'"},
	         {"art.content('Box').size.wiggle(1, 1)", "does not have wiggle"});
}

TEST(keys_and_speeds)
{
	VALUES(
	    lottie, {"[base.position.numKeys, base.xPosition.numKeys]", "0,2"},
	    {"[base.xPosition.key(2).value, base.xPosition.nearestKey().index]", "5,1"},
	    {"[base.xPosition.speed, ...base.position.velocity].map(Math.round)", "10,10,0"},
	    {"[lead.opacity.smooth(1, 1), lead.opacity.smooth(0.4, 2, 0.2)]", "30,50"},
	    {"[base.position.loopOut(), loopIn(), lead.opacity.wiggle(5, 0, 1, 1, 0.1)]", "3,6,7,20"},
	    {"[timeToFrames(-0.25, 10, true), timeToFrames(0.25, 10, false)]", "-3,2"});
	VALUES(project, {"[base.rotation.key(1).value, base.rotation.key(2).value]", "9,5"},
	       {"[0.6, 0.9].map(t => base.rotation.nearestKey(t).index)", "1,2"},
	       {"Math.round(base.rotation.velocityAtTime(0.75))", "-8"});
	FAILURES(lottie, {"lead.opacity.key('first')", "no key called 'first'"},
	         {"lead.opacity.key(0)", "no key number 0"},
	         {"lead.opacity.key(1).numKeys", "does not have numKeys"});
	FAILURES(project, {"base.rotation.loopOut()", "which way loopOut runs on a reversed layer"});
}

TEST(a_speed_just_beside_a_corner_is_that_of_its_own_side)
{
	VALUES(lottie,
	       {"[0.1999, 0.2001].map(t => Math.round(lead.opacity.velocityAtTime(t)))", "100,600"});
}

TEST(chance_and_space)
{
	VALUES(lottie, {"[random([4, 5], [4, 5]), gaussRandom(3, 3), random(0)]", "4,5,3,0"},
	       {"[random(2, [2, 0, 0]), wiggle(1, [0, 9])]", "2,0,0,7"},
	       {"(seedRandom(3), Math.random()) == (seedRandom(3), random())", "true"},
	       {"[base.fromWorld([4, 8]), base.fromCompToSurface([4, 8])]", "1,2,0,1,2,0"},
	       {"[base.fromCompVec([4, 8]), other.toWorld(other.anchorPoint)]", "4,8,0,1,2,3"});
	FAILURES(lottie, {"wiggle(1)", "wiggle needs a frequency and an amplitude"},
	         {"noise()", "noise needs a number or an array"},
	         {"noise([])", "noise needs a number or an array"},
	         {"toComp()", "toComp needs a point"});
	NOTES("-s ball/rotation", lottie_with("layer(8).fromComp([1, 1])[0] + time * 10"),
	      "0, 1, 2, 3, 4", "whose scale is 0");
	NOTES("-s ball/rotation", lottie_with("layer(2).toCompVec([0, 0])[0] + time * 10"),
	      "0, 1, 2, 3, 4", "through a layer that is scaled");
}
