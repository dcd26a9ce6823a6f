/* Paths: their vertices, the places along them, and createPath. And the bounds of a layer. */
#include "scene/path.h"
#include "scene/drawing.h"
#include "scene/host/host.h"

/* After Effects gives a vertex to this many parts of a pixel. */
enum { POINT_GRID = 16 };

enum { VERTEX_STEPS = 6, WALK_STEPS = 300 };

#define SHARE_NOISE 1e-6

/* The variants of a place along a path. */
enum { POINT, TANGENT, NORMAL };

bool holds_path(const ScriptHandle *handle)
{
	return (handle->kind == THING_PROPERTY || handle->kind == THING_KEY) &&
	       ((const Property *)handle->owner)->type == PROPERTY_PATH;
}

static void account(const Query *query)
{
	host_account(query->run);
	if (query->call->evaluator->path_bytes >= MOST_PATH_BYTES)
		script_refuse(query->run, "its paths take more memory than the limit of %d MiB",
		              MOST_PATH_BYTES >> 20);
}

static ScriptValue path_thing(const Query *query, const Path *path)
{
	account(query);
	return thing(query->run, THING_PATH, path, NULL);
}

/* A property is read at the time in argument i, if there is one. */
static const Path *path_at(const Query *query, size_t i)
{
	const ScriptHandle *self = query->self;
	if (self->kind == THING_PATH)
		return self->owner;
	const Property *property = self->owner;
	if (self->kind == THING_KEY)
		return property_path(property, property_order(property, self->item, self->index));
	When when = when_argument(query, i, property->layer->composition);
	const Path *path = property_value(query->call->evaluator, property, when).path;
	account(query);
	return path;
}

ScriptValue path_now(const Query *query)
{
	return path_thing(query, path_at(query, 0));
}

/* points(t = time), inTangents and outTangents */
static ScriptValue vertex_parts(const Query *query)
{
	const Path *path = path_at(query, 0);
	VertexPart part = (VertexPart)query->name->variant;
	ScriptValue list = script_vector(query->run, NULL, 0);
	script_charge(query->run, VERTEX_STEPS * path->count);
	script_decide(query->run, path->count);
	for (size_t i = 0; i < path->count; i++) {
		Vertex vertex = path->vertices[i];
		for (int axis = X; part == VERTEX_POINT && axis <= Y; axis++)
			vertex.of[part][axis] = rint(vertex.of[part][axis] * POINT_GRID) / POINT_GRID;
		script_push(query->run, list, script_vector(query->run, vertex.of[part], PATH_AXES));
	}
	return list;
}

static ScriptValue is_closed(const Query *query)
{
	return script_boolean(path_at(query, 0)->is_closed);
}

/* pointOnPath(share = 0.5, t = time) and its kin. A direction may jump at any vertex. */
static ScriptValue place_on_path(const Query *query)
{
	double share = number_argument(query, 0, 0.5);
	const Path *path = path_at(query, 1);
	if (!path->count)
		script_refuse(query->run, "%s is asked of a path that has no vertices", query->name->text);
	if (share < -SHARE_NOISE || share > 1 + SHARE_NOISE)
		host_doubt(query->call, "asks for a place beyond the end of a path, and gets that end");
	PathPlace place =
	    path_place(path, path_lengths(query->call->evaluator, path), max_of(0, min_of(share, 1)));
	script_charge(query->run, WALK_STEPS);
	script_decide(query->run, path->is_closed);
	if (query->name->variant == POINT)
		return script_vector(query->run, place.point, PATH_AXES);
	script_decide(query->run, place.segment);
	double normal[] = {0 - place.tangent[Y], place.tangent[X]};
	return script_vector(query->run, query->name->variant == NORMAL ? normal : place.tangent,
	                     PATH_AXES);
}

/* One of createPath's lists. It is empty if it is left out. */
static ScriptValue list_argument(const Query *query, size_t i)
{
	if (!has_argument(query, i))
		return script_vector(query->run, NULL, 0);
	if (query->arguments[i].kind != SCRIPT_ARRAY)
		script_throw(query->run, "createPath needs its points and its tangents in arrays");
	return query->arguments[i];
}

/* createPath(points, inTangents = [], outTangents = [], isClosed = true) */
static ScriptValue create_path(const Query *query)
{
	ScriptRun *run = query->run;
	if (!has_argument(query, VERTEX_POINT))
		script_lack(run, "createPath without points");
	size_t count = script_length(list_argument(query, VERTEX_POINT));
	bool closes =
	    !has_argument(query, VERTEX_PARTS) || script_to_truth(run, query->arguments[VERTEX_PARTS]);
	script_charge(run, VERTEX_STEPS * count);
	account(query);
	Path *path = path_new(query->call->evaluator, count, closes);
	for (VertexPart part = 0; part < VERTEX_PARTS; part++) {
		ScriptValue list = list_argument(query, part);
		if (script_length(list) && script_length(list) != count)
			script_throw(run, "createPath needs a tangent for each point, or none");
		for (size_t i = 0; i < script_length(list); i++) {
			double pair[SCRIPT_MAX_COMPONENTS];
			if (script_to_vector(run, script_item(list, i), pair) < PATH_AXES ||
			    !isfinite(pair[X] + pair[Y]))
				script_throw(run, "createPath needs an x and a y for each point and tangent");
			bool is_loose = !closes && ((part == VERTEX_IN && i == 0) ||
			                            (part == VERTEX_OUT && i + 1 == count));
			if (!is_loose)
				memcpy(path->vertices[i].of[part], pair, sizeof path->vertices[i].of[part]);
		}
	}
	return path_thing(query, path);
}

