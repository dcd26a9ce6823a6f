/* Which tracks, and which of their components, become channels. */
#include "bake/baker.h"
#include "base/nearest.h"
#include "model/limits.h"

#include <string.h>

enum { TRACKS_SHOWN = 8 };

static Place place_of(const Source *source)
{
	return (Place){.file = source->file};
}

static bool too_many_channels(Baker *baker, const Selection *selection)
{
	return diag_error(baker->diag, place_of(selection->source),
	                  "more channels than the limit of %d; choose fewer with --select",
	                  LIMIT_CHANNELS);
}

static bool add_channel(Baker *baker, Selection *selection, const Track *track, int component)
{
	/* Every z that is still may yet be dropped. */
	if (selection->count >= 2 * (size_t)LIMIT_CHANNELS)
		return too_many_channels(baker, selection);
	POOL_APPEND(baker->pool, selection->channels, selection->count,
	            (Channel){.track = track, .component = component});
	return true;
}

static bool is_planar(const Track *track)
{
	return kind_is_point(track->kind) || track->is_planar;
}

/* The z of a point or Scale that also has an x or y; else -1. */
static int optional_z(const Track *track)
{
	const char *z = strchr(track->letters, 'z');
	bool is_flat = is_planar(track) || track->kind == KIND_SCALE;
	return is_flat && z && z > track->letters ? (int)(z - track->letters) : -1;
}

static bool z_moves(const Track *track)
{
	return is_planar(track) && optional_z(track) >= 0 &&
	       property_changes(track->property, optional_z(track));
}

static bool add_track(Baker *baker, Selection *selection, const Track *track, bool with_z)
{
	for (int c = 0; c < track_components(track); c++)
		if ((with_z || c != optional_z(track)) && !add_channel(baker, selection, track, c))
			return false;
	return true;
}

static void list_track(Pool *pool, Buffer *list, size_t count, const Path *path)
{
	if (count < TRACKS_SHOWN)
		buffer_printf(list, "%s'%s'", count ? ", " : "", path_spec(pool, path, PATH_WHOLE));
	else if (count == TRACKS_SHOWN)
		buffer_puts(list, " and more");
}

static bool no_match(Baker *baker, const Source *source, const Spec *spec)
{
	Pool *pool = baker->pool;
	if (spec->number)
		return diag_error(baker->diag, place_of(source),
		                  "there is no track %s, only %zu; --list shows them", spec->text,
		                  source->track_count);
	const SpecPart *last = &spec->parts[spec->part_count - 1];
	Buffer typed = {.pool = pool}, list = {.pool = pool};
	for (const SpecPart *part = spec->parts; part <= last; part++)
		buffer_printf(&typed, "%s%s", part > spec->parts ? "/" : "", part->pieces[0]);
	Nearest nearest = {.word = buffer_text(&typed)};
	const Track *best = NULL;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		const Path *up = path_up(track->path);
		list_track(pool, &list, t, track->path);
		if (nearest_offer(&nearest, path_text(pool, track->path, spec->part_count)) ||
		    (spec->part_count == 1 && up && !best && nearest_offer(&nearest, up->name)))
			best = track;
	}
	if (best)
		return diag_error(baker->diag, place_of(source),
		                  "no track matches '%s'; did you mean '%s'? --list shows "
		                  "them all",
		                  spec->text, track_label(pool, best));
	return diag_error(baker->diag, place_of(source), "no track matches '%s'; there %s %s%s",
	                  spec->text, source->track_count == 1 ? "is only" : "are", buffer_text(&list),
	                  source->track_count > TRACKS_SHOWN ? ", which --list shows" : "");
}

static bool ambiguous(Baker *baker, const TrackIndex *index, const Spec *spec)
{
	Buffer list = {.pool = baker->pool};
	size_t count = 0;
	for (const Track *track = NULL; (track = spec_next(index, spec, track)); count++)
		list_track(baker->pool, &list, count, track->path);
	return diag_error(baker->diag, place_of(index->source),
	                  "'%s' matches %zu tracks: %s; give more of the path, "
	                  "a number from --list, or a * to take all",
	                  spec->text, count, buffer_text(&list));
}

static bool add_match(Baker *baker, Selection *selection, const Spec *spec, const Track *track)
{
	if (track->property && !track->property->part_count)
		return diag_error(
		    baker->diag, track_place(track), "%s has %s; %s", track_label(baker->pool, track),
		    property_has_expression(track->property) ? "an expression and no keys" : "no keys",
		    property_has_expression(track->property)
		        ? EXPRESSION_REMEDY
		        : "select a track that --list shows with some");
	for (const char *letter = spec->letters; *letter; letter++) {
		int component = spec_component(track, *letter);
		if (component < 0)
			return diag_error(baker->diag, track_place(track), "%s has no component %c; it has %s",
			                  track_label(baker->pool, track), *letter,
			                  track->letters[0]
			                      ? track->letters
			                      : "just one value, so leave out the colon and letters");
		if (!add_channel(baker, selection, track, component))
			return false;
	}
	if (!spec->letters[0] && z_moves(track))
		diag_warn(baker->diag, track_place(track),
		          "the z of %s moves but is left out; select '%s:xyz' to keep it, "
		          "or '%s:xy' to confirm",
		          track_label(baker->pool, track), spec->text, spec->text);
	return spec->letters[0] || add_track(baker, selection, track, false);
}

