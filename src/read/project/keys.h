/* One property of a project to keys, eased as After Effects eases them. */
#ifndef READ_PROJECT_KEYS_H
#define READ_PROJECT_KEYS_H

#include "read/project/chunk.h"

/* The end of each doubt that rests on a rule which nobody has checked. */
#define UNVERIFIED "; this is unverified, so compare the result with After Effects"

/* Turns a layer's own seconds, which a project stores, into frames of its composition. */
typedef struct {
	Pool *pool;
	double fps, start, stretch;
} LayerClock;

double clock_frame(const LayerClock *clock, double seconds);

/* How a property's stored numbers become a track's. */
typedef struct {
	int components;
	double factor[MAX_COMPONENTS]; /* 0 for a component that always has its usual value */
	double usual[MAX_COMPONENTS];  /* the value if the file leaves the property out */
	PropertyType type;
	bool is_flat; /* a point of a 2D layer: see Keys */
} Scaling;

/* `value` is a tdbs or otst list, or is missing. A property that cannot be read gets its `fault`,
 * so that it spoils only the tracks that need it. A path gets only the timing of its keys. */
Property project_property(const LayerClock *clock, Chunk value, const Scaling *scaling);

/* The expression of a tdbs list, if it has one that is switched on; else NULL. */
const char *project_expression(Pool *pool, Chunk property);

/* The components and type that a tdbs list stores, as they are. It has none if it holds no numbers.
 */
Scaling project_scaling(Chunk value);

/* The records of the keys in a tdbs list. */
typedef struct {
	Chunk all;
	size_t count, bytes;
	double ticks_per_second;
} KeyRecords;

/* False if the list is damaged. */
bool project_records(Chunk property, KeyRecords *records);
double record_seconds(const KeyRecords *records, size_t i);

#endif
