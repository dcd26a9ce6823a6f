/* The input as a cJSON tree, and its members read with care. */
#ifndef READ_LOTTIE_TREE_H
#define READ_LOTTIE_TREE_H

#include "base/json.h"
#include "read/reader.h"

/* Parses the whole input into `pool`. Returns NULL, after an error, if it is broken. */
const cJSON *json_parse(Reader *reader, Pool *pool);

/* NULL if the member is missing or null, or `object` is no object. */
const cJSON *json_member(const cJSON *object, const char *name);

/* Whether the item is a finite number. */
bool json_is_number(const cJSON *item);

/* True for true and for any number but 0. */
bool json_flag(const cJSON *object, const char *name);

#endif
