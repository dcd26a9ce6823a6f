/* Essential Properties: each use of a precomp has its own values. */
#include "made_up.h"

enum { SOLID = 9, INNER = 2, MIDDLE = 3, DIAL = 6 };

#define ROTATION_WAY "Transform Group/Rotate Z"
#define STILL "nothing changes"

/* Dial stands at 5 degrees, and Hand at twice Dial's angle. */
static void begin_inner(AepComposition inner)
{
	begin_project(25);
	aep_solid(SOLID, "Solid", 40, 20);
	inner.id = INNER;
	inner.name = "Inner";
	aep_composition(inner);
	AEP_LAYER("Hand", .id = 5, .parent = DIAL);
	AEP_ROTATION(.expression = "thisComp.layer('Dial').rotation * 2");
	AEP_LAYER("Dial", .id = DIAL, .source = SOLID);
	AEP_ROTATION(.value = {5});
}

static void add_use(AepLayer layer, const char *ids)
{
	layer.name = layer.name ? layer.name : "Use";
	layer.source = layer.source ? layer.source : INNER;
	aep_layer(layer);
	aep_overrides(ids);
}

/* Offers one of Dial's properties, and begins a use that sets it. */
static void offer(const char *way, AepLayer use)
{
	aep_controller("a", INNER, DIAL, way);
	AEP_COMPOSITION(0);
	add_use(use, "a");
}

static void begin_dial(AepLayer use)
{
	begin_inner((AepComposition){0});
	offer(ROTATION_WAY, use);
}

TEST(each_use_has_its_own_values_and_expressions_inside_see_them)
{
	begin_dial((AepLayer){.name = "Keyed"});
	AEP_ROTATION(RAMP(0, 40));
	add_use((AepLayer){.name = "Set"}, "a");
	AEP_ROTATION(.value = {30});
	add_use((AepLayer){.name = "Off"}, "a");
	AEP_ROTATION(RAMP(70, 77), .is_off = true);
	PROJECT_GIVES("-s */hand/world~rotation", "0 90 15, 30 90 15, 60 90 15, 90 90 15, 120 90 15");
	PROJECT_GIVES("-s keyed/dial/rotation --hold rotation", "0, 0, 0, 0, 40");
}

TEST(a_precomp_whose_only_motion_is_an_override_is_taken_by_default)
{
	begin_project(25);
	AEP_COMPOSITION(INNER, "Inner");
	AEP_LAYER("Dial", .id = DIAL);
	offer(ROTATION_WAY, (AepLayer){0});
	AEP_ROTATION(RAMP(0, 40));
	PROJECT_GIVES("", "0, 10, 20, 30, 40");
}

TEST(the_keys_are_in_the_time_of_the_layer_that_sets_them)
{
	begin_inner((AepComposition){.fps = 25});
	offer(ROTATION_WAY, (AepLayer){.start = 0.1, .stretch = 2});
	AEP_ROTATION(RAMP(0, 40));
	PROJECT_SAYS("-W -s dial/rotation", "0, 0, 5, 10, 15", "move with their layer");
	begin_dial((AepLayer){.start = 0.1});
	AEP_ROTATION(.value = {8});
	PROJECT_SAYS("-s dial/rotation", "8, 8, 8, 8, 8", STILL);
	ck_assert(!strstr(messages(), "Essential"));
}

TEST(under_a_time_remap_the_keys_follow_it_with_a_note)
{
	begin_dial((AepLayer){0});
	AEP_ROTATION(RAMP(0, 40));
	aep_end_group();
	AEP_PROPERTY("Time Remapping", RAMP(0.4, 0));
	PROJECT_SAYS("-W -s dial/rotation", "40, 30, 20, 10, 0", "time remap");
}

TEST(the_expression_of_an_override_runs_in_the_outer_composition)
{
	begin_inner((AepComposition){.fps = 25});
	offer(ROTATION_WAY, (AepLayer){.start = 0.1, .stretch = 2});
	AEP_ROTATION(RAMP(0, 40),
	             .expression = "value + time * 1000 + thisComp.layer('Dial').rotation");
	AEP_LAYER("Dial");
	AEP_ROTATION(AEP_KEYS({0, {1}}, {1.2, {13}}));
	PROJECT_SAYS("-W -s use/dial/rotation", "1, 102, 208, 314, 420", "outside the precomp");
	ck_assert(bake_project("-s use/dial/rotation --range keys"));
	ck_assert_uint_eq(played_steps(), 12);
	ck_assert(bake_project("-s use/dial/rotation --ignore-expressions"));
	ck_assert_str_eq(played_text(), "0, 0, 5, 10, 15");
	begin_dial((AepLayer){0});
	AEP_ROTATION(.expression = "nonsense");
	PROJECT_REFUSES("-s hand/rotation", "of layer 'Use' cannot run");
}

