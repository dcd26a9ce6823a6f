/* What a layer's track depends on may be damaged, refused or in doubt. The evaluator knows what. */
#include "review/reviewer.h"

/* The subjects of one message, each named once. */
typedef struct {
	NameList names;
	Set members;
	Place place; /* of the first */
} Subjects;

typedef struct {
	Reviewer *reviewer;
	const Track *track;
	bool is_on_screen;
	Subjects ignored; /* the expressions that the keys stand in for */
	const Outcome *first_refusal;
	Subjects chancy;                    /* the layers that wiggle or the like */
	const char *chance;                 /* the first such function */
	Subjects deep, orphans, overriders; /* layers that are 3D, lack a parent, or change a precomp */
} Vetting;

static void add_subject(const Vetting *vetting, Subjects *subjects, const void *subject,
                        const char *name)
{
	if (!subjects->names.count) {
		subjects->members.pairs.pool = vetting->reviewer->pool;
		subjects->place = track_place(vetting->track);
	}
	if (set_add(&subjects->members, subject))
		names_add(&subjects->names, name);
}

static bool refuse(const Vetting *vetting, const Need *need)
{
	Diag *diag = vetting->reviewer->diag;
	const char *fault = need_fault(diag, need, vetting->track->source);
	if (need->property->fault)
		return diag_error(diag, track_place(vetting->track), "%s", fault);
	return diag_error(
	    diag, track_place(vetting->track),
	    "%s.\nIn After Effects, convert that one property with Animation > Keyframe Assistant > "
	    "Convert Expression to Keyframes; or take its keys as they are:%s",
	    fault, diag_command(diag, "ignore-expressions", "--ignore-expressions=refused"));
}

static bool vet_property(Vetting *vetting, const Need *need)
{
	Reviewer *reviewer = vetting->reviewer;
	Diag *diag = reviewer->diag;
	const Property *property = need->property;
	const Outcome *outcome = need->outcome ? need->outcome : &(Outcome){0};
	Place place = track_place(vetting->track);
	set_add(&reviewer->needed, property->original);
	if (property->fault ||
	    (outcome->refusal && evaluator_policy(reviewer->evaluator) == EXPRESSIONS_RUN))
		return refuse(vetting, need);
	if (property->doubt)
		note_doubt(reviewer, place, need_subject(diag, need), property->doubt);
	if (outcome->refusal) {
		add_subject(vetting, &vetting->ignored, property->original, need_subject(diag, need));
		if (!vetting->first_refusal)
			vetting->first_refusal = need->outcome;
		return true;
	}
	if (outcome->chance) {
		add_subject(vetting, &vetting->chancy, need->layer, need->layer->name);
		if (!vetting->chance)
			vetting->chance = outcome->chance;
	}
	if (outcome->doubt && map_add(&reviewer->told, NULL, outcome->doubt))
		diag_note(diag, place, "the expression on %s %s; compare the result with After Effects",
		          need_subject(diag, need), outcome->doubt);
	return true;
}

static bool stays_at_zero(const Property *property, int first)
{
	for (int c = first; c < property_components(property); c++)
		if (property_changes(property, c) || keys_at(property->lanes[property_lane(property, c)], 0,
		                                             property_place(property, c)) != 0)
			return false;
	return true;
}

static bool is_flat(const Layer *layer)
{
	const Property *of = layer->properties;
	return !layer->composition->has_camera && stays_at_zero(&of[LAYER_POSITION], 2) &&
	       stays_at_zero(&of[LAYER_ANCHOR], 2) && stays_at_zero(&of[LAYER_ROTATION_X], 0) &&
	       stays_at_zero(&of[LAYER_ROTATION_Y], 0) && stays_at_zero(&of[LAYER_ORIENTATION], 0);
}

static bool vet_need(void *context, const Need *need)
{
	Vetting *vetting = context;
	const Layer *layer = need->layer;
	if (need->type == NEED_PROPERTY)
		return vet_property(vetting, need);
	if (need->type == NEED_PLACE && layer->is_3d && vetting->is_on_screen && !is_flat(layer))
		add_subject(vetting, &vetting->deep, layer, layer->name);
	if (need->type == NEED_PLACE && layer->lost_parent)
		add_subject(vetting, &vetting->orphans, layer, layer->name);
	if (need->type == NEED_CLOCK && layer->has_overrides)
		add_subject(vetting, &vetting->overriders, layer, layer->name);
	return true;
}

static void refuse_differences(const Vetting *vetting)
{
	Pool *pool = vetting->reviewer->pool;
	Diag *diag = vetting->reviewer->diag;
	const NameList *deep = &vetting->deep.names, *orphans = &vetting->orphans.names;
	const NameList *overriders = &vetting->overriders.names;
	if (deep->count)
		diag_differs(
		    diag, vetting->deep.place,
		    "layer%s %s %s 3D, and keybake has no camera; select the keys, or key a 2D null "
		    "to follow the layer",
		    plural(deep->count), names_text(pool, deep, "'"), deep->count > 1 ? "are" : "is");
	if (orphans->count)
		diag_differs(
		    diag, vetting->orphans.place,
		    "the parent of layer%s %s is missing, so the place on screen is not known; make "
		    "the parent visible, and %s",
		    plural(orphans->count), names_text(pool, orphans, "'"),
		    vetting->track->source->facts.remedy);
	if (overriders->count)
		diag_differs(diag, vetting->overriders.place,
		             "Essential Properties can override the keys inside precomp%s %s, and keybake "
		             "does not read them; push them to the composition, and remove them",
		             plural(overriders->count), names_text(pool, overriders, "'"));
}

static void note_expressions(const Vetting *vetting)
{
	Pool *pool = vetting->reviewer->pool;
	const NameList *ignored = &vetting->ignored.names;
	if (vetting->first_refusal)
		diag_note(vetting->reviewer->diag, vetting->ignored.place,
		          "keys stand in for the expression%s on %s.\n%s stops at line %zu: %s",
		          plural(ignored->count), phrases_text(pool, ignored),
		          ignored->count > 1 ? "The first" : "It", vetting->first_refusal->line,
		          vetting->first_refusal->refusal);
	if (vetting->chance)
		diag_note(vetting->reviewer->diag, vetting->chancy.place,
		          "%s, on %s, looks like After Effects' but has other random numbers; for the same "
		          "ones, convert the expression to keyframes",
		          vetting->chance, names_text(pool, &vetting->chancy.names, "'"));
}

static bool vet_probe(Vetting *vetting, Probe probe)
{
	Gauge *gauge = gauge_of(vetting->reviewer->evaluator, probe);
	gauge_glance(gauge);
	vetting->is_on_screen = probe.world;
	return gauge_visit(gauge, vet_need, vetting);
}

bool review_needs(Reviewer *reviewer)
{
	Vetting vetting = {.reviewer = reviewer};
	evaluator_start_round(reviewer->evaluator);
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Channel *channel = &reviewer->tracks[i];
		if (!channel->probe.instance)
			continue;
		vetting.track = channel->track;
		if (!vet_probe(&vetting, claimed_probe(channel)) || !vet_probe(&vetting, channel->probe))
			return false;
	}
	refuse_differences(&vetting);
	note_expressions(&vetting);
	return true;
}
