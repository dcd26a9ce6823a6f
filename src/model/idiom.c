#include "model/idiom.h"

#include "base/number.h"
#include "model/repeat.h"

#include <string.h>

static void skip_space(const char **text)
{
	for (;;) {
		while (isspace(**text))
			++*text;
		const char *comment_end = str_after(*text, "/*") ? strstr(*text + 2, "*/") : NULL;
		if (str_after(*text, "//"))
			*text += strcspn(*text, "\r\n");
		else if (comment_end)
			*text = comment_end + 2;
		else
			return;
	}
}

static bool is_name_letter(char c)
{
	return isalnum(c) || c == '_' || c == '$';
}

/* Each take function moves *text past what it names, and is false if that is not next. */
static bool take(const char **text, const char *token)
{
	size_t length = strlen(token);
	skip_space(text);
	if (strncmp(*text, token, length) != 0 ||
	    (is_name_letter(token[length - 1]) && is_name_letter((*text)[length])))
		return false;
	*text += length;
	return true;
}

static bool take_number(const char **text, double *number)
{
	const char *at = *text;
	double sign = take(&at, "-") ? -1 : 1;
	skip_space(&at);
	const char *end = *at == '-' || *at == '+' || (*at == '0' && isdigit(at[1]))
	                      ? NULL
	                      : number_scan(at, '.', number);
	if (!end)
		return false;
	*number *= sign;
	*text = end;
	return true;
}

/* Bodymovin turns a * b into $bm_mul(a, b), or in older files mul(a, b). */
static bool take_call(const char **text, const char *name, const char *newer_name)
{
	return (take(text, name) || take(text, newer_name)) && take(text, "(");
}

/* time, time * N or N * time. */
static bool take_time(const char **text, double *rate)
{
	const char *at = *text;
	bool is_call = take_call(&at, "mul", "$bm_mul"), ok;
	const char *between = is_call ? "," : "*";
	*rate = 1;
	at = is_call ? at : *text;
	if (take(&at, "time"))
		ok = take(&at, between) ? take_number(&at, rate) : !is_call;
	else
		ok = take_number(&at, rate) && take(&at, between) && take(&at, "time");
	ok = ok && (!is_call || take(&at, ")"));
	*text = ok ? at : *text;
	return ok;
}

/* value + time * N, either way round. */
static bool take_sum(const char **text, double *rate)
{
	const char *at = *text;
	bool is_call = take_call(&at, "sum", "$bm_sum"), ok;
	const char *between = is_call ? "," : "+";
	at = is_call ? at : *text;
	if (take(&at, "value"))
		ok = take(&at, between) && take_time(&at, rate);
	else
		ok = take_time(&at, rate) && take(&at, between) && take(&at, "value");
	ok = ok && (!is_call || take(&at, ")"));
	*text = ok ? at : *text;
	return ok;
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
	double count = 0;
	if (!take(text, "("))
		return false;
	if (take(text, ")"))
		return true;
	if (!take_lap(text, &loop->lap))
		return false;
	if (take(text, ",") &&
	    ((take(text, "numKeyframes") && !take(text, "=")) || !take_number(text, &count)))
		return false;
	if (count < 0 || count > 1e9 || count != floor(count))
		return false;
	loop->segments = (size_t)count;
	return take(text, ")");
}

/* What a result is assigned to changes nothing: "$bm_rt =", or "transform.position =". */
static void skip_assignments(const char **text)
{
	for (const char *at = *text;; *text = at) {
		skip_space(&at);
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
	if (take_sum(text, &idiom->rate))
		return IDIOM_VALUE_AND_TIME;
	if (take_time(text, &idiom->rate))
		return IDIOM_TIME;
	if (take(text, "value") ||
	    (take(text, "thisProperty") && (!take(text, ".") || take(text, "value"))))
		return IDIOM_VALUE;
	return IDIOM_UNKNOWN;
}

bool expression_is_blank(const char *text)
{
	skip_space(&text);
	return !*text;
}

Idiom idiom_of(const char *text)
{
	Idiom idiom = {0};
	if (expression_is_blank(text))
		return idiom;
	const char *declared = text;
	if (take(&declared, "var") && take(&declared, "$bm_rt") && take(&declared, ";"))
		text = declared;
	skip_assignments(&text);
	idiom.form = take_result(&text, &idiom);
	while (take(&text, ";"))
		continue;
	return *text ? (Idiom){.form = IDIOM_UNKNOWN} : idiom;
}
