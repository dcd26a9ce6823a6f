/* Effects that move or retime the whole picture, and that keybake does not compute. */
#include "review/reviewer.h"
#include "scene/node.h"

typedef struct {
	const Reviewer *reviewer;
	bool is_movable, is_timed; /* what could change the track at hand */
	Set listed;
	NameList effects;
	Place place;
} Search;

static void list_effect(Search *search, const Layer *layer, const Node *effect)
{
	Pool *pool = search->reviewer->pool;
	if (effect && set_add(&search->listed, effect))
		names_add(&search->effects, pool_printf(pool, "%s on '%s'", listed_name(pool, effect->name),
		                                        listed_name(pool, layer->name)));
}

static void list_effects(Search *search, const Layer *layer, bool retimes_the_track)
{
	if (search->is_movable)
		list_effect(search, layer, layer->mover);
	if (search->is_timed && retimes_the_track)
		list_effect(search, layer, layer->retimer);
}

/* Shapes and text are placed before their effects run, and all other layers after. */
static void search_layer(Search *search, const Instance *instance)
{
	LayerKind kind = instance->layer->looks.kind;
	for (const Instance *level = instance; level; level = level->precomp) {
		const Layer *layer = level->layer;
		if (layer->looks.draws || layer->inside)
			list_effects(search, layer,
			             level != instance || kind == LAYER_IS_SHAPE || kind == LAYER_IS_TEXT);
		for (const Layer *above = layer->adjuster; above; above = above->adjuster)
			list_effects(search, above, true);
	}
}

void review_effects(const Reviewer *reviewer)
{
	Search search = {reviewer, .listed.pairs.pool = reviewer->pool};
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Channel *channel = &reviewer->tracks[i];
		Probe probe = claimed_probe(channel);
		if (!probe.world)
			continue;
		if (!search.effects.count)
			search.place = track_place(channel->track);
		search.is_movable = probe.world != WORLD_OPACITY;
		search.is_timed = gauge_glance(gauge_of(reviewer->evaluator, probe)) & TRAIT_VARIES;
		search_layer(&search, probe.instance->owner);
	}
	if (search.effects.count)
		diag_differs(reviewer->diag, search.place,
		             "keybake does not compute an effect that moves or retimes the whole picture: "
		             "%s; switch it off, or put that motion on the layer",
		             phrases_text(reviewer->pool, &search.effects));
}
