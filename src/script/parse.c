/* A Pratt parser. When it has seen every declaration, it gives each variable its slot. */
#include "script/machine.h"

#include <string.h>

enum { PARSE_LEVELS = 2, FIRST_MENTIONS = 64 };

typedef struct {
	ScriptRun *run;
	const Token *tokens, *token;
	Scope *top, *scope;
	size_t mentions;
	bool in_function;
} Parser;

static Node *parse_expression(Parser *parser);
static Node *parse_assignment(Parser *parser);
static Node *parse_unary(Parser *parser);
static Node *parse_statement(Parser *parser);
static Node *parse_statements(Parser *parser);

/* Tokens and nodes */

static _Noreturn void unexpected(const Parser *parser)
{
	const Token *token = parser->token;
	parser->run->line = token->line;
	if (token->kind == TOKEN_END)
		script_refuse(parser->run, "it stops too early; is a bracket or a value missing?");
	if (token->kind == TOKEN_LACKING)
		script_lack(parser->run, token->spelling);
	script_refuse(parser->run, "keybake cannot read it at this " QUOTED, token->spelling);
}

static const Token *advance(Parser *parser)
{
	if (parser->token->kind == TOKEN_END)
		unexpected(parser);
	parser->run->line = parser->token->line;
	return parser->token++;
}

static bool next_is(const Parser *parser, int kind)
{
	return parser->token->kind == kind;
}

static bool accept(Parser *parser, int kind)
{
	if (!next_is(parser, kind))
		return false;
	advance(parser);
	return true;
}

static const Token *expect(Parser *parser, int kind)
{
	if (!next_is(parser, kind))
		unexpected(parser);
	return advance(parser);
}

static bool accept_equals(Parser *parser)
{
	return parser->token->operation == OP_NONE && accept(parser, TOKEN_ASSIGN);
}

/* It is on the line of the last token taken. */
static Node *new_node(Parser *parser, NodeKind kind, Node *a)
{
	Node *node = code_alloc(parser->run, sizeof(Node));
	node->kind = kind;
	node->line = parser->run->line;
	node->a = a;
	return node;
}

static Node *new_constant(Parser *parser, ScriptValue value)
{
	Node *node = new_node(parser, NODE_CONSTANT, NULL);
	node->constant = value;
	return node;
}

/* Adds to a list whose last link is `end`, and returns its new last link. */
static Node **append(Node **end, Node *node)
{
	*end = node;
	return &node->next;
}

/* Variables. For each scope and name, machine->variables has the USE_ flags and the slot plus 1. */

static Scope *open_scope(Parser *parser, ScopeKind kind)
{
	Scope *scope = code_alloc(parser->run, sizeof(Scope));
	scope->kind = kind;
	scope->parent = parser->scope;
	parser->scope = scope;
	return scope;
}

static void close_scope(Parser *parser)
{
	Scope *scope = parser->scope;
	parser->scope = scope->parent;
	if (scope != parser->top && scope->has_closure)
		scope->parent->has_closure = true;
}

static size_t *uses_of(Parser *parser, const Scope *scope, const Name *name)
{
	return code_slot(parser->run, &parser->run->machine->variables, scope, name->text);
}

/* Returns the slot plus 1. */
static uint32_t give_slot(Parser *parser, Scope *scope, const Name *name)
{
	size_t *uses = uses_of(parser, scope, name);
	if (*uses >> USE_SLOT_SHIFT == 0)
		*uses |= (size_t)++scope->slots << USE_SLOT_SHIFT;
	return (uint32_t)(*uses >> USE_SLOT_SHIFT);
}

/* `how` is TOKEN_VAR, TOKEN_LET or TOKEN_CONST, or TOKEN_ASSIGN for a plain assignment. */
static void declare(Parser *parser, Node *variable, int how)
{
	*uses_of(parser, parser->top, variable->name) |= USE_ASSIGNED;
	if (how == TOKEN_ASSIGN)
		return;
	variable->is_declaration = true;
	Scope *scope = parser->scope;
	while (scope->kind == SCOPE_WITH || (how == TOKEN_VAR && scope->kind == SCOPE_BLOCK))
		scope = scope->parent;
	bool is_result = variable->name == parser->run->machine->words[WORD_RESULT];
	if (scope == parser->top && (how == TOKEN_VAR || is_result))
		*uses_of(parser, scope, variable->name) |= USE_VAR;
	else
		give_slot(parser, scope, variable->name);
	if (how == TOKEN_CONST)
		*uses_of(parser, scope, variable->name) |= USE_CONST;
}

