#include "read/csv/kinds.h"

#include "base/slug.h"

#include <string.h>

#define POSITION_WORDS "position|pos|translate|translation|location|loc"
#define SPOT_WORDS "point|pivot|center|centre|origin|target|tip|corner|marker|landmark"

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
	                     SPOT_WORDS
	                     "|joint|camera|cursor|mouse|left|right|l|r|top|bottom|start|end|"
	                     "head|hand|foot|eye|nose|hip|knee|elbow|wrist|shoulder");
}

/* The word that says what the thing is: the last, as in "force_sensor", but not a qualifier, as in
 * "accel_raw_2", nor one after "of", as in "center_of_gravity". */
static const char *main_word(Pool *pool, const char *name)
{
	const char *found = NULL;
	for (char *rest = str_words(pool, name); *rest;) {
		char *word = rest + (name_last_word(rest) - rest);
		const char *copy = str_copy(pool, word, strlen(word));
		if (str_same(word, "of"))
			found = NULL;
		else if (!found && str_has_letter(word) &&
		         !str_among(word,
		                    "raw|filtered|local|world|global|factor|rate|vector|vec|left|right"))
			found = copy;
		word[word > rest && word[-1] == '_' ? -1 : 0] = '\0';
	}
	return found ? found : "";
}

static Kind kind_by_rules(Pool *pool, const char *words)
{
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if (name_has_word(pool, words, rules[i].words))
			return rules[i].kind;
	return KIND_POINT;
}

bool kind_is_mixed(Pool *pool, const char *name)
{
	return kind_by_rules(pool, name) != KIND_POINT &&
	       !str_among(main_word(pool, name), POSITION_WORDS "|" SPOT_WORDS);
}

Kind kind_of_pair(Pool *pool, const char *name, const Unit *unit, Kind outright)
{
	const char *word = main_word(pool, name);
	bool is_rate = unit && unit->kind == UNIT_RATE;
	if (!is_rate && str_among(word, POSITION_WORDS "|pivot|center|centre"))
		return KIND_POINT;
	if (unit && unit->kind == UNIT_RADIANS)
		return KIND_ANGLE;
	if (outright != KIND_POINT)
		return outright;
	/* Once the main word says that it is no point, the others count: "angular_velocity". */
	if (kind_by_rules(pool, word) != KIND_POINT)
		return kind_by_rules(pool, name);
	return is_rate ? KIND_VECTOR : KIND_POINT;
}
