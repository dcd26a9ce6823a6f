/* The operators, with After Effects' arithmetic on arrays. */
#include "script/builtin.h"

#include "script/maths.h"

#include <math.h>
#include <string.h>

enum { VALUE_LEVELS = 3, POWER_STEPS = 20, LONG_DIVISION_STEPS = 400 };

/* JavaScript's bit operators work on the low 32 bits of the whole part. */
static uint32_t to_bits(double number)
{
	if (fabs(number) < 0x1p63)
		return (uint32_t)(int64_t)number;
	return isfinite(number) ? (uint32_t)(int64_t)fmod(number, 0x1p32) : 0;
}

static double signed_bits(uint32_t bits)
{
	return bits <= INT32_MAX ? bits : bits - 0x1p32;
}

static double on_bits(Operator operation, uint32_t left, uint32_t right)
{
	uint32_t shift = right % 32;
	switch (operation) {
	case OP_BIT_OR:
		return signed_bits(left | right);
	case OP_BIT_XOR:
		return signed_bits(left ^ right);
	case OP_BIT_AND:
		return signed_bits(left & right);
	case OP_SHIFT_LEFT:
		return signed_bits(left << shift);
	case OP_SHIFT_RIGHT:
		return floor(signed_bits(left) / (UINT32_C(1) << shift));
	default:
		return left >> shift;
	}
}

static double remainder_of(ScriptRun *run, double left, double right)
{
	/* Counts and indexes need no fmod, which is slow. */
	if (left > 0 && right > 0 && is_within(left, INT32_MAX) && is_within(right, INT32_MAX)) {
		int32_t quotient = (int32_t)left / (int32_t)right;
		return left - right * decide_number(run, quotient);
	}
	if (!(fabs(left) < fabs(right) * 0x1p64))
		run_charge(run, LONG_DIVISION_STEPS);
	double rest = fmod(left, right);
	decide_number(run, maths_round((left - rest) / right));
	return rest;
}

double apply_to_numbers(ScriptRun *run, Operator operation, double left, double right)
{
	if (operation == OP_REMAINDER)
		return remainder_of(run, left, right);
	if (operation != OP_POWER)
		return decide_number(run, on_bits(operation, to_bits(left), to_bits(right)));
	run_charge(run, POWER_STEPS);
	return maths_pow(left, right);
}

/* Arrays */

/* For + and -, a number stands for an array of one, and a short array ends in zeros. */
static ScriptValue component(ScriptValue value, size_t index, bool is_sum)
{
	if (value.kind == SCRIPT_ARRAY)
		return index < value.array->count ? value.array->items[index] : script_number(0);
	return is_sum && index > 0 ? script_number(0) : value;
}

static size_t components(ScriptValue value)
{
	return value.kind == SCRIPT_ARRAY ? value.array->count : 1;
}

static ScriptValue on_arrays(ScriptRun *run, Operator operation, ScriptValue left,
                             ScriptValue right)
{
	bool is_sum = operation == OP_ADD || operation == OP_SUBTRACT;
	bool are_both = left.kind == right.kind;
	bool is_scaling = (operation == OP_MULTIPLY && !are_both) ||
	                  (operation == OP_DIVIDE && right.kind != SCRIPT_ARRAY);
	if (!is_sum && !is_scaling)
		script_refuse(run, "an array can only be added, subtracted, or scaled by a number");
	size_t count = components(left) > components(right) ? components(left) : components(right);
	if (is_sum && !are_both && count > 1)
		script_doubt(run, SCRIPT_DOUBT_ARRAY_PLUS_NUMBER);
	ScriptArray *result = array_new(run, count);
	for (size_t i = 0; i < count; i++)
		array_push(run, result,
		           apply_operator(run, operation, component(left, i, is_sum),
		                          component(right, i, is_sum)));
	return array_value(result);
}

/* Comparisons */

static bool acts_as_text(ScriptValue value)
{
	return value.kind == SCRIPT_TEXT || value.kind == SCRIPT_OBJECT;
}

/* So [2] < [10] is false. */
static bool are_compared_as_text(ScriptValue left, ScriptValue right)
{
	return (acts_as_text(left) || left.kind == SCRIPT_ARRAY) &&
	       (acts_as_text(right) || right.kind == SCRIPT_ARRAY);
}

static int compare_texts(ScriptRun *run, ScriptValue left, ScriptValue right)
{
	const ScriptText *first = to_text(run, left), *second = to_text(run, right);
	run_charge_bytes(run, first->size < second->size ? first->size : second->size);
	return strcmp(first->bytes, second->bytes);
}

static bool is_same_thing(ScriptValue left, ScriptValue right)
{
	if (left.kind != SCRIPT_HOST || right.kind != SCRIPT_HOST)
		return false;
	const ScriptHandle *one = left.handle, *other = right.handle;
	return one->kind == other->kind && one->method == other->method && one->owner == other->owner &&
	       one->item == other->item && one->index == other->index;
}

