/* What a render of the composition shows, and the table does not. */
#include "review/reviewer.h"
#include "scene/node.h"

typedef struct {
	const Reviewer *reviewer;
	Set chosen; /* the instances that have channels, and the precomps around them */
	Map listed; /* the layers that each list names */
	NameList moving, omitted[OMISSIONS];
	bool has_any;
	Place place; /* the file of all those, unless they are in several */
} Audit;

static const char motion_inside[] = "the motion inside";

/* Whether to report what is left out of this layer. With --select the user has said what is wanted,
 * so only the layers that a rig takes count then. */
static bool counts(const Audit *audit, const Instance *instance)
{
	const Selections *selections = audit->reviewer->selections;
	if (set_has(&audit->chosen, instance))
		return selections->is_rig || selections->is_by_default;
	return selections->is_by_default && instance_is_visible(instance);
}

/* A precomp's layer counts once for all its uses, and a character's once for all its actions. */
static size_t *times_listed(Audit *audit, const char *title, const Instance *instance)
{
	if (instance->precomp)
		return map_slot(&audit->listed, instance->layer, title);
	return map_slot(&audit->listed, title, instance->path->name);
}

/* Adds a layer to a list, unless it is there. `what` may be empty. */
static void list_layer(Audit *audit, NameList *list, const char *title, const Instance *instance,
                       const char *what)
{
	Pool *pool = audit->reviewer->pool;
	const char *file = instance->source->file;
	audit->place.file = !audit->has_any || audit->place.file == file ? file : NULL;
	audit->has_any = true;
	if (!(*times_listed(audit, title, instance))++)
		names_add(list, pool_printf(pool, "%s%s'%s'", what, *what ? " in " : "",
		                            listed_name(pool, instance->layer->name)));
}

/* Whether the track moves and no channel shows that. A rig shows each transform and Frame. */
static bool is_lost(Audit *audit, const Track *track)
{
	const Reviewer *reviewer = audit->reviewer;
	bool is_rig = reviewer->selections->is_rig;
	if (!track_is_own(track) || (is_rig && (track->rank == RANK_MAIN || track->world)))
		return false;
	const Property *property = track->property;
	if (property && ((property->node && property->node->parent->is_off) ||
	                 !(property_keys(property) || property_has_expression(property)) ||
	                 set_has(&reviewer->needed, property)))
		return false;
	return counts(audit, track->instance->owner) &&
	       !*times_listed(audit, motion_inside, track->instance->owner) &&
	       !track_is_still(reviewer->evaluator, track);
}

/* Names the shape or effect that holds a track, or else the track itself. */
static const char *name_of_motion(Pool *pool, const Track *track)
{
	if (!track->property || !track->property->node)
		return pool_printf(pool, "the %s", track->path->name);
	if (track->property->node->type == NODE_PATH)
		return pool_printf(pool, "the path '%s'", listed_name(pool, track->path->name));
	return pool_printf(pool, "'%s'", listed_name(pool, address_up(track->path)->name));
}

static void audit_layer(Audit *audit, const Instance *instance)
{
	const Reviewer *reviewer = audit->reviewer;
	if (instance->layer->unread)
		list_layer(audit, &audit->moving, motion_inside, instance, instance->layer->unread);
	for (Omission o = 0; reviewer->selections->is_rig && o < OMISSIONS; o++) {
		if (*times_listed(audit, omission_names[o], instance))
			continue;
		const char *name = rig_omits(reviewer->evaluator, instance, o);
		if (name)
			list_layer(audit, &audit->omitted[o], omission_names[o], instance,
			           o == OMITS_EFFECT ? listed_name(reviewer->pool, name) : "");
	}
}

static void audit_source(Audit *audit, const Source *source)
{
	for (size_t t = 0; t < source->track_count; t++) {
		const Track *track = source->tracks[t];
		if (is_lost(audit, track))
			list_layer(audit, &audit->moving, motion_inside, track->instance->owner,
			           name_of_motion(audit->reviewer->pool, track));
	}
	for (size_t i = 0; i < source->layer_count; i++)
		if (counts(audit, source->layers[i]))
			audit_layer(audit, source->layers[i]);
}

static void put_line(Buffer *lines, const char *title, const NameList *list)
{
	if (list->count)
		buffer_printf(lines, "\n- %s, for %zu layer%s: %s", title, list->count, plural(list->count),
		              phrases_text(lines->pool, list));
}

void review_left_out(const Reviewer *reviewer)
{
	Pool *pool = reviewer->pool;
	const Selections *selections = reviewer->selections;
	Audit audit = {reviewer, .chosen.pairs.pool = pool, .listed.pool = pool};
	Set audited = {.pairs.pool = pool};
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Instance *level = reviewer->tracks[i].track->instance;
		for (level = level ? level->owner : NULL; level && set_add(&audit.chosen, level);)
			level = level->precomp;
	}
	/* The moves of --per-layer share their tracks. */
	for (size_t s = 0; s < selections->count; s++)
		if (set_add(&audited, selections->items[s].source->tracks))
			audit_source(&audit, selections->items[s].source);
	if (!audit.has_any)
		return;
	if (!selections->is_rig) {
		diag_note(reviewer->diag, audit.place,
		          "there is more motion, which is left out: %s; --list shows it all",
		          phrases_text(pool, &audit.moving));
		return;
	}
	Buffer lines = {.pool = pool};
	put_line(&lines, motion_inside, &audit.moving);
	for (Omission o = 0; o < OMISSIONS; o++)
		put_line(&lines, omission_names[o], &audit.omitted[o]);
	diag_note(reviewer->diag, audit.place,
	          "a rig moves whole images, so this is left out; --list shows it for each layer:%s",
	          buffer_text(&lines));
}
