/* Statements, scopes and the calling of a script's own functions. */
#include "script/evaluate.h"

#include <string.h>

enum { TRY_LEVELS = 3, SLOTS_PER_STEP = 4 };

/* How a statement ended. */
typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

static ALWAYS_INLINE Flow execute_inline(ScriptRun *run, const Syntax *list);

static Flow execute(ScriptRun *run, const Syntax *list)
{
	return execute_inline(run, list);
}

/* Scopes. Whoever adds locals puts run->locals back afterwards. */

static inline void add_locals(ScriptRun *run, const Scope *scope)
{
	if (scope->slots == 0)
		return;
	run_charge(run, scope->slots / SLOTS_PER_STEP);
	Locals *locals = run_alloc(run, sizeof(Locals) + scope->slots * sizeof(ScriptValue));
	locals->parent = run->locals;
	for (uint32_t i = 0; i < scope->slots; i++)
		locals->slots[i] = UNDEFINED;
	run->locals = locals;
}

static inline void evaluate_all(ScriptRun *run, const Syntax *list)
{
	for (const Syntax *node = list; node; node = node->next)
		evaluate_syntax(run, node);
}

static void enter_scope(ScriptRun *run, const Scope *scope)
{
	add_locals(run, scope);
	evaluate_all(run, scope->functions);
}

static Flow execute_block(ScriptRun *run, const Syntax *node)
{
	Locals *outer = run->locals;
	enter_scope(run, node->scope);
	Flow flow = execute(run, node->a);
	run->locals = outer;
	return flow;
}

static void check_no_jump(ScriptRun *run, Flow flow)
{
	if (flow == FLOW_BREAK || flow == FLOW_CONTINUE)
		script_refuse(run, "it has a break or a continue outside any loop");
}

void execute_script(ScriptRun *run, const Script *script)
{
	run_enter(run, script->block->levels);
	check_no_jump(run, execute(run, script->block));
	run_leave(run, script->block->levels);
}

static void take_arguments(const ScriptCall *call, const Syntax *function)
{
	ScriptRun *run = call->run;
	const Scope *scope = function->scope;
	if (scope->self_slot)
		run->locals->slots[scope->self_slot - 1] = call->callee;
	if (scope->this_slot)
		run->locals->slots[scope->this_slot - 1] = call->self;
	if (scope->arguments_slot)
		run->locals->slots[scope->arguments_slot - 1] =
		    array_value(array_of(run, call->arguments, call->count));
	const Syntax *target = function->a;
	size_t i = 0;
	for (; target && target->kind == SYNTAX_LOCAL && i < call->count; target = target->next)
		run->locals->slots[target->slot] = call->arguments[i++];
	if (target)
		assign_each(run, target, call->arguments + i, call->count - i);
}

ScriptValue call_function(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const Syntax *node = call->callee.function->node;
	Locals *outer = run->locals;
	run_charge(run, node->steps);
	run_enter(run, node->levels);
	run->locals = call->callee.function->locals;
	add_locals(run, node->scope);
	take_arguments(call, node);
	evaluate_all(run, node->scope->functions);
	Flow flow = execute_inline(run, node->b);
	check_no_jump(run, flow);
	run_leave(run, node->levels);
	run->locals = outer;
	run->line = call->node->line;
	return flow == FLOW_RETURN ? run->returned : UNDEFINED;
}

/* Loops */

/* Runs a loop's body once. False if the loop ends, with *flow for whatever is around it. */
static ALWAYS_INLINE bool run_loop_body(ScriptRun *run, const Syntax *loop, Flow *flow)
{
	run_charge(run, loop->steps);
	Flow ending = execute_inline(run, loop->c);
	*flow = ending == FLOW_RETURN ? FLOW_RETURN : FLOW_ON;
	return ending == FLOW_ON || ending == FLOW_CONTINUE;
}

/* A function made inside for (let i...) keeps the i of its own turn. */
static bool needs_renewing(const Scope *scope)
{
	return scope && scope->slots && scope->has_closure;
}

static void renew_locals(ScriptRun *run, const Scope *scope)
{
	const Locals *old = run->locals;
	run->locals = old->parent;
	add_locals(run, scope);
	memcpy(run->locals->slots, old->slots, scope->slots * sizeof(ScriptValue));
}

static Flow execute_for(ScriptRun *run, const Syntax *node)
{
	bool renews = needs_renewing(node->scope);
	Flow flow = FLOW_ON;
	while ((!node->a || is_true(run, node->a)) && run_loop_body(run, node, &flow)) {
		if (renews)
			renew_locals(run, node->scope);
		if (node->b)
			evaluate_syntax(run, node->b);
	}
	return flow;
}

static Flow execute_do(ScriptRun *run, const Syntax *node)
{
	Flow flow = FLOW_ON;
	while (run_loop_body(run, node, &flow) && is_true(run, node->a))
		continue;
	return flow;
}

