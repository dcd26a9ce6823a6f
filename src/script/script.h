/* After Effects' dialect of JavaScript. It knows values and a host, but no layer.
 *
 *     machine = script_machine(pool, &host);                       once
 *     script = script_parse(machine, text, &failure);              once for each text
 *     script_run(machine, script, context, &result, &failure);     for each time
 *
 * A free name is looked up in the script, then the host, then the built-ins.
 *
 * A function that takes a ScriptRun is for the host's callbacks. Any of them may fail, and it then
 * does not return: it leaves the callback with longjmp. script_parse and script_run always return,
 * so a callback that starts another run can tidy up before it passes a failure on. */
#ifndef SCRIPT_SCRIPT_H
#define SCRIPT_SCRIPT_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

/* Every limit is a count. A step is about one operator, operand, statement or array element. */
enum {
	/* A run's own. These leave out the runs inside it, which the host may or may not need. */
	SCRIPT_MAX_SOURCE_BYTES = 1 << 20,
	SCRIPT_MAX_VALUE_BYTES = 64 << 20,
	SCRIPT_MAX_STEPS = 10000000,

	/* The budget that a machine's runs share. */
	SCRIPT_MAX_CODE_BYTES = 128 << 20,      /* of parsed scripts and their names */
	SCRIPT_MAX_ALL_VALUE_BYTES = 256 << 20, /* of runs that are inside one another */
	SCRIPT_MAX_ALL_MILLION_STEPS = 4000,
	SCRIPT_MAX_WASTED_MILLION_STEPS = 200, /* by runs that pass their own steps or memory */

	SCRIPT_MAX_DEPTH = 2400, /* in levels, each worth 256 bytes of C stack */
	SCRIPT_RUN_DEPTH = 16    /* the levels of a run, with 3 KB for the host's frames */
};

enum { SCRIPT_MAX_COMPONENTS = 4, SCRIPT_MESSAGE_BYTES = 160 };

typedef struct ScriptMachine ScriptMachine;
typedef struct Script Script;
typedef struct ScriptRun ScriptRun;

/* Something of the host's, such as a layer. The fields mean what the host likes, except `method`.
 * Two handles are the same thing if all their fields are equal, but for `via`. */
typedef struct ScriptHandle {
	int kind;
	int method; /* 0, or the id of a name: this is then that method of the thing */
	const void *owner, *item;
	size_t index;
	const struct ScriptHandle *via; /* something on the way to it, or NULL */
} ScriptHandle;

typedef enum {
	SCRIPT_UNDEFINED,
	SCRIPT_NULL,
	SCRIPT_BOOLEAN,
	SCRIPT_NUMBER,
	SCRIPT_TEXT,
	SCRIPT_ARRAY,
	SCRIPT_OBJECT,
	SCRIPT_FUNCTION,
	SCRIPT_BUILTIN,
	SCRIPT_HOST
} ScriptKind;

/* All zeros is `undefined`. What a value points to is freed when the run that made it ends, so the
 * host must not keep one, or hand it to another run. */
typedef struct {
	size_t kind; /* a ScriptKind; padding after it would cost instructions in every copy */
	union {
		double number; /* also of a boolean, as 0 or 1 */
		const struct ScriptText *text;
		struct ScriptArray *array;
		struct ScriptObject *object;
		const struct ScriptFunction *function;
		const struct ScriptBuiltin *builtin;
		const ScriptHandle *handle;
	};
} ScriptValue;

/* A callback that returns bool sets *out and is true, or is false if it has no such thing. */
typedef struct {
	/* The id of a name is its index here. Entry 0 is not used, and an entry may be NULL. Old
	 * spellings get the same id: this_comp that of thisComp, and _name that of name. `this`
	 * outside a method is looked up as thisLayer. */
	const char *const *names;
	size_t name_count;

	/* A free name. Only names from the table are asked for. Unless the answer is an array, the run
	 * keeps it until script_forget_names. */
	bool (*lookup)(ScriptRun *run, int name, ScriptValue *out);

	/* thing.name or thing["name"], but not of a method. If there is none, the member of the thing's
	 * primitive value is tried, as for position.length, and then the name is refused. */
	bool (*member)(ScriptRun *run, const ScriptHandle *thing, int name, ScriptValue *out);

	/* thing(...), or a method if thing->method is set. The arguments are as the script gave them,
	 * so read them with script_to_number and its kin. */
	ScriptValue (*call)(ScriptRun *run, const ScriptHandle *thing, const ScriptValue *arguments,
	                    size_t count);

	/* thing[number]. It may be NULL. Without an answer the primitive value is indexed, and an index
	 * past its end is an error that a script can catch. */
	bool (*index)(ScriptRun *run, const ScriptHandle *thing, double index, ScriptValue *out);

	/* The number, array or text that a property or a key stands for. A layer has none. It is not
	 * asked of a method. */
	bool (*primitive)(ScriptRun *run, const ScriptHandle *thing, ScriptValue *out);

	/* Math.random(): from 0 up to 1. */
	double (*random)(ScriptRun *run);

	/* A script caught an error from script_throw_missing, or from script_throw, for which `missing`
	 * is 0. It may be NULL. */
	void (*caught)(ScriptRun *run, int missing, const char *message);
} ScriptHost;

