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

/* A group's Position counts from its layer's origin, which is seldom the screen's. */
static bool group_differs(Selector *selector, const Track *track, const Grid *grid)
{
	if (!track->on_screen || !track_differs(selector, track, true, grid))
		return false;
	diag_note(
	    selector->diag, track_place(track),
	    "%s is measured inside its layer, and is not what is on screen; for that use --select "
	    "%s, or confirm with a --select of the keyed tracks",
	    track_label(selector->pool, track),
	    str_shell_word(selector->pool, track_label(selector->pool, track->on_screen)));
	return true;
}

/* Whether a layer that was chosen by default moves otherwise on screen; if so, it has warned. */
static bool differs_from_screen(Selector *selector, const Selection *selection, const Grid *grid)
{
	bool differs = false;
	for (size_t c = 0; c < selection->count; c++) {
		const Track *chosen = selection->channels[c].track;
		if (chosen->rank != RANK_MAIN && starts_track(selection->channels, c))
			differs = differs || group_differs(selector, chosen, grid);
		if (!chosen->instance || chosen->rank != RANK_MAIN ||
		    (c > 0 && selection->channels[c - 1].track->instance == chosen->instance))
			continue;
		for (LayerProperty p = 0; p <= LAYER_OPACITY; p++) {
			const Track *track = chosen->instance->tracks[p];
			bool is_selected = has_track(selection, track);
			if (!track->on_screen || (!is_selected && track->on_screen->world == WORLD_OPACITY) ||
			    !track_differs(selector, track, is_selected, grid))
				continue;
			differs = true;
			diag_warn(selector->diag, track_place(track),
			          "%s as keyed is not what is on screen, after parents, precomps, "
			          "auto-orient and in and out points; for that use --select '%s', or confirm "
			          "with a --select of the keyed tracks",
			          track_label(selector->pool, track),
			          track_label(selector->pool, track->on_screen));
		}
	}
	return differs;
}

void compare_with_screen(Selector *selector, const Motion *motion)
{
	const Selection *warned = NULL;
	bool told_shear = false;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		const Selection *selection = move->selection;
		for (size_t c = 0; c < selection->count && !told_shear; c++)
			told_shear = note_shear(selector, &selection->channels[c]);
		if (!selector->options->select_count && selection != warned &&
		    differs_from_screen(selector, selection, &move->grid))
			warned = selection;
	}
}
