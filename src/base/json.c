#include "base/json.h"

/* cJSON's hooks take no context. */
static Pool *current;

static void *CJSON_CDECL allocate(size_t size)
{
	return pool_alloc(current, size, 1);
}

static void CJSON_CDECL leave_to_pool(void *memory)
{
	(void)memory;
}

void json_use_pool(Pool *pool)
{
	cJSON_Hooks hooks = {allocate, leave_to_pool};
	current = pool;
	cJSON_InitHooks(pool ? &hooks : NULL);
}
