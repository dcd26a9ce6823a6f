/* Gathers the columns of values into tracks: hand_x and hand_y make the point "hand". */
#include "read/csv/runs.h"

#include "base/slug.h"
#include "base/unicode.h"

#include <string.h>

/* Spelling out the option for each of more tracks than this would slow a very wide table. */
enum { MAX_DOUBTED_TRACKS = 100 };

/* The columns that make one track, in every run. */
typedef struct {
	const char **groups; /* the header's names above it, from the top */
	size_t group_count;
	const char *name;
	const Unit *unit;
	size_t values[MAX_COMPONENTS]; /* for x, y, z and w: 1 + a place among the value columns */
	bool has_letters;
	Track track; /* its kind, and any doubts about that */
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

/* The place in the table of the column that fills a slot, which must be filled. */
static size_t column_in_slot(const Planner *planner, const Plan *plan, int slot)
{
	return planner->columns->values[plan->values[slot] - 1];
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
	       kind_is_point(kind_outright(scratch, name->base, name->unit, true));
}

/* A merged cell above several columns is saved as its name, then empty cells. */
static void update_groups(const Head *head, const Column *column, size_t c, const char **groups)
{
	bool is_clock = role_is_clock(column->name.role), changed = false;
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

/* Counts the columns of each axis of each name, and says whether any has more than one. A lone
 * letter counts too, for the h of "x,y,w,h". */
static bool count_axes(const Planner *planner, Map *axes)
{
	bool repeats = false;
	for (size_t v = 0; v < planner->columns->value_count; v++) {
		const Name *name = &value_column(planner, v)->name;
		if (name->letter) {
			size_t *count = map_slot(axes, NULL, axis_key(axes->pool, name->base, name->letter));
			*count += 1;
			repeats |= *count > 1;
		} else if (strlen(name->text) == 1) {
			*map_slot(axes, NULL, axis_key(axes->pool, "", (char)tolower(name->text[0]))) += 1;
		}
	}
	return repeats;
}

static bool gather_columns(Planner *planner)
{
	Pool *scratch = planner->scratch;
	const Columns *columns = planner->columns;
	Map axes = {.pool = scratch};
	Map latest = {.pool = scratch}; /* a name, to 1 + the place of its latest plan */
	const char **groups = POOL_NEW(scratch, const char *, planner->head->stack_count + 1);
	bool names_repeat = count_axes(planner, &axes);
	for (size_t c = 0, v = 0; v < columns->value_count; c++) {
		const Column *column = &columns->items[c];
		update_groups(planner->head, column, c, groups);
		if (c != columns->values[v])
			continue;
		v++;
		if (column->name.role != ROLE_VALUE)
			continue;
		Plan plan = plan_for(planner, column, groups, is_axis(scratch, &axes, &column->name));
		int slot = plan.has_letters ? slot_of(column->name.letter) : 0;
		if (plan.has_letters) {
			/* One x and one y are a point, whatever stands above each. */
			const char *key =
			    names_repeat ? plan_key(scratch, &plan) : unicode_key(scratch, column->name.base);
			size_t *number = map_slot(&latest, NULL, key);
			if (*number && planner->plans && !planner->plans[*number - 1].values[slot]) {
				planner->plans[*number - 1].values[slot] = v;
				continue;
			}
			*number = planner->plan_count + 1;
		}
		if (!reader_has_room(planner->reader, planner->plan_count + 1, planner->head->data[0].line))
			return false;
		plan.values[slot] = v;
		POOL_APPEND(scratch, planner->plans, planner->plan_count, plan);
	}
	return true;
}

/* The option that gives each of the plan's columns a role; for NULL, its own name, to
 * confirm it. */
static const char *option_for(const Planner *planner, const Plan *plan, const char *role)
{
	Buffer pairs = {.pool = planner->scratch};
	for (int slot = 0; slot < MAX_COMPONENTS; slot++) {
		if (!plan->values[slot])
			continue;
		size_t c = column_in_slot(planner, plan, slot);
		const char *own = str_slug(pairs.pool, planner->columns->items[c].name.text);
		column_add_pair(&pairs, planner->columns, c, role ? role : own);
	}
	return pairs_option(&pairs);
}

static const Column *first_column(const Planner *planner, const Plan *plan)
{
	int slot = 0;
	while (slot + 1 < MAX_COMPONENTS && !plan->values[slot])
		slot++;
	return value_column(planner, plan->values[slot] - 1);
}

static void choose_kind(const Planner *planner, Plan *plan)
{
	const Name *name = &first_column(planner, plan)->name;
	Track *track = &plan->track;
	bool in_radians = plan->unit && plan->unit->kind == UNIT_RADIANS;
	if (name->kind == SAYS_ANGLE)
		track->kind = plan->has_letters ? KIND_ANGLE : KIND_ROTATION;
	else if (name->kind == KIND_BY_NAME && !plan->values[slot_of('w')])
		track->kind = kind_outright(planner->scratch, plan->name, plan->unit, plan->has_letters);
	track->is_planar = track->kind == KIND_POINT;
	if (track->kind == KIND_POINT || track->kind == KIND_SCALE)
		track->kind = kind_of_pair(planner->scratch, plan->name, plan->unit, track->kind);
	if (in_radians && kind_is_angle(track->kind))
		track->kind = KIND_RADIANS;
	track->in_radians = in_radians;
}

/* "px" before "py", or a lone "vx", "ax" or "dx", may be an axis. "qx" is of a quaternion, which no
 * edit touches. Gives the option that makes axes of the columns from c on, or NULL. */
static const char *option_for_axes(const Planner *planner, size_t c, const char *name)
{
	const Columns *columns = planner->columns;
	Buffer pairs = {.pool = planner->scratch};
	size_t axes = 0;
	if (strlen(name) != 2)
		return NULL;
	for (; axes < 3 && c + axes < columns->count; axes++) {
		char letter = "xyz"[axes];
		if (!str_same(columns->items[c + axes].name.text,
		              pool_printf(pairs.pool, "%c%c", *name, letter)))
			break;
		column_add_pair(&pairs, columns, c + axes, pool_printf(pairs.pool, "%c_%c", *name, letter));
	}
	bool is_lone_axis = axes == 1 && strchr("vad", tolower(*name));
	bool are_axes = axes > 1 && isalpha(*name) && tolower(*name) != 'q';
	return is_lone_axis || are_axes ? pairs_option(&pairs) : NULL;
}

/* "heading" and "vx" are plain numbers that may have to follow the points. */
static void doubt_plain(const Planner *planner, Plan *plan)
{
	const char *other = "an axis of a point (or of a vector, if you name it like velocity_x)";
	const char *option = option_for_axes(planner, column_in_slot(planner, plan, 0), plan->name);
	if (!option && !plan->track.in_radians &&
	    str_among(name_last_word(plan->name), "heading|yaw|theta|bearing|azimuth|course")) {
		other = "degrees that turn with x and y";
		option = option_for(planner, plan, "angle");
	}
	if (option)
		plan->track.kind_doubt = pool_printf(planner->reader->pool,
		                                     "is read as a plain number, so these edits leave it "
		                                     "alone\n  to confirm, add %s\n  if it is %s, add %s",
		                                     option_for(planner, plan, "plain"), other, option);
}

/* "x (mm),y (cm)". */
static void doubt_units(const Planner *planner, Plan *plan)
{
	const Column *first = first_column(planner, plan);
	for (int slot = 0; slot < MAX_COMPONENTS; slot++) {
		if (!plan->values[slot])
			continue;
		const Column *column = value_column(planner, plan->values[slot] - 1);
		if (column->name.unit && plan->unit && column->name.unit != plan->unit)
			plan->track.doubt = pool_printf(planner->reader->pool,
			                                "has two units, in '%s' and '%s', and neither is "
			                                "converted\n  make them match with --scale, and add %s",
			                                excerpt(planner->scratch, first->label),
			                                excerpt(planner->scratch, column->label),
			                                option_for(planner, plan, NULL));
	}
}

/* `is_extra` means that some other pair is more likely to be the position. */
static void doubt_pair(const Planner *planner, Plan *plan, bool is_extra)
{
	Pool *pool = planner->reader->pool, *scratch = planner->scratch;
	const Name *first = &first_column(planner, plan)->name;
	Kind kind = plan->track.kind;
	const char *by_unit = NULL;
	if (kind == KIND_SCALE && !name_has_word(scratch, first->text, "scale|scaling|scl|zoom|size"))
		by_unit = "in percent, so it is read as a scale";
	if (kind == KIND_ANGLE && !*first->base && str_same(plan->name, "Position"))
		by_unit = "in degrees, so it is read as angles";
	if (by_unit)
		plan->track.kind_doubt =
		    pool_printf(pool, "is %s, which these edits leave alone\n  if it is a position, add %s",
		                by_unit, option_for(planner, plan, NULL));
	if (kind == KIND_POINT &&
	    (kind_is_mixed(scratch, plan->name) || (is_extra && !kind_says_spot(scratch, plan->name))))
		plan->track.kind_doubt =
		    pool_printf(pool,
		                "is taken as %s position, so it is edited too\n  to confirm, add %s\n  to "
		                "leave it alone, add %s",
		                is_extra ? "another" : "a", option_for(planner, plan, NULL),
		                option_for(planner, plan, "plain"));
}

/* In "x,y,grip_x,grip_y" the position has been named, so the other pair may be anything. So may the
 * second in "Ort X,Ort Y,Drehung X,Drehung Y", where no name is known. Many pairs are trackers. */
static void choose_kinds(const Planner *planner)
{
	Plan *end = planner->plans + planner->plan_count;
	const Plan *first_point = NULL;
	bool has_position = false, has_spot = false;
	size_t points = 0;
	for (Plan *plan = planner->plans; plan < end; plan++) {
		choose_kind(planner, plan);
		if (plan->track.kind != KIND_POINT || planner->plan_count > MAX_DOUBTED_TRACKS)
			continue;
		if (!first_point)
			first_point = plan;
		points++;
		has_position |= kind_says_position(planner->scratch, plan->name);
		has_spot |= kind_says_spot(planner->scratch, plan->name);
	}
	for (Plan *plan = planner->plans; plan < end; plan++) {
		if (first_column(planner, plan)->is_given || planner->plan_count > MAX_DOUBTED_TRACKS)
			continue;
		if (plan->has_letters) {
			bool is_extra = has_position || (!has_spot && points <= 3 && plan != first_point);
			doubt_units(planner, plan);
			doubt_pair(planner, plan, is_extra);
		} else if (plan->track.kind == KIND_PLAIN) {
			doubt_plain(planner, plan);
		}
	}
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

static void add_keys(Pool *pool, const Run *run, const Series *const *series, int components,
                     bool may_have_gaps, Track *track)
{
	Property *property = POOL_NEW(pool, Property, 1);
	track->property = property;
	bool gaps = false;
	for (int c = 0; may_have_gaps && c < components; c++)
		gaps = gaps || has_gaps(series[c], run->count);
	if (!gaps) {
		Keys *keys = keys_new(pool, components);
		keys->count = run->count;
		keys->frames = run->frames;
		for (int c = 0; c < components; c++)
			keys->values[c] = *series[c];
		*property = property_of(keys);
		track->rows = keys;
		return;
	}
	bool together = share_gaps(series, components, run->count);
	Property gappy = {.lane_count = together ? 1 : components, .has_gaps = true};
	for (int lane = 0; lane < gappy.lane_count; lane++) {
		gappy.lanes[lane] = keys_between_gaps(pool, run, series + lane, together ? components : 1);
		if (!gappy.lanes[lane]->count)
			return;
	}
	*property = gappy;
}

static void add_track(const Planner *planner, const Run *run, const Plan *plan)
{
	Reader *reader = planner->reader;
	Track track = plan->track;
	track.line = run->line;
	const Series *series[MAX_COMPONENTS] = {0};
	size_t gap_line = 0;
	int components = 0;
	for (int slot = 0; slot < MAX_COMPONENTS; slot++) {
		if (!plan->values[slot])
			continue;
		const Tally *missing = &value_column(planner, plan->values[slot] - 1)->missing;
		if (missing->count && (!gap_line || missing->line < gap_line))
			gap_line = missing->line;
		track.letters[components] = (char)(plan->has_letters ? "xyzw"[slot] : 0);
		series[components++] = &run->values[plan->values[slot] - 1];
	}
	add_keys(reader->pool, run, series, components, gap_line > 0, &track);
	if (track.property->has_gaps && gap_line > track.line)
		track.line = gap_line;

	const Address *parent = run->source->root;
	if (run->id)
		parent = address_group(&reader->paths, parent, run->id);
	for (size_t g = 0; g < plan->group_count; g++)
		parent = address_group(&reader->paths, parent, plan->groups[g]);
	track.path = address_unique(&reader->paths, parent, plan->name);
	reader_add_track(reader, run->source, track);
}

/* Gives the run's events to its source, now that its frames are known. */
static void add_events(Pool *pool, const Run *run)
{
	for (size_t i = 0; i < run->event_count; i++) {
		Marker marker = run->events[i];
		marker.first = marker.last = series_at(&run->frames, (size_t)marker.first);
		POOL_APPEND(pool, run->source->markers, run->source->marker_count, marker);
	}
}

bool tracks_add(Reader *reader, const Head *head, const Columns *columns, const Runs *runs)
{
	Planner planner = {
	    .reader = reader, .scratch = columns->scratch, .head = head, .columns = columns};
	if (!gather_columns(&planner) || !reader_has_room(reader, runs->count * planner.plan_count, 0))
		return false;
	choose_kinds(&planner);
	for (size_t r = 0; r < runs->count; r++) {
		add_events(reader->pool, runs->items[r]);
		for (size_t p = 0; p < planner.plan_count; p++)
			add_track(&planner, runs->items[r], &planner.plans[p]);
	}
	return true;
}
