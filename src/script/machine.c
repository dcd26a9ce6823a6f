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
	RUN_STEPS = 40,
	THROW_STEPS = 40,
	MILLION = 1000000,
	MEGABYTE = 1 << 20
};

typedef struct Slab {
	struct Slab *next;
	size_t size;
	double bytes[];
} Slab;

/* Failures */

static void PRINTF_LIKE(3, 0)
    record(ScriptRun *run, ScriptFault fault, const char *format, va_list arguments)
{
	run->failure->fault = fault;
	run->failure->line = run->line;
	char *message = run->failure->message;
	if (vsnprintf(message, SCRIPT_MESSAGE_BYTES, format, arguments) < SCRIPT_MESSAGE_BYTES)
		return;
	/* A message that filled its room may end in part of a character. */
	char *last = message + strlen(message) - 1;
	while (last > message && (*last & 0xC0) == 0x80)
		last--;
	*last = '\0';
}

void script_fail(ScriptRun *run, ScriptFault fault, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, fault, format, arguments);
	va_end(arguments);
	longjmp(*run->escape, 1);
}

void script_lack(ScriptRun *run, const char *name)
{
	script_refuse(run, "keybake does not have " QUOTED, name);
}

/* A file of many endless loops must not take the time of the whole budget. */
static void count_as_wasted(const ScriptRun *run)
{
	run->machine->wasted_steps += SCRIPT_MAX_STEPS + run->machine->steps - run->steps_before;
}

void run_out_of_steps(ScriptRun *run)
{
	count_as_wasted(run);
	script_fail(run, SCRIPT_LIMIT, "it passes the limit of %d steps, and may never end",
	            SCRIPT_MAX_STEPS);
}

void run_out_of_depth(ScriptRun *run)
{
	script_fail(run, SCRIPT_LIMIT, "its brackets, calls or links pass the limit on depth");
}

void run_out_of_memory(ScriptRun *run)
{
	count_as_wasted(run);
	script_fail(run, SCRIPT_LIMIT, "it passes the limit of %d MB of memory",
	            SCRIPT_MAX_VALUE_BYTES / MEGABYTE);
}

void run_throw(ScriptRun *run, ScriptValue value, Thrower thrower)
{
	run_charge(run, THROW_STEPS);
	ScriptValue message = value;
	if (value.kind == SCRIPT_OBJECT)
		message = get_member(run, value, run->machine->words[WORD_MESSAGE]);
	bool has_words = message.kind == SCRIPT_TEXT && message.text->size;
	run->thrown = value;
	run->thrower = thrower;
	script_fail(run, SCRIPT_ERROR, "%.*s", SCRIPT_MESSAGE_BYTES,
	            has_words ? message.text->bytes : "it throws an error");
}

static _Noreturn void throw_recorded(ScriptRun *run, const char *name, Thrower thrower)
{
	run_throw(run, error_new(run, name, script_text(run, run->failure->message)), thrower);
}

void script_throw_missing(ScriptRun *run, int missing, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, SCRIPT_ERROR, format, arguments);
	va_end(arguments);
	throw_recorded(run, "Error", (Thrower){.is_host = true, .missing = missing});
}

