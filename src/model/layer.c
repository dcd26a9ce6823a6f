#include "model/layer.h"

#include "base/trig.h"
#include "model/limits.h"
#include "model/rate.h"

/* The spans over which lottie-web takes the heading for auto-orient. */
#define HEADING_FRAMES 0.01
#define LAST_HEADING_FRAMES 0.05

#define JUST_BEFORE_FRAMES (4 * SNAP_FRAMES)

enum { X, Y, Z };
enum { ORIGIN, X_AXIS, Y_AXIS, VECTORS };

const char *const layer_property_names[LAYER_PROPERTIES] = {
    "Position",  "Anchor Point", "Scale",      "Rotation",    "Opacity",   "Skew",
    "Skew Axis", "X Rotation",   "Y Rotation", "Orientation", "Time Remap"};

/* A layer's anchor and axes, as they are carried out to the screen. The axes leave out the layer's
 * own scale, so that they still point somewhere when it is 0. */
typedef struct {
	double vectors[VECTORS][ARC_AXES];
	double keyed_rotation, mirror_x;
} Placement;

typedef struct {
	double of[MAX_COMPONENTS];
} Value;

static Value value_at(Pool *pool, const Layer *layer, LayerProperty property, double frame)
{
	Value value = {0};
	property_value(pool, &layer->properties[property], frame, value.of);
	return value;
}

/* Lists the instance and its precomps from the inside out, each with its own frame. */
static size_t unwind(Pool *pool, const Instance *instance, double frame, const Layer **layers,
                     double *frames)
{
	size_t count = 0;
	for (; instance; instance = instance->precomp)
		layers[count++] = instance->layer;
	for (size_t i = count; i--;) {
		const Layer *layer = layers[i];
		frames[i] = frame;
		if (i > 0 && layer->remap_fps > 0)
			frame = value_at(pool, layer, LAYER_TIME_REMAP, frame).of[0] * layer->remap_fps;
		else
			frame = (frame - layer->start) / layer->stretch;
		frame = frame_snap(frame);
	}
	return count;
}

double instance_frame(Pool *pool, const Instance *instance, double frame)
{
	const Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	double frames[LIMIT_PRECOMP_DEPTH + 1];
	return unwind(pool, instance, frame, layers, frames) ? frames[0] : frame;
}

