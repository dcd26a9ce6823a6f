/* Tracks that may not be what they seem: under expressions, with gaps, unlike the screen. */
#include "bake/baker.h"
#include "base/trig.h"
#include "scene/depends.h"

#define SCREEN_TOLERANCE 0.01
#define SHEAR_TOLERANCE_DEGREES 1

typedef struct {
	Baker *baker;
	const Track *track;
	bool quiet; /* only find out whether the track can be trusted */
	Map *told;  /* what has been said already, so that each thing is said once */
} Vetting;

static void note_doubt(const Vetting *vetting, const char *doubt, const char *subject)
{
	if (doubt && (*map_slot(vetting->told, NULL, doubt))++ == 0)
		diag_note(vetting->baker->diag, track_place(vetting->track), "%s %s", subject, doubt);
}

static bool vet_property(const Vetting *vetting, const Layer *layer, const Property *property,
                         const char *name)
{
	Baker *baker = vetting->baker;
	Place place = track_place(vetting->track);
	const char *remedy = vetting->track->source->facts.remedy;
	bool refused =
	    property_has_form(property, EXPRESSION_UNKNOWN) && !baker->options->ignore_expressions;
	if (vetting->quiet)
		return !property->fault && !refused;
	if (property->fault)
		return diag_error(baker->diag, place, "the %s of layer '%s' is damaged: %s; %s", name,
		                  layer->name, property->fault, remedy);
	if (refused)
		return diag_error(
		    baker->diag, place,
		    "the %s of layer '%s' has an expression, which keybake cannot "
		    "run%s%s; " EXPRESSION_REMEDY
		    " and %s, or use the keys under it with --ignore-expressions",
		    name, layer->name, property == vetting->track->property ? "" : ", and it affects ",
		    property == vetting->track->property ? "" : track_label(baker->pool, vetting->track),
		    remedy);
	if (property->doubt)
		note_doubt(vetting, property->doubt,
		           pool_printf(baker->pool, "the %s of layer '%s'", name, layer->name));
	return true;
}

static bool vet_layer_property(void *context, const Instance *level, const Layer *layer,
                               LayerProperty which)
{
	(void)level;
	const Vetting *vetting = context;
	Baker *baker = vetting->baker;
	Place place = track_place(vetting->track);
	if (!vet_property(vetting, layer, &layer->properties[which], layer_properties[which].name))
		return false;
	if (vetting->quiet)
		return true;
	if (which == LAYER_TIME_REMAP && layer->has_overrides &&
	    (*map_slot(vetting->told, layer, "overrides"))++ == 0)
		diag_warn(baker->diag, place,
		          "precomp '%s' has Essential Properties, which can override the keys inside it, "
		          "and keybake does not read them; push them to the composition, and remove them",
		          layer->name);
	bool is_placed = vetting->track->world && which != LAYER_OPACITY && which != LAYER_TIME_REMAP;
	if (!is_placed || (!layer->is_3d && !layer->lost_parent && !layer->doubt) ||
	    (*map_slot(vetting->told, layer, ""))++)
		return true;
	note_doubt(vetting, layer->doubt, pool_printf(baker->pool, "layer '%s'", layer->name));
	if (layer->is_3d)
		diag_warn(baker->diag, place,
		          "layer '%s' is 3D, and World tracks drop z with no camera, unlike After "
		          "Effects; for what it shows, key a 2D null to follow the layer",
		          layer->name);
	if (layer->lost_parent)
		diag_warn(baker->diag, place,
		          "the parent of layer '%s' is missing, so World tracks leave it out; make the "
		          "parent visible, and %s",
		          layer->name, vetting->track->source->facts.remedy);
	return true;
}

static bool vet_layer_track(Vetting *vetting)
{
	const Track *track = vetting->track;
	size_t parts = path_depth(track->path) - path_depth(track->instance->owner->path);
	const char *name = parts > 1 && !vetting->quiet
	                       ? path_text(vetting->baker->pool, track->path, parts)
	                       : track->path->name;
	return (track->world ||
	        vet_property(vetting, track->instance->owner->layer, track->property, name)) &&
	       world_visit(track, vet_layer_property, vetting);
}

bool is_usable(Baker *baker, const Track *track)
{
	return vet_layer_track(&(Vetting){baker, track, true, NULL});
}

/* Convert Expression to Keyframes leaves the expression in the text, switched off, over a key on
 * every frame. Over fewer keys it is probably still running. */
static bool is_baked(const Property *property)
{
	for (int part = 0; part < property->part_count; part++)
		if (property->parts[part]->count < 2 || keys_are_sparse(property->parts[part]))
			return false;
	return true;
}

/* Clipboard text does not say whether an expression is switched on. */
static void vet_copied_expression(Baker *baker, const Track *track)
{
	if (baker->options->ignore_expressions ||
	    !property_has_form(track->property, EXPRESSION_UNKNOWN))
		return;
	if (is_baked(track->property))
		diag_note(
		    baker->diag, track_place(track),
		    "%s has an expression over a key on every frame, which is taken as already baked and "
		    "switched off; confirm with --ignore-expressions, or if it is on, " EXPRESSION_REMEDY,
		    track_label(baker->pool, track));
	else
		diag_warn(baker->diag, track_place(track),
		          "%s has an expression, which keybake cannot run, so these are the values under "
		          "it; " EXPRESSION_REMEDY ", or confirm with --ignore-expressions",
		          track_label(baker->pool, track));
}

