/* The functions of After Effects that need no scene, and Bodymovin's names for the operators. */
#include "script/builtin.h"

#include "base/arith.h"
#include "base/str.h"
#include "script/maths.h"

#include <string.h>

enum { X, Y, Z };
enum { RED, GREEN, BLUE };
enum { HUE, SATURATION, LIGHTNESS };
enum { LINEAR, EASE, EASE_IN, EASE_OUT };

/* A number or an array, with zeros after its components. */
typedef struct {
	double at[SCRIPT_MAX_COMPONENTS];
	size_t count;
	bool is_array;
} Vector;

/* A NaN passes through, as it does through arithmetic: the script may never use it. */
static Vector vector_argument(const ScriptCall *call, size_t index)
{
	ScriptRun *run = call->run;
	ScriptValue value = to_primitive(run, argument(call, index));
	Vector vector = {.count = 1, .is_array = value.kind == SCRIPT_ARRAY};
	if (!vector.is_array) {
		vector.at[0] = value.kind == SCRIPT_NUMBER ? value.number : script_to_number(run, value);
		return vector;
	}
	vector.count = value.array->count;
	if (vector.count > SCRIPT_MAX_COMPONENTS)
		script_refuse(run, "keybake's %s takes at most %d components", call->callee.builtin->name,
		              SCRIPT_MAX_COMPONENTS);
	for (size_t i = 0; i < vector.count; i++)
		vector.at[i] = to_number(run, value.array->items[i]);
	return vector;
}

static double scalar_argument(const ScriptCall *call, size_t index)
{
	Vector vector = vector_argument(call, index);
	if (vector.count != 1)
		run_error(call->run, "Error", "%s is given an array where it needs a number",
		          call->callee.builtin->name);
	return vector.at[0];
}

static ScriptValue vector_value(const ScriptCall *call, const Vector *vector)
{
	return vector->is_array ? script_vector(call->run, vector->at, vector->count)
	                        : script_number(vector->at[0]);
}

static void widen(Vector *vector, const Vector *other)
{
	vector->is_array = vector->is_array || other->is_array;
	if (other->count > vector->count)
		vector->count = other->count;
}

/* Arithmetic */

static ScriptValue call_operator(const ScriptCall *call)
{
	return apply_operator(call->run, (Operator)variant_of(call), argument(call, 0),
	                      argument(call, 1));
}

static ScriptValue call_negate(const ScriptCall *call)
{
	return apply_to_values(call->run, OP_MULTIPLY, argument(call, 0), script_number(-1));
}

static ScriptValue call_to_radians(const ScriptCall *call)
{
	return script_number(scalar_argument(call, 0) * MATHS_PI / 180);
}

static ScriptValue call_to_degrees(const ScriptCall *call)
{
	return script_number(scalar_argument(call, 0) * 180 / MATHS_PI);
}

/* Interpolation */

static double eased(int curve, double u)
{
	switch (curve) {
	case EASE:
		return u * u * (3 - 2 * u);
	case EASE_IN:
		return u * u * (2 - u);
	case EASE_OUT:
		return u * (1 + u - u * u);
	default:
		return u;
	}
}

/* How far `time` is from one end to the other. A falling range is turned round, as lottie-web's
 * linear does. */
static double share_of(ScriptRun *run, double time, double first, double last)
{
	if (isnan(time) || isnan(first) || isnan(last))
		return NAN;
	if (first == last)
		return decide(run, time > first);
	if (last < first)
		script_doubt(run, SCRIPT_DOUBT_FALLING_RANGE);
	double low = min_of(first, last), high = max_of(first, last);
	if (time <= low)
		return 0;
	return time >= high ? 1 : (time - low) / (high - low);
}

/* linear(t, from, to) or linear(t, first, last, from, to). */
static ScriptValue call_interpolate(const ScriptCall *call)
{
	bool has_range = call->count > 3;
	double time = scalar_argument(call, 0), first = has_range ? scalar_argument(call, 1) : 0;
	double last = has_range ? scalar_argument(call, 2) : 1;
	double share = eased(variant_of(call), share_of(call->run, time, first, last));
	Vector from = vector_argument(call, has_range ? 3 : 1);
	Vector to = vector_argument(call, has_range ? 4 : 2);
	if (from.is_array != to.is_array)
		script_doubt(call->run, SCRIPT_DOUBT_ARRAY_PLUS_NUMBER);
	widen(&from, &to);
	for (size_t i = 0; i < from.count && share != 0; i++)
		from.at[i] = share == 1 ? to.at[i] : from.at[i] + (to.at[i] - from.at[i]) * share;
	return vector_value(call, &from);
}

