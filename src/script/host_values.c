/* Arrays and objects, for a host that takes or gives more than a vector. */
#include "script/value.h"

void script_push(ScriptRun *run, ScriptValue array, ScriptValue item)
{
	array_push(run, array.array, item);
}

size_t script_length(ScriptValue array)
{
	return array.array->count;
}

ScriptValue script_item(ScriptValue array, size_t index)
{
	return array_item(array.array, index);
}

ScriptValue script_record(ScriptRun *run, const char *const *names, const double *numbers,
                          size_t count)
{
	ScriptValue record = object_new(run);
	for (size_t i = 0; i < count; i++)
		object_set(run, record.object, symbol_of(run, names[i]), script_number(numbers[i]));
	return record;
}
