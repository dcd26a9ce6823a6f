#include "read/csv/names.h"

#include "base/slug.h"

#include <string.h>

#define TIME_WORDS "time|times|timestamp|elapsed|zeit|temps|tiempo|tempo"
#define POSITION_WORDS "position|pos|translate|translation|location|loc"
#define SPOT_WORDS "point|pivot|center|centre|origin|target|tip|corner|marker|landmark"

static const char joiners[] = " _.:-/|";

static bool is_joiner(char c)
{
	return c && strchr(joiners, c);
}

static char *trimmed(Pool *pool, const char *text, size_t length)
{
	for (; length && is_joiner(*text); length--)
		text++;
	while (length && is_joiner(text[length - 1]))
		length--;
	return str_copy(pool, text, length);
}

const char *name_last_word(const char *text)
{
	const char *word = text + strlen(text);
	while (word > text && !is_joiner(word[-1])) {
		word--;
		if (isupper(*word) && word > text && !isupper(word[-1]))
			break;
	}
	return word;
}

typedef struct {
	size_t listed, others;
} WordCount;

static WordCount count_words(Pool *pool, const char *name, const char *list)
{
	WordCount count = {0};
	for (char *rest = trimmed(pool, name, strlen(name)); *rest;) {
		size_t start = (size_t)(name_last_word(rest) - rest);
		if (str_among(rest + start, list))
			count.listed++;
		else
			count.others++;
		while (start && is_joiner(rest[start - 1]))
			start--;
		rest[start] = '\0';
	}
	return count;
}

bool name_has_word(Pool *pool, const char *name, const char *list)
{
	return count_words(pool, name, list).listed > 0;
}

bool name_mentions_time(Pool *pool, const Name *name)
{
	return (name->unit && name->unit->kind == UNIT_TIME) ||
	       name_has_word(pool, name->text, TIME_WORDS "|stamp|clock|tick|ticks|ms|sec|seconds");
}

bool name_is_summary(const char *cell)
{
	return str_among(cell, "total|totals|grand total|subtotal|sum|mean|average|avg|median|min|max|"
	                       "sd|std|stdev|summe|gesamt|somme|totale|suma|合計");
}

/* "Time", "elapsed_time" and "Time since start", but not "exposure time". */
static bool is_time_name(Pool *pool, const char *name)
{
	static const char allowed[] =
	    TIME_WORDS "|since|from|start|current|relative|rel|absolute|abs|pts|video|playback";
	return name_has_word(pool, name, TIME_WORDS) && count_words(pool, name, allowed).others == 0;
}

static bool in_brackets(const char *text)
{
	size_t length = strlen(text);
	return length > 1 && strchr("([", text[0]) && strchr(")]", text[length - 1]);
}

bool name_is_unit(const char *cell)
{
	return in_brackets(cell) || unit_named(cell);
}

const Unit *name_unit(Pool *pool, const char *cell)
{
	if (!in_brackets(cell))
		return unit_named(cell);
	const char *inside = trimmed(pool, cell + 1, strlen(cell) - 2);
	const char *after_in = str_after(inside, "in ");
	return unit_named(after_in ? after_in : inside);
}

static void find_letter(Pool *pool, Name *name)
{
	const char *text = name->text, *word = name_last_word(text);
	char first = (char)tolower(text[0]), last = (char)tolower(word[0]);
	if (last >= 'w' && last <= 'z' && !word[1]) {
		name->letter = last;
		name->base = trimmed(pool, text, (size_t)(word - text));
	} else if (first >= 'x' && first <= 'z' &&
	           (is_joiner(text[1]) || isdigit(text[1]) ||
	            (isupper(text[1]) && !isupper(text[0])))) {
		name->letter = first;
		name->base = trimmed(pool, text + 1, strlen(text + 1));
		name->letter_leads = true;
	}
}

/* "Frame No." gives "frameno". */
static const char *squash(Pool *pool, const char *text)
{
	char *squashed = str_slug(pool, text), *out = squashed;
	for (const char *c = squashed; *c; c++)
		if (*c != '_')
			*out++ = *c;
	*out = '\0';
	return squashed;
}

static void find_role(Pool *pool, Name *name)
{
	const char *squashed = squash(pool, name->text);
	const Unit *alone = unit_named(squashed);
	/* pandas calls a saved index "Unnamed: 0", and the one before that "Unnamed: 0.1". */
	if (str_after(name->text, "Unnamed: 0") || str_same(name->text, "level_0")) {
		name->role = ROLE_INDEX;
		return;
	}
	name->says_id = str_same(name_last_word(name->text), "id") ||
	                str_among(squashed, "landmarkid|trackid|jointid");
	if (!name->says_id && strpbrk(squashed, "123456789"))
		return;
	name->is_stamp = str_among(squashed, "timestamp|ts");
	if (str_among(squashed,
	              "frame|frames|keyframe|framenumber|framenum|frameno|framenr|frameindex|frameidx|"
	              "frameid|framecount|timecode|tc|bild|coords")) {
		name->role = ROLE_FRAME;
	} else if (name->is_stamp || str_among(squashed, "t|elapsedtime|" TIME_WORDS) ||
	           is_time_name(pool, name->text)) {
		name->role = ROLE_TIME;
	} else if (alone && alone->kind == UNIT_TIME && !str_among(squashed, "s|us|ns|min")) {
		name->role = ROLE_TIME;
		name->unit = alone;
	} else if (str_among(name->text, "|#") || str_among(squashed, "index|idx|no|nr|row|sample")) {
		name->role = ROLE_INDEX;
	} else if (name->says_id ||
	           str_among(squashed, "name|label|joint|jointname|bone|marker|point|landmark|keypoint|"
	                               "landmarkindex|landmarkname|bodypart|track|object|particle")) {
		name->role = ROLE_ID;
	} else if (str_same(squashed, "move")) {
		name->role = ROLE_MOVE;
	} else if (str_same(squashed, "subframe")) {
		name->role = ROLE_SKIP;
	}
}

