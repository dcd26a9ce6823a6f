#include "scene/expression.h"

#include "model/limits.h"
#include "scene/host/host.h"

#include <stdio.h>

/* What it costs to reach an expression and take its result, in steps of a script. */
enum { RUN_STEPS = 30 };

/* Its place in a track's colour. */
enum { ALPHA = 0 };

void expression_allow_sample(Evaluator *evaluator)
{
	Scripts *scripts = evaluator->scripts;
	if (scripts->allowed >= LIMIT_STEPS_FOR_SAMPLES)
		return;
	scripts->allowed += LIMIT_STEPS_FOR_SAMPLE;
	script_allow_steps(scripts->machine, LIMIT_STEPS_FOR_SAMPLE);
}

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
	double frame = call->own.property->backwards ? -work->frame : work->frame;
	evaluator_mix_epoch(call->evaluator, keys_jumps_so_far(cursor, frame));
}

/* Extra components are dropped, and a z or an alpha that is left out keeps its keys. */
static bool take_result(Call *call, const ScriptResult *result, double *value,
                        ScriptFailure *failure)
{
	int components = host_components(call->own);
	size_t least = components == MAX_COMPONENTS ? 3 : 2;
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
		follow_keys(call, components == MAX_COMPONENTS ? ALPHA : Z);
	for (int c = 0; c < count; c++) {
		if (components == MAX_COMPONENTS)
			value[(c + 1) % MAX_COMPONENTS] = result->numbers[c] * FULL_COLOUR;
		else
			value[c] = result->numbers[c];
	}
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

static bool run(Evaluator *evaluator, LaneState *lane, double *value, ScriptFailure *failure)
{
	if (!evaluator->scripts)
		evaluator->scripts = scripts_new(evaluator->pool);
	Scripts *scripts = evaluator->scripts;
	Work *work = evaluator->work;
	if (evaluator->depth > LIMIT_LINK_DEPTH) {
		fail(failure, 1, "links and parents nest deeper than the limit of %d", LIMIT_LINK_DEPTH);
		failure->fault = SCRIPT_LIMIT;
		return false;
	}
	if (!lane->script)
		lane->script = script_parse(scripts->machine, lane->cursor.keys->expression, failure);
	if (!lane->script)
		return false;
	const Property *property = work->cell->subject;
	Call call = {.evaluator = evaluator,
	             .own = {property, property->lane_count > 1 ? (int)work->cell->aspect : WHOLE},
	             .lane = lane,
	             .frame = work->frame};
	ScriptResult result;
	const Property *outer_placer = evaluator->placer;
	if (!evaluator->nesting)
		scripts->charged = evaluator->effort;
	evaluator->effort += RUN_STEPS;
	evaluator->placer = NULL;
	evaluator_begin_run(evaluator);
	bool ok = script_run(scripts->machine, lane->script, &call, &result, failure);
	evaluator_end_run(evaluator);
	evaluator->placer = outer_placer;
	if (!ok || !take_result(&call, &result, value, failure))
		return false;
	note_doubts(&call, result.doubts);
	evaluator_mix_epoch(evaluator, result.decisions);
	return true;
}

bool expression_run(Evaluator *evaluator, LaneState *lane, double *value)
{
	Work *work = evaluator->work;
	ScriptFailure failure;
	if (evaluator->policy == EXPRESSIONS_IGNORED)
		return false;
	if (!lane->outcome)
		lane->outcome = POOL_NEW(evaluator->pool, Outcome, 1);
	if (!lane->outcome->refusal && run(evaluator, lane, value, &failure)) {
		work->traits |= TRAIT_EXPRESSION;
		return true;
	}
	/* If something that it read is unfit, that is the cause to name. */
	bool is_to_blame = !lane->outcome->refusal && !(work->traits & TRAIT_UNFIT);
	if (is_to_blame && evaluator->is_peeking && failure.fault != SCRIPT_LIMIT) {
		work->assumes |= ASSUMES_A_PEEK;
		work->traits |= TRAIT_UNFIT;
	} else if (is_to_blame) {
		lane->outcome->refusal = pool_printf(evaluator->pool, "%s", failure.message);
		lane->outcome->line = failure.line;
		evaluator->has_refused = true;
	}
	if (evaluator->policy == EXPRESSIONS_RUN)
		work->traits |= TRAIT_UNFIT;
	return false;
}
