/* Making texts, arrays and objects, and turning one kind of value into another. */
#include "script/machine.h"

#include "base/number.h"
#include "base/unicode.h"

#include <stdio.h>
#include <stdlib.h>

enum {
	FIRST_CAPACITY = 4,
	NUMBER_TEXT_BYTES = 40,
	FORMAT_STEPS = 60,
	JOIN_LEVELS = 2,
	MOST_PLAIN_DIGITS = 21, /* JavaScript writes 1e21 and 1e-7 with an exponent */
	MOST_PLAIN_ZEROS = 6
};

const char *describe(ScriptValue value)
{
	static const char *const descriptions[] = {[SCRIPT_UNDEFINED] = "undefined",
	                                           [SCRIPT_NULL] = "null",
	                                           [SCRIPT_BOOLEAN] = "true or false",
	                                           [SCRIPT_NUMBER] = "a number",
	                                           [SCRIPT_TEXT] = "text",
	                                           [SCRIPT_ARRAY] = "an array",
	                                           [SCRIPT_OBJECT] = "an object",
	                                           [SCRIPT_FUNCTION] = "a function",
	                                           [SCRIPT_BUILTIN] = "a function",
	                                           [SCRIPT_HOST] = "a layer or a group"};
	if (value.kind == SCRIPT_HOST && value.handle->method)
		return "a function";
	return descriptions[value.kind];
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

static size_t units_of(uint32_t character)
{
	return character > 0xFFFF ? 2 : 1;
}

static const Text *finish_text(Text *text)
{
	text->bytes[text->size] = '\0';
	text->units = 0;
	for (const char *c = text->bytes; c < text->bytes + text->size;) {
		if (*c < 0x80) {
			c++;
			text->units++;
		} else {
			text->units += units_of(utf8_read(&c));
		}
	}
	return text;
}

const Text *text_in(void *memory, const char *bytes, size_t size)
{
	Text *text = memory;
	text->size = size;
	memcpy(text->bytes, bytes, size);
	return finish_text(text);
}

static Text *text_of_size(ScriptRun *run, size_t size)
{
	Text *text = run_alloc(run, sizeof(Text) + size + 1);
	charge_bytes(run, size);
	text->size = size;
	return text;
}

ScriptValue text_new(ScriptRun *run, const char *bytes, size_t size)
{
	return text_value(text_in(text_of_size(run, size), bytes, size));
}

ScriptValue script_text(ScriptRun *run, const char *text)
{
	return text_new(run, text, strlen(text));
}

ScriptValue text_concat(ScriptRun *run, const Text *first, const Text *second)
{
	Text *text = text_of_size(run, first->size + second->size);
	memcpy(text->bytes, first->bytes, first->size);
	memcpy(text->bytes + first->size, second->bytes, second->size);
	return text_value(finish_text(text));
}

ScriptValue text_join(ScriptRun *run, const Array *parts, const char *separator)
{
	size_t count = parts->count, gap = strlen(separator), size = 0;
	Array *texts = array_new(run, count);
	run_enter(run, JOIN_LEVELS);
	for (size_t i = 0; i < count; i++) {
		ScriptValue part = parts->items[i];
		const Text *text = is_nothing(part) ? script_text(run, "").text : to_text(run, part);
		array_push(run, texts, text_value(text));
		size += text->size + (i ? gap : 0);
		if (size > SCRIPT_MAX_VALUE_BYTES)
			run_out_of_memory(run);
	}
	run_leave(run, JOIN_LEVELS);
	Text *joined = text_of_size(run, size);
	char *out = joined->bytes;
	for (size_t i = 0; i < count; i++) {
		const Text *text = texts->items[i].text;
		for (const char *c = separator; i && *c; c++)
			*out++ = *c;
		memcpy(out, text->bytes, text->size);
		out += text->size;
	}
	return text_value(finish_text(joined));
}

const char *text_at(ScriptRun *run, const Text *text, size_t unit)
{
	if (text->size == text->units)
		return text->bytes + unit;
	charge_bytes(run, text->size);
	const char *c = text->bytes;
	size_t passed = 0;
	while (passed < unit)
		passed += units_of(utf8_read(&c));
	if (passed > unit)
		script_lack(run, "halves of a character");
	return c;
}

ScriptValue text_cut(ScriptRun *run, const Text *text, size_t from, size_t to)
{
	const char *start = text_at(run, text, from);
	return text_new(run, start, to > from ? (size_t)(text_at(run, text, to) - start) : 0);
}

/* Arrays */

Array *array_new(ScriptRun *run, size_t capacity)
{
	Array *array = run_alloc(run, sizeof(Array) + capacity * sizeof(ScriptValue));
	*array = (Array){.items = (ScriptValue *)(array + 1), .capacity = capacity};
	return array;
}

void array_grow(ScriptRun *run, Array *array, size_t capacity)
{
	if (capacity < FIRST_CAPACITY)
		capacity = FIRST_CAPACITY;
	ScriptValue *items = run_alloc(run, capacity * sizeof(ScriptValue));
	array->items = memcpy(items, array->items, array->count * sizeof(ScriptValue));
	array->capacity = capacity;
}

void array_resize(ScriptRun *run, Array *array, double count)
{
	if (!(count >= 0) || count != floor(count))
		run_error(run, "the length of an array must be a whole number");
	if (count * sizeof(ScriptValue) > SCRIPT_MAX_VALUE_BYTES)
		run_out_of_memory(run);
	while (array->count < (size_t)count)
		array_push(run, array, UNDEFINED);
	array->count = (size_t)count;
}

Array *array_from(ScriptRun *run, ScriptValue value)
{
	value = primitive(run, value);
	if (value.kind == SCRIPT_ARRAY) {
		Array *copy = array_new(run, value.array->count);
		for (size_t i = 0; i < value.array->count; i++)
			array_push(run, copy, value.array->items[i]);
		return copy;
	}
	if (value.kind != SCRIPT_TEXT)
		run_error(run, "it has %s where an array is needed", describe(value));
	Array *characters = array_new(run, 0);
	for (const char *c = value.text->bytes, *after = c; *c; c = after) {
		utf8_read(&after);
		array_push(run, characters, text_new(run, c, (size_t)(after - c)));
	}
	return characters;
}

ScriptValue script_vector(ScriptRun *run, const double *numbers, size_t count)
{
	Array *array = array_new(run, count);
	for (size_t i = 0; i < count; i++)
		array->items[i] = script_number(numbers[i]);
	array->count = count;
	return array_value(array);
}

/* Objects */

ScriptValue object_new(ScriptRun *run)
{
	Object *object = run_alloc(run, sizeof(Object));
	*object = (Object){0};
	return (ScriptValue){.kind = SCRIPT_OBJECT, .object = object};
}

Field *object_find(ScriptRun *run, const Object *object, const Name *name)
{
	size_t passed = 0;
	Field *field = object->fields;
	for (; field && field->name != name; field = field->next)
		passed++;
	run_charge(run, passed / FIRST_CAPACITY);
	return field;
}

/* Keys that are whole numbers come first, in rising order, and the rest as they were added. */
static bool comes_before(const Name *name, const Name *other)
{
	if (name->index < 0)
		return false;
	return other->index < 0 || name->index < other->index;
}

void object_set(ScriptRun *run, Object *object, Name *name, ScriptValue value)
{
	Field *field = object_find(run, object, name);
	if (!field) {
		Field **link = &object->fields;
		while (*link && !comes_before(name, (*link)->name))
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

/* To numbers */

/* This includes the odd and invisible spaces that come with text copied from a web page. */
bool is_space(uint32_t character)
{
	if (character < 0x80)
		return isspace((int)character) || character == '\3'; /* Shift-Return, on a Mac */
	uint32_t plain = unicode_plain(character);
	return plain == ' ' || plain == '\n' || plain == 0;
}

const char *skip_spaces(const char *text)
{
	for (const char *after = text; is_space(utf8_read(&after));)
		text = after;
	return text;
}

const char *scan_digits(const char *text, int base, double *number)
{
	for (*number = 0; isalnum(*text); text++) {
		int digit = isdigit(*text) ? *text - '0' : tolower(*text) - 'a' + 10;
		if (digit >= base)
			break;
		*number = *number * base + digit;
	}
	return text;
}

const char *scan_decimal(const char *text, double *number)
{
	static const char infinity[] = "Infinity";
	const char *size = text + (*text == '-' || *text == '+');
	if (strncmp(size, infinity, strlen(infinity)) == 0) {
		*number = *text == '-' ? -INFINITY : INFINITY;
		return size + strlen(infinity);
	}
	*number = 0;
	const char *end = number_scan_long(text, '.', number);
	if (!isinf(*number))
		return end;
	char *past_the_largest;
	*number = strtod(text, &past_the_largest);
	return past_the_largest;
}

static double text_to_number(ScriptRun *run, const Text *text)
{
	run_charge(run, text->size);
	const char *start = skip_spaces(text->bytes);
	double number = 0;
	if (!*start)
		return 0;
	bool is_hex = start[0] == '0' && tolower(start[1]) == 'x' && isxdigit(start[2]);
	const char *end = is_hex ? scan_digits(start + 2, 16, &number) : scan_decimal(start, &number);
	return end && !*skip_spaces(end) ? number : NAN;
}

double convert_to_number(ScriptRun *run, ScriptValue value)
{
	value = primitive(run, value);
	if (value.kind == SCRIPT_NUMBER || value.kind == SCRIPT_BOOLEAN)
		return value.number;
	if (value.kind == SCRIPT_TEXT || (value.kind == SCRIPT_ARRAY && value.array->count < 2))
		return text_to_number(run, to_text(run, value));
	return value.kind == SCRIPT_NULL ? 0 : NAN;
}

double script_to_number(ScriptRun *run, ScriptValue value)
{
	value = primitive(run, value);
	double number = value.kind == SCRIPT_NULL ? NAN : to_number(run, value);
	if (!isnan(number))
		return number;
	if (value.kind == SCRIPT_NUMBER)
		script_refuse(run, "it has NaN (not a number) where a number is needed");
	run_error(run, "it has %s where a number is needed", describe(value));
}

size_t script_to_vector(ScriptRun *run, ScriptValue value, double numbers[SCRIPT_MAX_COMPONENTS])
{
	value = primitive(run, value);
	size_t count = 0;
	for (size_t i = 0; i < SCRIPT_MAX_COMPONENTS; i++)
		numbers[i] = 0;
	if (value.kind != SCRIPT_ARRAY) {
		numbers[0] = script_to_number(run, value);
		return 1;
	}
	for (; count < value.array->count && count < SCRIPT_MAX_COMPONENTS; count++)
		numbers[count] = script_to_number(run, value.array->items[count]);
	return count;
}

uint32_t to_bits(double number)
{
	if (!isfinite(number))
		return 0;
	return (uint32_t)(int64_t)(fabs(number) < 0x1p62 ? number : fmod(number, 0x1p32));
}

/* To truth */

bool script_to_truth(ScriptRun *run, ScriptValue value)
{
	value = primitive(run, value);
	if (value.kind == SCRIPT_NUMBER || value.kind == SCRIPT_BOOLEAN) {
		/* Otherwise f() || value would hide a mistake, whether the script's or keybake's. */
		if (isnan(value.number))
			script_refuse(run, "it asks whether NaN (not a number) is true");
		return decide(run, value.number != 0);
	}
	return decide(run, value.kind == SCRIPT_TEXT ? value.text->size > 0 : !is_nothing(value));
}

/* To text */

/* The fewest digits that read back as `size`, which is 0.DIGITS times 10 to the returned power. */
static int shortest_digits(double size, char digits[NUMBER_TEXT_BYTES])
{
	char text[NUMBER_TEXT_BYTES];
	for (int count = size < DBL_MIN ? 1 : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
		snprintf(text, sizeof text, "%#.*e", count - 1, size);
		if (strtod(text, NULL) == size)
			break;
	}
	const char *exponent = strchr(text, 'e'), *end = exponent;
	while (end[-1] == '0')
		end--;
	snprintf(digits, NUMBER_TEXT_BYTES, "%c%.*s", text[0], (int)(end - text - 2), text + 2);
	return (int)strtol(exponent + 1, NULL, 10) + 1;
}

static ScriptValue number_to_text(ScriptRun *run, double number)
{
	static const char zeros[] = "000000000000000000000";
	char digits[NUMBER_TEXT_BYTES], text[2 * NUMBER_TEXT_BYTES];
	if (!isfinite(number))
		return script_text(run, isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity");
	if (fabs(number) < 0x1p53 && number == round_even(number)) {
		char *end = text + sizeof text, *start = number_format_back(end, number, 0);
		return text_new(run, start, (size_t)(end - start));
	}
	run_charge(run, fabs(number) > 1e-30 && fabs(number) < 1e30 ? FORMAT_STEPS : 20 * FORMAT_STEPS);
	const char *sign = number < 0 ? "-" : "";
	int point = shortest_digits(fabs(number), digits), count = (int)strlen(digits);
	if (point > MOST_PLAIN_DIGITS || point <= -MOST_PLAIN_ZEROS)
		snprintf(text, sizeof text, "%s%c%s%se%+d", sign, digits[0], count > 1 ? "." : "",
		         digits + 1, point - 1);
	else if (point >= count)
		snprintf(text, sizeof text, "%s%s%.*s", sign, digits, point - count, zeros);
	else if (point > 0)
		snprintf(text, sizeof text, "%s%.*s.%s", sign, point, digits, digits + point);
	else
		snprintf(text, sizeof text, "%s0.%.*s%s", sign, -point, zeros, digits);
	return script_text(run, text);
}

static ScriptValue object_to_text(ScriptRun *run, ScriptValue value)
{
	if (object_find(run, value.object, name_of(run, "toString")))
		script_lack(run, "an object's own toString");
	if (!value.object->is_error)
		return script_text(run, "[object Object]");
	Array *parts = array_new(run, 2);
	array_push(run, parts, get_member(run, value, run->machine->words[WORD_NAME]));
	array_push(run, parts, get_member(run, value, run->machine->words[WORD_MESSAGE]));
	return text_join(run, parts, ": ");
}

const Text *to_text(ScriptRun *run, ScriptValue value)
{
	value = primitive(run, value);
	switch (value.kind) {
	case SCRIPT_TEXT:
		return value.text;
	case SCRIPT_UNDEFINED:
	case SCRIPT_NULL:
		return script_text(run, describe(value)).text;
	case SCRIPT_BOOLEAN:
		return script_text(run, value.number != 0 ? "true" : "false").text;
	case SCRIPT_NUMBER:
		return number_to_text(run, value.number).text;
	case SCRIPT_ARRAY:
		return text_join(run, value.array, ",").text;
	case SCRIPT_OBJECT:
		return object_to_text(run, value).text;
	default:
		script_refuse(run, "keybake cannot turn %s into text", describe(value));
	}
}

const char *script_to_text(ScriptRun *run, ScriptValue value)
{
	const Text *text = to_text(run, value);
	charge_bytes(run, text->size);
	return text->bytes;
}

Name *to_name(ScriptRun *run, ScriptValue value)
{
	return name_of(run, script_to_text(run, value));
}
