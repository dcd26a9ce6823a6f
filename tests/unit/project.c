/* A project's container, compositions and layers. */
#include "made_up.h"
#include "model/rig.h"

/* Its Rotation is the number of tenths of a second that have passed in its composition. */
static void add_clock(AepComposition composition)
{
	aep_composition(composition);
	AEP_LAYER("Clock");
	AEP_ROTATION(AEP_KEYS({-10, {-100}}, {10, {100}}));
}

static void begin_precomp(AepLayer layer, AepComposition inner)
{
	begin_project(25);
	inner.id = layer.source = 2;
	inner.name = "Inner";
	add_clock(inner);
	AEP_COMPOSITION(0);
	aep_layer(layer);
}

TEST(what_the_file_leaves_out_has_its_default)
{
	begin_project(12);
	aep_folder("Solids");
	aep_solid(2, "Null 1", 100, 100);
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 3);
	AEP_LAYER(.source = 2, .flags = AEP_NULL);
	AEP_LAYER("Words", .type = AEP_TEXT);
	aep_image(3, "C:\\\\art/leaf.png", 64, 32);
	PROJECT_SAYS("--range 0:0 -s */anchor~point -s */opacity -s leaf.png/position -s null~1/scale",
	             "32 16 0 0 0 0 100 0 100 100 50 100 100, 32 16 0 0 0 0 100 0 100 100 50 100 100",
	             "nothing changes");
}

TEST(a_layer_that_is_named_after_a_path_loses_its_folders)
{
	begin_project(25);
	aep_image(3, "/Users/someone/leaf.png", 64, 32);
	AEP_COMPOSITION(0);
	AEP_LAYER("/Users/someone/leaf.png", .source = 3);
	ck_assert_msg(bake_project("--bones --range 0:0"), "%s", messages());
	ck_assert_str_eq(table.motion.rig->layers->name, "leaf.png");
	ck_assert_str_eq(table.motion.rig->layers->image, "leaf.png");
}

TEST(a_camera_stands_back_by_its_zoom_and_a_model_is_a_layer)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	aep_layer((AepLayer){"Eye", .type = AEP_CAMERA});
	aep_group("Camera Options Group", NULL);
	AEP_PROPERTY("Camera Zoom", .value = {300});
	AEP_LAYER("Statue", .type = AEP_MODEL);
	PROJECT_SAYS("--range 0:0 -s eye/position:xyz", "100 50 -300, 100 50 -300", "nothing changes");
	PROJECT_SAYS("--range 0:0 -s statue/world~position", "100 50, 100 50", "nothing changes");
}

TEST(a_move_runs_over_the_work_area_at_the_exact_rate)
{
	begin_project(25);
	add_clock((AepComposition){.seconds = 9, .work = {0.2, 0.5}});
	PROJECT_SAYS("-W", "2, 3, 4, 5", "work area");
	begin_project(25);
	add_clock((AepComposition){.fps = 29.97});
	ck_assert(bake_project("-W"));
	ck_assert(table.motion.rate.num == 2997 && table.motion.rate.den == 100);
}

TEST(a_layers_keys_move_with_its_start_and_stretch)
{
	static const struct {
		double start, stretch;
		const char *samples;
	} cases[] = {{0.1, 1, "0, 0, 10, 20, 30"},
	             {-0.1, 2, "5, 10, 15, 20, 25"},
	             /* In reverse, its time 0 lies 1/3000 s before its start. */
	             {0.3, -1, "29.96667, 19.96667, 9.96667, 0, 0"}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		begin_project(25);
		AEP_COMPOSITION(0);
		AEP_LAYER("Ball", .start = cases[i].start, .stretch = cases[i].stretch);
		AEP_ROTATION(RAMP(0, 40));
		PROJECT_GIVES("", cases[i].samples);
	}
}

TEST(a_parent_keeps_its_own_time_and_passes_on_no_opacity)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Hand", .id = 40, .parent = 30, .start = 5);
	AEP_POSITION(.value = {10, 0});
	AEP_LAYER("Arm", .id = 30, .start = 0.1, .flags = AEP_HIDDEN);
	AEP_ROTATION(RAMP(0, 360));
	PROJECT_GIVES("-s hand/world~position", "110 50, 110 50, 100 60, 90 50, 100 40");
	PROJECT_SAYS("-s hand/world~opacity --range 50:51", "100, 100", "nothing changes");
}

TEST(a_layer_shows_between_its_in_and_out_points_unless_hidden_or_a_guide)
{
	begin_project(22);
	AEP_COMPOSITION(0);
	AEP_LAYER("Late", .start = 0.1, .stretch = 2, .out = 0.1);
	AEP_LAYER("Reversed", .start = 0.4, .stretch = -1, .in = 0.1, .out = 0.3);
	AEP_LAYER("Guide", .flags = AEP_GUIDE);
	AEP_LAYER("Off", .flags = AEP_HIDDEN);
	AEP_LAYER("Matte", .flags = AEP_HIDDEN);
	AEP_LAYER("Cut", .has_matte = true, .in = 0.2);
	PROJECT_GIVES(
	    "-s */world~opacity",
	    "0 0 0 0 100 0, 100 100 0 0 100 0, 100 100 0 0 100 100, 0 0 0 0 100 100, 0 0 0 0 100 100");
}

