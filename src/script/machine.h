/* A machine and a run: their memory, limits and failures. The host needs only script.h. */
#ifndef SCRIPT_MACHINE_H
#define SCRIPT_MACHINE_H

#include "base/buffer.h"
#include "base/map.h"
#include "script/tree.h"

#include <setjmp.h>

/* The format of a name or text from a script, within a message. */
#define QUOTED "%.60s"

enum { BYTES_PER_STEP = 8 };

/* The variables of one scope, for one call or one turn of a loop. */
typedef struct Locals {
	struct Locals *parent;
	ScriptValue slots[];
} Locals;

/* A variable of the script's top level. A symbol points straight to it. */
typedef struct Global {
	ScriptValue value;
	const ScriptRun *run;
	Symbol *name;
	struct Global *hidden; /* the name's variable in an outer run */
	struct Global *next;   /* of the same run */
} Global;

/* Values are cut from a stack of slabs. A run puts it back as it found it. */
typedef struct {
	struct Slab *slab;
	char *spare;
	size_t spare_bytes, all_bytes;
} Arena;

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
	Syntax **mentions;
	size_t token_capacity, mention_capacity;

	Arena arena;
	size_t runs, depth;
	uint64_t all_steps_left, steps_granted, steps_left;
};

/* Who threw an error, and what the host found missing. */
typedef struct {
	bool is_host;
	int missing;
} Thrower;

struct ScriptRun {
	ScriptMachine *machine;
	void *context;
	ScriptFailure *failure;
	jmp_buf *escape;
	uint32_t line, result_line;
	Locals *locals;
	Global *globals;
	ScriptValue result, returned, thrown;
	Thrower thrower;
	unsigned doubts;
	uint64_t decisions;
};

_Noreturn void run_out_of_steps(ScriptRun *run);
_Noreturn void run_out_of_depth(ScriptRun *run);
_Noreturn void run_out_of_memory(ScriptRun *run);

/* An error that `catch` can take. Unlike script_throw, the host does not hear of it. */
_Noreturn void run_error(ScriptRun *run, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void run_throw(ScriptRun *run, ScriptValue value, Thrower thrower);
_Noreturn void run_limit(ScriptRun *run, const char *format, ...) PRINTF_LIKE(2, 3);

/* False if `work` failed; run->failure then says how. */
bool run_protected(ScriptRun *run, void (*work)(ScriptRun *run, void *data), void *data);

void run_add_slab(ScriptRun *run, size_t bytes);

/* Zeroed memory that lasts as long as the machine. */
void *code_alloc(ScriptRun *run, size_t bytes);

/* These count other lasting memory against the limit on code. The second is map_slot. */
void code_charge(ScriptRun *run, size_t bytes);
size_t *code_slot(ScriptRun *run, Map *map, const void *scope, const char *key);

/* Enters the keywords, the built-ins and the host's names. */
void symbols_start(ScriptRun *run);
Symbol *symbol_of(ScriptRun *run, const char *text);

/* Limits */

static inline void run_charge(ScriptRun *run, size_t steps)
{
	if (steps > run->machine->steps_left)
		run_out_of_steps(run);
	run->machine->steps_left -= steps;
}

/* For a pass over a text. */
static inline void run_charge_bytes(ScriptRun *run, size_t bytes)
{
	run_charge(run, 1 + bytes / BYTES_PER_STEP);
}

/* Every recursion passes through these. A failure need not call run_leave. */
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
	Arena *arena = &run->machine->arena;
	bytes = (bytes + sizeof(double) - 1) / sizeof(double) * sizeof(double);
	if (bytes > arena->spare_bytes)
		run_add_slab(run, bytes);
	arena->spare += bytes;
	arena->spare_bytes -= bytes;
	return arena->spare - bytes;
}

/* These add their argument to the run's decisions, and return it. Whatever can make a result jump
 * passes through one of them. */
static inline bool decide(ScriptRun *run, bool truth)
{
	script_decide(run, truth);
	return truth;
}

double decide_number(ScriptRun *run, double number);

#endif
