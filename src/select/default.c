/* With no --select: every track of text that has keys, or one layer's motion as it is on screen. */
#include "scene/clock.h"
#include "scene/effect.h"
#include "select/selector.h"

/* What is taken of a layer. */
enum {
	TAKE_TRANSFORM = 1, /* what moves of its five main tracks, and what moves them on screen */
	TAKE_INSIDE = 2,    /* what moves inside it */
	TAKE_ALL_MAIN = 4,  /* its main tracks, though nothing moves */
	TAKE_PATHS = 8      /* the vertices that move, where nothing else does */
};

/* Where motion is looked for, in this order. */
typedef enum { IN_MAIN_TRACKS, IN_REST_OF_TRANSFORM, INSIDE_LAYERS, IN_PATHS } Sort;

typedef struct {
	const Instance **items;
	size_t count;
	Sort sort;
	unsigned takes;
} Layers;

/* A main track counts if it has keys at all, so that the layout does not depend on their values. An
 * expression that cannot run counts there too, and is then refused; inside a layer it is left out.
 */
static bool is_animated(const Selector *selector, const Track *track)
{
	if (track->derived || !track->property->lane_count)
		return false;
	if (track->rank == RANK_MAIN)
		return track_keys(track) || !track_is_still(selector->evaluator, track);
	return property_changes(track->property, ANY_COMPONENT) ||
	       (!track_is_still(selector->evaluator, track) &&
	        track_is_fit(selector->evaluator, track));
}

/* Flags the visible layers, and all their parents. */
static bool *find_seen(Pool *pool, const Source *source)
{
	bool *is_seen = POOL_NEW(pool, bool, source->layer_count);
	for (size_t i = 0; i < source->layer_count; i++)
		for (const Instance *above = instance_is_visible(source->layers[i]) ? source->layers[i]
		                                                                    : NULL;
		     above && !is_seen[above->index]; above = above->parent)
			is_seen[above->index] = true;
	return is_seen;
}

static Sort sort_of(const Track *track)
{
	if (track->rank == RANK_MAIN)
		return IN_MAIN_TRACKS;
	if (track->rank == RANK_PATH)
		return IN_PATHS;
	bool is_own =
	    track->property && track->property->transform == &track->instance->layer->transform;
	return is_own ? IN_REST_OF_TRANSFORM : INSIDE_LAYERS;
}

/* The layers with an animated track of one sort. If `is_seen` is NULL, hidden layers count too.
 * X Rotation and the like come without the main tracks, since Scale and Rotation on screen would
 * show the same motion a second time. */
static Layers animated_layers(const Selector *selector, const Source *source, const bool *is_seen,
                              Sort sort)
{
	static const unsigned takes[] = {TAKE_TRANSFORM, TAKE_INSIDE, TAKE_INSIDE, TAKE_PATHS};
	Layers layers = {.sort = sort, .takes = takes[sort]};
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		const Instance *owner = track->instance->owner;
		bool is_listed = layers.count && layers.items[layers.count - 1] == owner;
		if (!is_listed && sort_of(track) == sort && (!is_seen || is_seen[owner->index]) &&
		    is_animated(selector, track))
			POOL_APPEND(selector->pool, layers.items, layers.count, owner);
	}
	return layers;
}

/* Narrows several animated layers to the only one that draws and moves, if there is one. That may
 * be a child which they carry. */
static Layers narrow(const Selector *selector, const Source *source, Layers animated)
{
	bool is_inside = animated.sort >= INSIDE_LAYERS;
	const Instance **all = is_inside ? animated.items : source->layers;
	size_t count = is_inside ? animated.count : source->layer_count;
	Layers drawn = {.takes = animated.takes | (is_inside ? 0 : TAKE_TRANSFORM)};
	for (size_t i = 0; i < count && drawn.count < 2; i++)
		if (instance_draws(all[i]) && clock_showing(all[i]) != SHOWS_NEVER &&
		    (is_inside || moves_on_screen(selector, all[i], true)))
			POOL_APPEND(selector->pool, drawn.items, drawn.count, all[i]);
	return drawn.count == 1 ? drawn : animated;
}

/* The layers that draw, and that move with no keys of their own to do it: by their Orientation,
 * a camera's zoom or a Transform effect. */
