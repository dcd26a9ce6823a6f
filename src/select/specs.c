/* The tracks that --select names. */
#include "select/selector.h"

#include <string.h>

static bool refuse_matches(Selector *selector, const TrackIndex *index, const Spec *spec,
                           const NameList *names, const char *what, const char *better)
{
	return diag_error(selector->diag, (Place){.file = index->source->file},
	                  "'%s' matches %zu %s (%s); use a * to take all, or say which, as in:%s",
	                  diag_name(selector->diag, spec->text), names->count, what,
	                  names_text(selector->pool, names, "'"),
	                  respelled_command(selector->diag, spec, better));
}

/* A SPEC that names layers is matched through their World Positions. */
static bool ambiguous(Selector *selector, const TrackIndex *index, const Spec *spec, bool of_layers)
{
	Pool *pool = selector->pool;
	const Track *first = spec_next(index, spec, NULL);
	NameList names = {0};
	for (const Track *track = first; track; track = spec_next(index, spec, track))
		names_add(&names, address_spec(pool, of_layers ? address_up(track->path) : track->path,
		                               WHOLE_ADDRESS));
	const char *better = of_layers && first->rank == RANK_MAIN && first->instance
	                         ? layer_spec(pool, index, first->instance)
	                         : spec_shortest(pool, index, first, 1);
	return refuse_matches(selector, index, spec, &names, of_layers ? "layers" : "tracks", better);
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
	return spec->letters[0] || select_track(selector, selection, track, false);
}

/* What a layer's name brings besides its World Position. Those that do not change go later. */
static bool add_rest_of_layer(Selector *selector, Selection *selection, const Track *place)
{
	static const TransformMember rest[] = {TRANSFORM_ROTATION, TRANSFORM_SCALE, TRANSFORM_OPACITY};
	if (!place->instance || place->rank != RANK_MAIN)
		return true;
	size_t first = selection->count;
	for (size_t i = 0; i < COUNT_OF(rest); i++)
		if (!select_track(selector, selection, place->instance->tracks[rest[i]]->on_screen, false))
			return false;
	for (size_t c = first; c < selection->count; c++)
		selection->channels[c].is_optional = true;
	return true;
}

/* With --select Ball --select 'Ball/World Scale', both bring that track. The second is kept, so
 * that it stays even if it is still. */
static void drop_named_twice(Pool *pool, Selection *selection)
{
	Set named = {.pairs.pool = pool};
	size_t kept = 0;
	for (size_t c = 0; c < selection->count; c++)
		if (!selection->channels[c].is_optional)
			set_add(&named, selection->channels[c].track);
	for (size_t c = 0; c < selection->count; c++) {
		const Channel *channel = &selection->channels[c];
		if (!channel->is_optional || !set_has(&named, channel->track))
			selection->channels[kept++] = *channel;
	}
	selection->count = kept;
}

static void warn_of_z(Selector *selector, const Spec *spec, const Track *first, size_t count)
{
	Diag *diag = selector->diag;
	const char *text = diag_name(diag, spec->text);
	if (set_add(&selector->noted_specs, spec->text))
		diag_warn(diag, track_place(first),
		          "the z of %s%s moves but is left out; select '%s:xyz' to keep it, or '%s:xy' to "
		          "confirm",
		          diag_name(diag, track_label(selector->pool, first)),
		          count > 1 ? pool_printf(selector->pool, " (and of %zu more)", count - 1) : "",
		          text, text);
}

