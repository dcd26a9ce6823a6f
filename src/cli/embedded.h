/* The runtime headers, built into the binary by scripts/embed. */
#ifndef CLI_EMBEDDED_H
#define CLI_EMBEDDED_H

#include <stddef.h>

typedef struct {
	const char *name;
	const unsigned char *bytes;
	size_t size;
} Embedded;

/* It ends with a NULL name. */
extern const Embedded embedded_files[];

#endif
