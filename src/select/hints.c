/* SPECs to suggest: for a mistyped one, for a layer, and for what is selected already. */
#include "base/nearest.h"
#include "base/unicode.h"
#include "select/selector.h"

static bool is_the_only_match(const TrackIndex *index, const Spec *spec, const Track *track)
{
	return spec_next(index, spec, NULL) == track && !spec_next(index, spec, track);
}

const char *layer_spec(Pool *pool, const TrackIndex *index, const Instance *instance)
{
	const Track *place = instance->tracks[TRANSFORM_POSITION]->on_screen;
	size_t depth = address_depth(instance->path);
	for (size_t parts = 1; parts <= depth + 1; parts++) {
		Spec spec;
		const char *text = pool_printf(pool, "%s%s", parts > depth ? "/" : "",
		                               address_spec(pool, instance->path, parts));
		if (spec_parse(pool, text, &spec) || spec.number || spec_next(index, &spec, NULL))
			continue;
		spec = spec_of_layer(pool, &spec);
		if (is_the_only_match(index, &spec, place))
			return text;
	}
	return spec_shortest(pool, index, place, 2);
}

bool spec_names_something(Pool *pool, Evaluator *evaluator, const TrackIndex *index,
                          const Spec *spec)
{
	return spec_names_tracks(pool, index, spec) ||
	       vertices_of_spec(pool, evaluator, index, spec).count;
}

bool all_sources_have(const Selector *selector, const char *text)
{
	const Sources *sources = &selector->sources;
	Pool scratch = {.exhausted = selector->pool->exhausted};
	bool have = true;
	for (size_t s = 0; have && sources->count > 1 && s < sources->count; s++) {
		Spec spec;
		TrackIndex index = track_index(&scratch, sources->items[s]);
		have = !spec_parse(&scratch, text, &spec) &&
		       spec_names_something(&scratch, selector->evaluator, &index, &spec);
		pool_release(&scratch);
	}
	return have;
}

const char *pinning_options(Pool *pool, const Selection *selection)
{
	const Channel *channels = selection->channels;
	TrackIndex index = track_index(pool, selection->source);
	Buffer pins = {.pool = pool};
	for (size_t c = 0; c < selection->count; c++) {
		const Track *track = channels[c].track;
		if (!starts_track(channels, c))
			continue;
		bool has_z = c + 2 < selection->count && channels[c + 2].track == track &&
		             is_optional_z(&channels[c + 2]);
		const char *spec =
		    pool_printf(pool, "%s%s", spec_shortest(pool, &index, track, 1), has_z ? ":xyz" : "");
		buffer_printf(&pins, "%s--select %s", c ? " " : "", str_shell_word(pool, spec));
	}
	return buffer_text(&pins);
}

const char *respelled_command(Diag *diag, const Spec *spec, const char *better)
{
	if (spec->letters[0])
		better = pool_printf(diag->pool, "%s:%s", better, spec->letters);
	return command_with_value(diag->pool, &diag->command, spec->text, better);
}

/* The parts of a SPEC from `first` on, as they were typed. */
static const char *typed_parts(Pool *pool, const Spec *spec, size_t first)
{
	Buffer typed = {.pool = pool};
	for (size_t i = first; i < spec->part_count; i++)
		buffer_printf(&typed, "%s%s", i > first ? "/" : "", spec->parts[i].pieces[0]);
	return buffer_text(&typed);
}

/* The tracks under the layer or group that most of a SPEC's first parts name exactly. */
typedef struct {
	const Track **tracks;
	size_t count;
	size_t parts;         /* 0 if they name nothing, and these are all the tracks */
	const Address *group; /* the first that they name */
} Scope;

static Scope scope_of(Pool *pool, const Source *source, const Spec *spec)
{
	for (Spec head = *spec; head.part_count; head.part_count--) {
		Scope scope = {.parts = head.part_count};
		for (size_t t = 0; t < source->track_count; t++) {
			const Address *group = address_up(source->tracks[t]->path);
			while (group && !spec_matches_address(&head, group))
				group = address_up(group);
			if (group)
				POOL_APPEND(pool, scope.tracks, scope.count, source->tracks[t]);
			scope.group = scope.group ? scope.group : group;
		}
		if (scope.count)
			return scope;
	}
	return (Scope){(const Track **)source->tracks, source->track_count, 0, NULL};
}

/* The track whose last parts are most like those of the SPEC from `first` on, or NULL. */
static const Track *nearest_track(Pool *pool, const Scope *scope, const Spec *spec, size_t first)
{
	Nearest nearest = {.word = typed_parts(pool, spec, first)};
	const Track *best = NULL;
	for (size_t t = 0; t < scope->count; t++)
		if (nearest_offer(&nearest,
		                  address_text(pool, scope->tracks[t]->path, spec->part_count - first)))
			best = scope->tracks[t];
	return best;
}

