#include "model/keys.h"

#include "base/search.h"
#include "base/trig.h"
#include "model/rate.h"
#include "model/turn.h"

#include <string.h>

/* An expression that looks a little ahead or back goes to and fro between two segments. */
enum { CACHED_ARCS = 2 };

typedef struct ArcCache {
	size_t key; /* 1 + the key whose segment `arc` holds */
	Arc arc;
} ArcCache;

/* Several segments of a path under one ease. */
typedef struct Route {
	size_t first, last;
	double lengths[]; /* from key `first` to each key */
} Route;

Keys *keys_new(Pool *pool, int components)
{
	Keys *keys = pool_alloc(pool, 1, sizeof(Keys) + (size_t)components * sizeof(Series));
	keys->components = components;
	return keys;
}

Keys *keys_still(Pool *pool, int components, const double *value)
{
	Keys *keys = keys_new(pool, components);
	keys_push(pool, keys, 0, value);
	keys->still = true;
	return keys;
}

Keys *keys_copy(Pool *pool, const Keys *keys)
{
	return memcpy(keys_new(pool, keys->components), keys,
	              sizeof(Keys) + (size_t)keys->components * sizeof(Series));
}

/* Whether key i and the next are over a frame apart, so that something has to fill the gap. */
static bool keys_have_gap(const Keys *keys, size_t i)
{
	return keys_frame(keys, i + 1) - keys_frame(keys, i) > 1 + SNAP_FRAMES;
}

bool keys_are_sparse(const Keys *keys)
{
	size_t gaps = 0;
	for (size_t i = 0; keys->frames.values && i + 1 < keys->count; i++)
		gaps += keys_have_gap(keys, i);
	return gaps && 2 * gaps >= keys->count - 1;
}

bool keys_change(const Keys *keys, int c)
{
	const Series *values = &keys->values[c];
	if (keys->is_flat && c == 2)
		return false;
	for (size_t i = 1; i < (values->values ? keys->count : 2) && i < keys->count; i++)
		if (series_at(values, i) != series_at(values, 0))
			return true;
	for (const Segment *s = keys->segments; s && s < keys->segments + keys->count - 1; s++)
		if ((c < ARC_AXES && (s->out[c] != 0 || s->in[c] != 0)) ||
		    (s->ease && !s->one_ease && (s->ease[c].bulge1 != 0 || s->ease[c].bulge2 != 0)))
			return true;
	return false;
}

/* For each frame, on the way to key i; 0 outside the keys. */
static double speed_to(const Keys *keys, int component, size_t i)
{
	if (i == 0 || i == keys->count || keys_frame(keys, i) == keys_frame(keys, i - 1))
		return 0;
	return (keys_at(keys, i, component) - keys_at(keys, i - 1, component)) /
	       (keys_frame(keys, i) - keys_frame(keys, i - 1));
}

/* A true spin, such as 0, 300, 600, is fast in the same direction on one side. A fast one that
 * wraps, such as 30, 150, -90, keeps its speed by the short way. */
bool keys_wrap_at(const Keys *keys, int component, size_t i, double turn)
{
	double step = keys_at(keys, i, component) - keys_at(keys, i - 1, component);
	if (fabs(step) <= turn / 2 || fabs(step) > turn || keys_have_gap(keys, i - 1))
		return false;
	double before = speed_to(keys, component, i - 1), after = speed_to(keys, component, i + 1);
	if (max_of(before / step, after / step) > 1.0 / 3)
		return false;
	double short_way = step - copysign(turn, step);
	double speed = speed_to(keys, component, i) * short_way / step;
	return fabs(short_way) <= turn / 4 ||
	       min_of(fabs(before - speed), fabs(after - speed)) < turn / 24;
}

size_t keys_first_wrap(const Keys *keys, int component, double turn)
{
	size_t first = 0;
	for (size_t i = 0; i < keys->count; i++) {
		if (fabs(keys_at(keys, i, component)) > turn * 1.0001)
			return 0;
		if (i > 0 && !first && keys_wrap_at(keys, component, i, turn))
			first = i;
	}
	return first;
}

static bool wraps_at(const Keys *keys, int component, size_t i)
{
	return (keys->wraps >> component & 1) && keys_wrap_at(keys, component, i, keys->turn);
}

void keys_unwrap(Pool *pool, Keys *keys, int component, double turn)
{
	Series *values = &keys->values[component], unwrapped = {0};
	double angle = series_at(values, 0);
	for (size_t i = 0; i < keys->count; i++) {
		angle = nearest_turn(series_at(values, i), angle, turn);
		series_push(pool, &unwrapped, i, angle);
	}
	*values = unwrapped;
}

static void key_value(const Keys *keys, size_t i, double *value)
{
	for (int c = 0; c < keys->components; c++)
		value[c] = series_at(&keys->values[c], i);
}