static Name read_bare(Pool *pool, const char *text, const Unit *unit)
{
	Name name = {.text = text, .unit = unit};
	find_role(pool, &name);
	if (name.role == ROLE_VALUE)
		find_letter(pool, &name);
	return name;
}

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

Name name_read(Pool *pool, const char *cell)
{
	const char *bracket = cell + strcspn(cell, "(["), *word = name_last_word(cell);
	const Unit *unit = bracket > cell ? name_unit(pool, bracket) : NULL;
	if (bracket > cell && in_brackets(bracket)) {
		/* "x (left)" keeps its brackets, but those of "Time (ms)" hold a unit. */
		Name name = read_bare(pool, trimmed(pool, cell, (size_t)(bracket - cell)), unit);
		name.has_odd_unit = !unit && name.role == ROLE_TIME;
		if (unit || role_is_clock(name.role))
			return name;
	}
	/* A last word is a unit only after a name that is known: "X pixels", but not "fade in". */
	unit = word > cell ? unit_named(word) : NULL;
	if (unit && unit->kind != UNIT_FRAMES) {
		const char *rest = trimmed(pool, cell, (size_t)(word - cell)), *in = name_last_word(rest);
		/* "Time in seconds". */
		if (in > rest && unit->kind == UNIT_TIME && str_among(in, "in|en"))
			rest = trimmed(pool, rest, (size_t)(in - rest));
		Name name = read_bare(pool, rest, unit);
		if (name.role == ROLE_TIME || name_ends_in_axis(&name) ||
		    kind_outright(pool, name.text, NULL, false) != KIND_PLAIN)
			return name;
	}
	return read_bare(pool, cell, unit_named(cell));
}

Name name_given(Pool *pool, const char *word)
{
	static const struct {
		const char *word, *unit;
		Role role;
	} roles[] = {{"frame", "", ROLE_FRAME}, {"time", "s", ROLE_TIME}, {"ms", "ms", ROLE_TIME},
	             {"id", "", ROLE_ID},       {"move", "", ROLE_MOVE},  {"-", "", ROLE_SKIP}};
	Name name = {.text = word};
	for (size_t i = 0; i < COUNT_OF(roles); i++)
		if (str_same(word, roles[i].word))
			return (Name){.role = roles[i].role, .text = word, .unit = unit_named(roles[i].unit)};
	find_letter(pool, &name);
	return name;
}

Name name_corrected(Pool *pool, Name name, const char *role)
{
	if (str_among(role, "us|ns"))
		return (Name){.role = ROLE_TIME, .text = role, .unit = unit_named(role)};
	if (!str_among(role, "plain|angle"))
		return name_given(pool, role);
	Name value = {.text = name.text,
	              .unit = name.unit,
	              .kind = str_same(role, "plain") ? SAYS_PLAIN : SAYS_ANGLE};
	if (value.kind == SAYS_ANGLE)
		find_letter(pool, &value);
	return value;
}

bool name_is_known(Pool *pool, const char *cell)
{
	Name name = name_read(pool, cell);
	return role_is_clock(name.role) || name_ends_in_axis(&name) ||
	       str_among(name.text, "rotation|angle|opacity");
}

static const struct {
	const char *words;
	Kind kind;
} kind_words[] = {
    {"gyro|gyr|gyroscope|angular|omega|torque|quat|quaternion|uv|color|colour", KIND_PLAIN},
    {"velocity|vel|speed|acceleration|accel|acc|accelerometer|force|gravity|momentum|direction|"
     "dir|normal|tangent|forward|delta",
     KIND_VECTOR},
    {"rotate|rotation|rot|angle|angles|euler|orient|orientation|skew|shear", KIND_ANGLE},
    {"scale|scaling|scl|zoom", KIND_SCALE},
    {"size|dimension|dimensions|dim|extent|extents|radius", KIND_SIZE},
};

bool kind_says_position(Pool *pool, const char *name)
{
	return name_has_word(pool, name, POSITION_WORDS);
}

bool kind_says_spot(Pool *pool, const char *name)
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
		if (word > rest && word[-1] == '_')
			word--;
		*word = '\0';
	}
	return found ? found : "";
}

static Kind kind_by_words(Pool *pool, const char *words)
{
	for (size_t i = 0; i < COUNT_OF(kind_words); i++)
		if (name_has_word(pool, words, kind_words[i].words))
			return kind_words[i].kind;
	return KIND_POINT;
}

bool kind_is_mixed(Pool *pool, const char *name)
{
	return kind_by_words(pool, name) != KIND_POINT &&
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
	if (kind_by_words(pool, word) != KIND_POINT)
		return kind_by_words(pool, name);
	return is_rate ? KIND_VECTOR : KIND_POINT;
}
