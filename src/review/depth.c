/* A rig holds flat sprites in one order, which a scene in 3D may not be. */
#include "model/rig.h"
#include "review/reviewer.h"
#include "scene/stack.h"

#define MOST_PERSPECTIVE_PIXELS 0.05

typedef struct {
	const Reviewer *reviewer;
	Set tilted;
	NameList tilted_names;
	const Source *tilted_source;
	bool has_told_order;
} Inspection;

static bool shows(Evaluator *evaluator, const Instance *instance, double frame)
{
	Probe probe = track_probe(instance->tracks[TRANSFORM_OPACITY]->on_screen);
	return gauge_peek(gauge_of(evaluator, probe), frame, 0).of[0] > 0;
}

/* `numbers` has each layer's place in the rig, from 1 at the back, or 0 if it is not drawn. */
static void inspect_frame(Inspection *inspection, const Source *source, const size_t *numbers,
                          const Instance **order, double frame)
{
	const Reviewer *reviewer = inspection->reviewer;
	Diag *diag = reviewer->diag;
	const Instance *behind = NULL;
	stack_layers(&(Stacking){reviewer->pool, reviewer->evaluator, source, frame, true}, order);
	for (size_t i = 0; i < source->layer_count; i++) {
		const Instance *instance = order[i];
		if (!numbers[instance->index] || !shows(reviewer->evaluator, instance, frame))
			continue;
		if (instance->is_projected && !set_has(&inspection->tilted, instance->layer) &&
		    instance_depth(reviewer->evaluator, instance, frame).perspective >
		        MOST_PERSPECTIVE_PIXELS) {
			set_add(&inspection->tilted, instance->layer);
			names_add(&inspection->tilted_names, instance->layer->name);
			inspection->tilted_source =
			    inspection->tilted_source ? inspection->tilted_source : source;
		}
		if (behind && numbers[behind->index] > numbers[instance->index] &&
		    !inspection->has_told_order) {
			diag_differs(
			    diag, (Place){.file = source->file},
			    "layer '%s' comes in front of '%s' at frame %.10g, and a rig has one order; "
			    "cut the move there, and bake the parts apart",
			    diag_name(diag, instance->layer->name), diag_name(diag, behind->layer->name),
			    frame);
			inspection->has_told_order = true;
		}
		behind = instance;
	}
}

static void inspect_move(Inspection *inspection, const Move *move)
{
	Pool *pool = inspection->reviewer->pool;
	const Selection *selection = move->selection;
	const Source *source = selection->source;
	if (!source->has_depth)
		return;
	size_t *numbers = POOL_NEW(pool, size_t, source->layer_count);
	const Instance **order = POOL_NEW(pool, const Instance *, source->layer_count);
	for (size_t i = 0; i < selection->part_count; i++)
		if (selection->parts[i].draws)
			numbers[selection->channels[i * POSE_FIELDS].probe.instance->index] = i + 1;
	for (size_t n = 0; n < move->grid.count; n++)
		inspect_frame(inspection, source, numbers, order, frame_snap(grid_frame(&move->grid, n)));
}

void review_depth(const Reviewer *reviewer)
{
	const Motion *motion = reviewer->motion;
	Inspection inspection = {reviewer, .tilted.pairs.pool = reviewer->pool};
	for (size_t m = 0; motion->rig && m < motion->move_count; m++)
		inspect_move(&inspection, &motion->moves[m]);
	const NameList *tilted = &inspection.tilted_names;
	if (inspection.tilted_source)
		diag_differs(
		    reviewer->diag, (Place){.file = inspection.tilted_source->file},
		    "layer%s %s %s in perspective, and a rig holds only flat sprites; turn each to "
		    "face the screen, or take its Scene Position",
		    plural(tilted->count), names_text(reviewer->pool, tilted, "'"),
		    tilted->count > 1 ? "are" : "is");
}
