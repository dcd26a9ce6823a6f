/* JavaScript's global functions, and the methods of numbers, functions and objects. */
#include "script/builtin.h"

#include "base/str.h"
#include "script/maths.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { EVAL_LEVELS = 4, MOST_DECIMALS = 100, FIXED_BYTES = 128, FIXED_STEPS = 120, MOST_BASE = 36 };
enum { IS_NAN, IS_FINITE, IS_WHOLE };
enum { KEYS, VALUES, ENTRIES };

double argument_whole(const ScriptCall *call, size_t index, double otherwise)
{
	if (!has_argument(call, index))
		return otherwise;
	double number = argument_number(call, index);
	return decide_number(call->run, isnan(number) ? 0 : trunc(number));
}

size_t argument_place(const ScriptCall *call, size_t index, size_t count, size_t otherwise)
{
	double place = argument_whole(call, index, (double)otherwise);
	return place_within(place < 0 ? place + (double)count : place, count);
}

/* Global functions */

static ScriptValue call_eval(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	ScriptValue source = to_primitive(run, argument(call, 0)), outer = run->result;
	uint32_t outer_line = run->result_line;
	if (source.kind != SCRIPT_TEXT)
		return source;
	run_enter(run, EVAL_LEVELS);
	run->result = UNDEFINED;
	execute_script(run, parse_script(run, source.text->bytes, call->node));
	ScriptValue result = run->result;
	run->result = outer;
	run->result_line = outer_line;
	run_leave(run, EVAL_LEVELS);
	return result;
}

static const char *start_of_number(const ScriptCall *call)
{
	const ScriptText *text = to_text(call->run, argument(call, 0));
	run_charge(call->run, text->size);
	return skip_script_spaces(text->bytes);
}

/* Reading what is not a number gives a NaN that the script may test. A NaN that went in is no such
 * thing. */
static ScriptValue no_number(const ScriptCall *call)
{
	if (argument(call, 0).kind != SCRIPT_NUMBER)
		call->run->nans |= NAN_FROM_TEXT;
	return script_number(NAN);
}

static ScriptValue call_parse_int(const ScriptCall *call)
{
	const char *start = start_of_number(call), *digits = start + (*start == '-' || *start == '+');
	double base = argument_whole(call, 1, 0), size;
	if ((base == 0 || base == 16) && digits[0] == '0' && tolower(digits[1]) == 'x') {
		digits += 2;
		base = 16;
	}
	if (base == 0)
		base = 10;
	if (base < 2 || base > MOST_BASE || scan_digits(digits, (int)base, &size) == digits)
		size = no_number(call).number;
	return script_number(decide_number(call->run, *start == '-' ? -size : size));
}

static ScriptValue call_parse_float(const ScriptCall *call)
{
	double number;
	return scan_decimal(start_of_number(call), &number) ? script_number(number) : no_number(call);
}

/* isNaN converts its argument, and Number.isNaN does not. */
static ScriptValue call_number_test(const ScriptCall *call)
{
	ScriptValue value = to_primitive(call->run, argument(call, 0));
	if (call->callee.builtin->owner == OF_NUMBER_CLASS && value.kind != SCRIPT_NUMBER)
		return script_boolean(false);
	double number = to_number(call->run, value);
	bool truth = variant_of(call) == IS_NAN ? isnan(number) : isfinite(number);
	if (variant_of(call) == IS_WHOLE)
		truth = truth && number == floor(number);
	return script_boolean(decide(call->run, truth));
}

/* In Number(name.split("_")[1]) || 0, the text may be missing. */
static ScriptValue call_number(const ScriptCall *call)
{
	if (call->count && !has_argument(call, 0))
		return no_number(call);
	return script_number(call->count ? argument_number(call, 0) : 0);
}

static ScriptValue call_boolean(const ScriptCall *call)
{
	return script_boolean(script_to_truth(call->run, argument(call, 0)));
}

static ScriptValue call_error(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const ScriptText *message =
	    to_text(run, has_argument(call, 0) ? argument(call, 0) : script_text(run, ""));
	return error_new(run, "Error", text_value(message));
}

/* Numbers */

/* printf rounds an exact half to even, and JavaScript rounds it away from zero. After the point,
 * such a number always ends in 25 or 75, so adding 1 to its last kept digit carries nothing. */
static ScriptValue call_to_fixed(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	double number = script_to_number(run, call->self), size = fabs(number);
	double wanted = argument_whole(call, 0, 0);
	if (wanted < 0 || wanted > MOST_DECIMALS)
		run_error(run, "RangeError", "toFixed takes 0 to %d decimals", MOST_DECIMALS);
	if (size >= 1e21)
		return text_value(to_text(run, script_number(number)));
	int decimals = (int)wanted;
	bool is_half = fmod(size * maths_pow(2, decimals + 1), 2) == 1;
	if (is_half && decimals == 0)
		size += 0.5;
	bool has_extra_digit = is_half && decimals > 0;
	char text[FIXED_BYTES];
	run_charge(run, FIXED_STEPS + (size_t)decimals);
	size_t length = (size_t)snprintf(text, sizeof text, "%s%.*f", number < 0 ? "-" : "",
	                                 decimals + has_extra_digit, size);
	if (has_extra_digit) {
		length--;
		text[length - 1]++;
	}
	for (size_t i = 0; i < length; i++)
		script_decide(run, (uint64_t)text[i]);
	return text_new(run, text, length);
}

