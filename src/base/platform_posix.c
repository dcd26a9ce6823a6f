#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include "base/platform.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_LINK_BYTES = 4096 };

static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static void (*interrupt_clean_up)(void);

char **platform_start(Pool *pool, int *argc, char **argv)
{
	(void)pool;
	(void)argc;
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	return argv;
}

bool platform_is_terminal(FILE *stream)
{
	return isatty(fileno(stream));
}

bool platform_has_colour(FILE *stream)
{
	const char *terminal = getenv("TERM");
	return platform_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool platform_continues_lines(void)
{
	return true;
}

bool platform_is_separator(char c)
{
	return c == '/';
}

void platform_use_large_pages(void *memory, size_t size)
{
	(void)memory, (void)size;
#ifdef MADV_HUGEPAGE
	size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
	madvise((char *)memory - offset, size + offset, MADV_HUGEPAGE);
#endif
}

static void on_signal(int number)
{
	interrupt_clean_up();
	signal(number, SIG_DFL);
	raise(number);
}

static sigset_t interrupt_set(void)
{
	sigset_t set;
	sigemptyset(&set);
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		sigaddset(&set, interrupts[i]);
	return set;
}

void platform_on_interrupt(void (*clean_up)(void))
{
	struct sigaction action = {.sa_mask = interrupt_set()}, old;
	action.sa_handler = on_signal;
	interrupt_clean_up = clean_up;
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		if (sigaction(interrupts[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
			sigaction(interrupts[i], &action, NULL);
}

void platform_hold_interrupts(bool hold)
{
	sigset_t set = interrupt_set();
	sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}

static FileInfo describe(const struct stat *status)
{
	FileKind kind = S_ISDIR(status->st_mode) ? FILE_FOLDER : FILE_STREAM;
	return (FileInfo){S_ISREG(status->st_mode) ? FILE_REGULAR : kind, (uint64_t)status->st_size,
	                  (uint64_t)status->st_dev, (uint64_t)status->st_ino, status->st_mode & 07777};
}

FileInfo platform_path_info(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 ? describe(&status) : (FileInfo){0};
}

FileInfo platform_stream_info(FILE *stream)
{
	struct stat status;
	return fstat(fileno(stream), &status) == 0 ? describe(&status) : (FileInfo){0};
}

const char **platform_list(Pool *pool, const char *folder, size_t *count)
{
	const char **names = NULL;
	DIR *entries = opendir(folder);
	if (!entries)
		return NULL;
	for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
		if (entry->d_name[0] != '.')
			POOL_APPEND(pool, names, *count, pool_printf(pool, "%s", entry->d_name));
	closedir(entries);
	return names;
}

bool platform_matches(const char *name, const char *pattern)
{
	(void)name, (void)pattern;
	return false;
}

const char *platform_follow_links(Pool *pool, const char *path)
{
	char target[MAX_LINK_BYTES];
	for (int links = 0; links < MAX_LINKS; links++) {
		ssize_t length = readlink(path, target, sizeof target);
		if (length <= 0)
			break;
		const char *slash = strrchr(path, '/');
		int folder = slash && target[0] != '/' ? (int)(slash + 1 - path) : 0;
		path = pool_printf(pool, "%.*s%.*s", folder, path, (int)length, target);
	}
	return path;
}

const char *platform_real_path(Pool *pool, const char *path)
{
	char *real = realpath(path, NULL);
	const char *copy = real ? pool_printf(pool, "%s", real) : NULL;
	free(real);
	return copy;
}

size_t platform_from_utf16(char *bytes, size_t units, bool big_endian, char *out)
{
	size_t left = 2 * units, room = 3 * units;
	iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
	if ((intptr_t)converter == -1)
		return 0;
	while (iconv(converter, &bytes, &left, &out, &room) == (size_t)-1)
		memcpy(bytes, big_endian ? (char[]){0xFF, 0xFD} : (char[]){0xFD, 0xFF}, 2);
	iconv_close(converter);
	return 3 * units - room;
}

FILE *platform_open(const char *path, const char *mode)
{
	return fopen(path, mode);
}

FILE *platform_create(const char *path, FileInfo like)
{
	bool copies = like.kind == FILE_REGULAR;
	int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, copies ? 0600 : 0666);
	if (descriptor < 0)
		return NULL;
	/* Some file systems have no permissions to set, which is no reason to fail. */
	if (copies)
		fchmod(descriptor, (mode_t)like.permissions);
	FILE *file = fdopen(descriptor, "wb");
	if (!file) {
		close(descriptor);
		unlink(path);
	}
	return file;
}

bool platform_make_folder(const char *path)
{
	return mkdir(path, 0777) == 0 || errno == EEXIST;
}

void platform_remove_folder(const char *path)
{
	rmdir(path);
}

bool platform_link(const char *existing, const char *second_name)
{
	return link(existing, second_name) == 0;
}

bool platform_replace(const char *from, const char *to)
{
	return rename(from, to) == 0;
}

void platform_remove(const char *path)
{
	unlink(path);
}

unsigned platform_process(void)
{
	return (unsigned)getpid();
}

#endif
