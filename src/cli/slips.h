/* Slips of typing and pasting. Each check returns false after an error that names the slip. */
#ifndef CLI_SLIPS_H
#define CLI_SLIPS_H

#include "base/diag.h"

/* An option with a long dash, which a chat or a word processor puts in place of two short ones. */
bool check_dashes(const char *word, Diag *diag);

/* An input that is really the rest of a name with spaces, a value without its =, an output without
 * its -o, or the value of an option that the one before it swallowed. */
bool check_stray_words(Diag *diag);

/* --scale 0,5 is two factors, though much of the world writes a half that way. */
void warn_of_decimal_comma(const Command *command, Diag *diag);

#endif
