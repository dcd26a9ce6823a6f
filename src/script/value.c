/* Making texts, arrays, objects and the host's things. */
#include "script/builtin.h"

#include "base/unicode.h"

#include <math.h>
#include <string.h>

enum { FIRST_CAPACITY = 4, FIELDS_PER_STEP = 4, JOIN_LEVELS = 3 };

const KindFacts *facts_of(ScriptValue value)
{
	static const KindFacts facts[] = {
	    [SCRIPT_UNDEFINED] = {"undefined", "undefined", OF_NOTHING},
	    [SCRIPT_NULL] = {"null", "object", OF_NOTHING},
	    [SCRIPT_BOOLEAN] = {"true or false", "boolean", OF_NUMBER},
	    [SCRIPT_NUMBER] = {"a number", "number", OF_NUMBER},
	    [SCRIPT_TEXT] = {"text", "string", OF_TEXT},
	    [SCRIPT_ARRAY] = {"an array", "object", OF_ARRAY},
	    [SCRIPT_OBJECT] = {"an object", "object", OF_OBJECT},
	    [SCRIPT_FUNCTION] = {"a function", "function", OF_FUNCTION},
	    [SCRIPT_BUILTIN] = {"an object", "object", OF_OBJECT},
	    [SCRIPT_HOST] = {"a layer or a group", "object", OF_LAYER},
	};
	bool is_function = (value.kind == SCRIPT_HOST && value.handle->method) ||
	                   (value.kind == SCRIPT_BUILTIN && value.builtin->call);
	return &facts[is_function ? SCRIPT_FUNCTION : value.kind];
}

/* The host's things */

ScriptValue script_handle(ScriptRun *run, ScriptHandle handle)
{
	ScriptHandle *copy = run_alloc(run, sizeof handle);
	*copy = handle;
	return (ScriptValue){.kind = SCRIPT_HOST, .handle = copy};
}

ScriptValue script_method(ScriptRun *run, ScriptHandle thing, int name)
{
	thing.method = name;
	return script_handle(run, thing);
}

ScriptValue script_primitive(ScriptRun *run, ScriptValue value)
{
	if (value.kind != SCRIPT_HOST || value.handle->method)
		return value;
	ScriptValue found;
	run_enter(run, 1);
	bool has_one = run->machine->host->primitive(run, value.handle, &found);
	run_leave(run, 1);
	return has_one ? found : value;
}

/* Texts */

/* Reads a character, and returns its length in UTF-16. */
static size_t read_units(const char **c)
{
	return utf8_read(c) > 0xFFFF ? 2 : 1;
}

static const ScriptText *finish_text(ScriptText *text)
{
	text->bytes[text->size] = '\0';
	text->units = 0;
	for (const char *c = text->bytes; c < text->bytes + text->size;)
		text->units += read_units(&c);
	return text;
}

const ScriptText *text_init(void *memory, const char *bytes, size_t size)
{
	ScriptText *text = memory;
	text->size = size;
	memcpy(text->bytes, bytes, size);
	return finish_text(text);
}

static ScriptText *text_of_size(ScriptRun *run, size_t size)
{
	ScriptText *text = run_alloc(run, sizeof(ScriptText) + size + 1);
	run_charge_bytes(run, size);
	text->size = size;
	return text;
}

ScriptValue text_new(ScriptRun *run, const char *bytes, size_t size)
{
	return text_value(text_init(text_of_size(run, size), bytes, size));
}

ScriptValue script_text(ScriptRun *run, const char *text)
{
	return text_new(run, text, strlen(text));
}

ScriptValue text_concat(ScriptRun *run, const ScriptText *first, const ScriptText *second)
{
	ScriptText *text = text_of_size(run, first->size + second->size);
	memcpy(text->bytes, first->bytes, first->size);
	memcpy(text->bytes + first->size, second->bytes, second->size);
	return text_value(finish_text(text));
}

ScriptValue text_join(ScriptRun *run, const ScriptArray *parts, const char *separator)
{
	size_t count = parts->count, gap = strlen(separator), size = 0;
	ScriptArray *texts = array_new(run, count);
	run_enter(run, JOIN_LEVELS);
	for (size_t i = 0; i < count; i++) {
		ScriptValue part = parts->items[i];
		const ScriptText *text = is_nothing(part) ? script_text(run, "").text : to_text(run, part);
		array_push(run, texts, text_value(text));
		size += text->size + (i ? gap : 0);
		if (size > SCRIPT_MAX_VALUE_BYTES)
			run_out_of_memory(run);
	}
	run_leave(run, JOIN_LEVELS);
	ScriptText *joined = text_of_size(run, size);
	char *out = joined->bytes;
	for (size_t i = 0; i < count; i++) {
		const ScriptText *text = texts->items[i].text;
		for (const char *c = separator; i && *c; c++)
			*out++ = *c;
		memcpy(out, text->bytes, text->size);
		out += text->size;
	}
	return text_value(finish_text(joined));
}

