/* Runs the steps of reading a table, and gathers its columns into tracks. */
#include "base/slug.h"
#include "base/unicode.h"
#include "read/csv/clock.h"
#include "read/text/text.h"

#include <string.h>

/* The columns that make one track, in every run. */
typedef struct {
	const char **groups; /* the header's names above it, from the top */
	size_t group_count;
	const char *name;
	const Unit *unit;
	size_t values[MAX_COMPONENTS]; /* for x, y, z and w: 1 + a place among the value columns */
	bool has_letters;
} Plan;

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Head *head;
	const Columns *columns;
	Plan *plans;
	size_t plan_count;
} Planner;

static int slot_of(char letter)
{
	return letter == 'w' ? MAX_COMPONENTS - 1 : letter - 'x';
}

static const Column *value_column(const Planner *planner, size_t value)
{
	return &planner->columns->items[planner->columns->values[value]];
}

static const char *axis_key(Pool *scratch, const char *base, char letter)
{
	return pool_printf(scratch, "%c%s", letter, unicode_key(scratch, base));
}

/* x1 is an axis only beside y1, and w only beside z: a box's x, y, w, h is no quaternion. */
static bool is_axis(Pool *scratch, const Map *axes, const Name *name)
{
	if (name->letter == 'w')
		return map_get(axes, NULL, axis_key(scratch, name->base, 'z')) &&
		       !map_get(axes, NULL, axis_key(scratch, name->base, 'h'));
	if (!name->letter_leads)
		return name->letter;
	return map_get(axes, NULL, axis_key(scratch, name->base, name->letter == 'x' ? 'y' : 'x')) &&
	       kind_is_point(name_kind(scratch, name->base, name->unit, true));
}

/* A merged cell above several columns is saved as its name, then empty cells. */
static void update_groups(const Head *head, const Column *column, size_t c, const char **groups)
{
	bool is_clock = column->name.role == ROLE_FRAME || column->name.role == ROLE_TIME,
	     changed = false;
	for (size_t r = 0; r + 1 < head->stack_count; r++) {
		const char *cell = is_clock ? "" : row_cell(&head->stack[r], c);
		if (*cell || changed || is_clock) {
			changed = changed || !groups[r] || strcmp(groups[r], cell) != 0;
			groups[r] = cell;
		}
	}
}

static Plan plan_for(const Planner *planner, const Column *column, const char **groups,
                     bool has_letters)
{
	Plan plan = {.name = has_letters ? column->name.base : column->name.text,
	             .unit = column->name.unit,
	             .has_letters = has_letters};
	for (size_t r = 0; !planner->columns->are_given && r + 1 < planner->head->stack_count; r++)
		if (groups[r] && *groups[r] && groups[r] != column->label)
			POOL_APPEND(planner->scratch, plan.groups, plan.group_count, groups[r]);
	if (has_letters && isdigit(*plan.name) && !str_has_letter(plan.name))
		plan.name = pool_printf(planner->scratch, "Point %s", plan.name);
	if (!*plan.name && plan.group_count)
		plan.name = plan.groups[--plan.group_count];
	if (!*plan.name)
		plan.name = plan.unit && plan.unit->kind == UNIT_PERCENT ? "Scale" : "Position";
	return plan;
}

static const char *plan_key(Pool *scratch, const Plan *plan)
{
	const char *key = unicode_key(scratch, plan->name);
	for (size_t g = 0; g < plan->group_count; g++)
		key = pool_printf(scratch, "%s\n%s", key, plan->groups[g]);
	return key;
}

static bool plan_tracks(Planner *planner)
{
	Pool *scratch = planner->scratch;
	const Columns *columns = planner->columns;
	Map axes = {.pool = scratch}, open_plans = {.pool = scratch};
	const char **groups = POOL_NEW(scratch, const char *, planner->head->stack_count + 1);
	bool names_repeat = false;
	for (size_t v = 0; v < columns->value_count; v++) {
		const Name *name = &value_column(planner, v)->name;
		if (name->letter)
			names_repeat |=
			    (*map_slot(&axes, NULL, axis_key(scratch, name->base, name->letter)))++ > 0;
		else if (name->text[0] && !name->text[1])
			++*map_slot(&axes, NULL, axis_key(scratch, "", (char)tolower(name->text[0])));
	}
	for (size_t c = 0, v = 0; c < columns->count && v < columns->value_count; c++) {
		const Column *column = &columns->items[c];
		update_groups(planner->head, column, c, groups);
		if (c != columns->values[v])
			continue;
		v++;
		if (column->name.role != ROLE_VALUE)
			continue;
		Plan plan = plan_for(planner, column, groups, is_axis(scratch, &axes, &column->name));
		size_t alone = 0, *number = &alone;
		int slot = plan.has_letters ? slot_of(column->name.letter) : 0;
		/* One x and one y are a point, whatever stands above each. */
		if (plan.has_letters)
			number = map_slot(&open_plans, NULL,
			                  names_repeat ? plan_key(scratch, &plan)
			                               : unicode_key(scratch, column->name.base));
		if (!*number || !planner->plans || planner->plans[*number - 1].values[slot]) {
			if (!reader_has_room(planner->reader, planner->plan_count + 1,
			                     planner->head->data[0].line))
				return false;
			POOL_APPEND(scratch, planner->plans, planner->plan_count, plan);
			*number = planner->plan_count;
		}
		planner->plans[*number - 1].values[slot] = v;
	}
	return planner->plan_count || reader_error(planner->reader, planner->head->data[0].line,
	                                           "the table has no column of numbers; check its "
	                                           "separators, or name its columns with --columns");
}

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
	Track track = {.line = run->line, .property = POOL_NEW(reader->pool, Property, 1)};
	const Series *series[MAX_COMPONENTS] = {0};
	size_t gap_line = 0;
	int components = 0;
	for (int slot = 0; slot < MAX_COMPONENTS; slot++) {
		if (!plan->values[slot])
			continue;
		const Tally *missing = &value_column(planner, plan->values[slot] - 1)->missing;
		gap_line =
		    missing->count && (!gap_line || missing->line < gap_line) ? missing->line : gap_line;
		track.letters[components] = (char)(plan->has_letters ? "xyzw"[slot] : 0);
		series[components++] = &run->values[plan->values[slot] - 1];
	}
	*track.property = make_property(reader->pool, run, series, components, gap_line > 0);
	if (track.property->has_gaps && gap_line > track.line)
		track.line = gap_line;
	if (!plan->values[slot_of('w')])
		track.kind = name_kind(planner->scratch, plan->name, plan->unit, plan->has_letters);
	if (plan->unit && plan->unit->kind == UNIT_RADIANS && kind_is_angle(track.kind))
		track.kind = KIND_RADIANS;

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
	if (!head_read(reader, scratch, &head) || !columns_assign(reader, scratch, &head, &columns) ||
	    !rows_read(reader, scratch, &head, &columns, &runs) || !plan_tracks(&planner) ||
	    !reader_has_room(reader, runs.count * planner.plan_count, 0) ||
	    !clock_settle(reader, &columns, &runs))
		return false;
	for (size_t r = 0; r < runs.count; r++)
		for (size_t p = 0; p < planner.plan_count; p++)
			add_track(&planner, runs.items[r], &planner.plans[p]);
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
