/* a.name and a[key], for each kind of value. */
#include "script/builtin.h"

#include <math.h>

/* Only what the subject has itself, without the methods of its kind. */
static inline bool own_member(ScriptRun *run, ScriptValue subject, const Symbol *name,
                              ScriptValue *out)
{
	if (subject.kind == SCRIPT_HOST)
		return name->host_id && !subject.handle->method &&
		       run->machine->host->member(run, subject.handle, name->host_id, out);
	if (subject.kind == SCRIPT_BUILTIN)
		return builtin_member(name, subject.builtin->members, out);
	const Field *field =
	    subject.kind == SCRIPT_OBJECT ? object_find(run, subject.object, name) : NULL;
	if (field)
		*out = field->value;
	return field;
}

/* Only an object is known to have nothing more. Anything else may have a member that keybake
 * lacks, and `undefined` would let the script carry on with a wrong number. */
ScriptValue get_member(ScriptRun *run, ScriptValue subject, const Symbol *name)
{
	ScriptValue member;
	if (own_member(run, subject, name, &member))
		return member;
	subject = to_primitive(run, subject);
	if (is_nothing(subject))
		run_error(run, "TypeError", "it asks for the " QUOTED " of something that is %s",
		          name->text, describe_value(subject));
	if (name == run->machine->words[WORD_LENGTH]) {
		if (subject.kind == SCRIPT_ARRAY)
			return script_number((double)subject.array->count);
		if (subject.kind == SCRIPT_TEXT)
			return script_number((double)subject.text->units);
		if (subject.kind == SCRIPT_NUMBER || subject.kind == SCRIPT_BOOLEAN)
			return UNDEFINED;
	}
	if (builtin_member(name, facts_of(subject)->methods, &member) ||
	    builtin_member(name, OF_OBJECT, &member))
		return member;
	if (subject.kind == SCRIPT_OBJECT && name != run->machine->words[WORD_CONSTRUCTOR])
		return UNDEFINED;
	if (subject.kind == SCRIPT_BUILTIN)
		script_refuse(run, "keybake does not have %s." QUOTED, subject.builtin->name, name->text);
	script_lack(run, name->text);
}

void set_member(ScriptRun *run, ScriptValue subject, Symbol *name, ScriptValue value)
{
	if (subject.kind == SCRIPT_OBJECT)
		object_set(run, subject.object, name, value);
	else if (subject.kind == SCRIPT_ARRAY && name == run->machine->words[WORD_LENGTH])
		array_resize(run, subject.array, to_number(run, value));
	else if (is_nothing(subject))
		run_error(run, "TypeError", "it sets the " QUOTED " of something that is %s", name->text,
		          describe_value(subject));
	else if (subject.kind != SCRIPT_HOST)
		script_refuse(run, "keybake cannot set the " QUOTED " of %s", name->text,
		              describe_value(subject));
}

/* A key is a number if it is one or spells one, as the keys of a for-in do. */
static bool is_numeric(ScriptRun *run, ScriptValue key, double *index)
{
	*index = key.kind == SCRIPT_NUMBER ? key.number : to_symbol(run, key)->index;
	return key.kind == SCRIPT_NUMBER || isfinite(*index);
}

static bool find_element(ScriptRun *run, ScriptValue subject, double index, ScriptValue *out)
{
	if (subject.kind == SCRIPT_ARRAY && is_within(index, subject.array->count))
		*out = array_item(subject.array, (size_t)index);
	else if (subject.kind == SCRIPT_TEXT && is_within(index, subject.text->units))
		*out = text_cut(run, subject.text, (size_t)index, (size_t)index + 1);
	else if (subject.kind == SCRIPT_NUMBER && index == 0)
		*out = subject;
	else
		return false;
	return true;
}

ScriptValue get_index(ScriptRun *run, ScriptValue subject, ScriptValue key)
{
	const ScriptHost *host = run->machine->host;
	ScriptValue element;
	double index;
	key = to_primitive(run, key);
	if (subject.kind == SCRIPT_OBJECT || is_nothing(subject) || !is_numeric(run, key, &index))
		return get_member(run, subject, to_symbol(run, key));
	if (subject.kind == SCRIPT_HOST && !subject.handle->method && host->index &&
	    host->index(run, subject.handle, index, &element))
		return element;
	ScriptValue value = to_primitive(run, subject);
	if (find_element(run, value, index, &element))
		return element;
	if (value.kind == SCRIPT_HOST)
		script_refuse(run, "keybake does not have [ ] for %s", describe_value(value));
	/* Ease and Wizz counts a key's components by catching this. */
	if (subject.kind == SCRIPT_HOST)
		run_error(run, "Error", "the value has no component [%s]", script_to_text(run, key));
	return UNDEFINED;
}

void set_index(ScriptRun *run, ScriptValue subject, ScriptValue key, ScriptValue value)
{
	double index;
	key = to_primitive(run, key);
	if (subject.kind == SCRIPT_OBJECT || is_nothing(subject) || !is_numeric(run, key, &index)) {
		set_member(run, subject, to_symbol(run, key), value);
		return;
	}
	if (subject.kind != SCRIPT_ARRAY || !(index >= 0) || index != floor(index))
		script_refuse(run, "keybake cannot set [%s] of %s", script_to_text(run, key),
		              subject.kind == SCRIPT_HOST ? "a property" : describe_value(subject));
	if (index >= (double)subject.array->count)
		array_resize(run, subject.array, index + 1);
	subject.array->items[(size_t)index] = value;
}

bool has_member(ScriptRun *run, ScriptValue subject, ScriptValue key)
{
	ScriptValue member;
	const Symbol *name = to_symbol(run, key);
	if (subject.kind == SCRIPT_ARRAY && is_within(name->index, subject.array->count))
		return !is_hole(subject.array->items[(size_t)name->index]);
	if (subject.kind == SCRIPT_ARRAY)
		return name == run->machine->words[WORD_LENGTH];
	if (own_member(run, subject, name, &member))
		return true;
	if (subject.kind == SCRIPT_BUILTIN || (subject.kind == SCRIPT_HOST && !name->host_id))
		script_lack(run, name->text);
	return false;
}

ScriptArray *member_names(ScriptRun *run, ScriptValue subject)
{
	Symbol *const *words = run->machine->words;
	ScriptArray *keys = array_new(run, 0);
	subject = to_primitive(run, subject);
	if (subject.kind == SCRIPT_OBJECT) {
		for (const Field *field = subject.object->fields; field; field = field->next)
			if (!subject.object->is_error ||
			    (field->name != words[WORD_NAME] && field->name != words[WORD_MESSAGE]))
				array_push(run, keys, script_text(run, field->name->text));
	} else if (subject.kind == SCRIPT_ARRAY || subject.kind == SCRIPT_TEXT) {
		size_t count = subject.kind == SCRIPT_TEXT ? subject.text->units : subject.array->count;
		run_charge(run, count);
		for (size_t i = 0; i < count; i++)
			if (subject.kind == SCRIPT_TEXT || !is_hole(subject.array->items[i]))
				array_push(run, keys, text_value(to_text(run, script_number((double)i))));
	} else if (subject.kind == SCRIPT_HOST || subject.kind == SCRIPT_BUILTIN) {
		script_refuse(run, "keybake cannot list the members of %s", describe_value(subject));
	}
	return keys;
}
