/* JavaScript's global functions, and the methods of numbers, functions and objects. */
#include "script/machine.h"

#include "base/str.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { EVAL_LEVELS = 4, MOST_DECIMALS = 100, FIXED_BYTES = 128, FIXED_STEPS = 60, MOST_BASE = 36 };
enum { IS_NAN, IS_FINITE, IS_WHOLE };
enum { LIST_KEYS, LIST_VALUES, LIST_ENTRIES };

double whole_argument(const Call *call, size_t index, double otherwise)
{
	if (argument(call, index).kind == SCRIPT_UNDEFINED)
		return otherwise;
	double number = number_argument(call, index);
	return decide_number(call->run, isnan(number) ? 0 : trunc(number));
}

size_t place_argument(const Call *call, size_t index, size_t count, size_t otherwise)
{
	double place = whole_argument(call, index, (double)otherwise);
	return place_within(place < 0 ? place + (double)count : place, count);
}

/* Global functions */

static ScriptValue call_eval(const Call *call)
{
	ScriptRun *run = call->run;
	ScriptValue source = primitive(run, argument(call, 0)), outer = run->result;
	uint32_t outer_line = run->result_line;
	if (source.kind != SCRIPT_TEXT)
		return source;
	run_enter(run, EVAL_LEVELS);
	run->result = UNDEFINED;
	execute_script(run, parse(run, source.text->bytes, call->node));
	ScriptValue result = run->result;
	run->result = outer;
	run->result_line = outer_line;
	run_leave(run, EVAL_LEVELS);
	return result;
}

static const char *start_of_number(const Call *call)
{
	const Text *text = to_text(call->run, argument(call, 0));
	run_charge(call->run, text->size);
	return skip_spaces(text->bytes);
}

static ScriptValue call_parse_int(const Call *call)
{
	const char *start = start_of_number(call), *digits = start + (*start == '-' || *start == '+');
	double base = whole_argument(call, 1, 0), size;
	if ((base == 0 || base == 16) && digits[0] == '0' && tolower(digits[1]) == 'x') {
		digits += 2;
		base = 16;
	}
	if (base == 0)
		base = 10;
	if (base < 2 || base > MOST_BASE || scan_digits(digits, (int)base, &size) == digits)
		size = NAN;
	return script_number(decide_number(call->run, *start == '-' ? -size : size));
}

static ScriptValue call_parse_float(const Call *call)
{
	double number;
	return script_number(scan_decimal(start_of_number(call), &number) ? number : NAN);
}

/* isNaN converts its argument, and Number.isNaN does not. */
static ScriptValue call_number_test(const Call *call)
{
	ScriptValue value = primitive(call->run, argument(call, 0));
	if (call->callee.builtin->owner == OF_NUMBER_CLASS && value.kind != SCRIPT_NUMBER)
		return script_boolean(false);
	double number = to_number(call->run, value);
	bool truth = variant_of(call) == IS_NAN ? isnan(number) : isfinite(number);
	if (variant_of(call) == IS_WHOLE)
		truth = truth && number == floor(number);
	return script_boolean(decide(call->run, truth));
}

static ScriptValue call_number(const Call *call)
{
	return script_number(call->count ? number_argument(call, 0) : 0);
}

static ScriptValue call_boolean(const Call *call)
{
	return script_boolean(script_to_truth(call->run, argument(call, 0)));
}

static ScriptValue call_error(const Call *call)
{
	ScriptRun *run = call->run;
	const Text *message = to_text(run, call->count ? argument(call, 0) : script_text(run, ""));
	return error_new(run, call->callee.builtin->name, text_value(message));
}

/* Numbers */

/* printf rounds an exact half to even, and JavaScript rounds it away from zero. After the point,
 * such a number always ends in 25 or 75, so adding 1 to its last kept digit carries nothing. */
static ScriptValue call_to_fixed(const Call *call)
{
	ScriptRun *run = call->run;
	double number = script_to_number(run, call->self), size = fabs(number);
	double wanted = whole_argument(call, 0, 0);
	if (wanted < 0 || wanted > MOST_DECIMALS)
		run_error(run, "toFixed takes 0 to %d decimals", MOST_DECIMALS);
	if (size >= 1e21)
		return text_value(to_text(run, script_number(number)));
	int decimals = (int)wanted;
	bool is_half = fmod(ldexp(size, decimals + 1), 2) == 1;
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

static ScriptValue call_to_string(const Call *call)
{
	ScriptRun *run = call->run;
	ScriptValue self = primitive(run, call->self);
	double base = self.kind == SCRIPT_NUMBER ? whole_argument(call, 0, 10) : 10;
	if (base == 10)
		return text_value(to_text(run, self));
	if (base < 2 || base > MOST_BASE)
		run_error(run, "toString takes a base from 2 to %d", MOST_BASE);
	if (!(fabs(self.number) < 0x1p53) || self.number != floor(self.number))
		script_lack(run, "toString of a fraction in another base");
	char text[DBL_MANT_DIG + 1], *end = text + sizeof text, *start = end;
	uint64_t rest = (uint64_t)fabs(self.number);
	do {
		*--start = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (uint64_t)base];
		rest /= (uint64_t)base;
	} while (rest);
	if (self.number < 0)
		*--start = '-';
	return text_new(run, start, (size_t)(end - start));
}

