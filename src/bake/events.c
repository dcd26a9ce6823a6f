/* --events: markers become events on the frames of the moves. */
#include "bake/baker.h"
#include "base/distinct.h"
#include "base/pairs.h"
#include "base/search.h"
#include "base/unicode.h"
#include "model/limits.h"

#include <stdlib.h>

/* A marker, at a frame of its selection's source. */
typedef struct {
	const char *name;
	double frame;
	size_t order;
} Cue;

typedef struct {
	Baker *baker;
	Cue *cues; /* of the selection at hand, in the order of their frames */
	size_t count;
	Map ids, slugs;
	Pairs starts;      /* a selection and a frame, to a move that starts there */
	NameList remapped; /* the layers whose markers have no one frame, under a time remap */
	NameList left_out; /* the layers whose markers are left out, since they are not in the rig */
} Schedule;

static void add_cue(Schedule *schedule, const char *name, double frame)
{
	POOL_APPEND(schedule->baker->pool, schedule->cues, schedule->count,
	            (Cue){name, frame_snap(frame), schedule->count});
}

static void add_layer_cues(Schedule *schedule, const Instance *instance, double ratio)
{
	const Layer *layer = instance->layer;
	if (isnan(instance_root_frame(instance, 0))) {
		names_add(&schedule->remapped, layer->name);
		return;
	}
	for (size_t m = 0; m < layer->marker_count; m++)
		add_cue(schedule, layer->markers[m].name,
		        instance_root_frame(instance, layer->markers[m].first) * ratio);
}

static int compare_cues(const void *a, const void *b)
{
	const Cue *first = a, *second = b;
	int by_frame = number_compare(&first->frame, &second->frame);
	if (by_frame)
		return by_frame;
	return first->order < second->order ? -1 : 1;
}

static void gather(Schedule *schedule, const Move *move)
{
	const Selection *selection = move->selection;
	const Source *source = selection->source;
	Set seen = {.pairs.pool = schedule->baker->pool};
	schedule->count = 0;
	for (const Marker *m = source->markers; m && m < source->markers + source->marker_count; m++)
		if (m->is_instant || !schedule->baker->options->markers)
			add_cue(schedule, m->kind, m->first);
	for (size_t c = 0; c < selection->count; c++) {
		const Track *track = selection->channels[c].track;
		const Instance *instance = track->instance ? track->instance->owner : NULL;
		while (instance && set_add(&seen, instance)) {
			if (instance->layer->marker_count)
				add_layer_cues(schedule, instance, 1 / grid_ratio(&move->grid, track->source));
			/* A rig has every layer of a precomp, so it has the precomp too. */
			instance = schedule->baker->motion->rig ? instance->precomp : NULL;
		}
	}
	for (size_t i = 0; schedule->baker->motion->rig && i < source->layer_count; i++) {
		const Layer *layer = source->layers[i]->layer;
		if (layer->marker_count && !set_has(&seen, source->layers[i]))
			names_add(&schedule->left_out, diag_name(schedule->baker->diag, layer->name));
	}
	if (schedule->count)
		qsort(schedule->cues, schedule->count, sizeof(Cue), compare_cues);
}

/* "hit!" and "hit?" become hit and hit_2. A name with no ASCII letter or digit is numbered. */
static const char *distinct_name(Schedule *schedule, const char *slug, size_t number)
{
	const char *name = slug;
	while (!*name || (!*slug && map_get(&schedule->slugs, NULL, name)))
		name = pool_printf(schedule->baker->pool, "marker_%zu", number++);
	return distinct_identifier(&schedule->slugs, name);
}

/* Names that differ only in letter case are one kind. */
static size_t id_of(Schedule *schedule, const char *name)
{
	Pool *pool = schedule->baker->pool;
	Motion *motion = schedule->baker->motion;
	size_t *number = map_slot(&schedule->ids, NULL, unicode_key(pool, name));
	if (*number)
		return *number - 1;
	*number = motion->event_name_count + 1;
	const char *slug = str_slug(pool, name), *distinct = distinct_name(schedule, slug, *number);
	if (distinct != slug)
		diag_note(schedule->baker->diag, NOWHERE,
		          "the event '%s' is named %s, since its own name makes no distinct C name; rename "
		          "it so that a new export cannot change that",
		          name, distinct);
	size_t title_count = motion->event_name_count;
	POOL_APPEND(pool, motion->event_titles, title_count, name);
	POOL_APPEND(pool, motion->event_names, motion->event_name_count, distinct);
	return *number - 1;
}

/* Where one move ends and another starts, an event is the later move's. */
static void add_move_events(Schedule *schedule, Move *move)
{
	const Grid *grid = &move->grid;
	bool is_followed =
	    grid->last > grid->first &&
	    pairs_get(&schedule->starts, (uintptr_t)move->selection, bits_of(grid->last));
	Search first = {.high = schedule->count};
	while (search_next(&first))
		search_narrow(&first, schedule->cues[first.middle].frame >= grid->first);
	for (size_t i = first.low; i < schedule->count; i++) {
		const Cue *cue = &schedule->cues[i];
		if (cue->frame > grid->last || (cue->frame == grid->last && is_followed))
			return;
		double step = cue->frame > grid->first
		                  ? round((cue->frame - grid->first) * grid->den / grid->num)
		                  : 0;
		POOL_APPEND(schedule->baker->pool, move->events, move->event_count,
		            (Event){(size_t)min_of(step, (double)move->steps), id_of(schedule, cue->name)});
	}
}

bool add_events(Baker *baker)
{
	Schedule schedule = {.baker = baker,
	                     .ids.pool = baker->pool,
	                     .slugs.pool = baker->pool,
	                     .starts.pool = baker->pool};
	const Motion *motion = baker->motion;
	size_t total = 0;
	if (!baker->options->events)
		return true;
	Move *moves = motion->moves;
	for (size_t m = 0; m < motion->move_count; m++)
		pairs_put(&schedule.starts, (uintptr_t)moves[m].selection, bits_of(moves[m].grid.first),
		          &moves[m]);
	for (size_t m = 0; m < motion->move_count && total <= LIMIT_EVENTS; m++) {
		if (m == 0 || moves[m].selection != moves[m - 1].selection)
			gather(&schedule, &moves[m]);
		add_move_events(&schedule, &moves[m]);
		total += moves[m].event_count;
	}
	const Source *source = moves->selection->source;
	Place file = {.file = source->file};
	if (schedule.remapped.count)
		diag_differs(baker->diag, file,
		             "the markers of %s would make no events, since a precomp's time is remapped; "
		             "put them on the main composition",
		             names_text(baker->pool, &schedule.remapped, "'"));
	if (schedule.left_out.count)
		diag_note(baker->diag, file,
		          "the markers of %s make no events, since the rig has no such layer; move them to "
		          "the composition, or to a layer that draws",
		          names_text(baker->pool, &schedule.left_out, "'"));
	if (total > LIMIT_EVENTS)
		return diag_error(baker->diag, NOWHERE,
		                  "more events than the limit of %d; take less with --range", LIMIT_EVENTS);
	const char *missing = baker->options->markers ? "marker without a duration" : "marker";
	if (!total && !schedule.remapped.count)
		diag_note(baker->diag, file, "there are no events, since no %s lies within a move%s",
		          source->facts.has_columns ? "cell of a column called event" : missing,
		          source->layer_count ? ", on the composition or a selected layer" : "");
	return true;
}
