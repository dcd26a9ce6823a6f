/* The one text decoder, for every format that is text. */
#ifndef READ_TEXT_TEXT_H
#define READ_TEXT_TEXT_H

#include "read/reader.h"

/* Returns the first 64 KiB or so of the text, in whole lines: enough to judge the file by.
 *
 * The first call decodes reader->bytes in place. Whatever the encoding and line ends were, it is
 * then a string of plain UTF-8 in which each line ends in \n. No line is added or lost, so line
 * numbers still hold. Returns NULL if the bytes are not text. */
char *text_head(Reader *reader);

#endif
