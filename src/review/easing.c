/* Keys of text that do not say how to get from one to the next. */
#include "review/reviewer.h"

static bool is_mostly_guessed(const Channel *channel)
{
	const Property *property = channel->track->property;
	if (!channel->track->source->facts.lost_easing || channel->is_held)
		return false;
	for (int c = 0; c < track_components(channel->track); c++)
		if (keys_are_sparse(property->lanes[property_lane(property, c)]) &&
		    property_changes(property, c))
			return true;
	return false;
}

void review_easing(const Reviewer *reviewer)
{
	Diag *diag = reviewer->diag;
	const Track *sparse = NULL, *by_rows = NULL;
	bool is_shaped = false;
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Channel *channel = &reviewer->tracks[i];
		if (!sparse && is_mostly_guessed(channel))
			sparse = channel->track;
		if (channel->track->source->rate_by_rows)
			by_rows = channel->track;
		is_shaped = is_shaped || !ease_is_linear(&channel->guess.ease) ||
		            (channel->guess.curved && command_has(&diag->command, "path"));
	}
	if (sparse && !command_has(&diag->command, "ease"))
		diag_warn(
		    diag, track_place(sparse),
		    "copied keys carry no easing, so linear is a guess for %s; give keybake the saved "
		    "project (.aep), or choose with --ease (easy is Easy Ease)",
		    track_label(reviewer->pool, sparse));
	if (by_rows && is_shaped)
		diag_warn(diag, track_place(by_rows),
		          "the times are evenly spaced, so each row is one frame at %g fps "
		          "and is not eased or curved; if the rows are keys, give --source-fps",
		          rate_fps(by_rows->source->rate));
}
