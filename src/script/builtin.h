/* The tables of built-in names, and how their functions read arguments. */
#ifndef SCRIPT_BUILTIN_H
#define SCRIPT_BUILTIN_H

#include "script/evaluate.h"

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
	OF_OBJECT_CLASS
} Owner;

/* With neither `call` nor `members`, it is the number `constant`. A table ends with all zeros. */
typedef struct ScriptBuiltin {
	Owner owner;
	const char *name;
	ScriptValue (*call)(const ScriptCall *call);
	int variant;   /* for names that share a `call` */
	Owner members; /* the owner of its own members, as Math has OF_MATH */
	double (*formula)(double x);
	double constant;
} ScriptBuiltin;

extern const ScriptBuiltin core_builtins[], math_builtins[], array_builtins[], text_builtins[],
    motion_builtins[];

/* A name such as indexOf has one for each of its owners. */
typedef struct Meaning {
	const ScriptBuiltin *builtin;
	const struct Meaning *next;
} Meaning;

/* NULL if the owner has no such name. */
const ScriptBuiltin *symbol_builtin(const Symbol *name, Owner owner);
ScriptValue builtin_value(const ScriptBuiltin *builtin);

static inline ScriptValue argument(const ScriptCall *call, size_t index)
{
	return index < call->count ? call->arguments[index] : UNDEFINED;
}

static inline bool has_argument(const ScriptCall *call, size_t index)
{
	return argument(call, index).kind != SCRIPT_UNDEFINED;
}

static inline double argument_number(const ScriptCall *call, size_t index)
{
	return to_number(call->run, argument(call, index));
}

static inline int variant_of(const ScriptCall *call)
{
	return call->callee.builtin->variant;
}

static inline size_t place_within(double place, size_t count)
{
	if (place <= 0)
		return 0;
	return place < (double)count ? (size_t)place : count;
}

/* An argument with its fraction dropped; 0 for NaN, and `otherwise` if it is left out. */
double argument_whole(const ScriptCall *call, size_t index, double otherwise);

/* A place from 0 to `count`, where a negative argument counts from the end. */
size_t argument_place(const ScriptCall *call, size_t index, size_t count, size_t otherwise);

#endif
