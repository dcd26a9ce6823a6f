#include "read/read.h"

#include "base/files.h"
#include "base/platform.h"
#include "model/limits.h"
#include "read/reader.h"

#include <errno.h>
#include <string.h>

static const char standard_input[] = "<stdin>";

enum { PIPE_BYTES = 65536 };

/* In the order that they are tried. The last one takes any text. */
static const struct Format {
	bool (*recognise)(Reader *reader), (*read)(Reader *reader);
	Facts facts;
} formats[] = {
    {project_recognise,
     project_read,
     {"an After Effects project", .has_easing = true, .has_span = true, .has_compositions = true,
      .remedy = "save the project again"}},
    {foreign_recognise, foreign_refuse, {0}},
    {lottie_recognise,
     lottie_read,
     {"Lottie", .has_easing = true, .has_span = true, .remedy = "export the file again"}},
    {clipboard_recognise,
     clipboard_read,
     {"keyframe text from the clipboard", .lost_easing = true, .has_headings = true}},
    {NULL, csv_read, {"CSV", .has_columns = true}},
};

static bool load(Reader *reader, FILE *stream)
{
	FileInfo info = platform_stream_info(stream);
	Buffer *bytes = &reader->bytes;
	if (info.kind == FILE_FOLDER)
		return reader_error(reader, 0, "this is a folder; name the files in it");
	if (!reader_fits(reader, info.size, LIMIT_FILE_MIB))
		return false;
	for (size_t more = (size_t)info.size + PIPE_BYTES; !feof(stream); more = PIPE_BYTES) {
		size_t got = fread(buffer_reserve(bytes, more), 1, more, stream);
		reader->file_size = bytes->size += got;
		if (ferror(stream))
			return reader_error(reader, 0, "cannot read: %s", strerror(errno));
		if (!reader_fits(reader, bytes->size, LIMIT_FILE_MIB))
			return false;
	}
	return true;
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
	    .bytes.pool = pool,
	    .sources = sources,
	    .paths = address_book(pool),
	};
	const struct Format *format = formats;
	size_t first = sources->count;
	bool ok = load(&reader, stream);
	while (ok && format->recognise && !format->recognise(&reader))
		format++;
	reader.facts = format->facts;
	ok = ok && format->read(&reader);
	for (size_t s = first; s < sources->count; s++)
		if (!sources->items[s]->rate.num)
			sources->items[s]->rate = options->table_rate;
	buffer_drop(&reader.bytes);
	address_book_drop(&reader.paths);
	return ok;
}

static bool read_file(Pool *pool, const ReadOptions *options, const char *path, Sources *sources,
                      Diag *diag)
{
	if (file_is_standard(path))
		return read_stream(pool, options, stdin, standard_input, sources, diag);
	FILE *stream = platform_open(path, "rb");
	if (!stream)
		return diag_error(diag, (Place){.file = path}, "cannot open: %s",
		                  errno == ENOENT ? "there is no such file; check its name and folder"
		                                  : strerror(errno));
	bool ok = read_stream(pool, options, stream, path, sources, diag);
	fclose(stream);
	return ok;
}

/* The first file that has markers cuts the moves. A marker that two files share is one marker. */
static void join_markers(Pool *pool, Source *joined, const Source *source, size_t number,
                         Map *owners)
{
	bool is_joined = joined->marker_count > 0;
	double scale = rate_fps(source_rate(joined)) / rate_fps(source_rate(source));
	for (size_t m = 0; m < source->marker_count; m++) {
		Marker marker = source->markers[m];
		marker.first = frame_snap(marker.first * scale);
		marker.last = frame_snap(marker.last * scale);
		marker.is_joined = is_joined;
		const char *key = pool_printf(pool, "%.3f %s", marker.first, marker.kind);
		size_t *owner = map_slot(owners, NULL, key);
		if (!*owner)
			*owner = number;
		if (*owner == number)
			POOL_APPEND(pool, joined->markers, joined->marker_count, marker);
	}
}

