/* A track that an expression drives is a track like any other, or else it is refused well. */
#include "base/buffer.h"
#include "made_up.h"
#include "model/limits.h"

#include <math.h>

#define UNDER(name, property, keys, expression) \
	"{'nm': '" name "', 'ks': {'" property "': {'k': " keys ", 'x': '" expression "'}}}"
#define SPINS(expression) animation(UNDER("Ball", "r", "0", expression), "")
#define RISES "'p': ([0, 0] to [0, 4])"

TEST(it_works_with_another_rate_and_on_screen)
{
	GIVES("-r 5", SPINS("time * time * 100"), "0, 4, 16");
	GIVES("-s kid/world~position",
	      animation("{'nm': 'Kid', 'parent': 1, 'ks': {'p': ([2, 0])}},"
	                "{'ind': 1, 'ks': {'r': {'k': 0, 'x': 'timeToFrames() * 90'}}}",
	                ""),
	      "2 0, 0 2, -2 0, 0 -2, 2 0");
}

TEST(the_range_of_keys_covers_the_keys_that_it_reads)
{
	GIVES("-s ball/rotation --range keys",
	      animation(UNDER("Ball", "r", "0",
	                      "thisComp.layer(2).rotation * 2") ", {'ks': {'r': (2: 1; 7: 6)}}",
	                ""),
	      "2, 4, 6, 8, 10, 12");
}

TEST(it_is_still_if_it_reads_nothing_that_moves)
{
	static const struct {
		const char *expression;
		bool is_still;
	} cases[] = {{"thisComp.numLayers + index", true},
	             {"position.valueAtTime(0.2)[1] + position.key(2).time", true},
	             {"posterizeTime(0); position[1] + time + wiggle(1, 1)", true},
	             {"seedRandom(1, true); random()", true},
	             {"position[1]", false},
	             {"position.valueAtTime(time / 2)[1]", false},
	             {"time > 0.3 ? 1 : 0", false},
	             {"random()", false}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		Pool pool = {0};
		const char *layer = pool_printf(&pool, "{'ks': {" RISES ", 'r': {'k': 0, 'x': '%s'}}}",
		                                cases[i].expression);
		ck_assert(READ("", animation(layer, "")));
		const Track *rotation = sources.items[0]->layers[0]->tracks[TRANSFORM_ROTATION];
		ck_assert_msg(track_is_still(evaluator_new(&pool, EXPRESSIONS_RUN), rotation) ==
		                  cases[i].is_still,
		              "%s", cases[i].expression);
		pool_release(&pool);
	}
}

TEST(the_default_takes_what_an_expression_moves_on_the_layer_that_has_keys)
{
	GIVES("", BALL(RISES ", 'r': {'k': 0, 'x': 'position[1] * 2'}"),
	      "0 0 0, 0 1 2, 0 2 4, 0 3 6, 0 4 8");
	GIVES("", BALL(RISES ", 'r': {'k': 0, 'x': 'index * 2'}"), "0 0, 0 1, 0 2, 0 3, 0 4");
	GIVES("", BALL(RISES ", 'r': {'k': 0, 'x': 'time * 90'}"),
	      "0 0 0, 0 1 9, 0 2 18, 0 3 27, 0 4 36");
	REFUSES("", animation("{'ks': {" RISES "}}," UNDER("Fan", "r", "0", "time * time"), ""),
	        "2 layers are animated");
}

TEST(the_default_does_not_drop_a_refused_expression)
{
	const char *input = BALL(RISES ", 'r': {'k': 0, 'x': 'Date()'}");
	REFUSES("--force", input, "the Rotation of layer 'Ball' cannot run");
	NOTES("--ignore-expressions=refused", input, "0 0, 0 1, 0 2, 0 3, 0 4", "does not have Date");
	GIVES("--ignore-expressions", input, "0 0, 0 1, 0 2, 0 3, 0 4");
}

TEST(a_z_that_only_an_expression_moves_is_kept)
{
	GIVES("-s position:xyz",
	      animation("{'ks': {'rx': (0), 'p': {'k': [1, 2, 3], 'x': 'value + [0, 0, time * 10]'}}}",
	                ""),
	      "1 2 3, 1 2 4, 1 2 5, 1 2 6, 1 2 7");
}

TEST(a_refusal_gives_the_layer_the_property_the_line_the_name_and_two_ways_out)
{
	static const char *const parts[] = {"the Rotation of layer 'Ball'", "line 3", "sampleImage",
	                                    "Convert Expression to Keyframes",
	                                    "--ignore-expressions=refused"};
	for (size_t i = 0; i < COUNT_OF(parts); i++)
		REFUSES("-s rotation", SPINS("1;\\r2;\\r\\nsampleImage([0, 0])[0]"), parts[i]);
}

