/* Gives each use of a precomp the values that it sets, in a copy of the composition. The precomps
 * on the way to a deeper target are copied too, and all the others are shared. */
#include "read/project/essential.h"

#define LOST_TARGET \
	"may be set by an Essential Property whose target is not found; remove that one, or set the " \
	"value in the precomp"

/* So many bytes of keys, or nodes that are searched, count as one track. */
enum { TRACK_BYTES = 256, TRACK_NODES = 16 };

/* A setting on its way down to its target. */
typedef struct {
	Setting setting;
	Layer *named; /* in an original composition; NULL if the target may be anywhere */
	const Layer *setter;
	LayerClock clock; /* from the setter's own time to the composition that has been reached */
	bool is_remapped, is_shifted; /* somewhere on the way */
} Descent;

typedef struct {
	Descent *items;
	size_t count;
} Descents;

typedef struct {
	Project *project;
	const Source *source;
	Pool *pool;
	Pairs holdings;   /* by two compositions: whether the second is inside the first */
	Pairs overridden; /* by a property and a lane */
} Overrider;

/* All that is copied or searched counts against the limit on tracks. */
static bool charge(const Overrider *overrider, size_t tracks)
{
	overrider->project->copied += tracks;
	return reader_has_room(overrider->project->reader, overrider->project->copied, 0);
}

static bool holds(Overrider *overrider, const Composition *outer, const Composition *inner)
{
	if (outer == inner || outer->depth <= inner->depth)
		return outer == inner;
	bool *answer = pairs_get(&overrider->holdings, (uintptr_t)outer, (uintptr_t)inner);
	if (answer)
		return *answer;
	answer = POOL_NEW(overrider->holdings.pool, bool, 1);
	overrider->project->copied += outer->count;
	for (const Layer *layer = outer->layers; layer < outer->layers + outer->count; layer++)
		*answer = *answer || (layer->inside && holds(overrider, layer->inside->original, inner));
	pairs_put(&overrider->holdings, (uintptr_t)outer, (uintptr_t)inner, answer);
	return *answer;
}

/* NULL unless the controller names a layer that is inside the precomp. */
static Layer *named_layer(Overrider *overrider, const Controller *controller,
                          const Composition *inside)
{
	const Composition *composition = controller->item ? controller->item->composition : NULL;
	if (!composition || !holds(overrider, inside, composition) ||
	    (controller->steps && strcmp(controller->way->match, OVERRIDES_MATCH) == 0))
		return NULL;
	size_t number = map_get(&overrider->project->layer_ids, controller->item, controller->layer_id);
	return number ? &composition->layers[number - 1] : NULL;
}

/* The expression runs on a property of the layer that sets it, in that one's composition. */
static const Keys *lend_expression(Overrider *overrider, const Descent *descent,
                                   const Target *target, const Keys *inner_keys)
{
	const Layer *setter = descent->setter;
	double fps = setter->composition->fps;
	LayerClock outer = {overrider->pool, fps, setter->start / fps, setter->stretch};
	Override *override = POOL_NEW(overrider->pool, Override, 1);
	Property *own = &override->property;
	*own = project_property(&outer, descent->setting.member.value, &target->scaling);
	own->name = pool_printf(overrider->pool, "Essential Properties/%.80s", descent->setting.name);
	own->layer = setter;
	own->original = own;
	own->range = target->property->range;
	own->difference = NULL;
	override->start = clock_frame(&outer, -descent->clock.start / descent->clock.stretch);
	override->stretch = outer.stretch * fps / (descent->clock.stretch * descent->clock.fps);
	overrider->project->has_outer_expression = true;
	Keys *keys = keys_copy(overrider->pool, inner_keys);
	keys->override = override;
	return keys;
}

static const char *doubt_of(const Descent *descent, const Property *value, bool is_set_already)
{
	bool has_expression = property_has_expression(value);
	bool varies = has_expression || property_changes(value, ANY_COMPONENT);
	if (is_set_already)
		return "is set by two Essential Properties, and the outer one is taken to win" UNVERIFIED;
	if (varies && descent->is_remapped)
		return "is set by an Essential Property, which is taken to follow a time remap" UNVERIFIED;
	if (has_expression)
		return "is set by an Essential Property, whose expression is taken to run "
		       "outside the precomp" UNVERIFIED;
	if (varies && descent->is_shifted)
		return "is set by an Essential Property, whose keys are taken to move with their "
		       "layer" UNVERIFIED;
	return NULL;
}

static void set_target(Overrider *overrider, const Descent *descent, const Target *target)
{
	Property *property = target->property;
	Property value =
	    project_property(&descent->clock, descent->setting.member.value, &target->scaling);
	bool is_set_already =
	    pairs_get(&overrider->overridden, (uintptr_t)property, (uint64_t)target->lane);
	pairs_put(&overrider->overridden, (uintptr_t)property, (uint64_t)target->lane, property);
	const char *doubt = doubt_of(descent, &value, is_set_already);
	property_mark_kind(overrider->pool, &value, target->kind);
	if (property_has_expression(&value))
		value.lanes[0] = lend_expression(overrider, descent, target, value.lanes[0]);
	if (!target->is_axis) {
		property->lane_count = 1;
		property->backwards = value.backwards;
		property->fault = NULL;
		property->difference = NULL;
	} else if (property->backwards != value.backwards && property_keys(&value)) {
		value.difference = "has an axis that an Essential Property sets, and that runs against the "
		                   "others in time; reverse neither layer, or both";
	}
	property->lanes[target->lane] = value.lanes[0];
	property->fault = value.fault ? value.fault : property->fault;
	property->difference = value.difference ? value.difference : property->difference;
	property->doubt = doubt ? doubt : property->doubt;
}

