#include "model/motion.h"

#include "base/pairs.h"
#include "base/trig.h"

void move_add_jump(Pool *pool, const Move *move, size_t channel, size_t step)
{
	if (!move->jumps[channel])
		move->jumps[channel] = POOL_NEW(pool, bool, move->steps);
	move->jumps[channel][step] = true;
}

void motion_rotate_jumps(Pool *pool, const Motion *motion, size_t x, size_t y, double degrees)
{
	if (sin_degrees(degrees) == 0)
		return;
	bool swaps = cos_degrees(degrees) == 0;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		bool *of_x = move->jumps[x];
		if (swaps) {
			move->jumps[x] = move->jumps[y];
			move->jumps[y] = of_x;
		} else if (of_x || move->jumps[y]) {
			for (size_t n = 0; n < move->steps; n++)
				if (move_jumps(move, x, n) != move_jumps(move, y, n))
					move_add_jump(pool, move, move_jumps(move, x, n) ? y : x, n);
		}
	}
}

double move_value(const Move *move, size_t channel, double step)
{
	size_t n = (size_t)step;
	const double *samples = move->samples[channel];
	if (n >= move->steps)
		return samples[move->steps];
	if (move_jumps(move, channel, n))
		return samples[n];
	return samples[n] + (samples[n + 1] - samples[n]) * (step - (double)n);
}

size_t *motion_owners(Pool *pool, const Motion *motion)
{
	size_t *owners = POOL_NEW(pool, size_t, motion->channel_count);
	Pairs firsts = {.pool = pool};
	for (size_t c = 0; c < motion->channel_count; c++) {
		uintptr_t owner = (uintptr_t)channel_owner(&motion->channels[c]);
		const size_t *first = pairs_get(&firsts, owner, 0);
		owners[c] = first ? *first : c;
		pairs_put(&firsts, owner, 0, &owners[c]);
	}
	pairs_drop(&firsts);
	return owners;
}

size_t motion_sibling(const Motion *motion, size_t channel, int axis)
{
	const Track *owner = channel_owner(&motion->channels[channel]);
	for (size_t c = 0; c < motion->channel_count; c++)
		if (channel_owner(&motion->channels[c]) == owner &&
		    channel_axis(&motion->channels[c]) == axis)
			return c;
	return NO_CHANNEL;
}

const char *motion_frame(Pool *pool, const Motion *motion, const Move *move, size_t frame)
{
	return motion->named ? pool_printf(pool, "frame %zu of %s", frame, move->name)
	                     : pool_printf(pool, "frame %zu", frame);
}
