/* A clip is packed once. A rig is packed until the corners of its layers are near enough. */
#include "model/rig.h"
#include "pack/packer.h"

#include <string.h>

/* The channels' weights allow for all their errors to add up, which they seldom do. So a curve is
 * tried with more than its tolerance first, and kept once its corners prove to be within it. */
static const double slacks[] = {2, 1.6, 1.35, 1.15, 1, 0.9, 0.7, 0.5, 0.25, 0.1};

static Motion copy_motion(Pool *pool, const Motion *motion)
{
	Motion copy = *motion;
	copy.moves = POOL_NEW(pool, Move, motion->move_count);
	for (size_t m = 0; m < motion->move_count; m++) {
		const Move *own = &motion->moves[m];
		Move *move = &copy.moves[m];
		*move = *own;
		move->samples = POOL_NEW(pool, double *, motion->channel_count);
		move->jumps = POOL_NEW(pool, bool *, motion->channel_count);
		for (size_t c = 0; c < motion->channel_count; c++) {
			move->samples[c] = memcpy(pool_resize(pool, NULL, own->steps + 1, sizeof(double)),
			                          own->samples[c], (own->steps + 1) * sizeof(double));
			if (own->jumps[c])
				move->jumps[c] = memcpy(POOL_NEW(pool, bool, own->steps), own->jumps[c],
				                        own->steps * sizeof(bool));
		}
	}
	return copy;
}

static void drop_samples(Pool *pool, const Motion *motion)
{
	for (size_t i = 0; i < motion->move_count * motion->channel_count; i++)
		pool_drop(pool,
		          motion->moves[i / motion->channel_count].samples[i % motion->channel_count]);
}

/* Sets each move's error, and returns the worst. */
static double measure(Pool *pool, const Motion *exact, const Table *table)
{
	const Rig *rig = exact->rig;
	Sprite *wanted = POOL_NEW(pool, Sprite, rig->count),
	       *played = POOL_NEW(pool, Sprite, rig->count);
	double worst = 0;
	for (size_t m = 0; m < exact->move_count; m++) {
		double error = 0;
		for (size_t n = 0; n <= exact->moves[m].steps; n++) {
			rig_sprites(rig, &exact->moves[m], (double)n, 1, wanted);
			rig_sprites(rig, &table->motion.moves[m], (double)n, table->scale, played);
			for (size_t i = 0; i < rig->count; i++)
				error = max_of(error, sprite_error(&rig->layers[i], &wanted[i], &played[i]));
		}
		table->moves[m].error = error;
		worst = max_of(worst, error);
	}
	return worst;
}

bool pack_table(Pool *pool, Motion *motion, const PackOptions *options, Table *table, Diag *diag)
{
	if (!motion->rig)
		return pack_channels(pool, motion, options, table, diag);
	for (size_t i = 0; i < COUNT_OF(slacks); i++) {
		PackOptions relaxed = *options;
		Motion copy = copy_motion(pool, motion);
		relaxed.tolerance *= slacks[i];
		if (!pack_channels(pool, &copy, &relaxed, table, diag))
			return false;
		if (measure(pool, motion, table) <= options->tolerance ||
		    options->encoding != ENCODE_CURVE) {
			*motion = (Motion){0};
			return true;
		}
		drop_samples(pool, &table->motion);
	}
	return diag_error(diag, NOWHERE,
	                  "no curve keeps the layers within %g pixels; use --encode absolute",
	                  options->tolerance);
}
