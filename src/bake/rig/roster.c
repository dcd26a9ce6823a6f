#include "bake/rig/roster.h"

#include "bake/rig/rig.h"
#include "base/search.h"
#include "model/limits.h"
#include "scene/stack.h"

#include <stdlib.h>

typedef struct {
	Pool *pool;
	const Baker *baker;
	const Selections *selections;
	Member back;    /* not a member: the list begins in front of it */
	size_t count;   /* of that list */
	Member **known; /* one for every layer that has been met, in the rig or not */
	size_t known_count;
	Map numbers; /* of those, by precomp and key */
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
		                  looks->image.name ? looks->image.name : "");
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

/* Where the source's first move starts. */
static double first_frame(const BakeOptions *options, const Source *source)
{
	if (options->range_count && !isnan(options->ranges->first))
		return options->ranges->first;
	for (size_t m = 0; options->markers && m < source->marker_count; m++)
		if (!(source->markers[m].is_instant && options->events))
			return source->markers[m].first;
	return source->first;
}

/* From the back, on the first frame that will be baked. */
static const Instance **list_in_order(const Collector *collector, const Source *source)
{
	const Instance **order = POOL_NEW(collector->pool, const Instance *, source->layer_count);
	double frame = first_frame(collector->baker->options, source);
	stack_layers(&(Stacking){collector->pool, collector->baker->evaluator, source, frame, false},
	             order);
	return order;
}

/* Pairs a role with a member that could draw it. A chain of links, followed through `behind`, is in
 * the same order in the rig as in the source. */
typedef struct Link {
	Member *member;
	size_t role;
	const struct Link *behind;
} Link;

/* For each role, the member of the rig that can draw it in the right order, or NULL. This takes the
 * longest increasing subsequence of their places, so that as few layers as possible need a copy. */
static Member **match_order(Pool *pool, const Cast *cast)
{
	/* The best chain of each length, from 1. */
	const Link **chains = POOL_NEW(pool, const Link *, cast->count + 1);
	size_t longest = 0;
	for (size_t r = 0; r < cast->count; r++) {
		const Role *role = &cast->roles[r];
		Member *member = role->draws && role->member->first ? role->member : NULL;
		for (; member; member = member->next_copy) {
			if (member->draws && !look_alike(pool, member->first, role->instance))
				continue;
			Search place = {.low = 1, .high = longest + 1};
			while (search_next(&place))
				search_narrow(&place, chains[place.middle]->member->index > member->index);
			Link *link = POOL_NEW(pool, Link, 1);
			*link = (Link){member, r, chains[place.low - 1]};
			if (link->behind && link->behind->role == r)
				continue;
			chains[place.low] = link;
			longest = place.low > longest ? place.low : longest;
		}
	}
	Member **matches = POOL_NEW(pool, Member *, cast->count);
	for (const Link *link = chains[longest]; link; link = link->behind)
		matches[link->role] = link->member;
	return matches;
}

static Cast list_roles(Collector *collector, const Selection *selection)
{
	const Source *source = selection->source;
	Member **members = list_members(collector, source);
	const bool *is_taken = flag_with_parents(collector, selection);
	const Instance **order = list_in_order(collector, source);
	Cast cast = {0};
	for (size_t k = 0; k < source->layer_count; k++) {
		const Instance *instance = order[k];
		bool has_parent = collector->selections->has_bones && instance->parent;
		if (is_taken[instance->index])
			POOL_APPEND(
			    collector->pool, cast.roles, cast.count,
			    (Role){members[instance->index], instance,
			           has_parent ? members[instance->parent->index] : NULL,
			           selection->takes_layer[instance->index] && instance_draws(instance)});
	}
	return cast;
}

static Member *new_copy(Pool *pool, Member *original)
{
	Member *copy = POOL_NEW(pool, Member, 1);
	*copy = (Member){.next_copy = original->next_copy, .is_copy = true};
	original->next_copy = copy;
	return copy;
}

/* Adds source s to the rig. A new member goes just in front of the layer that is behind it in this
 * source. A role that its member cannot draw, by its order or its looks, is given to a copy. */
static void enrol(Collector *collector, size_t s, Cast *cast)
{
	Pool *pool = collector->pool, scratch = {.exhausted = pool->exhausted};
	Member **matches = match_order(&scratch, cast), *behind = &collector->back;
	for (size_t r = 0, count = cast->count; r < count; r++) {
		Role role = cast->roles[r];
		Member *member = role.member;
		if (role.draws && member->first && matches[r] != member) {
			const Member *parent = collector->selections->has_bones ? member : NULL;
			member = matches[r] ? matches[r] : new_copy(pool, member);
			cast->roles[r].draws = false;
			POOL_APPEND(pool, cast->roles, cast->count,
			            (Role){member, role.instance, parent, true});
		}
		if (!member->first) {
			collector->count++;
			member->debut = s;
			member->in_front = behind->in_front;
			behind->in_front = member;
		}
		if (!member->first || role.draws)
			behind = member;
		if (!member->first || (role.draws && !member->draws))
			member->first = role.instance;
		member->draws |= role.draws;
	}
	pool_release(&scratch);
	size_t index = 0;
	for (Member *member = collector->back.in_front; member; member = member->in_front)
		member->index = index++;
}

static int compare_roles(const void *a, const void *b)
{
	const Member *one = ((const Role *)a)->member, *other = ((const Role *)b)->member;
	return (one->index > other->index) - (one->index < other->index);
}

const Role *roster_role(const Roster *roster, const Member *member, size_t source)
{
	const Cast *cast = &roster->casts[source];
	Role wanted = {.member = roster->members[member->index]};
	return bsearch(&wanted, cast->roles, cast->count, sizeof(Role), compare_roles);
}

bool roster_collect(const Baker *baker, const Selections *selections, Roster *roster)
{
	Pool *pool = baker->pool;
	Collector collector = {pool, baker, selections, .numbers.pool = pool};
	Cast *casts = POOL_NEW(pool, Cast, selections->count);
	for (size_t s = 0; s < selections->count; s++) {
		casts[s] = list_roles(&collector, &selections->items[s]);
		enrol(&collector, s, &casts[s]);
		if (collector.count > LIMIT_LAYERS)
			return diag_error(baker->diag, (Place){.file = selections->items[s].source->file},
			                  "more layers than the limit of %d; choose fewer with --select",
			                  LIMIT_LAYERS);
		if (casts[s].roles)
			qsort(casts[s].roles, casts[s].count, sizeof(Role), compare_roles);
	}
	*roster = (Roster){POOL_NEW(pool, Member *, collector.count), collector.count, casts,
	                   selections->count};
	for (Member *member = collector.back.in_front; member; member = member->in_front)
		roster->members[member->index] = member;
	return true;
}
