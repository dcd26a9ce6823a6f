/* Tells equal names apart by a number: "arm", "arm_2", "arm_3". */
#ifndef BASE_DISTINCT_H
#define BASE_DISTINCT_H

#include "base/map.h"

/* Offers the name itself on the first call for it in a scope, and the next number on each after. */
const char *distinct_offer(Map *offers, const void *scope, const char *name, const char *separator);

/* The first offer that has not been given out already, as "arm_2" may have been under that name. */
const char *distinct_identifier(Map *taken, const char *name);

#endif
