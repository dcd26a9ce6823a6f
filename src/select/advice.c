/* Where the user must choose, the message offers the whole picture and one part of it. */
#include "select/selector.h"

static const char ignoring_option[] = " --ignore-expressions=refused";

/* The first thing that is wrong with what a layer shows. False if nothing is. */
static bool find_fault_on_screen(const Selector *selector, const Instance *instance, Need *fault)
{
	for (TransformMember p = 0; p <= TRANSFORM_OPACITY; p++) {
		const Track *seen = seen_track(instance, p);
		if (!track_is_fit(selector->evaluator, seen))
			return track_find_fault(selector->evaluator, seen, fault);
	}
	return false;
}

static bool surely_changes(const Selector *selector, const Track *track)
{
	return changes_in_play(selector, track, QUICK_LOOK) && track_is_fit(selector->evaluator, track);
}

/* The first track that changes, inside a layer or else anywhere. A precomp's Time Remap does not
 * count, as what it does shows in the layers that it plays. */
static const Track *first_moving_track(const Selector *selector, const Source *source,
                                       bool is_inner)
{
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (!track_is_own(track) || (track->rank != RANK_MAIN) != is_inner)
			continue;
		const Layer *layer = track->instance->layer;
		if (!(layer->inside && track->property == &layer->remap) && surely_changes(selector, track))
			return track;
	}
	return NULL;
}

/* What a rig of the source needs besides --bones, or NULL if it would not move. */
static const char *picture_options(const Selector *selector, const Source *source)
{
	const char *options = "";
	bool has_motion = false, has_switch = false;
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i];
		Need fault;
		if (!instance_draws(instance))
			continue;
		has_motion = has_motion || moves_on_screen(selector, instance, false) ||
		             (instance->frame && surely_changes(selector, instance->frame));
		has_switch =
		    has_switch || surely_changes(selector, instance->tracks[TRANSFORM_OPACITY]->on_screen);
		if (!find_fault_on_screen(selector, instance, &fault))
			continue;
		if (fault.property->fault)
			return NULL;
		options = ignoring_option;
	}
	/* Layers that only appear and disappear make a rig too, unless the real motion is inside them.
	 */
	if (has_motion ||
	    (has_switch && !source->unread && !first_moving_track(selector, source, true)))
		return options;
	return NULL;
}

/* A sprite that travels by its own keys is the likeliest to be wanted, and a null the least. */
static int appeal_of(const Selector *selector, const Instance *instance)
{
	bool travels = !track_is_still(selector->evaluator, instance->tracks[TRANSFORM_POSITION]);
	return 2 * instance_draws(instance) + travels;
}

static const Instance *best_layer(const Selector *selector, const Source *source)
{
	const Instance *best = NULL;
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i];
		if ((!best || appeal_of(selector, instance) > appeal_of(selector, best)) &&
		    moves_on_screen(selector, instance, false) &&
		    !find_fault_on_screen(selector, instance, &(Need){0}))
			best = instance;
	}
	return best;
}

/* A SPEC for a layer that moves, or else for any track that does; or NULL. */
static const char *part_spec(const Selector *selector, const Source *source)
{
	TrackIndex index = track_index(selector->pool, source);
	const Instance *layer = best_layer(selector, source);
	if (layer)
		return layer_spec(selector->pool, &index, layer);
	const Track *track = first_moving_track(selector, source, true);
	if (!track)
		track = first_moving_track(selector, source, false);
	return track ? spec_shortest(selector->pool, &index, track, 2) : NULL;
}

/* The user's command with more options, each after a space, and the composition if it needs one. */
static const char *command_with(const Selector *selector, const Source *source, const char *options)
{
	Pool *pool = selector->pool;
	if (source->is_candidate)
		options =
		    pool_printf(pool, " --comp %s%s", str_shell_word(pool, source->composition), options);
	return diag_command(selector->diag, "", str_skip_blanks(options));
}

static bool has_all_specs(const Selector *selector, const Source *source)
{
	TrackIndex index = track_index(selector->pool, source);
	for (size_t i = 0; i < selector->options->select_count; i++)
		if (!spec_names_something(selector->pool, selector->evaluator, &index,
		                          &selector->options->selects[i]))
			return false;
	return true;
}

const char *advise_commands(Selector *selector, const Source *source)
{
	Pool *pool = selector->pool;
	const SelectOptions *options = selector->options;
	if (options->select_count && !has_all_specs(selector, source))
		return NULL;
	if (options->select_count)
		return pool_printf(pool, "this one has what you selected:%s",
		                   command_with(selector, source, ""));
	const char *picture = options->allows_layers ? picture_options(selector, source) : NULL;
	if (picture)
		picture =
		    command_with(selector, source,
		                 pool_printf(pool, "%s%s", options->layers ? "" : " --bones", picture));
	const char *part = options->layers ? NULL : part_spec(selector, source);
	if (!part || !all_sources_have(selector, part))
		return picture ? pool_printf(pool, "take the whole picture:%s", picture) : NULL;
	part = command_with(selector, source,
	                    pool_printf(pool, " --select %s", str_shell_word(pool, part)));
	if (picture)
		return pool_printf(pool, "take the whole picture, or choose a part of it:%s%s", picture,
		                   part);
	return pool_printf(pool, "choose a part from --list, such as this one:%s", part);
}

const char *advise_motion(Selector *selector, const Source *source)
{
	const char *commands = advise_commands(selector, source);
	if (commands)
		return commands;
	bool has_keys = false;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		Need fault;
		if (track->type != TRACK_PROPERTY || track_is_still(selector->evaluator, track))
			continue;
		if (track_find_fault(selector->evaluator, track, &fault))
			return need_fault(selector->diag, &fault, source);
		has_keys = true;
	}
	if (source->unread)
		return pool_printf(selector->pool, "what moves is %s, which keybake does not read",
		                   source->unread);
	return has_keys ? "--list shows which tracks have keys, and on which frames"
	                : "--list shows the layers";
}
