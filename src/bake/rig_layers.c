/* --layers: which layers make a rig, and in what order, over all its compositions. */
#include "bake/baker.h"
#include "model/limits.h"
#include "scene/scene.h"

/* A layer of the rig. They form a list from back to front. */
typedef struct Entry {
	const Instance *first;      /* the first that was met */
	const Instance **instances; /* for each source; NULL where it has none */
	struct Entry *next;
	size_t place; /* in the list, as it stood before the source at hand; 0 if it is new */
} Entry;

typedef struct {
	Baker *baker;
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
	bool drawn = instance->layer->draws;
	for (; drawn && instance; instance = instance->precomp)
		drawn = !instance->layer->hidden && !instance->layer->is_matte;
	return drawn;
}

/* A SPEC names a layer or a precomp around it, by its path or by the number of one of
 * its tracks. */
static bool is_named(const Roster *roster, const Instance *instance)
{
	const BakeOptions *options = roster->baker->options;
	bool named = !options->select_count;
	for (size_t i = 0; i < options->select_count; i++) {
		const Spec *spec = &options->selects[i];
		for (const Instance *level = instance; level; level = level->precomp)
			if (spec->number
			        ? spec->number - level->tracks[0]->number < TRACKS_PER_LAYER
			        : !spec->letters[0] && spec_matches(spec, &(Track){.path = level->path}))
				named = roster->matched[i] = true;
	}
	return named;
}

/* Layers of two compositions are one if they have the same path and show the same thing. */
static Entry *entry_for(Roster *roster, const Instance *instance, Entry *behind)
{
	Pool *pool = roster->baker->pool;
	const Layer *layer = instance->layer;
	size_t *number =
	    map_slot(&roster->numbers, NULL,
	             pool_printf(pool, "%s\n%g %g %s", path_spec(pool, instance->path, PATH_WHOLE),
	                         layer->width, layer->height, layer->image ? layer->image : ""));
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
	Baker *baker = roster->baker;
	const Source *source = roster->sources->items[s];
	Place place = {.file = source->file};
	Entry *behind = &roster->head;
	size_t front = 0;
	for (Entry *entry = roster->head.next; entry; entry = entry->next)
		entry->place = ++front;
	front = 0;
	for (size_t t = source->track_count; t--;) {
		const Instance *instance = source->tracks[t]->instance;
		if (source->tracks[t]->world != WORLD_OPACITY || !is_drawn(instance) ||
		    !is_named(roster, instance))
			continue;
		behind = entry_for(roster, instance, behind);
		behind->instances[s] = instance;
		if (roster->count > LIMIT_LAYERS)
			return diag_error(baker->diag, place,
			                  "more layers than the limit of %d; choose fewer with --select",
			                  LIMIT_LAYERS);
		if (behind->place && behind->place < front && !roster->told_order) {
			diag_warn(baker->diag, place,
			          "%s stacks layer '%s' in another order than the moves before it, and a rig "
			          "keeps theirs; stack them alike, or give this layer another name",
			          source->name, instance->layer->name);
			roster->told_order = true;
		}
		front = behind->place > front ? behind->place : front;
		for (const Instance *level = instance; level && !roster->composited; level = level->precomp)
			roster->composited = level->layer->composite ? level->layer : NULL;
	}
	if (!source->facts.has_span)
		return diag_error(baker->diag, place,
		                  "--layers needs a saved project (.aep) or a Lottie, and this is %s; "
		                  "choose tracks with --select",
		                  source->facts.name);
	return behind != &roster->head ||
	       diag_error(baker->diag, place,
	                  "--layers finds no solid, image, shape or text layer that is visible%s in "
	                  "%s; --list shows the layers",
	                  baker->options->select_count
	                      ? " and that --select names (give a layer's name, not a track's)"
	                      : "",
	                  source->name);
}

