/* The tracks that are taken when there is no --select. */
#include "bake/baker.h"
#include "scene/scene.h"

/* In the order that they are tried. */
typedef enum {
	TAKE_KEYED, /* the main tracks that have keys */
	TAKE_OTHER, /* what moves inside a layer, or only by an expression */
	TAKE_STILL  /* every main track */
} Choice;

static bool is_chosen(const Track *track, Choice choice)
{
	if (track->derived || !track->property->part_count ||
	    (track->rank != RANK_MAIN && choice != TAKE_OTHER))
		return false;
	if (choice == TAKE_OTHER)
		return track->instance && property_changes(track->property, ANY_COMPONENT);
	return choice == TAKE_STILL || track_keys(track) || track->property->fault;
}

static Choice choose(const Source *source)
{
	for (Choice choice = TAKE_KEYED; choice < TAKE_STILL; choice++)
		for (size_t t = 0; t < source->track_count; t++)
			if (is_chosen(source->tracks[t], choice))
				return choice;
	return TAKE_STILL;
}

/* Layers do not belong in one row unless the user says so. Joined files may each give one. */
static bool has_one_layer(Baker *baker, const Source *source, Choice choice)
{
	Map seen = {.pool = baker->pool}, counts = {.pool = baker->pool};
	const Source *crowded = NULL;
	Buffer list = {.pool = baker->pool};
	size_t layers = 0;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (!track->instance || !is_chosen(track, choice) ||
		    (*map_slot(&seen, track->instance->owner, ""))++)
			continue;
		spec_list(baker->pool, &list, layers++, track->instance->owner->path);
		crowded = (*map_slot(&counts, track->source, ""))++ && !crowded ? track->source : crowded;
	}
	if (!crowded)
		return true;
	Place place = {.file = crowded->file};
	if (choice == TAKE_STILL)
		return diag_error(baker->diag, place, "none of the %zu layers has a track with keys; %s",
		                  layers, advise_motion(baker, source));
	return diag_error(baker->diag, place,
	                  "%zu layers have %s (%s), so take the whole picture with --layers, or choose "
	                  "their tracks with --select; %s",
	                  layers,
	                  choice == TAKE_KEYED ? "keys" : "motion inside them or from an expression",
	                  buffer_text(&list), advise_motion(baker, source));
}

static void note_left_out(Baker *baker, const Selection *selection)
{
	const Source *source = selection->source;
	const Track *first = NULL;
	Map layers = {.pool = baker->pool};
	size_t count = 0;
	for (size_t c = 0; c < selection->count; c++)
		*map_slot(&layers, selection->channels[c].track->instance, "") = 1;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (is_chosen(track, TAKE_OTHER) && !is_chosen(track, TAKE_KEYED) &&
		    map_get(&layers, track->instance->owner, "") && count++ == 0)
			first = track;
	}
	if (!first)
		return;
	TrackIndex index = track_index(baker->pool, source);
	diag_note(baker->diag, track_place(first),
	          "%s%s too, and is left out; choose with --select, as in: %s --select %s",
	          track_label(baker->pool, first),
	          count > 1 ? pool_printf(baker->pool, " (with %zu more) moves", count - 1) : " moves",
	          source->command,
	          str_shell_word(baker->pool, spec_shortest(baker->pool, &index, first, 2)));
}

static bool is_only_an_expression(const Track *track)
{
	return !track->derived && track->rank == RANK_MAIN &&
	       (track->property->has_bare_expression ||
	        property_has_form(track->property, EXPRESSION_UNKNOWN));
}

bool select_by_default(Baker *baker, Selection *selection)
{
	const Source *source = selection->source;
	const Track *expression = NULL;
	Choice choice = choose(source);
	if (!has_one_layer(baker, source, choice))
		return false;
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (is_chosen(track, choice) && !select_track(baker, selection, track, true))
			return false;
		if (!expression && !is_chosen(track, choice) && is_only_an_expression(track))
			expression = track;
	}
	if (expression && (!selection->count || !baker->options->ignore_expressions))
		diag_report(baker->diag, selection->count ? LEVEL_WARNING : LEVEL_ERROR,
		            track_place(expression), "%s has an expression and no keys%s; %s",
		            track_label(baker->pool, expression),
		            selection->count ? ", so it is left out" : "", EXPRESSION_REMEDY);
	else if (!selection->count)
		diag_report(baker->diag, LEVEL_ERROR, (Place){.file = source->file},
		            "no track has keys; select the keyframes, and copy them again");
	if (choice == TAKE_KEYED)
		note_left_out(baker, selection);
	return selection->count;
}

void warn_of_layout(Baker *baker, const Selection *selection)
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
		    str_shell_word(pool, pool_printf(pool, "%s%s", spec_shortest(pool, &index, track, 1),
		                                     has_z ? ":xyz" : "")));
	}
	diag_warn(baker->diag, (Place){.file = selection->source->file},
	          "a row holds %s, but a new export could change that; pin it with%s",
	          channel_names(pool, channels, selection->count), buffer_text(&pins));
}
