/* The table of every name that a machine has met, with what each means. */
#include "script/builtin.h"

#include "base/str.h"

#include <string.h>

enum { LONGEST_OLD_NAME = 63, MOST_INDEX_DIGITS = 9 };

/* Any unknown name is refused. These are the ones that a script may also use for a variable, as in
 * mask = mask(1), where the lack would look like an error of the script's own, to be caught. */
static const char *const lacking[] = {"$",       "audioLevels",    "cameraOption", "colorDepth",
                                      "footage", "hasAudio",       "layerStyle",   "lightOption",
                                      "mask",    "materialOption", "sourceTime",   "text"};

static Symbol *find_name(const ScriptMachine *machine, const char *text)
{
	size_t number = map_get(&machine->names, NULL, text);
	return number ? machine->all_names[number - 1] : NULL;
}

/* Old files write value_at_time for valueAtTime, and Bodymovin writes _name for name. */
static void adopt_modern_spelling(const ScriptMachine *machine, Symbol *name)
{
	char modern[LONGEST_OLD_NAME + 1], *out = modern;
	if (name->size > LONGEST_OLD_NAME || !strchr(name->text, '_'))
		return;
	for (const char *c = name->text; *c; c++) {
		if (*c == '_' && c > name->text && islower(c[1]))
			*out++ = (char)toupper(*++c);
		else
			*out++ = *c;
	}
	*out = '\0';
	const Symbol *known = find_name(machine, strcmp(modern, "_name") == 0 ? "name" : modern);
	if (known) {
		name->host_id = known->host_id;
		name->meanings = known->meanings;
	}
}

Symbol *symbol_of(ScriptRun *run, const char *text)
{
	ScriptMachine *machine = run->machine;
	Symbol *name = find_name(machine, text);
	if (name)
		return name;
	size_t size = strlen(text);
	name = code_alloc(run, sizeof(Symbol) + size + 1);
	*name = (Symbol){.text = memcpy(name + 1, text, size + 1), .size = size, .index = -1};
	double index;
	if (size && size <= MOST_INDEX_DIGITS && !*scan_digits(text, 10, &index) &&
	    (*text != '0' || size == 1))
		name->index = (int32_t)index;
	adopt_modern_spelling(machine, name);
	POOL_APPEND(machine->pool, machine->all_names, machine->name_count, name);
	*code_slot(run, &machine->names, NULL, name->text) = machine->name_count;
	return name;
}

const ScriptBuiltin *symbol_builtin(const Symbol *name, Owner owner)
{
	for (const Meaning *meaning = name->meanings; meaning; meaning = meaning->next)
		if (meaning->builtin->owner == owner)
			return meaning->builtin;
	return NULL;
}

static void add_builtins(ScriptRun *run, const ScriptBuiltin *table)
{
	for (const ScriptBuiltin *builtin = table; builtin->name; builtin++) {
		Symbol *name = symbol_of(run, builtin->name);
		Meaning *meaning = code_alloc(run, sizeof(Meaning));
		*meaning = (Meaning){builtin, name->meanings};
		name->meanings = meaning;
	}
}

void symbols_start(ScriptRun *run)
{
	static const char *const words[WORDS] = {[WORD_ARGUMENTS] = "arguments",
	                                         [WORD_THIS] = "this",
	                                         [WORD_THIS_LAYER] = "thisLayer",
	                                         [WORD_RESULT] = "$bm_rt",
	                                         [WORD_LENGTH] = "length",
	                                         [WORD_MESSAGE] = "message",
	                                         [WORD_NAME] = "name",
	                                         [WORD_OF] = "of",
	                                         [WORD_CONSTRUCTOR] = "constructor",
	                                         [WORD_TO_STRING] = "toString",
	                                         [WORD_VALUE_OF] = "valueOf"};
	const ScriptHost *host = run->machine->host;
	lex_add_keywords(run);
	add_builtins(run, core_builtins);
	add_builtins(run, math_builtins);
	add_builtins(run, array_builtins);
	add_builtins(run, text_builtins);
	add_builtins(run, motion_builtins);
	for (size_t i = 0; i < COUNT_OF(lacking); i++)
		symbol_of(run, lacking[i])->is_lacking = true;
	for (size_t i = 1; i < host->name_count; i++)
		if (host->names[i])
			symbol_of(run, host->names[i])->host_id = (int)i;
	for (size_t i = 0; i < WORDS; i++)
		run->machine->words[i] = symbol_of(run, words[i]);
}
