/* Variables, assignment, calls and the other expressions. */
#include "script/builtin.h"

enum { CALL_LEVELS = 2, USUAL_ELEMENTS = 4, HOPS_PER_STEP = 4 };

/* What an assignment changes. `subject` and `key` are those of a member or an index. */
typedef struct {
	const Syntax *node;
	ScriptValue subject, key;
} Target;

/* Variables */

static ScriptValue *slot_of(const ScriptRun *run, const Syntax *node)
{
	Locals *locals = run->locals;
	for (uint32_t i = 0; i < node->hops; i++)
		locals = locals->parent;
	return &locals->slots[node->slot];
}

static Global *global_of(const ScriptRun *run, const Symbol *name)
{
	return name->global && name->global->run == run ? name->global : NULL;
}

static bool find_free(ScriptRun *run, const Syntax *node, ScriptValue *out)
{
	const Symbol *name = node->name;
	const Global *global = global_of(run, name);
	if (global) {
		*out = global->value;
		return true;
	}
	run->line = node->line;
	if (name->host_id && run->machine->host->lookup(run, name->host_id, out))
		return true;
	if (name->is_lacking)
		script_lack(run, name->text);
	const ScriptBuiltin *builtin = symbol_builtin(name, OF_LAYER);
	if (!builtin)
		builtin = symbol_builtin(name, OF_GLOBAL);
	*out = builtin ? builtin_value(builtin) : UNDEFINED;
	return builtin || node->uses & USE_VAR;
}

static ScriptValue read_free(ScriptRun *run, const Syntax *node)
{
	ScriptValue value;
	if (find_free(run, node, &value))
		return value;
	if (node->uses & USE_ASSIGNED)
		run_error(run, QUOTED " is used before it has a value", node->name->text);
	script_lack(run, node->name->text);
}

static void write_variable(ScriptRun *run, const Syntax *node, ScriptValue value)
{
	if (node->uses & USE_CONST && !node->is_declaration)
		run_error(run, QUOTED " is a const, so it cannot change", node->name->text);
	if (node->kind == SYNTAX_LOCAL) {
		*slot_of(run, node) = value;
		return;
	}
	Global *global = global_of(run, node->name);
	if (!global) {
		global = run_alloc(run, sizeof(Global));
		*global = (Global){value, run, node->name, node->name->global, run->globals};
		node->name->global = run->globals = global;
	}
	global->value = value;
}

/* Most operands are constants and variables, which need no call. */
static inline ScriptValue operand(ScriptRun *run, const Syntax *node)
{
	if (node->kind == SYNTAX_CONSTANT)
		return node->constant;
	if (node->kind == SYNTAX_FREE && global_of(run, node->name))
		return node->name->global->value;
	if (node->kind == SYNTAX_LOCAL && node->hops == 0)
		return run->locals->slots[node->slot];
	return evaluate_syntax(run, node);
}

/* Assignment */

/* In value[0] = 5 the host's array becomes a variable, or the change would be lost. */
static ScriptValue subject_to_change(ScriptRun *run, const Syntax *node)
{
	ScriptValue subject = evaluate_syntax(run, node);
	if (node->kind == SYNTAX_FREE && subject.kind == SCRIPT_ARRAY && !global_of(run, node->name))
		write_variable(run, node, subject);
	return subject;
}

static void find_target(ScriptRun *run, const Syntax *node, Target *target)
{
	*target = (Target){.node = node};
	if (node->kind == SYNTAX_MEMBER || node->kind == SYNTAX_INDEX)
		target->subject = subject_to_change(run, node->a);
	if (node->kind == SYNTAX_INDEX)
		target->key = evaluate_syntax(run, node->b);
}

static ScriptValue read_target(ScriptRun *run, const Target *target)
{
	if (target->node->kind == SYNTAX_MEMBER)
		return get_member(run, target->subject, target->node->name);
	if (target->node->kind == SYNTAX_INDEX)
		return get_index(run, target->subject, target->key);
	return evaluate_syntax(run, target->node);
}

