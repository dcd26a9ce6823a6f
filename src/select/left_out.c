/* What a render of the composition shows, and the table does not. */
#include "model/idiom.h"
#include "scene/node.h"
#include "select/selector.h"

typedef struct {
	Selector *selector;
	Map chosen; /* the instances that have channels, and the precomps around them */
	Map listed; /* the layers that a list below has met */
	NameList moving, pictureless, transformed;
	const Layer *solo, *silenced;
} Audit;

static bool is_animated(const Property *property)
{
	for (int lane = 0; lane < property->lane_count; lane++) {
		const char *expression = property->lanes[lane]->expression;
		if (expression && idiom_of(expression).form != IDIOM_VALUE)
			return true;
	}
	return property_changes(property, ANY_COMPONENT);
}

static bool is_lost(const Audit *audit, const Property *property)
{
	return is_animated(property) && !is_needed(audit->selector, property);
}

/* The first thing inside a layer that is keyed or has an expression, and that no channel depends
 * on; or NULL. */
static const Property *find_lost(const Audit *audit, const Layer *layer)
{
	for (size_t i = 0; i < layer->node_count; i++) {
		const Node *node = layer->nodes[i];
		if (node->type == NODE_NUMBER && !node->parent->is_off && is_lost(audit, &node->property))
			return &node->property;
		for (LayerProperty p = 0; node->transform && p < LAYER_PROPERTIES; p++)
			if (is_lost(audit, &node->transform->properties[p]))
				return &node->transform->properties[p];
	}
	const Property *remap = &layer->properties[LAYER_TIME_REMAP];
	return !layer->inside && is_lost(audit, remap) ? remap : NULL;
}

static void audit_inside(Audit *audit, const Layer *layer)
{
	Pool *pool = audit->selector->pool;
	if (!map_add(&audit->listed, layer, "moving"))
		return;
	bool is_noted = map_get(&audit->selector->noted_inside, layer, "");
	const Property *lost = is_noted ? NULL : find_lost(audit, layer);
	if (!lost && !layer->unread_inside)
		return;
	const char *what = layer->unread_inside;
	if (lost && lost->node) {
		const Node *holder = lost->node->transform ? lost->node : lost->node->parent;
		what = pool_printf(pool, "'%s'", listed_name(pool, holder->name));
	} else if (lost) {
		what = "the Time Remap";
	}
	names_add(&audit->moving,
	          pool_printf(pool, "%s in '%s'", what, listed_name(pool, layer->name)));
}

static bool is_visible(const Instance *instance)
{
	for (; instance; instance = instance->precomp)
		if (instance->layer->hidden)
			return false;
	return true;
}

static void audit_channel(Audit *audit, const Channel *channel, bool is_rig)
{
	const Diag *diag = audit->selector->diag;
	const Layer *own = channel->track->instance->owner->layer;
	if (is_rig && own->looks.draws && !own->looks.image && !own->looks.has_colour &&
	    !(own->looks.width > 0) && map_add(&audit->listed, own, "pictureless"))
		names_add(&audit->pictureless, diag_name(diag, own->name));
	for (const Instance *level = channel->track->instance->owner; level; level = level->precomp) {
		const Layer *layer = level->layer;
		*map_slot(&audit->chosen, level, "") = 1;
		if (channel->probe.world && layer->transform_effect &&
		    map_add(&audit->listed, layer, "transformed"))
			names_add(&audit->transformed, diag_name(diag, layer->name));
		if (layer->composition->solo && !layer->is_solo && !layer->hidden && !audit->solo &&
		    (layer->looks.draws || layer->inside)) {
			audit->solo = layer->composition->solo;
			audit->silenced = layer;
		}
	}
}

/* With --select, the user has said what is wanted, and only those layers count. */
static void audit_selection(Audit *audit, const Selection *selection, bool is_rig)
{
	const Source *source = selection->source;
	bool takes_all = !audit->selector->options->select_count;
	for (size_t c = 0; c < selection->count; c++)
		if (selection->channels[c].track->instance && starts_track(selection->channels, c))
			audit_channel(audit, &selection->channels[c], is_rig);
	for (size_t i = 0; (is_rig || takes_all) && i < source->layer_count; i++)
		if (map_get(&audit->chosen, source->layers[i], "") ||
		    (takes_all && is_visible(source->layers[i])))
			audit_inside(audit, source->layers[i]->layer);
}

void note_what_is_left_out(Selector *selector, const Selections *selections)
{
	Pool *pool = selector->pool;
	Diag *diag = selector->diag;
	Audit audit = {.selector = selector, .chosen.pool = pool, .listed.pool = pool};
	Place place = {.file = selections->items->source->file};
	for (size_t s = 0; s < selections->count; s++)
		audit_selection(&audit, &selections->items[s], selections->rig);
	if (audit.moving.count && selections->rig)
		diag_note(diag, place,
		          "a rig moves each layer as a whole, so the motion inside is left out: %s; --list "
		          "shows it all",
		          phrases_text(pool, &audit.moving));
	else if (audit.moving.count)
		diag_note(diag, place,
		          "there is more motion inside layers, which is left out: %s; --list shows it all",
		          phrases_text(pool, &audit.moving));
	if (audit.pictureless.count)
		diag_note(
		    diag, place,
		    "shape and text layers have no picture for a game to draw: %s; give each an image, "
		    "or draw it in the game",
		    names_text(pool, &audit.pictureless, "'"));
	if (audit.transformed.count)
		diag_warn(diag, place,
		          "a Transform effect moves %s on screen, and keybake does not apply it; put that "
		          "motion on the layer or a parent instead",
		          names_text(pool, &audit.transformed, "'"));
	if (audit.solo)
		diag_note(
		    diag, place,
		    "layer '%s' has its solo switch on, so After Effects hides the others, such as '%s', "
		    "but keybake keeps them; to lose a layer, switch off its eye",
		    diag_name(diag, audit.solo->name), diag_name(diag, audit.silenced->name));
}
