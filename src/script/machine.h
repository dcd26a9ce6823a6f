/* A machine and a run: their memory, limits and failures. The host needs only script.h. */
#ifndef SCRIPT_MACHINE_H
#define SCRIPT_MACHINE_H

#include "base/buffer.h"
#include "base/map.h"
#include "script/tree.h"

#include <setjmp.h>

/* The format of a name or text from a script, within a message. */
#define QUOTED "%.60s"

/* For the few functions that every expression runs through. */
#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define LIKELY(truth) __builtin_expect(truth, 1)
#else
#define ALWAYS_INLINE inline
#define LIKELY(truth) (truth)
#endif

enum { BYTES_PER_STEP = 8 };

/* The variables of one scope, for one call or one turn of a loop. */
typedef struct Locals {
	struct Locals *parent;
	ScriptValue slots[];
} Locals;

/* A name that a run has bound, with what it puts back when it ends. */
typedef struct Bound {
	Symbol *name;
	Binding outer;
	struct Bound *next;
} Bound;

/* The names that the interpreter itself looks for. */
typedef enum {
	WORD_ARGUMENTS,
	WORD_THIS,
	WORD_THIS_LAYER,
	WORD_RESULT,
	WORD_LENGTH,
	WORD_MESSAGE,
	WORD_NAME,
	WORD_OF,
	WORD_CONSTRUCTOR,
	WORD_TO_STRING,
	WORD_VALUE_OF,
	WORDS
} Word;

struct ScriptMachine {
	Pool *pool;
	const ScriptHost *host;
	Map names, scripts, variables;
	Symbol **all_names, *words[WORDS];
	size_t name_count, code_bytes;
	const Script **all_scripts;
	size_t script_count;

	/* The parser's working memory is kept here, so a failure has nothing to free. */
	Buffer spelling;
	Token *tokens;
	size_t token_capacity;

	struct Slab *spare_slabs;
	size_t depth, value_bytes;
	uint64_t steps, wasted_steps;
};

/* Who threw an error, and what the host found missing. */
typedef struct {
	bool is_host;
	int missing;
} Thrower;

/* What a run has failed to turn into a number. */
enum { NAN_FROM_TEXT = 1, NAN_FROM_MISTAKE = 2 };

struct ScriptRun {
	ScriptMachine *machine;
	void *context;
	ScriptFailure *failure;
	jmp_buf *escape;
	uint32_t line, result_line;
	Locals *locals;
	Bound *bound;
	ScriptValue result, returned, thrown;
	Thrower thrower;
	unsigned doubts, nans;
	uint64_t decisions;
	int64_t steps_left;
	uint64_t steps_before; /* the machine's, when this run started */

	/* Values are cut from slabs, which the run gives back when it ends. */
	struct Slab *slabs;
	char *spare;
	size_t spare_bytes, value_bytes;
};

_Noreturn void run_out_of_steps(ScriptRun *run);
_Noreturn void run_out_of_depth(ScriptRun *run);
_Noreturn void run_out_of_memory(ScriptRun *run);

/* An error that `catch` can take, with a name such as "TypeError". Unlike script_throw, the host
 * does not hear of it. */
_Noreturn void run_error(ScriptRun *run, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void run_throw(ScriptRun *run, ScriptValue value, Thrower thrower);

/* False if `work` failed; run->failure then says how. */
bool run_protected(ScriptRun *run, void (*work)(ScriptRun *run, void *data), void *data);

void run_add_slab(ScriptRun *run, size_t bytes);

/* Zeroed memory that lasts as long as the machine. */
void *code_alloc(ScriptRun *run, size_t bytes);

/* These count other lasting memory against the limit on code. The second is map_slot. */
void code_charge(ScriptRun *run, size_t bytes);
size_t *code_slot(ScriptRun *run, Map *map, const void *scope, const char *key);

/* Gives a free name a value until the run ends. */
void run_bind(ScriptRun *run, Symbol *name, ScriptValue value, bool is_variable);

/* Enters the keywords, the built-ins and the host's names. */
void symbols_start(ScriptRun *run);
Symbol *symbol_of(ScriptRun *run, const char *text);

/* Limits */

static inline void run_charge(ScriptRun *run, size_t steps)
{
	run->steps_left -= (int64_t)steps;
	if (run->steps_left < 0)
		run_out_of_steps(run);
}

/* For a pass over a text. */
static inline void run_charge_bytes(ScriptRun *run, size_t bytes)
{
	run_charge(run, 1 + bytes / BYTES_PER_STEP);
}

/* Every recursion passes through these, though a script or a function pays for its tree at once.
 * A failure need not call run_leave. */
static inline void run_enter(ScriptRun *run, size_t levels)
{
	run_charge(run, 1);
	run->machine->depth += levels;
	if (run->machine->depth > SCRIPT_MAX_DEPTH)
		run_out_of_depth(run);
}

static inline void run_leave(ScriptRun *run, size_t levels)
{
	run->machine->depth -= levels;
}

/* Not zeroed. It lasts until the run ends, so even a stale pointer into an array is safe. */
static inline void *run_alloc(ScriptRun *run, size_t bytes)
{
	bytes = (bytes + sizeof(double) - 1) / sizeof(double) * sizeof(double);
	if (bytes > run->spare_bytes)
		run_add_slab(run, bytes);
	run->spare += bytes;
	run->spare_bytes -= bytes;
	return run->spare - bytes;
}

/* Each step can be undone, so two paths that differ in one decision never share a hash. */
static inline void run_decide(ScriptRun *run, uint64_t decision)
{
	uint64_t hash = ((run->decisions ^ decision) + 1) * 0x9E3779B97F4A7C15U;
	run->decisions = hash ^ hash >> 32;
}

/* These add their argument to the run's decisions, and return it. Whatever can make a result jump
 * passes through one of them. */
static inline bool decide(ScriptRun *run, bool truth)
{
	run_decide(run, truth);
	return truth;
}

double decide_number(ScriptRun *run, double number);

#endif
