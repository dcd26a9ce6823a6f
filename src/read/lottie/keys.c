#include "read/lottie/keys.h"

/* The outlines that a path has as its values. */
typedef struct {
	Pool *pool;
	Paths paths;
	bool is_closed; /* where an outline does not say */
} PathReading;

typedef struct {
	int components;
	double missing; /* the value of a component, or a property, that is left out */
	bool on_path, turns;
	double colour_scale; /* 0 unless it is a colour */
	PathReading *path;   /* NULL unless it is one */
} Shape;

static Shape shape_of(TransformMember which)
{
	const MemberInfo *info = &transform_members[which];
	return (Shape){info->components, info->usual, .on_path = kind_is_point(info->kind),
	               .turns = which == TRANSFORM_ORIENTATION};
}

LottieKeys lottie_keys_start(Reader *file, const cJSON *root)
{
	Pool *pool = file->pool;
	LottieKeys reader = {.pool = pool, .slots.pool = pool, .read_slots.pool = pool};
	const cJSON *slots = json_member(root, "slots");
	for (const cJSON *slot = slots && cJSON_IsObject(slots) ? slots->child : NULL; slot;
	     slot = slot->next) {
		POOL_APPEND(pool, reader.slot_list, reader.slot_count, json_member(slot, "p"));
		*map_slot(&reader.slots, NULL, slot->string) = reader.slot_count;
	}
	for (TransformMember which = 0; which < TRANSFORM_MEMBERS; which++) {
		Shape shape = shape_of(which);
		double value[ARC_AXES] = {shape.missing, shape.missing, shape.missing};
		reader.defaults[which] = keys_still(pool, shape.components, value);
	}
	return reader;
}

/* Tangents that are left out are zeros. */
static bool read_part(const cJSON *list, VertexPart part, const Path *path)
{
	const cJSON *pair = list ? list->child : NULL;
	for (size_t i = 0; pair && i < path->count; i++, pair = pair->next) {
		const cJSON *x = pair->child;
		if (!json_is_number(x) || !json_is_number(x->next))
			return false;
		path->vertices[i].of[part][0] = x->valuedouble;
		path->vertices[i].of[part][1] = x->next->valuedouble;
	}
	return true;
}

/* Adds an outline, and gives its place among the paths. False if it is none. */
static bool read_outline(PathReading *reading, const cJSON *json, double *place)
{
	static const char *const members[VERTEX_PARTS] = {"v", "i", "o"};
	/* A key has its outline in a list of one. */
	if (json && cJSON_IsArray(json))
		json = json->child;
	const cJSON *points = json_member(json, members[VERTEX_POINT]);
	if (!cJSON_IsArray(points))
		return false;
	size_t count = (size_t)cJSON_GetArraySize(points);
	Path path = {POOL_NEW(reading->pool, Vertex, count), count,
	             json_member(json, "c") ? json_flag(json, "c") : reading->is_closed};
	for (VertexPart part = 0; part < VERTEX_PARTS; part++)
		if (!read_part(json_member(json, members[part]), part, &path))
			return false;
	*place = (double)paths_add(reading->pool, &reading->paths, path);
	return true;
}

/* Reads 5 or [5, ...]. Returns how many numbers it stored, or 0 if there is anything else. */
static int read_numbers(const cJSON *json, double *numbers, int most)
{
	int count = 0;
	if (!json)
		return 0;
	bool is_list = cJSON_IsArray(json);
	for (const cJSON *item = is_list ? json->child : json; item && count < most;
	     item = is_list ? item->next : NULL) {
		if (!json_is_number(item))
			return 0;
		numbers[count++] = item->valuedouble;
	}
	return count;
}

static bool read_value(const cJSON *json, const Shape *shape, double *value)
{
	if (shape->path)
		return read_outline(shape->path, json, value);
	if (shape->colour_scale > 0) {
		/* The file's fourth number is unreliable, so alpha is always full. */
		bool ok = read_numbers(json, value + 1, ARC_AXES) == ARC_AXES;
		for (int c = 0; c < MAX_COMPONENTS; c++)
			value[c] = c ? value[c] * shape->colour_scale : FULL_COLOUR;
		return ok;
	}
	value[ARC_AXES - 1] = shape->missing;
	return read_numbers(json, value, shape->components) >= (shape->components > 1 ? 2 : 1);
}

/* One coordinate of a handle, for every axis: a missing axis takes the first's. */
static bool read_handle(const cJSON *key, const char *handle, const char *coordinate, double *axes)
{
	int count = read_numbers(json_member(json_member(key, handle), coordinate), axes, ARC_AXES);
	for (int axis = count; count && axis < ARC_AXES; axis++)
		axes[axis] = axes[0];
	return count > 0;
}

