/* From text to a tree, once for each distinct text. */
#include "script/parser.h"

#include "script/evaluate.h"

#include <string.h>

enum { HOPS_PER_STEP = 4 };

_Noreturn void parse_refuse(const Parser *parser)
{
	const Token *token = parser->token;
	parser->run->line = token->line;
	if (token->kind == TOKEN_END)
		script_refuse(parser->run, "it stops too early; is a bracket or a value missing?");
	if (token->kind == TOKEN_LACKING)
		script_lack(parser->run, token->spelling);
	script_refuse(parser->run, "keybake cannot read it at this " QUOTED, token->spelling);
}

static uint32_t larger(uint32_t a, uint32_t b)
{
	return a > b ? a : b;
}

/* Readies a list, and all below it, to run. Adds their steps to the statement or function that pays
 * for them, and returns the levels that they need. */
static uint32_t finish(ScriptRun *run, Syntax *list, Syntax *outer_payer)
{
	if (!list)
		return 0;
	uint32_t most = 0;
	run_enter(run, 1);
	for (Syntax *node = list; node; node = node->next) {
		bool is_function = node->kind == SYNTAX_FUNCTION;
		bool pays = is_function || node->kind >= SYNTAX_RESULT;
		Syntax *payer = pays ? node : outer_payer;
		run->line = node->line;
		uint32_t levels = finish(run, node->a, payer);
		levels = larger(levels, finish(run, node->b, payer));
		levels = larger(levels, finish(run, node->c, payer));
		if (pays && node->scope && node->kind != SYNTAX_FOR) /* whose scope is its block's */
			levels = larger(levels, finish(run, node->scope->functions, payer));
		if (is_variable(node))
			variable_resolve(run, node);
		payer->steps += is_variable(node) ? 1 + node->hops / HOPS_PER_STEP : 1;
		if (pays)
			node->levels = levels;
		most = larger(most, is_function ? 1 : 1 + levels);
		node->evaluate = evaluation_of(node);
	}
	run_leave(run, 1);
	return most;
}

static const Script *parse_anew(ScriptRun *run, const char *text, const Syntax *eval)
{
	Parser parser = {.run = run, .scope = eval ? eval->scope : NULL};
	parser.tokens = parser.token = lex_script(run, text, eval ? eval->line : 0);
	parser.top = scope_open(&parser, SCOPE_SCRIPT);
	Script *script = code_alloc(run, sizeof(Script));
	script->block = new_node(&parser, SYNTAX_BLOCK, parse_statements(&parser));
	script->block->scope = parser.top;
	script->block->line = parser.tokens->line;
	if (!next_is(&parser, TOKEN_END))
		parse_refuse(&parser);
	finish(run, script->block, script->block);
	return script;
}

const Script *parse_script(ScriptRun *run, const char *text, const Syntax *eval)
{
	ScriptMachine *machine = run->machine;
	size_t size = strlen(text);
	if (size > SCRIPT_MAX_SOURCE_BYTES)
		script_fail(run, SCRIPT_LIMIT, "its text passes the limit of %d bytes",
		            SCRIPT_MAX_SOURCE_BYTES);
	run_charge_bytes(run, size);
	size_t number = map_get(&machine->scripts, eval, text);
	if (number)
		return machine->all_scripts[number - 1];
	run_charge(run, size);
	const Script *script = parse_anew(run, text, eval);
	const char *key = memcpy(code_alloc(run, size + 1), text, size + 1);
	POOL_APPEND(machine->pool, machine->all_scripts, machine->script_count, script);
	*code_slot(run, &machine->scripts, eval, key) = machine->script_count;
	return script;
}
