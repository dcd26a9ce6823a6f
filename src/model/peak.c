#include "model/peak.h"

#include "model/rig.h"

#include <string.h>

static void keep_larger(Peak *peak, Peak other)
{
	if (other.size > peak->size)
		*peak = other;
}

static double per_second(const Table *table, double units_per_step)
{
	return units_per_step * rate_fps(table->motion.rate) / table->scale;
}

/* One frame of a move, times a factor. */
typedef struct {
	const Move *move;
	size_t frame;
	double factor;
} Term;

/* The longest sum of a corner's places, in pixels, among the layers that show in every term. */
static Peak corner_peak(const Table *table, const Term *terms, size_t count)
{
	const Rig *rig = table->motion.rig;
	Pool scratch = {0};
	Sprite *sprites = POOL_NEW(&scratch, Sprite, count * rig->count);
	Peak peak = {0};
	for (size_t t = 0; t < count; t++)
		rig_sprites(rig, terms[t].move, (double)terms[t].frame, table->scale,
		            sprites + t * rig->count);
	for (const RigLayer *layer = rig->layers; layer < rig->layers + rig->count; layer++) {
		Corners sum = {{0}, {0}};
		bool shows = true;
		for (size_t t = 0; t < count; t++) {
			const Sprite *sprite = &sprites[t * rig->count + rig_index(rig, layer)];
			Corners corners = sprite_corners(layer, sprite, SIZELESS_REACH);
			shows = shows && sprite->opacity > 0;
			for (int i = 0; i < CORNERS; i++) {
				sum.x[i] += terms[t].factor * corners.x[i];
				sum.y[i] += terms[t].factor * corners.y[i];
			}
		}
		for (int i = 0; shows && i < CORNERS; i++)
			keep_larger(&peak, (Peak){sqrt(sum.x[i] * sum.x[i] + sum.y[i] * sum.y[i]), layer->id,
			                          terms->frame});
	}
	pool_release(&scratch);
	return peak;
}

static Peak rig_peak_speed(const Table *table, const Move *move)
{
	double fps = rate_fps(table->motion.rate);
	Peak peak = {0};
	for (size_t n = 1; n <= move->steps; n++)
		keep_larger(&peak, corner_peak(table, (Term[]){{move, n, fps}, {move, n - 1, -fps}}, 2));
	return peak;
}

static Peak rig_end_kink(const Table *table, const Move *move, const Move *next)
{
	double fps = rate_fps(table->motion.rate);
	const Term terms[] = {
	    {move, move->steps, -fps}, {move, move->steps - 1, fps}, {next, 1, fps}, {next, 0, -fps}};
	return corner_peak(table, terms, COUNT_OF(terms));
}

/* The one axis of a point that moves in a step, or the point if several do. */
static const char *mover(Pool *pool, const Motion *motion, const Move *move, size_t channel,
                         size_t frame, const bool *flags)
{
	const char *name = motion->channels[channel].name;
	int moving = 0;
	for (int axis = 0; channel_axis(&motion->channels[channel]) >= 0 && axis < ARC_AXES; axis++) {
		size_t c = motion_sibling(motion, channel, axis);
		if (c != NO_CHANNEL && (!flags || flags[c]) &&
		    move->samples[c][frame] != move->samples[c][frame - 1]) {
			name = motion->channels[c].name;
			moving++;
		}
	}
	return moving > 1 ? str_copy(pool, name, strlen(name) - strlen("_x")) : name;
}

Peak table_peak_speed(Pool *pool, const Table *table, const Move *move, const bool *flags)
{
	const Motion *motion = &table->motion;
	if (motion->rig)
		return rig_peak_speed(table, move);
	const size_t *owners = motion_owners(pool, motion);
	double *squares = POOL_NEW(pool, double, motion->channel_count), largest = 0;
	size_t channel = 0, frame = 1;
	for (size_t n = 0; n < move->steps; n++) {
		/* Backwards, so that a point's first channel has the sum of all by the time it is read. */
		for (size_t c = motion->channel_count; c--;) {
			double step = !flags || flags[c] ? move->samples[c][n + 1] - move->samples[c][n] : 0;
			squares[kind_is_point(motion->channels[c].track->kind) ? owners[c] : c] += step * step;
			if (squares[c] > largest) {
				largest = squares[c];
				channel = c;
				frame = n + 1;
			}
			squares[c] = 0;
		}
	}
	return (Peak){per_second(table, sqrt(largest)),
	              mover(pool, motion, move, channel, frame, flags), frame};
}

Peak table_end_gap(const Table *table, const Move *move, const Move *next)
{
	if (table->motion.rig)
		return corner_peak(table, (Term[]){{move, move->steps, 1}, {next, 0, -1}}, 2);
	Peak peak = {0};
	for (size_t c = 0; c < table->motion.channel_count; c++) {
		double gap = move->samples[c][move->steps] - next->samples[c][0];
		keep_larger(&peak,
		            (Peak){fabs(gap) / table->scale, table->motion.channels[c].name, move->steps});
	}
	return peak;
}

Peak table_end_kink(const Table *table, const Move *move, const Move *next)
{
	if (table->motion.rig)
		return rig_end_kink(table, move, next);
	Peak peak = {0};
	for (size_t c = 0; c < table->motion.channel_count; c++) {
		const double *first = next->samples[c], *last = move->samples[c] + move->steps;
		double change = (first[1] - first[0]) - (last[0] - last[-1]);
		keep_larger(&peak, (Peak){per_second(table, fabs(change)), table->motion.channels[c].name,
		                          move->steps});
	}
	return peak;
}
