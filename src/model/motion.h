/* Moves: the selected channels, sampled at an even rate. */
#ifndef MODEL_MOTION_H
#define MODEL_MOTION_H

#include "base/slug.h"
#include "model/spec.h"

typedef struct {
	const char *name; /* position_x */
	const char *key;  /* what makes it the same channel in another input: mostly its name */
	const Track *track;
	int component;
} Channel;

/* The frames of a move, counted in steps, on which a track has keys in the source. */
typedef struct {
	double *steps;
	size_t count;
} KeyTimes;

typedef struct {
	const char *name; /* lower-case letters, digits and underscores */
	size_t steps;
	double **samples; /* for each channel, steps + 1 values */
	KeyTimes *keys;   /* for each channel; none where most samples are keys */
} Move;

typedef struct {
	Channel *channels;
	size_t channel_count;
	Move *moves;
	size_t move_count;
	Rate rate;
	bool named; /* the moves have names worth a define */
	bool y_up;  /* which way y points when the motion looks as it did in its source */
} Motion;

/* 'x', 'y' and so on; 0 for a plain scalar. */
char channel_letter(const Channel *channel);

/* 0 to 2 for the x, y or z of a point, else -1. */
int channel_axis(const Channel *channel);

/* The track that a channel belongs to, taking X Position and its siblings as one. */
const Track *channel_owner(const Channel *channel);

/* For each channel, the first channel that has the same owner. */
size_t *motion_owners(Pool *pool, const Motion *motion);

/* The channel of the same point as `channel` that holds an axis, or NO_CHANNEL. */
#define NO_CHANNEL ((size_t)-1)
size_t motion_sibling(const Motion *motion, size_t channel, int axis);

/* Flags the channels that a SPEC, or a channel's name, stands for. Returns NULL, after an error
 * that names `option`, if there is none or the SPEC is ambiguous. */
bool *motion_match(Pool *pool, const Motion *motion, const Spec *spec, const char *option,
                   Diag *diag);

/* The same for an option that repeats: sets flags[c] for each channel that any SPEC stands for. */
bool motion_match_all(Pool *pool, const Motion *motion, const Spec *specs, size_t count,
                      const char *option, bool *flags, Diag *diag);

/* "position_x, position_y", cut short if there are many. */
const char *channel_names(Pool *pool, const Channel *channels, size_t count);

/* "frame 31", or "frame 31 of swoop" if the moves are named. */
const char *motion_frame(Pool *pool, const Motion *motion, const Move *move, size_t frame);

#endif
