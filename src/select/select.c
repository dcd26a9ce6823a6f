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

static bool changes(const Motion *motion, const Move *move)
{
	for (size_t c = 0; c < motion->channel_count; c++)
		for (size_t n = 1; n <= move->steps; n++)
			if (move->samples[c][n] != move->samples[c][0])
				return true;
	return false;
}

static void warn_of_stillness(Selector *selector, const Motion *motion)
{
	NameList still = {0};
	for (size_t m = 0; m < motion->move_count; m++)
		if (!changes(motion, &motion->moves[m]))
			names_add(&still, motion->moves[m].name);
	if (!still.count)
		return;
	const Selection *first = motion->moves->selection;
	const char *advice =
	    motion->move_count > 1 || motion->has_ranges || selector->options->has_markers
	        ? "--list shows which tracks have keys, and on which frames"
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
	warn_of_stillness(selector, motion);
	return true;
}