TEST(the_one_to_blame_is_named_and_not_its_followers)
{
	const char *input =
	    animation(UNDER("Ball", "r", "0", "thisComp.layer(2).rotation + time * 10") "," UNDER(
	                  "Bad", "r", "5", "Date()"),
	              "");
	REFUSES("-s ball/rotation", input, "the Rotation of layer 'Bad' cannot run");
	NOTES("-s ball/rotation --ignore-expressions=refused", input, "5, 6, 7, 8, 9",
	      "keys stand in for the expression on the Rotation of layer 'Bad'");
}

TEST(keys_stand_in_on_every_frame_for_an_expression_that_fails_on_one)
{
	const char *input = BALL("'r': {'x': 'time > 0.25 ? Date() : 50',"
	                         "      'k': [{'t': 0, 's': 0}, {'t': 4, 's': 4}]}");
	REFUSES("", input, "does not have Date");
	NOTES("--ignore-expressions=refused", input, "0, 1, 2, 3, 4", "keys stand in");
}

TEST(a_circle_of_links_is_refused_even_inside_try)
{
	REFUSES("-s ball/rotation",
	        animation(UNDER("Ball", "r", "0", "thisComp.layer(2).rotation") "," UNDER(
	                      "Echo", "r", "0", "try { thisComp.layer(1).rotation } catch (e) { 1 }"),
	                  ""),
	        "in a circle");
}

#define AIMS_AT(other) \
	"var d = thisComp.layer(" other \
	").toComp([3, 0]) - position; radiansToDegrees(Math.atan2(d[1], d[0]))"

TEST(a_circle_with_no_single_answer_is_refused_in_any_order)
{
	const char *pair = animation(
	    "{'nm': 'A', 'ks': {'p': ([0, 0] to [0, 4]), 'r': {'k': 0, 'x': '" AIMS_AT(
	        "2") "'}}},"
	             "{'nm': 'B', 'ks': {'p': ([9, 2]), 'r': {'k': 7, 'x': '" AIMS_AT("1") "'}}}",
	    "");
	REFUSES("-s b/rotation", pair, "in a circle");
	REFUSES("-s a/rotation -s b/rotation", pair, "in a circle");
	NOTES("--ignore-expressions=refused -s a/rotation -s b/rotation -s a/position:y --range 3:",
	      pair, "0 7 3, 0 7 4", "the Rotation of layer 'A' and the Rotation of layer 'B'");
}

/* Each layer but the first has this expression on its Rotation. */
static const char *chain(Pool *pool, int count, const char *expression)
{
	Buffer text = {.pool = pool};
	buffer_puts(&text, "{\"fr\": 10, \"ip\": 0, \"op\": 4, \"layers\": [{\"ks\": {\"r\": {\"k\": "
	                   "[{\"t\": -1000, \"s\": -1000}, {\"t\": 4, \"s\": 4}]}}}");
	for (int i = 1; i < count; i++)
		buffer_printf(&text, ", {\"nm\": \"%s\", \"ks\": {\"r\": {\"k\": 0, \"x\": \"%s\"}}}",
		              i + 1 < count ? "Link" : "Last", expression);
	buffer_puts(&text, "]}");
	return buffer_text(&text);
}

/* Without kept results this would take 2^64 runs. Each link lags half a frame more. */
TEST(a_chain_in_which_each_link_reads_the_last_twice_finishes)
{
	Pool pool = {0};
	GIVES("-s last/rotation",
	      chain(&pool, 65,
	            "var r = thisComp.layer(index - 1).rotation; (r + r.valueAtTime(time - 0.1)) / 2"),
	      "-32, -31, -30, -29, -28");
	pool_release(&pool);
}

/* Three families, each a line of `size` parents. The eldest of each turns by where the youngest of
 * the next one is. */
static const char *families(Pool *pool, int size)
{
	Buffer text = {.pool = pool};
	buffer_puts(&text, "{\"fr\": 10, \"ip\": 0, \"op\": 4, \"layers\": [");
	for (int i = 1; i <= 3 * size; i++) {
		buffer_printf(&text, "{\"nm\": \"L%d\", \"ind\": %d, ", i, i);
		if (i % size != 1)
			buffer_printf(&text, "\"parent\": %d, \"ks\": {}},", i - 1);
		else if (i > 2 * size)
			buffer_puts(&text, "\"ks\": {\"r\": {\"k\": 0, \"x\": \"0\"}}},");
		else
			buffer_printf(&text,
			              "\"ks\": {\"r\": {\"k\": 0, \"x\": "
			              "\"thisComp.layer(%d).toComp([1, 0])[1] + (index == 1) * time * 10\"}}},",
			              i + 2 * size - 1);
	}
	buffer_puts(&text, "{\"ks\": {}}]}");
	return buffer_text(&text);
}

