/* All that differs between systems. Paths are UTF-8, files are binary, and a failure sets errno. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_STREAM } FileKind;

typedef struct {
	FileKind kind;
	uint64_t size, volume, number;
	unsigned permissions;
} FileInfo;

/* Makes the standard streams binary and a closed pipe an ordinary write error. Returns the
 * arguments in UTF-8. */
char **platform_start(Pool *pool, int *argc, char **argv);

bool platform_is_terminal(FILE *stream);
bool platform_has_colour(FILE *stream);
bool platform_is_separator(char c);

/* Whether a backslash continues a command on the next line, in any shell that is usual here. */
bool platform_continues_lines(void);

/* Asks for large pages, where the system has them. Small ones make a long run 15% slower. */
void platform_use_large_pages(void *memory, size_t size);

/* Has an interrupt call `clean_up` before it ends the program. */
void platform_on_interrupt(void (*clean_up)(void));
void platform_hold_interrupts(bool hold);

FileInfo platform_path_info(const char *path);
FileInfo platform_stream_info(FILE *stream);

/* Counts the names in a folder that do not begin with a dot, and returns them in any order. */
const char **platform_list(Pool *pool, const char *folder, size_t *count);

/* Whether a name fits a pattern with * and ?. Never, where the shell has expanded those already. */
bool platform_matches(const char *name, const char *pattern);

/* The path at the end of any symbolic links, whether or not a file is there. */
const char *platform_follow_links(Pool *pool, const char *path);

/* The one absolute path of a file or folder, with no link or dot in it; NULL if there is none. */
const char *platform_real_path(Pool *pool, const char *path);

/* Converts UTF-16, which it may change, to UTF-8, and returns the size of that. `out` needs room
 * for three bytes a unit. Half of a surrogate pair becomes U+FFFD. */
size_t platform_from_utf16(char *bytes, size_t units, bool big_endian, char *out);

FILE *platform_open(const char *path, const char *mode);

/* Fails if the file exists. It gets the permissions of `like`, if that is a regular file. */
FILE *platform_create(const char *path, FileInfo like);

bool platform_make_folder(const char *path);
void platform_remove_folder(const char *path); /* only if it is empty */
bool platform_link(const char *existing, const char *second_name);
bool platform_replace(const char *from, const char *to);
void platform_remove(const char *path);
unsigned platform_process(void);

#endif
