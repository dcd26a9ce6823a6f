#include "scene/survey.h"

#include "scene/clock.h"

/* A World track that is this near its keys on every frame is taken for them. */
#define SCREEN_TOLERANCE 0.01

bool track_is_still(Evaluator *evaluator, const Track *track)
{
	if (track->type == TRACK_TEXT ||
	    (track->type == TRACK_PROPERTY && !property_has_expression(track->property)))
		return !property_changes(track->property, ANY_COMPONENT) && !track->property->fault;
	unsigned traits = gauge_glance(gauge_of(evaluator, track_probe(track)));
	Showing showing = track->world == WORLD_OPACITY ? clock_showing(track->instance) : SHOWS_ALWAYS;
	if (showing == SHOWS_AT_TIMES || traits & TRAIT_UNFIT)
		return false;
	return showing == SHOWS_NEVER || !(traits & TRAIT_VARIES);
}

bool track_is_fit(Evaluator *evaluator, const Track *track)
{
	return !(gauge_glance(gauge_of(evaluator, track_probe(track))) & TRAIT_UNFIT);
}

/* Even steps over a range, of a frame each unless that would make too many. */
static double nth_frame(Range frames, size_t most_frames, size_t n)
{
	double stride = ceil(max_of(1, (frames.high - frames.low) / (double)most_frames));
	return min_of(frames.low + (double)n * stride, frames.high);
}

static bool samples_differ(Evaluator *evaluator, const Track *track, int component, Range frames,
                           size_t most_frames)
{
	if (range_is_empty(frames) || track_is_still(evaluator, track))
		return false;
	if (track->kind == KIND_PATH)
		return true;
	Gauge *gauge = gauge_of(evaluator, track_probe(track));
	double turn = 0;
	Sample first = gauge_read(gauge, frames.low, &turn);
	for (size_t n = 1; n <= most_frames && nth_frame(frames, most_frames, n - 1) < frames.high;
	     n++) {
		Sample sample = gauge_read(gauge, nth_frame(frames, most_frames, n), &turn);
		if (sample.traits & TRAIT_UNFIT)
			return true;
		for (int c = 0; c < track_components(track); c++) {
			bool counts = component == ANY_COMPONENT ? track->letters[c] != 'z' : c == component;
			if (counts && fabs(sample.of[c] - first.of[c]) > LEAST_CHANGE)
				return true;
		}
	}
	return first.traits & TRAIT_UNFIT;
}

bool track_changes(Evaluator *evaluator, const Track *track, int component, Range frames,
                   size_t most_frames)
{
	bool changes;
	do
		changes = samples_differ(evaluator, track, component, frames, most_frames);
	while (!evaluator_settle(evaluator));
	return changes;
}

bool track_is_as_keyed(Evaluator *evaluator, const Track *world, Range frames)
{
	Gauge *own = gauge_of(evaluator, track_probe(world->keyed));
	Gauge *seen = gauge_of(evaluator, track_probe(world));
	double turn = 0;
	if (track_is_still(evaluator, world) && track_is_still(evaluator, world->keyed))
		frames.high = frames.low;
	gauges_arrive(&seen, 1, &frames.low, &turn);
	for (size_t n = 0; n <= FULL_LOOK; n++) {
		double frame = nth_frame(frames, FULL_LOOK, n);
		Sample shown = gauge_read(seen, frame, &turn), keyed = gauge_read(own, frame, &turn);
		if (shown.traits & TRAIT_UNFIT)
			return false;
		for (int c = 0; c < track_components(world); c++)
			if (fabs(shown.of[c] - keyed.of[c]) > SCREEN_TOLERANCE)
				return false;
		if (frame >= frames.high)
			break;
	}
	return true;
}

static bool is_sound(void *context, const Need *need)
{
	*(Need *)context = *need;
	return !need->property->fault && !(need->outcome && need->outcome->refusal);
}

bool track_find_fault(Evaluator *evaluator, const Track *track, Need *need)
{
	Gauge *gauge = gauge_of(evaluator, track_probe(track));
	gauge_glance(gauge);
	evaluator_start_round(evaluator);
	return !gauge_visit(gauge, is_sound, need);
}

const char *need_subject(const Diag *diag, const Need *need)
{
	return pool_printf(diag->pool, "the %s of layer '%s'",
	                   diag_name(diag, scene_property_name(diag->pool, need->property)),
	                   diag_name(diag, need->property->layer->name));
}

const char *need_fault(const Diag *diag, const Need *need, const Source *source)
{
	if (need->property->fault)
		return pool_printf(diag->pool, "%s is damaged: %s; %s", need_subject(diag, need),
		                   need->property->fault, source->facts.remedy);
	if (need->outcome->is_spent)
		return need->outcome->refusal;
	return pool_printf(diag->pool, "the expression on %s cannot run, at line %zu:\n%s",
	                   need_subject(diag, need), need->outcome->line, need->outcome->refusal);
}
