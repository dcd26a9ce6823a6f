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

ScriptValue evaluate_syntax(ScriptRun *run, const Syntax *node);

/* `target` is a variable, a member, or a pattern such as [x, y]. */
void assign_to(ScriptRun *run, const Syntax *target, ScriptValue value);
void assign_each(ScriptRun *run, const Syntax *targets, const ScriptValue *values, size_t count);
ScriptValue call_value(const ScriptCall *call);
ScriptValue call_function(const ScriptCall *call);

/* Sets run->result. */
void execute_script(ScriptRun *run, const Script *script);

#endif
