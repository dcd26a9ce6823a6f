#include "base/distinct.h"

const char *distinct_offer(Map *offers, const void *scope, const char *name, const char *separator)
{
	size_t number = ++*map_slot(offers, scope, name);
	return number == 1 ? name : pool_printf(offers->pool, "%s%s%zu", name, separator, number);
}

const char *distinct_identifier(Map *taken, const char *name)
{
	const char *offer = distinct_offer(taken, NULL, name, "_");
	if (offer == name)
		return name;
	while (map_get(taken, NULL, offer))
		offer = distinct_offer(taken, NULL, name, "_");
	map_add(taken, NULL, offer);
	return offer;
}
