/* Runs the steps of reading a table, and makes its tracks. */
#include "read/csv/clock.h"
#include "read/csv/doubts.h"
#include "read/csv/events.h"
#include "read/csv/plan.h"
#include "read/csv/rows.h"
#include "read/text/text.h"

static bool has_gaps(const Series *values, size_t count)
{
	for (size_t i = 0; i < (values->values ? count : 1); i++)
		if (isnan(series_at(values, i)))
			return true;
	return false;
}

/* Whether the columns lack the same rows, as when a tracker loses a point. */
static bool share_gaps(const Series *const *series, int components, size_t count)
{
	for (size_t i = 0; i < count; i++)
		for (int c = 1; c < components; c++)
			if (!isnan(series_at(series[c], i)) != !isnan(series_at(series[0], i)))
				return false;
	return true;
}

static Keys *keys_between_gaps(Pool *pool, const Run *run, const Series *const *series,
                               int components)
{
	Keys *keys = keys_new(pool, components);
	for (size_t i = 0; i < run->count; i++) {
		double value[MAX_COMPONENTS] = {0};
		for (int c = 0; c < components; c++)
			value[c] = series_at(series[c], i);
		if (!isnan(value[0]))
			keys_push(pool, keys, series_at(&run->frames, i), value);
	}
	return keys;
}

static Property make_property(Pool *pool, const Run *run, const Series *const *series,
                              int components, bool may_have_gaps)
{
	bool gaps = false;
	for (int c = 0; may_have_gaps && c < components; c++)
		gaps = gaps || has_gaps(series[c], run->count);
	if (!gaps) {
		Keys *keys = keys_new(pool, components);
		keys->count = run->count;
		keys->frames = run->frames;
		for (int c = 0; c < components; c++)
			keys->values[c] = *series[c];
		return property_of(keys);
	}
	bool together = share_gaps(series, components, run->count);
	Property property = {.part_count = together ? 1 : components, .has_gaps = true};
	for (int part = 0; part < property.part_count; part++) {
		property.parts[part] =
		    keys_between_gaps(pool, run, series + part, together ? components : 1);
		if (!property.parts[part]->count)
			return (Property){0};
	}
	return property;
}

static void add_track(const Planner *planner, const Run *run, const Plan *plan)
{
	Reader *reader = planner->reader;
	Track track = plan->track;
	track.line = run->line;
	track.property = POOL_NEW(reader->pool, Property, 1);
	const Series *series[MAX_COMPONENTS] = {0};
	size_t gap_line = 0;
	int components = 0;
	for (int slot = 0; slot < MAX_COMPONENTS; slot++) {
		if (!plan->values[slot])
			continue;
		const Tally *missing =
		    &planner->columns->items[planner->columns->values[plan->values[slot] - 1]].missing;
		gap_line =
		    missing->count && (!gap_line || missing->line < gap_line) ? missing->line : gap_line;
		track.letters[components] = (char)(plan->has_letters ? "xyzw"[slot] : 0);
		series[components++] = &run->values[plan->values[slot] - 1];
	}
	*track.property = make_property(reader->pool, run, series, components, gap_line > 0);
	if (track.property->has_gaps && gap_line > track.line)
		track.line = gap_line;

	const Path *parent = run->source->root;
	if (run->id)
		parent = path_group(&reader->paths, parent, run->id);
	for (size_t g = 0; g < plan->group_count; g++)
		parent = path_group(&reader->paths, parent, plan->groups[g]);
	track.path = path_unique(&reader->paths, parent, plan->name);
	reader_add_track(reader, run->source, track);
}

static bool read_table(Reader *reader, Pool *scratch)
{
	Head head;
	Columns columns;
	Runs runs = {0};
	Planner planner = {reader, scratch, &head, &columns, NULL, 0};
	if (!head_read(reader, scratch, &head) || !columns_assign(reader, scratch, &head, &columns))
		return false;
	doubts_of_head(reader, &head, &columns);
	if (!rows_read(reader, scratch, &head, &columns, &runs) || !plan_tracks(&planner) ||
	    !reader_has_room(reader, runs.count * planner.plan_count, 0) ||
	    !clock_settle(reader, &columns, &runs))
		return false;
	doubts_of_rows(reader, &columns, &runs);
	if (reader->options->lists)
		runs.items[0]->source->reading = columns_describe(reader->pool, &head, &columns);
	for (size_t r = 0; r < runs.count; r++) {
		events_mark(reader->pool, runs.items[r]);
		for (size_t p = 0; p < planner.plan_count; p++)
			add_track(&planner, runs.items[r], &planner.plans[p]);
	}
	return true;
}

bool csv_recognise(Reader *reader)
{
	return text_head(reader);
}

bool csv_read(Reader *reader)
{
	Pool scratch = {.exhausted = reader->pool->exhausted};
	bool ok = read_table(reader, &scratch);
	pool_release(&scratch);
	return ok;
}
