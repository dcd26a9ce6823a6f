/* A Pratt parser for expressions. */
#include "script/parser.h"

/* The arguments of a call or the elements of an array, after the opening bracket. */
static Syntax *parse_list(Parser *parser, int closing)
{
	Syntax *list = NULL, **end = &list;
	while (!accept(parser, closing)) {
		if (closing == ']' && next_is(parser, ','))
			end = append(end, new_constant(parser, HOLE));
		else if (accept(parser, TOKEN_SPREAD))
			end = append(end, new_node(parser, SYNTAX_SPREAD, parse_assignment(parser)));
		else
			end = append(end, parse_assignment(parser));
		if (!next_is(parser, closing))
			expect(parser, ',');
	}
	return list;
}

Syntax *parse_function(Parser *parser, ScopeKind kind, const Symbol *own_name)
{
	Syntax *node = new_node(parser, SYNTAX_FUNCTION, NULL);
	bool was_in_function = parser->in_function;
	run_enter(parser->run, PARSE_LEVELS);
	parser->in_function = true;
	parser->scope->has_closure = true;
	node->scope = scope_open(parser, kind);
	if (own_name)
		node->scope->self_slot = scope_slot(parser, node->scope, own_name);
	if (kind == SCOPE_ARROW && next_is(parser, TOKEN_NAME)) {
		node->a = variable_mention(parser, advance(parser)->name);
	} else {
		expect(parser, '(');
		node->a = parse_list(parser, ')');
	}
	variable_declare(parser, new_node(parser, SYNTAX_ARRAY, node->a), TOKEN_LET);
	if (kind == SCOPE_ARROW)
		expect(parser, TOKEN_ARROW);
	if (kind == SCOPE_ARROW && !next_is(parser, '{')) {
		node->b = new_node(parser, SYNTAX_RETURN, parse_assignment(parser));
	} else {
		expect(parser, '{');
		node->b = parse_statements(parser);
		expect(parser, '}');
	}
	scope_close(parser);
	parser->in_function = was_in_function;
	run_leave(parser->run, PARSE_LEVELS);
	return node;
}

static Syntax *parse_field(Parser *parser)
{
	if (accept(parser, TOKEN_SPREAD))
		return new_node(parser, SYNTAX_SPREAD, parse_assignment(parser));
	const Token *key = parser->token;
	Syntax *field = new_node(parser, SYNTAX_FIELD, NULL);
	if (accept(parser, '[')) {
		field->a = parse_assignment(parser);
		expect(parser, ']');
	} else if (key->name) {
		field->name = advance(parser)->name;
	} else {
		field->name = to_symbol(parser->run, expect(parser, TOKEN_CONSTANT)->constant);
	}
	if (next_is(parser, '(')) {
		field->b = parse_function(parser, SCOPE_FUNCTION, NULL);
	} else if (key->kind == TOKEN_NAME && !next_is(parser, ':')) {
		field->b = variable_mention(parser, key->name);
		if (accept_equals(parser))
			field->b = new_assignment(parser, field->b, parse_assignment(parser));
	} else {
		expect(parser, ':');
		field->b = parse_assignment(parser);
	}
	return field;
}

static Syntax *parse_object(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_OBJECT, NULL), **end = &node->a;
	while (!accept(parser, '}')) {
		end = append(end, parse_field(parser));
		if (!next_is(parser, '}'))
			expect(parser, ',');
	}
	return node;
}

static Syntax *parse_template(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_TEMPLATE, NULL), **end = &node->a;
	while (next_is(parser, TOKEN_TEMPLATE)) {
		end = append(end, new_constant(parser, advance(parser)->constant));
		end = append(end, parse_expression(parser));
		expect(parser, '}');
	}
	append(end, new_constant(parser, expect(parser, TOKEN_CONSTANT)->constant));
	return node;
}

Syntax *parse_bracketed(Parser *parser)
{
	expect(parser, '(');
	Syntax *node = parse_expression(parser);
	expect(parser, ')');
	return node;
}

Syntax *parse_primary(Parser *parser)
{
	if (next_is(parser, '('))
		return parse_bracketed(parser);
	if (next_is(parser, TOKEN_TEMPLATE))
		return parse_template(parser);
	if (next_is(parser, TOKEN_NAME))
		return variable_mention(parser, advance(parser)->name);
	if (next_is(parser, TOKEN_CONSTANT))
		return new_constant(parser, advance(parser)->constant);
	if (accept(parser, '['))
		return new_node(parser, SYNTAX_ARRAY, parse_list(parser, ']'));
	if (accept(parser, '{'))
		return parse_object(parser);
	if (accept(parser, TOKEN_THIS))
		return variable_this(parser);
	if (accept(parser, TOKEN_REGEX))
		return new_node(parser, SYNTAX_REGEX, NULL);
	expect(parser, TOKEN_FUNCTION);
	const Symbol *own_name = next_is(parser, TOKEN_NAME) ? advance(parser)->name : NULL;
	return parse_function(parser, SCOPE_FUNCTION, own_name);
}

