/* Variables, assignment, calls and the other expressions. */
#include "script/builtin.h"

enum { CALL_LEVELS = 2, USUAL_ELEMENTS = 4 };

/* Variables */

/* False if the name has no value. An array is not kept, since the script may change it. */
static bool find_free(ScriptRun *run, const Syntax *node, ScriptValue *out)
{
	Symbol *name = node->name;
	run->line = node->line;
	if ((name->host_id && run->machine->host->lookup(run, name->host_id, out)) ||
	    builtin_member(name, OF_LAYER, out) || builtin_member(name, OF_GLOBAL, out)) {
		if (out->kind != SCRIPT_ARRAY)
			run_bind(run, name, *out, false);
		return true;
	}
	if (name->known == KNOWN_EVERYWHERE ||
	    (name->known == KNOWN_IN_PLACES && !(node->uses & USE_ASSIGNED)))
		script_lack(run, name->text);
	*out = UNDEFINED;
	return node->uses & USE_VAR;
}

static NOT_INLINE ScriptValue read_free(ScriptRun *run, const Syntax *node)
{
	ScriptValue value;
	if (find_free(run, node, &value))
		return value;
	if (node->uses & USE_ASSIGNED)
		run_error(run, "ReferenceError", QUOTED " is used before it has a value", node->name->text);
	script_lack(run, node->name->text);
}

static ScriptValue evaluate_free(ScriptRun *run, const Syntax *node)
{
	return node->name->binding.run == run ? node->name->binding.value : read_free(run, node);
}

static ScriptValue *slot_of(const ScriptRun *run, const Syntax *node)
{
	Locals *locals = run->locals;
	for (uint32_t hops = node->hops; hops; hops--)
		locals = locals->parent;
	return &locals->slots[node->slot];
}

static ScriptValue evaluate_local(ScriptRun *run, const Syntax *node)
{
	return *slot_of(run, node);
}

/* Most operands are variables, which need no call. */
static ALWAYS_INLINE ScriptValue operand(ScriptRun *run, const Syntax *node)
{
	if (LIKELY(node->kind == SYNTAX_FREE && node->name->binding.run == run))
		return node->name->binding.value;
	return node->kind == SYNTAX_LOCAL ? *slot_of(run, node) : evaluate_syntax(run, node);
}

static bool is_unbound(const ScriptRun *run, const Syntax *node)
{
	return node->kind == SYNTAX_FREE && node->name->binding.run != run;
}

/* Where a variable is, if it exists and may be changed; otherwise NULL. */
static inline ScriptValue *place_of(const ScriptRun *run, const Syntax *node)
{
	if (node->uses & USE_CONST && !node->is_declaration)
		return NULL;
	if (node->kind == SYNTAX_LOCAL)
		return slot_of(run, node);
	Binding *binding = &node->name->binding;
	return binding->run == run && binding->is_variable ? &binding->value : NULL;
}

static inline void write_variable(ScriptRun *run, const Syntax *node, ScriptValue value)
{
	ScriptValue *place = place_of(run, node);
	if (place)
		*place = value;
	else if (node->uses & USE_CONST && !node->is_declaration)
		run_error(run, "TypeError", QUOTED " is a const, so it cannot change", node->name->text);
	else
		run_bind(run, node->name, value, true);
}

/* Members and indexes */

/* What a link gives the rest of its chain, once a ?. has found nothing. */
#define SKIPPED ((ScriptValue){.kind = SCRIPT_UNDEFINED, .number = -1})

static bool is_skipped(const Syntax *link, ScriptValue subject)
{
	return is_nothing(subject) && (link->is_optional || subject.number == SKIPPED.number);
}

static ScriptValue skip(const Syntax *link)
{
	return link->passes_skip ? SKIPPED : UNDEFINED;
}

/* The fast path of get_index and set_index, or NULL. */
static inline ScriptValue *element_of(ScriptValue subject, ScriptValue key)
{
	bool is_element = subject.kind == SCRIPT_ARRAY && key.kind == SCRIPT_NUMBER &&
	                  is_within(key.number, subject.array->count);
	return is_element ? &subject.array->items[(int32_t)key.number] : NULL;
}

static ALWAYS_INLINE ScriptValue key_of(ScriptRun *run, const Syntax *part)
{
	return part->kind == SYNTAX_INDEX ? evaluate_syntax(run, part->b) : UNDEFINED;
}

