/* cJSON on a pool: a tree costs no call to free, and running out of memory is no syntax error. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/pool.h"

#include <cJSON.h>

/* All that cJSON allocates comes from `pool`, until this is called again. NULL means malloc. */
void json_use_pool(Pool *pool);

#endif
