#include "scene/clock.h"

#include "scene/value.h"

/* How many frames inside a precomp pass in one outside it, if it is not stretched. */
static double rate_ratio(const Layer *precomp)
{
	return precomp->inside->fps / precomp->composition->fps;
}

static double stretched_frame(const Layer *precomp, double frame)
{
	return frame_snap((frame - precomp->start) / precomp->stretch * rate_ratio(precomp));
}

/* A still layer stays still under a Time Remap, so the remap is read as steady. */
static double frame_inside(Evaluator *evaluator, const Layer *precomp, When when, double root_fps)
{
	const Composition *inside = precomp->inside;
	when.is_steady = true;
	double seconds = property_value(evaluator, &precomp->remap, when).of[0];
	double frame = precomp->is_remapped ? frame_snap(seconds * inside->fps)
	                                    : stretched_frame(precomp, when.frame);
	if (!inside->keeps_rate)
		return frame;
	frame = floor(frame);
	if (inside->fps < root_fps && !when.is_aside)
		evaluator_mix_epoch(evaluator, bits_of(frame));
	return frame;
}

double clock_source_seconds(Evaluator *evaluator, const Layer *layer, When when)
{
	if (layer->is_remapped)
		return property_value(evaluator, &layer->remap, when).of[0];
	return (when.frame - layer->start) / layer->stretch / layer->composition->fps;
}

void clock_nest(Evaluator *evaluator, const Instance *instance, When when, Nesting *nesting)
{
	size_t count = 0;
	nesting->is_closing = when.frame == instance->source->last;
	nesting->is_projected = instance->is_projected;
	do {
		nesting->layers[count++] = instance->layer;
		instance = instance->precomp;
	} while (instance);
	nesting->count = count;
	nesting->frames[count - 1] = when.frame;
	double root_fps = nesting->layers[count - 1]->composition->fps;
	for (size_t i = count - 1; i > 0; i--)
		nesting->frames[i - 1] = frame_inside(evaluator, nesting->layers[i],
		                                      when_moved(when, nesting->frames[i]), root_fps);
}

double instance_root_frame(const Instance *instance, double frame)
{
	for (const Instance *above = instance->precomp; above; above = above->precomp) {
		const Layer *precomp = above->layer;
		if (precomp->is_remapped)
			return NAN;
		frame = frame / rate_ratio(precomp) * precomp->stretch + precomp->start;
	}
	return frame;
}

/* A cell is given only a frame and no When, so the composition's own ends count as closing too. */
static bool closes(const Composition *composition, When when)
{
	bool is_end = when.frame == composition->frames || when.frame == composition->work_end;
	return when.is_closing || (is_end && when.frame > 0);
}

bool clock_is_on(Evaluator *evaluator, const Layer *layer, When when)
{
	if (layer->in <= 0 && layer->out >= layer->composition->frames)
		return true;
	double frame = when.frame - (closes(layer->composition, when) ? JUST_BEFORE_FRAMES : 0);
	bool is_on = layer_is_present(layer, frame);
	evaluator_absorb(evaluator, &(Result){.epoch = is_on, .traits = TRAIT_VARIES}, when);
	return is_on;
}

/* The closing frame of the root counts as just before the end, where a layer still shows. */
bool clock_shows(Evaluator *evaluator, const Instance *instance, const Nesting *nesting)
{
	Nesting before;
	double root_frame = nesting->frames[nesting->count - 1];
	bool is_closing = nesting->is_closing;
	if (is_closing)
		clock_nest(evaluator, instance, (When){root_frame - 0.5, .is_aside = true}, &before);
	bool starts_past_end = false;
	for (size_t i = nesting->count; i--;) {
		const Layer *layer = nesting->layers[i];
		double frame = nesting->frames[i];
		/* Inside a precomp, "just before" may lie at the same frame or, in reverse, a later one. */
		if (is_closing && before.frames[i] > frame)
			frame = before.frames[i];
		else if (is_closing ? before.frames[i] < frame : starts_past_end)
			frame -= JUST_BEFORE_FRAMES;
		if (layer->hidden || !layer_is_present(layer, frame))
			return false;
		starts_past_end ^= layer->is_reversed;
	}
	return true;
}

