/* What the parser's files share. parse.c has the way in. */
#ifndef SCRIPT_PARSER_H
#define SCRIPT_PARSER_H

#include "script/value.h"

enum { PARSE_LEVELS = 2 };

typedef struct {
	ScriptRun *run;
	const Token *tokens, *token; /* all of them, and the next */
	Scope *top, *scope;          /* the script's own, and the innermost */
	bool in_function;
} Parser;

/* parse.c: refuses the next token. */
_Noreturn void parse_refuse(const Parser *parser);

/* parse_expression.c. A comma ends an assignment, but not an expression. */
Syntax *parse_expression(Parser *parser);
Syntax *parse_assignment(Parser *parser);
Syntax *parse_primary(Parser *parser);
Syntax *parse_bracketed(Parser *parser);

/* From the parameters on. `own_name` is that of a function expression, or NULL. */
Syntax *parse_function(Parser *parser, ScopeKind kind, const Symbol *own_name);

/* parse_statement.c: a list, up to the end of the block, the case or the script. */
Syntax *parse_statements(Parser *parser);

/* variables.c */
Scope *scope_open(Parser *parser, ScopeKind kind);
void scope_close(Parser *parser);

/* Returns the slot plus 1. */
uint32_t scope_slot(Parser *parser, Scope *scope, const Symbol *name);

/* Each gives the node for one mention of a variable. */
Syntax *variable_mention(Parser *parser, Symbol *name);
Syntax *variable_this(Parser *parser);

/* `target` is what gets a value, and `how` is TOKEN_VAR, TOKEN_LET or TOKEN_CONST, or TOKEN_ASSIGN
 * for a plain assignment. */
void variable_declare(Parser *parser, Syntax *target, int how);

/* Ties a mention to its variable, once every declaration has been seen. */
void variable_resolve(ScriptRun *run, Syntax *node);

static inline const Token *advance(Parser *parser)
{
	if (parser->token->kind == TOKEN_END)
		parse_refuse(parser);
	parser->run->line = parser->token->line;
	return parser->token++;
}

static inline bool next_is(const Parser *parser, int kind)
{
	return parser->token->kind == kind;
}

static inline bool accept(Parser *parser, int kind)
{
	if (!next_is(parser, kind))
		return false;
	advance(parser);
	return true;
}

static inline const Token *expect(Parser *parser, int kind)
{
	if (!next_is(parser, kind))
		parse_refuse(parser);
	return advance(parser);
}

static inline bool accept_equals(Parser *parser)
{
	return parser->token->operation == OP_NONE && accept(parser, TOKEN_ASSIGN);
}

/* It is on the line of the last token taken. */
static inline Syntax *new_node(Parser *parser, SyntaxKind kind, Syntax *a)
{
	Syntax *node = code_alloc(parser->run, sizeof(Syntax));
	node->kind = kind;
	node->line = parser->run->line;
	node->a = a;
	return node;
}

static inline Syntax *new_constant(Parser *parser, ScriptValue value)
{
	Syntax *node = new_node(parser, SYNTAX_CONSTANT, NULL);
	node->constant = value;
	return node;
}

/* Adds to a list whose last link is `end`, and returns its new last link. */
static inline Syntax **append(Syntax **end, Syntax *node)
{
	*end = node;
	return &node->next;
}

static inline Syntax *new_assignment(Parser *parser, Syntax *target, Syntax *value)
{
	Syntax *node = new_node(parser, SYNTAX_ASSIGN, target);
	node->b = value;
	return node;
}

/* The token after `token`, or after the brackets that it opens. */
static inline const Token *token_after(const Parser *parser, const Token *token)
{
	if (token->kind == '(' || token->kind == '[' || token->kind == '{')
		token = &parser->tokens[token->partner];
	return token->kind == TOKEN_END ? token : token + 1;
}

#endif
