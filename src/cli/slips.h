/* Slips of typing and pasting that would otherwise end in "no such file". Each function returns
 * false after an error that gives the command as it was probably meant. */
#ifndef CLI_SLIPS_H
#define CLI_SLIPS_H

#include "base/diag.h"

/* Long dashes and curly quotes, which a chat or a word processor puts into a command. */
bool check_typography(Pool *pool, size_t count, char *const *words, Diag *diag);

/* An input that is really the rest of a name with spaces, a value without its =, an output without
 * its -o, or the value of an option that the one before it swallowed. */
bool check_stray_words(Pool *pool, const Command *command, Diag *diag);

/* --scale 0,5 is two factors, though much of the world writes a half that way. */
void warn_of_decimal_comma(const Command *command, Diag *diag);

#endif
