/* --list: every track, with a path that --select takes as it stands. */
#include "base/unicode.h"
#include "cli/print.h"
#include "scene/scene.h"

#include <string.h>

enum { MAX_PATH_COLUMNS = 72, FRAMES_COLUMNS = 22 };

/* Chinese, Japanese and Korean take two columns a character. */
static size_t columns(const char *text)
{
	size_t count = 0;
	while (*text) {
		uint32_t character = utf8_read(&text);
		count += character >= 0x2E80 && (character < 0xFF61 || character > 0xFFDC) ? 2 : 1;
	}
	return count;
}

static void print_keys(Buffer *out, const Track *track)
{
	const Property *property = track->property;
	double first = INFINITY, last = -INFINITY;
	if (track->world) {
		buffer_printf(out, "%7s  %.10g to %.10g, as on screen", "-", track->source->first,
		              track->source->last);
		return;
	}
	property_extent(property, &first, &last);
	if (track_keys(track))
		buffer_printf(out, "%7zu  %.10g to %.10g", track_keys(track), first, last);
	else
		buffer_printf(out, "%7s  %s", !property->part_count ? "0" : "-",
		              !property->part_count ? "no keys" : "still");
	if (track_keys(track) && track->instance && track->instance->precomp)
		buffer_puts(out, " of its precomp");
	buffer_printf(out, "%s%s%s", track->derived ? ", its axes together" : "",
	              property_has_expression(property) ? ", under an expression" : "",
	              property->fault ? ", damaged" : "");
}

static void print_layer_markers(Buffer *out, const Track *track)
{
	const Layer *layer = track->instance->layer;
	for (size_t m = 0; m < layer->marker_count; m++)
		buffer_printf(out, "      marker %s of layer %s: frame %.10g%s\n", layer->markers[m].name,
		              path_spec(out->pool, path_up(track->path), PATH_WHOLE),
		              layer->markers[m].first, track->instance->precomp ? " of its precomp" : "");
}

static void print_source(Buffer *out, const Source *source, bool with_name)
{
	Pool scratch = {.exhausted = out->pool->exhausted};
	size_t width = strlen("path");
	for (size_t t = 0; t < source->track_count; t++) {
		size_t length = columns(path_spec(&scratch, source->tracks[t]->path, PATH_WHOLE));
		width = length > width && length <= MAX_PATH_COLUMNS ? length : width;
		pool_release(&scratch);
	}
	buffer_puts(out, source->file);
	if (!source->track_count) {
		buffer_printf(out, ":\n%s", source->reading);
		return;
	}
	if (with_name)
		buffer_printf(out, ", move %s", unicode_name(out->pool, source->name));
	if (source->rate.num)
		buffer_printf(out, ": %.8g fps\n", rate_fps(source->rate));
	else
		buffer_puts(out, ": no frame rate\n");
	buffer_printf(out, "      read as %s\n%s", source->facts.name,
	              source->reading ? source->reading : "");
	buffer_printf(out, "%4s  %-*s  %-10s%7s  %-*s  %s\n", "#", (int)width, "path", "components",
	              "keys", FRAMES_COLUMNS, "frames", "kind");
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		const char *path = path_spec(&scratch, track->path, PATH_WHOLE);
		buffer_printf(out, "%4zu  %s%*s  %-10s", track->number, path,
		              columns(path) < width ? (int)(width - columns(path)) : 0, "",
		              track->letters[0] ? track->letters : "1");
		Buffer keys = {.pool = &scratch};
		print_keys(&keys, track);
		buffer_printf(out, "%-*s  %s\n", (int)strlen("   keys  ") + FRAMES_COLUMNS,
		              buffer_text(&keys), kind_name(track->kind));
		pool_release(&scratch);
	}
	for (size_t m = 0; m < source->marker_count; m++)
		buffer_printf(out, "      marker %s: frames %.10g to %.10g\n", source->markers[m].name,
		              source->markers[m].first, source->markers[m].last);
	for (size_t t = 0; t < source->track_count; t++)
		if (source->tracks[t]->world == WORLD_OPACITY)
			print_layer_markers(out, source->tracks[t]);
}

void print_list(const void *context, Buffer *out)
{
	const Sources *sources = context;
	for (size_t s = 0; s < sources->count; s++) {
		buffer_puts(out, s ? "\n" : "");
		print_source(out, sources->items[s], sources->count > 1);
	}
}
