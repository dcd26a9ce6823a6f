/* From a layer's own space to its composition's, and back: toComp and its kin. They see parents and
 * the camera, but no effect. */
#include "scene/host/host.h"
#include "scene/walk.h"

#include <string.h>

#define NOISE 1e-9

/* The outer space that a name converts to or from: the 3D scene, the picture that the camera makes
 * of it, or that picture cast onto the layer's plane. For a 2D layer all three are the same. */
enum { WORLD, COMP, SURFACE };

/* The arguments of a conversion. */
typedef struct {
	const Transform *transform;
	double point[SCRIPT_MAX_COMPONENTS];
	When when;
	int how;
	bool has_view; /* it goes through the camera, so `view` is set */
	View view;
} Conversion;

static Conversion conversion_of(const Query *query)
{
	const Layer *layer = query->self->owner;
	Conversion conversion = {&layer->transform, .how = layer->transform.is_3d ? 0 : PLACE_FLAT};
	script_to_vector(query->run, query->arguments[0], conversion.point);
	conversion.when = when_argument(query, 1, layer->composition);
	conversion.has_view = layer->transform.is_3d && query->name->variant != WORLD;
	if (conversion.has_view)
		conversion.view = camera_view(query->call->evaluator, layer->composition, conversion.when);
	if (layer->transform_effects)
		host_doubt(query->call,
		           "converts a point of a layer, and passes over its Transform effect");
	return conversion;
}

static Placement inverse_of(Call *call, const Placement *placement)
{
	Placement inverse;
	if (!placement_invert(placement, &inverse))
		host_doubt(call, "converts into a layer whose scale is 0, which is taken to give 0");
	return inverse;
}

/* A layer's anchor lands on its position, however the layer is turned or scaled. So for
 * toComp(anchorPoint) the walk starts at the position, and does not read the Rotation. In inverse
 * kinematics that Rotation depends on this very call, and reading it would make a circle. */
static Walk start_walk(Evaluator *evaluator, const Conversion *conversion)
{
	const Transform *transform = conversion->transform;
	const double *point = conversion->point;
	Walk walk = {placement_in_place, transform, transform->is_3d, .when = conversion->when};
	Sample anchor = {.of = {NAN}}, position;
	if (!transform->is_eye)
		anchor = member_value(evaluator, transform, TRANSFORM_ANCHOR, walk.when);
	if (anchor.of[X] == point[X] && anchor.of[Y] == point[Y] && anchor.of[Z] == point[Z]) {
		transform_heed(evaluator, transform);
		position = member_value(evaluator, transform, TRANSFORM_POSITION, walk.when);
		point = position.of;
		walk.carrier = transform->parent;
	}
	memcpy(walk.at.vectors[ORIGIN], point, sizeof walk.at.vectors[ORIGIN]);
	return walk;
}

/* toComp and toWorld. For a 3D layer, After Effects gives zoom * (1 - 1 / depth) as the third
 * number of toComp, and fromComp takes it back the same way. */
static ScriptValue point_out(const Query *query)
{
	Conversion conversion = conversion_of(query);
	Walk walk = start_walk(query->call->evaluator, &conversion);
	walk_to_scene(query->call->evaluator, &walk);
	if (conversion.has_view) {
		walk_through_camera(&walk, &conversion.view);
		walk.at.vectors[ORIGIN][Z] = conversion.view.zoom * (1 - 1 / walk.depth);
	}
	return script_vector(query->run, walk.at.vectors[ORIGIN], ARC_AXES);
}

/* Where the ray from the camera through a point meets the layer's plane; 0, 0 if it never does. */
static ScriptValue meet_plane(const Query *query, const double *eye, const double *point)
{
	double share = eye[Z] / (eye[Z] - point[Z]), met[] = {0, 0};
	for (int axis = X; isfinite(share) && axis <= Y; axis++)
		met[axis] = eye[axis] + share * (point[axis] - eye[axis]);
	return script_vector(query->run, met, COUNT_OF(met));
}

static ScriptValue point_in(const Query *query)
{
	Conversion conversion = conversion_of(query);
	View *view = &conversion.view;
	double *point = conversion.point;
	bool is_ray = conversion.has_view && query->name->variant == SURFACE;
	if (conversion.has_view) {
		view_unproject(view, point, is_ray ? view->zoom : view->zoom / (view->zoom - point[Z]),
		               point);
		placement_carry_point(point, &view->eye);
	}
	Placement outward = transform_placement(query->call->evaluator, conversion.transform,
	                                        conversion.how, conversion.when);
	Placement inward = inverse_of(query->call, &outward);
	placement_carry_point(point, &inward);
	if (!is_ray)
		return script_vector(query->run, point, ARC_AXES);
	placement_carry_point(view->eye.vectors[ORIGIN], &inward);
	return meet_plane(query, view->eye.vectors[ORIGIN], point);
}

