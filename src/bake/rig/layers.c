/* --layers and --bones: the rig's layers, with their names, parents and channels. */
#include "bake/rig/rig.h"
#include "bake/rig/roster.h"
#include "base/distinct.h"
#include "base/pairs.h"
#include "scene/flat.h"

static const char *label_of(const Baker *baker, const Member *member)
{
	return diag_name(baker->diag, address_spec(baker->pool, member->first->path, WHOLE_ADDRESS));
}

static const char *new_id(Pool *pool, const char *name, Map *ids)
{
	const char *slug = str_slug(pool, name);
	return distinct_identifier(ids, *slug ? slug : pool_printf(pool, "layer_%zu", ids->count + 1));
}

/* Earlier sources choose first, so a later action never renames a define. Within one, the layers
 * that draw come before nulls, so those have the same defines in both kinds of rig. */
static void give_ids(Pool *pool, const Roster *roster, Rig *rig)
{
	Map ids = {.pool = pool};
	for (size_t round = 0; round < 2 * roster->cast_count; round++) {
		const Cast *cast = &roster->casts[round / 2];
		bool takes_nulls = round % 2;
		for (const Role *role = cast->roles; role < cast->roles + cast->count; role++) {
			RigLayer *layer = &rig->layers[role->member->index];
			if (!layer->id && (role->draws || takes_nulls))
				layer->id = new_id(pool, layer->name, &ids);
		}
	}
}

/* What identifies a member's picture, or NULL. An embedded image goes by its content, since each
 * export numbers the names afresh. */
static const char *picture_of(const Rig *rig, const Member *member)
{
	const Looks *looks = &member->first->layer->looks;
	if (!member->draws || member->is_copy)
		return NULL;
	return looks->image.data ? looks->image.data : rig->layers[member->index].image;
}

/* The member of an earlier source that this one seems to replace, or NULL. The members with its
 * picture form a list: `number` is the first, counted from 1, and `namesakes` links them. */
static const Member *replaced_by(const Roster *roster, const Member *member, size_t number,
                                 const size_t *namesakes)
{
	for (; number; number = namesakes[number - 1]) {
		const Member *other = roster->members[number - 1];
		if (other->debut < member->debut && !roster_role(roster, other, member->debut))
			return other;
	}
	return NULL;
}

/* Notes the layers that a later source seems to have renamed, except those in `told`. */
static void note_renamed(const Baker *baker, const Roster *roster, const Rig *rig, const Set *told)
{
	Pool *pool = baker->pool;
	Map by_picture = {.pool = pool};
	size_t *namesakes = POOL_NEW(pool, size_t, roster->count);
	NameList pairs = {0};
	for (size_t i = roster->count; i--;) {
		const char *picture = picture_of(rig, roster->members[i]);
		if (picture) {
			size_t *first = map_slot(&by_picture, NULL, picture);
			namesakes[i] = *first;
			*first = i + 1;
		}
	}
	for (size_t i = 0; i < roster->count; i++) {
		const Member *member = roster->members[i];
		const char *picture = picture_of(rig, member);
		size_t first = picture ? map_get(&by_picture, NULL, picture) : 0;
		const Member *other = replaced_by(roster, member, first, namesakes);
		if (other && !set_has(told, member))
			names_add(&pairs, pool_printf(pool, "'%s' for '%s'", label_of(baker, member),
			                              label_of(baker, other)));
	}
	if (pairs.count)
		diag_note(baker->diag, NOWHERE,
		          "a later action shows the same image in another layer (%s), so a blend fades "
		          "between the two; if they are one, name them alike",
		          names_text(pool, &pairs, ""));
}

typedef enum { KEEPS_PARENT, PARENT_IS_NOT_FOLLOWED, PARENT_DIFFERS, PARENT_IS_RENAMED } Attachment;

/* The layers that later sources have in place of a parent. */
typedef struct {
	Set members;
	NameList phrases;
} Renames;

