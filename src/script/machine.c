/* A machine's memory and limits, and how a run starts, ends and fails. */
#include "script/machine.h"

#include "script/evaluate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A sanitizer can watch the edges of a value only if it has a slab of its own. */
#ifdef POOL_NO_SLABS
enum { SLAB_BYTES = 0 };
#else
enum { SLAB_BYTES = 1 << 16 };
#endif

enum {
	MAP_ENTRY_BYTES = 128, /* with the empty entries around it */
	RUN_STEPS = 8,
	THROW_STEPS = 40,
	MEGABYTE = 1 << 20
};

typedef struct Slab {
	struct Slab *below;
	double bytes[];
} Slab;

/* Failures */

/* A message that filled its room may end in part of a character. */
static void drop_last_character(char *message)
{
	char *last = message + strlen(message) - 1;
	while (last > message && (*last & 0xC0) == 0x80)
		last--;
	*last = '\0';
}

static void PRINTF_LIKE(3, 0)
    record(ScriptRun *run, ScriptFault fault, const char *format, va_list arguments)
{
	run->failure->fault = fault;
	run->failure->line = run->line;
	char *message = run->failure->message;
	if (vsnprintf(message, SCRIPT_MESSAGE_BYTES, format, arguments) >= SCRIPT_MESSAGE_BYTES)
		drop_last_character(message);
}

void script_refuse(ScriptRun *run, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, SCRIPT_REFUSAL, format, arguments);
	va_end(arguments);
	longjmp(*run->escape, 1);
}

void script_lack(ScriptRun *run, const char *name)
{
	script_refuse(run, "keybake does not have " QUOTED, name);
}

void run_limit(ScriptRun *run, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, SCRIPT_LIMIT, format, arguments);
	va_end(arguments);
	longjmp(*run->escape, 1);
}

void run_out_of_steps(ScriptRun *run)
{
	run->machine->steps_left = 0;
	if (run->machine->steps_granted < SCRIPT_MAX_STEPS)
		run_limit(run, "together the expressions pass the limit on steps for one conversion");
	run_limit(run, "it passes the limit of %d steps, and may never end", SCRIPT_MAX_STEPS);
}

void run_out_of_depth(ScriptRun *run)
{
	run_limit(run, "its brackets, calls or links pass the limit on depth");
}

void run_out_of_memory(ScriptRun *run)
{
	run_limit(run, "it passes the limit of %d MB of memory", SCRIPT_MAX_VALUE_BYTES / MEGABYTE);
}

void run_throw(ScriptRun *run, ScriptValue value, Thrower thrower)
{
	run_charge(run, THROW_STEPS);
	ScriptValue message = value;
	if (value.kind == SCRIPT_OBJECT)
		message = get_member(run, value, run->machine->words[WORD_MESSAGE]);
	bool has_words = message.kind == SCRIPT_TEXT && message.text->size;
	snprintf(run->failure->message, SCRIPT_MESSAGE_BYTES, "%.*s", SCRIPT_MESSAGE_BYTES - 1,
	         has_words ? message.text->bytes : "it throws an error");
	if (has_words && message.text->size >= SCRIPT_MESSAGE_BYTES)
		drop_last_character(run->failure->message);
	run->failure->fault = SCRIPT_ERROR;
	run->failure->line = run->line;
	run->thrown = value;
	run->thrower = thrower;
	longjmp(*run->escape, 1);
}

static _Noreturn void throw_recorded(ScriptRun *run, Thrower thrower)
{
	run_throw(run, error_new(run, script_text(run, run->failure->message)), thrower);
}

void script_throw_missing(ScriptRun *run, int missing, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, SCRIPT_ERROR, format, arguments);
	va_end(arguments);
	throw_recorded(run, (Thrower){.is_host = true, .missing = missing});
}

void run_error(ScriptRun *run, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, SCRIPT_ERROR, format, arguments);
	va_end(arguments);
	throw_recorded(run, (Thrower){0});
}

NOT_INLINE bool run_protected(ScriptRun *run, void (*work)(ScriptRun *run, void *data), void *data)
{
	jmp_buf escape, *outer = run->escape;
	Locals *locals = run->locals;
	size_t depth = run->machine->depth;
	run->escape = &escape;
	if (setjmp(escape)) {
		run->escape = outer;
		run->locals = locals;
		run->machine->depth = depth;
		return false;
	}
	work(run, data);
	run->escape = outer;
	return true;
}

/* Memory */

static void push_slab(ScriptMachine *machine, size_t bytes)
{
	Slab *slab = pool_resize(machine->pool, NULL, sizeof(Slab) + bytes, 1);
	slab->below = machine->arena.slab;
	machine->arena = (Arena){slab, (char *)slab->bytes, bytes, machine->arena.all_bytes + bytes};
}

void run_add_slab(ScriptRun *run, size_t bytes)
{
	if (bytes <= SLAB_BYTES)
		bytes = SLAB_BYTES;
	if (bytes > SCRIPT_MAX_VALUE_BYTES - run->machine->arena.all_bytes)
		run_out_of_memory(run);
	push_slab(run->machine, bytes);
}

static void rewind_arena(ScriptMachine *machine, const Arena *mark)
{
	for (Slab *slab = machine->arena.slab, *below; slab != mark->slab; slab = below) {
		below = slab->below;
		pool_drop(machine->pool, slab);
	}
	machine->arena = *mark;
}

