/* The way on from a dead end. It tries tracks until it finds one that really moves. */
#include "select/selector.h"

/* These bound the time that a message may take. */
enum { MAX_PROBES = 400, MAX_FRAMES = 1000 };

#define LEAST_MOTION 0.001

typedef struct {
	Selector *selector;
	size_t probes;
	const Track *blocked; /* the first that has keys that change, but cannot be used */
	const Track *outside; /* the first whose keys change, but not within the composition */
} Search;

static bool moves_in_span(Search *search, const Track *track)
{
	Gauge *gauge = gauge_of(search->selector->evaluator, track_probe(track));
	double start = track->source->first, length = track->source->last - start;
	double stride = ceil(max_of(1, length / MAX_FRAMES)), turn = 0;
	Sample first = gauge_read(gauge, start, &turn);
	search->probes++;
	for (int n = 1; n <= MAX_FRAMES && (n - 1) * stride < length; n++) {
		Sample sample = gauge_read(gauge, start + min_of(n * stride, length), &turn);
		for (int c = 0; c < track_components(track); c++) {
			bool is_depth = !track->is_colour && track->letters[c] == 'z';
			if (!is_depth && fabs(sample.of[c] - first.of[c]) > LEAST_MOTION)
				return !(gauge_glance(gauge) & TRAIT_UNFIT);
		}
	}
	return false;
}

static bool will_do(Search *search, const Track *track)
{
	if (search->probes >= MAX_PROBES || track_is_still(search->selector->evaluator, track))
		return false;
	bool is_keyed = track->type != TRACK_WORLD;
	if (is_usable(search->selector, track) && moves_in_span(search, track))
		return true;
	if (is_keyed && !search->blocked && !is_usable(search->selector, track))
		search->blocked = track;
	else if (is_keyed && !search->outside && is_usable(search->selector, track))
		search->outside = track;
	return false;
}

/* A sprite usually wants World Position, so that comes first: of a layer whose own
 * Position moves. */
static const Track *find_motion(Search *search, const Source *source)
{
	for (int pass = 0; pass < 2; pass++) {
		for (size_t t = 0; t < source->track_count; t++) {
			const Track *track = source->tracks[t];
			bool is_place = track->world == WORLD_POSITION &&
			                !track_is_still(search->selector->evaluator, track->keyed);
			if (track->instance && (pass ? !track->world : is_place) && will_do(search, track))
				return track;
		}
		search->probes = 0;
	}
	return NULL;
}

static const char *command_for(Pool *pool, const Source *source, const Track *track)
{
	if (!track)
		return source->command;
	TrackIndex index = track_index(pool, source);
	return pool_printf(pool, "%s --select %s", source->command,
	                   str_shell_word(pool, spec_shortest(pool, &index, track, 2)));
}

bool check_chosen(Selector *selector, const Sources *sources)
{
	for (size_t s = 0; s < sources->count; s++) {
		const Source *source = sources->items[s];
		if (source->unchosen)
			return diag_error(selector->diag, (Place){.file = source->file}, "%s, as in: %s",
			                  source->unchosen,
			                  command_for(selector->pool, source,
			                              find_motion(&(Search){.selector = selector}, source)));
	}
	return true;
}

const char *advise_motion(Selector *selector, const Source *source)
{
	Pool *pool = selector->pool;
	Search search = {.selector = selector};
	const Track *found = find_motion(&search, source), *track = found;
	if (!track)
		track = search.blocked ? search.blocked : search.outside;
	if (!track && source->unread)
		return pool_printf(pool,
		                   "what moves is %s, and keybake does not read paths, masks, gradients, "
		                   "text or layer styles",
		                   source->unread);
	if (!track)
		return source->facts.has_span
		           ? "no number in this input changes, so there is no motion to take"
		           : "--list shows which tracks have keys, and on which frames";
	const char *command = command_for(pool, source, track);
	if (found)
		return pool_printf(pool, "--list shows what moves, or try: %s", command);
	if (track == search.outside && track->instance->precomp)
		return pool_printf(pool,
		                   "%s has keys that change, but its precomp never plays them; change the "
		                   "precomp's start or Time Remap",
		                   track_label(pool, track));
	if (track == search.outside)
		return pool_printf(
		    pool,
		    "the keys that change are outside the composition's frames, so try: %s --range keys",
		    command);
	return pool_printf(
	    pool,
	    "%s depends on an expression that keybake cannot run, or is damaged; " EXPRESSION_REMEDY
	    ", or for the keys alone try: %s --ignore-expressions",
	    track_label(pool, track), command);
}
