/* Array, and the methods of arrays. A callback may change an array, so a loop that calls one checks
 * the count at each turn. */
#include "base/search.h"
#include "script/builtin.h"

#include <math.h>
#include <string.h>

enum { CALLBACK_LEVELS = 2 };
enum { AT_START, AT_END };
enum { FOR_EACH, MAP, FILTER };
enum { FIND, FIND_INDEX, SOME, EVERY };

static ScriptArray *self_of(const ScriptCall *call)
{
	ScriptValue self = to_primitive(call->run, call->self);
	if (self.kind != SCRIPT_ARRAY)
		run_error(call->run, "TypeError", "%s needs an array, not %s", call->callee.builtin->name,
		          describe_value(self));
	return self.array;
}

static ScriptValue call_back(const ScriptCall *call, ScriptValue function,
                             const ScriptValue *arguments, size_t count)
{
	run_enter(call->run, CALLBACK_LEVELS);
	ScriptValue result =
	    call_value(&(ScriptCall){call->run, call->node, function, UNDEFINED, arguments, count});
	run_leave(call->run, CALLBACK_LEVELS);
	return result;
}

/* Making */

/* One number is the length. Any other arguments are the elements. */
static ScriptValue call_array(const ScriptCall *call)
{
	ScriptValue count = call->count == 1 ? to_primitive(call->run, argument(call, 0)) : UNDEFINED;
	ScriptArray *array = array_new(call->run, 0);
	if (count.kind == SCRIPT_NUMBER)
		array_resize(call->run, array, count.number);
	else
		array_push_all(call->run, array, call->arguments, call->count);
	return array_value(array);
}

/* The source may be an object such as {length: 3}. */
static ScriptValue call_from(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	ScriptValue source = argument(call, 0);
	ScriptArray *array = source.kind == SCRIPT_OBJECT ? array_new(run, 0) : array_from(run, source);
	if (source.kind == SCRIPT_OBJECT) {
		double count = to_number(run, get_member(run, source, run->machine->words[WORD_LENGTH]));
		while ((double)array->count + 1 <= count)
			array_push(run, array, get_index(run, source, script_number((double)array->count)));
	}
	for (size_t i = 0; i < array->count && has_argument(call, 1); i++) {
		ScriptValue given[] = {array->items[i], script_number((double)i)};
		array->items[i] = call_back(call, argument(call, 1), given, COUNT_OF(given));
	}
	return array_value(array);
}

static ScriptValue call_is_array(const ScriptCall *call)
{
	return script_boolean(to_primitive(call->run, argument(call, 0)).kind == SCRIPT_ARRAY);
}

static ScriptValue call_slice(const ScriptCall *call)
{
	const ScriptArray *self = self_of(call);
	size_t from = argument_place(call, 0, self->count, 0);
	size_t to = argument_place(call, 1, self->count, self->count);
	return array_value(array_of(call->run, self->items + from, to > from ? to - from : 0));
}

static ScriptValue call_concat(const ScriptCall *call)
{
	const ScriptArray *self = self_of(call);
	ScriptArray *all = array_of(call->run, self->items, self->count);
	for (size_t i = 0; i < call->count; i++) {
		ScriptValue more = to_primitive(call->run, argument(call, i));
		if (more.kind == SCRIPT_ARRAY)
			array_push_all(call->run, all, more.array->items, more.array->count);
		else
			array_push(call->run, all, argument(call, i));
	}
	return array_value(all);
}

static ScriptValue call_join(const ScriptCall *call)
{
	const ScriptArray *self = self_of(call);
	return text_join(call->run, self,
	                 has_argument(call, 0) ? script_to_text(call->run, argument(call, 0)) : ",");
}

/* Changing */

/* Puts the call's arguments, from number `first` on, in place of the elements from..to. */
static void replace(const ScriptCall *call, ScriptArray *self, size_t from, size_t to, size_t first)
{
	size_t added = call->count > first ? call->count - first : 0, after = self->count - to;
	size_t count = from + added + after;
	if (count > self->count)
		array_resize(call->run, self, (double)count);
	run_charge(call->run, added + after / 4);
	memmove(self->items + from + added, self->items + to, after * sizeof(ScriptValue));
	for (size_t i = 0; i < added; i++)
		self->items[from + i] = call->arguments[first + i];
	self->count = count;
}