/* The second layer called Ball is "Ball #2", so "Ball/Rotation" matches only the first. */
static void note_twin(Baker *baker, const TrackIndex *index, const Spec *spec, const Track *track)
{
	Pool *pool = baker->pool;
	for (size_t i = 0; i < spec->part_count; i++) {
		Spec other = *spec;
		const char *piece = pool_printf(pool, "%s #2", spec->parts[i].pieces[0]);
		other.parts = memcpy(POOL_NEW(pool, SpecPart, spec->part_count), spec->parts,
		                     spec->part_count * sizeof(SpecPart));
		other.parts[i].pieces = &piece;
		const Track *twin = spec_next(index, &other, NULL);
		const Path *part = twin ? twin->path : NULL;
		for (size_t up = i + 1; part && up < spec->part_count; up++)
			part = path_up(part);
		if (part && part->is_repeat) {
			diag_note(baker->diag, track_place(track),
			          "'%s' takes the first of several with that name, and the next is '%s'; "
			          "rename one, or confirm with --select %zu",
			          spec->text, track_label(pool, twin), track->number);
			return;
		}
	}
}

static bool select_by_specs(Baker *baker, Selection *selection)
{
	const BakeOptions *options = baker->options;
	TrackIndex index = track_index(baker->pool, selection->source);
	Map covered = {.pool = baker->pool};
	for (const Spec *spec = options->selects; spec < options->selects + options->select_count;
	     spec++) {
		const Track *track = spec_next(&index, spec, NULL);
		if (!track)
			return no_match(baker, selection->source, spec);
		if (!spec->wild && spec_next(&index, spec, track))
			return ambiguous(baker, &index, spec);
		if (!spec->wild)
			note_twin(baker, &index, spec, track);
		/* A star that has taken X Position and Y Position does not take their point as well. */
		for (; track; track = spec->wild ? spec_next(&index, spec, track) : NULL) {
			*map_slot(&covered, track->point, spec->text) = 1;
			if (!(spec->wild && map_get(&covered, track, spec->text)) &&
			    !add_match(baker, selection, spec, track))
				return false;
		}
	}
	return true;
}

static bool is_candidate(const Track *track, bool needs_keys)
{
	return !track->derived && track->property->part_count &&
	       (!needs_keys || track_keys(track) || track->property->fault);
}

/* Layers do not belong in one row unless the user says so. Joined files may each give one. */
static bool has_one_layer(Baker *baker, const Source *source, bool needs_keys)
{
	const Track *last = NULL, *example = NULL;
	Buffer list = {.pool = baker->pool};
	size_t layers = 0;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (!track->instance || !is_candidate(track, needs_keys) ||
		    (last && last->instance == track->instance))
			continue;
		if (last && last->source != track->source) {
			if (layers > 1)
				break;
			layers = list.size = 0;
		}
		example = layers ? example : track;
		list_track(baker->pool, &list, layers++, path_up(track->path));
		last = track;
	}
	return layers < 2 ||
	       diag_error(baker->diag, place_of(example->source),
	                  "%zu layers have %s: %s; choose with --select, such as --select '%s'; --list "
	                  "shows every track",
	                  layers, needs_keys ? "keys" : "only still values or expressions",
	                  buffer_text(&list), track_label(baker->pool, example));
}

static bool select_by_default(Baker *baker, Selection *selection)
{
	const Source *source = selection->source;
	const Track *expression = NULL;
	bool needs_keys = false;
	for (size_t t = 0; t < source->track_count; t++)
		needs_keys = needs_keys || is_candidate(source->tracks[t], true);
	if (!has_one_layer(baker, source, needs_keys))
		return false;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (is_candidate(track, needs_keys) &&
		    !add_track(baker, selection, track, is_planar(track)))
			return false;
		if (!expression && !track->derived && !is_candidate(track, needs_keys) &&
		    property_has_expression(track->property))
			expression = track;
	}
	if (expression && (!selection->count || !baker->options->ignore_expressions))
		diag_report(baker->diag, selection->count ? LEVEL_WARNING : LEVEL_ERROR,
		            track_place(expression), "%s has an expression and no keys%s; %s",
		            track_label(baker->pool, expression),
		            selection->count ? ", so it is left out" : "", EXPRESSION_REMEDY);
	else if (!selection->count)
		diag_report(baker->diag, LEVEL_ERROR, place_of(source),
		            "no track has keys; select the keyframes, and copy them again");
	return selection->count;
}

