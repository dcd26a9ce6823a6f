/* Looks for a number or a name among the messages of the last run. */
#ifndef TESTS_UNIT_SAID_H
#define TESTS_UNIT_SAID_H

#include "made_up.h"
#include "written.h"

#define BAKES(options, input) ck_assert_msg(BAKE(options, input), "%s", messages())
#define SAID(part) HAS(messages(), part)
#define NEVER_SAID(part) LACKS(messages(), part)

static inline size_t times_said(const char *part)
{
	size_t count = 0;
	for (const char *at = strstr(messages(), part); at; at = strstr(at + 1, part))
		count++;
	return count;
}

#endif
