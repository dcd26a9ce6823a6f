/* Greedy: each segment is as long as it can be. A key need not sit on its sample, so every value
 * near it that some segment can reach is kept open, and the choice is made on the way back. */
#include "pack/fit.h"

#include "base/search.h"

#include <string.h>

enum { MAX_CHOICES = 5, LOOK_PAST_FRAMES = 3 };

typedef struct {
	int32_t values[MAX_CHOICES]; /* nearest to the sample first */
	int count;
} Choices;

typedef struct {
	size_t steps, channels;
	Corridor *corridors;
	double value_step;
	const Range *bounds;
	TangentGrid tangents;
	size_t hardest; /* the channel that failed last, which is tried first */
} Fitter;

static double nearest_value(double sample, double step, Range bounds)
{
	return max_of(bounds.low, min_of(round(sample / step) * step, bounds.high));
}

/* A move's ends are rounded plainly, so that equal ends stay equal and a loop stays closed. */
static Choices choices_at(const Fitter *fitter, size_t channel, size_t frame)
{
	const Corridor *corridor = &fitter->corridors[channel];
	double step = fitter->value_step, sample = corridor->samples[frame],
	       nearest = nearest_value(sample, step, fitter->bounds[channel]);
	Choices choices = {{(int32_t)nearest}, 1};
	Range allowed = corridor_at(corridor, frame);
	for (int i = 1; i < MAX_CHOICES && frame > 0 && frame < fitter->steps; i++) {
		int away = (i + 1) / 2;
		double value = nearest + away * step * ((i % 2 == 1) == (sample > nearest) ? 1 : -1);
		if (value >= allowed.low && value <= allowed.high)
			choices.values[choices.count++] = (int32_t)value;
	}
	return choices;
}

/* The first of the open choices at `first` from which a segment reaches cubic->b; else -1. */
static int reach_back(const Fitter *fitter, size_t channel, size_t first, unsigned open,
                      size_t span, Cubic *cubic)
{
	Choices starts = choices_at(fitter, channel, first);
	for (int i = 0; i < starts.count; i++) {
		cubic->a = starts.values[i];
		if ((open >> i & 1) &&
		    cubic_solve(&fitter->corridors[channel], &fitter->tangents, first, span, cubic))
			return i;
	}
	return -1;
}

/* The choices that can be reached at the segment's end, as bits: all of them, or just the first. */
static unsigned reach(const Fitter *fitter, size_t channel, size_t first, unsigned open,
                      size_t span, bool all)
{
	Choices ends = choices_at(fitter, channel, first + span);
	unsigned reached = 0;
	for (int i = 0; i < ends.count && (all || !reached); i++)
		if (reach_back(fitter, channel, first, open, span, &(Cubic){.b = ends.values[i]}) >= 0)
			reached |= 1U << i;
	return reached;
}

static bool spans(Fitter *fitter, size_t first, const uint8_t *open, size_t span)
{
	for (size_t c = 0; c < fitter->channels; c++)
		if (!cubic_may_fit(&fitter->corridors[c], first, span))
			return false;
	for (size_t i = 0; i < fitter->channels; i++) {
		size_t c = (fitter->hardest + i) % fitter->channels;
		if (!reach(fitter, c, first, open[c], span, false)) {
			fitter->hardest = c;
			return false;
		}
	}
	return true;
}

/* Doubles, then bisects. Noise can spoil one length and not the next, so it also looks ahead. */
static size_t longest_span(Fitter *fitter, size_t first, const uint8_t *open)
{
	size_t left = fitter->steps - first, good = 1, bad = left + 1;
	while (good < left && bad > left) {
		size_t span = 2 * good < left ? 2 * good : left;
		if (spans(fitter, first, open, span))
			good = span;
		else
			bad = span;
	}
	Search cut = {.low = 1, .high = bad - good};
	while (search_next(&cut))
		search_narrow(&cut, spans(fitter, first, open, bad - cut.middle));
	good = bad - cut.low;
	for (size_t span = good + 2; span <= left && span <= good + LOOK_PAST_FRAMES; span++)
		if (spans(fitter, first, open, span))
			good = span;
	return good;
}

static bool is_smooth(const Move *move, size_t c, size_t step)
{
	return step < move->steps && !move_jumps(move, c, step) &&
	       move->samples[c][step] != move->samples[c][step + 1];
}

