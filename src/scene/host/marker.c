/* The markers of a composition or a layer. */
#include "scene/host/host.h"

#include <string.h>

ScriptValue layer_markers(const Query *query)
{
	const Layer *layer = query->self->owner;
	if (layer->composition->is_export)
		host_doubt(query->call, "reads the markers of a layer, and an export has none");
	return thing(query->run, THING_MARKERS, layer->composition, layer);
}

typedef struct {
	const Marker *items;
	size_t count;
	double fps;
} Markers;

static Markers markers_of(const Query *query)
{
	const Composition *composition = query->self->owner;
	const Layer *layer = query->self->item;
	if (layer)
		return (Markers){layer->markers, layer->marker_count, composition->fps};
	return (Markers){composition->markers, composition->marker_count, composition->fps};
}

static ScriptValue count_markers(const Query *query)
{
	return script_number((double)markers_of(query).count);
}

static ScriptValue marker_at(const Query *query, size_t place, Choice choice)
{
	const ScriptHandle *list = query->self;
	script_charge(query->run, markers_of(query).count);
	if (place >= markers_of(query).count)
		throw_missing(query->run, MISSING_MARKER, choice);
	script_decide(query->run, place);
	return script_handle(query->run, (ScriptHandle){THING_MARKER, .owner = list->owner,
	                                                .item = list->item, .index = place});
}

/* key(number) or key(comment) */
static ScriptValue find_marker(const Query *query)
{
	Markers all = markers_of(query);
	Choice choice = choice_argument(query);
	size_t place = 0;
	while (place < all.count && (choice.name ? strcmp(all.items[place].comment, choice.name) != 0
	                                         : (double)place + 1 != choice.number))
		place++;
	return marker_at(query, place, choice);
}

static ScriptValue nearest_marker(const Query *query)
{
	Markers all = markers_of(query);
	When when = when_argument(query, 0, query->self->owner);
	size_t nearest = 0;
	if (!when.is_steady)
		mark_varying(query->call);
	for (size_t m = 1; m < all.count; m++)
		if (fabs(all.items[m].first - when.frame) < fabs(all.items[nearest].first - when.frame))
			nearest = m;
	return marker_at(query, nearest, (Choice){.number = 1});
}

static const Marker *marker_of(const Query *query)
{
	return &markers_of(query).items[query->self->index];
}

static ScriptValue marker_time(const Query *query)
{
	return script_number(marker_of(query)->first / markers_of(query).fps);
}

static ScriptValue marker_duration(const Query *query)
{
	const Marker *marker = marker_of(query);
	return script_number(fabs(marker->last - marker->first) / markers_of(query).fps);
}

static ScriptValue marker_comment(const Query *query)
{
	return script_text(query->run, marker_of(query)->comment);
}

static ScriptValue index_in_list(const Query *query)
{
	return script_number((double)query->self->index + 1);
}

const Name marker_names[] = {
    {"marker", OF(LAYER), VALUE, .answer = layer_markers},
    {"numKeys", OF(MARKERS), VALUE, .answer = count_markers},
    {BRACKETS, OF(MARKERS), METHOD, .answer = find_marker},
    {"key", OF(MARKERS), METHOD, .answer = find_marker},
    {"nearestKey", OF(MARKERS), METHOD, .answer = nearest_marker},
    {"time", OF(MARKER), VALUE, .answer = marker_time},
    {"duration", OF(MARKER), VALUE, .answer = marker_duration},
    {"comment", OF(MARKER), VALUE, .answer = marker_comment},
    {"index", OF(MARKER) | OF(KEY), VALUE, .answer = index_in_list},
    {0},
};
