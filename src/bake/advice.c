/* The way on from a dead end. It tries tracks until it finds one that really moves. */
#include "bake/baker.h"
#include "scene/depends.h"

/* These bound the time that a message may take. */
enum { MAX_PROBES = 400, MAX_FRAMES = 1000 };

#define LEAST_MOTION 0.001

typedef struct {
	Baker *baker;
	size_t probes;
	const Track *blocked; /* the first that has keys that change, but cannot be used */
	const Track *outside; /* the first whose keys change, but not within the composition */
} Search;

static bool moves_in_span(Search *search, const Track *track)
{
	Pool *pool = search->baker->pool;
	double first[MAX_COMPONENTS] = {0}, value[MAX_COMPONENTS] = {0},
	       length = track->source->last - track->source->first;
	double stride = ceil(max_of(1, length / MAX_FRAMES));
	WorldState state = {0};
	search->probes++;
	for (int n = 0; n <= MAX_FRAMES && (n - 1) * stride < length; n++) {
		world_value(pool, track, track->source->first + min_of(n * stride, length), &state,
		            n ? value : first);
		for (int c = 0; n && c < track_components(track); c++)
			if (fabs(value[c] - first[c]) > LEAST_MOTION && !(c == 2 && track->letters[0] == 'x'))
				return true;
	}
	return false;
}

static bool will_do(Search *search, const Track *track)
{
	if (search->probes >= MAX_PROBES ||
	    (track->world ? world_is_still(track)
	                  : !property_changes(track->property, ANY_COMPONENT) &&
	                        !property_has_form(track->property, EXPRESSION_UNKNOWN)))
		return false;
	bool is_keyed = !track->world;
	if (!is_usable(search->baker, track)) {
		search->blocked = search->blocked || !is_keyed ? search->blocked : track;
		return false;
	}
	if (moves_in_span(search, track))
		return true;
	search->outside = search->outside || !is_keyed ? search->outside : track;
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
			                property_changes(track->keyed->property, ANY_COMPONENT);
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

bool check_chosen(Baker *baker, const Sources *sources)
{
	for (size_t s = 0; s < sources->count; s++) {
		const Source *source = sources->items[s];
		if (source->unchosen)
			return diag_error(
			    baker->diag, (Place){.file = source->file}, "%s, as in: %s", source->unchosen,
			    command_for(baker->pool, source, find_motion(&(Search){.baker = baker}, source)));
	}
	return true;
}

const char *advise_motion(Baker *baker, const Source *source)
{
	Pool *pool = baker->pool;
	Search search = {.baker = baker};
	const Track *found = find_motion(&search, source), *track = found            ? found
	                                                            : search.blocked ? search.blocked
	                                                                             : search.outside;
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
