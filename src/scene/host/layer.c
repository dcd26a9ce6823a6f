/* Compositions, layers and markers. */
#include "scene/host/host.h"

#include <string.h>

/* What After Effects gives a null, whose size a Lottie leaves out. */
enum { NULL_PIXELS = 100 };

ScriptValue find_composition(ScriptRun *run, Arguments arguments)
{
	const Composition *own = own_composition(call_of(run));
	const Compositions *all = own->all;
	Choice choice = choice_argument(run, arguments);
	if (choice.name && strcmp(own->title, choice.name) == 0)
		return thing(run, THING_COMPOSITION, own, NULL);
	script_charge(run, all->count);
	for (size_t i = 0; choice.name && i < all->count; i++) {
		if (strcmp(all->items[i]->title, choice.name) != 0)
			continue;
		if (all->items[i]->state != FINISHED)
			script_refuse(run, "composition '%.80s' is damaged", choice.name);
		return thing(run, THING_COMPOSITION, all->items[i], NULL);
	}
	throw_missing(run, "composition", choice);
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

static const Layer *layer_called(ScriptRun *run, const Composition *composition, const char *name)
{
	Map *names = &call_of(run)->evaluator->scripts->layer_names;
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
ScriptValue find_layer(ScriptRun *run, const Composition *composition, Arguments arguments)
{
	Choice choice = {0};
	if (arguments.count && arguments.values->kind == SCRIPT_HOST &&
	    arguments.values->handle->kind == THING_LAYER)
		choice.number = ((const Layer *)arguments.values->handle->owner)->number +
		                number_argument(run, arguments, 1, 0);
	else
		choice = choice_argument(run, arguments);
	const Layer *layer = choice.name ? layer_called(run, composition, choice.name)
	                                 : layer_numbered(run, composition, choice.number);
	if (!layer)
		throw_missing(run, "layer", choice);
	return thing(run, THING_LAYER, layer, NULL);
}

/* NaN if there is no such number. */
static double composition_number(const Composition *composition, Name name)
{
	switch (name) {
	case N_NUM_LAYERS:
		return max_of((double)composition->count,
		              composition->count ? composition->layers[composition->count - 1].number : 0);
	case N_WIDTH:
		return composition->width;
	case N_HEIGHT:
		return composition->height;
	case N_DURATION:
		return composition->frames / composition->fps;
	case N_FRAME_DURATION:
		return 1 / composition->fps;
	case N_DISPLAY_START_TIME:
		return composition->ruler_start;
	case N_PIXEL_ASPECT:
		return composition->pixel_aspect;
	default:
		return NAN;
	}
}

static void doubt_exported_precomp(Call *call, const Composition *composition, Name name)
{
	if (!composition->is_export || composition == composition->all->items[0])
		return;
	if (name == N_MARKER)
		host_doubt(call, "reads the markers of a precomp, and an export has none");
	else if (name == N_DURATION)
		host_doubt(call,
		           "reads a precomp's duration, which an export lacks, so its layer's is used");
}

bool composition_member(ScriptRun *run, const Composition *composition, Name name, ScriptValue *out)
{
	ScriptHandle self = {.kind = THING_COMPOSITION, .owner = composition};
	doubt_exported_precomp(call_of(run), composition, name);
	if (name == N_LAYER)
		*out = script_method(run, self, (int)name);
	else if (name == N_NAME)
		*out = script_text(run, composition->title);
	else if (name == N_MARKER)
		*out = thing(run, THING_MARKERS, composition, NULL);
	else
		*out = script_number(composition_number(composition, name));
	return out->kind != SCRIPT_NUMBER || !isnan(out->number);
}

/* Shapes and text are as large as their composition. */
static double layer_size(const Layer *layer, double own, double whole)
{
	if (layer->looks.width > 0)
		return own;
	return layer->looks.is_null ? NULL_PIXELS : whole;
}

static double layer_number(const Layer *layer, Name name)
{
	const Composition *composition = layer->composition;
	switch (name) {
	case N_INDEX:
		return layer->number;
	case N_WIDTH:
		return layer_size(layer, layer->looks.width, composition->width);
	case N_HEIGHT:
		return layer_size(layer, layer->looks.height, composition->height);
	case N_IN_POINT:
		return (isfinite(layer->in) ? layer->in : 0) / composition->fps;
	case N_OUT_POINT:
		return (isfinite(layer->out) ? layer->out : composition->frames) / composition->fps;
	case N_START_TIME:
		return layer->start / composition->fps;
	default:
		return NAN;
	}
}

static bool is_active(ScriptRun *run, const Layer *layer)
{
	double frame = when_now(call_of(run), layer->composition).frame;
	bool active = layer->eye_is_on && frame >= layer->in && frame < layer->out;
	mark_varying(call_of(run));
	script_decide(run, active);
	return active;
}

bool layer_member(ScriptRun *run, const Layer *layer, Name name, ScriptValue *out)
{
	switch (name) {
	case N_NAME:
		*out = script_text(run, layer->name);
		return true;
	case N_HAS_PARENT:
	case N_PARENT:
		if (layer->lost_parent)
			host_doubt(call_of(run), "asks for a parent that is missing from the file");
		if (name == N_PARENT && !layer->parent)
			script_throw(run, "layer '%.80s' has no parent", layer->name);
		*out = name == N_PARENT ? thing(run, THING_LAYER, layer->parent, NULL)
		                        : script_boolean(layer->parent);
		return true;
	case N_ACTIVE:
		*out = script_boolean(is_active(run, layer));
		return true;
	case N_ENABLED:
		*out = script_boolean(layer->eye_is_on);
		return true;
	case N_HAS_VIDEO:
		*out = script_boolean(layer->looks.draws || layer->inside || layer->looks.width > 0);
		return true;
	case N_THREE_D_LAYER:
		*out = script_boolean(layer->is_3d);
		return true;
	case N_SOURCE:
	case N_CONTAINING_COMP:
		*out = thing(run, THING_COMPOSITION, name == N_SOURCE ? layer->inside : layer->composition,
		             NULL);
		return out->handle->owner;
	case N_MARKER:
		if (layer->composition->is_export)
			host_doubt(call_of(run), "reads the markers of a layer, and an export has none");
		*out = thing(run, THING_MARKERS, layer->composition, layer);
		return true;
	default:
		break;
	}
	if (name >= N_TO_COMP && name <= N_FROM_WORLD_VEC)
		*out = script_method(run, (ScriptHandle){.kind = THING_LAYER, .owner = layer}, (int)name);
	else
		*out = script_number(layer_number(layer, name));
	return out->kind != SCRIPT_NUMBER || !isnan(out->number);
}

static const Marker *markers_of(const ScriptHandle *handle, size_t *count)
{
	const Composition *composition = handle->owner;
	const Layer *layer = handle->item;
	*count = layer ? layer->marker_count : composition->marker_count;
	return layer ? layer->markers : composition->markers;
}

/* Its key(number), key(comment) or nearestKey(time). */
ScriptValue find_marker(ScriptRun *run, const ScriptHandle *markers, Arguments arguments)
{
	size_t count, found = 0;
	const Marker *all = markers_of(markers, &count);
	Choice choice = {.number = 1};
	script_charge(run, count);
	if (markers->method == N_NEAREST_KEY) {
		double frame = when_argument(run, arguments, 0, markers->owner).frame;
		if (!has_argument(arguments, 0))
			mark_varying(call_of(run));
		for (size_t m = 1; m < count; m++)
			if (fabs(all[m].first - frame) < fabs(all[found].first - frame))
				found = m;
	} else {
		choice = choice_argument(run, arguments);
		while (found < count && (choice.name ? strcmp(all[found].comment, choice.name) != 0
		                                     : (double)found + 1 != choice.number))
			found++;
	}
	if (found >= count)
		throw_missing(run, "marker", choice);
	script_decide(run, found);
	return script_handle(run,
	                     (ScriptHandle){THING_MARKER, 0, markers->owner, markers->item, found});
}

bool marker_member(ScriptRun *run, const ScriptHandle *handle, Name name, ScriptValue *out)
{
	size_t count;
	const Marker *all = markers_of(handle, &count);
	double fps = ((const Composition *)handle->owner)->fps;
	if (handle->kind == THING_MARKERS) {
		*out = name == N_NUM_KEYS ? script_number((double)count)
		                          : script_method(run, *handle, (int)name);
		return name == N_NUM_KEYS || name == N_KEY || name == N_NEAREST_KEY;
	}
	const Marker *marker = &all[handle->index];
	if (name == N_TIME)
		*out = script_number(marker->first / fps);
	else if (name == N_DURATION)
		*out = script_number(fabs(marker->last - marker->first) / fps);
	else if (name == N_INDEX)
		*out = script_number((double)handle->index + 1);
	else if (name == N_COMMENT)
		*out = script_text(run, marker->comment);
	else
		return false;
	return true;
}
