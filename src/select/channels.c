/* Which components of the chosen tracks become channels, the same for every source. */
#include "model/limits.h"
#include "select/selector.h"

#include <string.h>

static Place place_of(const Source *source)
{
	return (Place){.file = source->file};
}

static bool too_many_channels(Selector *selector, const Selection *selection)
{
	return diag_error(selector->diag, place_of(selection->source),
	                  "more channels than the limit of %d; choose fewer with --select",
	                  LIMIT_CHANNELS);
}

bool add_channel(Selector *selector, Selection *selection, const Track *track, int component)
{
	/* Every z, and two in three of the channels that a layer's name brings, may yet be dropped. */
	if (selection->count >= 3 * (size_t)LIMIT_CHANNELS && !selector->options->per_layer)
		return too_many_channels(selector, selection);
	POOL_APPEND(selector->pool, selection->channels, selection->count,
	            channel_of(track, component));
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

bool z_moves(Selector *selector, const Track *track)
{
	if (!is_planar(track) || optional_z(track) < 0)
		return false;
	if (property_changes(track->property, optional_z(track)))
		return true;
	return track->type == TRACK_PROPERTY && track->instance->layer->is_3d &&
	       property_has_expression(track->property) &&
	       gauge_finds_change(gauge_of(selector->evaluator, track_probe(track)), optional_z(track));
}

bool select_track(Selector *selector, Selection *selection, const Track *track, bool with_z)
{
	with_z = with_z && is_planar(track);
	for (int c = 0; c < track_components(track); c++)
		if ((with_z || c != optional_z(track)) && !add_channel(selector, selection, track, c))
			return false;
	return true;
}

/* All the frames that may be baked. */
static Range frames_in_play(const Selector *selector, const Track *track)
{
	const SelectOptions *options = selector->options;
	const Source *source = track->source;
	Range frames = {source->first, source->last}, more[] = {options->ranges, RANGE_EMPTY};
	if (options->has_range_of_keys)
		more[1] = gauge_key_extent(gauge_of(selector->evaluator, track_probe(track)));
	for (size_t i = 0; i < COUNT_OF(more); i++)
		if (!range_is_empty(more[i]))
			range_join(&frames, more[i]);
	for (size_t m = 0; options->has_markers && m < source->marker_count; m++)
		range_join(&frames, (Range){source->markers[m].first, source->markers[m].last});
	return frames;
}

/* In doubt a track stays: if it is unfit, that will be reported, and if it is too long to look
 * through, it costs only a column. */
static bool is_worth_keeping(Selector *selector, const Track *track)
{
	enum { MOST_FRAMES = 1000000 };
	Range frames = frames_in_play(selector, track);
	if (frames.high - frames.low > (double)MOST_FRAMES)
		return !track_is_still(selector->evaluator, track);
	return track_changes(selector->evaluator, track, frames, MOST_FRAMES) ||
	       !is_usable(selector, track);
}

static bool may_be_dropped(const Selector *selector, const Channel *channel)
{
	return selector->options->select_count ? channel->is_optional : is_optional_z(channel);
}

/* The keys of the channels that may be dropped but change in some move. They stay in every move, so
 * that the moves agree. */
static Map find_changing(Selector *selector, const Selections *selections)
{
	Map changing = {.pool = selector->pool};
	for (size_t s = 0; s < selections->count; s++) {
		const Channel *channels = selections->items[s].channels;
		bool changes = false;
		for (size_t c = 0; c < selections->items[s].count; c++) {
			if (!may_be_dropped(selector, &channels[c]) ||
			    map_get(&changing, NULL, channels[c].key))
				continue;
			if (!channels[c].is_optional)
				changes = z_moves(selector, channels[c].track);
			else if (starts_track(channels, c))
				changes = is_worth_keeping(selector, channels[c].track);
			if (changes)
				*map_slot(&changing, NULL, channels[c].key) = 1;
		}
	}
	return changing;
}

/* A game that reads a table of points three numbers at a time would go astray at one with two. */
static void note_lost_z(Selector *selector, const Selection *selection, const Map *changing)
{
	enum { LONGEST_PINS = 120 };
	Pool *pool = selector->pool;
	NameList flat = {0};
	size_t deep = 0;
	for (size_t c = 0; c < selection->count; c++) {
		const Channel *channel = &selection->channels[c];
		const Track *track = channel->track;
		if (!is_optional_z(channel) || track->kind != KIND_POINT ||
		    !track->source->facts.has_columns)
			continue;
		if (map_get(changing, NULL, channel->key))
			deep++;
		else
			names_add(&flat, track_label(pool, track));
	}
	if (!flat.count || !deep)
		return;
	const char *pins = flat.count + deep == selection->source->track_count
	                       ? "--select '*:xyz'"
	                       : pinning_options(pool, selection);
	const char *remedy = ", --select the points with :xyz after their names";
	if (strlen(pins) <= LONGEST_PINS)
		remedy = pool_printf(pool, ":%s", diag_command(selector->diag, "", pins));
	diag_note(selector->diag, place_of(selection->source),
	          "the z of %s never changes and is left out, though other points keep theirs; to keep "
	          "it%s",
	          names_text(pool, &flat, ""), remedy);
}

/* The keys that stand in for a refused expression may be still where the expression is not. */
static void note_dropped(Selector *selector, const Track *track)
{
	if (evaluator_policy(selector->evaluator) != EXPRESSIONS_RUN_OR_IGNORED)
		return;
	const char *refusal = refusal_behind(selector, track);
	if (refusal && is_first_telling(selector, NULL, "dropped"))
		diag_note(selector->diag, track_place(track), "%s is left out, as %s",
		          diag_name(selector->diag, track_label(selector->pool, track)), refusal);
}

static void drop_still_channels(Selector *selector, const Selections *selections)
{
	Map changing = find_changing(selector, selections);
	if (changing.count && !selector->options->select_count)
		note_lost_z(selector, selections->items, &changing);
	for (size_t s = 0; s < selections->count; s++) {
		Selection *selection = &selections->items[s];
		size_t kept = 0;
		for (size_t c = 0; c < selection->count; c++) {
			const Channel *channel = &selection->channels[c];
			if (!may_be_dropped(selector, channel) || map_get(&changing, NULL, channel->key))
				selection->channels[kept++] = *channel;
			else if (channel->is_optional)
				note_dropped(selector, channel->track);
		}
		selection->count = kept;
	}
}

/* The keys of the channels that one selection has and the other lacks. */
static const char *extra_channels(Pool *pool, const Selection *selection, const Selection *other)
{
	Map shared = {.pool = pool};
	NameList extra = {0};
	for (size_t c = 0; c < other->count; c++)
		*map_slot(&shared, NULL, other->channels[c].key) = 1;
	for (size_t c = 0; c < selection->count; c++)
		if (!map_get(&shared, NULL, selection->channels[c].key))
			names_add(&extra, selection->channels[c].key);
	return names_text(pool, &extra, "");
}

static const char *remedy_for(const Selector *selector, const Selection *selection)
{
	if (selector->options->per_layer)
		return "--select the layers by name, or one track of each, as in '*/Position'";
	return selection->source->layer_count
	           ? "--select one layer that all have, or take whole pictures with --layers"
	           : "choose tracks with --select, or put the files side by side with --join";
}

static bool refuse_to_mix(Selector *selector, const Selection *later, const Selection *first)
{
	bool has_more = *extra_channels(selector->pool, later, first);
	const Selection *more = has_more ? later : first, *less = has_more ? first : later;
	return diag_error(
	    selector->diag, place_of(later->source),
	    "%s gives the channels %s, and %s does not; all moves need the same ones, so %s",
	    diag_name(selector->diag, more->source->name), extra_channels(selector->pool, more, less),
	    diag_name(selector->diag, less->source->name), remedy_for(selector, later));
}

/* Puts a later input's channels in the order of the first's. */
static bool align(Selector *selector, Selection *selection, const Selection *first,
                  const Map *places)
{
	Channel *aligned = POOL_NEW(selector->pool, Channel, first->count);
	bool same = selection->count == first->count;
	for (size_t c = 0; same && c < selection->count; c++) {
		size_t place = map_get(places, NULL, selection->channels[c].key);
		same = place > 0;
		if (same)
			aligned[place - 1] = selection->channels[c];
	}
	if (!same)
		return refuse_to_mix(selector, selection, first);
	selection->channels = aligned;
	return true;
}

bool select_tracks(Selector *selector, const Sources *sources, Selections *selections)
{
	bool by_default = selector->options->select_count == 0;
	for (size_t s = 0; s < sources->count; s++) {
		Selection whole = {.source = sources->items[s]};
		if (!(by_default ? select_by_default(selector, &whole) : select_by_specs(selector, &whole)))
			return false;
		if (!selector->options->per_layer)
			POOL_APPEND(selector->pool, selections->items, selections->count, whole);
		else if (!split_by_layer(selector, &whole, selections))
			return false;
	}
	Selection *first = selections->items;
	for (size_t s = 0; s < selections->count; s++)
		if (!name_channels(selector, &first[s]))
			return false;
	drop_still_channels(selector, selections);
	if (first->count > LIMIT_CHANNELS)
		return too_many_channels(selector, first);
	Map places = {.pool = selector->pool};
	for (size_t c = 0; c < first->count; c++)
		*map_slot(&places, NULL, first->channels[c].key) = c + 1;
	for (size_t s = 1; s < selections->count; s++)
		if (!align(selector, &first[s], first, &places))
			return false;
	if (by_default && selector->diag->strict)
		warn_of_layout(selector, selections);
	return true;
}
