#include "read/read.h"

#include "base/files.h"
#include "base/platform.h"
#include "read/clipboard.h"
#include "read/csv_read.h"
#include "read/lottie.h"
#include "read/sniff.h"

#include <errno.h>
#include <string.h>

static const char standard_input[] = "<stdin>";

static bool read_text(Reader *reader)
{
	const char *head = reader->text.block;
	const char *advice = sniff_text(head);
	if (advice)
		return reader_error(reader, 0, "%s", advice);
	if (sniff_is_json(head))
		return lottie_read(reader);
	if (clipboard_is_document(head) || (!reader->options->columns && clipboard_is_rows(head)))
		return clipboard_read(reader);
	return csv_read(reader);
}

bool read_stream(Pool *pool, const ReadOptions *options, FILE *stream, const char *file,
                 Sources *sources, Diag *diag)
{
	Reader reader = {
	    .pool = pool,
	    .diag = diag,
	    .options = options,
	    .file = file,
	    .stem = file == standard_input ? "motion" : file_stem(pool, file),
	    .sources = sources,
	    .paths = path_tree(pool),
	};
	bool ok = text_open(&reader.text, pool, stream, file, diag) && read_text(&reader);
	text_close(&reader.text);
	path_tree_drop(&reader.paths);
	return ok;
}

static bool read_file(Pool *pool, const ReadOptions *options, const char *path, Sources *sources,
                      Diag *diag)
{
	if (file_is_standard(path))
		return read_stream(pool, options, stdin, standard_input, sources, diag);
	FILE *stream = platform_open(path, "rb");
	if (!stream)
		return diag_error(diag, (Place){.file = path}, "cannot open: %s; check the file's name",
		                  strerror(errno));
	bool ok = read_stream(pool, options, stream, path, sources, diag);
	fclose(stream);
	return ok;
}

/* Each track keeps its own source, and with it its rate and its place for messages. */
static void join(Pool *pool, Sources *sources)
{
	Source *joined = POOL_NEW(pool, Source, 1);
	PathTree stems = path_tree(pool);
	*joined = *sources->items[0];
	joined->tracks = NULL;
	joined->track_count = 0;
	for (size_t s = 0; s < sources->count; s++) {
		Source *source = sources->items[s];
		*source->root = *path_unique(&stems, NULL, source->name);
		for (size_t t = 0; t < source->track_count; t++) {
			POOL_APPEND(pool, joined->tracks, joined->track_count, source->tracks[t]);
			source->tracks[t]->number = joined->track_count;
		}
		if (!joined->marker_count && rate_equal(source->rate, joined->rate)) {
			joined->markers = source->markers;
			joined->marker_count = source->marker_count;
		}
	}
	sources->items[0] = joined;
	sources->count = 1;
}

bool read_inputs(Pool *pool, const ReadOptions *options, Sources *sources, Diag *diag)
{
	bool has_csv = false;
	for (size_t i = 0; i < options->file_count; i++) {
		if (!read_file(pool, options, options->files[i], sources, diag))
			return false;
		has_csv = has_csv || sources->items[sources->count - 1]->origin == FROM_CSV;
	}
	if (options->columns && !has_csv)
		return diag_error(diag, NOWHERE,
		                  "--columns names the columns of a CSV, and no input is one; "
		                  "choose tracks with --select");
	if (options->join)
		join(pool, sources);
	return true;
}