static ALWAYS_INLINE ScriptValue read_part(ScriptRun *run, const Syntax *part, ScriptValue subject,
                                           ScriptValue key)
{
	run->line = part->line;
	if (part->kind == SYNTAX_MEMBER)
		return get_member(run, subject, part->name);
	const ScriptValue *element = element_of(subject, key);
	return element && !is_hole(*element) ? *element : get_index(run, subject, key);
}

/* a.name or a[b], where a is `subject`. */
static ALWAYS_INLINE ScriptValue evaluate_part_of(ScriptRun *run, const Syntax *part,
                                                  ScriptValue subject)
{
	return is_skipped(part, subject) ? skip(part)
	                                 : read_part(run, part, subject, key_of(run, part));
}

static ScriptValue evaluate_part(ScriptRun *run, const Syntax *node)
{
	return evaluate_part_of(run, node, operand(run, node->a));
}

static void write_part(ScriptRun *run, const Syntax *part, ScriptValue subject, ScriptValue key,
                       ScriptValue value)
{
	ScriptValue *element = element_of(subject, key);
	if (element)
		*element = value;
	else if (part->kind == SYNTAX_MEMBER)
		set_member(run, subject, part->name, value);
	else
		set_index(run, subject, key, value);
}

static Symbol *name_of_field(ScriptRun *run, const Syntax *field)
{
	return field->a ? to_symbol(run, evaluate_syntax(run, field->a)) : field->name;
}

/* Arithmetic and comparisons */

static ALWAYS_INLINE ScriptValue binary(ScriptRun *run, const Syntax *node, Operator operation,
                                        bool by_number)
{
	ScriptValue left = operand(run, node->a);
	ScriptValue right = by_number ? script_number(node->b->constant.number) : operand(run, node->b);
	if (LIKELY(left.kind == SCRIPT_NUMBER && right.kind == SCRIPT_NUMBER))
		return apply_operator(run, operation, left, right);
	run->line = node->line;
	return apply_to_values(run, operation, left, right);
}

/* The common operators each get two copies of that, from which the compiler drops all that is
 * for others. The second has a plain number on its right. */
#define BINARY(name, operation) \
	static ScriptValue name(ScriptRun *run, const Syntax *node) \
	{ \
		return binary(run, node, operation, false); \
	} \
	static ScriptValue name##_number(ScriptRun *run, const Syntax *node) \
	{ \
		return binary(run, node, operation, true); \
	}

BINARY(apply, node->operation)
BINARY(add, OP_ADD)
BINARY(subtract, OP_SUBTRACT)
BINARY(multiply, OP_MULTIPLY)
BINARY(divide, OP_DIVIDE)
BINARY(less, OP_LESS)
BINARY(more, OP_MORE)

static Evaluate *evaluation_of_binary(const Syntax *node)
{
	static Evaluate *const copies[OPERATORS][2] = {
	    [OP_NONE] = {apply, apply_number},
	    [OP_ADD] = {add, add_number},
	    [OP_SUBTRACT] = {subtract, subtract_number},
	    [OP_MULTIPLY] = {multiply, multiply_number},
	    [OP_DIVIDE] = {divide, divide_number},
	    [OP_LESS] = {less, less_number},
	    [OP_MORE] = {more, more_number},
	};
	bool by_number = node->b->kind == SYNTAX_CONSTANT && node->b->constant.kind == SCRIPT_NUMBER;
	return copies[copies[node->operation][0] ? node->operation : OP_NONE][by_number];
}

/* Assignment */

/* In value[0] = 5 the host's array becomes a variable, or the change would be lost. */
static ScriptValue subject_to_change(ScriptRun *run, const Syntax *part)
{
	ScriptValue subject = evaluate_syntax(run, part->a);
	if (subject.kind == SCRIPT_ARRAY && is_unbound(run, part->a))
		write_variable(run, part->a, subject);
	return subject;
}

void assign_to(ScriptRun *run, const Syntax *target, ScriptValue value)
{
	if (is_variable(target)) {
		write_variable(run, target, value);
	} else if (is_part(target)) {
		ScriptValue subject = subject_to_change(run, target);
		write_part(run, target, subject, key_of(run, target), value);
	} else if (target->kind == SYNTAX_ARRAY) {
		const ScriptArray *values = array_from(run, value);
		assign_each(run, target->a, values->items, values->count);
	} else if (target->kind == SYNTAX_OBJECT) {
		for (const Syntax *field = target->a; field; field = field->next)
			assign_to(run, field->b, get_member(run, value, name_of_field(run, field)));
	} else if (target->kind == SYNTAX_ASSIGN) {
		assign_to(run, target->a,
		          value.kind == SCRIPT_UNDEFINED ? evaluate_syntax(run, target->b) : value);
	}
}

