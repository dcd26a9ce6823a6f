#include "made_up.h"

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
