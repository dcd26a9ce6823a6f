/* The parser for statements. */
#include "script/parser.h"

static Syntax *parse_statement(Parser *parser);

/* The old engine needs no semicolon before an else. */
static bool at_statement_end(const Parser *parser)
{
	return next_is(parser, ';') || next_is(parser, '}') || next_is(parser, TOKEN_END) ||
	       next_is(parser, TOKEN_ELSE) || parser->token->starts_line;
}

static Syntax *end_statement(Parser *parser, Syntax *node)
{
	if (!at_statement_end(parser))
		parse_refuse(parser);
	accept(parser, ';');
	return node;
}

static bool is_declaration(const Token *token)
{
	return token->kind == TOKEN_VAR || token->kind == TOKEN_LET || token->kind == TOKEN_CONST;
}

static Syntax *parse_declared(Parser *parser, int how)
{
	Syntax *target = parse_primary(parser);
	variable_declare(parser, target, how);
	return target;
}

static Syntax *parse_declaration(Parser *parser)
{
	int how = advance(parser)->kind;
	Syntax *node = new_node(parser, SYNTAX_EFFECTS, NULL), **end = &node->a;
	do {
		Syntax *target = parse_declared(parser, how);
		if (accept_equals(parser))
			end = append(end, new_assignment(parser, target, parse_assignment(parser)));
	} while (accept(parser, ','));
	return node;
}

/* The function is made when its block is entered, so the statement itself does nothing. */
static Syntax *parse_function_declaration(Parser *parser)
{
	Scope *scope = parser->scope;
	Syntax *variable = variable_mention(parser, expect(parser, TOKEN_NAME)->name);
	variable_declare(parser, variable, TOKEN_VAR);
	Syntax *node = new_assignment(parser, variable, parse_function(parser, SCOPE_FUNCTION, NULL));
	append(scope->functions ? &scope->last_function->next : &scope->functions, node);
	scope->last_function = node;
	return new_node(parser, SYNTAX_EFFECTS, NULL);
}

static Syntax *parse_block(Parser *parser)
{
	expect(parser, '{');
	Syntax *node = new_node(parser, SYNTAX_BLOCK, NULL);
	node->scope = scope_open(parser, SCOPE_BLOCK);
	node->a = parse_statements(parser);
	scope_close(parser);
	expect(parser, '}');
	return node;
}

/* A list of statements. A block that declares nothing is only its own list. */
static Syntax *parse_body(Parser *parser)
{
	Syntax *node = parse_statement(parser);
	bool is_plain = node->kind == SYNTAX_BLOCK && !node->scope->slots && !node->scope->functions;
	return is_plain ? node->a : node;
}

static Syntax *parse_if(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_IF, parse_bracketed(parser));
	node->b = parse_body(parser);
	if (next_is(parser, ';') && parser->token[1].kind == TOKEN_ELSE)
		advance(parser);
	if (accept(parser, TOKEN_ELSE))
		node->c = parse_body(parser);
	return node;
}

static Syntax *parse_while(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_FOR, parse_bracketed(parser));
	node->c = parse_body(parser);
	return node;
}

static Syntax *parse_do(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_DO, NULL);
	node->c = parse_body(parser);
	expect(parser, TOKEN_WHILE);
	node->a = parse_bracketed(parser);
	accept(parser, ';');
	return node;
}

static Syntax *parse_for_each(Parser *parser, const Token *word)
{
	Syntax *node = new_node(parser, word->operation == OP_IN ? SYNTAX_FOR_IN : SYNTAX_FOR_OF, NULL);
	node->scope = scope_open(parser, SCOPE_BLOCK);
	int how = is_declaration(parser->token) ? advance(parser)->kind : TOKEN_ASSIGN;
	node->a = parse_declared(parser, how);
	expect(parser, word->kind);
	node->b = parse_expression(parser);
	expect(parser, ')');
	node->c = parse_body(parser);
	scope_close(parser);
	return node;
}

