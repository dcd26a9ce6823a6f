#include "model/repeat.h"

#include "model/rate.h"

/* The speed at which `continue` goes on is measured over a few spans this long. */
#define SPEED_FRAMES 0.001

/* Far past any table, and small enough that a count of jumps cannot overflow. */
#define MOST_LAPS 1e9

const char *const lap_names[LAPS] = {"cycle", "pingpong", "offset", "continue"};

/* The frames that are repeated, and the values at their ends. */
typedef struct {
	double start, end;
	double first[MAX_COMPONENTS], last[MAX_COMPONENTS];
} Stretch;

/* False if the keys give nothing to repeat. */
static bool find_stretch(Cursor *cursor, const Repeat *repeat, Stretch *stretch)
{
	const Keys *keys = cursor->keys;
	if (repeat->side == REPEAT_NEVER)
		return false;
	size_t all = keys->count - 1;
	size_t count = repeat->segments && repeat->segments < all ? repeat->segments : all;
	size_t first = repeat->side == REPEAT_AFTER ? all - count : 0;
	stretch->start = keys_frame(keys, first);
	stretch->end = keys_frame(keys, first + count);
	for (int c = 0; c < keys->components; c++) {
		stretch->first[c] = keys_at(keys, first, c);
		stretch->last[c] = keys_at(keys, first + count, c);
	}
	if (repeat->frames > 0) {
		if (repeat->side == REPEAT_AFTER) {
			stretch->start = frame_snap(stretch->end - repeat->frames);
			keys_value(cursor, stretch->start, stretch->first);
		} else {
			stretch->end = frame_snap(stretch->start + repeat->frames);
			keys_value(cursor, stretch->end, stretch->last);
		}
	}
	return stretch->end > stretch->start;
}

static bool runs_back(const Repeat *repeat, double lap)
{
	return repeat->lap == LAP_PINGPONG && floor(lap / 2) != lap / 2;
}

/* Gives the lap that a frame lies in, which is 0 among the keys, and moves the frame onto them. */
static double fold(const Repeat *repeat, const Stretch *stretch, double *frame)
{
	double past = *frame - stretch->start, length = stretch->end - stretch->start;
	if (repeat->side == REPEAT_AFTER ? past <= length : past >= 0)
		return 0;
	double lap = floor((past + SNAP_FRAMES) / length), into = max_of(0, past - lap * length);
	*frame = frame_snap(stretch->start + (runs_back(repeat, lap) ? length - into : into));
	return lap;
}

/* Three values just inside the end give its speed, even where the end itself is a jump. */
static void continue_past(Cursor *cursor, double end, const double *at_end, double frame,
                          double *value)
{
	static const double weights[] = {2.5, -4, 1.5};
	double inward = copysign(SPEED_FRAMES, end - frame);
	keys_value(cursor, frame, value);
	for (int i = 0; i < 3; i++) {
		double near[MAX_COMPONENTS];
		keys_value(cursor, end + (i + 1) * inward, near);
		for (int c = 0; c < cursor->keys->components; c++)
			value[c] += weights[i] * (near[c] - at_end[c]) * fabs(frame - end) / SPEED_FRAMES;
	}
}

void repeat_value(Cursor *cursor, const Repeat *repeat, double frame, double *value)
{
	Stretch stretch;
	double folded = frame;
	double lap = find_stretch(cursor, repeat, &stretch) ? fold(repeat, &stretch, &folded) : 0;
	if (lap > 0 && repeat->lap == LAP_CONTINUE)
		continue_past(cursor, stretch.end, stretch.last, frame, value);
	else if (lap < 0 && repeat->lap == LAP_CONTINUE)
		continue_past(cursor, stretch.start, stretch.first, frame, value);
	else
		keys_value(cursor, folded, value);
	for (int c = 0; lap != 0 && repeat->lap == LAP_OFFSET && c < cursor->keys->components; c++)
		value[c] += lap * (stretch.last[c] - stretch.first[c]);
}

double repeat_frame(Cursor *cursor, const Repeat *repeat, double frame)
{
	Stretch stretch;
	if (find_stretch(cursor, repeat, &stretch))
		fold(repeat, &stretch, &frame);
	return frame;
}

bool repeat_may_jump(const Cursor *cursor, const Repeat *repeat)
{
	return keys_may_jump(cursor->keys, cursor->guess) ||
	       (repeat->side != REPEAT_NEVER && repeat->lap == LAP_CYCLE);
}

int64_t repeat_jumps_so_far(Cursor *cursor, const Repeat *repeat, double frame)
{
	Stretch stretch = {0};
	if (!find_stretch(cursor, repeat, &stretch) || repeat->lap == LAP_CONTINUE)
		return (int64_t)keys_jumps_so_far(cursor, frame);
	double lap = fold(repeat, &stretch, &frame);
	int64_t at_start = (int64_t)keys_jumps_so_far(cursor, stretch.start);
	int64_t at_end = (int64_t)keys_jumps_so_far(cursor, stretch.end);
	int64_t at_frame = (int64_t)keys_jumps_so_far(cursor, frame);
	bool restarts = false;
	for (int c = 0; repeat->lap == LAP_CYCLE && c < cursor->keys->components; c++)
		restarts = restarts || (cursor_counts(cursor, c) && stretch.first[c] != stretch.last[c]);
	int64_t laps = fabs(lap) < MOST_LAPS ? (int64_t)lap : 0;
	return laps * (at_end - at_start + restarts) +
	       (runs_back(repeat, lap) ? at_start + at_end - at_frame : at_frame);
}
