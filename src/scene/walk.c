#include "scene/walk.h"

#include "scene/value.h"

void walk_through_effects(Evaluator *evaluator, Walk *walk, const Layer *layer)
{
	for (const Transform *effect = layer->transform_effects; effect; effect = effect->next) {
		Placement outer = transform_placement(evaluator, effect, walk_how(walk), walk->when);
		placement_carry(&walk->at, &outer);
	}
}

void walk_to_scene(Evaluator *evaluator, Walk *walk)
{
	if (!walk->carrier)
		return;
	Placement outer = transform_placement(evaluator, walk->carrier, walk_how(walk), walk->when);
	placement_carry(&walk->at, &outer);
	walk->carrier = NULL;
}

void walk_through_camera(Walk *walk, const View *view)
{
	placement_carry(&walk->at, &view->sight);
	double depth = walk->at.vectors[ORIGIN][Z];
	if (!walk->has_depth)
		walk->depth = depth;
	walk->has_depth = true;
	walk->is_behind = walk->is_behind || !(depth >= LEAST_DEPTH);
	for (int i = X; i <= Z; i++)
		walk->slant[i] += walk->at.vectors[i][Z] / depth;
	view_project(view, &walk->at);
	walk->is_3d = false;
}

/* What has been placed in a composition becomes a part of its flat picture. */
static void draw(Evaluator *evaluator, Walk *walk, const Composition *composition)
{
	/* A Lottie may give no size, and then it has no default camera. */
	if (walk->is_3d && (composition->camera || composition->width > 0)) {
		View view = camera_view(evaluator, composition, walk->when);
		walk_through_camera(walk, &view);
	}
	walk->is_3d = false;
	for (int i = 0; i < VECTORS; i++)
		walk->at.vectors[i][Z] = 0;
}

void walk_out(Evaluator *evaluator, Walk *walk, const Nesting *nesting, size_t levels)
{
	for (size_t level = 0; level < levels; level++) {
		const Layer *layer = nesting->layers[level];
		walk->when = clock_when(nesting, level);
		if (level > 0) {
			if (!layer->is_collapsed)
				walk_through_effects(evaluator, walk, layer);
			walk->carrier = &layer->transform;
			walk->is_3d = walk->is_3d || (layer->transform.is_3d && nesting->is_projected);
		}
		walk_to_scene(evaluator, walk);
		bool joins_outer_scene = level + 1 < levels && nesting->layers[level + 1]->is_collapsed;
		if (!joins_outer_scene)
			draw(evaluator, walk, layer->composition);
		if (layer->is_collapsed && !layer->looks.adjusts)
			walk_through_effects(evaluator, walk, layer);
		for (const Layer *above = layer->adjuster; above; above = above->adjuster)
			if (clock_is_on(evaluator, above, walk->when))
				walk_through_effects(evaluator, walk, above);
	}
}

static double opacity_of_effects(Evaluator *evaluator, const Layer *layer, When when)
{
	double opacity = 1;
	for (const Transform *effect = layer->transform_effects; effect; effect = effect->next)
		opacity *= member_value(evaluator, effect, TRANSFORM_OPACITY, when).of[0] / 100;
	return opacity;
}

double walk_opacity(Evaluator *evaluator, const Nesting *nesting)
{
	double opacity = 1;
	for (size_t level = 0; level < nesting->count; level++) {
		const Layer *layer = nesting->layers[level];
		When when = clock_when(nesting, level);
		opacity *= opacity_of_effects(evaluator, layer, when);
		for (const Layer *above = layer->adjuster; above; above = above->adjuster)
			if (clock_is_on(evaluator, above, when))
				opacity *= opacity_of_effects(evaluator, above, when);
	}
	return opacity;
}