void assign_each(ScriptRun *run, const Syntax *targets, const ScriptValue *values, size_t count)
{
	size_t i = 0;
	for (const Syntax *target = targets; target; target = target->next, i++) {
		if (target->kind != SYNTAX_SPREAD) {
			assign_to(run, target, i < count ? values[i] : UNDEFINED);
			continue;
		}
		size_t left = i < count ? count - i : 0;
		assign_to(run, target->a, array_value(array_of(run, values + count - left, left)));
	}
}

/* Any assignment, ++ or --. The three after it are its fast paths, for variables. */
static NOT_INLINE ScriptValue evaluate_change(ScriptRun *run, const Syntax *node)
{
	const Syntax *target = node->a;
	ScriptValue subject = UNDEFINED, key = UNDEFINED, old = UNDEFINED, value = script_number(1);
	if (is_part(target)) {
		subject = subject_to_change(run, target);
		key = key_of(run, target);
	}
	if (node->operation != OP_NONE)
		old = is_part(target) ? read_part(run, target, subject, key) : evaluate_syntax(run, target);
	if (node->kind == SYNTAX_ASSIGN)
		value = evaluate_syntax(run, node->b);
	else
		old = script_number(to_number(run, old));
	run->line = node->line;
	if (node->operation != OP_NONE)
		value = apply_operator(run, node->operation, old, value);
	if (is_part(target))
		write_part(run, target, subject, key, value);
	else
		assign_to(run, target, value);
	return node->kind == SYNTAX_POSTFIX ? old : value;
}

static ScriptValue evaluate_store(ScriptRun *run, const Syntax *node)
{
	ScriptValue value = evaluate_syntax(run, node->b);
	write_variable(run, node->a, value);
	return value;
}

static ScriptValue evaluate_add_to(ScriptRun *run, const Syntax *node)
{
	ScriptValue value = binary(run, node, OP_ADD, false);
	write_variable(run, node->a, value);
	return value;
}

static ScriptValue evaluate_increment(ScriptRun *run, const Syntax *node)
{
	ScriptValue *place = place_of(run, node->a);
	if (!place || place->kind != SCRIPT_NUMBER)
		return evaluate_change(run, node);
	double old = place->number;
	place->number = node->operation == OP_ADD ? old + 1 : old - 1;
	return script_number(node->kind == SYNTAX_POSTFIX ? old : place->number);
}

/* Arrays, objects and calls */

static inline void evaluate_list(ScriptRun *run, const Syntax *list, ScriptArray *array)
{
	for (const Syntax *node = list; node; node = node->next) {
		if (node->kind == SYNTAX_SPREAD) {
			const ScriptArray *more = array_from(run, evaluate_syntax(run, node->a));
			array_push_all(run, array, more->items, more->count);
		} else {
			array_push(run, array, evaluate_syntax(run, node));
		}
	}
}

static ScriptValue evaluate_array(ScriptRun *run, const Syntax *node)
{
	ScriptArray *array = array_new(run, USUAL_ELEMENTS);
	evaluate_list(run, node->a, array);
	return array_value(array);
}

static ScriptValue evaluate_object(ScriptRun *run, const Syntax *node)
{
	ScriptValue value = object_new(run);
	for (const Syntax *field = node->a; field; field = field->next) {
		if (field->kind == SYNTAX_FIELD) {
			Symbol *name = name_of_field(run, field);
			object_set(run, value.object, name, evaluate_syntax(run, field->b));
			continue;
		}
		ScriptValue more = evaluate_syntax(run, field->a);
		const ScriptArray *keys = member_names(run, more);
		for (size_t i = 0; i < keys->count; i++)
			set_index(run, value, keys->items[i], get_index(run, more, keys->items[i]));
	}
	return value;
}

static ScriptValue evaluate_function(ScriptRun *run, const Syntax *node)
{
	ScriptFunction *function = run_alloc(run, sizeof(ScriptFunction));
	*function = (ScriptFunction){node, run->locals};
	return (ScriptValue){.kind = SCRIPT_FUNCTION, .function = function};
}

