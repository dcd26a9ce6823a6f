/* Compositions and layers: how a script finds them, and their sizes, times and switches. */
#include "scene/host/host.h"

#include <string.h>

enum { IN_POINT, OUT_POINT };

static const Composition *composition_called(const Compositions *all, const char *name)
{
	for (size_t i = 0; i < all->count; i++)
		if (strcmp(all->items[i]->title, name) == 0)
			return all->items[i];
	return NULL;
}

static ScriptValue find_composition(const Query *query)
{
	const Composition *own = own_composition(query->call), *found = NULL;
	Choice choice = choice_argument(query);
	if (choice.name && strcmp(own->title, choice.name) == 0)
		return thing(query->run, THING_COMPOSITION, own->original, NULL);
	if (own->all->read_rest)
		own->all->read_rest(own->all->reader);
	script_charge(query->run, own->all->count);
	if (choice.name)
		found = composition_called(own->all, choice.name);
	if (!found)
		throw_missing(query->run, MISSING_COMPOSITION, choice);
	if (found->state != FINISHED)
		script_refuse(query->run, "composition '%.80s' is damaged", choice.name);
	return thing(query->run, THING_COMPOSITION, found, NULL);
}

static void add_name(Map *names, const Composition *composition, const char *name, size_t place)
{
	if (!map_get(names, composition, name))
		*map_slot(names, composition, name) = place + 1;
}

/* A composition's names are entered all at once, on its first search. */
static bool has_names(const Map *names, const Composition *composition)
{
	return !composition->count || map_get(names, composition, composition->layers->name);
}

static const Layer *layer_called(Call *call, const Composition *composition, const char *name)
{
	Map *names = &call->evaluator->scripts->layer_names;
	size_t number = map_get(names, composition, name);
	if (!number && !has_names(names, composition)) {
		for (size_t i = 0; i < composition->count; i++)
			add_name(names, composition, composition->layers[i].name, i);
		number = map_get(names, composition, name);
	}
	return number ? &composition->layers[number - 1] : NULL;
}

/* An export keeps the numbers of its layers, though it may leave some layers out. */
static const Layer *layer_numbered(ScriptRun *run, const Composition *composition, double number)
{
	if (number >= 1 && number <= (double)composition->count &&
	    composition->layers[(size_t)number - 1].number == number)
		return &composition->layers[(size_t)number - 1];
	script_charge(run, composition->count / 4);
	for (size_t i = 0; i < composition->count; i++)
		if (composition->layers[i].number == number)
			return &composition->layers[i];
	return NULL;
}

/* layer(name), layer(number), or layer(other, n) for the one n below another. */
static ScriptValue find_layer(const Query *query)
{
	const Composition *composition = query->self->owner;
	const ScriptValue *first = query->arguments;
	Choice choice = {0};
	if (query->count && first->kind == SCRIPT_HOST && first->handle->kind == THING_LAYER &&
	    !first->handle->method) {
		const Layer *other = first->handle->owner;
		choice.number = other->number + number_argument(query, 1, 0);
	} else {
		choice = choice_argument(query);
	}
	const Layer *layer = choice.name ? layer_called(query->call, composition, choice.name)
	                                 : layer_numbered(query->run, composition, choice.number);
	if (!layer)
		throw_missing(query->run, MISSING_LAYER, choice);
	return thing(query->run, THING_LAYER, layer, NULL);
}

static ScriptValue this_composition(const Query *query)
{
	return thing(query->run, THING_COMPOSITION, own_composition(query->call), NULL);
}

static ScriptValue this_layer(const Query *query)
{
	return thing(query->run, THING_LAYER, query->call->own.property->layer, NULL);
}

/* Of a composition */

static const Composition *composition_of(const Query *query)
{
	return query->self->owner;
}

static bool is_exported_precomp(const Composition *composition)
{
	return composition->is_export && composition != composition->all->items[0];
}

static ScriptValue composition_name(const Query *query)
{
	return script_text(query->run, composition_of(query)->title);
}

static ScriptValue count_layers(const Query *query)
{
	size_t count = composition_of(query)->count;
	double last = count ? composition_of(query)->layers[count - 1].number : 0;
	return script_number(max_of((double)count, last));
}

