/* Where the tracks that were baked are not what is on screen. */
#include "base/trig.h"
#include "select/selector.h"

#define SCREEN_TOLERANCE 0.01
#define SHEAR_TOLERANCE_DEGREES 1

/* Whether the channel is of a layer that is sheared on screen; if so, it has said so. */
static bool note_shear(Selector *selector, const Channel *channel)
{
	if (!channel->probe.world)
		return false;
	double sine = gauge_shear(gauge_of(selector->evaluator, channel->probe));
	double degrees = atan2_degrees(sine, sqrt(max_of(0, 1 - sine * sine)));
	if (degrees <= SHEAR_TOLERANCE_DEGREES)
		return false;
	diag_note(selector->diag, track_place(channel->track),
	          "layer '%s' is sheared on screen by up to %.3g degrees, by a skew or a parent's "
	          "uneven scale, and World Rotation and World Scale cannot hold that; --layers can",
	          channel->track->instance->layer->name, degrees);
	return true;
}

/* Whether the World track differs from the keyed one. If that is not selected: whether it moves. */
static bool track_differs(Selector *selector, const Track *track, bool is_selected,
                          const Grid *grid)
{
	if (!is_usable(selector, track->on_screen))
		return is_selected;
	Gauge *own = gauge_of(selector->evaluator, track_probe(track));
	Gauge *seen = gauge_of(selector->evaluator, track_probe(track->on_screen));
	double ratio = grid_ratio(grid, track->source), start = ratio * grid->first, turn = 0;
	Sample expected = {0};
	gauges_arrive(&seen, 1, &start, &turn);
	for (size_t n = 0; n < grid->count; n++) {
		double frame = frame_snap(ratio * grid_frame(grid, n));
		Sample shown = gauge_read(seen, frame, &turn);
		if (is_selected)
			expected = gauge_read(own, frame, &turn);
		else if (n == 0)
			expected = shown;
		for (int c = 0; c < track_components(track->on_screen); c++)
			if (fabs(shown.of[c] - expected.of[c]) > SCREEN_TOLERANCE)
				return true;
	}
	return false;
}

static bool has_track(const Selection *selection, const Track *track)
{
	for (size_t c = 0; c < selection->count; c++)
		if (selection->channels[c].track == track)
			return true;
	return false;
}

/* The first track of a layer that is otherwise on screen than was baked, or NULL. */
static const Track *find_difference(Selector *selector, const Selection *selection,
                                    const Instance *instance, const Grid *grid)
{
	for (LayerProperty p = 0; p <= LAYER_OPACITY; p++) {
		const Track *track = instance->tracks[p];
		bool is_selected = has_track(selection, track);
		if (track->on_screen && (is_selected || p != LAYER_OPACITY) &&
		    track_differs(selector, track, is_selected, grid))
			return track;
	}
	return NULL;
}

/* What most likely comes between a layer's track and the screen. */
static const char *cause_of(const Track *track)
{
	const Instance *instance = track->instance;
	const Layer *layer = instance->layer;
	if (track->on_screen->world == WORLD_OPACITY)
		return instance->precomp ? "its precomp, or its in and out points"
		                         : "its in and out points";
	if (layer->auto_orient && track->on_screen->world == WORLD_ROTATION)
		return "auto-orient";
	if (layer->parent)
		return instance->precomp ? "its parent or its precomp" : "its parent";
	if (instance->precomp)
		return "its precomp";
	return layer->is_3d ? "its 3D rotation" : "the rest of its transform";
}

/* The end of a message, with a command if one SPEC will do for the whole run. */
static const char *remedy_with(Selector *selector, const char *spec, const Instance *layer)
{
	Pool *pool = selector->pool;
	if (selector->options->per_layer || !all_sources_have(selector, spec) ||
	    command_has(&selector->diag->command, "join|hold|unwrap|map|set|limit|max-speed"))
		return pool_printf(pool, ", use --select %s", str_shell_word(pool, spec));
	return pool_printf(pool, ":%s",
	                   diag_command(selector->diag, "",
	                                pool_printf(pool, "--select %s%s", str_shell_word(pool, spec),
	                                            option_for_expressions(selector, layer))));
}

/* Whether the layer, a parent or a precomp around it is 3D. */
static bool is_in_depth(const Instance *instance)
{
	for (; instance; instance = instance->precomp)
		for (const Layer *layer = instance->layer; layer; layer = layer->parent)
			if (layer->is_3d)
				return true;
	return false;
}

/* World tracks know no camera, so they are no remedy for a layer in 3D. */
static const char *remedy_for(Selector *selector, const Selection *selection, const Track *track)
{
	Pool *pool = selector->pool;
	if (is_in_depth(track->instance))
		return pool_printf(
		    pool,
		    "keybake has no camera, so key a 2D null to follow the layer, or confirm the keys%s",
		    selector->options->per_layer
		        ? " with --select"
		        : pool_printf(pool, ":%s",
		                      diag_command(selector->diag, "", pinning_options(pool, selection))));
	TrackIndex index = track_index(pool, selection->source);
	return pool_printf(
	    pool, "for its %s%s", track->on_screen->path->name,
	    remedy_with(selector, layer_spec(pool, &index, track->instance), track->instance));
}

/* Whether a track that was chosen by default is otherwise on screen; if so, it has warned. */
static bool warn_of_layer(Selector *selector, const Move *move)
{
	Pool *pool = selector->pool;
	const Selection *selection = move->selection;
	for (size_t c = 0; c < selection->count; c++) {
		const Track *chosen = selection->channels[c].track;
		if (!chosen->instance || chosen->rank != RANK_MAIN ||
		    (c > 0 && selection->channels[c - 1].track->instance == chosen->instance))
			continue;
		const Track *track = find_difference(selector, selection, chosen->instance, &move->grid);
		if (!track)
			continue;
		diag_warn(selector->diag, track_place(track),
		          "%s as keyed is not what is on screen, because of %s; %s",
		          diag_name(selector->diag, track_label(pool, track)), cause_of(track),
		          remedy_for(selector, selection, track));
		return true;
	}
	return false;
}

/* A group's Position counts from its layer's origin, which is seldom the screen's. */
static bool note_group(Selector *selector, const Move *move)
{
	Pool *pool = selector->pool;
	const Selection *selection = move->selection;
	for (size_t c = 0; c < selection->count; c++) {
		const Track *track = selection->channels[c].track;
		if (track->rank == RANK_MAIN || !starts_track(selection->channels, c) ||
		    !track->on_screen || !track_differs(selector, track, true, &move->grid))
			continue;
		TrackIndex index = track_index(pool, selection->source);
		diag_note(selector->diag, track_place(track),
		          "%s is measured inside its layer; for what is on screen%s",
		          diag_name(selector->diag, track_label(pool, track)),
		          remedy_with(selector, spec_shortest(pool, &index, track->on_screen, 2),
		                      track->instance->owner));
		return true;
	}
	return false;
}

void compare_with_screen(Selector *selector, const Motion *motion)
{
	bool by_default = !selector->options->select_count;
	bool told_shear = false, told_layer = !by_default, told_group = !by_default;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		const Selection *selection = move->selection;
		for (size_t c = 0; c < selection->count && !told_shear; c++)
			told_shear = note_shear(selector, &selection->channels[c]);
		told_layer = told_layer || warn_of_layer(selector, move);
		told_group = told_group || note_group(selector, move);
	}
}