static size_t weight_of(const Layer *layer)
{
	size_t weight = TRACKS_PER_LAYER;
	for (size_t n = 0; n < layer->node_count; n++)
		weight += layer->nodes[n]->transform ? TRANSFORM_MEMBERS : 1;
	return weight;
}

static bool apply(Overrider *overrider, const Descent *descent, Composition *copy)
{
	const Member *member = &descent->setting.member;
	Layer *named = descent->named;
	for (size_t i = 0; !named && i < copy->count; i++) {
		if (!charge(overrider, 1 + copy->layers[i].node_count / TRACK_NODES))
			return false;
		targets_spoil(&copy->layers[i], member->match, LOST_TARGET);
	}
	if (!named || named->composition != copy->original)
		return true;
	const Controller *controller = descent->setting.controller;
	Layer *layer = &copy->layers[named - copy->original->layers];
	if (!charge(overrider, member->value.size / TRACK_BYTES +
	                           (controller->steps + layer->node_count) / TRACK_NODES))
		return false;
	named->is_overridden = true;
	Target target = target_at(overrider->pool, layer, controller);
	if (target.property) {
		set_target(overrider, descent, &target);
		return true;
	}
	targets_spoil(layer, member->match, LOST_TARGET);
	KeyRecords records;
	if (project_records(member->value, &records) && records.count > 1)
		layer_add_unread(overrider->pool, layer, "Essential Property", NULL);
	return true;
}

/* The same descent, inside a precomp. */
static Descent enter(Descent descent, const Layer *precomp)
{
	LayerClock *clock = &descent.clock;
	clock->start = (clock->start - precomp->start / clock->fps) / precomp->stretch;
	clock->stretch /= precomp->stretch;
	clock->fps = precomp->inside->fps;
	descent.is_remapped |= precomp->is_remapped;
	return descent;
}

/* What a layer sets itself comes first, so that what is set from further out replaces it. */
static bool gather(Overrider *overrider, const Layer *layer, Descents outer, Descents *inner)
{
	Pool *scratch = &overrider->project->scratch;
	const Composition *holder = layer->composition, *inside = layer->inside;
	const Layer *original = &holder->original->layers[layer - holder->layers];
	const Settings *own = pairs_get(&overrider->project->settings, (uintptr_t)original, 0);
	for (size_t i = 0; own && i < own->count; i++) {
		Descent descent = {own->items[i],
		                   NULL,
		                   layer,
		                   {overrider->pool, inside->fps, 0, 1},
		                   layer->is_remapped,
		                   layer->start != 0 || layer->stretch != 1};
		for (const Controller *link = own->items[i].controller; link; link = link->next) {
			if (!charge(overrider, 1))
				return false;
			descent.setting.controller = link;
			descent.named = named_layer(overrider, link, inside);
			POOL_APPEND(scratch, inner->items, inner->count, descent);
		}
	}
	for (size_t i = 0; i < outer.count; i++) {
		const Layer *named = outer.items[i].named;
		if (!charge(overrider, 1))
			return false;
		if (!named || holds(overrider, inside, named->composition))
			POOL_APPEND(scratch, inner->items, inner->count, enter(outer.items[i], layer));
	}
	return true;
}

static bool visit(Overrider *overrider, Composition *composition, Descents outer);

static bool give_copy(Overrider *overrider, Layer *precomp, Descents descents)
{
	Composition *original = precomp->inside;
	for (size_t i = 0; i < original->count; i++)
		if (!charge(overrider, weight_of(&original->layers[i])))
			return false;
	Composition *copy = scene_copy(overrider->pool, original);
	precomp->inside = copy;
	for (size_t i = 0; i < descents.count; i++)
		if (!apply(overrider, &descents.items[i], copy))
			return false;
	return visit(overrider, copy, descents) &&
	       scene_finish(overrider->pool, copy, overrider->source, overrider->project->reader->diag);
}

static bool visit(Overrider *overrider, Composition *composition, Descents outer)
{
	bool ok = true;
	if (!set_add(&overrider->project->visited, composition))
		return true;
	for (size_t i = 0; ok && i < composition->count; i++) {
		Layer *layer = &composition->layers[i];
		Descents inner = {0};
		if (!layer->inside)
			continue;
		ok = gather(overrider, layer, outer, &inner) &&
		     (inner.count ? give_copy(overrider, layer, inner)
		                  : visit(overrider, layer->inside, inner));
		pool_drop(&overrider->project->scratch, inner.items);
	}
	return ok;
}

/* The originals are counted first, so precomps that multiply are refused before any is copied. */
bool overrides_apply(Project *project, Composition *root, const Source *source)
{
	Reader *reader = project->reader;
	Overrider overrider = {project, source, reader->pool, .holdings.pool = &project->scratch,
	                       .overridden.pool = &project->scratch};
	return !project->settings.count ||
	       (scene_finish(reader->pool, root, source, reader->diag) &&
	        reader_has_room(reader, root->tracks, 0) && visit(&overrider, root, (Descents){0}));
}
