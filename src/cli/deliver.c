#include "cli/deliver.h"

#include "cli/embedded.h"

#include <errno.h>
#include <string.h>

enum { MEGABYTE = 1000000, LARGE_MEGABYTES = 16 };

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

/* A project may be an artist's only copy, and its backups go by any name. */
static bool spares_projects(Pool *pool, const Output *outputs, size_t count, Diag *diag)
{
	for (size_t i = 0; i < count; i++) {
		Place place = {.file = outputs[i].path};
		const char *head = file_head(pool, place.file);
		if (!head)
			return diag_error(
			    diag, place,
			    "cannot read this file (%s), so keybake will not replace it; give -o another name",
			    strerror(errno));
		if (read_is_project(head))
			return diag_error(diag, place,
			                  "this is an After Effects project, and keybake never replaces one; "
			                  "give -o another name");
		if (read_is_lottie(head))
			return diag_error(diag, place,
			                  "this is a Lottie animation, and keybake never replaces one; give -o "
			                  "another name");
	}
	return true;
}

/* A composition is often left at a length of hours, with all its keys in the first seconds. */
static void note_size(const Table *table, const Output *outputs, const uint64_t *sizes,
                      size_t count, Diag *diag)
{
	size_t first = 0;
	while (first < count && sizes[first] <= (uint64_t)LARGE_MEGABYTES * MEGABYTE)
		first++;
	if (first == count)
		return;
	const char *path = outputs[first].path,
	           *advice = "a lower --fps or a shorter --range stores less";
	if ((table->motion.rig || table->motion.channels->track->source->facts.has_span) &&
	    !command_has(&diag->command, "range|markers"))
		advice = pool_printf(diag->pool, "to store only the first key to the last:%s",
		                     diag_command(diag, "", "--range keys"));
	diag_note(diag, (Place){.file = file_is_standard(path) ? NULL : path},
	          "the table is %.0f MB of text, for %.0f seconds of motion; %s",
	          (double)sizes[first] / (double)MEGABYTE,
	          (double)table->steps / rate_fps(table->motion.rate), advice);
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
	if ((folder && !job->check && !file_make_folders(pool, folder, diag)) ||
	    !spares_projects(pool, outputs, count, diag) ||
	    !files_are_distinct(pool, outputs, count, job->read.files, job->read.file_count, diag)) {
		files_abandon();
		return false;
	}
	if (job->check)
		return files_check(pool, outputs, count, diag);
	count = drop_current_headers(pool, outputs, count);
	const uint64_t *sizes = files_write(pool, outputs, count, diag);
	if (sizes && table)
		note_size(table, outputs, sizes, count, diag);
	return sizes;
}
