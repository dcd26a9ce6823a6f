/* Curve tables: chooses the units and the widths of the fields, and packs the keys into them. */
#include "pack/fit.h"

enum {
	UNITS_PER_TOLERANCE = 64, /* so that rounding to a unit costs little of it */
	MAGNITUDE_BITS = 30,      /* with its sign: a value plus a tangent must fit int32_t */
	SEARCH_VALUES = 16384     /* a larger table is fitted once, not in every grain */
};

/* A sample this near to a value of the grain, in steps, differs only by the noise of arithmetic. */
#define GRID_NOISE 1e-9

/* With no --tolerance, a curve also stays within this share of each track's range. */
#define RANGE_SHARE 0.02

typedef struct {
	Curve curve;
	size_t *counts; /* of keys, for each move */
	size_t bytes;
} Candidate;

static int unsigned_bits(double largest, int shift)
{
	int bits = 0;
	while (largest >= ldexp(1, bits + shift))
		bits++;
	return bits;
}

static int signed_bits(Range range, int shift)
{
	return range.low == 0 && range.high == 0
	           ? 0
	           : 1 + unsigned_bits(max_of(range.high, -range.low - 1), shift);
}

static size_t key_bytes(const Curve *curve, size_t channels, int tangent_bits)
{
	return ((size_t)curve->frame_bits + channels * (size_t)(curve->value_bits + 2 * tangent_bits) +
	        7) /
	       8;
}

static Candidate fit(Packer *packer, const double *tolerances, Grain grain)
{
	const Motion *motion = &packer->table->motion;
	size_t channels = motion->channel_count, longest = 0;
	Candidate result = {.counts = POOL_NEW(packer->pool, size_t, motion->move_count)};
	KeyRows keys = {0};
	for (size_t m = 0; m < motion->move_count; m++) {
		size_t before = keys.count;
		fit_move(packer->pool, motion, &motion->moves[m], tolerances, &grain, &keys);
		result.counts[m] = keys.count - before;
		longest = motion->moves[m].steps > longest ? motion->moves[m].steps : longest;
	}
	Range values = RANGE_EMPTY, tangents = {0};
	for (size_t k = 0; k < keys.count; k++)
		for (size_t f = 0; f < KEY_FIELDS * channels; f++)
			range_add(f % KEY_FIELDS == KEY_VALUE ? &values : &tangents,
			          keys.fields[k * key_width(channels) + 1 + f]);
	result.curve = (Curve){.frame_bits = unsigned_bits((double)longest, 0),
	                       .value_bits = unsigned_bits(values.high - values.low, grain.value_shift),
	                       .value_base = (int32_t)values.low,
	                       .value_shift = grain.value_shift,
	                       .tangent_bits = signed_bits(tangents, grain.tangent_shift),
	                       .tangent_shift = grain.tangent_shift,
	                       .fields = keys.fields};
	result.curve.key_bytes = key_bytes(&result.curve, channels, result.curve.tangent_bits);
	result.bytes = keys.count * result.curve.key_bytes;
	return result;
}

/* A curve never leaves the range of its samples, so an LED's 255 cannot become 256. A range too
 * narrow to hold a value of the grain takes the nearest, which must not pass a whole number.
 * Returns NULL if the grain is too coarse for that. */
static const Range *find_bounds(const Packer *packer, const double *tolerances, int value_shift)
{
	const Table *table = packer->table;
	Range *bounds = POOL_NEW(packer->pool, Range, table->motion.channel_count);
	double step = ldexp(1, value_shift);
	for (size_t c = 0; c < table->motion.channel_count; c++) {
		Range exact = {packer->exact[c].low * table->scale, packer->exact[c].high * table->scale};
		Range inner = {ceil(exact.low / step - GRID_NOISE) * step,
		               floor(exact.high / step + GRID_NOISE) * step};
		bool is_narrow = inner.low > inner.high;
		bool is_near = max_of(inner.low - exact.low, exact.high - inner.high) <= tolerances[c];
		if (table->motion.rig || (is_narrow && step <= table->scale) ||
		    (!is_near && value_shift == 0))
			inner = (Range){round(exact.low / step) * step, round(exact.high / step) * step};
		else if (is_narrow || !is_near)
			return NULL;
		bounds[c] = inner;
	}
	return bounds;
}