/* The limits may come in either order. */
static ScriptValue call_clamp(const ScriptCall *call)
{
	Vector value = vector_argument(call, 0), one = vector_argument(call, 1);
	Vector other = vector_argument(call, 2);
	if (value.count > 1 && !(one.is_array && other.is_array))
		script_doubt(call->run, SCRIPT_DOUBT_ARRAY_PLUS_NUMBER);
	widen(&value, &one);
	widen(&value, &other);
	for (size_t i = 0; i < value.count; i++) {
		double low = min_of(one.at[i], other.at[i]), high = max_of(one.at[i], other.at[i]);
		if (isnan(value.at[i]) || isnan(one.at[i]) || isnan(other.at[i]))
			value.at[i] = NAN;
		else
			value.at[i] = min_of(max_of(value.at[i], low), high);
	}
	return vector_value(call, &value);
}

/* Vectors */

static double dot(const Vector *a, const Vector *b)
{
	double sum = 0;
	for (size_t i = 0; i < SCRIPT_MAX_COMPONENTS; i++)
		sum += a->at[i] * b->at[i];
	return sum;
}

static double length_of(const Vector *vector)
{
	return sqrt(dot(vector, vector));
}

/* From the first argument to the second. */
static Vector difference(const ScriptCall *call)
{
	Vector from = vector_argument(call, 0), to = vector_argument(call, 1);
	for (size_t i = 0; i < SCRIPT_MAX_COMPONENTS; i++)
		to.at[i] -= from.at[i];
	return to;
}

static ScriptValue call_length(const ScriptCall *call)
{
	Vector vector = has_argument(call, 1) ? difference(call) : vector_argument(call, 0);
	return script_number(length_of(&vector));
}

static ScriptValue call_normalize(const ScriptCall *call)
{
	Vector vector = vector_argument(call, 0);
	double length = length_of(&vector);
	for (size_t i = 0; i < vector.count; i++) {
		vector.at[i] /= length;
		/* It turns right round where the vector passes through 0. */
		decide(call->run, vector.at[i] < 0);
	}
	return vector_value(call, &vector);
}

static ScriptValue call_dot(const ScriptCall *call)
{
	Vector a = vector_argument(call, 0), b = vector_argument(call, 1);
	return script_number(dot(&a, &b));
}

static ScriptValue call_cross(const ScriptCall *call)
{
	Vector a = vector_argument(call, 0), b = vector_argument(call, 1);
	double cross[] = {a.at[Y] * b.at[Z] - a.at[Z] * b.at[Y], a.at[Z] * b.at[X] - a.at[X] * b.at[Z],
	                  a.at[X] * b.at[Y] - a.at[Y] * b.at[X]};
	return script_vector(call->run, cross, COUNT_OF(cross));
}

static ScriptValue call_look_at(const ScriptCall *call)
{
	Vector way = difference(call);
	double x = maths_atan2(0 - way.at[Y], way.at[Z]), y = maths_asin(way.at[X] / length_of(&way));
	double angles[] = {x, y, maths_atan2(0 - maths_sin(x) * maths_sin(y), maths_cos(x))};
	for (size_t i = 0; i < COUNT_OF(angles); i++) {
		decide(call->run, angles[i] < 0);
		angles[i] = angles[i] * 180 / MATHS_PI;
	}
	return script_vector(call->run, angles, COUNT_OF(angles));
}

/* Colours, with each part from 0 to 1 */

static Vector colour_argument(const ScriptCall *call)
{
	Vector colour = vector_argument(call, 0);
	if (colour.count != 4)
		run_error(call->run, "Error", "%s needs an array of 4 numbers", call->callee.builtin->name);
	return colour;
}

static ScriptValue call_rgb_to_hsl(const ScriptCall *call)
{
	Vector colour = colour_argument(call);
	double red = colour.at[RED], green = colour.at[GREEN], blue = colour.at[BLUE];
	double most = max_of(red, max_of(green, blue)), least = min_of(red, min_of(green, blue));
	double range = most - least, sixths = 0;
	if (range > 0 && most == red)
		sixths = (green - blue) / range + (decide(call->run, green < blue) ? 6 : 0);
	else if (range > 0)
		sixths = most == green ? (blue - red) / range + 2 : (red - green) / range + 4;
	colour.at[HUE] = sixths / 6;
	colour.at[SATURATION] = range > 0 ? range / (1 - fabs(most + least - 1)) : 0;
	colour.at[LIGHTNESS] = (most + least) / 2;
	return vector_value(call, &colour);
}