TEST(links_and_parents_may_nest_deeper_than_the_stack)
{
	Pool pool = {0};
	GIVES("-s l1/rotation", families(&pool, 250), "0, 1, 2, 3, 4");
	const char *links = chain(&pool, 1001, "thisComp.layer(index - 1).rotation + 1");
	GIVES("-s last/rotation", links, "1000, 1001, 1002, 1003, 1004");
	GIVES("-s last/rotation -s link~#500/rotation --range 3:", links, "1003 503, 1004 504");
	pool_release(&pool);
}

/* Between frames, the first link fails. That is no refusal, and it is not tried for ever. */
TEST(a_long_chain_may_fail_between_frames)
{
	Pool pool = {0};
	GIVES("-s last/rotation",
	      chain(&pool, 101,
	            "var f = timeToFrames(); index > 2 ? thisComp.layer(index - 1).rotation"
	            " : Math.abs(time * 10 - f) < 1e-6 ? f : Date()"),
	      "0, 1, 2, 3, 4");
	pool_release(&pool);
}

TEST(links_and_means_that_never_end_meet_a_limit)
{
	REFUSES(
	    "-s ball/rotation",
	    animation(
	        UNDER("Ball", "r", "0", "thisComp.layer(2).rotation.valueAtTime(time - 1)") "," UNDER(
	            "Echo", "r", "0", "thisComp.layer(1).rotation.valueAtTime(time - 1)"),
	        ""),
	    "nest deeper than the limit");
	REFUSES("", SPINS("smooth(1, 1e12)"), "steps, and may never end");
}

/* Two bones, 5 and 5 long, reach for a goal 6 away: each is acos(3/5) off the line to it. */
TEST(bones_may_measure_each_other_to_reach_a_goal)
{
#define MEASURE \
	"var at = n => thisComp.layer(n).toWorld(thisComp.layer(n).anchorPoint);" \
	"var bend = radiansToDegrees(Math.acos(length(at(1), at(4)) / 2 / length(at(2), at(3))));"
	GIVES("-s hand/world~position",
	      animation("{'ind': 1, 'ks': {'r': {'k': 0, 'x': '" MEASURE "-bend'}}},"
	                "{'ind': 2, 'parent': 1,"
	                " 'ks': {'p': ([5, 0]), 'r': {'k': 0, 'x': '" MEASURE "2 * bend'}}},"
	                "{'ind': 3, 'parent': 2, 'nm': 'Hand', 'ks': {'p': ([5, 0])}},"
	                "{'ind': 4, 'ks': {'p': ([2, 0] to [6, 0])}}",
	                ""),
	      "2 0, 3 0, 4 0, 5 0, 6 0");
}

static const char *shaken(const char *layers)
{
	ck_assert_msg(BAKE("-W -s ball/rotation", animation(layers, "")), "%s", messages());
	ck_assert_ptr_nonnull(strstr(messages(), "has other random numbers"));
	return played_text();
}

TEST(random_numbers_depend_on_the_layer_and_the_seed_but_not_on_its_neighbours)
{
	Pool pool = {0};
	const char *alone = pool_printf(&pool, "%s", shaken(UNDER("Ball", "r", "0", "wiggle(3, 9)")));
	ck_assert_str_eq(
	    shaken(UNDER("New", "r", "0", "wiggle(3, 9)") "," UNDER("Ball", "r", "0", "wiggle(3, 9)")),
	    alone);
	ck_assert_str_ne(shaken(UNDER("Ball", "r", "0", "seedRandom(1); wiggle(3, 9)")), alone);
	ck_assert_str_ne(shaken(UNDER("Ball", "r", "0", "thisComp.layer(2).rotation") "," UNDER(
	                     "New", "r", "0", "wiggle(3, 9)")),
	                 alone);
	pool_release(&pool);
}

/* The share of 2,001 frames on which the expression is within these bounds. */
static double share_within(const char *input, double low, double high)
{
	ck_assert_msg(BAKE("--range 0:2000", input), "%s", messages());
	double count = 0;
	for (size_t n = 0; n <= played_steps(); n++)
		count += played(n, 0) >= low && played(n, 0) <= high;
	return count / 2001;
}

