/* The Math object. */
#include "script/builtin.h"

#include "script/maths.h"

#include <math.h>

enum { FORMULA_STEPS = 8, HUGE_ANGLE_STEPS = 400 };

static ScriptValue call_formula(const ScriptCall *call)
{
	double x = argument_number(call, 0);
	run_charge(call->run, fabs(x) > 0x1p50 ? HUGE_ANGLE_STEPS : FORMULA_STEPS);
	return script_number(call->callee.builtin->formula(x));
}

static ScriptValue call_rounding(const ScriptCall *call)
{
	return script_number(decide_number(call->run, call_formula(call).number));
}

static ScriptValue call_pow(const ScriptCall *call)
{
	double x = argument_number(call, 0);
	return script_number(apply_to_numbers(call->run, OP_POWER, x, argument_number(call, 1)));
}

/* The angle steps by a whole turn where y changes sign on the left, and by less where the point
 * reaches or passes the origin. */
static ScriptValue call_atan2(const ScriptCall *call)
{
	double y = argument_number(call, 0), x = argument_number(call, 1);
	run_charge(call->run, FORMULA_STEPS);
	if (decide_number(call->run, maths_sign(y)) == 0)
		decide(call->run, x < 0);
	return script_number(maths_atan2(y, x));
}

static ScriptValue call_hypot(const ScriptCall *call)
{
	double size = 0;
	run_charge(call->run, call->count);
	for (size_t i = 0; i < call->count; i++)
		size = maths_hypot(size, argument_number(call, i));
	return script_number(size);
}

/* The variant is 1 for max and -1 for min. */
static ScriptValue call_extreme(const ScriptCall *call)
{
	double direction = variant_of(call), best = -direction * INFINITY;
	run_charge(call->run, call->count);
	for (size_t i = 0; i < call->count; i++) {
		double number = argument_number(call, i);
		bool is_further_zero = number == best && copysign(1, number) == direction;
		if (isnan(number) || direction * number > direction * best || is_further_zero)
			best = number;
	}
	return script_number(best);
}

static ScriptValue call_random(const ScriptCall *call)
{
	return script_number(call->run->machine->host->random(call->run));
}

const ScriptBuiltin math_builtins[] = {
    {OF_GLOBAL, "Math", .members = OF_MATH},
    {OF_MATH, "E", .constant = 2.718281828459045},
    {OF_MATH, "LN10", .constant = 2.302585092994046},
    {OF_MATH, "LN2", .constant = 0.6931471805599453},
    {OF_MATH, "LOG10E", .constant = 0.4342944819032518},
    {OF_MATH, "LOG2E", .constant = 1.4426950408889634},
    {OF_MATH, "PI", .constant = MATHS_PI},
    {OF_MATH, "SQRT1_2", .constant = 0.7071067811865476},
    {OF_MATH, "SQRT2", .constant = 1.4142135623730951},
    {OF_MATH, "abs", call_formula, .formula = fabs},
    {OF_MATH, "acos", call_formula, .formula = maths_acos},
    {OF_MATH, "asin", call_formula, .formula = maths_asin},
    {OF_MATH, "atan", call_formula, .formula = maths_atan},
    {OF_MATH, "atan2", .call = call_atan2},
    {OF_MATH, "cbrt", call_formula, .formula = maths_cbrt},
    {OF_MATH, "ceil", call_rounding, .formula = ceil},
    {OF_MATH, "cos", call_formula, .formula = maths_cos},
    {OF_MATH, "cosh", call_formula, .formula = maths_cosh},
    {OF_MATH, "exp", call_formula, .formula = maths_exp},
    {OF_MATH, "floor", call_rounding, .formula = floor},
    {OF_MATH, "hypot", .call = call_hypot},
    {OF_MATH, "log", call_formula, .formula = maths_log},
    {OF_MATH, "log10", call_formula, .formula = maths_log10},
    {OF_MATH, "log2", call_formula, .formula = maths_log2},
    {OF_MATH, "max", call_extreme, .variant = 1},
    {OF_MATH, "min", call_extreme, .variant = -1},
    {OF_MATH, "pow", .call = call_pow},
    {OF_MATH, "random", .call = call_random},
    {OF_MATH, "round", call_rounding, .formula = maths_round},
    {OF_MATH, "sign", call_rounding, .formula = maths_sign},
    {OF_MATH, "sin", call_formula, .formula = maths_sin},
    {OF_MATH, "sinh", call_formula, .formula = maths_sinh},
    {OF_MATH, "sqrt", call_formula, .formula = sqrt},
    {OF_MATH, "tan", call_formula, .formula = maths_tan},
    {OF_MATH, "tanh", call_formula, .formula = maths_tanh},
    {OF_MATH, "trunc", call_rounding, .formula = trunc},
    {0},
};
