/* --list: every track, with a path that --select takes as it stands. */
#include "base/pairs.h"
#include "base/unicode.h"
#include "cli/print.h"
#include "review/review.h"
#include "scene/survey.h"
#include "scene/vertices.h"
#include "select/select.h"

#include <string.h>

enum { MAX_PATH_COLUMNS = 72, FRAMES_COLUMNS = 22 };

/* On a terminal, so that the whole table fits 100 columns. */
enum { SCREEN_PATH_COLUMNS = 38 };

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
		buffer_printf(out, "%7s  %.7g to %.7g, %s", "-", track->source->first, track->source->last,
		              track->world == WORLD_SCENE_POSITION ? "in space" : "as on screen");
		return;
	}
	Range extent = property_extent(property);
	if (track_keys(track))
		buffer_printf(out, "%7zu  %.7g to %.7g", track_keys(track), extent.low, extent.high);
	else if (!property->lane_count)
		buffer_printf(out, "%7s  no keys", "0");
	else if (track->type == TRACK_PROPERTY && !track_is_still(evaluator, track))
		buffer_printf(out, "%7s  no keys", "-");
	else
		buffer_printf(out, "%7s  still", "-");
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
		              address_spec(out->pool, instance->path, WHOLE_ADDRESS),
		              layer->markers[m].first, instance->precomp ? " of its precomp" : "");
}

/* A SPEC shows the tracks that it matches, or else all those of the layers that it names, or else
 * the paths. */
static void choose_by_spec(Pool *pool, Evaluator *evaluator, const TrackIndex *index,
                           const Spec *spec, bool *shown)
{
	const Track *track = spec_next(index, spec, NULL);
	if (track) {
		for (; track; track = spec_next(index, spec, track))
			shown[track->number - 1] = true;
		return;
	}
	if (!spec_names_tracks(pool, index, spec)) {
		VertexList found = vertices_of_spec(pool, evaluator, index, spec);
		for (size_t i = 0; i < found.count; i++)
			shown[found.items[i].path->number - 1] = true;
		return;
	}
	Spec of_layer = spec_of_layer(pool, spec);
	Set layers = {.pairs.pool = pool};
	for (track = spec_next(index, &of_layer, NULL); track;
	     track = spec_next(index, &of_layer, track))
		set_add(&layers, address_up(track->path));
	for (size_t t = 0; t < index->source->track_count; t++)
		for (const Address *path = index->source->tracks[t]->path; path; path = address_up(path))
			shown[t] = shown[t] || set_has(&layers, path);
}

/* Flags the tracks to show, and counts in `folded` those that are left out as still. */
static bool *choose_tracks(Pool *pool, const Listing *listing, const Source *source, size_t *folded)
{
	bool *shown = POOL_NEW(pool, bool, source->track_count);
	TrackIndex index = listing->spec_count ? track_index(pool, source) : (TrackIndex){0};
	for (size_t i = 0; i < listing->spec_count; i++)
		choose_by_spec(pool, listing->evaluator, &index, &listing->specs[i], shown);
	for (size_t t = 0; !listing->spec_count && t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		shown[t] =
		    !listing->folds || !track->instance || !track_is_still(listing->evaluator, track);
		*folded += !shown[t];
	}
	return shown;
}

static const char *components_title(const Listing *listing)
{
	return listing->folds ? "axes" : "components";
}

