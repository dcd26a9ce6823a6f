/* What the interpreter calls. It finds the row of a name, and has that row answer. */
#include "scene/host/host.h"

#include <stdio.h>

static const Name *const tables[] = {time_names,     layer_names,     marker_names, group_names,
                                     seat_names,     transform_names, shape_names,  path_names,
                                     property_names, chance_names,    space_names,  NULL};

/* A handle that is no method has this in place of the id of a name. */
enum { BRACKETS_ID = 0 };

static const Name *meaning(const Call *call, int id, int owner)
{
	return call->evaluator->scripts->meanings[id][owner];
}

static inline const Name *meaning_for(const Call *call, int id, const ScriptHandle *self)
{
	const Name *of_path = meaning(call, id, THING_PATH);
	return of_path && holds_path(self) ? of_path : meaning(call, id, self->kind);
}

static inline void account(ScriptRun *run, Evaluator *evaluator)
{
	uint64_t effort = evaluator->effort - evaluator->scripts->charged;
	evaluator->scripts->charged = evaluator->effort;
	if (evaluator->put_off.cell)
		script_refuse(run, "it will run again when the evaluator has caught up");
	if (effort)
		script_charge_shared(run, effort);
}

void host_account(ScriptRun *run)
{
	const Call *call = script_context(run);
	account(run, call->evaluator);
}

/* Keeps the first such words of an expression. A look between frames leaves none. */
static void record(Call *call, const char **first, const char *words)
{
	if (*first)
		return;
	if (call->evaluator->is_peeking)
		evaluator_remember_nothing(call->evaluator);
	else
		*first = pool_printf(call->evaluator->pool, "%s", words);
}

void host_doubt(Call *call, const char *doubt)
{
	record(call, &call->lane->outcome->doubt, doubt);
}

/* What is found in a thing was reached the same way. */
static inline ScriptValue answer(const Query *query)
{
	ScriptValue found = query->name->answer(query);
	if (found.kind == SCRIPT_HOST && query->self->via && !found.handle->via) {
		ScriptHandle handle = *found.handle;
		handle.via = query->self->via;
		found = script_handle(query->run, handle);
	}
	return found;
}

static bool member(ScriptRun *run, const ScriptHandle *self, int id, ScriptValue *out)
{
	Call *call = script_context(run);
	const Name *name = meaning_for(call, id, self);
	if (!name)
		return false;
	if (name->is_method)
		*out = script_method(run, *self, id);
	else
		*out = answer(&(Query){.run = run, .call = call, .self = self, .name = name});
	account(run, call->evaluator);
	return out->kind != SCRIPT_UNDEFINED;
}

static bool lookup(ScriptRun *run, int id, ScriptValue *out)
{
	const Call *call = script_context(run);
	const Name *name = meaning(call, id, THING_NONE);
	ScriptHandle self = {.kind = THING_LAYER, .owner = call->own.property->layer};
	if (name && name->owners & (OF(PROPERTY) | OF(PATH)))
		self = property_handle(call, call->own);
	else if (name)
		self = (ScriptHandle){.kind = THING_COMPOSITION, .owner = own_composition(call)};
	return member(run, &self, id, out);
}

ScriptValue answer_brackets(const Query *query)
{
	return meaning(query->call, BRACKETS_ID, query->self->kind)->answer(query);
}

static ScriptValue invoke(ScriptRun *run, const ScriptHandle *self, const ScriptValue *arguments,
                          size_t count)
{
	Call *call = script_context(run);
	const Name *name = meaning_for(call, self->method, self);
	if (!name)
		script_throw(run, "a property or a key has nothing inside it to pick with brackets");
	Query query = {run, call, self, name, arguments, count};
	for (size_t i = 0; i < name->least; i++)
		if (!has_argument(&query, i))
			script_throw(run, "%s needs %s", name->text, name->needed);
	ScriptValue result = answer(&query);
	account(run, call->evaluator);
	return result;
}

static bool primitive(ScriptRun *run, const ScriptHandle *self, ScriptValue *out)
{
	unsigned kind = 1U << self->kind;
	const Node *node = kind & OF_NODES ? self->item : NULL;
	if (self->kind == THING_UNREAD || (node && node->type == NODE_UNREAD))
		script_refuse(run, "keybake does not read '%.80s'",
		              node ? node->name : (const char *)self->owner);
	if (!(kind & (OF(PROPERTY) | OF(KEY) | OF(USUAL))))
		return false;
	if (holds_path(self)) {
		*out = path_now(&(Query){.run = run, .call = script_context(run), .self = self});
		return true;
	}
	Value numbers;
	int count = thing_numbers(script_context(run), self, &numbers);
	host_account(run);
	*out = numbers_value(run, &numbers, count);
	return true;
}

/* A flat layer's point has two numbers, and yet its z can be asked for. */
static bool component(ScriptRun *run, const ScriptHandle *self, double index, ScriptValue *out)
{
	if (self->kind != THING_PROPERTY || index != Z)
		return false;
	Value numbers;
	int count = thing_numbers(script_context(run), self, &numbers);
	host_account(run);
	*out = script_number(numbers.of[Z]);
	return count > 1 && property_components(self->owner) > Z;
}

/* An export leaves out hidden layers, most markers and some effects, so what is missing may be in
 * the project. */
static void caught(ScriptRun *run, int missing, const char *message)
{
	Call *call = script_context(run);
	Outcome *outcome = call->lane->outcome;
	if (!own_composition(call)->is_export || missing == MISSING_KEY || missing == MISSING_PARENT)
		return;
	if (missing == MISSING_LAYER || missing == MISSING_MARKER) {
		record(call, &outcome->left_out, message);
	} else if (!outcome->doubt) {
		char doubt[2 * SCRIPT_MESSAGE_BYTES];
		snprintf(doubt, sizeof doubt,
		         "carries on after it finds that %s, which the export may have left out", message);
		host_doubt(call, doubt);
	}
}

/* Rows with the same text share an id, which is the number of the first of them. */
static void enter_names(Pool *pool, Scripts *scripts)
{
	const Name **rows = NULL;
	size_t count = 0;
	for (size_t t = 0; tables[t]; t++)
		for (const Name *name = tables[t]; name->answer; name++)
			POOL_APPEND(pool, rows, count, name);
	const char **texts = POOL_NEW(pool, const char *, count + 1);
	Map ids = {.pool = pool};
	scripts->meanings = pool_alloc(pool, count + 1, sizeof *scripts->meanings);
	for (size_t i = 0; i < count; i++) {
		const char *text = rows[i]->text;
		if (text && !map_get(&ids, NULL, text))
			*map_slot(&ids, NULL, text) = i + 1;
		size_t id = text ? map_get(&ids, NULL, text) : BRACKETS_ID;
		texts[id] = text;
		for (int owner = 0; owner < THINGS; owner++)
			if (rows[i]->owners & 1U << owner)
				scripts->meanings[id][owner] = rows[i];
	}
	scripts->host.names = texts;
	scripts->host.name_count = count + 1;
}

Scripts *scripts_new(Pool *pool)
{
	Scripts *scripts = POOL_NEW(pool, Scripts, 1);
	*scripts = (Scripts){.host = {.lookup = lookup,
	                              .member = member,
	                              .call = invoke,
	                              .index = component,
	                              .primitive = primitive,
	                              .random = host_random,
	                              .caught = caught},
	                     .layer_names.pool = pool,
	                     .cursors.pool = pool};
	enter_names(pool, scripts);
	scripts->machine = script_machine(pool, &scripts->host);
	return scripts;
}
