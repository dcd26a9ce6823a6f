#include "read/csv/kinds.h"

#include "base/slug.h"

#define POSITION_WORDS "position|pos|translate|translation|location|loc"

Kind kind_outright(Pool *pool, const char *name, const Unit *unit, bool has_letters)
{
	const char *slug = str_slug(pool, name), *word = name_last_word(name);
	UnitKind measure = unit ? unit->kind : UNIT_OTHER;
	bool is_rotation = str_among(word, "rotation|rot") || str_among(slug, "angle|degrees");
	if (is_rotation || measure == UNIT_DEGREES ||
	    str_among(word, "angle|angles|orientation|euler")) {
		bool out_of_plane = has_letters || str_after(slug, "x_") || str_after(slug, "y_");
		return is_rotation && !out_of_plane ? KIND_ROTATION : KIND_ANGLE;
	}
	if (!has_letters)
		return KIND_PLAIN;
	if (str_same(word, "scale") || measure == UNIT_PERCENT)
		return KIND_SCALE;
	return str_same(word, "anchor") || str_ends(slug, "anchor_point") ? KIND_ANCHOR : KIND_POINT;
}

bool kind_says_position(Pool *pool, const char *name)
{
	return name_has_word(pool, name, POSITION_WORDS);
}

bool kind_says_place(Pool *pool, const char *name)
{
	return kind_says_position(pool, name) ||
	       name_has_word(pool, name,
	                     "point|pivot|center|centre|origin|target|tip|corner|marker|landmark|joint|"
	                     "camera|cursor|mouse|"
	                     "left|right|top|bottom|start|end|head|hand|foot|eye|nose|hip|knee|elbow|"
	                     "wrist|shoulder");
}

Kind kind_of_pair(Pool *pool, const char *name, const Unit *unit, Kind outright)
{
	static const struct {
		const char *words;
		Kind kind;
	} rules[] = {
	    {"gyro|gyr|gyroscope|angular|omega|torque|quat|quaternion|uv|color|colour", KIND_PLAIN},
	    {"velocity|vel|speed|acceleration|accel|acc|accelerometer|force|gravity|momentum|direction|"
	     "dir|normal|tangent|forward|delta",
	     KIND_VECTOR},
	    {"rotate|rotation|rot|angle|angles|euler|orient|orientation|skew|shear", KIND_ANGLE},
	    {"scale|scaling|scl|zoom", KIND_SCALE},
	    {"size|dimension|dimensions|dim|extent|extents|radius", KIND_SIZE},
	};
	/* The last word wins: Maya's rotatePivotX is a place. */
	if (str_among(name_last_word(name), POSITION_WORDS "|pivot|center|centre"))
		return KIND_POINT;
	if (unit && unit->kind == UNIT_RADIANS)
		return KIND_ANGLE;
	for (size_t i = 0; outright == KIND_POINT && i < COUNT_OF(rules); i++)
		if (name_has_word(pool, name, rules[i].words))
			return rules[i].kind;
	return outright == KIND_POINT && unit && unit->kind == UNIT_RATE ? KIND_VECTOR : outright;
}
