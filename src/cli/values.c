#include "cli/values.h"

#include "model/limits.h"

#include <string.h>

/* Reads from `least` to `most` numbers with a separator between. Returns how many, or 0. */
static size_t read_numbers(Job *job, const char *text, char separator, size_t least, size_t most,
                           double *numbers)
{
	size_t count;
	char **words = str_split(job->pool, text, separator, &count);
	for (size_t i = 0; i < count; i++)
		if (count < least || count > most || !number_parse_ratio(words[i], &numbers[i]))
			return 0;
	return count;
}

static bool read_integer(const char *text, int low, int high, int *integer)
{
	double number;
	if (!number_parse_ratio(text, &number) || number < low || number > high ||
	    number != floor(number))
		return false;
	*integer = (int)number;
	return true;
}

/* Splits at the last equals sign, since a name may hold one. Returns what follows it, or NULL. */
static const char *split_at_equals(Job *job, const char *text, char **left)
{
	const char *equals = strrchr(text, '=');
	*left = equals ? str_copy(job->pool, text, (size_t)(equals - text)) : NULL;
	return equals ? equals + 1 : NULL;
}

/* SPEC=N:N... */
static bool read_spec_numbers(Job *job, const char *text, Spec *spec, size_t count, double *numbers)
{
	char *left;
	const char *right = split_at_equals(job, text, &left);
	return right && !spec_parse(job->pool, left, spec) &&
	       read_numbers(job, right, ':', count, count, numbers);
}

static const char *read_rate(const char *text, Rate *rate)
{
	double fps;
	return number_parse_ratio(text, &fps) && rate_from_fps(fps, rate)
	           ? NULL
	           : "expected frames a second, above 0 and at most 1000000, such as 60, 29.97 or "
	             "30000/1001";
}

static const char *append_spec(Job *job, const char *value, Spec **specs, size_t *count)
{
	Spec spec;
	const char *fault = spec_parse(job->pool, value, &spec);
	POOL_APPEND(job->pool, *specs, *count, spec);
	return fault;
}

const char *take_select(Job *job, const char *value)
{
	return append_spec(job, value, &job->select.selects, &job->select.select_count);
}

const char *take_keep(Job *job, const char *value)
{
	return append_spec(job, value, &job->read.keeps, &job->read.keep_count);
}

const char *take_comp(Job *job, const char *value)
{
	POOL_APPEND(job->pool, job->read.compositions, job->read.composition_count, value);
	return *value ? NULL : "expected a composition's name; --list shows them";
}

static bool are_all_pairs(char *const *words, size_t count)
{
	while (count && strchr(words[count - 1], '='))
		count--;
	return count == 0;
}

const char *take_columns(Job *job, const char *value)
{
	static const char *const once[] = {"frame", "time|ms", "id", "move"};
	size_t count, uses[COUNT_OF(once)] = {0};
	char **words = str_split(job->pool, value, ',', &count);
	bool are_fixes = are_all_pairs(words, count);
	for (size_t i = 0; i < count; i++) {
		char *name = NULL, *word = words[i];
		if (are_fixes) {
			char *equals = strrchr(word, '=');
			*equals = '\0';
			name = str_trim(word);
			word = equals + 1;
		}
		word = str_trim(word);
		if (!*word || (name && !*name))
			return "a name is empty; write - for a column to skip, and a number for one with no "
			       "name";
		for (size_t role = 0; role < COUNT_OF(once); role++)
			if (str_among(word, once[role]) && uses[role]++)
				return "only one column can be the frame, and likewise the time, the id and the "
				       "move";
		if (are_fixes)
			POOL_APPEND(job->pool, job->read.fixes, job->read.fix_count,
			            (ColumnFix){name, word, false});
	}
	job->read.columns = are_fixes ? job->read.columns : value;
	return NULL;
}

const char *take_decimal_mark(Job *job, const char *value)
{
	job->read.decimal_mark = str_same(value, "comma") ? ',' : '.';
	return str_among(value, "point|comma") ? NULL : "expected point or comma";
}

const char *take_source_fps(Job *job, const char *value)
{
	return read_rate(value, &job->read.source_rate);
}

const char *take_ignore_expressions(Job *job, const char *value)
{
	job->expressions = value ? EXPRESSIONS_RUN_OR_IGNORED : EXPRESSIONS_IGNORED;
	job->read.ignore_expressions = !value;
	return !value || str_same(value, "refused") ? NULL : "expected =refused, or no value at all";
}

const char *take_fps(Job *job, const char *value)
{
	const char *fault = read_rate(value, &job->bake.rate);
	job->read.table_rate = job->bake.rate;
	return fault;
}

