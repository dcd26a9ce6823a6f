/* Turns a column of times into a frame rate, and into frames. */
#include "read/csv/runs.h"

#include <float.h>
#include <stdlib.h>

enum { GAP_SAMPLE = 255, MIN_SIGNIFICANT_DIGITS = 3, MAX_LEADING_ZEROS = 6 };

/* Times such as 0, 0.5, 2 were chosen by a person. Only finer decimals can be rounded frames. */
#define COARSE_SECONDS 0.1

/* If the last decimal is worth more of a frame than this, uneven times fit almost any rate. */
#define COARSE_DIGIT_FRAMES 0.25
#define FINE_DIGIT_FRAMES 0.005

/* Times such as 0, 40, 80 are more likely in a smaller unit than seconds. */
#define SLOW_SECONDS 4

/* From 125 down to 10 frames a second. */
#define SHORTEST_VIDEO_FRAME_MS 8
#define LONGEST_VIDEO_FRAME_MS 100

typedef struct {
	const Series *times;
	size_t count;
	double seconds;       /* in one unit of the column */
	double last_digit;    /* the worth of the last decimal written; 0 if nothing is rounded */
	int significant;      /* the most significant digits written */
	double slack_frames;  /* an allowance beyond that rounding */
	const Series *frames; /* the frame of each row; NULL if they are consecutive */
} Clock;

static bool is_whole(double value)
{
	return fabs(value - rint(value)) <= 4 * DBL_EPSILON * fabs(value);
}

/* 2 for 12.5, 0 for 0.5 and -1 for 0.05. */
static int digits_before_point(double time)
{
	int digits = 0;
	while (digits < NUMBER_EXACT_DIGITS && fabs(time) >= number_powers[digits])
		digits++;
	while (digits <= 0 && digits > -MAX_LEADING_ZEROS && fabs(time) * number_powers[1 - digits] < 1)
		digits--;
	return digits;
}

static Clock clock_of(const Run *run, double seconds)
{
	Clock clock = {.times = &run->times, .count = run->count, .seconds = seconds};
	int decimals = 0;
	for (size_t i = 0; i < run->count; i++) {
		double time = series_at(clock.times, i);
		int integer_digits = digits_before_point(time);
		while (decimals < NUMBER_EXACT_DIGITS && !is_whole(time * number_powers[decimals]))
			decimals++;
		while (clock.significant < NUMBER_EXACT_DIGITS &&
		       (clock.significant < integer_digits ||
		        !is_whole(time * number_powers[clock.significant - integer_digits])))
			clock.significant++;
	}
	if (seconds / number_powers[decimals] < COARSE_SECONDS * 0.99)
		clock.last_digit = 1 / number_powers[decimals];
	return clock;
}

/* How far rounding, to decimals or to significant digits, may have moved a time; in seconds. */
static double rounding(const Clock *clock, double time)
{
	double digit = clock->last_digit;
	int decimals = clock->significant - digits_before_point(time);
	if (digit > 0 && clock->significant >= MIN_SIGNIFICANT_DIGITS && decimals > 1)
		digit = max_of(digit, 1 / number_powers[decimals]);
	return digit / 2 * clock->seconds;
}

static double elapsed(const Clock *clock, size_t i)
{
	return (series_at(clock->times, i) - series_at(clock->times, 0)) * clock->seconds;
}

static double frames_to(const Clock *clock, size_t i)
{
	return clock->frames ? series_at(clock->frames, i) - series_at(clock->frames, 0) : (double)i;
}

/* Whether the times are those of the frames at this rate, rounded or cut off. */
static bool fits(const Clock *clock, double fps)
{
	double highest = -INFINITY, lowest = INFINITY;
	bool rounded_from_first = true;
	for (size_t i = 0; i < clock->count && (rounded_from_first || highest < lowest); i++) {
		double time = series_at(clock->times, i),
		       off = elapsed(clock, i) - frames_to(clock, i) / fps;
		double noise =
		    8 * DBL_EPSILON * fabs(time) * clock->seconds + (clock->slack_frames + 1e-9) / fps;
		double allowed = rounding(clock, time);
		rounded_from_first = rounded_from_first && fabs(off) <= allowed + noise;
		allowed = allowed * 0.999 + noise;
		highest = max_of(highest, off - allowed);
		lowest = min_of(lowest, off + allowed);
	}
	return rounded_from_first || highest < lowest;
}

