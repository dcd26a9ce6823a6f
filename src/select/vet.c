/* Tracks of text that may not be what they seem: under expressions, or with gaps. */
#include "select/selector.h"

void note_doubt(Selector *selector, Place place, const char *subject, const char *doubt)
{
	if (doubt && is_first_telling(selector, NULL, doubt))
		diag_note(selector->diag, place, "%s %s", subject, doubt);
}

/* Convert Expression to Keyframes leaves the expression in the text, switched off, over a key on
 * every frame. Over fewer keys it is probably still running. */
static bool is_baked(const Property *property)
{
	for (int lane = 0; lane < property->lane_count; lane++)
		if (property->lanes[lane]->count < 2 || keys_are_sparse(property->lanes[lane]))
			return false;
	return true;
}

/* Clipboard text does not say whether an expression is switched on. */
static void vet_copied_expression(Selector *selector, const Track *track)
{
	if (ignores_expressions(selector) || !property_has_unknown_expression(track->property))
		return;
	const char *label = diag_name(selector->diag, track_label(selector->pool, track));
	const char *command =
	    diag_command(selector->diag, "ignore-expressions", "--ignore-expressions=refused");
	if (evaluator_policy(selector->evaluator) == EXPRESSIONS_RUN_OR_IGNORED)
		diag_note(selector->diag, track_place(track), "keys stand in for the expression on %s",
		          label);
	else if (is_baked(track->property))
		diag_note(selector->diag, track_place(track),
		          "%s has an expression and a key on every frame, so it is taken as already baked; "
		          "if it is not, give keybake the saved project (.aep)",
		          label);
	else
		diag_warn(selector->diag, track_place(track),
		          "%s has an expression, and these are only the keys under it.\nGive keybake the "
		          "saved project (.aep), which runs it; or, " EXPRESSION_REMEDY
		          "; or take the keys:%s",
		          label, command);
}

bool vet_tracks(Selector *selector, const Selections *selections)
{
	const Track *gappy = NULL;
	size_t gappy_count = 0;
	for (size_t s = 0; s < selections->count; s++) {
		const Selection *selection = &selections->items[s];
		for (size_t c = 0; c < selection->count; c++) {
			const Track *track = selection->channels[c].track;
			if (track->type != TRACK_TEXT || !starts_track(selection->channels, c))
				continue;
			if (track->doubt)
				note_doubt(selector, track_place(track), track_label(selector->pool, track),
				           track->doubt);
			vet_copied_expression(selector, track);
			if (track->property->has_gaps && gappy_count++ == 0)
				gappy = track;
		}
	}
	if (gappy && !selector->options->has_ease)
		diag_warn(selector->diag, track_place(gappy),
		          "%s%s empty or NaN cells, which are missing keys, not 0; the keys on either side "
		          "fill the gaps, so confirm with --ease linear, or fill the cells in",
		          track_label(selector->pool, gappy),
		          gappy_count > 1
		              ? pool_printf(selector->pool, " and %zu more have", gappy_count - 1)
		              : " has");
	return vet_needs(selector, selections, false);
}