static void write_target(ScriptRun *run, const Target *target, ScriptValue value)
{
	const Syntax *node = target->node;
	if (node->kind == SYNTAX_LOCAL || node->kind == SYNTAX_FREE) {
		write_variable(run, node, value);
	} else if (node->kind == SYNTAX_MEMBER) {
		set_member(run, target->subject, node->name, value);
	} else if (node->kind == SYNTAX_INDEX) {
		set_index(run, target->subject, target->key, value);
	} else if (node->kind == SYNTAX_ARRAY) {
		const ScriptArray *values = array_from(run, value);
		assign_each(run, node->a, values->items, values->count);
	} else if (node->kind == SYNTAX_OBJECT) {
		for (const Syntax *field = node->a; field; field = field->next)
			assign_to(run, field->b, get_member(run, value, field->name));
	} else if (node->kind == SYNTAX_ASSIGN) {
		assign_to(run, node->a,
		          value.kind == SCRIPT_UNDEFINED ? evaluate_syntax(run, node->b) : value);
	}
}

void assign_to(ScriptRun *run, const Syntax *target, ScriptValue value)
{
	Target found;
	run_enter(run, CALL_LEVELS);
	find_target(run, target, &found);
	write_target(run, &found, value);
	run_leave(run, CALL_LEVELS);
}

void assign_each(ScriptRun *run, const Syntax *targets, const ScriptValue *values, size_t count)
{
	size_t i = 0;
	for (const Syntax *target = targets; target; target = target->next, i++) {
		if (target->kind != SYNTAX_SPREAD) {
			assign_to(run, target, i < count ? values[i] : UNDEFINED);
			continue;
		}
		ScriptArray *rest = array_new(run, 0);
		for (; i < count; i++)
			array_push(run, rest, values[i]);
		assign_to(run, target->a, array_value(rest));
	}
}

/* Any assignment, ++ or --. */
static ScriptValue evaluate_change(ScriptRun *run, const Syntax *node)
{
	Target target;
	run_enter(run, CALL_LEVELS);
	find_target(run, node->a, &target);
	ScriptValue old = node->operation == OP_NONE ? UNDEFINED : read_target(run, &target);
	ScriptValue value = script_number(1);
	if (node->kind == SYNTAX_ASSIGN)
		value = operand(run, node->b);
	else
		old = script_number(to_number(run, old));
	run->line = node->line;
	if (node->operation != OP_NONE)
		value = apply_operator(run, node->operation, old, value);
	write_target(run, &target, value);
	run_leave(run, CALL_LEVELS);
	return node->kind == SYNTAX_POSTFIX ? old : value;
}

/* The fast path of evaluate_change, for a plain = to a variable. */
static ScriptValue evaluate_assignment(ScriptRun *run, const Syntax *node)
{
	if (node->operation != OP_NONE ||
	    (node->a->kind != SYNTAX_FREE && node->a->kind != SYNTAX_LOCAL))
		return evaluate_change(run, node);
	ScriptValue value = operand(run, node->b);
	write_variable(run, node->a, value);
	return value;
}

/* Arrays, objects and calls */

static ScriptArray *evaluate_list(ScriptRun *run, const Syntax *list)
{
	ScriptArray *array = array_new(run, USUAL_ELEMENTS);
	run_enter(run, 1);
	for (const Syntax *node = list; node; node = node->next) {
		if (node->kind == SYNTAX_SPREAD) {
			const ScriptArray *more = array_from(run, evaluate_syntax(run, node->a));
			array_push_all(run, array, more->items, more->count);
		} else {
			array_push(run, array, operand(run, node));
		}
	}
	run_leave(run, 1);
	return array;
}

static ScriptValue evaluate_object(ScriptRun *run, const Syntax *node)
{
	ScriptValue value = object_new(run);
	for (const Syntax *field = node->a; field; field = field->next)
		object_set(run, value.object, field->name, evaluate_syntax(run, field->b));
	return value;
}

