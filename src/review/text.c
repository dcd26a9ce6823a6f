/* Tracks of text that may not be what they seem: under expressions, or with gaps. */
#include "review/reviewer.h"

/* Convert Expression to Keyframes leaves the expression in the text, switched off, over a key on
 * every frame. Over fewer keys it is probably still running. */
static bool is_baked(const Property *property)
{
	for (int lane = 0; lane < property->lane_count; lane++)
		if (property->lanes[lane]->count < 2 || keys_are_sparse(property->lanes[lane]))
			return false;
	return true;
}

/* Clipboard text gives no value for an expression, nor says whether it is switched on. */
static void review_expression(const Reviewer *reviewer, const Track *track, bool is_selected)
{
	Diag *diag = reviewer->diag;
	ExpressionPolicy policy = evaluator_policy(reviewer->evaluator);
	if (policy == EXPRESSIONS_IGNORED ||
	    !(track->property->has_bare_expression || property_has_unknown_expression(track->property)))
		return;
	const char *label = diag_name(diag, track_label(reviewer->pool, track));
	if (!is_selected)
		diag_differs(diag, track_place(track),
		             "%s has an expression and no keys, so it is left out; " EXPRESSION_REMEDY,
		             label);
	else if (policy == EXPRESSIONS_RUN_OR_IGNORED)
		diag_note(diag, track_place(track), "keys stand in for the expression on %s", label);
	else if (is_baked(track->property))
		diag_note(diag, track_place(track),
		          "%s has an expression and a key on every frame, so it is taken as already baked; "
		          "if it is not, give keybake the saved project (.aep)",
		          label);
	else
		diag_differs(
		    diag, track_place(track),
		    "%s has an expression, and these are only the keys under it.\nGive keybake the "
		    "saved project (.aep), which runs it; or, " EXPRESSION_REMEDY ".",
		    label);
}

static void review_unselected(const Reviewer *reviewer, const Source *source, const Set *selected)
{
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (track->type == TRACK_TEXT && !track->derived && !set_has(selected, track))
			review_expression(reviewer, track, false);
	}
}

void review_text(Reviewer *reviewer)
{
	const Selections *selections = reviewer->selections;
	Set selected = {.pairs.pool = reviewer->pool};
	const Track *gappy = NULL;
	size_t gappy_count = 0;
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Track *track = reviewer->tracks[i].track;
		if (track->type != TRACK_TEXT || !set_add(&selected, track))
			continue;
		if (track->doubt)
			note_doubt(reviewer, track_place(track), track_label(reviewer->pool, track),
			           track->doubt);
		review_expression(reviewer, track, true);
		if (track->property->has_gaps && gappy_count++ == 0)
			gappy = track;
	}
	for (size_t s = 0; selections->is_by_default && selected.pairs.count && s < selections->count;
	     s++)
		review_unselected(reviewer, selections->items[s].source, &selected);
	if (gappy && !command_has(&reviewer->diag->command, "ease"))
		diag_warn(reviewer->diag, track_place(gappy),
		          "%s%s empty or NaN cells, which are missing keys, not 0; the keys on either side "
		          "fill the gaps, so confirm with --ease linear, or fill the cells in",
		          track_label(reviewer->pool, gappy),
		          gappy_count > 1
		              ? pool_printf(reviewer->pool, " and %zu more have", gappy_count - 1)
		              : " has");
}
