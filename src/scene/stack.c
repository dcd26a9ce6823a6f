#include "scene/stack.h"

#include "scene/clock.h"

#include <stdlib.h>

/* Two layers whose depths are this near, in pixels, keep the order of the timeline. */
#define SAME_DEPTH 1e-3

/* What is drawn as one: a layer, or a precomp that is not collapsed with all that is in it. */
typedef struct {
	const Instance *instance;
	size_t end; /* the index of the first layer that is not inside it */
	double depth;
} Sheet;

Depth instance_depth(Evaluator *evaluator, const Instance *instance, double frame)
{
	Probe probe = {instance, instance->transform->of[TRANSFORM_POSITION], WORLD_DEPTH, false};
	Sample sample = gauge_peek(gauge_of(evaluator, probe), frame, 0);
	return (Depth){sample.of[0], sample.of[1]};
}

static size_t end_of(const Source *source, const Instance *instance)
{
	const Composition *inside = instance->layer->inside;
	size_t end = instance->index + 1;
	for (size_t i = 0; inside && i < inside->count; i++)
		end = end_of(source, source->layers[end]);
	return end;
}

static bool is_opened(const Layer *layer)
{
	return layer->inside && layer->is_collapsed && !layer->effects && !is_composited(&layer->looks);
}

static bool is_in_depth(const Instance *instance)
{
	for (; !instance->layer->transform.is_3d; instance = instance->precomp)
		if (!instance->precomp || !instance->precomp->layer->is_collapsed)
			return false;
	return true;
}

static bool has_picture(const Layer *layer)
{
	return !layer->hidden && !layer->looks.is_matte &&
	       (layer->looks.draws || (layer->inside && !is_opened(layer)));
}

/* Whether a frame of the root is outside the layer's in and out points; false under a time remap.
 */
static bool is_away(const Instance *instance, double frame)
{
	double in = instance_root_frame(instance, instance->layer->in);
	double out = instance_root_frame(instance, instance->layer->out);
	if (frame == instance->source->last)
		frame -= JUST_BEFORE_FRAMES;
	return (frame < in && frame < out) || (frame >= in && frame >= out);
}

/* A flat picture, a layer style or an adjustment layer parts the 3D layers above it from those
 * below. */
static bool ends_run(const Stacking *stacking, const Instance *instance)
{
	const Layer *layer = instance->layer;
	bool is_flat =
	    !is_in_depth(instance) || layer->has_style || (layer->inside && layer->is_collapsed);
	if (!layer->looks.adjusts && !(is_flat && has_picture(layer)))
		return false;
	return clock_showing(instance) != SHOWS_NEVER &&
	       !(stacking->is_for_frame_alone && is_away(instance, stacking->frame));
}

static int compare_sheets(const void *a, const void *b)
{
	const Sheet *one = a, *other = b;
	if (one->depth != other->depth)
		return one->depth > other->depth ? -1 : 1;
	return one->instance->index > other->instance->index ? -1 : 1;
}

/* Nulls and the like keep their places. */
static void sort_run(const Stacking *stacking, Sheet *run, size_t count)
{
	Pool *pool = stacking->pool;
	Sheet *pictures = NULL;
	size_t picture_count = 0;
	for (size_t i = 0; i < count; i++)
		if (has_picture(run[i].instance->layer))
			POOL_APPEND(pool, pictures, picture_count, run[i]);
	for (size_t i = 0; picture_count > 1 && i < picture_count; i++) {
		double depth =
		    instance_depth(stacking->evaluator, pictures[i].instance, stacking->frame).depth;
		pictures[i].depth = isfinite(depth) ? rint(depth / SAME_DEPTH) : 0;
	}
	if (picture_count > 1)
		qsort(pictures, picture_count, sizeof *pictures, compare_sheets);
	for (size_t i = 0, next = 0; pictures && i < count; i++)
		if (has_picture(run[i].instance->layer))
			run[i] = pictures[next++];
	pool_drop(pool, pictures);
}

/* For the layers from index `first` up to `end`. Returns where it stopped in `order`. */
static const Instance **stack_range(const Stacking *stacking, size_t first, size_t end,
                                    const Instance **order)
{
	Pool *pool = stacking->pool;
	const Source *source = stacking->source;
	Sheet *sheets = pool_resize(pool, NULL, end - first + 1, sizeof(Sheet));
	size_t back = end - first;
	for (size_t i = first; i < end; i = sheets[back].end) {
		const Instance *instance = source->layers[i];
		sheets[--back] =
		    (Sheet){instance, is_opened(instance->layer) ? i + 1 : end_of(source, instance), 0};
	}
	bool has_depth = false;
	for (size_t i = back, run = back; i <= end - first; i++) {
		if (i < end - first && !ends_run(stacking, sheets[i].instance)) {
			has_depth = has_depth || sheets[i].instance->is_projected;
			continue;
		}
		if (has_depth)
			sort_run(stacking, sheets + run, i - run);
		has_depth = false;
		run = i + 1;
	}
	for (const Sheet *sheet = sheets + back; sheet < sheets + (end - first); sheet++) {
		if (sheet->end > sheet->instance->index + 1)
			order = stack_range(stacking, sheet->instance->index + 1, sheet->end, order);
		*order++ = sheet->instance;
	}
	pool_drop(pool, sheets);
	return order;
}

void stack_layers(const Stacking *stacking, const Instance **order)
{
	stack_range(stacking, 0, stacking->source->layer_count, order);
}
