/* Measures the channels, and packs them in the encoding that was asked for. */
#include "pack/packer.h"

/* A float table prints this finely by default, which is far below a pixel, a degree or
 * a percent. */
#define PRINTED_UNIT 1e-5

/* No type holds more than a float does, so after this every later sum is finite. */
static bool measure(Packer *packer)
{
	const Motion *motion = &packer->table->motion;
	for (size_t c = 0; c < motion->channel_count; c++) {
		Range range = RANGE_EMPTY;
		for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
			for (size_t n = 0; n <= move->steps; n++) {
				double value = move->samples[c][n];
				if (!(fabs(value) <= number_types[TYPE_FLOAT].high))
					return diag_error(
					    packer->diag, NOWHERE,
					    "%s is %s at %s, which is more than a float can hold; correct the input, "
					    "or bring it down with --scale or --map",
					    motion->channels[c].name,
					    isfinite(value) ? pool_printf(packer->pool, "%g", value)
					                    : "too large to compute",
					    motion_frame(packer->pool, motion, move, n));
				range_add(&range, value);
			}
		}
		packer->exact[c] = range;
	}
	return true;
}

static void measure_tracks(Packer *packer)
{
	const Motion *motion = &packer->table->motion;
	const size_t *owners = motion_owners(packer->pool, motion);
	for (size_t c = 0; c < motion->channel_count; c++) {
		Range exact = packer->exact[c];
		Scope *scope = &packer->scopes[owners[c]];
		scope->range = max_of(scope->range, exact.high - exact.low);
		scope->size = max_of(scope->size, max_of(-exact.low, exact.high));
	}
	for (size_t c = 0; c < motion->channel_count; c++) {
		Scope scope = packer->scopes[owners[c]];
		scope.noise = NOISE_SHARE * max_of(scope.size, 1);
		/* Only the units of a CSV are unknown, and may be that small. */
		if (!motion->channels[c].track->source->facts.has_columns || scope.size >= 1)
			scope.noise = max_of(scope.noise, PRINTED_UNIT);
		if (scope.range <= scope.noise)
			scope.range = scope.size;
		packer->scopes[c] = scope;
	}
}

bool pack_channels(Pool *pool, Motion *motion, const PackOptions *options, Table *table, Diag *diag)
{
	size_t channels = motion->channel_count;
	Packer packer = {pool,
	                 diag,
	                 options,
	                 table,
	                 POOL_NEW(pool, Range, channels),
	                 POOL_NEW(pool, double, channels),
	                 POOL_NEW(pool, Scope, channels)};
	*table = (Table){.motion = *motion,
	                 .encoding = options->encoding,
	                 .moves = POOL_NEW(pool, TableMove, motion->move_count),
	                 .cells = POOL_NEW(pool, Range, channels),
	                 .played = POOL_NEW(pool, Range, channels)};
	*motion = (Motion){0};
	for (size_t c = 0; c < channels; c++)
		table->cells[c] = table->played[c] = RANGE_EMPTY;
	bool is_curve = options->encoding == ENCODE_CURVE;
	if (!measure(&packer))
		return false;
	if (!table->motion.rig)
		measure_tracks(&packer);
	if (!(is_curve ? pack_curve(&packer) : pack_rows(&packer)))
		return false;
	for (size_t m = 0; m < table->motion.move_count; m++) {
		TableMove *move = &table->moves[m];
		move->first_row = table->rows;
		move->first_stop = table->stops;
		table->rows += move->rows;
		table->stops += move->stops;
		table->steps += table->motion.moves[m].steps;
	}
	pack_extras(&packer);
	return table->motion.rig || check_table(&packer);
}
