/* Which tracks, and which of their components, become channels. */
#include "bake/baker.h"
#include "model/limits.h"

#include <string.h>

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

bool is_optional_z(const Channel *channel)
{
	return channel->component == optional_z(channel->track);
}

static bool z_moves(const Track *track)
{
	return is_planar(track) && optional_z(track) >= 0 &&
	       property_changes(track->property, optional_z(track));
}

bool select_track(Baker *baker, Selection *selection, const Track *track, bool with_z)
{
	with_z = with_z && is_planar(track);
	for (int c = 0; c < track_components(track); c++)
		if ((with_z || c != optional_z(track)) && !add_channel(baker, selection, track, c))
			return false;
	return true;
}

static bool ambiguous(Baker *baker, const TrackIndex *index, const Spec *spec)
{
	Buffer list = {.pool = baker->pool};
	size_t count = 0;
	for (const Track *track = NULL; (track = spec_next(index, spec, track)); count++)
		spec_list(baker->pool, &list, count, track->path);
	return diag_error(baker->diag, place_of(index->source),
	                  "'%s' matches %zu tracks: %s; give more of the path, a number from --list, "
	                  "or a * to take all, as in: %s --select %s",
	                  spec->text, count, buffer_text(&list), index->source->command,
	                  str_shell_word(baker->pool, spec_shortest(baker->pool, index,
	                                                            spec_next(index, spec, NULL), 1)));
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
	return spec->letters[0] || select_track(baker, selection, track, false);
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
			return spec_refuse(baker->pool, selection->source, spec, baker->diag);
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
