/* Variables, assignment, calls and the other expressions. */
#include "script/machine.h"

enum { CALL_LEVELS = 2, USUAL_ELEMENTS = 4 };

/* What an assignment changes. `subject` and `key` are those of a member or an index. */
typedef struct {
	const Node *node;
	ScriptValue subject, key;
} Target;

/* Variables */

static ScriptValue *slot_of(const ScriptRun *run, const Node *node)
{
	Frame *frame = run->frame;
	for (uint32_t i = 0; i < node->hops; i++)
		frame = frame->parent;
	return &frame->slots[node->slot];
}

static Global *global_of(const ScriptRun *run, const Name *name)
{
	return name->global && name->global->run == run ? name->global : NULL;
}

static bool find_free(ScriptRun *run, const Node *node, ScriptValue *out)
{
	const Name *name = node->name;
	const Global *global = global_of(run, name);
	if (global) {
		*out = global->value;
		return true;
	}
	run->line = node->line;
	if (name->host_id && run->machine->host->lookup(run, name->host_id, out))
		return true;
	const Builtin *builtin = name_builtin(name, OF_LAYER);
	if (!builtin)
		builtin = name_builtin(name, OF_GLOBAL);
	*out = builtin ? builtin_value(builtin) : UNDEFINED;
	return builtin || node->uses & USE_VAR;
}

static ScriptValue read_free(ScriptRun *run, const Node *node)
{
	ScriptValue value;
	if (find_free(run, node, &value))
		return value;
	if (node->uses & USE_ASSIGNED)
		run_error(run, QUOTED " is used before it has a value", node->name->text);
	script_lack(run, node->name->text);
}

