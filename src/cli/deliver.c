#include "cli/deliver.h"

#include "cli/embedded.h"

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

bool deliver(const Job *job, Output *outputs, size_t count, Diag *diag)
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
	    !files_are_distinct(pool, outputs, count, job->read.files, job->read.file_count, diag)) {
		files_abandon();
		return false;
	}
	if (job->check)
		return files_check(pool, outputs, count, diag);
	return files_write(pool, outputs, drop_current_headers(pool, outputs, count), diag);
}