static ScriptValue evaluate_function(ScriptRun *run, const Syntax *node)
{
	ScriptFunction *function = run_alloc(run, sizeof(ScriptFunction));
	*function = (ScriptFunction){node, run->locals};
	return (ScriptValue){.kind = SCRIPT_FUNCTION, .function = function};
}

/* a.name or a[b], where a is `subject`. */
static ScriptValue evaluate_part(ScriptRun *run, const Syntax *node, ScriptValue subject)
{
	ScriptValue key = node->kind == SYNTAX_INDEX ? operand(run, node->b) : UNDEFINED;
	run->line = node->line;
	return node->kind == SYNTAX_INDEX ? get_index(run, subject, key)
	                                  : get_member(run, subject, node->name);
}

static _Noreturn void not_callable(const ScriptCall *call)
{
	const Syntax *callee = call->node->a;
	bool has_name = callee->kind == SYNTAX_LOCAL || callee->kind == SYNTAX_FREE ||
	                callee->kind == SYNTAX_MEMBER;
	run_error(call->run, QUOTED " is %s, not a function",
	          has_name ? callee->name->text : "what it calls", describe_value(call->callee));
}

ScriptValue call_value(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	ScriptValue callee = call->callee, result;
	run->line = call->node->line;
	run_enter(run, CALL_LEVELS);
	if (callee.kind == SCRIPT_HOST)
		result = run->machine->host->call(run, callee.handle, call->arguments, call->count);
	else if (callee.kind == SCRIPT_BUILTIN && callee.builtin->call)
		result = callee.builtin->call(call);
	else if (callee.kind == SCRIPT_FUNCTION)
		result = call_function(call);
	else
		not_callable(call);
	run_leave(run, CALL_LEVELS);
	return result;
}

static ScriptValue construct(ScriptCall *call)
{
	if (call->callee.kind != SCRIPT_FUNCTION)
		return call_value(call);
	call->self = object_new(call->run);
	ScriptValue result = call_value(call);
	return result.kind >= SCRIPT_ARRAY ? result : call->self;
}

static ScriptValue evaluate_call(ScriptRun *run, const Syntax *node)
{
	ScriptCall call = {.run = run, .node = node};
	run_enter(run, 1);
	if (node->a->kind == SYNTAX_MEMBER || node->a->kind == SYNTAX_INDEX) {
		call.self = operand(run, node->a->a);
		call.callee = evaluate_part(run, node->a, call.self);
	} else {
		call.callee = operand(run, node->a);
	}
	const ScriptArray *arguments = evaluate_list(run, node->b);
	call.arguments = arguments->items;
	call.count = arguments->count;
	ScriptValue result = node->kind == SYNTAX_NEW ? construct(&call) : call_value(&call);
	run_leave(run, 1);
	return result;
}

/* Operators */

static const char *type_of(ScriptValue value)
{
	static const char *const types[] = {
	    [SCRIPT_UNDEFINED] = "undefined", [SCRIPT_NULL] = "object",
	    [SCRIPT_BOOLEAN] = "boolean",     [SCRIPT_NUMBER] = "number",
	    [SCRIPT_TEXT] = "string",         [SCRIPT_ARRAY] = "object",
	    [SCRIPT_OBJECT] = "object",       [SCRIPT_FUNCTION] = "function",
	    [SCRIPT_BUILTIN] = "object",      [SCRIPT_HOST] = "object"};
	if ((value.kind == SCRIPT_BUILTIN && value.builtin->call) ||
	    (value.kind == SCRIPT_HOST && value.handle->method))
		return "function";
	return types[value.kind];
}

/* A script may ask whether a variable of its own has a value yet. Any other unknown name may be one
 * that After Effects has, so "undefined" could be the wrong answer. */
static ScriptValue evaluate_typeof(ScriptRun *run, const Syntax *node)
{
	ScriptValue value;
	if (node->kind == SYNTAX_FREE && node->uses & USE_ASSIGNED)
		find_free(run, node, &value);
	else
		value = evaluate_syntax(run, node);
	return script_text(run, type_of(value));
}

