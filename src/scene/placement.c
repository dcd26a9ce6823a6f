#include "scene/placement.h"

#include "base/trig.h"
#include "scene/orient.h"
#include "scene/value.h"

const Placement placement_in_place = {.vectors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

void placement_widen(Placement *placement, double factor)
{
	for (int i = 0; factor != 1 && i < VECTORS; i++)
		placement->vectors[i][X] *= factor;
}

/* Turns from axis a toward axis b. */
static void rotate(Placement *placement, int a, int b, double angle)
{
	if (angle == 0)
		return;
	double sine = sin_degrees(angle), cosine = cos_degrees(angle);
	for (int i = 0; i < VECTORS; i++) {
		double *v = placement->vectors[i], along_a = v[a];
		v[a] = cosine * along_a - sine * v[b];
		v[b] = sine * along_a + cosine * v[b];
	}
}

static void skew(Placement *placement, double angle, double axis)
{
	if (angle == 0)
		return;
	double shear = -sin_degrees(angle) / cos_degrees(angle);
	rotate(placement, X, Y, axis);
	for (int i = 0; i < VECTORS; i++)
		placement->vectors[i][X] += shear * placement->vectors[i][Y];
	rotate(placement, X, Y, -axis);
}

static void turn_in_depth(Evaluator *evaluator, const Transform *transform, When when,
                          Placement *placement)
{
	rotate(placement, Z, X, member_value(evaluator, transform, TRANSFORM_ROTATION_Y, when).of[0]);
	rotate(placement, Y, Z, member_value(evaluator, transform, TRANSFORM_ROTATION_X, when).of[0]);
	Sample orientation = member_value(evaluator, transform, TRANSFORM_ORIENTATION, when);
	rotate(placement, X, Y, orientation.of[Z]);
	rotate(placement, Z, X, orientation.of[Y]);
	rotate(placement, Y, Z, orientation.of[X]);
}

void transform_heed(Evaluator *evaluator, const Transform *transform)
{
	if (transform->caveat)
		lane_keys_change(evaluator, transform->caveat, 0);
}

void transform_turn(Evaluator *evaluator, const Transform *transform, When when, double rotation,
                    Placement *placement)
{
	double slant = member_value(evaluator, transform, TRANSFORM_SKEW, when).of[0];
	skew(placement, slant, member_value(evaluator, transform, TRANSFORM_SKEW_AXIS, when).of[0]);
	rotate(placement, X, Y, rotation);
	placement->keyed_rotation = rotation;
	if (transform->is_3d)
		turn_in_depth(evaluator, transform, when, placement);
	if (transform->auto_orient)
		rotate(placement, X, Y, orient_heading(evaluator, transform, when));
	placement_widen(placement,
	                1 / (transform->parent ? transform->parent->pixel_aspect
	                                       : transform->layer->composition->pixel_aspect));
}

void placement_carry_vector(double *vector, const Placement *outer)
{
	double x = vector[X], y = vector[Y], z = vector[Z];
	for (int axis = 0; axis < ARC_AXES; axis++)
		vector[axis] =
		    x * outer->vectors[X][axis] + y * outer->vectors[Y][axis] + z * outer->vectors[Z][axis];
}

void placement_carry(Placement *inner, const Placement *outer)
{
	for (int i = 0; i < VECTORS; i++)
		placement_carry_vector(inner->vectors[i], outer);
	for (int axis = 0; axis < ARC_AXES; axis++)
		inner->vectors[ORIGIN][axis] += outer->vectors[ORIGIN][axis];
	inner->keyed_rotation =
	    (outer->mirrors ? -1 : 1) * inner->keyed_rotation + outer->keyed_rotation;
	inner->mirrors_x ^= outer->mirrors_x;
	inner->mirrors ^= outer->mirrors;
}

/* From the transform's own space to its parent's. */
static Placement place_in_parent(Evaluator *evaluator, const Transform *transform, int how,
                                 When when)
{
	Placement placement = placement_in_place;
	Sample position = {0}, anchor = {0};
	transform_heed(evaluator, transform);
	if (!(how & PLACE_AXES_ONLY)) {
		position = member_value(evaluator, transform, TRANSFORM_POSITION, when);
		anchor = member_value(evaluator, transform, TRANSFORM_ANCHOR, when);
	}
	for (int axis = 0; axis < ARC_AXES; axis++)
		placement.vectors[ORIGIN][axis] -= anchor.of[axis];
	Sample scale = member_value(evaluator, transform, TRANSFORM_SCALE, when);
	placement_widen(&placement, transform->pixel_aspect);
	for (int axis = 0; axis < ARC_AXES; axis++)
		for (int i = 0; i < VECTORS; i++)
			placement.vectors[i][axis] *= scale.of[axis] / 100;
	placement.mirrors_x = scale.of[X] < 0;
	placement.mirrors = (scale.of[X] < 0) != (scale.of[Y] < 0);
	double rotation = member_value(evaluator, transform, TRANSFORM_ROTATION, when).of[0];
	transform_turn(evaluator, transform, when, rotation, &placement);
	for (int axis = 0; axis < ARC_AXES; axis++)
		placement.vectors[ORIGIN][axis] += position.of[axis];
	return placement;
}

static Placement place(Evaluator *evaluator, const Transform *transform, int how, When when)
{
	Placement placement = place_in_parent(evaluator, transform, how, when);
	if (transform->parent) {
		Placement outer = transform_placement(evaluator, transform->parent, how, when);
		placement_carry(&placement, &outer);
	}
	return placement;
}

static void work_out_placement(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	result->placement =
	    place(evaluator, cell->subject, cell->part - FIRST_PLACEMENT, (When){.frame = frame});
}

/* An expression sees its own keys, even in the placement of its layer or a child. That is another
 * placement than the cell's, so it is worked out as a part of the expression. */
Placement transform_placement(Evaluator *evaluator, const Transform *transform, int how, When when)
{
	const Property *running = running_property(evaluator);
	for (const Transform *above = transform; running && above; above = above->parent) {
		evaluator->effort++;
		if (above == running->transform)
			return place(evaluator, transform, how, when);
	}
	Cell *cell = evaluator_need(evaluator, work_out_placement, transform, FIRST_PLACEMENT + how);
	return evaluate(evaluator, cell, when)->placement;
}
