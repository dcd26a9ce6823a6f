/* What a layer's track depends on may be damaged, refused or in doubt. The evaluator knows what. */
#include "select/selector.h"

/* Marks a property in selector->told. */
#define NEEDED "needed"

typedef struct {
	Selector *selector;
	const Track *track;
	bool is_final;    /* every frame has been baked, so each cause can be told of once */
	NameList ignored; /* those that the keys stand in for */
	const Outcome *first_refusal;
	NameList chancy;                    /* the layers that wiggle or the like */
	const char *chance;                 /* the first such function */
	NameList deep, orphans, overriders; /* layers that are 3D, lack a parent, or change a precomp */
} Vetting;

static const char *subject_of(const Selector *selector, const Property *property)
{
	return pool_printf(selector->pool, "the %s of layer '%s'",
	                   diag_name(selector->diag, scene_property_name(selector->pool, property)),
	                   diag_name(selector->diag, property->layer->name));
}

static const char *describe_refusal(const Selector *selector, const Need *need)
{
	return pool_printf(selector->pool, "the expression on %s cannot run, at line %zu:\n%s",
	                   subject_of(selector, need->property), need->outcome->line,
	                   need->outcome->refusal);
}

const char *refusal_remedies(Selector *selector)
{
	return pool_printf(
	    selector->pool,
	    "In After Effects, convert that one property with Animation > Keyframe Assistant > Convert "
	    "Expression to Keyframes; or take its keys as they are:%s",
	    diag_command(selector->diag, "ignore-expressions", "--ignore-expressions=refused"));
}

static bool refuse_expression(Vetting *vetting, const Need *need)
{
	Selector *selector = vetting->selector;
	if (evaluator_policy(selector->evaluator) == EXPRESSIONS_RUN)
		return diag_error(selector->diag, track_place(vetting->track), "%s.\n%s",
		                  describe_refusal(selector, need), refusal_remedies(selector));
	if (!vetting->is_final || !is_first_telling(selector, need->property->original, "refused"))
		return true;
	names_add(&vetting->ignored, subject_of(selector, need->property));
	if (!vetting->first_refusal)
		vetting->first_refusal = need->outcome;
	return true;
}

static void note_outcome(Vetting *vetting, const Need *need)
{
	Selector *selector = vetting->selector;
	const Outcome *outcome = need->outcome;
	if (outcome->chance && is_first_telling(selector, need->layer, "chance")) {
		names_add(&vetting->chancy, diag_name(selector->diag, need->layer->name));
		if (!vetting->chance)
			vetting->chance = outcome->chance;
	}
	if (outcome->doubt && is_first_telling(selector, NULL, outcome->doubt))
		diag_note(selector->diag, track_place(vetting->track),
		          "the expression on %s %s; compare the result with After Effects",
		          subject_of(selector, need->property), outcome->doubt);
}

static bool vet_property(Vetting *vetting, const Need *need)
{
	Selector *selector = vetting->selector;
	const Property *property = need->property;
	Place place = track_place(vetting->track);
	*map_slot(&selector->told, property->original, NEEDED) = 1;
	if (property->fault)
		return diag_error(selector->diag, place, "%s is damaged: %s; %s",
		                  subject_of(selector, property), property->fault,
		                  vetting->track->source->facts.remedy);
	if (property->doubt)
		note_doubt(selector, place, subject_of(selector, property), property->doubt);
	if (need->outcome && need->outcome->refusal)
		return refuse_expression(vetting, need);
	if (need->outcome && vetting->is_final)
		note_outcome(vetting, need);
	return true;
}

static void vet_place(Vetting *vetting, const Layer *layer)
{
	if (layer->is_3d && vetting->track->world && is_first_telling(vetting->selector, layer, "3D"))
		names_add(&vetting->deep, layer->name);
	if (layer->lost_parent && is_first_telling(vetting->selector, layer, "parent"))
		names_add(&vetting->orphans, layer->name);
}

static void vet_clock(Vetting *vetting, const Layer *precomp)
{
	if (precomp->has_overrides && is_first_telling(vetting->selector, precomp, "overrides"))
		names_add(&vetting->overriders, precomp->name);
}