bool vet_tracks(Baker *baker)
{
	Map told = {.pool = baker->pool};
	const Track *gappy = NULL;
	size_t gappy_count = 0;
	for (size_t s = 0; s < baker->selection_count; s++) {
		const Selection *selection = &baker->selections[s];
		for (size_t c = 0; c < selection->count; c++) {
			const Track *track = selection->channels[c].track;
			Vetting vetting = {baker, track, false, &told};
			if (!starts_track(selection->channels, c))
				continue;
			if (track->doubt)
				note_doubt(&vetting, track->doubt, track_label(baker->pool, track));
			if (track->instance && !vet_layer_track(&vetting))
				return false;
			if (!track->instance)
				vet_copied_expression(baker, track);
			if (!track->instance && track->property->has_gaps && gappy_count++ == 0)
				gappy = track;
		}
	}
	if (gappy)
		diag_warn(baker->diag, track_place(gappy),
		          "%s%s empty or NaN cells, which are missing keys, not 0: the keys on either side "
		          "fill the gaps; give the cells values if that is wrong",
		          track_label(baker->pool, gappy),
		          gappy_count > 1 ? pool_printf(baker->pool, " and %zu more have", gappy_count - 1)
		                          : " has");
	return true;
}

bool note_shear(Baker *baker, const Sampling *sampled)
{
	double degrees =
	    atan2_degrees(sampled->shear, sqrt(max_of(0, 1 - sampled->shear * sampled->shear)));
	if (degrees <= SHEAR_TOLERANCE_DEGREES)
		return false;
	diag_note(baker->diag, track_place(sampled->track),
	          "layer '%s' is sheared on screen by up to %.3g degrees, by a skew or a parent's "
	          "uneven scale, and World Rotation and World Scale cannot hold that; --layers can",
	          sampled->track->instance->layer->name, degrees);
	return true;
}

/* Whether the World track differs from the keyed one. If that is not selected: whether it moves. */
static bool track_differs(Baker *baker, const Track *track, bool is_selected, const Grid *grid)
{
	if (!is_usable(baker, track->on_screen))
		return is_selected;
	double *room = pool_resize(baker->pool, NULL, grid->count, 4 * sizeof(double));
	Sampling both[] = {
	    {.track = track, .columns = {room, room + grid->count}},
	    {.track = track->on_screen, .columns = {room + 2 * grid->count, room + 3 * grid->count}}};
	double *const *own = both[0].columns, *const *seen = both[1].columns;
	bool differs = false;
	sample_tracks(baker, both, COUNT_OF(both), grid);
	for (int c = 0; c < track_components(track->on_screen); c++)
		for (size_t n = 0; n < grid->count; n++)
			differs = differs ||
			          fabs(seen[c][n] - (is_selected ? own[c][n] : seen[c][0])) > SCREEN_TOLERANCE;
	pool_drop(baker->pool, room);
	return differs;
}

static bool has_track(const Selection *selection, const Track *track)
{
	for (size_t c = 0; c < selection->count; c++)
		if (selection->channels[c].track == track)
			return true;
	return false;
}

/* A group's Position counts from its layer's origin, which is seldom the screen's. */
static bool group_differs(Baker *baker, const Track *track, const Grid *grid)
{
	if (!track->on_screen || !track_differs(baker, track, true, grid))
		return false;
	diag_note(
	    baker->diag, track_place(track),
	    "%s is measured inside its layer, and is not what is on screen; for that use --select "
	    "%s, or confirm with a --select of the keyed tracks",
	    track_label(baker->pool, track),
	    str_shell_word(baker->pool, track_label(baker->pool, track->on_screen)));
	return true;
}

bool differs_from_screen(Baker *baker, const Selection *selection, const Grid *grid)
{
	bool differs = false;
	for (size_t c = 0; c < selection->count; c++) {
		const Track *chosen = selection->channels[c].track;
		if (chosen->rank != RANK_MAIN && starts_track(selection->channels, c))
			differs = differs || group_differs(baker, chosen, grid);
		if (!chosen->instance || chosen->rank != RANK_MAIN ||
		    (c > 0 && selection->channels[c - 1].track->instance == chosen->instance))
			continue;
		for (LayerProperty p = 0; p < LAYER_TRACKS; p++) {
			const Track *track = chosen->instance->tracks[p];
			bool is_selected = has_track(selection, track);
			if (!track->on_screen || (!is_selected && track->on_screen->world == WORLD_OPACITY) ||
			    !track_differs(baker, track, is_selected, grid))
				continue;
			differs = true;
			diag_warn(baker->diag, track_place(track),
			          "%s as keyed is not what is on screen, after parents, precomps, "
			          "auto-orient and in and out points; for that use --select '%s', or confirm "
			          "with a --select of the keyed tracks",
			          track_label(baker->pool, track), track_label(baker->pool, track->on_screen));
		}
	}
	return differs;
}
