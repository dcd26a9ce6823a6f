/* Running a tree. evaluate.c has the expressions, and execute.c the statements. */
#ifndef SCRIPT_EVALUATE_H
#define SCRIPT_EVALUATE_H

#include "script/value.h"

typedef struct {
	ScriptRun *run;
	const Syntax *node;
	ScriptValue callee, self;
	const ScriptValue *arguments;
	size_t count;
} ScriptCall;

/* The function that suits an expression best, once its variables are resolved. */
Evaluate *evaluation_of(const Syntax *node);

static inline ScriptValue evaluate_syntax(ScriptRun *run, const Syntax *node)
{
	return node->evaluate(run, node);
}

/* A comparison has already added its answer to the decisions. */
static inline bool is_true(ScriptRun *run, const Syntax *condition)
{
	ScriptValue value = evaluate_syntax(run, condition);
	if (LIKELY(condition->kind == SYNTAX_BINARY && value.kind == SCRIPT_BOOLEAN))
		return value.number > 0;
	return script_to_truth(run, value);
}

/* `target` is a variable, a member, or a pattern such as [x, y]. */
void assign_to(ScriptRun *run, const Syntax *target, ScriptValue value);
void assign_each(ScriptRun *run, const Syntax *targets, const ScriptValue *values, size_t count);
ScriptValue call_value(const ScriptCall *call);
ScriptValue call_function(const ScriptCall *call);

/* Sets run->result. */
void execute_script(ScriptRun *run, const Script *script);

#endif
