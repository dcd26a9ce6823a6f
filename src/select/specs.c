/* The tracks that --select names. */
#include "select/selector.h"

#include <string.h>

static bool ambiguous(Selector *selector, const TrackIndex *index, const Spec *spec)
{
	Buffer list = {.pool = selector->pool};
	size_t count = 0;
	for (const Track *track = spec_next(index, spec, NULL); track;
	     track = spec_next(index, spec, track))
		spec_list(selector->pool, &list, count++, track->path);
	return diag_error(
	    selector->diag, (Place){.file = index->source->file},
	    "'%s' matches %zu tracks: %s; give more of the path, a number from --list, "
	    "or a * to take all, as in: %s --select %s",
	    spec->text, count, buffer_text(&list), index->source->command,
	    str_shell_word(selector->pool,
	                   spec_shortest(selector->pool, index, spec_next(index, spec, NULL), 1)));
}

static bool add_match(Selector *selector, Selection *selection, const Spec *spec,
                      const Track *track)
{
	if (track->property && !track->property->lane_count)
		return diag_error(
		    selector->diag, track_place(track), "%s has %s; %s", track_label(selector->pool, track),
		    property_has_expression(track->property) ? "an expression and no keys" : "no keys",
		    property_has_expression(track->property)
		        ? EXPRESSION_REMEDY
		        : "select a track that --list shows with some");
	for (const char *letter = spec->letters; *letter; letter++) {
		int component = spec_component(track, *letter);
		if (component < 0)
			return diag_error(
			    selector->diag, track_place(track), "%s has no component %c; it has %s",
			    track_label(selector->pool, track), *letter,
			    track->letters[0] ? track->letters
			                      : "just one value, so leave out the colon and letters");
		if (!add_channel(selector, selection, track, component))
			return false;
	}
	if (!spec->letters[0] && z_moves(selector, track))
		diag_warn(selector->diag, track_place(track),
		          "the z of %s moves but is left out; select '%s:xyz' to keep it, "
		          "or '%s:xy' to confirm",
		          track_label(selector->pool, track), spec->text, spec->text);
	return spec->letters[0] || select_track(selector, selection, track, false);
}

/* The second layer called Ball is "Ball #2", so "Ball/Rotation" matches only the first. */
static void note_twin(Selector *selector, const TrackIndex *index, const Spec *spec,
                      const Track *track)
{
	Pool *pool = selector->pool;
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
			diag_note(selector->diag, track_place(track),
			          "'%s' takes the first of several with that name, and the next is '%s'; "
			          "rename one, or confirm with --select %zu",
			          spec->text, track_label(pool, twin), track->number);
			return;
		}
	}
}

bool select_by_specs(Selector *selector, Selection *selection)
{
	const SelectOptions *options = selector->options;
	TrackIndex index = track_index(selector->pool, selection->source);
	Map covered = {.pool = selector->pool};
	for (const Spec *spec = options->selects; spec < options->selects + options->select_count;
	     spec++) {
		const Track *track = spec_next(&index, spec, NULL);
		if (!track)
			return spec_refuse(selector->pool, selection->source, spec, selector->diag);
		if (!spec->wild && spec_next(&index, spec, track))
			return ambiguous(selector, &index, spec);
		if (!spec->wild)
			note_twin(selector, &index, spec, track);
		/* A star that has taken X Position and Y Position does not take their point as well. */
		for (; track; track = spec->wild ? spec_next(&index, spec, track) : NULL) {
			*map_slot(&covered, track->point, spec->text) = 1;
			if (!(spec->wild && map_get(&covered, track, spec->text)) &&
			    !add_match(selector, selection, spec, track))
				return false;
		}
	}
	return true;
}