/* The second layer called Ball is "Ball #2", so "Ball/Rotation" matches only the first. */
static void note_twin(Selector *selector, const TrackIndex *index, const Spec *spec,
                      const Track *track, bool of_layers)
{
	Pool *pool = selector->pool;
	for (size_t i = 0; i < spec->part_count; i++) {
		Spec other = *spec;
		const char *piece = pool_printf(pool, "%s #2", spec->parts[i].pieces[0]);
		other.parts = memcpy(POOL_NEW(pool, SpecPart, spec->part_count), spec->parts,
		                     spec->part_count * sizeof(SpecPart));
		other.parts[i].pieces = &piece;
		const Track *twin = spec_next(index, &other, NULL);
		const Address *part = twin ? twin->path : NULL;
		for (size_t up = i + 1; part && up < spec->part_count; up++)
			part = address_up(part);
		if (part && part->is_repeat) {
			diag_note(
			    selector->diag, track_place(track),
			    "'%s' takes the first of several with that name, and the next is '%s'; "
			    "rename one%s",
			    spec->text,
			    address_text(pool, of_layers ? address_up(twin->path) : twin->path, WHOLE_ADDRESS),
			    of_layers ? ""
			              : pool_printf(pool, ", or confirm with --select %zu", track->number));
			return;
		}
	}
}

static bool add_matches(Selector *selector, Selection *selection, const TrackIndex *index,
                        const Spec *spec, bool of_layers)
{
	const Track *track = spec_next(index, spec, NULL), *deep = NULL;
	bool takes_all = spec->wild || selector->options->per_layer;
	if (!takes_all && spec_next(index, spec, track))
		return ambiguous(selector, index, spec, of_layers);
	if (!takes_all)
		note_twin(selector, index, spec, track, of_layers);
	/* A star that has taken X Position and Y Position does not take their point as well. */
	Set covered = {.pairs.pool = selector->pool};
	size_t deep_count = 0;
	for (; track; track = takes_all ? spec_next(index, spec, track) : NULL) {
		set_add(&covered, track->point);
		if (set_has(&covered, track))
			continue;
		if (!add_match(selector, selection, spec, track))
			return false;
		if (spec->letters[0])
			continue;
		if (of_layers && !add_rest_of_layer(selector, selection, track))
			return false;
		if (z_moves(selector, track) && deep_count++ == 0)
			deep = track;
	}
	pairs_drop(&covered.pairs);
	if (deep)
		warn_of_z(selector, spec, deep, deep_count);
	return true;
}

/* One path's name takes all its vertices, even without a star. */
static bool add_vertices(Selector *selector, Selection *selection, const TrackIndex *index,
                         const Spec *spec)
{
	Pool *pool = selector->pool;
	VertexList found = vertices_of_spec(pool, selector->evaluator, index, spec);
	NameList paths = {0};
	for (size_t i = 0; i < found.count; i++)
		if (i == 0 || found.items[i].path != found.items[i - 1].path)
			names_add(&paths, track_label(pool, found.items[i].path));
	if (paths.count > 1 && !spec->wild && !selector->options->per_layer) {
		const Track *first = found.items->path;
		if (!spec_matches(spec, first))
			first = vertex_track(selector->evaluator, first, found.items->number);
		return refuse_matches(selector, index, spec, &paths, "paths",
		                      spec_shortest(pool, index, first, 1));
	}
	for (size_t i = 0; i < found.count; i++) {
		const VertexName *name = &found.items[i];
		if (!add_match(selector, selection, spec,
		               vertex_track(selector->evaluator, name->path, name->number)))
			return false;
	}
	return true;
}

bool select_by_specs(Selector *selector, Selection *selection)
{
	const SelectOptions *options = selector->options;
	TrackIndex index = track_index(selector->pool, selection->source);
	bool has_layers = false;
	for (size_t i = 0; i < options->select_count; i++) {
		Spec spec = options->selects[i];
		bool of_layers = !spec_next(&index, &spec, NULL);
		if (of_layers)
			spec = spec_of_layer(selector->pool, &spec);
		size_t first = selection->count;
		bool of_paths = of_layers && !spec_next(&index, &spec, NULL);
		if (of_paths ? !add_vertices(selector, selection, &index, &options->selects[i])
		             : !add_matches(selector, selection, &index, &spec, of_layers))
			return false;
		for (size_t c = first; c < selection->count; c++)
			selection->channels[c].spec = i;
		selector->is_matched[i] |= selection->count > first;
		has_layers = has_layers || of_layers;
	}
	if (has_layers)
		drop_named_twice(selector->pool, selection);
	return true;
}
