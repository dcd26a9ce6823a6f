/* A property's values and keys, and what is worked out from them: speeds, means and loops. */
#include "base/str.h"
#include "scene/host/host.h"

/* The spans over which a slope is taken. An expression may snap a frame that is nearer than the
 * second to a whole one. */
#define KEYS_SLOPE_FRAMES 0x1p-10
#define EXPRESSION_SLOPE_FRAMES 0x1p-7

/* Two slopes that differ by less than this share, or this much in a frame, are the same. */
#define SLOPE_SHARE 1e-2
#define SLOPE_NOISE 1e-3

enum { READ_STEPS = 2, LOOP_STEPS = 20 };

/* A channel's own copy of the keys stands in for the property in its expression. */
ScriptHandle property_handle(const Call *call, Lane lane)
{
	const Property *own = call->own.property;
	return (ScriptHandle){.kind = THING_PROPERTY,
	                      .owner = lane.property == own->original ? own : lane.property,
	                      .index = (size_t)(lane.lane + 1)};
}

ScriptValue property_thing(const Query *query, const Property *property, int lane)
{
	const Composition *own = own_composition(query->call), *other = property->layer->composition;
	if (property->layer->is_overridden && other != own && other->depth >= own->depth)
		host_doubt(query->call, "reads a layer through comp(), and is taken not to see what "
		                        "Essential Properties set on it");
	return script_handle(query->run, property_handle(query->call, (Lane){property, lane}));
}

static ScriptValue this_property(const Query *query)
{
	return script_handle(query->run, property_handle(query->call, query->call->own));
}

static Lane lane_of(const ScriptHandle *handle)
{
	const Property *property = handle->owner;
	if (handle->kind == THING_PROPERTY)
		return (Lane){property, (int)handle->index - 1};
	return (Lane){property, property->lane_count > 1 ? X : WHOLE};
}

/* The points and the Scale of a flat transform hide their z. */
int host_components(Lane lane)
{
	const Property *property = lane.property;
	if (lane.lane != WHOLE)
		return 1;
	bool is_flat = property->transform && !property->transform->is_3d;
	return is_flat && property->type == PROPERTY_POINT ? 2 : property_components(property);
}

static Value as_script_sees(const double *numbers, PropertyType type)
{
	Value seen;
	for (int c = 0; c < MAX_COMPONENTS; c++)
		seen.of[c] =
		    type == PROPERTY_COLOUR ? numbers[(c + 1) % MAX_COMPONENTS] / FULL_COLOUR : numbers[c];
	return seen;
}

ScriptValue numbers_value(ScriptRun *run, const Value *numbers, int count)
{
	return count == 1 ? script_number(numbers->of[0])
	                  : script_vector(run, numbers->of, (size_t)count);
}

static const Composition *composition_of(Lane lane)
{
	return lane.property->layer->composition;
}

static Value read_at(Call *call, Lane lane, When when)
{
	Sample sample = lane.lane == WHOLE
	                    ? property_value(call->evaluator, lane.property, when)
	                    : lane_value(call->evaluator, lane.property, lane.lane, when);
	return as_script_sees(sample.of, lane.property->type);
}

static int first_lane(Lane lane)
{
	return lane.lane == WHOLE ? 0 : lane.lane;
}

/* An expression depends on keys that it only counts or looks at, too. This is NULL for a separated
 * Position as a whole, and for a value that was never keyed. */
static const Keys *use_keys(Call *call, Lane lane)
{
	lane_keys_change(call->evaluator, lane.property, first_lane(lane));
	if (lane.lane == WHOLE && lane.property->lane_count > 1)
		return NULL;
	const Keys *keys = lane.property->lanes[first_lane(lane)];
	return keys->segments ? keys : NULL;
}

static Cursor *cursor_of(const Call *call, const Keys *keys)
{
	Pairs *cursors = &call->evaluator->scripts->cursors;
	Cursor *cursor = pairs_get(cursors, (uintptr_t)keys, 0);
	if (!cursor) {
		cursor = POOL_NEW(cursors->pool, Cursor, 1);
		*cursor = (Cursor){.pool = cursors->pool, .keys = keys};
		pairs_put(cursors, (uintptr_t)keys, 0, cursor);
	}
	return cursor;
}

