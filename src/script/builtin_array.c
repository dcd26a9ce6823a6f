/* Array, and the methods of arrays. A callback may change an array, so a loop that calls one checks
 * the count at each turn. */
#include "script/machine.h"

#include <string.h>

enum { CALLBACK_LEVELS = 2 };
enum { FIND_FIRST, FIND_LAST, FIND_ANY };
enum { EACH, EACH_MAP, EACH_FILTER, EACH_FIND, EACH_FIND_INDEX, EACH_SOME, EACH_EVERY };

static Array *self_of(const Call *call)
{
	ScriptValue self = primitive(call->run, call->self);
	if (self.kind != SCRIPT_ARRAY)
		run_error(call->run, "%s needs an array, not %s", call->callee.builtin->name,
		          describe(self));
	return self.array;
}

static void push_all(ScriptRun *run, Array *array, const ScriptValue *values, size_t from,
                     size_t to)
{
	for (size_t i = from; i < to; i++)
		array_push(run, array, values[i]);
}

static ScriptValue call_back(const Call *call, ScriptValue function, const ScriptValue *arguments,
                             size_t count)
{
	run_enter(call->run, CALLBACK_LEVELS);
	ScriptValue result =
	    call_value(&(Call){call->run, call->node, function, UNDEFINED, arguments, count});
	run_leave(call->run, CALLBACK_LEVELS);
	return result;
}

/* Making */

static ScriptValue call_of(const Call *call)
{
	Array *array = array_new(call->run, call->count);
	push_all(call->run, array, call->arguments, 0, call->count);
	return array_value(array);
}

static ScriptValue call_array(const Call *call)
{
	ScriptValue count = call->count == 1 ? primitive(call->run, argument(call, 0)) : UNDEFINED;
	if (count.kind != SCRIPT_NUMBER)
		return call_of(call);
	Array *array = array_new(call->run, 0);
	array_resize(call->run, array, count.number);
	return array_value(array);
}

static ScriptValue call_from(const Call *call)
{
	ScriptRun *run = call->run;
	ScriptValue source = argument(call, 0);
	Array *array = source.kind == SCRIPT_OBJECT ? array_new(run, 0) : array_from(run, source);
	if (source.kind == SCRIPT_OBJECT)
		array_resize(run, array,
		             to_number(run, get_member(run, source, run->machine->words[WORD_LENGTH])));
	for (size_t i = 0; i < array->count; i++) {
		ScriptValue given[] = {array->items[i], script_number((double)i)};
		if (source.kind == SCRIPT_OBJECT)
			given[0] = get_index(run, source, given[1]);
		array->items[i] = call->count > 1 ? call_back(call, argument(call, 1), given, 2) : given[0];
	}
	return array_value(array);
}

static ScriptValue call_is_array(const Call *call)
{
	return script_boolean(primitive(call->run, argument(call, 0)).kind == SCRIPT_ARRAY);
}

static ScriptValue call_slice(const Call *call)
{
	const Array *self = self_of(call);
	size_t from = place_argument(call, 0, self->count, 0);
	Array *part = array_new(call->run, 0);
	push_all(call->run, part, self->items, from, place_argument(call, 1, self->count, self->count));
	return array_value(part);
}

static void push_flat(ScriptRun *run, Array *array, ScriptValue value, double depth)
{
	if (value.kind != SCRIPT_ARRAY || depth < 0) {
		array_push(run, array, value);
		return;
	}
	run_enter(run, 1);
	for (size_t i = 0; i < value.array->count; i++)
		push_flat(run, array, value.array->items[i], depth - 1);
	run_leave(run, 1);
}

static ScriptValue call_concat(const Call *call)
{
	Array *all = array_from(call->run, array_value(self_of(call)));
	for (size_t i = 0; i < call->count; i++) {
		ScriptValue value = primitive(call->run, argument(call, i));
		push_flat(call->run, all, value.kind == SCRIPT_ARRAY ? value : argument(call, i), 0);
	}
	return array_value(all);
}

static ScriptValue call_flat(const Call *call)
{
	Array *all = array_new(call->run, 0);
	double depth = whole_argument(call, 0, 1);
	push_flat(call->run, all, array_value(self_of(call)), depth < 0 ? 0 : depth);
	return array_value(all);
}

