/* The scene as an expression sees it. Every value comes from the evaluator, which so learns what
 * the expression depends on. Each file ends with the rows of the names that it answers. */
#ifndef SCENE_HOST_HOST_H
#define SCENE_HOST_HOST_H

#include "model/repeat.h"
#include "scene/node.h"
#include "scene/value.h"
#include "script/script.h"

/* The kinds of ScriptHandle, with what its owner, item and index are. Its `via` is the precomp's
 * layer through whose `source` the script came to it. */
typedef enum {
	THING_COMPOSITION,    /* a Composition */
	THING_MARKERS,        /* a Composition, and a Layer or NULL */
	THING_MARKER,         /* the same, and a place */
	THING_FOOTAGE,        /* the Layer that shows it */
	THING_LAYER,          /* a Layer */
	THING_TRANSFORM,      /* a Layer */
	THING_CAMERA_OPTIONS, /* a Layer */
	THING_LIST,   /* a Layer, and the Node of its shapes, masks or effects, which may be NULL */
	THING_EFFECT, /* a Layer and a Node */
	THING_GROUP,  /* a Layer, and the Node of a shape group */
	THING_GROUP_CONTENTS,     /* the same */
	THING_GROUP_TRANSFORM,    /* the same */
	THING_SHAPE,              /* a Layer, and the Node of any other ShapeItem */
	THING_REPEATER_TRANSFORM, /* the same */
	THING_MASK,               /* a Layer and a Node */
	THING_PATH,               /* a Path: the value of a property, or of createPath */
	THING_UNREAD_NODE,        /* a Layer and a Node */
	THING_UNREAD,             /* its name */
	THING_USUAL,              /* a ShapeNumber that a project leaves at its default */
	THING_PROPERTY,           /* a Property, NULL, and 1 + a lane */
	THING_KEY,                /* a Property, the Keys of a lane, and a place in the order of time */
	THING_NONE,               /* no handle: see FREE */
	THINGS
} Thing;

typedef struct Scripts {
	ScriptHost host;
	ScriptMachine *machine;
	const struct Name *(*meanings)[THINGS]; /* by the id of a name, and its owner */
	Map layer_names;  /* for each composition that was searched, a name to 1 + the layer's place */
	Pairs cursors;    /* for the keys that expressions search */
	unsigned running; /* how many runs are under way, one inside another */
	uint64_t charged; /* the evaluator's effort that has been counted against the limits */
} Scripts;

Scripts *scripts_new(Pool *pool);

/* The numbers of a property, as a script sees them: a colour is red, green, blue and alpha, up
 * to 1. */
typedef struct {
	double of[MAX_COMPONENTS];
} Value;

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

/* One use of a name: self.name, or self.name(arguments). */
typedef struct {
	ScriptRun *run;
	Call *call;
	const ScriptHandle *self;
	const struct Name *name;
	const ScriptValue *arguments;
	size_t count;
} Query;

/* A row of the table of names. Each part of the table ends with all zeros. */
typedef struct Name {
	const char *text; /* or BRACKETS */
	unsigned owners;

	/* Its arguments. Write these three as VALUE, METHOD or NEEDS. */
	bool is_method;
	uint8_t least;
	const char *needed; /* the first `least` of them, for a message */

	ScriptValue (*answer)(const Query *query); /* a VALUE may give NO_SUCH_NAME */
	int variant;                               /* for names that share an `answer` */
	const char *label;                         /* the same: a name in the timeline */
} Name;

extern const Name time_names[], layer_names[], marker_names[], group_names[], seat_names[],
    transform_names[], shape_names[], path_names[], property_names[], chance_names[], space_names[];

/* The row for calling the thing itself, as in effect("Speed")("Slider"). */
#define BRACKETS NULL

/* Owners. A name that stands alone is that of the expression's layer, unless a row of a property or
 * a composition says that it is FREE. */
#define OF(kind) (1U << THING_##kind)
#define FREE OF(NONE)
#define OF_GROUP_PARTS (OF(GROUP) | OF(GROUP_CONTENTS) | OF(GROUP_TRANSFORM))
#define OF_SHAPES (OF(SHAPE) | OF(REPEATER_TRANSFORM))
#define OF_NODES (OF(LIST) | OF(EFFECT) | OF_GROUP_PARTS | OF_SHAPES | OF(MASK) | OF(UNREAD_NODE))
#define OF_HOLDERS (OF(LAYER) | OF(TRANSFORM) | OF_NODES)
#define OF_ANYTHING (~0U)

#define VALUE false, 0, NULL
#define METHOD true, 0, NULL
#define NEEDS(least, needed) true, least, needed