/* Fits in one grain, then with ever narrower tangents, which cost keys but shorten each. */
static void try_grain(Packer *packer, const double *tolerances, Grain grain, bool narrows,
                      Candidate *best)
{
	size_t channels = packer->table->motion.channel_count;
	grain.most_tangent_bits = MAGNITUDE_BITS - grain.tangent_shift;
	grain.bounds = find_bounds(packer, tolerances, grain.value_shift);
	for (size_t smallest = SIZE_MAX; grain.bounds;) {
		Candidate next = fit(packer, tolerances, grain);
		Curve curve = next.curve;
		size_t bytes = next.bytes;
		bool is_better = !best->bytes || bytes < best->bytes;
		pool_drop(packer->pool, is_better ? best->curve.fields : curve.fields);
		if (is_better)
			*best = next;
		smallest = bytes < smallest ? bytes : smallest;
		grain.most_tangent_bits = curve.tangent_bits;
		while (grain.most_tangent_bits >= 0 &&
		       key_bytes(&curve, channels, grain.most_tangent_bits) == curve.key_bytes)
			grain.most_tangent_bits--;
		if (!narrows || grain.most_tangent_bits < 0 || bytes > smallest + smallest / 8)
			return;
	}
}

/* In the channel's own units. A rig's are pixels, however little it moves. */
static double tolerance_of(const Packer *packer, size_t c)
{
	const Scope *scope = &packer->scopes[c];
	double tolerance = packer->options->tolerance;
	if (packer->options->has_tolerance || packer->table->motion.rig || scope->range <= scope->noise)
		return tolerance;
	return min_of(tolerance, max_of(RANGE_SHARE * scope->range, scope->noise));
}

static double least_tolerance(const Packer *packer)
{
	double least = packer->options->tolerance;
	for (size_t c = 0; c < packer->table->motion.channel_count; c++)
		least = min_of(least, tolerance_of(packer, c));
	return least;
}

/* No curve is closer than half a unit, and its tangents have only so many bits. */
static double tolerance_in_units(const Packer *packer, double tolerance)
{
	return max_of(0.5, min_of(tolerance * packer->table->scale, ldexp(1, MAGNITUDE_BITS - 5)));
}

static Candidate search(Packer *packer)
{
	const Motion *motion = &packer->table->motion;
	Candidate best = {0};
	size_t values = 0;
	int coarsest = 0;
	for (size_t m = 0; m < motion->move_count; m++)
		values += (motion->moves[m].steps + 1) * motion->channel_count;
	double *tolerances = POOL_NEW(packer->pool, double, motion->channel_count);
	for (size_t c = 0; c < motion->channel_count; c++)
		tolerances[c] = tolerance_in_units(packer, tolerance_of(packer, c));
	double least = tolerance_in_units(packer, least_tolerance(packer));
	while (ldexp(1, coarsest) <= least)
		coarsest++;
	/* A tangent moves its segment by at most 4/27 of itself, so it can be coarser than a value. */
	int usual = coarsest > 0 ? coarsest - 1 : 0;
	for (int value = usual; !best.counts; value--)
		try_grain(packer, tolerances, (Grain){value, coarsest, 0, NULL}, values <= SEARCH_VALUES,
		          &best);
	for (int value = coarsest; values <= SEARCH_VALUES && value >= 0 && value >= coarsest - 2;
	     value--)
		for (int tangent = coarsest; tangent <= coarsest + 2; tangent++)
			if (value != usual || tangent != coarsest)
				try_grain(packer, tolerances, (Grain){value, tangent, 0, NULL}, true, &best);
	return best;
}

static void put_bits(uint8_t *key, size_t *bit, int64_t field, int shift, int width)
{
	for (; width--; ++*bit)
		key[*bit / 8] |= (uint8_t)((field >> (shift + width) & 1) << (7 - *bit % 8));
}

static void pack_keys(Pool *pool, Curve *curve, size_t channels, size_t count)
{
	const int32_t *field = curve->fields;
	int64_t tangent_zero = (int64_t)1 << curve->tangent_bits >> 1 << curve->tangent_shift;
	curve->bytes = pool_alloc(pool, count, curve->key_bytes);
	for (uint8_t *key = curve->bytes; count--; key += curve->key_bytes) {
		size_t bit = 0;
		put_bits(key, &bit, *field++, 0, curve->frame_bits);
		for (size_t c = 0; c < channels; c++) {
			put_bits(key, &bit, (int64_t)*field++ - curve->value_base, curve->value_shift,
			         curve->value_bits);
			put_bits(key, &bit, *field++ + tangent_zero, curve->tangent_shift, curve->tangent_bits);
			put_bits(key, &bit, *field++ + tangent_zero, curve->tangent_shift, curve->tangent_bits);
		}
	}
}

