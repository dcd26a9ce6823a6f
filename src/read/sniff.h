/* Tells what kind of file this is, and what to do about one that keybake does not read. */
#ifndef READ_SNIFF_H
#define READ_SNIFF_H

#include <stdbool.h>
#include <stddef.h>

/* Advice on the first bytes of a file that is not text, or NULL. */
const char *sniff_bytes(const char *bytes, size_t size, const char *file);

/* Advice on decoded text of the wrong kind, or NULL. */
const char *sniff_text(const char *head);

bool sniff_is_json(const char *head);

/* Whether bytes that are neither UTF-16 nor known by sniff_bytes are no text at all. */
bool sniff_is_binary(const char *bytes, size_t size);

#endif
