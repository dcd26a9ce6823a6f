/* What a rig stores: which fields get a channel, how large it is, and where it jumps. */
#include "figure.h"
#include "said.h"

/* A solid of 20 x 10. */
static const char *solid(const char *transform)
{
	char layer[600];
	snprintf(layer, sizeof layer, "{'ty': 1, 'sw': 20, 'sh': 10, 'ks': {%s}}", transform);
	return animation(layer, "");
}

static const cJSON *layer_in_json(int index)
{
	return item(member(written_json(), "layers"), index);
}

static bool field_jumps(const char *name, size_t step)
{
	const cJSON *channel = cJSON_GetArrayItem(member(layer_in_json(0), name), 1);
	return channel && move_jumps(table.motion.moves, (size_t)channel->valueint, step);
}

static double field_at(int layer, const char *name, size_t move, size_t frame)
{
	const cJSON *numbers = member(layer_in_json(layer), name);
	double value = item(numbers, 0)->valuedouble;
	if (cJSON_GetArraySize(numbers) == 1)
		return value;
	size_t channel = (size_t)item(numbers, 1)->valueint;
	return value + item(numbers, 2)->valuedouble *
	                   table_played(&table, &table.motion.moves[move], frame, channel);
}

#define REACHES(transform, pixels) \
	do { \
		BAKES("--layers", solid(transform)); \
		ASSERT_EQUAL(table.motion.channel_count, 1); \
		ASSERT_NEAR(fabs(played(4, 0)), pixels, 1e-4); \
	} while (0)

/* From the anchor (3, 8), the furthest corner is 17 along and 8 across. */
TEST(a_channel_counts_the_pixels_that_the_furthest_corner_moves)
{
	REACHES("'a': ([3, 8]), 'p': ([5, 1] to [12, 1])", 7);
	REACHES("'a': ([3, 8]), 's': ([100, 100] to [250, 100])", 1.5 * 17);
	REACHES("'a': ([14, 1]), 's': ([100, 100] to [250, 100])", 1.5 * 14);
	REACHES("'a': ([3, 8]), 's': ([100, 100] to [100, 40])", 0.6 * 8);
	REACHES("'a': ([3, 1]), 's': ([100, 100] to [100, 40])", 0.6 * 9);
	REACHES("'a': ([3, 8] to [7, 8]), 's': ([300, 200])", 4 * 3);
	REACHES("'a': ([3, 8] to [3, 5]), 's': ([300, 200]), 'sk': (45)", 3 * (2 + 2));
	REACHES("'a': ([3, 8]), 's': ([300, 200]), 'sk': (45), 'r': (10 to 40)",
	        RADIANS(30) * hypot(3 * 17 + 2 * 8, 2 * 8));
	REACHES("'o': (20 to 60)", 0.6 * 255);
}

TEST(fields_that_change_alike_share_a_channel_that_allows_for_all_their_errors)
{
	REACHES("'p': ([5, 1] to [12, -2])", 7 * sqrt(2));
	REACHES("'p': ([5, 1] to [12, 1]), 's': ([100, 100] to [110, 100])", 7 * 2);
	REACHES("'p': ([5, 1] to [5, 8]), 's': ([100, 100] to [110, 100])", 7 * 2);
	REACHES("'p': ([5, 1] to [12, 3]), 's': ([100, 100] to [110, 100])", 7 * (1 + sqrt(2)));
	BAKES("--layers", solid("'p': ([5, 1] to [12, 1]), 'o': (0 to 60)"));
	ASSERT_EQUAL(table.motion.channel_count, 2);
	ASSERT_NEAR(played(4, 0), 7, 1e-4);
}

TEST(a_field_that_jumps_does_not_share_with_one_that_glides_through_the_same_samples)
{
	BAKES("--layers", solid("'p': {'s': true, 'x': (0: 0 hold; 2: 8), 'y': (1: 0; 2: 4)}"));
	ck_assert(field_jumps("x", 1) && !field_jumps("y", 1));
	BAKES("--layers", solid("'p': (0: [0, 0] hold; 2: [8, 4])"));
	ASSERT_EQUAL(table.motion.channel_count, 1);
}

TEST(a_rig_that_never_moves_has_one_channel_of_zeros)
{
	WARNS("--layers", solid("'p': ([5, 1])"), "0, 0, 0, 0, 0", "nothing changes");
	ASSERT_EQUAL(field_at(0, "x", 0, 2), 5);
}

TEST(a_rig_that_no_float_holds_or_that_is_flattened_is_refused)
{
	REFUSES("--layers", solid("'p': ([3e38, 0] to [4e38, 0])"), "float");
	REFUSES("--layers", animation("{'ty': 1, 'sw': 2, 'sh': 1e39}", ""), "float");
	REFUSES("--layers", animation("{'ty': 1, 'sw': 1e39, 'sh': 2}", ""), "float");
	REFUSES("--layers --scale 0,1", solid("'r': (0 to 4)"), "--scale");
	REFUSES("--layers --scale 1,0", solid("'r': (0 to 4)"), "--scale");
}

TEST(a_layer_with_only_a_width_or_a_height_has_no_size)
{
	BAKES("--layers",
	      animation("{'ty': 1, 'sw': 20, 'ks': {'r': (0 to 4)}}, {'ty': 1, 'sh': 9}", ""));
	for (int i = 0; i < 2; i++) {
		ASSERT_EQUAL(member(layer_in_json(i), "width")->valuedouble, 0);
		ASSERT_EQUAL(member(layer_in_json(i), "height")->valuedouble, 0);
	}
}