int thing_numbers(Call *call, const ScriptHandle *handle, Value *numbers)
{
	*numbers = (Value){0};
	if (handle->kind == THING_USUAL) {
		const ShapeNumber *number = handle->owner;
		for (int c = 0; c < shape_components(number); c++)
			numbers->of[c] = number->usual;
		*numbers = as_script_sees(numbers->of, number->type);
		return shape_components(number);
	}
	Lane lane = lane_of(handle);
	if (handle->kind == THING_PROPERTY) {
		*numbers = read_at(call, lane, when_now(call, handle, composition_of(lane)));
	} else {
		const Keys *keys = handle->item;
		for (int c = 0; c < keys->components; c++)
			numbers->of[c] = keys_at(keys, property_order(lane.property, keys, handle->index), c);
		*numbers = as_script_sees(numbers->of, lane.property->type);
	}
	return host_components(lane);
}

static ScriptValue value_now(const Query *query)
{
	Value numbers;
	int count = thing_numbers(query->call, query->self, &numbers);
	return numbers_value(query->run, &numbers, count);
}

static ScriptValue value_at_time(const Query *query)
{
	Lane lane = lane_of(query->self);
	Value value = read_at(query->call, lane, when_argument(query, 0, composition_of(lane)));
	return numbers_value(query->run, &value, host_components(lane));
}

/* Keys */

static ScriptValue count_keys(const Query *query)
{
	const Keys *keys =
	    query->self->kind == THING_USUAL ? NULL : use_keys(query->call, lane_of(query->self));
	return script_number(keys ? (double)keys->count : 0);
}

static ScriptValue key_thing(const Query *query, const Keys *keys, Choice choice)
{
	if (!keys || choice.name || choice.number < 1 || choice.number > (double)keys->count)
		throw_missing(query->run, MISSING_KEY, choice);
	script_decide(query->run, bits_of(choice.number));
	return script_handle(query->run,
	                     (ScriptHandle){THING_KEY, .owner = query->self->owner, .item = keys,
	                                    .index = (size_t)choice.number - 1});
}

static ScriptValue find_key(const Query *query)
{
	const Keys *keys = use_keys(query->call, lane_of(query->self));
	return key_thing(query, keys, choice_argument(query));
}

static ScriptValue nearest_key(const Query *query)
{
	Lane lane = lane_of(query->self);
	const Keys *keys = use_keys(query->call, lane);
	if (!keys)
		throw_missing(query->run, MISSING_KEY, (Choice){.number = 1});
	When when = when_argument(query, 0, composition_of(lane));
	double frame = property_time(lane.property, when.frame);
	size_t i = keys_latest(cursor_of(query->call, keys), frame);
	if (!when.is_steady)
		mark_varying(query->call);
	if (i + 1 < keys->count && keys_frame(keys, i + 1) - frame < frame - keys_frame(keys, i))
		i++;
	size_t number = property_order(lane.property, keys, i) + 1;
	return key_thing(query, keys, (Choice){.number = (double)number});
}

static ScriptValue key_time(const Query *query)
{
	const Property *property = query->self->owner;
	const Keys *keys = query->self->item;
	size_t i = property_order(property, keys, query->self->index);
	return script_number(property_frame(property, keys, i) / property->layer->composition->fps);
}

/* Speeds */

/* The slope at the first of three values that are one span apart, and how far they are from lying
 * on a line. */
typedef struct {
	double slope, bend;
} Side;

static Side side_of(double here, double near, double far, double span)
{
	return (Side){(4 * (near - here) - (far - here)) / (2 * span),
	              fabs((here - 2 * near + far) / span)};
}

/* Where the two sides differ, the corner between them lies in the one that bends. */
static double slope_between(Call *call, Side before, Side after)
{
	double gap = fabs(after.slope - before.slope);
	if (gap <= SLOPE_SHARE * fabs(after.slope) + SLOPE_NOISE &&
	    max_of(before.bend, after.bend) <= SLOPE_NOISE)
		return (before.slope + after.slope) / 2;
	if (max_of(before.bend, after.bend) > SLOPE_SHARE * gap)
		return before.bend < after.bend ? before.slope : after.slope;
	host_doubt(call,
	           "takes a speed exactly on a key where that changes, and gets the speed after it");
	return after.slope;
}

