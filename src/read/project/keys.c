#include "read/project/keys.h"

/* Where things are in a tdb4 chunk, which describes the property. */
enum {
	INFO_COMPONENTS = 2,
	INFO_SPATIAL = 5,
	INFO_TICKS = 12,
	INFO_WEIGHTS = 24,
	INFO_ELSEWHERE = 57,
	INFO_COLOUR = 59,
	INFO_EXPRESSION_OFF = 119
};

/* And in a key's record. A plain key has a run of numbers, one a component, for its value and then
 * for each speed and influence. The other kinds have one of each, then the value and tangents. */
enum {
	KEY_SIDES = 4,
	KEY_FLAGS = 7,
	KEY_PLAIN_VALUE = 8,
	KEY_PATH_FLAGS = 11,
	KEY_SHARED_EASE = 24,
	KEY_VALUE = 56
};
enum { AUTO_IN_TIME_BIT = 4, ROVING_BIT = 5, AUTO_IN_SPACE_BIT = 1, NUMBER_BYTES = 8 };
enum { SIDE_LINEAR = 1, SIDE_BEZIER, SIDE_HOLD };

typedef enum { INCOMING, OUTGOING } Side;

#define LINEAR_INFLUENCE (1.0 / 6)

/* Far less than a tick, and far more than the rounding of a sum. */
#define NOISE_FRAMES 1e-6

typedef struct {
	Pool *pool;
	const Scaling *scaling;
	enum { PLAIN, SPATIAL, COLOUR, ORIENTATION, PATH } kind;
	size_t stored;      /* components in the file */
	double speed_scale; /* of a speed that all components share */
	KeyRecords records;
	Keys *keys;
	double *lengths; /* of each segment of a path; NaN until it is needed */
	Property property;
} Reading;

double clock_frame(const LayerClock *clock, double seconds)
{
	double frame = (clock->start + clock->stretch * seconds) * clock->fps;
	return fabs(frame - rint(frame)) < NOISE_FRAMES ? rint(frame) + 0.0 : frame;
}

bool project_records(Chunk property, KeyRecords *records)
{
	Chunk list = chunk_find(property, "list"), header = chunk_find(list, "lhd3");
	*records = (KeyRecords){chunk_find(list, "ldat"), chunk_unsigned(header, 8, 4),
	                        chunk_unsigned(header, 16, 4),
	                        chunk_unsigned(chunk_find(property, "tdb4"), INFO_TICKS, 4)};
	if (!records->count)
		return !records->all.size;
	return records->bytes >= KEY_PLAIN_VALUE && records->ticks_per_second > 0 &&
	       (uint64_t)records->count * records->bytes == records->all.size;
}

static Chunk record_of(const KeyRecords *records, size_t i)
{
	return (Chunk){.data = records->all.data + i * records->bytes, .size = records->bytes};
}

double record_seconds(const KeyRecords *records, size_t i)
{
	return chunk_signed(record_of(records, i), 0) / records->ticks_per_second;
}

static double number_at(Reading *reading, Chunk chunk, size_t at, size_t index)
{
	double number = chunk_double(chunk, at + index * NUMBER_BYTES);
	if (isfinite(number) && at + (index + 1) * NUMBER_BYTES <= chunk.size)
		return number;
	reading->property.fault = "one of its numbers is missing, or is not finite";
	return 0;
}

static bool is_stored(const Reading *reading, int c)
{
	return (size_t)c < reading->stored && reading->scaling->factor[c] != 0;
}

static void push_value(Reading *reading, double frame, Chunk chunk, size_t at)
{
	const Scaling *scaling = reading->scaling;
	double value[MAX_COMPONENTS] = {0};
	for (int c = 0; c < scaling->components; c++)
		value[c] = is_stored(reading, c) && reading->kind != PATH
		               ? number_at(reading, chunk, at, (size_t)c) * scaling->factor[c]
		               : scaling->usual[c];
	keys_push(reading->pool, reading->keys, frame, value);
}

static unsigned side_type(const Reading *reading, size_t i, Side side)
{
	return chunk_unsigned(record_of(&reading->records, i), KEY_SIDES + side, 1);
}

static bool is_known_side(const Reading *reading, size_t i, Side side)
{
	unsigned type = side_type(reading, i, side);
	return type >= SIDE_LINEAR && type <= SIDE_HOLD;
}