static bool is_optional_z(const Channel *channel)
{
	return channel->component == optional_z(channel->track);
}

/* A z stays in every move if it moves in any, so that the moves agree. */
static void drop_still_z(Baker *baker)
{
	Map moving = {.pool = baker->pool};
	Selection *end = baker->selections + baker->selection_count;
	for (const Selection *selection = baker->selections; selection < end; selection++)
		for (const Channel *channel = selection->channels;
		     channel < selection->channels + selection->count; channel++)
			if (is_optional_z(channel) && z_moves(channel->track))
				*map_slot(&moving, NULL, channel->key) = 1;
	for (Selection *selection = baker->selections; selection < end; selection++) {
		size_t kept = 0;
		for (const Channel *channel = selection->channels;
		     channel < selection->channels + selection->count; channel++)
			if (!is_optional_z(channel) || map_get(&moving, NULL, channel->key))
				selection->channels[kept++] = *channel;
		selection->count = kept;
	}
}

static const char *keys_of(Pool *pool, const Selection *selection)
{
	Channel *keyed = POOL_NEW(pool, Channel, selection->count);
	for (size_t c = 0; c < selection->count; c++)
		keyed[c].name = selection->channels[c].key;
	return channel_names(pool, keyed, selection->count);
}

/* Puts a later input's channels in the order of the first's. */
static bool align(Baker *baker, Selection *selection, const Map *places)
{
	const Selection *first = baker->selections;
	Channel *aligned = POOL_NEW(baker->pool, Channel, first->count);
	bool same = selection->count == first->count;
	for (size_t c = 0; same && c < selection->count; c++) {
		size_t place = map_get(places, NULL, selection->channels[c].key);
		same = place > 0;
		if (same)
			aligned[place - 1] = selection->channels[c];
	}
	if (!same)
		return diag_error(
		    baker->diag, place_of(selection->source),
		    "%s gives the channels %s, but %s gives %s; moves must "
		    "agree, so choose with --select, or put the files side by side with --join",
		    selection->source->name, keys_of(baker->pool, selection), first->source->name,
		    keys_of(baker->pool, first));
	selection->channels = aligned;
	return true;
}

static void warn_of_layout(Baker *baker, const Selection *selection)
{
	Pool *pool = baker->pool;
	const Channel *channels = selection->channels;
	bool from_table = true;
	for (size_t c = 0; c < selection->count; c++)
		from_table = from_table && channels[c].track->source->facts.has_columns;
	if (from_table || selection->count == 1 ||
	    (selection->count == 2 && channel_owner(&channels[0]) == channel_owner(&channels[1])))
		return;
	TrackIndex index = track_index(pool, selection->source);
	Buffer pins = {.pool = pool};
	for (size_t c = 0; c < selection->count; c++) {
		const Track *track = channels[c].track;
		if (!starts_track(channels, c))
			continue;
		bool has_z = c + 2 < selection->count && channels[c + 2].track == track &&
		             is_optional_z(&channels[c + 2]);
		buffer_printf(
		    &pins, " --select %s",
		    str_shell_word(pool, pool_printf(pool, "%s%s", spec_shortest(pool, &index, track),
		                                     has_z ? ":xyz" : "")));
	}
	diag_warn(baker->diag, place_of(selection->source),
	          "a row holds %s, but a new export could change that; pin it with%s",
	          channel_names(pool, channels, selection->count), buffer_text(&pins));
}

bool select_channels(Baker *baker, Sources *sources)
{
	bool by_default = baker->options->select_count == 0;
	Selection *first = baker->selections = POOL_NEW(baker->pool, Selection, sources->count);
	baker->selection_count = sources->count;
	for (size_t s = 0; s < sources->count; s++) {
		first[s].source = sources->items[s];
		if (!(by_default ? select_by_default : select_by_specs)(baker, &first[s]) ||
		    !name_channels(baker, &first[s]))
			return false;
	}
	if (by_default)
		drop_still_z(baker);
	if (first->count > LIMIT_CHANNELS)
		return too_many_channels(baker, first);
	Map places = {.pool = baker->pool};
	for (size_t c = 0; c < first->count; c++)
		*map_slot(&places, NULL, first->channels[c].key) = c + 1;
	for (size_t s = 1; s < sources->count; s++)
		if (!align(baker, &first[s], &places))
			return false;
	if (by_default)
		warn_of_layout(baker, first);
	baker->motion->channels = first->channels;
	baker->motion->channel_count = first->count;
	return true;
}
