#include "scene/expression.h"

#include "scene/host/host.h"
#include "scene/path.h"

#include <stdio.h>

/* What it costs to reach an expression and take its result, in steps of a script. */
enum { RUN_STEPS = 30 };

/* An expression that is reached through this many cells, from another one, is put off. */
enum { MOST_DEPTH = 32 };

/* A circle has a single answer if nudging its stand-in moves the result only by noise. */
#define CIRCLE_NUDGE 1.2345
#define CIRCLE_NOISE 1e-3

/* The place of the alpha in a track's colour. */
enum { ALPHA = 0 };

static PRINTF_LIKE(3, 4) bool fail(ScriptFailure *failure, size_t line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	*failure = (ScriptFailure){.fault = SCRIPT_ERROR, .line = line};
	vsnprintf(failure->message, sizeof failure->message, format, arguments);
	va_end(arguments);
	return false;
}

/* The result varies and jumps with the keys of a component that the expression leaves out. */
static void follow_keys(Call *call, int component)
{
	Work *work = call->evaluator->work;
	Cursor *cursor = &call->lane->cursor;
	if (!(call->lane->changing & 1U << component))
		return;
	work->traits |= TRAIT_VARIES;
	double frame = property_time(call->own.property, work->frame);
	evaluator_mix_epoch(call->evaluator, keys_jumps_so_far(cursor, frame));
}

/* Extra components are dropped, and a z or an alpha that is left out keeps its keys. */
static bool take_result(Call *call, const ScriptResult *result, double *value,
                        ScriptFailure *failure)
{
	int components = host_components(call->own);
	bool is_colour = call->own.property->type == PROPERTY_COLOUR;
	size_t least = is_colour ? 3 : 2;
	if (components == 1 && result->count != 1)
		return fail(failure, result->line, "it gives %s, where a number is needed", result->what);
	if (components > 1 && result->count < least)
		return fail(failure, result->line, "it gives %s, where %d numbers are needed",
		            result->is_array ? "too short an array" : result->what, components);
	int count = result->count < (size_t)components ? (int)result->count : components;
	for (int c = 0; c < count; c++)
		if (!isfinite(result->numbers[c]))
			return fail(
			    failure, result->line, "it gives %s at frame %.10g, as a division by zero does",
			    isnan(result->numbers[c]) ? "NaN" : "infinity", call->evaluator->work->frame);
	if (components == ARC_AXES && count < ARC_AXES && value[Z] != 0 && value[Z] != 100)
		host_doubt(call, "gives no z for a 3D layer, so that keeps its keys");
	if (count < call->lane->cursor.keys->components)
		follow_keys(call, is_colour ? ALPHA : Z);
	for (int c = 0; c < count; c++) {
		if (is_colour)
			value[(c + 1) % MAX_COMPONENTS] = result->numbers[c] * FULL_COLOUR;
		else
			value[c] = result->numbers[c];
	}
	return true;
}

static bool take_path(const ScriptResult *result, Result *answer, ScriptFailure *failure)
{
	if (result->thing.kind != THING_PATH || result->thing.method)
		return fail(failure, result->line, "it gives %s, where a path is needed", result->what);
	answer->path = result->thing.owner;
	return true;
}

static void note_doubts(Call *call, unsigned doubts)
{
	if (doubts & SCRIPT_DOUBT_ARRAY_PLUS_NUMBER)
		host_doubt(call,
		           "adds a number to an array, which is taken to change only its first value");
	if (doubts & SCRIPT_DOUBT_FALLING_RANGE)
		host_doubt(call, "gives linear or an ease a range that falls");
	if (doubts & SCRIPT_DOUBT_EQUAL_ARRAYS)
		host_doubt(call,
		           "compares two arrays, which are taken to differ even if their numbers do not");
}

static bool run(Evaluator *evaluator, LaneState *lane, Result *answer, ScriptFailure *failure)
{
	Scripts *scripts = evaluator->scripts;
	Work *work = evaluator->work;
	const Property *property = work->cell->subject;
	Call call = {.evaluator = evaluator,
	             .own = {property, property->lane_count > 1 ? work->cell->part : WHOLE},
	             .lane = lane,
	             .frame = work->frame};
	ScriptResult result;
	bool is_circular = work->cell->is_circular;
	if (!scripts->running)
		scripts->charged = evaluator->effort;
	evaluator->effort += RUN_STEPS;
	scripts->running++;
	work->cell->runs++;
	evaluator->circular_runs += is_circular;
	bool ok = script_run(scripts->machine, lane->script, &call, &result, failure);
	evaluator->circular_runs -= is_circular;
	work->cell->runs--;
	scripts->running--;
	if (ok && property->type == PROPERTY_PATH)
		ok = take_path(&result, answer, failure);
	else if (ok)
		ok = take_result(&call, &result, answer->of, failure);
	if (!ok)
		return false;
	note_doubts(&call, result.doubts);
	evaluator_mix_epoch(evaluator, result.decisions);
	return true;
}

static bool is_limit(const ScriptFailure *failure)
{
	return failure->fault == SCRIPT_LIMIT || failure->fault == SCRIPT_SPENT;
}

/* A failure between frames is not held against the expression. Nor is one that comes of something
 * unfit that it read, since that is the cause to name. */
