/* Moves: the selected channels, sampled at an even rate. */
#ifndef MODEL_MOTION_H
#define MODEL_MOTION_H

#include "base/slug.h"
#include "model/channel.h"

/* Frames at even steps. Sample n is at first + n * num / den, but never past `last`. */
typedef struct {
	Rate rate; /* of those frames */
	double first, last, num, den;
	size_t count;
} Grid;

static inline double grid_frame(const Grid *grid, size_t n)
{
	double at = grid->first + (double)n * grid->num / grid->den;
	return n + 1 < grid->count && at < grid->last ? at : grid->last;
}

/* How many of a source's own frames make one of the grid's. */
static inline double grid_ratio(const Grid *grid, const Source *source)
{
	return rate_fps(source_rate(source)) / rate_fps(grid->rate);
}

typedef struct {
	size_t frame, id;
} Event;

/* The frames of a move, counted in steps, on which a track has keys in the source. */
typedef struct {
	double *steps;
	size_t count;
} KeyTimes;

typedef struct {
	const char *name;           /* lower-case letters, digits and underscores */
	const char *title;          /* as the artist or the user wrote it */
	const Selection *selection; /* the source that it comes from, with its own channels */
	Grid grid;                  /* the frames at which that was sampled */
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
	const char **event_titles; /* and as the artist wrote them */
	size_t event_name_count;
	const struct Rig *rig; /* NULL unless the channels drive one */
} Motion;

/* Whether a channel keeps its value through a step, and changes on the next frame. */
static inline bool move_jumps(const Move *move, size_t channel, size_t step)
{
	return move->jumps[channel] && move->jumps[channel][step];
}

void move_add_jump(Pool *pool, const Move *move, size_t channel, size_t step);

/* For a point that is rotated. A right angle swaps the jumps of its x and y. An oblique one mixes
 * the two, so that each jumps wherever the other does. */
void motion_rotate_jumps(Pool *pool, const Motion *motion, size_t x, size_t y, double degrees);

/* The value at a step that may lie between two frames. */
double move_value(const Move *move, size_t channel, double step);

/* For each channel, the first channel that has the same owner. */
size_t *motion_owners(Pool *pool, const Motion *motion);

/* The channel of the same point as `channel` that holds an axis, or NO_CHANNEL. */
#define NO_CHANNEL ((size_t)-1)
size_t motion_sibling(const Motion *motion, size_t channel, int axis);

/* "frame 31", or "frame 31 of swoop" if the moves are named. */
const char *motion_frame(Pool *pool, const Motion *motion, const Move *move, size_t frame);

#endif