static const Instance *nearest_layer(Pool *pool, const Source *source, const Spec *spec)
{
	Nearest nearest = {.word = typed_parts(pool, spec, 0)};
	const Instance *best = NULL;
	for (size_t i = 0; i < source->layer_count; i++)
		if (nearest_offer(&nearest, address_text(pool, source->layers[i]->path, spec->part_count)))
			best = source->layers[i];
	return best;
}

/* "did you mean ...?" with a command, or NULL. It never leaves a layer that was named exactly. */
static const char *guess_meaning(Pool *pool, const Source *source, const Scope *scope,
                                 const Spec *spec, Diag *diag)
{
	const Instance *layer = scope->parts ? NULL : nearest_layer(pool, source, spec);
	const Track *track = layer ? NULL : nearest_track(pool, scope, spec, scope->parts);
	/* As in Ball/Transform/Position, which is Ball/Position. */
	if (!track && scope->parts && scope->parts < spec->part_count)
		track = nearest_track(pool, scope, spec, spec->part_count - 1);
	if (!layer && !track && scope->parts && scope->count == 1)
		track = scope->tracks[0];
	if (!layer && !track)
		return NULL;
	TrackIndex index = track_index(pool, source);
	const char *better = layer ? layer_spec(pool, &index, layer)
	                           : spec_shortest(pool, &index, track, scope->parts ? 2 : 1);
	return pool_printf(
	    pool, "did you mean '%s'?%s",
	    diag_name(diag, address_spec(pool, layer ? layer->path : track->path, WHOLE_ADDRESS)),
	    respelled_command(diag, spec, better));
}

static const char *list_choices(Pool *pool, const Source *source, const Scope *scope, Diag *diag)
{
	NameList names = {0};
	bool of_layers = !scope->parts && source->layer_count;
	for (size_t i = 0; of_layers && i < source->layer_count; i++)
		names_add(&names, source->layers[i]->path->name);
	for (size_t t = 0; !of_layers && t < scope->count; t++)
		names_add(&names, t >= NAMES_LISTED ? ""
		                                    : address_spec(pool, scope->tracks[t]->path,
		                                                   scope->parts ? 1 : WHOLE_ADDRESS));
	const char *owner = of_layers ? "it has the layers" : "it has the tracks";
	if (names.count == 1)
		owner = of_layers ? "its only layer is" : "its only track is";
	if (scope->parts)
		owner = pool_printf(pool, "'%s' has", diag_name(diag, scope->group->name));
	return pool_printf(pool, "%s %s%s", owner, names_text(pool, &names, "'"),
	                   names.count > NAMES_LISTED ? ", which --list shows" : "");
}

/* Motion that is no track may be what the user is looking for. */
static const char *unread_motion(Pool *pool, const Source *source, const Scope *scope)
{
	const Instance *layer = scope->count ? scope->tracks[0]->instance : NULL;
	const char *unread = scope->parts && layer ? layer->owner->layer->unread : source->unread;
	return unread ? pool_printf(pool, ". Also, keybake does not read %s", unread) : "";
}

/* The first path that all but the last part of a SPEC names, or NULL. */
static const Track *path_above(Pool *pool, const Source *source, const Spec *spec)
{
	TrackIndex index = track_index(pool, source);
	Spec head = *spec;
	head.is_of_paths = true;
	head.part_count--;
	return head.part_count && !head.wild ? spec_next(&index, &head, NULL) : NULL;
}

bool refuse_spec(Pool *pool, const Source *source, const Spec *spec, Diag *diag)
{
	Place place = {.file = source->file};
	const char *text = diag_name(diag, spec->text), *plain = unicode_unquoted(pool, spec->text);
	if (spec->number)
		return diag_error(diag, place, "there is no track %s, only %zu; --list shows them", text,
		                  source->track_count);
	if (plain)
		return diag_error(diag, place, "%s has curly quotes, which a shell takes as letters:%s",
		                  text, command_with_value(pool, &diag->command, spec->text, plain));
	Scope scope = scope_of(pool, source, spec);
	const Track *path =
	    scope.parts + 1 < spec->part_count || !scope.parts ? path_above(pool, source, spec) : NULL;
	if (path)
		return diag_error(diag, place,
		                  "no track matches '%s'; '%s' has a Point, an In and an Out for each "
		                  "vertex, from 'Point 1' on, and --list counts them",
		                  text, diag_name(diag, path->path->name));
	const char *hint = guess_meaning(pool, source, &scope, spec, diag);
	if (!hint)
		hint = pool_printf(pool, "%s%s", list_choices(pool, source, &scope, diag),
		                   unread_motion(pool, source, &scope));
	return diag_error(
	    diag, place, "no %strack matches '%s'%s; %s",
	    source->layer_count && !scope.parts ? "layer or " : "", text,
	    source->is_named ? pool_printf(pool, " in %s", diag_name(diag, source->name)) : "", hint);
}