static ScriptValue evaluate_unary(ScriptRun *run, const Syntax *node)
{
	if (node->operation == OP_TYPEOF)
		return evaluate_typeof(run, node->a);
	return apply_unary(run, node->operation, operand(run, node->a));
}

static ScriptValue evaluate_binary(ScriptRun *run, const Syntax *node)
{
	ScriptValue left = operand(run, node->a), right = operand(run, node->b);
	run->line = node->line;
	return apply_operator(run, node->operation, left, right);
}

static ScriptValue evaluate_logic(ScriptRun *run, const Syntax *node)
{
	ScriptValue left = operand(run, node->a);
	bool is_result = false;
	if (node->operation == OP_IF_NULL)
		is_result = decide(run, !is_nothing(left));
	else if (node->operation != OP_COMMA)
		is_result = script_to_truth(run, left) == (node->operation == OP_OR);
	return is_result ? left : operand(run, node->b);
}

static ScriptValue evaluate_choice(ScriptRun *run, const Syntax *node)
{
	return evaluate_syntax(run, script_to_truth(run, operand(run, node->a)) ? node->b : node->c);
}

static ScriptValue evaluate_access(ScriptRun *run, const Syntax *node)
{
	run_enter(run, 1);
	ScriptValue value = evaluate_part(run, node, operand(run, node->a));
	run_leave(run, 1);
	return value;
}

static ScriptValue evaluate_constant(ScriptRun *run, const Syntax *node)
{
	(void)run;
	return node->constant;
}

static ScriptValue evaluate_local(ScriptRun *run, const Syntax *node)
{
	run_charge(run, node->hops / HOPS_PER_STEP);
	return *slot_of(run, node);
}

static ScriptValue evaluate_this(ScriptRun *run, const Syntax *node)
{
	ScriptValue self = node->a ? evaluate_syntax(run, node->a) : UNDEFINED;
	return is_nothing(self) ? evaluate_syntax(run, node->b) : self;
}

static ScriptValue evaluate_regex(ScriptRun *run, const Syntax *node)
{
	run->line = node->line;
	script_lack(run, "regular expressions");
}

static ScriptValue evaluate_template(ScriptRun *run, const Syntax *node)
{
	ScriptArray *parts = evaluate_list(run, node->a);
	for (size_t i = 0; i < parts->count; i++)
		parts->items[i] = text_value(to_text(run, parts->items[i]));
	return text_join(run, parts, "");
}

static ScriptValue evaluate_array(ScriptRun *run, const Syntax *node)
{
	return array_value(evaluate_list(run, node->a));
}

ScriptValue evaluate_syntax(ScriptRun *run, const Syntax *node)
{
	static ScriptValue (*const evaluators[])(ScriptRun *, const Syntax *) = {
	    [SYNTAX_CONSTANT] = evaluate_constant,
	    [SYNTAX_LOCAL] = evaluate_local,
	    [SYNTAX_FREE] = read_free,
	    [SYNTAX_THIS] = evaluate_this,
	    [SYNTAX_REGEX] = evaluate_regex,
	    [SYNTAX_TEMPLATE] = evaluate_template,
	    [SYNTAX_ARRAY] = evaluate_array,
	    [SYNTAX_OBJECT] = evaluate_object,
	    [SYNTAX_FUNCTION] = evaluate_function,
	    [SYNTAX_MEMBER] = evaluate_access,
	    [SYNTAX_INDEX] = evaluate_access,
	    [SYNTAX_CALL] = evaluate_call,
	    [SYNTAX_NEW] = evaluate_call,
	    [SYNTAX_UNARY] = evaluate_unary,
	    [SYNTAX_BINARY] = evaluate_binary,
	    [SYNTAX_LOGIC] = evaluate_logic,
	    [SYNTAX_CHOICE] = evaluate_choice,
	    [SYNTAX_ASSIGN] = evaluate_assignment,
	    [SYNTAX_PREFIX] = evaluate_change,
	    [SYNTAX_POSTFIX] = evaluate_change,
	};
	run_enter(run, 1);
	ScriptValue value = evaluators[node->kind](run, node);
	run_leave(run, 1);
	return value;
}
