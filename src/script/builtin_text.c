/* String, and the methods of texts. */
#include "script/builtin.h"

#include "base/str.h"
#include "base/unicode.h"

#include <math.h>
#include <string.h>

enum { AT_START, AT_END };
enum { FIND_FIRST, FIND_LAST, FIND_ANY };
enum { REPLACE_FIRST, REPLACE_ALL };
enum { TO_LOWER, TO_UPPER };

static const ScriptText *self_of(const ScriptCall *call)
{
	return to_text(call->run, call->self);
}

static const ScriptText *text_argument(const ScriptCall *call, size_t index)
{
	return to_text(call->run, argument(call, index));
}

static size_t unit_argument(const ScriptCall *call, size_t index, const ScriptText *text,
                            size_t otherwise)
{
	return place_within(argument_whole(call, index, (double)otherwise), text->units);
}

static ScriptValue between(ScriptRun *run, const char *start, const char *end)
{
	return text_new(run, start, (size_t)(end - start));
}

static bool matches(ScriptRun *run, const char *place, const ScriptText *part)
{
	run_charge_bytes(run, *place == part->bytes[0] ? part->size : 0);
	return strncmp(place, part->bytes, part->size) == 0;
}

/* The first match at or after `from`, or NULL. */
static const char *search(ScriptRun *run, const char *from, const ScriptText *part)
{
	for (; !matches(run, from, part); utf8_read(&from))
		if (!*from)
			return NULL;
	return from;
}

static ScriptValue call_string(const ScriptCall *call)
{
	return call->count ? text_value(text_argument(call, 0)) : script_text(call->run, "");
}

/* Cutting */

static ScriptValue call_char_at(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	double index = argument_whole(call, 0, 0);
	return text_cut(call->run, self, place_within(index, self->units),
	                place_within(index + 1, self->units));
}

static ScriptValue call_char_code_at(const ScriptCall *call)
{
	const char *character = call_char_at(call).text->bytes;
	return script_number(*character ? (double)utf8_read(&character) : NAN);
}

static ScriptValue call_slice(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	size_t from = argument_place(call, 0, self->units, 0);
	return text_cut(call->run, self, from, argument_place(call, 1, self->units, self->units));
}

static ScriptValue call_substring(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	size_t from = unit_argument(call, 0, self, 0), to = unit_argument(call, 1, self, self->units);
	return from < to ? text_cut(call->run, self, from, to) : text_cut(call->run, self, to, from);
}

static ScriptValue call_substr(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	size_t from = argument_place(call, 0, self->units, 0);
	size_t count = place_within(argument_whole(call, 1, INFINITY), self->units - from);
	return text_cut(call->run, self, from, from + count);
}

static ScriptValue call_trim(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	run_charge(call->run, self->size);
	const char *start = skip_script_spaces(self->bytes), *end = start;
	for (const char *c = start; *c;)
		if (!is_script_space(utf8_read(&c)))
			end = c;
	return between(call->run, start, end);
}

/* Cuts at the first `most` separators. */
static ScriptArray *split(ScriptRun *run, const ScriptText *text, const ScriptText *separator,
                          size_t most)
{
	ScriptArray *parts = array_new(run, 0);
	const char *start = text->bytes;
	while (parts->count < most) {
		const char *end = search(run, start, separator);
		if (!end)
			break;
		array_push(run, parts, between(run, start, end));
		start = end + separator->size;
	}
	array_push(run, parts, script_text(run, start));
	return parts;
}

static ScriptValue call_split(const ScriptCall *call)
{
	const ScriptText *self = self_of(call), *separator = text_argument(call, 0);
	bool has_separator = has_argument(call, 0);
	ScriptArray *parts = separator->size
	                         ? split(call->run, self, separator, has_separator ? SIZE_MAX : 0)
	                         : array_from(call->run, text_value(self));
	double most = argument_whole(call, 1, -1);
	if (most >= 0)
		parts->count = place_within(most, parts->count);
	return array_value(parts);
}

/* Searching */

static ScriptValue call_index_of(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const ScriptText *self = self_of(call), *part = text_argument(call, 0);
	bool wants_last = variant_of(call) == FIND_LAST;
	const char *from =
	    text_at(run, self, unit_argument(call, 1, self, wants_last ? self->units : 0));
	const char *found = wants_last ? NULL : search(run, from, part);
	for (const char *c = self->bytes; wants_last && c <= from; c++)
		if (matches(run, c, part))
			found = c;
	double index = found ? (double)between(run, self->bytes, found).text->units : -1;
	decide_number(run, index);
	return variant_of(call) == FIND_ANY ? script_boolean(found) : script_number(index);
}

static ScriptValue call_starts_or_ends_with(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const ScriptText *self = self_of(call), *part = text_argument(call, 0);
	bool at_end = variant_of(call) == AT_END;
	const char *place = text_at(run, self, unit_argument(call, 1, self, at_end ? self->units : 0));
	if (at_end && (size_t)(place - self->bytes) < part->size)
		return script_boolean(decide(run, false));
	return script_boolean(decide(run, matches(run, at_end ? place - part->size : place, part)));
}