TEST(a_flipped_layer_keeps_every_turn_of_a_fast_spin)
{
	static const struct {
		const char *options;
		double first, step;
	} cases[] = {{"--layers -x", 180 - 10, -400},
	             {"--layers -y", -10, -400},
	             {"--layers -x -y", 180 + 10, 400},
	             {"--layers --scale 3 --rotate 5", 15, 400}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		BAKES(cases[i].options, solid("'r': (10 to 1610)"));
		for (size_t n = 0; n <= 4; n++)
			ASSERT_NEAR(field_at(0, "turn", 0, n), cases[i].first + cases[i].step * (double)n,
			            0.01);
	}
}

TEST(an_uneven_scale_makes_the_size_jump_with_the_turn)
{
	const char *scene = solid("'r': (0: 10 hold; 2: 70), 's': ([100, 100] to [180, 100])");
	BAKES("--layers --scale 2,-2", scene);
	ck_assert(field_jumps("turn", 1) && !field_jumps("scale_x", 1));
	BAKES("--layers --scale 2,3", scene);
	ck_assert(field_jumps("turn", 1) && field_jumps("scale_x", 1) && field_jumps("shear", 1) &&
	          field_jumps("scale_y", 1) && !field_jumps("scale_x", 0));
	BAKES("--layers --scale 2,3",
	      solid("'r': (10 to 70), 's': (0: [100, 100] hold; 3: [100, 40])"));
	ck_assert(field_jumps("turn", 2) && !field_jumps("turn", 1));
}

TEST(a_rigs_loop_closes_on_a_whole_turn)
{
	BAKES("--layers --loop wrap", animation("{'ty': 4, 'ks': {'r': (10 to 330)}},"
	                                        "{'ty': 4, 'ks': {'p': ([0, 0] to [300, 0])}}",
	                                        ""));
	ASSERT_NEAR(field_at(1, "turn", 0, 5), 370, 1e-3);
	ASSERT_NEAR(field_at(0, "x", 0, 5), 0, 1e-3);
}

TEST(a_layer_whose_parent_has_no_width_keeps_its_height_and_turn)
{
	BAKES("--layers",
	      animation("{'ty': 4, 'parent': 7, 'ks': {'s': ([30, 70])}},"
	                "{'ty': 3, 'ind': 7, 'ks': {'s': ([400, 200] to [0, 200]), 'r': (25)}}",
	                ""));
	ASSERT_NEAR(field_at(0, "turn", 0, 4), 25, 1e-4);
	ASSERT_NEAR(field_at(0, "scale_y", 0, 4), 1.4, 1e-4);
	ASSERT_NEAR(field_at(0, "shear", 0, 4), 0, 1e-4);
}

TEST(a_layer_that_a_move_lacks_waits_unseen_where_another_move_starts_it)
{
	begin_project(25);
	AEP_COMPOSITION(1, "Idle");
	AEP_LAYER("Body");
	AEP_ROTATION(RAMP(0, 4));
	AEP_COMPOSITION(2, "Attack");
	AEP_LAYER("Sword");
	AEP_POSITION(AEP_KEYS({0, {7, 9}}, {0.4, {50, 60}}));
	AEP_LAYER("Body");
	ck_assert(bake_project("--layers -W --comp Idle --comp Attack"));
	ASSERT_NEAR(field_at(1, "x", 0, 3), 7, 1e-4);
	ASSERT_NEAR(field_at(1, "y", 0, 3), 9, 1e-4);
	ASSERT_NEAR(field_at(1, "y", 1, 4), 60, 1e-4);
	ASSERT_NEAR(field_at(0, "turn", 0, 4), 4, 1e-4);
	HAS(written("c"), "T_MOVE_ATTACK 1");
}

TEST(layers_of_one_name_are_one_only_if_they_show_the_same_thing)
{
	begin_project(25);
	aep_solid(7, "Arm", 30, 10);
	aep_solid(8, "Arm", 40, 10);
	aep_solid(9, "Arm", 30, 20);
	for (unsigned i = 0; i < 4; i++) {
		AEP_COMPOSITION(i + 1, (const char *[]){"A", "B", "C", "D"}[i]);
		AEP_LAYER("Arm", .source = 7 + i % 3);
		AEP_ROTATION(RAMP(0, 4));
	}
	ck_assert(bake_project("--layers --comp A --comp B --comp C --comp D"));
	HAS(written("c"), "T_LAYERS 3");
}

TEST(a_layer_is_chosen_by_the_number_of_any_of_its_tracks)
{
	const char *scene = animation("{'ty': 4, 'nm': 'A'},"
	                              "{'ty': 4, 'nm': '\u8DB3', 'ks': {'r': (0 to 4)}},"
	                              "{'ty': 4, 'nm': 'C'}",
	                              "");
	BAKES("--layers -s 10 -s 18", scene);
	HAS(written("c"), "T_LAYERS 1");
	HAS(written("c"), "T_LAYER_LAYER_1 0");
	REFUSES("--layers -s a:x", scene, "--select");
}

/* A ten-millionth of a scale is two millionths of a pixel at the far corner. */
TEST(stillness_and_likeness_are_judged_in_pixels)
{
	BAKES("--layers", solid("'s': ([100, 100] to [100.00001, 100])"));
	ASSERT_EQUAL(cJSON_GetArraySize(member(layer_in_json(0), "scale_x")), 3);
	BAKES("--layers", solid("'p': ([0, 0] to [4, 0]),"
	                        "'s': (0: [100, 100]; 2: [120.00001, 100]; 4: [140, 100])"));
	ASSERT_EQUAL(table.motion.channel_count, 2);
}
