/* Delta and absolute tables. Round first, then subtract: the errors cancel instead of adding up. */
#include "pack/packer.h"

/* Each returns the most that it moved a sample. A float's own rounding counts too. */
static double round_to_decimals(double *samples, size_t count, int decimals)
{
	double unit = 1 / number_powers[decimals], worst = 0;
	for (size_t n = 0; n < count; n++) {
		double units = number_to_units(samples[n], decimals);
		worst = max_of(worst, fabs((double)(float)(units * unit) - samples[n]));
		samples[n] = units;
	}
	return worst;
}

static double round_to_units(double *samples, size_t count, double scale)
{
	double worst = 0;
	for (size_t n = 0; n < count; n++) {
		double exact = samples[n] * scale;
		samples[n] = round(exact);
		worst = max_of(worst, fabs(samples[n] - exact));
	}
	return worst / scale;
}

static void round_channel(Packer *packer, size_t m, size_t c)
{
	Table *table = packer->table;
	const Move *move = &table->motion.moves[m];
	double *samples = move->samples[c];
	note_error(packer, m, c,
	           table->type == TYPE_FLOAT
	               ? round_to_decimals(samples, move->steps + 1, table->decimals)
	               : round_to_units(samples, move->steps + 1, table->scale));
	Range played = table->played[c], deltas = table->cells[c];
	range_add(&played, samples[0]);
	for (size_t n = 1; n <= move->steps; n++) {
		range_add(&played, samples[n]);
		range_add(&deltas, samples[n] - samples[n - 1]);
	}
	table->played[c] = played;
	table->cells[c] = table->encoding == ENCODE_DELTA ? deltas : played;
}

static Range joined_range(const Range *ranges, size_t count)
{
	Range all = RANGE_EMPTY;
	for (size_t c = 0; c < count; c++)
		range_join(&all, ranges[c]);
	return all;
}

static bool holds(Range outer, Range inner)
{
	return inner.low >= outer.low && inner.high <= outer.high;
}

static Range range_of_type(const Table *table, TypeId type)
{
	double scale = type == TYPE_FLOAT ? table->scale : 1;
	return (Range){number_types[type].low * scale, number_types[type].high * scale};
}

/* An option under which both the cells and the positions fit. */
static const char *remedy(Packer *packer, Range cells, Range played)
{
	const Table *table = packer->table;
	if (table->type == TYPE_FLOAT)
		return "--encode absolute";
	/* An unsigned type cannot step down, but it may hold the positions. */
	TypeId of_positions = narrowest_type(played, false);
	if (table->encoding == ENCODE_DELTA && number_types[table->type].low == 0) {
		if (holds(range_of_type(table, table->type), played))
			return "--encode absolute";
		if (played.low >= 0 && of_positions != TYPES)
			return pool_printf(packer->pool, "--encode absolute --type %s",
			                   number_types[of_positions].name);
	}
	for (int fewer = 0; fewer <= table->frac_bits; fewer++) {
		/* Rounding afresh may add one. */
		double scale = ldexp(1, -fewer), slack = fewer > 0;
		Range smaller = {cells.low * scale - slack, cells.high * scale + slack};
		TypeId type = narrowest_type(smaller, table->encoding == ENCODE_DELTA);
		if (type == TYPES ||
		    !holds(range_of_type(table, TYPE_INT32),
		           (Range){played.low * scale - slack, played.high * scale + slack}))
			continue;
		return fewer ? pool_printf(packer->pool, "--type %s --frac-bits %d",
		                           number_types[type].name, table->frac_bits - fewer)
		             : pool_printf(packer->pool, "--type %s", number_types[type].name);
	}
	return table->frac_bits ? "--type float, without --frac-bits" : "--type float";
}

/* Reports the first delta, or position, that lies outside a type. */
static bool overflow(Packer *packer, TypeId type, bool of_deltas, const char *option)
{
	const Table *table = packer->table;
	const Motion *motion = &table->motion;
	Range range = range_of_type(table, type);
	double shown = type == TYPE_FLOAT ? 1 / table->scale : 1;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		for (size_t n = of_deltas; n <= move->steps; n++) {
			for (size_t c = 0; c < motion->channel_count; c++) {
				double units = move->samples[c][n] - (of_deltas ? move->samples[c][n - 1] : 0);
				if (units >= range.low && units <= range.high)
					continue;
				return diag_error(
				    packer->diag, NOWHERE, "%s %s %.10g%s at %s, past %s (%.10g); use %s",
				    motion->channels[c].name, of_deltas ? "steps by" : "is", units * shown,
				    table->frac_bits ? pool_printf(packer->pool, " units of 1/%.0f", table->scale)
				                     : "",
				    motion_frame(packer->pool, motion, move, n), number_types[type].name,
				    (units < 0 ? range.low : range.high) * shown, option);
			}
		}
	}
	return true;
}

bool pack_rows(Packer *packer)
{
	const PackOptions *options = packer->options;
	Table *table = packer->table;
	const Motion *motion = &table->motion;
	bool is_delta = table->encoding == ENCODE_DELTA;
	table->type = options->auto_type ? TYPE_INT32 : options->type;
	table->decimals = table->type == TYPE_FLOAT ? options->decimals : 0;
	table->frac_bits = options->frac_bits;
	table->scale = ldexp(number_powers[table->decimals], table->frac_bits);
	for (size_t m = 0; m < motion->move_count; m++) {
		table->moves[m].rows = motion->moves[m].steps + !is_delta;
		table->moves[m].stops = is_delta ? anchor_rows(motion->moves[m].steps) : 0;
		for (size_t c = 0; c < motion->channel_count; c++)
			round_channel(packer, m, c);
	}
	Range cells = joined_range(table->cells, motion->channel_count);
	Range played = joined_range(table->played, motion->channel_count);
	if (options->auto_type && narrowest_type(cells, is_delta) != TYPES)
		table->type = narrowest_type(cells, is_delta);
	if (!holds(range_of_type(table, table->type), cells))
		return overflow(packer, table->type, is_delta, remedy(packer, cells, played));
	if (table->type != TYPE_FLOAT && !holds(range_of_type(table, TYPE_INT32), played))
		return overflow(packer, TYPE_INT32, false, remedy(packer, cells, played));
	return true;
}
