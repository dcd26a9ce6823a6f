/* Drops the fields of a rig that never change, and lets fields that change alike share a channel.
 *
 * A channel is a field's change from its rest, times a weight. The weights are such that if every
 * channel is off by at most 1, no corner of a layer is off by more than a pixel. */
#include "bake/rig/rig.h"
#include "base/search.h"
#include "model/limits.h"

#include <float.h>
#include <string.h>

/* Rounding could flip the sign of a size that is this near to 0. */
#define NEARLY_SHUT_PIXELS 1

/* One field of one layer, as sampled. */
typedef struct {
	size_t column; /* among the sampled channels */
	double rest, weight;
	double peak;      /* its largest change from the rest, with its sign */
	double signature; /* a lopsided mean of its changes, each as a share of the peak */
} Signal;

typedef struct {
	const Motion *motion;
	Signal *kept;   /* for each channel, the first field that changes in its way */
	double *sizes;  /* and the peak that it is stored with */
	size_t *sorted; /* the channels, in the order of their signatures */
	size_t count;
} Reducer;

static bool is_still(const Motion *motion, size_t column, double weight)
{
	double first = motion->moves->samples[column][0];
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
		for (size_t n = 0; n <= move->steps; n++)
			if (!(fabs(move->samples[column][n] - first) * weight <= LEAST_PIXELS))
				return false;
	return true;
}

/* Sets the peak and the signature. Each sample counts by a pseudo-random number, so that two
 * signals have close signatures if they are alike, and seldom otherwise. */
static void summarise(const Motion *motion, Signal *signal)
{
	uint32_t random = 1;
	double sum = 0, total = 0;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t n = 0; n <= move->steps; n++) {
			double change = move->samples[signal->column][n] - signal->rest;
			if (fabs(change) > fabs(signal->peak))
				signal->peak = change;
			random = random * 1664525U + 1013904223U;
			sum += random * change;
			total += random;
		}
	}
	signal->signature = sum / total / signal->peak;
}

/* Whether a field changes as a kept one does, but for a factor. */
static bool is_alike(const Motion *motion, const Signal *signal, const Signal *kept)
{
	double factor = signal->peak / kept->peak;
	if (motion->channels[signal->column].keeps_zero != motion->channels[kept->column].keeps_zero)
		return false;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		const double *own = move->samples[signal->column], *other = move->samples[kept->column];
		for (size_t n = 0; n <= move->steps; n++) {
			double off = own[n] - signal->rest - factor * (other[n] - kept->rest);
			if (!(fabs(off) * signal->weight <= LEAST_PIXELS) ||
			    (n > 0 && own[n] != own[n - 1] &&
			     move_jumps(move, signal->column, n - 1) != move_jumps(move, kept->column, n - 1)))
				return false;
		}
	}
	return true;
}

/* How many channels have a lower signature than this. */
static size_t rank_of(const Reducer *reducer, double signature)
{
	Search rank = {.high = reducer->count};
	while (search_next(&rank))
		search_narrow(&rank, reducer->kept[reducer->sorted[rank.middle]].signature >= signature);
	return rank.low;
}

/* The first channel that is like the signal, or else a new one. */
static size_t channel_for(Reducer *reducer, const Signal *signal)
{
	/* The signatures of two signals that are alike differ by no more than this. */
	double margin = LEAST_PIXELS / signal->weight / fabs(signal->peak) + 64 * DBL_EPSILON;
	size_t channel = reducer->count, end = rank_of(reducer, signal->signature + margin);
	for (size_t rank = rank_of(reducer, signal->signature - margin); rank < end; rank++) {
		size_t other = reducer->sorted[rank];
		if (other < channel && is_alike(reducer->motion, signal, &reducer->kept[other]))
			channel = other;
	}
	if (channel == reducer->count) {
		size_t rank = rank_of(reducer, signal->signature), *slot = reducer->sorted + rank;
		memmove(slot + 1, slot, (reducer->count - rank) * sizeof *slot);
		*slot = channel;
		reducer->kept[reducer->count++] = *signal;
	}
	return channel;
}

/* Whether a scale comes near to 0, as that of an eyelid does. What is only the noise of arithmetic
 * becomes 0. */
static bool settle_zeros(const Motion *motion, size_t column, double weight)
{
	bool shuts = false;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t n = 0; n <= move->steps; n++) {
			double pixels = fabs(move->samples[column][n]) * weight;
			shuts = shuts || pixels <= NEARLY_SHUT_PIXELS;
			if (pixels <= LEAST_PIXELS)
				move->samples[column][n] = 0;
		}
	}
	return shuts;
}

