/* Which layers make a rig, and in what order, over all its compositions. */
#ifndef BAKE_RIG_ROSTER_H
#define BAKE_RIG_ROSTER_H

#include "bake/baker.h"

/* A member of a rig in one source. */
typedef struct {
	const Instance *instance;    /* NULL if the source lacks it */
	const struct Member *parent; /* with --bones: its parent, or else its precomp, or NULL */
	bool draws;                  /* else it is there only for its place, as a null is */
} Role;

typedef struct Member {
	const Instance *first; /* the first that draws, or else the first that was met */
	bool draws;            /* in any source */
	size_t debut;          /* the first source that has it */
	Role *roles;           /* for each source */
	size_t index;          /* in the rig, from the back */
	struct Member *in_front;
} Member;

typedef struct {
	Member **members; /* from back to front */
	size_t count;
} Roster;

bool roster_collect(const Baker *baker, const Selections *selections, Roster *roster);

#endif