static bool vet_need(void *context, const Need *need)
{
	Vetting *vetting = context;
	if (need->type == NEED_PROPERTY)
		return vet_property(vetting, need);
	if (vetting->is_final && need->type == NEED_PLACE)
		vet_place(vetting, need->layer);
	else if (vetting->is_final)
		vet_clock(vetting, need->layer);
	return true;
}

static void warn_of_layers(const Vetting *vetting, const Source *source)
{
	Pool *pool = vetting->selector->pool;
	Diag *diag = vetting->selector->diag;
	Place place = {.file = source->file};
	const NameList *deep = &vetting->deep, *orphans = &vetting->orphans;
	if (deep->count)
		diag_warn(diag, place,
		          "layer%s %s %s 3D, and keybake has no camera, so World tracks and rigs drop z; "
		          "for what After Effects shows, key a 2D null to follow the layer",
		          plural(deep->count), names_text(pool, deep, "'"), deep->count > 1 ? "are" : "is");
	if (orphans->count)
		diag_warn(diag, place,
		          "the parent of layer%s %s is missing, so World tracks leave it out; make the "
		          "parent visible, and %s",
		          plural(orphans->count), names_text(pool, orphans, "'"), source->facts.remedy);
	if (vetting->overriders.count)
		diag_warn(
		    diag, place,
		    "Essential Properties can override the keys inside precomp%s %s, and keybake does "
		    "not read them; push them to the composition, and remove them",
		    plural(vetting->overriders.count), names_text(pool, &vetting->overriders, "'"));
}

static void note_expressions(const Vetting *vetting, Place place)
{
	Pool *pool = vetting->selector->pool;
	if (vetting->ignored.count)
		diag_note(vetting->selector->diag, place,
		          "keys stand in for the expression%s on %s.\n%s stops at line %zu: %s",
		          plural(vetting->ignored.count), phrases_text(pool, &vetting->ignored),
		          vetting->ignored.count > 1 ? "The first" : "It", vetting->first_refusal->line,
		          vetting->first_refusal->refusal);
	if (vetting->chancy.count)
		diag_note(vetting->selector->diag, place,
		          "%s, on %s, looks like After Effects' but has other random numbers; for the same "
		          "ones, convert the expression to keyframes",
		          vetting->chance, names_text(pool, &vetting->chancy, "'"));
}

bool vet_needs(Selector *selector, const Selections *selections, bool is_final)
{
	Vetting vetting = {.selector = selector, .is_final = is_final};
	evaluator_start_round(selector->evaluator);
	for (size_t s = 0; s < selections->count; s++) {
		const Channel *channels = selections->items[s].channels;
		for (size_t c = 0; c < selections->items[s].count; c++) {
			if (!channels[c].probe.instance || !starts_track(channels, c))
				continue;
			Gauge *gauge = gauge_of(selector->evaluator, channels[c].probe);
			gauge_glance(gauge);
			vetting.track = channels[c].track;
			if (!gauge_visit(gauge, vet_need, &vetting))
				return false;
		}
	}
	warn_of_layers(&vetting, selections->items->source);
	note_expressions(&vetting, (Place){.file = selections->items->source->file});
	return true;
}

static bool is_not_refused(void *context, const Need *need)
{
	*(Need *)context = *need;
	return !need->outcome || !need->outcome->refusal;
}

const char *refusal_behind(Selector *selector, const Track *track)
{
	Gauge *gauge = gauge_of(selector->evaluator, track_probe(track));
	Need need;
	gauge_glance(gauge);
	evaluator_start_round(selector->evaluator);
	return gauge_visit(gauge, is_not_refused, &need) ? NULL : describe_refusal(selector, &need);
}

bool is_needed(const Selector *selector, const Property *property)
{
	return map_get(&selector->told, property, NEEDED);
}

bool is_usable(Selector *selector, const Track *track)
{
	return !(gauge_glance(gauge_of(selector->evaluator, track_probe(track))) & TRAIT_UNFIT);
}