const char *take_range(Job *job, const char *value)
{
	char *name;
	size_t count;
	const char *frames = split_at_equals(job, value, &name);
	char **ends = str_split(job->pool, frames ? frames : value, ':', &count);
	FrameRange range = {value, name, NAN, NAN, count == 1 && str_same(ends[0], "keys")};
	bool has_frames = count == 2 && (!*ends[0] || number_parse_ratio(ends[0], &range.first)) &&
	                  (!*ends[1] || number_parse_ratio(ends[1], &range.last));
	if ((!has_frames && !range.by_keys) || (name && !*name))
		return "expected two frames or the word keys, such as 10:40, 10:, jump=10:40 or keys";
	POOL_APPEND(job->pool, job->bake.ranges, job->bake.range_count, range);
	return range.first > range.last ? "it ends before it starts" : NULL;
}

const char *take_ease(Job *job, const char *value)
{
	static const struct {
		const char *name;
		Ease ease;
	} named[] = {{"linear", {.x1 = 0}},
	             {"hold", {.x1 = 0}},
	             {"easy", {1.0 / 3, 0, 2.0 / 3, 1, 0, 0}},
	             {"slow-start", {1.0 / 3, 0, 2.0 / 3, 2.0 / 3, 0, 0}},
	             {"slow-end", {1.0 / 3, 1.0 / 3, 2.0 / 3, 1, 0, 0}}};
	double points[4];
	job->bake.has_ease = true;
	job->bake.hold = str_same(value, "hold");
	for (size_t i = 0; i < COUNT_OF(named); i++) {
		if (str_same(value, named[i].name)) {
			job->bake.ease = named[i].ease;
			return NULL;
		}
	}
	if (!read_numbers(job, value, ',', 4, 4, points))
		return "expected linear, easy, slow-start, slow-end, hold, or four numbers X1,Y1,X2,Y2";
	job->bake.ease = (Ease){points[0], points[1], points[2], points[3], 0, 0};
	return min_of(points[0], points[2]) < 0 || max_of(points[0], points[2]) > 1
	           ? "X1 and X2 must lie from 0 to 1"
	           : NULL;
}

const char *take_hold(Job *job, const char *value)
{
	return append_spec(job, value, &job->bake.holds, &job->bake.hold_count);
}

const char *take_unwrap(Job *job, const char *value)
{
	return append_spec(job, value, &job->bake.unwraps, &job->bake.unwrap_count);
}

const char *take_path(Job *job, const char *value)
{
	job->bake.path = str_same(value, "curved") ? PATH_CURVED : PATH_STRAIGHT;
	return str_among(value, "curved|straight") ? NULL : "expected curved or straight";
}

const char *take_scale(Job *job, const char *value)
{
	size_t count = read_numbers(job, value, ',', 1, ARC_AXES, job->bake.scale);
	for (size_t axis = count; axis < ARC_AXES; axis++)
		job->bake.scale[axis] = job->bake.scale[0];
	job->bake.has_scale = true;
	return count ? NULL : "expected one to three numbers or ratios, such as 2, 1024/720 or 2,0.5";
}

const char *take_rotate(Job *job, const char *value)
{
	job->bake.has_rotate = true;
	return number_parse_ratio(value, &job->bake.rotate) ? NULL
	                                                    : "expected degrees, such as 90 or -22.5";
}

const char *take_offset(Job *job, const char *value)
{
	job->bake.has_offset = true;
	job->bake.offset[ARC_AXES - 1] = 0;
	return read_numbers(job, value, ',', 2, ARC_AXES, job->bake.offset)
	           ? NULL
	           : "expected two or three numbers, such as 0,768";
}

const char *take_map(Job *job, const char *value)
{
	Spec spec;
	double ends[4];
	if (!read_spec_numbers(job, value, &spec, 4, ends))
		return "expected a track and four numbers, such as rotation=0:180:500:2300";
	POOL_APPEND(job->pool, job->bake.mappings, job->bake.mapping_count,
	            (Mapping){spec, {ends[0], ends[1]}, {ends[2], ends[3]}});
	return ends[0] == ends[1]
	           ? "the first two numbers are the range to map from, so they must differ"
	           : NULL;
}

const char *take_loop(Job *job, const char *value)
{
	if (str_same(value, "wrap"))
		job->bake.loop = LOOP_WRAP;
	else if (str_same(value, "close"))
		job->bake.loop = LOOP_CLOSE;
	else if (str_same(value, "cycle"))
		job->bake.loop = LOOP_CYCLE;
	else
		return "expected wrap, close or cycle";
	return NULL;
}

