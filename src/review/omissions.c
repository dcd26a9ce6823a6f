/* What a render shows of a layer, and a rig does not. */
#include "model/rig.h"
#include "review/review.h"
#include "scene/clock.h"
#include "scene/effect.h"
#include "scene/node.h"

/* A crop is looked for on this many frames, and must cut more than this many pixels. */
enum { CROP_LOOKS = 12, LEAST_CROP_PIXELS = 1 };

const char *const omission_names[OMISSIONS] = {[OMITS_EFFECT] = "effects",
                                               [OMITS_STYLE] = "layer styles",
                                               [OMITS_MASK] = "masks",
                                               [OMITS_MATTE] = "the matte",
                                               [OMITS_CROP] = "the crop by a precomp",
                                               [OMITS_BLEND] = "an unusual blend mode",
                                               [OMITS_PICTURE] = "the shapes or text"};

/* A control only holds numbers for expressions. An effect that moves the picture is computed, or
 * has an error of its own. */
static const char *first_effect(const Layer *layer)
{
	const Node *node =
	    layer->effects && !layer->effects_are_off ? layer->effects->first_child : NULL;
	for (; node; node = node->next) {
		bool is_control =
		    !*node->match || str_ends(node->match, " Control") || str_after(node->match, "Pseudo/");
		if (!node->is_off && !is_control && node != layer->mover && node != layer->retimer &&
		    !is_of_transform_effect(node->first_child))
			return node->name;
	}
	return NULL;
}

static Sample measure(Evaluator *evaluator, const Instance *instance, TransformMember member,
                      World world, double frame)
{
	Probe probe = {instance, instance->transform->of[member], world, false};
	return gauge_peek(gauge_of(evaluator, probe), frame, 0);
}

static Sprite sprite_at(Evaluator *evaluator, const Instance *instance, double frame, bool *varies)
{
	Sample pivot = measure(evaluator, instance, TRANSFORM_POSITION, WORLD_PIVOT, frame);
	Sample axes = measure(evaluator, instance, TRANSFORM_SCALE, WORLD_AXES, frame);
	Sample anchor = measure(evaluator, instance, TRANSFORM_ANCHOR, WORLD_NONE, frame);
	Sample turn = measure(evaluator, instance, TRANSFORM_ROTATION, WORLD_TURN, frame);
	*varies |= ((pivot.traits | axes.traits | anchor.traits | turn.traits) & TRAIT_VARIES) != 0;
	return pose_sprite(&(Pose){{pivot.of[0], pivot.of[1], axes.of[0], axes.of[1], axes.of[2],
	                            anchor.of[0], anchor.of[1], 1, turn.of[0]}});
}

/* Whether a corner lies outside the precomp. It is clamped to the picture first, since a crop
 * outside that changes nothing. */
static bool sticks_out(const Corners *corners, const Composition *picture, const Sprite *at,
                       const Looks *precomp)
{
	double area = at->a * at->d - at->b * at->c;
	for (int i = 0; i < CORNERS && area != 0; i++) {
		double x = max_of(0, min_of(corners->x[i], picture->width)) - at->x;
		double y = max_of(0, min_of(corners->y[i], picture->height)) - at->y;
		double u = (at->d * x - at->c * y) / area, v = (at->a * y - at->b * x) / area;
		if (max_of(max_of(-u, u - precomp->width), max_of(-v, v - precomp->height)) >
		    LEAST_CROP_PIXELS)
			return true;
	}
	return false;
}

static bool is_cropped_by(Evaluator *evaluator, const Instance *instance, const Instance *precomp)
{
	const Source *source = instance->source;
	const Looks *looks = &instance->layer->looks;
	const RigLayer box = {.width = looks->width, .height = looks->height};
	bool varies = true;
	for (int n = 0; n < CROP_LOOKS && varies; n++) {
		double frame = floor(source->first + (source->last - source->first) * n / (CROP_LOOKS - 1));
		if (!(measure(evaluator, instance, TRANSFORM_OPACITY, WORLD_OPACITY, frame).of[0] > 0))
			continue;
		varies = false;
		Sprite own = sprite_at(evaluator, instance, frame, &varies);
		Sprite outer = sprite_at(evaluator, precomp, frame, &varies);
		Corners corners = sprite_corners(&box, &own, 0);
		if (sticks_out(&corners, source->layers[0]->layer->composition, &outer,
		               &precomp->layer->looks))
			return true;
	}
	return false;
}

static const char *first_crop(Evaluator *evaluator, const Instance *instance)
{
	if (!instance->layer->looks.draws || !(instance->layer->looks.width > 0))
		return NULL;
	for (const Instance *level = instance->precomp; level; level = level->precomp)
		if (!level->layer->is_collapsed && level->layer->looks.width > 0 &&
		    is_cropped_by(evaluator, instance, level))
			return level->layer->name;
	return NULL;
}

const char *rig_omits(Evaluator *evaluator, const Instance *instance, Omission omission)
{
	const Layer *layer = instance->layer;
	const Looks *looks = &layer->looks;
	if (!instance_is_visible(instance) || !(looks->draws || layer->inside || looks->adjusts) ||
	    clock_showing(instance) == SHOWS_NEVER)
		return NULL;
	if (omission == OMITS_EFFECT)
		return first_effect(layer);
	if (omission == OMITS_CROP)
		return first_crop(evaluator, instance);
	const bool has[OMISSIONS] = {[OMITS_STYLE] = layer->has_style,
	                             [OMITS_MASK] = looks->has_mask,
	                             [OMITS_MATTE] = looks->has_matte,
	                             [OMITS_BLEND] = looks->blend == BLEND_OTHER,
	                             [OMITS_PICTURE] =
	                                 looks->kind == LAYER_IS_SHAPE || looks->kind == LAYER_IS_TEXT};
	return has[omission] && !looks->adjusts ? "" : NULL;
}
