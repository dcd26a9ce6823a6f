/* File names, and a set of outputs that is written whole or not at all. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/buffer.h"
#include "base/diag.h"

/* "art/leaf.txt" has the name "leaf.txt", the stem "leaf" and the extension ".txt". */
const char *file_name(const char *path);
char *file_stem(Pool *pool, const char *path);
const char *file_extension(const char *path);

bool file_exists(const char *path);

/* "-" stands for standard input or output. */
bool file_is_standard(const char *path);

/* False for standard output, a device or a pipe. */
bool file_is_replaceable(const char *path);

/* Enough of a file to tell what it is: its text, from UTF-8 or UTF-16, with no byte-order mark, no
 * white space at its end, and \n between its lines. Past a megabyte, lines are left out of its
 * middle. It is empty if no regular file is there, and NULL, with errno set, if there is one that
 * cannot be read. */
const char *file_skim(Pool *pool, const char *path);

/* A path inside an input may come from any system. It is absolute if it starts at a root, a drive,
 * a server, a home folder or a scheme such as file:. An address on the web is not. */
bool stored_path_is_absolute(const char *path);
const char *stored_path_name(const char *path);

/* An importer may name a layer after its file's absolute path, and the artist's folders are
 * private. Any other name stays as it is. */
const char *name_without_folders(const char *name);

/* The path of a file in a folder. */
char *file_in(Pool *pool, const char *folder, const char *name);

/* The names in a folder, but for those that begin with a dot, in the order of their bytes. A folder
 * that cannot be read has none. */
const char **folder_list(Pool *pool, const char *path, size_t *count);

/* The files that a word of the command line stands for, in that order, where no shell has expanded
 * its wildcards. A word that matches nothing stands for itself. */
const char **file_expand(Pool *pool, const char *word, size_t *count);

/* Makes a folder and those above it. Follow it with files_write or files_abandon: the folders stay
 * only if the write succeeds. */
bool file_make_folders(Pool *pool, const char *path, Diag *diag);

typedef struct {
	const char *path;
	void (*produce)(const void *context, Buffer *out); /* cannot fail */
	const void *context;
} Output;

/* Refuses an output that is a folder, an input, or another output. Their folders must exist. */
bool files_are_distinct(Pool *pool, const Output *outputs, size_t count, const char *const *inputs,
                        size_t input_count, Diag *diag);

/* Writes each file under a temporary name, then each stream, then renames the files. */
bool files_write(Pool *pool, const Output *outputs, size_t count, Diag *diag);

/* Whether the output's file already holds these very bytes. */
bool file_is_current(Pool *pool, const Output *output);

/* Writes nothing, and reports each file that files_write would change. */
bool files_check(Pool *pool, const Output *outputs, size_t count, Diag *diag);

/* Removes the temporary files and new folders of an unfinished write. Safe in a signal handler. */
void files_abandon(void);

#endif
