/* Reads the controllers of a composition, and the values that a layer gives them. */
#include "read/project/essential.h"

#include "base/json.h"

static const Controller unknown_controller;

/* The way is a JSON object, with a member for each step. */
static Controller *read_controller(Project *project, Chunk link)
{
	Pool *scratch = &project->scratch;
	Controller *controller = POOL_NEW(scratch, Controller, 1);
	json_use_pool(scratch);
	const cJSON *way = cJSON_Parse(chunk_text(scratch, chunk_find(link, "Utf8"), 0));
	json_use_pool(NULL);
	for (const cJSON *step = way ? way->child : NULL; step; step = step->next) {
		const char *match = cJSON_GetStringValue(cJSON_GetObjectItem(step, "matchName"));
		POOL_APPEND(
		    scratch, controller->way, controller->steps,
		    (Step){match ? match : "", cJSON_GetNumberValue(cJSON_GetObjectItem(step, "index"))});
	}
	size_t number = map_get(&project->ids, NULL, project_id(project, chunk_find(link, "CCId"), 0));
	controller->item = number ? &project->items[number - 1] : NULL;
	controller->layer_id = project_id(project, chunk_find(link, "CLId"), 0);
	return controller;
}

/* The later lists are copies for older versions. */
static void read_controllers(Project *project, const Item *item)
{
	static const char *const names[] = {"CIF3", "CIF2", "CIFO"};
	Chunk list = {0};
	for (size_t i = 0; i < COUNT_OF(names) && !list.is_list; i++)
		list = chunk_find(item->list, names[i]);
	for (Chunk control; chunk_next(&list, &control);) {
		if (!chunk_is(control, "CCtl"))
			continue;
		const char *id = chunk_text(&project->scratch, chunk_find(control, "Utf8"), 0);
		Controller *all = NULL;
		for (Chunk link; chunk_next(&control, &link);) {
			if (!chunk_is(link, "CPrp"))
				continue;
			Controller *controller = read_controller(project, link);
			controller->next = all;
			all = controller;
		}
		POOL_APPEND(&project->scratch, project->controllers, project->controller_count, all);
		*map_slot(&project->controller_ids, item, id) = project->controller_count;
	}
}

static const Controller *controller_of(Project *project, Item *item, Chunk id)
{
	if (!item->has_controllers)
		read_controllers(project, item);
	item->has_controllers = true;
	size_t number = map_get(&project->controller_ids, item,
	                        chunk_text(&project->scratch, chunk_find(id, "Utf8"), 0));
	const Controller *controller = number ? project->controllers[number - 1] : NULL;
	return controller ? controller : &unknown_controller;
}

typedef struct {
	const StoredLayer *stored;
	Chunk ids; /* those that no value has taken yet */
	bool lacks_ids;
	Settings settings;
} Pairing;

static bool next_id(Chunk *ids, Chunk *id)
{
	while (chunk_next(ids, id))
		if (chunk_is(*id, "CPrp"))
			return true;
	return false;
}

/* A group of controllers has an id too, before those of its members. A value that is switched off
 * is a mere copy of its target, and text moves nothing. */
static void pair_values(Pairing *pairing, Chunk group)
{
	const StoredLayer *stored = pairing->stored;
	Settings *settings = &pairing->settings;
	for (Member member; chunk_next_member(&group, &member);) {
		Chunk id = {0}, value = member.value;
		pairing->lacks_ids |= !next_id(&pairing->ids, &id);
		Chunk keys = chunk_is(value, "tdbs") ? value : chunk_find(value, "tdbs");
		if (chunk_is(value, "tdgp"))
			pair_values(pairing, value);
		else if (!inner_is_off(keys) && !chunk_is(value, "btds"))
			POOL_APPEND(&stored->project->scratch, settings->items, settings->count,
			            (Setting){controller_of(stored->project, stored->source, id), member,
			                      inner_name(stored, keys, member.match)});
	}
}

void essential_read(const StoredLayer *stored)
{
	Project *project = stored->project;
	Pairing pairing = {stored, .ids = chunk_find(stored->group, "OvG2")};
	pair_values(&pairing, chunk_member(stored->group, OVERRIDES_MATCH));
	if (!pairing.settings.count)
		return;
	Settings *settings = POOL_NEW(&project->scratch, Settings, 1);
	*settings = pairing.settings;
	if (pairing.lacks_ids || next_id(&pairing.ids, &(Chunk){0}))
		for (size_t i = 0; i < settings->count; i++)
			settings->items[i].controller = &unknown_controller;
	pairs_put(&project->settings, (uintptr_t)stored->layer, 0, settings);
}