/* Leaves the field's peak in its drive, to be divided by its channel's size once that is known. */
static void drive_field(Reducer *reducer, RigLayer *layer, Signal signal, double shares)
{
	PoseField field = signal.column % POSE_FIELDS;
	/* Counted from 0, a field never rounds past it: a hidden layer does not show, and one that is
	 * shut is not mirrored. */
	if (reducer->motion->channels[signal.column].keeps_zero)
		layer->rest[field] = 0;
	if (field == POSE_OPACITY)
		shares = 1;
	signal.rest = layer->rest[field];
	summarise(reducer->motion, &signal);
	size_t c = channel_for(reducer, &signal);
	reducer->sizes[c] = max_of(reducer->sizes[c], fabs(signal.peak) * signal.weight * shares);
	layer->drives[field] = (Drive){c, signal.peak};
}

bool refuse_as_huge(Diag *diag, const RigLayer *layer)
{
	return diag_error(
	    diag, NOWHERE,
	    "the place or size of layer '%s' is past what a float holds; correct the input",
	    diag_name(diag, layer->name));
}

static bool fits_floats(const RigLayer *layer)
{
	const RigLook *look = &layer->look;
	bool fits = fabs(look->left) + look->width <= (double)FLT_MAX &&
	            fabs(look->top) + look->height <= (double)FLT_MAX;
	for (PoseField f = 0; f < POSE_FIELDS; f++)
		fits = fits && fabs(layer->rest[f]) + fabs(layer->drives[f].unit) <= (double)FLT_MAX;
	return fits;
}

static void store_move(Pool *pool, const Reducer *reducer, Move *move)
{
	double **samples = POOL_NEW(pool, double *, reducer->count);
	bool **jumps = POOL_NEW(pool, bool *, reducer->count);
	for (size_t c = 0; c < reducer->count; c++) {
		const Signal *kept = &reducer->kept[c];
		const double *field = move->samples[kept->column];
		samples[c] = POOL_NEW(pool, double, move->steps + 1);
		for (size_t n = 0; n <= move->steps; n++)
			samples[c][n] = (field[n] - kept->rest) / kept->peak * reducer->sizes[c];
		jumps[c] = move->jumps[kept->column];
	}
	pool_drop(pool, move->samples);
	pool_drop(pool, move->jumps);
	move->samples = samples;
	move->jumps = jumps;
}

/* The kept columns are in rising order, so each can move down in place. */
static void store_channels(Pool *pool, const Reducer *reducer, Motion *motion)
{
	for (size_t m = 0; m < motion->move_count; m++)
		store_move(pool, reducer, &motion->moves[m]);
	for (size_t c = 0; c < reducer->count; c++)
		motion->channels[c] = motion->channels[reducer->kept[c].column];
	motion->channel_count = reducer->count;
}

bool reduce_rig(Pool *pool, Rig *rig, Motion *motion, Diag *diag)
{
	size_t columns = rig->count * POSE_FIELDS;
	Reducer reducer = {motion, POOL_NEW(pool, Signal, columns), POOL_NEW(pool, double, columns),
	                   POOL_NEW(pool, size_t, columns), 0};
	const double *weights = weigh_fields(pool, rig, motion, diag);
	if (!weights)
		return false;
	bool *moves = POOL_NEW(pool, bool, columns);
	for (size_t c = 0; c < columns; c++) {
		if (c % POSE_FIELDS == POSE_SCALE_X || c % POSE_FIELDS == POSE_SCALE_Y)
			motion->channels[c].keeps_zero = settle_zeros(motion, c, weights[c]);
		moves[c] = !is_still(motion, c, weights[c]);
	}
	const double *shares = count_shares(pool, rig, moves);
	for (size_t i = 0; i < rig->count; i++) {
		RigLayer *layer = &rig->layers[i];
		for (PoseField f = 0; f < POSE_FIELDS; f++) {
			size_t c = i * POSE_FIELDS + f;
			layer->rest[f] = motion->moves->samples[c][0];
			if (moves[c])
				drive_field(&reducer, layer, (Signal){.column = c, .weight = weights[c]},
				            shares[i]);
		}
		if (!fits_floats(layer))
			return refuse_as_huge(diag, layer);
		if (reducer.count > LIMIT_CHANNELS)
			return diag_error(diag, NOWHERE,
			                  "the layers move in more ways than the limit of %d channels; choose "
			                  "fewer with --select",
			                  LIMIT_CHANNELS);
	}
	for (size_t c = 0; c < columns; c++) {
		Drive *drive = &rig->layers[c / POSE_FIELDS].drives[c % POSE_FIELDS];
		if (drive->unit != 0)
			drive->unit /= reducer.sizes[drive->channel];
	}
	/* A clip needs a channel, even if it is all zeros. */
	if (!reducer.count)
		reducer.kept[reducer.count++] = (Signal){.peak = 1};
	store_channels(pool, &reducer, motion);
	return true;
}
