/* --layers: which layers make a rig, and in what order, over all its compositions. */
#include "model/limits.h"
#include "model/rig.h"
#include "select/selector.h"

/* A layer of the rig. They form a list from back to front. */
typedef struct Entry {
	const Instance *first;      /* the first that was met */
	const Instance **instances; /* for each source; NULL where it has none */
	struct Entry *next;
	size_t place; /* in the list, as it stood before the source at hand; 0 if it is new */
} Entry;

typedef struct {
	Selector *selector;
	const Sources *sources;
	Entry head, **entries;
	size_t count;
	Map numbers;
	bool *matched;           /* for each SPEC */
	const Layer *composited; /* the first layer that is masked, matted or blended */
	bool told_order;
} Roster;

static bool is_drawn(const Instance *instance)
{
	bool drawn = instance->layer->looks.draws;
	for (; drawn && instance; instance = instance->precomp)
		drawn = !instance->layer->hidden && !instance->layer->looks.is_matte;
	return drawn;
}

/* By its path, or by the number of one of its main tracks. */
static bool names_layer(const Spec *spec, const Instance *instance)
{
	size_t first = instance->tracks[0]->number;
	if (spec->number)
		return spec->number >= first && spec->number < first + TRACKS_PER_LAYER;
	return !spec->letters[0] && spec_matches_path(spec, instance->path);
}

/* A SPEC names a layer or a precomp around it. */
static bool is_named(const Roster *roster, const Instance *instance)
{
	const SelectOptions *options = roster->selector->options;
	bool named = !options->select_count;
	for (size_t i = 0; i < options->select_count; i++) {
		for (const Instance *level = instance; level; level = level->precomp) {
			if (names_layer(&options->selects[i], level)) {
				named = true;
				roster->matched[i] = true;
			}
		}
	}
	return named;
}

/* Layers of two compositions are one if they have the same path and show the same thing. */
static Entry *entry_for(Roster *roster, const Instance *instance, Entry *behind)
{
	Pool *pool = roster->selector->pool;
	const Layer *layer = instance->layer;
	size_t *number =
	    map_slot(&roster->numbers, NULL,
	             pool_printf(pool, "%s\n%g %g %s", path_spec(pool, instance->path, PATH_WHOLE),
	                         layer->looks.width, layer->looks.height,
	                         layer->looks.image ? layer->looks.image : ""));
	if (!*number) {
		Entry *entry = POOL_NEW(pool, Entry, 1);
		*entry = (Entry){instance, POOL_NEW(pool, const Instance *, roster->sources->count),
		                 behind->next, 0};
		behind->next = entry;
		POOL_APPEND(pool, roster->entries, roster->count, entry);
		*number = roster->count;
	}
	return roster->entries[*number - 1];
}

static bool add_source(Roster *roster, size_t s)
{
	Selector *selector = roster->selector;
	const Source *source = roster->sources->items[s];
	Place place = {.file = source->file};
	Entry *behind = &roster->head;
	size_t front = 0;
	for (Entry *entry = roster->head.next; entry; entry = entry->next)
		entry->place = ++front;
	front = 0;
	for (size_t i = source->layer_count; i--;) {
		const Instance *instance = source->layers[i];
		if (!is_drawn(instance) || !is_named(roster, instance))
			continue;
		behind = entry_for(roster, instance, behind);
		behind->instances[s] = instance;
		if (roster->count > LIMIT_LAYERS)
			return diag_error(selector->diag, place,
			                  "more layers than the limit of %d; choose fewer with --select",
			                  LIMIT_LAYERS);
		if (behind->place && behind->place < front && !roster->told_order) {
			diag_warn(selector->diag, place,
			          "%s stacks layer '%s' in another order than the moves before it, and a rig "
			          "keeps theirs; stack them alike, or give this layer another name",
			          source->name, instance->layer->name);
			roster->told_order = true;
		}
		front = behind->place > front ? behind->place : front;
		for (const Instance *level = instance; level && !roster->composited; level = level->precomp)
			roster->composited = level->layer->looks.composite ? level->layer : NULL;
	}
	if (!source->facts.has_span)
		return diag_error(selector->diag, place,
		                  "--layers needs a saved project (.aep) or a Lottie, and this is %s; "
		                  "choose tracks with --select",
		                  source->facts.name);
	return behind != &roster->head ||
	       diag_error(selector->diag, place,
	                  "--layers finds no solid, image, shape or text layer that is visible%s in "
	                  "%s; --list shows the layers",
	                  selector->options->select_count
	                      ? " and that --select names (give a layer's name, not a track's)"
	                      : "",
	                  source->name);
}

