#include "select/roster.h"

#include "base/pairs.h"
#include "model/limits.h"

typedef struct {
	Selector *selector;
	const Sources *sources;
	Member back;    /* not a member: the list begins in front of it */
	size_t count;   /* of that list */
	Member **known; /* one for every layer that has been met, in the rig or not */
	size_t known_count;
	Map numbers;             /* of those, by precomp and key */
	bool *matched;           /* for each SPEC */
	const Layer *composited; /* the first layer that is masked, matted or blended */
	bool told_order;
} Collector;

/* A layer of the source at hand. */
typedef struct Candidate {
	const Instance *instance;
	Member *member;
	struct Candidate *parent; /* or else its precomp, or NULL */
	bool draws, is_taken;
} Candidate;

static const char *option_name(const Collector *collector)
{
	return collector->selector->options->bones ? "--bones" : "--layers";
}

/* Whether the layer and all the precomps around it reach the screen. NULL does. */
static bool is_visible(const Instance *instance)
{
	for (; instance; instance = instance->precomp)
		if (instance->layer->hidden || instance->layer->looks.is_matte)
			return false;
	return true;
}

bool is_drawn(const Instance *instance)
{
	return instance->layer->looks.draws && is_visible(instance);
}

/* Animators often switch a null off, and it still marks its place. */
static bool marks_a_place(const Instance *instance)
{
	if (instance->layer->looks.is_null)
		return is_visible(instance->precomp);
	return instance->layer->inside && is_visible(instance);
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
static bool is_named(const Collector *collector, const Instance *instance)
{
	const SelectOptions *options = collector->selector->options;
	bool named = !options->select_count;
	for (size_t i = 0; i < options->select_count; i++) {
		for (const Instance *level = instance; level; level = level->precomp) {
			if (names_layer(&options->selects[i], level)) {
				named = true;
				collector->matched[i] = true;
			}
		}
	}
	return named;
}

/* Layers of two sources are one if they have the same name, show the same thing, and lie in the
 * same precomp. `twins` counts such layers in the source at hand, which pair up from the top. So a
 * shadow that is also called Arm never takes the arm's place, wherever it is added. */
static Member *member_for(Collector *collector, const Layer *layer, const Member *precomp,
                          Map *twins)
{
	Pool *pool = collector->selector->pool;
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

static Candidate *find(const Pairs *by_layer, const Instance *precomp, const Layer *layer)
{
	return pairs_get(by_layer, (uintptr_t)precomp, (uintptr_t)layer);
}

/* One for each of the source's layers, in their order. */
static Candidate *list_candidates(Collector *collector, const Source *source)
{
	Pool *pool = collector->selector->pool;
	Candidate *candidates = POOL_NEW(pool, Candidate, source->layer_count);
	Pairs by_layer = {.pool = pool};
	Map twins = {.pool = pool};
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i], *around = instance->precomp;
		Candidate *precomp = around ? find(&by_layer, around->precomp, around->layer) : NULL;
		candidates[i] = (Candidate){.instance = instance,
		                            .member = member_for(collector, instance->layer,
		                                                 precomp ? precomp->member : NULL, &twins),
		                            .parent = precomp};
		pairs_put(&by_layer, (uintptr_t)around, (uintptr_t)instance->layer, &candidates[i]);
	}
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i];
		if (instance->layer->parent)
			candidates[i].parent = find(&by_layer, instance->precomp, instance->layer->parent);
	}
	pairs_drop(&by_layer);
	map_drop(&twins);
	return candidates;
}

/* Returns whether it took any. */
static bool take_candidates(const Collector *collector, Candidate *candidates, size_t count)
{
	bool bones = collector->selector->options->bones, took = false;
	for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
		const Instance *instance = candidate->instance;
		bool draws = is_drawn(instance);
		if (!(draws || (bones && marks_a_place(instance))) || !is_named(collector, instance))
			continue;
		candidate->draws = draws;
		candidate->is_taken = true;
		took = true;
		for (Candidate *above = candidate->parent; bones && above && !above->is_taken;
		     above = above->parent)
			above->is_taken = true;
	}
	return took;
}

static void give_role(Collector *collector, const Candidate *candidate, size_t s)
{
	Member *member = candidate->member;
	bool has_parent = collector->selector->options->bones && candidate->parent;
	member->roles[s] = (Role){candidate->instance, has_parent ? candidate->parent->member : NULL,
	                          candidate->draws};
	if (!candidate->draws)
		return;
	if (!member->draws)
		member->first = candidate->instance;
	member->draws = true;
	for (const Instance *level = candidate->instance; level && !collector->composited;
	     level = level->precomp)
		collector->composited = level->layer->looks.composite ? level->layer : NULL;
}

