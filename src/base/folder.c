#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "base/folder.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <windows.h>

enum { MAX_PATH_UNITS = 32768 };

static const char **read_names(Pool *pool, const char *path, size_t *count)
{
	const char **names = NULL;
	wchar_t pattern[MAX_PATH_UNITS];
	WIN32_FIND_DATAW found;
	if (!MultiByteToWideChar(CP_UTF8, 0, pool_printf(pool, "%s/*", path), -1, pattern,
	                         MAX_PATH_UNITS))
		return NULL;
	HANDLE search = FindFirstFileW(pattern, &found);
	if (search == INVALID_HANDLE_VALUE)
		return NULL;
	do {
		char name[3 * MAX_PATH];
		if (found.cFileName[0] != '.' &&
		    WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL))
			POOL_APPEND(pool, names, *count, pool_printf(pool, "%s", name));
	} while (FindNextFileW(search, &found));
	FindClose(search);
	return names;
}

#else

#include <dirent.h>

static const char **read_names(Pool *pool, const char *path, size_t *count)
{
	const char **names = NULL;
	DIR *folder = opendir(path);
	if (!folder)
		return NULL;
	for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
		if (entry->d_name[0] != '.')
			POOL_APPEND(pool, names, *count, pool_printf(pool, "%s", entry->d_name));
	closedir(folder);
	return names;
}

#endif

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char **folder_list(Pool *pool, const char *path, size_t *count)
{
	*count = 0;
	const char **names = read_names(pool, path, count);
	if (names)
		qsort(names, *count, sizeof *names, compare_names);
	return names;
}