static Layers carried_layers(const Selector *selector, const Source *source)
{
	Layers layers = {.takes = TAKE_TRANSFORM | TAKE_INSIDE};
	for (size_t i = 0; i < source->layer_count; i++)
		if (instance_draws(source->layers[i]) &&
		    moves_on_screen(selector, source->layers[i], false))
			POOL_APPEND(selector->pool, layers.items, layers.count, source->layers[i]);
	return layers;
}

static Layers find_layers(const Selector *selector, const Source *source)
{
	const bool *is_seen = find_seen(selector->pool, source);
	Layers layers = {0};
	for (Sort sort = 0; sort <= INSIDE_LAYERS && !layers.count; sort++) {
		if (sort == INSIDE_LAYERS)
			layers = carried_layers(selector, source);
		if (!layers.count)
			layers = animated_layers(selector, source, is_seen, sort);
	}
	for (Sort sort = 0; sort <= INSIDE_LAYERS && !layers.count; sort++)
		layers = animated_layers(selector, source, NULL, sort);
	if (!layers.count)
		layers = animated_layers(selector, source, is_seen, IN_PATHS);
	if (!layers.count)
		layers = animated_layers(selector, source, NULL, IN_PATHS);
	if (layers.count > 1 && !selector->options->per_layer)
		return narrow(selector, source, layers);
	return layers;
}

static bool refuse_to_choose(Selector *selector, const Source *source, const Layers *layers)
{
	/* Three uses of one precomp would otherwise read 'Eye', 'Eye' and 'Eye'. */
	TrackIndex index = track_index(selector->pool, source);
	NameList names = {.count = layers->count};
	for (size_t i = 0; i < layers->count && i < NAMES_LISTED; i++)
		names.names[i] = layer_spec(selector->pool, &index, layers->items[i]);
	return diag_error(selector->diag, (Place){.file = layers->items[0]->source->file},
	                  "%zu layers are animated (%s); %s", layers->count,
	                  names_text(selector->pool, &names, "'"), advise_motion(selector, source));
}

/* A transform that only expressions move comes with what is inside its layer, such as the slider
 * that drives it. */
static bool is_only_driven(const Selector *selector, const Instance *instance)
{
	bool is_driven = false;
	for (TransformMember p = 0; p <= TRANSFORM_OPACITY; p++) {
		if (track_keys(instance->tracks[p]))
			return false;
		is_driven = is_driven || is_animated(selector, instance->tracks[p]);
	}
	return is_driven;
}

/* Sets what is taken of each layer. Joined files may each give one. */
static bool choose_layers(Selector *selector, const Source *source, Pairs *choices)
{
	for (size_t i = 0; i < source->layer_count; i += source->layers[i]->source->layer_count) {
		Layers layers = find_layers(selector, source->layers[i]->source);
		if (layers.count > 1 && !selector->options->per_layer)
			return refuse_to_choose(selector, source, &layers);
		for (size_t k = 0; k < layers.count; k++) {
			unsigned *takes = POOL_NEW(selector->pool, unsigned, 1);
			*takes = layers.takes | (is_only_driven(selector, layers.items[k]) ? TAKE_INSIDE : 0);
			pairs_put(choices, (uintptr_t)layers.items[k], 0, takes);
		}
	}
	return true;
}

/* Takes a track's World track, or the track itself where the two are equal: --hold and keyframe
 * text need its keys. */
static bool take_as_seen(Selector *selector, Selection *selection, const Track *keyed,
                         bool is_optional)
{
	const Track *track = keyed, *seen = keyed->on_screen;
	const Layer *layer = keyed->instance->layer;
	/* What carries a camera or a light is not seen through that camera. */
	bool is_shown =
	    seen && !layer->transform.is_eye && (layer->looks.draws || !layer->carries_camera);
	if (is_shown && seen->world == WORLD_OPACITY)
		is_shown = keyed->rank == RANK_MAIN && clock_showing(keyed->instance) != SHOWS_NEVER &&
		           (!is_optional || layer_fades(selector, keyed->instance));
	if (is_shown && !track_is_as_keyed(selector->evaluator, seen, frames_in_play(selector, seen)))
		track = seen;
	size_t first = selection->count;
	if (!select_track(selector, selection, track, !is_optional))
		return false;
	for (size_t c = first; c < selection->count; c++) {
		selection->channels[c].is_optional = is_optional;
		selection->channels[c].is_default = is_shown;
	}
	return true;
}