/* Functions */

static ScriptValue call_call(const Call *call)
{
	Call inner = {call->run, call->node, call->self, argument(call, 0), call->arguments, 0};
	if (call->count > 1) {
		inner.arguments++;
		inner.count = call->count - 1;
	}
	return call_value(&inner);
}

static ScriptValue call_apply(const Call *call)
{
	ScriptValue list = argument(call, 1);
	const Array *all = is_nothing(list) ? array_new(call->run, 0) : array_from(call->run, list);
	return call_value(
	    &(Call){call->run, call->node, call->self, argument(call, 0), all->items, all->count});
}

/* Objects */

static ScriptValue call_object(const Call *call)
{
	return call->count ? argument(call, 0) : object_new(call->run);
}

static ScriptValue call_value_of(const Call *call)
{
	return primitive(call->run, call->self);
}

static ScriptValue call_has_own_property(const Call *call)
{
	return script_boolean(decide(call->run, has_key(call->run, call->self, argument(call, 0))));
}

static ScriptValue call_list(const Call *call)
{
	ScriptRun *run = call->run;
	Array *list = keys_of(run, argument(call, 0));
	for (size_t i = 0; i < list->count && variant_of(call) != LIST_KEYS; i++) {
		ScriptValue key = list->items[i];
		list->items[i] = get_index(run, argument(call, 0), key);
		if (variant_of(call) == LIST_ENTRIES) {
			Array *entry = array_new(run, 2);
			array_push(run, entry, key);
			array_push(run, entry, list->items[i]);
			list->items[i] = array_value(entry);
		}
	}
	return array_value(list);
}

const Builtin core_builtins[] = {
    {OF_GLOBAL, "NaN", .constant = NAN},
    {OF_GLOBAL, "Infinity", .constant = INFINITY},
    {OF_GLOBAL, "eval", .call = call_eval},
    {OF_GLOBAL, "parseInt", .call = call_parse_int},
    {OF_GLOBAL, "parseFloat", .call = call_parse_float},
    {OF_GLOBAL, "isNaN", call_number_test, .variant = IS_NAN},
    {OF_GLOBAL, "isFinite", call_number_test, .variant = IS_FINITE},
    {OF_GLOBAL, "Boolean", .call = call_boolean},
    {OF_GLOBAL, "Error", .call = call_error},
    {OF_GLOBAL, "RangeError", .call = call_error},
    {OF_GLOBAL, "TypeError", .call = call_error},

    {OF_GLOBAL, "Number", call_number, .members = OF_NUMBER_CLASS},
    {OF_NUMBER_CLASS, "EPSILON", .constant = DBL_EPSILON},
    {OF_NUMBER_CLASS, "MAX_SAFE_INTEGER", .constant = 0x1p53 - 1},
    {OF_NUMBER_CLASS, "MIN_SAFE_INTEGER", .constant = 1 - 0x1p53},
    {OF_NUMBER_CLASS, "MAX_VALUE", .constant = DBL_MAX},
    {OF_NUMBER_CLASS, "MIN_VALUE", .constant = 0x1p-1074},
    {OF_NUMBER_CLASS, "NEGATIVE_INFINITY", .constant = -INFINITY},
    {OF_NUMBER_CLASS, "POSITIVE_INFINITY", .constant = INFINITY},
    {OF_NUMBER_CLASS, "isNaN", call_number_test, .variant = IS_NAN},
    {OF_NUMBER_CLASS, "isFinite", call_number_test, .variant = IS_FINITE},
    {OF_NUMBER_CLASS, "isInteger", call_number_test, .variant = IS_WHOLE},
    {OF_NUMBER_CLASS, "parseInt", .call = call_parse_int},
    {OF_NUMBER_CLASS, "parseFloat", .call = call_parse_float},
    {OF_NUMBER, "toFixed", .call = call_to_fixed},

    {OF_FUNCTION, "call", .call = call_call},
    {OF_FUNCTION, "apply", .call = call_apply},

    {OF_GLOBAL, "Object", call_object, .members = OF_OBJECT_CLASS},
    {OF_OBJECT_CLASS, "keys", call_list, .variant = LIST_KEYS},
    {OF_OBJECT_CLASS, "values", call_list, .variant = LIST_VALUES},
    {OF_OBJECT_CLASS, "entries", call_list, .variant = LIST_ENTRIES},
    {OF_OBJECT, "hasOwnProperty", .call = call_has_own_property},
    {OF_OBJECT, "toString", .call = call_to_string},
    {OF_OBJECT, "valueOf", .call = call_value_of},
    {0},
};
