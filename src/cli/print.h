/* The text that the command prints for people. Each function suits an Output. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "model/spec.h"
#include "scene/evaluator.h"

#define KEYBAKE_VERSION "2.0.0"

extern const char usage[];

typedef struct {
	const Sources *sources;
	Evaluator *evaluator;
	const Spec *specs; /* only the tracks that these match; all if there are none */
	size_t spec_count;
	bool folds; /* for a terminal: leaves out still tracks, and narrows the table */
} Listing;

/* False, after an error, if a SPEC matches nothing. */
bool listing_check(Pool *pool, const Listing *listing, Diag *diag);

/* Which layers of a source move, and by which of their tracks. */
void print_summary(Buffer *out, Evaluator *evaluator, const Source *source);

/* A message as the terminal gets it. No line passes MESSAGE_COLUMNS characters, except that one
 * which starts with two spaces is a command to paste, and stays whole. */
enum { MESSAGE_COLUMNS = 200 };
void print_message(Buffer *out, Level level, Place place, const char *message, bool in_colour);

void print_brief_help(const void *nothing, Buffer *out);
void print_help(const void *nothing, Buffer *out);
void print_version(const void *nothing, Buffer *out);
void print_list(const void *context, Buffer *out);   /* of a Listing */
void print_report(const void *context, Buffer *out); /* of a Table */

#endif
