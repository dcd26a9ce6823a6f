/* Chooses the keys of one move: as few as it can find, shared by all channels. */
#ifndef PACK_FIT_H
#define PACK_FIT_H

#include "pack/cubic.h"

/* How coarse a curve's fields are. */
typedef struct {
	int value_shift, tangent_shift;
	int most_tangent_bits;
	const Range *bounds; /* for each channel, the values of this grain that it may take */
} Grain;

/* Keys as rows of key_width(channels) fields, in units. */
typedef struct {
	int32_t *fields;
	size_t count;
} KeyRows;

/* Appends the keys for a move whose samples, and each channel's tolerance, are in units. A step of
 * the values must be at most twice each tolerance: then a key on every frame always fits. */
void fit_move(Pool *pool, const Motion *motion, const Move *move, const double *tolerances,
              const Grain *grain, KeyRows *keys);

#endif