/* The slope of the least-squares line, which rounding at the two ends cannot tilt. */
static double estimate(const Clock *clock)
{
	double mean_frame = 0, mean_time = 0, frames = 0, times = 0;
	for (size_t i = 0; i < clock->count; i++) {
		mean_frame += frames_to(clock, i) / (double)clock->count;
		mean_time += elapsed(clock, i) / (double)clock->count;
	}
	for (size_t i = 0; i < clock->count; i++) {
		double frame = frames_to(clock, i) - mean_frame;
		frames += frame * frame;
		times += frame * (elapsed(clock, i) - mean_time);
	}
	return times > 0 ? frames / times : 0;
}

static bool try_rate(const Clock *clock, double fps, Rate *rate)
{
	return fps >= RATE_MIN_FPS && fits(clock, fps) && rate_from_fps(fps, rate);
}

static bool try_short_decimals(const Clock *clock, double fps, Rate *rate)
{
	for (int decimals = 0; decimals <= 3; decimals++)
		if (try_rate(clock, round(fps * number_powers[decimals]) / number_powers[decimals], rate))
			return true;
	return false;
}

/* Of the rates that fit, the one that a person would choose: 0, 0.033, 0.067 is 30, not 29.85. */
static bool find_plain_rate(const Clock *clock, double fps, Rate *rate)
{
	static const double usual[] = {10, 12, 15, 20, 24, 25, 30, 48, 50, 60, 90, 100, 120, 144, 240};
	static const double ntsc[] = {23.976,      29.97,       59.94,       119.88,
	                              24e3 / 1001, 30e3 / 1001, 60e3 / 1001, 120e3 / 1001};
	double digit_frames = clock->last_digit * clock->seconds * fps, nearest = usual[0];
	Clock exact = *clock;
	exact.last_digit = 0;
	if (try_short_decimals(&exact, fps, rate) ||
	    (digit_frames > FINE_DIGIT_FRAMES && clock->count > 3 && try_rate(&exact, fps, rate)))
		return true;
	for (size_t i = 0; i < COUNT_OF(usual); i++)
		if (fabs(usual[i] - fps) < fabs(nearest - fps))
			nearest = usual[i];
	if (digit_frames < 1 && try_rate(clock, nearest, rate))
		return true;
	for (size_t i = 0; digit_frames < 1 && i < COUNT_OF(ntsc); i++)
		if (try_rate(clock, ntsc[i], rate))
			return true;
	if (digit_frames > COARSE_DIGIT_FRAMES)
		return try_rate(&exact, fps, rate);
	return try_short_decimals(clock, fps, rate) || try_rate(clock, fps, rate);
}

static bool find_rate(Clock *clock, Rate *rate)
{
	double fps = estimate(clock);
	if (!(fps >= RATE_MIN_FPS && fps <= RATE_MAX_FPS))
		return false;
	clock->slack_frames = 0;
	if (find_plain_rate(clock, fps, rate))
		return true;
	/* Times that were kept in a float, or added up step by step. */
	clock->slack_frames = min_of(
	    SNAP_FRAMES + frames_to(clock, clock->count - 1) * (double)FLT_EPSILON, 10 * SNAP_FRAMES);
	return find_plain_rate(clock, fps, rate);
}

/* Numbers the rows by their gaps, in steps of 1 / fps. False if two rows fall on one frame. */
static bool count_steps(Pool *pool, const Clock *clock, double fps, Series *frames)
{
	double frame = 0;
	series_push(pool, frames, 0, 0);
	for (size_t i = 1; i < clock->count; i++) {
		double steps = round((elapsed(clock, i) - elapsed(clock, i - 1)) * fps);
		if (!(steps >= 1))
			return false;
		frame += steps;
		series_push(pool, frames, i, frame);
	}
	return true;
}

/* A recording that has lost a few frames: 0, 0.04, 0.08, 0.16, 0.2. */
static bool find_rate_with_gaps(Pool *pool, Clock *clock, Series *frames, Rate *rate)
{
	double gaps[GAP_SAMPLE];
	size_t count = clock->count - 1 < GAP_SAMPLE ? clock->count - 1 : GAP_SAMPLE;
	for (size_t i = 0; i < count; i++)
		gaps[i] = elapsed(clock, i + 1) - elapsed(clock, i);
	qsort(gaps, count, sizeof *gaps, number_compare);
	double usual_gap = gaps[(count - 1) / 2];
	if (usual_gap > COARSE_SECONDS * 1.01 || !count_steps(pool, clock, 1 / usual_gap, frames))
		return false;
	clock->frames = frames;
	return frames_to(clock, clock->count - 1) < 1.5 * (double)clock->count &&
	       find_rate(clock, rate);
}

/* How far the time rises in a frame or, if the table has no frames, in a row. */
static double mean_gap(const Columns *columns, const Run *run)
{
	Clock clock = {.times = &run->times, .seconds = 1};
	if (columns->frame != NO_COLUMN)
		clock.frames = &run->frames;
	if (run->count < 2)
		return 0;
	return elapsed(&clock, run->count - 1) / frames_to(&clock, run->count - 1);
}

