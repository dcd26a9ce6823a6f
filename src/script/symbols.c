/* The table of every name that a machine has met, with what each means. */
#include "script/builtin.h"

#include "base/str.h"

#include <math.h>
#include <string.h>

enum { LONGEST_OLD_NAME = 63 };

/* The free names that After Effects has and that the host or the built-ins may not answer, from
 * Adobe's expression reference and ECMAScript. Reading any unknown name is refused, but only these
 * are refused by typeof, and in mask = mask(1), where the lack would look like the script's error.
 */
static const char known_everywhere[] =
    "$ audio audioActive audioLevels cameraOption colorDepth createPath "
    "essentialProperty footage geometryOption hasAudio layerStyle lightOption mask masterProperty "
    "materialOption motionTracker nextKey numProperties previousKey sampleImage source "
    "sourceRectAtTime temporalWiggle text thisProject timeRemap timeToCurrentFormat "
    "timeToFeetAndFrames timeToNTSCTimecode timeToTimecode "
    "AggregateError ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array DataView Date "
    "EvalError "
    "FinalizationRegistry Float32Array Float64Array Function Int16Array Int32Array Int8Array Intl "
    "JSON Map Promise Proxy RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer Symbol "
    "SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap "
    "WeakRef WeakSet WebAssembly constructor decodeURI decodeURIComponent encodeURI "
    "encodeURIComponent escape globalThis hasOwnProperty toString unescape valueOf";

/* These belong to cameras, lights, 3D layers, paths and text selectors, or name the kinds of
 * things. A script that gives one a value is taken to mean its own variable. */
static const char known_in_places[] =
    "acceptsLights acceptsShadows ambient aperture blurLevel castsShadows color coneAngle "
    "coneFeather depthOfField diffuse falloff falloffDistance focusDistance highlightGain "
    "highlightSaturation highlightThreshold inTangents intensity irisAspectRatio "
    "irisDiffractionFringe irisRotation irisRoundness irisShape isClosed lightTransmission "
    "matchName metal normalOnPath outTangents pointOnPath points propertyIndex radius "
    "selectorValue shadowDarkness shadowDiffusion shininess specular tangentOnPath textIndex "
    "textTotal zoom Camera Comp Effect Footage Group Key Layer Light MarkerKey Mask Project "
    "Property";

static Symbol *find_name(const ScriptMachine *machine, const char *text)
{
	size_t number = map_get(&machine->names, NULL, text);
	return number ? machine->all_names[number - 1] : NULL;
}

/* Old files write value_at_time for valueAtTime, and Bodymovin writes _name for name. */
static void adopt_modern_spelling(const ScriptMachine *machine, Symbol *name)
{
	char modern[LONGEST_OLD_NAME + 1], *out = modern;
	if (name->size > LONGEST_OLD_NAME || !strchr(name->text, '_'))
		return;
	for (const char *c = name->text; *c; c++) {
		if (*c == '_' && c > name->text && islower(c[1]))
			*out++ = (char)toupper(*++c);
		else
			*out++ = *c;
	}
	*out = '\0';
	const Symbol *known = find_name(machine, strcmp(modern, "_name") == 0 ? "name" : modern);
	if (known) {
		name->host_id = known->host_id;
		name->builtins = known->builtins;
		name->known = known->known;
	}
}

Symbol *symbol_of(ScriptRun *run, const char *text)
{
	ScriptMachine *machine = run->machine;
	Symbol *name = find_name(machine, text);
	if (name)
		return name;
	size_t size = strlen(text);
	name = code_alloc(run, sizeof(Symbol) + size + 1);
	*name = (Symbol){.text = memcpy(name + 1, text, size + 1), .size = size, .index = INFINITY};
	double index;
	if (size && !*scan_digits(text, 10, &index) && index < UINT32_MAX &&
	    (*text != '0' || size == 1))
		name->index = index;
	adopt_modern_spelling(machine, name);
	POOL_APPEND(machine->pool, machine->all_names, machine->name_count, name);
	*code_slot(run, &machine->names, NULL, name->text) = machine->name_count;
	return name;
}

static void add_known(ScriptRun *run, const char *names, Known known)
{
	for (const char *c = names; *c; c += *c == ' ') {
		size_t size = strcspn(c, " ");
		symbol_of(run, str_copy(run->machine->pool, c, size))->known = known;
		c += size;
	}
}

static void add_builtins(ScriptRun *run, const ScriptBuiltin *table)
{
	for (const ScriptBuiltin *builtin = table; builtin->name; builtin++) {
		Symbol *name = symbol_of(run, builtin->name);
		if (!name->builtins)
			name->builtins = code_alloc(run, OWNERS * sizeof(ScriptBuiltin *));
		name->builtins[builtin->owner] = builtin;
	}
}

static const char *const words[WORDS] = {
    [WORD_ARGUMENTS] = "arguments",
    [WORD_THIS] = "this",
    [WORD_THIS_LAYER] = "thisLayer",
    [WORD_RESULT] = "$bm_rt",
    [WORD_LENGTH] = "length",
    [WORD_MESSAGE] = "message",
    [WORD_NAME] = "name",
    [WORD_OF] = "of",
    [WORD_CONSTRUCTOR] = "constructor",
    [WORD_TO_STRING] = "toString",
    [WORD_VALUE_OF] = "valueOf",
};

void symbols_start(ScriptRun *run)
{
	const ScriptHost *host = run->machine->host;
	lex_add_keywords(run);
	add_builtins(run, core_builtins);
	add_builtins(run, math_builtins);
	add_builtins(run, array_builtins);
	add_builtins(run, text_builtins);
	add_builtins(run, motion_builtins);
	add_known(run, known_everywhere, KNOWN_EVERYWHERE);
	add_known(run, known_in_places, KNOWN_IN_PLACES);
	for (size_t i = 1; i < host->name_count; i++)
		if (host->names[i])
			symbol_of(run, host->names[i])->host_id = (int)i;
	for (size_t i = 0; i < WORDS; i++)
		run->machine->words[i] = symbol_of(run, words[i]);
}
