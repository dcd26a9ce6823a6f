#include "scene/world.h"

#include "base/trig.h"
#include "model/rig.h"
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

/* The Transform effects of footage, a solid or a precomp come before the layer's own transform. */
static bool has_early_effects(const Measure *measure)
{
	const Layer *layer = measure->transform->layer;
	return layer->transform_effects && !layer->is_collapsed && !layer->looks.adjusts &&
	       measure->probe->world != WORLD_SCENE_POSITION;
}

/* Where pixels are not square, a rig counts in pixels, but a track gives the angles and sizes that
 * the viewer sees. */
static bool is_for_rig(World world)
{
	return world == WORLD_TURN || world == WORLD_AXES || world == WORLD_PIVOT ||
	       world == WORLD_DEPTH;
}

/* The axes leave out the layer's own scale, so that they still point somewhere when it is 0. */
static void turn_axes(const Measure *measure, Walk *walk)
{
	const Transform *transform = measure->transform;
	bool turn_is_idle = measure->probe->world == WORLD_SCALE && !walk->is_3d &&
	                    !transform->parent && measure->nesting->count == 1 &&
	                    !transform->layer->transform_effects && !transform->layer->adjuster;
	double rotation = turn_is_idle ? 0 : own_value(measure, TRANSFORM_ROTATION).of[0];
	if (is_for_rig(measure->probe->world))
		placement_widen(&walk->at, transform->pixel_aspect);
	transform_turn(measure->evaluator, transform, walk->is_3d ? 0 : PLACE_FLAT, measure->when,
	               rotation, &walk->at);
}

/* A layer turns and scales about its anchor, so that moves only with its position. A sprite is held
 * by the point of its plane that lies under the anchor. */
static void start_at_position(const Measure *measure, Walk *walk, bool has_axes)
{
	bool drops = walk->is_3d && is_for_rig(measure->probe->world) && !measure->transform->is_eye;
	double *point = walk->at.vectors[ORIGIN], drop = 0;
	if (has_axes || drops)
		turn_axes(measure, walk);
	if (walk->is_axes_only)
		return;
	if (drops)
		drop = own_value(measure, TRANSFORM_ANCHOR).of[Z] *
		       own_value(measure, TRANSFORM_SCALE).of[Z] / 100;
	Sample position = own_value(measure, TRANSFORM_POSITION);
	for (int axis = X; axis <= (walk->is_3d ? Z : Y); axis++)
		point[axis] = position.of[axis] - drop * walk->at.vectors[Z][axis];
}

/* The effects move the picture away from the anchor, so all of the layer's transform counts. */
static void start_at_anchor(const Measure *measure, Walk *walk)
{
	const Transform *transform = measure->transform;
	bool is_of_rig = is_for_rig(measure->probe->world);
	if (!is_of_rig)
		placement_widen(&walk->at, 1 / transform->pixel_aspect);
	Sample anchor = walk->is_axes_only ? (Sample){0} : own_value(measure, TRANSFORM_ANCHOR);
	for (int axis = X; axis <= (walk->is_3d && !is_of_rig ? Z : Y); axis++)
		walk->at.vectors[ORIGIN][axis] = anchor.of[axis];
	walk_through_effects(measure->evaluator, walk, transform->layer);
	Placement own =
	    transform_in_parent(measure->evaluator, transform, walk_how(walk), measure->when);
	placement_carry(&walk->at, &own);
}

/* Carries the anchor, or the axes there, to the screen, the scene or a bone's parent. */
static Walk walk_probe(const Measure *measure, bool has_axes)
{
	const Probe *probe = measure->probe;
	const Transform *own = measure->transform, *of_layer = &own->layer->transform;
	bool is_in_scene =
	    probe->world == WORLD_SCENE_POSITION || own->layer->looks.kind == LAYER_IS_CAMERA;
	Walk walk = {placement_in_place, own->parent, .when = measure->when};
	walk.is_3d = of_layer->is_3d && (measure->nesting->is_projected || is_in_scene);
	walk.is_axes_only = has_axes && !measure->nesting->is_projected;
	transform_heed(measure->evaluator, own);
	if (has_early_effects(measure))
		start_at_anchor(measure, &walk);
	else
		start_at_position(measure, &walk, has_axes);
	if (probe->is_relative && own->parent)
		return walk;
	/* A camera does not see itself, so its place in the picture is its place in the scene. */
	if (is_in_scene) {
		walk_to_scene(measure->evaluator, &walk);
		walk.is_3d = false;
	}
	if (probe->world != WORLD_SCENE_POSITION)
		walk_out(measure->evaluator, &walk, measure->nesting,
		         probe->is_relative ? 1 : measure->nesting->count);
	return walk;
}