/* lottie-web turns an Orientation at an even speed, whatever the easing of its keys. */
static const char *read_segment(Pool *pool, const cJSON *key, const Shape *shape, Segment *segment)
{
	double x1[ARC_AXES], y1[ARC_AXES], x2[ARC_AXES], y2[ARC_AXES];
	const cJSON *out = json_member(key, "to"), *in = json_member(key, "ti");
	*segment = (Segment){.hold = json_flag(key, "h"), .turns = shape->turns};
	if (segment->hold || !key->next)
		return NULL;
	if (json_member(key, "o") || json_member(key, "i")) {
		if (!read_handle(key, "o", "x", x1) || !read_handle(key, "o", "y", y1) ||
		    !read_handle(key, "i", "x", x2) || !read_handle(key, "i", "y", y2))
			return "has easing (o, i) that is not two points";
		Ease *ease = POOL_NEW(pool, Ease, (size_t)shape->components);
		for (int c = 0; c < shape->components; c++) {
			int own = shape->colour_scale > 0 && c ? c - 1 : c;
			ease[c] = (Ease){.x1 = x1[own], .y1 = y1[own], .x2 = x2[own], .y2 = y2[own]};
		}
		segment->ease = shape->turns ? NULL : ease;
	}
	segment->one_ease = shape->on_path && (out || in);
	if (segment->one_ease && ((out && !read_value(out, shape, segment->out)) ||
	                          (in && !read_value(in, shape, segment->in))))
		return "has a tangent (to, ti) that is not a point";
	return NULL;
}

static const char *value_noun(const Shape *shape)
{
	if (shape->path)
		return "vertices";
	return shape->components > 1 ? "x and y" : "number";
}

/* A key's value is its own s, else the e of the key before, else what that key holds. */
static const char *read_key(Pool *pool, const cJSON *key, const cJSON *before, const Shape *shape,
                            Keys *keys, double *value)
{
	const cJSON *time = json_member(key, "t"), *start = json_member(key, "s");
	if (!json_is_number(time))
		return "has no number for its time (t)";
	double frame = frame_snap(time->valuedouble);
	if (keys->count && frame < keys_frame(keys, keys->count - 1))
		return "comes before the key above it in time";
	if (!start)
		start = json_member(before, "e");
	if (start ? !read_value(start, shape, value) : !json_flag(before, "h"))
		return pool_printf(pool, "has no %s for its value (s)", value_noun(shape));
	keys_push(pool, keys, frame, value);
	return read_segment(pool, key, shape, &keys->segments[keys->count - 1]);
}

static Property read_keys(const LottieKeys *reader, const cJSON *json, const Shape *shape)
{
	Pool *pool = reader->pool;
	const cJSON *list = json_member(json, "k"), *expression = json_member(json, "x");
	Keys *keys = keys_new(pool, shape->components);
	Property property = property_of(keys);
	double value[MAX_COMPONENTS] = {0};
	if (expression && cJSON_IsString(expression) && !expression_is_blank(expression->valuestring))
		keys->expression = pool_printf(pool, "%s", expression->valuestring);
	if (list && cJSON_IsArray(list) && cJSON_IsObject(list->child)) {
		keys->segments = POOL_NEW(pool, Segment, (size_t)cJSON_GetArraySize(list));
		size_t number = 1;
		for (const cJSON *key = list->child, *before = NULL; key && !property.fault;
		     before = key, key = key->next, number++) {
			const char *fault = read_key(pool, key, before, shape, keys, value);
			property.fault = fault ? pool_printf(pool, "key %zu %s", number, fault) : NULL;
		}
	} else if (!read_value(list, shape, value)) {
		bool is_number = !shape->path && shape->components == 1;
		property.fault = pool_printf(pool, "its value (k) is neither %s%s nor keys",
		                             is_number ? "a " : "", value_noun(shape));
	}
	if (keys->count == 0)
		keys_push(pool, keys, 0, value);
	keys->still = keys->count == 1;
	if (shape->path) {
		property.paths = shape->path->paths.items;
		shape->path->paths = (Paths){0}; /* a slot and its property each have their own */
	}
	return property;
}

static Property read_property(LottieKeys *reader, const cJSON *json, const Shape *shape,
                              const char *use);

static const char *const split_axes[ARC_AXES] = {"x", "y", "z"};

/* The oldest exports have a separated Position in the transform itself. */
static const char *const old_axes[ARC_AXES] = {"px", "py", "pz"};

static Property read_split(LottieKeys *reader, const cJSON *json, const char *const *axes)
{
	Shape scalar = {.components = 1};
	Property point = {.lane_count = ARC_AXES};
	for (int axis = 0; axis < ARC_AXES; axis++) {
		const cJSON *member = json_member(json, axes[axis]);
		Property lane = member || (axis < 2 && axes == split_axes)
		                    ? read_property(reader, member, &scalar, "an axis")
		                    : property_of(reader->defaults[TRANSFORM_ROTATION]);
		point.lanes[axis] = lane.lanes[0];
		if (lane.fault && !point.fault)
			point.fault = pool_printf(reader->pool, "in %s, %s", axes[axis], lane.fault);
	}
	return point;
}

