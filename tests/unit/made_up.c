#include "made_up.h"

const char *animation(const char *layers, const char *more)
{
	static char text[40000];
	snprintf(text, sizeof text, "{'fr':10,'ip':0,'op':4,'layers':[%s]%s}", layers, more);
	for (char *c = text; (c = strpbrk(c, "'`")); c++)
		*c = *c == '`' ? '\'' : '"';
	return text;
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
