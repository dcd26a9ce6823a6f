/* Clipboard text and CSV do not say how a value gets between keys. --ease and --path do. */
#include "bake/baker.h"

Guess guess_for(const BakeOptions *options, const Track *track)
{
	bool curved = options->path == PATH_CURVED ||
	              (options->path == PATH_DEFAULT && track->source->facts.lost_easing);
	return (Guess){.hold = options->hold || track->kind == KIND_SWITCH,
	               .curved = curved && kind_is_point(track->kind),
	               .ease = options->ease};
}

static bool is_mostly_guessed(const Track *track)
{
	const Property *property = track->property;
	for (int c = 0; c < track_components(track) && track->kind != KIND_SWITCH; c++)
		if (keys_are_sparse(property->parts[property->part_count > 1 ? c : 0]) &&
		    property_changes(property, c))
			return true;
	return false;
}

bool check_guesses(Baker *baker)
{
	const BakeOptions *options = baker->options;
	const Track *sparse = NULL, *by_rows = NULL;
	bool any = false, any_point = false;
	for (size_t s = 0; s < baker->selection_count; s++) {
		const Selection *selection = &baker->selections[s];
		for (size_t c = 0; c < selection->count; c++) {
			const Track *track = selection->channels[c].track;
			if (!starts_track(selection->channels, c) || track->source->facts.has_easing)
				continue;
			if (!sparse && track->source->facts.lost_easing &&
			    !baker->motion->channels[c].is_held && is_mostly_guessed(track))
				sparse = track;
			by_rows = track->source->rate_by_rows ? track : by_rows;
			any = true;
			any_point = any_point || kind_is_point(track->kind);
		}
	}
	if (!any && (options->has_ease || options->path))
		return diag_error(baker->diag, NOWHERE,
		                  "%s has nothing to act on, since the keys of a project or a Lottie carry "
		                  "their own easing and tangents; leave it out",
		                  options->has_ease ? "--ease" : "--path");
	if (!any_point && options->path)
		return diag_error(baker->diag, NOWHERE,
		                  "--path has nothing to act on, since no point is selected; leave it out");
	if (sparse && !options->has_ease)
		diag_warn(baker->diag, track_place(sparse),
		          "%s has keys several frames apart, and clipboard text carries no easing, so "
		          "linear is a guess; for the true easing give keybake the saved project (.aep), "
		          "or choose with --ease (easy is Easy Ease)",
		          track_label(baker->pool, sparse));
	if (by_rows && (!ease_is_linear(&options->ease) || options->path == PATH_CURVED))
		diag_warn(baker->diag, track_place(by_rows),
		          "the times are evenly spaced, so each row is one frame at %g fps "
		          "and is not eased or curved; if the rows are keys, give --source-fps",
		          rate_fps(by_rows->source->rate));
	return true;
}
