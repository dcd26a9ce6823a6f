/* Names that C can use, made from the names that people give. */
#ifndef BASE_SLUG_H
#define BASE_SLUG_H

#include "base/str.h"

/* ASCII letters and digits, with one underscore for each run of anything else between them: "Pin
 * #3" gives "Pin_3", and as a slug "pin_3". It may be empty. */
char *str_words(Pool *pool, const char *text);
char *str_slug(Pool *pool, const char *text);

bool str_has_letter(const char *text);
bool str_is_identifier(const char *text);

#endif
