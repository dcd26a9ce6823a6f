/* What the samples themselves show: shear, a motion that was skipped, or no motion at all. */
#include "base/trig.h"
#include "model/rig.h"
#include "review/reviewer.h"

#define SHEAR_TOLERANCE_DEGREES 1

/* This bounds the time that a message may take. */
enum { MOST_FRAMES_BETWEEN = 10000 };

static void note_shear(const Reviewer *reviewer)
{
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Channel *channel = &reviewer->tracks[i];
		if (!channel->probe.world)
			continue;
		double sine = gauge_shear(gauge_of(reviewer->evaluator, channel->probe));
		double degrees = atan2_degrees(sine, sqrt(max_of(0, 1 - sine * sine)));
		if (degrees <= SHEAR_TOLERANCE_DEGREES)
			continue;
		diag_note(reviewer->diag, track_place(channel->track),
		          "layer '%s' is sheared on screen by up to %.3g degrees, which World Rotation and "
		          "World Scale cannot hold; --bones can",
		          diag_name(reviewer->diag, channel->track->instance->layer->name), degrees);
		return;
	}
}

static bool is_flat(const Move *move, size_t channel)
{
	for (size_t n = 1; n <= move->steps; n++)
		if (move->samples[channel][n] != move->samples[channel][0])
			return false;
	return true;
}

/* `row` is the move's first frame, counted through all moves as a look's frames are. */
static bool is_all_flat(const Motion *motion, const Move *move, size_t row)
{
	for (size_t c = 0; c < motion->channel_count; c++)
		if (!is_flat(move, c))
			return false;
	for (size_t i = 0; motion->rig && i < motion->rig->count; i++) {
		const uint32_t *frames = motion->rig->layers[i].look.frames;
		for (size_t n = 1; frames && n <= move->steps; n++)
			if (frames[row + n] != frames[row])
				return false;
	}
	return true;
}

static bool starts_as_first(const Motion *motion, const Move *move)
{
	for (size_t c = 0; c < motion->channel_count; c++)
		if (move->samples[c][0] != motion->moves->samples[c][0])
			return false;
	return true;
}

/* Whether the source has one value on all the table's frames. The samples cannot tell, since an
 * edit such as --scale 0 may have flattened them. */
static bool rests_on_grid(const Reviewer *reviewer, const Channel *channel, const Grid *grid)
{
	Gauge *gauge = gauge_of(reviewer->evaluator, channel->probe);
	double ratio = grid_ratio(grid, channel->track->source);
	Range range = RANGE_EMPTY;
	for (size_t n = 0; n < grid->count && !(range.high - range.low > LEAST_CHANGE); n++)
		range_add(
		    &range,
		    gauge_peek(gauge, frame_snap(ratio * grid_frame(grid, n)), 0).of[channel->component]);
	return range.high - range.low <= LEAST_CHANGE;
}

/* Says that a lower rate has lost all the motion of a layer's track, as of a blink; or NULL. */
static const char *explain_skipping(const Reviewer *reviewer, const Move *move)
{
	const Grid *grid = &move->grid;
	for (size_t c = 0; !reviewer->motion->rig && c < move->selection->count; c++) {
		const Channel *channel = &move->selection->channels[c];
		double ratio = grid_ratio(grid, channel->track->source);
		Range frames = {ceil(ratio * grid->first), floor(ratio * grid->last)};
		if (channel->track->instance && ratio * grid->num > grid->den && is_flat(move, c) &&
		    rests_on_grid(reviewer, channel, grid) &&
		    track_changes(reviewer->evaluator, channel->track, channel->component, frames,
		                  MOST_FRAMES_BETWEEN))
			return pool_printf(
			    reviewer->pool,
			    "%s changes only between the table's frames; a higher --fps would keep that",
			    diag_name(reviewer->diag, track_label(reviewer->pool, channel->track)));
	}
	return NULL;
}

/* Says that a still move has motion beyond its frames; or NULL. */
static const char *explain_stillness(const Reviewer *reviewer, const Selection *selection)
{
	bool is_cut = command_has(&reviewer->diag->command, "range|markers");
	for (size_t c = 0; !is_cut && c < selection->count + selection->dropped_count; c++) {
		const Track *track = c < selection->count ? selection->channels[c].track
		                                          : selection->dropped[c - selection->count].track;
		if (!track->instance || track_is_still(reviewer->evaluator, track))
			continue;
		Range keys = gauge_key_extent(gauge_of(reviewer->evaluator, track_probe(track)));
		if (track_changes(reviewer->evaluator, track, ANY_COMPONENT, keys, QUICK_LOOK))
			return pool_printf(
			    reviewer->pool,
			    "the keys of %s are outside the composition's frames; to take them:%s",
			    diag_name(reviewer->diag, track_label(reviewer->pool, track)),
			    diag_command(reviewer->diag, "", "--range keys"));
	}
	return NULL;
}

/* A still move among others is taken for a rest pose, and gets a warning only if it has lost
 * motion. */
void review_samples(const Reviewer *reviewer)
{
	const Motion *motion = reviewer->motion;
	Place place = {.file = motion->named ? NULL : motion->moves->selection->source->file};
	NameList still = {0}, stilled = {0};
	const char *skipping = NULL, *cause = NULL;
	size_t row = 0;
	if (!motion->rig)
		note_shear(reviewer);
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count;
	     row += move++->steps + 1) {
		bool is_still = is_all_flat(motion, move, row);
		const char *loss = is_still || !skipping ? explain_skipping(reviewer, move) : NULL;
		skipping = skipping ? skipping : loss;
		if (!is_still)
			continue;
		loss = loss ? loss : explain_stillness(reviewer, move->selection);
		cause = cause ? cause : loss;
		if (loss)
			names_add(&stilled, move->name);
		if (starts_as_first(motion, move))
			names_add(&still, move->name);
	}
	if (!cause && still.count == motion->move_count) {
		stilled = still;
		cause = "--list shows which tracks have keys, and on which frames";
	}
	if (cause)
		diag_warn(reviewer->diag, place, "nothing changes in %s; %s",
		          motion->named ? pool_printf(reviewer->pool, "move%s %s", plural(stilled.count),
		                                      names_text(reviewer->pool, &stilled, ""))
		                        : "this move",
		          cause);
	else if (skipping)
		diag_note(reviewer->diag, place, "%s", skipping);
}
