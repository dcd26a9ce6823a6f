/* What lies between a layer and the screen, and is not computed or has never been checked. */
#include "review/reviewer.h"
#include "scene/node.h"

typedef struct {
	Reviewer *reviewer;
	bool is_movable, is_timed; /* what could change the track at hand */
	Set listed;
	NameList effects;
	Place place;
	bool has_told_facing;
} Search;

static void list_effect(Search *search, const Layer *layer, const Node *effect)
{
	Pool *pool = search->reviewer->pool;
	if (effect && set_add(&search->listed, effect))
		names_add(&search->effects, pool_printf(pool, "%s on '%s'", listed_name(pool, effect->name),
		                                        listed_name(pool, layer->name)));
}

static void list_effects(Search *search, const Layer *layer, bool retimes_the_track)
{
	if (search->is_movable)
		list_effect(search, layer, layer->mover);
	if (search->is_timed && retimes_the_track)
		list_effect(search, layer, layer->retimer);
}

/* An effect that retimes a layer also retimes its transform only if that is applied first, as it is
 * for shapes and text. */
static void search_layer(Search *search, const Instance *instance)
{
	for (const Instance *level = instance; level; level = level->precomp) {
		const Layer *layer = level->layer;
		if (layer->looks.draws || layer->inside)
			list_effects(search, layer,
			             level != instance || (layer->is_collapsed && !layer->inside));
		for (const Layer *above = layer->adjuster; above; above = above->adjuster)
			list_effects(search, above, true);
	}
}

/* If `holds`, notes once that the layer relies on a rule that nobody has verified. */
static void doubt(const Search *search, const Instance *instance, const Layer *layer, bool holds,
                  const char *rule)
{
	Diag *diag = search->reviewer->diag;
	if (holds && map_add(&search->reviewer->told, NULL, rule))
		diag_note(diag, (Place){.file = instance->source->file},
		          "layer '%s' %s; this is unverified, so compare the result with After Effects",
		          diag_name(diag, layer->name), rule);
}

static bool covers_composition(Evaluator *evaluator, const Instance *beside, const Layer *adjuster)
{
	const Composition *composition = adjuster->composition;
	const double wanted[] = {composition->width / 2, composition->height / 2};
	bool covers = adjuster->looks.width == composition->width &&
	              adjuster->looks.height == composition->height && !adjuster->transform.parent;
	for (TransformMember m = TRANSFORM_POSITION; covers && m <= TRANSFORM_ROTATION; m++) {
		Sample sample = gauge_peek(
		    gauge_of(evaluator, (Probe){beside, adjuster->transform.of[m], WORLD_NONE, false}), 0,
		    0);
		for (int c = 0; c < (m == TRANSFORM_ROTATION ? 1 : 2); c++)
			covers = covers && !(sample.traits & TRAIT_VARIES) &&
			         sample.of[c] == (kind_is_point(transform_members[m].kind)
			                              ? wanted[c]
			                              : transform_members[m].usual);
	}
	return covers;
}

/* A turn is worked out once for all uses of a precomp, so it cannot face an outer camera. */
static void refuse_facing(Search *search, const Instance *level, const Layer *layer)
{
	Diag *diag = search->reviewer->diag;
	if (!search->has_told_facing)
		diag_differs(
		    diag, (Place){.file = level->source->file},
		    "layer '%s' faces the camera from inside a collapsed precomp, which keybake does not "
		    "compute; move it out of the precomp",
		    diag_name(diag, layer->name));
	search->has_told_facing = true;
}

static void doubt_level(Search *search, const Instance *level)
{
	const Layer *layer = level->layer, *precomp = level->precomp ? level->precomp->layer : NULL;
	bool is_collapsed = precomp && precomp->is_collapsed;
	doubt(search, level, layer,
	      layer->transform_effects && layer->is_collapsed &&
	          (layer->inside || layer->transform.is_3d),
	      "has a Transform effect, which is taken to act after its own transform");
	doubt(search, level, layer,
	      is_collapsed && precomp->transform.is_3d && !layer->transform.is_3d &&
	          level->is_projected,
	      "is 2D in a collapsed 3D precomp, and is taken to lie in that one's plane");
	const Layer *camera = layer->composition->camera;
	doubt(search, level, camera, camera && camera->is_solo && level->is_projected,
	      "is a camera with its solo switch on, which is taken to hide the other cameras");
	for (const Layer *above = layer->adjuster; above; above = above->adjuster)
		doubt(search, level, above,
		      above->transform_effects &&
		          !covers_composition(search->reviewer->evaluator, level, above),
		      "is moved, or of another size than its composition, and its Transform effect is "
		      "taken to move all of that");
	for (const Layer *above = layer; above; above = layer_parent(above)) {
		const Transform *transform = &above->transform;
		bool turns = transform->is_3d && layer->transform.is_3d;
		doubt(search, level, above,
		      above != layer && above->transform_effects && !above->looks.adjusts,
		      "has a Transform effect, which is taken not to move its children");
		doubt(search, level, above,
		      turns && transform->auto_orient == ORIENT_AT_CAMERA && transform->parent,
		      "has a parent, and is taken to face the camera from that one's space");
		doubt(search, level, above,
		      turns && transform->auto_orient == ORIENT_ALONG_PATH &&
		          transform->of[TRANSFORM_POSITION]->lane_count > 1,
		      "has separate dimensions, and is taken to face along their path");
		if (turns && is_collapsed && transform->auto_orient == ORIENT_AT_CAMERA)
			refuse_facing(search, level, above);
	}
}

void review_effects(Reviewer *reviewer)
{
	Search search = {reviewer, .listed.pairs.pool = reviewer->pool};
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Channel *channel = &reviewer->tracks[i];
		Probe probe = claimed_probe(channel);
		if (!probe.world || probe.world == WORLD_SCENE_POSITION)
			continue;
		if (!search.effects.count)
			search.place = track_place(channel->track);
		search.is_movable = probe.world != WORLD_OPACITY && probe.world != WORLD_FRAME;
		search.is_timed = gauge_glance(gauge_of(reviewer->evaluator, probe)) & TRAIT_VARIES;
		search_layer(&search, probe.instance->owner);
		if (search.is_movable && set_add(&search.listed, probe.instance->owner))
			for (const Instance *level = probe.instance->owner; level; level = level->precomp)
				doubt_level(&search, level);
	}
	if (search.effects.count)
		diag_differs(reviewer->diag, search.place,
		             "keybake does not compute an effect that moves or retimes the whole picture: "
		             "%s; switch it off, or put that motion on the layer",
		             phrases_text(reviewer->pool, &search.effects));
}