/* A timestamp that rises by 33.37 in each numbered frame is a video's, in milliseconds. One that
 * rises by 30 might be a time lapse's, in seconds. */
static bool is_video_stamp(const Columns *columns, double gap)
{
	return columns->items[columns->time].name.is_stamp && columns->frame != NO_COLUMN &&
	       gap > SHORTEST_VIDEO_FRAME_MS && gap < LONGEST_VIDEO_FRAME_MS &&
	       fabs(gap - round(gap)) > 0.1;
}

/* Gives the time column its unit, if it has none, and returns the seconds in one. */
static double find_unit(Reader *reader, Columns *columns, const Run *run)
{
	enum { SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS };
	static const struct {
		const char *name, *role;
	} units[] = {
	    {"seconds", "time"}, {"milliseconds", "ms"}, {"microseconds", "us"}, {"nanoseconds", "ns"}};
	size_t c = columns->time;
	Name *name = &columns->items[c].name;
	if (name->unit && name->unit->kind == UNIT_TIME)
		return name->unit->seconds;
	double gap = mean_gap(columns, run);
	size_t likely = name->is_stamp && gap >= 1 ? MILLISECONDS : SECONDS;
	while (likely < NANOSECONDS && gap >= SLOW_SECONDS * number_powers[3 * likely])
		likely++;
	/* Only a timestamp is taken at its likely unit. But no table has rows that are weeks apart. */
	size_t taken = name->is_stamp || likely == NANOSECONDS ? likely : SECONDS;
	if (name->has_odd_unit || name->unit || (likely != SECONDS && !is_video_stamp(columns, gap))) {
		size_t suggested = likely == SECONDS ? MILLISECONDS : likely;
		reader_warn(reader, run->line,
		            "'%s' rises by %.4g a row, in no known unit, so it is read as %s\n  for %s, "
		            "add %s\n  for seconds, add %s",
		            column_name(columns, c), gap, units[taken].name, units[suggested].name,
		            column_option(columns, c, units[suggested].role),
		            column_option(columns, c, "time"));
	}
	name->unit = unit_named(units[taken].name);
	return name->unit->seconds;
}

/* To two decimals. */
static double mean_fps(const Clock *clock)
{
	return round(estimate(clock) * 100) / 100;
}

static Rate rate_of_frames(Reader *reader, const Run *run, double seconds)
{
	Clock clock = clock_of(run, seconds);
	Rate rate = {0};
	clock.frames = &run->frames;
	if (run->count > 1 && !find_rate(&clock, &rate) && rate_from_fps(mean_fps(&clock), &rate))
		reader_warn(reader, run->line,
		            "the times do not keep step with the frames, so their average rate, %g fps, is "
		            "used; give the true rate with --source-fps",
		            rate_fps(rate));
	return rate;
}

static Rate rate_of_times(Reader *reader, const Run *run, double seconds, bool *by_rows)
{
	Clock clock = clock_of(run, seconds);
	Series frames = {0};
	Rate rate = {0};
	if (run->count < 2)
		return reader->options->table_rate;
	*by_rows = find_rate(&clock, &rate);
	if (*by_rows)
		return rate;
	if (find_rate_with_gaps(reader->pool, &clock, &frames, &rate)) {
		size_t lost = (size_t)frames_to(&clock, run->count - 1) + 1 - run->count;
		reader_warn(reader, run->line,
		            "the times are %g fps with %zu frame%s missing, filled in from the rows on "
		            "either side; confirm the rate with --source-fps",
		            rate_fps(rate), lost, plural(lost));
		return rate;
	}
	if (reader->options->table_rate.num)
		return reader->options->table_rate;
	reader_warn(reader, run->line,
	            "the times are uneven and give no frame rate, so they are sampled at %u fps; "
	            "choose a rate with --fps",
	            RATE_DEFAULT.num);
	return RATE_DEFAULT;
}

static double first_frame(const Clock *clock, double fps, bool on_grid)
{
	double start = series_at(clock->times, 0), first = start * clock->seconds * fps;
	double slack = (on_grid ? 2 * rounding(clock, start) * fps : 0) + SNAP_FRAMES;
	return fabs(first - round(first)) <= slack ? round(first) : first;
}

/* Files are joined by their times, however each numbers its frames. */
static void align_frames(Run *run, double seconds, double fps)
{
	Clock clock = clock_of(run, seconds);
	double shift = first_frame(&clock, fps, true) - series_at(&run->frames, 0);
	run->frames.first += shift;
	for (size_t i = 0; run->frames.values && i < run->count; i++)
		run->frames.values[i] += shift;
}