size_t keys_latest(Cursor *cursor, double frame)
{
	const Keys *keys = cursor->keys;
	Search next = {.low = 1, .high = keys->count};
	if (keys_frame(keys, cursor->key) <= frame) {
		next.low = cursor->key + 1;
		if (next.low + 1 < next.high && frame < keys_frame(keys, next.low + 1))
			next.high = next.low + 1;
	}
	while (search_next(&next))
		search_narrow(&next, keys_frame(keys, next.middle) > frame);
	cursor->key = next.low - 1;
	return cursor->key;
}

static bool same_value(const Keys *keys, size_t i, size_t j)
{
	for (int c = 0; c < keys->components; c++)
		if (series_at(&keys->values[c], i) != series_at(&keys->values[c], j))
			return false;
	return true;
}

/* A key's tangent is a sixth of the way from the key before to the key after. At either end a key
 * stands in for the neighbour that it lacks. */
static double auto_tangent(const Keys *keys, size_t i, int component)
{
	size_t before = i > 0 ? i - 1 : i, after = i + 1 < keys->count ? i + 1 : i;
	const Series *axis = &keys->values[component];
	return (series_at(axis, after) - series_at(axis, before)) / 6;
}

void keys_auto_out(const Keys *keys, size_t i, Segment *segment)
{
	for (int c = 0; c < keys->components && !same_value(keys, i, i + 1); c++)
		segment->out[c] = auto_tangent(keys, i, c);
}

void keys_auto_in(const Keys *keys, size_t i, Segment *segment)
{
	for (int c = 0; c < keys->components && !same_value(keys, i, i + 1); c++)
		segment->in[c] = -auto_tangent(keys, i + 1, c);
}

static bool has_tangents(const Segment *segment)
{
	for (int c = 0; c < ARC_AXES; c++)
		if (segment->out[c] != 0 || segment->in[c] != 0)
			return true;
	return false;
}

static void measure_arc(const Keys *keys, size_t i, const Segment *segment, Arc *arc)
{
	memset(arc->points, 0, sizeof arc->points);
	key_value(keys, i, arc->points[0]);
	key_value(keys, i + 1, arc->points[3]);
	for (int c = 0; c < ARC_AXES; c++) {
		arc->points[1][c] = arc->points[0][c] + segment->out[c];
		arc->points[2][c] = arc->points[3][c] + segment->in[c];
	}
	for (int p = 0; keys->aspect > 0 && p < 4; p++)
		arc->points[p][0] *= keys->aspect;
	arc_measure(arc);
}

static const Arc *cached_arc(Cursor *cursor, size_t i, const Segment *segment)
{
	if (!cursor->arcs)
		cursor->arcs = POOL_NEW(cursor->pool, ArcCache, CACHED_ARCS);
	ArcCache *cache = &cursor->arcs[i % CACHED_ARCS];
	if (cache->key != i + 1) {
		measure_arc(cursor->keys, i, segment, &cache->arc);
		cache->key = i + 1;
		cursor->arcs_measured++;
	}
	return &cache->arc;
}

double keys_path_length(const Keys *keys, size_t i)
{
	Arc arc;
	measure_arc(keys, i, &keys->segments[i], &arc);
	return arc.lengths[arc.pieces];
}

void keys_join_path(Pool *pool, Keys *keys, size_t first, size_t last)
{
	Route *route = pool_alloc(pool, 1, sizeof(Route) + (last - first + 1) * sizeof(double));
	*route = (Route){first, last};
	for (size_t i = first; i < last; i++) {
		route->lengths[i - first + 1] = route->lengths[i - first] + keys_path_length(keys, i);
		keys->segments[i].route = route;
	}
}

/* The value at a share of the time from key i to the next. */
static void along_segment(Cursor *cursor, size_t i, const Segment *segment, double share,
                          double *value)
{
	const Keys *keys = cursor->keys;
	static const Ease linear[MAX_COMPONENTS];
	const Ease *ease = segment->ease ? segment->ease : linear;
	double from[MAX_COMPONENTS] = {0}, to[MAX_COMPONENTS] = {0};
	key_value(keys, i, from);
	key_value(keys, i + 1, to);
	if (segment->one_ease) {
		share = ease_value(ease, 0, 1, share);
		ease = linear;
	}
	if (segment->hold || share == 0) {
		key_value(keys, segment->leaps && share > 0 ? i + 1 : i, value);
	} else if (segment->turns) {
		turn_between(from, to, share, value);
	} else if (has_tangents(segment)) {
		arc_point(cached_arc(cursor, i, segment), share, to);
		to[0] /= keys->aspect > 0 ? keys->aspect : 1;
		memcpy(value, to, (size_t)keys->components * sizeof(double));
	} else {
		for (int c = 0; c < keys->components; c++)
			value[c] = ease_value(&ease[c], from[c], to[c], share);
	}
}