static ScriptValue call_insert(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	if (variant_of(call) == AT_END)
		array_push_all(call->run, self, call->arguments, call->count);
	else
		replace(call, self, 0, 0, 0);
	return script_number((double)self->count);
}

static ScriptValue call_remove(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	if (self->count == 0)
		return UNDEFINED;
	size_t place = variant_of(call) == AT_END ? self->count - 1 : 0;
	ScriptValue removed = array_item(self, place);
	replace(call, self, place, place + 1, call->count);
	return removed;
}

static ScriptValue call_splice(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	size_t from = argument_place(call, 0, self->count, 0), after = self->count - from;
	double wanted = argument_whole(call, 1, call->count == 1 ? (double)after : 0);
	size_t to = from + place_within(wanted, after);
	ScriptArray *removed = array_of(call->run, self->items + from, to - from);
	replace(call, self, from, to, 2);
	return array_value(removed);
}

static ScriptValue call_fill(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	size_t from = argument_place(call, 1, self->count, 0);
	size_t to = argument_place(call, 2, self->count, self->count);
	run_charge(call->run, self->count);
	for (size_t i = from; i < to; i++)
		self->items[i] = argument(call, 0);
	return array_value(self);
}

static ScriptValue call_reverse(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	run_charge(call->run, self->count);
	for (size_t i = 0; i < self->count / 2; i++) {
		ScriptValue early = self->items[i];
		self->items[i] = self->items[self->count - 1 - i];
		self->items[self->count - 1 - i] = early;
	}
	return array_value(self);
}

/* Without a function to compare them, even numbers are sorted as text. */
static bool belongs_after(const ScriptCall *call, ScriptValue first, ScriptValue second)
{
	ScriptRun *run = call->run;
	if (first.kind == SCRIPT_UNDEFINED || second.kind == SCRIPT_UNDEFINED)
		return second.kind != SCRIPT_UNDEFINED;
	ScriptValue pair[] = {first, second};
	if (has_argument(call, 0)) {
		ScriptValue order = call_back(call, argument(call, 0), pair, COUNT_OF(pair));
		/* With (a, b) => a > b, the order depends on the engine's method. */
		if (order.kind == SCRIPT_BOOLEAN)
			script_lack(run, "sort with a function that gives true or false");
		return decide(run, to_number(run, order) > 0);
	}
	pair[0] = text_value(to_text(run, first));
	pair[1] = text_value(to_text(run, second));
	return apply_operator(run, OP_MORE, pair[0], pair[1]).number != 0;
}

/* A binary insertion sort, since qsort is not stable and differs between systems. */
static ScriptValue call_sort(const ScriptCall *call)
{
	ScriptArray *self = self_of(call), *sorted = array_of(call->run, self->items, self->count);
	for (size_t i = 1; i < sorted->count; i++) {
		ScriptValue next = sorted->items[i];
		Search search = {.high = i};
		while (search_next(&search)) {
			run_charge(call->run, 1);
			search_narrow(&search, belongs_after(call, sorted->items[search.middle], next));
		}
		size_t low = search.low;
		run_charge_bytes(call->run, i - low);
		memmove(sorted->items + low + 1, sorted->items + low, (i - low) * sizeof next);
		sorted->items[low] = next;
	}
	*self = *sorted;
	return array_value(self);
}

/* Searching and visiting */

static bool is_nan(ScriptValue value)
{
	return value.kind == SCRIPT_NUMBER && isnan(value.number);
}

/* Unlike indexOf, includes finds a NaN, and takes a hole as undefined. */
static ScriptValue call_index_of(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const ScriptArray *self = self_of(call);
	ScriptValue wanted = argument(call, 0);
	bool is_question = variant_of(call) == SOME;
	for (size_t i = argument_place(call, 1, self->count, 0); i < self->count; i++) {
		run_charge(run, 1);
		if (!is_question && is_hole(self->items[i]))
			continue;
		bool are_both_nan = is_question && is_nan(self->items[i]) && is_nan(wanted);
		if (decide(run, are_both_nan || is_strictly_equal(run, self->items[i], wanted)))
			return is_question ? script_boolean(true) : script_number((double)i);
	}
	return is_question ? script_boolean(false) : script_number(-1);
}

