/* The command line as it was typed, so that a message can suggest it again with a change. */
#ifndef BASE_COMMAND_H
#define BASE_COMMAND_H

#include "base/pool.h"

#include <stdbool.h>

/* An option with its value, or an input file. */
typedef struct {
	const char *option; /* its long name, with no dashes; NULL for an input */
	const char *lead;  /* what was typed before the value: "-s ", "--select=", or "" for an input */
	const char *value; /* NULL if there is none */
} Argument;

typedef struct {
	Argument *arguments;
	size_t count;
} Command;

/* Whether it has any option in a list such as "range|markers". */
bool command_has(const Command *command, const char *options);

/* The command on a line of its own, to end a message with. It leaves out the options in `without`,
 * a list such as "select|layers", and ends in `more`, which is already quoted for a shell. Either
 * may be empty. */
const char *command_line(Pool *pool, const Command *command, const char *without, const char *more);

/* The same line with one value changed. `value` is the very string that the parser was given. */
const char *command_with_value(Pool *pool, const Command *command, const char *value,
                               const char *better);

#endif
