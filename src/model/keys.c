#include "model/keys.h"

#include "model/rate.h"
#include "model/turn.h"

#include <string.h>

typedef struct ArcCache {
	size_t key; /* 1 + the key whose segment `arc` holds */
	Arc arc;
} ArcCache;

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

bool keys_change(const Keys *keys, int component)
{
	const Series *values = &keys->values[component];
	for (size_t i = 1; i < (values->values ? keys->count : 2) && i < keys->count; i++)
		if (series_at(values, i) != series_at(values, 0))
			return true;
	for (size_t i = 0; keys->segments && component < ARC_AXES && i + 1 < keys->count; i++)
		if (keys->segments[i].out[component] != 0 || keys->segments[i].in[component] != 0)
			return true;
	return false;
}

static void key_value(const Keys *keys, size_t i, double *value)
{
	for (int c = 0; c < keys->components; c++)
		value[c] = series_at(&keys->values[c], i);
}

/* The last key at or before a frame that lies from the first key up to, but not on, the last. */
static size_t find_key(Keys *keys, double frame)
{
	size_t low = 0, high = keys->count - 1;
	if (keys_frame(keys, keys->last_used) <= frame) {
		low = keys->last_used;
		if (low + 2 < high && frame < keys_frame(keys, low + 2))
			high = low + 2;
	}
	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;
		*(keys_frame(keys, middle) <= frame ? &low : &high) = middle;
	}
	return keys->last_used = low;
}

static bool same_value(const Keys *keys, size_t i, size_t j)
{
	for (int c = 0; c < keys->components; c++)
		if (series_at(&keys->values[c], i) != series_at(&keys->values[c], j))
			return false;
	return true;
}

/* After Effects' Auto Bezier: a key's tangent is a sixth of the way from the key before to the key
 * after. At either end a key stands in for the neighbour that it lacks. */
static void auto_tangents(const Keys *keys, size_t i, Segment *segment)
{
	size_t before = i > 0 ? i - 1 : i, after = i + 2 < keys->count ? i + 2 : i + 1;
	for (int c = 0; c < keys->components; c++) {
		const Series *axis = &keys->values[c];
		segment->out[c] = (series_at(axis, i + 1) - series_at(axis, before)) / 6;
		segment->in[c] = (series_at(axis, i) - series_at(axis, after)) / 6;
	}
}

static bool has_tangents(const Segment *segment)
{
	for (int c = 0; c < ARC_AXES; c++)
		if (segment->out[c] != 0 || segment->in[c] != 0)
			return true;
	return false;
}

static const Arc *measured_arc(Pool *pool, Keys *keys, size_t i, const Segment *segment)
{
	if (!keys->arc)
		keys->arc = POOL_NEW(pool, ArcCache, 1);
	Arc *arc = &keys->arc->arc;
	if (keys->arc->key == i + 1)
		return arc;
	key_value(keys, i, arc->points[0]);
	key_value(keys, i + 1, arc->points[3]);
	for (int c = 0; c < ARC_AXES; c++) {
		arc->points[1][c] = arc->points[0][c] + segment->out[c];
		arc->points[2][c] = arc->points[3][c] + segment->in[c];
	}
	arc_measure(arc);
	keys->arc->key = i + 1;
	return arc;
}

static void along_line(const Keys *keys, size_t i, int c, double progress, double *value)
{
	double from = series_at(&keys->values[c], i);
	value[c] = from + (series_at(&keys->values[c], i + 1) - from) * progress;
}

static void along_segment(Pool *pool, Keys *keys, size_t i, const Segment *segment, double share,
                          double *value)
{
	double from[ARC_AXES], to[ARC_AXES];
	if (segment->hold) {
		key_value(keys, i, value);
	} else if (segment->turns) {
		key_value(keys, i, from);
		key_value(keys, i + 1, to);
		turn_between(from, to, share, value);
	} else if (has_tangents(segment)) {
		arc_point(measured_arc(pool, keys, i, segment), ease_progress(segment->ease, share), to);
		memcpy(value, to, (size_t)keys->components * sizeof(double));
	} else {
		double progress = ease_progress(segment->ease, share);
		for (int c = 0; c < keys->components; c++) {
			if (c > 0 && !segment->on_path)
				progress = ease_progress(&segment->ease[c], share);
			along_line(keys, i, c, progress, value);
		}
	}
}

static void keys_value(Pool *pool, Keys *keys, double frame, double *value)
{
	size_t last = keys->count - 1;
	if (!(frame >= keys_frame(keys, 0) && frame < keys_frame(keys, last))) {
		key_value(keys, frame < keys_frame(keys, 0) ? 0 : last, value);
		return;
	}
	size_t i = find_key(keys, frame);
	double start = keys_frame(keys, i), share = (frame - start) / (keys_frame(keys, i + 1) - start);
	const Guess *guess = keys->guess;
	if (share == 0) {
		key_value(keys, i, value);
	} else if (keys->segments) {
		along_segment(pool, keys, i, &keys->segments[i], share, value);
	} else if (guess && (guess->hold || keys_have_gap(keys, i))) {
		Segment segment = {.hold = guess->hold, .on_path = true, .ease[0] = guess->ease};
		if (guess->curved && keys->components <= ARC_AXES && !same_value(keys, i, i + 1))
			auto_tangents(keys, i, &segment);
		along_segment(pool, keys, i, &segment, share, value);
	} else {
		for (int c = 0; c < keys->components; c++)
			along_line(keys, i, c, share, value);
	}
}

Property property_of(Keys *keys)
{
	return (Property){.parts = {keys}, .part_count = 1};
}

void property_value(Pool *pool, const Property *property, double frame, double *value)
{
	for (int part = 0; part < property->part_count; part++)
		keys_value(pool, property->parts[part], frame, value + part);
}

size_t property_keys(const Property *property)
{
	size_t most = 0;
	for (int part = 0; part < property->part_count; part++)
		if (!property->parts[part]->still && property->parts[part]->count > most)
			most = property->parts[part]->count;
	return most;
}

bool property_is_empty(const Property *property)
{
	return property->part_count == 0;
}

bool property_changes(const Property *property, int component)
{
	return property->part_count > 1 ? keys_change(property->parts[component], 0)
	                                : keys_change(property->parts[0], component);
}

void property_extent(const Property *property, double *first, double *last)
{
	for (int part = 0; part < property->part_count; part++) {
		const Keys *keys = property->parts[part];
		if (!keys->still) {
			*first = min_of(*first, keys_frame(keys, 0));
			*last = max_of(*last, keys_frame(keys, keys->count - 1));
		}
	}
}
