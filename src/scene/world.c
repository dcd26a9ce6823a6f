#include "scene/world.h"

#include "base/trig.h"
#include "scene/value.h"
#include "scene/walk.h"

/* Axes that span less area than this have no angle between them. */
#define LEAST_AREA 1e-9

typedef struct {
	Evaluator *evaluator;
	const Probe *probe;
	const Nesting *nesting;
	const Transform *transform; /* the probe's own */
	When when;                  /* in its own composition */
} Measure;

/* The transform's own property, or the copy of it that the probe brings. */
static Sample own_value(const Measure *measure, TransformMember member)
{
	const Property *own = measure->transform->of[member], *copy = measure->probe->property;
	return property_value(measure->evaluator, copy->original == own ? copy : own, measure->when);
}

/* Takes what is measured from the parent's space, where it starts, as far as the probe asks. */
static Placement carry_out(const Measure *measure, Placement at, int how)
{
	Walk walk = {at, measure->transform->parent, how, measure->when};
	transform_heed(measure->evaluator, measure->transform);
	if (!measure->probe->is_relative)
		walk_to_screen(measure->evaluator, &walk, measure->nesting);
	return walk.at;
}

/* Takes a 3D layer's position from its anchor to the point of its plane that lies under that. */
static void drop_to_plane(const Measure *measure, double *point)
{
	Placement axes = placement_in_place;
	double depth = own_value(measure, TRANSFORM_ANCHOR).of[Z];
	depth *= own_value(measure, TRANSFORM_SCALE).of[Z] / 100;
	transform_turn(measure->evaluator, measure->transform, measure->when,
	               own_value(measure, TRANSFORM_ROTATION).of[0], &axes);
	for (int axis = X; axis <= Z; axis++)
		point[axis] -= depth * axes.vectors[Z][axis];
}

/* A layer turns and scales about its anchor, so that moves only with its position. */
static void measure_position(const Measure *measure, double *value)
{
	Placement at = placement_in_place;
	Sample position = own_value(measure, TRANSFORM_POSITION);
	for (int axis = X; axis <= Z; axis++)
		at.vectors[ORIGIN][axis] = position.of[axis];
	if (measure->transform->is_3d && measure->probe->world == WORLD_PIVOT)
		drop_to_plane(measure, at.vectors[ORIGIN]);
	at = carry_out(measure, at, PLACE_WHOLE);
	value[X] = at.vectors[ORIGIN][X];
	value[Y] = at.vectors[ORIGIN][Y];
}

static double measure_opacity(const Measure *measure)
{
	const Nesting *nesting = measure->nesting;
	double opacity = 100 * (own_value(measure, TRANSFORM_OPACITY).of[0] / 100);
	for (size_t i = 1; i < nesting->count; i++) {
		const Transform *precomp = &nesting->layers[i]->transform;
		When when = {.frame = nesting->frames[i]};
		opacity *= member_value(measure->evaluator, precomp, TRANSFORM_OPACITY, when).of[0] / 100;
	}
	bool shows = clock_shows(measure->evaluator, measure->probe->instance, nesting);
	evaluator_mix_epoch(measure->evaluator, shows);
	return shows ? opacity : 0;
}

/* They leave out the layer's own scale, so that they still point somewhere when it is 0. */
static Placement axes_on_screen(const Measure *measure)
{
	const Transform *transform = measure->transform;
	const Nesting *nesting = measure->nesting;
	World world = measure->probe->world;
	Placement axes = placement_in_place;
	bool turn_is_idle =
	    world == WORLD_SCALE && !transform->is_3d && !transform->parent && nesting->count == 1;
	double rotation = turn_is_idle ? 0 : own_value(measure, TRANSFORM_ROTATION).of[0];
	/* A rig maps pixels to pixels, but a track is about how the layer looks. */
	bool in_pixels = world != WORLD_ROTATION && world != WORLD_SCALE;
	if (in_pixels)
		placement_widen(&axes, transform->pixel_aspect);
	transform_turn(measure->evaluator, transform, measure->when, rotation, &axes);
	axes = carry_out(measure, axes, PLACE_AXES_ONLY);
	if (!in_pixels)
		placement_widen(&axes, nesting->layers[nesting->count - 1]->composition->pixel_aspect);
	return axes;
}

static void measure_axes(const Measure *measure, WorldState *state, double *value)
{
	const Probe *probe = measure->probe;
	Placement axes = axes_on_screen(measure);
	const double *x = axes.vectors[X], *y = axes.vectors[Y];
	double width = (axes.mirrors_x ? -1 : 1) * sqrt(x[X] * x[X] + x[Y] * x[Y]);
	double height = sqrt(y[X] * y[X] + y[Y] * y[Y]);
	if (fabs(width) * height > LEAST_AREA)
		state->shear = max_of(state->shear, fabs((x[X] * y[X] + x[Y] * y[Y]) / (width * height)));
	if (world_is_angle(probe->world)) {
		/* Keyed turns count however fast they are. The rest takes the short way. */
		double angle = width != 0 ? atan2_degrees(x[Y] / width, x[X] / width) : axes.keyed_rotation;
		state->turn = nearest_turn(angle - axes.keyed_rotation, state->turn, 360);
		value[0] = axes.keyed_rotation + state->turn;
		return;
	}
	Sample own = own_value(measure, TRANSFORM_SCALE);
	if (probe->world == WORLD_SCALE) {
		value[X] = own.of[X] * width;
		value[Y] = own.of[Y] * (width != 0 ? (x[X] * y[Y] - x[Y] * y[X]) / width : height);
		return;
	}
	double cosine = width != 0 ? x[X] / width : cos_degrees(axes.keyed_rotation);
	double sine = width != 0 ? x[Y] / width : sin_degrees(axes.keyed_rotation);
	value[0] = own.of[X] / 100 * width;
	value[1] = own.of[Y] / 100 * (cosine * y[X] + sine * y[Y]);
	value[2] = own.of[Y] / 100 * (cosine * y[Y] - sine * y[X]);
}

void world_measure(Evaluator *evaluator, const Probe *probe, const Nesting *nesting,
                   WorldState *state, double *value)
{
	Measure measure = {
	    evaluator, probe, nesting, probe->instance->transform, {.frame = nesting->frames[0]}};
	if (probe->world == WORLD_POSITION || probe->world == WORLD_PIVOT)
		measure_position(&measure, value);
	else if (probe->world == WORLD_OPACITY)
		value[0] = measure_opacity(&measure);
	else
		measure_axes(&measure, state, value);
}