TEST(a_precomp_has_the_time_of_its_layer_whatever_its_rate_and_ends_with_its_source)
{
	begin_precomp((AepLayer){.start = 0.1, .stretch = 0.5}, (AepComposition){.fps = 25});
	PROJECT_GIVES("-s inner/clock/rotation -s /inner/world~opacity",
	              "-2 0, 0 100, 2 100, 4 0, 6 0");
	begin_precomp((AepLayer){0}, (AepComposition){.fps = 5, .keeps_rate = true});
	PROJECT_SAYS("-W -s clock/rotation", "0, 0, 2, 2, 4", "its own frame rate");
}

TEST(a_time_remap_counts_only_with_keys_and_one_key_freezes)
{
	begin_precomp((AepLayer){0}, (AepComposition){0});
	AEP_PROPERTY("Time Remapping", .value = {7});
	PROJECT_GIVES("-s clock/rotation", "0, 1, 2, 3, 4");
	begin_precomp((AepLayer){.start = 0.1}, (AepComposition){.seconds = 0.1});
	AEP_PROPERTY("Time Remapping", RAMP(0.8, 0));
	PROJECT_GIVES("-s clock/rotation -s /inner/world~opacity", "8 0, 8 100, 6 100, 4 100, 2 100");
	PROJECT_GIVES("-s clock/rotation --range keys", "8, 6, 4, 2, 0");
	begin_precomp((AepLayer){0}, (AepComposition){0});
	AEP_PROPERTY("Time Remapping", AEP_KEYS({0, {0.3}}));
	PROJECT_SAYS("-s clock/rotation", "3, 3, 3, 3, 3", "nothing changes");
}

TEST(auto_orient_faces_along_the_path_even_at_rest)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Ball", .flags = AEP_AUTO_ORIENT);
	AEP_POSITION(AEP_KEYS({0.1, {0, 0}, .out = {AEP_BEZIER, 1}}, {0.15, {0, 9}}, {0.25, {0, 9}},
	                      {0.35, {9, 18}, .in = {AEP_BEZIER, 1}}));
	PROJECT_GIVES("-s world~rotation", "90, 90, 90, 45, 45");
}

TEST(only_the_compositions_markers_make_moves)
{
	begin_project(25);
	add_clock((AepComposition){0});
	aep_end_group();
	aep_markers((AepMarker[]){{"own", 0.1}}, 1);
	aep_marker_layer();
	aep_markers((AepMarker[]){{"Up", 0, 0.1}, {"", 0.2}}, 2);
	PROJECT_GIVES("--markers", "0, 1; 2, 3, 4");
	ck_assert_str_eq(table.motion.moves[0].name, "up");
	ck_assert_str_eq(table.motion.moves[1].name, "marker_2");
}

TEST(a_markers_duration_counts_from_its_own_time)
{
	begin_project(25);
	add_clock((AepComposition){.seconds = 2});
	aep_end_group();
	aep_marker_layer();
	aep_markers((AepMarker[]){{"Up", 0.1, 0.3}, {"Down", 0.7, 0.2}}, 2);
	PROJECT_GIVES("--markers", "1, 2, 3, 4; 7, 8, 9");
}

TEST(a_3d_layer_has_a_z_in_its_anchor_position_and_scale)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Box", .flags = AEP_3D);
	AEP_PROPERTY("Anchor Point", 3, AEP_SPATIAL, .value = {1, 2, 3});
	AEP_POSITION(.value = {4, 5, 6});
	AEP_PROPERTY("Scale", 3, AEP_KEYS({0, {0.5, 0.6, 0.7}}, {0.1, {2, 3, 4}}));
	PROJECT_GIVES("--range 0:1 -s anchor~point:xyz -s position:xyz -s scale:xyz",
	              "1 2 3 4 5 6 50 60 70, 1 2 3 4 5 6 200 300 400");
}

TEST(comp_chooses_among_compositions_and_names_the_moves)
{
	begin_project(25);
	add_clock((AepComposition){1, "Walk Cycle", .work = {0, 0.1}});
	aep_folder("More");
	add_clock((AepComposition){2, "Été", .work = {0.2, 0.3}});
	add_clock((AepComposition){3, "walk cycle", .work = {0.1, 0.2}});
	AEP_COMPOSITION(4, "Empty");
	PROJECT_REFUSES("", "3 main compositions ('Walk Cycle', 'Été' and 'walk cycle #2')");
	PROJECT_SAYS("--comp éTÉ --comp walk~cycle~#2", "2, 3; 1, 2", "work area");
	ck_assert_str_eq(table.motion.moves[1].name, "walk_cycle_2");
	PROJECT_SAYS("-W --comp WALK~CYCLE", "0, 1", "the next is --comp 'walk cycle #2'");
	PROJECT_REFUSES("--comp Wlak~Cycle", "keybake --comp 'Walk Cycle'");
	PROJECT_REFUSES("--comp Empty", "no layers");
}