/* Building */

static ScriptValue call_replace(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const ScriptText *self = self_of(call), *old = text_argument(call, 0),
	                 *with = text_argument(call, 1);
	size_t most = variant_of(call) == REPLACE_ALL ? SIZE_MAX : 1;
	run_charge_bytes(run, with->size);
	if (strchr(with->bytes, '$') || (old->size == 0 && most > 1))
		script_lack(run, "replace with $ patterns, or of empty text");
	return text_join(run, split(run, self, old, most), with->bytes);
}

static const ScriptText *repeated(ScriptRun *run, const ScriptText *text, double times)
{
	ScriptArray *gaps = array_new(run, 0);
	run_charge_bytes(run, text->size);
	array_resize(run, gaps, times + 1);
	return text_join(run, gaps, text->bytes).text;
}

static ScriptValue call_repeat(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	double times = argument_whole(call, 0, 0);
	if (times < 0)
		run_error(call->run, "RangeError", "repeat is given a negative count");
	return text_value(repeated(call->run, self, times));
}

static ScriptValue call_pad(const ScriptCall *call)
{
	ScriptRun *run = call->run;
	const ScriptText *self = self_of(call);
	double missing = argument_whole(call, 0, 0) - (double)self->units;
	const ScriptText *filler =
	    has_argument(call, 1) ? text_argument(call, 1) : script_text(run, " ").text;
	if (missing <= 0 || filler->units == 0)
		return text_value(self);
	filler = repeated(run, filler, ceil(missing / (double)filler->units));
	filler = text_cut(run, filler, 0, place_within(missing, filler->units)).text;
	return variant_of(call) == AT_START ? text_concat(run, filler, self)
	                                    : text_concat(run, self, filler);
}

/* The capitals of these alphabets are a fixed distance before their small letters. Other Latin,
 * Greek, Cyrillic and Armenian letters are refused, and other scripts have no capitals. */
static uint32_t in_case(ScriptRun *run, uint32_t character, bool upper)
{
	static const struct {
		uint32_t first, last, distance;
	} capitals[] = {{'A', 'Z', 0x20},
	                {0xC0, 0xD6, 0x20},
	                {0xD8, 0xDE, 0x20},
	                {0x400, 0x40F, 0x50},
	                {0x410, 0x42F, 0x20}};
	for (size_t i = 0; i < COUNT_OF(capitals); i++) {
		uint32_t first = capitals[i].first, last = capitals[i].last,
		         distance = capitals[i].distance;
		if (character >= first && character <= last)
			return upper ? character : character + distance;
		if (character >= first + distance && character <= last + distance)
			return upper ? character - distance : character;
	}
	if ((character >= 0xDF && character < 0x590) || (character >= 0x1E00 && character < 0x2000))
		script_refuse(run, "keybake cannot change the case of U+%04X", (unsigned)character);
	return character;
}

static ScriptValue call_change_case(const ScriptCall *call)
{
	const ScriptText *self = self_of(call);
	run_charge(call->run, self->size);
	char *start = run_alloc(call->run, UTF8_MAX_BYTES * self->size + 1), *end = start;
	for (const char *c = self->bytes; *c;)
		end = utf8_write(end, in_case(call->run, utf8_read(&c), variant_of(call) == TO_UPPER));
	return between(call->run, start, end);
}

const ScriptBuiltin text_builtins[] = {
    {OF_GLOBAL, "String", .call = call_string},
    {OF_TEXT, "charAt", .call = call_char_at},
    {OF_TEXT, "charCodeAt", .call = call_char_code_at},
    {OF_TEXT, "endsWith", call_starts_or_ends_with, .variant = AT_END},
    {OF_TEXT, "includes", call_index_of, .variant = FIND_ANY},
    {OF_TEXT, "indexOf", call_index_of, .variant = FIND_FIRST},
    {OF_TEXT, "lastIndexOf", call_index_of, .variant = FIND_LAST},
    {OF_TEXT, "padEnd", call_pad, .variant = AT_END},
    {OF_TEXT, "padStart", call_pad, .variant = AT_START},
    {OF_TEXT, "repeat", .call = call_repeat},
    {OF_TEXT, "replace", call_replace, .variant = REPLACE_FIRST},
    {OF_TEXT, "replaceAll", call_replace, .variant = REPLACE_ALL},
    {OF_TEXT, "slice", .call = call_slice},
    {OF_TEXT, "split", .call = call_split},
    {OF_TEXT, "startsWith", call_starts_or_ends_with, .variant = AT_START},
    {OF_TEXT, "substr", .call = call_substr},
    {OF_TEXT, "substring", .call = call_substring},
    {OF_TEXT, "toLowerCase", call_change_case, .variant = TO_LOWER},
    {OF_TEXT, "toUpperCase", call_change_case, .variant = TO_UPPER},
    {OF_TEXT, "trim", .call = call_trim},
    {0},
};
