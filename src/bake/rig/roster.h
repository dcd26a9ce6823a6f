/* Which layers make a rig, and in what order, over all its compositions. */
#ifndef BAKE_RIG_ROSTER_H
#define BAKE_RIG_ROSTER_H

#include "bake/baker.h"

typedef struct Member {
	const Instance *first; /* the first that draws, or else the first that was met */
	bool draws;            /* in any source */
	size_t debut;          /* the first source that has it */
	size_t index;          /* in the rig, from the back */
	struct Member *in_front;

	/* Where a later source stacks a layer otherwise, or gives it other looks, a copy draws it. The
	 * member itself stays, unseen, so that its children keep their parent. */
	struct Member *next_copy;
	bool is_copy;
} Member;

/* A member in one source. */
typedef struct {
	Member *member;
	const Instance *instance;
	const Member *parent; /* with --bones: its parent, or else its precomp, or NULL */
	bool draws;           /* else it is there only for its place, as a null is */
} Role;

typedef struct {
	Role *roles; /* from back to front */
	size_t count;
} Cast;

typedef struct {
	Member **members; /* from back to front */
	size_t count;
	Cast *casts; /* for each source */
	size_t cast_count;
} Roster;

/* NULL if the source lacks it. */
const Role *roster_role(const Roster *roster, const Member *member, size_t source);

bool roster_collect(const Baker *baker, const Selections *selections, Roster *roster);

#endif