/* As in one file, the main tracks come first, then those inside layers, and paths last. */
static void join_tracks(Pool *pool, Source *joined, const Sources *sources, Rank first, Rank last)
{
	for (size_t s = 0; s < sources->count; s++) {
		for (size_t t = 0; t < sources->items[s]->track_count; t++) {
			Track *track = sources->items[s]->tracks[t];
			if (track->rank < first || track->rank > last)
				continue;
			POOL_APPEND(pool, joined->tracks, joined->track_count, track);
			track->number = joined->track_count;
		}
	}
}

/* Each track keeps its own source, and with it its rate and its place for messages. */
static void join(Pool *pool, Sources *sources)
{
	Source *joined = POOL_NEW(pool, Source, 1);
	AddressBook stems = address_book(pool);
	Map marker_owners = {.pool = pool}; /* a marker, to the number of its first file */
	*joined = *sources->items[0];
	joined->tracks = NULL;
	joined->track_count = 0;
	joined->layers = NULL;
	joined->layer_count = 0;
	joined->markers = NULL;
	joined->marker_count = 0;
	for (size_t s = 0; s < sources->count; s++) {
		Source *source = sources->items[s];
		*source->root = *address_unique(&stems, NULL, source->name);
		joined->unread = joined->unread ? joined->unread : source->unread;
		join_markers(pool, joined, source, s + 1, &marker_owners);
		for (size_t i = 0; i < source->layer_count; i++)
			POOL_APPEND(pool, joined->layers, joined->layer_count, source->layers[i]);
	}
	join_tracks(pool, joined, sources, RANK_MAIN, RANK_MAIN);
	join_tracks(pool, joined, sources, RANK_INNER, RANK_STILL);
	join_tracks(pool, joined, sources, RANK_PATH, RANK_PATH);
	sources->items[0] = joined;
	sources->count = 1;
}

/* Some actions may lack the layer. */
static bool keep_layers(const Sources *sources, const Spec *spec, Diag *diag)
{
	bool is_found = false, shows = false;
	for (size_t s = 0; s < sources->count && !spec->number && !spec->letters[0]; s++) {
		const Source *source = sources->items[s];
		for (size_t i = 0; i < source->layer_count; i++) {
			if (spec_matches_address(spec, source->layers[i]->path)) {
				scene_show(source->layers[i]);
				is_found = true;
				shows = shows || instance_is_visible(source->layers[i]);
			}
		}
	}
	return shows || diag_error(diag, NOWHERE, "--keep '%s' names %s", diag_name(diag, spec->text),
	                           is_found ? "a layer in a hidden precomp; --keep that one first"
	                                    : "no layer; --list shows them");
}

bool read_inputs(Pool *pool, const ReadOptions *options, Sources *sources, Diag *diag)
{
	bool has_csv = false, has_project = false;
	for (size_t i = 0; i < options->file_count; i++) {
		if (!read_file(pool, options, options->files[i], sources, diag))
			return false;
		has_csv = has_csv || sources->items[sources->count - 1]->facts.has_columns;
		has_project = has_project || sources->items[sources->count - 1]->facts.has_compositions;
	}
	if ((options->columns || options->fix_count) && !has_csv)
		return diag_error(diag, NOWHERE,
		                  "--columns names the columns of a CSV, and no input is one; "
		                  "choose tracks with --select");
	for (size_t i = 0; i < options->fix_count; i++)
		if (!options->fixes[i].is_used)
			return diag_error(diag, NOWHERE,
			                  "--columns names '%s', but no input has such a column; check it "
			                  "against their headers",
			                  options->fixes[i].name);
	if (options->composition_count && !has_project)
		return diag_error(diag, NOWHERE,
		                  "--comp names a composition of a saved project (.aep), and no input is "
		                  "one; choose tracks with --select");
	for (size_t i = 0; i < options->keep_count; i++)
		if (!keep_layers(sources, &options->keeps[i], diag))
			return false;
	if (options->join)
		join(pool, sources);
	return true;
}
