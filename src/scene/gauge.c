/* The way into the evaluator: gauges, and what their samples tell. */
#include "scene/path.h"
#include "scene/value.h"
#include "scene/world.h"

enum { MAX_ARRIVAL_STEPS = 20000, MAX_PROBES = 1000 };

/* The turn after each step from the start of the composition, as far as any move has needed. */
typedef struct {
	double *turns;
	size_t count;
	unsigned generation; /* the evaluator's, when they were found */
	double stride;       /* in frames; negative for a move before the start */
} Arrivals;

struct Gauge {
	Evaluator *evaluator;
	Probe probe;
	Cell cell; /* it holds only needs */
	unsigned traits;
	double shear;
	Arrivals arrivals;
	double behind;     /* the whole frame of the latest sample behind the camera, or NaN */
	double last_place; /* what find_last_place gave for that sample */
};

Gauge *gauge_of(Evaluator *evaluator, Probe probe)
{
	uint64_t what =
	    ((uint64_t)(uintptr_t)probe.property * WORLDS + probe.world) * 2 + probe.is_relative;
	Gauge *gauge = pairs_get(&evaluator->gauges, (uintptr_t)probe.instance, what);
	if (gauge)
		return gauge;
	gauge = POOL_NEW(evaluator->pool, Gauge, 1);
	*gauge = (Gauge){.evaluator = evaluator, .probe = probe, .behind = NAN};
	pairs_put(&evaluator->gauges, (uintptr_t)probe.instance, what, gauge);
	return gauge;
}

void evaluator_watch(Evaluator *evaluator, Watcher *watch)
{
	evaluator->watch = watch;
}

static Sample try_sample(Gauge *gauge, double frame, WorldState *state)
{
	Evaluator *evaluator = gauge->evaluator;
	Work work = {.cell = &gauge->cell, .frame = frame};
	Sample sample = {0};
	Nesting nesting;
	evaluator->work = &work;
	clock_nest(evaluator, gauge->probe.instance, (When){.frame = frame}, &nesting);
	/* A layer that no camera moves has a depth all the same. */
	nesting.is_projected = nesting.is_projected || gauge->probe.world == WORLD_DEPTH;
	if (gauge->probe.world)
		world_measure(evaluator, &gauge->probe, &nesting, state, sample.of);
	else
		sample =
		    property_value(evaluator, gauge->probe.property, (When){.frame = nesting.frames[0]});
	evaluator->work = NULL;
	sample.epoch = work.epoch;
	sample.traits = work.traits;
	return sample;
}

static Sample sample_in_full(Gauge *gauge, double frame, WorldState *state)
{
	WorldState before = *state;
	if (gauge->evaluator->path_bytes)
		paths_tidy(gauge->evaluator);
	Sample sample = try_sample(gauge, frame, state);
	while (gauge->evaluator->put_off.cell && evaluator_catch_up(gauge->evaluator)) {
		*state = before;
		sample = try_sample(gauge, frame, state);
	}
	return sample;
}

static bool is_in_front(Gauge *gauge, double frame)
{
	WorldState state = {0};
	sample_in_full(gauge, frame, &state);
	return !state.is_behind;
}

/* The latest whole frame on which the layer was in front of the camera, or else the next one. */
static double find_last_place(Gauge *gauge, double frame)
{
	const Source *source = gauge->probe.instance->source;
	double whole = floor(frame);
	for (int n = 0; n < MAX_ARRIVAL_STEPS && whole - n >= source->first; n++) {
		if (whole - n == gauge->behind)
			return gauge->last_place;
		if (is_in_front(gauge, whole - n))
			return whole - n;
	}
	for (int n = 1; n < MAX_ARRIVAL_STEPS && whole + n <= source->last; n++)
		if (is_in_front(gauge, whole + n))
			return whole + n;
	return NAN;
}

/* Behind the camera a layer has no place, and so it keeps its last one. */
static Sample take_sample(Gauge *gauge, double frame, WorldState *state)
{
	if (gauge->evaluator->watch)
		gauge->evaluator->watch(frame, gauge->probe.instance->source->last);
	Sample sample = sample_in_full(gauge, frame, state);
	if (!state->is_behind)
		return sample;
	double last_place = find_last_place(gauge, frame);
	gauge->last_place = last_place;
	gauge->behind = floor(frame);
	Sample kept = isnan(last_place) ? (Sample){0} : sample_in_full(gauge, last_place, state);
	kept.epoch = bits_of(last_place);
	kept.traits |= sample.traits;
	return kept;
}

Sample gauge_read(Gauge *gauge, double frame, double *turn)
{
	WorldState state = {.turn = *turn, .shear = gauge->shear};
	Sample sample = take_sample(gauge, frame, &state);
	*turn = state.turn;
	gauge->shear = state.shear;
	gauge->traits |= sample.traits;
	return sample;
}

Sample gauge_peek(Gauge *gauge, double frame, double turn)
{
	gauge->evaluator->is_peeking = true;
	Sample sample = take_sample(gauge, frame, &(WorldState){.turn = turn});
	gauge->evaluator->is_peeking = false;
	return sample;
}

