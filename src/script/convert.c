/* Turning one kind of value into another, by JavaScript's rules. */
#include "script/value.h"

#include "base/number.h"
#include "base/unicode.h"

#include <stdio.h>
#include <stdlib.h>

enum {
	NUMBER_TEXT_BYTES = 40,
	FORMAT_STEPS = 120,
	MOST_PLAIN_DIGITS = 21, /* JavaScript writes 1e21 and 1e-7 with an exponent */
	MOST_PLAIN_ZEROS = 6
};

/* To numbers */

/* This includes the odd and invisible spaces that come with text copied from a web page. */
bool is_script_space(uint32_t character)
{
	if (character < 0x80)
		return isspace((int)character) || character == '\3'; /* Shift-Return, on a Mac */
	uint32_t plain = unicode_plain(character);
	return plain == ' ' || plain == '\n' || plain == 0;
}

const char *skip_script_spaces(const char *text)
{
	for (const char *after = text; is_script_space(utf8_read(&after));)
		text = after;
	return text;
}

const char *scan_digits(const char *text, int base, double *number)
{
	for (*number = 0; isalnum(*text); text++) {
		int digit = isdigit(*text) ? *text - '0' : tolower(*text) - 'a' + 10;
		if (digit >= base)
			break;
		*number = *number * base + digit;
	}
	return text;
}

const char *scan_decimal(const char *text, double *number)
{
	static const char infinity[] = "Infinity";
	const char *size = text + (*text == '-' || *text == '+');
	if (strncmp(size, infinity, strlen(infinity)) == 0) {
		*number = *text == '-' ? -INFINITY : INFINITY;
		return size + strlen(infinity);
	}
	*number = 0;
	const char *end = number_scan(text, '.', number);
	if (!isinf(*number))
		return end;
	char *past_the_largest;
	*number = strtod(text, &past_the_largest);
	return past_the_largest;
}

static double text_to_number(ScriptRun *run, const ScriptText *text)
{
	run_charge(run, text->size);
	const char *start = skip_script_spaces(text->bytes);
	double number = 0;
	if (!*start)
		return 0;
	bool is_hex = start[0] == '0' && tolower(start[1]) == 'x' && isxdigit(start[2]);
	const char *end = is_hex ? scan_digits(start + 2, 16, &number) : scan_decimal(start, &number);
	if (end && !*skip_script_spaces(end))
		return number;
	run->nans |= NAN_FROM_TEXT;
	return NAN;
}

/* JavaScript would call these. */
static void refuse_own_conversion(ScriptRun *run, const ScriptObject *object)
{
	Symbol *const *words = run->machine->words;
	if (object_find(run, object, words[WORD_TO_STRING]) ||
	    object_find(run, object, words[WORD_VALUE_OF]))
		script_lack(run, "an object's own toString or valueOf");
}

double convert_to_number(ScriptRun *run, ScriptValue value)
{
	value = to_primitive(run, value);
	if (value.kind == SCRIPT_NUMBER || value.kind == SCRIPT_BOOLEAN)
		return value.number;
	if (value.kind == SCRIPT_TEXT || (value.kind == SCRIPT_ARRAY && value.array->count < 2))
		return text_to_number(run, to_text(run, value));
	if (value.kind == SCRIPT_OBJECT)
		refuse_own_conversion(run, value.object);
	if (value.kind == SCRIPT_NULL)
		return 0;
	run->nans |= NAN_FROM_MISTAKE;
	return NAN;
}

double script_to_number(ScriptRun *run, ScriptValue value)
{
	value = to_primitive(run, value);
	double number = value.kind == SCRIPT_NULL ? NAN : to_number(run, value);
	if (!isnan(number))
		return number;
	if (value.kind == SCRIPT_NUMBER)
		script_refuse(run, "it has NaN (not a number) where a number is needed");
	run_error(run, "Error", "it has %s where a number is needed", describe_value(value));
}

size_t script_to_vector(ScriptRun *run, ScriptValue value, double numbers[SCRIPT_MAX_COMPONENTS])
{
	value = to_primitive(run, value);
	size_t count = 0;
	for (size_t i = 0; i < SCRIPT_MAX_COMPONENTS; i++)
		numbers[i] = 0;
	if (value.kind != SCRIPT_ARRAY) {
		numbers[0] = script_to_number(run, value);
		return 1;
	}
	for (; count < value.array->count && count < SCRIPT_MAX_COMPONENTS; count++)
		numbers[count] = script_to_number(run, value.array->items[count]);
	return count;
}

/* To truth */