typedef enum {
	SCRIPT_ERROR,   /* the script's own, which it did not catch */
	SCRIPT_REFUSAL, /* syntax or a name that keybake lacks, or script_refuse */
	SCRIPT_LIMIT,   /* a refusal for one of the limits; its message has the word "limit" */
	SCRIPT_SPENT /* the same for the budget that all runs share, which is no one script's fault */
} ScriptFault;

typedef struct {
	ScriptFault fault;
	size_t line;                        /* from 1 */
	char message[SCRIPT_MESSAGE_BYTES]; /* a clause, such as "keybake does not have Date" */
} ScriptFailure;

/* Rules that are not known to be After Effects' own. */
enum {
	SCRIPT_DOUBT_ARRAY_PLUS_NUMBER = 1, /* it went to the first component; also for minus */
	SCRIPT_DOUBT_FALLING_RANGE = 2,     /* linear or an ease took the lower time as the first */
	SCRIPT_DOUBT_EQUAL_ARRAYS = 4       /* two arrays of the same numbers were not == */
};

/* The value of the last statement that ran, or of $bm_rt if that was set. A property gives its
 * primitive value, and a boolean, or text that is wholly a number, gives that number. */
typedef struct {
	const char *what; /* for a message: "a number", "an array", "text", "undefined"... */
	bool is_array;
	size_t count;                          /* 0 if it is neither; further components are dropped */
	double numbers[SCRIPT_MAX_COMPONENTS]; /* these may be NaN or infinite */
	ScriptHandle thing;                    /* all zeros unless it is something of the host's */
	size_t line;                           /* of that statement */

	/* These two leave out the runs inside this one, which the host may pass on or not. */
	unsigned doubts;
	uint64_t decisions; /* a hash of every branch, comparison and rounding; where it is the same
	                       at two times, the script took the same path */
} ScriptResult;

/* The machine and its scripts live in `pool`. `host` must outlive them. */
ScriptMachine *script_machine(Pool *pool, const ScriptHost *host);

/* NULL on failure. The same text gives the same Script, at the cost of hashing it. */
const Script *script_parse(ScriptMachine *machine, const char *text, ScriptFailure *failure);

/* Fills in `result` and is true, or fills in `failure`. A callback may parse and run. */
bool script_run(ScriptMachine *machine, const Script *script, void *context, ScriptResult *result,
                ScriptFailure *failure);

/* The rest is for callbacks. */

void *script_context(const ScriptRun *run);

/* An error that `catch` can take, such as a missing layer. `missing` says what kind of thing that
 * is, in the host's own numbers. */
_Noreturn void script_throw_missing(ScriptRun *run, int missing, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define script_throw(run, ...) script_throw_missing(run, 0, __VA_ARGS__)

/* Ends the run. No `catch` or `finally` sees a refusal or a limit. */
_Noreturn void script_fail(ScriptRun *run, ScriptFault fault, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define script_refuse(run, ...) script_fail(run, SCRIPT_REFUSAL, __VA_ARGS__)

/* Refuses with "keybake does not have NAME". */
_Noreturn void script_lack(ScriptRun *run, const char *name);

/* These count the host's work against the limits, in steps of about 20 instructions. The second
 * draws only on the shared budget, for work that depends on what the host has cached. */
void script_charge(ScriptRun *run, size_t steps);
void script_charge_shared(ScriptRun *run, uint64_t steps);

/* Call this when `lookup` would now give other answers. */
void script_forget_names(ScriptRun *run);

/* Adds to the run's `decisions` and `doubts`. */
void script_decide(ScriptRun *run, uint64_t decision);
void script_doubt(ScriptRun *run, unsigned doubts);

static inline ScriptValue script_number(double number)
{
	return (ScriptValue){.kind = SCRIPT_NUMBER, .number = number};
}

static inline ScriptValue script_boolean(bool truth)
{
	return (ScriptValue){.kind = SCRIPT_BOOLEAN, .number = truth};
}

/* Each of these copies what it is given into the run's memory. */
ScriptValue script_text(ScriptRun *run, const char *text);
ScriptValue script_vector(ScriptRun *run, const double *numbers, size_t count);
ScriptValue script_handle(ScriptRun *run, ScriptHandle handle);

/* An array is built from an empty script_vector, and read by an index below its length. */
void script_push(ScriptRun *run, ScriptValue array, ScriptValue item);
size_t script_length(ScriptValue array);
ScriptValue script_item(ScriptValue array, size_t index);

/* An object whose members are numbers. */
ScriptValue script_record(ScriptRun *run, const char *const *names, const double *numbers,
                          size_t count);

/* What `member` or `lookup` gives for a method: the thing's handle, with `method` set. */
ScriptValue script_method(ScriptRun *run, ScriptHandle thing, int name);

/* The primitive value of a host's thing, if it has one; otherwise the value itself. */
ScriptValue script_primitive(ScriptRun *run, ScriptValue value);

/* These take the primitive value first. The first two throw unless it is made of numbers, booleans
 * or numeric text, and refuse a NaN. script_to_vector takes a number as one component, sets the
 * components that are missing to 0, and returns how many it found. */
double script_to_number(ScriptRun *run, ScriptValue value);
size_t script_to_vector(ScriptRun *run, ScriptValue value, double numbers[SCRIPT_MAX_COMPONENTS]);
bool script_to_truth(ScriptRun *run, ScriptValue value);

/* UTF-8, good until the run ends. */
const char *script_to_text(ScriptRun *run, ScriptValue value);

#endif
