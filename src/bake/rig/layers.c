/* --layers and --bones: the rig's layers, with their names, parents and channels. */
#include "bake/rig/rig.h"
#include "bake/rig/roster.h"
#include "base/distinct.h"
#include "scene/flat.h"

static const char *label_of(const Baker *baker, const Member *member)
{
	return diag_name(baker->diag, address_spec(baker->pool, member->first->path, WHOLE_ADDRESS));
}

static RigLayer describe(const Member *member)
{
	const Looks *looks = &member->first->layer->looks;
	RigLayer layer = {.name = member->first->layer->name};
	if (!member->draws)
		return layer;
	layer.image = looks->image;
	layer.art = member->first;
	if (looks->width > 0 && looks->height > 0) {
		layer.width = looks->width;
		layer.height = looks->height;
	}
	return layer;
}

static const char *new_id(Pool *pool, const char *name, Map *ids)
{
	const char *slug = str_slug(pool, name);
	return distinct_identifier(ids, *slug ? slug : pool_printf(pool, "layer_%zu", ids->count + 1));
}

/* Earlier sources choose first, so a later action never changes a define. Within one, the layers
 * that draw come before nulls, so those have the same defines in both kinds of rig. */
static void give_ids(Pool *pool, const Roster *roster, size_t source_count, Rig *rig)
{
	Map ids = {.pool = pool};
	for (size_t round = 0; round < 2 * source_count; round++) {
		size_t s = round / 2;
		bool takes_nulls = round % 2;
		for (size_t i = 0; i < rig->count; i++) {
			const Role *role = &roster->members[i]->roles[s];
			if (!rig->layers[i].id && role->instance && (role->draws || takes_nulls))
				rig->layers[i].id = new_id(pool, rig->layers[i].name, &ids);
		}
	}
}

/* The image itself where it is embedded, since each export numbers those afresh. */
static const char *picture_of(const Member *member)
{
	const Looks *looks = &member->first->layer->looks;
	if (!member->draws)
		return NULL;
	return looks->image_data ? looks->image_data : looks->image;
}

/* The member of an earlier source that this one seems to replace, or NULL. `namesakes` links each
 * member's number to the next with the same picture. */
static const Member *replaced_by(const Roster *roster, const Member *member, size_t number,
                                 const size_t *namesakes)
{
	for (; number; number = namesakes[number - 1]) {
		const Member *other = roster->members[number - 1];
		if (other->debut < member->debut && !other->roles[member->debut].instance)
			return other;
	}
	return NULL;
}

static void note_renamed(const Baker *baker, const Roster *roster)
{
	Pool *pool = baker->pool;
	Map by_picture = {.pool = pool};
	size_t *namesakes = POOL_NEW(pool, size_t, roster->count);
	NameList pairs = {0};
	for (size_t i = roster->count; i--;) {
		if (picture_of(roster->members[i])) {
			size_t *first = map_slot(&by_picture, NULL, picture_of(roster->members[i]));
			namesakes[i] = *first;
			*first = i + 1;
		}
	}
	for (size_t i = 0; i < roster->count; i++) {
		const Member *member = roster->members[i];
		size_t first = picture_of(member) ? map_get(&by_picture, NULL, picture_of(member)) : 0;
		const Member *other = replaced_by(roster, member, first, namesakes);
		if (other)
			names_add(&pairs, pool_printf(pool, "'%s' for '%s'", label_of(baker, member),
			                              label_of(baker, other)));
	}
	if (pairs.count)
		diag_note(baker->diag, NOWHERE,
		          "a later action shows the same image in another layer (%s), so a blend fades "
		          "between the two; if they are one, name them alike",
		          names_text(pool, &pairs, ""));
}

typedef enum { KEEPS_PARENT, PARENT_IS_NOT_FOLLOWED, PARENT_DIFFERS } Attachment;

static Attachment attachment_of(Evaluator *evaluator, const Member *member, size_t source_count)
{
	for (const Role *role = member->roles; role < member->roles + source_count; role++) {
		if (role->instance && role->parent != member->roles[member->debut].parent)
			return PARENT_DIFFERS;
		if (role->parent && !follows_parent(evaluator, role->instance))
			return PARENT_IS_NOT_FOLLOWED;
	}
	return KEEPS_PARENT;
}

static void put_in_order(Rig *rig, const RigLayer *layer, bool *is_listed, size_t *count)
{
	if (!layer || is_listed[rig_index(rig, layer)])
		return;
	put_in_order(rig, layer->parent, is_listed, count);
	is_listed[rig_index(rig, layer)] = true;
	rig->order[(*count)++] = rig_index(rig, layer);
}

static void give_parents(const Baker *baker, const Roster *roster, size_t source_count, Rig *rig)
{
	Pool *pool = baker->pool;
	NameList apart = {0}, differing = {0};
	for (size_t i = 0; i < rig->count; i++) {
		const Member *member = roster->members[i], *parent = member->roles[member->debut].parent;
		Attachment attachment = attachment_of(baker->evaluator, member, source_count);
		if (attachment != KEEPS_PARENT)
			names_add(attachment == PARENT_IS_NOT_FOLLOWED ? &apart : &differing,
			          label_of(baker, member));
		else if (parent)
			rig->layers[i].parent = &rig->layers[parent->index];
	}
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

/* A layer that a source lacks is sampled as one that it has, and the baker then hides it. */
static void give_channels(Pool *pool, const Roster *roster, const Rig *rig, Selection *selection,
                          size_t s)
{
	Channel *channels = POOL_NEW(pool, Channel, rig->count * POSE_FIELDS);
	Presence *presences = POOL_NEW(pool, Presence, rig->count);
	size_t any = 0;
	while (!roster->members[any]->roles[s].instance)
		any++;
	for (size_t i = 0; i < rig->count; i++) {
		const Role *role = &roster->members[i]->roles[s];
		size_t sampled = role->instance ? i : any;
		Channel *own = channels + i * POSE_FIELDS;
		presences[i] = role->draws ? PRESENCE_DRAWN : PRESENCE_UNSEEN;
		if (!role->instance)
			presences[i] = PRESENCE_NONE;
		pose_channels(&roster->members[sampled]->roles[s], rig->layers[sampled].parent, own);
		for (PoseField f = 0; f < POSE_FIELDS; f++)
			own[f].name = pool_printf(pool, "%s_%s", rig->layers[i].id, pose_field_names[f]);
	}
	selection->channels = channels;
	selection->count = rig->count * POSE_FIELDS;
	selection->presences = presences;
}

Rig *assemble_rig(const Baker *baker, Selections *selections)
{
	Pool *pool = baker->pool;
	Roster roster;
	if (!roster_collect(baker, selections, &roster))
		return NULL;
	Rig *rig = POOL_NEW(pool, Rig, 1);
	*rig = (Rig){.layers = POOL_NEW(pool, RigLayer, roster.count),
	             .count = roster.count,
	             .evaluator = baker->evaluator};
	for (size_t i = 0; i < rig->count; i++)
		rig->layers[i] = describe(roster.members[i]);
	give_ids(pool, &roster, selections->count, rig);
	if (selections->count > 1)
		note_renamed(baker, &roster);
	if (selections->has_bones)
		give_parents(baker, &roster, selections->count, rig);
	for (size_t s = 0; s < selections->count; s++)
		give_channels(pool, &roster, rig, &selections->items[s], s);
	return rig;
}
