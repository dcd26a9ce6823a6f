/* The steps of the pack stage, and what they share. */
#ifndef PACK_PACKER_H
#define PACK_PACKER_H

#include "pack/pack.h"

/* Differences this small, beside the values, are the noise of arithmetic. */
#define NOISE_SHARE 1e-9

typedef struct {
	double range; /* of a track's liveliest channel; for a still track, its size */
	double size;  /* the furthest that it gets from 0 */
	double noise; /* an error that is too small to matter */
} Scope;

typedef struct {
	Pool *pool;
	Diag *diag;
	const PackOptions *options;
	Table *table;
	Range *exact;   /* for each channel, its extremes before packing */
	double *errors; /* the most that packing moved it */
	Scope *scopes;  /* and how large its track is */
} Packer;

/* Each turns the samples into the units that will play, and fills in the table. */
bool pack_rows(Packer *packer);
bool pack_curve(Packer *packer);

/* Records how far packing moved a channel of a move. */
static inline void note_error(Packer *packer, size_t move, size_t channel, double error)
{
	packer->errors[channel] = max_of(packer->errors[channel], error);
	packer->table->moves[move].error = max_of(packer->table->moves[move].error, error);
}

/* Lays out the jumps and the events. A jump that packing has made a step of 0 is dropped. */
void pack_extras(Packer *packer);

bool check_table(Packer *packer);

/* As pack_table, but it knows nothing of a rig's corners. */
bool pack_channels(Pool *pool, Motion *motion, const PackOptions *options, Table *table,
                   Diag *diag);

static inline size_t anchor_rows(size_t steps)
{
	return (steps + ANCHOR_STRIDE - 1) / ANCHOR_STRIDE + 1;
}

#endif