/* An operand with its members, indexes and calls. After `new`, the first call makes the object. */
static Syntax *parse_chain(Parser *parser)
{
	bool is_new = accept(parser, TOKEN_NEW), may_skip = false;
	Syntax *node = parse_primary(parser);
	for (;;) {
		bool is_optional = !is_new && accept(parser, TOKEN_OPTIONAL);
		if (accept(parser, '(')) {
			node = new_node(parser, is_new ? SYNTAX_NEW : SYNTAX_CALL, node);
			node->scope = parser->scope;
			node->b = parse_list(parser, ')');
			is_new = false;
		} else if (accept(parser, '[')) {
			node = new_node(parser, SYNTAX_INDEX, node);
			node->b = parse_expression(parser);
			expect(parser, ']');
		} else if (is_optional || accept(parser, '.')) {
			if (!parser->token->name)
				parse_refuse(parser);
			Symbol *name = advance(parser)->name;
			node = new_node(parser, SYNTAX_MEMBER, node);
			node->name = name;
		} else {
			return is_new ? new_node(parser, SYNTAX_NEW, node) : node;
		}
		node->is_optional = is_optional;
		node->a->passes_skip = may_skip;
		may_skip = may_skip || is_optional;
	}
}

static Syntax *new_operation(Parser *parser, SyntaxKind kind, const Token *token, Syntax *a)
{
	Syntax *node = new_node(parser, kind, a);
	node->operation = token->operation;
	node->line = token->line;
	return node;
}

/* For ++, -- or an operator with an =. Only a plain = can have a pattern on its left. */
static Syntax *new_update(Parser *parser, SyntaxKind kind, const Token *token, Syntax *target)
{
	if (target->kind == SYNTAX_ARRAY || target->kind == SYNTAX_OBJECT)
		script_refuse(parser->run, "it gives a value to something that is not a variable");
	variable_declare(parser, target, TOKEN_ASSIGN);
	return new_operation(parser, kind, token, target);
}

/* +a is a * 1, -a is a * -1, and ~a is a ^ -1. */
static Syntax *new_prefixed(Parser *parser, const Token *token, Syntax *a)
{
	Operator sign = token->operation;
	Syntax *node = new_operation(parser, SYNTAX_UNARY, token, a);
	if (sign == OP_ADD || sign == OP_SUBTRACT || sign == OP_BIT_NOT) {
		node->kind = SYNTAX_BINARY;
		node->operation = sign == OP_BIT_NOT ? OP_BIT_XOR : OP_MULTIPLY;
		node->b = new_constant(parser, script_number(sign == OP_ADD ? 1 : -1));
	}
	return node;
}

static bool is_prefix(const Token *token)
{
	return token->kind == TOKEN_OPERATOR && (token->precedence == 0 || token->operation == OP_ADD ||
	                                         token->operation == OP_SUBTRACT);
}

static Syntax *parse_unary(Parser *parser)
{
	const Token *token = parser->token;
	Syntax *node;
	run_enter(parser->run, PARSE_LEVELS);
	if (accept(parser, TOKEN_INCREMENT)) {
		node = new_update(parser, SYNTAX_PREFIX, token, parse_unary(parser));
	} else if (is_prefix(token)) {
		advance(parser);
		node = new_prefixed(parser, token, parse_unary(parser));
	} else {
		node = parse_chain(parser);
		if (next_is(parser, TOKEN_INCREMENT) && !parser->token->starts_line)
			node = new_update(parser, SYNTAX_POSTFIX, advance(parser), node);
	}
	run_leave(parser->run, PARSE_LEVELS);
	return node;
}

/* Takes the operators that bind more tightly than `outer`. */
static Syntax *parse_binary(Parser *parser, int outer)
{
	run_enter(parser->run, 1);
	Syntax *node = parse_unary(parser);
	while (parser->token->precedence > outer) {
		const Token *token = advance(parser);
		bool is_logic = token->operation <= OP_AND, groups_right = token->operation == OP_POWER;
		node = new_operation(parser, is_logic ? SYNTAX_LOGIC : SYNTAX_BINARY, token, node);
		node->b = parse_binary(parser, token->precedence - groups_right);
	}
	run_leave(parser->run, 1);
	return node;
}

Syntax *parse_assignment(Parser *parser)
{
	if ((next_is(parser, TOKEN_NAME) || next_is(parser, '(')) &&
	    token_after(parser, parser->token)->kind == TOKEN_ARROW)
		return parse_function(parser, SCOPE_ARROW, NULL);
	run_enter(parser->run, 1);
	Syntax *node = parse_binary(parser, 0);
	if (accept(parser, '?')) {
		node = new_node(parser, SYNTAX_CHOICE, node);
		node->b = parse_assignment(parser);
		expect(parser, ':');
		node->c = parse_assignment(parser);
	} else if (accept_equals(parser)) {
		variable_declare(parser, node, TOKEN_ASSIGN);
		node = new_node(parser, SYNTAX_ASSIGN, node);
		node->b = parse_assignment(parser);
	} else if (next_is(parser, TOKEN_ASSIGN)) {
		node = new_update(parser, SYNTAX_ASSIGN, advance(parser), node);
		node->b = parse_assignment(parser);
	}
	run_leave(parser->run, 1);
	return node;
}

Syntax *parse_expression(Parser *parser)
{
	Syntax *node = parse_assignment(parser);
	while (next_is(parser, ',')) {
		node = new_operation(parser, SYNTAX_LOGIC, advance(parser), node);
		node->b = parse_assignment(parser);
	}
	return node;
}
