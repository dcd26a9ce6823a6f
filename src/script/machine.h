/* What the interpreter's files share. The host needs only script.h. */
#ifndef SCRIPT_MACHINE_H
#define SCRIPT_MACHINE_H

#include "base/buffer.h"
#include "base/map.h"
#include "script/tree.h"

#include <setjmp.h>

/* The format of a name or text from a script, within a message. */
#define QUOTED "%.60s"

enum { BYTES_PER_STEP = 8 };

/* UTF-8, with a NUL after it. Scripts count it in UTF-16 units. */
typedef struct ScriptText {
	size_t size, units;
	char bytes[];
} Text;

typedef struct ScriptArray {
	ScriptValue *items;
	size_t count, capacity;
} Array;

typedef struct Field {
	Name *name;
	ScriptValue value;
	struct Field *next;
} Field;

typedef struct ScriptObject {
	Field *fields;
	const void *maker; /* the function or built-in that `new` made it with */
	bool is_error;
} Object;

typedef struct Frame {
	struct Frame *parent;
	bool is_with; /* its one slot is then the subject */
	ScriptValue slots[];
} Frame;

typedef struct ScriptFunction {
	const Node *node;
	Frame *frame;
} Function;

typedef struct Global {
	ScriptValue value;
	const ScriptRun *run;
	Name *name;
	struct Global *hidden; /* the name's variable in an outer run */
	struct Global *next;   /* of the same run */
} Global;

/* Where a built-in name is found. */
typedef enum {
	OF_NOTHING,
	OF_GLOBAL,
	OF_LAYER, /* After Effects' functions, which are both free names and members of a layer */
	OF_ARRAY,
	OF_TEXT,
	OF_NUMBER,
	OF_FUNCTION,
	OF_OBJECT,
	OF_MATH,
	OF_ARRAY_CLASS,
	OF_TEXT_CLASS,
	OF_NUMBER_CLASS,
	OF_OBJECT_CLASS
} Owner;

typedef struct {
	ScriptRun *run;
	const Node *node;
	ScriptValue callee, self;
	const ScriptValue *arguments;
	size_t count;
} Call;

/* With neither `call` nor `members`, it is the number `constant`. A table ends with all zeros. */
typedef struct ScriptBuiltin {
	Owner owner;
	const char *name;
	ScriptValue (*call)(const Call *call);
	int variant; /* for names that share a `call` */
	Owner members;
	double (*formula)(double x);
	double constant;
} Builtin;

extern const Builtin core_builtins[], math_builtins[], array_builtins[], text_builtins[],
    motion_builtins[];

typedef struct Meaning {
	const Builtin *builtin;
	const struct Meaning *next;
} Meaning;

/* Values are cut from a stack of chunks. A run puts it back as it found it. */
typedef struct {
	struct Chunk *chunk;
	char *spare;
	size_t spare_bytes, all_bytes;
} Arena;

/* The names that the interpreter itself looks for. */
typedef enum {
	WORD_ARGUMENTS,
	WORD_THIS,
	WORD_THIS_LAYER,
	WORD_RESULT,
	WORD_LENGTH,
	WORD_MESSAGE,
	WORD_NAME,
	WORD_OF,
	WORD_CONSTRUCTOR,
	WORDS
} Word;

struct ScriptMachine {
	Pool *pool;
	const ScriptHost *host;
	Map names, scripts, variables;
	Name **all_names, *words[WORDS];
	size_t name_count, code_bytes;
	const Script **all_scripts;
	size_t script_count;

	/* The parser's working memory is kept here, so a failure has nothing to free. */
	Buffer spelling;
	Token *tokens;
	Node **mentions;
	size_t token_capacity, mention_capacity;

	Arena arena;
	size_t runs, depth;
	uint64_t all_steps_left, steps_granted, steps_left;
};

struct ScriptRun {
	ScriptMachine *machine;
	void *context;
	ScriptFailure *failure;
	jmp_buf *escape;
	uint32_t line, result_line;
	Frame *frame;
	Global *globals;
	ScriptValue result, returned, thrown;
	bool host_threw;
	const Name *label; /* of the break or continue that is under way */
	unsigned doubts;
	uint64_t decisions;
};