static Attachment attachment_of(const Baker *baker, const Roster *roster, const Role *role,
                                size_t source, Renames *renames)
{
	const Member *member = role->member, *parent = role->parent;
	const Member *usual = roster_role(roster, member, member->debut)->parent;
	if (parent == usual)
		return !parent || member->is_copy || follows_parent(baker->evaluator, role->instance)
		           ? KEEPS_PARENT
		           : PARENT_IS_NOT_FOLLOWED;
	if (!parent || !usual || roster_role(roster, usual, source) ||
	    roster_role(roster, parent, member->debut))
		return PARENT_DIFFERS;
	if (set_add(&renames->members, parent))
		names_add(&renames->phrases, pool_printf(baker->pool, "'%s' for '%s'",
		                                         label_of(baker, parent), label_of(baker, usual)));
	return PARENT_IS_RENAMED;
}

static void put_in_order(Rig *rig, const RigLayer *layer, bool *is_listed, size_t *count)
{
	if (!layer || is_listed[rig_index(rig, layer)])
		return;
	put_in_order(rig, layer->parent, is_listed, count);
	is_listed[rig_index(rig, layer)] = true;
	rig->order[(*count)++] = rig_index(rig, layer);
}

static void give_parents(const Baker *baker, const Roster *roster, Rig *rig, Renames *renames)
{
	Pool *pool = baker->pool;
	Attachment *attachments = POOL_NEW(pool, Attachment, rig->count);
	for (size_t s = 0; s < roster->cast_count; s++) {
		const Cast *cast = &roster->casts[s];
		for (const Role *role = cast->roles; role < cast->roles + cast->count; role++) {
			Attachment attachment = attachment_of(baker, roster, role, s, renames);
			if (attachment != KEEPS_PARENT)
				attachments[role->member->index] = attachment;
		}
	}
	NameList apart = {0}, differing = {0};
	for (size_t i = 0; i < rig->count; i++) {
		const Member *member = roster->members[i];
		const Member *parent = roster_role(roster, member, member->debut)->parent;
		if (attachments[i] == PARENT_IS_NOT_FOLLOWED)
			names_add(&apart, label_of(baker, member));
		else if (attachments[i] == PARENT_DIFFERS)
			names_add(&differing, label_of(baker, member));
		else if (attachments[i] == KEEPS_PARENT && parent)
			rig->layers[i].parent = &rig->layers[parent->index];
		rig->layers[i].is_copy = member->is_copy;
	}
	if (renames->phrases.count)
		diag_warn(baker->diag, NOWHERE,
		          "a later action has another parent (%s), which cuts its children loose in every "
		          "action; give the two one name and one image",
		          phrases_text(pool, &renames->phrases));
	if (apart.count)
		diag_note(baker->diag, NOWHERE,
		          "the camera or a Transform effect moves a layer apart from its parent, so the "
		          "rig has no parent for %s",
		          names_text(pool, &apart, "'"));
	if (differing.count)
		diag_note(baker->diag, NOWHERE,
		          "the actions disagree on the parent of %s, so the rig has none, and a blend may "
		          "open the joint; use the same parent in each",
		          names_text(pool, &differing, "'"));
	bool *is_listed = POOL_NEW(pool, bool, rig->count);
	rig->order = POOL_NEW(pool, size_t, rig->count);
	for (size_t i = 0, count = 0; i < rig->count; i++)
		put_in_order(rig, &rig->layers[i], is_listed, &count);
}

static Channel measure_of(const Track *keyed, int component, World world, bool is_relative)
{
	Channel channel = channel_of(keyed->on_screen, component);
	channel.probe.world = world;
	channel.probe.is_relative = is_relative;
	return channel;
}

/* Fills in a layer's POSE_FIELDS channels. The opacity of one that does not draw is not worth
 * working out, so it repeats the channel before it. */