/* Replaces a channel's samples with what its keys play. */
static void decode(Packer *packer, size_t m, size_t c, const int32_t *key)
{
	Table *table = packer->table;
	size_t width = key_width(table->motion.channel_count), column = 1 + KEY_FIELDS * c;
	double *samples = table->motion.moves[m].samples[c], worst = 0;
	for (size_t k = 0; k + 1 < table->moves[m].rows; k++, key += width) {
		const int32_t *next = key + width;
		Cubic cubic = {key[column + KEY_VALUE], next[column + KEY_VALUE], key[column + KEY_OUT],
		               next[column + KEY_IN]};
		size_t first = (size_t)key[0], span = (size_t)next[0] - first;
		for (size_t n = k > 0; n <= span; n++) {
			double value = cubic_value(&cubic, n, span);
			worst = max_of(worst, fabs(value - samples[first + n]));
			range_add(&table->played[c], samples[first + n] = value);
		}
	}
	note_error(packer, m, c, worst / table->scale);
}

/* Sets the scale, and puts the samples in its units. */
static bool choose_units(Packer *packer)
{
	Table *table = packer->table;
	const Motion *motion = &table->motion;
	double tolerance = packer->options->tolerance, least = least_tolerance(packer);
	double largest = 0, most = ldexp(1, MAGNITUDE_BITS - 1);
	size_t widest = 0;
	for (size_t c = 0; c < motion->channel_count; c++) {
		double size = max_of(-packer->exact[c].low, packer->exact[c].high);
		widest = size > largest ? c : widest;
		largest = max_of(largest, size);
	}
	while (table->frac_bits < MAX_FRAC_BITS &&
	       ldexp(least, table->frac_bits) < UNITS_PER_TOLERANCE &&
	       ldexp(largest, table->frac_bits + 1) < most)
		table->frac_bits++;
	table->scale = ldexp(1, table->frac_bits);
	if (largest >= most || tolerance * table->scale < 0.5)
		return diag_error(packer->diag, NOWHERE,
		                  "%s reaches %.6g, which is too large for a curve to hold within %g; "
		                  "use %s, or --encode absolute",
		                  motion->channels[widest].name, largest, tolerance,
		                  largest >= most ? "--scale or --map to bring it down"
		                                  : "a larger --tolerance");
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++)
		for (size_t c = 0; c < motion->channel_count; c++)
			for (size_t n = 0; n <= move->steps; n++)
				move->samples[c][n] *= table->scale;
	return true;
}

/* Plain deltas that keep within the same tolerance. Call it while the samples are still exact. */
static void compare_with_deltas(Packer *packer, size_t curve_bytes)
{
	const Table *table = packer->table;
	const Motion *motion = &table->motion;
	Range deltas = {0};
	size_t steps = 0, anchors = 0;
	int frac_bits = 0;
	double least = least_tolerance(packer);
	while (frac_bits < table->frac_bits && ldexp(least, frac_bits) < 0.5)
		frac_bits++;
	double scale = ldexp(1, frac_bits - table->frac_bits);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count; move++) {
		steps += move->steps;
		anchors += anchor_rows(move->steps);
		for (size_t c = 0; c < motion->channel_count; c++)
			for (size_t n = 0; n < move->steps; n++)
				range_add(&deltas, round(move->samples[c][n + 1] * scale) -
				                       round(move->samples[c][n] * scale));
	}
	const NumberType *type = &number_types[narrowest_type(deltas, true)];
	size_t bytes = (steps * type->bytes + anchors * ANCHOR_BYTES) * motion->channel_count;
	if (bytes < curve_bytes)
		diag_note(packer->diag, NOWHERE,
		          "the curve takes %zu bytes, and equally exact deltas only %zu; allow a larger "
		          "--tolerance, or store the deltas:%s",
		          curve_bytes, bytes,
		          diag_command(packer->diag, "encode|type|tolerance",
		                       pool_printf(packer->pool, "--encode delta --type %s --frac-bits %d",
		                                   type->name, frac_bits)));
}

bool pack_curve(Packer *packer)
{
	Table *table = packer->table;
	const Motion *motion = &table->motion;
	if (!choose_units(packer))
		return false;
	Candidate best = search(packer);
	if (!motion->rig)
		compare_with_deltas(packer, best.bytes);
	table->type = TYPE_UINT8;
	table->curve = best.curve;
	size_t keys = 0;
	for (size_t m = 0; m < motion->move_count; keys += best.counts[m++]) {
		table->moves[m].rows = table->moves[m].stops = best.counts[m];
		for (size_t c = 0; c < motion->channel_count; c++)
			decode(packer, m, c, best.curve.fields + keys * key_width(motion->channel_count));
	}
	pack_keys(packer->pool, &table->curve, motion->channel_count, keys);
	return true;
}
