/* Statements, scopes and the calling of a script's own functions. */
#include "script/machine.h"

#include <string.h>

enum { TRY_LEVELS = 3, SLOTS_PER_STEP = 4 };

/* How a statement ended. */
typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

static Flow execute(ScriptRun *run, const Node *node);

static Flow execute_list(ScriptRun *run, const Node *list)
{
	Flow flow = FLOW_ON;
	for (const Node *node = list; node && flow == FLOW_ON; node = node->next)
		flow = execute(run, node);
	return flow;
}

/* Scopes. Whoever adds a frame puts run->frame back afterwards. */

static void add_frame(ScriptRun *run, const Scope *scope)
{
	if (scope->slots == 0)
		return;
	run_charge(run, scope->slots / SLOTS_PER_STEP);
	Frame *frame = run_alloc(run, sizeof(Frame) + scope->slots * sizeof(ScriptValue));
	frame->parent = run->frame;
	frame->is_with = scope->kind == SCOPE_WITH;
	for (uint32_t i = 0; i < scope->slots; i++)
		frame->slots[i] = UNDEFINED;
	run->frame = frame;
}

static void evaluate_all(ScriptRun *run, const Node *list)
{
	for (const Node *node = list; node; node = node->next)
		value_of(run, node);
}

static void enter_scope(ScriptRun *run, const Scope *scope)
{
	add_frame(run, scope);
	evaluate_all(run, scope->functions);
}

static Flow execute_block(ScriptRun *run, const Node *node)
{
	Frame *outer = run->frame;
	enter_scope(run, node->scope);
	Flow flow = execute_list(run, node->a);
	run->frame = outer;
	return flow;
}

static void check_no_jump(ScriptRun *run, Flow flow)
{
	if (flow == FLOW_BREAK || flow == FLOW_CONTINUE)
		script_refuse(run, "it has a break or a continue outside any loop");
}

void execute_script(ScriptRun *run, const Script *script)
{
	check_no_jump(run, execute_block(run, script->block));
}

static void set_special_slots(const Call *call, const Scope *scope)
{
	ScriptRun *run = call->run;
	if (scope->self_slot)
		run->frame->slots[scope->self_slot - 1] = call->callee;
	if (scope->this_slot)
		run->frame->slots[scope->this_slot - 1] = call->self;
	if (scope->arguments_slot) {
		Array *arguments = array_new(run, call->count);
		for (size_t i = 0; i < call->count; i++)
			array_push(run, arguments, call->arguments[i]);
		run->frame->slots[scope->arguments_slot - 1] = array_value(arguments);
	}
}

ScriptValue call_function(const Call *call)
{
	ScriptRun *run = call->run;
	const Node *node = call->callee.function->node;
	Frame *outer = run->frame;
	run->frame = call->callee.function->frame;
	add_frame(run, node->scope);
	set_special_slots(call, node->scope);
	assign_each(run, node->a, call->arguments, call->count);
	evaluate_all(run, node->scope->functions);
	Flow flow = execute_list(run, node->b);
	check_no_jump(run, flow);
	run->frame = outer;
	run->line = call->node->line;
	return flow == FLOW_RETURN ? run->returned : UNDEFINED;
}

/* Loops */

/* Runs a loop's body once. False if the loop ends, with *flow for whatever is around it. */
static bool repeat(ScriptRun *run, const Node *loop, Flow *flow)
{
	*flow = execute(run, loop->c);
	bool goes_on = *flow == FLOW_ON;
	if (*flow != FLOW_RETURN && !goes_on && (!run->label || run->label == loop->name)) {
		goes_on = *flow == FLOW_CONTINUE;
		*flow = FLOW_ON;
	}
	return goes_on;
}

static bool holds(ScriptRun *run, const Node *condition)
{
	return script_to_truth(run, value_of(run, condition));
}