static bool only_turns(const Placement *axes)
{
	for (int i = X; i <= Z; i++)
		for (int j = X; j <= Z; j++)
			if (fabs(vector_dot(axes->vectors[i], axes->vectors[j]) - (i == j)) > NOISE)
				return false;
	return true;
}

/* Swaps rows and columns, which for a pure turn is the same as to invert. */
static void transpose(Placement *axes)
{
	Placement old = *axes;
	for (int i = X; i <= Z; i++)
		for (int j = X; j <= Z; j++)
			axes->vectors[i][j] = old.vectors[j][i];
}

/* In After Effects, toWorldVec turns a vector with the layer but divides it by the layer's scale,
 * which is the transpose of the inverse. fromWorldVec is taken to undo that, and toCompVec and
 * fromCompVec to use the plain axes. Those three have not been checked against After Effects, so
 * they raise a doubt wherever a scale or a camera could make them differ. */
static ScriptValue convert_vector(const Query *query, bool goes_out)
{
	Conversion conversion = conversion_of(query);
	bool is_of_world = query->name->variant == WORLD;
	Placement axes = transform_placement(query->call->evaluator, conversion.transform,
	                                     conversion.how | PLACE_AXES_ONLY, conversion.when);
	if (conversion.has_view) {
		placement_carry(&axes, &conversion.view.sight);
		host_doubt(query->call,
		           "converts a vector through a camera, which is taken only to turn it");
	}
	if (!(is_of_world && goes_out) && !only_turns(&axes))
		host_doubt(query->call, "converts a vector through a layer that is scaled");
	if (is_of_world == goes_out)
		axes = inverse_of(query->call, &axes);
	if (is_of_world)
		transpose(&axes);
	placement_carry_vector(conversion.point, &axes);
	return script_vector(query->run, conversion.point, ARC_AXES);
}

static ScriptValue vector_out(const Query *query)
{
	return convert_vector(query, true);
}

static ScriptValue vector_in(const Query *query)
{
	return convert_vector(query, false);
}

static ScriptValue find_camera(const Query *query)
{
	const Composition *composition = query->self->owner;
	const Layer *camera = active_camera(query->call->evaluator, composition,
	                                    when_now(query->call, query->self, composition));
	if (!camera)
		script_throw_missing(query->run, MISSING_LAYER, "there is no active camera");
	return thing(query->run, THING_LAYER, camera, NULL);
}

ScriptValue camera_options(const Query *query)
{
	const Layer *layer = query->self->owner;
	if (layer->looks.kind != LAYER_IS_CAMERA)
		script_throw(query->run, "layer '%.80s' is no camera", layer->name);
	return thing(query->run, THING_CAMERA_OPTIONS, layer, NULL);
}

static ScriptValue zoom(const Query *query)
{
	const Layer *camera = camera_options(query).handle->owner;
	return property_thing(query, &camera->zoom, WHOLE);
}

static ScriptValue pick_option(const Query *query)
{
	Choice choice = choice_argument(query);
	return is_choice(choice, "Zoom|ADBE Camera Zoom", 1) ? zoom(query)
	                                                     : unread(query->run, choice.name);
}

#define A_POINT NEEDS(1, "a point")

const Name space_names[] = {
    {"toComp", OF(LAYER), A_POINT, point_out, .variant = COMP},
    {"toWorld", OF(LAYER), A_POINT, point_out, .variant = WORLD},
    {"fromComp", OF(LAYER), A_POINT, point_in, .variant = COMP},
    {"fromWorld", OF(LAYER), A_POINT, point_in, .variant = WORLD},
    {"fromCompToSurface", OF(LAYER), A_POINT, point_in, .variant = SURFACE},
    {"toCompVec", OF(LAYER), A_POINT, vector_out, .variant = COMP},
    {"toWorldVec", OF(LAYER), A_POINT, vector_out, .variant = WORLD},
    {"fromCompVec", OF(LAYER), A_POINT, vector_in, .variant = COMP},
    {"fromWorldVec", OF(LAYER), A_POINT, vector_in, .variant = WORLD},
    {"activeCamera", OF(COMPOSITION), VALUE, .answer = find_camera},
    {"cameraOption", OF(LAYER), VALUE, .answer = camera_options},
    {"zoom", OF(LAYER) | OF(CAMERA_OPTIONS), VALUE, .answer = zoom},
    {BRACKETS, OF(CAMERA_OPTIONS), METHOD, .answer = pick_option},
    {0},
};
