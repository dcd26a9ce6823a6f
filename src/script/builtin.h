/* The tables of built-in names, and how their functions read arguments. */
#ifndef SCRIPT_BUILTIN_H
#define SCRIPT_BUILTIN_H

#include "script/evaluate.h"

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

/* Sets *out and is true if the owner has the name. */
static inline bool builtin_member(const Symbol *name, Owner owner, ScriptValue *out)
{
	const ScriptBuiltin *builtin = name->builtins ? name->builtins[owner] : NULL;
	if (builtin && (builtin->call || builtin->members))
		*out = (ScriptValue){.kind = SCRIPT_BUILTIN, .builtin = builtin};
	else if (builtin)
		*out = script_number(builtin->constant);
	return builtin;
}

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
