#include "written.h"

#include "cli/print.h"

const char *written(const char *format)
{
	WriteOptions options = {.format = format, .name = "t"};
	Buffer text = {.pool = &test_pool};
	Output *outputs = NULL;
	size_t count = 0;
	ck_assert_msg(write_plan(&test_pool, &table, &options, &outputs, &count, &test_diag), "%s",
	              messages());
	outputs->produce(outputs->context, &text);
	return buffer_text(&text);
}

const cJSON *written_json(void)
{
	const char *text = written("json");
	json_use_pool(&test_pool);
	const cJSON *root = cJSON_Parse(text);
	json_use_pool(NULL);
	ck_assert_msg(root, "this is not JSON:\n%.1500s", text);
	return root;
}

const char *reported(void)
{
	Buffer text = {.pool = &test_pool};
	print_report(&table, &text);
	return buffer_text(&text);
}

const cJSON *member(const cJSON *object, const char *name)
{
	const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
	if (!found)
		ck_abort_msg("the JSON has no '%s'", name);
	return found;
}

const cJSON *item(const cJSON *array, int index)
{
	const cJSON *found = cJSON_GetArrayItem(array, index);
	if (!found)
		ck_abort_msg("an array of the JSON has no item %d", index);
	return found;
}

void expect_part(const char *text, const char *part)
{
	ck_assert_msg(strstr(text, part), "'%s' is not in\n%.1500s", part, text);
}
