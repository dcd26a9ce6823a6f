/* The steps of the review stage, in the order that they run. */
#ifndef REVIEW_REVIEWER_H
#define REVIEW_REVIEWER_H

#include "base/pairs.h"
#include "review/review.h"
#include "scene/survey.h"

typedef struct {
	Pool *pool;
	Diag *diag;
	Evaluator *evaluator;
	const Selections *selections;
	const Motion *motion;
	Channel *tracks; /* one for each selected track, even if that was dropped as still */
	size_t track_count;
	Set needed; /* the properties that those depend on, once review_needs has run */
	Map told;   /* the doubts that have had their note */
} Reviewer;

/* Easing that is a guess, or that cannot act. */
void review_easing(const Reviewer *reviewer);

/* Tracks of text that may not be what they seem. */
void review_text(Reviewer *reviewer);

/* All that the tracks of layers depend on: it may be damaged, refused or in doubt. */
bool review_needs(Reviewer *reviewer);

/* Effects that move or retime the picture, and that keybake does not compute; and rules of space
 * that nobody has checked. */
void review_effects(Reviewer *reviewer);

/* Layers of a rig that are in perspective, or that change their order. */
void review_depth(const Reviewer *reviewer);

/* What a render shows and the table does not. */
void review_left_out(const Reviewer *reviewer);

/* What the samples themselves show: shear, a motion that was skipped, or no motion at all. */
void review_samples(const Reviewer *reviewer);

/* What a channel claims to be: the World track for one that was taken by default. */
static inline Probe claimed_probe(const Channel *channel)
{
	if (channel->is_default && channel->track->on_screen)
		return track_probe(channel->track->on_screen);
	return channel->probe;
}

/* A note on a subject, unless the doubt has been told already. */
static inline void note_doubt(Reviewer *reviewer, Place place, const char *subject,
                              const char *doubt)
{
	if (map_add(&reviewer->told, NULL, doubt))
		diag_note(reviewer->diag, place, "%s %s", subject, doubt);
}

#endif