static bool key_has(const Reading *reading, size_t i, size_t at, int bit)
{
	return chunk_bit(record_of(&reading->records, i), at, bit);
}

static double seconds_between(const Reading *reading, size_t first, size_t last)
{
	return record_seconds(&reading->records, last) - record_seconds(&reading->records, first);
}

static double change(const Reading *reading, size_t first, size_t last, int c)
{
	return series_at(&reading->keys->values[c], last) - series_at(&reading->keys->values[c], first);
}

static double distance(const Reading *reading, size_t first, size_t last)
{
	double sum = 0;
	for (int c = 0; c < reading->keys->components; c++)
		sum += change(reading, first, last, c) * change(reading, first, last, c);
	return sqrt(sum);
}

/* What the timing curve has to cover between two keys: a signed change, a length or a time. */
static double amount(const Reading *reading, size_t first, size_t last, int c)
{
	if (reading->kind == PLAIN)
		return change(reading, first, last, c);
	if (reading->kind == ORIENTATION || reading->kind == PATH)
		return seconds_between(reading, first, last);
	double sum = 0;
	for (size_t i = first; i < last; i++) {
		if (reading->kind == SPATIAL && isnan(reading->lengths[i]))
			reading->lengths[i] = keys_path_length(reading->keys, i);
		sum += reading->kind == SPATIAL ? reading->lengths[i] : distance(reading, i, i + 1);
	}
	return sum;
}

/* An end key stands in for the neighbour that it lacks. */
static size_t neighbour(const Reading *reading, size_t i, Side side)
{
	return side == INCOMING ? i - (i > 0) : i + (i + 1 < reading->keys->count);
}

static void read_tangent(Reading *reading, size_t i, Side side, double *tangent)
{
	for (int c = 0; c < reading->keys->components && is_stored(reading, c); c++)
		tangent[c] = number_at(reading, record_of(&reading->records, i), KEY_VALUE,
		                       (1 + side) * reading->stored + (size_t)c) *
		             reading->scaling->factor[c];
}

/* Auto Bezier is computed, since the stored tangents can be stale. */
static void read_tangents(Reading *reading, size_t i, Segment *segment)
{
	if (key_has(reading, i, KEY_PATH_FLAGS, AUTO_IN_SPACE_BIT))
		keys_auto_out(reading->keys, i, segment);
	else
		read_tangent(reading, i, OUTGOING, segment->out);
	if (key_has(reading, i + 1, KEY_PATH_FLAGS, AUTO_IN_SPACE_BIT))
		keys_auto_in(reading->keys, i, segment);
	else
		read_tangent(reading, i + 1, INCOMING, segment->in);
}

typedef struct {
	double speed, influence;
} Handle;

/* A linear side, and one that is Auto Bezier in time, may hold stale numbers or zeros. */
static Handle read_handle(Reading *reading, size_t i, Side side, int c, double even_speed)
{
	size_t before = neighbour(reading, i, INCOMING), after = neighbour(reading, i, OUTGOING);
	if (side_type(reading, i, side) != SIDE_BEZIER)
		return (Handle){even_speed, LINEAR_INFLUENCE};
	if (key_has(reading, i, KEY_FLAGS, AUTO_IN_TIME_BIT))
		return (Handle){amount(reading, before, after, c) / seconds_between(reading, before, after),
		                LINEAR_INFLUENCE};
	Chunk record = record_of(&reading->records, i);
	bool is_plain = reading->kind == PLAIN;
	size_t run = is_plain ? reading->stored : 1,
	       at = is_plain ? KEY_PLAIN_VALUE + (run + (size_t)c) * NUMBER_BYTES : KEY_SHARED_EASE;
	Handle handle = {number_at(reading, record, at, 2 * run * side) *
	                     (is_plain ? reading->scaling->factor[c] : reading->speed_scale),
	                 number_at(reading, record, at, 2 * run * side + run)};
	if (handle.influence < 0)
		reading->property.fault = "a key's influence is below 0";
	return handle;
}

