/* The steps of the bake stage, in the order that they run, and what they share. */
#ifndef BAKE_BAKER_H
#define BAKE_BAKER_H

#include "bake/bake.h"
#include "model/rig.h"

#define EXPRESSION_REMEDY \
	"in After Effects, use Animation > Keyframe Assistant > Convert Expression to Keyframes"

/* Past this many notes of one kind, more would only hide the other messages. */
enum { MAX_LIKE_NOTES = 4 };

/* What one source gives. After select_channels, all have the same names in the same order. */
typedef struct {
	Source *source;
	Channel *channels;
	size_t count;
	const bool *lacks; /* for a rig: the layers that only other sources have */
} Selection;

/* Frames at even steps. Sample n is at first + n * num / den, but never past `last`. */
typedef struct {
	Rate rate; /* of those frames */
	double first, last, num, den;
	size_t count;
} Grid;

static inline double grid_frame(const Grid *grid, size_t n)
{
	double at = grid->first + (double)n * grid->num / grid->den;
	return n + 1 < grid->count && at < grid->last ? at : grid->last;
}

/* How many of a track's own frames make one of the grid's. */
static inline double grid_ratio(const Grid *grid, const Track *track)
{
	return rate_fps(source_rate(track->source)) / rate_fps(grid->rate);
}

/* The part of a source that makes one move. */
typedef struct {
	const Selection *selection;
	const char *name;
	Grid grid;
} Cut;

typedef struct {
	double turn;      /* the size of a whole turn; 0 unless the channel is an angle */
	double low, high; /* the range that --map gave it; both 0 without one */
} Angle;

typedef struct {
	Pool *pool;
	Diag *diag;
	const BakeOptions *options;
	Selection *selections;
	size_t selection_count;
	Cut *cuts;
	size_t cut_count;
	Motion *motion;
	bool told_shear;
	size_t drift_notes;
	Angle *angles; /* for each channel */
	Rig *rig;
} Baker;

bool select_channels(Baker *baker, Sources *sources);
bool name_channels(Baker *baker, const Selection *selection);

/* For --layers: makes baker->rig, and selects POSE_FIELDS channels for each of its layers. */
bool select_layers(Baker *baker, Sources *sources);

/* Adds a track's components; the z of a point only `with_z`. */
bool select_track(Baker *baker, Selection *selection, const Track *track, bool with_z);
bool is_optional_z(const Channel *channel);

/* What is taken with no --select, and the warning that a new export could change that. */
bool select_by_default(Baker *baker, Selection *selection);
void warn_of_layout(Baker *baker, const Selection *selection);

/* The end of a message for a dead end: a command that gives the source's motion, or why
 * none does. */
const char *advise_motion(Baker *baker, const Source *source);

/* False, after an error with a command to paste, if the user has yet to choose a composition. */
bool check_chosen(Baker *baker, const Sources *sources);

/* Refuses, or warns of, each selected track that may not be what it seems. */
bool vet_tracks(Baker *baker);

/* Whether vet_tracks would accept this track of a layer. */
bool is_usable(Baker *baker, const Track *track);

/* How a track gets between keys that do not say; and a warning where that is a poor guess. */
Guess guess_for(const BakeOptions *options, const Track *track);
bool check_guesses(Baker *baker);

/* Applies --unwrap to the keys, and notes an angle that seems to need it. */
bool unwrap_angles(Baker *baker);

/* Applies --hold to the keys. */
bool hold_tracks(Baker *baker);

bool cut_moves(Baker *baker);
bool sample_moves(Baker *baker);
bool place_events(Baker *baker);

/* Flags the steps of a move in which its channels jump. Call it before the keys are taken. */
void find_jumps(Baker *baker, const Cut *cut, const Move *move);

/* A track to sample. Component c goes into columns[c], unless that is NULL. */
typedef struct {
	const Track *track;
	double *columns[MAX_COMPONENTS];
	double shear; /* set as in a WorldState */
} Sampling;

void sample_tracks(const Baker *baker, Sampling *tracks, size_t count, const Grid *grid);

/* Whether the track was sampled from a layer that is sheared on screen; if so, it has said so. */
bool note_shear(Baker *baker, const Sampling *sampled);

/* Whether a layer that was chosen by default moves otherwise on screen; if so, it has warned. */
bool differs_from_screen(Baker *baker, const Selection *selection, const Grid *grid);

bool edit_points(Baker *baker);
bool edit_mappings(Baker *baker);
bool edit_loops(Baker *baker);
bool edit_settings(Baker *baker);
bool add_heading(Baker *baker);

/* A rig's own edits: before edit_loops, those of the whole picture; after it, the step that keeps
 * only what changes. */
bool edit_picture(Baker *baker);
bool reduce_rig(Baker *baker);

/* Whether the end of a move is joined to a start. */
static inline bool joins_ends(const BakeOptions *options)
{
	return options->loop || options->seam;
}

/* The move that plays before move m (side -1) or after it (side 1): itself, except in a cycle. */
static inline size_t neighbour_move(const Baker *baker, size_t m, int side)
{
	size_t count = baker->motion->move_count;
	if (baker->options->loop != LOOP_CYCLE)
		return m;
	return (side < 0 ? m + count - 1 : m + 1) % count;
}

/* Whether channel c is the first of a run of channels from one track. */
static inline bool starts_track(const Channel *channels, size_t c)
{
	return c == 0 || channels[c].track != channels[c - 1].track;
}

/* The track of a selection's channel, for a step that changes its keys. */
static inline Track *track_to_change(const Selection *selection, size_t c)
{
	return selection->source->tracks[selection->channels[c].track->number - 1];
}

/* A track's whole path, for a message. */
static inline const char *track_label(Pool *pool, const Track *track)
{
	return path_spec(pool, track->path, PATH_WHOLE);
}

#endif
