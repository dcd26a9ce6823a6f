/* --per-layer: each layer of a selection becomes a selection, and so a move, of its own. */
#include "select/selector.h"

static const Instance *layer_of(const Selection *selection)
{
	return selection->channels->track->instance->owner;
}

/* A move is named after its layer, or after the layer's whole path if another has that name. */
static void name_after_layers(Selector *selector, const Source *source, Selection *parts,
                              size_t count)
{
	Pool *pool = selector->pool;
	Map uses = {.pool = pool};
	for (size_t i = 0; i < count; i++)
		map_add(&uses, NULL, layer_of(&parts[i])->path->key);
	for (size_t i = 0; i < count; i++) {
		const Address *path = layer_of(&parts[i])->path;
		Source *named = POOL_NEW(pool, Source, 1);
		*named = *source;
		named->is_named = true;
		named->name =
		    address_text(pool, path, map_get(&uses, NULL, path->key) > 1 ? WHOLE_ADDRESS : 1);
		if (selector->sources.count > 1)
			named->name = pool_printf(pool, "%s %s", source->name, named->name);
		parts[i].source = named;
	}
	map_drop(&uses);
}

bool split_by_layer(Selector *selector, const Selection *whole, Selections *selections)
{
	Pool *pool = selector->pool;
	Pairs by_layer = {.pool = pool};
	Selection *parts = POOL_NEW(pool, Selection, whole->count);
	size_t count = 0;
	for (size_t c = 0; c < whole->count; c++) {
		const Track *track = whole->channels[c].track;
		if (!track->instance)
			return diag_error(
			    selector->diag, (Place){.file = track->source->file},
			    "--per-layer needs a saved project (.aep) or a Lottie, and this is %s",
			    track->source->facts.name);
		Selection *part = pairs_get(&by_layer, (uintptr_t)track->instance->owner, 0);
		if (!part) {
			part = &parts[count++];
			pairs_put(&by_layer, (uintptr_t)track->instance->owner, 0, part);
		}
		POOL_APPEND(pool, part->channels, part->count, whole->channels[c]);
	}
	pairs_drop(&by_layer);
	name_after_layers(selector, whole->source, parts, count);
	for (size_t i = 0; i < count; i++)
		POOL_APPEND(pool, selections->items, selections->count, parts[i]);
	return true;
}
