/* The few expressions that are recognised in clipboard text, and the near misses that are not. */
#include "said.h"

static bool is_recognised(const char *expression)
{
	char text[400];
	snprintf(text, sizeof text,
	         TOP ROTATION
	         "\t0\t0\n\t2\t2\n\t4\t8\n\nExpression Data\n%s\nEnd of Expression Data\n" END,
	         expression);
	BAKES("--force --ease linear --range 4:6", text);
	return !strstr(messages(), "expression");
}

TEST(comments_assignments_and_named_arguments_change_nothing)
{
	static const struct {
		const char *expression, *samples;
	} cases[] = {
	    {"/* a */ loopOut /**/ ('offset') // b", "8, 9, 10"},
	    {"// a\nloopOut(\"offset\", 1);;", "8, 11, 14"},
	    {"loopOut(type = 'pingpong', numKeyframes = 0)", "8, 5, 2"},
	    {"r = my_2.x = loopOut('offset')", "8, 9, 10"},
	    {"thisProperty", "8, 8, 8"},
	    {"thisProperty.value", "8, 8, 8"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		ck_assert_msg(is_recognised(cases[i].expression), "%s", cases[i].expression);
		ck_assert_str_eq(played_text(), cases[i].samples);
	}
}

TEST(a_near_miss_is_not_taken_for_a_loop)
{
	static const char *const others[] = {"loopOut",
	                                     "loopOut(",
	                                     "loopOut('offset'",
	                                     "loopOut(offset)",
	                                     "loopOut(type 'offset')",
	                                     "loopOut('offset',)",
	                                     "loopOut('offset', numKeyframes 1)",
	                                     "loopOut('offset', -1)",
	                                     "loopOut('offset', +1)",
	                                     "loopOut('offset', --1)",
	                                     "loopOut('offset', 01)",
	                                     "loopOut('offset', 2e9)",
	                                     "loopOut2()",
	                                     "/* loopOut()",
	                                     "2a = loopOut()",
	                                     "= loopOut()",
	                                     "a == loopOut()",
	                                     "var; loopOut()",
	                                     "var $bm_rt loopOut()",
	                                     "$bm_rt; loopOut()",
	                                     "thisProperty.",
	                                     "thisProperty value"};
	for (size_t i = 0; i < COUNT_OF(others); i++)
		ck_assert_msg(!is_recognised(others[i]), "%s", others[i]);
}
