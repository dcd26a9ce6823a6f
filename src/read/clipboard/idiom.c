#include "read/clipboard/idiom.h"

#include "base/str.h"
#include "model/property.h"
#include "model/repeat.h"

#include <stdlib.h>
#include <string.h>

static bool is_name_letter(char c)
{
	return isalnum(c) || c == '_' || c == '$';
}

/* Each take function moves *text past what it names, and is false if that is not next. */
static bool take(const char **text, const char *token)
{
	size_t length = strlen(token);
	*text = expression_skip_space(*text);
	if (strncmp(*text, token, length) != 0 ||
	    (is_name_letter(token[length - 1]) && is_name_letter((*text)[length])))
		return false;
	*text += length;
	return true;
}

/* After Effects' own menu writes an argument with its name: type = "cycle". */
static bool take_lap(const char **text, Lap *lap)
{
	if (take(text, "type") && !take(text, "="))
		return false;
	if (!take(text, "'") && !take(text, "\""))
		return false;
	for (*lap = LAP_CYCLE; *lap < LAPS; ++*lap) {
		const char *end = str_after(*text, lap_names[*lap]);
		if (end && *end == (*text)[-1]) {
			*text = end + 1;
			return true;
		}
	}
	return false;
}

static bool take_loop(const char **text, Repeat *loop)
{
	if (!take(text, "("))
		return false;
	if (take(text, ")"))
		return true;
	if (!take_lap(text, &loop->lap))
		return false;
	if (take(text, ",")) {
		if (take(text, "numKeyframes") && !take(text, "="))
			return false;
		char *end;
		*text = expression_skip_space(*text);
		/* JavaScript reads 010 as 8. */
		if (!isdigit(**text) || (**text == '0' && isdigit((*text)[1])))
			return false;
		loop->segments = strtoul(*text, &end, 10);
		*text = end;
	}
	return take(text, ")");
}

/* What a result is assigned to changes nothing, as in "transform.position =". */
static void skip_assignments(const char **text)
{
	for (const char *at = *text;; *text = at) {
		at = expression_skip_space(at);
		const char *start = at;
		while (is_name_letter(*at) || *at == '.')
			at++;
		if (at == start || isdigit(*start) || !take(&at, "=") || *at == '=')
			return;
	}
}

static IdiomForm take_result(const char **text, Idiom *idiom)
{
	bool is_out = take(text, "loopOut");
	if (is_out || take(text, "loopIn")) {
		idiom->repeat.side = is_out ? REPEAT_AFTER : REPEAT_BEFORE;
		return take_loop(text, &idiom->repeat) ? IDIOM_LOOP : IDIOM_UNKNOWN;
	}
	if (take(text, "value") ||
	    (take(text, "thisProperty") && (!take(text, ".") || take(text, "value"))))
		return IDIOM_VALUE;
	return IDIOM_UNKNOWN;
}

Idiom idiom_of(const char *text)
{
	Idiom idiom = {0};
	if (expression_is_blank(text))
		return idiom;
	skip_assignments(&text);
	idiom.form = take_result(&text, &idiom);
	while (take(&text, ";"))
		continue;
	return *text ? (Idiom){.form = IDIOM_UNKNOWN} : idiom;
}
