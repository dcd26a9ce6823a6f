/* What a render of the composition shows, and the table does not. */
#include "review/reviewer.h"
#include "scene/node.h"

typedef struct {
	const Reviewer *reviewer;
	Set chosen; /* the instances that have channels, and the precomps around them */
	Set listed; /* the layers that `moving` names */
	NameList moving;
	Place place; /* of the first of those */
} Audit;

/* With --select, the user has said what is wanted. Only a rig's own layers count then. */
static bool counts(const Audit *audit, const Instance *instance)
{
	const Selections *selections = audit->reviewer->selections;
	if (set_has(&audit->chosen, instance))
		return selections->is_rig || selections->is_by_default;
	return selections->is_by_default && instance_is_visible(instance);
}

/* A rig takes all that draws, so no layer's own transform is lost. */
static bool is_lost(const Audit *audit, const Track *track)
{
	const Reviewer *reviewer = audit->reviewer;
	if (track->type != TRACK_PROPERTY || (track->rank == RANK_MAIN && reviewer->selections->is_rig))
		return false;
	const Node *node = track->property->node;
	return !(node && node->parent->is_off) &&
	       (property_keys(track->property) || property_has_expression(track->property)) &&
	       counts(audit, track->instance->owner) && !set_has(&reviewer->needed, track->property) &&
	       !set_has(&audit->listed, track->property->layer) &&
	       !track_is_still(reviewer->evaluator, track);
}

static void list_motion(Audit *audit, const Instance *instance, const char *what)
{
	Pool *pool = audit->reviewer->pool;
	if (!audit->moving.count)
		audit->place.file = instance->source->file;
	if (set_add(&audit->listed, instance->layer))
		names_add(&audit->moving,
		          pool_printf(pool, "%s in '%s'", what, listed_name(pool, instance->layer->name)));
}

/* The shape or effect that holds it, or else the property itself. */
static const char *name_of_motion(Pool *pool, const Track *track)
{
	const Node *node = track->property->node;
	if (!node)
		return pool_printf(pool, "the %s", track->path->name);
	if (node->type == NODE_PATH)
		return pool_printf(pool, "the path '%s'", listed_name(pool, track->path->name));
	return pool_printf(pool, "'%s'", listed_name(pool, address_up(track->path)->name));
}

static void audit_source(Audit *audit, const Source *source)
{
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (is_lost(audit, track))
			list_motion(audit, track->instance->owner,
			            name_of_motion(audit->reviewer->pool, track));
	}
	for (size_t i = 0; i < source->layer_count; i++)
		if (source->layers[i]->layer->unread && counts(audit, source->layers[i]))
			list_motion(audit, source->layers[i], source->layers[i]->layer->unread);
}

static void note_lost_motion(const Reviewer *reviewer)
{
	const Selections *selections = reviewer->selections;
	Audit audit = {reviewer, .chosen.pairs.pool = reviewer->pool,
	               .listed.pairs.pool = reviewer->pool};
	Set audited = {.pairs.pool = reviewer->pool};
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Instance *level = reviewer->tracks[i].track->instance;
		for (level = level ? level->owner : NULL; level && set_add(&audit.chosen, level);)
			level = level->precomp;
	}
	/* The moves of --per-layer share their tracks. */
	for (size_t s = 0; s < selections->count; s++)
		if (set_add(&audited, selections->items[s].source->tracks))
			audit_source(&audit, selections->items[s].source);
	if (audit.moving.count)
		diag_note(reviewer->diag, audit.place, "%s: %s; --list shows it all",
		          selections->is_rig
		              ? "a rig moves each layer as a whole, so the motion inside is left out"
		              : "there is more motion, which is left out",
		          phrases_text(reviewer->pool, &audit.moving));
}

static void note_lost_looks(const Reviewer *reviewer)
{
	Diag *diag = reviewer->diag;
	Set seen = {.pairs.pool = reviewer->pool};
	NameList pictureless = {0};
	const Instance *composited = NULL;
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Instance *instance = reviewer->tracks[i].track->instance;
		const Looks *looks = &instance->layer->looks;
		if (reviewer->tracks[i].probe.world != WORLD_OPACITY)
			continue;
		if ((looks->kind == LAYER_IS_SHAPE || looks->kind == LAYER_IS_TEXT) &&
		    set_add(&seen, instance->layer))
			names_add(&pictureless, instance->layer->name);
		for (const Instance *level = instance; level && !composited; level = level->precomp)
			composited = level->layer->looks.composite ? level : NULL;
	}
	if (composited)
		diag_note(diag, (Place){.file = composited->source->file},
		          "layer '%s' has %s, and a rig applies no masks, mattes or blend modes; put their "
		          "result in the layer's image",
		          diag_name(diag, composited->layer->name), composited->layer->looks.composite);
	if (pictureless.count)
		diag_note(diag, (Place){.file = reviewer->selections->items->source->file},
		          "shape and text layers have no picture for a game to draw: %s; give each an "
		          "image, or draw it in the game",
		          names_text(reviewer->pool, &pictureless, "'"));
}

void review_left_out(const Reviewer *reviewer)
{
	note_lost_motion(reviewer);
	if (reviewer->selections->is_rig)
		note_lost_looks(reviewer);
}
