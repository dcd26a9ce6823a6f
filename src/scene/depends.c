#include "scene/depends.h"

#include "model/limits.h"

/* A layer turns and scales about its own anchor, so that moves only with its position. */
static bool matters(const Instance *instance, const Layer *layer, LayerProperty property,
                    World what)
{
	bool is_own = layer == instance->layer;
	if (property == LAYER_OPACITY || property == LAYER_TIME_REMAP)
		return false;
	if (what == WORLD_POSITION)
		return !is_own || property == LAYER_POSITION;
	if (property == LAYER_POSITION)
		return layer->auto_orient;
	if (property == LAYER_SCALE)
		return !is_own || what != WORLD_ROTATION;
	if (property == LAYER_ROTATION && is_own && what == WORLD_SCALE)
		return layer->is_3d || layer->parent || instance->precomp;
	return property != LAYER_ANCHOR;
}

bool world_visit(const Track *track, LayerVisitor *visit, void *context)
{
	const Instance *instance = track->instance;
	World what = track->world;
	for (const Instance *level = instance; level; level = level->precomp) {
		if (level != instance && !visit(context, level, level->layer, LAYER_TIME_REMAP))
			return false;
		if (what == WORLD_OPACITY && !visit(context, level, level->layer, LAYER_OPACITY))
			return false;
		if (what == WORLD_NONE || what == WORLD_OPACITY)
			continue;
		for (const Layer *layer = level->layer; layer; layer = layer->parent)
			for (LayerProperty p = 0; p < LAYER_PROPERTIES; p++)
				if (matters(instance, layer, p, what) && !visit(context, level, layer, p))
					return false;
	}
	return true;
}

typedef struct {
	double *first, *last;
} Extent;

static void widen(const Extent *extent, const Instance *level, const Property *property)
{
	double ends[] = {INFINITY, -INFINITY};
	property_extent(property, &ends[0], &ends[1]);
	for (int i = 0; i < 2 && ends[0] <= ends[1]; i++) {
		double frame = world_frame(level, ends[i]);
		*extent->first = frame < *extent->first ? frame : *extent->first;
		*extent->last = frame > *extent->last ? frame : *extent->last;
	}
}

static bool visit_keys(void *extent, const Instance *level, const Layer *layer, LayerProperty which)
{
	widen(extent, level, &layer->properties[which]);
	return true;
}

void world_key_extent(const Track *track, double *first, double *last)
{
	Extent extent = {first, last};
	if (track->property)
		widen(&extent, track->instance, track->property);
	world_visit(track, visit_keys, &extent);
}

static bool visit_still(void *context, const Instance *level, const Layer *layer,
                        LayerProperty which)
{
	(void)context, (void)level;
	const Property *property = &layer->properties[which];
	/* A remap moves only what has keys of its own. */
	return which == LAYER_TIME_REMAP ||
	       !(property_changes(property, ANY_COMPONENT) ||
	         property_has_form(property, EXPRESSION_UNKNOWN) || property->fault);
}

bool world_is_still(const Track *track)
{
	for (const Instance *level = track->instance; level && track->world == WORLD_OPACITY;
	     level = level->precomp)
		if (!level->layer->hidden &&
		    (level->layer->in > track->source->first || level->layer->out < track->source->last))
			return false;
	return world_visit(track, visit_still, NULL);
}

typedef struct {
	const Instance *instance;
	double frames[2][LIMIT_PRECOMP_DEPTH + 1]; /* at each end of a span, from the inside out */
} Span;

static bool visit_smooth(void *context, const Instance *level, const Layer *layer,
                         LayerProperty which)
{
	const Span *span = context;
	size_t depth = 0;
	for (const Instance *at = span->instance; at != level; at = at->precomp)
		depth++;
	/* A precomp that keeps a slower rate of its own shows each of its frames until the next. */
	if (which == LAYER_TIME_REMAP && layer->inside->step_frames > 1 &&
	    span->frames[0][depth - 1] != span->frames[1][depth - 1])
		return false;
	return !property_jumps(&layer->properties[which], NULL, ANY_COMPONENT, span->frames[0][depth],
	                       span->frames[1][depth]);
}

static bool visit_never_jumps(void *context, const Instance *level, const Layer *layer,
                              LayerProperty which)
{
	(void)context, (void)level;
	return !property_may_jump(&layer->properties[which], NULL) &&
	       !(which == LAYER_TIME_REMAP && layer->inside->step_frames > 1);
}

bool world_may_jump(const Track *track)
{
	return track->world == WORLD_OPACITY ||
	       (track->property && property_may_jump(track->property, NULL)) ||
	       !world_visit(track, visit_never_jumps, NULL);
}

bool world_breaks(Pool *pool, const Track *track, double from, double to)
{
	Layer *layers[LIMIT_PRECOMP_DEPTH + 1];
	Span span;
	span.instance = track->instance;
	world_unwind(pool, track->instance, from, layers, span.frames[0]);
	world_unwind(pool, track->instance, to, layers, span.frames[1]);
	if (track->world == WORLD_OPACITY &&
	    world_shows(pool, track, from) != world_shows(pool, track, to))
		return true;
	return (track->property && property_jumps(track->property, NULL, ANY_COMPONENT,
	                                          span.frames[0][0], span.frames[1][0])) ||
	       !world_visit(track, visit_smooth, &span);
}