static void measure_position(const Measure *measure, WorldState *state, double *value)
{
	Walk walk = walk_probe(measure, false);
	state->is_behind = walk.is_behind;
	for (int axis = X; axis <= Z; axis++)
		value[axis] = walk.at.vectors[ORIGIN][axis];
}

static double measure_opacity(const Measure *measure)
{
	const Nesting *nesting = measure->nesting;
	const Probe *probe = measure->probe;
	double opacity = 100 * (own_value(measure, TRANSFORM_OPACITY).of[0] / 100);
	for (size_t i = 1; i < nesting->count; i++) {
		const Transform *precomp = &nesting->layers[i]->transform;
		opacity *=
		    member_value(measure->evaluator, precomp, TRANSFORM_OPACITY, clock_when(nesting, i))
		        .of[0] /
		    100;
	}
	opacity *= walk_opacity(measure->evaluator, nesting);
	bool shows =
	    probe->world == WORLD_FADE || clock_shows(measure->evaluator, probe->instance, nesting);
	if (measure->nesting->is_projected && walk_probe(measure, false).is_behind)
		shows = false;
	evaluator_mix_epoch(measure->evaluator, shows);
	return shows ? opacity : 0;
}

static Sample scale_left_out(const Measure *measure)
{
	if (has_early_effects(measure) || measure->transform->is_eye)
		return (Sample){.of = {100, 100}};
	return own_value(measure, TRANSFORM_SCALE);
}

/* Gives the members of a Depth. A corner that is a tenth further from the camera than the anchor is
 * drawn about a tenth nearer to the anchor than a flat sprite has it. */
static void measure_depth(const Measure *measure, double *value)
{
	const Looks *looks = &measure->transform->layer->looks;
	Walk walk = walk_probe(measure, true);
	Sample anchor = own_value(measure, TRANSFORM_ANCHOR), scale = scale_left_out(measure);
	double size[] = {looks->width, looks->height}, share = 0, pixels = 0;
	for (int i = X; i <= Y; i++) {
		const double *axis = walk.at.vectors[i];
		double reach =
		    size[i] > 0 ? max_of(fabs(anchor.of[i]), fabs(size[i] - anchor.of[i])) : SIZELESS_REACH;
		reach *= fabs(scale.of[i]) / 100;
		share += reach * fabs(walk.slant[i]);
		pixels += reach * sqrt(vector_dot(axis, axis));
	}
	value[0] = walk.depth;
	value[1] = share * pixels;
}

static void measure_axes(const Measure *measure, WorldState *state, double *value)
{
	const Probe *probe = measure->probe;
	Walk walk = walk_probe(measure, true);
	Placement axes = walk.at;
	state->is_behind = walk.is_behind;
	if (walk.is_behind)
		return;
	if (!is_for_rig(probe->world))
		placement_widen(
		    &axes,
		    measure->nesting->layers[measure->nesting->count - 1]->composition->pixel_aspect);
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
	Sample own = scale_left_out(measure);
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
	Measure measure = {evaluator, probe, nesting, probe->instance->transform,
	                   clock_when(nesting, 0)};
	state->is_behind = false;
	switch (probe->world) {
	case WORLD_POSITION:
	case WORLD_SCENE_POSITION:
	case WORLD_PIVOT:
		measure_position(&measure, state, value);
		break;
	case WORLD_OPACITY:
	case WORLD_FADE:
		value[0] = measure_opacity(&measure);
		break;
	case WORLD_FRAME:
		value[0] = clock_picture(evaluator, nesting);
		break;
	case WORLD_DEPTH:
		measure_depth(&measure, value);
		break;
	default:
		measure_axes(&measure, state, value);
	}
}