static void blame(Evaluator *evaluator, LaneState *lane, const ScriptFailure *failure)
{
	if (lane->outcome->refusal || evaluator->work->traits & TRAIT_UNFIT)
		return;
	if (evaluator->is_peeking && !is_limit(failure)) {
		evaluator_remember_nothing(evaluator);
		evaluator->work->traits |= TRAIT_UNFIT;
		return;
	}
	lane->outcome->refusal = pool_printf(evaluator->pool, "%s", failure->message);
	lane->outcome->line = failure->line;
	lane->outcome->is_spent = failure->fault == SCRIPT_SPENT;
	if (lane->outcome->is_spent)
		evaluator->spent = lane->outcome->refusal;
	evaluator->has_refused = true;
}

static bool fail_in_circle(Evaluator *evaluator, const Cell *other, ScriptFailure *failure)
{
	const Property *property = other->subject;
	return fail(failure, 1, "it and the %.50s of layer '%.50s' depend on each other, in a circle",
	            scene_property_name(evaluator->pool, property), property->layer->name);
}

/* Other expressions have asked for this one's result, and got its keys. That is harmless if any
 * value would do: in inverse kinematics, each bone's Rotation measures a limb that the other one
 * turns, and a length is the same at any angle. If not, all in the circle are refused alike. */
static bool has_single_answer(Evaluator *evaluator, LaneState *lane, const Result *keys,
                              const Result *answer, size_t first_in_circle, ScriptFailure *failure)
{
	Result nudged = *keys, again = *keys;
	bool is_path = ((const Property *)evaluator->work->cell->subject)->type == PROPERTY_PATH;
	if (is_path)
		nudged.path = path_nudged(evaluator, answer->path, CIRCLE_NUDGE);
	for (int c = 0; !is_path && c < MAX_COMPONENTS; c++)
		nudged.of[c] = answer->of[c] + CIRCLE_NUDGE;
	evaluator->work->stand_in = &nudged;
	bool is_same = run(evaluator, lane, &again, failure);
	evaluator->work->stand_in = keys;
	if (!is_same && failure->fault == SCRIPT_SPENT)
		return false;
	for (int c = 0; !is_path && c < MAX_COMPONENTS; c++)
		is_same = is_same && fabs(again.of[c] - answer->of[c]) <= CIRCLE_NOISE;
	is_same = is_same && (!is_path || path_is_near(again.path, answer->path, CIRCLE_NOISE));
	if (is_same || evaluator->put_off.cell)
		return is_same;
	fail_in_circle(evaluator, evaluator->work->cell, failure);
	for (size_t i = first_in_circle; i < evaluator->circle_count && !evaluator->is_peeking; i++)
		blame(evaluator, evaluator->circle[i]->lane, failure);
	return fail_in_circle(evaluator, evaluator->circle[first_in_circle], failure);
}

static bool try_to_run(Evaluator *evaluator, LaneState *lane, Result *result,
                       ScriptFailure *failure)
{
	if (evaluator->is_too_deep) {
		fail(failure, 1, "its links nest deeper than the limit, or run in a circle");
		failure->fault = SCRIPT_LIMIT;
		return false;
	}
	if (!lane->script)
		lane->script =
		    script_parse(evaluator->scripts->machine, lane->cursor.keys->expression, failure);
	if (!lane->script)
		return false;
	Work *work = evaluator->work;
	size_t first_in_circle = evaluator->circle_count;
	Result answer = *result;
	work->stand_in = result;
	bool ok = run(evaluator, lane, &answer, failure) &&
	          (!work->is_in_circle ||
	           has_single_answer(evaluator, lane, result, &answer, first_in_circle, failure));
	if (!evaluator->scripts->running)
		evaluator->circle_count = 0;
	if (ok)
		*result = answer;
	return ok;
}

/* See evaluator_catch_up. Only the first that is put off counts. */
static bool put_off(Evaluator *evaluator)
{
	if (!evaluator->put_off.cell)
		evaluator->put_off = (Errand){evaluator->work->cell, evaluator->work->frame};
	evaluator_remember_nothing(evaluator);
	evaluator->work->traits |= TRAIT_UNFIT;
	return false;
}

bool expression_run(Evaluator *evaluator, LaneState *lane, Result *result)
{
	if (evaluator->policy == EXPRESSIONS_IGNORED)
		return false;
	if (!evaluator->scripts)
		evaluator->scripts = scripts_new(evaluator->pool);
	if (!lane->outcome)
		lane->outcome = POOL_NEW(evaluator->pool, Outcome, 1);
	if (!lane->outcome->refusal) {
		ScriptFailure failure;
		bool is_nested = evaluator->scripts->running;
		if (evaluator->put_off.cell || (is_nested && evaluator->depth > MOST_DEPTH))
			return put_off(evaluator);
		if (try_to_run(evaluator, lane, result, &failure)) {
			evaluator->work->traits |= TRAIT_EXPRESSION;
			return true;
		}
		/* The runs around this one have used up a part of the depth and the memory. */
		if (evaluator->put_off.cell || (is_nested && is_limit(&failure)))
			return put_off(evaluator);
		blame(evaluator, lane, &failure);
	}
	if (evaluator->policy == EXPRESSIONS_RUN)
		evaluator->work->traits |= TRAIT_UNFIT;
	return false;
}
