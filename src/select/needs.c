/* What a layer's track depends on may be damaged, refused or in doubt. The evaluator knows what. */
#include "select/selector.h"

/* Marks a property in selector->told. */
#define NEEDED "needed"

typedef struct {
	Selector *selector;
	const Track *track;
} Vetting;

static bool is_new(Selector *selector, const void *subject, const char *topic)
{
	return (*map_slot(&selector->told, subject, topic))++ == 0;
}

static const char *subject_of(Pool *pool, const Property *property)
{
	return pool_printf(pool, "the %s of layer '%s'", scene_property_name(pool, property),
	                   property->layer->name);
}

static bool vet_property(const Vetting *vetting, const Need *need)
{
	Selector *selector = vetting->selector;
	Pool *pool = selector->pool;
	const Property *property = need->property;
	const Track *track = vetting->track;
	const char *remedy = track->source->facts.remedy;
	*map_slot(&selector->told, property->original, NEEDED) = 1;
	bool is_own = property->original == track->property;
	if (property->fault)
		return diag_error(selector->diag, track_place(track), "%s is damaged: %s; %s",
		                  subject_of(pool, property), property->fault, remedy);
	if (need->outcome && need->outcome->refusal)
		return diag_error(selector->diag, track_place(track),
		                  "%s has an expression, which keybake cannot run%s%s; " EXPRESSION_REMEDY
		                  " and %s, or use the keys under it with --ignore-expressions",
		                  subject_of(pool, property), is_own ? "" : ", and it affects ",
		                  is_own ? "" : track_label(pool, track), remedy);
	if (property->doubt)
		note_doubt(selector, track_place(track), subject_of(pool, property), property->doubt);
	return true;
}

static void vet_place(const Vetting *vetting, const Layer *layer)
{
	Selector *selector = vetting->selector;
	Place place = track_place(vetting->track);
	if (layer->is_3d && is_new(selector, layer, "3D"))
		diag_warn(selector->diag, place,
		          "layer '%s' is 3D, and World tracks drop z with no camera, unlike After "
		          "Effects; for what it shows, key a 2D null to follow the layer",
		          layer->name);
	if (layer->lost_parent && is_new(selector, layer, "parent"))
		diag_warn(selector->diag, place,
		          "the parent of layer '%s' is missing, so World tracks leave it out; make the "
		          "parent visible, and %s",
		          layer->name, vetting->track->source->facts.remedy);
}

static void vet_clock(const Vetting *vetting, const Layer *precomp)
{
	if (precomp->has_overrides && is_new(vetting->selector, precomp, "overrides"))
		diag_warn(vetting->selector->diag, track_place(vetting->track),
		          "precomp '%s' has Essential Properties, which can override the keys inside it, "
		          "and keybake does not read them; push them to the composition, and remove them",
		          precomp->name);
}

static bool vet_need(void *context, const Need *need)
{
	if (need->type == NEED_PROPERTY)
		return vet_property(context, need);
	if (need->type == NEED_PLACE)
		vet_place(context, need->layer);
	else
		vet_clock(context, need->layer);
	return true;
}

bool vet_needs(Selector *selector, const Selections *selections)
{
	evaluator_start_round(selector->evaluator);
	for (size_t s = 0; s < selections->count; s++) {
		const Channel *channels = selections->items[s].channels;
		for (size_t c = 0; c < selections->items[s].count; c++) {
			if (!channels[c].probe.instance || !starts_track(channels, c))
				continue;
			Gauge *gauge = gauge_of(selector->evaluator, channels[c].probe);
			gauge_glance(gauge);
			if (!gauge_visit(gauge, vet_need, &(Vetting){selector, channels[c].track}))
				return false;
		}
	}
	return true;
}

bool is_needed(const Selector *selector, const Property *property)
{
	return map_get(&selector->told, property, NEEDED);
}

bool is_usable(Selector *selector, const Track *track)
{
	return !(gauge_glance(gauge_of(selector->evaluator, track_probe(track))) & TRAIT_UNFIT);
}
