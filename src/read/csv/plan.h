/* Gathers the columns of values into tracks: hand_x and hand_y make the point "hand". */
#ifndef READ_CSV_PLAN_H
#define READ_CSV_PLAN_H

#include "read/csv/columns.h"

/* The columns that make one track, in every run. */
typedef struct {
	const char **groups; /* the header's names above it, from the top */
	size_t group_count;
	const char *name;
	const Unit *unit;
	size_t values[MAX_COMPONENTS]; /* for x, y, z and w: 1 + a place among the value columns */
	bool has_letters;
	Track track; /* its kind, and any doubts about that */
} Plan;

typedef struct {
	Reader *reader;
	Pool *scratch;
	const Head *head;
	const Columns *columns;
	Plan *plans;
	size_t plan_count;
} Planner;

/* Fills in planner->plans. */
bool plan_tracks(Planner *planner);

#endif
