/* The steps of the select stage, and what they share. */
#ifndef SELECT_SELECTOR_H
#define SELECT_SELECTOR_H

#include "select/select.h"

#define EXPRESSION_REMEDY \
	"in After Effects, use Animation > Keyframe Assistant > Convert Expression to Keyframes"

/* advice.c: false, after an error with a command to paste, if a composition is yet to be chosen. */
bool check_chosen(Selector *selector);

/* The end of a message for a dead end: a command that gives the source's motion, or why
 * none does. */
const char *advise_motion(Selector *selector, const Source *source);

/* The same where tracks were selected, and did not change. */
const char *advise_on_selection(Selector *selector, const Selection *selection);

/* " --ignore-expressions=refused" if a layer's World tracks need it; else "". */
const char *option_for_expressions(Selector *selector, const Instance *instance);

/* hints.c: the shortest SPEC that names this layer alone. */
const char *layer_spec(Pool *pool, const TrackIndex *index, const Instance *instance);

/* Whether a SPEC that suits one source would find something in each of the others. */
bool all_sources_have(const Selector *selector, const char *text);

/* The --select options that give exactly these channels. */
const char *pinning_options(Pool *pool, const Selection *selection);

/* The user's command with another path in one SPEC. */
const char *respelled_command(Diag *diag, const Spec *spec, const char *better);

/* changes.c: whether a layer's track has two values, apart from any z, on these frames. With more
 * frames than `most_samples`, it looks at some only. */
bool track_changes(Evaluator *evaluator, const Track *track, Range frames, size_t most_samples);

bool move_changes(const Motion *motion, const Move *move);

/* A layer's track whose whole motion falls between two frames of a move; or NULL. */
const Track *track_between_frames(Evaluator *evaluator, const Motion *motion, const Move *move);

/* per_layer.c: appends a selection for each layer that `whole` has channels of. */
bool split_by_layer(Selector *selector, const Selection *whole, Selections *selections);

/* specs.c and default.c: one source's channels, with --select and without. */
bool select_by_specs(Selector *selector, Selection *selection);
bool select_by_default(Selector *selector, Selection *selection);

/* For --strict: a new export could change what is taken by default. */
void warn_of_layout(Selector *selector, const Selections *selections);

/* channels.c: adds one of a track's components, or all; the z of a point only `with_z`. */
bool add_channel(Selector *selector, Selection *selection, const Track *track, int component);
bool select_track(Selector *selector, Selection *selection, const Track *track, bool with_z);
bool is_optional_z(const Channel *channel);
bool z_moves(Selector *selector, const Track *track);

/* Chooses, names and lines up the channels of all sources. */
bool select_tracks(Selector *selector, const Sources *sources, Selections *selections);

/* names.c */
bool name_channels(Selector *selector, const Selection *selection);

/* layers.c, for --layers and --bones: makes the rig, with POSE_FIELDS channels for each of its
 * layers. */
bool select_layers(Selector *selector, const Sources *sources, Selections *selections);

/* roster.c: whether a rig draws this layer. */
bool is_drawn(const Instance *instance);

/* vet.c: refuses, or warns of, each selected track that may not be what it seems. */
bool vet_tracks(Selector *selector, const Selections *selections);

/* needs.c: the same for all that the layers' channels have depended on so far. */
bool vet_needs(Selector *selector, const Selections *selections, bool is_final);

/* The first refused expression that a layer's track depends on, with its line and cause; or NULL.
 */
const char *refusal_behind(Selector *selector, const Track *track);

/* The two ways out, of which the second is a command. */
const char *refusal_remedies(Selector *selector);

/* Whether vet_needs has found that a channel depends on it. */
bool is_needed(const Selector *selector, const Property *property);

/* left_out.c: says what a render shows and the table does not. Call vet_needs first. */
void note_what_is_left_out(Selector *selector, const Selections *selections);

/* Whether vet_needs would accept this track of a layer. */
bool is_usable(Selector *selector, const Track *track);

/* A note on a subject, unless the doubt is NULL or has been told already. */
void note_doubt(Selector *selector, Place place, const char *subject, const char *doubt);

/* guess.c: applies --hold, --ease and --path to the channels, and warns of a poor guess. */
bool guess_between_keys(Selector *selector, const Selections *selections);

/* Gives the channels of a track their own copy of the keys of channel c, to change at will. */
Keys *own_keys(Pool *pool, const Selection *selection, size_t c);

/* angles.c: applies --unwrap to the channels, and notes an angle that seems to need it. */
bool unwrap_angles(Selector *selector, const Selections *selections);

/* screen.c: says where the baked tracks are not what is on screen. */
void compare_with_screen(Selector *selector, const Motion *motion);

/* True only the first time that it is called with this subject and topic. */
static inline bool is_first_telling(Selector *selector, const void *subject, const char *topic)
{
	return map_add(&selector->told, subject, topic);
}

static inline bool ignores_expressions(const Selector *selector)
{
	return evaluator_policy(selector->evaluator) == EXPRESSIONS_IGNORED;
}

#endif