/* A value that is held between jumps must not drift: sprite 7 is never 6.8. */
static double *find_pins(Pool *pool, const Motion *motion, const Move *move, size_t c,
                         const Fitter *fitter)
{
	bool keeps_zero = motion->channels[c].keeps_zero;
	if (!move->jumps[c] && !keeps_zero)
		return NULL;
	double *pins = pool_resize(pool, NULL, move->steps + 1, sizeof(double));
	for (size_t n = 0; n <= move->steps; n++) {
		double sample = move->samples[c][n];
		bool is_held =
		    move->jumps[c] && !is_smooth(move, c, n) && !(n > 0 && is_smooth(move, c, n - 1));
		pins[n] = is_held || (keeps_zero && sample == 0)
		              ? nearest_value(sample, fitter->value_step, fitter->bounds[c])
		              : (double)NAN;
	}
	return pins;
}

static Fitter start(Pool *pool, const Motion *motion, const Move *move, const double *tolerances,
                    const Grain *grain)
{
	size_t channels = motion->channel_count;
	double step = ldexp(1, grain->tangent_shift),
	       half = grain->most_tangent_bits ? ldexp(step, grain->most_tangent_bits - 1) : 0;
	Fitter fitter = {.steps = move->steps,
	                 .channels = channels,
	                 .corridors = pool_resize(pool, NULL, channels, sizeof(Corridor)),
	                 .value_step = ldexp(1, grain->value_shift),
	                 .bounds = grain->bounds,
	                 .tangents = {step, {-half, max_of(half - step, 0)}}};
	for (size_t c = 0; c < channels; c++) {
		Range range = RANGE_EMPTY;
		for (size_t n = 0; n <= move->steps; n++)
			range_add(&range, move->samples[c][n]);
		range_add(&range, nearest_value(range.low, fitter.value_step, grain->bounds[c]));
		range_add(&range, nearest_value(range.high, fitter.value_step, grain->bounds[c]));
		range = (Range){max_of(range.low, grain->bounds[c].low),
		                min_of(range.high, grain->bounds[c].high)};
		fitter.corridors[c] = (Corridor){move->samples[c], tolerances[c], range,
		                                 find_pins(pool, motion, move, c, &fitter)};
	}
	return fitter;
}

/* Settles the values and tangents of one channel, from the last key to the first. */
static void walk_back(const Fitter *fitter, size_t channel, const uint8_t *open, int32_t *rows,
                      size_t count)
{
	size_t width = key_width(fitter->channels), column = 1 + KEY_FIELDS * channel;
	int32_t *key = rows + (count - 1) * width;
	key[column + KEY_VALUE] = choices_at(fitter, channel, fitter->steps).values[0];
	for (size_t k = count - 1; k--; key -= width) {
		int32_t *before = key - width;
		Cubic cubic = {.b = key[column + KEY_VALUE]};
		reach_back(fitter, channel, (size_t)before[0], open[k * fitter->channels + channel],
		           (size_t)(key[0] - before[0]), &cubic);
		before[column + KEY_VALUE] = cubic.a;
		before[column + KEY_OUT] = cubic.out;
		key[column + KEY_IN] = cubic.in;
	}
}

void fit_move(Pool *pool, const Motion *motion, const Move *move, const double *tolerances,
              const Grain *grain, KeyRows *keys)
{
	Fitter fitter = start(pool, motion, move, tolerances, grain);
	size_t channels = motion->channel_count, width = key_width(channels), first_key = keys->count,
	       count = 0;
	uint8_t *open = NULL; /* for each key and channel */
	for (size_t frame = 0, span = 0;; frame += span) {
		keys->fields = pool_grow(pool, keys->fields, keys->count, width * sizeof(int32_t));
		int32_t *row = memset(keys->fields + keys->count++ * width, 0, width * sizeof(int32_t));
		row[0] = (int32_t)frame;
		open = pool_grow(pool, open, count, channels);
		uint8_t *here = open + count++ * channels;
		for (size_t c = 0; c < channels; c++)
			here[c] =
			    (uint8_t)(frame ? reach(&fitter, c, frame - span, (here - channels)[c], span, true)
			                    : 1);
		if (frame == move->steps)
			break;
		span = longest_span(&fitter, frame, here);
	}
	for (size_t c = 0; c < channels; c++) {
		walk_back(&fitter, c, open, keys->fields + first_key * width, count);
		pool_drop(pool, fitter.corridors[c].pins);
	}
	pool_drop(pool, open);
	pool_drop(pool, fitter.corridors);
}
