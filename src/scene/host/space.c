/* From a layer's own space to its composition's, and back: toComp and its kin. */
#include "scene/host/host.h"
#include "scene/walk.h"

#include <string.h>

#define NOISE 1e-9

/* The bits of a name's variant. */
enum { FROM = 0, TO = 1, COMP = 0, WORLD = 2, VECTOR = 4 };

static bool is_in_depth(ScriptRun *run, const Layer *layer)
{
	for (; layer; layer = layer_parent(layer)) {
		script_charge(run, 1);
		if (layer->transform.is_3d)
			return true;
	}
	return false;
}

static double dot(const double *a, const double *b)
{
	return a[X] * b[X] + a[Y] * b[Y] + a[Z] * b[Z];
}

/* The axes of the inverse, as rows. They are all 0 if the layer is squashed flat. */
static Placement inverse_rows(Call *call, const Placement *placement)
{
	Placement rows = {0};
	for (int i = X; i <= Z; i++) {
		const double *a = placement->vectors[(i + 1) % ARC_AXES],
		             *b = placement->vectors[(i + 2) % ARC_AXES];
		rows.vectors[i][X] = a[Y] * b[Z] - a[Z] * b[Y];
		rows.vectors[i][Y] = a[Z] * b[X] - a[X] * b[Z];
		rows.vectors[i][Z] = a[X] * b[Y] - a[Y] * b[X];
	}
	double volume = dot(rows.vectors[X], placement->vectors[X]);
	if (volume == 0)
		host_doubt(call, "converts into a layer whose scale is 0, which is taken to give 0");
	for (int i = X; i <= Z; i++)
		for (int axis = X; axis <= Z; axis++)
			rows.vectors[i][axis] = volume == 0 ? 0 : rows.vectors[i][axis] / volume;
	return rows;
}

static void apply_rows(const Placement *rows, double *vector)
{
	double old[ARC_AXES] = {vector[X], vector[Y], vector[Z]};
	for (int axis = X; axis <= Z; axis++)
		vector[axis] = dot(rows->vectors[axis], old);
}

static bool only_turns(const Placement *placement)
{
	for (int i = X; i <= Z; i++)
		for (int j = X; j <= Z; j++)
			if (fabs(dot(placement->vectors[i], placement->vectors[j]) - (i == j)) > NOISE)
				return false;
	return true;
}

/* toWorldVec was measured: it turns with the layer, but is divided by its scale. */
static void convert_vector(Call *call, Placement axes, int way, double *vector)
{
	if (way != (TO | WORLD | VECTOR) && !only_turns(&axes))
		host_doubt(call, "converts a vector through a layer that is scaled");
	bool inverts = way == (TO | WORLD | VECTOR) || way == (FROM | COMP | VECTOR);
	Placement map = inverts ? inverse_rows(call, &axes) : axes;
	if (way & TO)
		placement_carry_vector(vector, &map);
	else
		apply_rows(&map, vector);
}

/* The anchor lands on the position, however the layer is turned. Rigs ask for little else, and so
 * their expressions need not wait on one another's Rotation. */
static Walk start_walk(Evaluator *evaluator, const Transform *transform, When when,
                       const double *point)
{
	Walk walk = {placement_in_place, transform, PLACE_WHOLE, when};
	Sample anchor = member_value(evaluator, transform, TRANSFORM_ANCHOR, when), position;
	if (anchor.of[X] == point[X] && anchor.of[Y] == point[Y] && anchor.of[Z] == point[Z]) {
		transform_heed(evaluator, transform);
		position = member_value(evaluator, transform, TRANSFORM_POSITION, when);
		point = position.of;
		walk.carrier = transform->parent;
	}
	memcpy(walk.at.vectors[ORIGIN], point, sizeof walk.at.vectors[ORIGIN]);
	return walk;
}

static void convert(Call *call, const Layer *layer, int way, When when, bool is_flat, double *point)
{
	Evaluator *evaluator = call->evaluator;
	if (way & TO && !(way & VECTOR)) {
		Walk walk = start_walk(evaluator, &layer->transform, when, point);
		walk_to_scene(evaluator, &walk);
		memcpy(point, walk.at.vectors[ORIGIN], sizeof walk.at.vectors[ORIGIN]);
		return;
	}
	Placement placement = transform_placement(evaluator, &layer->transform,
	                                          way & VECTOR ? PLACE_AXES_ONLY : PLACE_WHOLE, when);
	if (is_flat)
		placement.vectors[Z][Z] = 1;
	if (way & VECTOR) {
		convert_vector(call, placement, way, point);
		return;
	}
	Placement rows = inverse_rows(call, &placement);
	for (int axis = X; axis <= Z; axis++)
		point[axis] -= placement.vectors[ORIGIN][axis];
	apply_rows(&rows, point);
}

static ScriptValue convert_space(const Query *query)
{
	const Layer *layer = query->self->owner;
	double point[SCRIPT_MAX_COMPONENTS];
	bool is_flat = !is_in_depth(query->run, layer);
	if (!is_flat && !(query->name->variant & WORLD))
		script_refuse(query->run, "keybake does not have %s of a 3D layer, which needs the camera",
		              query->name->text);
	script_to_vector(query->run, query->arguments[0], point);
	When when = when_argument(query, 1, layer->composition);
	convert(query->call, layer, query->name->variant, when, is_flat, point);
	return script_vector(query->run, point, ARC_AXES);
}

#define A_POINT NEEDS(1, "a point")

const Name space_names[] = {
    {"toComp", OF(LAYER), A_POINT, convert_space, .variant = TO | COMP},
    {"fromComp", OF(LAYER), A_POINT, convert_space, .variant = FROM | COMP},
    {"fromCompToSurface", OF(LAYER), A_POINT, convert_space, .variant = FROM | COMP},
    {"toWorld", OF(LAYER), A_POINT, convert_space, .variant = TO | WORLD},
    {"fromWorld", OF(LAYER), A_POINT, convert_space, .variant = FROM | WORLD},
    {"toCompVec", OF(LAYER), A_POINT, convert_space, .variant = TO | COMP | VECTOR},
    {"fromCompVec", OF(LAYER), A_POINT, convert_space, .variant = FROM | COMP | VECTOR},
    {"toWorldVec", OF(LAYER), A_POINT, convert_space, .variant = TO | WORLD | VECTOR},
    {"fromWorldVec", OF(LAYER), A_POINT, convert_space, .variant = FROM | WORLD | VECTOR},
    {0},
};
