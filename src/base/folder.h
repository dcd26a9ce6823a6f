/* What is in a folder. Like platform.h, this differs between systems. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include "base/pool.h"

/* The names in a folder, but for those that begin with a dot, in the order of their bytes. A folder
 * that cannot be read has none. */
const char **folder_list(Pool *pool, const char *path, size_t *count);

#endif
