#include "made_up.h"

enum { TEXT_BYTES = 60000, KEPT_TEXTS = 4 };

/* Writes the JSON of what stands in round brackets. */
static void put_property(Buffer *out, const char *text)
{
	const char *to = strstr(text, " to ");
	if (to)
		text =
		    pool_printf(out->pool, "0: %.*s; 4: %s", (int)(to - text), text, to + strlen(" to "));
	if (!strchr(text, ':')) {
		buffer_printf(out, "{\"k\": %s}", text);
		return;
	}
	size_t count;
	char **keys = str_split(out->pool, text, ';', &count);
	buffer_puts(out, "{\"k\": [");
	for (size_t i = 0; i < count; i++) {
		int frame_length = (int)strcspn(keys[i], ":");
		const char *value = keys[i] + frame_length + 1, *hold = strstr(value, " hold");
		buffer_printf(out, "%s{\"t\": %.*s, \"s\": %.*s%s}", i ? ", " : "", frame_length, keys[i],
		              hold ? (int)(hold - value) : (int)strlen(value), value,
		              hold ? ", \"h\": 1" : "");
	}
	buffer_puts(out, "]}");
}

const char *animation(const char *layers, const char *more)
{
	static char texts[KEPT_TEXTS][TEXT_BYTES];
	static size_t calls;
	Pool pool = {0};
	Buffer json = {.pool = &pool};
	bool in_string = false;
	for (const char *c =
	         pool_printf(&pool, "{'fr':10,'ip':0,'op':4,'layers':[%s]%s}", layers, more);
	     *c; c++) {
		if (*c == '\'' || *c == '"') {
			buffer_put(&json, '"');
			in_string = c[-1] == '\\' ? in_string : !in_string;
		} else if (*c == '`') {
			buffer_put(&json, '\'');
		} else if (*c == '(' && !in_string) {
			size_t length = strcspn(c + 1, ")");
			put_property(&json, str_copy(&pool, c + 1, length));
			c += length + 1;
		} else {
			buffer_put(&json, *c);
		}
	}
	char *text = texts[calls++ % KEPT_TEXTS];
	ck_assert_int_lt(snprintf(text, TEXT_BYTES, "%s", buffer_text(&json)), TEXT_BYTES);
	pool_release(&pool);
	return text;
}

const char *with_precomp(const char *layers, const char *inside)
{
	static char assets[TEXT_BYTES];
	snprintf(assets, sizeof assets, ", 'assets': [{'id': 'c', 'layers': [%s]}]", inside);
	return animation(layers, assets);
}

const char *with_markers(const char *layers, const char *markers)
{
	static char list[TEXT_BYTES];
	snprintf(list, sizeof list, ", 'markers': [%s]", markers);
	return animation(layers, list);
}

void begin_project(int version)
{
	static Pool pool;
	pool_release(&pool);
	aep_begin(&pool, (AepProject){version});
}

void begin_ball(void)
{
	begin_project(25);
	AEP_COMPOSITION(0);
	AEP_LAYER("Ball");
}

bool bake_project(const char *options)
{
	return bake_bytes(options, aep_end()->bytes, aep_end()->size);
}