TEST(an_override_replaces_the_expression_of_its_target)
{
	begin_inner((AepComposition){0});
	aep_controller("a", INNER, 5, ROTATION_WAY);
	AEP_COMPOSITION(0);
	add_use((AepLayer){0}, "a");
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_GIVES("-s hand/rotation", "0, 1, 2, 3, 4");
}

TEST(comp_and_source_mean_the_original)
{
	begin_inner((AepComposition){0});
	AEP_LAYER("Spy");
	AEP_ROTATION(.expression = "comp('Inner').layer('Dial').rotation + time * 10");
	offer(ROTATION_WAY, (AepLayer){0});
	AEP_ROTATION(.value = {30});
	AEP_LAYER("Outer");
	AEP_ROTATION(.expression = "thisComp.layer('Use').source.layer('Hand').rotation + time * 10");
	PROJECT_SAYS("-W -s spy/rotation", "5, 6, 7, 8, 9", "through comp()");
	PROJECT_GIVES("-s outer/rotation", "10, 11, 12, 13, 14");
}

TEST(only_an_override_may_name_another_composition)
{
	begin_project(25);
	AEP_COMPOSITION(7, "Other");
	AEP_LAYER("Knob");
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(INNER, "Inner");
	AEP_LAYER("Dial", .id = DIAL);
	offer(ROTATION_WAY, (AepLayer){0});
	AEP_ROTATION(.expression = "comp('Other').layer(1).rotation");
	PROJECT_SAYS("--comp Main", "0, 1, 2, 3, 4", "outside the precomp");
}

TEST(fractions_are_of_the_targets_layer)
{
	begin_inner((AepComposition){0});
	aep_end_group();
	aep_group("Effect Parade", NULL);
	aep_effect("First", "Point", AEP_POINT);
	aep_end_effect();
	aep_effect("Second", "Point", AEP_POINT);
	aep_controller("a", INNER, DIAL, "Transform Group/Anchor Point");
	aep_controller("b", INNER, DIAL, "Effect Parade/Control#1/Control-0001#1");
	aep_controller("c", INNER, DIAL, "Transform Group/Scale");
	aep_controller("d", INNER, DIAL, "Transform Group/Opacity");
	AEP_COMPOSITION(0);
	add_use((AepLayer){0}, "dcba");
	AEP_PROPERTY("Opacity", RAMP(0, 1));
	AEP_PROPERTY("Scale", 3, .value = {0.5, 2, 7});
	AEP_PROPERTY("Control-0001", 2, AEP_SPATIAL, .value = {0.1, 0.3});
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, .value = {0.25, 0.75});
	PROJECT_GIVES("--range 1:2 -s dial/opacity -s dial/scale -s dial/anchor~point "
	              "-s first/point -s second/point",
	              "25 50 200 10 15 20 10 4 6, 50 50 200 10 15 20 10 4 6");
}

TEST(an_override_wakes_a_transform_effect_and_a_checkbox_holds)
{
	begin_inner((AepComposition){0});
	aep_end_group();
	aep_group("Effect Parade", NULL);
	AEP_EFFECT("Geometry2", "Move", {"Anchor Point", AEP_POINT}, {"Position", AEP_POINT});
	aep_end_effect();
	aep_effect("Switch", "Checkbox", AEP_CHECKBOX);
	aep_controller("b", INNER, DIAL, "Effect Parade/Control#1/Control-0001");
	aep_controller("c", INNER, DIAL, ROTATION_WAY);
	aep_controller("a", INNER, DIAL, "Effect Parade/Geometry2#0/Geometry2-0002");
	AEP_COMPOSITION(0);
	add_use((AepLayer){0}, "abc");
	AEP_PROPERTY("Geometry2-0002", 2, AEP_SPATIAL, AEP_KEYS({0, {0.5, 0.5}}, {0.4, {0.6, 0.5}}));
	AEP_PROPERTY("Control-0001", RAMP(0, 1));
	AEP_ROTATION(.value = {0});
	PROJECT_GIVES("-s dial/world~position -s checkbox",
	              "100 50 0, 101 50 0, 102 50 0, 103 50 0, 104 50 1");
}

