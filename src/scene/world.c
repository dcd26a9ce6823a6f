#include "scene/world.h"

#include "base/trig.h"
#include "scene/placement.h"
#include "scene/value.h"

/* Axes that span less area than this have no angle between them. */
#define LEAST_AREA 1e-9

/* The layer's own property, or the copy of it that the probe brings. */
static Value own_value(Evaluator *evaluator, const Probe *probe, const Nesting *nesting,
                       LayerProperty which)
{
	const Property *own = &nesting->layers[0]->properties[which];
	return property_value(evaluator, probe->property->original == own ? probe->property : own,
	                      nesting->frames[0]);
}

/* What carries a layer out of composition number `level`: in its own that is its parent, which may
 * be NULL. */
static const Layer *carrier(const Nesting *nesting, size_t level)
{
	return level ? nesting->layers[level] : nesting->layers[0]->parent;
}

/* How many compositions the measure passes out of. */
static size_t levels_of(const Probe *probe, const Nesting *nesting)
{
	bool is_relative = probe->world == WORLD_RELATIVE_ROTATION ||
	                   probe->world == WORLD_RELATIVE_AXES || probe->world == WORLD_RELATIVE_PIVOT;
	return is_relative ? 0 : nesting->count;
}

/* Takes a 3D layer's position from its anchor to the point of its plane that lies under that. */
static void drop_to_plane(Evaluator *evaluator, const Layer *layer, double frame, double *point)
{
	Placement axes = placement_in_place;
	double depth = layer_value(evaluator, layer, LAYER_ANCHOR, frame).of[Z];
	depth *= layer_value(evaluator, layer, LAYER_SCALE, frame).of[Z] / 100;
	placement_turn(evaluator, layer, frame,
	               layer_value(evaluator, layer, LAYER_ROTATION, frame).of[0], &axes);
	for (int axis = X; axis <= Z; axis++)
		point[axis] -= depth * axes.vectors[Z][axis];
}

/* A layer turns and scales about its anchor, so that moves only with its position. */
static void measure_position(Evaluator *evaluator, const Probe *probe, const Nesting *nesting,
                             double *value)
{
	Value point = own_value(evaluator, probe, nesting, LAYER_POSITION);
	evaluator_need(evaluator, nesting->layers[0], ASPECT_PLACE_NEEDED);
	if (nesting->layers[0]->is_3d && probe->world != WORLD_POSITION)
		drop_to_plane(evaluator, nesting->layers[0], nesting->frames[0], point.of);
	for (size_t i = 0, levels = levels_of(probe, nesting); i < levels; i++) {
		if (carrier(nesting, i))
			placement_carry_point(
			    point.of, layer_placement(evaluator, carrier(nesting, i), nesting->frames[i]));
		/* A composition is flat. */
		point.of[Z] = 0;
	}
	value[X] = point.of[X];
	value[Y] = point.of[Y];
}

static double measure_opacity(Evaluator *evaluator, const Probe *probe, const Nesting *nesting)
{
	double opacity = 100 * (own_value(evaluator, probe, nesting, LAYER_OPACITY).of[0] / 100);
	for (size_t i = 1; i < nesting->count; i++)
		opacity *=
		    layer_value(evaluator, nesting->layers[i], LAYER_OPACITY, nesting->frames[i]).of[0] /
		    100;
	bool shows = clock_shows(evaluator, probe->instance, nesting);
	evaluator_mix_epoch(evaluator, shows);
	return shows ? opacity : 0;
}

/* They leave out the layer's own scale, so that they still point somewhere when it is 0. */
static Placement axes_on_screen(Evaluator *evaluator, const Probe *probe, const Nesting *nesting)
{
	const Layer *layer = nesting->layers[0];
	Placement axes = placement_in_place;
	bool turn_is_idle =
	    probe->world == WORLD_SCALE && !layer->is_3d && !layer->parent && nesting->count == 1;
	double rotation = turn_is_idle ? 0 : own_value(evaluator, probe, nesting, LAYER_ROTATION).of[0];
	/* A rig maps pixels to pixels, but a track is about how the layer looks. */
	bool in_pixels = probe->world != WORLD_ROTATION && probe->world != WORLD_SCALE;
	if (in_pixels)
		placement_widen(&axes, layer->pixel_aspect);
	placement_turn(evaluator, layer, nesting->frames[0], rotation, &axes);
	for (size_t i = 0, levels = levels_of(probe, nesting); i < levels; i++) {
		if (carrier(nesting, i))
			placement_carry_axes(&axes,
			                     layer_axes(evaluator, carrier(nesting, i), nesting->frames[i]));
		for (int axis = X; axis <= Z; axis++)
			axes.vectors[axis][Z] = 0;
	}
	if (!in_pixels)
		placement_widen(&axes, nesting->layers[nesting->count - 1]->composition->pixel_aspect);
	return axes;
}

static void measure_axes(Evaluator *evaluator, const Probe *probe, const Nesting *nesting,
                         WorldState *state, double *value)
{
	Placement axes = axes_on_screen(evaluator, probe, nesting);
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
	Value own = own_value(evaluator, probe, nesting, LAYER_SCALE);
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
	if (probe->world == WORLD_POSITION || probe->world == WORLD_PIVOT ||
	    probe->world == WORLD_RELATIVE_PIVOT)
		measure_position(evaluator, probe, nesting, value);
	else if (probe->world == WORLD_OPACITY)
		value[0] = measure_opacity(evaluator, probe, nesting);
	else
		measure_axes(evaluator, probe, nesting, state, value);
}
