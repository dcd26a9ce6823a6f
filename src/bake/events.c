/* --events: markers become events on the frames of the moves. */
#include "bake/baker.h"
#include "base/unicode.h"
#include "model/limits.h"
#include "scene/world.h"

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
	bool told_unverified;
} Placer;

static void add_cue(Placer *placer, const char *name, double frame)
{
	POOL_APPEND(placer->baker->pool, placer->cues, placer->count,
	            (Cue){name, frame_snap(frame), placer->count});
}

static void add_layer_cues(Placer *placer, const Track *track, double ratio)
{
	Diag *diag = placer->baker->diag;
	const Layer *layer = track->instance->layer;
	if (isnan(world_frame(track->instance, 0))) {
		diag_warn(diag, track_place(track),
		          "the markers of layer '%s' are left out, since its precomp's time is remapped; "
		          "put them on the main composition",
		          layer->name);
		return;
	}
	if (!placer->told_unverified)
		diag_note(diag, track_place(track),
		          "the markers of layer '%s' are read in the layer's own time, which is unverified "
		          "against After Effects; --list shows their frames",
		          layer->name);
	placer->told_unverified = true;
	for (size_t m = 0; m < layer->marker_count; m++)
		add_cue(placer, layer->markers[m].name,
		        world_frame(track->instance, layer->markers[m].first) * ratio);
}

static int compare_cues(const void *a, const void *b)
{
	const Cue *first = a, *second = b;
	int by_frame = number_compare(&first->frame, &second->frame);
	return by_frame ? by_frame : first->order < second->order ? -1 : 1;
}

static void gather(Placer *placer, const Cut *cut)
{
	const Selection *selection = cut->selection;
	const Source *source = selection->source;
	Map seen = {.pool = placer->baker->pool};
	placer->count = 0;
	for (const Marker *m = source->markers; m && m < source->markers + source->marker_count; m++)
		if (m->is_instant || !placer->baker->options->markers)
			add_cue(placer, m->kind, m->first);
	for (size_t c = 0; c < selection->count; c++) {
		Track track = *selection->channels[c].track;
		track.instance = track.instance ? track.instance->owner : NULL;
		/* A rig has every layer of a precomp, so it has the precomp too. */
		for (; track.instance && (*map_slot(&seen, track.instance, ""))++ == 0;
		     track.instance = placer->baker->rig ? track.instance->precomp : NULL)
			if (track.instance->layer->marker_count)
				add_layer_cues(placer, &track, 1 / grid_ratio(&cut->grid, &track));
	}
	if (placer->count)
		qsort(placer->cues, placer->count, sizeof(Cue), compare_cues);
}

/* Names that differ only in letter case are one kind. */
static size_t id_of(Placer *placer, const char *name)
{
	Pool *pool = placer->baker->pool;
	Motion *motion = placer->baker->motion;
	size_t *number = map_slot(&placer->ids, NULL, unicode_key(pool, name));
	if (*number)
		return *number - 1;
	*number = motion->event_name_count + 1;
	const char *slug = str_slug(pool, name), *distinct = *slug ? slug : NULL;
	for (size_t n = *slug ? 2 : *number; !distinct || (*map_slot(&placer->slugs, NULL, distinct))++;
	     n++)
		distinct = pool_printf(pool, "%s_%zu", *slug ? slug : "marker", n);
	if (distinct != slug)
		diag_note(placer->baker->diag, NOWHERE,
		          "the event '%s' is named %s, since its own name makes no distinct C name; rename "
		          "it so that a new export cannot change that",
		          name, distinct);
	POOL_APPEND(pool, motion->event_names, motion->event_name_count, distinct);
	return *number - 1;
}

/* Where one move ends and another starts, an event is the later move's. */
static bool is_start(const Baker *baker, const Cut *own, double frame)
{
	for (const Cut *cut = baker->cuts; cut < baker->cuts + baker->cut_count; cut++)
		if (cut != own && cut->selection == own->selection && cut->grid.first == frame)
			return true;
	return false;
}

static void place(Placer *placer, const Cut *cut, Move *move)
{
	const Grid *grid = &cut->grid;
	for (const Cue *cue = placer->cues; cue && cue < placer->cues + placer->count; cue++) {
		if (cue->frame < grid->first || cue->frame > grid->last ||
		    (cue->frame == grid->last && cue->frame > grid->first &&
		     is_start(placer->baker, cut, cue->frame)))
			continue;
		double step = cue->frame > grid->first
		                  ? round_away((cue->frame - grid->first) * grid->den / grid->num)
		                  : 0;
		POOL_APPEND(placer->baker->pool, move->events, move->event_count,
		            (Event){(size_t)min_of(step, (double)move->steps), id_of(placer, cue->name)});
	}
}

bool place_events(Baker *baker)
{
	Placer placer = {.baker = baker, .ids.pool = baker->pool, .slugs.pool = baker->pool};
	const Motion *motion = baker->motion;
	size_t total = 0;
	if (!baker->options->events)
		return true;
	for (size_t m = 0; m < baker->cut_count && total <= LIMIT_EVENTS;
	     total += motion->moves[m++].event_count) {
		if (m == 0 || baker->cuts[m].selection != baker->cuts[m - 1].selection)
			gather(&placer, &baker->cuts[m]);
		place(&placer, &baker->cuts[m], &motion->moves[m]);
	}
	if (total > LIMIT_EVENTS)
		return diag_error(baker->diag, NOWHERE,
		                  "more events than the limit of %d; take less with --range", LIMIT_EVENTS);
	return total ||
	       diag_error(baker->diag, (Place){.file = baker->selections->source->file},
	                  "--events has nothing to act on, since no %s lies within a move; --list "
	                  "shows the markers",
	                  baker->selections->source->facts.has_columns ? "cell of a column called event"
	                  : baker->options->markers                    ? "marker without a duration"
	                                                               : "marker");
}