TEST(one_axis_of_a_separated_position_is_set_alone)
{
	begin_inner((AepComposition){0});
	AEP_POSITION(.is_separated = true);
	AEP_PROPERTY("Position_0", RAMP(0, 4));
	offer("Transform Group/Position_1", (AepLayer){0});
	AEP_PROPERTY("Position_1", RAMP(10, 50), .expression = "value * 2");
	PROJECT_SAYS("-s dial/position", "0 20, 1 40, 2 60, 3 80, 4 100", "outside the precomp");
}

#define SECOND_GROUP "Root Vectors Group/Vector Group#1/"

TEST(a_shapes_number_is_set_even_if_the_file_leaves_it_out)
{
	begin_project(25);
	AEP_COMPOSITION(INNER, "Inner");
	AEP_LAYER("Dial", .id = DIAL);
	AEP_ROTATION(.expression = "content('Two').content(1).end");
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Group", "One");
	aep_end_group();
	aep_group("Vector Group", "Two");
	aep_group("Vectors Group", NULL);
	aep_group("Vector Filter - Trim", "Trim");
	aep_controller("a", INNER, DIAL,
	               SECOND_GROUP "Vectors Group/Vector Filter - Trim#0/Vector Trim End");
	aep_controller("b", INNER, DIAL, SECOND_GROUP "Vector Transform Group/Vector Position");
	AEP_COMPOSITION(0);
	add_use((AepLayer){0}, "ab");
	AEP_PROPERTY("Vector Trim End", RAMP(0, 360));
	AEP_PROPERTY("Vector Position", 2, AEP_SPATIAL, .value = {3, 0});
	PROJECT_GIVES("--range 0:1 -s trim/end -s two/world~position -s one/world~position",
	              "0 103 50 100 50, 90 100 53 100 50");
}

/* Middle shows Inner twice, once late and slow. */
static void begin_middle(void)
{
	begin_inner((AepComposition){0});
	aep_controller("a", INNER, DIAL, ROTATION_WAY);
	AEP_COMPOSITION(MIDDLE, "Middle", .fps = 20);
	AEP_LAYER("Slow", .source = INNER, .start = 0.1, .stretch = 4);
	AEP_LAYER("Knob", .id = 8);
	add_use((AepLayer){.name = "Linked"}, "a");
	AEP_ROTATION(.expression = "thisComp.layer('Knob').rotation + 1");
	aep_controller("b", INNER, DIAL, ROTATION_WAY);
	aep_controller("c", MIDDLE, 8, ROTATION_WAY);
	AEP_COMPOSITION(0);
}

TEST(a_target_may_lie_deeper_and_the_outer_of_two_values_wins)
{
	begin_middle();
	add_use((AepLayer){.source = MIDDLE}, "b");
	AEP_ROTATION(RAMP(0, 40));
	AEP_LAYER("Plain", .source = MIDDLE);
	PROJECT_GIVES("-s use/slow/dial/rotation -s plain/slow/dial/rotation",
	              "0 5, 10 5, 20 5, 30 5, 40 5");
	PROJECT_SAYS("-W -s use/linked/dial/rotation", "0, 10, 20, 30, 40", "outer one");
	begin_middle();
	add_use((AepLayer){.source = MIDDLE, .start = 0.2}, "b");
	AEP_ROTATION(.expression = "time * 10");
	PROJECT_SAYS("-s slow/dial/rotation", "0, 1, 2, 3, 4", "outside the precomp");
}

TEST(an_inner_overrides_expression_sees_the_outer_override)
{
	begin_middle();
	AEP_LAYER("Plain", .source = MIDDLE);
	add_use((AepLayer){.source = MIDDLE}, "c");
	AEP_ROTATION(RAMP(0, 40));
	PROJECT_SAYS("-s */linked/dial/rotation", "1 1, 1 11, 1 21, 1 31, 1 41", "outside the precomp");
}

TEST(a_group_of_controllers_has_an_id_of_its_own)
{
	begin_inner((AepComposition){0});
	aep_controller("a", INNER, DIAL, ROTATION_WAY);
	AEP_COMPOSITION(0);
	add_use((AepLayer){0}, "ga");
	aep_group("Layer Overrides Group", NULL);
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_GIVES("-s dial/rotation", "0, 1, 2, 3, 4");
}

