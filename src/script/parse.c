/* From text to a tree, once for each distinct text. */
#include "script/parser.h"

#include <string.h>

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
	variables_resolve(&parser);
	return script;
}

const Script *parse_script(ScriptRun *run, const char *text, const Syntax *eval)
{
	ScriptMachine *machine = run->machine;
	size_t size = strlen(text);
	if (size > SCRIPT_MAX_SOURCE_BYTES)
		run_limit(run, "its text passes the limit of %d bytes", SCRIPT_MAX_SOURCE_BYTES);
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
