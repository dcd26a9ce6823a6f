/* --layers and --bones: which layers a rig takes. Their parents come with them later. */
#include "select/selector.h"

/* Animators often switch a null off, and it still marks its place. */
static bool marks_a_place(const Instance *instance)
{
	if (instance->layer->looks.kind == LAYER_IS_NULL)
		return instance_is_visible(instance->precomp);
	return instance->layer->inside && instance_is_visible(instance);
}

/* By its path, or by the number of one of its main tracks. */
static bool names_layer(const Spec *spec, const Instance *instance)
{
	size_t first = instance->tracks[0]->number;
	if (spec->number)
		return spec->number >= first && spec->number < first + TRACKS_PER_LAYER;
	return !spec->letters[0] && spec_matches_address(spec, instance->path);
}

/* Whether a SPEC names the layer or a precomp around it. Each SPEC that does is flagged in
 * `matched`. */
static bool is_named(const SelectOptions *options, const Instance *instance, bool *matched)
{
	bool named = !options->select_count;
	for (size_t i = 0; i < options->select_count; i++) {
		for (const Instance *level = instance; level; level = level->precomp) {
			if (names_layer(&options->selects[i], level)) {
				named = true;
				matched[i] = true;
			}
		}
	}
	return named;
}

/* A flag for each layer that the rig takes, or NULL if it takes none. */
static bool *flag_layers(const Selector *selector, const Source *source, bool *matched)
{
	bool *takes = POOL_NEW(selector->pool, bool, source->layer_count), takes_any = false;
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i];
		takes[i] =
		    (instance_draws(instance) || (selector->options->bones && marks_a_place(instance))) &&
		    is_named(selector->options, instance, matched);
		takes_any = takes_any || takes[i];
	}
	return takes_any ? takes : NULL;
}

/* For a SPEC that took no layer in any source: it names something else, or is mistyped. */
static bool refuse_unmatched(const Selector *selector, const Spec *spec, const char *option)
{
	const Sources *sources = &selector->sources;
	for (size_t s = 0; s < sources->count; s++) {
		TrackIndex index = track_index(selector->pool, sources->items[s]);
		if (spec_names_something(selector->pool, selector->evaluator, &index, spec))
			return diag_error(selector->diag, NOWHERE,
			                  "--select '%s' names no layer that draws; with %s, give the name of "
			                  "a layer from --list, not of a track",
			                  diag_name(selector->diag, spec->text), option);
	}
	return refuse_spec(selector->pool, sources->items[0], spec, selector->diag);
}

bool select_layers(Selector *selector, Selections *selections)
{
	const SelectOptions *options = selector->options;
	const char *option = options->bones ? "--bones" : "--layers";
	bool *matched = selector->is_matched;
	for (size_t s = 0; s < selector->sources.count; s++) {
		const Source *source = selector->sources.items[s];
		if (!source->facts.has_span)
			return diag_error(selector->diag, (Place){.file = source->file},
			                  "%s needs a saved project (.aep) or a Lottie, and this is %s; "
			                  "choose tracks with --select",
			                  option, source->facts.name);
		POOL_APPEND(selector->pool, selections->items, selections->count,
		            (Selection){source, .takes_layer = flag_layers(selector, source, matched)});
	}
	for (size_t i = 0; i < options->select_count; i++)
		if (!matched[i])
			return refuse_unmatched(selector, &options->selects[i], option);
	for (const Selection *empty = selections->items; empty < selections->items + selections->count;
	     empty++)
		if (!empty->takes_layer)
			return diag_error(selector->diag, (Place){.file = empty->source->file},
			                  "%s has no visible solid, image, shape or text layer for %s%s; "
			                  "--list shows the layers",
			                  diag_name(selector->diag, empty->source->name), option,
			                  options->select_count ? " among those selected" : "");
	return true;
}