static void select_pose(Pool *pool, const Instance *instance, const char *id, Channel *channels)
{
	const Track *const *tracks = instance->tracks;
	for (int axis = 0; axis < 2; axis++) {
		channels[POSE_X + axis] = channel_of(tracks[LAYER_POSITION]->on_screen, axis);
		channels[POSE_U + axis] = channel_of(tracks[LAYER_ANCHOR], axis);
	}
	for (PoseField p = POSE_SCALE_X; p <= POSE_SCALE_Y; p++) {
		channels[p] = channel_of(tracks[LAYER_SCALE]->on_screen, (int)(p - POSE_SCALE_X));
		channels[p].probe.world = WORLD_AXES;
	}
	channels[POSE_OPACITY] = channel_of(tracks[LAYER_OPACITY]->on_screen, 0);
	channels[POSE_OPACITY].is_held = true;
	channels[POSE_OPACITY].keeps_zero = true;
	channels[POSE_TURN] = channel_of(tracks[LAYER_ROTATION]->on_screen, 0);
	channels[POSE_TURN].turn = 360;
	for (PoseField p = 0; p < POSE_FIELDS; p++)
		channels[p].name = pool_printf(pool, "%s_%s", id, pose_field_names[p]);
}

static RigLayer describe(Pool *pool, const Layer *layer, size_t index, Map *ids)
{
	const char *slug = str_slug(pool, layer->name),
	           *id = *slug ? slug : pool_printf(pool, "layer_%zu", index + 1);
	for (const char *base = id; map_get(ids, NULL, id);)
		id = pool_printf(pool, "%s_%zu", base, ++*map_slot(ids, NULL, base));
	*map_slot(ids, NULL, id) = 1;
	bool has_size = layer->looks.width > 0 && layer->looks.height > 0;
	return (RigLayer){.name = layer->name,
	                  .image = layer->looks.image,
	                  .id = id,
	                  .width = has_size ? layer->looks.width : 0,
	                  .height = has_size ? layer->looks.height : 0};
}

/* A layer that a source lacks is sampled as one that it has, and edit_picture then hides it. */
static Selection select_source(const Roster *roster, const Rig *rig, size_t s)
{
	Pool *pool = roster->selector->pool;
	Channel *channels = POOL_NEW(pool, Channel, roster->count * POSE_FIELDS);
	bool *lacks = POOL_NEW(pool, bool, roster->count);
	const Instance *any = NULL;
	for (size_t i = 0; !any; i++)
		any = roster->entries[i]->instances[s];
	size_t i = 0;
	for (const Entry *entry = roster->head.next; entry; entry = entry->next, i++) {
		lacks[i] = !entry->instances[s];
		select_pose(pool, lacks[i] ? any : entry->instances[s], rig->layers[i].id,
		            channels + i * POSE_FIELDS);
	}
	return (Selection){roster->sources->items[s], channels, roster->count * POSE_FIELDS, lacks};
}

bool select_layers(Selector *selector, const Sources *sources, Selections *selections)
{
	Pool *pool = selector->pool;
	const SelectOptions *options = selector->options;
	Roster roster = {.selector = selector,
	                 .sources = sources,
	                 .numbers.pool = pool,
	                 .matched = POOL_NEW(pool, bool, options->select_count)};
	for (size_t s = 0; s < sources->count; s++)
		if (!add_source(&roster, s))
			return false;
	for (size_t i = 0; i < options->select_count; i++)
		if (!roster.matched[i])
			return diag_error(selector->diag, NOWHERE,
			                  "--select '%s' names no layer that draws; with --layers, give a "
			                  "layer's name from --list, not a track's",
			                  options->selects[i].text);
	if (roster.composited)
		diag_note(selector->diag, (Place){.file = sources->items[0]->file},
		          "layer '%s' has %s, and a rig applies no masks, mattes or blend modes; put their "
		          "result in the layer's image",
		          roster.composited->name, roster.composited->looks.composite);

	Rig *rig = POOL_NEW(pool, Rig, 1);
	Map ids = {.pool = pool};
	rig->layers = POOL_NEW(pool, RigLayer, roster.count);
	for (const Entry *entry = roster.head.next; entry; entry = entry->next, rig->count++)
		rig->layers[rig->count] = describe(pool, entry->first->layer, rig->count, &ids);
	*selections = (Selections){POOL_NEW(pool, Selection, sources->count), sources->count, rig};
	for (size_t s = 0; s < sources->count; s++)
		selections->items[s] = select_source(&roster, rig, s);
	return true;
}
