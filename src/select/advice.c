/* The way on from a dead end. It tries each way before it suggests it, so that the command works.
 */
#include "select/selector.h"

/* These bound the time that a message may take. */
enum { MAX_TRIALS = 400, MAX_FRAMES = 1000 };

static const char refused_option[] = " --ignore-expressions=refused";

typedef struct {
	Selector *selector;
	const Source *source;
	Evaluator *evaluator;
	const char
	    *option;       /* that gives this evaluator, with a space before it; "" for the job's own */
	const Map *layers; /* the only ones to look at; NULL for all */
	size_t trials;
} Search;

/* Each finds options that give motion, or returns NULL. */
typedef const char *Finder(Search *search);

static bool is_fit(const Search *search, const Track *track)
{
	return !(gauge_glance(gauge_of(search->evaluator, track_probe(track))) & TRAIT_UNFIT);
}

static bool changes_over(Search *search, const Track *track, Range frames)
{
	if (search->trials >= MAX_TRIALS || track_is_still(search->evaluator, track) ||
	    !is_fit(search, track))
		return false;
	search->trials++;
	return track_changes(search->evaluator, track, frames, MAX_FRAMES) && is_fit(search, track);
}

static bool moves(Search *search, const Track *track)
{
	return changes_over(search, track, (Range){track->source->first, track->source->last});
}

static bool is_in_scope(const Search *search, const Instance *instance)
{
	for (const Instance *level = instance->owner; search->layers && level; level = level->precomp)
		if (map_get(search->layers, level, ""))
			return true;
	return !search->layers;
}

static bool is_fit_on_screen(const Search *search, const Instance *instance)
{
	for (LayerProperty p = 0; p <= LAYER_OPACITY; p++)
		if (instance->tracks[p]->on_screen && !is_fit(search, instance->tracks[p]->on_screen))
			return false;
	return true;
}

/* Whether the animator keyed a change of opacity, on the layer or a precomp around it. */
static bool fades(const Search *search, const Instance *instance)
{
	for (; instance; instance = instance->precomp)
		if (!track_is_still(search->evaluator, instance->tracks[LAYER_OPACITY]))
			return true;
	return false;
}

/* Merely to appear and disappear is not to move. */
static bool moves_on_screen(Search *search, const Instance *instance)
{
	for (LayerProperty p = 0; p <= LAYER_OPACITY; p++) {
		const Track *seen = instance->tracks[p]->on_screen;
		if (seen && (p != LAYER_OPACITY || fades(search, instance)) && moves(search, seen))
			return true;
	}
	return false;
}

/* The first track that changes and is not a layer's own transform. A Time Remap does not count, as
 * what it does shows in the layers that it plays. */
static const Track *inner_motion(Search *search)
{
	search->trials = 0;
	for (size_t t = 0; t < search->source->track_count; t++) {
		const Track *track = search->source->tracks[t];
		if (track->type == TRACK_PROPERTY && track->rank != RANK_MAIN &&
		    track->property != &track->instance->layer->properties[LAYER_TIME_REMAP] &&
		    is_in_scope(search, track->instance) && moves(search, track))
			return track;
	}
	return NULL;
}

static const char *find_picture(Search *search)
{
	const Source *source = search->source;
	bool has_motion = false, has_switch = false;
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i];
		if (!is_drawn(instance))
			continue;
		if (!is_fit_on_screen(search, instance))
			return NULL;
		has_motion = has_motion || moves_on_screen(search, instance) ||
		             moves(search, instance->tracks[LAYER_ANCHOR]);
		has_switch = has_switch || moves(search, instance->tracks[LAYER_OPACITY]->on_screen);
	}
	/* A flip-book is a rig, but a rig would lose all of a picture that moves inside its layers. */
	if (has_motion || (has_switch && !source->unread && !inner_motion(search)))
		return search->option;
	return NULL;
}

/* NULL unless every input has what the SPEC names. */
static const char *select_option(const Search *search, const char *spec)
{
	Pool *pool = search->selector->pool;
	if (!all_sources_have(search->selector, spec))
		return NULL;
	return pool_printf(pool, " --select %s%s", str_shell_word(pool, spec), search->option);
}

/* A sprite that travels by its own keys is the likeliest to be wanted, and a null the least. */
static int appeal_of(const Search *search, const Instance *instance)
{
	bool travels = !track_is_still(search->evaluator, instance->tracks[LAYER_POSITION]);
	return (is_drawn(instance) ? 2 : 0) + travels;
}

static const char *find_layer(Search *search)
{
	enum { MOST_APPEAL = 3 };
	Pool *pool = search->selector->pool;
	const Source *source = search->source;
	TrackIndex index = track_index(pool, source);
	for (int appeal = MOST_APPEAL; appeal >= 0; appeal--) {
		for (size_t i = 0; i < source->layer_count; i++) {
			const Instance *instance = source->layers[i];
			if (!is_in_scope(search, instance) || appeal_of(search, instance) != appeal ||
			    !moves_on_screen(search, instance) || !is_fit_on_screen(search, instance))
				continue;
			const char *option = select_option(search, layer_spec(pool, &index, instance));
			if (option)
				return option;
		}
	}
	return NULL;
}