/* How many steps lead up to a frame. Far from the start, they are several frames long. */
static size_t plan_arrival(Gauge *gauge, double frame)
{
	double distance = frame - gauge->probe.instance->source->first, stride = copysign(1, distance);
	if (!world_is_angle(gauge->probe.world) || !isfinite(distance))
		return 0;
	while (distance / stride > MAX_ARRIVAL_STEPS)
		stride *= 2;
	unsigned generation = gauge->evaluator->generation;
	if (stride != gauge->arrivals.stride || generation != gauge->arrivals.generation)
		gauge->arrivals = (Arrivals){gauge->arrivals.turns, 0, generation, stride};
	return (size_t)ceil(distance / stride);
}

static void step_toward(Gauge *gauge)
{
	Arrivals *arrivals = &gauge->arrivals;
	WorldState state = {.turn = arrivals->count ? arrivals->turns[arrivals->count - 1] : 0};
	double first = gauge->probe.instance->source->first;
	take_sample(gauge, first + (double)arrivals->count * arrivals->stride, &state);
	POOL_APPEND(gauge->evaluator->pool, arrivals->turns, arrivals->count, state.turn);
}

void gauges_arrive(Gauge *const *gauges, size_t count, const double *frames, double *turns)
{
	for (bool is_under_way = true; is_under_way;) {
		is_under_way = false;
		for (size_t i = 0; i < count; i++) {
			if (!gauges[i])
				continue;
			size_t steps = plan_arrival(gauges[i], frames[i]);
			if (gauges[i]->arrivals.count < steps) {
				step_toward(gauges[i]);
				is_under_way = true;
			} else {
				turns[i] = steps ? gauges[i]->arrivals.turns[steps - 1] : 0;
			}
		}
	}
}

double gauge_shear(const Gauge *gauge)
{
	return gauge->shear;
}

unsigned gauge_glance(Gauge *gauge)
{
	gauge->traits |=
	    take_sample(gauge, gauge->probe.instance->source->first, &(WorldState){0}).traits;
	return gauge->traits;
}

static const Layer *layer_of(const Cell *cell)
{
	if (cell->part >= FIRST_PLACEMENT)
		return ((const Transform *)cell->subject)->layer;
	return ((const Property *)cell->subject)->layer;
}

typedef struct {
	Evaluator *evaluator;
	const Instance *level; /* in whose composition the keys are needed */
	Range frames;
} Extent;

/* All that an Override needs is in the time of the layer that sets it. */
static bool widen_extent(void *context, const Cell *cell)
{
	Extent *extent = context;
	if (cell->part < FIRST_PLACEMENT && cell->need_count &&
	    ((const Property *)cell->subject)->lanes[cell->part]->override) {
		Extent outer = *extent;
		while (outer.level->layer != layer_of(cell->needs[0]))
			outer.level = outer.level->precomp;
		cell_visit(extent->evaluator, cell->needs, 1, widen_extent, &outer);
		extent->frames = outer.frames;
		return true;
	}
	Range keys = cell->part < FIRST_PLACEMENT ? property_extent(cell->subject) : RANGE_EMPTY;
	if (range_is_empty(keys))
		return true;
	/* An expression reads another composition at the same second. */
	double ratio = extent->level->layer->composition->fps / layer_of(cell)->composition->fps;
	range_add(&extent->frames, instance_root_frame(extent->level, keys.low * ratio));
	range_add(&extent->frames, instance_root_frame(extent->level, keys.high * ratio));
	return true;
}

/* Looks at frames all over the composition. */
static void explore(Gauge *gauge)
{
	const Source *source = gauge->probe.instance->source;
	double length = source->last - source->first, stride = ceil(max_of(1, length / MAX_PROBES));
	for (int n = 0; n <= MAX_PROBES && n * stride <= length; n++)
		gauge_peek(gauge, source->first + n * stride, 0);
}

Range gauge_key_extent(Gauge *gauge)
{
	Extent extent = {gauge->evaluator, .frames = RANGE_EMPTY};
	/* An expression may depend on other things at other times. */
	if (gauge_glance(gauge) & TRAIT_EXPRESSION)
		explore(gauge);
	for (extent.level = gauge->probe.instance; extent.level; extent.level = extent.level->precomp) {
		evaluator_start_round(gauge->evaluator);
		for (size_t i = 0; i < gauge->cell.need_count; i++)
			if (layer_of(gauge->cell.needs[i])->composition == extent.level->layer->composition)
				cell_visit(gauge->evaluator, &gauge->cell.needs[i], 1, widen_extent, &extent);
	}
	return extent.frames;
}

typedef struct {
	NeedVisitor *visit;
	void *context;
} Visit;

static bool visit_cell(void *context, const Cell *cell)
{
	const Visit *visit = context;
	if (cell->part >= FIRST_PLACEMENT)
		return true;
	Need need = {cell->subject, cell->lane ? cell->lane->outcome : NULL};
	return visit->visit(visit->context, &need);
}

bool gauge_visit(Gauge *gauge, NeedVisitor *visit, void *context)
{
	return cell_visit(gauge->evaluator, gauge->cell.needs, gauge->cell.need_count, visit_cell,
	                  &(Visit){visit, context});
}
