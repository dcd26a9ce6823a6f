/* Values, and all that can be done with them without a tree. */
#ifndef SCRIPT_VALUE_H
#define SCRIPT_VALUE_H

#include "script/machine.h"

#define UNDEFINED ((ScriptValue){0})

/* UTF-8, with a NUL after it. Scripts count it in UTF-16 units. */
typedef struct ScriptText {
	size_t size, units;
	char bytes[];
} ScriptText;

typedef struct ScriptArray {
	ScriptValue *items;
	size_t count, capacity;
} ScriptArray;

typedef struct Field {
	Symbol *name;
	ScriptValue value;
	struct Field *next;
} Field;

typedef struct ScriptObject {
	Field *fields;
	bool is_error;
} ScriptObject;

typedef struct ScriptFunction {
	const Syntax *node;
	Locals *locals;
} ScriptFunction;

/* Where a built-in name is found: OF_ARRAY is [].name, and OF_ARRAY_CLASS is Array.name. */
typedef enum {
	OF_NOTHING,
	OF_GLOBAL,
	OF_LAYER, /* After Effects' functions, which are both free names and members of a layer */
	OF_ARRAY,
	OF_TEXT,
	OF_NUMBER,
	OF_FUNCTION,
	OF_OBJECT,
	OF_MATH,
	OF_ARRAY_CLASS,
	OF_NUMBER_CLASS,
	OF_OBJECT_CLASS,
	OWNERS
} Owner;

/* value.c */

typedef struct {
	const char *description; /* for a message */
	const char *type;        /* for typeof */
	Owner methods;
} KindFacts;

const KindFacts *facts_of(ScriptValue value);

static inline bool is_nothing(ScriptValue value)
{
	return value.kind == SCRIPT_UNDEFINED || value.kind == SCRIPT_NULL;
}

static inline ScriptValue to_primitive(ScriptRun *run, ScriptValue value)
{
	return value.kind == SCRIPT_HOST ? script_primitive(run, value) : value;
}

#define describe_value(value) (facts_of(value)->description)

/* `memory` has room for a ScriptText and size + 1 bytes. */
const ScriptText *text_init(void *memory, const char *bytes, size_t size);
ScriptValue text_new(ScriptRun *run, const char *bytes, size_t size);
ScriptValue text_join(ScriptRun *run, const ScriptArray *parts, const char *separator);
ScriptValue text_concat(ScriptRun *run, const ScriptText *first, const ScriptText *second);

/* Places are in UTF-16 units, and no further than the end. */
const char *text_at(ScriptRun *run, const ScriptText *text, size_t unit);
ScriptValue text_cut(ScriptRun *run, const ScriptText *text, size_t from, size_t to);

static inline ScriptValue text_value(const ScriptText *text)
{
	return (ScriptValue){.kind = SCRIPT_TEXT, .text = text};
}

/* An element that was never set, as in Array(3). It reads as undefined, but forEach, for-in and
 * their kin pass over it. */
#define HOLE ((ScriptValue){.kind = SCRIPT_UNDEFINED, .number = 1})

static inline bool is_hole(ScriptValue value)
{
	return value.kind == SCRIPT_UNDEFINED && value.number != 0;
}

/* An empty array with room for `capacity`. */
ScriptArray *array_new(ScriptRun *run, size_t capacity);
void array_grow(ScriptRun *run, ScriptArray *array, size_t capacity);
void array_resize(ScriptRun *run, ScriptArray *array, double count);
void array_push_all(ScriptRun *run, ScriptArray *array, const ScriptValue *values, size_t count);
ScriptArray *array_of(ScriptRun *run, const ScriptValue *values, size_t count);

/* A new array of an array's elements, with no holes, or of a text's characters. */
ScriptArray *array_from(ScriptRun *run, ScriptValue value);

static inline void array_push(ScriptRun *run, ScriptArray *array, ScriptValue value)
{
	run_charge(run, 1);
	if (array->count == array->capacity)
		array_grow(run, array, 2 * array->count);
	array->items[array->count++] = value;
}

static inline ScriptValue array_value(ScriptArray *array)
{
	return (ScriptValue){.kind = SCRIPT_ARRAY, .array = array};
}

