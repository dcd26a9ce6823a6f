#include "scene/placement.h"

#include "base/trig.h"
#include "scene/heading.h"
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

static void turn_in_depth(Evaluator *evaluator, const Layer *layer, double frame,
                          Placement *placement)
{
	rotate(placement, Z, X, layer_value(evaluator, layer, LAYER_ROTATION_Y, frame).of[0]);
	rotate(placement, Y, Z, layer_value(evaluator, layer, LAYER_ROTATION_X, frame).of[0]);
	Value orientation = layer_value(evaluator, layer, LAYER_ORIENTATION, frame);
	rotate(placement, X, Y, orientation.of[Z]);
	rotate(placement, Z, X, orientation.of[Y]);
	rotate(placement, Y, Z, orientation.of[X]);
}

void placement_turn(Evaluator *evaluator, const Layer *layer, double frame, double rotation,
                    Placement *placement)
{
	evaluator_need(evaluator, layer, ASPECT_PLACE_NEEDED);
	double slant = layer_value(evaluator, layer, LAYER_SKEW, frame).of[0];
	skew(placement, slant, layer_value(evaluator, layer, LAYER_SKEW_AXIS, frame).of[0]);
	rotate(placement, X, Y, rotation);
	placement->keyed_rotation = rotation;
	if (layer->is_3d)
		turn_in_depth(evaluator, layer, frame, placement);
	if (layer->auto_orient)
		rotate(placement, X, Y, layer_heading(evaluator, layer, frame));
	placement_widen(placement, 1 / (layer->parent ? layer->parent->pixel_aspect
	                                              : layer->composition->pixel_aspect));
}

static void scale_and_turn(Evaluator *evaluator, const Layer *layer, double frame,
                           Placement *placement)
{
	Value scale = layer_value(evaluator, layer, LAYER_SCALE, frame);
	placement_widen(placement, layer->pixel_aspect);
	for (int axis = 0; axis < ARC_AXES; axis++)
		for (int i = 0; i < VECTORS; i++)
			placement->vectors[i][axis] *= scale.of[axis] / 100;
	placement->mirrors_x = scale.of[X] < 0;
	placement->mirrors = (scale.of[X] < 0) != (scale.of[Y] < 0);
	double rotation = layer_value(evaluator, layer, LAYER_ROTATION, frame).of[0];
	placement_turn(evaluator, layer, frame, rotation, placement);
}

static void carry_vector(double *vector, const Placement *outer)
{
	double x = vector[X], y = vector[Y], z = vector[Z];
	for (int axis = 0; axis < ARC_AXES; axis++)
		vector[axis] =
		    x * outer->vectors[X][axis] + y * outer->vectors[Y][axis] + z * outer->vectors[Z][axis];
}

void placement_carry_axes(Placement *inner, const Placement *outer)
{
	for (int i = X; i <= Z; i++)
		carry_vector(inner->vectors[i], outer);
	inner->keyed_rotation =
	    (outer->mirrors ? -1 : 1) * inner->keyed_rotation + outer->keyed_rotation;
	inner->mirrors_x ^= outer->mirrors_x;
	inner->mirrors ^= outer->mirrors;
}

void placement_carry_point(double *point, const Placement *outer)
{
	carry_vector(point, outer);
	for (int axis = 0; axis < ARC_AXES; axis++)
		point[axis] += outer->vectors[ORIGIN][axis];
}

static void work_out_axes(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	const Layer *layer = cell->subject;
	result->placement = placement_in_place;
	scale_and_turn(evaluator, layer, frame, &result->placement);
	if (layer->parent)
		placement_carry_axes(&result->placement, layer_axes(evaluator, layer->parent, frame));
}

static void work_out_placement(Evaluator *evaluator, Cell *cell, double frame, Result *result)
{
	const Layer *layer = cell->subject;
	Placement *placement = &result->placement;
	Value position = layer_value(evaluator, layer, LAYER_POSITION, frame);
	Value anchor = layer_value(evaluator, layer, LAYER_ANCHOR, frame);
	*placement = placement_in_place;
	for (int axis = 0; axis < ARC_AXES; axis++)
		placement->vectors[ORIGIN][axis] -= anchor.of[axis];
	scale_and_turn(evaluator, layer, frame, placement);
	for (int axis = 0; axis < ARC_AXES; axis++)
		placement->vectors[ORIGIN][axis] += position.of[axis];
	if (!layer->parent)
		return;
	const Placement *outer = layer_placement(evaluator, layer->parent, frame);
	placement_carry_axes(placement, outer);
	placement_carry_point(placement->vectors[ORIGIN], outer);
}

const Placement *layer_axes(Evaluator *evaluator, const Layer *layer, double frame)
{
	return &evaluate(evaluator, work_out_axes, layer, ASPECT_AXES, frame)->placement;
}

const Placement *layer_placement(Evaluator *evaluator, const Layer *layer, double frame)
{
	return &evaluate(evaluator, work_out_placement, layer, ASPECT_PLACEMENT, frame)->placement;
}
