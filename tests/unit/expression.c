#include "made_up.h"
#include "read/clipboard/idiom.h"

/* Rotation goes 0, 4, 6 over the frames 0 to 2. */
#define ROTATION_UNDER(expression) \
	BALL("'r':{'x':'" expression "','k':[{'t':0,'s':0},{'t':1,'s':4},{'t':2,'s':6}]}")
#define GIVES_TO_6(expression, samples) GIVES("--range 0:6", ROTATION_UNDER(expression), samples)
#define GIVES_FROM_MINUS_3(expression, samples) \
	GIVES("--range=-3:2", ROTATION_UNDER(expression), samples)

TEST(each_kind_of_loop_out)
{
	GIVES_TO_6("loopOut()", "0, 4, 6, 4, 0, 4, 0");
	GIVES_TO_6("loopOut(`pingpong`)", "0, 4, 6, 4, 0, 4, 6");
	GIVES_TO_6("loopOut(`offset`)", "0, 4, 6, 10, 12, 16, 18");
	GIVES_TO_6("loopOut(`continue`)", "0, 4, 6, 8, 10, 12, 14");
	GIVES_TO_6("loopOut(type = `pingpong`, numKeyframes = 1)", "0, 4, 6, 4, 6, 4, 6");
}

TEST(each_kind_of_loop_in)
{
	GIVES_FROM_MINUS_3("loopIn(`pingpong`)", "4, 6, 4, 0, 4, 6");
	GIVES_FROM_MINUS_3("loopIn(`offset`)", "-8, -6, -2, 0, 4, 6");
	GIVES_FROM_MINUS_3("loopIn(`continue`)", "-12, -8, -4, 0, 4, 6");
	GIVES_FROM_MINUS_3("loopIn(`pingpong`, 1)", "4, 0, 4, 0, 4, 6");
}

TEST(a_loop_may_last_some_seconds_or_stand_in_a_formula)
{
	GIVES_TO_6("loopOutDuration(`pingpong`, 0.1)", "0, 4, 6, 4, 6, 4, 6");
	GIVES_FROM_MINUS_3("loopInDuration(`offset`, 0.1)", "-12, -8, -4, 0, 4, 6");
	GIVES_TO_6("loopOut(`offset`) * 2 + 1", "1, 9, 13, 21, 25, 33, 37");
	GIVES("--range=-2:4", ROTATION_UNDER("loopIn(`offset`) + loopOut(`offset`) - value"),
	      "-6, -2, 0, 4, 6, 10, 12");
	REFUSES("", ROTATION_UNDER("loopOut(`cycles`)"), "'cycles' is no type of loop");
}

TEST(time_counts_seconds_bare_or_as_bodymovin_writes_it)
{
	GIVES("", ROTATION_UNDER("time * -30"), "0, -3, -6, -9, -12");
	GIVES("", ROTATION_UNDER("value + time * 10;"), "0, 5, 8, 9, 10");
	GIVES("", ROTATION_UNDER("var $bm_rt;\\n$bm_rt = $bm_sum(value, $bm_mul(time, 10));"),
	      "0, 5, 8, 9, 10");
	GIVES("", BALL("'r':{'k':7,'x':'time*10 // spin'}"), "0, 1, 2, 3, 4");
	GIVES("", ROTATION_UNDER("transform.rotation=value"), "0, 4, 6, 6, 6");
}

TEST(an_idiom_is_known_only_by_its_whole_text)
{
	static const char *const others[] = {
	    "loopOut() + 1",     "loopOutDuration()",     "time * 2 * 3", "value; wiggle(1, 2)",
	    "loopOut('cycles')", "loopOut('cycle', 010)", "value + 1",    "timeRemap",
	    "value == time",     "loopOut('cycle', 1.5)", "time * x",     "loopOut('cycle\")"};
	for (size_t i = 0; i < COUNT_OF(others); i++)
		ck_assert_msg(idiom_of(others[i]).form == IDIOM_UNKNOWN, "%s", others[i]);
}

TEST(ignoring_expressions_gives_the_keys_alone)
{
	GIVES("--ignore-expressions", ROTATION_UNDER("loopOut()"), "0, 4, 6, 6, 6");
}

TEST(a_project_runs_only_an_expression_that_is_switched_on)
{
	for (int off = 0; off < 2; off++) {
		begin_ball();
		AEP_ROTATION(AEP_KEYS({0, {0}}, {0.2, {2}}), .expression = "loopOut('offset')",
		             .expression_is_off = off);
		PROJECT_GIVES("", off ? "0, 1, 2, 2, 2" : "0, 1, 2, 3, 4");
	}
}

#define CLIPBOARD_UNDER(rows, expression) \
	TOP ROTATION rows "\nExpression Data\n" expression "\nEnd of Expression Data\n" END

TEST(clipboard_text_loops_only_over_sparse_keys)
{
	ck_assert(BAKE("--range 0:4", CLIPBOARD_UNDER("\t0\t0\n\t2\t2\n", "loopOut(\"offset\")")));
	ck_assert_str_eq(played_text(), "0, 1, 2, 3, 4");
	NOTES("", CLIPBOARD_UNDER("\t0\t0\n\t1\t2\n\t2\t3\n", "time * 90"), "0, 2, 3", "expression");
	GIVES("", CLIPBOARD_UNDER("\t0\t0\n\t1\t2\n\t2\t3\n", "value"), "0, 2, 3");
	WARNS("--force", CLIPBOARD_UNDER("\t0\t0\n\t2\t2\n", "time * 90"), "0, 1, 2", "expression");
}
