#include "scene/expression.h"

#include "base/number.h"

#include <string.h>

/* Each take_ function moves *text past what it names, and is false if that is not next. */
static void skip_space(const char **text)
{
	for (const char *end;;) {
		while (isspace(**text))
			++*text;
		if (str_after(*text, "//"))
			*text += strcspn(*text, "\r\n");
		else if (str_after(*text, "/*") && (end = strstr(*text + 2, "*/")))
			*text = end + 2;
		else
			return;
	}
}

static bool is_name_letter(char c)
{
	return isalnum(c) || c == '_' || c == '$';
}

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
	static const char *const names[] = {"cycle", "pingpong", "offset", "continue"};
	if (take(text, "type") && !take(text, "="))
		return false;
	if (!take(text, "'") && !take(text, "\""))
		return false;
	for (*lap = LAP_CYCLE; *lap <= LAP_CONTINUE; ++*lap) {
		const char *end = str_after(*text, names[*lap]);
		if (end && *end == (*text)[-1]) {
			*text = end + 1;
			return true;
		}
	}
	return false;
}

static bool take_loop(const char **text, Expression *loop)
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

static bool take_result(const char **text, Expression *expression)
{
	bool is_out = take(text, "loopOut");
	if (is_out || take(text, "loopIn")) {
		expression->form = is_out ? EXPRESSION_LOOP_OUT : EXPRESSION_LOOP_IN;
		return take_loop(text, expression);
	}
	if (take_sum(text, &expression->rate))
		expression->form = EXPRESSION_VALUE_AND_TIME;
	else if (take_time(text, &expression->rate))
		expression->form = EXPRESSION_TIME;
	else if (take(text, "value") ||
	         (take(text, "thisProperty") && (!take(text, ".") || take(text, "value"))))
		expression->form = EXPRESSION_VALUE;
	return expression->form;
}

Expression expression_parse(const char *text, int components, double fps)
{
	Expression expression = {0};
	skip_space(&text);
	if (!*text)
		return expression;
	const char *declared = text;
	if (take(&declared, "var") && take(&declared, "$bm_rt") && take(&declared, ";"))
		text = declared;
	skip_assignments(&text);
	bool ok = take_result(&text, &expression);
	while (take(&text, ";"))
		;
	/* A bare number is no point, and a colour has other units in an expression. */
	ok = ok && !(expression.form == EXPRESSION_TIME && components > 1) &&
	     !(expression.form == EXPRESSION_VALUE_AND_TIME && components == MAX_COMPONENTS);
	expression.rate = expression.form >= EXPRESSION_TIME ? expression.rate / fps : 0;
	return ok && !*text ? expression : (Expression){.form = EXPRESSION_UNKNOWN};
}
