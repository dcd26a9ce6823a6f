/* The one text decoder. Whatever the encoding and line ends, it gives blocks of whole lines of
 * plain UTF-8, each line ending in \n. No line is added or lost, so line numbers hold.
 * A block has the slack after it that digits_scan needs. */
#ifndef READ_TEXT_H
#define READ_TEXT_H

#include "base/diag.h"
#include "read/tidy.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
	char *block; /* a string that the reader may change; the first holds enough to judge the file by
	              */
	size_t size;
	bool failed; /* an error has been reported */

	Diag *diag;
	const char *file;
	FILE *stream;
	uint64_t file_bytes, bytes_read;
	int limit_mib;
	enum { TEXT_BYTES, TEXT_UTF16_LITTLE, TEXT_UTF16_BIG } encoding;
	bool ended;
	Buffer wide, pending;
	size_t taken; /* the bytes of `pending` that made the block */
	char covered; /* the byte under the block's NUL */
	Tidy tidy;
} Text;

/* Loads the first block. Call text_close whatever it returns. */
bool text_open(Text *text, Pool *pool, FILE *stream, const char *file, Diag *diag);

/* Loads the next. False at the end, or if it `failed`. */
bool text_next(Text *text);

/* Lowers the limit on the size of the input, and checks it. */
bool text_limit(Text *text, int limit_mib);
void text_close(Text *text);

#endif
