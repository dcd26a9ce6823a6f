#include "scene/value.h"

#include "scene/expression.h"
#include "scene/path.h"
#include "scene/vertices.h"

#include <string.h>

/* Measuring a curved path costs about this many steps of a script. */
enum { ARC_STEPS = 500 };

static LaneState *lane_state(Evaluator *evaluator, Cell *cell)
{
	if (cell->lane)
		return cell->lane;
	const Keys *keys = ((const Property *)cell->subject)->lanes[cell->part];
	cell->lane = POOL_NEW(evaluator->pool, LaneState, 1);
	cell->lane->cursor = (Cursor){.pool = evaluator->pool, .keys = keys};
	for (int c = 0; c < keys->components; c++)
		if (keys_change(keys, c))
			cell->lane->changing |= 1U << c;
	return cell->lane;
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

static void read_keys(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	const Property *property = cell->subject;
	LaneState *lane = lane_state(evaluator, cell);
	double key_frame = property_time(property, frame);
	keys_value(&lane->cursor, key_frame, result->of);
	charge_for_arcs(evaluator, &lane->cursor);
	if (property->range_stops_ease)
		keep_in_range(property, lane->cursor.keys->components, result->of);
	result->epoch = keys_jumps_so_far(&lane->cursor, key_frame);
	result->traits = (lane->changing ? TRAIT_VARIES : 0) | (property->fault ? TRAIT_UNFIT : 0);
	if (property->type == PROPERTY_PATH)
		result->path = path_of_keys(evaluator, property, &lane->cursor, key_frame, result->of[0]);
}

static void work_out_lane(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	const Property *property = cell->subject;
	const Keys *keys = property->lanes[cell->part];
	if (property->type == PROPERTY_VERTEX) {
		vertex_value(evaluator, property, frame, result->of);
		return;
	}
	if (keys->override && !property->fault) {
		const Override *override = keys->override;
		When outer = {.frame = frame_snap(override->start + override->stretch * frame)};
		memcpy(result->of, lane_value(evaluator, &override->property, 0, outer).of,
		       sizeof result->of);
		return;
	}
	read_keys(evaluator, cell, frame, result);
	if (keys->expression && !property->fault && expression_run(evaluator, cell->lane, result))
		keep_in_range(property, keys->components, result->of);
	else
		evaluator_absorb(evaluator, result, (When){.frame = frame});
}

bool lane_keys_change(Evaluator *evaluator, const Property *property, int lane)
{
	if (property->fault)
		evaluator->work->traits |= TRAIT_UNFIT;
	return lane_state(evaluator, evaluator_need(evaluator, work_out_lane, property, lane))
	           ->changing != 0;
}

Sample lane_value(Evaluator *evaluator, const Property *property, int lane, When when)
{
	const Property *running = running_property(evaluator);
	Result keys;
	const Result *result = &keys;
	if (running && running->original == property->original && evaluator->work->cell->part == lane) {
		keys = (Result){0};
		read_keys(evaluator, evaluator->work->cell, when.frame, &keys);
		evaluator_absorb(evaluator, &keys, when);
	} else {
		result =
		    evaluate(evaluator, evaluator_need(evaluator, work_out_lane, property, lane), when);
	}
	Sample sample = {.epoch = result->epoch, .traits = result->traits};
	memcpy(sample.of, result->of, sizeof sample.of);
	return sample;
}

Sample property_value(Evaluator *evaluator, const Property *property, When when)
{
	Sample whole = lane_value(evaluator, property, 0, when);
	for (int lane = 1; lane < property->lane_count; lane++) {
		Sample axis = lane_value(evaluator, property, lane, when);
		whole.of[lane] = axis.of[0];
		whole.epoch = hash_mix(whole.epoch, axis.epoch);
		whole.traits |= axis.traits;
	}
	return whole;
}
