/* Drops the fields of a rig that never change, and lets fields that change alike share a channel.
 *
 * A channel is a field's change from its rest, times a weight. The weights are such that if every
 * channel is off by at most 1, no corner of a layer is off by more than a pixel. */
#include "bake/rig/rig.h"
#include "base/trig.h"
#include "model/limits.h"

#include <float.h>

#define LEAST_PIXELS 1e-6

#define ROOT_TWO 1.4142135623730951
#define OPACITY_LEVELS 255

/* One field of one layer, as sampled. */
typedef struct {
	size_t column; /* among the sampled channels */
	double rest, weight;
	double peak; /* its largest change from the rest, with its sign */
} Signal;

typedef struct {
	const Motion *motion;
	Signal *kept;  /* for each channel, the first field that changes in its way */
	double *sizes; /* and the peak that it is stored with */
	size_t count;
} Reducer;

/* The most that a corner of the layer moves for a change of 1 in each field. */
static void weigh(const Motion *motion, const RigLayer *layer, Signal *fields)
{
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		double *const *of = move->samples + fields->column;
		for (size_t n = 0; n <= move->steps; n++) {
			double u = layer->width > 0
			               ? max_of(fabs(of[POSE_U][n]), fabs(layer->width - of[POSE_U][n]))
			               : SIZELESS_REACH;
			double v = layer->width > 0
			               ? max_of(fabs(of[POSE_V][n]), fabs(layer->height - of[POSE_V][n]))
			               : SIZELESS_REACH;
			double x = fabs(of[POSE_SCALE_X][n]), shear = fabs(of[POSE_SHEAR][n]),
			       y = fabs(of[POSE_SCALE_Y][n]);
			double along = x * u + shear * v, radius = sqrt(along * along + y * v * y * v);
			double weights[POSE_FIELDS] = {1, 1, u, v, v, x, shear + y, OPACITY_LEVELS, radius};
			for (PoseField p = 0; p < POSE_FIELDS; p++) {
				fields[p].weight = max_of(fields[p].weight, weights[p]);
				if (fabs(of[p][n] - fields[p].rest) > fabs(fields[p].peak))
					fields[p].peak = of[p][n] - fields[p].rest;
			}
		}
	}
	fields[POSE_TURN].weight *= RADIANS_PER_DEGREE;
}

static bool is_still(const Motion *motion, const Signal *signal)
{
	double first = motion->moves->samples[signal->column][0];
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
		for (size_t n = 0; n <= move->steps; n++)
			if (!(fabs(move->samples[signal->column][n] - first) * signal->weight <= LEAST_PIXELS))
				return false;
	return true;
}

/* Whether a field changes as a kept one does, but for a factor. */
static bool is_alike(const Motion *motion, const Signal *signal, const Signal *kept)
{
	double factor = signal->peak / kept->peak;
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
	return motion->channels[signal->column].keeps_zero == motion->channels[kept->column].keeps_zero;
}

/* Leaves the field's peak in its drives, for store_channels to divide. */
static void drive_layer(Reducer *reducer, RigLayer *layer, size_t first)
{
	const Motion *motion = reducer->motion;
	Signal fields[POSE_FIELDS];
	bool moves[POSE_FIELDS];
	for (PoseField p = 0; p < POSE_FIELDS; p++) {
		layer->rest[p] = motion->moves->samples[first + p][0];
		/* Opacity counts from 0, so that rounding never shows a hidden layer. */
		fields[p] = (Signal){first + p, p == POSE_OPACITY ? 0 : layer->rest[p], 1, 0};
	}
	weigh(motion, layer, fields);
	double shares = 0;
	for (PoseField p = 0; p < POSE_FIELDS; p++) {
		moves[p] = !is_still(motion, &fields[p]);
		shares += moves[p] && p != POSE_OPACITY;
	}
	/* Errors in x and y lie at right angles. */
	shares -= moves[POSE_X] && moves[POSE_Y] ? 2 - ROOT_TWO : 0;
	for (PoseField p = 0; p < POSE_FIELDS && reducer->count <= LIMIT_CHANNELS; p++) {
		if (!moves[p])
			continue;
		size_t c = 0;
		while (c < reducer->count && !is_alike(motion, &fields[p], &reducer->kept[c]))
			c++;
		if (c == reducer->count)
			reducer->kept[reducer->count++] = fields[p];
		reducer->sizes[c] = max_of(reducer->sizes[c], fabs(fields[p].peak) * fields[p].weight *
		                                                  (p == POSE_OPACITY ? 1 : shares));
		layer->rest[p] = fields[p].rest;
		layer->drives[p] = (Drive){c, fields[p].peak};
	}
}

/* The kept columns are in rising order, so each can move down in place. */
static void store_channels(const Reducer *reducer, Motion *motion)
{
	for (size_t c = 0; c < reducer->count; c++) {
		const Signal *kept = &reducer->kept[c];
		motion->channels[c] = motion->channels[kept->column];
		for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
			double *samples = move->samples[c] = move->samples[kept->column];
			move->jumps[c] = move->jumps[kept->column];
			for (size_t n = 0; n <= move->steps; n++)
				samples[n] = (samples[n] - kept->rest) / kept->peak * reducer->sizes[c];
		}
	}
	motion->channel_count = reducer->count;
}

bool reduce_rig(Baker *baker, Rig *rig)
{
	Motion *motion = baker->motion;
	Reducer reducer = {motion, POOL_NEW(baker->pool, Signal, motion->channel_count),
	                   POOL_NEW(baker->pool, double, motion->channel_count), 0};
	for (size_t i = 0; i < rig->count; i++) {
		RigLayer *layer = &rig->layers[i];
		drive_layer(&reducer, layer, i * POSE_FIELDS);
		bool fits = max_of(layer->width, layer->height) <= (double)FLT_MAX;
		for (PoseField p = 0; p < POSE_FIELDS; p++)
			fits = fits && fabs(layer->rest[p]) + fabs(layer->drives[p].unit) <= (double)FLT_MAX;
		if (!fits)
			return diag_error(
			    baker->diag, NOWHERE,
			    "the place or size of layer '%s' is past what a float holds; correct the input",
			    layer->name);
	}
	if (reducer.count > LIMIT_CHANNELS)
		return diag_error(baker->diag, NOWHERE,
		                  "the layers move in more ways than the limit of %d channels; choose "
		                  "fewer with --select",
		                  LIMIT_CHANNELS);
	for (size_t i = 0; i < rig->count * POSE_FIELDS; i++) {
		Drive *drive = &rig->layers[i / POSE_FIELDS].drives[i % POSE_FIELDS];
		drive->unit = drive->unit != 0 ? drive->unit / reducer.sizes[drive->channel] : 0;
	}
	/* A clip needs a channel, even if it is all zeros. */
	if (!reducer.count)
		reducer.kept[reducer.count++] = (Signal){.peak = 1};
	store_channels(&reducer, motion);
	return true;
}
