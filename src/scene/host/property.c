/* A property's values and keys, and what is worked out from them: speeds, means and loops. */
#include "base/str.h"
#include "model/repeat.h"
#include "scene/host/host.h"
#include "scene/shapes.h"

/* The spans over which a slope is taken. An expression may snap a frame that is nearer than the
 * second to a whole one. */
#define KEYS_SLOPE_FRAMES 0x1p-10
#define EXPRESSION_SLOPE_FRAMES 0x1p-7

/* Two slopes that differ by less than this share, or this much in a frame, are the same. */
#define SLOPE_SHARE 1e-2
#define SLOPE_NOISE 1e-3

enum { READ_STEPS = 2, LOOP_STEPS = 20 };

/* A channel's own copy of the keys stands in for the property in its expression. */
ScriptValue property_thing(ScriptRun *run, Lane lane)
{
	const Property *own = call_of(run)->own.property;
	return script_handle(run, (ScriptHandle){THING_PROPERTY, 0,
	                                         lane.property == own->original ? own : lane.property,
	                                         NULL, (size_t)(lane.lane + 1)});
}

static Lane lane_of(const ScriptHandle *handle)
{
	const Property *property = handle->owner;
	if (handle->kind == THING_PROPERTY)
		return (Lane){property, (int)handle->index - 1};
	return (Lane){property, property->lane_count > 1 ? X : WHOLE};
}

int host_components(Lane lane)
{
	const Property *property = lane.property;
	int count = lane.lane == WHOLE ? property_components(property) : 1;
	bool is_transform = !property->node || property->node->type == NODE_GROUP;
	bool is_flat = property->node || !property->layer->is_3d;
	bool is_orientation = property->original == &property->layer->properties[LAYER_ORIENTATION];
	return count == ARC_AXES && is_transform && is_flat && !is_orientation ? 2 : count;
}

