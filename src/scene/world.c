#include "scene/world.h"

#include "base/trig.h"
#include "model/limits.h"

/* The spans over which lottie-web takes the heading for auto-orient. */
#define HEADING_FRAMES 0.01
#define LAST_HEADING_FRAMES 0.05

/* The shortest span, and the shortest way, from which an exact heading is taken. */
#define LEAST_FRAMES 1e-4
#define LEAST_PIXELS 1e-7

enum { MAX_ARRIVAL_STEPS = 20000 };
enum { X, Y, Z };
enum { ORIGIN = ARC_AXES, VECTORS };

/* Where a layer's x, y and z axes and its origin land in some outer space. */
typedef struct {
	double vectors[VECTORS][ARC_AXES];
	double keyed_rotation;   /* the sum of the keyed rotations on the way, which may pass 360 */
	bool mirrors_x, mirrors; /* by negative scales: the x axis, and the plane as a whole */
} Placement;

static const Placement in_place = {.vectors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/* A layer's placement in its composition, at the frame that was last asked for. */
typedef struct Placed {
	double frame;
	Placement placement;
} Placed;

typedef struct {
	double of[MAX_COMPONENTS];
} Value;

static Value value_at(Pool *pool, const Layer *layer, LayerProperty property, double frame)
{
	Value value = {0};
	property_value(pool, &layer->properties[property], NULL, frame, value.of);
	return value;
}

size_t world_unwind(Pool *pool, const Instance *instance, double frame, Layer **layers,
                    double *frames)
{
	size_t count = 0;
	do
		layers[count++] = instance->layer;
	while ((instance = instance->precomp));
	for (size_t i = count; i--;) {
		const Layer *layer = layers[i];
		frames[i] = frame;
		if (i > 0 && layer->remap_fps > 0)
			frame = value_at(pool, layer, LAYER_TIME_REMAP, frame).of[0] * layer->remap_fps;
		else
			frame = (frame - layer->start) / layer->stretch;
		frame = frame_snap(frame);
		double step = i > 0 ? layer->inside->step_frames : 0;
		if (step > 0)
			frame = frame_snap(floor(frame_snap(frame / step)) * step);
	}
	return count;
}

double world_frame(const Instance *instance, double frame)
{
	for (const Instance *above = instance->precomp; above; above = above->precomp)
		frame = above->layer->remap_fps > 0 ? (double)NAN
		                                    : frame * above->layer->stretch + above->layer->start;
	return frame;
}

/* The direction of the latest motion, or of the first if there has been none yet. */
static double exact_heading(Pool *pool, const Layer *layer, double frame, double length)
{
	Value here = value_at(pool, layer, LAYER_POSITION, frame);
	for (int sign = -1; sign <= 1; sign += 2) {
		for (int i = 0; i < 62 && shifted(LEAST_FRAMES, i - 1) < length; i++) {
			Value there =
			    value_at(pool, layer, LAYER_POSITION, frame + sign * shifted(LEAST_FRAMES, i));
			double dx = sign * (there.of[X] - here.of[X]), dy = sign * (there.of[Y] - here.of[Y]);
			if (fabs(dx) + fabs(dy) > LEAST_PIXELS)
				return atan2_degrees(dy, dx);
		}
	}
	return 0;
}

static double heading(Pool *pool, const Layer *layer, double frame)
{
	const Property *position = &layer->properties[LAYER_POSITION];
	double first = INFINITY, last = -INFINITY, span = HEADING_FRAMES;
	property_extent(position, &first, &last);
	if (property_has_form(position, EXPRESSION_LOOP_OUT) ||
	    property_has_form(position, EXPRESSION_LOOP_IN) ||
	    property_has_form(position, EXPRESSION_TIME) ||
	    property_has_form(position, EXPRESSION_VALUE_AND_TIME)) {
		/* It moves past its keys. Where a cycle starts again, the way ahead is the true one. */
		frame += property_jumps(position, NULL, ANY_COMPONENT, frame - span, frame) ? span : 0;
		return exact_heading(pool, layer, frame, max_of(last - first, 1));
	}
	if (first > last)
		return 0;
	if (layer->auto_orient == ORIENT_EXACTLY)
		return exact_heading(pool, layer, max_of(first, min_of(frame, last)), last - first);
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
	placement->mirrors_x = scale.of[X] < 0;
	placement->mirrors = (scale.of[X] < 0) != (scale.of[Y] < 0);
}

static void apply_turn_and_position(Pool *pool, const Layer *layer, double frame,
                                    Placement *placement)
{
	double rotation = value_at(pool, layer, LAYER_ROTATION, frame).of[0];
	skew(placement, value_at(pool, layer, LAYER_SKEW, frame).of[0],
	     value_at(pool, layer, LAYER_SKEW_AXIS, frame).of[0]);
	rotate(placement, X, Y, rotation);
	placement->keyed_rotation = rotation;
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

/* Carries a placement out through the layer or precomp that `outer` places. */
static void carry(Placement *inner, const Placement *outer)
{
	for (int i = 0; i < VECTORS; i++) {
		double *v = inner->vectors[i], x = v[X], y = v[Y], z = v[Z];
		for (int axis = 0; axis < ARC_AXES; axis++)
			v[axis] = x * outer->vectors[X][axis] + y * outer->vectors[Y][axis] +
			          z * outer->vectors[Z][axis] +
			          (i == ORIGIN ? outer->vectors[ORIGIN][axis] : 0);
	}
	inner->keyed_rotation =
	    (outer->mirrors ? -1 : 1) * inner->keyed_rotation + outer->keyed_rotation;
	inner->mirrors_x ^= outer->mirrors_x;
	inner->mirrors ^= outer->mirrors;
}

static const Placement *in_composition(Pool *pool, Layer *layer, double frame)
{
	if (layer->placed && layer->placed->frame == frame)
		return &layer->placed->placement;
	Placement placement = in_place;
	apply_anchor_and_scale(pool, layer, frame, &placement);
	apply_turn_and_position(pool, layer, frame, &placement);
	if (layer->parent)
		carry(&placement, in_composition(pool, layer->parent, frame));
	if (!layer->placed)
		layer->placed = POOL_NEW(pool, Placed, 1);
	*layer->placed = (Placed){frame, placement};
	return &layer->placed->placement;
}

/* The layer's anchor and axes on screen. The axes leave out the layer's own scale, so that they
 * still point somewhere when it is 0. */
static Placement on_screen(Pool *pool, Layer **layers, const double *frames, size_t count)
{
	Placement placement = in_place;
	apply_turn_and_position(pool, layers[0], frames[0], &placement);
	for (size_t i = 0; i < count; i++) {
		Layer *outer = i ? layers[i] : layers[0]->parent;
		if (outer)
			carry(&placement, in_composition(pool, outer, frames[i]));
		/* A composition is flat. */
		for (int v = 0; v < VECTORS; v++)
			placement.vectors[v][Z] = 0;
	}
	return placement;
}

/* The closing frame of the root counts as just before the end, where a layer still shows. */
bool world_shows(Pool *pool, const Track *track, double frame)
{
	Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	double frames[LIMIT_PRECOMP_DEPTH + 1], before[LIMIT_PRECOMP_DEPTH + 1];
	size_t count = world_unwind(pool, track->instance, frame, layers, frames);
	bool closing = frame == track->source->last;
	if (closing)
		world_unwind(pool, track->instance, frame - 0.5, layers, before);
	for (size_t i = 0; i < count; i++) {
		/* Inside a precomp, "just before" may lie at a later frame, or at the same one. */
		if (closing && before[i] != frames[i])
			frames[i] += copysign(JUST_BEFORE_FRAMES, before[i] - frames[i]);
		if (layers[i]->hidden || frames[i] < layers[i]->in || frames[i] >= layers[i]->out)
			return false;
	}
	return true;
}

void world_value(Pool *pool, const Track *track, double frame, WorldState *state, double *value)
{
	Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	double frames[LIMIT_PRECOMP_DEPTH + 1];
	size_t count = world_unwind(pool, track->instance, frame, layers, frames);
	if (track->world == WORLD_OPACITY) {
		value[0] = 100;
		for (size_t i = 0; i < count; i++)
			value[0] *= value_at(pool, layers[i], LAYER_OPACITY, frames[i]).of[0] / 100;
		value[0] = world_shows(pool, track, frame) ? value[0] : 0;
		return;
	}
	if (!track->world) {
		property_value(pool, track->property, NULL, frames[0], value);
		return;
	}
	Placement p = on_screen(pool, layers, frames, count);
	const double *x = p.vectors[X], *y = p.vectors[Y];
	double width = (p.mirrors_x ? -1 : 1) * sqrt(x[X] * x[X] + x[Y] * x[Y]);
	double height = sqrt(y[X] * y[X] + y[Y] * y[Y]);
	if (track->world != WORLD_POSITION && fabs(width) * height > 1e-9)
		state->shear = max_of(state->shear, fabs((x[X] * y[X] + x[Y] * y[Y]) / (width * height)));
	if (track->world == WORLD_POSITION) {
		value[X] = p.vectors[ORIGIN][X];
		value[Y] = p.vectors[ORIGIN][Y];
	} else if (track->world == WORLD_ROTATION) {
		/* Keyed turns count however fast they are. The rest takes the short way. */
		double angle = width != 0 ? atan2_degrees(x[Y] / width, x[X] / width) : p.keyed_rotation;
		state->turn = nearest_turn(angle - p.keyed_rotation, state->turn, 360);
		value[0] = p.keyed_rotation + state->turn;
	} else if (track->world == WORLD_AXES) {
		Value own = value_at(pool, layers[0], LAYER_SCALE, frames[0]);
		double cosine = width != 0 ? x[X] / width : cos_degrees(p.keyed_rotation);
		double sine = width != 0 ? x[Y] / width : sin_degrees(p.keyed_rotation);
		value[0] = own.of[X] / 100 * width;
		value[1] = own.of[Y] / 100 * (cosine * y[X] + sine * y[Y]);
		value[2] = own.of[Y] / 100 * (cosine * y[Y] - sine * y[X]);
	} else {
		Value own = value_at(pool, layers[0], LAYER_SCALE, frames[0]);
		value[X] = own.of[X] * width;
		value[Y] = own.of[Y] * (width != 0 ? (x[X] * y[Y] - x[Y] * y[X]) / width : height);
	}
}

WorldState world_arrive(Pool *pool, const Track *track, double frame)
{
	WorldState state = {0};
	double first = track->source->first, value[MAX_COMPONENTS];
	double steps = track->world == WORLD_ROTATION ? ceil(fabs(frame - first)) : 0;
	double stride = copysign(max_of(1, steps / MAX_ARRIVAL_STEPS), frame - first);
	for (int n = 0; n < MAX_ARRIVAL_STEPS && n < steps; n++)
		world_value(pool, track, first + n * stride, &state, value);
	return (WorldState){.turn = state.turn};
}
