/* What the interpreter calls, and the names that belong to no layer. */
#include "scene/host/host.h"

#include "base/unicode.h"

#include <stdio.h>
#include <string.h>

/* Times are put on a grid this fine, so that two ways to the same time meet in one result. */
#define GRID_FRAMES 0x1p-30

/* A time this near a whole frame is that frame, but for the rounding of its arithmetic. */
#define NOISE_FRAMES 1e-6

#define FARTHEST_FRAME 1e12

enum { MAX_NAME_BYTES = 1024, TIDY_STEPS = 20 };

#define AS_TEXT(id, text) text,
const char *const host_names[NAME_COUNT] = {NULL, HOST_NAMES(AS_TEXT)};

bool has_argument(Arguments arguments, size_t i)
{
	return i < arguments.count && arguments.values[i].kind != SCRIPT_UNDEFINED;
}

double number_argument(ScriptRun *run, Arguments arguments, size_t i, double otherwise)
{
	return has_argument(arguments, i) ? script_to_number(run, arguments.values[i]) : otherwise;
}

Choice choice_argument(ScriptRun *run, Arguments arguments)
{
	if (!has_argument(arguments, 0))
		script_throw(run, "a name or a number is missing between the brackets");
	ScriptValue value = script_primitive(run, arguments.values[0]);
	if (value.kind != SCRIPT_TEXT) {
		double number = floor(script_to_number(run, value));
		script_decide(run, bits_of(number));
		return (Choice){.number = number};
	}
	const char *name = script_to_text(run, value);
	size_t length = strlen(name);
	bool is_plain = length && name[0] != ' ' && name[length - 1] != ' ';
	for (const char *c = name; *c && is_plain; c++)
		is_plain = *c >= ' ' && *c <= '~';
	script_charge(run, length / 8);
	if (is_plain)
		return (Choice){.name = name};
	/* The scene's names have been through unicode_name too. */
	char tidy[MAX_NAME_BYTES];
	Pool scratch = {.exhausted = call_of(run)->evaluator->pool->exhausted};
	script_charge(run, length + TIDY_STEPS);
	snprintf(tidy, sizeof tidy, "%s", unicode_name(&scratch, name));
	pool_release(&scratch);
	return (Choice){.name = script_to_text(run, script_text(run, tidy))};
}

_Noreturn void throw_missing(ScriptRun *run, const char *what, Choice choice)
{
	if (choice.name)
		script_throw(run, "there is no %s called '%.80s'", what, choice.name);
	script_throw(run, "there is no %s number %.10g", what, choice.number);
}

static double tidy_frame(double frame)
{
	frame = max_of(-FARTHEST_FRAME, min_of(frame, FARTHEST_FRAME));
	if (fabs(frame - rint(frame)) < NOISE_FRAMES)
		return rint(frame);
	return rint(frame / GRID_FRAMES) * GRID_FRAMES;
}

When when_now(const Call *call, const Composition *composition)
{
	double ratio = composition->fps / own_composition(call)->fps;
	return (When){ratio == 1 ? call->frame : tidy_frame(call->frame * ratio), !call->is_frozen};
}

When when_argument(ScriptRun *run, Arguments arguments, size_t i, const Composition *composition)
{
	if (!has_argument(arguments, i))
		return when_now(call_of(run), composition);
	return (When){tidy_frame(script_to_number(run, arguments.values[i]) * composition->fps), false};
}

void settle_varies(Call *call, When when, unsigned traits_before)
{
	if (!when.varies && !(traits_before & TRAIT_VARIES))
		call->evaluator->work->traits &= ~(unsigned)TRAIT_VARIES;
}

void mark_varying(Call *call)
{
	if (!call->is_frozen)
		call->evaluator->work->traits |= TRAIT_VARIES;
}

void host_doubt(Call *call, const char *doubt)
{
	Outcome *outcome = call->lane->outcome;
	if (outcome->doubt)
		return;
	if (call->evaluator->is_peeking)
		call->evaluator->work->assumes |= ASSUMES_A_PEEK;
	else
		outcome->doubt = pool_printf(call->evaluator->pool, "%s", doubt);
}