#define UNDEFINED ((ScriptValue){0})

/* machine.c */

_Noreturn void run_out_of_steps(ScriptRun *run);
_Noreturn void run_out_of_depth(ScriptRun *run);
_Noreturn void run_out_of_memory(ScriptRun *run);
_Noreturn void run_error(ScriptRun *run, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void run_throw(ScriptRun *run, ScriptValue value, bool by_host);
_Noreturn void run_limit(ScriptRun *run, const char *format, ...) PRINTF_LIKE(2, 3);

/* False if `work` failed; run->failure then says how. */
bool run_protected(ScriptRun *run, void (*work)(ScriptRun *run, void *data), void *data);

void run_add_chunk(ScriptRun *run, size_t bytes);

/* Zeroed memory that lasts as long as the machine. */
void *code_alloc(ScriptRun *run, size_t bytes);
void code_count(ScriptRun *run, size_t bytes);
size_t *code_slot(ScriptRun *run, Map *map, const void *scope, const char *key);

Name *name_of(ScriptRun *run, const char *text);
const Builtin *name_builtin(const Name *name, Owner owner);

static inline void run_charge(ScriptRun *run, size_t steps)
{
	if (steps > run->machine->steps_left)
		run_out_of_steps(run);
	run->machine->steps_left -= steps;
}

/* For a pass over a text. */
static inline void charge_bytes(ScriptRun *run, size_t bytes)
{
	run_charge(run, 1 + bytes / BYTES_PER_STEP);
}

/* Every recursion passes through these. A failure need not call run_leave. */
static inline void run_enter(ScriptRun *run, size_t levels)
{
	run_charge(run, 1);
	run->machine->depth += levels;
	if (run->machine->depth > SCRIPT_MAX_DEPTH)
		run_out_of_depth(run);
}

static inline void run_leave(ScriptRun *run, size_t levels)
{
	run->machine->depth -= levels;
}

/* Not zeroed. It lasts until the run ends, so even a stale pointer into an array is safe. */
static inline void *run_alloc(ScriptRun *run, size_t bytes)
{
	Arena *arena = &run->machine->arena;
	bytes = (bytes + sizeof(double) - 1) / sizeof(double) * sizeof(double);
	if (bytes > arena->spare_bytes)
		run_add_chunk(run, bytes);
	arena->spare += bytes;
	arena->spare_bytes -= bytes;
	return arena->spare - bytes;
}

/* These add their argument to the run's decisions, and return it. */
static inline bool decide(ScriptRun *run, bool truth)
{
	script_decide(run, truth);
	return truth;
}

double decide_number(ScriptRun *run, double number);

/* value.c */

static inline bool is_nothing(ScriptValue value)
{
	return value.kind == SCRIPT_UNDEFINED || value.kind == SCRIPT_NULL;
}

static inline ScriptValue primitive(ScriptRun *run, ScriptValue value)
{
	return value.kind == SCRIPT_HOST ? script_primitive(run, value) : value;
}

/* JavaScript's conversion, which gives NaN where script_to_number throws. */
double convert_to_number(ScriptRun *run, ScriptValue value);

static inline double to_number(ScriptRun *run, ScriptValue value)
{
	return value.kind == SCRIPT_NUMBER ? value.number : convert_to_number(run, value);
}

uint32_t to_bits(double number);
const Text *to_text(ScriptRun *run, ScriptValue value);
Name *to_name(ScriptRun *run, ScriptValue value);
const char *describe(ScriptValue value);

/* Reads a decimal number or Infinity. Returns its end, or NULL. */
const char *scan_decimal(const char *text, double *number);

/* Returns the end of the digits, which is `text` if there are none. */
const char *scan_digits(const char *text, int base, double *number);
bool is_space(uint32_t character);
const char *skip_spaces(const char *text);

/* `memory` has room for a Text and size + 1 bytes. */
const Text *text_in(void *memory, const char *bytes, size_t size);
ScriptValue text_new(ScriptRun *run, const char *bytes, size_t size);
ScriptValue text_join(ScriptRun *run, const Array *parts, const char *separator);
ScriptValue text_concat(ScriptRun *run, const Text *first, const Text *second);

/* Places are in UTF-16 units, and no further than the end. */
const char *text_at(ScriptRun *run, const Text *text, size_t unit);
ScriptValue text_cut(ScriptRun *run, const Text *text, size_t from, size_t to);

static inline ScriptValue text_value(const Text *text)
{
	return (ScriptValue){.kind = SCRIPT_TEXT, .text = text};
}

/* An empty array with room for `capacity`. */
Array *array_new(ScriptRun *run, size_t capacity);
void array_grow(ScriptRun *run, Array *array, size_t capacity);
void array_resize(ScriptRun *run, Array *array, double count);

/* A new array of an array's elements, or of a text's characters. */
Array *array_from(ScriptRun *run, ScriptValue value);

static inline void array_push(ScriptRun *run, Array *array, ScriptValue value)
{
	run_charge(run, 1);
	if (array->count == array->capacity)
		array_grow(run, array, 2 * array->count);
	array->items[array->count++] = value;
}

static inline ScriptValue array_value(Array *array)
{
	return (ScriptValue){.kind = SCRIPT_ARRAY, .array = array};
}

static inline ScriptValue array_item(const Array *array, size_t index)
{
	return index < array->count ? array->items[index] : UNDEFINED;
}

ScriptValue object_new(ScriptRun *run);
Field *object_find(ScriptRun *run, const Object *object, const Name *name);
void object_set(ScriptRun *run, Object *object, Name *name, ScriptValue value);
ScriptValue error_new(ScriptRun *run, const char *name, ScriptValue message);

/* operators.c */

ScriptValue operate(ScriptRun *run, Operator operation, ScriptValue left, ScriptValue right);
ScriptValue operate_on_one(ScriptRun *run, Operator operation, ScriptValue value);
bool is_same(ScriptRun *run, ScriptValue left, ScriptValue right);

/* members.c */

ScriptValue builtin_value(const Builtin *builtin);

/* Only what a host's thing or an object has itself. */
bool own_member(ScriptRun *run, ScriptValue subject, const Name *name, ScriptValue *out);
ScriptValue get_member(ScriptRun *run, ScriptValue subject, const Name *name);
void set_member(ScriptRun *run, ScriptValue subject, Name *name, ScriptValue value);
ScriptValue get_index(ScriptRun *run, ScriptValue subject, ScriptValue key);
void set_index(ScriptRun *run, ScriptValue subject, ScriptValue key, ScriptValue value);
bool has_key(ScriptRun *run, ScriptValue subject, ScriptValue key);
void delete_key(ScriptRun *run, ScriptValue subject, ScriptValue key);
Array *keys_of(ScriptRun *run, ScriptValue subject);

/* evaluate.c and execute.c */

ScriptValue value_of(ScriptRun *run, const Node *node);

/* `target` is a variable, a member, or a pattern such as [x, y]. */
void assign(ScriptRun *run, const Node *target, ScriptValue value);
void assign_each(ScriptRun *run, const Node *targets, const ScriptValue *values, size_t count);
ScriptValue call_value(const Call *call);
ScriptValue call_function(const Call *call);

/* Sets run->result. */
void execute_script(ScriptRun *run, const Script *script);

/* For the built-ins. */

static inline ScriptValue argument(const Call *call, size_t index)
{
	return index < call->count ? call->arguments[index] : UNDEFINED;
}

static inline double number_argument(const Call *call, size_t index)
{
	return to_number(call->run, argument(call, index));
}

static inline int variant_of(const Call *call)
{
	return call->callee.builtin->variant;
}

static inline size_t place_within(double place, size_t count)
{
	return place <= 0 ? 0 : place < (double)count ? (size_t)place : count;
}

/* An argument with its fraction dropped; 0 for NaN, and `otherwise` if it is left out. */
double whole_argument(const Call *call, size_t index, double otherwise);

/* A place from 0 to `count`, where a negative argument counts from the end. */
size_t place_argument(const Call *call, size_t index, size_t count, size_t otherwise);

#endif
