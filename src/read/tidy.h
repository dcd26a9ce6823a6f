/* Undoes what editors, web pages and chat do to text: line ends, Latin-1, odd spaces and signs,
 * colour codes, quoting marks, and code fences with the talk around them. */
#ifndef READ_TIDY_H
#define READ_TIDY_H

#include "base/buffer.h"

#include <stdbool.h>

/* Set out.pool, and the rest to zero. */
typedef struct {
	Buffer out;
	bool past_head;
	enum { FENCE_NONE, FENCE_OPEN, FENCE_CLOSED } fence;
} Tidy;

/* Takes whole lines, with a NUL after them. Returns them, or a tidy copy, and updates *size. */
char *tidy_block(Tidy *tidy, char *lines, size_t *size);

#endif
