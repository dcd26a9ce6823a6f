/* Scopes, and which variable each name stands for. For each scope and name, machine->variables has
 * the USE_ flags and, above them, the slot plus 1. */
#include "script/parser.h"

Scope *scope_open(Parser *parser, ScopeKind kind)
{
	Scope *scope = code_alloc(parser->run, sizeof(Scope));
	scope->kind = kind;
	scope->parent = parser->scope;
	parser->scope = scope;
	return scope;
}

void scope_close(Parser *parser)
{
	Scope *scope = parser->scope;
	parser->scope = scope->parent;
	if (scope != parser->top && scope->has_closure)
		scope->parent->has_closure = true;
}

static size_t *uses_of(Parser *parser, const Scope *scope, const Symbol *name)
{
	return code_slot(parser->run, &parser->run->machine->variables, scope, name->text);
}

uint32_t scope_slot(Parser *parser, Scope *scope, const Symbol *name)
{
	size_t *uses = uses_of(parser, scope, name);
	if (*uses >> USE_SLOT_SHIFT == 0)
		*uses |= (size_t)++scope->slots << USE_SLOT_SHIFT;
	return (uint32_t)(*uses >> USE_SLOT_SHIFT);
}

static bool is_in_function(const Scope *scope)
{
	while (scope && scope->kind != SCOPE_FUNCTION && scope->kind != SCOPE_ARROW)
		scope = scope->parent;
	return scope;
}

static void declare(Parser *parser, Syntax *variable, int how)
{
	*uses_of(parser, parser->top, variable->name) |= USE_ASSIGNED;
	if (how == TOKEN_ASSIGN)
		return;
	variable->is_declaration = true;
	Scope *scope = parser->scope;
	while (how == TOKEN_VAR && scope->kind == SCOPE_BLOCK)
		scope = scope->parent;
	if (scope == parser->top && how == TOKEN_VAR && is_in_function(scope))
		script_lack(parser->run, "a declaration by eval inside a function");
	bool is_result = variable->name == parser->run->machine->words[WORD_RESULT];
	if (scope == parser->top && (how == TOKEN_VAR || is_result))
		*uses_of(parser, scope, variable->name) |= USE_VAR;
	else
		scope_slot(parser, scope, variable->name);
	if (how == TOKEN_CONST)
		*uses_of(parser, scope, variable->name) |= USE_CONST;
}

/* A pattern such as [x, y = 2, ...rest] is first parsed as if it were a value. */
void variable_declare(Parser *parser, Syntax *target, int how)
{
	bool is_member = is_part(target) && !target->is_optional && !target->a->passes_skip;
	if (target->kind == SYNTAX_FREE) {
		declare(parser, target, how);
	} else if (target->kind == SYNTAX_ARRAY || target->kind == SYNTAX_OBJECT) {
		run_enter(parser->run, 1);
		for (Syntax *element = target->a; element; element = element->next) {
			if (target->kind == SYNTAX_OBJECT && element->kind == SYNTAX_SPREAD)
				script_lack(parser->run, "... in the pattern of an object");
			Syntax *part = element->kind == SYNTAX_FIELD ? element->b : element;
			bool has_default = part->kind == SYNTAX_ASSIGN && part->operation == OP_NONE;
			if (has_default || part->kind == SYNTAX_SPREAD)
				variable_declare(parser, part->a, how);
			else if (part->kind != SYNTAX_CONSTANT)
				variable_declare(parser, part, how);
		}
		run_leave(parser->run, 1);
	} else if (!is_member || how != TOKEN_ASSIGN) {
		script_refuse(parser->run, "it gives a value to something that is not a variable");
	}
}

static Syntax *add_mention(Parser *parser, Symbol *name)
{
	Syntax *node = new_node(parser, SYNTAX_FREE, NULL);
	node->name = name;
	node->scope = parser->scope;
	return node;
}

/* The function that `this` and `arguments` belong to, or NULL. */
static Scope *own_function(const Parser *parser)
{
	for (Scope *scope = parser->scope; scope != parser->top; scope = scope->parent)
		if (scope->kind == SCOPE_FUNCTION)
			return scope;
	if (parser->top->parent)
		script_lack(parser->run, "this or arguments inside eval");
	return NULL;
}

Syntax *variable_mention(Parser *parser, Symbol *name)
{
	if (name == parser->run->machine->words[WORD_ARGUMENTS]) {
		Scope *function = own_function(parser);
		if (function)
			function->arguments_slot = scope_slot(parser, function, name);
	}
	return add_mention(parser, name);
}

Syntax *variable_this(Parser *parser)
{
	Symbol *const *words = parser->run->machine->words;
	Syntax *node = new_node(parser, SYNTAX_THIS, NULL);
	Scope *function = own_function(parser);
	if (function) {
		function->this_slot = scope_slot(parser, function, words[WORD_THIS]);
		node->a = add_mention(parser, words[WORD_THIS]);
	}
	node->b = add_mention(parser, words[WORD_THIS_LAYER]);
	return node;
}

void variable_resolve(ScriptRun *run, Syntax *node)
{
	for (const Scope *scope = node->scope; scope; scope = scope->parent) {
		run_charge_bytes(run, node->name->size);
		size_t uses = map_get(&run->machine->variables, scope, node->name->text);
		node->uses |= (unsigned char)(uses & (USE_ASSIGNED | USE_VAR | USE_CONST));
		if (uses >> USE_SLOT_SHIFT) {
			node->kind = SYNTAX_LOCAL;
			node->slot = (uint32_t)(uses >> USE_SLOT_SHIFT) - 1;
			break;
		}
		node->hops += scope->slots > 0;
	}
}
