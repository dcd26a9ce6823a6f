/* What the writers make of the table that was baked last. Its name is "t". */
#ifndef TESTS_UNIT_WRITTEN_H
#define TESTS_UNIT_WRITTEN_H

#include "base/json.h"
#include "support.h"

/* `format` is as --format takes it. */
const char *written(const char *format);
const cJSON *written_json(void);
const char *reported(void);

/* These fail the test if there is no such member or item. */
const cJSON *member(const cJSON *object, const char *name);
const cJSON *item(const cJSON *array, int index);

void expect_part(const char *text, const char *part);
#define HAS(text, part) (mark_point(), expect_part(text, part))
#define LACKS(text, part) ck_assert_msg(!strstr(text, part), "'%s' is in\n%.1500s", part, text)

#endif
