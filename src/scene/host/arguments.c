/* The arguments of a query, and the choice of a member by its name or number. */
#include "base/str.h"
#include "base/unicode.h"
#include "scene/host/host.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAME_BYTES = 1024, TIDY_STEPS = 20 };

bool has_argument(const Query *query, size_t i)
{
	return i < query->count && query->arguments[i].kind != SCRIPT_UNDEFINED;
}

double number_argument(const Query *query, size_t i, double otherwise)
{
	if (!has_argument(query, i))
		return otherwise;
	ScriptValue value = query->arguments[i];
	bool is_plain = value.kind == SCRIPT_NUMBER && !isnan(value.number);
	return is_plain ? value.number : script_to_number(query->run, value);
}

/* The scene's names have been through unicode_name, so a script's must go through it too. */
static const char *tidy_name(const Query *query, const char *name)
{
	size_t length = strlen(name);
	bool is_plain = length && name[0] != ' ' && name[length - 1] != ' ';
	for (const char *c = name; *c && is_plain; c++)
		is_plain = *c >= ' ' && *c <= '~';
	script_charge(query->run, length / 8);
	if (is_plain)
		return name;
	char tidy[MAX_NAME_BYTES];
	Pool scratch = {.exhausted = query->call->evaluator->pool->exhausted};
	script_charge(query->run, length + TIDY_STEPS);
	snprintf(tidy, sizeof tidy, "%s", unicode_name(&scratch, name));
	pool_release(&scratch);
	return script_to_text(query->run, script_text(query->run, tidy));
}

Choice choice_argument(const Query *query)
{
	if (!has_argument(query, 0))
		script_throw(query->run, "a name or a number is missing between the brackets");
	ScriptValue value = script_primitive(query->run, query->arguments[0]);
	if (value.kind == SCRIPT_TEXT)
		return (Choice){.name = tidy_name(query, script_to_text(query->run, value))};
	double number = floor(script_to_number(query->run, value));
	script_decide(query->run, bits_of(number));
	return (Choice){.number = number};
}

bool is_choice(Choice choice, const char *names, int number)
{
	return choice.name ? str_among(choice.name, names) : number && choice.number == number;
}

_Noreturn void throw_missing(ScriptRun *run, Missing what, Choice choice)
{
	static const char *const nouns[] = {
	    [MISSING_COMPOSITION] = "composition",
	    [MISSING_LAYER] = "layer",
	    [MISSING_MARKER] = "marker",
	    [MISSING_EFFECT] = "effect",
	    [MISSING_PARAMETER] = "parameter",
	    [MISSING_SHAPE] = "shape",
	    [MISSING_MASK] = "mask",
	    [MISSING_KEY] = "key",
	};
	if (choice.name)
		script_throw_missing(run, (int)what, "there is no %s called '%.80s'", nouns[what],
		                     choice.name);
	script_throw_missing(run, (int)what, "there is no %s number %.10g", nouns[what], choice.number);
}