static double heading(Pool *pool, const Layer *layer, double frame)
{
	const Property *position = &layer->properties[LAYER_POSITION];
	double first = INFINITY, last = -INFINITY, span = HEADING_FRAMES;
	property_extent(position, &first, &last);
	if (first > last)
		return 0;
	if (frame <= first) {
		frame = first + span;
	} else if (frame >= last) {
		frame = last;
		span = position->part_count > 1 ? HEADING_FRAMES : LAST_HEADING_FRAMES;
	}
	Value from = value_at(pool, layer, LAYER_POSITION, frame - span);
	Value to = value_at(pool, layer, LAYER_POSITION, frame);
	return atan2_degrees(to.of[Y] - from.of[Y], to.of[X] - from.of[X]);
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

static void apply_anchor_and_scale(Pool *pool, const Layer *layer, double frame,
                                   Placement *placement)
{
	Value anchor = value_at(pool, layer, LAYER_ANCHOR, frame);
	Value scale = value_at(pool, layer, LAYER_SCALE, frame);
	for (int axis = 0; axis < ARC_AXES; axis++) {
		placement->vectors[ORIGIN][axis] -= anchor.of[axis];
		for (int i = 0; i < VECTORS; i++)
			placement->vectors[i][axis] *= scale.of[axis] / 100;
	}
	if (scale.of[X] < 0)
		placement->mirror_x = -placement->mirror_x;
	if ((scale.of[X] < 0) != (scale.of[Y] < 0))
		placement->keyed_rotation = -placement->keyed_rotation;
}

static void apply_turn_and_position(Pool *pool, const Layer *layer, double frame,
                                    Placement *placement)
{
	double rotation = value_at(pool, layer, LAYER_ROTATION, frame).of[0];
	skew(placement, value_at(pool, layer, LAYER_SKEW, frame).of[0],
	     value_at(pool, layer, LAYER_SKEW_AXIS, frame).of[0]);
	rotate(placement, X, Y, rotation);
	placement->keyed_rotation += rotation;
	if (layer->is_3d) {
		Value orientation = value_at(pool, layer, LAYER_ORIENTATION, frame);
		rotate(placement, Z, X, value_at(pool, layer, LAYER_ROTATION_Y, frame).of[0]);
		rotate(placement, Y, Z, value_at(pool, layer, LAYER_ROTATION_X, frame).of[0]);
		rotate(placement, X, Y, orientation.of[Z]);
		rotate(placement, Z, X, orientation.of[Y]);
		rotate(placement, Y, Z, orientation.of[X]);
	}
	if (layer->auto_orient)
		rotate(placement, X, Y, heading(pool, layer, frame));
	Value position = value_at(pool, layer, LAYER_POSITION, frame);
	for (int axis = 0; axis < ARC_AXES; axis++)
		placement->vectors[ORIGIN][axis] += position.of[axis];
}

static Placement place(Pool *pool, const Layer **layers, const double *frames, size_t count)
{
	Placement placement = {.vectors = {[X_AXIS] = {1, 0, 0}, [Y_AXIS] = {0, 1, 0}}, .mirror_x = 1};
	for (size_t i = 0; i < count; i++) {
		for (const Layer *layer = layers[i]; layer; layer = layer->parent) {
			if (layer != layers[0])
				apply_anchor_and_scale(pool, layer, frames[i], &placement);
			apply_turn_and_position(pool, layer, frames[i], &placement);
		}
		/* A composition is flat. */
		for (int v = 0; v < VECTORS; v++)
			placement.vectors[v][Z] = 0;
	}
	return placement;
}

static double opacity(Pool *pool, const Instance *instance, double frame, bool closing)
{
	const Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	double frames[LIMIT_PRECOMP_DEPTH + 1], result = 100;
	size_t count = unwind(pool, instance, frame, layers, frames);
	for (size_t i = 0; i < count; i++)
		result *= value_at(pool, layers[i], LAYER_OPACITY, frames[i]).of[0] / 100;
	double before[LIMIT_PRECOMP_DEPTH + 1];
	if (closing)
		unwind(pool, instance, frame - 0.5, layers, before);
	for (size_t i = 0; i < count; i++) {
		/* Inside a precomp, "just before" may lie at a later frame, or at the same one. */
		if (closing && before[i] != frames[i])
			frames[i] += copysign(JUST_BEFORE_FRAMES, before[i] - frames[i]);
		if (layers[i]->hidden || frames[i] < layers[i]->in || frames[i] >= layers[i]->out)
			return 0;
	}
	return result;
}

void instance_world(Pool *pool, const Instance *instance, World what, double frame, bool closing,
                    double *value)
{
	if (what == WORLD_OPACITY) {
		value[0] = opacity(pool, instance, frame, closing);
		return;
	}
	const Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	double frames[LIMIT_PRECOMP_DEPTH + 1] = {frame};
	Placement p = place(pool, layers, frames, unwind(pool, instance, frame, layers, frames));
	const double *x = p.vectors[X_AXIS], *y = p.vectors[Y_AXIS];
	double width = p.mirror_x * sqrt(x[X] * x[X] + x[Y] * x[Y]);
	if (what == WORLD_POSITION) {
		value[X] = p.vectors[ORIGIN][X];
		value[Y] = p.vectors[ORIGIN][Y];
	} else if (what == WORLD_ROTATION) {
		value[0] = width != 0 ? atan2_degrees(x[Y] / width, x[X] / width) : p.keyed_rotation;
		value[1] = p.keyed_rotation;
	} else {
		Value own = value_at(pool, instance->layer, LAYER_SCALE, frames[0]);
		value[X] = own.of[X] * width;
		value[Y] = own.of[Y] * (width != 0 ? (x[X] * y[Y] - x[Y] * y[X]) / width
		                                   : sqrt(y[X] * y[X] + y[Y] * y[Y]));
	}
}

/* A layer turns and scales about its own anchor, so that moves only with its position. */
static bool matters(const Instance *instance, const Layer *layer, LayerProperty property,
                    World what)
{
	bool is_own = layer == instance->layer;
	if (property == LAYER_OPACITY || property == LAYER_TIME_REMAP)
		return false;
	if (what == WORLD_POSITION)
		return !is_own || property == LAYER_POSITION;
	if (property == LAYER_POSITION)
		return layer->auto_orient;
	if (property == LAYER_SCALE)
		return !is_own || what == WORLD_SCALE;
	if (property == LAYER_ROTATION && is_own && what == WORLD_SCALE)
		return layer->is_3d || layer->parent || instance->precomp;
	return property != LAYER_ANCHOR;
}

bool instance_visit(const Instance *instance, World what, LayerVisitor *visit, void *context)
{
	for (const Instance *level = instance; level; level = level->precomp) {
		if (level != instance && !visit(context, level->layer, LAYER_TIME_REMAP))
			return false;
		if (what == WORLD_OPACITY && !visit(context, level->layer, LAYER_OPACITY))
			return false;
		if (what == WORLD_NONE || what == WORLD_OPACITY)
			continue;
		for (const Layer *layer = level->layer; layer; layer = layer->parent)
			for (LayerProperty p = 0; p < LAYER_PROPERTIES; p++)
				if (matters(instance, layer, p, what) && !visit(context, layer, p))
					return false;
	}
	return true;
}
