#include "scene/placement.h"

#include "base/trig.h"
#include "scene/camera.h"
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
	if (transform->lost_parent)
		lane_keys_change(evaluator, transform->lost_parent, 0);
}

/* From where a layer stands to what it looks at, in its parent's space. One that faces the camera
 * has its z pointing away from that. */
static Way way_to_face(Evaluator *evaluator, const Transform *transform, When when)
{
	Sample position = member_value(evaluator, transform, TRANSFORM_POSITION, when);
	Way way;
	if (transform->auto_orient == ORIENT_AT_INTEREST) {
		Sample interest = member_value(evaluator, transform, TRANSFORM_ANCHOR, when);
		for (int axis = X; axis <= Z; axis++)
			way.of[axis] = interest.of[axis] - position.of[axis];
		return way;
	}
	Placement camera = camera_placement(evaluator, transform->layer->composition, when);
	if (transform->parent) {
		Placement inward,
		    parent = transform_placement(evaluator, transform->parent, PLACE_WHOLE, when);
		placement_invert(&parent, &inward);
		placement_carry(&camera, &inward);
	}
	for (int axis = X; axis <= Z; axis++)
		way.of[axis] = position.of[axis] - camera.vectors[ORIGIN][axis];
	return way;
}

/* In 3D it is z that leads, and x stays level. */
static void aim(Evaluator *evaluator, const Transform *transform, When when, Placement *placement)
{
	bool faces =
	    transform->auto_orient == ORIENT_AT_INTEREST || transform->auto_orient == ORIENT_AT_CAMERA;
	Way way =
	    faces ? way_to_face(evaluator, transform, when) : travel_way(evaluator, transform, when);
	double x = way.of[X] * transform->outer_aspect, z = way.of[Z];
	rotate(placement, Y, Z, atan2_degrees(-way.of[Y], sqrt(x * x + z * z)));
	rotate(placement, Z, X, atan2_degrees(x, z));
}

void transform_turn(Evaluator *evaluator, const Transform *transform, int how, When when,
                    double rotation, Placement *placement)
{
	double slant = member_value(evaluator, transform, TRANSFORM_SKEW, when).of[0];
	skew(placement, slant, member_value(evaluator, transform, TRANSFORM_SKEW_AXIS, when).of[0]);
	rotate(placement, X, Y, rotation);
	placement->keyed_rotation = rotation;
	if (transform->is_3d && !(how & PLACE_FLAT)) {
		turn_in_depth(evaluator, transform, when, placement);
		if (transform->auto_orient)
			aim(evaluator, transform, when, placement);
	} else if (transform->auto_orient && !transform->is_3d) {
		Way way = travel_way(evaluator, transform, when);
		rotate(placement, X, Y, atan2_degrees(way.of[Y], way.of[X]));
	}
	placement_widen(placement, 1 / transform->outer_aspect);
}

bool placement_invert(const Placement *placement, Placement *inverse)
{
	*inverse = (Placement){.keyed_rotation = -placement->keyed_rotation};
	double rows[ARC_AXES][ARC_AXES];
	for (int i = X; i <= Z; i++) {
		const double *a = placement->vectors[(i + 1) % ARC_AXES];
		const double *b = placement->vectors[(i + 2) % ARC_AXES];
		rows[i][X] = a[Y] * b[Z] - a[Z] * b[Y];
		rows[i][Y] = a[Z] * b[X] - a[X] * b[Z];
		rows[i][Z] = a[X] * b[Y] - a[Y] * b[X];
	}
	double volume = vector_dot(rows[X], placement->vectors[X]);
	for (int i = X; volume != 0 && i <= Z; i++) {
		for (int axis = X; axis <= Z; axis++)
			inverse->vectors[axis][i] = rows[i][axis] / volume;
		inverse->vectors[ORIGIN][i] = -vector_dot(rows[i], placement->vectors[ORIGIN]) / volume;
	}
	return volume != 0;
}

