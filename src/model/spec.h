/* A SPEC: how the command line names tracks and their components. */
#ifndef MODEL_SPEC_H
#define MODEL_SPEC_H

#include "model/track.h"

/* One part of a path: literal pieces, in comparing form, with a star between each two. */
typedef struct {
	const char **pieces;
	size_t count;
} SpecPart;

typedef struct {
	const char *text;
	size_t number; /* from --list; 0 for a path */
	SpecPart *parts;
	size_t part_count;
	bool anchored, wild;
	bool is_of_paths; /* spec_next then finds the tracks of paths, and otherwise never */
	char letters[MAX_COMPONENTS + 1];
} Spec;

/* Returns NULL, or why the text is no SPEC. */
const char *spec_parse(Pool *pool, const char *text, Spec *spec);

/* A SPEC for the World Position of each layer, or shape group, that `spec` names. */
Spec spec_of_layer(Pool *pool, const Spec *spec);

bool spec_part_matches(const SpecPart *part, const char *key);
bool spec_matches(const Spec *spec, const Track *track);

/* The SPEC must be no number. */
bool spec_matches_address(const Spec *spec, const Address *path);

/* The component that a letter picks, or -1. */
int spec_component(const Track *track, char letter);

/* Finds a source's tracks by the ends of their paths, so that many SPECs need not each read all. */
typedef struct {
	const Source *source;
	Map firsts;      /* a last part, or the last two, to the first track that ends so */
	size_t *next[2]; /* the next track with the same last part, and last two */
} TrackIndex;

TrackIndex track_index(Pool *pool, const Source *source);

/* The first match in the first rank that has one, or the next in that rank after `after`. NULL when
 * there is no more. */
const Track *spec_next(const TrackIndex *index, const Spec *spec, const Track *after);

/* Whether it matches any track or layer. Only one that does not can name a path or a vertex. */
bool spec_names_tracks(Pool *pool, const TrackIndex *index, const Spec *spec);

/* The shortest SPEC, of at least `parts` parts, that matches this track alone. */
const char *spec_shortest(Pool *pool, const TrackIndex *index, const Track *track, size_t parts);

#endif
