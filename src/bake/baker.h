/* The steps of the bake stage, in the order that they run. Each works on baker->motion. */
#ifndef BAKE_BAKER_H
#define BAKE_BAKER_H

#include "bake/bake.h"

enum { X, Y, Z };

typedef struct {
	Pool *pool;
	Diag *diag;
	const BakeOptions *options;
	Evaluator *evaluator;
	Motion *motion;
} Baker;

/* These two change the keys of channels, before there is a motion. The first applies --hold, --ease
 * and --path. The second applies --unwrap, and notes an angle that seems to need it. */
bool guess_between_keys(const Baker *baker, const Selections *selections);
bool unwrap_angles(const Baker *baker, const Selections *selections);

/* Gives the channels of a track their own copy of the keys of channel c, to change at will. */
Keys *own_keys(Pool *pool, const Selection *selection, size_t c);

/* Gives the motion its rate, its moves with their names and grids, and unless it is a rig its
 * channels. */
bool cut_moves(Baker *baker, const Selections *selections);

/* Gives every move its samples, jumps and key times. */
void sample_moves(Baker *baker);

bool add_events(Baker *baker);

bool edit_points(Baker *baker);
bool edit_mappings(Baker *baker);
bool edit_loops(Baker *baker);
bool edit_settings(Baker *baker);
bool add_heading(Baker *baker);

/* The edits of points, which a rig's places share. `factors` are those of --scale and the flips,
 * and the other two change channels in every move. */
void point_factors(const BakeOptions *options, double factors[ARC_AXES]);
void scale_and_shift(const Motion *motion, size_t channel, double factor, double shift);
void rotate_point(const Baker *baker, size_t x, size_t y);

/* Whether the end of a move is joined to a start. */
static inline bool joins_ends(const BakeOptions *options)
{
	return options->loop || options->seam;
}

/* The move that plays before move m (side -1) or after it (side 1): itself, except in a cycle. */
static inline size_t neighbour_move(const Baker *baker, size_t m, int side)
{
	size_t count = baker->motion->move_count;
	if (baker->options->loop != LOOP_CYCLE)
		return m;
	return (side < 0 ? m + count - 1 : m + 1) % count;
}

#endif