static ScriptValue call_to_string(const ScriptCall *call)
{
	if (argument_whole(call, 0, 10) != 10)
		script_lack(call->run, "toString in another base");
	return text_value(to_text(call->run, call->self));
}

/* Functions */

static ScriptValue call_call(const ScriptCall *call)
{
	ScriptCall inner = {call->run, call->node, call->self, argument(call, 0), call->arguments, 0};
	if (call->count > 1) {
		inner.arguments++;
		inner.count = call->count - 1;
	}
	return call_value(&inner);
}

static ScriptValue call_apply(const ScriptCall *call)
{
	ScriptValue list = argument(call, 1);
	const ScriptArray *all =
	    is_nothing(list) ? array_new(call->run, 0) : array_from(call->run, list);
	return call_value(&(ScriptCall){call->run, call->node, call->self, argument(call, 0),
	                                all->items, all->count});
}

/* Objects */

static ScriptValue call_object(const ScriptCall *call)
{
	return call->count ? argument(call, 0) : object_new(call->run);
}

static ScriptValue call_value_of(const ScriptCall *call)
{
	return to_primitive(call->run, call->self);
}

static ScriptValue call_has_own_property(const ScriptCall *call)
{
	return script_boolean(decide(call->run, has_member(call->run, call->self, argument(call, 0))));
}

static ScriptValue call_list_members(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	ScriptValue subject = argument(call, 0);
	if (is_nothing(subject))
		run_error(run, "TypeError", "it asks for the members of %s", describe_value(subject));
	ScriptArray *list = member_names(run, subject);
	for (size_t i = 0; i < list->count && variant_of(call) != KEYS; i++) {
		ScriptValue entry[] = {list->items[i], get_index(run, subject, list->items[i])};
		list->items[i] =
		    variant_of(call) == VALUES ? entry[1] : array_value(array_of(run, entry, 2));
	}
	return array_value(list);
}

/* Of an array or a text. */
static ScriptValue call_at(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	ScriptValue self = to_primitive(run, call->self);
	double index = argument_whole(call, 0, 0);
	if (index < 0)
		index += to_number(run, get_member(run, self, run->machine->words[WORD_LENGTH]));
	return get_index(run, self, script_number(index));
}

const ScriptBuiltin core_builtins[] = {
    {OF_GLOBAL, "NaN", .constant = NAN},
    {OF_GLOBAL, "Infinity", .constant = INFINITY},
    {OF_GLOBAL, "eval", .call = call_eval},
    {OF_GLOBAL, "parseInt", .call = call_parse_int},
    {OF_GLOBAL, "parseFloat", .call = call_parse_float},
    {OF_GLOBAL, "isNaN", call_number_test, .variant = IS_NAN},
    {OF_GLOBAL, "isFinite", call_number_test, .variant = IS_FINITE},
    {OF_GLOBAL, "Boolean", .call = call_boolean},
    {OF_GLOBAL, "Error", .call = call_error},

    {OF_GLOBAL, "Number", call_number, .members = OF_NUMBER_CLASS},
    {OF_NUMBER_CLASS, "EPSILON", .constant = DBL_EPSILON},
    {OF_NUMBER_CLASS, "MAX_SAFE_INTEGER", .constant = 0x1p53 - 1},
    {OF_NUMBER_CLASS, "MAX_VALUE", .constant = DBL_MAX},
    {OF_NUMBER_CLASS, "MIN_VALUE", .constant = 0x1p-1074},
    {OF_NUMBER_CLASS, "NEGATIVE_INFINITY", .constant = -INFINITY},
    {OF_NUMBER_CLASS, "POSITIVE_INFINITY", .constant = INFINITY},
    {OF_NUMBER_CLASS, "isNaN", call_number_test, .variant = IS_NAN},
    {OF_NUMBER_CLASS, "isFinite", call_number_test, .variant = IS_FINITE},
    {OF_NUMBER_CLASS, "isInteger", call_number_test, .variant = IS_WHOLE},
    {OF_NUMBER, "toFixed", .call = call_to_fixed},

    {OF_FUNCTION, "call", .call = call_call},
    {OF_FUNCTION, "apply", .call = call_apply},

    {OF_GLOBAL, "Object", call_object, .members = OF_OBJECT_CLASS},
    {OF_OBJECT_CLASS, "keys", call_list_members, .variant = KEYS},
    {OF_OBJECT_CLASS, "values", call_list_members, .variant = VALUES},
    {OF_OBJECT_CLASS, "entries", call_list_members, .variant = ENTRIES},
    {OF_ARRAY, "at", .call = call_at},
    {OF_TEXT, "at", .call = call_at},
    {OF_OBJECT, "hasOwnProperty", .call = call_has_own_property},
    {OF_OBJECT, "toString", .call = call_to_string},
    {OF_OBJECT, "valueOf", .call = call_value_of},
    {0},
};
