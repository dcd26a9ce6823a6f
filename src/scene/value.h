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
	bool keys_change;
	Outcome *outcome; /* NULL until its expression is tried */
} LaneState;

Value property_value(Evaluator *evaluator, const Property *property, double frame);

static inline Value layer_value(Evaluator *evaluator, const Layer *layer, LayerProperty which,
                                double frame)
{
	return property_value(evaluator, &layer->properties[which], frame);
}

#endif