bool script_to_truth(ScriptRun *run, ScriptValue value)
{
	value = to_primitive(run, value);
	if (value.kind == SCRIPT_NUMBER || value.kind == SCRIPT_BOOLEAN) {
		/* parseInt(s) || 3 asks whether text is a number. In f() || value, any other NaN would
		 * hide a mistake, whether the script's or keybake's. */
		if (isnan(value.number) && run->nans != NAN_FROM_TEXT)
			script_refuse(run, "it asks whether NaN (not a number) is true");
		return decide(run, fabs(value.number) > 0);
	}
	return decide(run, value.kind == SCRIPT_TEXT ? value.text->size > 0 : !is_nothing(value));
}

/* To text */

/* The fewest digits that read back as `size`, which is 0.DIGITS times 10 to the returned power. */
static int shortest_digits(double size, char digits[NUMBER_TEXT_BYTES])
{
	char text[NUMBER_TEXT_BYTES];
	for (int count = size < DBL_MIN ? 1 : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
		snprintf(text, sizeof text, "%#.*e", count - 1, size);
		if (strtod(text, NULL) == size)
			break;
	}
	const char *exponent = strchr(text, 'e'), *end = exponent;
	while (end[-1] == '0')
		end--;
	snprintf(digits, NUMBER_TEXT_BYTES, "%c%.*s", text[0], (int)(end - text - 2), text + 2);
	return (int)strtol(exponent + 1, NULL, 10) + 1;
}

static ScriptValue number_to_text(ScriptRun *run, double number)
{
	static const char zeros[] = "000000000000000000000";
	char digits[NUMBER_TEXT_BYTES], text[2 * NUMBER_TEXT_BYTES];
	if (isnan(number))
		return script_text(run, "NaN");
	if (isinf(number))
		return script_text(run, number < 0 ? "-Infinity" : "Infinity");
	if (fabs(number) < 0x1p53 && number == rint(number)) {
		char *end = text + sizeof text, *start = number_format_back(end, number, 0);
		return text_new(run, start, (size_t)(end - start));
	}
	run_charge(run, fabs(number) > 1e-30 && fabs(number) < 1e30 ? FORMAT_STEPS : 20 * FORMAT_STEPS);
	const char *sign = number < 0 ? "-" : "";
	int point = shortest_digits(fabs(number), digits), count = (int)strlen(digits);
	if (point > MOST_PLAIN_DIGITS || point <= -MOST_PLAIN_ZEROS)
		snprintf(text, sizeof text, "%s%c%s%se%+d", sign, digits[0], count > 1 ? "." : "",
		         digits + 1, point - 1);
	else if (point >= count)
		snprintf(text, sizeof text, "%s%s%.*s", sign, digits, point - count, zeros);
	else if (point > 0)
		snprintf(text, sizeof text, "%s%.*s.%s", sign, point, digits, digits + point);
	else
		snprintf(text, sizeof text, "%s0.%.*s%s", sign, -point, zeros, digits);
	return script_text(run, text);
}

static ScriptValue object_to_text(ScriptRun *run, ScriptValue value)
{
	refuse_own_conversion(run, value.object);
	if (!value.object->is_error)
		return script_text(run, "[object Object]");
	ScriptArray *parts = array_new(run, 2);
	array_push(run, parts, get_member(run, value, run->machine->words[WORD_NAME]));
	array_push(run, parts, get_member(run, value, run->machine->words[WORD_MESSAGE]));
	return text_join(run, parts, ": ");
}

const ScriptText *to_text(ScriptRun *run, ScriptValue value)
{
	value = to_primitive(run, value);
	switch (value.kind) {
	case SCRIPT_TEXT:
		return value.text;
	case SCRIPT_UNDEFINED:
	case SCRIPT_NULL:
		return script_text(run, describe_value(value)).text;
	case SCRIPT_BOOLEAN:
		return script_text(run, value.number != 0 ? "true" : "false").text;
	case SCRIPT_NUMBER:
		return number_to_text(run, value.number).text;
	case SCRIPT_ARRAY:
		return text_join(run, value.array, ",").text;
	case SCRIPT_OBJECT:
		return object_to_text(run, value).text;
	default:
		script_refuse(run, "keybake cannot turn %s into text", describe_value(value));
	}
}

const char *script_to_text(ScriptRun *run, ScriptValue value)
{
	const ScriptText *text = value.kind == SCRIPT_TEXT ? value.text : to_text(run, value);
	run_charge_bytes(run, text->size);
	return text->bytes;
}

Symbol *to_symbol(ScriptRun *run, ScriptValue value)
{
	return symbol_of(run, script_to_text(run, value));
}
