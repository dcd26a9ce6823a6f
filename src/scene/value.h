/* The value of a property: its keys, its range and its expression. */
#ifndef SCENE_VALUE_H
#define SCENE_VALUE_H

#include "scene/cell.h"

/* What the evaluator keeps about a lane. */
typedef struct LaneState {
	Cursor cursor;
	unsigned changing; /* a bit for each component whose keys change */

	/* These are NULL until its expression is tried. */
	Outcome *outcome;
	const struct Script *script;
	uint64_t seed; /* of its random numbers; 0 until it needs any */
} LaneState;

/* Inside its own expression, a lane has only its keys. */
Sample lane_value(Evaluator *evaluator, const Property *property, int lane, When when);
Sample property_value(Evaluator *evaluator, const Property *property, When when);

static inline Sample member_value(Evaluator *evaluator, const Transform *transform,
                                  TransformMember member, When when)
{
	return property_value(evaluator, transform->of[member], when);
}

/* The property whose expression is the work at hand, or NULL. */
static inline const Property *running_property(const Evaluator *evaluator)
{
	return evaluator->work->stand_in ? evaluator->work->cell->subject : NULL;
}

/* Records that the work at hand depends on the keys of a lane, and says whether they change. */
bool lane_keys_change(Evaluator *evaluator, const Property *property, int lane);

/* Adds the paths that a cursor has measured to the evaluator's effort. */
void charge_for_arcs(Evaluator *evaluator, Cursor *cursor);

#endif
