/* What the name of a column says: its role, its unit, its axis, and the kind of its track. */
#ifndef READ_CSV_NAMES_H
#define READ_CSV_NAMES_H

#include "model/track.h"
#include "read/text/numeral.h"

#define EVENT_NAMES "event|events"

typedef enum {
	ROLE_VALUE,
	ROLE_SKIP,
	ROLE_FRAME,
	ROLE_TIME,
	ROLE_ID,
	ROLE_MOVE,
	ROLE_INDEX /* a row number: the frame, unless another column gives that */
} Role;

static inline bool role_is_clock(Role role)
{
	return role == ROLE_FRAME || role == ROLE_TIME;
}

typedef struct {
	Role role;
	const char *text; /* without its unit */
	const Unit *unit;
	bool has_odd_unit; /* a time in a unit that keybake does not know */
	enum { KIND_BY_NAME, SAYS_PLAIN, SAYS_ANGLE } kind;
	bool is_stamp; /* a time that is as often in milliseconds as in seconds */
	bool says_id;  /* an id in so many words, not just a name or label */

	/* hand_x has the letter x and the base "hand"; x alone has an empty base. */
	char letter;
	const char *base;
	bool letter_leads; /* as in x1: an axis only if the next one is there too */
} Name;

static inline bool name_ends_in_axis(const Name *name)
{
	return name->letter && !name->letter_leads;
}

Name name_read(Pool *pool, const char *cell);

/* A word of --columns: just the documented roles, and any other word a value. */
Name name_given(Pool *pool, const char *word);

/* The same for the ROLE of NAME=ROLE, where `name` is what the header says. */
Name name_corrected(Pool *pool, Name name, const char *role);

/* Where the last word begins: at the x of "hand_x", or at the X of "handX". */
const char *name_last_word(const char *text);

/* Whether a word of the name, such as "hand" or "vel" in "handVel", is in a list like "a|b". */
bool name_has_word(Pool *pool, const char *name, const char *list);
bool name_mentions_time(Pool *pool, const Name *name);

/* Whether this is a name that only a header would hold: frame, time, x, rotation. */
bool name_is_known(Pool *pool, const char *cell);

/* "Total", "Mean" or another label of a row that sums up the rest. */
bool name_is_summary(const char *cell);

/* "px", "(m)" or anything else in brackets. */
bool name_is_unit(const char *cell);
const Unit *name_unit(Pool *pool, const char *cell);

/* The kind that the last word or the unit says outright. Any other x and y make a point. */
Kind kind_outright(Pool *pool, const char *name, const Unit *unit, bool has_letters);

/* The kind of an x and y that kind_outright takes for a point, or for a Scale in percent. */
Kind kind_of_pair(Pool *pool, const char *name, const Unit *unit, Kind outright);

/* Whether a point's name has a word of another kind, as "force_sensor" and "vel_hand" do. */
bool kind_is_mixed(Pool *pool, const char *name);

/* "Position" or "translate"; and anything that is clearly a spot, such as "left_hand" too. */
bool kind_says_position(Pool *pool, const char *name);
bool kind_says_spot(Pool *pool, const char *name);

#endif