static ScriptValue call_join(const Call *call)
{
	const Array *self = self_of(call);
	bool has_own = argument(call, 0).kind != SCRIPT_UNDEFINED;
	return text_join(call->run, self, has_own ? script_to_text(call->run, argument(call, 0)) : ",");
}

/* Changing */

/* Puts the call's arguments, from number `first` on, in place of the elements from..to. */
static void replace(const Call *call, Array *self, size_t from, size_t to, size_t first)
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

static ScriptValue call_push(const Call *call)
{
	Array *self = self_of(call);
	push_all(call->run, self, call->arguments, 0, call->count);
	return script_number((double)self->count);
}

static ScriptValue call_unshift(const Call *call)
{
	Array *self = self_of(call);
	replace(call, self, 0, 0, 0);
	return script_number((double)self->count);
}

static ScriptValue call_pop(const Call *call)
{
	Array *self = self_of(call);
	return self->count ? self->items[--self->count] : UNDEFINED;
}

static ScriptValue call_shift(const Call *call)
{
	Array *self = self_of(call);
	ScriptValue first = array_item(self, 0);
	if (self->count)
		replace(call, self, 0, 1, call->count);
	return first;
}

static ScriptValue call_splice(const Call *call)
{
	Array *self = self_of(call), *removed = array_new(call->run, 0);
	size_t from = place_argument(call, 0, self->count, 0), after = self->count - from;
	double wanted = whole_argument(call, 1, call->count == 1 ? (double)after : 0);
	size_t to = from + place_within(wanted, after);
	push_all(call->run, removed, self->items, from, to);
	replace(call, self, from, to, 2);
	return array_value(removed);
}

static ScriptValue call_fill(const Call *call)
{
	Array *self = self_of(call);
	size_t from = place_argument(call, 1, self->count, 0);
	size_t to = place_argument(call, 2, self->count, self->count);
	run_charge(call->run, self->count);
	for (size_t i = from; i < to; i++)
		self->items[i] = argument(call, 0);
	return array_value(self);
}

static ScriptValue call_reverse(const Call *call)
{
	Array *self = self_of(call);
	run_charge(call->run, self->count);
	for (size_t i = 0; i < self->count / 2; i++) {
		ScriptValue early = self->items[i];
		self->items[i] = self->items[self->count - 1 - i];
		self->items[self->count - 1 - i] = early;
	}
	return array_value(self);
}

/* Without a function to compare them, even numbers are sorted as text. */
static bool belongs_after(const Call *call, ScriptValue first, ScriptValue second)
{
	ScriptRun *run = call->run;
	if (first.kind == SCRIPT_UNDEFINED || second.kind == SCRIPT_UNDEFINED)
		return second.kind != SCRIPT_UNDEFINED;
	ScriptValue pair[] = {first, second};
	if (argument(call, 0).kind != SCRIPT_UNDEFINED)
		return decide(run, to_number(run, call_back(call, argument(call, 0), pair, 2)) > 0);
	pair[0] = text_value(to_text(run, first));
	pair[1] = text_value(to_text(run, second));
	return operate(run, OP_MORE, pair[0], pair[1]).number != 0;
}

/* A binary insertion sort, since qsort is not stable and differs between systems. */
static ScriptValue call_sort(const Call *call)
{
	Array *self = self_of(call), *sorted = array_from(call->run, array_value(self));
	for (size_t i = 1; i < sorted->count; i++) {
		ScriptValue next = sorted->items[i];
		size_t low = 0, high = i;
		while (low < high) {
			size_t middle = (low + high) / 2;
			run_charge(call->run, 1);
			if (belongs_after(call, sorted->items[middle], next))
				high = middle;
			else
				low = middle + 1;
		}
		charge_bytes(call->run, i - low);
		memmove(sorted->items + low + 1, sorted->items + low, (i - low) * sizeof next);
		sorted->items[low] = next;
	}
	*self = *sorted;
	return array_value(self);
}

/* Searching and visiting */

static ScriptValue call_at(const Call *call)
{
	const Array *self = self_of(call);
	double index = whole_argument(call, 0, 0);
	if (index < 0)
		index += (double)self->count;
	return index < 0 ? UNDEFINED : array_item(self, place_within(index, self->count));
}

