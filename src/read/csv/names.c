#include "read/csv/names.h"

#include "base/slug.h"

#include <string.h>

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

/* Where the last word begins: at the x of "hand_x", or at the X of "handX". */
static const char *last_word(const char *text)
{
	const char *word = text + strlen(text);
	while (word > text && !is_joiner(word[-1])) {
		word--;
		if (isupper(*word) && word > text && !isupper(word[-1]))
			break;
	}
	return word;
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
	return unit_named(in_brackets(cell) ? trimmed(pool, cell + 1, strlen(cell) - 2) : cell);
}

static void find_letter(Pool *pool, Name *name)
{
	const char *text = name->text, *word = last_word(text);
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

static void find_role(Pool *pool, Name *name)
{
	char *squashed = str_slug(pool, name->text), *out = squashed;
	for (const char *c = squashed; *c; c++)
		if (*c != '_')
			*out++ = *c;
	*out = '\0';
	const Unit *alone = unit_named(squashed);
	name->says_id =
	    str_same(last_word(name->text), "id") || str_among(squashed, "landmarkid|trackid|jointid");
	if (!name->says_id && strpbrk(squashed, "123456789"))
		return;
	name->is_stamp = str_among(squashed, "timestamp|ts");
	if (str_among(squashed,
	              "frame|frames|keyframe|framenumber|framenum|frameno|framenr|frameindex|frameidx|"
	              "frameid|framecount|timecode|tc|bild|coords")) {
		name->role = ROLE_FRAME;
	} else if (name->is_stamp ||
	           str_among(squashed, "t|time|times|elapsed|elapsedtime|zeit|temps|tiempo|tempo")) {
		name->role = ROLE_TIME;
	} else if (alone && alone->kind == UNIT_TIME && !str_among(squashed, "s|us|ns|min")) {
		name->role = ROLE_TIME;
		name->unit = alone;
	} else if (str_among(name->text, "|#") ||
	           str_among(squashed, "index|idx|no|nr|row|sample|unnamed0")) {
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

Name name_read(Pool *pool, const char *cell)
{
	const char *bracket = cell + strcspn(cell, "(["), *word = last_word(cell);
	const Unit *unit = bracket > cell ? name_unit(pool, bracket) : NULL;
	if (bracket > cell && in_brackets(bracket)) {
		/* "x (left)" keeps its brackets, but those of "Time (ms)" hold a unit. */
		Name name = read_bare(pool, trimmed(pool, cell, (size_t)(bracket - cell)), unit);
		if (unit || name.role == ROLE_FRAME || name.role == ROLE_TIME)
			return name;
	}
	/* A last word is a unit only after a name that is known: "X pixels", but not "fade in". */
	if (word > cell && (unit = unit_named(word)) && unit->kind != UNIT_FRAMES) {
		Name name = read_bare(pool, trimmed(pool, cell, (size_t)(word - cell)), unit);
		if (name.role == ROLE_TIME || (name.letter && !name.letter_leads) ||
		    name_kind(pool, name.text, NULL, false) != KIND_PLAIN)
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

bool name_is_known(Pool *pool, const char *cell)
{
	Name name = name_read(pool, cell);
	return name.role == ROLE_FRAME || name.role == ROLE_TIME ||
	       (name.letter && !name.letter_leads) || str_among(name.text, "rotation|angle|opacity");
}

Kind name_kind(Pool *pool, const char *name, const Unit *unit, bool has_letters)
{
	const char *slug = str_slug(pool, name), *word = last_word(name);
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