const char *text_at(ScriptRun *run, const ScriptText *text, size_t unit)
{
	if (text->size == text->units)
		return text->bytes + unit;
	run_charge_bytes(run, text->size);
	const char *c = text->bytes;
	size_t passed = 0;
	while (passed < unit)
		passed += read_units(&c);
	if (passed > unit)
		script_lack(run, "halves of a character");
	return c;
}

ScriptValue text_cut(ScriptRun *run, const ScriptText *text, size_t from, size_t to)
{
	const char *start = text_at(run, text, from);
	return text_new(run, start, to > from ? (size_t)(text_at(run, text, to) - start) : 0);
}

/* Arrays */

ScriptArray *array_new(ScriptRun *run, size_t capacity)
{
	ScriptArray *array = run_alloc(run, sizeof(ScriptArray) + capacity * sizeof(ScriptValue));
	*array = (ScriptArray){.items = (ScriptValue *)(array + 1), .capacity = capacity};
	return array;
}

void array_grow(ScriptRun *run, ScriptArray *array, size_t capacity)
{
	if (capacity < FIRST_CAPACITY)
		capacity = FIRST_CAPACITY;
	ScriptValue *items = run_alloc(run, capacity * sizeof(ScriptValue));
	array->items = memcpy(items, array->items, array->count * sizeof(ScriptValue));
	array->capacity = capacity;
}

void array_resize(ScriptRun *run, ScriptArray *array, double count)
{
	if (!(count >= 0) || count != floor(count))
		run_error(run, "RangeError", "the length of an array must be a whole number");
	if (count * sizeof(ScriptValue) > SCRIPT_MAX_VALUE_BYTES)
		run_out_of_memory(run);
	while (array->count < (size_t)count)
		array_push(run, array, HOLE);
	array->count = (size_t)count;
}

void array_push_all(ScriptRun *run, ScriptArray *array, const ScriptValue *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		array_push(run, array, values[i]);
}

ScriptArray *array_of(ScriptRun *run, const ScriptValue *values, size_t count)
{
	ScriptArray *array = array_new(run, count);
	array_push_all(run, array, values, count);
	return array;
}

ScriptArray *array_from(ScriptRun *run, ScriptValue value)
{
	value = to_primitive(run, value);
	if (value.kind == SCRIPT_ARRAY) {
		ScriptArray *copy = array_new(run, value.array->count);
		for (size_t i = 0; i < value.array->count; i++)
			array_push(run, copy, array_item(value.array, i));
		return copy;
	}
	if (value.kind != SCRIPT_TEXT)
		run_error(run, "TypeError", "it has %s where an array is needed", describe_value(value));
	ScriptArray *characters = array_new(run, 0);
	for (const char *c = value.text->bytes, *after = c; *c; c = after) {
		utf8_read(&after);
		array_push(run, characters, text_new(run, c, (size_t)(after - c)));
	}
	return characters;
}

ScriptValue script_vector(ScriptRun *run, const double *numbers, size_t count)
{
	ScriptArray *array = array_new(run, count);
	for (size_t i = 0; i < count; i++)
		array->items[i] = script_number(numbers[i]);
	array->count = count;
	return array_value(array);
}

/* Objects */

ScriptValue object_new(ScriptRun *run)
{
	ScriptObject *object = run_alloc(run, sizeof(ScriptObject));
	*object = (ScriptObject){0};
	return (ScriptValue){.kind = SCRIPT_OBJECT, .object = object};
}

Field *object_find(ScriptRun *run, const ScriptObject *object, const Symbol *name)
{
	size_t passed = 0;
	Field *field = object->fields;
	for (; field && field->name != name; field = field->next)
		passed++;
	run_charge(run, passed / FIELDS_PER_STEP);
	return field;
}

/* Keys that are whole numbers come first, in rising order, and the rest as they were added. */
void object_set(ScriptRun *run, ScriptObject *object, Symbol *name, ScriptValue value)
{
	Field *field = object_find(run, object, name);
	if (!field) {
		Field **link = &object->fields;
		while (*link && (*link)->name->index <= name->index)
			link = &(*link)->next;
		field = run_alloc(run, sizeof(Field));
		*field = (Field){.name = name, .next = *link};
		*link = field;
	}
	field->value = value;
}

ScriptValue error_new(ScriptRun *run, const char *name, ScriptValue message)
{
	ScriptValue error = object_new(run);
	error.object->is_error = true;
	object_set(run, error.object, run->machine->words[WORD_NAME], script_text(run, name));
	object_set(run, error.object, run->machine->words[WORD_MESSAGE], message);
	return error;
}

/* Arrays and objects, for a host that takes or gives more than a vector */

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