void run_error(ScriptRun *run, const char *name, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(run, SCRIPT_ERROR, format, arguments);
	va_end(arguments);
	throw_recorded(run, name, (Thrower){0});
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

void run_add_slab(ScriptRun *run, size_t bytes)
{
	ScriptMachine *machine = run->machine;
	size_t size = bytes > SLAB_BYTES ? bytes : SLAB_BYTES;
	if (size > SCRIPT_MAX_VALUE_BYTES - run->value_bytes)
		run_out_of_memory(run);
	if (size > SCRIPT_MAX_ALL_VALUE_BYTES - machine->value_bytes)
		script_fail(run, SCRIPT_SPENT, "together the expressions pass the limit of %d MB of memory",
		            SCRIPT_MAX_ALL_VALUE_BYTES / MEGABYTE);
	Slab *slab = machine->spare_slabs;
	if (slab && size == SLAB_BYTES)
		machine->spare_slabs = slab->next;
	else
		slab = pool_resize(machine->pool, NULL, sizeof(Slab) + size, 1);
	*slab = (Slab){run->slabs, size};
	run->slabs = slab;
	run->spare = (char *)slab->bytes;
	run->spare_bytes = size;
	run->value_bytes += size;
	machine->value_bytes += size;
}

static void give_back_slabs(const ScriptRun *run)
{
	ScriptMachine *machine = run->machine;
	for (Slab *slab = run->slabs, *next; slab; slab = next) {
		next = slab->next;
		if (slab->size == SLAB_BYTES) {
			slab->next = machine->spare_slabs;
			machine->spare_slabs = slab;
		} else {
			pool_drop(machine->pool, slab);
		}
	}
	machine->value_bytes -= run->value_bytes;
}

void code_charge(ScriptRun *run, size_t bytes)
{
	if (bytes > SCRIPT_MAX_CODE_BYTES - run->machine->code_bytes)
		script_fail(run, SCRIPT_SPENT, "together the expressions pass the limit of %d MB of code",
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
	machine->host = host;
	machine->pool = machine->spelling.pool = pool;
	machine->names.pool = machine->scripts.pool = machine->variables.pool = pool;

	/* These few names are far below the limit on code, so this run cannot fail. */
	symbols_start(&(ScriptRun){.machine = machine});
	return machine;
}

/* Runs */

void run_bind(ScriptRun *run, Symbol *name, ScriptValue value, bool is_variable)
{
	if (name->binding.run != run) {
		Bound *bound = run_alloc(run, sizeof(Bound));
		*bound = (Bound){name, name->binding, run->bound};
		run->bound = bound;
	}
	name->binding = (Binding){value, run, is_variable};
}

void script_forget_names(ScriptRun *run)
{
	for (const Bound *bound = run->bound; bound; bound = bound->next) {
		run_charge(run, 1);
		if (!bound->name->binding.is_variable)
			bound->name->binding.run = NULL;
	}
}

void script_charge_shared(ScriptRun *run, uint64_t steps)
{
	ScriptMachine *machine = run->machine;
	machine->steps += steps;
	if (machine->steps > (uint64_t)SCRIPT_MAX_ALL_MILLION_STEPS * MILLION)
		script_fail(run, SCRIPT_SPENT,
		            "together the expressions pass the limit of %d million steps",
		            SCRIPT_MAX_ALL_MILLION_STEPS);
	if (machine->wasted_steps > (uint64_t)SCRIPT_MAX_WASTED_MILLION_STEPS * MILLION)
		script_fail(
		    run, SCRIPT_SPENT,
		    "together the expressions that may never end pass the limit of %d million steps",
		    SCRIPT_MAX_WASTED_MILLION_STEPS);
}

/* A run's own steps go to the shared budget when it ends. */
static bool perform(ScriptRun *run, void (*work)(ScriptRun *run, void *data), void *data)
{
	run->steps_left = SCRIPT_MAX_STEPS;
	run->steps_before = run->machine->steps;
	bool ok = run_protected(run, work, data);
	for (const Bound *bound = run->bound; bound; bound = bound->next)
		bound->name->binding = bound->outer;
	give_back_slabs(run);
	run->machine->steps += (uint64_t)(SCRIPT_MAX_STEPS - run->steps_left);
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
	script_charge_shared(run, 0);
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
	const Binding *exported = &run->machine->words[WORD_RESULT]->binding;
	run->line = run->result_line;
	ScriptValue value = to_primitive(run, exported->run == run ? exported->value : run->result);
	*result = (ScriptResult){.what = describe_value(value), .line = run->result_line};
	if (value.kind == SCRIPT_HOST)
		result->thing = *value.handle;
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
	script_charge_shared(run, RUN_STEPS);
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

void script_decide(ScriptRun *run, uint64_t decision)
{
	run_decide(run, decision);
}

double decide_number(ScriptRun *run, double number)
{
	/* Both zeros are one decision, and the bits of a NaN differ between systems. */
	uint64_t bits = isnan(number) ? 1U : 0U;
	if (number != 0 && !isnan(number))
		memcpy(&bits, &number, sizeof bits);
	run_decide(run, bits);
	return number;
}
