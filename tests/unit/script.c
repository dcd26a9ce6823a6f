/* What After Effects adds to JavaScript, the host's side of a run, and the limits. */
#include "base/buffer.h"
#include "script_host.h"
#include "test.h"

#include <math.h>
#include <string.h>

static Mock mock;

static void start(void)
{
	mock_close(&mock);
	mock_open(&mock);
}

static void runs(const char *text)
{
	if (!mock_run(&mock, text))
		ck_abort_msg("%.200s fails: %s", text, mock.failure.message);
}

static void gives_all(const char *text, const double *want, size_t count)
{
	runs(text);
	if (mock.result.count != count)
		ck_abort_msg("%s gives %zu numbers, not %zu", text, mock.result.count, count);
	for (size_t i = 0; i < count; i++)
		test_near(mock.result.numbers[i], want[i], 1e-9, text, __FILE__, __LINE__);
}

#define GIVES(text, ...) \
	gives_all(text, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void fails(const char *text, ScriptFault fault, size_t line, const char *words)
{
	if (mock_run(&mock, text))
		ck_abort_msg("%.200s runs", text);
	const ScriptFailure *failure = &mock.failure;
	if (failure->fault != fault || failure->line != line || !strstr(failure->message, words))
		ck_abort_msg("%.200s has fault %d on line %zu: %s", text, failure->fault, failure->line,
		             failure->message);
}

/* Neither catch nor finally may hide it. */
static void refused(const char *text, const char *words)
{
	fails(
	    pool_printf(&mock.pool, "(() => { try { %s } catch (e) {} finally { return 1 } })()", text),
	    SCRIPT_REFUSAL, 1, words);
}

static const char *nested(const char *before, const char *middle, const char *after, size_t times)
{
	Buffer text = {.pool = &mock.pool};
	for (size_t i = 0; i < times; i++)
		buffer_puts(&text, before);
	buffer_puts(&text, middle);
	for (size_t i = 0; i < times; i++)
		buffer_puts(&text, after);
	return buffer_text(&text);
}

TEST(the_result_is_the_last_statement_that_ran)
{
	start();
	GIVES("if (time < 1) 5\relse 7", 5);
	GIVES("if (time > 1) 5 else 7", 7);
	GIVES("if (time > 1) { 5 }; else { 6 }", 6);
	GIVES("a = 0; for (i = 0; i < 4; i++) { a += i * time } a // six times", 4.5);
	GIVES("a = 2\rb = a\r++a\r\n;[a, b]", 3, 2);
	GIVES("function f() { return\r5 } f() === undefined", 1);
	GIVES("\xEF\xBB\xBFx\xC2\xA0=\xE3\x80\x80 4\xE2\x80\xA8x * 2", 8);
	GIVES("var $bm_rt; $bm_rt = 3; 9", 3);
	GIVES("var $bm_rt; 9", 9);
	GIVES("time.toFixed(1)", 0.8);
	GIVES("[1, rotation, true, 4, 5]", 1, 30, 1, 4);
	ck_assert(mock.result.is_array);
	runs("1\n\n'text'");
	ck_assert(mock.result.count == 0 && mock.result.line == 3);
	ck_assert_str_eq(mock.result.what, "text");
	runs("// nothing");
	ck_assert_str_eq(mock.result.what, "undefined");
}

TEST(arrays_add_and_scale)
{
	start();
	GIVES("[1, 2, 3] + [10, 20]", 11, 22, 3);
	GIVES("[1, 2] - [10, 20, 30]", -9, -18, -30);
	GIVES("2 * value / 8 - -position * 10", 55, 52.5);
	GIVES("a = [1, 2]; b = a; a += [5, 7]; [a[1], b[1]]", 9, 2);
	GIVES("$bm_sum($bm_mul(position, 2), $bm_neg($bm_div([3, 9], 3)))", 5, 5);
	GIVES("[sum(7, 2), add(7, 3), sub(7, 2), mul(7, 2)]", 9, 10, 5, 14);
	GIVES("[div(7, 2), mod(7, 2), $bm_sub(7, 3), $bm_mod(7, 4)]", 3.5, 1, 4, 3);
	GIVES("[$bm_isInstanceOfArray(position), $bm_isInstanceOfArray(rotation), $bm_add(1, 2)]", 1, 0,
	      3);
	refused("[1, 2] * [3, 4]", "array");
	refused("1 / [3, 4]", "array");
}

TEST(unknown_rules_are_reported)
{
	start();
	GIVES("value + 5", 105, 50);
	ASSERT_EQUAL(mock.result.doubts, SCRIPT_DOUBT_ARRAY_PLUS_NUMBER);
	GIVES("5 - value", -95, -50);
	GIVES("linear(3, 10, 0, 100, 200)", 130);
	ASSERT_EQUAL(mock.result.doubts, SCRIPT_DOUBT_FALLING_RANGE);
	GIVES("position == [3, 4]", 0);
	ASSERT_EQUAL(mock.result.doubts, SCRIPT_DOUBT_EQUAL_ARRAYS);
	GIVES("value == [100, 4] ? 0 : linear(3, 0, 10, value, value * 2) + [1]", 131, 65);
	ASSERT_EQUAL(mock.result.doubts, 0);
}

TEST(after_effects_functions_follow_their_formulas)
{
	start();
	GIVES("[linear(.25, 8, 24), ease(.25, 0, 64), easeIn(.25, 0, 64), ease_out(.25, 0, 64)]", 12,
	      10, 7, 19);
	GIVES("[linear(-1, 2, 4, 7, 9), linear(5, 2, 4, 7, 9), linear(2, 2, 2, 7, 9), linear(3, 2, 2, "
	      "7, 9)]",
	      7, 9, 7, 9);
	GIVES("linear(rotation, 20, 60, position, [7, 0, 8])", 4, 3, 2);
	GIVES("[clamp(5, 1, 3), clamp(-5, 1, 3), clamp(2, 3, 1), isNaN(clamp(NaN, 1, 3))]", 3, 1, 2, 1);
	GIVES("clamp(value, [0, 60], [80, 90])", 80, 60);
	GIVES("[length(position), length([1, 1, 1], [3, 4, 7]), length(-2), dot([1, 2, 3], [4, -5])]",
	      5, 7, 2, -6);
	GIVES("normalize(position)", 0.6, 0.8);
	GIVES("cross([1, 2, 3], [5, 7, 11])", 1, 4, -3);
	GIVES("[radiansToDegrees(Math.atan2(1, -1)), thisLayer.degreesToRadians(90) / Math.PI]", 135,
	      0.5);
	double x = atan2(-3, 6), y = asin(2.0 / 7), degrees = 45 / atan(1);
	GIVES("lookAt([1, 1, 1], [3, 4, 7])", x * degrees, y * degrees,
	      atan2(-sin(x) * sin(y), cos(x)) * degrees);
	GIVES("rgbToHsl([.2, .4, .8, .7])", 11.0 / 18, 0.6, 0.5, 0.7);
	GIVES("rgbToHsl([.9, .5, .6, 1])", 23.0 / 24, 2.0 / 3, 0.7, 1);
	GIVES("rgbToHsl([.3, .3, .3, 1])", 0, 0, 0.3, 1);
	GIVES("hslToRgb(rgbToHsl([.1, .5, .2, .7]))", 0.1, 0.5, 0.2, 0.7);
	GIVES("hslToRgb([23 / 24, 2 / 3, .7, 1])", 0.9, 0.5, 0.6, 1);
	GIVES("hexToRgb('#FF3300')", 1, 0.2, 0, 1);
	GIVES("hexToRgb('0x3c96')", 0.2, 0.8, 0.6, 0.4);
	fails("hexToRgb('red')", SCRIPT_ERROR, 1, "red");
	fails("linear(value, 1, 2)", SCRIPT_ERROR, 1, "linear");
}

TEST(a_property_stands_for_its_value)
{
	start();
	GIVES("position", 3, 4);
	GIVES("[position[1], position.length, rotation[0], time[0]]", 4, 2, 30, 0.75);
	GIVES("[rotation === 30, rotation > 29, Math.max(rotation, 1), position instanceof Array]", 1,
	      1, 30, 1);
	GIVES("[position, rotation][0].valueAtTime([2, 3])", 15, 20);
	GIVES("var [x, y] = position; switch (rotation) { case 30: x - y }", -1);
	GIVES("n = 1; try { position[1]; n = 2; position[2]; n = 3 } catch (e) {} n", 2);
	GIVES("thisLayer.position = [8, 9]", 8, 9);
	GIVES("value[1] = 7; value", 100, 7);
	mock.properties_read = 0;
	GIVES("p = position; p != null && p !== undefined", 1);
	ASSERT_EQUAL(mock.properties_read, 0);
	refused("position[0] = 1", "property");
}

TEST(names_come_from_the_script_then_the_host_then_the_builtins)
{
	start();
	GIVES("var time = time * 4, length = 2; time + length", 5);
	GIVES("time + length([3, 4])", 5.75);
	GIVES("this_comp.layer('Leg').rotation.value_at_time(2)", 60);
	GIVES("thisComp.layer(thisLayer._name)['index'] + this.parent.index * 10", 21);
	GIVES("[thisComp.layer(1) == thisLayer, thisLayer.parent == thisLayer, !thisLayer]", 1, 0, 0);
	GIVES("function f() { return this.index } f() + Math.random()", 1.375);
	GIVES("chain = 'thisLayer'; while (eval(chain).parent) chain += '.parent'; eval(chain).index",
	      2);
}

TEST(the_hosts_answers_are_kept_until_it_says)
{
	start();
	mock.time = 2.5;
	GIVES("a = time; index = index + 4; posterizeTime(); [a, time, index]", 2.5, 2, 5);
	GIVES("a = value; a[0] = 7; value", 100, 50);
	mock.source = "time";
	GIVES("[time, link(9), time]", 2, 9, 2);
}

TEST(a_script_can_catch_its_own_errors)
{
	start();
	GIVES("try { thisComp.layer('Nobody').rotation } catch (e) { time }", 0.75);
	ck_assert_str_eq(mock.caught, "2: there is no layer Nobody");
	GIVES("try { try { thisComp.layer(7) } finally { 1 } } catch (e) { 2 }", 2);
	ck_assert_str_eq(mock.caught, "2: there is no layer 7");
	GIVES("try { later } catch (e) { later = 4 }", 4);
	ck_assert_str_eq(mock.caught, "");
	fails("1\rthisComp.\r\nlayer('Nobody')", SCRIPT_ERROR, 3, "Nobody");
	fails("function f() {\nreturn later\n}\nf(); later = 1", SCRIPT_ERROR, 2, "later");
	fails("/*\n*/ var f = 3; f()", SCRIPT_ERROR, 2, "f is a number");
	fails("try {\nthrow Error('mine')\n} finally {\n1 }", SCRIPT_ERROR, 2, "mine");
	fails("\neval('\\n\\nnull.x')", SCRIPT_ERROR, 2, "x of something that is null");
	fails("position.valueAtTime('soon')", SCRIPT_ERROR, 1, "text where a number");
}

TEST(what_keybake_lacks_cannot_be_caught)
{
	start();
	refused("sampleImage([1, 1])", "sampleImage");
	refused("new Date()", "Date");
	refused("thisLayer.sourceRectAtTime()", "sourceRectAtTime");
	refused("position.wobble", "wobble");
	refused("'a'.match('a')", "match");
	refused("'a'.replace(/a/g, '')", "regular expressions");
	refused("[].copyWithin(1)", "copyWithin");
	refused("Math.clz32(1)", "Math.clz32");
	refused("(function () {}).prototype.x = 1", "prototype");
	refused("class A {}", "class");
	refused("eval('1 +')", "too early");
	refused("0 / 0 || 1", "NaN");
	refused("position.valueAtTime(0 / 0)", "NaN");
	refused("'😀'[0]", "halves");
	refused("'Ł'.toLowerCase()", "U+0141");
	refused("with (thisLayer) index", "with");
	refused("delete value[0]", "delete");
	refused("thisLayer?.wobble", "wobble");
	refused("var {a, ...rest} = {}", "pattern of an object");
	refused("(255).toString(16)", "base");
	refused("[1, 2].map(Math.abs, this)", "second argument");
}

TEST(a_lack_is_never_taken_for_a_value)
{
	start();
	refused("typeof sourceRectAtTime == 'function' ? 1 : 2", "sourceRectAtTime");
	fails("try { var mask = mask('Mask 1') } catch (e) {}", SCRIPT_REFUSAL, 1, "mask");
	refused("text = text.sourceText", "text");
	refused("({valueOf: () => 3}) < 4", "valueOf");
	refused("'' + {toString: () => 3}", "toString");
	refused("[2, 1].sort((a, b) => a > b)", "sort");
	refused("eval('var hidden = 3')", "eval inside a function");
	GIVES("text = 2; mask = 3; text * mask", 6);
	refused("typeof JSON", "JSON");
	refused("typeof valueOf", "valueOf");
	refused("typeof time_to_timecode", "time_to_timecode");
	refused("typeof zoom", "zoom");
	refused("typeof Property", "Property");
	refused("amp", "amp");
	GIVES("var radius; radius = radius || 3", 3);
}

TEST(only_a_nan_from_text_may_be_tested)
{
	start();
	GIVES("parseInt(thisLayer.name) || 3", 3);
	refused("parseInt(0 / 0) || 3", "NaN");
	refused("({}).none * 2 || 3", "NaN");
	refused("n = parseInt('a') || 3; value[2] * n || 1", "NaN");
	refused("n = value[2] * 2; parseInt('a') + n || 1", "NaN");
}

TEST(a_long_message_ends_with_a_whole_character)
{
	start();
	const char *name = nested("腕", "", "", 80);
	fails(pool_printf(&mock.pool, "thisComp.layer('%s')", name), SCRIPT_ERROR, 1, "no layer");
	ASSERT_EQUAL(strlen(mock.failure.message), strlen("there is no layer ") + 46 * strlen("腕"));
	fails(pool_printf(&mock.pool, "throw 'a%s'", name), SCRIPT_ERROR, 1, "a腕");
	ASSERT_EQUAL(strlen(mock.failure.message), 1 + 52 * strlen("腕"));
}

TEST(bad_syntax_is_refused_with_its_line)
{
	start();
	fails("1;\r2;\rvalue + (\r", SCRIPT_REFUSAL, 3, "too early");
	fails("1\r\na b", SCRIPT_REFUSAL, 2, "this b");
	fails("[1)", SCRIPT_REFUSAL, 1, "this )");
	fails("1 }", SCRIPT_REFUSAL, 1, "this }");
	fails("\n'open\n'", SCRIPT_REFUSAL, 2, "no '");
	fails("1 /* open", SCRIPT_REFUSAL, 1, "comment");
	fails("layer(“Arm”)", SCRIPT_REFUSAL, 1, "U+201C");
	fails("3px", SCRIPT_REFUSAL, 1, "number");
	fails("1 = 2", SCRIPT_REFUSAL, 1, "not a variable");
	fails("a?.b = 2", SCRIPT_REFUSAL, 1, "not a variable");
	fails("++a?.b.c", SCRIPT_REFUSAL, 1, "not a variable");
	fails("new a?.b()", SCRIPT_REFUSAL, 1, "this ?.");
	fails("[a] += 2", SCRIPT_REFUSAL, 1, "not a variable");
	fails("'\\u12'", SCRIPT_REFUSAL, 1, "\\u");
	fails("return 1", SCRIPT_REFUSAL, 1, "return");
	fails("break", SCRIPT_REFUSAL, 1, "break");
}

static bool decides_alike(const char *text, double early, double late)
{
	mock.time = early;
	runs(text);
	uint64_t first = mock.result.decisions;
	mock.time = late;
	runs(text);
	return mock.result.decisions == first;
}

TEST(decisions_differ_only_across_a_step)
{
	static const char *const stepping_at_one[] = {"time < 1",
	                                              "Math.floor(time)",
	                                              "Math.ceil(time)",
	                                              "Math.trunc(time)",
	                                              "Math.round(time - .5)",
	                                              "Math.sign(time - 1)",
	                                              "time % 1",
	                                              "mod(-time, 1)",
	                                              "time | 0",
	                                              "~~time",
	                                              "parseInt(time)",
	                                              "(time - .5).toFixed()",
	                                              "[4, 5].slice(time).length",
	                                              "Math.atan(3 / (time - 1))",
	                                              "(time - 1) / Math.abs(time - 1)",
	                                              "Math.atan2(time - 1, -1)",
	                                              "linear(time, 1, 1, 0, 5)",
	                                              "Math.max(time - 1, 0) ? 1 : 2"};
	start();
	for (size_t i = 0; i < COUNT_OF(stepping_at_one); i++) {
		ck_assert_msg(decides_alike(stepping_at_one[i], 0.6, 0.9), "%s", stepping_at_one[i]);
		ck_assert_msg(!decides_alike(stepping_at_one[i], 0.9, 1.1), "%s", stepping_at_one[i]);
	}
	ck_assert(decides_alike("Math.abs(time - 1) + clamp(time, 0, 1) + ease(time - 1, 1, 2) / time",
	                        0.5, 3));
}

TEST(runs_nest_and_keep_their_own_variables)
{
	start();
	mock.source = "mine = [time]; time > 0 ? link(time - 1) + mine[0] : 0";
	GIVES("link(80)", 3240);
	mock.source = "typeof outer == 'undefined' ? outer = 2 : 0";
	GIVES("outer = 7; link(0) * 10 + outer", 27);
	mock.source = "link(time)";
	fails("try { link(0) } catch (e) {}", SCRIPT_LIMIT, 1, "limit on depth");
	ck_assert(script_parse(mock.machine, "1", &mock.failure) ==
	          script_parse(mock.machine, "1", &mock.failure));
}

TEST(endless_scripts_reach_a_limit)
{
	static const struct {
		const char *text, *words;
	} cases[] = {
	    {"while (true) {}", "steps"},
	    {"do ; while (1)", "steps"},
	    {"f = n => n && f(n - 1) + f(n - 1); f(60)", "limit"},
	    {"for (;;) try { for (;;); } catch (e) {} finally { continue }", "steps"},
	    {"s = 'a'.repeat(1e5); s.indexOf(s.slice(5e4) + 'b')", "steps"},
	    {"a = [1]; for (i = 0; i < 60; i++) a = [a, a]; a.join()", "limit"},
	    {"var s = 'ab'; for (;;) s += s", "limit"},
	    {"new Array(1e9)", "memory"},
	    {"a = []; a[1e300] = 1", "memory"},
	    {"Array(1e4).join('x'.repeat(1e4))", "memory"},
	    {"function f() { return f() } f()", "depth"},
	    {"function f() { try { f() } finally { f() } } f()", "depth"},
	    {"function f() { [1, 2].sort(f) } f()", "depth"},
	    {"s = 'eval(s)'; eval(s)", "depth"},
	    {"a = []; a[0] = a; a * 2", "depth"},
	    {"a = []; a[0] = a; '' + a", "depth"},
	    {"e = Error(); e.message = e; '' + e", "depth"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		start();
		fails(cases[i].text, SCRIPT_LIMIT, 1, cases[i].words);
		ck_assert(strstr(mock.failure.message, "limit"));
	}
	GIVES("function f(n) { return n ? n + f(n - 1) : 0 } f(200)", 20100);
}

TEST(many_long_scripts_reach_the_limit_on_code)
{
	start();
	const char *sums = nested("1+1;", "", "", 50000);
	int count = 0;
	while (count < 100 && mock_run(&mock, pool_printf(&mock.pool, "%s%d", sums, count)))
		count++;
	ck_assert_int_gt(count, 1);
	ck_assert_msg(strstr(mock.failure.message, "of code"), "%s", mock.failure.message);
}

TEST(deep_syntax_reaches_a_limit)
{
	static const char *const openings[] = {"(",   "[",    "{",   "- ",           "a=",
	                                       "x=>", "1?1:", "`${", "f(",           "if(1)",
	                                       "1+",  "({a:", "1**", "function f(){"};
	start();
	for (size_t i = 0; i < COUNT_OF(openings); i++)
		fails(nested(openings[i], "1", "", 10000), SCRIPT_LIMIT, 1, "depth");
	fails(nested("(", "1", "", 100000), SCRIPT_LIMIT, 1, "depth");
	fails(nested("", "value", "[0]", 10000), SCRIPT_LIMIT, 1, "depth");
	fails(nested(" ", "1", "", SCRIPT_MAX_SOURCE_BYTES), SCRIPT_LIMIT, 1, "text");
	GIVES(nested("(", "7", ")", 100), 7);
}

/* A failed search is charged for its worst case, so this takes 2,000,000 steps quickly. */
#define COSTLY "'ab'.repeat(2000).indexOf('a'.repeat(8000))"

TEST(a_run_counts_only_its_own_work)
{
	start();
	mock.source = "new Array(5e5).length + " COSTLY;
	GIVES("n = 0; for (i = 0; i < 12; i++) n += link(i); spend(1e8); n", 12 * (5e5 - 1));
	fails("for (i = 0; i < 12; i++) " COSTLY, SCRIPT_LIMIT, 1, "steps");
	mock.source = "s = 'a'.repeat(1e3).repeat(4e4); time && link(time - 1)";
	GIVES("link(2)", 0);
	fails("link(9)", SCRIPT_SPENT, 1, "memory");
}

TEST(all_runs_share_a_budget)
{
	start();
	runs(pool_printf(&mock.pool, "spend(%d * 1e6 - 3e6)", SCRIPT_MAX_ALL_MILLION_STEPS));
	GIVES(COSTLY, -1);
	GIVES(COSTLY, -1);
	fails("try { 1 } catch (e) {}", SCRIPT_SPENT, 1, "together");
}

TEST(many_endless_scripts_spend_the_budget)
{
	start();
	for (int i = 0; i < 15; i++)
		fails(i % 2 ? "for (;;) " COSTLY : "new Array(1e9)", SCRIPT_LIMIT, 1, "it passes");
	GIVES("spend(1e9); 1", 1);
	fails("spend(3e7); new Array(1e9)", SCRIPT_LIMIT, 1, "it passes");
	GIVES("1", 1);
	fails("spend(1e6); new Array(1e9)", SCRIPT_LIMIT, 1, "it passes");
	fails("1", SCRIPT_SPENT, 1, "never end");
}

TEST(a_run_gives_its_memory_back)
{
	start();
	for (int i = 0; i < 12; i++)
		GIVES("new Array(2e5).length", 2e5);
}
