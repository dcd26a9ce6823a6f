/* Checks on the table as it will play. */
#include "model/peak.h"
#include "pack/packer.h"

#define ERROR_SHARE 0.05

static const char *finer(const Packer *packer, const Scope *scope)
{
	const Table *table = packer->table;
	if (table->encoding == ENCODE_CURVE)
		return packer->options->has_tolerance ? "use a smaller --tolerance"
		                                      : "use --encode absolute";
	if (table->type == TYPE_FLOAT)
		return scope->size * table->scale > 0x1p24
		           ? "bring it nearer to 0 with --from-origin or --map"
		           : "use more --decimals, or enlarge it with --scale or --map";
	int bits = table->frac_bits;
	while (bits < MAX_FRAC_BITS && ldexp(ERROR_SHARE * scope->range, bits) < 0.5)
		bits++;
	return pool_printf(packer->pool, "use --frac-bits %d, or enlarge it with --scale or --map",
	                   bits);
}

/* It names the smallest track that suffers, since the remedy for that one serves them all. */
static void check_errors(Packer *packer)
{
	const Motion *motion = &packer->table->motion;
	const Scope *scopes = packer->scopes;
	size_t coarse = 0, worst = 0;
	bool is_erased = false; /* an error is half of a motion, or more */
	for (size_t c = 0; c < motion->channel_count; c++) {
		if (packer->errors[c] <= max_of(ERROR_SHARE * scopes[c].range, scopes[c].noise))
			continue;
		bool is_worse =
		    scopes[c].range == scopes[worst].range && packer->errors[c] > packer->errors[worst];
		if (!coarse || scopes[c].range < scopes[worst].range || is_worse)
			worst = c;
		is_erased = is_erased || 2 * packer->errors[c] >= scopes[c].range;
		coarse++;
	}
	if (!coarse)
		return;
	const char *message = pool_printf(
	    packer->pool, "%s shifts %s by up to %.3g, and the whole motion is only %.3g%s; %s",
	    packer->table->encoding == ENCODE_CURVE ? "fitting" : "rounding",
	    motion->channels[worst].name, packer->errors[worst], scopes[worst].range,
	    coarse > 1 ? pool_printf(packer->pool, " (and likewise %zu more)", coarse - 1) : "",
	    finer(packer, &scopes[worst]));
	/* That much error is what the user has asked for. */
	if (packer->options->has_tolerance)
		diag_note(packer->diag, NOWHERE, "%s", message);
	else if (is_erased)
		diag_differs(packer->diag, NOWHERE, "%s", message);
	else
		diag_warn(packer->diag, NOWHERE, "%s", message);
}

static bool check_limit(Packer *packer, const Bound *limit)
{
	const Table *table = packer->table;
	const Motion *motion = &table->motion;
	const bool *flags = channels_match(packer->pool, motion->channels, motion->channel_count,
	                                   &limit->spec, "--limit", packer->diag);
	for (const Move *move = motion->moves; flags && move < motion->moves + motion->move_count;
	     move++) {
		for (size_t c = 0; c < motion->channel_count; c++) {
			for (size_t n = 0; flags[c] && n <= move->steps; n++) {
				double value = table_played(table, move, n, c);
				if (value < limit->low || value > limit->high)
					return diag_error(packer->diag, NOWHERE,
					                  "%s is %.10g at %s, outside --limit %.10g:%.10g; change the "
					                  "motion, or fit it in with --map",
					                  motion->channels[c].name, value,
					                  motion_frame(packer->pool, motion, move, n), limit->low,
					                  limit->high);
			}
		}
	}
	return flags;
}

static bool check_speed(Packer *packer, const Bound *speed)
{
	const Motion *motion = &packer->table->motion;
	const bool *flags = channels_match(packer->pool, motion->channels, motion->channel_count,
	                                   &speed->spec, "--max-speed", packer->diag);
	for (const Move *move = motion->moves; flags && move < motion->moves + motion->move_count;
	     move++) {
		Peak peak = table_peak_speed(packer->pool, packer->table, move, flags);
		if (peak.size > speed->high * (1 + NOISE_SHARE))
			return diag_error(packer->diag, NOWHERE,
			                  "%s changes by %.6g a second at %s, past --max-speed %.10g; slow the "
			                  "motion there, or all of it with a lower --source-fps",
			                  peak.name, peak.size,
			                  motion_frame(packer->pool, motion, move, peak.frame), speed->high);
	}
	return flags;
}

bool check_table(Packer *packer)
{
	const PackOptions *options = packer->options;
	check_errors(packer);
	for (size_t i = 0; i < options->limit_count; i++)
		if (!check_limit(packer, &options->limits[i]))
			return false;
	for (size_t i = 0; i < options->speed_count; i++)
		if (!check_speed(packer, &options->speeds[i]))
			return false;
	return true;
}
