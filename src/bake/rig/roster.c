#include "bake/rig/roster.h"

#include "model/limits.h"
#include "scene/stack.h"

typedef struct {
	Pool *pool;
	const Baker *baker;
	const Selections *selections;
	Member back;    /* not a member: the list begins in front of it */
	size_t count;   /* of that list */
	Member **known; /* one for every layer that has been met, in the rig or not */
	size_t known_count;
	Map numbers; /* of those, by precomp and key */
	bool told_order;
} Collector;

/* Layers of two sources are one if they have the same name, show the same thing, and lie in the
 * same precomp. `twins` counts such layers in the source at hand, which pair up from the top. So a
 * shadow that is also called Arm never takes the arm's place, wherever it is added. */
static Member *member_for(Collector *collector, const Layer *layer, const Member *precomp,
                          Map *twins)
{
	Pool *pool = collector->pool;
	const Looks *looks = &layer->looks;
	const char *key = pool_printf(pool, "%s\n%s", layer->name, layer->inside ? "precomp" : "place");
	if (looks->draws)
		key = pool_printf(pool, "%s\n%g %g %s", layer->name, looks->width, looks->height,
		                  looks->image ? looks->image : "");
	size_t twin = (*map_slot(twins, precomp, key))++;
	size_t *number =
	    map_slot(&collector->numbers, precomp, pool_printf(pool, "%zu\n%s", twin, key));
	if (!*number) {
		POOL_APPEND(pool, collector->known, collector->known_count, POOL_NEW(pool, Member, 1));
		*number = collector->known_count;
	}
	return collector->known[*number - 1];
}

/* One for each of the source's layers, in their order. */
static Member **list_members(Collector *collector, const Source *source)
{
	Member **members = POOL_NEW(collector->pool, Member *, source->layer_count);
	Map twins = {.pool = collector->pool};
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i], *precomp = instance->precomp;
		members[i] = member_for(collector, instance->layer,
		                        precomp ? members[precomp->index] : NULL, &twins);
	}
	map_drop(&twins);
	return members;
}

/* The layers that were selected and, for bones, all their parents. */
static bool *flag_with_parents(const Collector *collector, const Selection *selection)
{
	const Source *source = selection->source;
	bool *is_taken = POOL_NEW(collector->pool, bool, source->layer_count);
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *above = selection->takes_layer[i] ? source->layers[i] : NULL;
		while (above && !is_taken[above->index]) {
			is_taken[above->index] = true;
			above = collector->selections->has_bones ? above->parent : NULL;
		}
	}
	return is_taken;
}

static void refuse_order(Collector *collector, const Source *source, const Layer *layer)
{
	Diag *diag = collector->baker->diag;
	if (!collector->told_order)
		diag_differs(diag, (Place){.file = source->file},
		             "%s stacks layer '%s' in another order than the moves before it, and a rig "
		             "keeps theirs; stack them alike, or give this layer another name",
		             diag_name(diag, source->name), diag_name(diag, layer->name));
	collector->told_order = true;
}

/* From the back, on the first frame that will be baked. */
static const Instance **list_in_order(const Collector *collector, const Source *source)
{
	const BakeOptions *options = collector->baker->options;
	const Instance **order = POOL_NEW(collector->pool, const Instance *, source->layer_count);
	double frame = source->first;
	if (options->range_count && !isnan(options->ranges->first))
		frame = options->ranges->first;
	else if (options->markers && source->marker_count)
		frame = source->markers->first;
	stack_layers(&(Stacking){collector->pool, collector->baker->evaluator, source, frame, false},
	             order);
	return order;
}

/* A new member goes just in front of the layer behind it. Where a null lies does not matter. */
static bool enrol(Collector *collector, size_t s)
{
	const Selections *selections = collector->selections;
	const Source *source = selections->items[s].source;
	Member **members = list_members(collector, source), *behind = &collector->back;
	const bool *is_taken = flag_with_parents(collector, &selections->items[s]);
	size_t frontmost = 0;
	const Instance **order = list_in_order(collector, source);
	for (size_t k = 0; k < source->layer_count; k++) {
		const Instance *instance = order[k];
		size_t i = instance->index;
		Member *member = members[i];
		bool draws = selections->items[s].takes_layer[i] && instance_draws(instance);
		if (!is_taken[i])
			continue;
		if (!member->first) {
			if (++collector->count > LIMIT_LAYERS)
				return diag_error(collector->baker->diag, (Place){.file = source->file},
				                  "more layers than the limit of %d; choose fewer with --select",
				                  LIMIT_LAYERS);
			*member = (Member){.first = instance,
			                   .debut = s,
			                   .roles = POOL_NEW(collector->pool, Role, selections->count),
			                   .in_front = behind->in_front};
			behind->in_front = member;
			behind = member;
		} else if (draws) {
			if (member->index < frontmost)
				refuse_order(collector, source, instance->layer);
			else
				frontmost = member->index;
			behind = member;
		}
		bool has_parent = selections->has_bones && instance->parent;
		member->roles[s] =
		    (Role){instance, has_parent ? members[instance->parent->index] : NULL, draws};
		if (draws && !member->draws) {
			member->first = instance;
			member->draws = true;
		}
	}
	size_t index = 0;
	for (Member *member = collector->back.in_front; member; member = member->in_front)
		member->index = index++;
	return true;
}

bool roster_collect(const Baker *baker, const Selections *selections, Roster *roster)
{
	Pool *pool = baker->pool;
	Collector collector = {pool, baker, selections, .numbers.pool = pool};
	for (size_t s = 0; s < selections->count; s++)
		if (!enrol(&collector, s))
			return false;
	*roster = (Roster){POOL_NEW(pool, Member *, collector.count), collector.count};
	for (Member *member = collector.back.in_front; member; member = member->in_front)
		roster->members[member->index] = member;
	return true;
}