/* A counting loop becomes a block that holds its first part and then the loop. */
static Syntax *parse_for(Parser *parser)
{
	expect(parser, '(');
	const Token *word = token_after(parser, parser->token + is_declaration(parser->token));
	if (word->operation == OP_IN || word->name == parser->run->machine->words[WORD_OF])
		return parse_for_each(parser, word);
	Syntax *block = new_node(parser, SYNTAX_BLOCK, NULL), **end = &block->a;
	Syntax *loop = new_node(parser, SYNTAX_FOR, NULL);
	block->scope = loop->scope = scope_open(parser, SCOPE_BLOCK);
	if (is_declaration(parser->token))
		end = append(end, parse_declaration(parser));
	else if (!next_is(parser, ';'))
		end = append(end, new_node(parser, SYNTAX_EFFECTS, parse_expression(parser)));
	expect(parser, ';');
	loop->a = next_is(parser, ';') ? NULL : parse_expression(parser);
	expect(parser, ';');
	loop->b = next_is(parser, ')') ? NULL : parse_expression(parser);
	expect(parser, ')');
	loop->c = parse_body(parser);
	append(end, loop);
	scope_close(parser);
	return block;
}

static Syntax *parse_switch(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_SWITCH, parse_bracketed(parser)), **end = &node->b;
	expect(parser, '{');
	node->scope = scope_open(parser, SCOPE_BLOCK);
	while (!accept(parser, '}')) {
		Syntax *branch = new_node(parser, SYNTAX_CASE, NULL);
		if (!accept(parser, TOKEN_DEFAULT)) {
			expect(parser, TOKEN_CASE);
			branch->a = parse_expression(parser);
		}
		expect(parser, ':');
		branch->b = parse_statements(parser);
		end = append(end, branch);
	}
	scope_close(parser);
	return node;
}

static Syntax *parse_try(Parser *parser)
{
	Syntax *node = new_node(parser, SYNTAX_TRY, parse_block(parser));
	if (!next_is(parser, TOKEN_FINALLY)) {
		expect(parser, TOKEN_CATCH);
		node->b = new_node(parser, SYNTAX_CATCH, NULL);
		node->b->scope = scope_open(parser, SCOPE_BLOCK);
		if (accept(parser, '(')) {
			node->b->a = parse_declared(parser, TOKEN_LET);
			expect(parser, ')');
		}
		node->b->b = parse_block(parser);
		scope_close(parser);
	}
	if (accept(parser, TOKEN_FINALLY))
		node->c = parse_block(parser);
	return node;
}

static Syntax *parse_return(Parser *parser)
{
	if (!parser->in_function)
		script_refuse(parser->run, "it has a return outside any function");
	Syntax *value = at_statement_end(parser) ? NULL : parse_expression(parser);
	return new_node(parser, SYNTAX_RETURN, value);
}

static Syntax *parse_any_statement(Parser *parser)
{
	if (next_is(parser, '{'))
		return parse_block(parser);
	if (is_declaration(parser->token))
		return end_statement(parser, parse_declaration(parser));
	switch (advance(parser)->kind) {
	case ';':
		return new_node(parser, SYNTAX_EFFECTS, NULL);
	case TOKEN_FUNCTION:
		return parse_function_declaration(parser);
	case TOKEN_IF:
		return parse_if(parser);
	case TOKEN_WHILE:
		return parse_while(parser);
	case TOKEN_DO:
		return parse_do(parser);
	case TOKEN_FOR:
		return parse_for(parser);
	case TOKEN_SWITCH:
		return parse_switch(parser);
	case TOKEN_TRY:
		return parse_try(parser);
	case TOKEN_BREAK:
		return end_statement(parser, new_node(parser, SYNTAX_BREAK, NULL));
	case TOKEN_CONTINUE:
		return end_statement(parser, new_node(parser, SYNTAX_CONTINUE, NULL));
	case TOKEN_RETURN:
		return end_statement(parser, parse_return(parser));
	case TOKEN_THROW:
		return end_statement(parser, new_node(parser, SYNTAX_THROW, parse_expression(parser)));
	default:
		parser->token--;
		SyntaxKind kind = parser->in_function ? SYNTAX_EFFECTS : SYNTAX_RESULT;
		return end_statement(parser, new_node(parser, kind, parse_expression(parser)));
	}
}

static Syntax *parse_statement(Parser *parser)
{
	uint32_t line = parser->token->line;
	run_enter(parser->run, PARSE_LEVELS);
	Syntax *node = parse_any_statement(parser);
	run_leave(parser->run, PARSE_LEVELS);
	node->line = line;
	return node;
}

Syntax *parse_statements(Parser *parser)
{
	Syntax *list = NULL, **end = &list;
	while (!next_is(parser, '}') && !next_is(parser, TOKEN_END) && !next_is(parser, TOKEN_CASE) &&
	       !next_is(parser, TOKEN_DEFAULT)) {
		Syntax *node = parse_statement(parser);
		if (node->kind != SYNTAX_EFFECTS || node->a)
			end = append(end, node);
	}
	return list;
}