static void pose_channels(const Role *role, bool is_relative, Channel *channels)
{
	const Track *const *tracks = role->instance->tracks;
	for (int axis = 0; axis < 2; axis++) {
		channels[POSE_X + axis] =
		    measure_of(tracks[TRANSFORM_POSITION], axis, WORLD_PIVOT, is_relative);
		channels[POSE_U + axis] = channel_of(tracks[TRANSFORM_ANCHOR], axis);
	}
	for (PoseField f = POSE_SCALE_X; f <= POSE_SCALE_Y; f++)
		channels[f] =
		    measure_of(tracks[TRANSFORM_SCALE], (int)(f - POSE_SCALE_X), WORLD_AXES, is_relative);
	channels[POSE_OPACITY] = role->draws
	                             ? measure_of(tracks[TRANSFORM_OPACITY], 0, WORLD_OPACITY, false)
	                             : channels[POSE_V];
	channels[POSE_OPACITY].is_held = true;
	channels[POSE_OPACITY].keeps_zero = true;
	channels[POSE_TURN] = measure_of(tracks[TRANSFORM_ROTATION], 0, WORLD_TURN, is_relative);
	channels[POSE_TURN].turn = 360;
}

/* `all` has POSE_FIELDS channels for each layer of the rig, and gains those that are new. */
static void give_channels(Pool *pool, const Cast *cast, const Rig *rig, Selection *selection,
                          Channel *all)
{
	Part *parts = POOL_NEW(pool, Part, cast->count);
	size_t count = cast->count * POSE_FIELDS;
	for (size_t r = 0; r < cast->count; r++) {
		const Role *role = &cast->roles[r];
		parts[r] = (Part){role->member->index, role->draws, 0};
		if (role->draws && role->instance->frame)
			parts[r].frame_channel = count++;
	}
	Channel *channels = POOL_NEW(pool, Channel, count);
	for (size_t r = 0; r < cast->count; r++) {
		const RigLayer *layer = &rig->layers[parts[r].layer];
		Channel *own = channels + r * POSE_FIELDS, *of_rig = all + parts[r].layer * POSE_FIELDS;
		pose_channels(&cast->roles[r], layer->parent && !layer->is_copy, own);
		if (parts[r].frame_channel)
			channels[parts[r].frame_channel] = channel_of(cast->roles[r].instance->frame, 0);
		for (PoseField f = 0; f < POSE_FIELDS && !of_rig[f].name; f++) {
			of_rig[f] = own[f];
			of_rig[f].name = pool_printf(pool, "%s_%s", layer->id, pose_field_names[f]);
		}
	}
	selection->channels = channels;
	selection->count = count;
	selection->parts = parts;
	selection->part_count = cast->count;
}

Rig *assemble_rig(const Baker *baker, Selections *selections)
{
	Pool *pool = baker->pool;
	Roster roster;
	if (!roster_collect(baker, selections, &roster))
		return NULL;
	const Composition *picture = selections->items->source->layers[0]->layer->composition;
	Rig *rig = POOL_NEW(pool, Rig, 1);
	*rig = (Rig){.layers = POOL_NEW(pool, RigLayer, roster.count),
	             .count = roster.count,
	             .evaluator = baker->evaluator,
	             .width = picture->width,
	             .height = picture->height};
	for (size_t i = 0; i < rig->count; i++) {
		const Member *member = roster.members[i];
		rig->layers[i] = (RigLayer){.name = member->first->layer->name,
		                            .art = member->draws ? member->first : NULL};
	}
	if (!give_looks(baker, rig))
		return NULL;
	give_ids(pool, &roster, rig);
	Renames renames = {.members.pairs.pool = pool};
	if (selections->has_bones)
		give_parents(baker, &roster, rig, &renames);
	if (selections->count > 1)
		note_renamed(baker, &roster, rig, &renames.members);
	Motion *motion = baker->motion;
	motion->rig = rig;
	motion->channel_count = rig->count * POSE_FIELDS;
	motion->channels = POOL_NEW(pool, Channel, motion->channel_count);
	for (size_t s = 0; s < selections->count; s++)
		give_channels(pool, &roster.casts[s], rig, &selections->items[s], motion->channels);
	return rig;
}