static _Noreturn void not_callable(const ScriptCall *call)
{
	const Syntax *callee = call->node->a;
	bool has_name = is_variable(callee) || callee->kind == SYNTAX_MEMBER;
	run_error(call->run, "TypeError", QUOTED " is %s, not a function",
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

static ScriptValue evaluate_call(ScriptRun *run, const Syntax *node)
{
	ScriptCall call = {.run = run, .node = node};
	if (is_part(node->a)) {
		call.self = operand(run, node->a->a);
		call.callee = evaluate_part_of(run, node->a, call.self);
	} else {
		call.callee = operand(run, node->a);
	}
	if (is_skipped(node, call.callee))
		return skip(node);
	ScriptValue room[USUAL_ELEMENTS];
	ScriptArray arguments = {.items = room, .capacity = USUAL_ELEMENTS};
	evaluate_list(run, node->b, &arguments);
	call.arguments = arguments.items;
	call.count = arguments.count;
	if (node->kind != SYNTAX_NEW || call.callee.kind != SCRIPT_FUNCTION)
		return call_value(&call);
	call.self = object_new(run);
	ScriptValue made = call_value(&call);
	return made.kind >= SCRIPT_ARRAY ? made : call.self;
}

/* The rest */

/* !, typeof or void. */
static ScriptValue evaluate_unary(ScriptRun *run, const Syntax *node)
{
	ScriptValue value;
	if (node->operation == OP_TYPEOF && is_unbound(run, node->a))
		find_free(run, node->a, &value);
	else
		value = evaluate_syntax(run, node->a);
	if (node->operation == OP_TYPEOF)
		return script_text(run, facts_of(value)->type);
	return node->operation == OP_NOT ? script_boolean(!script_to_truth(run, value)) : UNDEFINED;
}

static ScriptValue evaluate_logic(ScriptRun *run, const Syntax *node)
{
	ScriptValue left = evaluate_syntax(run, node->a);
	bool is_result = false;
	if (node->operation == OP_IF_NULL)
		is_result = decide(run, !is_nothing(left));
	else if (node->operation != OP_COMMA)
		is_result = script_to_truth(run, left) == (node->operation == OP_OR);
	return is_result ? left : evaluate_syntax(run, node->b);
}

static ScriptValue evaluate_choice(ScriptRun *run, const Syntax *node)
{
	return evaluate_syntax(run, is_true(run, node->a) ? node->b : node->c);
}

static ScriptValue evaluate_constant(ScriptRun *run, const Syntax *node)
{
	(void)run;
	return node->constant;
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
	ScriptArray *parts = evaluate_array(run, node).array;
	for (size_t i = 0; i < parts->count; i++)
		parts->items[i] = text_value(to_text(run, parts->items[i]));
	return text_join(run, parts, "");
}

Evaluate *evaluation_of(const Syntax *node)
{
	static Evaluate *const of_kinds[SYNTAX_KINDS] = {
	    [SYNTAX_CONSTANT] = evaluate_constant, [SYNTAX_LOCAL] = evaluate_local,
	    [SYNTAX_FREE] = evaluate_free,         [SYNTAX_THIS] = evaluate_this,
	    [SYNTAX_REGEX] = evaluate_regex,       [SYNTAX_TEMPLATE] = evaluate_template,
	    [SYNTAX_ARRAY] = evaluate_array,       [SYNTAX_OBJECT] = evaluate_object,
	    [SYNTAX_FUNCTION] = evaluate_function, [SYNTAX_MEMBER] = evaluate_part,
	    [SYNTAX_INDEX] = evaluate_part,        [SYNTAX_CALL] = evaluate_call,
	    [SYNTAX_NEW] = evaluate_call,          [SYNTAX_UNARY] = evaluate_unary,
	    [SYNTAX_LOGIC] = evaluate_logic,       [SYNTAX_CHOICE] = evaluate_choice,
	    [SYNTAX_ASSIGN] = evaluate_change,     [SYNTAX_PREFIX] = evaluate_change,
	    [SYNTAX_POSTFIX] = evaluate_change};
	Evaluate *usual = of_kinds[node->kind];
	if (node->kind == SYNTAX_BINARY)
		return evaluation_of_binary(node);
	if (usual != evaluate_change || !is_variable(node->a))
		return usual;
	if (node->kind != SYNTAX_ASSIGN)
		return evaluate_increment;
	if (node->operation == OP_NONE)
		return evaluate_store;
	return node->operation == OP_ADD ? evaluate_add_to : usual;
}