/* JavaScript compares arrays by identity. The old engine may compare their numbers. */
static bool is_same_array(ScriptRun *run, const ScriptArray *left, const ScriptArray *right)
{
	if (left == right || left->count != right->count)
		return left == right;
	run_charge(run, left->count);
	for (size_t i = 0; i < left->count; i++) {
		ScriptValue one = left->items[i], other = right->items[i];
		if (one.kind != SCRIPT_NUMBER || other.kind != SCRIPT_NUMBER || one.number != other.number)
			return false;
	}
	script_doubt(run, SCRIPT_DOUBT_EQUAL_ARRAYS);
	return false;
}

/* Testing a property against null, or against itself, must not run its expression. */
bool is_strictly_equal(ScriptRun *run, ScriptValue left, ScriptValue right)
{
	if (is_nothing(left) || is_nothing(right))
		return left.kind == right.kind;
	if (is_same_thing(left, right))
		return true;
	left = to_primitive(run, left);
	right = to_primitive(run, right);
	if (left.kind != right.kind)
		return false;
	switch (left.kind) {
	case SCRIPT_BOOLEAN:
	case SCRIPT_NUMBER:
		return left.number == right.number;
	case SCRIPT_TEXT:
		return compare_texts(run, left, right) == 0;
	case SCRIPT_ARRAY:
		return is_same_array(run, left.array, right.array);
	case SCRIPT_OBJECT:
		return left.object == right.object;
	case SCRIPT_FUNCTION:
		return left.function == right.function;
	case SCRIPT_BUILTIN:
		return left.builtin == right.builtin;
	default:
		return false;
	}
}

static bool is_loosely_equal(ScriptRun *run, ScriptValue left, ScriptValue right)
{
	if (is_nothing(left) || is_nothing(right))
		return is_nothing(left) && is_nothing(right);
	if (is_same_thing(left, right))
		return true;
	left = to_primitive(run, left);
	right = to_primitive(run, right);
	if (left.kind == right.kind)
		return is_strictly_equal(run, left, right);
	if (are_compared_as_text(left, right))
		return (left.kind == SCRIPT_TEXT || right.kind == SCRIPT_TEXT) &&
		       compare_texts(run, left, right) == 0;
	double first = to_number(run, left);
	return first == to_number(run, right);
}

static bool is_instance(ScriptRun *run, ScriptValue value, ScriptValue maker)
{
	if (maker.kind != SCRIPT_BUILTIN)
		script_refuse(run, "keybake does not have instanceof for %s", describe_value(maker));
	if (maker.builtin->members == OF_ARRAY_CLASS)
		return to_primitive(run, value).kind == SCRIPT_ARRAY;
	if (maker.builtin->members == OF_OBJECT_CLASS)
		return value.kind >= SCRIPT_ARRAY;
	if (strcmp(maker.builtin->name, "Error") == 0)
		return value.kind == SCRIPT_OBJECT && value.object->is_error;
	script_refuse(run, "keybake does not have instanceof %s", maker.builtin->name);
}

static ScriptValue on_primitives(ScriptRun *run, Operator operation, ScriptValue left,
                                 ScriptValue right)
{
	if (operation == OP_ADD && (acts_as_text(left) || acts_as_text(right))) {
		const ScriptText *first = to_text(run, left);
		return text_concat(run, first, to_text(run, right));
	}
	if (operation >= OP_ADD && (left.kind == SCRIPT_ARRAY || right.kind == SCRIPT_ARRAY))
		return on_arrays(run, operation, left, right);
	if (operation >= OP_LESS && operation <= OP_AT_LEAST && are_compared_as_text(left, right))
		return apply_operator(run, operation, script_number(compare_texts(run, left, right)),
		                      script_number(0));
	left = script_number(to_number(run, left));
	return apply_operator(run, operation, left, script_number(to_number(run, right)));
}

/* C leaves the order of arguments open, so operands that may run a script are taken one by one. */
static ScriptValue on_values(ScriptRun *run, Operator operation, ScriptValue left,
                             ScriptValue right)
{
	switch (operation) {
	case OP_EQUAL:
	case OP_UNEQUAL:
		return verdict(run, is_loosely_equal(run, left, right) == (operation == OP_EQUAL));
	case OP_SAME:
	case OP_NOT_SAME:
		return verdict(run, is_strictly_equal(run, left, right) == (operation == OP_SAME));
	case OP_IN:
		return verdict(run, has_member(run, right, left));
	case OP_INSTANCEOF:
		return verdict(run, is_instance(run, left, right));
	default:
		left = to_primitive(run, left);
		return on_primitives(run, operation, left, to_primitive(run, right));
	}
}

ScriptValue apply_to_values(ScriptRun *run, Operator operation, ScriptValue left, ScriptValue right)
{
	run_enter(run, VALUE_LEVELS);
	ScriptValue result = on_values(run, operation, left, right);
	run_leave(run, VALUE_LEVELS);
	return result;
}
