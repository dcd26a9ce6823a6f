#include "base/platform.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include <shellapi.h>
#include <shlwapi.h>

enum { MAX_PATH_UNITS = 32768 };

typedef struct {
	wchar_t units[MAX_PATH_UNITS];
} WidePath;

static void (*interrupt_clean_up)(void);
static CRITICAL_SECTION interrupt_lock;
static UINT old_code_page;

/* A path that does not convert becomes the empty one, which every call refuses. */
static const wchar_t *widen(WidePath *wide, const char *path)
{
	if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->units, MAX_PATH_UNITS))
		wide->units[0] = 0;
	return wide->units;
}

static char *narrow(Pool *pool, const wchar_t *wide)
{
	int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
	char *text = pool_alloc(pool, (size_t)size + 1, 1);
	WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
	return text;
}

static bool with_errno(BOOL succeeded)
{
	if (!succeeded)
		errno = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
	return succeeded;
}

static HANDLE handle_of(FILE *stream)
{
	return (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
}

static void restore_console(void)
{
	SetConsoleOutputCP(old_code_page);
}

char **platform_start(Pool *pool, int *argc, char **argv)
{
	_setmode(_fileno(stdout), _O_BINARY);
	_setmode(_fileno(stderr), _O_BINARY);
	if (!platform_is_terminal(stdin))
		_setmode(_fileno(stdin), _O_BINARY);
	InitializeCriticalSection(&interrupt_lock);
	old_code_page = GetConsoleOutputCP();
	if (old_code_page && SetConsoleOutputCP(CP_UTF8))
		atexit(restore_console);

	wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
	if (!wide)
		return argv;
	argv = POOL_NEW(pool, char *, (size_t)*argc + 1);
	for (int i = 0; i < *argc; i++)
		argv[i] = narrow(pool, wide[i]);
	LocalFree(wide);
	return argv;
}

bool platform_is_terminal(FILE *stream)
{
	DWORD mode;
	return GetConsoleMode(handle_of(stream), &mode);
}

bool platform_has_colour(FILE *stream)
{
	DWORD mode;
	return GetConsoleMode(handle_of(stream), &mode) &&
	       SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool platform_continues_lines(void)
{
	return false;
}

bool platform_is_separator(char c)
{
	return c == '/' || c == '\\' || c == ':';
}

void platform_use_large_pages(void *memory, size_t size)
{
	(void)memory, (void)size;
}

/* Runs on a thread of its own, and keeps the lock until the process ends. */
static BOOL WINAPI on_console_event(DWORD event)
{
	(void)event;
	EnterCriticalSection(&interrupt_lock);
	interrupt_clean_up();
	restore_console();
	return FALSE;
}

void platform_on_interrupt(void (*clean_up)(void))
{
	interrupt_clean_up = clean_up;
	SetConsoleCtrlHandler(on_console_event, TRUE);
}

void platform_hold_interrupts(bool hold)
{
	if (hold)
		EnterCriticalSection(&interrupt_lock);
	else
		LeaveCriticalSection(&interrupt_lock);
}

static FileInfo describe(HANDLE handle)
{
	BY_HANDLE_FILE_INFORMATION info;
	if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info))
		return (FileInfo){.kind = FILE_STREAM};
	return (FileInfo){info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
	                  (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
	                  info.dwVolumeSerialNumber,
	                  (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow, 0};
}

static HANDLE open_to_look(const char *path)
{
	WidePath wide;
	return CreateFileW(widen(&wide, path), 0,
	                   FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
	                   FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

FileInfo platform_path_info(const char *path)
{
	HANDLE handle = open_to_look(path);
	if (handle == INVALID_HANDLE_VALUE)
		return (FileInfo){0};
	FileInfo info = describe(handle);
	CloseHandle(handle);
	return info;
}

FileInfo platform_stream_info(FILE *stream)
{
	return describe(handle_of(stream));
}

const char **platform_list(Pool *pool, const char *folder, size_t *count)
{
	const char **names = NULL;
	WidePath wide;
	WIN32_FIND_DATAW found;
	HANDLE search = FindFirstFileW(widen(&wide, pool_printf(pool, "%s/*", folder)), &found);
	if (search == INVALID_HANDLE_VALUE)
		return NULL;
	do {
		if (found.cFileName[0] != '.')
			POOL_APPEND(pool, names, *count, narrow(pool, found.cFileName));
	} while (FindNextFileW(search, &found));
	FindClose(search);
	return names;
}

/* FindFirstFile would match short names too, so that *.aep found leaf.aepx as LEAF~1.AEP. */
bool platform_matches(const char *name, const char *pattern)
{
	WidePath a, b;
	return PathMatchSpecW(widen(&a, name), widen(&b, pattern));
}

const char *platform_real_path(Pool *pool, const char *path)
{
	WidePath wide;
	HANDLE handle = open_to_look(path);
	if (handle == INVALID_HANDLE_VALUE)
		return NULL;
	DWORD length = GetFinalPathNameByHandleW(handle, wide.units, MAX_PATH_UNITS, 0);
	CloseHandle(handle);
	return length && length < MAX_PATH_UNITS ? narrow(pool, wide.units) : NULL;
}

const char *platform_follow_links(Pool *pool, const char *path)
{
	const char *real = platform_real_path(pool, path);
	return real ? real : path;
}

size_t platform_from_utf16(char *bytes, size_t units, bool big_endian, char *out)
{
	if (big_endian)
		_swab(bytes, bytes, 2 * (int)units);
	return (size_t)WideCharToMultiByte(CP_UTF8, 0, (wchar_t *)bytes, (int)units, out,
	                                   3 * (int)units, NULL, NULL);
}

FILE *platform_open(const char *path, const char *mode)
{
	WidePath wide;
	return _wfopen(widen(&wide, path), mode[0] == 'r' ? L"rb" : L"wb");
}

/* The file takes its folder's access list. It is shared for deletion so that an interrupt can
 * remove it while it is open. */
FILE *platform_create(const char *path, FileInfo like)
{
	WidePath wide;
	(void)like;
	HANDLE handle = CreateFileW(widen(&wide, path), GENERIC_WRITE, FILE_SHARE_DELETE, NULL,
	                            CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
	if (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS) {
		errno = EEXIST;
		return NULL;
	}
	if (!with_errno(handle != INVALID_HANDLE_VALUE))
		return NULL;
	return _fdopen(_open_osfhandle((intptr_t)handle, _O_WRONLY | _O_BINARY), "wb");
}

bool platform_make_folder(const char *path)
{
	WidePath wide;
	return platform_path_info(path).kind == FILE_FOLDER ||
	       with_errno(CreateDirectoryW(widen(&wide, path), NULL));
}

void platform_remove_folder(const char *path)
{
	WidePath wide;
	RemoveDirectoryW(widen(&wide, path));
}

bool platform_link(const char *existing, const char *second_name)
{
	WidePath a, b;
	return with_errno(CreateHardLinkW(widen(&a, second_name), widen(&b, existing), NULL));
}

/* ReplaceFile keeps the old file's access list, but needs an old file. */
bool platform_replace(const char *from, const char *to)
{
	WidePath a, b;
	widen(&a, from);
	widen(&b, to);
	return ReplaceFileW(b.units, a.units, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
	       with_errno(MoveFileExW(a.units, b.units, MOVEFILE_REPLACE_EXISTING));
}

void platform_remove(const char *path)
{
	WidePath wide;
	DeleteFileW(widen(&wide, path));
}

unsigned platform_process(void)
{
	return GetCurrentProcessId();
}

#endif
