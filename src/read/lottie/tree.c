#include "read/lottie/tree.h"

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

/* cJSON gives only a place, so the cause is a guess from what stands there. */
static const char *cause_of(const char *fault, bool is_after_the_end)
{
	if (is_after_the_end)
		return "text follows the end of the JSON; remove it";
	if (*fault == '/')
		return "JSON has no comments; remove this one";
	return *fault == '[' || *fault == '{'
	           ? "the JSON is broken here, or nests deeper than the limit of 1000; export the file "
	             "again"
	           : "the JSON is broken here, or was cut short; export the file again";
}

/* Bodymovin can write half of an emoji, as "\ud83d", which cJSON refuses. It becomes U+FFFD. */
static void replace_lone_surrogates(char *text)
{
	static const char replacement[] = {'f', 'f', 'f', 'd'};
	for (text = strchr(text, '\\'); text && text[1]; text = strchr(text + 2, '\\')) {
		if (text[1] != 'u' || tolower(text[2]) != 'd' || !text[3] ||
		    !strchr("89abcdef", tolower(text[3])) || !isxdigit(text[4]) || !isxdigit(text[5]))
			continue;
		if (tolower(text[3]) < 'c' && str_after(text + 6, "\\ud") && tolower(text[9]) >= 'c')
			text += 6;
		else
			memcpy(text + 2, replacement, sizeof replacement);
	}
}

const cJSON *json_parse(Reader *reader, Pool *pool)
{
	const char *text = reader->bytes.bytes, *end = text;
	if (!reader_fits(reader, reader->file_size, LIMIT_JSON_MIB))
		return NULL;
	replace_lone_surrogates(reader->bytes.bytes);
	json_use_pool(pool);
	const cJSON *root = cJSON_ParseWithLengthOpts(text, reader->bytes.size, &end, false);
	json_use_pool(NULL);
	if (root)
		end += strspn(end, " \t\n");
	if (root && !*end)
		return root;
	diag_report(reader->diag, LEVEL_ERROR, place_of(reader->file, text, end), "%s",
	            cause_of(end, root));
	return NULL;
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
