#include "read/json_tree.h"

#include "model/limits.h"

#include <string.h>

static void report(Reader *reader, const char *text, const char *fault)
{
	Place place = {reader->file, 1, 1};
	size_t depth = 0;
	bool quoted = false;
	const char *end = text + strlen(text);
	while (end > text && strchr(" \t\n", end[-1]))
		end--;
	for (const char *c = text; c < fault && c < end; c++) {
		place.line += *c == '\n';
		place.column = *c == '\n' ? 1 : place.column + ((*c & 0xC0) != 0x80);
	}
	const char *c = text;
	for (; c < end && (c < fault || quoted); c++) {
		if (quoted && *c == '\\' && c + 1 < end)
			c++;
		else if (*c == '"')
			quoted = !quoted;
		else if (!quoted && strchr("[{]}", *c))
			depth += *c == '[' || *c == '{' ? 1 : (size_t)-1;
	}
	const char *cause = "the JSON is broken here; export the file again";
	if (depth >= CJSON_NESTING_LIMIT)
		cause = "the JSON nests deeper than the limit of 1000; export the file again";
	else if (depth == 0)
		cause = "text follows the end of the JSON; remove it";
	else if (c >= end)
		cause = "the JSON ends too soon; was the file cut short?";
	diag_report(reader->diag, true, place, "%s", cause);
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