/* A pattern such as [x, y = 2, ...rest] is first parsed as if it were a value. */
static void declare_target(Parser *parser, Node *target, int how)
{
	bool is_member = target->kind == NODE_MEMBER || target->kind == NODE_INDEX;
	if (target->kind == NODE_FREE) {
		declare(parser, target, how);
	} else if (target->kind == NODE_ARRAY || target->kind == NODE_OBJECT) {
		run_enter(parser->run, 1);
		for (Node *element = target->a; element; element = element->next) {
			Node *part = element->kind == NODE_FIELD ? element->b : element;
			bool has_default = part->kind == NODE_ASSIGN && part->operation == OP_NONE;
			if (has_default || (part->kind == NODE_SPREAD && target->kind == NODE_ARRAY))
				declare_target(parser, part->a, how);
			else if (part->kind != NODE_CONSTANT)
				declare_target(parser, part, how);
		}
		run_leave(parser->run, 1);
	} else if (!is_member || how != TOKEN_ASSIGN) {
		script_refuse(parser->run, "it gives a value to something that is not a variable");
	}
}

static Node *mention(Parser *parser, Name *name)
{
	ScriptMachine *machine = parser->run->machine;
	if (parser->mentions == machine->mention_capacity) {
		machine->mention_capacity = parser->mentions ? 2 * parser->mentions : FIRST_MENTIONS;
		machine->mentions = pool_resize(machine->pool, machine->mentions, machine->mention_capacity,
		                                sizeof(Node *));
	}
	Node *node = new_node(parser, NODE_FREE, NULL);
	node->name = name;
	node->scope = parser->scope;
	machine->mentions[parser->mentions++] = node;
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

static Node *parse_name(Parser *parser, Name *name)
{
	if (name == parser->run->machine->words[WORD_ARGUMENTS]) {
		Scope *function = own_function(parser);
		if (function)
			function->arguments_slot = give_slot(parser, function, name);
	}
	return mention(parser, name);
}

static Node *parse_this(Parser *parser)
{
	Name *const *words = parser->run->machine->words;
	Node *node = new_node(parser, NODE_THIS, NULL);
	Scope *function = own_function(parser);
	if (function) {
		function->this_slot = give_slot(parser, function, words[WORD_THIS]);
		node->a = mention(parser, words[WORD_THIS]);
	}
	node->b = mention(parser, words[WORD_THIS_LAYER]);
	return node;
}

static void resolve(Parser *parser, Node *node)
{
	ScriptRun *run = parser->run;
	bool is_in_with = false;
	for (const Scope *scope = node->scope; scope; scope = scope->parent) {
		charge_bytes(run, node->name->size);
		size_t uses = map_get(&run->machine->variables, scope, node->name->text);
		node->uses |= (unsigned char)(uses & (USE_ASSIGNED | USE_VAR | USE_CONST));
		if (uses >> USE_SLOT_SHIFT) {
			node->kind = NODE_LOCAL;
			node->slot = (uint32_t)(uses >> USE_SLOT_SHIFT) - 1;
			break;
		}
		node->hops += scope->slots > 0;
		is_in_with = is_in_with || scope->kind == SCOPE_WITH;
	}
	if (is_in_with) {
		Node *plain = new_node(parser, node->kind, NULL);
		*plain = *node;
		node->kind = NODE_IN_WITH;
		node->a = plain;
	}
}

/* Expressions */

/* The arguments of a call or the elements of an array, after the opening bracket. */
static Node *parse_list(Parser *parser, int closing)
{
	Node *list = NULL, **end = &list;
	while (!accept(parser, closing)) {
		if (closing == ']' && next_is(parser, ','))
			end = append(end, new_constant(parser, UNDEFINED));
		else if (accept(parser, TOKEN_SPREAD))
			end = append(end, new_node(parser, NODE_SPREAD, parse_assignment(parser)));
		else
			end = append(end, parse_assignment(parser));
		if (!next_is(parser, closing))
			expect(parser, ',');
	}
	return list;
}

/* From the parameters on. `own_name` is that of a function expression, or NULL. */
static Node *parse_function(Parser *parser, ScopeKind kind, const Name *own_name)
{
	Node *node = new_node(parser, NODE_FUNCTION, NULL);
	bool was_in_function = parser->in_function;
	run_enter(parser->run, PARSE_LEVELS);
	parser->in_function = true;
	parser->scope->has_closure = true;
	node->scope = open_scope(parser, kind);
	if (own_name)
		node->scope->self_slot = give_slot(parser, node->scope, own_name);
	if (kind == SCOPE_ARROW && next_is(parser, TOKEN_NAME)) {
		node->a = mention(parser, advance(parser)->name);
	} else {
		expect(parser, '(');
		node->a = parse_list(parser, ')');
	}
	declare_target(parser, new_node(parser, NODE_ARRAY, node->a), TOKEN_LET);
	if (kind == SCOPE_ARROW)
		expect(parser, TOKEN_ARROW);
	if (kind == SCOPE_ARROW && !next_is(parser, '{')) {
		node->b = new_node(parser, NODE_RETURN, parse_assignment(parser));
	} else {
		expect(parser, '{');
		node->b = parse_statements(parser);
		expect(parser, '}');
	}
	close_scope(parser);
	parser->in_function = was_in_function;
	run_leave(parser->run, PARSE_LEVELS);
	return node;
}

static Node *new_assignment(Parser *parser, Node *target, Node *value)
{
	Node *node = new_node(parser, NODE_ASSIGN, target);
	node->b = value;
	return node;
}

static Node *parse_field(Parser *parser)
{
	if (accept(parser, TOKEN_SPREAD))
		return new_node(parser, NODE_SPREAD, parse_assignment(parser));
	const Token *key = parser->token;
	if (!key->name && key->kind != TOKEN_CONSTANT && key->kind != '[')
		unexpected(parser);
	advance(parser);
	Node *field = new_node(parser, NODE_FIELD, NULL);
	if (key->name) {
		field->name = key->name;
	} else if (key->kind == '[') {
		field->a = parse_assignment(parser);
		expect(parser, ']');
	} else {
		field->a = new_constant(parser, key->constant);
	}
	if (next_is(parser, '(')) {
		field->b = parse_function(parser, SCOPE_FUNCTION, NULL);
	} else if (key->kind == TOKEN_NAME && !next_is(parser, ':')) {
		field->b = parse_name(parser, key->name);
		if (accept_equals(parser))
			field->b = new_assignment(parser, field->b, parse_assignment(parser));
	} else {
		expect(parser, ':');
		field->b = parse_assignment(parser);
	}
	return field;
}

static Node *parse_object(Parser *parser)
{
	Node *node = new_node(parser, NODE_OBJECT, NULL), **end = &node->a;
	while (!accept(parser, '}')) {
		end = append(end, parse_field(parser));
		if (!next_is(parser, '}'))
			expect(parser, ',');
	}
	return node;
}

static Node *parse_template(Parser *parser)
{
	Node *node = new_node(parser, NODE_TEMPLATE, NULL), **end = &node->a;
	while (next_is(parser, TOKEN_TEMPLATE)) {
		end = append(end, new_constant(parser, advance(parser)->constant));
		end = append(end, parse_expression(parser));
		expect(parser, '}');
	}
	append(end, new_constant(parser, expect(parser, TOKEN_CONSTANT)->constant));
	return node;
}

static Node *parse_bracketed(Parser *parser)
{
	expect(parser, '(');
	Node *node = parse_expression(parser);
	expect(parser, ')');
	return node;
}

static Node *parse_primary(Parser *parser)
{
	if (next_is(parser, '('))
		return parse_bracketed(parser);
	if (next_is(parser, TOKEN_TEMPLATE))
		return parse_template(parser);
	if (next_is(parser, TOKEN_NAME))
		return parse_name(parser, advance(parser)->name);
	if (next_is(parser, TOKEN_CONSTANT))
		return new_constant(parser, advance(parser)->constant);
	if (accept(parser, '['))
		return new_node(parser, NODE_ARRAY, parse_list(parser, ']'));
	if (accept(parser, '{'))
		return parse_object(parser);
	if (accept(parser, TOKEN_THIS))
		return parse_this(parser);
	if (accept(parser, TOKEN_PATTERN))
		return new_node(parser, NODE_PATTERN, NULL);
	expect(parser, TOKEN_FUNCTION);
	const Name *own_name = next_is(parser, TOKEN_NAME) ? advance(parser)->name : NULL;
	return parse_function(parser, SCOPE_FUNCTION, own_name);
}

/* An operand with its members, indexes and calls. After `new`, the first call makes the object. */
static Node *parse_chain(Parser *parser)
{
	bool is_new = accept(parser, TOKEN_NEW), is_optional = false;
	Node *node = parse_primary(parser);
	for (;;) {
		bool has_question = accept(parser, TOKEN_OPTIONAL);
		if (accept(parser, '(')) {
			node = new_node(parser, is_new ? NODE_NEW : NODE_CALL, node);
			node->scope = parser->scope;
			node->b = parse_list(parser, ')');
			is_new = false;
		} else if (accept(parser, '[')) {
			node = new_node(parser, NODE_INDEX, node);
			node->b = parse_expression(parser);
			expect(parser, ']');
		} else if (has_question || accept(parser, '.')) {
			if (!parser->token->name)
				unexpected(parser);
			Name *name = advance(parser)->name;
			node = new_node(parser, NODE_MEMBER, node);
			node->name = name;
		} else {
			return is_new ? new_node(parser, NODE_NEW, node) : node;
		}
		is_optional = is_optional || has_question;
		node->is_optional = is_optional;
	}
}

static Node *new_operation(Parser *parser, NodeKind kind, const Token *token, Node *a)
{
	Node *node = new_node(parser, kind, a);
	node->operation = token->operation;
	node->line = token->line;
	return node;
}

/* Only a plain = can have a pattern on its left. */
static Node *changed(Parser *parser, Node *target)
{
	if (target->kind == NODE_ARRAY || target->kind == NODE_OBJECT)
		script_refuse(parser->run, "it gives a value to something that is not a variable");
	declare_target(parser, target, TOKEN_ASSIGN);
	return target;
}

static bool is_prefix(const Token *token)
{
	return token->kind == TOKEN_OPERATOR && (token->precedence == 0 || token->operation == OP_ADD ||
	                                         token->operation == OP_SUBTRACT);
}

static Node *parse_unary(Parser *parser)
{
	const Token *token = parser->token;
	Node *node;
	run_enter(parser->run, PARSE_LEVELS);
	if (accept(parser, TOKEN_STEP)) {
		node = new_operation(parser, NODE_PREFIX, token, changed(parser, parse_unary(parser)));
	} else if (is_prefix(token)) {
		advance(parser);
		node = new_operation(parser, NODE_UNARY, token, parse_unary(parser));
	} else {
		node = parse_chain(parser);
		if (next_is(parser, TOKEN_STEP) && !parser->token->starts_line) {
			token = advance(parser);
			node = new_operation(parser, NODE_POSTFIX, token, changed(parser, node));
		}
	}
	run_leave(parser->run, PARSE_LEVELS);
	return node;
}

/* Takes the operators that bind more tightly than `outer`. */
static Node *parse_binary(Parser *parser, int outer)
{
	run_enter(parser->run, 1);
	Node *node = parse_unary(parser);
	while (parser->token->precedence > outer) {
		const Token *token = advance(parser);
		bool is_logic = token->operation <= OP_AND, groups_right = token->operation == OP_POWER;
		node = new_operation(parser, is_logic ? NODE_LOGIC : NODE_BINARY, token, node);
		node->b = parse_binary(parser, token->precedence - groups_right);
	}
	run_leave(parser->run, 1);
	return node;
}

/* The token after the next one, or after the brackets that it opens. */
static const Token *after_next(const Parser *parser, const Token *token)
{
	if (token->kind == '(' || token->kind == '[' || token->kind == '{')
		token = &parser->tokens[token->partner];
	return token->kind == TOKEN_END ? token : token + 1;
}

static Node *parse_assignment(Parser *parser)
{
	if ((next_is(parser, TOKEN_NAME) || next_is(parser, '(')) &&
	    after_next(parser, parser->token)->kind == TOKEN_ARROW)
		return parse_function(parser, SCOPE_ARROW, NULL);
	run_enter(parser->run, 1);
	Node *node = parse_binary(parser, 0);
	if (accept(parser, '?')) {
		node = new_node(parser, NODE_CHOICE, node);
		node->b = parse_assignment(parser);
		expect(parser, ':');
		node->c = parse_assignment(parser);
	} else if (next_is(parser, TOKEN_ASSIGN)) {
		const Token *token = advance(parser);
		if (token->operation == OP_NONE)
			declare_target(parser, node, TOKEN_ASSIGN);
		else
			changed(parser, node);
		node = new_operation(parser, NODE_ASSIGN, token, node);
		node->b = parse_assignment(parser);
	}
	run_leave(parser->run, 1);
	return node;
}

static Node *parse_expression(Parser *parser)
{
	Node *node = parse_assignment(parser);
	while (next_is(parser, ',')) {
		node = new_operation(parser, NODE_LOGIC, advance(parser), node);
		node->b = parse_assignment(parser);
	}
	return node;
}

/* Statements */

/* The old engine needs no semicolon before an else. */
static bool at_statement_end(const Parser *parser)
{
	return next_is(parser, ';') || next_is(parser, '}') || next_is(parser, TOKEN_END) ||
	       next_is(parser, TOKEN_ELSE) || parser->token->starts_line;
}

static Node *end_statement(Parser *parser, Node *node)
{
	if (!at_statement_end(parser))
		unexpected(parser);
	accept(parser, ';');
	return node;
}

static bool is_declaration(const Token *token)
{
	return token->kind == TOKEN_VAR || token->kind == TOKEN_LET || token->kind == TOKEN_CONST;
}

static Node *parse_declared(Parser *parser, int how)
{
	Node *target = parse_primary(parser);
	declare_target(parser, target, how);
	return target;
}

static Node *parse_declaration(Parser *parser)
{
	int how = advance(parser)->kind;
	Node *node = new_node(parser, NODE_EFFECTS, NULL), **end = &node->a;
	do {
		Node *target = parse_declared(parser, how);
		if (accept_equals(parser))
			end = append(end, new_assignment(parser, target, parse_assignment(parser)));
	} while (accept(parser, ','));
	return node;
}

/* The function is made when its block is entered, so the statement itself does nothing. */
static Node *parse_function_declaration(Parser *parser)
{
	Scope *scope = parser->scope;
	Node *variable = mention(parser, expect(parser, TOKEN_NAME)->name);
	declare(parser, variable, TOKEN_VAR);
	Node *node = new_assignment(parser, variable, parse_function(parser, SCOPE_FUNCTION, NULL));
	append(scope->functions ? &scope->last_function->next : &scope->functions, node);
	scope->last_function = node;
	return new_node(parser, NODE_EFFECTS, NULL);
}

static Node *parse_block(Parser *parser)
{
	expect(parser, '{');
	Node *node = new_node(parser, NODE_BLOCK, NULL);
	node->scope = open_scope(parser, SCOPE_BLOCK);
	node->a = parse_statements(parser);
	close_scope(parser);
	expect(parser, '}');
	return node;
}

static Node *parse_if(Parser *parser)
{
	Node *node = new_node(parser, NODE_IF, parse_bracketed(parser));
	node->b = parse_statement(parser);
	if (next_is(parser, ';') && parser->token[1].kind == TOKEN_ELSE)
		advance(parser);
	if (accept(parser, TOKEN_ELSE))
		node->c = parse_statement(parser);
	return node;
}

static Node *parse_while(Parser *parser)
{
	Node *node = new_node(parser, NODE_FOR, parse_bracketed(parser));
	node->c = parse_statement(parser);
	return node;
}

static Node *parse_do(Parser *parser)
{
	Node *node = new_node(parser, NODE_DO, NULL);
	node->c = parse_statement(parser);
	expect(parser, TOKEN_WHILE);
	node->a = parse_bracketed(parser);
	accept(parser, ';');
	return node;
}

static Node *parse_for_each(Parser *parser, const Token *word)
{
	Node *node = new_node(parser, word->operation == OP_IN ? NODE_FOR_IN : NODE_FOR_OF, NULL);
	node->scope = open_scope(parser, SCOPE_BLOCK);
	int how = is_declaration(parser->token) ? advance(parser)->kind : TOKEN_ASSIGN;
	node->a = parse_declared(parser, how);
	expect(parser, word->kind);
	node->b = parse_expression(parser);
	expect(parser, ')');
	node->c = parse_statement(parser);
	close_scope(parser);
	return node;
}

/* A counting loop becomes a block that holds its first part and then the loop. */
static Node *parse_for(Parser *parser, Name *label)
{
	expect(parser, '(');
	const Token *word = after_next(parser, parser->token + is_declaration(parser->token));
	if (word->operation == OP_IN || word->name == parser->run->machine->words[WORD_OF]) {
		Node *each = parse_for_each(parser, word);
		each->name = label;
		return each;
	}
	Node *block = new_node(parser, NODE_BLOCK, NULL), **end = &block->a;
	Node *loop = new_node(parser, NODE_FOR, NULL);
	block->scope = loop->scope = open_scope(parser, SCOPE_BLOCK);
	if (is_declaration(parser->token))
		end = append(end, parse_declaration(parser));
	else if (!next_is(parser, ';'))
		end = append(end, new_node(parser, NODE_EFFECTS, parse_expression(parser)));
	expect(parser, ';');
	loop->a = next_is(parser, ';') ? NULL : parse_expression(parser);
	expect(parser, ';');
	loop->b = next_is(parser, ')') ? NULL : parse_expression(parser);
	expect(parser, ')');
	loop->c = parse_statement(parser);
	loop->name = label;
	append(end, loop);
	close_scope(parser);
	return block;
}

static Node *parse_switch(Parser *parser)
{
	Node *node = new_node(parser, NODE_SWITCH, parse_bracketed(parser)), **end = &node->b;
	expect(parser, '{');
	node->scope = open_scope(parser, SCOPE_BLOCK);
	while (!accept(parser, '}')) {
		Node *branch = new_node(parser, NODE_CASE, NULL);
		if (!accept(parser, TOKEN_DEFAULT)) {
			expect(parser, TOKEN_CASE);
			branch->a = parse_expression(parser);
		}
		expect(parser, ':');
		branch->b = parse_statements(parser);
		end = append(end, branch);
	}
	close_scope(parser);
	return node;
}

static Node *parse_try(Parser *parser)
{
	Node *node = new_node(parser, NODE_TRY, parse_block(parser));
	if (!next_is(parser, TOKEN_FINALLY)) {
		expect(parser, TOKEN_CATCH);
		node->b = new_node(parser, NODE_CATCH, NULL);
		node->b->scope = open_scope(parser, SCOPE_BLOCK);
		if (accept(parser, '(')) {
			node->b->a = parse_declared(parser, TOKEN_LET);
			expect(parser, ')');
		}
		node->b->b = parse_block(parser);
		close_scope(parser);
	}
	if (accept(parser, TOKEN_FINALLY))
		node->c = parse_block(parser);
	return node;
}

static Node *parse_with(Parser *parser)
{
	Node *node = new_node(parser, NODE_WITH, parse_bracketed(parser));
	node->scope = open_scope(parser, SCOPE_WITH);
	node->scope->slots = 1;
	node->b = parse_statement(parser);
	close_scope(parser);
	return node;
}

static Node *parse_label(Parser *parser)
{
	Node *node = new_node(parser, NODE_LABEL, NULL);
	node->name = advance(parser)->name;
	advance(parser);
	node->a = accept(parser, TOKEN_FOR) ? parse_for(parser, node->name) : parse_statement(parser);
	if (node->a->kind == NODE_FOR || node->a->kind == NODE_DO)
		node->a->name = node->name;
	return node;
}

static Node *parse_jump(Parser *parser, NodeKind kind)
{
	Node *node = new_node(parser, kind, NULL);
	if (kind == NODE_RETURN && !parser->in_function)
		script_refuse(parser->run, "it has a return outside any function");
	if (kind == NODE_RETURN && !at_statement_end(parser))
		node->a = parse_expression(parser);
	else if (!at_statement_end(parser))
		node->name = expect(parser, TOKEN_NAME)->name;
	return end_statement(parser, node);
}

static Node *parse_any_statement(Parser *parser)
{
	if (next_is(parser, '{'))
		return parse_block(parser);
	if (is_declaration(parser->token))
		return end_statement(parser, parse_declaration(parser));
	if (next_is(parser, TOKEN_NAME) && parser->token[1].kind == ':')
		return parse_label(parser);
	switch (advance(parser)->kind) {
	case ';':
		return new_node(parser, NODE_EFFECTS, NULL);
	case TOKEN_FUNCTION:
		return parse_function_declaration(parser);
	case TOKEN_IF:
		return parse_if(parser);
	case TOKEN_WHILE:
		return parse_while(parser);
	case TOKEN_DO:
		return parse_do(parser);
	case TOKEN_FOR:
		return parse_for(parser, NULL);
	case TOKEN_SWITCH:
		return parse_switch(parser);
	case TOKEN_TRY:
		return parse_try(parser);
	case TOKEN_WITH:
		return parse_with(parser);
	case TOKEN_BREAK:
		return parse_jump(parser, NODE_BREAK);
	case TOKEN_CONTINUE:
		return parse_jump(parser, NODE_CONTINUE);
	case TOKEN_RETURN:
		return parse_jump(parser, NODE_RETURN);
	case TOKEN_THROW:
		return end_statement(parser, new_node(parser, NODE_THROW, parse_expression(parser)));
	default:
		parser->token--;
		NodeKind kind = parser->in_function ? NODE_EFFECTS : NODE_RESULT;
		return end_statement(parser, new_node(parser, kind, parse_expression(parser)));
	}
}

static Node *parse_statement(Parser *parser)
{
	uint32_t line = parser->token->line;
	run_enter(parser->run, PARSE_LEVELS);
	Node *node = parse_any_statement(parser);
	run_leave(parser->run, PARSE_LEVELS);
	node->line = line;
	return node;
}

static Node *parse_statements(Parser *parser)
{
	Node *list = NULL, **end = &list;
	while (!next_is(parser, '}') && !next_is(parser, TOKEN_END) && !next_is(parser, TOKEN_CASE) &&
	       !next_is(parser, TOKEN_DEFAULT)) {
		Node *node = parse_statement(parser);
		if (node->kind != NODE_EFFECTS || node->a)
			end = append(end, node);
	}
	return list;
}

static const Script *parse_script(ScriptRun *run, const char *text, const Node *eval)
{
	Parser parser = {.run = run, .scope = eval ? eval->scope : NULL};
	parser.tokens = parser.token = lex(run, text, eval ? eval->line : 0);
	parser.top = open_scope(&parser, SCOPE_SCRIPT);
	Script *script = code_alloc(run, sizeof(Script));
	script->block = new_node(&parser, NODE_BLOCK, parse_statements(&parser));
	script->block->scope = parser.top;
	script->block->line = parser.tokens->line;
	if (!next_is(&parser, TOKEN_END))
		unexpected(&parser);
	for (size_t i = 0; i < parser.mentions; i++)
		resolve(&parser, run->machine->mentions[i]);
	return script;
}

const Script *parse(ScriptRun *run, const char *text, const Node *eval)
{
	ScriptMachine *machine = run->machine;
	size_t size = strlen(text);
	if (size > SCRIPT_MAX_SOURCE_BYTES)
		run_limit(run, "its text passes the limit of %d bytes", SCRIPT_MAX_SOURCE_BYTES);
	charge_bytes(run, size);
	size_t number = map_get(&machine->scripts, eval, text);
	if (number)
		return machine->all_scripts[number - 1];
	run_charge(run, size);
	const Script *script = parse_script(run, text, eval);
	const char *key = memcpy(code_alloc(run, size + 1), text, size + 1);
	POOL_APPEND(machine->pool, machine->all_scripts, machine->script_count, script);
	*code_slot(run, &machine->scripts, eval, key) = machine->script_count;
	return script;
}
