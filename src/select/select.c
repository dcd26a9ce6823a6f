#include "select/selector.h"

bool select_channels(Selector *selector, const Sources *sources, Selections *selections)
{
	*selections = (Selections){0};
	selector->sources = sources;
	if (!check_chosen(selector))
		return false;
	if (selector->options->layers)
		return select_layers(selector, sources, selections) && vet_tracks(selector, selections) &&
		       guess_between_keys(selector, selections);
	return select_tracks(selector, sources, selections) && vet_tracks(selector, selections) &&
	       guess_between_keys(selector, selections) && unwrap_angles(selector, selections);
}

/* Says that a lower frame rate has lost a track's motion; NULL if it has not. */
static const char *explain_skipping(Selector *selector, const Motion *motion, const Move *move)
{
	const Track *track = track_between_frames(selector->evaluator, motion, move);
	if (!track)
		return NULL;
	return pool_printf(selector->pool,
	                   "%s changes only between the table's frames; a higher --fps would keep that",
	                   diag_name(selector->diag, track_label(selector->pool, track)));
}

/* A move in which nothing else changes gets a warning instead. */
static void note_skipping(Selector *selector, const Motion *motion)
{
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		if (!move_changes(motion, move))
			continue;
		const char *skipping = explain_skipping(selector, motion, move);
		if (skipping) {
			diag_note(selector->diag, (Place){.file = move->selection->source->file}, "%s",
			          skipping);
			return;
		}
	}
}

static void warn_of_stillness(Selector *selector, const Motion *motion)
{
	NameList still = {0};
	const char *advice = NULL;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		if (move_changes(motion, move))
			continue;
		names_add(&still, move->name);
		advice = advice ? advice : explain_skipping(selector, motion, move);
	}
	if (!still.count)
		return;
	const Selection *first = motion->moves->selection;
	bool is_cut = motion->move_count > 1 || motion->has_ranges || selector->options->has_markers;
	if (!advice)
		advice = is_cut ? "--list shows which tracks have keys, and on which frames"
		                : advise_on_selection(selector, first);
	if (motion->named)
		diag_warn(selector->diag, NOWHERE, "nothing changes in move%s %s; %s", plural(still.count),
		          names_text(selector->pool, &still, ""), advice);
	else
		diag_warn(selector->diag, (Place){.file = first->source->file},
		          "nothing changes in this move; %s", advice);
}

bool select_review(Selector *selector, const Selections *selections, const Motion *motion)
{
	if (!vet_needs(selector, selections, true))
		return false;
	note_what_is_left_out(selector, selections);
	if (!selections->rig)
		compare_with_screen(selector, motion);
	note_skipping(selector, motion);
	warn_of_stillness(selector, motion);
	return true;
}