static void write_variable(ScriptRun *run, const Node *node, ScriptValue value)
{
	if (node->uses & USE_CONST && !node->is_declaration)
		run_error(run, QUOTED " is a const, so it cannot change", node->name->text);
	if (node->kind == NODE_LOCAL) {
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

/* The frame of the innermost `with` whose subject has the name, or NULL. */
static const Frame *find_in_with(ScriptRun *run, const Node *node, ScriptValue *out)
{
	const Frame *frame = run->frame;
	for (uint32_t i = 0; i < node->hops; i++, frame = frame->parent) {
		run_charge(run, 1);
		if (frame->is_with && own_member(run, frame->slots[0], node->name, out))
			return frame;
	}
	return NULL;
}

static ScriptValue read_in_with(ScriptRun *run, const Node *node)
{
	ScriptValue value;
	return find_in_with(run, node, &value) ? value : value_of(run, node->a);
}

/* Most operands are constants and variables, which need no call. */
static inline ScriptValue operand(ScriptRun *run, const Node *node)
{
	if (node->kind == NODE_CONSTANT)
		return node->constant;
	if (node->kind == NODE_FREE && global_of(run, node->name))
		return node->name->global->value;
	if (node->kind == NODE_LOCAL && node->hops == 0)
		return run->frame->slots[node->slot];
	return value_of(run, node);
}

/* Assignment */

/* In value[0] = 5 the host's array becomes a variable, or the change would be lost. */
static ScriptValue subject_to_change(ScriptRun *run, const Node *node)
{
	ScriptValue subject = value_of(run, node);
	if (node->kind == NODE_FREE && subject.kind == SCRIPT_ARRAY && !global_of(run, node->name))
		write_variable(run, node, subject);
	return subject;
}

static void find_target(ScriptRun *run, const Node *node, Target *target)
{
	*target = (Target){.node = node};
	if (node->kind == NODE_MEMBER || node->kind == NODE_INDEX)
		target->subject = subject_to_change(run, node->a);
	if (node->kind == NODE_INDEX)
		target->key = value_of(run, node->b);
}

static ScriptValue read_target(ScriptRun *run, const Target *target)
{
	if (target->node->kind == NODE_MEMBER)
		return get_member(run, target->subject, target->node->name);
	if (target->node->kind == NODE_INDEX)
		return get_index(run, target->subject, target->key);
	return value_of(run, target->node);
}

static void write_in_with(ScriptRun *run, const Node *node, ScriptValue value)
{
	ScriptValue old;
	const Frame *frame = find_in_with(run, node, &old);
	if (frame && frame->slots[0].kind == SCRIPT_OBJECT)
		set_member(run, frame->slots[0], node->name, value);
	else if (frame)
		script_refuse(run, "keybake cannot change " QUOTED " inside with", node->name->text);
	else
		write_variable(run, node->a, value);
}

static void assign_fields(ScriptRun *run, const Node *fields, ScriptValue subject)
{
	for (const Node *field = fields; field; field = field->next)
		assign(run, field->b,
		       field->a ? get_index(run, subject, value_of(run, field->a))
		                : get_member(run, subject, field->name));
}

static void write_target(ScriptRun *run, const Target *target, ScriptValue value)
{
	const Node *node = target->node;
	if (node->kind == NODE_LOCAL || node->kind == NODE_FREE) {
		write_variable(run, node, value);
	} else if (node->kind == NODE_IN_WITH) {
		write_in_with(run, node, value);
	} else if (node->kind == NODE_MEMBER) {
		set_member(run, target->subject, node->name, value);
	} else if (node->kind == NODE_INDEX) {
		set_index(run, target->subject, target->key, value);
	} else if (node->kind == NODE_ARRAY) {
		const Array *values = array_from(run, value);
		assign_each(run, node->a, values->items, values->count);
	} else if (node->kind == NODE_OBJECT) {
		assign_fields(run, node->a, value);
	} else if (node->kind == NODE_ASSIGN) {
		assign(run, node->a, value.kind == SCRIPT_UNDEFINED ? value_of(run, node->b) : value);
	}
}

void assign(ScriptRun *run, const Node *target, ScriptValue value)
{
	Target found;
	run_enter(run, CALL_LEVELS);
	find_target(run, target, &found);
	write_target(run, &found, value);
	run_leave(run, CALL_LEVELS);
}

void assign_each(ScriptRun *run, const Node *targets, const ScriptValue *values, size_t count)
{
	size_t i = 0;
	for (const Node *target = targets; target; target = target->next, i++) {
		if (target->kind != NODE_SPREAD) {
			assign(run, target, i < count ? values[i] : UNDEFINED);
			continue;
		}
		Array *rest = array_new(run, 0);
		for (; i < count; i++)
			array_push(run, rest, values[i]);
		assign(run, target->a, array_value(rest));
	}
}

/* Whether `left` is already the result of an &&, || or ??. */
static bool settles(ScriptRun *run, Operator operation, ScriptValue left)
{
	if (operation == OP_AND || operation == OP_OR)
		return script_to_truth(run, left) == (operation == OP_OR);
	return operation == OP_IF_NULL && !decide(run, is_nothing(left));
}

static ScriptValue evaluate_change(ScriptRun *run, const Node *node)
{
	Target target;
	ScriptValue old = UNDEFINED, value;
	run_enter(run, CALL_LEVELS);
	find_target(run, node->a, &target);
	if (node->operation != OP_NONE)
		old = read_target(run, &target);
	if (node->kind != NODE_ASSIGN) {
		old = script_number(to_number(run, old));
		value = operate(run, node->operation, old, script_number(1));
		write_target(run, &target, value);
	} else if (settles(run, node->operation, old)) {
		value = old;
	} else {
		value = operand(run, node->b);
		run->line = node->line;
		if (node->operation > OP_AND)
			value = operate(run, node->operation, old, value);
		write_target(run, &target, value);
	}
	run_leave(run, CALL_LEVELS);
	return node->kind == NODE_POSTFIX ? old : value;
}

static ScriptValue evaluate_assignment(ScriptRun *run, const Node *node)
{
	if (node->operation != OP_NONE || (node->a->kind != NODE_FREE && node->a->kind != NODE_LOCAL))
		return evaluate_change(run, node);
	ScriptValue value = operand(run, node->b);
	write_variable(run, node->a, value);
	return value;
}

/* Arrays, objects and calls */

static void spread(ScriptRun *run, Array *array, ScriptValue value)
{
	const Array *more = array_from(run, value);
	for (size_t i = 0; i < more->count; i++)
		array_push(run, array, more->items[i]);
}

static Array *evaluate_list(ScriptRun *run, const Node *list)
{
	Array *array = array_new(run, USUAL_ELEMENTS);
	run_enter(run, 1);
	for (const Node *node = list; node; node = node->next) {
		if (node->kind == NODE_SPREAD)
			spread(run, array, value_of(run, node->a));
		else
			array_push(run, array, operand(run, node));
	}
	run_leave(run, 1);
	return array;
}

static void copy_fields(ScriptRun *run, Object *object, ScriptValue source)
{
	const Array *keys = keys_of(run, source);
	for (size_t i = 0; i < keys->count; i++)
		object_set(run, object, to_name(run, keys->items[i]),
		           get_index(run, source, keys->items[i]));
}

static ScriptValue evaluate_object(ScriptRun *run, const Node *node)
{
	ScriptValue value = object_new(run);
	for (const Node *field = node->a; field; field = field->next) {
		if (field->kind == NODE_SPREAD) {
			copy_fields(run, value.object, value_of(run, field->a));
		} else {
			Name *name = field->a ? to_name(run, value_of(run, field->a)) : field->name;
			object_set(run, value.object, name, value_of(run, field->b));
		}
	}
	return value;
}

static ScriptValue evaluate_function(ScriptRun *run, const Node *node)
{
	Function *function = run_alloc(run, sizeof(Function));
	*function = (Function){node, run->frame};
	return (ScriptValue){.kind = SCRIPT_FUNCTION, .function = function};
}

/* a.name or a[b], where a is `subject`. */
static ScriptValue evaluate_part(ScriptRun *run, const Node *node, ScriptValue subject)
{
	if (node->is_optional && decide(run, is_nothing(subject)))
		return UNDEFINED;
	ScriptValue key = node->kind == NODE_INDEX ? operand(run, node->b) : UNDEFINED;
	run->line = node->line;
	return node->kind == NODE_INDEX ? get_index(run, subject, key)
	                                : get_member(run, subject, node->name);
}

static _Noreturn void not_callable(const Call *call)
{
	const Node *callee = call->node->a;
	bool has_name =
	    callee->kind == NODE_LOCAL || callee->kind == NODE_FREE || callee->kind == NODE_MEMBER;
	run_error(call->run, QUOTED " is %s, not a function",
	          has_name ? callee->name->text : "what it calls", describe(call->callee));
}

ScriptValue call_value(const Call *call)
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

static ScriptValue construct(Call *call)
{
	if (call->callee.kind != SCRIPT_FUNCTION)
		return call_value(call);
	call->self = object_new(call->run);
	call->self.object->maker = call->callee.function;
	ScriptValue result = call_value(call);
	return result.kind >= SCRIPT_ARRAY ? result : call->self;
}

static ScriptValue evaluate_call(ScriptRun *run, const Node *node)
{
	Call call = {.run = run, .node = node};
	ScriptValue result = UNDEFINED;
	run_enter(run, 1);
	if (node->a->kind == NODE_MEMBER || node->a->kind == NODE_INDEX) {
		call.self = operand(run, node->a->a);
		call.callee = evaluate_part(run, node->a, call.self);
	} else {
		call.callee = operand(run, node->a);
	}
	if (!node->is_optional || !decide(run, is_nothing(call.callee))) {
		const Array *arguments = evaluate_list(run, node->b);
		call.arguments = arguments->items;
		call.count = arguments->count;
		result = node->kind == NODE_NEW ? construct(&call) : call_value(&call);
	}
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

static ScriptValue evaluate_typeof(ScriptRun *run, const Node *node)
{
	ScriptValue value;
	if (node->kind == NODE_IN_WITH && !find_in_with(run, node, &value))
		node = node->a;
	if (node->kind == NODE_FREE)
		find_free(run, node, &value);
	else
		value = value_of(run, node);
	return script_text(run, type_of(value));
}

static ScriptValue evaluate_delete(ScriptRun *run, const Node *node)
{
	if (node->kind != NODE_MEMBER && node->kind != NODE_INDEX)
		script_lack(run, "delete of a variable");
	ScriptValue subject = value_of(run, node->a);
	delete_key(run, subject, node->b ? value_of(run, node->b) : script_text(run, node->name->text));
	return script_boolean(true);
}

static ScriptValue evaluate_unary(ScriptRun *run, const Node *node)
{
	if (node->operation == OP_TYPEOF)
		return evaluate_typeof(run, node->a);
	if (node->operation == OP_DELETE)
		return evaluate_delete(run, node->a);
	return operate_on_one(run, node->operation, operand(run, node->a));
}

static ScriptValue evaluate_binary(ScriptRun *run, const Node *node)
{
	ScriptValue left = operand(run, node->a), right = operand(run, node->b);
	run->line = node->line;
	return operate(run, node->operation, left, right);
}

static ScriptValue evaluate_logic(ScriptRun *run, const Node *node)
{
	ScriptValue left = operand(run, node->a);
	return settles(run, node->operation, left) ? left : operand(run, node->b);
}

static ScriptValue evaluate_choice(ScriptRun *run, const Node *node)
{
	return value_of(run, script_to_truth(run, operand(run, node->a)) ? node->b : node->c);
}

static ScriptValue evaluate_access(ScriptRun *run, const Node *node)
{
	run_enter(run, 1);
	ScriptValue value = evaluate_part(run, node, operand(run, node->a));
	run_leave(run, 1);
	return value;
}

static ScriptValue evaluate_constant(ScriptRun *run, const Node *node)
{
	(void)run;
	return node->constant;
}

static ScriptValue evaluate_local(ScriptRun *run, const Node *node)
{
	run_charge(run, node->hops / USUAL_ELEMENTS);
	return *slot_of(run, node);
}

static ScriptValue evaluate_this(ScriptRun *run, const Node *node)
{
	ScriptValue self = node->a ? value_of(run, node->a) : UNDEFINED;
	return is_nothing(self) ? value_of(run, node->b) : self;
}

static ScriptValue evaluate_pattern(ScriptRun *run, const Node *node)
{
	run->line = node->line;
	script_lack(run, "regular expressions");
}

static ScriptValue evaluate_template(ScriptRun *run, const Node *node)
{
	Array *parts = evaluate_list(run, node->a);
	for (size_t i = 0; i < parts->count; i++)
		parts->items[i] = text_value(to_text(run, parts->items[i]));
	return text_join(run, parts, "");
}

static ScriptValue evaluate_array(ScriptRun *run, const Node *node)
{
	return array_value(evaluate_list(run, node->a));
}

ScriptValue value_of(ScriptRun *run, const Node *node)
{
	static ScriptValue (*const evaluators[])(ScriptRun *, const Node *) = {
	    [NODE_CONSTANT] = evaluate_constant,
	    [NODE_LOCAL] = evaluate_local,
	    [NODE_FREE] = read_free,
	    [NODE_IN_WITH] = read_in_with,
	    [NODE_THIS] = evaluate_this,
	    [NODE_PATTERN] = evaluate_pattern,
	    [NODE_TEMPLATE] = evaluate_template,
	    [NODE_ARRAY] = evaluate_array,
	    [NODE_OBJECT] = evaluate_object,
	    [NODE_FUNCTION] = evaluate_function,
	    [NODE_MEMBER] = evaluate_access,
	    [NODE_INDEX] = evaluate_access,
	    [NODE_CALL] = evaluate_call,
	    [NODE_NEW] = evaluate_call,
	    [NODE_UNARY] = evaluate_unary,
	    [NODE_BINARY] = evaluate_binary,
	    [NODE_LOGIC] = evaluate_logic,
	    [NODE_CHOICE] = evaluate_choice,
	    [NODE_ASSIGN] = evaluate_assignment,
	    [NODE_PREFIX] = evaluate_change,
	    [NODE_POSTFIX] = evaluate_change,
	};
	run_enter(run, 1);
	ScriptValue value = evaluators[node->kind](run, node);
	run_leave(run, 1);
	return value;
}
