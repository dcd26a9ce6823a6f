/* The present, the times that a script asks for, and whether its result varies with them. */
#include "scene/clock.h"
#include "scene/host/host.h"

/* Times are put on a grid this fine, so that two ways to the same time meet in one result. */
#define GRID_FRAMES 0x1p-30

/* A time this near a whole frame is that frame, but for the rounding of its arithmetic. */
#define NOISE_FRAMES 1e-6

#define FARTHEST_FRAME 1e12

static double tidy_frame(double frame)
{
	frame = max_of(-FARTHEST_FRAME, min_of(frame, FARTHEST_FRAME));
	if (fabs(frame - rint(frame)) < NOISE_FRAMES)
		return rint(frame);
	return rint(frame / GRID_FRAMES) * GRID_FRAMES;
}

/* Inside a layer's source the present is what that layer shows. Anywhere else it is the same second
 * as in the expression's own composition. */
When when_now(const Call *call, const ScriptHandle *self, const Composition *composition)
{
	const Layer *precomp = self->via ? self->via->owner : NULL;
	if (precomp && precomp->inside->original == composition) {
		When when = when_now(call, self->via, precomp->composition);
		double seconds = clock_source_seconds(call->evaluator, precomp, when);
		return when_moved(when, tidy_frame(seconds * composition->fps));
	}
	double ratio = composition->fps / own_composition(call)->fps;
	return (When){ratio == 1 ? call->frame : tidy_frame(call->frame * ratio),
	              .is_steady = call->is_frozen};
}

When when_argument(const Query *query, size_t i, const Composition *composition)
{
	if (!has_argument(query, i))
		return when_now(query->call, query->self, composition);
	return (When){tidy_frame(number_argument(query, i, 0) * composition->fps), .is_steady = true};
}

void mark_varying(Call *call)
{
	if (!call->is_frozen)
		call->evaluator->work->traits |= TRAIT_VARIES;
}

static double whole_frames(ScriptRun *run, double frames)
{
	frames = floor(frames + NOISE_FRAMES);
	script_decide(run, bits_of(frames));
	return frames;
}

static ScriptValue time_now(const Query *query)
{
	const Composition *composition = ((const Layer *)query->self->owner)->composition;
	mark_varying(query->call);
	return script_number(when_now(query->call, query->self, composition).frame / composition->fps);
}

/* sourceTime(t = time) */
static ScriptValue source_time(const Query *query)
{
	const Layer *layer = query->self->owner;
	When when = when_argument(query, 0, layer->composition);
	if (!when.is_steady)
		mark_varying(query->call);
	return script_number(clock_source_seconds(query->call->evaluator, layer, when));
}

static ScriptValue posterize_time(const Query *query)
{
	Call *call = query->call;
	double rate = number_argument(query, 0, 0), fps = own_composition(call)->fps;
	double seconds = call->evaluator->work->frame / fps;
	call->is_frozen = !(rate > 0);
	call->has_stream = false;
	script_forget_names(query->run);
	mark_varying(call);
	call->frame =
	    call->is_frozen ? 0 : tidy_frame(whole_frames(query->run, seconds * rate) / rate * fps);
	return (ScriptValue){0};
}

/* timeToFrames(t = time + displayStartTime, fps, isDuration). A duration rounds away from 0. */
static ScriptValue time_to_frames(const Query *query)
{
	const Composition *composition = own_composition(query->call);
	double seconds = has_argument(query, 0) ? number_argument(query, 0, 0)
	                                        : time_now(query).number + composition->ruler_start;
	double frames = seconds * number_argument(query, 1, composition->own_fps);
	if (has_argument(query, 2) && script_to_truth(query->run, query->arguments[2]) && frames > 0)
		return script_number(-whole_frames(query->run, -frames));
	return script_number(whole_frames(query->run, frames));
}

static ScriptValue frames_to_time(const Query *query)
{
	double frames = number_argument(query, 0, 0);
	return script_number(frames / number_argument(query, 1, own_composition(query->call)->own_fps));
}

const Name time_names[] = {
    {"time", OF(LAYER), VALUE, .answer = time_now},
    {"sourceTime", OF(LAYER), METHOD, .answer = source_time},
    {"posterizeTime", OF(LAYER), METHOD, .answer = posterize_time},
    {"timeToFrames", OF(LAYER), METHOD, .answer = time_to_frames},
    {"framesToTime", OF(LAYER), METHOD, .answer = frames_to_time},
    {0},
};