const char *take_seam(Job *job, const char *value)
{
	int frames;
	if (!read_integer(value, 1, LIMIT_VALUES, &frames))
		return "expected a whole number of frames, 1 or more";
	job->bake.seam = (size_t)frames;
	return NULL;
}

const char *take_set(Job *job, const char *value)
{
	static const char expected[] =
	    "expected a frame, a channel and a value, such as 12:position_y=7 or swoop:0:rotation+=4";
	Setting setting = {.text = value};
	char *left;
	const char *right = split_at_equals(job, value, &left);
	char *channel = right ? strrchr(left, ':') : NULL;
	if (!channel || !number_parse_ratio(right, &setting.value))
		return expected;
	*channel++ = '\0';
	setting.channel = channel;
	setting.nudges = str_ends(channel, "+");
	channel[strlen(channel) - setting.nudges] = '\0';
	char *frame_text = strrchr(left, ':');
	if (frame_text) {
		*frame_text++ = '\0';
		setting.move = left;
	}
	int frame;
	if (!*channel || !read_integer(frame_text ? frame_text : left, 0, INT32_MAX, &frame))
		return expected;
	setting.frame = (size_t)frame;
	POOL_APPEND(job->pool, job->bake.settings, job->bake.setting_count, setting);
	return NULL;
}

const char *take_encode(Job *job, const char *value)
{
	for (job->pack.encoding = 0; job->pack.encoding < ENCODINGS; job->pack.encoding++)
		if (str_same(value, encoding_names[job->pack.encoding]))
			return NULL;
	return "expected delta, absolute or curve";
}

const char *take_type(Job *job, const char *value)
{
	Buffer expected = {.pool = job->pool};
	job->pack.auto_type = str_same(value, "auto");
	for (job->pack.type = 0; job->pack.type < TYPES; job->pack.type++) {
		if (job->pack.auto_type || str_same(value, number_types[job->pack.type].name))
			return NULL;
		buffer_printf(&expected, "%s%s", job->pack.type ? ", " : "expected ",
		              number_types[job->pack.type].name);
	}
	buffer_puts(&expected, " or auto");
	return buffer_text(&expected);
}

const char *take_decimals(Job *job, const char *value)
{
	return read_integer(value, 1, NUMBER_MAX_DECIMALS, &job->pack.decimals)
	           ? NULL
	           : "expected 1 to 9; for whole numbers use --type auto";
}

const char *take_frac_bits(Job *job, const char *value)
{
	return read_integer(value, 0, MAX_FRAC_BITS, &job->pack.frac_bits) ? NULL : "expected 0 to 24";
}

const char *take_tolerance(Job *job, const char *value)
{
	job->pack.has_tolerance = true;
	return number_parse_ratio(value, &job->pack.tolerance) && job->pack.tolerance > 0
	           ? NULL
	           : "expected a number above 0";
}

const char *take_limit(Job *job, const char *value)
{
	Spec spec;
	double ends[2];
	if (!read_spec_numbers(job, value, &spec, 2, ends))
		return "expected a track and two numbers, such as rotation=0:180";
	POOL_APPEND(job->pool, job->pack.limits, job->pack.limit_count,
	            (Bound){spec, ends[0], ends[1]});
	return ends[0] > ends[1] ? "the lower limit goes first" : NULL;
}

const char *take_max_speed(Job *job, const char *value)
{
	Bound speed = {0};
	if (!read_spec_numbers(job, value, &speed.spec, 1, &speed.high) || speed.high < 0)
		return "expected a track and the most that it may change in a second, such as rotation=300";
	POOL_APPEND(job->pool, job->pack.speeds, job->pack.speed_count, speed);
	return NULL;
}

const char *take_output(Job *job, const char *value)
{
	POOL_APPEND(job->pool, job->write.outputs, job->write.output_count, value);
	return *value ? NULL : "expected a file name";
}

const char *take_format(Job *job, const char *value)
{
	job->write.format = value;
	return write_is_format(value) ? NULL : "expected c, json, csv, ae or svg";
}

static const char *name_fault(Job *job, const char *name)
{
	const char *fault = write_name_fault(name);
	return fault ? pool_printf(job->pool, "that %s; choose another", fault) : NULL;
}

const char *take_name(Job *job, const char *value)
{
	job->write.name = value;
	return name_fault(job, value);
}

const char *take_size_define(Job *job, const char *value)
{
	job->write.size_define = value;
	return name_fault(job, value);
}

const char *take_images(Job *job, const char *value)
{
	job->write.images = value;
	return *value ? NULL : "expected a folder";
}

const char *take_emit_runtime(Job *job, const char *value)
{
	job->runtime_folder = value;
	return *value ? NULL : "expected a folder";
}
