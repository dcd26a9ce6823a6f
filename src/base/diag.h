/* Errors and warnings. A stage reports them here, and the command line prints them. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include "base/pool.h"

#include <stdbool.h>

/* A NULL file, or a line or column of 0, is left out of the message. */
typedef struct {
	const char *file;
	size_t line, column;
} Place;

#define NOWHERE ((Place){0})

typedef struct Diag {
	Pool *pool;
	void (*show)(void *context, bool is_error, Place place, const char *message);
	void *context;
	bool strict; /* warnings are shown, and counted, as errors */
	size_t errors;
} Diag;

void diag_report(Diag *diag, bool is_error, Place place, const char *format, ...) PRINTF_LIKE(4, 5);

/* A message gives the cause, then the remedy. diag_error is false, so a caller can return it. */
#define diag_error(diag, ...) (diag_report(diag, true, __VA_ARGS__), false)
#define diag_warn(diag, ...) diag_report(diag, false, __VA_ARGS__)

/* "s", unless there is just one. */
static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

#endif
