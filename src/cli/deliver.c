#include "cli/deliver.h"

#include "cli/embedded.h"

#include <errno.h>
#include <string.h>

/* A runtime header opens with its name and purpose, and this much of that never changes. */
enum { OPENING_BYTES = 40 };

static void copy_embedded(const void *context, Buffer *out)
{
	const Embedded *file = context;
	buffer_write(out, file->bytes, file->size);
}

/* A runtime header that has not changed keeps its time, or Make would rebuild all that includes it.
 * A table is always written, since Make expects it to be newer than its input. */
static size_t drop_current_headers(Pool *pool, Output *outputs, size_t count)
{
	size_t kept = 0;
	for (size_t i = 0; i < count; i++)
		if (outputs[i].produce != copy_embedded || !file_is_current(pool, &outputs[i]))
			outputs[kept++] = outputs[i];
	return kept;
}

static bool is_release_of(const Embedded *header, const char *text)
{
	return strncmp(text, (const char *)header->bytes, OPENING_BYTES) == 0 &&
	       str_ends(text, "\n#endif");
}

/* Anything but an empty file or keybake's own work may be somebody's only copy. */
static bool may_replace(Pool *pool, const Output *output, const Table *table, Diag *diag)
{
	Place place = {.file = output->path};
	const char *text = file_skim(pool, output->path);
	bool is_runtime = output->produce == copy_embedded;
	const char *remedy = is_runtime ? "give --emit-runtime another folder" : "give -o another name";
	if (!text)
		return diag_error(diag, place,
		                  "cannot read this file (%s), so keybake will not replace it; %s",
		                  strerror(errno), remedy);
	if (!*text)
		return true;
	if (is_runtime ? is_release_of(output->context, text) : write_is_own(pool, text, table))
		return true;
	if (str_after(text, "Adobe After Effects"))
		return diag_error(diag, place,
		                  "keybake never replaces keyframe text, since it may be an artist's; %s, "
		                  "or use --format ae and the shell's >",
		                  remedy);
	if (write_may_be_log(pool, text))
		return diag_error(
		    diag, place,
		    "a CSV with six decimals could be a game's log, so keybake will not replace it; %s, or "
		    "move the file away",
		    remedy);
	return diag_error(diag, place,
	                  "this is not %s as keybake wrote it, so keybake will not replace it; %s, or "
	                  "move the file away",
	                  is_runtime ? "the runtime" : "a table or preview", remedy);
}

bool deliver(const Job *job, const Table *table, Output *outputs, size_t count, Diag *diag)
{
	Pool *pool = job->pool;
	const char *folder = job->runtime_folder;
	/* Under --strict, this is where the warnings so far stop the run. */
	if (diag->errors)
		return false;
	for (const Embedded *file = embedded_files; folder && file->name; file++)
		POOL_APPEND(pool, outputs, count,
		            (Output){file_in(pool, folder, file->name), copy_embedded, file});
	bool ok = (!folder || job->check || file_make_folders(pool, folder, diag)) &&
	          files_are_distinct(pool, outputs, count, job->read.files, job->read.file_count, diag);
	for (size_t i = 0; ok && !job->check && i < count; i++)
		ok = may_replace(pool, &outputs[i], table, diag);
	if (!ok) {
		files_abandon();
		return false;
	}
	if (job->check)
		return files_check(pool, outputs, count, diag);
	return files_write(pool, outputs, drop_current_headers(pool, outputs, count), diag);
}
