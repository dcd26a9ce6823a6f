#include "read/json_tree.h"

#include "model/limits.h"

#include <string.h>

static Place place_of(const char *file, const char *text, const char *fault)
{
	Place place = {file, 1, 1};
	for (; text < fault; text++) {
		place.line += *text == '\n';
		place.column = *text == '\n' ? 1 : place.column + ((*text & 0xC0) != 0x80);
	}
	return place;
}

/* cJSON gives only a place, so the cause is read from the brackets and quotes. */
static const char *cause_of(const char *text, const char *fault, const char *end)
{
	const char *start = text + strspn(text, " \t\n"), *closed = NULL;
	size_t depth = 0;
	bool quoted = false;
	for (const char *c = start; c < end && !closed; c++) {
		if (quoted && *c == '\\')
			c++;
		else if (*c == '"')
			quoted = !quoted;
		else if (!quoted && (*c == '[' || *c == '{') && ++depth > CJSON_NESTING_LIMIT)
			return "the JSON nests deeper than the limit of 1000; export the file again";
		else if (!quoted && (*c == ']' || *c == '}') && --depth == 0)
			closed = c;
	}
	if (*start == '/')
		return "JSON has no comments; remove this one";
	if (!closed)
		return "the JSON is broken here, and never closes; was the file cut short?";
	if (fault > closed && closed + 1 < end)
		return "text follows the end of the JSON; remove it";
	return "the JSON is broken here; export the file again";
}

static void report(Reader *reader, const char *text, const char *fault)
{
	const char *end = text + strlen(text);
	while (end > text && strchr(" \t\n", end[-1]))
		end--;
	diag_report(reader->diag, true, place_of(reader->file, text, fault < end ? fault : end), "%s",
	            cause_of(text, fault, end));
}

const cJSON *json_parse(Reader *reader, Pool *pool)
{
	Text *text = &reader->text;
	Buffer all = {.pool = pool};
	if (!text_limit(text, LIMIT_JSON_MIB))
		return NULL;
	do
		buffer_write(&all, text->block, text->size);
	while (text_next(text));
	if (text->failed)
		return NULL;
	const char *start = buffer_text(&all), *fault = start;
	json_use_pool(pool);
	const cJSON *root = cJSON_ParseWithLengthOpts(start, all.size + 1, &fault, true);
	json_use_pool(NULL);
	if (!root)
		report(reader, start, fault);
	buffer_drop(&all);
	return root;
}

const cJSON *json_member(const cJSON *object, const char *name)
{
	const cJSON *member =
	    cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
	return cJSON_IsNull(member) ? NULL : member;
}

bool json_is_number(const cJSON *item)
{
	return item && cJSON_IsNumber(item) && isfinite(item->valuedouble);
}

bool json_flag(const cJSON *object, const char *name)
{
	const cJSON *member = json_member(object, name);
	return cJSON_IsTrue(member) || (json_is_number(member) && member->valuedouble != 0);
}