static Ease read_ease(Reading *reading, size_t first, size_t last, int c)
{
	double seconds = seconds_between(reading, first, last), way = amount(reading, first, last, c);
	Handle ends[] = {read_handle(reading, first, OUTGOING, c, way / seconds),
	                 read_handle(reading, last, INCOMING, c, way / seconds)};
	double rises[2];
	for (int i = 0; i < 2; i++) {
		/* After Effects 16 can save 133%. Such a timing curve may run back in time. */
		if (ends[i].influence > 1.001 && (way != 0 || ends[0].speed != 0 || ends[1].speed != 0))
			reading->property.difference =
			    "has a key with an influence over 100%, and how that plays is not known, so 100% "
			    "stands in; set it again with Animation > Keyframe Velocity";
		ends[i].influence = min_of(ends[i].influence, 1);
		rises[i] = ends[i].speed * ends[i].influence * seconds;
		/* A point never passes the end of its path: the influence gives way, not the speed. */
		if (reading->kind == SPATIAL && rises[i] > way) {
			ends[i].influence *= way / rises[i];
			rises[i] = way;
		}
	}
	Ease ease = {.x1 = ends[0].influence, .x2 = 1 - ends[1].influence, .y2 = 1};
	if (reading->kind == PLAIN) {
		ease.bulge1 = rises[0];
		ease.bulge2 = -rises[1];
	} else if (way > 0) {
		ease.y1 = rises[0] / way;
		ease.y2 = 1 - rises[1] / way;
	}
	return ease;
}

static void read_shape(Reading *reading, size_t i)
{
	Segment *segment = &reading->keys->segments[i];
	bool holds_out = side_type(reading, i, OUTGOING) == SIDE_HOLD;
	*segment = (Segment){.hold = holds_out || side_type(reading, i + 1, INCOMING) == SIDE_HOLD,
	                     .one_ease = reading->kind != PLAIN,
	                     .turns = reading->kind == ORIENTATION};
	/* A key that holds only on its way in: a plain number has arrived at once. */
	segment->leaps = segment->hold && !holds_out && reading->kind == PLAIN;
	if (reading->kind == SPATIAL) {
		read_tangents(reading, i, segment);
		reading->lengths[i] = NAN;
	}
}

/* Eases from key `first` to the next one that does not rove, and returns that. */
static size_t read_timing(Reading *reading, size_t first)
{
	Keys *keys = reading->keys;
	Segment *segment = &keys->segments[first];
	size_t last = first + 1;
	if (segment->hold)
		return last;
	while (reading->kind == SPATIAL && last + 1 < keys->count &&
	       key_has(reading, last, KEY_FLAGS, ROVING_BIT) && !keys->segments[last].hold)
		last++;
	if (last > first + 1)
		keys_join_path(reading->pool, keys, first, last);
	if (side_type(reading, first, OUTGOING) == SIDE_LINEAR &&
	    side_type(reading, last, INCOMING) == SIDE_LINEAR)
		return last;
	int count = segment->one_ease ? 1 : keys->components;
	Ease *ease = POOL_NEW(reading->pool, Ease, (size_t)count);
	for (int c = 0; c < count && is_stored(reading, c); c++)
		ease[c] = read_ease(reading, first, last, c);
	segment->ease = ease;
	return last;
}

/* An Orientation keeps its values apart from its keys, one chunk for each. */
static void read_keys(Reading *reading, const LayerClock *clock, Chunk orientations)
{
	const KeyRecords *records = &reading->records;
	for (size_t i = 0; i < records->count && !reading->property.fault; i++) {
		double frame = clock_frame(clock, record_seconds(records, i));
		Chunk value = record_of(records, i);
		size_t at = reading->kind == PLAIN ? KEY_PLAIN_VALUE : KEY_VALUE;
		if (i > 0 && seconds_between(reading, i - 1, i) <= 0)
			reading->property.fault = "its keys are out of order";
		if (!is_known_side(reading, i, INCOMING) || !is_known_side(reading, i, OUTGOING))
			reading->property.fault = "a key is neither linear, Bezier nor hold";
		if (reading->kind == ORIENTATION) {
			value = (Chunk){0};
			at = 0;
			chunk_next(&orientations, &value);
		}
		push_value(reading, property_time(&reading->property, frame), value, at);
	}
	reading->keys->segments = POOL_NEW(reading->pool, Segment, reading->keys->count);
	reading->lengths = pool_resize(reading->pool, NULL, records->count, sizeof(double));
	for (size_t i = 0; i + 1 < records->count && !reading->property.fault; i++)
		read_shape(reading, i);
	for (size_t i = 0; i + 1 < records->count && !reading->property.fault;)
		i = read_timing(reading, i);
	pool_drop(reading->pool, reading->lengths);
}

