/* Undoes what chat and mail do to pasted text. */
#ifndef READ_TEXT_CHAT_H
#define READ_TEXT_CHAT_H

#include <stddef.h>

/* Removes quoting (>), code fences and the messages around them, in place, but keeps every line
 * end. Takes a string of whole lines, and returns its new size. */
size_t chat_strip(char *text, size_t size);

#endif