static bool take_vertices(Selector *selector, Selection *selection, const Track *path)
{
	for (size_t n = 0; n < VERTEX_PARTS * vertex_count(selector->evaluator, path); n++) {
		const Track *track = vertex_track(selector->evaluator, path, n);
		bool moves = property_has_expression(track->property)
		                 ? changes_in_play(selector, track, FULL_LOOK)
		                 : is_animated(selector, track);
		if (moves && !select_track(selector, selection, track, false))
			return false;
	}
	return true;
}

static bool take_track(Selector *selector, Selection *selection, const Track *track, unsigned takes)
{
	if (track->rank == RANK_PATH)
		return !(takes & TAKE_PATHS) || !is_animated(selector, track) ||
		       take_vertices(selector, selection, track);
	if (track->derived || (takes & TAKE_TRANSFORM && is_of_transform_effect(track->property->node)))
		return true;
	if (track->rank != RANK_MAIN)
		return !(takes & TAKE_INSIDE) || !is_animated(selector, track) ||
		       take_as_seen(selector, selection, track, false);
	if (takes & TAKE_ALL_MAIN)
		return take_as_seen(selector, selection, track, false);
	return !(takes & TAKE_TRANSFORM) ||
	       take_as_seen(selector, selection, track, !is_animated(selector, track));
}

static bool take_tracks(Selector *selector, Selection *selection, const Pairs *choices)
{
	const Source *source = selection->source;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		const unsigned *takes =
		    track->instance ? pairs_get(choices, (uintptr_t)track->instance->owner, 0) : NULL;
		if (takes && !take_track(selector, selection, track, *takes))
			return false;
		if (!track->instance && is_animated(selector, track) &&
		    !select_track(selector, selection, track, true))
			return false;
	}
	return true;
}

/* Where nothing moves, a single layer or some copied values still make a table. */
static bool take_stills(Selector *selector, Selection *selection)
{
	const Source *source = selection->source;
	for (size_t i = 0; i < source->layer_count; i++)
		if (source->layers[i]->index > 0)
			return diag_error(selector->diag, (Place){.file = source->layers[i]->source->file},
			                  "the %zu layers have no keys; %s", source->layer_count,
			                  advise_motion(selector, source));
	const Track *bare = NULL;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (track->instance) {
			if (!take_track(selector, selection, track, TAKE_ALL_MAIN))
				return false;
		} else if (!track->property->lane_count) {
			bare = !bare && property_has_expression(track->property) ? track : bare;
		} else if (!track->derived && !select_track(selector, selection, track, true)) {
			return false;
		}
	}
	if (selection->count)
		return true;
	if (bare)
		return diag_error(selector->diag, track_place(bare),
		                  "%s has an expression and no keys; " EXPRESSION_REMEDY,
		                  diag_name(selector->diag, track_label(selector->pool, bare)));
	return diag_error(
	    selector->diag, (Place){.file = source->file},
	    "no track has keys; in After Effects, select the keyframes and copy them again");
}

bool select_by_default(Selector *selector, Selection *selection)
{
	Pairs choices = {.pool = selector->pool};
	return choose_layers(selector, selection->source, &choices) &&
	       take_tracks(selector, selection, &choices) &&
	       (selection->count || take_stills(selector, selection));
}

void warn_of_layout(Selector *selector, const Selections *selections)
{
	Pool *pool = selector->pool;
	const Selection *selection = selections->items;
	const Channel *channels = selection->channels;
	bool from_table = true;
	for (size_t c = 0; c < selection->count; c++)
		from_table = from_table && channels[c].track->source->facts.has_columns;
	if (from_table || selection->count == 1 ||
	    (selection->count == 2 && channel_owner(&channels[0]) == channel_owner(&channels[1])))
		return;
	Buffer pins = {.pool = pool};
	bool is_split = selector->options->per_layer && selector->sources.count == 1;
	for (size_t s = 0; s < (is_split ? selections->count : 1); s++)
		buffer_printf(&pins, "%s%s", s ? " " : "", pinning_options(pool, &selections->items[s]));
	diag_warn(selector->diag, (Place){.file = selection->source->file},
	          "new keys in the input could change the table's layout (%s), so --strict asks you to "
	          "pin it:%s",
	          channel_names(pool, channels, selection->count),
	          diag_command(selector->diag, "", buffer_text(&pins)));
}