TEST(a_value_whose_target_is_lost_spoils_only_what_it_may_have_set)
{
	static const struct {
		const char *ids, *way;
		unsigned composition, layer;
	} cases[] = {{"ab", ROTATION_WAY, INNER, DIAL},
	             {"", ROTATION_WAY, INNER, DIAL},
	             {"z", ROTATION_WAY, INNER, DIAL},
	             {"a", ROTATION_WAY, INNER, 77},
	             {"a", ROTATION_WAY, 1, DIAL},
	             {"a", "Effect Parade/Gone#3/Gone-0001", INNER, DIAL},
	             {"a", "", INNER, DIAL}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		begin_inner((AepComposition){0});
		AEP_PROPERTY("Opacity", RAMP(0, 1));
		aep_controller("a", cases[i].composition, cases[i].layer, cases[i].way);
		AEP_COMPOSITION(0);
		AEP_LAYER("Plain", .id = DIAL, .source = INNER);
		add_use((AepLayer){0}, cases[i].ids);
		AEP_ROTATION(.value = {30});
		PROJECT_REFUSES("-s use/hand/rotation", "--force");
		PROJECT_SAYS("--force -s use/dial/rotation", "5, 5, 5, 5, 5", "target is not found");
		PROJECT_GIVES("-s use/dial/opacity -s plain/dial/rotation", "0 5, 25 5, 50 5, 75 5, 100 5");
	}
}

TEST(a_replaced_source_spoils_what_depends_on_it_and_a_colour_nothing)
{
	begin_inner((AepComposition){0});
	AEP_PROPERTY("Opacity", RAMP(0, 1));
	aep_controller("a", INNER, DIAL, "Source Options Group/Layer Source Alternate");
	AEP_COMPOSITION(0);
	add_use((AepLayer){0}, "az");
	AEP_PROPERTY("Layer Source Alternate", .value = {0});
	AEP_PROPERTY("Vector Fill Color", 4, AEP_COLOUR, RAMP(0, 255));
	PROJECT_REFUSES("--layers", "replaces");
	PROJECT_GIVES("-s dial/opacity", "0, 25, 50, 75, 100");
}

TEST(precomps_that_multiply_and_override_meet_the_limit)
{
	begin_inner((AepComposition){0});
	for (unsigned id = 100; id < 140; id++) {
		aep_controller("a", INNER, DIAL, ROTATION_WAY);
		AEP_COMPOSITION(id, "Twice");
		for (int use = 0; use < 2; use++) {
			add_use((AepLayer){.source = id == 100 ? INNER : id - 1}, "a");
			AEP_ROTATION(.value = {use});
		}
	}
	PROJECT_REFUSES("--list", "more tracks than the limit");
}

TEST(a_replaced_film_has_no_known_frame_or_size)
{
	static const char *const scripts[] = {"width", "source.duration", "sourceRectAtTime().width"};
	for (size_t i = 0; i < COUNT_OF(scripts); i++) {
		begin_project(25);
		aep_image(SOLID, "/films/fire.mov", 40, 20);
		aep_timing((AepTiming){.seconds = 1, .fps = 10});
		AEP_COMPOSITION(INNER, "Inner");
		AEP_LAYER("Dial", .id = DIAL, .source = SOLID);
		AEP_ROTATION(.expression = scripts[i]);
		offer("Source Options Group/Layer Source Alternate", (AepLayer){0});
		AEP_PROPERTY("Layer Source Alternate", .value = {0});
		AEP_LAYER("Plain", .source = INNER);
		PROJECT_REFUSES("-s use/dial/frame", "replaces");
		PROJECT_REFUSES("-s use/dial/rotation", "replaces");
		PROJECT_GIVES("-s plain/dial/frame", "0, 1, 2, 3, 4");
	}
}

TEST(a_copy_has_its_own_camera_masks_and_footage)
{
	begin_project(25);
	aep_image(SOLID, "/films/fire.mov", 40, 20);
	aep_timing((AepTiming){.seconds = 1, .fps = 10});
	AEP_COMPOSITION(INNER, "Inner");
	AEP_LAYER("Eye", .id = DIAL, .type = AEP_CAMERA);
	AEP_POSITION(.value = {100, 50, -100});
	AEP_LAYER("Film", .source = SOLID, .flags = AEP_3D);
	AEP_POSITION(.value = {110, 50, 0});
	AEP_ROTATION(.expression = "mask(1).maskPath.points()[0][0]");
	aep_end_group();
	aep_group("Mask Parade", NULL);
	aep_group("Mask Atom", NULL);
	aep_path((AepProperty){"Mask Shape", .expression = "createPath([[thisComp.layer(1).zoom, 0]])"},
	         &(AepOutline){AEP_OUTLINE({0, 0}, {1, 1})});
	offer("Camera Options Group/Camera Zoom", (AepLayer){0});
	AEP_PROPERTY("Camera Zoom", RAMP(100, 500));
	PROJECT_GIVES("--range 1:2 -s film/world~position:x -s film/rotation -s point~1:x -s frame",
	              "120 200 200 1, 130 300 300 2");
}