static Value as_script_sees(Value value, int count)
{
	Value seen = value;
	for (int c = 0; count == MAX_COMPONENTS && c < count; c++)
		seen.of[c] = value.of[(c + 1) % MAX_COMPONENTS] / FULL_COLOUR;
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

static Value read_at(ScriptRun *run, Lane lane, When when)
{
	Call *call = call_of(run);
	unsigned traits = call->evaluator->work->traits;
	Value value = lane.lane == WHOLE
	                  ? property_value(call->evaluator, lane.property, when.frame)
	                  : lane_value(call->evaluator, lane.property, lane.lane, when.frame);
	settle_varies(call, when, traits);
	return as_script_sees(value, host_components(lane));
}

static int first_lane(Lane lane)
{
	return lane.lane == WHOLE ? 0 : lane.lane;
}

/* An expression depends on keys that it only counts or looks at, too. This is NULL for a separated
 * Position as a whole, and for a value that was never keyed. */
static const Keys *use_keys(ScriptRun *run, Lane lane)
{
	lane_keys_change(call_of(run)->evaluator, lane.property, first_lane(lane));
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

/* Keys are numbered in the order of time, which a reversed layer turns round. */
static size_t in_time_order(const Property *property, const Keys *keys, size_t i)
{
	return property->backwards ? keys->count - 1 - i : i;
}

int thing_numbers(ScriptRun *run, const ScriptHandle *handle, Value *numbers)
{
	*numbers = (Value){0};
	if (handle->kind == THING_USUAL) {
		const ShapeNumber *number = handle->owner;
		for (int c = 0; c < number->components; c++)
			numbers->of[c] = number->usual;
		*numbers = as_script_sees(*numbers, number->components);
		return number->components;
	}
	Lane lane = lane_of(handle);
	if (handle->kind == THING_PROPERTY) {
		*numbers = read_at(run, lane, when_now(call_of(run), composition_of(lane)));
	} else {
		const Keys *keys = handle->item;
		for (int c = 0; c < keys->components; c++)
			numbers->of[c] = keys_at(keys, in_time_order(lane.property, keys, handle->index), c);
		*numbers = as_script_sees(*numbers, keys->components);
	}
	return host_components(lane);
}

static size_t nearest_key(ScriptRun *run, Lane lane, const Keys *keys, Arguments arguments)
{
	When when = when_argument(run, arguments, 0, composition_of(lane));
	double frame = lane.property->backwards ? -when.frame : when.frame;
	size_t i = keys_latest(cursor_of(call_of(run), keys), frame);
	if (when.varies)
		mark_varying(call_of(run));
	if (i + 1 < keys->count && keys_frame(keys, i + 1) - frame < frame - keys_frame(keys, i))
		i++;
	return in_time_order(lane.property, keys, i);
}

static ScriptValue find_key(ScriptRun *run, Lane lane, Name method, Arguments arguments)
{
	const Keys *keys = use_keys(run, lane);
	Choice choice = {.number = 1};
	if (method == N_KEY)
		choice = choice_argument(run, arguments);
	else if (keys)
		choice.number += (double)nearest_key(run, lane, keys, arguments);
	if (!keys || choice.name || choice.number < 1 || choice.number > (double)keys->count)
		throw_missing(run, "key", choice);
	script_decide(run, bits_of(choice.number));
	return script_handle(
	    run, (ScriptHandle){THING_KEY, 0, lane.property, keys, (size_t)choice.number - 1});
}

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
static void decide_by_keys(ScriptRun *run, Lane lane, double frame)
{
	const Property *property = lane.property;
	if (property->backwards)
		frame = -frame;
	for (int i = 0; i < property->lane_count; i++) {
		const Keys *keys = property->lanes[i];
		if (keys->segments && (lane.lane == WHOLE || lane.lane == i))
			script_decide(run, keys_latest(cursor_of(call_of(run), keys), frame) +
			                       (frame >= keys_frame(keys, 0)));
	}
}

static Value velocity_at(ScriptRun *run, Lane lane, When when)
{
	enum { REACH = 2 };
	Call *call = call_of(run);
	bool is_own = lane.property == call->own.property;
	double span = !is_own && property_has_expression(lane.property) ? EXPRESSION_SLOPE_FRAMES
	                                                                : KEYS_SLOPE_FRAMES;
	Value near[2 * REACH + 1], velocity = {0};
	near[REACH] = read_at(run, lane, when);
	uint64_t epoch = call->evaluator->work->epoch;
	for (int i = -REACH; i <= REACH; i++)
		if (i != 0)
			near[REACH + i] = read_at(run, lane, (When){when.frame + i * span, when.varies});
	call->evaluator->work->epoch = epoch;
	decide_by_keys(run, lane, when.frame);
	for (int c = 0; c < host_components(lane); c++) {
		double here = near[REACH].of[c];
		Side before = side_of(here, near[REACH - 1].of[c], near[0].of[c], -span);
		Side after = side_of(here, near[REACH + 1].of[c], near[REACH + 2].of[c], span);
		velocity.of[c] = slope_between(call, before, after) * composition_of(lane)->fps;
	}
	return velocity;
}

/* The speed of a single number keeps its sign. */
static double speed_of(Value velocity, int count)
{
	double sum = 0;
	for (int c = 0; c < count; c++)
		sum += velocity.of[c] * velocity.of[c];
	return count == 1 ? velocity.of[0] : sqrt(sum);
}

/* smooth(width = 0.2, samples = 5, t = time) */
static Value smooth(ScriptRun *run, Lane lane, Arguments arguments)
{
	double width = number_argument(run, arguments, 0, 0.2) * composition_of(lane)->fps;
	double samples = max_of(1, floor(number_argument(run, arguments, 1, 5)));
	When when = when_argument(run, arguments, 2, composition_of(lane));
	Value mean = {0};
	for (int i = 0; i < samples; i++) {
		double offset = samples > 1 ? width * (i / (samples - 1) - 0.5) : 0;
		Value value = read_at(run, lane, (When){when.frame + offset, when.varies});
		for (int c = 0; c < MAX_COMPONENTS; c++)
			mean.of[c] += value.of[c] / samples;
		host_account(run);
		script_charge(run, READ_STEPS);
	}
	return mean;
}

static Repeat repeat_of(ScriptRun *run, Lane lane, Name method, Arguments arguments)
{
	Repeat repeat = {.side = method == N_LOOP_IN || method == N_LOOP_IN_DURATION ? REPEAT_BEFORE
	                                                                             : REPEAT_AFTER};
	const char *type =
	    has_argument(arguments, 0) ? script_to_text(run, arguments.values[0]) : "cycle";
	while (repeat.lap < LAPS && !str_same(type, lap_names[repeat.lap]))
		repeat.lap++;
	if (repeat.lap == LAPS)
		script_throw(run,
		             "'%.40s' is no type of loop; there are cycle, pingpong, offset and continue",
		             type);
	if (lane.property->backwards)
		script_refuse(run, "keybake does not know which way %s runs on a reversed layer",
		              host_names[method]);
	double amount = max_of(0, number_argument(run, arguments, 1, 0));
	if (method == N_LOOP_IN || method == N_LOOP_OUT)
		repeat.segments = (size_t)min_of(amount, INT32_MAX);
	else
		repeat.frames = amount * composition_of(lane)->fps;
	return repeat;
}

static Value loop(ScriptRun *run, Lane lane, Name method, Arguments arguments)
{
	Call *call = call_of(run);
	Repeat repeat = repeat_of(run, lane, method, arguments);
	When when = when_now(call, composition_of(lane));
	const Keys *keys = use_keys(run, lane);
	if (!keys)
		return read_at(run, lane, when);
	if (keys->expression && lane.property != call->own.property)
		host_doubt(call, "loops the keys of another property, without that one's own expression");
	Cursor *cursor = cursor_of(call, keys);
	Value value = {0};
	repeat_value(cursor, &repeat, when.frame, value.of);
	script_decide(run, (uint64_t)repeat_jumps_so_far(cursor, &repeat, when.frame));
	charge_for_arcs(call->evaluator, cursor);
	script_charge(run, LOOP_STEPS);
	if (lane_keys_change(call->evaluator, lane.property, first_lane(lane)))
		mark_varying(call);
	return as_script_sees(value, keys->components);
}

/* wiggle(frequency, amplitude, octaves = 1, multiplier = 0.5, t = time) */
static Value wiggle(ScriptRun *run, Lane lane, Arguments arguments)
{
	When when = when_argument(run, arguments, 4, composition_of(lane));
	Value value = read_at(run, lane, when);
	if (when.varies)
		mark_varying(call_of(run));
	add_wiggle(run, arguments, when.frame / composition_of(lane)->fps, &value,
	           host_components(lane));
	return value;
}

static ScriptValue work_out(ScriptRun *run, Lane lane, Name name, Arguments arguments)
{
	int count = host_components(lane);
	Value value;
	if (name == N_KEY || name == N_NEAREST_KEY)
		return find_key(run, lane, name, arguments);
	if (name == N_SMOOTH)
		value = smooth(run, lane, arguments);
	else if (name == N_WIGGLE)
		value = wiggle(run, lane, arguments);
	else if (name >= N_LOOP_IN)
		value = loop(run, lane, name, arguments);
	else if (name >= N_VELOCITY)
		value = velocity_at(run, lane, when_argument(run, arguments, 0, composition_of(lane)));
	else
		value = read_at(run, lane, when_argument(run, arguments, 0, composition_of(lane)));
	if (name == N_SPEED || name == N_SPEED_AT_TIME)
		return script_number(speed_of(value, count));
	return numbers_value(run, &value, count);
}

static ScriptValue value_of(ScriptRun *run, const ScriptHandle *handle)
{
	Value numbers;
	int count = thing_numbers(run, handle, &numbers);
	return numbers_value(run, &numbers, count);
}

ScriptValue property_call(ScriptRun *run, const ScriptHandle *handle, Arguments arguments)
{
	if (handle->kind == THING_USUAL)
		return value_of(run, handle);
	return work_out(run, lane_of(handle), (Name)handle->method, arguments);
}

static bool key_member(const ScriptHandle *key, Name name, ScriptValue *out)
{
	const Property *property = key->owner;
	size_t i = in_time_order(property, key->item, key->index);
	if (name == N_TIME)
		*out = script_number(property_frame(property, key->item, i) /
		                     property->layer->composition->fps);
	else if (name == N_INDEX)
		*out = script_number((double)key->index + 1);
	return name == N_TIME || name == N_INDEX;
}

bool property_member(ScriptRun *run, const ScriptHandle *handle, Name name, ScriptValue *out)
{
	if (name == N_VALUE) {
		*out = value_of(run, handle);
		return true;
	}
	if (handle->kind == THING_KEY)
		return key_member(handle, name, out);
	if (handle->kind == THING_USUAL) {
		*out = name == N_NUM_KEYS ? script_number(0) : script_method(run, *handle, (int)name);
		return name == N_NUM_KEYS || name == N_VALUE_AT_TIME;
	}
	if (name == N_NUM_KEYS) {
		const Keys *keys = use_keys(run, lane_of(handle));
		*out = script_number(keys ? (double)keys->count : 0);
	} else if (name == N_VELOCITY || name == N_SPEED) {
		*out = work_out(run, lane_of(handle), name, (Arguments){0});
	} else if (name > N_VALUE && name <= N_LOOP_OUT_DURATION) {
		*out = script_method(run, *handle, (int)name);
	} else {
		return false;
	}
	return true;
}
