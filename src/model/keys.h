/* Keys, and their value at any frame: the one evaluator, for every kind of input. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include "model/bezier.h"
#include "model/series.h"

enum { MAX_COMPONENTS = 4 };

/* How a value gets from one key to the next. All zeros is a straight line at an even speed. */
typedef struct {
	bool hold;
	bool leaps;       /* it holds the next key's value, from just after this key */
	bool one_ease;    /* the first ease times every component, and a curve goes by its length */
	bool turns;       /* three angles that swing together by the shortest way */
	const Ease *ease; /* one for each component, unless one_ease; NULL is linear */
	double out[ARC_AXES], in[ARC_AXES]; /* the path's tangents, from this key and from the next */
	const struct Route *route;          /* set by keys_join_path */
} Segment;

/* What to assume between keys that come without segments. All zeros is linear and straight. */
typedef struct {
	bool hold;
	bool curved; /* Auto Bezier */
	Ease ease;
} Guess;

typedef enum { LAP_CYCLE, LAP_PINGPONG, LAP_OFFSET, LAP_CONTINUE, LAPS } Lap;

/* What loopIn or loopOut does with the keys. All zeros does nothing. */
typedef struct {
	enum { REPEAT_NEVER, REPEAT_BEFORE, REPEAT_AFTER } side;
	Lap lap;
	size_t segments; /* that it repeats; 0 for all */
	double frames;   /* or else, if above 0, the length that it repeats */
} Repeat;

typedef struct {
	size_t count;
	int components;
	bool still;        /* one value, at no particular frame */
	Series frames;     /* never falling */
	Segment *segments; /* one for each key, or NULL */
	double aspect;     /* how much more x counts than y in the length of a path; 0 means 1 */
	bool is_flat;      /* its z reads as 0, though it adds to the length of a path */
	unsigned held;     /* a bit for each component that keeps a key's value until the next */
	unsigned wraps;    /* and for each that is an angle which wraps: see keys_wrap_at */
	double turn;       /* the size of a whole turn, for those */

	const char *expression;          /* the text of the one over these keys, or NULL */
	const struct Override *override; /* if that runs in an outer composition; else NULL */
	/* Only a scene runs expressions. Clipboard text has the few that are understood here. */
	bool is_understood;
	Repeat repeat;

	Series values[];
} Keys;

/* A place among some keys, which makes it quick to ask for frames in order. Set the first four
 * members, and the rest to zero. */
typedef struct {
	Pool *pool;
	const Keys *keys;
	const Guess *guess;    /* for keys without segments; it may be NULL */
	unsigned uncounted;    /* a bit for each component whose jumps are of no interest */
	size_t key;            /* where the last search ended */
	struct ArcCache *arcs; /* the paths that were measured last */
	size_t arcs_measured;
	size_t *jumps_so_far; /* for each key, or NULL */
	bool has_counted_jumps;
} Cursor;

static inline bool cursor_counts(const Cursor *cursor, int component)
{
	return !(cursor->uncounted >> component & 1);
}

Keys *keys_new(Pool *pool, int components);
Keys *keys_still(Pool *pool, int components, const double *value);

/* A copy that shares the arrays. It may be held or unwrapped without touching the original. */
Keys *keys_copy(Pool *pool, const Keys *keys);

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

static inline double keys_at(const Keys *keys, size_t i, int component)
{
	return keys->is_flat && component == 2 ? 0 : series_at(&keys->values[component], i);
}

/* Whether most keys are over a frame from the next, so that something has to fill the gaps. */
bool keys_are_sparse(const Keys *keys);

bool keys_change(const Keys *keys, int component);

/* Whether an angle wraps on its way to key i, as from 179 to -178 in one frame. A component in
 * `wraps` takes the short way there, and jumps by a turn on the key. */
bool keys_wrap_at(const Keys *keys, int component, size_t i, double turn);

/* The first such key, or 0. An angle that winds on past a whole turn is not one that wraps. */
size_t keys_first_wrap(const Keys *keys, int component, double turn);

/* Adds whole turns to a component so that each key takes the short way from the key before. */
void keys_unwrap(Pool *pool, Keys *keys, int component, double turn);

/* Sets the tangents of segment i as After Effects' Auto Bezier does: that which leaves key i, and
 * that which arrives at the next. */
void keys_auto_out(const Keys *keys, size_t i, Segment *segment);
void keys_auto_in(const Keys *keys, size_t i, Segment *segment);

/* The length of the path from key i to the next. */
double keys_path_length(const Keys *keys, size_t i);

/* Makes the ease of segment `first` run on to key `last`, whatever the times of the keys between,
 * as with After Effects' roving keys. */
void keys_join_path(Pool *pool, Keys *keys, size_t first, size_t last);

/* There must be a key. It takes no account of the expression. */
void keys_value(Cursor *cursor, double frame, double *value);

/* The last key at or before a frame, or else the first. */
size_t keys_latest(Cursor *cursor, double frame);

/* False if no component ever jumps. */
bool keys_may_jump(const Keys *keys, const Guess *guess);

/* How many times a counted component has jumped, up to a frame. */
size_t keys_jumps_so_far(Cursor *cursor, double frame);

#endif