/* The oldest exports give a colour from 0 to 255, and all others from 0 to 1. */
static bool has_large_number(const cJSON *json, int depth)
{
	for (const cJSON *item = json ? json->child : NULL; item && depth < 3; item = item->next)
		if ((!item->string || str_among(item->string, "s|e")) &&
		    (json_is_number(item) ? item->valuedouble >= 2 : has_large_number(item, depth + 1)))
			return true;
	return false;
}

static Property read_unslotted(LottieKeys *reader, const cJSON *json, const Shape *shape)
{
	Shape own = *shape;
	if (own.colour_scale > 0 && has_large_number(json_member(json, "k"), 0))
		own.colour_scale = 1;
	return own.on_path && json_flag(json, "s") ? read_split(reader, json, split_axes)
	                                           : read_keys(reader, json, &own);
}

/* Many layers may share a slot, so each is read once for each use. */
static Property read_slot(LottieKeys *reader, const cJSON *slot, const Shape *shape,
                          const char *use)
{
	if (!map_get(&reader->read_slots, slot, use)) {
		Property property = read_unslotted(reader, slot, shape);
		POOL_APPEND(reader->pool, reader->read_list, reader->read_count, property);
		*map_slot(&reader->read_slots, slot, use) = reader->read_count;
	}
	return reader->read_list[map_get(&reader->read_slots, slot, use) - 1];
}

/* A slot is laid over its property: it may replace the value, the expression or both. */
static Property read_property(LottieKeys *reader, const cJSON *json, const Shape *shape,
                              const char *use)
{
	const char *name = cJSON_GetStringValue(json_member(json, "sid"));
	size_t number = name ? map_get(&reader->slots, NULL, name) : 0;
	const cJSON *slot = number ? reader->slot_list[number - 1] : NULL;
	if (!slot)
		return read_unslotted(reader, json, shape);
	Property over = read_slot(reader, slot, shape, use);
	bool has_value = json_member(slot, "k"), has_expression = json_member(slot, "x");
	if (over.lane_count > 1 || (has_value && (has_expression || !json_member(json, "x"))))
		return over;
	Property own = read_unslotted(reader, json, shape), merged = has_value ? over : own;
	if (own.lane_count > 1)
		return merged;
	Keys *keys = keys_copy(reader->pool, merged.lanes[0]);
	keys->expression = (has_expression ? over : own).lanes[0]->expression;
	merged.lanes[0] = keys;
	return merged;
}

static Property read_member(LottieKeys *reader, const cJSON *json, TransformMember which)
{
	Shape shape = shape_of(which);
	return json ? read_property(reader, json, &shape, transform_members[which].name)
	            : property_of(reader->defaults[which]);
}

Property lottie_number(LottieKeys *reader, const cJSON *json, PropertyType type, int components,
                       Kind kind)
{
	static const char *const uses[] = {"a number", "a pair", "a triple", "a colour"};
	Shape shape = {components, .on_path = kind == KIND_POINT || kind == KIND_ANCHOR,
	               .colour_scale = type == PROPERTY_COLOUR ? FULL_COLOUR : 0};
	Property property = read_property(reader, json, &shape, uses[components - 1]);
	property.type = type;
	return property;
}

Property lottie_path(LottieKeys *reader, const cJSON *json, bool is_closed)
{
	PathReading path = {reader->pool, .is_closed = is_closed};
	return json ? read_property(reader, json, &(Shape){.components = 1, .path = &path}, "a path")
	            : property_of(reader->defaults[TRANSFORM_ROTATION]);
}

Property lottie_remap(LottieKeys *reader, const cJSON *json)
{
	return json ? lottie_number(reader, json, PROPERTY_NUMBER, 1, KIND_PLAIN)
	            : property_of(reader->defaults[TRANSFORM_ROTATION]);
}

void lottie_transform(LottieKeys *reader, const cJSON *json, Transform *transform)
{
	static const char *const members[TRANSFORM_MEMBERS] = {"p",  "a",  "s",  "r",  "o",
	                                                       "sk", "sa", "rx", "ry", "or"};
	for (TransformMember which = 0; which < TRANSFORM_MEMBERS; which++) {
		const char *member =
		    which == TRANSFORM_ROTATION && json_member(json, "rz") && transform->is_3d
		        ? "rz"
		        : members[which];
		transform_set(reader->pool, transform, which,
		              read_member(reader, json_member(json, member), which));
	}
	if (!json_member(json, "p") &&
	    (json_member(json, old_axes[0]) || json_member(json, old_axes[1]))) {
		Property position = read_split(reader, json, old_axes);
		position.doubt =
		    "is read from the old members px and py, which a player may ignore; export "
		    "the file again to be sure";
		transform_set(reader->pool, transform, TRANSFORM_POSITION, position);
	}
}
