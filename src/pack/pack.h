/* The fifth stage: moves to a table, and to the samples that it will play. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "model/table.h"

enum { DEFAULT_DECIMALS = 5, MAX_FRAC_BITS = 24 };
#define DEFAULT_TOLERANCE 0.25

/* A --limit, or a --max-speed, which has only `high`. */
typedef struct {
	Spec spec;
	double low, high;
} Bound;

typedef struct {
	Encoding encoding;
	TypeId type;
	bool auto_type;
	int decimals, frac_bits;
	double tolerance;
	bool has_tolerance; /* else a curve also keeps close to each track's own range */
	Bound *limits, *speeds;
	size_t limit_count, speed_count;
} PackOptions;

/* Moves the motion into the table, where its samples become whole units, and leaves it empty. */
bool pack_table(Pool *pool, Motion *motion, const PackOptions *options, Table *table, Diag *diag);

#endif
