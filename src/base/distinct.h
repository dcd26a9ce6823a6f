/* Tells equal names apart by a number: "arm", "arm_2", "arm_3". */
#ifndef BASE_DISTINCT_H
#define BASE_DISTINCT_H

#include "base/map.h"

/* Offers the name itself on the first call for it in a scope, and the next number on each after. */
const char *distinct_offer(Map *offers, const void *scope, const char *name, const char *separator);

/* The same, but it skips an offer that is taken, as "arm_2" is if something has that very name. */
const char *distinct_identifier(Map *taken, const char *name);

#endif