TEST(range_keys_covers_the_keys_that_the_selection_depends_on)
{
	begin_project(25);
	AEP_COMPOSITION(2, "Inner");
	AEP_LAYER("Hand", .parent = 7);
	AEP_POSITION(AEP_KEYS({0.2, {0}}, {0.3, {1}}));
	AEP_LAYER("Arm", .id = 7);
	AEP_POSITION(AEP_KEYS({0.1, {10}}, {0.2, {20}}));
	AEP_PROPERTY("Opacity", AEP_KEYS({0, {0}}, {9, {1}}));
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 2, .start = 1, .stretch = 2);
	PROJECT_GIVES("--range keys -s hand/position:x", "0, 0.5, 1");
	PROJECT_GIVES("--range all=keys --range 13:14 -s hand/world~position:x",
	              "10, 15, 20, 20.5, 21; 15, 20");
	PROJECT_GIVES("--range keys --comp main --comp inner -s hand/position:x", "0, 0.5, 1; 0, 1");
	PROJECT_REFUSES("--range keys -s hand/scale", "nothing selected");
}

TEST(a_version_that_is_not_known_is_read_with_a_note)
{
	begin_project(26);
	add_clock((AepComposition){0});
	PROJECT_GIVES("", "0, 1, 2, 3, 4");
	begin_project(27);
	add_clock((AepComposition){0});
	PROJECT_SAYS("-W", "0, 1, 2, 3, 4", "version 27");
}

TEST(circles_and_missing_sources_are_refused)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Hen", .id = 1, .parent = 2);
	AEP_LAYER("Egg", .id = 2, .parent = 1);
	PROJECT_REFUSES("", "circle of parents; save the project again");
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 1);
	PROJECT_REFUSES("", "circle of precomps");
	PROJECT_REFUSES("--comp main", "circle of precomps");
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Ghost", .source = 9);
	PROJECT_REFUSES("", "the source of layer 'Ghost'");
}

TEST(chunks_may_nest_256_deep)
{
	for (int folders = 100; folders <= 130; folders += 30) {
		begin_project(25);
		for (int i = 0; i < folders; i++)
			aep_folder("Deeper");
		add_clock((AepComposition){0});
		ck_assert(bake_project("") == (folders == 100));
	}
	ck_assert_ptr_nonnull(strstr(messages(), "limit of 256"));
}

TEST(a_project_that_is_cut_short_or_half_written_is_refused)
{
	begin_precomp((AepLayer){0}, (AepComposition){0});
	Buffer *file = aep_end();
	size_t container = 8 + (size_t)file->bytes[6] * 256 + file->bytes[7];
	for (size_t size = 4; size < container; size += size < 16 ? 1 : 37)
		expect_refusal("", file->bytes, size, "cut short");
	memset(file->bytes + container - 600, 0, 600);
	PROJECT_REFUSES("", "still being saved");
}

TEST(damage_gives_an_error_or_finite_numbers)
{
	static const char words[][4] = {
	    {0}, {0xFF, 0xFF, 0xFF, 0xFF}, {0x7F, 0xF8}, {0x7F, 0xEF, 0xFF, 0xFF}};
	uint64_t seed = 1;
	size_t refused = 0;
	for (int trial = 0; trial < 1500; trial++) {
		begin_precomp((AepLayer){.flags = AEP_AUTO_ORIENT}, (AepComposition){0});
		aep_group("Transform Group", NULL);
		AEP_POSITION(AEP_KEYS({0, .out = AEP_EASY},
		                      {0.1, {5, 5}, .flags = AEP_ROVING | AEP_AUTO_SPACE}, {0.4, {9}}));
		Buffer *file = aep_end();
		memcpy(file->bytes + test_random(&seed) % (file->size / 2 - 2) * 2, words[trial % 4], 4);
		bool ok = bake_project("-s */world* --range 0:4");
		ck_assert(ok == !strstr(messages(), "error"));
		refused += !ok;
		for (size_t c = 0; ok && c < table.motion.channel_count; c++)
			ck_assert(isfinite(played(1, c)));
	}
	ck_assert_uint_gt(refused, 100);
}

TEST(an_unnamed_photoshop_layer_is_called_as_after_effects_shows_it)
{
	begin_project(25);
	aep_image_layer(8, "/art/hero.psd", "Head");
	AEP_COMPOSITION(0);
	AEP_LAYER(.source = 8);
	AEP_ROTATION(RAMP(0, 4));
	PROJECT_GIVES("-s head\\/hero.psd/rotation", "0, 1, 2, 3, 4");
}