static ScriptValue call_hsl_to_rgb(const ScriptCall *call)
{
	static const double twelfths_from_red[] = {[RED] = 0, [GREEN] = 8, [BLUE] = 4};
	Vector colour = colour_argument(call);
	double hue = colour.at[HUE] - floor(colour.at[HUE]), lightness = colour.at[LIGHTNESS];
	double reach = colour.at[SATURATION] * min_of(lightness, 1 - lightness);
	for (size_t i = RED; i <= BLUE; i++) {
		double place = fmod(twelfths_from_red[i] + 12 * hue, 12);
		colour.at[i] = lightness - reach * max_of(-1, min_of(1, min_of(place - 3, 9 - place)));
	}
	return vector_value(call, &colour);
}

/* "#F80", "FF8800" or "0xFF880080". */
static ScriptValue call_hex_to_rgb(const ScriptCall *call)
{
	const char *text = script_to_text(call->run, argument(call, 0)), *after = str_after(text, "0x");
	const char *digits = after ? after : text + (*text == '#');
	size_t count = strspn(digits, "0123456789abcdefABCDEF"), width = count < 6 ? 1 : 2;
	if (digits[count] || (count != 3 && count != 4 && count != 6 && count < 8))
		run_error(call->run, "Error", "hexToRgb cannot read \"" QUOTED "\" as a colour", text);
	double colour[] = {0, 0, 0, 1};
	for (size_t i = 0; i < COUNT_OF(colour) && i * width < count; i++) {
		char pair[] = {digits[i * width], digits[i * width + width - 1], '\0'};
		scan_digits(pair, 16, &colour[i]);
		colour[i] /= 255;
	}
	return script_vector(call->run, colour, COUNT_OF(colour));
}

const ScriptBuiltin motion_builtins[] = {
    {OF_LAYER, "add", call_operator, .variant = OP_ADD},
    {OF_LAYER, "sub", call_operator, .variant = OP_SUBTRACT},
    {OF_LAYER, "mul", call_operator, .variant = OP_MULTIPLY},
    {OF_LAYER, "div", call_operator, .variant = OP_DIVIDE},
    {OF_LAYER, "degreesToRadians", .call = call_to_radians},
    {OF_LAYER, "radiansToDegrees", .call = call_to_degrees},
    {OF_LAYER, "linear", call_interpolate, .variant = LINEAR},
    {OF_LAYER, "ease", call_interpolate, .variant = EASE},
    {OF_LAYER, "easeIn", call_interpolate, .variant = EASE_IN},
    {OF_LAYER, "easeOut", call_interpolate, .variant = EASE_OUT},
    {OF_LAYER, "clamp", .call = call_clamp},
    {OF_LAYER, "length", .call = call_length},
    {OF_LAYER, "normalize", .call = call_normalize},
    {OF_LAYER, "dot", .call = call_dot},
    {OF_LAYER, "cross", .call = call_cross},
    {OF_LAYER, "lookAt", .call = call_look_at},
    {OF_LAYER, "rgbToHsl", .call = call_rgb_to_hsl},
    {OF_LAYER, "hslToRgb", .call = call_hsl_to_rgb},
    {OF_LAYER, "hexToRgb", .call = call_hex_to_rgb},

    {OF_GLOBAL, "sum", call_operator, .variant = OP_ADD},
    {OF_GLOBAL, "mod", call_operator, .variant = OP_REMAINDER},
    {OF_GLOBAL, "$bm_sum", call_operator, .variant = OP_ADD},
    {OF_GLOBAL, "$bm_add", call_operator, .variant = OP_ADD},
    {OF_GLOBAL, "$bm_sub", call_operator, .variant = OP_SUBTRACT},
    {OF_GLOBAL, "$bm_mul", call_operator, .variant = OP_MULTIPLY},
    {OF_GLOBAL, "$bm_div", call_operator, .variant = OP_DIVIDE},
    {OF_GLOBAL, "$bm_mod", call_operator, .variant = OP_REMAINDER},
    {OF_GLOBAL, "$bm_neg", .call = call_negate},
    {0},
};
