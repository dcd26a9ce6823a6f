#include "select/selector.h"

bool select_channels(Selector *selector, const Sources *sources, Selections *selections)
{
	*selections = (Selections){0};
	if (!check_chosen(selector, sources))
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
	const char *advice = NULL;
	for (size_t m = 0; m < motion->move_count; m++) {
		if (changes(motion, &motion->moves[m]))
			continue;
		if (!advice)
			advice = motion->move_count > 1 || motion->has_ranges
			             ? "--list shows which tracks have keys, and on which frames"
			             : advise_motion(selector, motion->moves[m].selection->source);
		diag_warn(selector->diag, NOWHERE, "nothing changes in %s%s; %s",
		          motion->named ? "move " : "this move", motion->named ? motion->moves[m].name : "",
		          advice);
	}
}

bool select_review(Selector *selector, const Selections *selections, const Motion *motion)
{
	if (!vet_needs(selector, selections))
		return false;
	note_what_is_left_out(selector, selections);
	if (!selections->rig)
		compare_with_screen(selector, motion);
	warn_of_stillness(selector, motion);
	return true;
}