TEST(random_numbers_fill_their_range)
{
	ck_assert_double_eq(share_within(SPINS("random(3, 7)"), 3, 7), 1);
	ck_assert_double_eq_tol(share_within(SPINS("random(3, 7)"), 3, 4), 0.25, 0.03);
	ck_assert_double_eq_tol(share_within(SPINS("random([1, 8])[1]"), 6, 8), 0.25, 0.03);
	ck_assert_double_eq_tol(share_within(SPINS("gaussRandom(3, 7)"), 3, 7), 0.9, 0.03);
	ck_assert_double_eq(share_within(SPINS("noise(time)"), -1, 1), 1);
	ck_assert_double_eq_tol(share_within(SPINS("wiggle(4, 2) + 50"), 48, 50), 0.5, 0.06);
}

#define SINKS "'p': {'x': '[1, 2]', 'k': [{'t': 0, 's': [0, 0, 0]}, {'t': 4, 's': [0, 0, 40]}]}"

TEST(a_z_that_an_expression_leaves_out_follows_its_keys)
{
	const char *samples = "1 2 0, 1 2 10, 1 2 20, 1 2 30, 1 2 40";
	GIVES("-s position:xyz", BALL(SINKS), samples);
	NOTES("-s position:xyz", BALL("'rx': (0), " SINKS), samples, "gives no z");
}

TEST(an_alpha_that_an_expression_leaves_out_follows_its_keys)
{
	begin_ball();
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	aep_group("Vector Graphic - Fill", "Paint");
	AEP_PROPERTY("Vector Fill Color", 4, AEP_COLOUR, .expression = "[1, 0, 0]",
	             AEP_KEYS({0, {0, 9, 9, 9}}, {0.4, {200, 9, 9, 9}}));
	PROJECT_GIVES("-s paint/color:ar", "0 255, 50 255, 100 255, 150 255, 200 255");
}

TEST(an_expression_counts_a_shape_that_is_not_read_and_nothing_else)
{
	begin_ball();
	AEP_ROTATION(.expression = "content('Paint').propertyIndex * 10 + time * 10");
	aep_end_group();
	aep_group("Root Vectors Group", NULL);
	AEP_PROPERTY("Vector Made Up Switch", .value = {1});
	aep_group("Vector Made Up Filter", "Novel");
	aep_end_group();
	aep_group("Vector Graphic - Fill", "Paint");
	PROJECT_GIVES("-s ball/rotation", "20, 21, 22, 23, 24");
}

#define SLIDES(expression) \
	BALL("'p': {'x': '" expression "', 'k': [{'t': 0, 's': [0, 0]}, {'t': 4, 's': [4, 8]}]}")

TEST(held_keys_reach_an_expression_through_its_own_layers_space)
{
	GIVES("-s position", SLIDES("toComp([10, 0])"), "10 0, 11 2, 12 4, 13 6, 14 8");
	GIVES("-s position --hold position", SLIDES("toComp([10, 0])"), "10 0, 10 0, 10 0, 10 0, 14 8");
}

TEST(a_doubt_is_told_though_the_search_for_keys_met_it_first)
{
	NOTES("-s position --range keys", SLIDES("time > 0.15 ? value + 1 : value"),
	      "0 0, 1 2, 3 4, 4 6, 5 8", "adds a number to an array");
}

TEST(the_default_names_any_transform_that_moves_another_layer)
{
	NOTES("", animation("{'ks': {" RISES "}}, {'nm': 'Card', 'ks': {'ry': (0 to 90)}}", ""),
	      "0 0, 0 1, 0 2, 0 3, 0 4", "the Y Rotation in 'Card'");
	NOTES("", animation("{'ks': {" RISES "}}," UNDER("Flag", "sk", "0", "time * time"), ""),
	      "0 0, 0 1, 0 2, 0 3, 0 4", "the Skew in 'Flag'");
}

TEST(the_default_names_an_expression_that_reads_a_damaged_property)
{
	REFUSES("",
	        animation("{'nm': 'Ball', 'ks': {" RISES ", 'r': {'k': 0, 'x': 'effect(1)(1) + time'}},"
	                  " 'ef': [{'ef': [{'ty': 0, 'v': {'k': [{'t': 0, 's': ['x']}, {'t': 3}]}}]}]}",
	                  ""),
	        "Value of layer 'Ball' is damaged");
}

TEST(a_layers_name_judges_a_refused_expression_by_its_keys_and_says_so)
{
	NOTES("-s ball --ignore-expressions=refused",
	      BALL(RISES ", 'r': {'x': 'time > 0.25 ? Date() : 0',"
	                 " 'k': [{'t': 0, 's': 0}, {'t': 2, 's': 6}, {'t': 3, 's': 0}]}"),
	      "0 0 0, 0 1 3, 0 2 6, 0 3 0, 0 4 0", "keys stand in");
	NOTES("-s ball --ignore-expressions=refused", BALL(RISES ", 'r': {'k': 0, 'x': 'Date()'}"),
	      "0 0, 0 1, 0 2, 0 3, 0 4", "keys stand in");
}