void placement_carry_vector(double *vector, const Placement *outer)
{
	double x = vector[X], y = vector[Y], z = vector[Z];
	for (int axis = 0; axis < ARC_AXES; axis++)
		vector[axis] =
		    x * outer->vectors[X][axis] + y * outer->vectors[Y][axis] + z * outer->vectors[Z][axis];
}

void placement_carry_point(double *point, const Placement *outer)
{
	placement_carry_vector(point, outer);
	for (int axis = 0; axis < ARC_AXES; axis++)
		point[axis] += outer->vectors[ORIGIN][axis];
}

void placement_carry(Placement *inner, const Placement *outer)
{
	for (int i = X; i <= Z; i++)
		placement_carry_vector(inner->vectors[i], outer);
	placement_carry_point(inner->vectors[ORIGIN], outer);
	inner->keyed_rotation =
	    (outer->mirrors ? -1 : 1) * inner->keyed_rotation + outer->keyed_rotation;
	inner->mirrors_x ^= outer->mirrors_x;
	inner->mirrors ^= outer->mirrors;
}

static Sample scale_of(Evaluator *evaluator, const Transform *transform, When when)
{
	if (transform->is_eye)
		return (Sample){.of = {100, 100, 100}};
	Sample scale = member_value(evaluator, transform, TRANSFORM_SCALE, when);
	if (!transform->width)
		return scale;
	scale.of[Y] = scale.of[X];
	if (transform->is_uniform && property_value(evaluator, transform->is_uniform, when).of[0] == 0)
		scale.of[X] = property_value(evaluator, transform->width, when).of[0];
	return scale;
}

/* To a 2D child, a camera is a layer that is held by the middle of the picture. */
static Sample anchor_of(Evaluator *evaluator, const Transform *transform, int how, When when)
{
	const Composition *composition = transform->layer->composition;
	if (!transform->is_eye)
		return member_value(evaluator, transform, TRANSFORM_ANCHOR, when);
	if (how & PLACE_FLAT)
		return (Sample){.of = {composition->width / 2, composition->height / 2}};
	return (Sample){0};
}

Placement transform_in_parent(Evaluator *evaluator, const Transform *transform, int how, When when)
{
	Placement placement = placement_in_place;
	Sample position = {0}, anchor = {0};
	transform_heed(evaluator, transform);
	if (!(how & PLACE_AXES_ONLY)) {
		position = member_value(evaluator, transform, TRANSFORM_POSITION, when);
		anchor = anchor_of(evaluator, transform, how, when);
	}
	/* A 2D transform leaves z alone. */
	int axes = transform->is_3d && !(how & PLACE_FLAT) ? ARC_AXES : 2;
	for (int axis = 0; axis < axes; axis++)
		placement.vectors[ORIGIN][axis] -= anchor.of[axis];
	Sample scale = scale_of(evaluator, transform, when);
	placement_widen(&placement, transform->pixel_aspect);
	for (int axis = 0; axis < axes; axis++)
		for (int i = 0; i < VECTORS; i++)
			placement.vectors[i][axis] *= scale.of[axis] / 100;
	placement.mirrors_x = scale.of[X] < 0;
	placement.mirrors = (scale.of[X] < 0) != (scale.of[Y] < 0);
	double rotation = member_value(evaluator, transform, TRANSFORM_ROTATION, when).of[0];
	transform_turn(evaluator, transform, how, when, rotation, &placement);
	for (int axis = 0; axis < axes; axis++)
		placement.vectors[ORIGIN][axis] += position.of[axis];
	return placement;
}

static Placement place(Evaluator *evaluator, const Transform *transform, int how, When when)
{
	Placement placement = transform_in_parent(evaluator, transform, how, when);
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
	if (!transform->has_3d)
		how |= PLACE_FLAT;
	for (const Transform *above = transform; running && above; above = above->parent) {
		evaluator->effort++;
		if (above == running->transform)
			return place(evaluator, transform, how, when);
	}
	Cell *cell = evaluator_need(evaluator, work_out_placement, transform, FIRST_PLACEMENT + how);
	return evaluate(evaluator, cell, when)->placement;
}