static ScriptValue refuse_numbers(const Query *query)
{
	script_refuse(query->run, "keybake does not have %s for a path", query->name->text);
}

static ScriptValue loop(const Query *query)
{
	if (query->self->kind != THING_PROPERTY)
		return refuse_numbers(query);
	Call *call = query->call;
	const Property *property = query->self->owner;
	Repeat repeat = repeat_of(query, (Lane){property, WHOLE});
	if (repeat.lap != LAP_CYCLE && repeat.lap != LAP_PINGPONG)
		script_refuse(query->run, "keybake loops a path only by cycle and pingpong");
	double now = when_now(call, query->self, property->layer->composition).frame;
	Cursor *cursor = start_loop(query, (Lane){property, WHOLE}, &repeat, now);
	double frame = repeat_frame(cursor, &repeat, now), place[MAX_COMPONENTS];
	keys_value(cursor, frame, place);
	return path_thing(query, path_of_keys(call->evaluator, property, cursor, frame, place[0]));
}

static bool has_inner_keys(const Layer *layer)
{
	for (size_t i = 0; i < layer->node_count; i++) {
		const Node *node = layer->nodes[i];
		for (TransformMember m = 0; node->transform && m < TRANSFORM_MEMBERS; m++)
			if (property_keys(node->transform->of[m]))
				return true;
		if (property_keys(&node->property))
			return true;
	}
	return false;
}

static Bounds shape_bounds(const Query *query, const Layer *layer)
{
	When when = when_argument(query, 0, layer->composition);
	bool with_strokes = has_argument(query, 1) && script_to_truth(query->run, query->arguments[1]);
	Drawing drawing = layer_bounds(query->call->evaluator, layer, &when, with_strokes);
	account(query);
	if (drawing.reshaper)
		script_refuse(query->run,
		              "keybake does not know what '%.60s' does to the size of layer '%.40s'",
		              drawing.reshaper->name, layer->name);
	if (drawing.has_stroke)
		host_doubt(query->call,
		           "takes the extents of a stroke, which are taken to be half its width");
	if (has_argument(query, 0) && (layer->start != 0 || layer->stretch != 1) &&
	    has_inner_keys(layer))
		host_doubt(query->call, "gives sourceRectAtTime a time, which is taken to be the "
		                        "composition's and not the layer's");
	return drawing.bounds;
}

/* sourceRectAtTime(t = time, includeExtents = false) */
static ScriptValue source_rect(const Query *query)
{
	static const char *const names[] = {"top", "left", "width", "height"};
	const Layer *layer = layer_with_known_source(query);
	Bounds bounds = {{0, layer->looks.width}, {0, layer->looks.height}};
	if (layer->looks.kind == LAYER_IS_SHAPE)
		bounds = shape_bounds(query, layer);
	else if (layer->looks.kind == LAYER_IS_NULL && !(layer->looks.width > 0))
		bounds = (Bounds){{0, NULL_PIXELS}, {0, NULL_PIXELS}};
	else if (layer->looks.kind == LAYER_IS_TEXT || !(layer->looks.width > 0))
		script_refuse(query->run, "keybake does not have sourceRectAtTime for %slayer '%.60s'",
		              layer->looks.kind == LAYER_IS_TEXT ? "the text of " : "", layer->name);
	double numbers[] = {bounds.y.low, bounds.x.low, bounds.x.high - bounds.x.low,
	                    bounds.y.high - bounds.y.low};
	return script_record(query->run, names, numbers, COUNT_OF(names));
}

#define OF_PATHS (OF(PATH) | FREE)

const Name path_names[] = {
    {"points", OF_PATHS, METHOD, vertex_parts, .variant = VERTEX_POINT},
    {"inTangents", OF_PATHS, METHOD, vertex_parts, .variant = VERTEX_IN},
    {"outTangents", OF_PATHS, METHOD, vertex_parts, .variant = VERTEX_OUT},
    {"isClosed", OF_PATHS, METHOD, .answer = is_closed},
    {"pointOnPath", OF_PATHS, METHOD, place_on_path, .variant = POINT},
    {"tangentOnPath", OF_PATHS, METHOD, place_on_path, .variant = TANGENT},
    {"normalOnPath", OF_PATHS, METHOD, place_on_path, .variant = NORMAL},
    {"createPath", OF(PATH) | OF(LAYER), METHOD, .answer = create_path},
    {"sourceRectAtTime", OF(LAYER), METHOD, .answer = source_rect},

    /* These stand in for the rows of any other property. */
    {"value", OF(PATH), VALUE, .answer = path_now},
    {"valueAtTime", OF(PATH), METHOD, .answer = path_now},
    {"loopIn", OF(PATH), METHOD, loop, .variant = LOOP_IN},
    {"loopOut", OF(PATH), METHOD, loop, .variant = LOOP_OUT},
    {"loopInDuration", OF(PATH), METHOD, loop, .variant = LOOP_IN | TIMED},
    {"loopOutDuration", OF(PATH), METHOD, loop, .variant = LOOP_OUT | TIMED},
    {"velocity", OF(PATH), VALUE, .answer = refuse_numbers},
    {"velocityAtTime", OF(PATH), VALUE, .answer = refuse_numbers},
    {"speed", OF(PATH), VALUE, .answer = refuse_numbers},
    {"speedAtTime", OF(PATH), VALUE, .answer = refuse_numbers},
    {"smooth", OF(PATH), VALUE, .answer = refuse_numbers},
    {"wiggle", OF(PATH), VALUE, .answer = refuse_numbers},
    {0},
};