/* What the callback says of one element. */
static ScriptValue visit(const ScriptCall *call, ScriptArray *self, size_t index)
{
	if (call->count > 1)
		script_lack(call->run, "a second argument after a callback");
	ScriptValue given[] = {array_item(self, index), script_number((double)index),
	                       array_value(self)};
	return call_back(call, argument(call, 0), given, COUNT_OF(given));
}

static ScriptValue call_for_each(const ScriptCall *call)
{
	ScriptArray *self = self_of(call), *kept = array_new(call->run, 0);
	for (size_t i = 0, count = self->count; i < count && i < self->count; i++) {
		run_charge(call->run, 1);
		ScriptValue item = self->items[i], answer = is_hole(item) ? HOLE : visit(call, self, i);
		if (variant_of(call) == MAP)
			array_push(call->run, kept, answer);
		else if (variant_of(call) == FILTER && script_to_truth(call->run, answer))
			array_push(call->run, kept, item);
	}
	return variant_of(call) == FOR_EACH ? UNDEFINED : array_value(kept);
}

/* Stops at the first element that the callback accepts or, for every, rejects. */
static ScriptValue call_search(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	int variant = variant_of(call);
	bool is_question = variant == SOME || variant == EVERY;
	for (size_t i = 0, count = self->count; i < count && i < self->count; i++) {
		run_charge(call->run, 1);
		if (is_question && is_hole(self->items[i]))
			continue;
		ScriptValue item = array_item(self, i);
		if (script_to_truth(call->run, visit(call, self, i)) == (variant == EVERY))
			continue;
		if (is_question)
			return script_boolean(variant == SOME);
		return variant == FIND ? item : script_number((double)i);
	}
	if (is_question)
		return script_boolean(variant == EVERY);
	return variant == FIND ? UNDEFINED : script_number(-1);
}

static ScriptValue call_reduce(const ScriptCall *call)
{
	ScriptArray *self = self_of(call);
	ScriptValue total = call->count > 1 ? argument(call, 1) : HOLE;
	for (size_t i = 0, count = self->count; i < count && i < self->count; i++) {
		run_charge(call->run, 1);
		ScriptValue given[] = {total, self->items[i], script_number((double)i), array_value(self)};
		if (is_hole(total))
			total = self->items[i];
		else if (!is_hole(self->items[i]))
			total = call_back(call, argument(call, 0), given, COUNT_OF(given));
	}
	if (is_hole(total))
		run_error(call->run, "TypeError", "reduce is given an empty array");
	return total;
}

const ScriptBuiltin array_builtins[] = {
    {OF_GLOBAL, "Array", call_array, .members = OF_ARRAY_CLASS},
    {OF_GLOBAL, "$bm_isInstanceOfArray", .call = call_is_array},
    {OF_ARRAY_CLASS, "from", .call = call_from},
    {OF_ARRAY_CLASS, "isArray", .call = call_is_array},
    {OF_ARRAY, "concat", .call = call_concat},
    {OF_ARRAY, "every", call_search, .variant = EVERY},
    {OF_ARRAY, "fill", .call = call_fill},
    {OF_ARRAY, "filter", call_for_each, .variant = FILTER},
    {OF_ARRAY, "find", call_search, .variant = FIND},
    {OF_ARRAY, "findIndex", call_search, .variant = FIND_INDEX},
    {OF_ARRAY, "forEach", call_for_each, .variant = FOR_EACH},
    {OF_ARRAY, "includes", call_index_of, .variant = SOME},
    {OF_ARRAY, "indexOf", call_index_of, .variant = FIND_INDEX},
    {OF_ARRAY, "join", .call = call_join},
    {OF_ARRAY, "map", call_for_each, .variant = MAP},
    {OF_ARRAY, "pop", call_remove, .variant = AT_END},
    {OF_ARRAY, "push", call_insert, .variant = AT_END},
    {OF_ARRAY, "reduce", .call = call_reduce},
    {OF_ARRAY, "reverse", .call = call_reverse},
    {OF_ARRAY, "shift", call_remove, .variant = AT_START},
    {OF_ARRAY, "slice", .call = call_slice},
    {OF_ARRAY, "some", call_search, .variant = SOME},
    {OF_ARRAY, "sort", .call = call_sort},
    {OF_ARRAY, "splice", .call = call_splice},
    {OF_ARRAY, "unshift", call_insert, .variant = AT_START},
    {0},
};
