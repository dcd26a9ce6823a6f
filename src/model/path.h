/* A track's path, such as Transform/Position: a chain of parts that siblings share. */
#ifndef MODEL_PATH_H
#define MODEL_PATH_H

#include "base/map.h"

#include <stdbool.h>

/* A part with no name is left out of the path. That lets a reader add "Layer 1" or a file's stem
 * after the parts below it exist. */
typedef struct Path {
	const struct Path *parent;
	const char *name;
	const char *key; /* the name, for comparing in any letter case */
	bool is_repeat;  /* path_unique added a number to its name */
} Path;

/* Remembers the names in use under each part. */
typedef struct {
	Map uses, groups;
	Path **group_list;
	size_t group_count;
} PathTree;

PathTree path_tree(Pool *pool);
void path_tree_drop(PathTree *tree);

/* A new part, with a name or none. */
Path *path_new(Pool *pool, const Path *parent, const char *name);
void path_rename(Pool *pool, Path *path, const char *name);

/* The part of this name under `parent`, made on first use. */
const Path *path_group(PathTree *tree, const Path *parent, const char *name);

/* A new part, with " #2" or " #3" added if the name is taken. */
const Path *path_unique(PathTree *tree, const Path *parent, const char *name);

/* The next named part toward the root, or NULL. */
const Path *path_up(const Path *path);
size_t path_depth(const Path *path);

/* The last `parts` parts with a slash between them; all of them for PATH_WHOLE. */
#define PATH_WHOLE ((size_t)-1)
char *path_text(Pool *pool, const Path *path, size_t parts);

/* The same, escaped so that --select reads it back. */
char *path_spec(Pool *pool, const Path *path, size_t parts);

#endif
