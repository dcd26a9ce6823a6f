#include "scene/clock.h"
#include "select/selector.h"

/* For a rig, a layer that only appears or disappears counts as motion too. */
static bool composition_moves(const Selector *selector, const Source *source)
{
	for (size_t t = 0; t < source->track_count; t++)
		if (source->tracks[t]->world != WORLD_OPACITY &&
		    !track_is_still(selector->evaluator, source->tracks[t]))
			return true;
	for (size_t i = 0; selector->options->layers && i < source->layer_count; i++)
		if (clock_showing(source->layers[i]) == SHOWS_AT_TIMES)
			return true;
	return source->unread;
}

static bool refuse_to_choose(Selector *selector, Source *const *candidates, size_t count,
                             bool is_only_input)
{
	NameList names = {0};
	const char *commands = NULL;
	for (size_t i = 0; i < count; i++) {
		names_add(&names, candidates[i]->composition);
		/* A --comp applies to every project, so it can be tried only if there is one. */
		if (is_only_input && !commands)
			commands = advise_commands(selector, candidates[i]);
	}
	return diag_error(selector->diag, (Place){.file = candidates[0]->file},
	                  "the project has %zu main compositions (%s), so name one with --comp; %s",
	                  count, names_text(selector->pool, &names, "'"),
	                  commands ? commands : "--list shows them");
}

/* Of a project's several main compositions, this keeps the only one that moves. */
static bool choose_sources(Selector *selector, const Sources *all)
{
	for (size_t first = 0, end; first < all->count; first = end) {
		Source *chosen = all->items[first];
		size_t moving = 0;
		for (end = first; end < all->count && all->items[end]->is_candidate &&
		                  all->items[end]->file == chosen->file;
		     end++) {
			if (composition_moves(selector, all->items[end])) {
				chosen = all->items[end];
				moving++;
			}
		}
		if (!chosen->is_candidate)
			end = first + 1;
		else if (moving != 1)
			return refuse_to_choose(selector, all->items + first, end - first,
			                        end - first == all->count);
		chosen->is_candidate = false;
		POOL_APPEND(selector->pool, selector->sources.items, selector->sources.count, chosen);
	}
	return true;
}

bool select_channels(Pool *pool, const Sources *sources, const SelectOptions *options,
                     Evaluator *evaluator, Selections *selections, Diag *diag)
{
	Selector selector = {pool, diag, options, evaluator, .noted_specs.pairs.pool = pool};
	*selections = (Selections){.is_by_default = !options->select_count,
	                           .is_rig = options->layers,
	                           .has_bones = options->bones};
	selector.is_matched = POOL_NEW(pool, bool, options->select_count);
	if (!choose_sources(&selector, sources))
		return false;
	return options->layers ? select_layers(&selector, selections)
	                       : select_tracks(&selector, selections);
}
