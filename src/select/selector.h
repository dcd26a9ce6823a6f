/* The steps of the select stage, and what they share. */
#ifndef SELECT_SELECTOR_H
#define SELECT_SELECTOR_H

#include "base/pairs.h"
#include "scene/survey.h"
#include "scene/vertices.h"
#include "select/select.h"

typedef struct {
	Pool *pool;
	Diag *diag;
	const SelectOptions *options;
	Evaluator *evaluator;
	Sources sources;  /* with one main composition of each project */
	bool *is_matched; /* for each SPEC, in any source so far */
	Set noted_specs;  /* those that have had the warning on a lost z */
} Selector;

/* The steps, from the top down. Each uses only those below it. */

/* layers.c, for --layers and --bones: flags the layers that the rig takes. */
bool select_layers(Selector *selector, Selections *selections);

/* channels.c: chooses, names and lines up the channels of all sources. */
bool select_tracks(Selector *selector, Selections *selections);

/* lacking.c: gives every selection each channel that --select has taken in any, and names them. */
bool share_channels(Selector *selector, const Selections *selections);

/* specs.c and default.c: one source's channels, with --select and without. */
bool select_by_specs(Selector *selector, Selection *selection);
bool select_by_default(Selector *selector, Selection *selection);

/* For --strict: warns that a new export could change what is taken by default. */
void warn_of_layout(Selector *selector, const Selections *selections);

/* per_layer.c: appends a selection for each layer that `whole` has channels of. */
bool split_by_layer(Selector *selector, const Selection *whole, Selections *selections);

/* names.c: gives each channel its name and key. */
bool name_channels(Selector *selector, const Selection *selection);

/* advice.c: the end of a message, with commands that give a source's motion; NULL if none does. */
const char *advise_commands(Selector *selector, const Source *source);

/* The same, or else why there is none. */
const char *advise_motion(Selector *selector, const Source *source);

/* hints.c: the shortest SPEC that names this layer alone. */
const char *layer_spec(Pool *pool, const TrackIndex *index, const Instance *instance);

/* Whether a SPEC that suits one source would find something in each of the others. */
bool all_sources_have(const Selector *selector, const char *text);

/* The --select options that give exactly these channels. */
const char *pinning_options(Pool *pool, const Selection *selection);

/* The user's command with another path in one SPEC. */
const char *respelled_command(Diag *diag, const Spec *spec, const char *better);

/* tracks.c: adds one of a track's components, or all; the z of a point only `with_z`. */
bool add_channel(Selector *selector, Selection *selection, const Track *track, int component);
bool select_track(Selector *selector, Selection *selection, const Track *track, bool with_z);
bool refuse_channel_count(Selector *selector, const Selection *selection);
bool is_optional_z(const Channel *channel);
bool z_moves(Selector *selector, const Track *track);

/* All the frames at which a layer's track may be baked, and whether it changes on them. */
Range frames_in_play(const Selector *selector, const Track *track);
bool changes_in_play(const Selector *selector, const Track *track, size_t most_frames);

/* The World track of one of a layer's main tracks, or that track itself if it has none. */
const Track *seen_track(const Instance *instance, TransformMember member);

/* Whether a layer's opacity on screen changes, apart from in and out points. */
bool layer_fades(const Selector *selector, const Instance *instance);

/* Whether a layer moves, turns, scales or fades; in and out points do not count. `if_unfit` is the
 * answer for a track that cannot be worked out. */
bool moves_on_screen(const Selector *selector, const Instance *instance, bool if_unfit);

#endif
