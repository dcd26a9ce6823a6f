#include "scene/value.h"

#include "model/idiom.h"
#include "model/repeat.h"

#include <string.h>

static LaneState *lane_state(Evaluator *evaluator, Cell *cell)
{
	if (cell->lane)
		return cell->lane;
	const Keys *keys = ((const Property *)cell->subject)->lanes[cell->aspect];
	cell->lane = POOL_NEW(evaluator->pool, LaneState, 1);
	cell->lane->cursor = (Cursor){.pool = evaluator->pool, .keys = keys};
	for (int c = 0; c < keys->components; c++)
		cell->lane->keys_change |= keys_change(keys, c);
	return cell->lane;
}

static void keep_in_range(const Property *property, int components, double *value)
{
	Range range = property->range;
	for (int c = 0; c < components && range.low < range.high; c++)
		value[c] = max_of(range.low, min_of(value[c], range.high));
}

static void run_expression(Evaluator *evaluator, const Property *property, LaneState *lane,
                           double frame, double *value)
{
	const Keys *keys = lane->cursor.keys;
	Idiom idiom = idiom_of(keys->expression);
	if (!lane->outcome)
		lane->outcome = POOL_NEW(evaluator->pool, Outcome, 1);
	if (idiom.form == IDIOM_UNKNOWN || (idiom.form == IDIOM_LOOP && property->backwards) ||
	    (idiom.form == IDIOM_TIME && keys->components > 1) ||
	    (idiom.form == IDIOM_VALUE_AND_TIME && keys->components == MAX_COMPONENTS)) {
		lane->outcome->refusal = "keybake cannot run it";
		evaluator->work->traits |= TRAIT_UNFIT;
		return;
	}
	evaluator->work->traits |= TRAIT_EXPRESSION;
	if (idiom.form == IDIOM_LOOP) {
		repeat_value(&lane->cursor, &idiom.repeat, frame, value);
		evaluator->work->epoch = (uint64_t)repeat_jumps_so_far(&lane->cursor, &idiom.repeat, frame);
	} else if (idiom.form != IDIOM_VALUE) {
		value[0] = (idiom.form == IDIOM_TIME ? 0 : value[0]) +
		           frame * (idiom.rate / property->layer->composition->fps);
		evaluator->work->traits |= idiom.rate != 0 ? TRAIT_VARIES : 0;
	}
	if (idiom.form != IDIOM_VALUE)
		keep_in_range(property, keys->components, value);
}

static void work_out_lane(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	const Property *property = cell->subject;
	LaneState *lane = lane_state(evaluator, cell);
	const Keys *keys = lane->cursor.keys;
	double key_frame = property->backwards ? -frame : frame;
	keys_value(&lane->cursor, key_frame, result->of);
	if (property->range_stops_ease)
		keep_in_range(property, keys->components, result->of);
	evaluator->work->epoch = keys_jumps_so_far(&lane->cursor, key_frame);
	evaluator->work->traits = lane->keys_change ? TRAIT_VARIES : 0;
	if (property->fault)
		evaluator->work->traits |= TRAIT_UNFIT;
	else if (keys->expression && evaluator->policy != EXPRESSIONS_IGNORED)
		run_expression(evaluator, property, lane, frame, result->of);
}

Value property_value(Evaluator *evaluator, const Property *property, double frame)
{
	Value value = {0};
	if (property->lane_count == 1) {
		memcpy(value.of, evaluate(evaluator, work_out_lane, property, ASPECT_LANE, frame)->of,
		       sizeof value.of);
		return value;
	}
	for (int lane = 0; lane < property->lane_count; lane++)
		value.of[lane] = evaluate(evaluator, work_out_lane, property, (Aspect)lane, frame)->of[0];
	return value;
}