/* A speed may jump at any key, of any axis. */
static void decide_by_keys(const Query *query, Lane lane, double frame)
{
	const Property *property = lane.property;
	frame = property_time(property, frame);
	for (int i = 0; i < property->lane_count; i++) {
		const Keys *keys = property->lanes[i];
		if (keys->segments && (lane.lane == WHOLE || lane.lane == i))
			script_decide(query->run, keys_latest(cursor_of(query->call, keys), frame) +
			                              (frame >= keys_frame(keys, 0)));
	}
}

static Value velocity_at(const Query *query, Lane lane)
{
	enum { REACH = 2 };
	When when = when_argument(query, 0, composition_of(lane));
	Call *call = query->call;
	bool is_own = lane.property == call->own.property;
	double span = !is_own && property_has_expression(lane.property) ? EXPRESSION_SLOPE_FRAMES
	                                                                : KEYS_SLOPE_FRAMES;
	Value near[2 * REACH + 1], velocity = {0};
	near[REACH] = read_at(query->call, lane, when);
	for (int i = -REACH; i <= REACH; i++)
		if (i != 0)
			near[REACH + i] = read_at(
			    call, lane, (When){when.frame + i * span, when.is_steady, .is_aside = true});
	decide_by_keys(query, lane, when.frame);
	for (int c = 0; c < host_components(lane); c++) {
		double here = near[REACH].of[c];
		Side before = side_of(here, near[REACH - 1].of[c], near[0].of[c], -span);
		Side after = side_of(here, near[REACH + 1].of[c], near[REACH + 2].of[c], span);
		velocity.of[c] = slope_between(call, before, after) * composition_of(lane)->fps;
	}
	return velocity;
}

static ScriptValue velocity(const Query *query)
{
	Lane lane = lane_of(query->self);
	Value value = velocity_at(query, lane);
	return numbers_value(query->run, &value, host_components(lane));
}

/* The speed of a single number keeps its sign. */
static ScriptValue speed(const Query *query)
{
	Lane lane = lane_of(query->self);
	Value value = velocity_at(query, lane);
	int count = host_components(lane);
	double sum = 0;
	for (int c = 0; c < count; c++)
		sum += value.of[c] * value.of[c];
	return script_number(count == 1 ? value.of[0] : sqrt(sum));
}

/* Means, loops and wiggles */

/* smooth(width = 0.2, samples = 5, t = time) */
static ScriptValue smooth(const Query *query)
{
	Lane lane = lane_of(query->self);
	double width = number_argument(query, 0, 0.2) * composition_of(lane)->fps;
	double samples = max_of(1, floor(number_argument(query, 1, 5)));
	When when = when_argument(query, 2, composition_of(lane));
	Value mean = {0};
	for (int i = 0; i < samples; i++) {
		double offset = samples > 1 ? width * (i / (samples - 1) - 0.5) : 0;
		Value value = read_at(query->call, lane, when_moved(when, when.frame + offset));
		for (int c = 0; c < MAX_COMPONENTS; c++)
			mean.of[c] += value.of[c] / samples;
		host_account(query->run);
		script_charge(query->run, READ_STEPS);
	}
	return numbers_value(query->run, &mean, host_components(lane));
}

/* With no duration, a lap reaches back to the in point, or on to the out point. */
static void repeat_to_layers_end(Lane lane, Repeat *repeat)
{
	const Keys *keys = lane.property->lanes[first_lane(lane)];
	Range span = layer_span(lane.property->layer);
	repeat->frames = repeat->side == REPEAT_AFTER ? keys_frame(keys, keys->count - 1) - span.low
	                                              : span.high - keys_frame(keys, 0);
	if (repeat->frames <= 0)
		repeat->side = REPEAT_NEVER;
}

