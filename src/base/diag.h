/* Errors, warnings and notes. A stage reports them here, and the command line prints them. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include "base/command.h"

#include <stdbool.h>

/* A NULL file, or a line or column of 0, is left out of the message. */
typedef struct {
	const char *file;
	size_t line, column;
} Place;

#define NOWHERE ((Place){0})

typedef enum {
	LEVEL_NOTE,    /* the numbers are right, and something beside them is left out */
	LEVEL_WARNING, /* a guess that the file cannot settle */
	LEVEL_ERROR,   /* there is no answer */
	LEVELS
} Level;

extern const char *const level_names[LEVELS];

typedef struct Diag {
	Pool *pool;
	/* NULL to count the errors and show nothing. */
	void (*show)(void *context, Level level, Place place, const char *message);
	void *context;
	Command command;
	bool strict; /* warnings are shown, and counted, as errors */
	bool force;  /* a known difference is let through */
	size_t errors;
} Diag;

void diag_report(Diag *diag, Level level, Place place, const char *format, ...) PRINTF_LIKE(4, 5);

/* A message gives the cause, then the remedy. diag_error is false, so a caller can return it. */
#define diag_error(diag, ...) (diag_report(diag, LEVEL_ERROR, __VA_ARGS__), false)
#define diag_warn(diag, ...) diag_report(diag, LEVEL_WARNING, __VA_ARGS__)
#define diag_note(diag, ...) diag_report(diag, LEVEL_NOTE, __VA_ARGS__)

/* The table would differ from the source. This is an error that names --force; under --force it is
 * a warning, or with --strict too a note. The stage carries on either way, so that the user sees
 * all that --force would let through. The error stops the run before anything is written. */
void diag_differs(Diag *diag, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* The user's own command with a change, on a line of its own: see command_line. */
const char *diag_command(const Diag *diag, const char *without, const char *more);

/* A user's name for something, cut short if it would swamp a message. */
const char *diag_name(const Diag *diag, const char *name);

/* A list for a message, which names three things and counts the rest. Start it at zero. */
enum { NAMES_LISTED = 3 };

typedef struct {
	const char *names[NAMES_LISTED];
	size_t count;
} NameList;

void names_add(NameList *list, const char *name);

/* "a", "a and b", "a, b and c" or "a, b, c and 4 more", with `quote` on each side of a name. */
const char *names_text(Pool *pool, const NameList *list, const char *quote);

/* The same for phrases, which are never cut short. Put a name in one through listed_name. */
const char *phrases_text(Pool *pool, const NameList *list);
const char *listed_name(Pool *pool, const char *name);

/* "s", unless there is just one. */
static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

#endif