static inline bool is_within(double index, size_t count)
{
	return index >= 0 && index < (double)count && index == (int32_t)index;
}

static inline ScriptValue array_item(const ScriptArray *array, size_t index)
{
	return index < array->count && !is_hole(array->items[index]) ? array->items[index] : UNDEFINED;
}

ScriptValue object_new(ScriptRun *run);
Field *object_find(ScriptRun *run, const ScriptObject *object, const Symbol *name);
void object_set(ScriptRun *run, ScriptObject *object, Symbol *name, ScriptValue value);
ScriptValue error_new(ScriptRun *run, const char *name, ScriptValue message);

/* convert.c */

/* JavaScript's conversion, which gives NaN where script_to_number throws. */
double convert_to_number(ScriptRun *run, ScriptValue value);

static inline double to_number(ScriptRun *run, ScriptValue value)
{
	return value.kind == SCRIPT_NUMBER ? value.number : convert_to_number(run, value);
}

const ScriptText *to_text(ScriptRun *run, ScriptValue value);
Symbol *to_symbol(ScriptRun *run, ScriptValue value);

/* Reads a decimal number or Infinity. Returns its end, or NULL. */
const char *scan_decimal(const char *text, double *number);

/* Returns the end of the digits, which is `text` if there are none. */
const char *scan_digits(const char *text, int base, double *number);
bool is_script_space(uint32_t character);
const char *skip_script_spaces(const char *text);

/* operators.c */

/* These do what apply_operator does not do itself. The first has %, ** and the bits. */
double apply_to_numbers(ScriptRun *run, Operator operation, double left, double right);
ScriptValue apply_to_values(ScriptRun *run, Operator operation, ScriptValue left,
                            ScriptValue right);

/* With a branch, the processor runs on before it has the numbers that are compared. */
static ALWAYS_INLINE ScriptValue verdict(ScriptRun *run, bool truth)
{
	if (truth)
		return script_boolean(decide(run, true));
	return script_boolean(decide(run, false));
}

static ALWAYS_INLINE ScriptValue apply_operator(ScriptRun *run, Operator operation,
                                                ScriptValue left, ScriptValue right)
{
	if (left.kind != SCRIPT_NUMBER || right.kind != SCRIPT_NUMBER)
		return apply_to_values(run, operation, left, right);
	double x = left.number, y = right.number;
	switch (operation) {
	case OP_ADD:
		return script_number(x + y);
	case OP_SUBTRACT:
		return script_number(x - y);
	case OP_MULTIPLY:
		return script_number(x * y);
	case OP_DIVIDE:
		/* Math.atan(x / y) and x / Math.abs(x) both jump where the divisor changes sign. */
		decide(run, y < 0 || x == -y);
		return script_number(x / y);
	case OP_EQUAL:
	case OP_SAME:
		return verdict(run, x == y);
	case OP_UNEQUAL:
	case OP_NOT_SAME:
		return verdict(run, x != y);
	case OP_LESS:
		return verdict(run, x < y);
	case OP_MORE:
		return verdict(run, x > y);
	case OP_AT_MOST:
		return verdict(run, x <= y);
	case OP_AT_LEAST:
		return verdict(run, x >= y);
	case OP_IN:
	case OP_INSTANCEOF:
		return apply_to_values(run, operation, left, right);
	default:
		return script_number(apply_to_numbers(run, operation, x, y));
	}
}

bool is_strictly_equal(ScriptRun *run, ScriptValue left, ScriptValue right);

/* members.c */

ScriptValue get_member(ScriptRun *run, ScriptValue subject, const Symbol *name);
void set_member(ScriptRun *run, ScriptValue subject, Symbol *name, ScriptValue value);
ScriptValue get_index(ScriptRun *run, ScriptValue subject, ScriptValue key);
void set_index(ScriptRun *run, ScriptValue subject, ScriptValue key, ScriptValue value);
bool has_member(ScriptRun *run, ScriptValue subject, ScriptValue key);
ScriptArray *member_names(ScriptRun *run, ScriptValue subject);

#endif
