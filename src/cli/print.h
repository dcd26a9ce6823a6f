/* The text that the command prints for people. Each function suits an Output. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "base/buffer.h"

#define KEYBAKE_VERSION "1.0.0"

extern const char usage[];

void print_help(const void *nothing, Buffer *out);
void print_version(const void *nothing, Buffer *out);
void print_list(const void *context, Buffer *out);   /* of Sources */
void print_report(const void *context, Buffer *out); /* of a Table */

#endif
