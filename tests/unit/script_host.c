#include "script_host.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HOST_FRAME_BYTES = 2600 };
enum { GLOBALS, COMP, LAYER, PROPERTY };
enum {
	TIME = 1,
	VALUE,
	POSITION,
	ROTATION,
	THIS_COMP,
	THIS_LAYER,
	LAYER_METHOD,
	NAME,
	INDEX,
	PARENT,
	VALUE_AT_TIME,
	SHOW,
	SOURCE,
	LINK,
	SPEND,
	POSTERIZE,
	SAMPLE_IMAGE
};

static const char *const names[] = {
    NULL,        "time",   "value", "position", "rotation",      "thisComp",
    "thisLayer", "layer",  "name",  "index",    "parent",        "valueAtTime",
    "show",      "source", "link",  "spend",    "posterizeTime", "sampleImage"};
static const char *const layers[] = {NULL, "Arm", "Leg"};

static ScriptValue layer(ScriptRun *run, size_t index)
{
	return script_handle(run, (ScriptHandle){.kind = LAYER, .index = index});
}

static bool member(ScriptRun *run, const ScriptHandle *thing, int name, ScriptValue *out)
{
	if ((thing->kind == COMP && name == LAYER_METHOD) ||
	    (thing->kind == PROPERTY && name == VALUE_AT_TIME))
		*out = script_method(run, *thing, name);
	else if (thing->kind == LAYER && (name == POSITION || name == ROTATION))
		*out = script_handle(run, (ScriptHandle){.kind = PROPERTY, .index = (size_t)name});
	else if (thing->kind == LAYER && name == NAME)
		*out = script_text(run, layers[thing->index]);
	else if (thing->kind == LAYER && name == INDEX)
		*out = script_number((double)thing->index);
	else if (thing->kind == LAYER && name == PARENT)
		*out = thing->index == 1 ? layer(run, 2) : (ScriptValue){.kind = SCRIPT_NULL};
	else
		return false;
	return true;
}

static bool lookup(ScriptRun *run, int name, ScriptValue *out)
{
	const Mock *mock = script_context(run);
	if (name == SAMPLE_IMAGE)
		script_lack(run, names[name]);
	if (name == TIME)
		*out = script_number(mock->time);
	else if (name == VALUE)
		*out = script_vector(run, (double[]){100, 50}, 2);
	else if (name == THIS_COMP)
		*out = script_handle(run, (ScriptHandle){.kind = COMP});
	else if (name == THIS_LAYER)
		*out = layer(run, 1);
	else if (name == SOURCE)
		*out = script_text(run, mock->source);
	else if (name == SHOW || name == LINK || name == SPEND || name == POSTERIZE)
		*out = script_method(run, (ScriptHandle){.kind = GLOBALS}, name);
	else
		return member(run, &(ScriptHandle){.kind = LAYER, .index = 1}, name, out);
	return true;
}

static ScriptValue scaled_property(ScriptRun *run, const ScriptHandle *thing, double scale)
{
	if (thing->index == ROTATION)
		return script_number(30 * scale);
	return script_vector(run, (double[]){3 * scale, 4 * scale}, 2);
}

static bool primitive(ScriptRun *run, const ScriptHandle *thing, ScriptValue *out)
{
	Mock *mock = script_context(run);
	if (thing->kind != PROPERTY)
		return false;
	mock->properties_read++;
	*out = scaled_property(run, thing, 1);
	return true;
}

/* It takes about as much stack as a real host may. */
static NOT_INLINE ScriptValue run_link(ScriptRun *run, double time)
{
	volatile char frames[HOST_FRAME_BYTES];
	Mock *mock = script_context(run);
	double outer = mock->time;
	ScriptResult result;
	ScriptFailure failure;
	frames[0] = 0;
	mock->time = time;
	const Script *script = script_parse(mock->machine, mock->source, &failure);
	bool ok = script && script_run(mock->machine, script, mock, &result, &failure);
	mock->time = outer;
	if (!ok)
		script_fail(run, failure.fault == SCRIPT_ERROR ? SCRIPT_REFUSAL : failure.fault, "%s",
		            failure.message);
	return script_number(result.numbers[0] + frames[0]);
}

static ScriptValue find_layer(ScriptRun *run, ScriptValue key)
{
	for (size_t i = 1; i < COUNT_OF(layers); i++)
		if (key.kind == SCRIPT_TEXT ? strcmp(script_to_text(run, key), layers[i]) == 0
		                            : script_to_number(run, key) == (double)i)
			return layer(run, i);
	script_throw_missing(run, LAYER, "there is no layer %s", script_to_text(run, key));
}

static ScriptValue call(ScriptRun *run, const ScriptHandle *thing, const ScriptValue *arguments,
                        size_t count)
{
	Mock *mock = script_context(run);
	ScriptValue first = count ? arguments[0] : (ScriptValue){0};
	double numbers[SCRIPT_MAX_COMPONENTS];
	switch (thing->method) {
	case LAYER_METHOD:
		return find_layer(run, first);
	case VALUE_AT_TIME:
		script_to_vector(run, first, numbers);
		return scaled_property(run, thing, numbers[0] + numbers[1]);
	case LINK:
		return run_link(run, script_to_number(run, first));
	case SPEND:
		script_charge_shared(run, (uint64_t)fmin(fabs(script_to_number(run, first)), 1e12));
		return first;
	case POSTERIZE:
		mock->time = floor(mock->time);
		script_forget_names(run);
		return first;
	case SHOW:
		snprintf(mock->shown, sizeof mock->shown, "%s", script_to_text(run, first));
		return first;
	default:
		script_throw(run, "it cannot be called");
	}
}

static double not_random(ScriptRun *run)
{
	(void)run;
	return 0.375;
}

static void caught(ScriptRun *run, int missing, const char *message)
{
	Mock *mock = script_context(run);
	snprintf(mock->caught, sizeof mock->caught, "%d: %s", missing, message);
}

void mock_open(Mock *mock)
{
	static const ScriptHost host = {.names = names,
	                                .name_count = COUNT_OF(names),
	                                .lookup = lookup,
	                                .member = member,
	                                .call = call,
	                                .primitive = primitive,
	                                .random = not_random,
	                                .caught = caught};
	*mock = (Mock){.source = "", .time = 0.75};
	mock->machine = script_machine(&mock->pool, &host);
}

bool mock_run(Mock *mock, const char *text)
{
	mock->shown[0] = mock->caught[0] = '\0';
	const Script *script = script_parse(mock->machine, text, &mock->failure);
	return script && script_run(mock->machine, script, mock, &mock->result, &mock->failure);
}

void mock_close(Mock *mock)
{
	pool_release(&mock->pool);
}