static double time_now(Call *call)
{
	mark_varying(call);
	return call->frame / own_composition(call)->fps;
}

static double whole_frames(ScriptRun *run, double frames)
{
	frames = floor(frames + NOISE_FRAMES);
	script_decide(run, bits_of(frames));
	return frames;
}

static void posterize_time(ScriptRun *run, double rate)
{
	Call *call = call_of(run);
	double fps = own_composition(call)->fps;
	call->is_frozen = !(rate > 0);
	call->has_stream = false;
	mark_varying(call);
	double seconds = call->evaluator->work->frame / fps;
	call->frame = call->is_frozen ? 0 : tidy_frame(whole_frames(run, seconds * rate) / rate * fps);
}

static double time_to_frames(ScriptRun *run, Arguments arguments)
{
	const Composition *composition = own_composition(call_of(run));
	double seconds = has_argument(arguments, 0) ? number_argument(run, arguments, 0, 0)
	                                            : time_now(call_of(run)) + composition->ruler_start;
	double frames = seconds * number_argument(run, arguments, 1, composition->fps);
	bool is_duration = has_argument(arguments, 2) && script_to_truth(run, arguments.values[2]);
	/* A duration is rounded away from 0. */
	return is_duration && frames > 0 ? -whole_frames(run, -frames) : whole_frames(run, frames);
}

static ScriptValue global_call(ScriptRun *run, Name name, Arguments arguments)
{
	double fps = own_composition(call_of(run))->fps;
	switch (name) {
	case N_COMP:
		return find_composition(run, arguments);
	case N_POSTERIZE_TIME:
		posterize_time(run, number_argument(run, arguments, 0, 0));
		return (ScriptValue){0};
	case N_TIME_TO_FRAMES:
		return script_number(time_to_frames(run, arguments));
	case N_FRAMES_TO_TIME:
		return script_number(number_argument(run, arguments, 0, 0) /
		                     number_argument(run, arguments, 1, fps));
	default:
		return chance_call(run, name, arguments);
	}
}

static bool global_member(ScriptRun *run, Name name, ScriptValue *out)
{
	Call *call = call_of(run);
	if (name == N_TIME)
		*out = script_number(time_now(call));
	else if (name == N_THIS_COMP)
		*out = thing(run, THING_COMPOSITION, own_composition(call), NULL);
	else if (name == N_THIS_LAYER)
		*out = thing(run, THING_LAYER, call->own.property->layer, NULL);
	else if (name == N_THIS_PROPERTY)
		*out = property_thing(run, call->own);
	else if (name >= N_COMP && name <= N_NOISE)
		*out = script_method(run, (ScriptHandle){.kind = THING_GLOBAL}, (int)name);
	else
		return false;
	return true;
}

void host_account(ScriptRun *run)
{
	Evaluator *evaluator = call_of(run)->evaluator;
	const Property *circle = evaluator->work->circle;
	uint64_t effort = evaluator->effort - evaluator->scripts->charged;
	evaluator->scripts->charged = evaluator->effort;
	if (circle)
		script_refuse(run, "it and the %.50s of layer '%.50s' depend on each other, in a circle",
		              scene_property_name(evaluator->pool, circle), circle->layer->name);
	if (effort)
		script_charge(run, (size_t)effort);
}

static bool find_member(ScriptRun *run, const ScriptHandle *handle, Name name, ScriptValue *out)
{
	if (name >= N_POINT_ON_PATH && name <= N_NORMAL_ON_PATH)
		script_lack(run, host_names[name]);
	switch ((Thing)handle->kind) {
	case THING_COMPOSITION:
		return composition_member(run, handle->owner, name, out);
	case THING_LAYER:
		return layer_member(run, handle->owner, name, out) ||
		       member_of_group(run, handle, name, out) || global_member(run, name, out);
	case THING_MARKERS:
	case THING_MARKER:
		return marker_member(run, handle, name, out);
	case THING_PROPERTY:
		return property_member(run, handle, name, out) || member_of_group(run, handle, name, out);
	case THING_KEY:
	case THING_USUAL:
		return property_member(run, handle, name, out);
	case THING_TRANSFORM:
	case THING_NODE:
	case THING_CONTENTS:
		return member_of_group(run, handle, name, out);
	default:
		return false;
	}
}