/* Times on the rate's grid become whole steps from the first; any others stay as they are. */
static void times_to_frames(Pool *pool, Run *run, double seconds, double fps)
{
	Clock clock = clock_of(run, seconds);
	Series steps = {0};
	clock.slack_frames = 10 * SNAP_FRAMES;
	bool on_grid = fits(&clock, fps);
	if (!on_grid && count_steps(pool, &clock, fps, &steps)) {
		clock.frames = &steps;
		on_grid = fits(&clock, fps);
	}
	double first = first_frame(&clock, fps, on_grid);
	for (size_t i = 0; i < run->count; i++)
		series_push(pool, &run->frames, i,
		            first + (on_grid ? frames_to(&clock, i) : elapsed(&clock, i) * fps));
	pool_drop(pool, steps.values);
}

/* A short move keeps the longest one's rate if that fits, since few rows fit many rates. */
static Rate own_rate(const Run *run, double seconds, Rate usual)
{
	Clock clock = clock_of(run, seconds);
	Rate own = usual;
	clock.frames = &run->frames;
	clock.slack_frames = 10 * SNAP_FRAMES;
	if (run->count < 2 || fits(&clock, rate_fps(usual)) ||
	    fabs(estimate(&clock) / rate_fps(usual) - 1) < 0.02)
		return usual;
	if (!find_rate(&clock, &own))
		rate_from_fps(mean_fps(&clock), &own);
	return own;
}

/* Whether key i falls between two samples, and off the line between the keys on either side. */
static bool is_lost(const Run *run, size_t value_count, size_t i)
{
	const double *frames = run->frames.values, step = frames[i] - frames[0];
	if (fabs(step - round(step)) <= SNAP_FRAMES)
		return false;
	if (i + 1 == run->count)
		return true;
	double fraction = (frames[i] - frames[i - 1]) / (frames[i + 1] - frames[i - 1]);
	for (const Series *values = run->values; values < run->values + value_count; values++) {
		double from = series_at(values, i - 1), change = series_at(values, i + 1) - from;
		if (fabs(from + fraction * change - series_at(values, i)) > 1e-6 * fabs(change) ||
		    (isnan(change) && !isnan(series_at(values, i))))
			return true;
	}
	return false;
}

/* A move whose keys are closer than the frames of the longest one may lose some of them. */
static bool report_close_keys(Reader *reader, const Run *run, size_t value_count, double fps)
{
	double least = 1;
	bool loses = false;
	for (size_t i = 1; run->frames.values && i < run->count; i++) {
		least = min_of(least, run->frames.values[i] - run->frames.values[i - 1]);
		loses = loses || is_lost(run, value_count, i);
	}
	if (least > 0.9 || !loses)
		return false;
	reader_differs(
	    reader, run->line,
	    "'%s' has keys only %.3g s apart, and the longest move's %g fps would skip some; "
	    "add --fps %.4g",
	    excerpt(reader->pool, run->id ? run->id : run->source->name), least / fps, fps,
	    ceil(frame_snap(fps / least)));
	return true;
}

bool clock_settle(Reader *reader, Columns *columns, const Runs *runs)
{
	const Run *longest = runs->items[0];
	Rate rate = reader->options->source_rate;
	bool has_frames = columns->frame != NO_COLUMN, by_rows = false;
	bool is_found = !rate.num, is_settled = reader->options->table_rate.num;
	if (columns->time == NO_COLUMN || (has_frames && rate.num && !reader->options->join))
		return true;
	for (size_t r = 0; r < runs->count; r++)
		if (runs->items[r]->count > longest->count)
			longest = runs->items[r];
	double seconds = find_unit(reader, columns, longest);
	if (!rate.num)
		rate = has_frames ? rate_of_frames(reader, longest, seconds)
		                  : rate_of_times(reader, longest, seconds, &by_rows);
	for (size_t r = 0; r < runs->count; r++) {
		Run *run = runs->items[r];
		bool may_differ = is_found && has_frames && rate.num && run != longest && !run->id;
		run->source->rate = may_differ ? own_rate(run, seconds, rate) : rate;
		run->source->rate_by_rows = by_rows;
		if (!has_frames)
			times_to_frames(reader->pool, run, seconds, rate_fps(source_rate(run->source)));
		else if (reader->options->join)
			align_frames(run, seconds, rate_fps(source_rate(run->source)));
		if (!isfinite(series_at(&run->frames, run->count - 1) - series_at(&run->frames, 0)))
			return reader_error(reader, run->line,
			                    "the times are too large to count in frames; check their column");
		if (by_rows && !is_settled)
			is_settled = report_close_keys(reader, run, columns->value_count, rate_fps(rate));
		pool_drop(reader->pool, run->times.values);
	}
	return true;
}