/* Any track that changes: one inside a layer, or one that does nothing on screen by itself. */
static const char *find_track(Search *search)
{
	Pool *pool = search->selector->pool;
	const Source *source = search->source;
	const Track *track = inner_motion(search);
	for (size_t t = 0; !track && t < source->track_count; t++) {
		const Track *other = source->tracks[t];
		if (other->type == TRACK_PROPERTY && is_in_scope(search, other->instance) &&
		    moves(search, other))
			track = other;
	}
	if (!track)
		return NULL;
	TrackIndex index = track_index(pool, source);
	return select_option(search, spec_shortest(pool, &index, track, 2));
}

/* Tries the job as it is, and then with the keys in place of any expression that is refused. */
static const char *find(Selector *selector, const Source *source, const Map *layers, Finder *finder)
{
	const char *found = finder(&(Search){selector, source, selector->evaluator, "", layers, 0});
	if (found || evaluator_policy(selector->evaluator) != EXPRESSIONS_RUN)
		return found;
	if (!selector->lenient)
		selector->lenient = evaluator_new(selector->pool, EXPRESSIONS_RUN_OR_IGNORED);
	return finder(&(Search){selector, source, selector->lenient, refused_option, layers, 0});
}

static const char *find_selection(Selector *selector, const Source *source, const Map *layers)
{
	const char *layer = find(selector, source, layers, find_layer);
	return layer ? layer : find(selector, source, layers, find_track);
}

/* The user's command with options that each follow a space, and with a composition that was yet to
 * be chosen. */
static const char *command_for(const Selector *selector, const Source *source, const char *without,
                               const char *options)
{
	Pool *pool = selector->pool;
	if (source->unchosen)
		options =
		    pool_printf(pool, " --comp %s%s", str_shell_word(pool, source->composition), options);
	return diag_command(selector->diag, without, str_skip_blanks(options));
}

static const char *picture_command(Selector *selector, const Source *source)
{
	const SelectOptions *options = selector->options;
	const char *found = options->allows_layers ? find(selector, source, NULL, find_picture) : NULL;
	if (!found)
		return NULL;
	return command_for(
	    selector, source, "select",
	    pool_printf(selector->pool, "%s%s", options->layers ? "" : " --layers", found));
}

/* The commands for a source in which nothing is selected yet. NULL if nothing in it moves. */
static const char *first_steps(Selector *selector, const Source *source)
{
	Pool *pool = selector->pool;
	const char *picture = picture_command(selector, source);
	const char *part = selector->options->layers ? NULL : find_selection(selector, source, NULL);
	if (part)
		part = command_for(selector, source, "select", part);
	if (picture && part)
		return pool_printf(pool, "take the whole picture, or choose a part of it:%s%s", picture,
		                   part);
	if (picture)
		return pool_printf(pool, "take the whole picture:%s", picture);
	return part ? pool_printf(pool, "choose a part from --list, such as this one:%s", part) : NULL;
}

/* The first track whose keys change where the composition does not show it. */
static const Track *unplayed_keys(Search *search)
{
	for (size_t t = 0; t < search->source->track_count; t++) {
		const Track *track = search->source->tracks[t];
		if (track->type == TRACK_PROPERTY && is_in_scope(search, track->instance) &&
		    property_changes(track->property, ANY_COMPONENT) && is_fit(search, track) &&
		    !moves(search, track) && search->trials < MAX_TRIALS)
			return track;
	}
	return NULL;
}

/* Names a track that may move, but is damaged or has an expression that is refused; or NULL. */
static const char *explain_unfit(const Search *search)
{
	Selector *selector = search->selector;
	for (size_t t = 0; t < search->source->track_count; t++) {
		const Track *track = search->source->tracks[t];
		if (track->type != TRACK_PROPERTY || !is_in_scope(search, track->instance) ||
		    !(track->property->fault || property_has_expression(track->property)) ||
		    is_fit(search, track))
			continue;
		const char *refusal = refusal_behind(selector, track);
		if (refusal)
			return pool_printf(selector->pool, "%s.\nTo bake it, " EXPRESSION_REMEDY, refusal);
		return pool_printf(selector->pool, "%s is damaged; %s",
		                   diag_name(selector->diag, track_label(selector->pool, track)),
		                   track->source->facts.remedy);
	}
	return NULL;
}