/* A function made inside for (let i...) keeps the i of its own turn. */
static void renew_frame(ScriptRun *run, const Scope *scope)
{
	const Frame *old = run->frame;
	run->frame = old->parent;
	add_frame(run, scope);
	memcpy(run->frame->slots, old->slots, scope->slots * sizeof(ScriptValue));
}

static Flow execute_for(ScriptRun *run, const Node *node)
{
	Flow flow = FLOW_ON;
	while ((!node->a || holds(run, node->a)) && repeat(run, node, &flow)) {
		if (node->scope && node->scope->slots && node->scope->has_closure)
			renew_frame(run, node->scope);
		if (node->b)
			value_of(run, node->b);
	}
	return flow;
}

static Flow execute_do(ScriptRun *run, const Node *node)
{
	Flow flow = FLOW_ON;
	while (repeat(run, node, &flow) && holds(run, node->a))
		continue;
	return flow;
}

static Flow execute_for_each(ScriptRun *run, const Node *node)
{
	Frame *outer = run->frame;
	Flow flow = FLOW_ON;
	enter_scope(run, node->scope);
	ScriptValue subject = value_of(run, node->b);
	if (node->kind == NODE_FOR_IN)
		subject = array_value(keys_of(run, subject));
	const Array *items = subject.kind == SCRIPT_ARRAY ? subject.array : array_from(run, subject);
	for (size_t i = 0; decide(run, i < items->count); i++) {
		if (node->scope->slots && node->scope->has_closure)
			renew_frame(run, node->scope);
		assign(run, node->a, items->items[i]);
		if (!repeat(run, node, &flow))
			break;
	}
	run->frame = outer;
	return flow;
}

/* Branches */

static Flow execute_if(ScriptRun *run, const Node *node)
{
	const Node *branch = holds(run, node->a) ? node->b : node->c;
	return branch ? execute(run, branch) : FLOW_ON;
}

static const Node *find_case(ScriptRun *run, const Node *cases, ScriptValue value)
{
	const Node *otherwise = NULL;
	for (const Node *branch = cases; branch; branch = branch->next) {
		run_charge(run, 1);
		if (!branch->a)
			otherwise = branch;
		else if (decide(run, is_same(run, value, value_of(run, branch->a))))
			return branch;
	}
	return otherwise;
}

static Flow execute_switch(ScriptRun *run, const Node *node)
{
	ScriptValue value = value_of(run, node->a);
	Frame *outer = run->frame;
	Flow flow = FLOW_ON;
	enter_scope(run, node->scope);
	const Node *branch = find_case(run, node->b, value);
	for (; branch && flow == FLOW_ON; branch = branch->next) {
		run_charge(run, 1);
		flow = execute_list(run, branch->b);
	}
	run->frame = outer;
	return flow == FLOW_BREAK && !run->label ? FLOW_ON : flow;
}

static Flow execute_label(ScriptRun *run, const Node *node)
{
	Flow flow = execute(run, node->a);
	return flow == FLOW_BREAK && run->label == node->name ? FLOW_ON : flow;
}

static Flow execute_jump(ScriptRun *run, const Node *node)
{
	run->label = node->name;
	return node->kind == NODE_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
}

static Flow execute_return(ScriptRun *run, const Node *node)
{
	run->returned = node->a ? value_of(run, node->a) : UNDEFINED;
	return FLOW_RETURN;
}

/* Errors */

typedef struct {
	const Node *node;
	Flow flow;
} Attempt;

static void execute_attempt(ScriptRun *run, void *data)
{
	Attempt *attempt = data;
	attempt->flow = execute(run, attempt->node);
}

/* False after an error that the script may catch. A refusal passes through. */
static bool try_to_execute(ScriptRun *run, Attempt *attempt)
{
	if (run_protected(run, execute_attempt, attempt))
		return decide(run, true);
	if (run->failure->fault != SCRIPT_ERROR)
		longjmp(*run->escape, 1);
	return decide(run, false);
}

static void report_caught(ScriptRun *run)
{
	if (run->host_threw && run->machine->host->caught)
		run->machine->host->caught(run, run->failure->message);
}