static ScriptValue composition_size(const Query *query)
{
	const Composition *composition = composition_of(query);
	double size = query->name->variant == X ? composition->width : composition->height;
	return size > 0 ? script_number(size) : NO_SUCH_NAME;
}

static bool is_outlasted(const Composition *composition)
{
	for (size_t i = 0; i < composition->count; i++)
		if (isfinite(composition->layers[i].out) &&
		    composition->layers[i].out > composition->frames)
			return true;
	return false;
}

static ScriptValue duration(const Query *query)
{
	const Composition *composition = composition_of(query);
	if (composition->is_export && composition->frames <= 0)
		return NO_SUCH_NAME;
	script_charge(query->run, composition->is_export ? composition->count / 4 : 0);
	if (is_exported_precomp(composition))
		host_doubt(query->call,
		           "reads a precomp's duration, which an export lacks, so its layer's is used");
	else if (composition->is_export && is_outlasted(composition))
		host_doubt(query->call, "reads the composition's duration, which an export lacks, so the "
		                        "end of its work area is used");
	return script_number(composition->frames / composition->fps);
}

static ScriptValue frame_duration(const Query *query)
{
	return script_number(1 / composition_of(query)->own_fps);
}

static ScriptValue ruler_start(const Query *query)
{
	return script_number(composition_of(query)->ruler_start);
}

static ScriptValue pixel_aspect(const Query *query)
{
	return script_number(composition_of(query)->pixel_aspect);
}

static ScriptValue composition_markers(const Query *query)
{
	if (is_exported_precomp(composition_of(query)))
		host_doubt(query->call, "reads the markers of a precomp, and an export has none");
	return thing(query->run, THING_MARKERS, composition_of(query), NULL);
}

/* Of a layer */

static const Layer *layer_of(const Query *query)
{
	return query->self->owner;
}

static ScriptValue layer_name(const Query *query)
{
	return script_text(query->run, layer_of(query)->name);
}

static ScriptValue layer_index(const Query *query)
{
	return script_number(layer_of(query)->number);
}

const Layer *layer_with_known_source(const Query *query)
{
	const Layer *layer = layer_of(query);
	if (layer->looks.is_replaced)
		script_refuse(query->run, "an Essential Property replaces the source of layer '%.80s'",
		              layer->name);
	return layer;
}

/* Shapes and text are as large as their composition. */
static ScriptValue layer_size(const Query *query)
{
	const Layer *layer = layer_with_known_source(query);
	bool is_width = query->name->variant == X;
	if (layer->looks.width > 0)
		return script_number(is_width ? layer->looks.width : layer->looks.height);
	if (layer->looks.kind == LAYER_IS_NULL)
		return script_number(NULL_PIXELS);
	return script_number(is_width ? layer->composition->width : layer->composition->height);
}

Range layer_span(const Layer *layer)
{
	return (Range){isfinite(layer->in) ? layer->in : 0,
	               isfinite(layer->out) ? layer->out : layer->composition->frames};
}

/* On a reversed layer the in point is the later one. */
static ScriptValue end_point(const Query *query)
{
	const Layer *layer = layer_of(query);
	bool is_later = (query->name->variant == OUT_POINT) != (layer->stretch < 0);
	Range span = layer_span(layer);
	return script_number((is_later ? span.high : span.low) / layer->composition->fps);
}

static ScriptValue start_time(const Query *query)
{
	return script_number(layer_of(query)->start / layer_of(query)->composition->fps);
}

static ScriptValue has_parent(const Query *query)
{
	if (layer_of(query)->transform.lost_parent)
		host_doubt(query->call, "asks for a parent that is missing from the file");
	return script_boolean(layer_of(query)->transform.parent);
}

static ScriptValue parent(const Query *query)
{
	const Layer *layer = layer_of(query);
	if (has_parent(query).number == 0)
		script_throw_missing(query->run, MISSING_PARENT, "layer '%.80s' has no parent",
		                     layer->name);
	return thing(query->run, THING_LAYER, layer_parent(layer), NULL);
}

/* After Effects gives false on the out point, even where that closes the composition. */
static ScriptValue is_active(const Query *query)
{
	const Layer *layer = layer_of(query);
	double frame = when_now(query->call, query->self, layer->composition).frame;
	bool active = layer->eye_is_on && layer_is_present(layer, frame);
	mark_varying(query->call);
	script_decide(query->run, active);
	return script_boolean(active);
}

