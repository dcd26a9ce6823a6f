#include "scene/value.h"

#include "scene/expression.h"

#include <string.h>

/* Measuring a curved path costs about this many steps of a script. */
enum { ARC_STEPS = 500 };

static LaneState *lane_state(Evaluator *evaluator, Cell *cell)
{
	if (cell->lane)
		return cell->lane;
	const Keys *keys = ((const Property *)cell->subject)->lanes[cell->aspect];
	cell->lane = POOL_NEW(evaluator->pool, LaneState, 1);
	cell->lane->cursor = (Cursor){.pool = evaluator->pool, .keys = keys};
	for (int c = 0; c < keys->components; c++)
		if (keys_change(keys, c))
			cell->lane->changing |= 1U << c;
	return cell->lane;
}

bool lane_keys_change(Evaluator *evaluator, const Property *property, int lane)
{
	if (property->fault)
		evaluator->work->traits |= TRAIT_UNFIT;
	return lane_state(evaluator, evaluator_need(evaluator, property, (Aspect)lane))->changing != 0;
}

void charge_for_arcs(Evaluator *evaluator, Cursor *cursor)
{
	evaluator->effort += ARC_STEPS * cursor->arcs_measured;
	cursor->arcs_measured = 0;
}

static void keep_in_range(const Property *property, int components, double *value)
{
	Range range = property->range;
	for (int c = 0; c < components && range.low < range.high; c++)
		value[c] = max_of(range.low, min_of(value[c], range.high));
}

static void work_out_lane(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	const Property *property = cell->subject;
	LaneState *lane = lane_state(evaluator, cell);
	const Keys *keys = lane->cursor.keys;
	Work *work = evaluator->work;
	double key_frame = property->backwards ? -frame : frame;
	keys_value(&lane->cursor, key_frame, result->of);
	charge_for_arcs(evaluator, &lane->cursor);
	if (property->fault) {
		work->traits |= TRAIT_UNFIT;
	} else if (keys->expression && !work->takes_keys &&
	           expression_run(evaluator, lane, result->of)) {
		keep_in_range(property, keys->components, result->of);
		return;
	}
	if (property->range_stops_ease)
		keep_in_range(property, keys->components, result->of);
	evaluator_mix_epoch(evaluator, keys_jumps_so_far(&lane->cursor, key_frame));
	work->traits |= lane->changing ? TRAIT_VARIES : 0;
}

Value lane_value(Evaluator *evaluator, const Property *property, int lane, double frame)
{
	Value value;
	if (evaluator->placer && property == evaluator->placer->original)
		property = evaluator->placer;
	memcpy(value.of, evaluate(evaluator, work_out_lane, property, (Aspect)lane, frame)->of,
	       sizeof value.of);
	return value;
}

Value property_value(Evaluator *evaluator, const Property *property, double frame)
{
	Value value = lane_value(evaluator, property, 0, frame);
	for (int lane = 1; lane < property->lane_count; lane++)
		value.of[lane] = lane_value(evaluator, property, lane, frame).of[0];
	return value;
}
