#include "review/reviewer.h"

static void list_tracks(Reviewer *reviewer, const Channel *channels, size_t count)
{
	for (size_t c = 0; c < count; c++)
		if (starts_track(channels, c) && !channels[c].is_lacking)
			POOL_APPEND(reviewer->pool, reviewer->tracks, reviewer->track_count, channels[c]);
}

bool review_moves(Pool *pool, const Selections *selections, const Motion *motion,
                  Evaluator *evaluator, Diag *diag)
{
	Reviewer reviewer = {
	    pool, diag, evaluator, selections, motion, .needed.pairs.pool = pool, .told.pool = pool};
	for (size_t s = 0; s < selections->count; s++) {
		const Selection *selection = &selections->items[s];
		list_tracks(&reviewer, selection->channels, selection->count);
		list_tracks(&reviewer, selection->dropped, selection->dropped_count);
	}
	review_easing(&reviewer);
	review_text(&reviewer);
	if (!review_needs(&reviewer))
		return false;
	review_effects(&reviewer);
	review_depth(&reviewer);
	review_left_out(&reviewer);
	review_samples(&reviewer);
	return true;
}