static ScriptValue is_enabled(const Query *query)
{
	return script_boolean(layer_of(query)->eye_is_on);
}

static ScriptValue has_video(const Query *query)
{
	const Layer *layer = layer_of(query);
	return script_boolean(layer->looks.draws || layer->inside || layer->looks.width > 0);
}

static ScriptValue is_3d(const Query *query)
{
	return script_boolean(layer_of(query)->transform.is_3d);
}

static ScriptValue source(const Query *query)
{
	const Layer *layer = layer_with_known_source(query);
	if (layer->inside)
		return script_handle(query->run,
		                     (ScriptHandle){THING_COMPOSITION, .owner = layer->inside->original,
		                                    .via = script_handle(query->run, *query->self).handle});
	bool has_source = layer->looks.width > 0 || layer->looks.kind == LAYER_IS_NULL;
	return has_source ? thing(query->run, THING_FOOTAGE, layer, NULL) : NO_SUCH_NAME;
}

static ScriptValue footage_name(const Query *query)
{
	const char *name = layer_of(query)->looks.source_name;
	return name ? script_text(query->run, name) : NO_SUCH_NAME;
}

/* That of a solid or a still image is 0. An export keeps only a part of a sequence. */
static ScriptValue footage_duration(const Query *query)
{
	const Layer *layer = layer_of(query);
	const Footage *footage = &layer->looks.footage;
	if (!footage->count)
		return script_number(0);
	if (layer->composition->is_export)
		return NO_SUCH_NAME;
	return script_number((double)footage->count * footage->plays / footage->fps);
}

static ScriptValue containing_composition(const Query *query)
{
	return thing(query->run, THING_COMPOSITION, layer_of(query)->composition, NULL);
}

const Name layer_names[] = {
    {"comp", OF(LAYER), METHOD, .answer = find_composition},
    {"thisComp", OF(LAYER), VALUE, .answer = this_composition},
    {"thisLayer", OF(LAYER), VALUE, .answer = this_layer},

    {BRACKETS, OF(COMPOSITION), METHOD, .answer = find_layer},
    {"layer", OF(COMPOSITION) | FREE, METHOD, .answer = find_layer},
    {"name", OF(COMPOSITION), VALUE, .answer = composition_name},
    {"numLayers", OF(COMPOSITION), VALUE, .answer = count_layers},
    {"width", OF(COMPOSITION), VALUE, composition_size, .variant = X},
    {"height", OF(COMPOSITION), VALUE, composition_size, .variant = Y},
    {"duration", OF(COMPOSITION), VALUE, .answer = duration},
    {"frameDuration", OF(COMPOSITION), VALUE, .answer = frame_duration},
    {"displayStartTime", OF(COMPOSITION), VALUE, .answer = ruler_start},
    {"pixelAspect", OF(COMPOSITION), VALUE, .answer = pixel_aspect},
    {"marker", OF(COMPOSITION), VALUE, .answer = composition_markers},

    {"name", OF(LAYER), VALUE, .answer = layer_name},
    {"index", OF(LAYER), VALUE, .answer = layer_index},
    {"width", OF(LAYER) | OF(FOOTAGE), VALUE, layer_size, .variant = X},
    {"height", OF(LAYER) | OF(FOOTAGE), VALUE, layer_size, .variant = Y},
    {"inPoint", OF(LAYER), VALUE, end_point, .variant = IN_POINT},
    {"outPoint", OF(LAYER), VALUE, end_point, .variant = OUT_POINT},
    {"startTime", OF(LAYER), VALUE, .answer = start_time},
    {"hasParent", OF(LAYER), VALUE, .answer = has_parent},
    {"parent", OF(LAYER), VALUE, .answer = parent},
    {"active", OF(LAYER), VALUE, .answer = is_active},
    {"enabled", OF(LAYER), VALUE, .answer = is_enabled},
    {"hasVideo", OF(LAYER), VALUE, .answer = has_video},
    {"threeDLayer", OF(LAYER), VALUE, .answer = is_3d},
    {"source", OF(LAYER), VALUE, .answer = source},
    {"containingComp", OF(LAYER), VALUE, .answer = containing_composition},

    {"name", OF(FOOTAGE), VALUE, .answer = footage_name},
    {"duration", OF(FOOTAGE), VALUE, .answer = footage_duration},
    {0},
};