void code_charge(ScriptRun *run, size_t bytes)
{
	if (bytes > SCRIPT_MAX_CODE_BYTES - run->machine->code_bytes)
		run_limit(run, "together the expressions pass the limit of %d MB of code",
		          SCRIPT_MAX_CODE_BYTES / MEGABYTE);
	run->machine->code_bytes += bytes;
}

void *code_alloc(ScriptRun *run, size_t bytes)
{
	code_charge(run, bytes);
	return pool_alloc(run->machine->pool, bytes, 1);
}

size_t *code_slot(ScriptRun *run, Map *map, const void *scope, const char *key)
{
	size_t *slot = map_slot(map, scope, key);
	if (*slot == 0)
		code_charge(run, MAP_ENTRY_BYTES);
	return slot;
}

ScriptMachine *script_machine(Pool *pool, const ScriptHost *host)
{
	ScriptMachine *machine = POOL_NEW(pool, ScriptMachine, 1);
	*machine = (ScriptMachine){.pool = pool,
	                           .host = host,
	                           .names.pool = pool,
	                           .scripts.pool = pool,
	                           .variables.pool = pool,
	                           .spelling.pool = pool,
	                           .all_steps_left = SCRIPT_MAX_ALL_STEPS};
	push_slab(machine, SLAB_BYTES);

	/* These few names are far below the limit on code, so this run cannot fail. */
	symbols_start(&(ScriptRun){.machine = machine});
	return machine;
}

/* Runs */

void script_allow_steps(ScriptMachine *machine, uint64_t steps)
{
	uint64_t room = UINT64_MAX - machine->all_steps_left;
	machine->all_steps_left += steps < room ? steps : room;
}

/* The outermost run draws an evaluation's steps from the budget, and pays for those it used. */
static bool perform(ScriptRun *run, void (*work)(ScriptRun *run, void *data), void *data)
{
	ScriptMachine *machine = run->machine;
	Arena mark = machine->arena;
	if (machine->runs++ == 0) {
		machine->steps_granted = SCRIPT_MAX_STEPS;
		if (machine->steps_granted > machine->all_steps_left)
			machine->steps_granted = machine->all_steps_left;
		machine->steps_left = machine->steps_granted;
	}
	bool ok = run_protected(run, work, data);
	for (const Global *global = run->globals; global; global = global->next)
		global->name->global = global->hidden;
	rewind_arena(machine, &mark);
	if (--machine->runs == 0)
		machine->all_steps_left -= machine->steps_granted - machine->steps_left;
	return ok;
}

typedef struct {
	const char *text;
	const Script *script;
	ScriptResult *result;
} Task;

static void parse_task(ScriptRun *run, void *data)
{
	Task *task = data;
	task->script = parse_script(run, task->text, NULL);
}

const Script *script_parse(ScriptMachine *machine, const char *text, ScriptFailure *failure)
{
	ScriptRun run = {.machine = machine, .failure = failure, .line = 1};
	Task task = {.text = text};
	return perform(&run, parse_task, &task) ? task.script : NULL;
}

static void take_result(ScriptRun *run, ScriptResult *result)
{
	const Global *exported = run->machine->words[WORD_RESULT]->global;
	run->line = run->result_line;
	ScriptValue value =
	    to_primitive(run, exported && exported->run == run ? exported->value : run->result);
	*result = (ScriptResult){.what = describe_value(value), .line = run->result_line};
	if (value.kind == SCRIPT_ARRAY) {
		result->is_array = true;
		for (size_t i = 0; i < value.array->count && i < SCRIPT_MAX_COMPONENTS; i++)
			result->numbers[result->count++] = to_number(run, value.array->items[i]);
	} else if (value.kind == SCRIPT_NUMBER || value.kind == SCRIPT_BOOLEAN) {
		result->numbers[result->count++] = value.number;
	} else if (value.kind == SCRIPT_TEXT && *skip_script_spaces(value.text->bytes)) {
		result->numbers[0] = to_number(run, value);
		result->count = isnan(result->numbers[0]) ? 0U : 1U;
	}
	result->doubts = run->doubts;
	result->decisions = run->decisions;
}

static void run_task(ScriptRun *run, void *data)
{
	const Task *task = data;
	run_charge(run, RUN_STEPS);
	run_enter(run, SCRIPT_RUN_DEPTH);
	execute_script(run, task->script);
	take_result(run, task->result);
	run_leave(run, SCRIPT_RUN_DEPTH);
}

bool script_run(ScriptMachine *machine, const Script *script, void *context, ScriptResult *result,
                ScriptFailure *failure)
{
	ScriptRun run = {
	    .machine = machine, .context = context, .failure = failure, .line = 1, .result_line = 1};
	Task task = {.script = script, .result = result};
	return perform(&run, run_task, &task);
}

void *script_context(const ScriptRun *run)
{
	return run->context;
}

void script_charge(ScriptRun *run, size_t steps)
{
	run_charge(run, steps);
}

void script_doubt(ScriptRun *run, unsigned doubts)
{
	run->doubts |= doubts;
}

/* Each step can be undone, so two paths that differ in one decision never share a hash. */
void script_decide(ScriptRun *run, uint64_t decision)
{
	uint64_t hash = ((run->decisions ^ decision) + 1) * 0x9E3779B97F4A7C15U;
	run->decisions = hash ^ hash >> 32;
}

double decide_number(ScriptRun *run, double number)
{
	/* Both zeros are one decision, and the bits of a NaN differ between systems. */
	uint64_t bits = isnan(number) ? 1U : 0U;
	if (number != 0 && !isnan(number))
		memcpy(&bits, &number, sizeof bits);
	script_decide(run, bits);
	return number;
}
