/* Keys, and their value at any frame: the one evaluator, for every kind of input. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include "model/bezier.h"
#include "model/series.h"

enum { MAX_COMPONENTS = 4 };

/* How a value gets from one key to the next. All zeros is a straight line at an even speed. */
typedef struct {
	bool hold;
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

typedef enum { LAP_CYCLE, LAP_PINGPONG, LAP_OFFSET, LAP_CONTINUE } Lap;

typedef enum {
	EXPRESSION_NONE,
	EXPRESSION_UNKNOWN,  /* it may give anything, or is to be ignored */
	EXPRESSION_VALUE,    /* it gives the keys as they are */
	EXPRESSION_LOOP_OUT, /* it repeats them after the last */
	EXPRESSION_LOOP_IN,  /* or before the first */
	EXPRESSION_TIME,     /* time * rate */
	EXPRESSION_VALUE_AND_TIME
} ExpressionForm;

typedef struct {
	ExpressionForm form;
	Lap lap;
	size_t segments; /* that a loop repeats; 0 for all */
	double rate;     /* for each frame */
	bool is_bounded; /* its result is kept from 0 to 100 */
} Expression;

typedef struct {
	size_t count;
	int components;
	bool still;            /* one value, at no particular frame */
	Series frames;         /* never falling */
	Segment *segments;     /* one for each key, or NULL */
	double aspect;         /* how much more x counts than y in the length of a path; 0 means 1 */
	unsigned held;         /* a bit for each component that keeps a key's value until the next */
	Expression expression; /* which may override the keys */
	size_t last_used;      /* where the last search ended */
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

/* Adds whole turns to a component so that each key takes the short way from the key before. */
void keys_unwrap(Pool *pool, Keys *keys, int component, double turn);

/* The length of the path from key i to the next. */
double keys_path_length(Pool *pool, Keys *keys, size_t i);

/* Makes the ease of segment `first` run on to key `last`, whatever the times of the keys between,
 * as with After Effects' roving keys. */
void keys_join_path(Pool *pool, Keys *keys, size_t first, size_t last);

/* There must be a key. `guess` is for keys without segments, and may be NULL. It is fastest for
 * frames in order, and the pool holds what it caches. It takes no account of the expression. */
void keys_value(Pool *pool, Keys *keys, const Guess *guess, double frame, double *value);

bool keys_change(const Keys *keys, int component);

/* Whether a component ever jumps; and whether it does so after frame `from`, up to frame `to`. */
bool keys_may_jump(const Keys *keys, const Guess *guess);
bool keys_jump(Keys *keys, const Guess *guess, int component, double from, double to);

#endif
