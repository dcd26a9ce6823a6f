/* --list: every track, with a path that --select takes as it stands. */
#include "base/unicode.h"
#include "cli/print.h"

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

static const char *expression_state(Evaluator *evaluator, const Track *track)
{
	const Property *property = track->property;
	if (!property_has_expression(property))
		return "";
	bool is_run = track->type == TRACK_TEXT
	                  ? !property->has_bare_expression && !property_has_unknown_expression(property)
	                  : (gauge_glance(gauge_of(evaluator, track_probe(track))) &
	                     (TRAIT_EXPRESSION | TRAIT_UNFIT)) == TRAIT_EXPRESSION;
	return is_run ? ", with its expression" : ", under an expression";
}

static void print_keys(Buffer *out, Evaluator *evaluator, const Track *track)
{
	const Property *property = track->property;
	if (track->world) {
		buffer_printf(out, "%7s  %.10g to %.10g, as on screen", "-", track->source->first,
		              track->source->last);
		return;
	}
	Range extent = property_extent(property);
	if (track_keys(track))
		buffer_printf(out, "%7zu  %.10g to %.10g", track_keys(track), extent.low, extent.high);
	else
		buffer_printf(out, "%7s  %s", !property->lane_count ? "0" : "-",
		              !property->lane_count ? "no keys" : "still");
	if (track_keys(track) && track->instance && track->instance->precomp)
		buffer_puts(out, " of its precomp");
	buffer_printf(out, "%s%s%s", track->derived ? ", its axes together" : "",
	              expression_state(evaluator, track), property->fault ? ", damaged" : "");
}

static void print_layer_markers(Buffer *out, const Instance *instance)
{
	const Layer *layer = instance->layer;
	for (size_t m = 0; m < layer->marker_count; m++)
		buffer_printf(out, "      marker '%s' of layer %s: frame %.10g%s\n", layer->markers[m].name,
		              path_spec(out->pool, instance->path, PATH_WHOLE), layer->markers[m].first,
		              instance->precomp ? " of its precomp" : "");
}

/* Flags the tracks to show, and counts in `folded` those of each layer that are not. */
static bool *choose_tracks(Pool *pool, const Listing *listing, const Source *source, Map *folded)
{
	bool *shown = POOL_NEW(pool, bool, source->track_count);
	TrackIndex index = listing->spec_count ? track_index(pool, source) : (TrackIndex){0};
	for (size_t i = 0; i < listing->spec_count; i++)
		for (const Track *track = NULL; (track = spec_next(&index, &listing->specs[i], track));)
			shown[track->number - 1] = true;
	for (size_t t = 0; !listing->spec_count && t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		shown[t] =
		    !listing->folds || !track->instance || !track_is_still(listing->evaluator, track);
		if (!shown[t])
			++*map_slot(folded, track->instance->owner, "");
	}
	return shown;
}

static void print_track(Buffer *out, Pool *scratch, Evaluator *evaluator, const Track *track,
                        size_t width)
{
	const char *path = path_spec(scratch, track->path, PATH_WHOLE);
	Buffer keys = {.pool = scratch};
	print_keys(&keys, evaluator, track);
	buffer_printf(out, "%4zu  %s%*s  %-10s%-*s  %s\n", track->number, path,
	              columns(path) < width ? (int)(width - columns(path)) : 0, "",
	              track->letters[0] ? track->letters : "1",
	              (int)strlen("   keys  ") + FRAMES_COLUMNS, buffer_text(&keys),
	              kind_name(track->kind));
}

/* Whether it is the last of a layer's main tracks. */
static bool ends_layer(const Track *track)
{
	return track->instance && track->rank == RANK_MAIN &&
	       track->number == track->instance->tracks[0]->number + TRACKS_PER_LAYER - 1;
}

static void print_tracks(Buffer *out, const Listing *listing, const Source *source)
{
	Pool scratch = {.exhausted = out->pool->exhausted};
	Map folded = {.pool = out->pool};
	const bool *shown = choose_tracks(out->pool, listing, source, &folded);
	size_t width = strlen("path");
	for (size_t t = 0; t < source->track_count; t++) {
		size_t length =
		    shown[t] ? columns(path_spec(&scratch, source->tracks[t]->path, PATH_WHOLE)) : 0;
		width = length > width && length <= MAX_PATH_COLUMNS ? length : width;
		pool_release(&scratch);
	}
	buffer_printf(out, "%4s  %-*s  %-10s%7s  %-*s  %s\n", "#", (int)width, "path", "components",
	              "keys", FRAMES_COLUMNS, "frames", "kind");
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		size_t count = ends_layer(track) ? map_get(&folded, track->instance, "") : 0;
		if (shown[t])
			print_track(out, &scratch, listing->evaluator, track, width);
		if (count)
			buffer_printf(out, "      %s: %zu still track%s\n",
			              path_spec(&scratch, track->instance->path, PATH_WHOLE), count,
			              plural(count));
		pool_release(&scratch);
	}
	if (folded.count)
		buffer_puts(
		    out,
		    "      To see still tracks, add a --select, or pipe this list to another program.\n");
}

/* Markers, and motion that is no track. */
static void print_extras(Buffer *out, const Source *source)
{
	for (size_t m = 0; m < source->marker_count; m++) {
		const Marker *marker = &source->markers[m];
		buffer_printf(out, "      marker %s: frames %.10g to %.10g", marker->name, marker->first,
		              marker->last);
		if (marker->is_instant)
			buffer_puts(out, " (it has no duration, so it runs to the next marker or the end)");
		buffer_put(out, '\n');
	}
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = source->layers[i];
		print_layer_markers(out, instance);
		if (instance->layer->unread)
			buffer_printf(out, "      moves, but is not read: %s of layer %s\n",
			              instance->layer->unread,
			              path_spec(out->pool, instance->path, PATH_WHOLE));
	}
}

static void print_source(Buffer *out, const Listing *listing, const Source *source)
{
	buffer_puts(out, unicode_name(out->pool, source->file));
	if (!source->track_count) {
		buffer_printf(out, ":\n%s", source->reading);
		return;
	}
	if (listing->sources->count > 1)
		buffer_printf(out, ", move %s", unicode_name(out->pool, source->name));
	if (source->rate.num)
		buffer_printf(out, ": %.8g fps\n", rate_fps(source->rate));
	else
		buffer_puts(out, ": no frame rate\n");
	buffer_printf(out, "      read as %s\n%s", source->facts.name,
	              source->reading ? source->reading : "");
	print_tracks(out, listing, source);
	if (!listing->spec_count)
		print_extras(out, source);
}

bool listing_check(Pool *pool, const Listing *listing, Diag *diag)
{
	const Sources *sources = listing->sources;
	for (const Spec *spec = listing->specs; spec && spec < listing->specs + listing->spec_count;
	     spec++) {
		bool matches = false;
		for (size_t s = 0; s < sources->count && !matches; s++) {
			matches = !sources->items[s]->track_count;
			for (size_t t = 0; t < sources->items[s]->track_count && !matches; t++)
				matches = spec_matches(spec, sources->items[s]->tracks[t]);
		}
		if (!matches)
			return spec_refuse(pool, sources->items[0], spec, diag);
	}
	return true;
}

void print_list(const void *context, Buffer *out)
{
	const Listing *listing = context;
	for (size_t s = 0; s < listing->sources->count; s++) {
		buffer_puts(out, s ? "\n" : "");
		print_source(out, listing, listing->sources->items[s]);
	}
}
