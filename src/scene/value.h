/* The value of a property: its keys, its range and its expression. */
#ifndef SCENE_VALUE_H
#define SCENE_VALUE_H

#include "scene/cell.h"

typedef struct {
	double of[MAX_COMPONENTS];
} Value;

/* What the evaluator keeps about a lane. */
typedef struct LaneState {
	Cursor cursor;
	unsigned changing; /* a bit for each component whose keys change */

	/* These are NULL until its expression is tried. */
	Outcome *outcome;
	const struct Script *script;
	uint64_t seed; /* of its random numbers; 0 until it needs any */
} LaneState;

Value lane_value(Evaluator *evaluator, const Property *property, int lane, double frame);
Value property_value(Evaluator *evaluator, const Property *property, double frame);

static inline Value layer_value(Evaluator *evaluator, const Layer *layer, LayerProperty which,
                                double frame)
{
	return property_value(evaluator, &layer->properties[which], frame);
}

/* Records that the work at hand depends on the keys of a lane, and says whether they change. */
bool lane_keys_change(Evaluator *evaluator, const Property *property, int lane);

/* Adds the paths that a cursor has measured to the evaluator's effort. */
void charge_for_arcs(Evaluator *evaluator, Cursor *cursor);

#endif