static const char *advise_on_keys(Search *search, const Track *track)
{
	Selector *selector = search->selector;
	Pool *pool = selector->pool;
	const char *label = diag_name(selector->diag, track_label(pool, track));
	Range keys = gauge_key_extent(gauge_of(search->evaluator, track_probe(track)));
	if (!changes_over(search, track, keys))
		return pool_printf(
		    pool, "the keys of %s never play%s", label,
		    track->instance->precomp ? "; check the start and the Time Remap of its precomp" : "");
	TrackIndex index = track_index(pool, search->source);
	const char *option = select_option(search, spec_shortest(pool, &index, track, 2));
	if (selector->options->layers)
		option = track->rank == RANK_MAIN && is_drawn(track->instance) ? "" : NULL;
	if (!option || selector->options->has_markers)
		return pool_printf(pool, "the keys of %s are outside the composition's frames", label);
	return pool_printf(pool, "the keys of %s are outside the composition's frames; to take them:%s",
	                   label,
	                   command_for(selector, search->source, *option ? "select" : "",
	                               pool_printf(pool, "%s --range keys", option)));
}

/* Why no command gives motion, in these layers or in any. */
static const char *explain_stillness(Selector *selector, const Source *source, const Map *layers)
{
	Pool *pool = selector->pool;
	Search search = {selector, source, selector->evaluator, "", layers, 0};
	const Track *track = inner_motion(&search);
	if (track && selector->options->layers)
		return pool_printf(
		    pool,
		    "the motion is inside a layer, or 3D, and so no part of a rig; to store it, "
		    "use --select %s in place of %s",
		    str_shell_word(pool, track_label(pool, track)),
		    selector->options->bones ? "--bones" : "--layers");
	const char *unfit = explain_unfit(&search);
	if (unfit)
		return unfit;
	search.trials = 0;
	track = unplayed_keys(&search);
	if (track)
		return advise_on_keys(&search, track);
	for (size_t i = 0; i < source->layer_count; i++) {
		const Layer *layer = source->layers[i]->layer;
		if (layer->unread && is_in_scope(&search, source->layers[i]))
			return pool_printf(pool,
			                   "what moves is %s of layer '%s', and keybake does not read paths, "
			                   "masks, gradients, text or layer styles",
			                   layer->unread, diag_name(selector->diag, layer->name));
	}
	for (size_t t = 0; t < source->track_count; t++)
		if (source->tracks[t]->type == TRACK_PROPERTY &&
		    !track_is_still(selector->evaluator, source->tracks[t]))
			return layers ? "that layer is not animated, and --list shows which are"
			              : "--list shows what moves";
	return ignores_expressions(selector)
	           ? "no keys in this input change, and expressions are ignored"
	           : "nothing in this input is animated";
}

const char *advise_motion(Selector *selector, const Source *source)
{
	const char *steps = first_steps(selector, source);
	return steps ? steps : explain_stillness(selector, source, NULL);
}

/* Advice never leaves the layers that --select named: another limb's motion is no remedy. */
const char *advise_on_selection(Selector *selector, const Selection *selection)
{
	const Source *source = selection->source;
	if (!source->layer_count)
		return "--list shows which tracks have keys, and on which frames";
	if (!selector->options->select_count)
		return advise_motion(selector, source);
	Map layers = {.pool = selector->pool};
	for (size_t c = 0; c < selection->count; c++)
		if (selection->channels[c].track->instance)
			*map_slot(&layers, selection->channels[c].track->instance->owner, "") = 1;
	const char *part = selector->options->layers ? NULL : find_selection(selector, source, &layers);
	if (!part)
		return explain_stillness(selector, source, &layers);
	return pool_printf(selector->pool, "for what does move in that layer:%s",
	                   command_for(selector, source, "select", part));
}

const char *option_for_expressions(Selector *selector, const Instance *instance)
{
	Search search = {.evaluator = selector->evaluator};
	bool is_strict = evaluator_policy(selector->evaluator) == EXPRESSIONS_RUN;
	return is_strict && !is_fit_on_screen(&search, instance) ? refused_option : "";
}

static const char *steps_with_composition(Selector *selector, const Source *source)
{
	const SelectOptions *options = selector->options;
	if (!options->select_count)
		return first_steps(selector, source);
	TrackIndex index = track_index(selector->pool, source);
	for (size_t i = 0; i < options->select_count; i++)
		if (!spec_names_something(selector->pool, &index, &options->selects[i]))
			return NULL;
	return pool_printf(selector->pool, "this one has what you selected:%s",
	                   command_for(selector, source, "", ""));
}

bool check_chosen(Selector *selector)
{
	const Sources *sources = selector->sources;
	const Source *first = NULL;
	const char *steps = NULL;
	for (size_t s = 0; s < sources->count && !steps; s++) {
		const Source *source = sources->items[s];
		if (source->unchosen && !first)
			first = source;
		/* A --comp applies to every project, so it can be tried only if there is one. */
		if (source->unchosen && sources->items[0]->file == sources->items[sources->count - 1]->file)
			steps = steps_with_composition(selector, source);
	}
	if (!first)
		return true;
	return diag_error(selector->diag, (Place){.file = first->file}, "%s%s%s", first->unchosen,
	                  steps ? "; " : "; --list shows them", steps ? steps : "");
}