/* On a terminal, a path that is too long for its column gets a line to itself. */
static void print_track(Buffer *out, Pool *scratch, const Listing *listing, const Track *track,
                        size_t width)
{
	const char *path = address_spec(scratch, track->path, WHOLE_ADDRESS);
	const char *letters = track->letters[0] ? track->letters : "1";
	size_t taken = columns(path);
	Buffer keys = {.pool = scratch};
	print_keys(&keys, listing->evaluator, track);
	buffer_printf(out, "%4zu  %s", track->number, path);
	if (listing->folds && taken > width) {
		buffer_puts(out, "\n      ");
		taken = 0;
	}
	const char *kind = kind_name(track->kind);
	if (track->kind == KIND_PATH) {
		letters = "xy";
		kind = pool_printf(scratch, "%s: Point, In and Out 1 to %zu", kind,
		                   vertex_count(listing->evaluator, track));
	}
	buffer_printf(out, "%*s  %-*s%-*s  %s\n", taken < width ? (int)(width - taken) : 0, "",
	              (int)strlen(components_title(listing)), letters,
	              (int)strlen("   keys  ") + FRAMES_COLUMNS, buffer_text(&keys), kind);
}

static void print_tracks(Buffer *out, const Listing *listing, const Source *source)
{
	Pool scratch = {.exhausted = out->pool->exhausted};
	size_t folded = 0, width = strlen("path");
	size_t widest = listing->folds ? SCREEN_PATH_COLUMNS : MAX_PATH_COLUMNS;
	const bool *shown = choose_tracks(out->pool, listing, source, &folded);
	for (size_t t = 0; t < source->track_count; t++) {
		size_t length =
		    shown[t] ? columns(address_spec(&scratch, source->tracks[t]->path, WHOLE_ADDRESS)) : 0;
		width = length > width && length <= widest ? length : width;
		pool_release(&scratch);
	}
	if (folded < source->track_count)
		buffer_printf(out, "%4s  %-*s  %s%7s  %-*s  %s\n", "#", (int)width, "path",
		              components_title(listing), "keys", FRAMES_COLUMNS, "frames", "kind");
	for (size_t t = 0; t < source->track_count; t++) {
		if (shown[t])
			print_track(out, &scratch, listing, source->tracks[t], width);
		pool_release(&scratch);
	}
	if (folded)
		buffer_printf(
		    out,
		    "      To see %zu still track%s, --select a layer, or pipe this list to another "
		    "program.\n",
		    folded, plural(folded));
}

static void print_omissions(Buffer *out, Evaluator *evaluator, const Instance *instance)
{
	size_t count = 0;
	for (Omission o = 0; o < OMISSIONS; o++) {
		const char *name = rig_omits(evaluator, instance, o);
		if (!name)
			continue;
		if (!count)
			buffer_printf(out, "      a rig leaves out of layer %s",
			              address_spec(out->pool, instance->path, WHOLE_ADDRESS));
		buffer_printf(out, "%s %s", count++ ? "," : ":", omission_names[o]);
		if (*name)
			buffer_printf(out, " (%s)", name);
	}
	buffer_puts(out, count ? "\n" : "");
}

/* Markers, motion that is no track, and what a rig leaves out. */
static void print_extras(Buffer *out, Evaluator *evaluator, const Source *source)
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
		print_omissions(out, evaluator, instance);
		if (instance->layer->unread)
			buffer_printf(out, "      moves, but is not read: %s of layer %s\n",
			              instance->layer->unread,
			              address_spec(out->pool, instance->path, WHOLE_ADDRESS));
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
	if (source->layer_count && !listing->spec_count)
		print_summary(out, listing->evaluator, source);
	buffer_printf(out, "      read as %s\n%s", source->facts.name,
	              source->reading ? source->reading : "");
	print_tracks(out, listing, source);
	if (!listing->spec_count)
		print_extras(out, listing->evaluator, source);
}

bool listing_check(Pool *pool, const Listing *listing, Diag *diag)
{
	const Sources *sources = listing->sources;
	for (const Spec *spec = listing->specs; spec && spec < listing->specs + listing->spec_count;
	     spec++) {
		bool matches = false;
		for (size_t s = 0; s < sources->count && !matches; s++) {
			TrackIndex index = track_index(pool, sources->items[s]);
			matches = !sources->items[s]->track_count ||
			          spec_names_something(pool, listing->evaluator, &index, spec);
		}
		if (!matches)
			return refuse_spec(pool, sources->items[0], spec, diag);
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
