/* What a track's name and unit say about its kind, and so about the edits that touch it. */
#ifndef READ_CSV_KINDS_H
#define READ_CSV_KINDS_H

#include "read/csv/names.h"

/* The kind that the last word or the unit says outright. Any other x and y make a point. */
Kind kind_outright(Pool *pool, const char *name, const Unit *unit, bool has_letters);

/* The kind of an x and y that kind_outright takes for a point, or for a Scale in percent. */
Kind kind_of_pair(Pool *pool, const char *name, const Unit *unit, Kind outright);

/* Whether a point's name has a word of another kind, as "force_sensor" and "vel_hand" do. */
bool kind_is_mixed(Pool *pool, const char *name);

/* "Position" or "translate"; and anything that is clearly a place, such as "left_hand" too. */
bool kind_says_position(Pool *pool, const char *name);
bool kind_says_place(Pool *pool, const char *name);

#endif