static void warn_of_order(Collector *collector, const Source *source, const Layer *layer)
{
	Diag *diag = collector->selector->diag;
	if (!collector->told_order)
		diag_warn(diag, (Place){.file = source->file},
		          "%s stacks layer '%s' in another order than the moves before it, and a rig "
		          "keeps theirs; stack them alike, or give this layer another name",
		          diag_name(diag, source->name), diag_name(diag, layer->name));
	collector->told_order = true;
}

/* A new member goes just in front of the layer behind it. Where a null lies does not matter. */
static bool enrol(Collector *collector, const Candidate *candidates, size_t s)
{
	Selector *selector = collector->selector;
	const Source *source = collector->sources->items[s];
	Member *behind = &collector->back;
	size_t frontmost = 0;
	for (size_t i = source->layer_count; i--;) {
		const Candidate *candidate = &candidates[i];
		Member *member = candidate->member;
		if (!candidate->is_taken)
			continue;
		if (!member->first) {
			if (++collector->count > LIMIT_LAYERS)
				return diag_error(selector->diag, (Place){.file = source->file},
				                  "more layers than the limit of %d; choose fewer with --select",
				                  LIMIT_LAYERS);
			*member = (Member){.first = candidate->instance,
			                   .debut = s,
			                   .roles = POOL_NEW(selector->pool, Role, collector->sources->count),
			                   .in_front = behind->in_front};
			behind->in_front = member;
			behind = member;
		} else if (candidate->draws) {
			if (member->index < frontmost)
				warn_of_order(collector, source, candidate->instance->layer);
			else
				frontmost = member->index;
			behind = member;
		}
		give_role(collector, candidate, s);
	}
	size_t index = 0;
	for (Member *member = collector->back.in_front; member; member = member->in_front)
		member->index = index++;
	return true;
}

/* A SPEC that names nothing at all is mistyped. Another action may have a layer that this lacks. */
static bool check_spelling(const Collector *collector)
{
	Selector *selector = collector->selector;
	const Sources *sources = collector->sources;
	for (size_t i = 0; i < selector->options->select_count; i++) {
		const Spec *spec = &selector->options->selects[i];
		bool is_known = collector->matched[i];
		for (size_t s = 0; s < sources->count && !is_known; s++) {
			TrackIndex index = track_index(selector->pool, sources->items[s]);
			is_known = spec_names_something(selector->pool, &index, spec);
		}
		if (!is_known)
			return refuse_spec(selector->pool, sources->items[0], spec, selector->diag);
	}
	return true;
}

static bool add_source(Collector *collector, size_t s)
{
	Selector *selector = collector->selector;
	const Source *source = collector->sources->items[s];
	Place place = {.file = source->file};
	if (!source->facts.has_span)
		return diag_error(selector->diag, place,
		                  "%s needs a saved project (.aep) or a Lottie, and this is %s; "
		                  "choose tracks with --select",
		                  option_name(collector), source->facts.name);
	Candidate *candidates = list_candidates(collector, source);
	if (!take_candidates(collector, candidates, source->layer_count))
		return check_spelling(collector) &&
		       diag_error(
		           selector->diag, place,
		           "%s has no visible solid, image, shape or text layer for %s%s; --list shows the "
		           "layers",
		           diag_name(selector->diag, source->name), option_name(collector),
		           selector->options->select_count
		               ? " among those selected, so give --select the name of one, not of a track"
		               : "");
	return enrol(collector, candidates, s);
}

bool roster_collect(Selector *selector, const Sources *sources, Roster *roster)
{
	Pool *pool = selector->pool;
	Diag *diag = selector->diag;
	const SelectOptions *options = selector->options;
	Collector collector = {.selector = selector,
	                       .sources = sources,
	                       .numbers.pool = pool,
	                       .matched = POOL_NEW(pool, bool, options->select_count)};
	for (size_t s = 0; s < sources->count; s++)
		if (!add_source(&collector, s))
			return false;
	if (!check_spelling(&collector))
		return false;
	for (size_t i = 0; i < options->select_count; i++)
		if (!collector.matched[i])
			return diag_error(diag, NOWHERE,
			                  "--select '%s' names no layer that draws; with %s, give a "
			                  "layer's name from --list, not a track's",
			                  diag_name(diag, options->selects[i].text), option_name(&collector));
	if (collector.composited)
		diag_note(diag, (Place){.file = sources->items[0]->file},
		          "layer '%s' has %s, and a rig applies no masks, mattes or blend modes; put their "
		          "result in the layer's image",
		          diag_name(diag, collector.composited->name),
		          collector.composited->looks.composite);
	*roster = (Roster){POOL_NEW(pool, Member *, collector.count), collector.count};
	for (Member *member = collector.back.in_front; member; member = member->in_front)
		roster->members[member->index] = member;
	return true;
}
