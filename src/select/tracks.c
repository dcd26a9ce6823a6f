/* One track at a time: its channels, and whether it moves. */
#include "model/limits.h"
#include "select/selector.h"

#include <string.h>

bool refuse_channel_count(Selector *selector, const Selection *selection)
{
	return diag_error(selector->diag, (Place){.file = selection->source->file},
	                  "more channels than the limit of %d; choose fewer with --select",
	                  LIMIT_CHANNELS);
}

bool add_channel(Selector *selector, Selection *selection, const Track *track, int component)
{
	/* Every z, and two in three of the channels that a layer's name brings, may yet be dropped. */
	if (selection->count >= 3 * (size_t)LIMIT_CHANNELS && !selector->options->per_layer)
		return refuse_channel_count(selector, selection);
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
	int z = optional_z(track);
	if (!is_planar(track) || z < 0)
		return false;
	if (track->property && property_changes(track->property, z))
		return true;
	bool is_worked_out =
	    track->world || (track->instance && property_has_expression(track->property));
	return is_worked_out && track->instance->transform->is_3d &&
	       track_changes(selector->evaluator, track, z, frames_in_play(selector, track),
	                     QUICK_LOOK) &&
	       track_is_fit(selector->evaluator, track);
}

bool select_track(Selector *selector, Selection *selection, const Track *track, bool with_z)
{
	with_z = with_z && is_planar(track);
	for (int c = 0; c < track_components(track); c++)
		if ((with_z || c != optional_z(track)) && !add_channel(selector, selection, track, c))
			return false;
	return true;
}

Range frames_in_play(const Selector *selector, const Track *track)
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

bool changes_in_play(const Selector *selector, const Track *track, size_t most_frames)
{
	return !track_is_still(selector->evaluator, track) &&
	       track_changes(selector->evaluator, track, ANY_COMPONENT, frames_in_play(selector, track),
	                     most_frames);
}

const Track *seen_track(const Instance *instance, TransformMember member)
{
	const Track *keyed = instance->tracks[member];
	return keyed->on_screen ? keyed->on_screen : keyed;
}

bool layer_fades(const Selector *selector, const Instance *instance)
{
	Track fade = *instance->tracks[TRANSFORM_OPACITY]->on_screen;
	fade.world = WORLD_FADE;
	return changes_in_play(selector, &fade, QUICK_LOOK);
}

bool moves_on_screen(const Selector *selector, const Instance *instance, bool if_unfit)
{
	for (TransformMember p = 0; p <= TRANSFORM_OPACITY; p++) {
		const Track *seen = seen_track(instance, p);
		if ((p != TRANSFORM_OPACITY || layer_fades(selector, instance)) &&
		    changes_in_play(selector, seen, QUICK_LOOK) &&
		    (if_unfit || track_is_fit(selector->evaluator, seen)))
			return true;
	}
	return false;
}
