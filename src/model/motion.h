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
	bool is_held;    /* a checkbox, or by --hold: no edit blends it */
	bool keeps_zero; /* a curve must play its zeros exactly */
} Channel;

typedef struct {
	size_t frame, id;
} Event;

/* The frames of a move, counted in steps, on which a track has keys in the source. */
typedef struct {
	double *steps;
	size_t count;
} KeyTimes;

typedef struct {
	const char *name;   /* lower-case letters, digits and underscores */
	const Channel *own; /* the channels as this move's own source has them; not for a rig */
	size_t steps;
	double **samples; /* for each channel, steps + 1 values */
	KeyTimes *keys;   /* for each channel; none where most samples are keys */
	bool **jumps;     /* for each channel, NULL or a flag for each step */
	Event *events;    /* in the order of their frames */
	size_t event_count;
} Move;

typedef struct {
	Channel *channels;
	size_t channel_count;
	Move *moves;
	size_t move_count;
	Rate rate;
	bool named;               /* the moves have names worth a define */
	bool y_up;                /* which way y points when the motion looks as it did in its source */
	const char **event_names; /* for each id; identifiers, like the moves' */
	size_t event_name_count;
	const struct Rig *rig; /* NULL unless the channels drive one */
} Motion;

/* Whether a channel keeps its value through a step, and changes on the next frame. */
static inline bool move_jumps(const Move *move, size_t channel, size_t step)
{
	return move->jumps[channel] && move->jumps[channel][step];
}

/* Flags a step. There is room for the one that --loop wrap adds. */
void move_add_jump(Pool *pool, const Move *move, size_t channel, size_t step);

/* For a point that is rotated. A right angle swaps the jumps of its x and y. An oblique one mixes
 * the two, so that each jumps wherever the other does. */
void motion_rotate_jumps(Pool *pool, const Motion *motion, size_t x, size_t y, double degrees);

/* The value at a step that may lie between two frames. */
double move_value(const Move *move, size_t channel, double step);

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