static double share_between(const Keys *keys, size_t first, size_t last, double frame)
{
	return (frame - keys_frame(keys, first)) / (keys_frame(keys, last) - keys_frame(keys, first));
}

static void along_route(Cursor *cursor, const Route *route, double frame, double *value)
{
	const Keys *keys = cursor->keys;
	const double *lengths = route->lengths;
	const Ease *ease = keys->segments[route->first].ease;
	size_t count = route->last - route->first;
	double covered = ease_value(ease ? ease : &(Ease){0}, 0, lengths[count],
	                            share_between(keys, route->first, route->last, frame));
	Search next = {.low = 1, .high = count};
	while (search_next(&next))
		search_narrow(&next, lengths[next.middle] > covered);
	size_t n = next.low - 1;
	Segment segment = keys->segments[route->first + n];
	double length = lengths[n + 1] - lengths[n];
	segment.ease = NULL;
	along_segment(cursor, route->first + n, &segment,
	              length > 0 ? (covered - lengths[n]) / length : 0, value);
}

static void value_with_depth(Cursor *cursor, double frame, double *value)
{
	const Keys *keys = cursor->keys;
	const Guess *guess = cursor->guess;
	size_t last = keys->count - 1;
	if (!(frame >= keys_frame(keys, 0) && frame < keys_frame(keys, last))) {
		key_value(keys, frame < keys_frame(keys, 0) ? 0 : last, value);
		return;
	}
	size_t i = keys_latest(cursor, frame);
	Segment segment = keys->segments ? keys->segments[i] : (Segment){0};
	if (!keys->segments && guess && (guess->hold || keys_have_gap(keys, i))) {
		segment = (Segment){.hold = guess->hold, .one_ease = true, .ease = &guess->ease};
		if (guess->curved && keys->components <= ARC_AXES) {
			keys_auto_out(keys, i, &segment);
			keys_auto_in(keys, i, &segment);
		}
	}
	if (segment.route)
		along_route(cursor, segment.route, frame, value);
	else
		along_segment(cursor, i, &segment, share_between(keys, i, i + 1, frame), value);
	for (int c = 0; keys->wraps >> c && !segment.hold; c++)
		if (wraps_at(keys, c, i + 1))
			value[c] -= keys->turn * (value[c] - keys_at(keys, i, c)) /
			            fabs(keys_at(keys, i + 1, c) - keys_at(keys, i, c));
	for (int c = 0; keys->held >> c; c++)
		if (keys->held >> c & 1)
			value[c] = series_at(&keys->values[c], i);
}

void keys_value(Cursor *cursor, double frame, double *value)
{
	value_with_depth(cursor, frame, value);
	if (cursor->keys->is_flat)
		value[2] = 0;
}

/* Whether the value arrives at key i by a jump, if it differs from the key before. */
static bool arrives_at_once(const Keys *keys, const Guess *guess, size_t i)
{
	return keys->segments
	           ? keys->segments[i - 1].hold || keys_frame(keys, i) == keys_frame(keys, i - 1)
	           : guess && guess->hold;
}

bool keys_may_jump(const Keys *keys, const Guess *guess)
{
	for (size_t i = 1; i < keys->count && (i == 1 || keys->segments); i++)
		if (keys->held || keys->wraps || arrives_at_once(keys, guess, i))
			return true;
	return false;
}

static bool jumps_at_key(const Cursor *cursor, int component, size_t i)
{
	const Keys *keys = cursor->keys;
	return ((keys->held >> component & 1) || arrives_at_once(keys, cursor->guess, i) ||
	        wraps_at(keys, component, i)) &&
	       keys_at(keys, i, component) != keys_at(keys, i - 1, component);
}

static void count_jumps(Cursor *cursor)
{
	const Keys *keys = cursor->keys;
	cursor->has_counted_jumps = true;
	if (!keys_may_jump(keys, cursor->guess))
		return;
	cursor->jumps_so_far = pool_resize(cursor->pool, NULL, keys->count, sizeof(size_t));
	cursor->jumps_so_far[0] = 0;
	for (size_t i = 1; i < keys->count; i++) {
		bool jumps = false;
		for (int c = 0; c < keys->components; c++)
			jumps = jumps || (cursor_counts(cursor, c) && jumps_at_key(cursor, c, i));
		cursor->jumps_so_far[i] = cursor->jumps_so_far[i - 1] + jumps;
	}
}

size_t keys_jumps_so_far(Cursor *cursor, double frame)
{
	if (!cursor->has_counted_jumps)
		count_jumps(cursor);
	if (!cursor->jumps_so_far)
		return 0;
	const Keys *keys = cursor->keys;
	size_t i = keys_latest(cursor, frame);
	bool has_leapt = keys->segments && keys->segments[i].leaps && frame > keys_frame(keys, i);
	return cursor->jumps_so_far[has_leapt ? i + 1 : i];
}