#define NO_SUCH_NAME ((ScriptValue){0})

static inline const Composition *own_composition(const Call *call)
{
	return call->own.property->layer->composition;
}

static inline ScriptValue thing(ScriptRun *run, Thing kind, const void *owner, const void *item)
{
	return script_handle(run, (ScriptHandle){.kind = (int)kind, .owner = owner, .item = item});
}

/* What After Effects gives a null, whose size a Lottie leaves out. */
enum { NULL_PIXELS = 100 };

/* host.c */

/* Answers a query with the BRACKETS of its owner. */
ScriptValue answer_brackets(const Query *query);

/* Counts what has been evaluated against the limits. That is done after every answer anyway, so
 * only an answer that loops has to call this. */
void host_account(ScriptRun *run);

/* Records a rule that nobody has checked, as the words that follow "the expression". It copies
 * them. */
void host_doubt(Call *call, const char *doubt);

/* arguments.c */
bool has_argument(const Query *query, size_t i);
double number_argument(const Query *query, size_t i, double otherwise);

/* A name or a number that picks a member. It is a number if `name` is NULL. */
typedef struct {
	const char *name;
	double number;
} Choice;

Choice choice_argument(const Query *query);

/* `names` is a list such as "Position|ADBE Position". A `number` of 0 is none. */
bool is_choice(Choice choice, const char *names, int number);

/* What an error found missing. */
typedef enum {
	MISSING_COMPOSITION = 1,
	MISSING_LAYER,
	MISSING_PARENT,
	MISSING_MARKER,
	MISSING_EFFECT,
	MISSING_PARAMETER,
	MISSING_SHAPE,
	MISSING_MASK,
	MISSING_KEY
} Missing;

_Noreturn void throw_missing(ScriptRun *run, Missing what, Choice choice);

/* time.c. Only reading at the present makes a result vary: any other time is a number, and varies
 * if the expression worked it out from the present. */
When when_now(const Call *call, const ScriptHandle *self, const Composition *composition);
When when_argument(const Query *query, size_t i, const Composition *composition);
void mark_varying(Call *call);

/* layer.c: the first and the last frame that a layer shows. */
Range layer_span(const Layer *layer);

/* The layer that a query is about. It refuses one whose source is replaced. */
const Layer *layer_with_known_source(const Query *query);

/* marker.c */
ScriptValue layer_markers(const Query *query);

/* group.c. Something that is unread is refused only if its value is asked for. */
ScriptHandle node_handle(const Layer *layer, const Node *node);
const Node *find_child(ScriptRun *run, const Node *parent, Choice choice);
ScriptValue unread(ScriptRun *run, const char *name);

/* The numbers of the members of a shape group and of a layer; 0 for one that it lacks. */
enum { GROUP_CONTENTS = 2, GROUP_TRANSFORM = 3, TIME_REMAP_NUMBER = 2 };
typedef struct {
	int marker, time_remap, contents, masks, effects, transform;
} LayerNumbers;

LayerNumbers layer_numbers(const Layer *layer);

/* transform.c */
ScriptValue transform_child(const Query *query, Choice choice);
ScriptValue time_remap(const Query *query);
int transform_number(TransformMember which, int lane, bool is_in_group);

/* path.c. A path's property, or a key of one, has the names of a THING_PATH before its own. */
bool holds_path(const ScriptHandle *handle);
ScriptValue path_now(const Query *query);

/* The numbers of a path's property in its shape and in its mask. */
enum { PATH_NUMBER = 2, MASK_PATH_NUMBER = 1 };

/* space.c */
ScriptValue camera_options(const Query *query);

/* property.c */
ScriptHandle property_handle(const Call *call, Lane lane);
ScriptValue property_thing(const Query *query, const Property *property, int lane);
int host_components(Lane lane);

/* What a call of loopOut or its kin asks for. These are the bits of its variant; a lap is counted
 * in keys unless it is TIMED. */
enum { LOOP_OUT = 0, LOOP_IN = 1, TIMED = 2 };
Repeat repeat_of(const Query *query, Lane lane);

/* Records what a loop depends on and where it jumps, and gives a cursor on its keys. */
Cursor *start_loop(const Query *query, Lane lane, const Repeat *repeat, double frame);

ScriptValue numbers_value(ScriptRun *run, const Value *numbers, int count);

/* For a property, a key or a default: its numbers, with a z even if the layer is flat. It returns
 * how many an expression sees. */
int thing_numbers(Call *call, const ScriptHandle *handle, Value *numbers);

/* chance.c */
void add_wiggle(const Query *query, double seconds, Value *numbers, int count);
double host_random(ScriptRun *run);

#endif
