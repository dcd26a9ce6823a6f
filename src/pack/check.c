/* Checks on the table as it will play. */
#include "model/peak.h"
#include "pack/packer.h"

#define ERROR_SHARE 0.05

/* Differences this small, beside the values, are the noise of arithmetic. */
#define NOISE_SHARE 1e-9

static const char *finer(const Table *table, double size)
{
	if (table->encoding == ENCODE_CURVE)
		return "use a smaller --tolerance";
	if (table->type != TYPE_FLOAT)
		return "use more --frac-bits, or enlarge it with --scale or --map";
	return size * table->scale > 0x1p24
	           ? "bring it nearer to 0 with --from-origin or --map"
	           : "use more --decimals, or enlarge it with --scale or --map";
}

/* A float table prints this finely by default, which is far below a pixel, a degree or
 * a percent. */
#define PRINTED_UNIT 1e-5

/* A track's range is that of its liveliest channel; a still track's is its size. */
static void warn_of_errors(Packer *packer)
{
	const Motion *motion = &packer->table->motion;
	const size_t *owners = motion_owners(packer->pool, motion);
	size_t count = motion->channel_count, coarse = 0, first = 0;
	struct {
		double range, size;
		size_t worst;
	} *tracks = pool_alloc(packer->pool, count, sizeof *tracks);
	for (size_t c = 0; c < count; c++) {
		Range exact = packer->exact[c];
		size_t t = owners[c];
		tracks[t].range = max_of(tracks[t].range, exact.high - exact.low);
		tracks[t].size = max_of(tracks[t].size, max_of(-exact.low, exact.high));
		if (t == c || packer->errors[c] > packer->errors[tracks[t].worst])
			tracks[t].worst = c;
	}
	for (size_t t = count; t--;) {
		double noise = NOISE_SHARE * max_of(tracks[t].size, 1);
		if (tracks[t].range <= noise)
			tracks[t].range = tracks[t].size;
		/* Only the units of a CSV are unknown, and may be that small. */
		if (!motion->channels[t].track->source->facts.has_columns || tracks[t].size >= 1)
			noise = max_of(noise, PRINTED_UNIT);
		if (owners[t] == t &&
		    packer->errors[tracks[t].worst] > max_of(ERROR_SHARE * tracks[t].range, noise)) {
			first = t;
			coarse++;
		}
	}
	if (coarse)
		diag_warn(packer->diag, NOWHERE,
		          "%s shifts %s by up to %.3g, and the whole motion is only %.3g%s; %s",
		          packer->table->encoding == ENCODE_CURVE ? "fitting" : "rounding",
		          motion->channels[tracks[first].worst].name, packer->errors[tracks[first].worst],
		          tracks[first].range,
		          coarse > 1 ? pool_printf(packer->pool, " (and likewise %zu more track%s)",
		                                   coarse - 1, plural(coarse - 1))
		                     : "",
		          finer(packer->table, tracks[first].size));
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
	warn_of_errors(packer);
	for (size_t i = 0; i < options->limit_count; i++)
		if (!check_limit(packer, &options->limits[i]))
			return false;
	for (size_t i = 0; i < options->speed_count; i++)
		if (!check_speed(packer, &options->speeds[i]))
			return false;
	return true;
}