static void select_parts(Pool *pool, const Instance *instance, const char *id, Channel *channels)
{
	Track *axes = POOL_NEW(pool, Track, 1);
	*axes = *instance->tracks[LAYER_SCALE]->on_screen;
	axes->world = WORLD_AXES;
	axes->letters[2] = 'z';
	const Track *position = instance->tracks[LAYER_POSITION]->on_screen,
	            *anchor = instance->tracks[LAYER_ANCHOR];
	const Track *tracks[POSE_FIELDS] = {position,
	                                    position,
	                                    axes,
	                                    axes,
	                                    axes,
	                                    anchor,
	                                    anchor,
	                                    instance->tracks[LAYER_OPACITY]->on_screen,
	                                    instance->tracks[LAYER_ROTATION]->on_screen};
	for (PoseField p = 0; p < POSE_FIELDS; p++)
		channels[p] = (Channel){
		    .name = pool_printf(pool, "%s_%s", id, pose_field_names[p]),
		    .track = tracks[p],
		    .component = p && tracks[p] == tracks[p - 1] ? channels[p - 1].component + 1 : 0,
		    .is_held = p == POSE_OPACITY,
		    .keeps_zero = p == POSE_OPACITY};
}

static RigLayer describe(Pool *pool, const Layer *layer, size_t index, Map *ids)
{
	const char *slug = str_slug(pool, layer->name),
	           *id = *slug ? slug : pool_printf(pool, "layer_%zu", index + 1);
	for (const char *base = id; map_get(ids, NULL, id);)
		id = pool_printf(pool, "%s_%zu", base, ++*map_slot(ids, NULL, base));
	*map_slot(ids, NULL, id) = 1;
	bool has_size = layer->width > 0 && layer->height > 0;
	return (RigLayer){.name = layer->name,
	                  .image = layer->image,
	                  .id = id,
	                  .width = has_size ? layer->width : 0,
	                  .height = has_size ? layer->height : 0};
}

/* A layer that a source lacks is sampled as one that it has, and edit_picture then hides it. */
static Selection select_source(const Roster *roster, size_t s)
{
	Pool *pool = roster->baker->pool;
	Channel *channels = POOL_NEW(pool, Channel, roster->count * POSE_FIELDS);
	bool *lacks = POOL_NEW(pool, bool, roster->count);
	const Instance *any = NULL;
	for (size_t i = 0; !any; i++)
		any = roster->entries[i]->instances[s];
	size_t i = 0;
	for (const Entry *entry = roster->head.next; entry; entry = entry->next, i++) {
		lacks[i] = !entry->instances[s];
		select_parts(pool, lacks[i] ? any : entry->instances[s], roster->baker->rig->layers[i].id,
		             channels + i * POSE_FIELDS);
	}
	return (Selection){roster->sources->items[s], channels, roster->count * POSE_FIELDS, lacks};
}

bool select_layers(Baker *baker, Sources *sources)
{
	Pool *pool = baker->pool;
	const BakeOptions *options = baker->options;
	Roster roster = {.baker = baker,
	                 .sources = sources,
	                 .numbers.pool = pool,
	                 .matched = POOL_NEW(pool, bool, options->select_count)};
	for (size_t s = 0; s < sources->count; s++)
		if (!add_source(&roster, s))
			return false;
	for (size_t i = 0; i < options->select_count; i++)
		if (!roster.matched[i])
			return diag_error(baker->diag, NOWHERE,
			                  "--select '%s' names no layer that draws; with --layers, give a "
			                  "layer's name from --list, not a track's",
			                  options->selects[i].text);
	if (roster.composited)
		diag_note(baker->diag, (Place){.file = sources->items[0]->file},
		          "layer '%s' has %s, and a rig applies no masks, mattes or blend modes; put their "
		          "result in the layer's image",
		          roster.composited->name, roster.composited->composite);

	Rig *rig = baker->rig = POOL_NEW(pool, Rig, 1);
	Map ids = {.pool = pool};
	rig->layers = POOL_NEW(pool, RigLayer, roster.count);
	for (const Entry *entry = roster.head.next; entry; entry = entry->next, rig->count++)
		rig->layers[rig->count] = describe(pool, entry->first->layer, rig->count, &ids);
	baker->selections = POOL_NEW(pool, Selection, sources->count);
	for (; baker->selection_count < sources->count; baker->selection_count++)
		baker->selections[baker->selection_count] = select_source(&roster, baker->selection_count);
	baker->motion->channels = baker->selections->channels;
	baker->motion->channel_count = baker->selections->count;
	baker->angles = POOL_NEW(pool, Angle, rig->count * POSE_FIELDS);
	for (size_t i = 0; i < rig->count; i++)
		baker->angles[i * POSE_FIELDS + POSE_TURN].turn = 360;
	return true;
}