static bool member(ScriptRun *run, const ScriptHandle *handle, int name, ScriptValue *out)
{
	bool found = !handle->method && find_member(run, handle, (Name)name, out);
	host_account(run);
	return found;
}

/* A free name is the property's, or else its layer's. */
static bool lookup(ScriptRun *run, int name, ScriptValue *out)
{
	Lane own = call_of(run)->own;
	ScriptHandle property = {THING_PROPERTY, 0, own.property, NULL, (size_t)(own.lane + 1)};
	ScriptHandle layer = {.kind = THING_LAYER, .owner = own.property->layer};
	host_account(run);
	if (global_member(run, (Name)name, out))
		return true;
	if (name == N_LAYER)
		return composition_member(run, own_composition(call_of(run)), N_LAYER, out);
	bool is_of_property = (name >= N_VALUE && name <= N_LOOP_OUT_DURATION) ||
	                      name == N_PROPERTY_GROUP || name == N_PROPERTY_INDEX;
	return member(run, is_of_property ? &property : &layer, name, out);
}

static ScriptValue find_result(ScriptRun *run, const ScriptHandle *handle, Arguments arguments)
{
	Name method = (Name)handle->method;
	if (handle->kind == THING_GLOBAL)
		return global_call(run, method, arguments);
	if (handle->kind == THING_COMPOSITION)
		return find_layer(run, handle->owner, arguments);
	if (handle->kind == THING_MARKERS)
		return find_marker(run, handle, arguments);
	if (method >= N_TO_COMP && method <= N_FROM_WORLD_VEC)
		return convert_space(run, handle->owner, method, arguments);
	if (method >= N_VALUE && method <= N_LOOP_OUT_DURATION)
		return property_call(run, handle, arguments);
	return group_call(run, handle, arguments);
}

static ScriptValue invoke(ScriptRun *run, const ScriptHandle *handle, const ScriptValue *values,
                          size_t count)
{
	ScriptValue result = find_result(run, handle, (Arguments){values, count});
	host_account(run);
	return result;
}

static bool has_numbers(const ScriptHandle *handle)
{
	return handle->kind == THING_PROPERTY || handle->kind == THING_KEY ||
	       handle->kind == THING_USUAL;
}

static bool primitive(ScriptRun *run, const ScriptHandle *handle, ScriptValue *out)
{
	const Node *node = handle->kind == THING_NODE ? handle->item : NULL;
	if (handle->kind == THING_UNREAD || (node && node->type == NODE_UNREAD))
		script_refuse(run, "keybake does not read '%.80s'",
		              node ? node->name : (const char *)handle->owner);
	if (!has_numbers(handle))
		return false;
	Value numbers;
	int count = thing_numbers(run, handle, &numbers);
	host_account(run);
	*out = numbers_value(run, &numbers, count);
	return true;
}

/* A flat layer's point has two numbers, and yet its z can be asked for. */
static bool component(ScriptRun *run, const ScriptHandle *handle, double index, ScriptValue *out)
{
	if (handle->kind != THING_PROPERTY || handle->method || index != Z)
		return false;
	Value numbers;
	int count = thing_numbers(run, handle, &numbers);
	host_account(run);
	*out = script_number(numbers.of[Z]);
	return count > 1 && property_components(handle->owner) > Z;
}

/* An export leaves out hidden layers and some effects, so what is missing may be in the project. */
static void caught(ScriptRun *run, const char *message)
{
	Call *call = call_of(run);
	bool is_about_a_key = strstr(message, "no key") || strstr(message, "no parent");
	if (!own_composition(call)->is_export || is_about_a_key || call->lane->outcome->doubt)
		return;
	char doubt[2 * SCRIPT_MESSAGE_BYTES];
	snprintf(doubt, sizeof doubt,
	         "carries on after it finds that %s, which the export may have left out", message);
	host_doubt(call, doubt);
}

const ScriptHost scene_host = {.names = host_names,
                               .name_count = NAME_COUNT,
                               .lookup = lookup,
                               .member = member,
                               .call = invoke,
                               .index = component,
                               .primitive = primitive,
                               .random = host_random,
                               .caught = caught};