/* The first and the last picture hold, before and after the footage. Even a remap that is off is a
 * need, since it carries the difference if the footage is replaced. */
double clock_picture(Evaluator *evaluator, const Nesting *nesting)
{
	const Layer *layer = nesting->layers[0];
	const Footage *footage = &layer->looks.footage;
	When when = clock_when(nesting, 0);
	lane_keys_change(evaluator, &layer->remap, 0);
	double seconds = clock_source_seconds(evaluator, layer, when);
	double edge = layer->is_reversed && !layer->is_remapped ? -SNAP_FRAMES : SNAP_FRAMES;
	double count = (double)footage->count, picture = floor(seconds * footage->fps + edge);
	picture = picture > 0 ? fmod(min_of(picture, count * footage->plays - 1), count) : 0;
	Result result = {.epoch = bits_of(picture), .traits = layer->is_remapped ? 0 : TRAIT_VARIES};
	evaluator_absorb(evaluator, &result, when);
	return picture;
}

/* Whether an ease may take a single number outside the range of its keys. */
static bool may_overshoot(const Keys *keys)
{
	for (size_t i = 0; keys->segments && i < keys->count; i++) {
		const Ease *ease = keys->segments[i].ease;
		if (ease && (min_of(ease->y1, ease->y2) < 0 || max_of(ease->y1, ease->y2) > 1 ||
		             ease->bulge1 != 0 || ease->bulge2 != 0))
			return true;
	}
	return false;
}

/* The frames inside a precomp that a range of those outside it may show. */
static Range frames_inside(const Layer *precomp, Range outside)
{
	const Property *remap = &precomp->remap;
	Range inside = RANGE_EMPTY;
	if (!precomp->is_remapped) {
		range_add(&inside, stretched_frame(precomp, outside.low));
		range_add(&inside, stretched_frame(precomp, outside.high));
	} else if (property_has_expression(remap) || may_overshoot(remap->lanes[0])) {
		inside = (Range){-INFINITY, INFINITY};
	} else {
		for (size_t i = 0; i < remap->lanes[0]->count; i++)
			range_add(&inside,
			          frame_snap(series_at(remap->lanes[0]->values, i) * precomp->inside->fps));
	}
	if (precomp->inside->keeps_rate)
		inside.low = floor(inside.low);
	return inside;
}

/* Sets `frames` to those of the instance's composition on which it may show. `ends_early` stays
 * true while the highest of them is the root's closing frame, which is never quite reached. */
static Showing find_showing(const Instance *instance, Range *frames, bool *ends_early)
{
	Showing showing = SHOWS_ALWAYS;
	if (instance->precomp) {
		const Layer *precomp = instance->precomp->layer;
		showing = find_showing(instance->precomp, frames, ends_early);
		*frames = frames_inside(precomp, *frames);
		*ends_early = *ends_early && !precomp->is_remapped && precomp->stretch > 0;
	}
	const Layer *layer = instance->layer;
	if (showing == SHOWS_NEVER || layer->hidden || frames->high < layer->in ||
	    frames->low >= layer->out)
		return SHOWS_NEVER;
	bool lasts = *ends_early ? frames->high <= layer->out : frames->high < layer->out;
	if (frames->low < layer->in || !lasts)
		showing = SHOWS_AT_TIMES;
	*frames = (Range){max_of(frames->low, layer->in), min_of(frames->high, layer->out)};
	return showing;
}

Showing clock_showing(const Instance *instance)
{
	Range frames = {instance->source->first, instance->source->last};
	bool ends_early = true;
	return find_showing(instance, &frames, &ends_early);
}
