/* Runs any text as an expression in a small scene, on a number, a point, a path and a slider that
 * can all read one another. */
#include "base/buffer.h"
#include "drive.h"

/* The text goes in place of each @. */
static const char scene[] =
    "{'fr': 10, 'ip': 0, 'op': 3, 'w': 90, 'h': 60, 'nm': 'c', 'markers': [{'cm': 'm', 'tm': 1}],"
    "'layers': [{'nm': 'a', 'ind': 1, 'parent': 2, 'ty': 4, 'ao': 1,"
    "  'ks': {'r': {'k': [{'t': 0, 's': 1}, {'t': 2, 's': 5}], 'x': '@'}},"
    "  'shapes': [{'ty': 'gr', 'it': [{'ty': 'sh', 'ks': {'x': '@', 'k': ["
    "    {'t': 0, 's': [{'v': [[0, 0], [9, 2]], 'o': [[3, 4], [0, 0]]}]},"
    "    {'t': 2, 's': [{'v': [[1, 0], [4, 7], [8, 1]], 'c': true}]}]}},"
    "    {'ty': 'sr'}, {'ty': 'st', 'w': {'k': 2}},"
    "    {'ty': 'rp', 'c': {'k': 2}, 'tr': {'r': {'k': 3}}}, {'ty': 'tr'}]}]},"
    " {'nm': 'b', 'ind': 2, 'ty': 1, 'sw': 4, 'sh': 5,"
    "  'masksProperties': [{'pt': {'k': {'v': [[0, 0], [4, 0], [2, 5]], 'c': true}}}],"
    "  'ks': {'p': {'k': [{'t': 1, 's': [1, 2], 'h': 1}, {'t': 2, 's': [5, 7]}], 'x': '@'}},"
    "  'ef': [{'nm': 'e', 'en': 1, 'ef': [{'ty': 0, 'v': {'k': 3, 'x': '@'}},"
    "    {'ty': 10, 'v': {'k': 1}}, {'ty': 2, 'v': {'k': [1, 0, 0, 1]}}]}]}]}";

static void put_escaped(Buffer *json, const uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (bytes[i] < ' ' || bytes[i] == '"' || bytes[i] == '\\')
			buffer_printf(json, "\\u%04x", bytes[i]);
		else
			buffer_put(json, (char)bytes[i]);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	Pool pool = {0};
	Buffer json = {.pool = &pool};
	for (const char *c = scene; *c; c++) {
		if (*c == '@')
			put_escaped(&json, bytes, size);
		else
			buffer_put(&json, *c == '\'' ? '"' : *c);
	}
	drive("", (const uint8_t *)json.bytes, json.size);
	pool_release(&pool);
	return 0;
}
