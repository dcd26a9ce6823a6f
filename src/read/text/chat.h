/* Undoes what chat and mail do to pasted text. */
#ifndef READ_TEXT_CHAT_H
#define READ_TEXT_CHAT_H

#include <stddef.h>

/* If a code fence or quoting (>) comes before any data, removes those and the messages around them.
 * It works in place, and keeps every line end. Takes a string of whole lines, and returns
 * its size. */
size_t chat_strip(char *text, size_t size);

#endif
