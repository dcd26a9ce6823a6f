#include "base/files.h"

#include "base/platform.h"
#include "base/str.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_TRIES = 100, END_BYTES = 512 << 10, COMPARE_BYTES = 4096 };

typedef struct {
	const char *target;    /* the output's path, past any links; NULL for a stream */
	const char *temporary; /* the new content, until it is renamed */
	const char *backup;    /* the old content, while a later rename may still fail */
	FileInfo old;
} Staged;

typedef struct NewFolder {
	const char *path;
	const struct NewFolder *earlier;
} NewFolder;

typedef struct {
	FILE *file;
	int error;
	bool differs;
} Drain;

/* Global so that a signal handler can find them. They change only while interrupts are held. */
static Staged *staged;
static size_t staged_count;
static const NewFolder *new_folders;

const char *file_name(const char *path)
{
	const char *name = path + strlen(path);
	while (name > path && !platform_is_separator(name[-1]))
		name--;
	return name;
}

char *file_stem(Pool *pool, const char *path)
{
	const char *name = file_name(path), *dot = strrchr(name, '.');
	return str_copy(pool, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

const char *file_extension(const char *path)
{
	const char *dot = strrchr(file_name(path), '.');
	return dot ? dot : "";
}

bool file_exists(const char *path)
{
	return platform_path_info(path).kind != FILE_MISSING;
}

bool file_is_standard(const char *path)
{
	return strcmp(path, "-") == 0;
}

/* These name whatever the shell opened, even a regular file, which must then be appended to. */
static bool names_a_descriptor(const char *path)
{
	return str_among(path, "/dev/stdout|/dev/stderr") || str_after(path, "/dev/fd/") ||
	       str_after(path, "/proc/self/fd/");
}

bool file_is_replaceable(const char *path)
{
	return !file_is_standard(path) && !names_a_descriptor(path) &&
	       platform_path_info(path).kind != FILE_STREAM;
}

/* Appends a piece of a file as text. `low` is where a UTF-16 unit has its low byte, or -1. */
static void put_as_text(Buffer *text, const char *bytes, size_t size, int low)
{
	size_t unit = low < 0 ? 1 : 2;
	char before = '\0';
	for (size_t i = 0; i + unit <= size; i += unit) {
		char c = bytes[i];
		if (low >= 0)
			c = (char)(bytes[i + 1 - (size_t)low] ? '?' : bytes[i + (size_t)low]);
		if (c == '\r' || c == '\n') {
			if (before != '\r')
				buffer_put(text, '\n');
		} else {
			buffer_put(text, (char)(c ? c : '?'));
		}
		before = c;
	}
}

/* Removes the line that holds byte `at`, unless that is the first or the last line. */
static char *without_line_at(char *text, size_t at)
{
	char *start = text + at, *end = strchr(start, '\n');
	while (start > text && start[-1] != '\n')
		start--;
	if (start > text && end)
		memmove(start, end + 1, strlen(end + 1) + 1);
	return text;
}

const char *file_skim(Pool *pool, const char *path)
{
	FileInfo info = platform_path_info(path);
	if (!file_is_replaceable(path) || info.kind != FILE_REGULAR)
		return "";
	FILE *file = platform_open(path, "rb");
	if (!file)
		return NULL;
	bool is_long = info.size > (uint64_t)2 * END_BYTES;
	size_t size = is_long ? END_BYTES : (size_t)info.size, mark = 0;
	char *bytes = pool_alloc(pool, size + 1, 1);
	Buffer text = {.pool = pool};
	int low = -1;
	size = fread(bytes, 1, size, file);
	if (str_after(bytes, "\xFF\xFE") || str_after(bytes, "\xFE\xFF")) {
		low = bytes[0] == 0xFE;
		mark = 2;
	} else if (str_after(bytes, "\xEF\xBB\xBF")) {
		mark = 3;
	}
	put_as_text(&text, bytes + mark, size - mark, low);
	size_t seam = text.size;
	if (is_long && fseek(file, -END_BYTES, SEEK_END) == 0)
		put_as_text(&text, bytes, fread(bytes, 1, END_BYTES, file), low);
	bool has_failed = ferror(file);
	fclose(file);
	if (has_failed)
		return NULL;
	while (text.size > (is_long ? seam : 0) && isspace(text.bytes[text.size - 1]))
		text.size--;
	return is_long ? without_line_at(buffer_text(&text), seam) : buffer_text(&text);
}

bool stored_path_is_absolute(const char *path)
{
	path = str_skip_blanks(path);
	size_t scheme = 0;
	while (isalpha(path[scheme]))
		scheme++;
	if (scheme && (str_after(path + scheme, ":/") || str_after(path + scheme, ":\\")))
		return !str_after(path, "http:") && !str_after(path, "https:");
	return *path == '/' || *path == '\\' || str_after(path, "file:") ||
	       (*path == '~' && strpbrk(path, "/\\"));
}

const char *stored_path_name(const char *path)
{
	const char *name = path + strlen(path);
	while (name > path && !strchr("/\\", name[-1]))
		name--;
	return name;
}

const char *name_without_folders(const char *name)
{
	const char *last = stored_path_name(name);
	return stored_path_is_absolute(name) && strchr(last, '.') ? last : name;
}

char *file_in(Pool *pool, const char *folder, const char *name)
{
	return pool_printf(pool, "%s%s%s", folder, *file_name(folder) ? "/" : "", name);
}

static const char *beside(Pool *pool, const char *path, const char *name)
{
	return pool_printf(pool, "%.*s%s", (int)(file_name(path) - path), path, name);
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char **folder_list(Pool *pool, const char *path, size_t *count)
{
	*count = 0;
	const char **names = platform_list(pool, path, count);
	if (names)
		qsort(names, *count, sizeof *names, compare_names);
	return names;
}

/* The C runtime of Windows could expand every word, but would turn --select * into file names. */
const char **file_expand(Pool *pool, const char *word, size_t *count)
{
	const char **paths = NULL, **names = NULL, *pattern = file_name(word);
	size_t listed = 0;
	if (strpbrk(pattern, "*?"))
		names = folder_list(pool, beside(pool, word, "."), &listed);
	*count = 0;
	for (size_t i = 0; i < listed; i++) {
		const char *path = beside(pool, word, names[i]);
		if (platform_matches(names[i], pattern) && platform_path_info(path).kind != FILE_FOLDER)
			POOL_APPEND(pool, paths, *count, path);
	}
	if (!*count)
		POOL_APPEND(pool, paths, *count, word);
	return paths;
}

/* Returns 0, or why it failed. */
static int make_folder(Pool *pool, const char *path)
{
	if (platform_path_info(path).kind != FILE_MISSING)
		return 0;
	NewFolder *folder = POOL_NEW(pool, NewFolder, 1);
	*folder = (NewFolder){path, new_folders};
	platform_hold_interrupts(true);
	int error = platform_make_folder(path) ? 0 : errno;
	if (!error)
		new_folders = folder;
	platform_hold_interrupts(false);
	return error;
}

bool file_make_folders(Pool *pool, const char *path, Diag *diag)
{
	platform_on_interrupt(files_abandon);
	/* Each step keeps its separator, since "C:" is a drive and "C" is not. */
	for (const char *c = path; *c; c++)
		if (platform_is_separator(*c))
			make_folder(pool, str_copy(pool, path, (size_t)(c + 1 - path)));
	int error = make_folder(pool, path);
	return !error ||
	       diag_error(diag, (Place){.file = path}, "cannot make the folder: %s", strerror(error));
}

static bool same_file(FileInfo a, FileInfo b)
{
	return a.kind == b.kind && (a.kind == FILE_REGULAR || a.kind == FILE_FOLDER) &&
	       a.volume == b.volume && a.number == b.number;
}

static bool same_target(Pool *pool, const char *a, const char *b)
{
	a = platform_follow_links(pool, a);
	b = platform_follow_links(pool, b);
	return same_file(platform_path_info(a), platform_path_info(b)) ||
	       (strcmp(file_name(a), file_name(b)) == 0 &&
	        same_file(platform_path_info(beside(pool, a, ".")),
	                  platform_path_info(beside(pool, b, "."))));
}

static FileInfo info_of(const char *path, FILE *standard)
{
	return file_is_standard(path) ? platform_stream_info(standard) : platform_path_info(path);
}

bool files_are_distinct(Pool *pool, const Output *outputs, size_t count, const char *const *inputs,
                        size_t input_count, Diag *diag)
{
	for (size_t i = 0; i < count; i++) {
		const char *path = outputs[i].path;
		FileInfo info = info_of(path, stdout);
		Place place = {.file = file_is_standard(path) ? "<stdout>" : path};
		if (info.kind == FILE_FOLDER)
			return diag_error(diag, place, "this is a folder; give -o the name of a file");
		for (size_t j = 0; j < input_count; j++)
			if (same_file(info, info_of(inputs[j], stdin)))
				return diag_error(diag, place, "this output is also an input; choose another name");
		for (size_t j = 0; j < i; j++)
			if (file_is_replaceable(path) && same_target(pool, path, outputs[j].path))
				return diag_error(diag, place, "this output is named twice; leave one out");
	}
	return true;
}

static void produce(Pool *pool, const Output *output, void (*take)(void *, const char *, size_t),
                    Drain *drain)
{
	Buffer buffer = {.pool = pool, .drain = take, .context = drain};
	setvbuf(drain->file, NULL, _IONBF, 0);
	output->produce(output->context, &buffer);
	buffer_flush(&buffer);
	buffer_drop(&buffer);
}

static void write_bytes(void *context, const char *bytes, size_t size)
{
	Drain *drain = context;
	if (!drain->error && fwrite(bytes, 1, size, drain->file) != size)
		drain->error = errno ? errno : EIO;
}

static bool cannot_write(const char *path, int error, Diag *diag)
{
	return diag_error(diag, (Place){.file = file_is_standard(path) ? "<stdout>" : path},
	                  "cannot write: %s",
	                  error == ENOENT ? "its folder does not exist" : strerror(error));
}

/* Writes an output to `file`, which is NULL if it did not open, and closes it. */
static bool fill(Pool *pool, const Output *output, FILE *file, Diag *diag)
{
	Drain drain = {.file = file};
	if (!file)
		return cannot_write(output->path, errno, diag);
	produce(pool, output, write_bytes, &drain);
	if ((file == stdout ? fflush(file) : fclose(file)) != 0 && !drain.error)
		drain.error = errno;
	/* A reader such as head closes the pipe once it has seen enough. */
	if (drain.error == EPIPE && file == stdout)
		return true;
	return !drain.error || cannot_write(output->path, drain.error, diag);
}

static FILE *create_temporary(Pool *pool, Staged *file, size_t number)
{
	FILE *stream = NULL;
	int error = EEXIST;
	for (int try = 0; !stream && error == EEXIST && try < NAME_TRIES; try++) {
		const char *name = pool_printf(pool, ".keybake-%u-%zu-%d", platform_process(), number, try);
		name = beside(pool, file->target, name);
		platform_hold_interrupts(true);
		stream = platform_create(name, file->old);
		error = errno;
		file->temporary = stream ? name : NULL;
		platform_hold_interrupts(false);
	}
	errno = error;
	return stream;
}

/* A second name is best, as the file never goes missing; not every file system has them. */
static void back_up(Pool *pool, Staged *file)
{
	const char *name = pool_printf(pool, "%s.old", file->temporary);
	if (platform_link(file->target, name) || platform_replace(file->target, name))
		file->backup = name;
}

static void roll_back(const Staged *file)
{
	if (file->backup)
		platform_replace(file->backup, file->target);
	else if (file->target && !file->temporary && file->old.kind == FILE_MISSING)
		platform_remove(file->target);
}

/* Only the disk knows whether b.h and B.H are one file, and only once that file exists. */
static const char *earlier_name(const Output *outputs, size_t number)
{
	FileInfo info = platform_path_info(staged[number].target);
	for (size_t i = 0; staged[number].old.kind == FILE_MISSING && i < number; i++)
		if (staged[i].target && same_file(info, platform_path_info(staged[i].target)))
			return outputs[i].path;
	return NULL;
}

static bool rename_all(Pool *pool, const Output *outputs, Diag *diag)
{
	for (size_t i = 0; i < staged_count; i++) {
		Staged *file = &staged[i];
		if (!file->target)
			continue;
		if (i + 1 < staged_count && file->old.kind == FILE_REGULAR)
			back_up(pool, file);
		const char *twin = earlier_name(outputs, i);
		if (twin || !platform_replace(file->temporary, file->target)) {
			int error = errno;
			for (size_t j = 0; j <= i; j++)
				roll_back(&staged[j]);
			if (twin)
				return diag_error(diag, (Place){.file = outputs[i].path},
				                  "on this disk, this is the same file as %s; choose another name",
				                  twin);
			return cannot_write(outputs[i].path, error, diag);
		}
		file->temporary = NULL;
	}
	new_folders = NULL;
	return true;
}

void files_abandon(void)
{
	for (size_t i = 0; i < staged_count; i++) {
		if (staged[i].temporary)
			platform_remove(staged[i].temporary);
		if (staged[i].backup)
			platform_remove(staged[i].backup);
	}
	staged_count = 0;
	for (; new_folders; new_folders = new_folders->earlier)
		platform_remove_folder(new_folders->path);
}

bool files_write(Pool *pool, const Output *outputs, size_t count, Diag *diag)
{
	bool ok = true;
	staged = POOL_NEW(pool, Staged, count);
	staged_count = count;
	for (size_t i = 0; ok && i < count; i++) {
		if (!file_is_replaceable(outputs[i].path))
			continue;
		platform_on_interrupt(files_abandon);
		staged[i].target = platform_follow_links(pool, outputs[i].path);
		staged[i].old = platform_path_info(staged[i].target);
		ok = fill(pool, &outputs[i], create_temporary(pool, &staged[i], i), diag);
	}
	/* Standard output goes last, so that it stays empty if anything else fails. */
	for (size_t i = 0; ok && i < count; i++)
		if (!staged[i].target && !file_is_standard(outputs[i].path))
			ok = fill(pool, &outputs[i], platform_open(outputs[i].path, "ab"), diag);
	for (size_t i = 0; ok && i < count; i++)
		if (file_is_standard(outputs[i].path))
			ok = fill(pool, &outputs[i], stdout, diag);
	platform_hold_interrupts(true);
	ok = ok && rename_all(pool, outputs, diag);
	files_abandon();
	platform_hold_interrupts(false);
	return ok;
}

static void compare_bytes(void *context, const char *bytes, size_t size)
{
	Drain *drain = context;
	char old[COMPARE_BYTES];
	for (size_t part; size && !drain->differs; bytes += part, size -= part) {
		part = size < sizeof old ? size : sizeof old;
		drain->differs = fread(old, 1, part, drain->file) != part || memcmp(old, bytes, part) != 0;
	}
}

/* Compares an output with `file`, and closes that. */
static bool matches(Pool *pool, const Output *output, FILE *file)
{
	Drain drain = {.file = file};
	produce(pool, output, compare_bytes, &drain);
	bool same = !drain.differs && fgetc(file) == EOF;
	fclose(file);
	return same;
}

bool file_is_current(Pool *pool, const Output *output)
{
	FILE *file = file_is_replaceable(output->path) ? platform_open(output->path, "rb") : NULL;
	return file && matches(pool, output, file);
}

bool files_check(Pool *pool, const Output *outputs, size_t count, Diag *diag)
{
	bool ok = true;
	for (size_t i = 0; i < count; i++) {
		Place place = {.file = outputs[i].path};
		if (!file_is_replaceable(place.file)) {
			ok = diag_error(diag, place, "--check compares files, not devices or pipes");
			continue;
		}
		FILE *file = platform_open(place.file, "rb");
		if (!file)
			ok = diag_error(diag, place, "cannot read: %s; run without --check to write it",
			                strerror(errno));
		else if (!matches(pool, &outputs[i], file))
			ok = diag_error(diag, place, "out of date; run without --check to write it again");
	}
	return ok;
}
