/* The keyframe text that After Effects, Mocha and scripts put on the clipboard. */
#ifndef READ_CLIPBOARD_H
#define READ_CLIPBOARD_H

#include "read/reader.h"

/* Whether the head of a file has this text's title, fields or headings. */
bool clipboard_is_document(const char *head);

/* Whether it is rows copied out of such text, each with its leading tab. */
bool clipboard_is_rows(const char *head);

bool clipboard_read(Reader *reader);

#endif