static Flow execute_for_each(ScriptRun *run, const Syntax *node)
{
	Locals *outer = run->locals;
	Flow flow = FLOW_ON;
	enter_scope(run, node->scope);
	ScriptValue subject = evaluate_syntax(run, node->b);
	if (node->kind == SYNTAX_FOR_IN)
		subject = array_value(member_names(run, subject));
	const ScriptArray *items =
	    subject.kind == SCRIPT_ARRAY ? subject.array : array_from(run, subject);
	for (size_t i = 0; decide(run, i < items->count); i++) {
		if (needs_renewing(node->scope))
			renew_locals(run, node->scope);
		assign_to(run, node->a, array_item(items, i));
		if (!run_loop_body(run, node, &flow))
			break;
	}
	run->locals = outer;
	return flow;
}

/* Branches */

static const Syntax *find_case(ScriptRun *run, const Syntax *cases, ScriptValue value)
{
	const Syntax *otherwise = NULL;
	for (const Syntax *branch = cases; branch; branch = branch->next) {
		run_charge(run, branch->steps);
		if (!branch->a)
			otherwise = branch;
		else if (decide(run, is_strictly_equal(run, value, evaluate_syntax(run, branch->a))))
			return branch;
	}
	return otherwise;
}

static Flow execute_switch(ScriptRun *run, const Syntax *node)
{
	ScriptValue value = evaluate_syntax(run, node->a);
	Locals *outer = run->locals;
	Flow flow = FLOW_ON;
	enter_scope(run, node->scope);
	const Syntax *branch = find_case(run, node->b, value);
	for (; branch && flow == FLOW_ON; branch = branch->next) {
		run_charge(run, 1);
		flow = execute(run, branch->b);
	}
	run->locals = outer;
	return flow == FLOW_BREAK ? FLOW_ON : flow;
}

/* Errors */

typedef struct {
	const Syntax *node;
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

static Flow execute_catch(ScriptRun *run, const Syntax *node)
{
	Locals *outer = run->locals;
	add_locals(run, node->scope);
	if (node->a)
		assign_to(run, node->a, run->thrown);
	Flow flow = execute(run, node->b);
	run->locals = outer;
	return flow;
}

/* Unless the block itself jumps, what was under way before it goes on afterwards. */
static Flow execute_finally(ScriptRun *run, const Syntax *block, bool succeeded, Flow before)
{
	ScriptValue result = run->result, pending = succeeded ? run->returned : run->thrown;
	uint32_t line = run->line;
	Thrower thrower = run->thrower;
	Flow flow = execute(run, block);
	if (flow != FLOW_ON) {
		if (!succeeded && thrower.is_host)
			script_refuse(run, "a finally block hides an error");
		return flow;
	}
	run->line = line;
	if (!succeeded)
		run_throw(run, pending, thrower);
	run->result = result;
	run->returned = pending;
	return before;
}

static Flow execute_try(ScriptRun *run, const Syntax *node)
{
	Attempt attempt = {node->a, FLOW_ON};
	run_enter(run, TRY_LEVELS);
	bool succeeded = try_to_execute(run, &attempt);
	if (!succeeded && node->b) {
		run->line = (uint32_t)run->failure->line;
		if (run->thrower.is_host && run->machine->host->caught)
			run->machine->host->caught(run, run->thrower.missing, run->failure->message);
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

/* The rest */

static Flow execute_jump(ScriptRun *run, const Syntax *node)
{
	if (node->kind == SYNTAX_BREAK || node->kind == SYNTAX_CONTINUE)
		return node->kind == SYNTAX_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
	ScriptValue value = node->a ? evaluate_syntax(run, node->a) : UNDEFINED;
	if (node->kind == SYNTAX_THROW)
		run_throw(run, value, (Thrower){0});
	run->returned = value;
	return FLOW_RETURN;
}

static Flow (*const executors[])(ScriptRun *, const Syntax *) = {
    [SYNTAX_BLOCK] = execute_block,     [SYNTAX_FOR] = execute_for,
    [SYNTAX_DO] = execute_do,           [SYNTAX_FOR_IN] = execute_for_each,
    [SYNTAX_FOR_OF] = execute_for_each, [SYNTAX_SWITCH] = execute_switch,
    [SYNTAX_TRY] = execute_try,         [SYNTAX_CATCH] = execute_catch,
    [SYNTAX_BREAK] = execute_jump,      [SYNTAX_CONTINUE] = execute_jump,
    [SYNTAX_RETURN] = execute_jump,     [SYNTAX_THROW] = execute_jump,
};

/* The commonest statements need no call. */
static ALWAYS_INLINE Flow execute_inline(ScriptRun *run, const Syntax *list)
{
	for (const Syntax *node = list; node; node = node->next) {
		Flow flow = FLOW_ON;
		run->line = node->line;
		run_charge(run, node->steps);
		if (node->kind == SYNTAX_RESULT) {
			run->result = evaluate_syntax(run, node->a);
			run->result_line = node->line;
		} else if (node->kind == SYNTAX_IF) {
			const Syntax *branch = is_true(run, node->a) ? node->b : node->c;
			flow = branch ? execute(run, branch) : FLOW_ON;
		} else if (node->kind == SYNTAX_EFFECTS) {
			evaluate_all(run, node->a);
		} else {
			flow = executors[node->kind](run, node);
		}
		if (flow != FLOW_ON)
			return flow;
	}
	return FLOW_ON;
}