Repeat repeat_of(const Query *query, Lane lane)
{
	Repeat repeat = {.side = query->name->variant & LOOP_IN ? REPEAT_BEFORE : REPEAT_AFTER};
	const char *type =
	    has_argument(query, 0) ? script_to_text(query->run, query->arguments[0]) : "cycle";
	while (repeat.lap < LAPS && !str_same(type, lap_names[repeat.lap]))
		repeat.lap++;
	if (repeat.lap == LAPS)
		script_throw(query->run,
		             "'%.40s' is no type of loop; there are cycle, pingpong, offset and continue",
		             type);
	if (lane.property->backwards)
		script_refuse(query->run, "keybake does not know which way %s runs on a reversed layer",
		              query->name->text);
	double amount = max_of(0, number_argument(query, 1, 0));
	if (!(query->name->variant & TIMED))
		repeat.segments = (size_t)min_of(amount, INT32_MAX);
	else if (amount > 0)
		repeat.frames = amount * composition_of(lane)->fps;
	else
		repeat_to_layers_end(lane, &repeat);
	return repeat;
}

Cursor *start_loop(const Query *query, Lane lane, const Repeat *repeat, double frame)
{
	Call *call = query->call;
	const Keys *keys = lane.property->lanes[first_lane(lane)];
	if (keys->expression && lane.property != call->own.property)
		host_doubt(call, "loops the keys of another property, without that one's own expression");
	if (lane_keys_change(call->evaluator, lane.property, first_lane(lane)))
		mark_varying(call);
	Cursor *cursor = cursor_of(call, keys);
	script_decide(query->run, (uint64_t)repeat_jumps_so_far(cursor, repeat, frame));
	script_charge(query->run, LOOP_STEPS);
	return cursor;
}

static ScriptValue loop(const Query *query)
{
	Lane lane = lane_of(query->self);
	Call *call = query->call;
	Repeat repeat = repeat_of(query, lane);
	When when = when_now(call, query->self, composition_of(lane));
	if (!use_keys(call, lane))
		return value_now(query);
	Cursor *cursor = start_loop(query, lane, &repeat, when.frame);
	Value value = {0};
	repeat_value(cursor, &repeat, when.frame, value.of);
	charge_for_arcs(call->evaluator, cursor);
	value = as_script_sees(value.of, lane.property->type);
	return numbers_value(query->run, &value, host_components(lane));
}

/* wiggle(frequency, amplitude, octaves = 1, multiplier = 0.5, t = time) */
static ScriptValue wiggle(const Query *query)
{
	Lane lane = lane_of(query->self);
	When when = when_argument(query, 4, composition_of(lane));
	Value value = read_at(query->call, lane, when);
	if (!when.is_steady)
		mark_varying(query->call);
	add_wiggle(query, when.frame / composition_of(lane)->fps, &value, host_components(lane));
	return numbers_value(query->run, &value, host_components(lane));
}

#define OF_PROPERTIES (OF(PROPERTY) | FREE)

const Name property_names[] = {
    {"thisProperty", OF(LAYER), VALUE, .answer = this_property},
    {"value", OF_PROPERTIES | OF(KEY) | OF(USUAL), VALUE, .answer = value_now},
    {"valueAtTime", OF_PROPERTIES, METHOD, .answer = value_at_time},
    {"valueAtTime", OF(USUAL), METHOD, .answer = value_now},
    {"numKeys", OF_PROPERTIES | OF(USUAL), VALUE, .answer = count_keys},
    {"key", OF_PROPERTIES, METHOD, .answer = find_key},
    {"nearestKey", OF_PROPERTIES, METHOD, .answer = nearest_key},
    {"time", OF(KEY), VALUE, .answer = key_time},
    {"velocity", OF_PROPERTIES, VALUE, .answer = velocity},
    {"velocityAtTime", OF_PROPERTIES, METHOD, .answer = velocity},
    {"speed", OF_PROPERTIES, VALUE, .answer = speed},
    {"speedAtTime", OF_PROPERTIES, METHOD, .answer = speed},
    {"smooth", OF_PROPERTIES, METHOD, .answer = smooth},
    {"loopIn", OF_PROPERTIES, METHOD, loop, .variant = LOOP_IN},
    {"loopOut", OF_PROPERTIES, METHOD, loop, .variant = LOOP_OUT},
    {"loopInDuration", OF_PROPERTIES, METHOD, loop, .variant = LOOP_IN | TIMED},
    {"loopOutDuration", OF_PROPERTIES, METHOD, loop, .variant = LOOP_OUT | TIMED},
    {"wiggle", OF_PROPERTIES, NEEDS(2, "a frequency and an amplitude"), .answer = wiggle},
    {0},
};
