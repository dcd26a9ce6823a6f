/* The one table of options, which drives both parsing and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/job.h"

typedef enum {
	GROUP_COMMON,
	GROUP_READ,
	GROUP_BAKE,
	GROUP_EDIT,
	GROUP_PACK,
	GROUP_WRITE,
	GROUPS
} OptionGroup;

enum {
	OPTION_REPEATS = 1,
	OPTION_NO_TRACE = 2,         /* it does not shape the table, so the header does not record it */
	OPTION_VALUE_IS_OPTIONAL = 4 /* its value follows an =; with none, `take` gets NULL */
};

typedef struct {
	const char *name;
	char letter;
	const char *value; /* its name in --help; NULL for a flag */

	/* For an option with a value: takes it, and returns NULL or what was expected. */
	const char *(*take)(Job *job, const char *value);
	size_t flag; /* for a flag: where its bool is in a Job */
	OptionGroup group;
	unsigned traits;
	const char *help;
} Option;

extern const Option option_table[];
extern const size_t option_count;

/* These return NULL if there is no such option. */
const Option *option_named(const char *name, size_t length);
const Option *option_lettered(int letter);

#endif
