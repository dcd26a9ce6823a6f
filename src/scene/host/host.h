/* The scene as an expression sees it. Every value comes from the evaluator, which so learns what
 * the expression depends on. */
#ifndef SCENE_HOST_HOST_H
#define SCENE_HOST_HOST_H

#include "scene/host/names.h"
#include "scene/node.h"
#include "scene/value.h"
#include "script/script.h"

/* A colour is alpha, red, green and blue up to this in a track; and red, green, blue and alpha up
 * to 1 in an expression. */
#define FULL_COLOUR 255.0

typedef struct Scripts {
	ScriptMachine *machine;
	Map layer_names;  /* for each composition that was searched, a name to 1 + the layer's place */
	Pairs cursors;    /* for the keys that expressions search */
	uint64_t charged; /* the evaluator's effort that has been counted against the limits */
	uint64_t allowed; /* the steps that samples have added */
} Scripts;

/* A property, or one lane of it such as X Position. */
#define WHOLE (-1)
typedef struct {
	const Property *property;
	int lane;
} Lane;

/* One run of an expression. */
typedef struct {
	Evaluator *evaluator;
	Lane own;
	LaneState *lane;
	double frame;   /* of its composition, after any posterizeTime */
	bool is_frozen; /* by posterizeTime(0) */

	/* What seedRandom has set, and how far the random numbers have come since. */
	double seed_offset;
	bool is_timeless, has_stream;
	uint64_t stream;
} Call;

/* The kinds of ScriptHandle, with what its owner, item and index are. */
typedef enum {
	THING_GLOBAL,
	THING_COMPOSITION, /* a Composition */
	THING_LAYER,       /* a Layer */
	THING_MARKERS,     /* a Composition, and a Layer or NULL */
	THING_MARKER,      /* the same, and a place */
	THING_TRANSFORM,   /* a Layer, and the Node of a shape group or repeater, or NULL */
	THING_NODE,        /* a Layer, and a Node, or NULL for a list that is empty */
	THING_CONTENTS,    /* a Layer, and the Node of a shape group */
	THING_UNREAD,      /* its name */
	THING_USUAL,       /* a ShapeNumber that a project leaves at its default */
	THING_PROPERTY,    /* a Property, NULL, and 1 + a lane */
	THING_KEY          /* a Property, the Keys of a lane, and a place in the order of time */
} Thing;

/* The arguments of a call. */
typedef struct {
	const ScriptValue *values;
	size_t count;
} Arguments;

extern const ScriptHost scene_host;

static inline Call *call_of(const ScriptRun *run)
{
	return script_context(run);
}

static inline const Composition *own_composition(const Call *call)
{
	return call->own.property->layer->composition;
}

static inline ScriptValue thing(ScriptRun *run, Thing kind, const void *owner, const void *item)
{
	return script_handle(run, (ScriptHandle){.kind = (int)kind, .owner = owner, .item = item});
}

/* host.c: arguments, time and doubts. */
bool has_argument(Arguments arguments, size_t i);
double number_argument(ScriptRun *run, Arguments arguments, size_t i, double otherwise);

/* A name or a number that picks a member. It is a number if `name` is NULL. */
typedef struct {
	const char *name;
	double number;
} Choice;

Choice choice_argument(ScriptRun *run, Arguments arguments);
_Noreturn void throw_missing(ScriptRun *run, const char *what, Choice choice);

/* A time at which something is read. Only the present makes a result vary: any other time is a
 * number, and varies if the expression worked it out from the present. */
typedef struct {
	double frame; /* of the composition that it is read in */
	bool varies;
} When;

When when_now(const Call *call, const Composition *composition);
When when_argument(ScriptRun *run, Arguments arguments, size_t i, const Composition *composition);

/* Call this after reading at a time, with the traits of the work at hand from before that. */
void settle_varies(Call *call, When when, unsigned traits_before);
void mark_varying(Call *call);

/* Ends each callback that may have evaluated something. It counts that work against the limits,
 * and refuses a circle. */
void host_account(ScriptRun *run);

/* Records a rule that nobody has checked, as the words that follow "the expression". It copies
 * them. */
void host_doubt(Call *call, const char *doubt);

/* layer.c: compositions, layers and markers. Each _member is false if there is no such name. */
bool composition_member(ScriptRun *run, const Composition *composition, Name name,
                        ScriptValue *out);
bool layer_member(ScriptRun *run, const Layer *layer, Name name, ScriptValue *out);
bool marker_member(ScriptRun *run, const ScriptHandle *handle, Name name, ScriptValue *out);
ScriptValue find_composition(ScriptRun *run, Arguments arguments);
ScriptValue find_layer(ScriptRun *run, const Composition *composition, Arguments arguments);
ScriptValue find_marker(ScriptRun *run, const ScriptHandle *markers, Arguments arguments);

/* space.c: toComp and its kin. */
ScriptValue convert_space(ScriptRun *run, const Layer *layer, Name name, Arguments arguments);

/* group.c: the tree of groups in a layer, from the layer itself down to its properties. */
bool member_of_group(ScriptRun *run, const ScriptHandle *group, Name name, ScriptValue *out);
ScriptValue group_call(ScriptRun *run, const ScriptHandle *group, Arguments arguments);

/* property.c: values and keys. */
ScriptValue property_thing(ScriptRun *run, Lane lane);
int host_components(Lane lane);
bool property_member(ScriptRun *run, const ScriptHandle *handle, Name name, ScriptValue *out);
ScriptValue property_call(ScriptRun *run, const ScriptHandle *handle, Arguments arguments);

/* For a property, a key or a default: its numbers, with a z even if the layer is flat. It returns
 * how many an expression sees. */
int thing_numbers(ScriptRun *run, const ScriptHandle *handle, Value *numbers);
ScriptValue numbers_value(ScriptRun *run, const Value *numbers, int count);

/* chance.c: wiggle, random and noise. */
void add_wiggle(ScriptRun *run, Arguments arguments, double seconds, Value *numbers, int count);
double host_random(ScriptRun *run);
ScriptValue chance_call(ScriptRun *run, Name name, Arguments arguments);

#endif