static ScriptValue call_index_of(const Call *call)
{
	const Array *self = self_of(call);
	bool wants_last = variant_of(call) == FIND_LAST;
	size_t limit = place_argument(call, 1, self->count, wants_last ? self->count : 0);
	double found = -1;
	for (size_t i = wants_last ? 0 : limit;
	     i < self->count && (wants_last ? i <= limit : found < 0); i++) {
		run_charge(call->run, 1);
		if (is_same(call->run, self->items[i], argument(call, 0)))
			found = (double)i;
	}
	decide_number(call->run, found);
	return variant_of(call) == FIND_ANY ? script_boolean(found >= 0) : script_number(found);
}

static ScriptValue call_each(const Call *call)
{
	ScriptRun *run = call->run;
	Array *self = self_of(call), *kept = array_new(run, 0);
	int variant = variant_of(call);
	size_t count = self->count, i = 0;
	if (call->count > 1)
		script_lack(run, "a second argument after a callback");
	for (; i < count && i < self->count; i++) {
		ScriptValue given[] = {self->items[i], script_number((double)i), array_value(self)};
		ScriptValue answer = call_back(call, argument(call, 0), given, COUNT_OF(given));
		if (variant == EACH_MAP)
			array_push(run, kept, answer);
		if (variant == EACH || variant == EACH_MAP ||
		    script_to_truth(run, answer) == (variant == EACH_EVERY))
			continue;
		array_push(run, kept, given[0]);
		if (variant != EACH_FILTER)
			break;
	}
	switch (variant) {
	case EACH:
	case EACH_FIND:
		return array_item(kept, 0);
	case EACH_FIND_INDEX:
		return script_number(kept->count ? (double)i : -1);
	case EACH_SOME:
		return script_boolean(kept->count > 0);
	case EACH_EVERY:
		return script_boolean(kept->count == 0);
	default:
		return array_value(kept);
	}
}

static ScriptValue call_reduce(const Call *call)
{
	Array *self = self_of(call);
	bool has_start = call->count > 1;
	if (!has_start && self->count == 0)
		run_error(call->run, "reduce is given an empty array");
	ScriptValue total = has_start ? argument(call, 1) : self->items[0];
	for (size_t i = has_start ? 0 : 1, count = self->count; i < count && i < self->count; i++) {
		ScriptValue given[] = {total, self->items[i], script_number((double)i), array_value(self)};
		total = call_back(call, argument(call, 0), given, COUNT_OF(given));
	}
	return total;
}

const Builtin array_builtins[] = {
    {OF_GLOBAL, "Array", call_array, .members = OF_ARRAY_CLASS},
    {OF_GLOBAL, "$bm_isInstanceOfArray", .call = call_is_array},
    {OF_ARRAY_CLASS, "from", .call = call_from},
    {OF_ARRAY_CLASS, "isArray", .call = call_is_array},
    {OF_ARRAY_CLASS, "of", .call = call_of},
    {OF_ARRAY, "at", .call = call_at},
    {OF_ARRAY, "concat", .call = call_concat},
    {OF_ARRAY, "every", call_each, .variant = EACH_EVERY},
    {OF_ARRAY, "fill", .call = call_fill},
    {OF_ARRAY, "filter", call_each, .variant = EACH_FILTER},
    {OF_ARRAY, "find", call_each, .variant = EACH_FIND},
    {OF_ARRAY, "findIndex", call_each, .variant = EACH_FIND_INDEX},
    {OF_ARRAY, "flat", .call = call_flat},
    {OF_ARRAY, "forEach", call_each, .variant = EACH},
    {OF_ARRAY, "includes", call_index_of, .variant = FIND_ANY},
    {OF_ARRAY, "indexOf", call_index_of, .variant = FIND_FIRST},
    {OF_ARRAY, "join", .call = call_join},
    {OF_ARRAY, "lastIndexOf", call_index_of, .variant = FIND_LAST},
    {OF_ARRAY, "map", call_each, .variant = EACH_MAP},
    {OF_ARRAY, "pop", .call = call_pop},
    {OF_ARRAY, "push", .call = call_push},
    {OF_ARRAY, "reduce", .call = call_reduce},
    {OF_ARRAY, "reverse", .call = call_reverse},
    {OF_ARRAY, "shift", .call = call_shift},
    {OF_ARRAY, "slice", .call = call_slice},
    {OF_ARRAY, "some", call_each, .variant = EACH_SOME},
    {OF_ARRAY, "sort", .call = call_sort},
    {OF_ARRAY, "splice", .call = call_splice},
    {OF_ARRAY, "unshift", .call = call_unshift},
    {0},
};
