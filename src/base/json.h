/* cJSON on a pool: a tree costs no call to free, and running out of memory is no syntax error. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/pool.h"

#include <cJSON.h>

#if CJSON_VERSION_MAJOR * 10000 + CJSON_VERSION_MINOR * 100 + CJSON_VERSION_PATCH < 10714
#error "keybake needs cJSON 1.7.14 or later; install a newer libcjson-dev (Homebrew: cjson)"
#endif

/* All that cJSON allocates comes from `pool`, until this is called again. NULL means malloc. */
void json_use_pool(Pool *pool);

#endif
