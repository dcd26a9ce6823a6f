/* Keys, and their value at any frame: the one evaluator, for every kind of input. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include "model/bezier.h"
#include "model/series.h"

enum { MAX_COMPONENTS = 4 };

/* How a value gets from one key to the next. All zeros is a straight line at an even speed. */
typedef struct {
	bool hold;
	bool on_path; /* by arc length, with the first ease for every axis */
	bool turns;   /* three angles that swing together by the shortest way */
	Ease ease[ARC_AXES];
	double out[ARC_AXES], in[ARC_AXES]; /* tangents, from this key and from the next */
} Segment;

/* What to assume between keys that come without segments. All zeros is linear and straight. */
typedef struct {
	bool hold;
	bool curved; /* Auto Bezier */
	Ease ease;
} Guess;

typedef struct {
	size_t count;
	int components;
	bool still;        /* one value, at no particular frame */
	Series frames;     /* never falling */
	Segment *segments; /* one for each key, or NULL */
	Guess *guess;      /* used without segments; may be NULL */
	size_t last_used;  /* where the last search ended */
	struct ArcCache *arc;
	Series values[];
} Keys;

Keys *keys_new(Pool *pool, int components);
Keys *keys_still(Pool *pool, int components, const double *value);

static inline void keys_push(Pool *pool, Keys *keys, double frame, const double *value)
{
	series_push(pool, &keys->frames, keys->count, frame);
	for (int c = 0; c < keys->components; c++)
		series_push(pool, &keys->values[c], keys->count, value[c]);
	keys->count++;
}

static inline double keys_frame(const Keys *keys, size_t i)
{
	return series_at(&keys->frames, i);
}

/* Whether most keys are over a frame from the next, so that something has to fill the gaps. */
bool keys_are_sparse(const Keys *keys);
bool keys_change(const Keys *keys, int component);

/* What an animator keys: the components together, or each with keys of its own. */
typedef struct {
	Keys *parts[MAX_COMPONENTS];
	int part_count;
	bool has_gaps;     /* a table's cells were empty */
	bool expression;   /* an expression may override the keys */
	const char *fault; /* why it could not be read: an error for whatever needs it */
} Property;

Property property_of(Keys *keys);

/* There must be a key. Fastest for frames in order. The pool holds what is cached on the way. */
void property_value(Pool *pool, const Property *property, double frame, double *value);

/* The number of keys in the part that has most; 0 for a still value. */
size_t property_keys(const Property *property);
bool property_is_empty(const Property *property);
bool property_changes(const Property *property, int component);

/* Widens first and last to cover the keys. */
void property_extent(const Property *property, double *first, double *last);

#endif