static Flow execute_catch(ScriptRun *run, const Node *node)
{
	Frame *outer = run->frame;
	add_frame(run, node->scope);
	if (node->a)
		assign(run, node->a, run->thrown);
	Flow flow = execute(run, node->b);
	run->frame = outer;
	return flow;
}

/* Unless the block itself jumps, what was under way before it goes on afterwards. */
static Flow execute_finally(ScriptRun *run, const Node *block, bool succeeded, Flow before)
{
	ScriptValue result = run->result, pending = succeeded ? run->returned : run->thrown;
	const Name *label = run->label;
	uint32_t line = run->line;
	bool host_threw = run->host_threw;
	Flow flow = execute(run, block);
	if (flow != FLOW_ON) {
		if (!succeeded && host_threw)
			script_refuse(run, "a finally block hides an error");
		return flow;
	}
	run->line = line;
	if (!succeeded)
		run_throw(run, pending, host_threw);
	run->result = result;
	run->returned = pending;
	run->label = label;
	return before;
}

static Flow execute_try(ScriptRun *run, const Node *node)
{
	Attempt attempt = {node->a, FLOW_ON};
	run_enter(run, TRY_LEVELS);
	bool succeeded = try_to_execute(run, &attempt);
	if (!succeeded && node->b) {
		run->line = (uint32_t)run->failure->line;
		report_caught(run);
		attempt.node = node->b;
		succeeded = try_to_execute(run, &attempt);
	}
	if (node->c)
		attempt.flow = execute_finally(run, node->c, succeeded, attempt.flow);
	else if (!succeeded)
		longjmp(*run->escape, 1);
	run_leave(run, TRY_LEVELS);
	return attempt.flow;
}

static Flow execute_throw(ScriptRun *run, const Node *node)
{
	run_throw(run, value_of(run, node->a), false);
}

/* The rest */

static Flow execute_with(ScriptRun *run, const Node *node)
{
	ScriptValue subject = value_of(run, node->a);
	if (is_nothing(subject))
		run_error(run, "with is given %s", describe(subject));
	if (subject.kind != SCRIPT_HOST && subject.kind != SCRIPT_OBJECT &&
	    subject.kind != SCRIPT_BUILTIN)
		script_refuse(run, "keybake does not have with for %s", describe(subject));
	Frame *outer = run->frame;
	enter_scope(run, node->scope);
	run->frame->slots[0] = subject;
	Flow flow = execute(run, node->b);
	run->frame = outer;
	return flow;
}

static Flow execute_result(ScriptRun *run, const Node *node)
{
	run->result = value_of(run, node->a);
	run->result_line = node->line;
	return FLOW_ON;
}

static Flow execute_effects(ScriptRun *run, const Node *node)
{
	evaluate_all(run, node->a);
	return FLOW_ON;
}

static Flow execute(ScriptRun *run, const Node *node)
{
	static Flow (*const executors[])(ScriptRun *, const Node *) = {
	    [NODE_RESULT] = execute_result,   [NODE_EFFECTS] = execute_effects,
	    [NODE_BLOCK] = execute_block,     [NODE_IF] = execute_if,
	    [NODE_FOR] = execute_for,         [NODE_DO] = execute_do,
	    [NODE_FOR_IN] = execute_for_each, [NODE_FOR_OF] = execute_for_each,
	    [NODE_SWITCH] = execute_switch,   [NODE_TRY] = execute_try,
	    [NODE_CATCH] = execute_catch,     [NODE_WITH] = execute_with,
	    [NODE_LABEL] = execute_label,     [NODE_BREAK] = execute_jump,
	    [NODE_CONTINUE] = execute_jump,   [NODE_RETURN] = execute_return,
	    [NODE_THROW] = execute_throw,
	};
	run->line = node->line;
	run_enter(run, 1);
	Flow flow = executors[node->kind](run, node);
	run_leave(run, 1);
	return flow;
}