/* The file measures a path, and gives its speeds, with a weight on each stored axis. */
static void read_weights(Reading *reading, Chunk info)
{
	const double *factor = reading->scaling->factor;
	double x = number_at(reading, info, INFO_WEIGHTS, 0) / factor[0],
	       y = number_at(reading, info, INFO_WEIGHTS, 1) / factor[1];
	if (!(x > 0 && y > 0 && isfinite(x / y))) {
		reading->property.fault = "the weights of its axes are not above 0";
		return;
	}
	reading->speed_scale = 1 / y;
	reading->keys->aspect = fabs(x / y - 1) > 1e-6 ? x / y : 0;
}

const char *project_expression(Pool *pool, Chunk property)
{
	Chunk stored = chunk_find(property, "expr");
	if (!stored.name)
		stored = chunk_find(property, "Utf8");
	if (!stored.size || chunk_bit(chunk_find(property, "tdb4"), INFO_EXPRESSION_OFF, 0))
		return NULL;
	const char *text = chunk_text(pool, stored, 0);
	return expression_is_blank(text) ? NULL : text;
}

static void read_stored(Reading *reading, const LayerClock *clock, Chunk value)
{
	Chunk list = chunk_is(value, "otst") ? chunk_find(value, "tdbs") : value,
	      orientations = chunk_find(value, "otky");
	Chunk info = chunk_find(list, "tdb4");
	int components = reading->scaling->components;
	reading->keys->expression = project_expression(reading->pool, list);
	reading->stored = chunk_unsigned(info, INFO_COMPONENTS, 2);
	if (orientations.is_list) {
		reading->kind = ORIENTATION;
		reading->stored = ARC_AXES;
	} else if (reading->scaling->type == PROPERTY_PATH) {
		reading->kind = PATH;
	} else if (chunk_bit(info, INFO_COLOUR, 0)) {
		reading->kind = COLOUR;
	} else {
		reading->kind = chunk_bit(info, INFO_SPATIAL, 3) && components > 1 ? SPATIAL : PLAIN;
	}
	if (!info.name || reading->stored < (components > 1 ? 2U : 1U) ||
	    reading->stored > MAX_COMPONENTS || (reading->kind == SPATIAL && components > ARC_AXES) ||
	    !project_records(list, &reading->records)) {
		reading->property.fault = "its keys do not match their description";
		return;
	}
	if (reading->kind == SPATIAL && reading->records.count > 1)
		read_weights(reading, info);
	if (reading->records.count)
		read_keys(reading, clock, orientations);
	else
		push_value(reading, 0,
		           reading->kind == ORIENTATION ? chunk_find(orientations, "otda")
		                                        : chunk_find(list, "cdat"),
		           0);
}

Property project_property(const LayerClock *clock, Chunk value, const Scaling *scaling)
{
	Keys *keys = keys_new(clock->pool, scaling->components);
	Reading reading = {.pool = clock->pool,
	                   .scaling = scaling,
	                   .speed_scale = 1,
	                   .keys = keys,
	                   .property = property_of(keys)};
	reading.property.type = scaling->type;
	reading.property.backwards = clock->stretch < 0;
	reading.property.range_stops_ease = true;
	if (value.name)
		read_stored(&reading, clock, value);
	keys->is_flat = scaling->is_flat;
	if (!value.name || reading.property.fault)
		reading.property.lanes[0] = keys_still(clock->pool, scaling->components, scaling->usual);
	keys->still = keys->count == 1;
	return reading.property;
}

Scaling project_scaling(Chunk value)
{
	Chunk info = chunk_find(value, "tdb4");
	uint32_t count = chunk_unsigned(info, INFO_COMPONENTS, 2);
	if (chunk_bit(info, INFO_ELSEWHERE, 0) || count > MAX_COMPONENTS)
		return (Scaling){0};
	Scaling scaling = {.components = (int)count, {1, 1, 1, 1}};
	if (chunk_bit(info, INFO_COLOUR, 0) && count == MAX_COMPONENTS)
		scaling.type = PROPERTY_COLOUR;
	else if (chunk_bit(info, INFO_SPATIAL, 3) && count > 1 && count <= ARC_AXES)
		scaling.type = PROPERTY_POINT;
	return scaling;
}
